//! What the network's answers on one stretch of a text cost.
//!
//! Names, returns and origins depend on where the threads are. They are mostly asked of the
//! threads that the network itself finds, since in use it will have no others.

use std::ops::Range;

use mindtrack::outline::{self, Name};
use mindtrack::tree::Excerpt;
use mindtrack::{Thread, TopicMap};
use mindtrack_net::Backend;
use mindtrack_tuned::themes::{
    Concept, Concepts, Context, Logits, Naming, Reading, Returning, Text,
};
use tch::Tensor;

use super::targets::{Labels, NodeTarget, SentenceTarget, Targets};
use super::texts::ReadText;
use crate::train::{Trainer, losses};

/// How often the labelled threads are used, and how often the speakers' names are hidden.
const SHARE_OF_LABELLED_THREADS: f32 = 0.4;
const SHARE_WITHOUT_SPEAKERS: f32 = 0.1;
/// A thread is a return if it starts within so many words of a labelled one.
const RETURN_WORDS: usize = 100;
/// The reward for an origin's own ancestors, which are still true of the concept.
const NEAR_ORIGIN: f32 = 0.1;

/// How much some answers count, against 1 for the rest.
const CUT_WEIGHT: f32 = 2.0;
const POINT_WEIGHT: f32 = 1.5;
const NAME_WEIGHT: f32 = 3.0;
const TITLE_WEIGHT: f32 = 2.0;
const INTRODUCTION_WEIGHT: f32 = 0.5;
const SALIENT_WEIGHT: f32 = 0.5;
const ITEM_WEIGHT: f32 = 1.0;
const SUBJECT_WEIGHT: f32 = 1.0;
const MINUTES_WEIGHT: f32 = 0.7;

/// A stretch as the network has read it, and its labels.
struct Stretch<'a> {
    trainer: &'a Trainer,
    reading: &'a Reading<'a, Trainer>,
    whole: &'a ReadText,
    targets: &'a Targets,
    /// Which of the whole text's sentences it has, and the number there of each of its nodes.
    sentences: Range<usize>,
    nodes: &'a [usize],
}

pub fn of_stretch(
    trainer: &Trainer,
    whole: &ReadText,
    labels: &Labels,
    sentences: Range<usize>,
) -> Tensor {
    let Excerpt { mut map, nodes } =
        whole.assembler.excerpt(whole.document.text(), sentences.clone());
    if trainer.rng().f32() < SHARE_WITHOUT_SPEAKERS {
        map.sentences.iter_mut().for_each(|sentence| sentence.speaker = None);
    }
    let text =
        Text::new(&map, whole.sentences[sentences.clone()].iter().map(|own| &own.cues).collect());
    let vectors = whole.passage(sentences.clone()).encode(trainer);
    let reading = Reading::new(text, std::iter::once((trainer, vectors)));
    let logits = &reading.fits[0].logits;
    let targets = match labels {
        Labels::Themes(targets) => targets,
        Labels::Salience(salient) => {
            return losses::binary(
                &logits.salient,
                nodes.iter().map(|&node| (salient[node], SALIENT_WEIGHT)),
            );
        }
        Labels::Meeting(targets) => {
            let answers = [
                (&logits.opens_item, &targets.opens_item, ITEM_WEIGHT),
                (&logits.opens_subject, &targets.opens_subject, SUBJECT_WEIGHT),
                (&logits.in_minutes, &targets.in_minutes, MINUTES_WEIGHT),
            ];
            let known = answers.into_iter().map(|(logits, targets, weight)| {
                let target =
                    |own: usize| targets.as_ref().map_or((0.0, 0.0), |all| (all[own], weight));
                losses::binary(logits, sentences.clone().map(target))
            });
            return known.sum();
        }
    };
    let stretch = Stretch { trainer, reading: &reading, whole, targets, sentences, nodes: &nodes };
    let ranges = stretch.threads();
    let (naming, names) = stretch.names(&ranges);
    let thread = |(range, names): (&Range<usize>, &Vec<Name>)| Thread {
        sentences: [range.start, range.end],
        node: names.first().map_or(TopicMap::ROOT, |name| name.node),
        label: String::new(),
    };
    let threads: Vec<Thread> = ranges.iter().zip(&names).map(thread).collect();
    stretch.ratings() + naming + stretch.returns(&ranges, &names) + stretch.origins(&threads)
}

impl Stretch<'_> {
    fn context(&self) -> &Context<Tensor> {
        &self.reading.fits[0].context
    }

    fn logits(&self) -> &Logits<Tensor> {
        &self.reading.fits[0].logits
    }

    fn node(&self, node: usize) -> &NodeTarget {
        &self.targets.nodes[self.nodes[node]]
    }

    fn in_whole(&self, sentences: &Range<usize>) -> Range<usize> {
        self.sentences.start + sentences.start..self.sentences.start + sentences.end
    }

    /// Each labelled thread's index, with the share of these sentences' words that lie in it.
    fn chapters_in(&self, sentences: &Range<usize>) -> impl Iterator<Item = (usize, f32)> {
        let (own, positions) = (self.in_whole(sentences), &self.whole.positions);
        let words = positions.words_in(own.clone()).max(1) as f32;
        let shares = self.targets.chapters.iter().map(move |(chapter, _)| {
            positions.words_in(chapter.start.max(own.start)..chapter.end.min(own.end)) as f32
                / words
        });
        shares.enumerate().filter(|&(_, share)| share > 0.0)
    }

    fn threads(&self) -> Vec<Range<usize>> {
        if self.trainer.rng().f32() >= SHARE_OF_LABELLED_THREADS {
            return outline::stretches(self.reading.text.map, self.reading);
        }
        let Range { start, end } = self.sentences;
        let within = |sentence: usize| sentence.clamp(start, end) - start;
        let chapters =
            self.targets.chapters.iter().map(|(own, _)| within(own.start)..within(own.end));
        chapters.filter(|range| !range.is_empty()).collect()
    }

    /// Of all that is said of single sentences, names and nodes.
    fn ratings(&self) -> Tensor {
        let (logits, text) = (self.logits(), &self.reading.text);
        let by_sentence = |logits: &Tensor, weight: f32, target: fn(&SentenceTarget) -> bool| {
            let targets = self.targets.sentences[self.sentences.clone()].iter();
            losses::binary(logits, targets.map(|own| (f32::from(target(own)), weight)))
        };
        let shift = self.whole.map.sentences[self.sentences.start].span.start
            - text.map.sentences[0].span.start;
        let introduces = text.names.iter().map(|name| {
            let start = text.map.mentions[name.mention].span.start + shift;
            let NodeTarget { topic, introduced_at, .. } = *self.node(name.node);
            let is_known = topic.is_none() || introduced_at.is_some();
            (f32::from(introduced_at == Some(start)), INTRODUCTION_WEIGHT * f32::from(is_known))
        });
        let nodes = || (0..self.nodes.len()).map(|node| self.node(node));
        let is_whole = self.sentences.len() == self.whole.sentences.len();
        by_sentence(&logits.opens_thread, CUT_WEIGHT, |own| own.opens_thread)
            + by_sentence(&logits.opens_segment, 1.0, |own| own.opens_segment)
            + by_sentence(&logits.point, POINT_WEIGHT, |own| own.is_point)
            + by_sentence(&logits.decision, 1.0, |own| own.is_decision)
            + by_sentence(&logits.action, 1.0, |own| own.is_action)
            + losses::binary(&logits.introduces, introduces)
            + losses::binary(&logits.concept, nodes().map(|own| (own.concept, 1.0)))
            + losses::choice(
                &logits.title,
                [(nodes().map(|own| own.title).collect(), TITLE_WEIGHT * f32::from(is_whole))]
                    .into_iter(),
            )
    }

    /// The loss, and the names that the network gives.
    fn names(&self, threads: &[Range<usize>]) -> (Tensor, Vec<Vec<Name>>) {
        let text = &self.reading.text;
        let naming = Naming::new(text, threads);
        let rewards = threads.iter().zip(&naming.options).map(|(thread, options)| {
            let chapters: Vec<_> = self.chapters_in(thread).collect();
            let reward = |node: usize| {
                let likeness = |chapter: usize| {
                    self.node(node).stems.likeness(&self.targets.chapters[chapter].1)
                };
                chapters.iter().map(|&(chapter, share)| share * likeness(chapter).powi(3)).sum()
            };
            let rewards: Vec<f32> =
                text.names[options.clone()].iter().map(|name| reward(name.node)).collect();
            // Where no option is much like the name, there is little to learn.
            let best = rewards.iter().copied().fold(0.0, f32::max);
            (rewards, NAME_WEIGHT * best.sqrt())
        });
        let logits = naming.logits(self.trainer, self.context());
        (losses::choice(&logits, rewards), naming.decide(text, &mut self.trainer.numbers(&logits)))
    }

    fn returns(&self, threads: &[Range<usize>], names: &[Vec<Name>]) -> Tensor {
        let returning = Returning::new(&self.reading.text, threads, names, &self.reading.logits);
        let returns = threads.iter().zip(&returning.options).map(|(thread, options)| {
            let near = self.whole.positions.around(self.in_whole(thread).start, RETURN_WORDS);
            let topic_of = |(chapter, share): (usize, f32)| {
                self.targets.gold.chapters[chapter].topic.filter(|_| share > 0.3)
            };
            let is_on = |thread: &Range<usize>, topic: usize| {
                self.chapters_in(thread).filter_map(topic_of).any(|own| own == topic)
            };
            let topic = self.targets.sentences[near]
                .iter()
                .filter_map(|own| own.returns_to)
                .find(|&topic| is_on(thread, topic));
            let earlier = threads[options.clone()]
                .iter()
                .map(|earlier| f32::from(topic.is_some_and(|topic| is_on(earlier, topic))));
            (earlier.chain([f32::from(topic.is_none())]).collect(), 1.0)
        });
        losses::choice(&returning.logits(self.trainer, self.context()), returns)
    }

    fn origins(&self, threads: &[Thread]) -> Tensor {
        let is_labelled = |node: usize| self.node(node).introduced_at.is_some();
        let concepts =
            Concepts::new(&self.reading.text, threads, &self.reading.logits, is_labelled);
        let deriving = concepts.question(
            (0..concepts.all.len()).filter(|&index| is_labelled(concepts.all[index].node)),
        );
        let rewards = deriving.choices.iter().map(|(child, options)| {
            let lineage: Vec<usize> = self
                .node(child.node)
                .topic
                .into_iter()
                .flat_map(|topic| self.targets.gold.lineage(topic))
                .collect();
            let reward = |option: &Concept| {
                let target = self.node(option.node);
                match lineage.iter().position(|&topic| target.topic == Some(topic)) {
                    Some(0) => target.concept,
                    Some(_) => NEAR_ORIGIN,
                    None => 0.0,
                }
            };
            let rewards: Vec<f32> =
                options.iter().map(reward).chain([f32::from(lineage.is_empty())]).collect();
            let best = rewards.iter().copied().fold(0.0, f32::max);
            (rewards, best.sqrt())
        });
        losses::choice(&deriving.logits(self.trainer, self.context()), rewards)
    }
}
