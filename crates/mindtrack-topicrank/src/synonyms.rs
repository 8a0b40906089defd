//! Phrases that say the same in other words, which is stricter than sharing a topic.

use mindtrack_chunk::is_stop_word;
use mindtrack_core::phrase_key;
use rustc_hash::FxHashMap;

use crate::WordNet;
use crate::senses::Chooser;

impl WordNet {
    /// For each noun phrase, the index of the first one that means the same, which may be its own.
    ///
    /// Two phrases mean the same if their last words have one sense in `context`, the text that
    /// they come from, and their other words are equal. So "red car" goes with "red automobile",
    /// and with neither "blue car" nor "red vehicle".
    pub fn first_synonyms(&self, phrases: &[&str], context: &str) -> Vec<usize> {
        let mut chooser = Chooser::new(self, context);
        let mut firsts = FxHashMap::default();
        let first = |(index, phrase): (usize, &&str)| {
            let key = phrase_key(phrase);
            let (modifiers, core) = key.rsplit_once(' ').unwrap_or(("", &key));
            // WordNet would read "he" as helium.
            let forms = if is_stop_word(core) { Vec::new() } else { self.forms(core) };
            let sense = chooser.choose(phrase, core, &self.senses(&forms, false));
            sense.map_or(index, |sense| {
                *firsts.entry((modifiers.to_owned(), sense)).or_insert(index)
            })
        };
        phrases.iter().enumerate().map(first).collect()
    }
}
