//! From the meeting's linked phrases to its map, and from that to each format.

use std::cell::LazyCell;
use std::sync::LazyLock;

use criterion::{BatchSize, Criterion};
use mindtrack::outline::{self, Boundaries, Cohesion, DEFAULT_MAX_NODES, overview};
use mindtrack::tree::{Assembler, PaperLinker, Tally};
use mindtrack::tuned::FittedBoundaries;
use mindtrack::{Format, Keep, MapSentence, MindTrack, Style, TopicMap};
use mindtrack_benches::{MEETING, group};

use crate::model::{lines, linked};

static MAP: LazyLock<TopicMap> =
    LazyLock::new(|| MindTrack::new().unwrap().map(&*MEETING).unwrap());

pub fn tree(c: &mut Criterion) {
    let sentences = LazyCell::new(|| {
        let lines = lines(&MEETING);
        let sentences =
            lines.iter().map(|line| MapSentence { span: line.sentence.span, ..Default::default() });
        sentences.zip(linked(PaperLinker::default(), &lines)).collect::<Vec<_>>()
    });
    group(c, "tree", MEETING.text()).bench_function("assemble", |b| {
        let assemble = |sentences| {
            let mut assembler = Assembler::new(Keep::default());
            for (sentence, phrases) in sentences {
                assembler.push(sentence, phrases);
            }
            assembler.map(MEETING.text(), Tally::total_scores)
        };
        b.iter_batched(|| sentences.to_vec(), assemble, BatchSize::LargeInput);
    });
}

pub fn outline(c: &mut Criterion) {
    let mut group = group(c, "outline", MEETING.text());
    let cutters: [(_, &dyn Boundaries); 2] =
        [("fitted segments", FittedBoundaries::embedded()), ("cohesion segments", &Cohesion)];
    for (name, boundaries) in cutters {
        group.bench_function(name, |b| {
            let mut map = MAP.clone();
            b.iter(|| outline::outline(&mut map, boundaries));
        });
    }
    group.bench_function("overview", |b| {
        let map = &*MAP;
        b.iter(|| overview(map, DEFAULT_MAX_NODES));
    });
}

pub fn render(c: &mut Criterion) {
    let mut group = group(c, "render", MEETING.text());
    for format in Format::ALL {
        group.bench_function(format.name(), |b| {
            let view = overview(&MAP, DEFAULT_MAX_NODES);
            b.iter(|| mindtrack::render::map(&MAP, &view, format, &Style::default()));
        });
    }
}
