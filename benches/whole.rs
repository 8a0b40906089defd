//! The facade's calls, from a document to its result, with one thread and with two.

use std::cell::LazyCell;

use criterion::{Criterion, criterion_group, criterion_main};
use mindtrack::{Backend, Builder, Clustering, MindTrack, Preset};
use mindtrack_benches::{ARTICLE, MEETING, brief, group};

const SHORT_TEXT: &str = "Alice is eating a burger. This girl loves to play in the garden.";
const TOP: usize = 10;

/// Times `work`, which goes through `text`, on an engine of each size.
fn time<T>(
    c: &mut Criterion,
    name: &str,
    builder: &Builder,
    text: &str,
    work: impl Fn(&MindTrack) -> mindtrack::Result<T>,
) {
    let mut group = group(c, name, text);
    for (size, threads) in [("1 thread", 1), ("2 threads", 2)] {
        // The first call loads whatever the builder has put off.
        let engine = LazyCell::new(|| {
            let engine = builder.clone().threads(threads).build().unwrap();
            work(&engine).unwrap();
            engine
        });
        group.bench_function(size, |b| {
            let engine = &*engine;
            b.iter(|| work(engine).unwrap());
        });
    }
}

/// Each preset on each back end, at the default precision.
fn builders() -> Vec<(String, Builder)> {
    let backends = [
        ("rust", Backend::Rust),
        #[cfg(feature = "libtorch")]
        ("libtorch", Backend::Libtorch),
    ];
    let on = |(name, backend)| {
        let builder = MindTrack::builder().backend(backend);
        [Preset::Tuned, Preset::Paper]
            .map(|preset| (format!("{preset}/{name}"), builder.clone().preset(preset)))
    };
    backends.into_iter().flat_map(on).collect()
}

fn presets(c: &mut Criterion) {
    let paragraphs: Vec<_> =
        ARTICLE.to_turns().filter(|turn| !turn.heading).map(|turn| turn.text).collect();
    let corpus: Vec<_> = paragraphs.iter().cycle().take(4 * paragraphs.len()).cloned().collect();
    let turns: Vec<_> = MEETING.to_turns().take(60).collect();
    let spoken = mindtrack::Document::from_turns(turns.clone());

    for (setting, builder) in &builders() {
        let name = |task| format!("{setting}/{task}");
        time(c, &name("keyphrases"), builder, ARTICLE.text(), |e| e.keyphrases(&*ARTICLE, TOP));
        time(c, &name("map of an article"), builder, ARTICLE.text(), |e| e.map(&*ARTICLE));
        time(c, &name("map of a meeting"), builder, MEETING.text(), |e| e.map(&*MEETING));
        time(c, &name("map of a short text"), builder, SHORT_TEXT, |e| e.map(SHORT_TEXT));
        time(c, &name("batch of keyphrases"), builder, &corpus.join(" "), |engine| {
            engine.keyphrases_batch(&corpus, TOP).collect::<Result<Vec<_>, _>>()
        });
        time(c, &name("live turns"), builder, spoken.text(), |engine| {
            let mut tracker = engine.tracker();
            turns.iter().map(|turn| tracker.push(turn.clone())).collect::<Result<Vec<_>, _>>()
        });
    }
}

fn topics(c: &mut Criterion) {
    for clustering in [Clustering::Form, Clustering::WordNet] {
        let builder = MindTrack::builder().lazy(true).clustering(clustering);
        let name = format!("topics/{clustering}");
        time(c, &name, &builder, ARTICLE.text(), |engine| engine.topics(&*ARTICLE, TOP));
    }
}

fn loading(c: &mut Criterion) {
    for (setting, builder) in builders() {
        group(c, &setting, SHORT_TEXT).bench_function("load and map", |b| {
            b.iter(|| builder.clone().build().unwrap().map(SHORT_TEXT).unwrap());
        });
    }
}

criterion_group! { name = whole; config = brief(); targets = presets, topics, loading }
criterion_main!(whole);
