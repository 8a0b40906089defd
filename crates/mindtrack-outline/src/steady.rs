//! The current topic of a conversation that is still running.

use mindtrack_core::{Thread, TopicMap};
use mindtrack_tree::{Assembler, Excerpt, Movement, Step, Update};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::origins::Tree;
use crate::positions::count_words;
use crate::sections::{Sections, names_a_bibliography};
use crate::{Judge, Name, Positions, Themes, threads};

/// The topic is judged on the last so many words, in at most so many sentences.
const TAIL_WORDS: usize = 500;
const TAIL_SENTENCES: usize = 100;
/// It is judged again after so many more words.
const STRIDE_WORDS: usize = 15;
/// How many starts of the current thread are weighed.
const STARTS: usize = 3;
/// A topic lasts at least so many words, and then yields to one that fits better by this margin.
const SHORTEST_WORDS: usize = 60;
const MARGIN: f32 = 0.1;
/// An update's path ends after so many steps.
const LONGEST_PATH: usize = 8;

/// Follows the topic of the current thread, at a flat cost for each turn.
#[derive(Debug, Clone, Default)]
pub struct SteadyTopic {
    topic: Option<usize>,
    former_topics: FxHashSet<usize>,
    /// The parent of each topic and of its ancestors, as judged when it came up, with any relation.
    origins: FxHashMap<usize, (usize, Option<String>)>,
    words_on_topic: usize,
    words_unjudged: usize,
    sentences_seen: usize,
    is_in_bibliography: bool,
}

impl SteadyTopic {
    /// Fills in the topic, movement and path of the turn that `assembler` has just been given.
    /// `text` ends with that turn, and so does what `themes` has seen.
    pub fn follow(
        &mut self,
        assembler: &Assembler,
        text: &str,
        themes: &dyn Themes,
        update: &mut Update,
    ) {
        let sentences = assembler.sentences();
        let words = |sentence: usize| count_words(sentences[sentence].span.of(text));
        let turn = std::mem::replace(&mut self.sentences_seen, sentences.len())..sentences.len();
        let heading = sentences[turn.clone()].iter().rfind(|sentence| sentence.heading);
        if let Some(heading) = heading {
            self.is_in_bibliography = names_a_bibliography(heading.span.of(text));
        }
        let turn_words: usize = turn.map(words).sum();
        self.words_on_topic += turn_words;
        self.words_unjudged += turn_words;

        let is_due = match self.topic {
            None => update.detail.is_some(),
            Some(_) => {
                heading.is_some()
                    || self.words_unjudged >= STRIDE_WORDS && self.words_on_topic >= SHORTEST_WORDS
            }
        };
        update.movement = self.topic.map(|_| Movement::Continues);
        if is_due && !self.is_in_bibliography {
            self.words_unjudged = 0;
            let first = tail_start(sentences.len(), words);
            let tail = assembler.excerpt(text, first..sentences.len());
            update.movement = self.judge(tail, themes).or(update.movement);
        }

        update.topic = self.topic.and_then(|node| assembler.named(node));
        update.detail.take_if(|detail| Some(detail.node) == self.topic);
        let path = std::iter::successors(self.topic, |node| Some(self.origins.get(node)?.0));
        let step = |node: usize| {
            let relation = self.origins.get(&node)?.1.clone();
            Some(Step { node, label: assembler.label(node)?.to_owned(), relation })
        };
        update.path = path.map_while(step).take(LONGEST_PATH).collect();
    }

    /// Changes the topic if the tail clearly has another.
    fn judge(
        &mut self,
        Excerpt { mut map, nodes }: Excerpt,
        themes: &dyn Themes,
    ) -> Option<Movement> {
        let (judge, sections) = (themes.judge(&map), Sections::new(&map));
        let (start, names) = current_names(&map, &*judge, &sections);
        let best = names.iter().max_by(|a, b| a.fit.total_cmp(&b.fit).then(b.node.cmp(&a.node)))?;
        let current = names.iter().find(|name| Some(nodes[name.node]) == self.topic);
        let is_clear =
            self.topic.is_none() || best.fit > current.map_or(0.0, |name| name.fit) + MARGIN;
        if !is_clear {
            return None;
        }

        let topic = nodes[best.node];
        if !self.origins.contains_key(&topic) {
            let threads = ending_with(
                threads::find(&map, &*judge, &Positions::new(&map), &sections),
                start,
                best.node,
            );
            let tree = Tree::new(&map, &*judge, &sections, &threads);
            drop(judge);
            tree.into_iter().for_each(|tree| tree.plant(&mut map));
            self.remember_origins(&map, &nodes, best.node);
        }
        self.former_topics.extend(self.topic.replace(topic));
        self.words_on_topic = 0;
        Some(if self.former_topics.contains(&topic) { Movement::Returns } else { Movement::New })
    }

    /// Notes the path from a node of the tail up to the first whose origin is known.
    fn remember_origins(&mut self, tail: &TopicMap, nodes: &[usize], topic: usize) {
        for own in tail.path_to_root(topic) {
            let (node, parent) = (&tail.nodes[own], tail.nodes[own].parent);
            let Some(parent) = parent.filter(|_| !self.origins.contains_key(&nodes[own])) else {
                break;
            };
            self.origins.insert(nodes[own], (nodes[parent], node.relation.clone()));
        }
    }
}

/// The first sentence of the tail of so many sentences, given the words in each.
fn tail_start(sentences: usize, words: impl Fn(usize) -> usize) -> usize {
    let (mut first, mut length) = (sentences, 0);
    while first > sentences.saturating_sub(TAIL_SENTENCES) && length < TAIL_WORDS {
        first -= 1;
        length += words(first);
    }
    first
}

/// The likeliest start of the last thread, and its names, weighed over the few likeliest starts.
fn current_names(map: &TopicMap, judge: &dyn Judge, sections: &Sections) -> (usize, Vec<Name>) {
    let (mut starts, mut uncut) = (Vec::new(), 1.0);
    for (sentence, rating) in judge.sentences().iter().enumerate().rev() {
        let is_certain = sentence == 0 || sections.heading_at(sentence).is_some();
        let chance = if is_certain { 1.0 } else { rating.opens_thread };
        starts.push((sentence, uncut * chance));
        uncut *= 1.0 - chance;
    }
    starts.sort_by(|a, b| b.1.total_cmp(&a.1));
    starts.truncate(STARTS);
    let total: f32 = starts.iter().map(|(_, chance)| chance).sum();
    let stretches: Vec<_> = starts
        .iter()
        .map(|&(start, _)| sections.without_bibliography(start..map.sentences.len()))
        .collect();
    let mut fits = FxHashMap::<usize, f32>::default();
    for (names, (_, chance)) in judge.names(&stretches).into_iter().zip(&starts) {
        names
            .into_iter()
            .for_each(|name| *fits.entry(name.node).or_default() += name.fit * chance / total);
    }
    let names = fits.into_iter().map(|(node, fit)| Name { node, fit }).collect();
    (starts.first().map_or(0, |&(start, _)| start), names)
}

/// The threads, with everything from `start` on as one thread on `node`.
fn ending_with(mut threads: Vec<Thread>, start: usize, node: usize) -> Vec<Thread> {
    let end = threads.last().map_or(start, |last| last.sentences[1]);
    threads.retain(|thread| thread.sentences[0] < start);
    if let Some(last) = threads.last_mut() {
        last.sentences[1] = start;
    }
    threads.push(Thread { sentences: [start, end], node, label: String::new() });
    threads
}
