//! Where the threads are, and what they and the whole text are called.

use std::ops::Range;

use mindtrack_core::{Mention, Thread, TopicMap, phrase_stem};
use rustc_hash::FxHashSet;

use crate::cuts::{Cutter, Spacing};
use crate::sections::Sections;
use crate::{Judge, Name, Positions};

/// About twenty seconds of speech, and a short paragraph.
const SPACING: Spacing = Spacing { near: 50, shortest: 40 };
/// The chance of a change of topic nearby that earns a cut.
const LEAST_WORTH: f32 = 0.35;

pub(crate) fn find(
    map: &TopicMap,
    judge: &dyn Judge,
    positions: &Positions,
    sections: &Sections,
) -> Vec<Thread> {
    let ranges = stretches(map, judge, positions, sections);
    let bodies: Vec<_> =
        ranges.iter().map(|range| sections.without_bibliography(range.clone())).collect();
    let mut names = judge.names(&bodies);
    let mut returns = judge.returns(&bodies, &names);
    for (index, range) in ranges.iter().enumerate() {
        if let Some(heading) = sections.heading_of(range) {
            prefer(&mut names[index], mentions_in(map, heading.sentences.clone()));
            returns[index] = None;
        }
    }

    let mut threads: Vec<Thread> = Vec::new();
    for (range, node) in ranges.into_iter().zip(topics(&names, &returns)) {
        let heading = sections.heading_of(&range).map(|heading| heading.label.clone());
        match threads.last_mut() {
            // A stretch with no topic of its own goes on with the one before, or opens the next.
            Some(last) if heading.is_none() && node.is_none_or(|node| node == last.node) => {
                last.sentences[1] = range.end;
            }
            Some(last) if heading.is_none() && last.label.is_empty() => {
                *last = named(map, last.sentences[0]..range.end, node, None);
            }
            _ => threads.push(named(map, range, node, heading)),
        }
    }
    threads
}

/// The sentences of each thread, before any is named.
pub(crate) fn stretches(
    map: &TopicMap,
    judge: &dyn Judge,
    positions: &Positions,
    sections: &Sections,
) -> Vec<Range<usize>> {
    let ratings = judge.sentences().iter().zip(&sections.in_bibliography);
    let chances =
        ratings.map(|(rating, &is_left_out)| if is_left_out { 0.0 } else { rating.opens_thread });
    let is_free =
        |&sentence: &usize| !map.sentences[sentence].heading && !sections.in_bibliography[sentence];
    let places = (1..map.sentences.len())
        .filter(|&sentence| is_free(&sentence) && !map.sentences[sentence - 1].heading);
    Cutter::new(positions, SPACING, chances, sections.cuts(|_| true), places)
        .stretches(usize::MAX, LEAST_WORTH)
}

fn named(
    map: &TopicMap,
    sentences: Range<usize>,
    node: Option<usize>,
    heading: Option<String>,
) -> Thread {
    let label =
        heading.or_else(|| node.map(|node| map.nodes[node].label.clone())).unwrap_or_default();
    Thread {
        sentences: [sentences.start, sentences.end],
        node: node.unwrap_or(TopicMap::ROOT),
        label,
    }
}

pub(crate) fn mentions_in(map: &TopicMap, sentences: Range<usize>) -> &[Mention] {
    let first = |sentence| map.mentions.partition_point(|mention| mention.sentence < sentence);
    map.mentions.get(first(sentences.start)..first(sentences.end)).unwrap_or_default()
}

/// Puts the names that a heading mentions before all others.
fn prefer(names: &mut [Name], heading: &[Mention]) {
    for name in names {
        name.fit += f32::from(heading.iter().any(|mention| mention.node == Some(name.node)));
    }
}

/// The topic of each thread. Only a return shares one, so the thread that a node fits best gets it.
fn topics(names: &[Vec<Name>], returns: &[Option<usize>]) -> Vec<Option<usize>> {
    let fresh = names.iter().enumerate().filter(|&(thread, _)| returns[thread].is_none());
    let mut claims: Vec<(usize, &Name)> =
        fresh.flat_map(|(thread, names)| names.iter().map(move |name| (thread, name))).collect();
    claims.sort_by(|a, b| b.1.fit.total_cmp(&a.1.fit));
    let (mut topics, mut taken) = (vec![None; names.len()], FxHashSet::default());
    for (thread, name) in claims {
        if topics[thread].is_none() && taken.insert(name.node) {
            topics[thread] = Some(name.node);
        }
    }
    for (thread, earlier) in returns.iter().enumerate() {
        if let Some(earlier) = earlier.filter(|&earlier| earlier < thread) {
            topics[thread] = topics[earlier];
        }
    }
    topics
}

/// The author's title, or else the node that best names the text. In a text of one thread, which
/// is too short to tell its subject from the rest, it is the best two.
pub(crate) fn title(
    map: &TopicMap,
    judge: &dyn Judge,
    sections: &Sections,
    threads: &[Thread],
) -> String {
    if let Some(title) = &sections.title {
        return title.label.clone();
    }
    let ratings = judge.nodes();
    let mut nodes: Vec<usize> =
        (1..map.nodes.len()).filter(|&node| !map.nodes[node].attribution).collect();
    nodes.sort_by(|&a, &b| ratings[b].title.total_cmp(&ratings[a].title));
    let Some(&first) = nodes.first() else { return String::new() };
    let stems = phrase_stem(&map.nodes[first].label);
    let is_another = |&node: &usize| {
        !phrase_stem(&map.nodes[node].label)
            .split(' ')
            .any(|stem| stems.split(' ').any(|own| own == stem))
    };
    let second = nodes.into_iter().filter(|_| threads.len() == 1).find(is_another);
    let mut both: Vec<usize> = second.into_iter().chain([first]).collect();
    both.sort_unstable();
    both.iter().map(|&node| map.nodes[node].label.as_str()).collect::<Vec<_>>().join(" and ")
}

/// The index of the thread that holds a sentence.
pub(crate) fn thread_at(threads: &[Thread], sentence: usize) -> usize {
    threads.partition_point(|thread| thread.sentences[0] <= sentence).saturating_sub(1)
}
