//! The whole pipeline on the real GPT-2, nlprule and WordNet, which `scripts/test` fetches.
#![cfg(all(feature = "gpt2", feature = "tuned"))]

#[cfg(feature = "libtorch")]
mod backends;
mod calls;
mod cases;
mod commands;
mod entities;
mod links;
mod live;
mod long;
mod saved;
mod settings;
mod speech;
mod themes;
mod unicode;

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use mindtrack::{
    Builder, Device, Files, Gpt2, Keyphrase, Mention, MindTrack, Precision, Preset, TopicMap, Turn,
};

const PRESETS: [Preset; 2] = [Preset::Tuned, Preset::Paper];

fn gpt2(precision: Precision) -> Arc<Gpt2> {
    let folder = Files::default().gpt2().unwrap_or_else(|error| panic!("{error}"));
    Arc::new(Gpt2::load(folder, Device::Cpu, precision).unwrap())
}

/// Default settings, on a GPT-2 that the tests share.
fn builder(preset: Preset) -> Builder {
    static GPT2: LazyLock<Arc<Gpt2>> = LazyLock::new(|| gpt2(Precision::Auto));
    MindTrack::builder().preset(preset).attention(GPT2.clone())
}

fn engine(preset: Preset) -> &'static MindTrack {
    static TUNED: LazyLock<MindTrack> = LazyLock::new(|| builder(Preset::Tuned).build().unwrap());
    static PAPER: LazyLock<MindTrack> = LazyLock::new(|| builder(Preset::Paper).build().unwrap());
    if preset == Preset::Paper { &PAPER } else { &TUNED }
}

fn tuned_map(document: impl Into<mindtrack::Document>) -> TopicMap {
    let map = engine(Preset::Tuned).map(document).unwrap();
    assert_eq!(map.validate(), Ok(()));
    map
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures").join(name)
}

/// The turns of a fixture that begin within so many bytes.
fn opening(name: &str, bytes: usize) -> Vec<Turn> {
    let document = mindtrack::read(fixture(name)).unwrap();
    document
        .to_turns()
        .take(document.turns().partition_point(|turn| turn.span.start < bytes))
        .collect()
}

fn labels(map: &TopicMap) -> Vec<&str> {
    map.nodes[1..].iter().map(|node| node.label.as_str()).collect()
}

/// Each edge as `source|relation|phrase`.
fn triples(map: &TopicMap) -> Vec<String> {
    map.triples()
        .map(|edge| {
            format!("{}|{}|{}", edge.source, edge.relation.unwrap_or_default(), edge.phrase)
        })
        .collect()
}

/// Matrix products round differently at different sizes.
fn is_near(a: f32, b: f32) -> bool {
    (a - b).abs() <= 1e-3 * a.abs().max(1.0)
}

#[track_caller]
fn assert_same_mentions(found: &[Mention], wanted: &[Mention]) {
    for (found, wanted) in found.iter().zip(wanted) {
        assert!(is_near(found.score, wanted.score), "{found:?} {wanted:?}");
        assert_eq!(&Mention { score: wanted.score, ..found.clone() }, wanted);
    }
    assert_eq!(found.len(), wanted.len());
}

#[track_caller]
fn assert_same_map(found: &TopicMap, wanted: &TopicMap) {
    assert_same_mentions(&found.mentions, &wanted.mentions);
    assert_eq!((&found.text, &found.sentences), (&wanted.text, &wanted.sentences));
    assert_eq!((labels(found), triples(found)), (labels(wanted), triples(wanted)));
    assert_eq!((&found.threads, &found.segments), (&wanted.threads, &wanted.segments));
    let parents = |map: &TopicMap| Vec::from_iter(map.nodes.iter().map(|node| node.parent));
    let points = |map: &TopicMap| Vec::from_iter(map.points.iter().map(|own| own.spans.clone()));
    assert_eq!((parents(found), points(found)), (parents(wanted), points(wanted)));
}

#[track_caller]
fn assert_same_keyphrases(found: &[Keyphrase], wanted: &[Keyphrase]) {
    for (found, wanted) in found.iter().zip(wanted) {
        assert!(is_near(found.score, wanted.score), "{found:?} {wanted:?}");
        assert_eq!(&Keyphrase { score: wanted.score, ..found.clone() }, wanted);
    }
    assert_eq!(found.len(), wanted.len());
}
