//! Noun phrases and pronouns, without the debris of speech.

use std::ops::Range;

use mindtrack_chunk::{Grammar, is_filler, is_opaque, is_stop_word};
use mindtrack_core::{Candidate, Tag, phrase_key};

use crate::Sentence;
use crate::lexicon::{Determiner, is_acronym, is_empty_noun, is_idiom, is_title, plain};
use crate::words::ChunkPart;

/// A longer phrase is known by its last words.
const MOST_WORDS: usize = 7;
/// A word that is broken off is said in full within so many words.
const RESTART_WORDS: usize = 3;

/// The chunks of a tagged sentence: by `grammar` if there is one, else by the classifier.
pub(crate) fn find(sentence: &Sentence, grammar: Option<&Grammar>) -> Vec<Candidate> {
    let Some(grammar) = grammar else {
        let chunks = runs(sentence).into_iter().filter_map(|run| trimmed(sentence, run));
        return chunks.map(|words| sentence.candidate(words)).collect();
    };
    let mut chunks = grammar.find(&sentence.line.sentence);
    chunks.retain(|chunk| chunk.words.clone().all(|word| !is_opaque(sentence.word(word))));
    chunks
}

/// The runs of words that the classifier takes for one phrase. A pronoun stands alone.
fn runs(sentence: &Sentence) -> Vec<Range<usize>> {
    let is_pronoun = |word: usize| sentence.tag(word) == Tag::Pronoun;
    let mut runs: Vec<Range<usize>> = Vec::new();
    for word in sentence.words().filter(|&word| can_be_in_a_phrase(sentence, word)) {
        let chance = |part: ChunkPart| sentence.classes(word).chunk[part as usize];
        if chance(ChunkPart::Outside) > 0.5 && !sentence.tag(word).is_noun() {
            continue;
        }
        let before = sentence.word(word.checked_sub(1));
        let follows_a_title = sentence.tag(word) == Tag::ProperNoun
            && before.starts_with(char::is_uppercase)
            && is_title(plain(before).trim_end_matches('.'));
        let continues = follows_a_title
            || chance(ChunkPart::Continues) > chance(ChunkPart::Begins) && !is_pronoun(word);
        match runs.last_mut() {
            Some(run) if continues && run.end == word && !is_pronoun(word - 1) => run.end += 1,
            _ => runs.push(word..word + 1),
        }
    }
    runs
}

/// The run from after its last stutter to its last noun; none if it has no noun.
fn trimmed(sentence: &Sentence, run: Range<usize>) -> Option<Range<usize>> {
    let head = run.clone().rfind(|&word| {
        let tag = sentence.tag(word);
        tag.is_noun() || matches!(tag, Tag::Pronoun | Tag::Number | Tag::Symbol | Tag::Other)
    })?;
    let start = run.start.max((head + 1).saturating_sub(MOST_WORDS));
    let stutter = (start..head).rfind(|&word| is_stutter(sentence, word));
    Some(stutter.map_or(start, |stutter| stutter + 1)..head + 1)
}

/// The words that name a chunk's entity. A common noun's possessor is among them, as it may be all
/// that tells two things apart: "Ana's plan" and "Raj's plan", "last year's" and "this year's".
pub(crate) fn with_possessor(sentence: &Sentence, words: Range<usize>) -> Range<usize> {
    let possessor = words.start.checked_sub(2).map_or(0..0, |head| sentence.chunk_at(head));
    let is_possessed = !possessor.is_empty()
        && matches!(plain(sentence.word(possessor.end)).as_str(), "'s" | "'")
        && sentence.tag(possessor.end) == Tag::Particle
        && !names_nothing(sentence, possessor.clone());
    if !is_possessed || sentence.has_own_grammar || sentence.tag(words.end - 1) != Tag::Noun {
        return words;
    }
    let is_pointed_at = Determiner::before(sentence, possessor.start) == Determiner::Demonstrative
        && sentence.tag(possessor.start - 1) == Tag::Determiner;
    possessor.start - usize::from(is_pointed_at)..words.end
}

/// Whether a word is more than a mark, an address or a filler.
pub(crate) fn can_be_in_a_phrase(sentence: &Sentence, index: usize) -> bool {
    let word = sentence.word(index);
    // "ER" is no hesitation, nor is the unit in "5 mm".
    let is_meant = || {
        is_acronym(word) && word != "OK"
            || sentence.word(index.checked_sub(1)).ends_with(char::is_numeric)
    };
    let has_content =
        word.contains(char::is_alphanumeric) || matches!(word, "$" | "€" | "£" | "¥" | "%");
    has_content && !is_opaque(word) && (!is_filler(word) || is_meant())
}

/// Whether a word is said again at once, or is broken off: "remote remote control", "r new remote".
pub(crate) fn is_stutter(sentence: &Sentence, index: usize) -> bool {
    let (word, tag) = (sentence.word(index), sentence.tag(index));
    let said = word.trim_end_matches('-');
    let is_short = word.len() <= 2 && word.chars().all(char::is_lowercase);
    let is_broken_off = said != word || is_short && !is_stop_word(word) && tag != Tag::Preposition;
    let starts_alike = |later: usize| {
        sentence.word(later).get(..said.len()).is_some_and(|start| start.eq_ignore_ascii_case(said))
    };
    word.eq_ignore_ascii_case(sentence.word(index + 1)) && tag != Tag::ProperNoun
        || is_broken_off && (index + 1..=index + RESTART_WORDS).any(starts_alike)
}

/// Whether these words are only a pronoun, a count, a stray letter or an empty noun.
pub(crate) fn names_nothing(sentence: &Sentence, words: Range<usize>) -> bool {
    let head = words.end - 1;
    let (word, tag) = (sentence.word(head), sentence.tag(head));
    let key = phrase_key(word);
    if words.len() > 1 {
        return is_empty_noun(&key)
            && !(words.start..head).any(|word| sentence.tag(word).is_noun());
    }

    let is_lone_letter = word.chars().count() == 1 && tag != Tag::ProperNoun;
    let digits = word.chars().filter(char::is_ascii_digit).count();
    let is_model_name = digits > 0 && word.starts_with(char::is_uppercase); // "GPT-4", "Q3"
    let is_count = tag == Tag::Number && digits < 2 && !is_model_name;
    is_lone_letter
        || is_count
        || is_empty_noun(&key)
        || is_idiom(&plain(sentence.word(head.checked_sub(1))), &key)
        || tag == Tag::Pronoun && !is_acronym(word)
        || is_function_word(sentence, head)
}

/// Whether a word is a stop word, and not a noun that looks like one, such as "IT", "Will" or "mine".
pub(crate) fn is_function_word(sentence: &Sentence, index: usize) -> bool {
    let word = sentence.word(index);
    is_stop_word(word) && !is_acronym(word) && !sentence.tag(index).is_noun()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{sentence, texts};

    #[track_caller]
    fn assert_chunks(marked: &str, wanted: &[&str]) {
        let sentence = sentence(marked);
        assert_eq!(texts(&sentence, sentence.chunks.iter().map(|chunk| chunk.span)), wanted);
    }

    #[test]
    fn a_common_noun_is_named_with_its_possessor() {
        let name = |marked: &str| {
            let sentence = sentence(marked);
            let words = with_possessor(&sentence, sentence.chunks.last().unwrap().words.clone());
            texts(&sentence, [sentence.candidate(words).span])[0].to_owned()
        };
        assert_eq!(name("the/DET [firm/NOUN] +'s/PART [new/ADJ van/NOUN]"), "firm's new van");
        assert_eq!(name("this/DET [week/NOUN] +'s/PART [rota/NOUN]"), "this week's rota");
        assert_eq!(name("[Ana/PROPN] +'s/AUX [chair/NOUN]"), "chair");
        assert_eq!(name("[Italy/PROPN] +'s/PART [Fiat/PROPN]"), "Fiat");
    }

    #[test]
    fn a_chunk_ends_in_its_last_noun_and_a_pronoun_stands_alone() {
        assert_chunks("[red/ADJ door/NOUN open/ADJ] [tall/ADJ]", &["red door"]);
        assert_chunks(
            "[you/PRON people/NOUN] gave/VERB [cats/NOUN it/PRON]",
            &["you", "people", "cats", "it"],
        );
    }

    #[test]
    fn a_filler_parts_a_chunk_unless_it_is_a_name_or_a_unit() {
        assert_chunks("[steel/NOUN um/NOUN frame/NOUN]", &["steel", "frame"]);
        assert_chunks("[ER/PROPN doctors/NOUN] cut/VERB [5/NUM mm/NOUN]", &["ER doctors", "5 mm"]);
    }

    #[test]
    fn a_chunk_starts_after_its_last_stutter() {
        assert_chunks("[solar/ADJ solar/ADJ panel/NOUN]", &["solar panel"]);
        assert_chunks(
            "[p/NOUN new/ADJ panel/NOUN] and/CCONJ [sol-/X solar/ADJ cell/NOUN]",
            &["new panel", "solar cell"],
        );
        assert_chunks(
            "[Bora/PROPN Bora/PROPN] has/VERB [x/NOUN axis/NOUN]",
            &["Bora Bora", "x axis"],
        );
    }

    #[test]
    fn some_chunks_name_nothing() {
        let names_nothing = |marked: &str| {
            let sentence = sentence(marked);
            names_nothing(&sentence, sentence.chunks[0].words.clone())
        };
        assert!(
            ["[big/ADJ things/NOUN]", "[two/NUM]", "of/ADP [course/NOUN]", "[b/NOUN]"]
                .into_iter()
                .all(names_nothing)
        );
        assert!(
            !["[battery/NOUN thing/NOUN]", "[Q3/NUM]", "the/DET [course/NOUN]", "[IT/PROPN]"]
                .into_iter()
                .any(names_nothing)
        );
    }
}
