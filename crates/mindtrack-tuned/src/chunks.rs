//! Noun phrases and pronouns, without the debris of speech.

use std::ops::Range;

use mindtrack_chunk::{Grammar, is_opaque};
use mindtrack_core::{Candidate, Sentence, Tag};
use mindtrack_driver::Line;

use crate::lexicon::{is_filler, is_quantifier, plain};
use crate::words::{Question, Words, is_acronym};

/// A longer phrase is known by its last words.
const MOST_WORDS: usize = 7;

const OUTSIDE: usize = 0;
const GOES_ON: usize = 2;

/// The chunks of a tagged sentence: by `grammar` if there is one, else by the classifier.
pub(crate) fn find(
    line: &Line,
    sentence: &Sentence,
    words: &Words,
    grammar: Option<&Grammar>,
) -> Vec<Candidate> {
    let Some(grammar) = grammar else {
        let tidy =
            runs(line, sentence, words).into_iter().filter_map(|run| tidied(line, sentence, run));
        return tidy
            .map(|words| Candidate { span: sentence.span_of(words.clone()), words })
            .collect();
    };
    let mut chunks = grammar.find(sentence);
    chunks.retain(|chunk| chunk.words.clone().all(|word| !is_opaque(line.word(word))));
    chunks
}

/// Whether a word may be part of a phrase at all.
pub(crate) fn is_phrasal(line: &Line, index: usize) -> bool {
    let word = line.word(index);
    // "ER" is no hesitation, nor is the unit in "5 mm".
    let is_meant = || {
        is_acronym(word) && word != "OK"
            || index > 0 && line.word(index - 1).ends_with(char::is_numeric)
    };
    let has_content =
        word.contains(char::is_alphanumeric) || matches!(word, "$" | "€" | "£" | "¥" | "%");
    has_content
        && !is_hedged(line, index)
        && !is_opaque(word)
        && (!is_filler(&plain(word)) || is_meant())
}

/// Whether the next word is a second try at this one: "remote remote control", "re remote control".
pub(crate) fn is_stutter(line: &Line, sentence: &Sentence, index: usize) -> bool {
    let (word, next) = (line.word(index), line.word(index + 1));
    let (tag, said) = (sentence.words[index].tag, word.trim_end_matches('-'));
    let is_short = word.len() <= 2 && word.chars().all(char::is_lowercase);
    let is_cut_off = said != word || is_short && tag != Tag::Preposition;
    word.eq_ignore_ascii_case(next) && tag != Tag::ProperNoun
        || is_cut_off
            && next.get(..said.len()).is_some_and(|start| start.eq_ignore_ascii_case(said))
}

/// Whether a word ends a clause such as "it is kind of heavy", where "of" makes it look like a noun.
fn is_hedged(line: &Line, index: usize) -> bool {
    let before = |back: usize| plain(line.word(index.wrapping_sub(back)));
    line.word(index.wrapping_sub(1)) == "of"
        && matches!(before(2).as_str(), "kind" | "sort")
        && matches!(before(3).as_str(), "is" | "'s" | "are" | "'re" | "was" | "were" | "be")
        && !line.word(index + 1).contains(char::is_alphanumeric)
}

fn runs(line: &Line, sentence: &Sentence, words: &Words) -> Vec<Range<usize>> {
    let is_pronoun = |index: usize| sentence.words[index].tag == Tag::Pronoun;
    let mut runs: Vec<Range<usize>> = Vec::new();
    for index in (0..line.word_count()).filter(|&index| is_phrasal(line, index)) {
        let answers = words.answers(index, Question::Chunk);
        if answers[OUTSIDE] > 0.5 && !sentence.words[index].tag.is_noun() {
            continue;
        }
        let goes_on = answers[GOES_ON] > answers[1] && !is_pronoun(index);
        match runs.last_mut() {
            Some(run) if goes_on && run.end == index && !is_pronoun(index - 1) => run.end += 1,
            _ => runs.push(index..index + 1),
        }
    }
    runs
}

/// The run without stutters and quantifiers, and with its negation; none if it names nothing.
fn tidied(line: &Line, sentence: &Sentence, mut run: Range<usize>) -> Option<Range<usize>> {
    let tag = |index: usize| sentence.words[index].tag;
    let is_verb = |index: usize| {
        index < line.word_count() && matches!(tag(index), Tag::Verb | Tag::Auxiliary)
    };
    // As in "the remote costs 25 euros".
    let stands_for_a_noun = |index: usize| {
        tag(index) == Tag::Adjective
            && index > 0
            && tag(index - 1) == Tag::Determiner
            && index + 1 == run.end
            && is_verb(run.end)
    };
    let can_end = |index: usize| {
        tag(index).is_noun()
            || matches!(tag(index), Tag::Pronoun | Tag::Number | Tag::Symbol | Tag::Other)
            || stands_for_a_noun(index)
    };
    run.end = run.clone().rfind(|&index| can_end(index))? + 1;
    let untrimmed = run.start;
    run.start = run.start.max(run.end.saturating_sub(MOST_WORDS));
    if let Some(stutter) =
        (run.start..run.end - 1).rfind(|&index| is_stutter(line, sentence, index))
    {
        run.start = stutter + 1;
    }
    while run.len() > 1
        && (is_quantifier(&plain(line.word(run.start))) || tag(run.start) == Tag::Determiner)
    {
        run.start += 1;
    }
    // "One battery leaked" picks a battery out, while "it lasts one hour" gives an amount.
    if is_verb(run.end)
        && run.len() > 1
        && line.word(run.start).eq_ignore_ascii_case("one")
        && tag(run.start + 1) != Tag::Number
    {
        run.start += 1;
    }
    let negation = (untrimmed.saturating_sub(1)..run.start).find(|&index| {
        line.word(index).eq_ignore_ascii_case("no") && tag(index) == Tag::Determiner
    });
    Some(negation.filter(|_| tag(run.start) != Tag::Pronoun).unwrap_or(run.start)..run.end)
}
