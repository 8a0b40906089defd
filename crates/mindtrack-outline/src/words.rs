//! The text as a run of numbered words, on which every distance in this crate is measured.

use std::ops::Range;

use mindtrack_chunk::is_stop_word;
use mindtrack_core::{TopicMap, word_stem};
use rustc_hash::{FxHashMap, FxHashSet};

/// Sounds that fill a pause.
const HESITATIONS: &[&str] =
    &["ah", "eh", "em", "er", "erm", "hm", "hmm", "huh", "mhm", "mm", "oh", "uh", "uhm", "um"];

/// Words that conversation is full of, whatever its subject.
const SMALL_TALK: &str = "actually alright anyway basically bit bunch cause cool couple course \
    definitely dunno exactly fact fine get gets getting go goes going gonna good got gotta great \
    guess guy guys hello idea ideas kay kind kinda know let like little look looking lot lots make \
    maybe mean need nice obviously ok okay point pretty probably put quite really right said say \
    saying see sorry sort stuff sure take talk talked talking thank thanks thing things think \
    thinking thought today try trying wanna want way well yeah yep yes yup";

/// Words that may belong to a subject, but more often to the meeting or to any subject at all.
const GENERAL: &str = "afternoon agenda answer anybody anyone anything area aspect case \
    certain chair colleague comment current day different discussion eight end evening everybody \
    everyone everything example first five four honourable hour important instance issue item \
    lady last madam main meeting member minute moment month morning mr mrs new next nine number \
    one part particular people person place possible problem question reason regard \
    second sense seven six slide somebody someone something start ten term three time topic two \
    type use week work year";

/// A sentence that starts with one of these leans on the sentence before it.
const LEANING: &str = "although and because but cause he her his it it's its no or otherwise she \
    that that's their them then these they they're this those though which yeah yes";

/// Whether `word` is in a list parted by spaces.
pub(crate) fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The words of `text` as written, without punctuation.
pub(crate) fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let is_joiner = |c| matches!(c, '\'' | '’' | '_');
    text.split(move |c: char| !c.is_alphanumeric() && !is_joiner(c))
        .map(move |word| word.trim_matches(is_joiner))
        .filter(|word| !word.is_empty())
}

fn normal_form(word: &str) -> String {
    word.to_lowercase().replace('’', "'")
}

/// The stem of a word in normal form, if the word can tell one subject from another.
fn content_stem(form: &str) -> Option<String> {
    let bare = form.split('\'').next().unwrap_or(form);
    let is_empty = bare.len() < 2
        || form.ends_with("n't")
        || !bare.contains(char::is_alphabetic)
        || HESITATIONS.contains(&bare)
        || is_stop_word(bare)
        || is_listed(SMALL_TALK, bare);
    (!is_empty).then(|| word_stem(bare))
}

/// The stems of those words of `text` that can tell one subject from another, in order.
///
/// ```
/// let stems = mindtrack_outline::content_stems("Um, I think the batteries leaked.");
/// assert_eq!(stems, ["batteri", "leak"]);
/// ```
pub fn content_stems(text: &str) -> Vec<String> {
    tokens(text).filter_map(|word| content_stem(&normal_form(word))).collect()
}

/// The words of a map's sentences.
pub(crate) struct Words<'a> {
    /// Each distinct spelling, with its number.
    spellings: FxHashMap<&'a str, usize>,
    /// By spelling: the word in lower case, and the number of its stem.
    entries: Vec<(String, Option<usize>)>,
    /// By position: the spelling.
    spelled: Vec<usize>,
    /// By position: the number of a content word's stem.
    pub stems: Vec<Option<usize>>,
    /// How many distinct stems there are.
    pub stem_count: usize,
    /// By sentence: the position of its first word. One more entry holds the total.
    pub starts: Vec<usize>,
}

impl<'a> Words<'a> {
    pub fn new(map: &'a TopicMap) -> Self {
        let (mut spellings, mut stem_numbers) = (FxHashMap::default(), FxHashMap::default());
        let (mut entries, mut spelled, mut starts) = (Vec::new(), Vec::new(), vec![0]);
        for sentence in &map.sentences {
            for word in tokens(sentence.span.of(&map.text)) {
                spelled.push(*spellings.entry(word).or_insert_with(|| {
                    let (form, next) = (normal_form(word), stem_numbers.len());
                    let stem = content_stem(&form).map(|s| *stem_numbers.entry(s).or_insert(next));
                    entries.push((form, stem));
                    entries.len() - 1
                }));
            }
            starts.push(spelled.len());
        }
        let stems = spelled.iter().map(|&spelling| entries[spelling].1).collect();
        Self { spellings, entries, spelled, stems, stem_count: stem_numbers.len(), starts }
    }

    pub fn len(&self) -> usize {
        self.spelled.len()
    }

    /// The positions of the words of these sentences.
    pub fn of(&self, sentences: Range<usize>) -> Range<usize> {
        let start = |sentence: usize| self.starts.get(sentence).copied().unwrap_or(self.len());
        start(sentences.start)..start(sentences.end.max(sentences.start))
    }

    /// The word at `position`, in lower case.
    pub fn form(&self, position: usize) -> &str {
        &self.entries[self.spelled[position]].0
    }

    /// Every word, in lower case.
    pub fn forms(&self) -> Vec<&str> {
        (0..self.len()).map(|position| self.form(position)).collect()
    }

    /// Whether what starts at `position` leans on what was said before it, as "but" or "it" does.
    pub fn leans_back(&self, position: usize) -> bool {
        let first = (position..self.len()).take(3).find(|&position| !self.is_hesitation(position));
        first.is_some_and(|first| is_listed(LEANING, self.form(first)))
    }

    pub fn is_hesitation(&self, position: usize) -> bool {
        HESITATIONS.contains(&self.form(position))
    }

    /// The stems of the content words at these positions.
    pub fn stems_at(&self, positions: Range<usize>) -> impl Iterator<Item = usize> + '_ {
        self.stems[positions].iter().flatten().copied()
    }

    /// The distinct stems of a phrase from the text, in order.
    pub fn stems_of(&self, phrase: &str) -> Vec<usize> {
        let mut seen = FxHashSet::default();
        tokens(phrase)
            .filter_map(|word| self.entries[*self.spellings.get(word)?].1)
            .filter(|&stem| seen.insert(stem))
            .collect()
    }

    /// By stem, up to 1: how particular a word it is. Longer words are rarer, and say more.
    pub fn specificity(&self) -> Vec<f32> {
        let general: FxHashSet<_> = GENERAL.split(' ').collect();
        let mut specificity = vec![0.0_f32; self.stem_count];
        let mut is_general = vec![false; self.stem_count];
        for (spelling, &entry) in &self.spellings {
            let (form, Some(stem)) = &self.entries[entry] else { continue };
            let is_acronym = spelling.chars().filter(char::is_ascii_uppercase).count() > 1;
            let length = form.len().clamp(if is_acronym { 8 } else { 5 }, 10);
            specificity[*stem] = specificity[*stem].max((length as f32 / 10.0).powi(2));
            is_general[*stem] |= general.contains(form.strip_suffix('s').unwrap_or(form));
        }
        let words = specificity.into_iter().zip(is_general);
        words.map(|(own, is_general)| if is_general { 0.25 * own } else { own }).collect()
    }

    /// By stem: how far it is from occurring in every block of this many words.
    pub fn rarity(&self, block: usize) -> Vec<f32> {
        let mut blocks = vec![(0_u32, usize::MAX); self.stem_count];
        for (position, stem) in self.stems.iter().enumerate() {
            if let Some(stem) = *stem
                && blocks[stem].1 != position / block
            {
                blocks[stem] = (blocks[stem].0 + 1, position / block);
            }
        }
        let total = self.len().div_ceil(block) as f32;
        blocks.into_iter().map(|(count, _)| ((total + 1.0) / count as f32).ln()).collect()
    }
}
