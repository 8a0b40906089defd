//! The texts and settings that the benchmarks share.
//!
//! Throughput is in words a second, which criterion prints as `elem/s`, except for the readers,
//! which count bytes. A model is loaded only when a benchmark that needs it runs.

use std::sync::LazyLock;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput};
use mindtrack::Document;

/// An article in Markdown.
pub const ARTICLE_FILE: &str = include_str!("../fixtures/article.md");
/// A meeting, as Teams saves its captions.
pub const MEETING_FILE: &str = include_str!("../fixtures/meeting.vtt");

/// [`ARTICLE_FILE`], read.
pub static ARTICLE: LazyLock<Document> = LazyLock::new(|| read(ARTICLE_FILE.as_bytes()));
/// [`MEETING_FILE`], read.
pub static MEETING: LazyLock<Document> = LazyLock::new(|| read(MEETING_FILE.as_bytes()));

/// The document in a file's bytes.
pub fn read(file: &[u8]) -> Document {
    mindtrack::transcript::read(file, None).expect("the fixtures are valid")
}

/// Few and short samples, so that all the benchmarks together take minutes.
pub fn brief() -> Criterion {
    Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
}

/// A group of benchmarks, each of which goes through `text` once.
pub fn group<'a>(c: &'a mut Criterion, name: &str, text: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = c.benchmark_group(name);
    group.throughput(Throughput::Elements(text.split_whitespace().count() as u64));
    group.sampling_mode(SamplingMode::Flat);
    group
}
