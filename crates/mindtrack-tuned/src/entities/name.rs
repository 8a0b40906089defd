//! What the words of two names say of whether they can be of one entity.

use serde::{Deserialize, Serialize};

use crate::lexicon::is_title;

/// The words of a mention, in normal form.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Name {
    /// Never empty, and without the titles.
    words: Vec<String>,
    /// The last of those before it: "Dr", "Prime Minister", "actor".
    title: Option<String>,
    /// Whether it picks its entity out by itself, as "Canada" and "Q3" do.
    pub is_proper: bool,
    /// Whether it is one of the user's terms.
    pub is_term: bool,
}

/// How a name stands to an earlier one, from the closest to the furthest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kinship {
    /// The same words, apart from titles and initials.
    Same,
    /// One is made of the other's initials.
    Acronym,
    /// It has only some of the earlier one's words.
    Shorter,
    /// It has all of them, and more.
    Longer,
    /// No word is shared, so it may describe the other: "Alice", "the girl".
    Unrelated,
    /// They cannot be of one entity.
    Conflict,
}

impl Name {
    /// `key` and `label` have the same words. Those in lower case before a person's name are titles.
    pub fn new(key: &str, label: &str, is_proper: bool, is_person: bool) -> Self {
        let mut words: Vec<String> = key.split(' ').map(|word| word.replace('.', "")).collect();
        let last = words.len() - 1;
        let describes = |written: &str| is_person && written.starts_with(char::is_lowercase);
        let can_have_title = is_proper && !is_title(&words[last]);
        let titles = (words.iter().zip(label.split(' ')).take(last).enumerate()).filter(
            |(_, (word, written))| can_have_title && (is_title(word) || describes(written)),
        );
        let first = titles.last().map_or(0, |(title, _)| title + 1);
        let title = words.drain(..first).next_back();
        let is_proper = is_proper || key.contains(char::is_numeric);
        Self { words, title, is_proper, is_term: false }
    }

    pub fn words(&self) -> &[String] {
        &self.words
    }

    pub fn head(&self) -> &str {
        self.words.last().map_or("", String::as_str)
    }

    pub fn has_title(&self) -> bool {
        self.title.is_some()
    }

    /// The first letters of its words and of their hyphenated parts, if there are several.
    pub fn acronym(&self) -> Option<String> {
        let parts = self.words.iter().flat_map(|word| word.split('-'));
        let initials: String = parts.filter_map(|part| part.chars().next()).collect();
        initials.chars().nth(1).is_some().then_some(initials)
    }

    /// Its words that `other` lacks.
    pub fn beyond<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a str> {
        let is_shared = move |(ours, word): (usize, &String)| {
            other.words.iter().enumerate().any(|(theirs, own)| {
                // A letter before a surname is an initial, and the one in "Plan B" is not.
                let are_given_names = ours + 1 < self.words.len() && theirs + 1 < other.words.len();
                word == own || are_given_names && (is_initial(word, own) || is_initial(own, word))
            })
        };
        let words = self.words.iter().enumerate();
        words.filter(move |&word| !is_shared(word)).map(|(_, word)| word.as_str())
    }

    pub fn kinship(&self, earlier: &Self) -> Kinship {
        let [ours, theirs] = [self.beyond(earlier).count(), earlier.beyond(self).count()];
        let is_negated = |name: &Self| name.words[0] == "no";
        // Only a whole name shows that "Dr" and "Senator" are one person's titles.
        let have_other_titles =
            self.title.as_ref().zip(earlier.title.as_ref()).is_some_and(|(a, b)| a != b)
                && self.words.len().min(earlier.words.len()) == 1;
        match (ours, theirs) {
            _ if self.is_term && earlier.is_term && self != earlier => Kinship::Conflict,
            _ if have_other_titles || is_negated(self) != is_negated(earlier) => Kinship::Conflict,
            (0, 0) if self.head() == earlier.head() => Kinship::Same,
            (0, 0) => Kinship::Conflict,
            (0, _) => Kinship::Shorter,
            (_, 0) => Kinship::Longer,
            _ if self.abbreviates(earlier) || earlier.abbreviates(self) => Kinship::Acronym,
            _ if ours < self.words.len() || self.is_proper && earlier.is_proper => {
                Kinship::Conflict
            }
            _ => Kinship::Unrelated,
        }
    }

    fn abbreviates(&self, long: &Self) -> bool {
        matches!(&self.words[..], [only] if self.is_proper && Some(only) == long.acronym().as_ref())
    }

    /// Takes in another form of this name, so that whatever conflicts with either conflicts with it.
    pub fn absorb(&mut self, other: &Self) {
        let is_fuller =
            |ours: &Self, theirs: &Self| ours.words.concat().len() > theirs.words.concat().len();
        if is_fuller(other, self) && !self.is_term || other.is_term {
            self.words.clone_from(&other.words);
        }
        self.title = self.title.take().or_else(|| other.title.clone());
        self.is_proper |= other.is_proper;
        self.is_term |= other.is_term;
    }
}

fn is_initial(letter: &str, word: &str) -> bool {
    letter.chars().count() == 1
        && letter.starts_with(char::is_alphabetic)
        && word.starts_with(letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(written: &str) -> Name {
        let is_proper = written.rsplit(' ').next().unwrap().starts_with(char::is_uppercase);
        Name::new(&written.to_lowercase(), written, is_proper, written.ends_with("Okafor"))
    }

    #[track_caller]
    fn assert_kinship(kinship: Kinship, pairs: &[(&str, &str)]) {
        for (earlier, later) in pairs {
            assert_eq!(name(later).kinship(&name(earlier)), kinship, "{earlier}, {later}");
        }
    }

    #[test]
    fn names_that_differ_in_a_word_conflict() {
        let pairs = [
            ("East Timor", "West Timor"),
            ("Gate A", "Gate B"),
            ("Plan B", "Plan Beta"),
            ("v1", "v2"),
            ("inner wall", "outer wall"),
            ("Norway", "Sweden"),
            ("Mr Okafor", "Mrs Okafor"),
            ("A. Okafor", "Ben Okafor"),
            ("Prime Minister", "Foreign Minister"),
            ("camera", "no camera"),
        ];
        assert_kinship(Kinship::Conflict, &pairs);
    }

    #[test]
    fn titles_initials_and_short_forms_do_not() {
        let same = [("Ada Okafor", "A. Okafor"), ("Dr. Ada Okafor", "Senator Ada Okafor")];
        assert_kinship(Kinship::Same, &same);
        let shorter =
            [("Ada Okafor", "Dr. Okafor"), ("actor Ada Okafor", "Ada"), ("red van", "van")];
        assert_kinship(Kinship::Shorter, &shorter);
        assert_kinship(Kinship::Acronym, &[("United Nations", "U.N."), ("RTT", "round-trip time")]);
        assert_kinship(Kinship::Unrelated, &[("Ada Okafor", "engineer"), ("van", "vehicle")]);
    }

    #[test]
    fn a_name_keeps_the_conflicts_of_its_other_forms() {
        let mut known = name("Mr Okafor");
        known.absorb(&name("Ben Okafor"));
        let kinships = ["Mrs Okafor", "Ada Okafor", "Ben"].map(|later| name(later).kinship(&known));
        assert_eq!(kinships, [Kinship::Conflict, Kinship::Conflict, Kinship::Shorter]);
    }

    #[test]
    fn two_terms_conflict_even_if_one_is_part_of_the_other() {
        let term = |written| Name { is_term: true, ..name(written) };
        assert_eq!(term("Atlas").kinship(&term("Atlas Pro")), Kinship::Conflict);
    }
}
