//! Greedy clustering by the meaning of each phrase's last word (Nokkeaw and Kongkachandra, §III).
//!
//! The paper takes the first phrase left and draws every related phrase to it. So each phrase goes
//! to the earliest topic whose first phrase is related, which an index finds in one pass.

use mindtrack_chunk::is_stop_word;
use mindtrack_core::{Join, JoinReason};
use rustc_hash::FxHashMap;

use crate::clustering::Phrase;
use crate::senses::Chooser;
use crate::wordnet::Sense;
use crate::{Senses, WordNet};

/// Something that the first phrase of a topic has, and by which later phrases find it.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Form(String),
    Sense(Sense),
    /// A word that can replace it.
    Synonym(String),
}

/// The keys that lead to a phrase's relatives, with what the phrase is to each, the closest first.
type Expansion = Vec<(Key, JoinReason)>;

/// One join for each phrase that is not the first of its topic.
pub(crate) fn joins(
    wordnet: &WordNet,
    senses: Senses,
    phrases: &[Phrase<'_>],
    context: &str,
) -> Vec<Join> {
    let mut chooser = (senses == Senses::InContext).then(|| Chooser::new(wordnet, context));
    let mut topics: FxHashMap<Key, usize> = FxHashMap::default();
    let mut joins = Vec::new();
    for (member, phrase) in phrases.iter().enumerate() {
        let expansion = expand(wordnet, chooser.as_mut(), *phrase);
        let related = expansion.iter().filter_map(|(key, reason)| {
            Some(Join { member, with: *topics.get(key)?, reason: *reason })
        });
        match related.min_by_key(|join| join.with) {
            Some(join) => joins.push(join),
            None => {
                let is_own = |reason| matches!(reason, JoinReason::SameStem | JoinReason::Synonym);
                let own = expansion.into_iter().filter(|(_, reason)| is_own(*reason));
                topics.extend(own.map(|(key, _)| (key, member)));
            }
        }
    }
    // A shared sense reads as a synonym, but it may be the very same word.
    for join in joins.iter_mut().filter(|join| join.reason == JoinReason::Synonym) {
        let [a, b] = [join.member, join.with].map(|at| wordnet.forms(core(phrases[at].text)));
        if a.iter().any(|form| b.contains(form)) {
            join.reason = JoinReason::SameStem;
        }
    }
    joins
}

/// The last word.
fn core(phrase: &str) -> &str {
    phrase.split_whitespace().next_back().unwrap_or_default()
}

fn expand(wordnet: &WordNet, chooser: Option<&mut Chooser<'_>>, phrase: Phrase<'_>) -> Expansion {
    let core = core(phrase.text);
    let forms = wordnet.forms(core);
    // WordNet would read "he" as helium.
    let is_listed = !is_stop_word(core);
    let mut senses = wordnet.senses(if is_listed { &forms } else { &[] }, phrase.ends_in_adjective);
    let mut expansion = Expansion::new();
    let by_word = match chooser {
        Some(chooser) if !senses.is_empty() => {
            senses = Vec::from_iter(chooser.choose(phrase.text, core, &senses));
            false
        }
        _ => true,
    };
    let entries: Vec<_> = senses.iter().map(|&sense| wordnet.entry(sense)).collect();
    if by_word {
        expansion.extend(forms.into_iter().map(|form| (Key::Form(form), JoinReason::SameStem)));
        // "Student" and "learner" share no sense, but either can be replaced by "scholar".
        let words = entries.iter().flat_map(|entry| &entry.words);
        expansion
            .extend(words.map(|word| (Key::Synonym(word.to_lowercase()), JoinReason::Synonym)));
    }
    let mut add = |senses: &[Sense], reason: JoinReason| {
        expansion.extend(senses.iter().map(|&sense| (Key::Sense(sense), reason)));
    };
    add(&senses, JoinReason::Synonym);
    entries.iter().for_each(|entry| add(&entry.hyponyms, JoinReason::Hypernym));
    entries.iter().for_each(|entry| add(&entry.hypernyms, JoinReason::Hyponym));
    expansion
}
