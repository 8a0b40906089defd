//! From the meeting's linked phrases to its map, and from that to each format.

use std::cell::LazyCell;
use std::sync::LazyLock;

use criterion::{BatchSize, Criterion};
use mindtrack::driver::Line;
use mindtrack::outline::{self, Cohesion, DEFAULT_MAX_NODES, Themes, overview};
use mindtrack::tree::{Assembler, PaperLinker, Tally};
use mindtrack::{Format, Keep, MindTrack, Style, TopicMap};
use mindtrack_benches::{MEETING, group};
use mindtrack_tuned::{Discourse, Mapper, Tuned, Weights};

use crate::model::{lines, linked};

static MAP: LazyLock<TopicMap> =
    LazyLock::new(|| MindTrack::new().unwrap().map(&*MEETING).unwrap());

pub fn tree(c: &mut Criterion) {
    let sentences = LazyCell::new(|| {
        let lines = lines(&MEETING);
        let sentences = lines.iter().map(Line::map_sentence);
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
    let read = LazyCell::new(|| {
        let (lines, weights) = (lines(&MEETING), Weights::embedded());
        let mut assembler = Assembler::new(Keep::default()).favouring_repeats();
        let mut themes = Discourse::new(weights.clone());
        for (line, analysis) in lines.iter().zip(linked(Mapper(Tuned::new(weights)), &lines)) {
            assembler.push(line.map_sentence(), themes.push(analysis));
        }
        (assembler.map(MEETING.text(), Tally::total_scores), themes)
    });
    for (name, is_fitted) in [("fitted themes", true), ("cohesion", false)] {
        group.bench_function(name, |b| {
            let (map, fitted) = &*read;
            let themes: &dyn Themes = if is_fitted { fitted } else { &Cohesion };
            b.iter_batched_ref(
                || map.clone(),
                |map| outline::outline(map, themes),
                BatchSize::LargeInput,
            );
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
