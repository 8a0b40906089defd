//! What the page's script is given. `page/data.js` describes each field.

use std::collections::{BTreeMap, HashMap, HashSet};

use mindtrack_core::{How, PointKind, Span, Subject, TopicMap, View};
use serde::Serialize;

use super::timeline::Timeline;
use crate::escape::plain;
use crate::maps::{Entry, Notes, Outline, label, words};
use crate::palette::HUES;
use crate::{clock, terminal_safe};

#[derive(Serialize)]
pub(super) struct Data<'a> {
    transcript: bool,
    excerpt: bool,
    hues: usize,
    /// Labels along the timeline, from 0 to 1.
    ticks: Vec<(f64, String)>,
    duration: Option<String>,
    speakers: Vec<String>,
    sentences: Vec<Sentence>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    segments: Vec<Segment>,
    threads: Vec<Thread>,
    points: Vec<Point>,
    items: Vec<Item<'a>>,
    links: Vec<Link>,
}

#[derive(Serialize)]
struct Sentence {
    text: String,
    /// Each one's node, and its start and end in `text`.
    mentions: Vec<[usize; 3]>,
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
    how: Option<How>,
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
struct Edge {
    #[serde(flatten)]
    link: Link,
    sentence: usize,
}

#[derive(Serialize)]
struct Segment {
    label: String,
    sentences: [usize; 2],
    time: Option<String>,
    about: Option<String>,
}

#[derive(Serialize)]
struct Thread {
    label: String,
    sentences: [usize; 2],
    node: usize,
}

#[derive(Serialize)]
struct Point {
    text: String,
    sentence: usize,
    kept: Vec<[usize; 2]>,
    node: usize,
    kind: PointKind,
}

#[derive(Serialize)]
struct Item<'a> {
    kind: &'static str,
    id: usize,
    label: &'a str,
    relation: Option<&'a str>,
    origin: Option<&'a str>,
    threads: Vec<usize>,
    points: Vec<usize>,
    children: &'a [usize],
}

impl<'a> Data<'a> {
    pub fn new(map: &TopicMap, view: &View, outline: &'a Outline, transcript: bool) -> Self {
        let timeline = Timeline::new(map);
        let speakers = speakers(map);
        let points = if transcript { points(map, view) } else { Vec::new() };
        let links = outline.links().map(|(from, link)| Link {
            from,
            to: link.to,
            relation: link.relation.clone(),
        });
        Self {
            transcript,
            excerpt: map.about.is_some(),
            hues: HUES.len(),
            ticks: timeline.seconds.map(ticks).unwrap_or_default(),
            duration: timeline.seconds.map(|[start, end]| duration(end - start)),
            sentences: sentences(map, &timeline, &speakers, transcript),
            speakers: speakers.iter().map(|name| words(Some(name)).unwrap_or_default()).collect(),
            nodes: map.nodes.iter().map(node).collect(),
            edges: edges(map),
            segments: map.segments.iter().map(segment).collect(),
            threads: map.threads.iter().map(thread).collect(),
            items: outline.entries.iter().map(|entry| item(map, view, &points, entry)).collect(),
            points,
            links: links.collect(),
        }
    }
}

/// Turns spans of one sentence, taken in order, into JavaScript's indexes into its safe text.
struct Indexer<'a> {
    text: &'a str,
    byte: usize,
    index: usize,
}

impl<'a> Indexer<'a> {
    const fn new(text: &'a str, sentence: Span) -> Self {
        Self { text, byte: sentence.start, index: 0 }
    }

    fn indexes(&mut self, span: Span) -> [usize; 2] {
        [span.start, span.end].map(|byte| {
            let passed = self.text.get(self.byte..byte).unwrap_or_default();
            self.byte += passed.len();
            self.index += terminal_safe(passed).encode_utf16().count();
            self.index
        })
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
    // Without a transcript, not even the places of words are given.
    let text = if transcript { map.text.as_str() } else { "" };
    let mut sentences = Vec::with_capacity(map.sentences.len());
    for (index, (sentence, &start)) in map.sentences.iter().zip(&timeline.starts).enumerate() {
        let mut indexer = Indexer::new(text, sentence.span);
        let own = std::iter::from_fn(|| mentions.next_if(|mention| mention.sentence <= index));
        let own = own.filter_map(|mention| {
            let [start, end] = indexer.indexes(mention.span);
            Some([mention.node?, start, end])
        });
        sentences.push(Sentence {
            text: terminal_safe(text.get(sentence.span.range()).unwrap_or_default()).into_owned(),
            mentions: own.collect(),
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
        how: node.how,
        relation: words(node.relation.as_ref()),
        // "I" and "we" come last wherever nodes are ranked.
        score: if node.attribution { -1.0 } else { node.score },
    }
}

/// Each distinct edge once.
fn edges(map: &TopicMap) -> Vec<Edge> {
    let mut seen = HashSet::new();
    let edge = |edge: &mindtrack_core::Edge| {
        let link = Link { from: edge.from, to: edge.to, relation: words(edge.relation.as_ref()) };
        let sentence = map.mentions.get(edge.mention)?.sentence;
        (link.from != link.to && seen.insert(link.clone())).then_some(Edge { link, sentence })
    };
    map.edges.iter().filter_map(edge).collect()
}

fn segment(segment: &mindtrack_core::Segment) -> Segment {
    let notes = Notes::of_segment(segment);
    Segment {
        label: label(&segment.label),
        sentences: segment.sentences,
        about: notes.when_and_who(),
        time: notes.time,
    }
}

fn thread(thread: &mindtrack_core::Thread) -> Thread {
    Thread { label: label(&thread.label), sentences: thread.sentences, node: thread.node }
}

/// The points of the map and of the view, which makes its own for a map that has none. A sentence
/// has one at most.
fn points(map: &TopicMap, view: &View) -> Vec<Point> {
    let all = map.points.iter().chain(view.items.iter().flat_map(|item| &item.points));
    let by_sentence: BTreeMap<_, _> = all.map(|point| (point.sentence, point)).collect();
    let point = |point: &mindtrack_core::Point| {
        let mut indexer = Indexer::new(&map.text, map.sentences.get(point.sentence)?.span);
        Some(Point {
            text: plain(&point.text(&map.text)),
            sentence: point.sentence,
            kept: point.spans.iter().map(|&span| indexer.indexes(span)).collect(),
            node: point.node,
            kind: point.kind,
        })
    };
    by_sentence.into_values().filter_map(point).collect()
}

fn item<'a>(map: &TopicMap, view: &View, points: &[Point], entry: &'a Entry) -> Item<'a> {
    let (kind, id) = match entry.subject {
        Subject::Segment(segment) if segment < map.segments.len() => ("segment", segment),
        Subject::Thread(thread) if thread < map.threads.len() => ("thread", thread),
        Subject::Node(node) if node < map.nodes.len() => ("node", node),
        _ => ("root", TopicMap::ROOT),
    };
    let own = view.items.get(entry.item);
    let threads = own.iter().flat_map(|item| &item.threads).copied();
    let number = |point: &mindtrack_core::Point| {
        points.binary_search_by_key(&point.sentence, |other| other.sentence).ok()
    };
    Item {
        kind,
        id,
        label: &entry.label,
        relation: entry.relation.as_deref(),
        origin: entry.notes.origin.as_deref(),
        threads: threads.filter(|&thread| thread < map.threads.len()).collect(),
        points: own.iter().flat_map(|item| &item.points).filter_map(number).collect(),
        children: &entry.children,
    }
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
