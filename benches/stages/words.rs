//! The stages that need no language model.

use std::cell::LazyCell;
use std::sync::LazyLock;

use criterion::Criterion;
use mindtrack::chunk::{RuleTagger, check_english, split};
use mindtrack::topicrank::{Clustering, Senses, TopicRank, WordNet};
use mindtrack::{Files, Grammar, Sentence, Tagger};
use mindtrack_benches::{ARTICLE, group};

static TAGGER: LazyLock<RuleTagger> =
    LazyLock::new(|| RuleTagger::load(Files::default().nlprule().unwrap()).unwrap());
static TAGGED: LazyLock<Vec<Sentence>> = LazyLock::new(|| tagged(&TAGGER, split(&ARTICLE)));

fn tagged(tagger: &RuleTagger, mut sentences: Vec<Sentence>) -> Vec<Sentence> {
    sentences.iter_mut().for_each(|sentence| tagger.tag(ARTICLE.text(), sentence));
    sentences
}

pub fn chunk(c: &mut Criterion) {
    let mut group = group(c, "chunk", ARTICLE.text());
    group.bench_function("language", |b| b.iter(|| check_english(ARTICLE.text())));
    group.bench_function("sentences", |b| b.iter(|| split(&ARTICLE)));
    group.bench_function("tagger", |b| {
        let (tagger, sentences) = (&*TAGGER, split(&ARTICLE));
        b.iter(|| tagged(tagger, sentences.clone()));
    });
    for (name, grammar) in [("mentions", Grammar::mentions()), ("relations", Grammar::relations())]
    {
        group.bench_function(format!("grammar of {name}"), |b| {
            let sentences = &*TAGGED;
            b.iter(|| sentences.iter().map(|sentence| grammar.find(sentence)).collect::<Vec<_>>());
        });
    }
}

pub fn topicrank(c: &mut Criterion) {
    let wordnet = LazyCell::new(|| WordNet::load(Files::default().wordnet().unwrap()).unwrap());
    let mut group = group(c, "topicrank", ARTICLE.text());
    for (name, senses) in
        [("form", None), ("wordnet", Some(Senses::default())), ("senses", Some(Senses::InContext))]
    {
        group.bench_function(name, |b| {
            let clustering =
                senses.map_or(Clustering::Form, |senses| Clustering::WordNet(&wordnet, senses));
            let (ranker, sentences) = (TopicRank::new().clustering(clustering), &*TAGGED);
            b.iter(|| ranker.topics(ARTICLE.text(), sentences, 10));
        });
    }
}
