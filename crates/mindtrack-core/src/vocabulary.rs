use std::collections::{HashMap, HashSet};

use crate::{Candidate, Span, Word, phrase_key, single_spaced};

/// A user's own phrases: those to leave out, and terms to keep whole, with their aliases.
///
/// Phrases match by their [normal form](phrase_key), so case and number do not matter.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Vocabulary {
    stop: HashSet<String>,
    /// The name of the term that each key stands for.
    terms: HashMap<String, String>,
    /// The first letter of each key, which rules out most words cheaply.
    initials: HashSet<char>,
    longest_term_bytes: usize,
}

impl Vocabulary {
    /// Leaves this phrase out of keyphrases and maps. Its parts may stay.
    pub fn stop(&mut self, phrase: &str) {
        self.stop.extend(keys_of_entry(phrase));
    }

    /// Keeps `name` and each alias whole, and treats them as one thing under that name.
    pub fn term<'a>(&mut self, name: &'a str, aliases: impl IntoIterator<Item = &'a str>) {
        let keys = aliases.into_iter().chain([name]).flat_map(keys_of_entry);
        for key in keys.filter(|key| !key.is_empty() && !name.trim().is_empty()) {
            self.initials.extend(key.chars().next());
            self.longest_term_bytes = self.longest_term_bytes.max(key.len());
            self.terms.insert(key, single_spaced(name));
        }
    }

    /// Adds a stop list: one phrase a line. Blank lines and lines that start with `# ` are skipped.
    pub fn read_stop_list(&mut self, list: &str) {
        entries(list).for_each(|phrase| self.stop(phrase));
    }

    /// Adds a list of terms, one a line: `name`, or `name = alias, alias`.
    ///
    /// A tab, `|` or `: ` may stand for `=`. So may the first comma, so a name that holds one is
    /// written `Acme, Inc. =`. Blank lines and lines that start with `# ` are skipped.
    pub fn read_terms(&mut self, list: &str) {
        for line in entries(list) {
            let parted =
                ["=", "\t", "|", ": ", ","].into_iter().find_map(|mark| line.split_once(mark));
            let (name, aliases) = parted.unwrap_or((line, ""));
            self.term(name, aliases.split([',', ';', '|', '=', '\t']));
        }
    }

    /// Whether the phrase with this key is to be left out.
    pub fn is_stopped(&self, key: &str) -> bool {
        self.stop.contains(key)
    }

    /// The key of `phrase`, or that of the term it is an alias of, with that term's name.
    /// None if either is to be left out.
    pub fn identify(&self, phrase: &str) -> Option<(String, Option<&str>)> {
        let own = Some(phrase_key(phrase)).filter(|key| !self.is_stopped(key))?;
        let name = self.terms.get(&own).map(String::as_str);
        Some((name.map_or(own, phrase_key), name)).filter(|(key, _)| !self.is_stopped(key))
    }

    /// The terms among `words`, leftmost and longest first. `text_of` gives a span's text.
    pub fn find_terms<'a>(
        &self,
        words: &[Word],
        text_of: impl Fn(Span) -> &'a str,
    ) -> Vec<Candidate> {
        // A plural is at most this much longer than its singular.
        const PLURAL_BYTES: usize = 4;
        let mut terms = Vec::new();
        let mut start = if self.terms.is_empty() { words.len() } else { 0 };
        while let Some(first) = words.get(start) {
            let initial = single_spaced(text_of(first.span)).to_lowercase().chars().next();
            let mut bytes = 0;
            let longest = (start..words.len())
                .take_while(|&last| {
                    bytes += single_spaced(text_of(words[last].span)).len();
                    initial.is_some_and(|initial| self.initials.contains(&initial))
                        && bytes <= self.longest_term_bytes + PLURAL_BYTES
                })
                .map(|last| Candidate {
                    span: first.span.through(words[last].span),
                    words: start..last + 1,
                })
                .filter(|candidate| self.terms.contains_key(&phrase_key(text_of(candidate.span))))
                .last();
            start = longest.as_ref().map_or(start + 1, |term| term.words.end);
            terms.extend(longest);
        }
        terms
    }
}

/// A user may write the acronym "EKS" as `eks`, so an entry is also read as if it were no plural.
fn keys_of_entry(phrase: &str) -> [String; 2] {
    let phrase = single_spaced(phrase);
    let (start, last) = phrase.split_at(phrase.trim_end_matches(char::is_alphabetic).len());
    [phrase_key(&phrase), phrase_key(&(start.to_lowercase() + &last.to_uppercase()))]
}

fn entries(list: &str) -> impl Iterator<Item = &str> {
    let lines = list.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim);
    lines.filter(|line| !line.is_empty() && !line.starts_with("# "))
}

impl Candidate {
    /// `terms`, and those of `candidates` that touch no term, in text order.
    pub fn yielding_to(terms: &[Self], mut candidates: Vec<Self>) -> Vec<Self> {
        candidates.retain(|candidate| !terms.iter().any(|term| term.span.overlaps(candidate.span)));
        candidates.extend_from_slice(terms);
        candidates.sort_by_key(|candidate| candidate.span);
        candidates
    }
}
