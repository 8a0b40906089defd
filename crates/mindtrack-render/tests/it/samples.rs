//! Maps to render.

use mindtrack_core::{
    CrossLink, Edge, Head, Heatmap, Item, MapSentence, Mention, Node, Point, PointKind, Segment,
    Span, Subject, Thread, Topic, TopicEdge, TopicMap, TopicMember, Topics, View, unwrapped,
};
use mindtrack_render::{Format, Style, terminal_safe};

/// Text that some format would take for markup.
pub const AWKWARD: &[&str] = &[
    r#"say "hi" and 'bye'"#,
    "[a](b) {c} ((d)) [[e]] ![f](g)",
    "</script><script>document.title = 'ran'</script>",
    "<!-- <img src=x onerror=alert(1)> ]]>",
    "R&D &amp; &#35; #quot; #35;",
    r"C:\new\N \G\l ends\",
    "bell\u{7} nul\0 \u{1b}[31mred\u{9b}0m \u{202e}rtl \u{ffff}",
    "two\nlines\r\n\tand a tab",
    "👩‍🔬 naïve 日本語のとても長いラベルは折り返されなければなりませんよね",
    "*bold* _it_ `code` ~~no~~ ==hi== ++in++ a|b ^c^",
    "# title #tag",
    "1. first",
    "- item",
    "+ item",
    "> quote",
    "---",
    "end",
    "direction TB --> n0; x",
    "%%{init: {'theme': 'dark'}}%%",
    "$$x^2$$ costs $5 or $$$6$$$",
    "fa:fa-user :smile: style a:#f00;",
    "ﬂ°°35¶ß",
    "www.example.com me@example.com",
    "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
    "ЖШЩЮ a label that is long enough to need wrapping in every picture that holds it",
];

/// How `text` should read in any format.
pub fn shown(text: &str) -> String {
    unwrapped(&terminal_safe(text))
}

pub struct Sample {
    pub map: TopicMap,
    pub view: View,
}

impl Sample {
    pub fn whole(map: TopicMap) -> Self {
        map.validate().unwrap();
        Self { view: View::whole(&map), map }
    }

    pub fn render(&self, format: Format) -> String {
        self.styled(format, Style::default())
    }

    pub fn styled(&self, format: Format, style: Style) -> String {
        mindtrack_render::map(&self.map, &self.view, format, &style)
    }

    pub fn show(&mut self, parent: usize, subject: Subject, relation: Option<&str>) -> usize {
        let label = match subject {
            Subject::Segment(segment) => &self.map.segments[segment].label,
            Subject::Node(node) => &self.map.nodes[node].label,
            Subject::Thread(thread) => &self.map.threads[thread].label,
            Subject::Root => unreachable!("there is one root"),
        };
        let (label, relation) = (label.clone(), relation.map(Into::into));
        let mut item = Item { label, subject, parent: Some(parent), relation, ..Item::default() };
        if let Subject::Segment(segment) = subject {
            let sentence = self.map.segments[segment].sentences[0];
            let spans = vec![self.map.sentences[sentence].span];
            item.points.push(Point { sentence, spans, ..Point::default() });
        }
        self.view.items.push(item);
        self.view.items.len() - 1
    }
}

/// Builds a map from statements, ten seconds apart.
pub struct Builder {
    pub map: TopicMap,
    nodes: std::collections::HashMap<String, usize>,
}

impl Builder {
    pub fn new(title: &str) -> Self {
        let mut map = TopicMap::default();
        map.nodes[0].label = title.into();
        Self { map, nodes: <_>::default() }
    }

    /// Adds the sentence "Well, SOURCE RELATION TOPIC.".
    pub fn say(&mut self, speaker: &str, [source, relation, topic]: [&str; 3]) {
        let start = self.write("Well, ").start;
        let from = self.mention(source, 0, None);
        let words = self.write(&format!(" {relation} "));
        let to = self.mention(topic, from, Some(relation));
        let end = self.write(".\n").start + 1;
        let map = &mut self.map;
        let (mention, turn) = (map.mentions.len() - 1, map.sentences.len());
        map.mentions[mention].source = Some(mention - 1);
        map.mentions[mention].relation = Some(words);
        map.edges.push(Edge {
            from,
            to,
            relation: Some(relation.into()),
            mention,
            confidence: 1.0,
        });
        map.sentences.push(MapSentence {
            span: Span::new(start, end),
            turn,
            speaker: Some(speaker.into()),
            seconds: Some(10.0 * turn as f64),
            topic: Some(to),
            ..MapSentence::default()
        });
    }

    fn write(&mut self, text: &str) -> Span {
        self.map.text += text;
        Span::new(self.map.text.len() - text.len(), self.map.text.len())
    }

    fn mention(&mut self, label: &str, parent: usize, relation: Option<&str>) -> usize {
        let span = self.write(label);
        let map = &mut self.map;
        let node = *self.nodes.entry(label.into()).or_insert_with(|| {
            let (label, relation) = (label.to_owned(), relation.map(Into::into));
            let (key, parent) = (label.to_lowercase(), Some(parent));
            map.nodes.push(Node { label, key, parent, relation, score: 0.5, ..Node::default() });
            map.nodes.len() - 1
        });
        let sentence = map.sentences.len();
        map.mentions.push(Mention { span, sentence, node: Some(node), ..<_>::default() });
        node
    }

    /// Makes a segment of the sentences since the last one.
    pub fn segment(&mut self, label: &str, speakers: &[&str]) {
        let first = self.map.segments.last().map_or(0, |segment| segment.sentences[1]);
        let end = self.map.sentences.len();
        self.map.segments.push(Segment {
            sentences: [first, end],
            label: label.into(),
            seconds: Some([first, end].map(|sentence| 10.0 * sentence as f64)),
            speakers: speakers.iter().map(|&name| name.into()).collect(),
            key_sentences: vec![first],
        });
    }

    /// The map, with a view of its root alone.
    pub fn bare(self) -> Sample {
        let mut sample = Sample::whole(self.map);
        sample.view.items.truncate(1);
        sample.view.cross_links.clear();
        sample
    }
}

/// A meeting, and an overview that leaves out some of its nodes and its last segment.
pub fn meeting() -> Sample {
    let mut meeting = Builder::new("Product launch");
    meeting.say("Ana", ["launch", "depends on", "battery"]);
    meeting.say("Raj", ["battery", "comes from", "supplier"]);
    meeting.say("Ana", ["supplier", "delays", "launch"]);
    meeting.say("Raj", ["supplier", "is in", "Malmö"]);
    meeting.segment("battery supply", &["Ana", "Raj"]);
    meeting.say("Mei", ["firmware", "drains", "battery"]);
    meeting.say("Mei", ["firmware", "needs", "testing"]);
    meeting.segment("firmware work", &["Mei"]);
    (1..=25).for_each(|number| meeting.say("Raj", ["budget", "covers", &format!("part {number}")]));
    meeting.segment("costs", &["Raj"]);
    // A valid map may have a node that nothing mentions.
    meeting.map.nodes.push(Node { label: "aside".into(), parent: Some(0), ..<_>::default() });

    let mut sample = meeting.bare();
    let node = |sample: &Sample, label| Subject::Node(sample.map.find(label).unwrap());
    let supply = sample.show(0, Subject::Segment(0), None);
    let launch = sample.show(supply, node(&sample, "launch"), None);
    sample.show(launch, node(&sample, "battery"), Some("depends on"));
    let supplier = sample.show(supply, node(&sample, "supplier"), None);
    let work = sample.show(0, Subject::Segment(1), None);
    let firmware = sample.show(work, node(&sample, "firmware"), None);
    sample.show(firmware, node(&sample, "battery"), Some("drains"));
    let relation = Some("delays".into());
    sample.view.cross_links.push(CrossLink { from: supplier, to: launch, relation });
    sample
}

/// The [`meeting`] with threads: a return, an origin, and points of each kind, one on the root.
pub fn minutes() -> Sample {
    let mut sample = meeting();
    let node = |label| sample.map.find(label).unwrap();
    let (supplier, firmware, budget) = (node("supplier"), node("firmware"), node("budget"));
    let threads = [(0, 2, node("battery")), (2, 4, supplier), (4, 6, firmware), (6, 31, supplier)];
    for (start, end, node) in threads {
        let label = sample.map.nodes[node].label.clone();
        sample.map.threads.push(Thread { sentences: [start, end], node, label });
    }
    sample.view.items.truncate(1);
    sample.view.cross_links.clear();
    let supply = sample.show(0, Subject::Segment(0), None);
    let thread = sample.show(supply, Subject::Thread(1), None);
    sample.view.items[thread].origin = Some(budget);
    let costs = sample.show(0, Subject::Segment(2), None);
    let back = sample.show(costs, Subject::Thread(3), None);
    sample.view.items[back].returns_to = Some(1);
    sample.view.items[costs].points.clear();
    let said = [
        (0, 5, PointKind::Statement),
        (thread, 2, PointKind::Decision),
        (thread, 3, PointKind::Action),
    ];
    for (item, sentence, kind) in said {
        let whole = sample.map.sentences[sentence].span;
        let spans = vec![Span::new(whole.start + "Well, ".len(), whole.end - 1)];
        sample.view.items[item].points.push(Point { sentence, spans, kind, ..Point::default() });
    }
    sample
}

/// Each of `texts` as a segment's label, speaker and quote, and as a relation and a node under it.
pub fn made_of(texts: &[&str]) -> Sample {
    let mut map = Builder::new(texts[0]);
    for text in texts {
        map.say(text, [text, text, text]);
        map.segment(text, &[text]);
    }
    let mut sample = map.bare();
    for (index, text) in texts.iter().enumerate() {
        let segment = sample.show(0, Subject::Segment(index), None);
        let node = sample.map.sentences[index].topic.unwrap();
        sample.show(segment, Subject::Node(node), Some(text));
    }
    sample
}

/// All of a map whose nodes are "n0", "n1" and so on, where `source` says what each hangs from.
pub fn generated(nodes: usize, source: impl Fn(usize) -> usize) -> Sample {
    let mut map = Builder::new("Generated");
    for node in 1..nodes {
        map.say("Ana", [&format!("n{}", source(node)), "has", &format!("n{node}")]);
        if node % 7 == 0 {
            map.say("Raj", [&format!("n{node}"), "recalls", &format!("n{}", node / 2)]);
        }
    }
    map.segment("all", &["Ana", "Raj"]);
    Sample::whole(map.map)
}

pub fn chain(nodes: usize) -> Sample {
    generated(nodes, |node| node - 1)
}

pub fn empty() -> Sample {
    Sample::whole(TopicMap::default())
}

/// A complete graph of these topics, best first.
pub fn topics(labels: &[&str]) -> Topics {
    let member = |text: &str| TopicMember { text: text.into(), key: text.into(), spans: vec![] };
    let topic = |(rank, &label): (usize, &&str)| Topic {
        label: label.into(),
        score: 12.0 / (1 + 3 * rank) as f32,
        members: [label, "other"][..1 + rank % 2].iter().copied().map(member).collect(),
        joins: vec![],
    };
    let edges = (0..labels.len()).flat_map(|to| {
        (0..to).map(move |from| TopicEdge { from, to, weight: 1.0 / (to - from) as f32 })
    });
    let (topics, edges) = (labels.iter().enumerate().map(topic).collect(), edges.collect());
    Topics { schema: 1, text: String::new(), keyphrases: vec![], topics, edges }
}

/// A head that gives 70% to the first token and the rest to the token itself.
pub fn heatmap(tokens: &[&str]) -> Heatmap {
    let weights = ndarray::Array2::from_shape_fn((tokens.len(), tokens.len()), |(from, to)| {
        0.7 * f32::from(to == 0) + 0.3 * f32::from(to == from)
    });
    let tokens = tokens.iter().map(|&token| token.into()).collect();
    Heatmap { head: Head::new(11, 10), tokens, padded: true, weights }
}

/// Property tests give the same cases on every run.
pub fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..<_>::default() }
}

/// Short texts that are dense in markup, blanks, controls and wide characters.
pub const ANY_TEXT: &str = "a?[ -~\t\n\u{1b}\u{7f}\u{a0}\u{301}\u{202e}é日😀1w.]{0,24}";
