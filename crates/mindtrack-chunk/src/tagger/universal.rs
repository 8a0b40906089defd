//! From Penn Treebank tags to those of Universal Dependencies.

use mindtrack_core::Tag;

use crate::fillers::is_interjection;

/// A lower-case word and its Penn tag.
pub(super) type Tagged<'a> = (&'a str, &'a str);

/// They only fill a pause when commas set them off.
const FILLERS: &[&str] =
    &["anyway", "cool", "no", "please", "right", "sorry", "sure", "thanks", "well"];

/// The class of the word `at` of `sentence`.
pub(super) fn universal(sentence: &[Tagged<'_>], at: usize) -> Tag {
    let rest = &sentence[at..];
    let (word, penn) = rest[0];
    if !word.contains(char::is_alphanumeric) {
        return mark(word, penn);
    }
    let previous = at.checked_sub(1).map_or("", |at| sentence[at].1);
    let (next_word, next) = rest.get(1).copied().unwrap_or_default();
    let is_aside = matches!(previous, "" | ",") && matches!(next, "" | "," | ".");
    if is_aside && FILLERS.contains(&word) || word == "like" && next == "," {
        return Tag::Interjection;
    }
    if let Some(tag) = closed_class(word) {
        return tag;
    }
    // Penn's participles are verbs even inside a noun phrase: "a distributed sorting network".
    let in_noun_phrase = matches!(previous, "DT" | "JJ" | "PRP$" | "POS");
    let modifies = next.starts_with("NN") || next == "JJ";
    let ends_noun_phrase = matches!(next, "" | "." | "," | ":" | "CC" | "VBZ") || next_word == "of";
    match penn {
        "VBN" if modifies && (in_noun_phrase || matches!(previous, "" | "IN")) => Tag::Adjective,
        "VBG" if modifies && in_noun_phrase => Tag::Adjective,
        "VBG" if previous == "DT" && next_word == "of" => Tag::Noun,
        "VBG" if matches!(previous, "NN" | "JJ") && ends_noun_phrase => Tag::Noun,
        "VBG" if previous == "NN" && next.starts_with("NN") => Tag::Noun,
        "JJ" if modifies && word.contains('-') => Tag::Adjective,
        _ if is_technical_name(word) && !penn.starts_with("NN") => Tag::ProperNoun,
        "NN" | "NNS" | "FW" => Tag::Noun,
        "NNP" | "NNPS" => Tag::ProperNoun,
        "JJ" | "JJR" | "JJS" => Tag::Adjective,
        "VB" | "VBD" | "VBG" | "VBN" | "VBP" | "VBZ" if is_auxiliary(rest) => Tag::Auxiliary,
        "VB" | "VBD" | "VBG" | "VBN" | "VBP" | "VBZ" => Tag::Verb,
        "MD" => Tag::Auxiliary,
        "RB" | "RBR" | "RBS" | "WRB" => Tag::Adverb,
        "PRP" | "PRP$" | "WP" | "WP$" | "EX" => Tag::Pronoun,
        "DT" | "WDT" if stands_alone(word, penn, next) => Tag::Pronoun,
        "DT" | "WDT" | "PDT" => Tag::Determiner,
        "IN" if word == "that" && (next.starts_with("VB") || next == "MD") => Tag::Pronoun,
        "IN" if is_subordinator(word, next) => Tag::Subordinator,
        "TO" if next.starts_with("VB") || next == "RB" => Tag::Particle,
        "IN" | "RP" | "TO" => Tag::Preposition,
        "CC" => Tag::Conjunction,
        "CD" | "LS" => Tag::Number,
        "POS" => Tag::Particle,
        "UH" => Tag::Interjection,
        _ => Tag::Other,
    }
}

/// Whether it is like `C++`, `Q3`, `.NET` or `L_C_D_`, which the model often takes for numbers.
fn is_technical_name(word: &str) -> bool {
    let name = word.strip_prefix('.').unwrap_or(word);
    name.starts_with(char::is_alphabetic)
        && (name != word || name.contains(|c: char| c.is_ascii_digit() || "+#_".contains(c)))
}

fn mark(word: &str, penn: &str) -> Tag {
    match word {
        "&" => Tag::Conjunction,
        "'" if penn == "POS" => Tag::Particle,
        _ if word.starts_with(|c| "$%+=<>^|~§©®°±×£€¥".contains(c)) => Tag::Symbol,
        _ => Tag::Punctuation,
    }
}

/// Words whose class is certain, and that newspapers taught the model badly or not at all.
fn closed_class(word: &str) -> Option<Tag> {
    Some(match word {
        "not" | "n't" => Tag::Particle,
        "cannot" => Tag::Auxiliary,
        "i" | "anybody" | "anyone" | "anything" | "everybody" | "everyone" | "everything"
        | "nobody" | "nothing" | "somebody" | "someone" | "something" => Tag::Pronoun,
        _ if is_interjection(word) => Tag::Interjection,
        "gonna" | "gotta" | "wanna" | "dunno" => Tag::Verb,
        "e.g." | "i.e." | "kinda" | "sorta" => Tag::Adverb,
        "etc" | "etc." | "et" | "al." => Tag::Other,
        _ => return None,
    })
}

/// *Be* always is; *have* and *do* are when another verb follows.
fn is_auxiliary(rest: &[Tagged<'_>]) -> bool {
    let mut following = rest[1..].iter().filter(|(_, penn)| !matches!(*penn, "RB" | "PRP"));
    let next = following.next().map_or("", |next| next.1);
    match rest[0].0 {
        "be" | "am" | "is" | "are" | "was" | "were" | "been" | "being" | "'s" | "'re" | "'m"
        | "'ve" | "'d" | "ai" => true,
        "have" | "has" | "had" | "having" => matches!(next, "VBN" | "VBD"),
        "do" | "does" | "did" => {
            matches!(next, "VB" | "VBP")
                || rest.get(1).is_some_and(|next| matches!(next.0, "not" | "n't"))
        }
        _ => false,
    }
}

/// Whether a determiner is without its noun, as in "this works".
fn stands_alone(word: &str, penn: &str, next: &str) -> bool {
    let before_noun = next.starts_with(['N', 'J']) || matches!(next, "CD" | "VBG" | "VBN" | "``");
    !before_noun && (penn == "WDT" || matches!(word, "this" | "that" | "these" | "those"))
}

fn is_subordinator(word: &str, next: &str) -> bool {
    match word {
        "although" | "if" | "that" | "though" | "unless" | "whereas" | "whether" | "while"
        | "so" => true,
        "because" => next != "IN",
        "after" | "as" | "before" | "once" | "since" | "until" => matches!(next, "PRP" | "EX"),
        _ => false,
    }
}
