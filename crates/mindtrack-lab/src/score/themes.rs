//! How well a map's concepts, origins, threads and segments agree with labelled ones.
//! docs/accuracy.md defines the measures.

use mindtrack::{Document, TopicMap};

use super::cuts::{boundary_f1, pk};
use super::names::{Stems, likeness, matching};
use super::{Means, points};
use crate::data::{Themed, are_returns};

/// How many words from a labelled place a thread, a return and a segment may start.
const THREAD_WORDS: usize = 50;
const RETURN_WORDS: usize = 100;
const SEGMENT_WORDS: usize = 150;

/// The measures over all texts, and over those with and without speakers.
#[derive(Default)]
pub struct Scores {
    pub all: Means,
    with_speakers: Means,
    without: Means,
}

impl Scores {
    /// Judges whatever the text has labels for.
    pub fn add_map(&mut self, gold: &Themed, map: &TopicMap) {
        let (mut means, ruler) = (Means::default(), Ruler::new(gold));
        if !gold.topics.is_empty() {
            judge_nodes(gold, map, &mut means);
        }
        if !gold.chapters.is_empty() {
            judge_threads(gold, map, &ruler, &mut means);
        }
        if !gold.minutes.is_empty() {
            points::judge(&gold.minutes, map, &mut means);
        }
        if !gold.boundaries.is_empty() {
            judge_segments(gold, map, &ruler, &mut means);
        }
        self.add(gold, &means);
    }

    /// Judges the label of the live topic after each turn.
    pub fn add_live(&mut self, gold: &Themed, labels: &[String]) {
        let (mut means, ruler) = (Means::default(), Ruler::new(gold));
        let chapters = ruler.chapters(gold);
        let named = ruler.document.turns().iter().zip(labels).map(|(turn, label)| {
            let (start, end) =
                (ruler.words_before(turn.span.start), ruler.words_before(turn.span.end));
            let chapter = chapters.partition_point(|&chapter| chapter < end).saturating_sub(1);
            (end - start) as f32 * likeness(label, gold.chapters[chapter].names())
        });
        means.add("on_topic", named.sum::<f32>() / ruler.words() as f32);
        let changes = labels.windows(2).filter(|pair| pair[0] != pair[1]).count();
        means.add("changes", changes as f64 / chapters.len() as f64);
        self.add(gold, &means);
    }

    fn add(&mut self, gold: &Themed, means: &Means) {
        self.all.merge(means);
        if gold.has_speakers() { &mut self.with_speakers } else { &mut self.without }.merge(means);
    }
}

impl std::fmt::Display for Scores {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { all, with_speakers, without } = self;
        write!(
            f,
            "{{\"all\": {all},\n \"with speakers\": {with_speakers},\n \"without\": {without}}}"
        )
    }
}

/// Measures places in a text by the words before them.
struct Ruler {
    document: Document,
    word_starts: Vec<usize>,
}

impl Ruler {
    fn new(gold: &Themed) -> Self {
        let document = gold.document();
        let text = document.text();
        let word_starts = text
            .split_whitespace()
            .map(|word| word.as_ptr().addr() - text.as_ptr().addr())
            .collect();
        Self { document, word_starts }
    }

    fn words(&self) -> usize {
        self.word_starts.len()
    }

    fn words_before(&self, byte: usize) -> usize {
        self.word_starts.partition_point(|&start| start < byte)
    }

    fn chapters(&self, gold: &Themed) -> Vec<usize> {
        gold.chapter_starts(&self.document)
            .into_iter()
            .map(|byte| self.words_before(byte))
            .collect()
    }
}

fn judge_nodes(gold: &Themed, map: &TopicMap, means: &mut Means) {
    let mut ranked: Vec<_> =
        (1..map.nodes.len()).map(|node| (node, Stems::of(&map.nodes[node].label))).collect();
    ranked.sort_by(|a, b| map.nodes[b.0].score.total_cmp(&map.nodes[a.0].score));
    let share = |node_of: &[Option<usize>]| {
        node_of.iter().flatten().count() as f64 / gold.topics.len() as f64
    };
    let node_of = matching(&gold.topics, &ranked);
    means.add("title", likeness(&map.nodes[TopicMap::ROOT].label, &gold.titles) >= 0.5);
    means.add(
        "concepts",
        share(&matching(&gold.topics, &ranked[..gold.topics.len().min(ranked.len())])),
    );
    means.add("found", share(&node_of));

    for (topic, node) in node_of.iter().enumerate() {
        let Some(node) = *node else { continue };
        let above = map
            .path_to_root(node)
            .skip(1)
            .find_map(|above| node_of.iter().position(|&own| own == Some(above)));
        match gold.topics[topic].origin {
            None => means.add("main", above.is_none()),
            Some(origin) if node_of[origin].is_some() => {
                means.add("origin", above == Some(origin));
                means.add("lineage", gold.lineage(topic).any(|ancestor| above == Some(ancestor)));
            }
            Some(_) => {}
        }
    }
}

fn judge_threads(gold: &Themed, map: &TopicMap, ruler: &Ruler, means: &mut Means) {
    let (chapters, words) = (ruler.chapters(gold), ruler.words());
    let start = |thread: &mindtrack::Thread| {
        ruler.words_before(map.sentences[thread.sentences[0]].span.start)
    };
    let starts: Vec<usize> = map.threads.iter().map(start).collect();
    let (boundaries, cuts): (Vec<usize>, _) =
        (chapters.iter().copied().filter(|&start| start > 0).collect(), &starts[1..]);
    let distance = words / (boundaries.len() + 1) / 2;
    means.add("boundary_f1", boundary_f1(&boundaries, cuts, THREAD_WORDS));
    means.add("pk", pk(&boundaries, cuts, distance, (0..words - distance).step_by(5)));
    means.add("count", starts.len() as f64 / (boundaries.len() + 1) as f64);

    let extent = |starts: &[usize], index: usize| {
        (starts[index], starts.get(index + 1).copied().unwrap_or(words))
    };
    for (index, chapter) in gold.chapters.iter().enumerate() {
        let (start, end) = extent(&chapters, index);
        let shared = |&thread: &usize| {
            end.min(extent(&starts, thread).1).saturating_sub(start.max(starts[thread]))
        };
        let covering = (0..starts.len()).rev().max_by_key(shared);
        means.extend(
            "label_f1",
            covering.map(|thread| likeness(&map.threads[thread].label, chapter.names())),
        );
    }

    if !gold.topics.is_empty() {
        let returns = |starts: &[usize], topics: Vec<Option<usize>>| -> Vec<usize> {
            starts
                .iter()
                .zip(are_returns(&topics))
                .filter_map(|(&start, is_return)| is_return.then_some(start))
                .collect()
        };
        let real = returns(&chapters, gold.chapters.iter().map(|chapter| chapter.topic).collect());
        let told = returns(&starts, map.threads.iter().map(|thread| Some(thread.node)).collect());
        let is_near = |start: &usize, others: &[usize]| {
            others.iter().any(|other| other.abs_diff(*start) <= RETURN_WORDS)
        };
        means.extend("return_precision", told.iter().map(|start| is_near(start, &real)));
        means.extend("return_recall", real.iter().map(|start| is_near(start, &told)));
    }
}

/// Segments are labelled by turn, so Pk counts turns.
fn judge_segments(gold: &Themed, map: &TopicMap, ruler: &Ruler, means: &mut Means) {
    let mut cuts: Vec<usize> =
        map.segments.iter().skip(1).map(|own| map.sentences[own.sentences[0]].turn).collect();
    cuts.dedup();
    let turns = ruler.document.turns();
    let distance = ((turns.len() as f64 / (gold.boundaries.len() + 1) as f64 / 2.0)
        .round_ties_even() as usize)
        .max(1);
    means.add("segment_pk", pk(&gold.boundaries, &cuts, distance, 0..turns.len() - distance));
    let in_words = |cuts: &[usize]| {
        cuts.iter().map(|&turn| ruler.words_before(turns[turn].span.start)).collect::<Vec<_>>()
    };
    means.add(
        "segment_f1",
        boundary_f1(&in_words(&gold.boundaries), &in_words(&cuts), SEGMENT_WORDS),
    );
}

#[cfg(test)]
mod tests {
    use mindtrack::Node;
    use serde_json::json;

    use super::*;

    #[test]
    fn an_origin_is_the_nearest_labelled_ancestor() {
        let topic = |name: &str, origin: Option<usize>| json!({"names": [name], "span": [0, 0], "origin": origin});
        let topics = [
            topic("roof", None),
            topic("gutters", Some(0)),
            topic("downpipe", Some(1)),
            topic("permit", None),
        ];
        let gold: Themed =
            serde_json::from_value(json!({"titles": ["garden shed"], "topics": topics})).unwrap();
        let nodes = [
            ("shed", None),
            ("roof", Some(0)),
            ("rain", Some(1)),
            ("gutter", Some(2)),
            ("downpipe", Some(1)),
            ("permit", Some(3)),
        ];
        let nodes =
            nodes.map(|(label, parent)| Node { label: label.into(), parent, ..Node::default() });
        let mut means = Means::default();
        judge_nodes(&gold, &TopicMap { nodes: nodes.into(), ..TopicMap::default() }, &mut means);
        let names = ["title", "concepts", "found", "origin", "lineage", "main"];
        assert_eq!(names.map(|name| means.percent(name)), [100.0, 75.0, 100.0, 50.0, 100.0, 50.0]);
    }
}
