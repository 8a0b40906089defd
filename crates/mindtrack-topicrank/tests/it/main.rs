//! The tests of the public interface. They need nlprule's data and WordNet, which `scripts/test`
//! fetches.

mod form;
mod ranking;
mod wordnet;

use std::sync::LazyLock;

use mindtrack_chunk::RuleTagger;
use mindtrack_core::{Document, Sentence, Tag, Tagger, Topics};
use mindtrack_files::Files;
use mindtrack_topicrank::{Cluster, TopicRank, WordNet};
use proptest::test_runner::{Config, RngSeed};

static TAGGER: LazyLock<RuleTagger> = LazyLock::new(|| {
    RuleTagger::load(Files::default().nlprule().unwrap_or_else(|error| panic!("{error}"))).unwrap()
});

static WORDNET: LazyLock<WordNet> = LazyLock::new(|| {
    WordNet::load(Files::default().wordnet().unwrap_or_else(|error| panic!("{error}"))).unwrap()
});

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(128) }
}

/// Every topic of a real text.
fn topics(settings: TopicRank<'_>, text: &str) -> Topics {
    let mut sentences = mindtrack_chunk::split(&Document::from_text(text));
    sentences.iter_mut().for_each(|sentence| TAGGER.tag(text, sentence));
    settings.topics(text, &sentences, usize::MAX)
}

/// The sentences of `text`, in which every word is a noun.
fn nouns(text: &str) -> Vec<Sentence> {
    let mut sentences = mindtrack_chunk::split(&Document::from_text(text));
    let words = sentences.iter_mut().flat_map(|sentence| &mut sentence.words);
    words
        .filter(|word| word.span.of(text).starts_with(char::is_alphabetic))
        .for_each(|word| word.tag = Tag::Noun);
    sentences
}

fn members(clusters: &[Cluster]) -> Vec<Vec<usize>> {
    clusters.iter().map(|cluster| cluster.members.clone()).collect()
}

/// Each phrase is in one cluster, and each cluster's joins are a tree over its members.
fn assert_partition(clusters: &[Cluster], phrases: usize) {
    let mut all = members(clusters).concat();
    all.sort_unstable();
    assert_eq!(all, Vec::from_iter(0..phrases));
    for Cluster { members, joins } in clusters {
        assert!(members.is_sorted());
        assert_eq!(joins.len(), members.len() - 1);
        let mut sets = Vec::from_iter(0..members.len());
        for join in joins {
            let (from, to) = (sets[join.member], sets[join.with]);
            assert_ne!(from, to, "the joins form a cycle");
            sets.iter_mut().filter(|set| **set == from).for_each(|set| *set = to);
        }
    }
}
