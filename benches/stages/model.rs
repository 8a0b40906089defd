//! GPT-2, and the stages that read it.

use std::cell::LazyCell;
use std::sync::{Arc, LazyLock};

use criterion::Criterion;
use mindtrack::attention::{Attention, ModelError, Piece};
use mindtrack::driver::{Analyst, Driver, Line};
use mindtrack::samrank::SamRank;
use mindtrack::tree::PaperLinker;
use mindtrack::{
    Backend, Device, Document, Files, Gpt2, Gpt2Options, MindTrack, Precision, Preset, Vocabulary,
};
use mindtrack_attention::thread_pool;
use mindtrack_benches::{ARTICLE, group};
use mindtrack_tuned::{Mapper, Tuned, Weights};

static GPT2: LazyLock<Arc<dyn Attention>> = LazyLock::new(|| load(Backend::Rust, Precision::Auto));
static LINES: LazyLock<Vec<Line>> = LazyLock::new(|| lines(&ARTICLE));

const HARDWARE: &[(&str, Backend, Precision)] = &[
    ("rust int8", Backend::Rust, Precision::Int8),
    ("rust f32", Backend::Rust, Precision::F32),
    #[cfg(feature = "libtorch")]
    ("libtorch f32", Backend::Libtorch, Precision::F32),
    #[cfg(feature = "libtorch")]
    ("libtorch bf16", Backend::Libtorch, Precision::Bf16),
];

fn load(backend: Backend, precision: Precision) -> Arc<dyn Attention> {
    let files = Files::default();
    let options = Gpt2Options { backend, device: Device::Cpu, precision, cache: files.derived() };
    Arc::new(Gpt2::load_with(files.gpt2().unwrap(), &options).unwrap())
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
    for &(name, backend, precision) in HARDWARE {
        let model = LazyCell::new(|| load(backend, precision));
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
