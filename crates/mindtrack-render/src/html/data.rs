//! What the page's script is given. `page/data.js` describes each field.

use std::collections::{HashMap, HashSet};

use mindtrack_core::{Span, Subject, TopicMap};
use serde::Serialize;

use super::timeline::Timeline;
use crate::maps::{Entry, Notes, Outline, label, words};
use crate::palette::HUES;
use crate::{clock, terminal_safe};

#[derive(Serialize)]
pub(super) struct Data<'a> {
    transcript: bool,
    hues: usize,
    /// Labels along the timeline, from 0 to 1.
    ticks: Vec<(f64, String)>,
    duration: Option<String>,
    speakers: Vec<String>,
    sentences: Vec<Sentence>,
    nodes: Vec<Node>,
    edges: Vec<Link>,
    segments: Vec<Segment>,
    items: Vec<Item<'a>>,
    links: Vec<Link>,
}

#[derive(Serialize)]
struct Sentence {
    /// Its text in pieces, each with the node that it mentions. Without a transcript, only the nodes.
    parts: Vec<(String, Option<usize>)>,
    turn: usize,
    speaker: Option<usize>,
    time: Option<String>,
    start: f64,
    topic: Option<usize>,
    heading: bool,
}

#[derive(Serialize)]
struct Node {
    label: String,
    parent: Option<usize>,
    relation: Option<String>,
    score: f32,
}

#[derive(Serialize, Clone, PartialEq, Eq, Hash)]
struct Link {
    from: usize,
    to: usize,
    relation: Option<String>,
}

#[derive(Serialize)]
struct Segment {
    label: String,
    sentences: [usize; 2],
    about: Option<String>,
    quotes: Vec<usize>,
}

#[derive(Serialize)]
struct Item<'a> {
    label: &'a str,
    relation: Option<&'a str>,
    node: Option<usize>,
    segment: Option<usize>,
    children: &'a [usize],
}

impl<'a> Data<'a> {
    pub fn new(map: &TopicMap, outline: &'a Outline, transcript: bool) -> Self {
        let timeline = Timeline::new(map);
        let speakers = speakers(map);
        let mut seen = HashSet::new();
        let edges = (map.edges.iter())
            .map(|edge| Link {
                from: edge.from,
                to: edge.to,
                relation: words(edge.relation.as_ref()),
            })
            .filter(|link| link.from != link.to && seen.insert(link.clone()));
        let links = outline.links().map(|(from, link)| Link {
            from,
            to: link.to,
            relation: link.relation.clone(),
        });
        Self {
            transcript,
            hues: HUES.len(),
            ticks: timeline.seconds.map(ticks).unwrap_or_default(),
            duration: timeline.seconds.map(|[start, end]| duration(end - start)),
            sentences: sentences(map, &timeline, &speakers, transcript),
            speakers: speakers.iter().map(|name| words(Some(name)).unwrap_or_default()).collect(),
            nodes: map.nodes.iter().map(node).collect(),
            edges: edges.collect(),
            segments: map.segments.iter().map(|s| segment(s, transcript)).collect(),
            items: outline.entries.iter().map(|entry| item(map, entry)).collect(),
            links: links.collect(),
        }
    }
}

/// Everybody who speaks, from most text to least.
fn speakers(map: &TopicMap) -> Vec<&String> {
    let mut bytes: HashMap<&String, usize> = HashMap::new();
    for sentence in &map.sentences {
        if let Some(speaker) = &sentence.speaker {
            *bytes.entry(speaker).or_default() += sentence.span.len();
        }
    }
    let mut speakers: Vec<_> = bytes.keys().copied().collect();
    speakers.sort_by_key(|&name| (std::cmp::Reverse(bytes[name]), name));
    speakers
}

fn sentences(
    map: &TopicMap,
    timeline: &Timeline,
    speakers: &[&String],
    transcript: bool,
) -> Vec<Sentence> {
    let numbers: HashMap<_, _> = speakers.iter().copied().zip(0..).collect();
    let mut mentions = map.mentions.iter().peekable();
    let part = |span: Span, node: Option<usize>| {
        let text = if transcript { terminal_safe(span.of(&map.text)) } else { "".into() };
        (node.is_some() || !text.is_empty()).then(|| (text.into_owned(), node))
    };
    let mut sentences = Vec::with_capacity(map.sentences.len());
    for (index, (sentence, &start)) in map.sentences.iter().zip(&timeline.starts).enumerate() {
        let (mut parts, mut done) = (Vec::new(), sentence.span.start);
        while let Some(mention) = mentions.next_if(|mention| mention.sentence <= index) {
            parts.extend(part(Span::new(done, mention.span.start), None));
            parts.extend(part(mention.span, mention.node));
            done = mention.span.end;
        }
        parts.extend(part(Span::new(done, sentence.span.end), None));
        sentences.push(Sentence {
            parts,
            turn: sentence.turn,
            speaker: sentence.speaker.as_ref().map(|name| numbers[name]),
            time: sentence.seconds.map(clock),
            start,
            topic: sentence.topic,
            heading: sentence.heading,
        });
    }
    sentences
}

fn node(node: &mindtrack_core::Node) -> Node {
    Node {
        label: label(&node.label),
        parent: node.parent,
        relation: words(node.relation.as_ref()),
        // "I" and "we" come last wherever nodes are ranked.
        score: if node.attribution { -1.0 } else { node.score },
    }
}

fn segment(segment: &mindtrack_core::Segment, transcript: bool) -> Segment {
    Segment {
        label: label(&segment.label),
        sentences: segment.sentences,
        about: Notes::of_segment(segment).when_and_who(),
        quotes: if transcript { segment.key_sentences.clone() } else { Vec::new() },
    }
}

fn item<'a>(map: &TopicMap, entry: &'a Entry) -> Item<'a> {
    let (node, segment) = match entry.subject {
        Subject::Segment(segment) if segment < map.segments.len() => (None, Some(segment)),
        Subject::Node(node) if node < map.nodes.len() => (Some(node), None),
        Subject::Thread(thread) => (map.threads.get(thread).map(|thread| thread.node), None),
        Subject::Root => (Some(TopicMap::ROOT), None),
        _ => (None, None),
    };
    let (label, relation) = (&entry.label, entry.relation.as_deref());
    Item { label, relation, node, segment, children: &entry.children }
}

/// Round times between `start` and `end`, at most eight.
fn ticks([start, end]: [f64; 2]) -> Vec<(f64, String)> {
    let least = (end - start) / 7.0;
    let steps = [5.0, 15.0, 30.0, 60.0, 120.0, 300.0, 600.0, 900.0, 1800.0];
    let step = steps.into_iter().find(|&step| step >= least);
    let step = step.unwrap_or((least / 3600.0).ceil() * 3600.0);
    let times = (0..8).map(|count| ((start / step).ceil() + f64::from(count)) * step);
    // A label at the very end would have no room.
    let times = times.filter(|&time| time < end - 0.4 * least);
    times.map(|time| ((time - start) / (end - start), clock(time))).collect()
}

fn duration(seconds: f64) -> String {
    match (seconds / 60.0).round().max(1.0) as u64 {
        minutes @ ..60 => format!("{minutes} min"),
        minutes if minutes % 60 == 0 => format!("{} h", minutes / 60),
        minutes => format!("{} h {} min", minutes / 60, minutes % 60),
    }
}
