//! Names for the whole text and for each segment.

use std::ops::Range;

use mindtrack_core::{TopicMap, single_spaced};
use rustc_hash::FxHashSet;

use crate::concepts::Concepts;
use crate::words::{Words, tokens};

/// How many keyphrases make a segment's label.
const PHRASES: usize = 3;
/// A label stops growing at this many content words.
const STEMS: usize = 4;

/// The root's label and each segment's, all different unless there is one segment.
pub(crate) fn labels(
    map: &TopicMap,
    words: &Words<'_>,
    segments: &[Range<usize>],
    concepts: &Concepts,
) -> (String, Vec<String>) {
    let mut headings: Vec<_> = segments.iter().map(|segment| headings(map, segment)).collect();
    let themes = &concepts.themes;
    let title = take_title(&mut headings, |heading| {
        let stems = words.stems_of(heading);
        themes.iter().any(|&node| concepts.stems[node].iter().all(|stem| stems.contains(stem)))
    });
    let root = title.unwrap_or_else(|| join(map, themes, " and "));

    let reserved = if segments.len() > 1 { &themes[..] } else { &[] };
    let mut taken = FxHashSet::default();
    if segments.len() > 1 {
        taken.insert(root.to_lowercase());
    }
    let mut previous = Vec::new();
    let mut labels = Vec::with_capacity(segments.len());
    for (number, (sentences, mut headings)) in segments.iter().zip(headings).enumerate() {
        // A label says what has changed, so it repeats no phrase of the one before.
        let fresh = concepts.ranked[number].iter().copied().filter(|node| !previous.contains(node));
        previous = distinct(concepts, fresh, reserved);
        let phrases = join(map, &previous, ", ");
        let phrases = if phrases.is_empty() { opening(map, sentences) } else { phrases };
        let (best, fuller) = match headings.pop() {
            Some(heading) => (heading.clone(), format!("{heading}: {phrases}")),
            None => (phrases.clone(), phrases),
        };
        let numbered = (number + 1..).map(|number| format!("{fuller} ({number})"));
        let mut choices = [best, fuller.clone()].into_iter().chain(numbered);
        labels.extend(choices.find(|label| taken.insert(label.to_lowercase())));
    }
    (root, labels)
}

/// The first few of the `ranked` nodes that share no word with each other, and add to the `reserved`.
fn distinct(
    concepts: &Concepts,
    ranked: impl Iterator<Item = usize>,
    reserved: &[usize],
) -> Vec<usize> {
    let is_reserved = |stem| reserved.iter().any(|&node| concepts.stems[node].contains(stem));
    let (mut nodes, mut used) = (Vec::new(), Vec::new());
    for node in ranked {
        let stems = &concepts.stems[node];
        if !stems.iter().all(is_reserved) && !stems.iter().any(|stem| used.contains(stem)) {
            nodes.push(node);
            used.extend(stems);
        }
        if nodes.len() == PHRASES || used.len() >= STEMS {
            break;
        }
    }
    nodes
}

fn join(map: &TopicMap, nodes: &[usize], separator: &str) -> String {
    nodes.iter().map(|&node| map.nodes[node].label.as_str()).collect::<Vec<_>>().join(separator)
}

/// The headings that open a segment, outermost first.
fn headings(map: &TopicMap, sentences: &Range<usize>) -> Vec<String> {
    let turns = map.sentences[sentences.clone()].chunk_by(|a, b| a.turn == b.turn);
    turns
        .take_while(|turn| turn[0].heading)
        .map(|turn| single_spaced(turn[0].span.through(turn[turn.len() - 1].span).of(&map.text)))
        .collect()
}

/// Removes the heading that opens the text, if it names all of it and not just the first section.
fn take_title(headings: &mut [Vec<String>], has_theme: impl Fn(&str) -> bool) -> Option<String> {
    let (first, rest) = headings.split_first_mut()?;
    let is_title = has_theme(first.first()?) || first.len() > 1 || rest.iter().all(Vec::is_empty);
    is_title.then(|| first.remove(0))
}

/// The first words of a segment that has no keyphrase.
fn opening(map: &TopicMap, sentences: &Range<usize>) -> String {
    let words = sentences.clone().flat_map(|sentence| tokens(map.sentence_text(sentence)));
    words.take(5).collect::<Vec<_>>().join(" ")
}
