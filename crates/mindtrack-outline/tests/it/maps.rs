//! Maps made without a language model.

use mindtrack_core::{Document, Edge, How, MapSentence, Mention, Node, TopicMap, Turn, phrase_key};
use mindtrack_outline::{Cohesion, outline};

pub const SUBJECTS: [[&str; 6]; 5] = [
    ["battery", "charger", "voltage", "lithium", "cable", "socket"],
    ["pricing", "discount", "margin", "retailer", "invoice", "coupon"],
    ["packaging", "cardboard", "sticker", "carton", "pallet", "wrapper"],
    ["privacy", "consent", "lawyer", "policy", "cookie", "audit"],
    ["support", "ticket", "agent", "hotline", "manual", "refund"],
];

/// `count` sentences of 12 words, each about the thermostat and two things of one subject.
pub fn sentences(subject: usize, count: usize) -> impl Iterator<Item = String> {
    let things = SUBJECTS[subject];
    (0..count).map(move |number| {
        let (first, second) = (things[number % 2], things[2 + number / 2 % 4]);
        format!("We know that the {first} needs the {second} for the thermostat now.")
    })
}

/// Two speakers take turns of five seconds, 38 on each subject: 2,280 words in all.
pub fn meeting() -> Vec<Turn> {
    let said = (0..SUBJECTS.len()).flat_map(|subject| sentences(subject, 38)).enumerate();
    said.map(|(turn, text)| Turn::spoken(["Ana", "Raj"][turn % 2], text).at(5.0 * turn as f64))
        .collect()
}

/// A map whose mentions are "we" and each word after "the". Each is attached to the one before it
/// in its sentence, by the word that follows that one.
pub fn map_of(document: impl Into<Document>) -> TopicMap {
    let document = document.into();
    let mut map = TopicMap { text: document.text().to_owned(), ..TopicMap::default() };
    for (number, sentence) in mindtrack_chunk::split(&document).into_iter().enumerate() {
        let turn = &document.turns()[sentence.turn];
        map.sentences.push(MapSentence {
            span: sentence.span,
            turn: sentence.turn,
            speaker: turn.speaker.clone(),
            seconds: turn.seconds,
            topic: None,
            heading: turn.heading,
            level: turn.level,
        });
        let word = |at: usize| sentence.words.get(at).map_or("", |w| w.span.of(document.text()));
        let mut source: Option<(usize, &str)> = None;
        for at in 0..sentence.words.len() {
            let (label, key) = (word(at).to_owned(), phrase_key(word(at)));
            let attribution = key == "we";
            if !attribution && !word(at.wrapping_sub(1)).eq_ignore_ascii_case("the") {
                continue;
            }
            let node = map.nodes.iter().position(|node| node.key == key).unwrap_or_else(|| {
                let parent = Some(source.map_or(TopicMap::ROOT, |(node, _)| node));
                let how = Some(if source.is_some() { How::Relation } else { How::Thread });
                let relation = source.map(|(_, relation)| relation.to_owned());
                map.nodes.push(Node {
                    label,
                    key,
                    parent,
                    how,
                    relation,
                    attribution,
                    ..Node::default()
                });
                map.nodes.len() - 1
            });
            map.nodes[node].score += 0.5;
            map.edges.extend(source.map(|(from, relation)| Edge {
                from,
                to: node,
                relation: Some(relation.to_owned()),
                mention: map.mentions.len(),
                confidence: 0.9,
            }));
            let (span, sentence) = (sentence.words[at].span, number);
            map.mentions.push(Mention {
                span,
                sentence,
                node: Some(node),
                score: 0.5,
                ..Mention::default()
            });
            source = Some((node, word(at + 1)));
        }
    }
    map
}

pub fn outlined(document: impl Into<Document>) -> TopicMap {
    let mut map = map_of(document);
    outline(&mut map, &Cohesion);
    map.validate().unwrap();
    map
}

pub fn starts(map: &TopicMap) -> Vec<usize> {
    map.segments.iter().map(|segment| segment.sentences[0]).collect()
}

pub fn labels(map: &TopicMap) -> Vec<&str> {
    map.segments.iter().map(|segment| segment.label.as_str()).collect()
}
