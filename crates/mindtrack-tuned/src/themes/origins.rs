//! Where a concept came from: a softmax over earlier concepts and the root.

use std::ops::Range;

use mindtrack_core::{Thread, TopicMap};
use mindtrack_net::{Backend, Count, Log, Rows, argmax, features, sigmoid, softmax};
use mindtrack_outline::Origin;

use super::context::ANSWER_UNITS;
use super::mention_features::Recurrence;
use super::sentence_features::FAR;
use super::{Context, Logits, Text};

/// A node with this chance of being a concept may be the origin of others, as may any topic.
const LEAST_CHANCE_OF_PARENT: f32 = 0.2;
/// How many of the latest concepts are options, and how many of the latest topics besides.
const CONCEPT_REACH: usize = 16;
const TOPIC_REACH: usize = 16;
/// An origin that is less likely than this is in doubt.
const LEAST_CONFIDENCE: f32 = 0.2;

/// The root is one option, while a concept's real origin shares its chance with its neighbours. So
/// the root's logit is lowered by this much, and by less for a thread's topic.
const ROOT_HANDICAP: f32 = 2.0;
const ROOT_HANDICAP_OF_TOPIC: f32 = 0.5;

features! {
    /// A concept, and one that it may have come from; none for the root.
    struct OriginFeatures {
        child: Standing,
        threads_before: Count,
        words_into_thread: Count,
        thread_opens_segment: Log,
        origin: Option<Kinship>,
    }

    /// How much a concept matters.
    struct Standing {
        concept: Log,
        title: Log,
        is_a_topic: bool,
    }

    struct Kinship {
        standing: Standing,
        is_current_topic: bool,
        is_previous_topic: bool,
        is_first_topic: bool,
        concepts_between: Count,
        threads_between: Count,
        words_between: Count,
        /// The chance that a main subject starts between the two.
        segment_between: Log,
        words_since_mentioned: Count,
        in_same_sentence: Recurrence,
        just_before: Recurrence,
        just_after: Recurrence,
        child_in_its_thread: Recurrence,
        shared_words: Count,
        likeness: f32,
        same_head: bool,
        is_grammatical_source: bool,
        /// How alike the child's sentence and the origin's are, and their threads.
        sentence_similarity: f32,
        thread_similarity: f32,
        thread_overlap: f32,
    }
}

/// A node where it came up.
#[derive(Debug, Clone, Copy)]
pub struct Concept {
    /// The node.
    pub node: usize,
    /// The index of the name that brings it up.
    name: usize,
    sentence: usize,
    thread: usize,
    standing: Standing,
    can_be_origin: bool,
}

/// A text's concepts in the order in which they came up, and its threads.
#[derive(Debug)]
pub struct Concepts<'a> {
    text: &'a Text<'a>,
    threads: &'a [Thread],
    /// The concepts.
    pub all: Vec<Concept>,
    /// By sentence: the sum of the chances that a main subject starts before it.
    segments_before: Vec<f32>,
}

/// The question of where some concepts came from.
#[derive(Debug, Default)]
pub struct Deriving {
    /// Each concept with its options. Each option is a row, and so is the root after them.
    pub choices: Vec<(Concept, Vec<Concept>)>,
    features: Rows<OriginFeatures>,
}

impl<'a> Concepts<'a> {
    /// The threads' topics, the likely concepts, and any other nodes that are `wanted`.
    pub fn new(
        text: &'a Text<'a>,
        threads: &'a [Thread],
        logits: &Logits<Vec<f32>>,
        wanted: impl Fn(usize) -> bool,
    ) -> Self {
        let mut topic_from = vec![None; text.entities.len()];
        threads.iter().rev().for_each(|thread| topic_from[thread.node] = Some(thread.sentences[0]));
        let mut titles = logits.title.clone();
        softmax(&mut titles);

        let concept = |node: usize| {
            let (chance, topic_from) = (sigmoid(logits.concept[node]), topic_from[node]);
            let can_be_origin = topic_from.is_some() || chance >= LEAST_CHANCE_OF_PARENT;
            let names =
                text.entities[node].names.iter().copied().filter(|_| can_be_origin || wanted(node));
            let name = names
                .rev()
                .max_by(|&a, &b| logits.introduces[a].total_cmp(&logits.introduces[b]))?;
            let sentence = text.names[name].sentence.min(topic_from.unwrap_or(usize::MAX));
            let thread = threads.partition_point(|thread| thread.sentences[1] <= sentence);
            let standing = Standing {
                concept: Log(chance),
                title: Log(titles[node]),
                is_a_topic: topic_from.is_some(),
            };
            Some(Concept { node, name, sentence, thread, standing, can_be_origin })
        };
        let mut all: Vec<Concept> = (0..text.entities.len()).filter_map(concept).collect();
        all.sort_by_key(|concept| {
            (concept.sentence, threads[concept.thread].node != concept.node, concept.name)
        });

        let mut sum = 0.0;
        let segments = logits.opens_segment.iter().map(|&logit| {
            sum += sigmoid(logit);
            sum
        });
        Self { text, threads, all, segments_before: [0.0].into_iter().chain(segments).collect() }
    }

    /// The question for the concepts with these indexes.
    pub fn question(&self, concepts: impl Iterator<Item = usize>) -> Deriving {
        let (mut question, mut cosine) = (Deriving::default(), self.text.stems.cosine());
        let mut by_threads = rustc_hash::FxHashMap::default();
        for index in concepts {
            let (child, options) = (self.all[index], self.options(index));
            let thread = self.threads[child.thread].range();
            let alone = OriginFeatures {
                child: child.standing,
                threads_before: Count(child.thread.min(TOPIC_REACH)),
                words_into_thread: Count(
                    self.text.positions.words_in(thread.start..child.sentence),
                ),
                thread_opens_segment: Log(
                    self.segments_in(self.text.positions.around(thread.start, 50))
                ),
                origin: None,
            };

            for (nearer, origin) in options.iter().enumerate() {
                let likeness =
                    *by_threads.entry((origin.thread, child.thread)).or_insert_with(|| {
                        let theirs = self.threads[origin.thread].range();
                        [cosine(&theirs, &thread), self.text.gists.cosine(&theirs, &thread)]
                    });
                question.features.push(&OriginFeatures {
                    origin: Some(self.kinship(&child, origin, nearer, likeness)),
                    ..alone
                });
            }
            question.features.push(&alone);
            question.choices.push((child, options));
        }
        question
    }

    /// The earlier concepts that this one may have come from, latest first: the last few, some
    /// topics before those, and any that shares a word or a sentence with it.
    fn options(&self, index: usize) -> Vec<Concept> {
        const FURTHEST: usize = 400;
        let (child, text) = (&self.all[index], self.text);
        let own_sentence = child.sentence..child.sentence + 1;
        let earlier =
            self.all[..index].iter().rev().take(FURTHEST).filter(|earlier| earlier.can_be_origin);
        let (mut options, mut topics) = (Vec::new(), 0);
        for (nearer, earlier) in earlier.enumerate() {
            topics += usize::from(earlier.standing.is_a_topic && nearer >= CONCEPT_REACH);
            if nearer < CONCEPT_REACH
                || earlier.standing.is_a_topic && topics <= TOPIC_REACH
                || earlier.node == self.threads[child.thread].node
                || text.shared_stems(child.node, earlier.node) > 0
                || text.entities[earlier.node].mentions.within(&own_sentence) > 0
            {
                options.push(*earlier);
            }
        }
        options
    }

    fn segments_in(&self, sentences: Range<usize>) -> f32 {
        (self.segments_before[sentences.end] - self.segments_before[sentences.start]).max(0.0)
    }

    fn kinship(
        &self,
        child: &Concept,
        origin: &Concept,
        nearer: usize,
        [thread_overlap, thread_similarity]: [f32; 2],
    ) -> Kinship {
        const BESIDE: usize = 120;
        let (text, positions) = (self.text, &self.text.positions);
        let name = &text.names[child.name];
        let (own_sentence, its_sentence) =
            (name.sentence..name.sentence + 1, text.names[origin.name].sentence);
        let [last_mentioned, _] = text.entities[origin.node].mentions.neighbours(own_sentence.end);
        let mention = &text.map.mentions[name.mention];
        let topic =
            |back: usize| child.thread.checked_sub(back).map(|thread| self.threads[thread].node);

        Kinship {
            standing: origin.standing,
            is_current_topic: topic(0) == Some(origin.node),
            is_previous_topic: topic(1) == Some(origin.node),
            is_first_topic: self.threads[0].node == origin.node,
            concepts_between: Count(nearer),
            threads_between: Count((child.thread - origin.thread).min(TOPIC_REACH)),
            words_between: Count(positions.words_in(origin.sentence..child.sentence).min(2 * FAR)),
            segment_between: Log(self
                .segments_in(origin.sentence + 1..child.sentence + 1)
                .min(4.0)),
            words_since_mentioned: Count(
                last_mentioned.map_or(FAR, |last| positions.words_in(last..name.sentence).min(FAR)),
            ),
            in_same_sentence: Recurrence::new(text, origin.node, &own_sentence),
            just_before: Recurrence::new(
                text,
                origin.node,
                &positions.leading_to(name.sentence, BESIDE),
            ),
            just_after: Recurrence::new(
                text,
                origin.node,
                &positions.following(own_sentence.end, BESIDE),
            ),
            child_in_its_thread: Recurrence::new(
                text,
                child.node,
                &self.threads[origin.thread].range(),
            ),
            shared_words: Count(text.shared_stems(child.node, origin.node)),
            likeness: text.likeness(child.node, origin.node),
            same_head: text.entities[child.node].stems.last()
                == text.entities[origin.node].stems.last(),
            is_grammatical_source: mention
                .source
                .is_some_and(|source| text.map.mentions[source].node == Some(origin.node)),
            sentence_similarity: text
                .gists
                .cosine(&own_sentence, &(its_sentence..its_sentence + 1)),
            thread_similarity,
            thread_overlap,
        }
    }
}

impl Deriving {
    /// `[option, 1]`
    pub fn logits<B: Backend>(&self, net: &B, context: &Context<B::Matrix>) -> B::Matrix {
        // Each concept goes through the wide layers once, however many rows it is in.
        let all = self.choices.iter().flat_map(|(child, options)| options.iter().chain([child]));
        let mut concepts: Vec<(usize, usize)> =
            all.map(|concept| (concept.node, concept.name)).collect();
        concepts.sort_unstable();
        concepts.dedup();
        let row = |concept: &Concept| concepts.binary_search(&(concept.node, concept.name)).ok();
        let nodes = net.select(&context.nodes, concepts.iter().map(|&(node, _)| node));
        let names = net.select(&context.names, concepts.iter().map(|&(_, name)| name));
        let as_role = |layer: &str| net.dense(layer, &[&nodes, &names], ANSWER_UNITS);

        let children = self
            .choices
            .iter()
            .flat_map(|(child, options)| std::iter::repeat_n(row(child), options.len() + 1));
        let origins =
            self.choices.iter().flat_map(|(_, options)| options.iter().map(row).chain([None]));
        let (children, origins) =
            (net.select(&as_role("children"), children), net.select(&as_role("origins"), origins));
        let named = net
            .add(net.add(net.input("kinship", &self.features, ANSWER_UNITS), &children), &origins);
        let hidden = net.relu(net.add(
            named,
            &net.dense("agreement", &[&net.multiply(children, &origins)], ANSWER_UNITS),
        ));
        net.dense("origin", &[&hidden], 1)
    }

    /// The origin of each concept.
    pub fn decide(&self, mut logits: &mut [f32]) -> Vec<Origin> {
        let decide = |(child, options): &(Concept, Vec<Concept>)| {
            let chances = logits.split_off_mut(..=options.len())?;
            chances[options.len()] -=
                if child.standing.is_a_topic { ROOT_HANDICAP_OF_TOPIC } else { ROOT_HANDICAP };
            softmax(chances);
            let best = argmax(chances);
            let parent = options.get(best).map_or(TopicMap::ROOT, |origin| origin.node);
            Some(Origin {
                node: child.node,
                sentence: child.sentence,
                parent: (chances[best] >= LEAST_CONFIDENCE).then_some(parent),
            })
        };
        self.choices.iter().filter_map(decide).collect()
    }
}
