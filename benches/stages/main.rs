//! Each stage alone, on one thread, with its input prepared beforehand.

mod maps;
mod model;
mod readers;
mod words;

use criterion::{criterion_group, criterion_main};

criterion_group! {
    name = stages;
    config = mindtrack_benches::brief();
    targets = readers::read, words::chunk, words::topicrank, model::attention, model::samrank,
        model::link, maps::tree, maps::outline, maps::render
}
criterion_main!(stages);
