//! The embedded weights on the repository's own texts, which no fit has seen.
//!
//! The labels are model-labelled and few, so each floor lies well under today's figure. A refit
//! that falls through one has lost more than chance explains.

use std::path::Path;

use mindtrack::{Document, Span};
use serde_json::{Value, json};

use super::*;

/// Threads as their first words, their names and their origin; then concepts in the same form.
struct Labels {
    file: &'static str,
    titles: &'static str,
    threads: &'static [(&'static str, &'static str, &'static str)],
    concepts: &'static [(&'static str, &'static str)],
    /// A few words of each point.
    points: &'static [&'static str],
}

const MEETING: Labels = Labels {
    file: "meeting.vtt",
    titles: "Wren thermostat; thermostat; weekly product meeting",
    threads: &[
        ("Okay, I think the recording", "battery; battery life", ""),
        ("Alright, next thing", "onboarding flow; usability study; wiring step", ""),
        ("So, moving on to pricing", "pricing; retail price; subscription", ""),
        ("Tomas, what's happening", "factory; plastic enclosure; sink mark", ""),
        ("Does the shipment still", "shipment; air freight", "factory"),
        ("Okay, um, next I've got", "privacy; privacy policy; occupancy data", ""),
        ("Actually, can I go back", "battery; battery life", ""),
        ("Last item, then", "customer support; support agents", ""),
    ],
    concepts: &[
        ("field trial", "battery"),
        ("weak Wi-Fi signal", "battery"),
        ("backoff", "battery"),
        ("lithium cells", "battery"),
        ("firmware update", "battery"),
        ("wiring diagram", "onboarding flow"),
        ("photo step", "onboarding flow"),
        ("account screen", "onboarding flow"),
        ("server costs", "pricing"),
        ("twin pack", "pricing"),
        ("matte finish", "factory"),
        ("sea freight", "shipment"),
        ("motion sensor", "privacy"),
        ("retention period", "privacy"),
        ("consent screen", "privacy"),
        ("low battery warning; battery warning", "battery"),
        ("temporary agents", "customer support"),
        ("compatibility checker", "customer support"),
        ("phone support", "customer support"),
    ],
    points: &[
        "eleven of them are draining",
        "All eleven are in houses",
        "push the firmware update on Thursday",
        "Seven of the twelve",
        "replace the wiring diagram",
        "run the usability study again",
        "Only one in ten",
        "my proposal is to drop",
        "take the new price to finance",
        "The first samples came back",
        "reworking the mould takes",
        "go with matte",
        "five hundred units by air",
        "The raw occupancy data stays",
        "new draft of the privacy policy",
        "move the battery warning",
        "So the firmware update on Thursday",
        "hire two temporary agents",
        "want a compatibility checker",
        "temporary agents are approved",
    ],
};

const ARTICLE_KEYS: &str = "drinking water; treatment plant; river water; reservoir; coagulant; \
    sand filter; filtration; chlorine; disinfection; pipe network; ultraviolet light; activated carbon";

/// A word, its source and its relation. A pronoun has no relation.
type Link = (&'static str, &'static str, &'static str);

const LINKED: &[(&str, &[Link])] = &[
    (
        "The council closed the bridge over the canal.",
        &[("bridge", "council", "closed"), ("canal", "bridge", "over")],
    ),
    (
        "Marta repaired the boiler. She charged a small fee.",
        &[("boiler", "Marta", "repaired"), ("She", "Marta", "")],
    ),
    (
        "The storm that hit the coast destroyed several boats.",
        &[("coast", "storm", "hit"), ("boats", "storm", "destroyed")],
    ),
    (
        "Our supplier, a firm from Leeds, raised the price of steel.",
        &[("price", "supplier", "raised"), ("steel", "price", "of")],
    ),
    (
        "The students wrote to the mayor. They wanted a library.",
        &[("mayor", "students", "to"), ("They", "students", "")],
    ),
    (
        "A thin layer of ice covered the road.",
        &[("ice", "layer", "of"), ("road", "layer", "covered")],
    ),
    (
        "The engine stalled on the hill because it lacked oil.",
        &[("hill", "engine", "on"), ("it ", "engine", "")],
    ),
    (
        "Doctors gave the patient a vaccine against measles.",
        &[("vaccine", "Doctors", "gave"), ("measles", "vaccine", "against")],
    ),
    (
        "Henrik opened a bakery. He sells bread to hotels.",
        &[("bakery", "Henrik", "opened"), ("He ", "Henrik", "")],
    ),
    (
        "The report on housing blames high rents.",
        &[("housing", "report", "on"), ("rents", "report", "blames")],
    ),
];

fn read(file: &str) -> Document {
    mindtrack::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures").join(file))
        .unwrap()
}

fn find(text: &str, words: &str) -> Span {
    let start = text.find(words).unwrap_or_else(|| panic!("the text lacks {words:?}"));
    Span::new(start, start + words.trim_end().len())
}

fn names(list: &str) -> Vec<&str> {
    list.split("; ").collect()
}

fn themed(labels: &Labels) -> Themed {
    let document = read(labels.file);
    let threads = labels.threads.iter().map(|&(_, names, origin)| (names, origin));
    let mut topics: Vec<(&str, &str)> = Vec::new();
    for topic in threads.chain(labels.concepts.iter().copied()) {
        topics.extend((!topics.contains(&topic)).then_some(topic));
    }
    let number = |name: &str| topics.iter().position(|(own, _)| names(own)[0] == name);
    let topic = |&(own, origin): &(&str, &str)| json!({"names": names(own), "span": [0, 0], "origin": number(origin)});
    let chapter = |&(opening, own, _): &(&str, &str, &str)| {
        let start = find(document.text(), opening).start;
        json!({"turn": 0, "start": start, "title": "", "names": names(own), "topic": number(names(own)[0])})
    };
    let minute =
        |words: &&str| json!({"kind": "statement", "spans": [find(document.text(), words)]});
    parsed(json!({
        "turns": Vec::from_iter(document.to_turns()),
        "titles": names(labels.titles),
        "topics": Vec::from_iter(topics.iter().map(topic)),
        "chapters": Vec::from_iter(labels.threads.iter().map(chapter)),
        "minutes": Vec::from_iter(labels.points.iter().map(minute)),
    }))
}

fn parsed<T: serde::de::DeserializeOwned>(record: Value) -> T {
    serde_json::from_value(record).unwrap()
}

#[track_caller]
fn assert_at_least(means: &Means, floors: &[(&str, f64)]) {
    assert!(
        floors.iter().all(|&(name, floor)| means.percent(name) >= floor),
        "{means} is under {floors:?}"
    );
}

#[test]
fn the_embedded_weights_keep_their_accuracy() {
    let engine = MindTrack::builder().per_sentence(Keep::All).build().unwrap();
    let link = |text: &str, &(word, source, relation): &(&str, &str, &str)| {
        let relations =
            Vec::from_iter((!relation.is_empty()).then(|| find(text, &format!(" {relation} "))));
        let kind = if relations.is_empty() { "pronoun" } else { "argument" };
        json!({"kind": kind, "word": find(text, word), "sources": [find(text, source)], "relations": relations})
    };
    let linked = LINKED.iter().map(|(text, links)| {
        parsed(json!({"id": "", "text": text, "links": Vec::from_iter(links.iter().map(|own| link(text, own)))}))
    });
    assert_at_least(
        &score_links(&engine, &Vec::from_iter(linked)).unwrap(),
        &[("source", 75.0), ("triple", 70.0)],
    );

    let engine = MindTrack::new().unwrap();
    let keyed =
        parsed(json!({"text": read("article.md").text(), "keyphrases": names(ARTICLE_KEYS)}));
    assert_at_least(&score_keyphrases(&engine, &[keyed]).unwrap(), &[("f1@15", 20.0)]);

    let meeting = [themed(&MEETING)];
    let floors = [
        ("boundary_f1", 55.0),
        ("label_f1", 45.0),
        ("concepts", 50.0),
        ("lineage", 35.0),
        ("precision", 35.0),
    ];
    assert_at_least(&score_themes(&engine, &meeting).unwrap().all, &floors);
    assert_at_least(&score_live(&engine, &meeting).unwrap().all, &[("on_topic", 35.0)]);
}
