use std::collections::BTreeMap;

use mindtrack_core::{Keyphrase, Span, phrase_stem};
use rustc_hash::FxHashSet;

/// Drops each phrase that an earlier one already says: one with the same stems, however it is
/// hyphenated, or one that mostly occurs in the same places, as "neural" in "neural network".
pub(super) fn without_near_duplicates(
    ranked: impl Iterator<Item = Keyphrase>,
) -> impl Iterator<Item = Keyphrase> {
    let mut stems = FxHashSet::default();
    let mut taken = Taken::default();
    ranked.filter(move |phrase| {
        let shared = phrase.spans.iter().filter(|&&span| taken.overlaps(span)).count();
        let is_new = 4 * shared < 3 * phrase.spans.len()
            && stems.insert(phrase_stem(&phrase.text.replace('-', " ")));

        if is_new {
            phrase.spans.iter().for_each(|&span| taken.insert(span));
        }
        is_new
    })
}

/// Disjoint spans, as the end of each by its start.
#[derive(Default)]
struct Taken(BTreeMap<usize, usize>);

impl Taken {
    fn overlaps(&self, span: Span) -> bool {
        self.0.range(..span.end).next_back().is_some_and(|(_, &end)| end > span.start)
    }

    fn insert(&mut self, span: Span) {
        if !self.overlaps(span) {
            self.0.insert(span.start, span.end);
        }
    }
}
