//! Whether some words could be a speaker's name.

/// Words that introduce something in prose or in the header of an export.
const NOT_NAMES: &str = "abstract action actually agenda aim also attendees attention \
    background caution chapter conclusion conclusions created date decision decisions definition \
    description disclaimer duration edit error example examples exported fact figure finally first \
    fixme from generated goal hint important ingredients introduction item keywords kind language link \
    location look method methods minutes nb next no note notes objective ok okay option organizer \
    participants ps p.s. problem reason recorded recording remember reminder result results second \
    section so solution source speakers status step subject summary table third time tip title tl;dr \
    to today todo tomorrow topic transcript update url version warning well yes yesterday \
    monday tuesday wednesday thursday friday saturday sunday";

/// Words that may stand in lower case within a name.
const PARTICLES: &str =
    "al bin bint da das de del della den der di do dos du el ibn la le of ten ter van von y";

/// Words that show lower-case text to be the start of a sentence.
const FUNCTION_WORDS: &str = "a about and are as at be but by for he here here's i in is it it's like my \
    on one or our said say says she that that's the these they thing things this to was we were what with you";

const MOST_WORDS: usize = 6;
const MOST_LOOSE_WORDS: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    /// "Ana", "Dr. Ana de Souza", "Souza, Ana (she/her)", "SPEAKER_01".
    Proper,
    /// "ana", "ana's iPad", "+44 20 7946 0000": a name only if the other lines suggest so.
    Loose,
}

pub(crate) fn shape(name: &str) -> Option<Shape> {
    let (outside, _) = name.split_once(['(', '[', '|']).unwrap_or((name, ""));
    let is_balanced = name.matches(['(', '[']).count() == name.matches([')', ']']).count();
    let words: Vec<&str> = outside.split_whitespace().collect();
    let first = words.first()?.trim_end_matches(',');
    let is_phone_number = first.starts_with('+') && first.contains(|c: char| c.is_ascii_digit());
    if !(first.starts_with(char::is_alphabetic) || is_phone_number)
        || !is_balanced
        || words.len() > MOST_WORDS
        || outside.contains(['?', '!', ';', '=', '<', '>', '{', '`'])
        || name.ends_with(',')
        || is_in(NOT_NAMES, first)
        || words.iter().any(|word| is_year(word))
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

fn is_in(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| word.eq_ignore_ascii_case(listed))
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
        for name in
            ["", "Note", "Step 2", "She said", "The problem is", "Really?", "May 3, 2024", "12"]
        {
            assert_eq!(shape(name), None, "{name}");
        }
    }
}
