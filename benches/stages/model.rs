//! GPT-2, and the stages that read it.

use std::cell::LazyCell;
use std::sync::{Arc, LazyLock};

use criterion::Criterion;
use mindtrack::attention::{Attention, ModelError, Piece};
use mindtrack::driver::{Analyst, Driver, Line};
use mindtrack::samrank::SamRank;
use mindtrack::tree::PaperLinker;
use mindtrack::{Device, Document, Files, Gpt2, MindTrack, Precision, Preset, Vocabulary};
use mindtrack_attention::thread_pool;
use mindtrack_benches::{ARTICLE, group};
use mindtrack_tuned::{Mapper, Tuned, Weights};

static GPT2: LazyLock<Arc<dyn Attention>> = LazyLock::new(|| load(Precision::Auto));
static LINES: LazyLock<Vec<Line>> = LazyLock::new(|| lines(&ARTICLE));

fn load(precision: Precision) -> Arc<dyn Attention> {
    Arc::new(Gpt2::load(Files::default().gpt2().unwrap(), Device::Cpu, precision).unwrap())
}

/// A document's sentences, tagged and tokenised.
pub fn lines(document: &Document) -> Vec<Line> {
    let builder = MindTrack::builder().preset(Preset::Paper).attention(GPT2.clone());
    builder.build().unwrap().lines(document).unwrap()
}

/// What `linker` concludes of each line.
pub fn linked<A: Analyst>(linker: A, lines: &[Line]) -> Vec<A::Conclusion> {
    let (mut driver, mut linked) = (Driver::new(GPT2.clone(), linker, 1).unwrap(), Vec::new());
    let fed = driver.feed::<ModelError>(lines.iter().cloned(), |_, conclusion| {
        linked.push(conclusion);
        Ok(())
    });
    fed.map(|()| linked).unwrap()
}

pub fn attention(c: &mut Criterion) {
    let opening: Vec<_> = ARTICLE.text().split_whitespace().take(300).collect();
    let (text, pool) = (opening.join(" "), thread_pool(1).unwrap());
    let mut group = group(c, "attention", &text);
    group.bench_function("tokenise", |b| {
        let model = &*GPT2;
        b.iter(|| model.tokenize(&text).unwrap());
    });
    for (name, precision) in
        [("f32", Precision::F32), ("bf16", Precision::Bf16), ("int8", Precision::Int8)]
    {
        let model = LazyCell::new(|| load(precision));
        for (preset, plan) in [("tuned", Tuned::plan()), ("paper", SamRank::default().plan())] {
            group.bench_function(format!("{preset}/{name}"), |b| {
                let tokens = model.tokenize(&text).unwrap();
                let tokens: Vec<_> = tokens.iter().map(|token| token.id).collect();
                let window = [Piece { tokens: &tokens, restart: true }];
                let mut reader = model.reader(&plan).unwrap();
                b.iter(|| pool.install(|| reader.read(&window).unwrap()));
            });
        }
    }
}

pub fn samrank(c: &mut Criterion) {
    let (samrank, vocabulary) = (SamRank::default(), Vocabulary::default());
    group(c, "samrank", ARTICLE.text()).bench_function("phrases from token scores", |b| {
        // The work does not depend on the scores, so each token's number serves as one.
        let scores: Vec<_> = LINES.iter().flat_map(Line::tokens).map(|&id| id as f32).collect();
        b.iter(|| samrank.rank(&LINES, &scores, scores.len(), &vocabulary));
    });
}

/// A linker pools attention as it goes, so these times include the model's.
pub fn link(c: &mut Criterion) {
    let pool = thread_pool(1).unwrap();
    let mut group = group(c, "link", ARTICLE.text());
    group.bench_function("tuned", |b| {
        let (tuned, lines) = (Tuned::new(Weights::embedded()), &*LINES);
        b.iter(|| pool.install(|| linked(Mapper(tuned.clone()), lines)));
    });
    group.bench_function("paper", |b| {
        let lines = &*LINES;
        b.iter(|| pool.install(|| linked(PaperLinker::default(), lines)));
    });
}
