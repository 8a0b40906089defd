//! A sentence's words as they are written, which are kept or deleted whole: "don't", "$5", "40%".

use std::ops::Range;

use mindtrack_chunk::{is_hesitation, is_stop_word};
use mindtrack_core::{Span, Tag};

use crate::Sentence;
use crate::lexicon::{Determiner, is_negation, plain};
use crate::words::{OBJECT, SUBJECT};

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
    /// Whether it is a subject, or starts the noun phrase of one.
    pub(super) opens_subject: bool,
    pub(super) is_object: bool,
    /// Whether a hyphen that stands apart follows it: "eighty - nine".
    pub(super) is_hyphened: bool,
    /// Whether it is within quotation marks that open after the sentence has begun.
    pub(super) is_quoted: bool,
    pub(super) has_verb: bool,
    pub(super) negates: bool,
    /// Whether the next word is in the same noun phrase.
    pub(super) chunk_goes_on: bool,
    /// A hesitation, or the first of two tries at the same words. It is never kept.
    pub(super) is_debris: bool,
}

impl Word {
    /// Whether it is one of these words, which spaces part.
    pub(super) fn is_among(&self, list: &str) -> bool {
        list.split(' ').any(|listed| listed == self.text)
    }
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
        let is_determiner = |part: usize| {
            sentence.tag(part) == Tag::Determiner
                || Determiner::before(sentence, part + 1) == Determiner::Possessive
        };
        let quotes = Vec::from_iter(
            sentence.words().filter(|&part| matches!(sentence.word(part), "\"" | "“" | "”")),
        );
        let word = |(parts, mark_after): (Range<usize>, Mark)| {
            let span = sentence.candidate(parts.clone()).span;
            let (text, main) = (sentence.line.text_of(span), parts.start);
            let is_amount = text.contains(char::is_numeric) && sentence.tag(main) == Tag::Symbol;
            let is_unit = sentence.word(main.checked_sub(1)).ends_with(char::is_numeric);
            let chunk = sentence.chunk_at(main + usize::from(is_determiner(main)));
            let head = chunk.last().unwrap_or(main);
            Word {
                span,
                text: plain(text),
                tag: if is_amount { Tag::Number } else { sentence.tag(main) },
                mark_after,
                is_subject: sentence.classes(main).role[SUBJECT] > 0.5,
                opens_subject: sentence.classes(head).role[SUBJECT] > 0.5 || plain(text) == "let's",
                is_object: sentence.classes(main).role[OBJECT] > 0.5,
                is_hyphened: sentence.word(parts.end) == "-",
                is_quoted: quotes.partition_point(|&quote| quote < main) % 2 == 1 && quotes[0] > 0,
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
        written.mark_fragments();
        written.mark_restarts();
        written
    }

    /// In speech, marks a stray letter, and a word that is broken off and then said in full.
    fn mark_fragments(&mut self) {
        const WITHIN: usize = 3;
        let is_speech = self.words.iter().any(|word| word.is_debris);
        for index in (0..self.words.len()).filter(|_| is_speech) {
            let (word, later) = (&self.words[index], &self.words[index + 1..]);
            let is_letter =
                word.is_among("b c d f g h j l m n p r s t v w y") && word.tag != Tag::ProperNoun;
            let is_completed = later.iter().take(WITHIN).enumerate().any(|(gap, later)| {
                later.text.strip_prefix(&word.text).is_some_and(|rest| {
                    let is_no_word = word.tag == Tag::Other || gap == 0 || word.text.len() <= 2;
                    gap == 0 && rest.starts_with('\'')
                        || !rest.is_empty() && is_no_word && !is_stop_word(&word.text)
                })
            });
            self.words[index].is_debris |=
                (is_letter || is_completed) && word.tag != Tag::Number && !word.is_hyphened;
        }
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

    /// Whether a comma still parts two words once those between them are gone: before a new
    /// clause, and in a list.
    fn keeps_comma(&self, before: usize, after: usize) -> bool {
        let (gap, before, after) = (before, &self.words[before], &self.words[after]);
        let ends_phrase = before.tag.is_noun()
            || matches!(
                before.tag,
                Tag::Number | Tag::Pronoun | Tag::Adverb | Tag::Adjective | Tag::Verb
            );
        let starts_phrase = after.tag.is_noun()
            || matches!(after.tag, Tag::Determiner | Tag::Number | Tag::Adjective | Tag::Adverb);
        before.mark_after == Mark::Comma
            && ends_phrase
            && !before.chunk_goes_on
            && (after.opens_subject || starts_phrase)
            && (before.tag != Tag::Verb || self.words[gap + 1].text == "then")
    }

    /// The runs of text that these words make. A question keeps its mark, and a quotation or a
    /// bracket that a run opens or closes keeps its other end if that stands beside it.
    pub(super) fn pieces(&self, sentence: &Sentence, kept: &[usize]) -> Vec<Span> {
        let runs = kept.chunk_by(|before, after| before + 1 == *after);
        let mut runs: Vec<_> = runs
            .map(|run| self.words[run[0]].parts.start..self.words[run[run.len() - 1]].parts.end)
            .collect();
        let gaps = kept.windows(2).filter(|pair| pair[0] + 1 < pair[1]);
        for (run, gap) in runs.iter_mut().zip(gaps) {
            run.end +=
                usize::from(sentence.word(run.end) == "," && self.keeps_comma(gap[0], gap[1]));
        }
        for run in &mut runs {
            for (opening, closing) in
                [("(", ")"), ("[", "]"), ("“", "”"), ("‘", "’"), ("\"", "\""), ("'", "'")]
            {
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
