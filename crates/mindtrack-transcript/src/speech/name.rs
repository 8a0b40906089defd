//! Whether some words could be a speaker's name.

/// Words that introduce something in prose or in the header of an export.
const NOT_NAMES: &str = "\
    abstract action actually agenda also arguments attendees attention background caution chapter \
    conclusion conclusions cons created date decision decisions definition description disclaimer \
    duration edit error example examples exported fact figure finally first fixme from generated \
    goal hint important ingredients introduction item keywords language location method methods \
    minutes nb next note notes objective option organizer parameters participants problem pros ps \
    p.s. reason recorded recording remember reminder result results returns second section solution \
    source speakers status step subject summary table third time tip title tl;dr today todo \
    tomorrow topic transcript update url usage version warning what when where who why yesterday \
    monday tuesday wednesday thursday friday saturday sunday";

/// The same, but a longer name may start with them, as "So Yeon" does.
const NOT_WHOLE_NAMES: &str = "aim kind link look no ok okay so to well yes";

/// Words that may stand in lower case within a name.
const PARTICLES: &str =
    "al bin bint da das de del della den der di do dos du el ibn la le of ten ter van von y";

/// Words that show lower-case text to be the start of a sentence.
const FUNCTION_WORDS: &str = "\
    a about and are as at be but by for he here here's i in is it it's like my on one or our said \
    say says she that that's the these they thing things this to was we were what with you";

/// Words that number things, and not people.
const NUMBERED_THINGS: &str = "\
    appendix article bug case day episode exercise experiment issue lesson level page part phase \
    point pr proposal question release round rule scene session slide sprint stage task test \
    ticket week";
/// Nobody but a program numbers this many people, and it calls them speakers.
const MOST_NUMBERED_PEOPLE: u32 = 30;

pub(crate) const MOST_BYTES: usize = 100;
const MOST_WORDS: usize = 6;
const MOST_LOOSE_WORDS: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    /// "Ana", "Dr. Ana de Souza", "Souza, Ana (she/her)", "SPEAKER_01".
    Proper,
    /// "ana", "ana's iPad", "+44 20 7946 0000": a name only if the other lines suggest so.
    Loose,
    /// "0xfeed", "Note", "🤓": a name only where a program has put one.
    Odd,
}

pub(crate) fn shape(name: &str) -> Option<Shape> {
    let fits =
        (1..=MOST_BYTES).contains(&name.len()) && name.split_whitespace().count() <= 2 * MOST_WORDS;
    fits.then(|| usual_shape(name).unwrap_or(Shape::Odd))
}

pub(crate) fn is_usual(name: &str) -> bool {
    shape(name).is_some_and(|shape| shape != Shape::Odd)
}

/// "speaker 0", "SPEAKER_01", "spk2", and "speaker ?" for one that could not be told.
pub(crate) fn is_numbered_speaker(name: &str) -> bool {
    let role = name.trim_end_matches(|c: char| c.is_ascii_digit() || " _#?".contains(c));
    role.len() < name.len() && is_in("speaker spk participant", role)
}

fn usual_shape(name: &str) -> Option<Shape> {
    if is_numbered_speaker(name) {
        return Some(Shape::Proper);
    }
    let (outside, _) = name.split_once(['(', '[', '|']).unwrap_or((name, ""));
    let is_balanced = name.matches(['(', '[']).count() == name.matches([')', ']']).count();
    let words: Vec<&str> = outside.split_whitespace().collect();
    let first = words.first()?.trim_end_matches(',');
    let is_phone_number = first.starts_with('+') && first.contains(|c: char| c.is_ascii_digit());
    if !(first.starts_with(char::is_alphabetic) || is_phone_number)
        || !is_balanced
        || words.len() > MOST_WORDS
        || outside.contains(['?', '!', ';', '=', '<', '>', '{', '`', '*'])
        || name.ends_with(',')
        || is_in(NOT_NAMES, first)
        || is_in(NOT_WHOLE_NAMES, name)
        || words.iter().any(|word| is_year(word))
        || !is_phone_number && words[1..].iter().any(|word| numbers_a_thing(first, word))
    {
        return None;
    }
    let is_proper = |word: &&str| {
        !word.starts_with(char::is_lowercase)
            || is_in(PARTICLES, word)
            || word.contains(['\'', '’', '-']) && word.contains(char::is_uppercase)
    };
    if words.iter().all(is_proper) && !first.starts_with(char::is_lowercase) && !is_phone_number {
        return Some(Shape::Proper);
    }
    let is_short = words.len() <= MOST_LOOSE_WORDS || is_phone_number;
    (is_short && !words.iter().any(|word| is_in(FUNCTION_WORDS, word))).then_some(Shape::Loose)
}

/// Whether these words are a name, and not a pronoun that merely starts a sentence.
pub(crate) fn is_somebody(words: &str) -> bool {
    shape(words) == Some(Shape::Proper) && !is_in(FUNCTION_WORDS, words)
}

pub(crate) fn is_in(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| word.eq_ignore_ascii_case(listed))
}

fn numbers_a_thing(kind: &str, word: &str) -> bool {
    let number = word.trim_start_matches('#').parse::<u32>();
    number.is_ok_and(|number| number > MOST_NUMBERED_PEOPLE || is_in(NUMBERED_THINGS, kind))
}

fn is_year(word: &str) -> bool {
    word.get(..4)
        .and_then(|digits| digits.parse().ok())
        .is_some_and(|year: u16| (1990..2100).contains(&year))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_names_from_prose() {
        for name in [
            "Q",
            "So Yeon Park",
            "Dr. Ana de Souza",
            "Souza, Ana (she/her) [Guest]",
            "SPEAKER_01",
            "李明",
            "Ana | design team",
            "Jo d'Arcy",
        ] {
            assert_eq!(shape(name), Some(Shape::Proper), "{name}");
        }
        for name in ["ana", "ana's iPad", "Unknown speaker", "+44 20 7946 0000"] {
            assert_eq!(shape(name), Some(Shape::Loose), "{name}");
        }
        for name in [
            "Issue 4",
            "RFC 822",
            "Note",
            "Step 2",
            "She said",
            "The problem is",
            "Really?",
            "May 3, 2024",
            "12",
        ] {
            assert_eq!(shape(name), Some(Shape::Odd), "{name}");
        }
    }
}
