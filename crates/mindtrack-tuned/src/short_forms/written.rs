//! A sentence's words as they are written, which are kept or deleted whole: "don't", "$5", "40%".

use std::ops::Range;

use mindtrack_chunk::is_hesitation;
use mindtrack_core::{Span, Tag};

use crate::Sentence;
use crate::lexicon::{is_negation, plain};
use crate::words::SUBJECT;

/// What stands between two words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    None,
    Quote,
    Comma,
    /// A colon, semicolon, dash or bracket.
    Break,
}

/// One written word.
#[derive(Debug, Clone)]
pub struct Word {
    /// Where it is.
    pub span: Span,
    /// Which of the sentence's own words it is made of.
    pub(super) parts: Range<usize>,
    /// In lower case.
    pub(super) text: String,
    pub(super) tag: Tag,
    pub(super) mark_after: Mark,
    pub(super) is_subject: bool,
    pub(super) has_verb: bool,
    pub(super) negates: bool,
    /// Whether the next word is in the same noun phrase.
    pub(super) chunk_goes_on: bool,
    /// A hesitation, or the first of two tries at the same words. It is never kept.
    pub(super) is_debris: bool,
}

/// The written words of a sentence.
#[derive(Debug, Clone)]
pub struct Written {
    /// The words, in order.
    pub words: Vec<Word>,
}

impl Written {
    /// Joins the parts of each written word, and notes what the guards need of it.
    pub fn new(sentence: &Sentence) -> Self {
        let span = |part: usize| sentence.line.sentence.words[part].span;
        let (mut runs, mut marks): (Vec<Range<usize>>, Vec<Mark>) = Default::default();
        for part in sentence.words() {
            match (mark(sentence.word(part)), runs.last_mut()) {
                (Some(mark), _) => {
                    marks.last_mut().into_iter().for_each(|last| *last = mark.max(*last))
                }
                (None, Some(run)) if run.end == part && span(part - 1).end == span(part).start => {
                    run.end += 1
                }
                (None, _) => {
                    runs.push(part..part + 1);
                    marks.push(Mark::None);
                }
            }
        }
        let word = |(parts, mark_after): (Range<usize>, Mark)| {
            let span = sentence.candidate(parts.clone()).span;
            let (text, main) = (sentence.line.text_of(span), parts.start);
            let is_amount = text.contains(char::is_numeric) && sentence.tag(main) == Tag::Symbol;
            let is_unit = sentence.word(main.checked_sub(1)).ends_with(char::is_numeric);
            Word {
                span,
                text: plain(text),
                tag: if is_amount { Tag::Number } else { sentence.tag(main) },
                mark_after,
                is_subject: sentence.classes(main).role[SUBJECT] > 0.5,
                has_verb: parts
                    .clone()
                    .any(|part| matches!(sentence.tag(part), Tag::Verb | Tag::Auxiliary)),
                negates: parts.clone().any(|part| is_negation(&plain(sentence.word(part)))),
                chunk_goes_on: sentence.chunk_at(main).end > parts.end,
                is_debris: is_hesitation(text) && !is_unit && !crate::lexicon::is_acronym(text),
                parts,
            }
        };
        let mut written = Self { words: runs.into_iter().zip(marks).map(word).collect() };
        written.mark_restarts();
        written
    }

    /// Marks the first of two tries at up to three words. A number or a name may well be doubled.
    fn mark_restarts(&mut self) {
        const LONGEST: usize = 3;
        for length in 1..=LONGEST {
            let said: Vec<usize> =
                (0..self.words.len()).filter(|&word| !self.words[word].is_debris).collect();
            for both in said.windows(2 * length) {
                let (first, second) = both.split_at(length);
                let is_retried = |(&first, &second): (&usize, &usize)| {
                    let (first, second) = (&self.words[first], &self.words[second]);
                    first.text == second.text
                        && (length > 1 || !matches!(first.tag, Tag::Number | Tag::ProperNoun))
                };
                if first.iter().zip(second).all(is_retried) {
                    first.iter().for_each(|&word| self.words[word].is_debris = true);
                }
            }
        }
    }

    /// The runs of text that these words make. A question keeps its mark, and a quotation or a
    /// bracket that a run opens or closes keeps its other end if that stands beside it.
    pub(super) fn pieces(&self, sentence: &Sentence, kept: &[usize]) -> Vec<Span> {
        let runs = kept.chunk_by(|before, after| before + 1 == *after);
        let mut runs: Vec<_> = runs
            .map(|run| self.words[run[0]].parts.start..self.words[run[run.len() - 1]].parts.end)
            .collect();
        for run in &mut runs {
            for (opening, closing) in [("(", ")"), ("[", "]"), ("“", "”"), ("\"", "\"")] {
                let count =
                    |mark: &str| run.clone().filter(|&part| sentence.word(part) == mark).count();
                let is_unpaired = if opening == closing {
                    count(opening) % 2 == 1
                } else {
                    count(opening) != count(closing)
                };
                if is_unpaired && sentence.word(run.end) == closing {
                    run.end += 1;
                } else if is_unpaired && sentence.word(run.start.checked_sub(1)) == opening {
                    run.start -= 1;
                }
            }
        }
        if let Some(last) = runs.last_mut().filter(|last| sentence.word(last.end) == "?") {
            last.end += 1;
        }
        let mut pieces: Vec<Span> =
            runs.into_iter().map(|run| sentence.candidate(run).span).collect();
        // One quotation mark cannot serve two pieces.
        pieces.dedup_by(|later, earlier| {
            earlier.overlaps(*later).then(|| earlier.end = later.end).is_some()
        });
        pieces
    }
}

/// The kind of mark that a token is; none for a word.
fn mark(token: &str) -> Option<Mark> {
    match token {
        "," => Some(Mark::Comma),
        "\"" | "'" | "“" | "”" | "‘" | "’" => Some(Mark::Quote),
        "$" | "€" | "£" | "¥" | "%" | "&" | "+" => None,
        _ => (!token.contains(char::is_alphanumeric)).then_some(Mark::Break),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{sentence, texts};

    #[test]
    fn the_first_try_and_the_hesitations_are_debris() {
        let written = Written::new(&sentence(
            "we/PRON need/VERB um/INTJ we/PRON need/VERB twenty/NUM twenty/NUM $/SYM +5/NUM",
        ));
        let kept =
            written.words.iter().filter(|word| !word.is_debris).map(|word| word.text.as_str());
        assert_eq!(Vec::from_iter(kept), ["we", "need", "twenty", "twenty", "$5"]);
    }

    #[test]
    fn pieces_keep_their_inner_marks_and_a_question_its_own() {
        let sentence =
            sentence("so/INTJ ,/PUNCT is/AUX it/PRON really/ADV tin/NOUN ,/PUNCT then/ADV ?/PUNCT");
        let pieces = Written::new(&sentence).pieces(&sentence, &[1, 2, 4, 5]);
        assert_eq!(texts(&sentence, pieces), ["is it", "tin, then?"]);
    }
}
