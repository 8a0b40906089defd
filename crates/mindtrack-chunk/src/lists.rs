//! Lists that have no bullets: items within a sentence, and items on bare lines.

use std::ops::Range;

use crate::scanner::Gap;
use crate::tokens::Tokens;
use crate::{MAX_SENTENCE_WORDS, is_stop_word};

/// A line with more words and marks is taken for wrapped prose.
const LONGEST_ITEM: usize = 8;

const NUMERALS: [&str; 10] = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"];

impl Tokens<'_> {
    /// By token: whether it is a label such as the "2" of "1. a sensor, 2. a cable".
    pub fn inline_labels(&self) -> Vec<bool> {
        let mut is_label = vec![false; self.list.len()];
        for first in 0..self.list.len() {
            let Some(series @ ("1" | "a" | "i")) = self.label(first) else { continue };
            let before = first.checked_sub(1).map_or(":", |before| self.word(before));
            // "Pick option 1. Or 2." is no list, as its first item would open with a capital.
            let item = first + 1 + usize::from(self.word(first + 1) == ".");
            if before != ":" && !self.word(item).starts_with(char::is_lowercase) {
                continue;
            }
            let mut last = first;
            for label in successors(series) {
                // Only a colon or a list's own punctuation tells these from "see table 1. Then".
                let is_next = |&at: &usize| {
                    let is_joined = matches!(self.word(at - 1), "," | ";" | "and" | "or" | "then");
                    let follows =
                        || self.is_stop(at - 1) || !(last + 2..at).any(|at| self.is_stop(at));
                    self.label(at) == Some(&label) && (is_joined || before == ":" && follows())
                };
                let Some(next) = (last + 2..last + MAX_SENTENCE_WORDS).find(is_next) else { break };
                (is_label[last], is_label[next], last) = (true, true, next);
            }
        }
        is_label
    }

    /// The word `at`, if a full stop follows it.
    fn label(&self, at: usize) -> Option<&str> {
        let word = self.word(at);
        let is_stopped = || self.gap(at + 1) == Gap::None && self.word(at + 1) == ".";
        let label = word.strip_suffix('.').or_else(|| is_stopped().then_some(word));
        label.filter(|_| self.gap(at) != Gap::None)
    }

    /// Where short lines without punctuation start and end, if they are items and not wrapped prose.
    pub fn bare_line_ends(&self) -> Vec<usize> {
        let starts: Vec<_> =
            (0..=self.list.len()).filter(|&at| self.gap(at) >= Gap::Line).collect();
        let lines: Vec<_> = starts.windows(2).map(|pair| pair[0]..pair[1]).collect();
        let runs = lines.chunk_by(|above, below| {
            self.gap(below.start) == Gap::Line && self.is_bare(above) && self.is_bare(below)
        });
        let lists = runs.filter(|run| self.is_bare(&run[0]) && self.are_items(run));
        lists.flatten().flat_map(|line| [line.start, line.end]).collect()
    }

    fn is_bare(&self, line: &Range<usize>) -> bool {
        let last = self.word(line.end - 1);
        line.len() <= LONGEST_ITEM
            && self.word(line.start).starts_with(char::is_alphanumeric)
            && (last.ends_with(char::is_alphanumeric) || last.ends_with([')', '%', '+', '#']))
            && line.clone().all(|at| !self.list[at].is_final && !self.is_stop(at))
    }

    fn are_items(&self, run: &[Range<usize>]) -> bool {
        let (start, end) = (run[0].start, run[run.len() - 1].end);
        let opens_paragraph = self.gap(start) == Gap::BlankLine;
        let is_announced = !opens_paragraph && self.word(start - 1) == ":";
        if !(opens_paragraph || is_announced || self.is_stop(start - 1)) {
            return false;
        }
        let is_small = |at: usize| {
            let word = self.word(at);
            word.starts_with(char::is_lowercase) && !word.contains(char::is_uppercase)
        };
        let is_capitalised = !run.iter().any(|line| is_small(line.start));
        let dangles = run.iter().any(|line| is_stop_word(self.word(line.end - 1)));
        let is_long = run.len() + usize::from(is_announced) >= 3;
        if self.gap(end) == Gap::BlankLine {
            return is_capitalised && !dangles || is_long && (is_capitalised || !dangles);
        }
        // A name may open any line of wrapped prose, but "The" or "We" opens a sentence.
        let next = self.word(end);
        let opens_sentence = is_stop_word(next) && next.contains(char::is_lowercase);
        is_capitalised && !is_small(end) && (is_long || opens_sentence && !dangles)
    }
}

/// The labels that follow the `first` of a list.
fn successors(first: &str) -> Box<dyn Iterator<Item = String>> {
    match first {
        "a" => Box::new(('b'..='z').map(String::from)),
        "i" => Box::new(NUMERALS.into_iter().skip(1).map(String::from)),
        _ => Box::new((2..100).map(|number| number.to_string())),
    }
}
