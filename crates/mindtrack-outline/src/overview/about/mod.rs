//! The part of a map that is on one thing.

mod excerpt;

use std::cmp::Reverse;
use std::ops::Range;

use mindtrack_core::{How, Point, Thread, TopicMap, single_spaced};
use rustc_hash::{FxHashMap, FxHashSet};

use self::excerpt::{Passage, excerpt};
use super::points::{points_of, whole};
use super::stems::{name_key, stems};
use super::topics::headings;

/// A thing with fewer points than this gets whole sentences that name it as well.
const FEWEST_POINTS: usize = 5;
/// How many topics a [`NoMatch`] names.
const SUGGESTIONS: usize = 5;
/// Two words that share less of their spelling than this are unrelated.
const ALIKE: f64 = 0.6;

/// Nothing in a map is about the phrase that was asked for.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("nothing in the map is about {phrase:?}; {}", self.advice())]
#[non_exhaustive]
pub struct NoMatch {
    /// The phrase.
    pub phrase: String,
    /// The topics that are spelt most like it, and then the main ones.
    pub nearest: Vec<String>,
}

impl NoMatch {
    fn advice(&self) -> String {
        let quoted: Vec<_> = self.nearest.iter().map(|label| format!("{label:?}")).collect();
        match quoted.as_slice() {
            [] => "it has no topics".into(),
            _ => format!("the nearest topics are {}", quoted.join(", ")),
        }
    }
}

/// A map of what `map` says about `phrase`, under any of its names.
///
/// It holds the threads on that thing and the other sentences that mention it, with their nodes and
/// points, and no other text. Letter case, word endings and hyphens do not matter, and "battery"
/// finds "battery life" too.
pub fn about(map: &TopicMap, phrase: &str) -> Result<TopicMap, NoMatch> {
    let (phrase, threads) = (single_spaced(phrase), threads_of(map));
    let thing = Thing::new(map, &phrase);
    let is_on = thing.threads(map, &threads);
    let name = thing.node.map_or(&phrase, |node| &map.nodes[node].label);

    let mut passages: Vec<Passage> = Vec::new();
    let mut is_kept = vec![false; map.sentences.len()];
    for (thread, is_on) in threads.iter().zip(is_on) {
        let sentences = thread.range().filter(|&at| at < is_kept.len());
        let sentences: Vec<_> = sentences.filter(|&at| is_on || thing.is_mentioned[at]).collect();
        sentences.iter().for_each(|&sentence| is_kept[sentence] = true);
        // What is said of the thing in passing is on the thing, whatever the topic was.
        let (node, label) =
            if is_on { (thread.node, &thread.label) } else { (thing.node.unwrap_or(0), name) };
        if !sentences.is_empty() {
            passages.push(Passage { sentences, node, label: label.clone() });
        }
    }
    if passages.is_empty() {
        return Err(NoMatch { nearest: nearest(map, &threads, &phrase), phrase });
    }
    let points = thing.points(map, &is_kept);
    let mut excerpt = excerpt(map, &passages, &points);
    excerpt.nodes[TopicMap::ROOT].label.clone_from(name);
    excerpt.about = Some(phrase);
    Ok(excerpt)
}

/// The threads of `map`. One that was saved without any has its segments, or all its text.
fn threads_of(map: &TopicMap) -> Vec<Thread> {
    let thread = |sentences, label: &str| Thread { sentences, node: 0, label: label.to_owned() };
    match (map.threads.as_slice(), map.segments.as_slice()) {
        ([], []) => vec![thread([0, map.sentences.len()], "")],
        ([], segments) => segments.iter().map(|it| thread(it.sentences, &it.label)).collect(),
        (threads, _) => threads.to_vec(),
    }
}

/// What a phrase refers to in one map.
struct Thing {
    /// The phrase's stems, run together.
    key: String,
    /// The node that has just this name.
    node: Option<usize>,
    /// That node, and those with the phrase in one of their names.
    nodes: FxHashSet<usize>,
    /// By sentence: whether it has the phrase, or mentions one of the nodes.
    is_mentioned: Vec<bool>,
}

impl Thing {
    fn new(map: &TopicMap, phrase: &str) -> Self {
        let mut thing = Self {
            key: stems(phrase).concat(),
            node: None,
            nodes: FxHashSet::default(),
            is_mentioned: Vec::new(),
        };
        let labels = map.nodes.iter().enumerate().map(|(node, own)| (node, own.label.as_str()));
        let mentions = map.mentions.iter().filter_map(|it| Some((it.node?, it.span.of(&map.text))));
        // A pronoun is no name, although a label may be spelt like a function word: "May".
        let mentions = mentions.filter(|_| !thing.key.is_empty());
        let key = name_key(phrase);
        for (node, name) in labels.chain(mentions) {
            if node == TopicMap::ROOT || map.nodes.get(node).is_none_or(|node| node.attribution) {
                continue;
            }
            if name_key(name) == key {
                thing.node.get_or_insert(node);
            } else if !thing.is_in(name) {
                continue;
            }
            thing.nodes.insert(node);
        }
        let mut is_mentioned: Vec<_> =
            (0..map.sentences.len()).map(|at| thing.is_in(map.sentence_text(at))).collect();
        for mention in &map.mentions {
            if let Some(is_mentioned) = is_mentioned.get_mut(mention.sentence) {
                *is_mentioned |= mention.node.is_some_and(|node| thing.nodes.contains(&node));
            }
        }
        Self { is_mentioned, ..thing }
    }

    /// Whether some words in a row of `text` spell the phrase: "Wi-Fi" spells "wifi".
    fn is_in(&self, text: &str) -> bool {
        let stems = stems(text);
        (0..stems.len()).any(|start| {
            let mut rest = self.key.as_str();
            let mut rests = stems[start..].iter().map_while(|stem| {
                rest = rest.strip_prefix(stem.as_str())?;
                Some(rest)
            });
            rests.any(str::is_empty)
        })
    }

    /// By thread: whether it is named after the thing, lies under a heading that is, or came from
    /// the thing and mentions it.
    fn threads(&self, map: &TopicMap, threads: &[Thread]) -> Vec<bool> {
        let mut section = None;
        let mentions = |sentences: Range<usize>| {
            self.is_mentioned.get(sentences).is_some_and(|own| own.contains(&true))
        };
        let is_on = |thread: &Thread| {
            for heading in headings(map, thread.range()) {
                section.take_if(|level| heading.level <= *level);
                // Under its title a text would be on the thing from end to end.
                let is_title = heading.text == map.nodes[TopicMap::ROOT].label;
                if !is_title && self.is_in(&heading.text) {
                    section.get_or_insert(heading.level);
                }
            }
            let node = map.nodes.get(thread.node).filter(|node| node.how == Some(How::Theme));
            let is_part =
                node.and_then(|node| node.parent).is_some_and(|it| self.nodes.contains(&it));
            section.is_some()
                || self.nodes.contains(&thread.node)
                || self.is_in(&thread.label) && mentions(thread.range())
                || is_part && mentions(thread.range())
        };
        threads.iter().map(is_on).collect()
    }

    /// The points among the kept sentences, in text order.
    fn points(&self, map: &TopicMap, is_kept: &[bool]) -> Vec<Point> {
        let mut points = points_of(map).into_owned();
        points.retain(|point| is_kept.get(point.sentence) == Some(&true));
        let mut worth = FxHashMap::<usize, f32>::default();
        for mention in &map.mentions {
            let node = mention.node.and_then(|node| map.nodes.get(node));
            *worth.entry(mention.sentence).or_default() += node.map_or(0.0, |node| node.score);
        }
        let mut others: Vec<_> = (0..map.sentences.len())
            .filter(|&at| self.is_mentioned[at] && is_kept[at] && !map.sentences[at].heading)
            .filter(|&at| !map.sentence_text(at).trim().is_empty())
            .filter(|at| points.binary_search_by_key(at, |point| point.sentence).is_err())
            .map(|at| (worth.get(&at).copied().unwrap_or_default(), at))
            .collect();
        others.sort_by(|a, b| b.0.total_cmp(&a.0));
        others.truncate(FEWEST_POINTS.saturating_sub(points.len()));
        points.extend(others.into_iter().filter_map(|(_, at)| whole(map, at, 0.0)));
        points.sort_by_key(|point| point.sentence);
        points
    }
}

/// The labels most like `phrase`, then those of the longest threads, then of the best nodes.
fn nearest(map: &TopicMap, threads: &[Thread], phrase: &str) -> Vec<String> {
    let mut threads: Vec<_> = threads.iter().filter(|it| it.node != TopicMap::ROOT).collect();
    threads.sort_by_key(|thread| Reverse(thread.range().len()));
    let mut nodes: Vec<_> = map.nodes.iter().skip(1).filter(|node| !node.attribution).collect();
    nodes.sort_by(|a, b| b.score.total_cmp(&a.score));
    let labels = threads.iter().map(|it| &it.label).chain(nodes.iter().map(|it| &it.label));

    let asked = stems(phrase);
    let likeness = |label: &str| -> f64 {
        let own = stems(label);
        let best = |word: &String| {
            let all = own.iter().map(|stem| strsim::normalized_damerau_levenshtein(word, stem));
            all.filter(|&likeness| likeness > ALIKE).fold(0.0, f64::max)
        };
        asked.iter().map(best).sum::<f64>() / (asked.len() + own.len() + 1) as f64
    };
    let mut seen = FxHashSet::default();
    let distinct = labels.filter(|label| !label.is_empty() && seen.insert(name_key(label)));
    let mut ranked: Vec<_> = distinct.map(|label| (likeness(label), label)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.into_iter().take(SUGGESTIONS).map(|(_, label)| label.clone()).collect()
}
