//! A text's labels, in terms of the sentences and nodes that the product finds in it.

use std::ops::Range;

use mindtrack::Span;
use mindtrack_tuned::Pronoun;

use super::texts::ReadText;
use crate::data::{Linked, Themed, are_returns, overlaps_any};
use crate::score::links::entities_named;
use crate::score::names::{Stems, matches};

/// What a node counts for when another has its topic, and is as like it or more so.
const TWIN: f32 = 0.7;
const SECOND_BEST: f32 = 0.3;

/// What a text is labelled with.
pub enum Labels {
    Themes(Targets),
    /// By node: whether a summary names it. GUM's texts have this.
    Salience(Vec<f32>),
    Meeting(MeetingTargets),
}

/// What people made of each sentence of a meeting. No corpus has all of it.
pub struct MeetingTargets {
    /// Whether it opens an item. Those are longer than threads.
    pub opens_item: Option<Vec<f32>>,
    /// Whether it opens one of the few main subjects.
    pub opens_subject: Option<Vec<f32>>,
    /// How much of the written minutes rests on it.
    pub in_minutes: Option<Vec<f32>>,
}

pub struct Targets {
    pub gold: Themed,
    /// The labelled threads, each with the stems of its names.
    pub chapters: Vec<(Range<usize>, Vec<Stems>)>,
    /// By sentence.
    pub sentences: Vec<SentenceTarget>,
    /// By node.
    pub nodes: Vec<NodeTarget>,
}

#[derive(Default, Clone, Copy)]
pub struct SentenceTarget {
    pub opens_thread: bool,
    pub opens_segment: bool,
    /// The topic to which a thread that starts here returns.
    pub returns_to: Option<usize>,
    pub is_point: bool,
    pub is_decision: bool,
    pub is_action: bool,
}

#[derive(Default, Clone)]
pub struct NodeTarget {
    pub stems: Stems,
    /// The topic that it is most like, if any.
    pub topic: Option<usize>,
    /// 1 if it is that topic's best node.
    pub concept: f32,
    /// If no node is more like that topic: the first byte of its name that is nearest to where the
    /// topic comes up.
    pub introduced_at: Option<usize>,
    pub title: f32,
}

impl Labels {
    pub fn of_meeting(text: &ReadText, gold: &Themed) -> Self {
        let sentences = &text.map.sentences;
        let opens = |starts: Vec<usize>| {
            let opens = |sentence: usize| f32::from(sentence > 0 && starts.contains(&sentence));
            (!starts.is_empty()).then(|| (0..sentences.len()).map(opens).collect())
        };
        let first_of = |&turn: &usize| sentences.partition_point(|sentence| sentence.turn < turn);
        let mut in_minutes = vec![0.0_f32; sentences.len()];
        for minute in &gold.minutes {
            let tells = |&own: &usize| overlaps_any(sentences[own].span, &minute.spans);
            let telling = Vec::from_iter((0..sentences.len()).filter(tells));
            // A sentence matters less to a minute that many others tell too.
            let share = (telling.len() as f32).sqrt().recip();
            telling
                .into_iter()
                .for_each(|own| in_minutes[own] = (in_minutes[own] + share).min(1.0));
        }
        Self::Meeting(MeetingTargets {
            opens_item: opens(first_sentences(text, gold)),
            opens_subject: opens(gold.boundaries.iter().map(first_of).collect()),
            in_minutes: (!gold.minutes.is_empty()).then_some(in_minutes),
        })
    }

    pub fn of_salience(text: &ReadText, gold: &Linked) -> Self {
        let named = entities_named(&text.map, &gold.entities);
        let is_main = |&(entity, votes): &(usize, usize)| {
            gold.entities[entity].salient
                && named.values().all(|other| other.0 != entity || other.1 <= votes)
        };
        let salient =
            (0..text.map.nodes.len()).map(|node| f32::from(named.get(&node).is_some_and(is_main)));
        Self::Salience(salient.collect())
    }

    pub fn of_themes(text: &ReadText, gold: Themed) -> Self {
        let starts = first_sentences(text, &gold);
        let ends = starts.iter().skip(1).copied().chain([text.sentences.len()]);
        let names = gold
            .chapters
            .iter()
            .map(|chapter| chapter.names().iter().map(|name| Stems::of(name)).collect());
        Self::Themes(Targets {
            chapters: starts.iter().zip(ends).map(|(&start, end)| start..end).zip(names).collect(),
            sentences: sentence_targets(text, &gold, &starts),
            nodes: node_targets(text, &gold),
            gold,
        })
    }
}

/// The sentence with which each chapter starts.
fn first_sentences(text: &ReadText, gold: &Themed) -> Vec<usize> {
    let sentence_at =
        |byte: usize| text.map.sentences.partition_point(|sentence| sentence.span.end <= byte);
    gold.chapter_starts(&text.document).into_iter().map(sentence_at).collect()
}

fn sentence_targets(text: &ReadText, gold: &Themed, starts: &[usize]) -> Vec<SentenceTarget> {
    let of_points = |span: Span| {
        let kinds = || {
            gold.minutes
                .iter()
                .filter(move |minute| overlaps_any(span, &minute.spans))
                .map(|minute| &minute.kind)
        };
        SentenceTarget {
            is_point: kinds().next().is_some(),
            is_decision: kinds().any(|kind| kind == "decision"),
            is_action: kinds().any(|kind| kind == "action"),
            ..SentenceTarget::default()
        }
    };
    let mut targets: Vec<_> =
        text.map.sentences.iter().map(|sentence| of_points(sentence.span)).collect();

    let topics: Vec<_> = gold.chapters.iter().map(|chapter| chapter.topic).collect();
    let branch =
        |topic: Option<usize>| topic.map(|topic| gold.lineage(topic).last().unwrap_or(topic));
    for (chapter, is_return) in are_returns(&topics).enumerate().skip(1) {
        let Some(target) = targets.get_mut(starts[chapter]) else { continue };
        target.opens_thread = true;
        target.opens_segment = branch(topics[chapter]) != branch(topics[chapter - 1]);
        target.returns_to = topics[chapter].filter(|_| is_return);
    }
    targets
}

fn node_targets(text: &ReadText, gold: &Themed) -> Vec<NodeTarget> {
    let (map, titles): (_, Vec<_>) =
        (&text.map, gold.titles.iter().map(|title| Stems::of(title)).collect());
    let mut targets: Vec<_> = map
        .nodes
        .iter()
        .map(|node| {
            let stems = Stems::of(&node.label);
            let likeness = stems.likeness(&titles);
            NodeTarget {
                title: if likeness >= 0.5 { likeness * likeness } else { 0.0 },
                stems,
                ..NodeTarget::default()
            }
        })
        .collect();

    // Of equally like nodes, the best is the one that is said nearest to where the topic comes up.
    let nearest = |node: usize, topic: usize| {
        let is_name = |span: &Span| Pronoun::of(&span.of(&map.text).to_lowercase()).is_none();
        let starts = map
            .mentions_of(node)
            .map(|mention| mention.span)
            .filter(is_name)
            .map(|span| span.start);
        starts
            .map(|start| (start.abs_diff(gold.topics[topic].span.start), start))
            .min()
            .unwrap_or_default()
    };
    let subjects: Vec<_> = (1..map.nodes.len())
        .filter(|&node| !map.nodes[node].attribution)
        .map(|node| (node, targets[node].stems.clone()))
        .collect();
    let mut pairs: Vec<_> = matches(&gold.topics, &subjects)
        .into_iter()
        .map(|pair| (nearest(pair.node, pair.topic), pair))
        .collect();
    pairs.sort_by(|a, b| b.1.likeness.total_cmp(&a.1.likeness).then(a.0.cmp(&b.0)));
    let mut best_likeness = vec![None; gold.topics.len()];
    for ((_, start), pair) in pairs {
        let (target, best) = (&mut targets[pair.node], &mut best_likeness[pair.topic]);
        let concept = match *best {
            None => 1.0,
            Some(best) if best == pair.likeness => TWIN,
            Some(_) => SECOND_BEST,
        };
        if concept > target.concept {
            best.get_or_insert(pair.likeness);
            (target.topic, target.concept) = (Some(pair.topic), concept);
            target.introduced_at = (concept >= TWIN).then_some(start);
        }
    }
    targets
}
