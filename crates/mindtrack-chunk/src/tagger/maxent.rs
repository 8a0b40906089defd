//! A maximum-entropy tagger with beam search (Ratnaparkhi, 1996), for Penn Treebank tags.

use std::hash::{DefaultHasher, Hasher};
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::data::{TaggerData, damaged};

const BEAM: usize = 3;
/// A set of tags is one `u64`.
const MAX_TAGS: usize = 64;
/// What the model calls the words before and after a sentence.
const BEFORE: &str = "*SB*";
const AFTER: &str = "*SE*";

type Scores = [f32; MAX_TAGS];

pub(super) struct Maxent {
    labels: Vec<String>,
    /// Where each feature's entries are, by its hash.
    features: FxHashMap<u64, Range<u32>>,
    /// A tag, and a feature's weight for it.
    entries: Vec<(u8, f32)>,
    /// The tags that a frequent word may have.
    dictionary: FxHashMap<Box<str>, u64>,
}

/// The best tags so far that end in these two.
#[derive(Clone, Copy)]
struct Path {
    tag: usize,
    before: Option<usize>,
    /// Its place in the beam of the word before.
    parent: usize,
    log_probability: f32,
}

impl Maxent {
    pub fn new(TaggerData { model, dictionary }: TaggerData<'_>) -> Result<Self, bincode::Error> {
        let mut end = 0_u32;
        let features = model.features.iter().map(|&(hash, count)| {
            let start = end;
            end = end.saturating_add(count.into());
            (hash, start..end)
        });
        let features: FxHashMap<_, _> = features.collect();
        let is_sound = (1..MAX_TAGS).contains(&model.labels.len())
            && [model.outcomes.len(), model.weights.len()] == [end as usize; 2]
            && model.outcomes.iter().all(|&tag| usize::from(tag) < model.labels.len());
        if !is_sound {
            return Err(damaged("its tagger's tables do not agree"));
        }
        if !features.contains_key(&hash(&["default"])) {
            return Err(damaged("its features are hashed otherwise than by this Rust version"));
        }
        let weights = model.weights.iter().map(|&bits| f32::from_bits(u32::from(bits) << 16));
        let number = |tag: &&str| model.labels.iter().position(|label| label == tag);
        let set = |tags: &[&str]| tags.iter().filter_map(number).fold(0, |set, tag| set | 1 << tag);
        Ok(Self {
            labels: model.labels.iter().map(|&label| label.to_owned()).collect(),
            features,
            entries: model.outcomes.iter().copied().zip(weights).collect(),
            dictionary: dictionary
                .iter()
                .map(|(word, tags)| ((*word).into(), set(tags)))
                .filter(|(_, set)| *set != 0)
                .collect(),
        })
    }

    /// Whether the model was trained on `word`, in this case.
    pub fn knows(&self, word: &str) -> bool {
        self.dictionary.contains_key(word)
    }

    /// The Penn tag of each word.
    pub fn tag(&self, words: &[&str]) -> Vec<&str> {
        let mut beams: Vec<Vec<Path>> = Vec::with_capacity(words.len());
        for at in 0..words.len() {
            let scores = self.word_scores(words, at);
            let allowed = self.dictionary.get(words[at]).copied().unwrap_or(u64::MAX);
            let mut beam = Vec::new();
            match beams.last() {
                None => self.extend(None, scores, allowed, &mut beam),
                Some(paths) => (paths.iter().enumerate())
                    .for_each(|path| self.extend(Some(path), scores, allowed, &mut beam)),
            }
            beams.push(beam);
        }
        let mut place = 0;
        let backwards = beams.iter().rev().map(|beam| {
            let path = beam[place];
            place = path.parent;
            self.labels[path.tag].as_str()
        });
        let mut tags: Vec<_> = backwards.collect();
        tags.reverse();
        tags
    }

    /// Offers `beam`, which is sorted best first, each way to go on from `path`.
    fn extend(
        &self,
        path: Option<(usize, &Path)>,
        mut scores: Scores,
        allowed: u64,
        beam: &mut Vec<Path>,
    ) {
        if let Some((_, path)) = path {
            let last = &self.labels[path.tag];
            self.add(&["t=", last], &mut scores);
            if let Some(before) = path.before {
                self.add(&["t2=", &self.labels[before], ",", last], &mut scores);
            }
        }
        let scores = &scores[..self.labels.len()];
        let total = scores.iter().map(|score| score.exp()).sum::<f32>().ln();
        let so_far = path.map_or(0.0, |(_, path)| path.log_probability);
        for (tag, score) in scores.iter().enumerate().filter(|(tag, _)| allowed >> tag & 1 == 1) {
            let log_probability = so_far + score - total;
            let place = beam.partition_point(|better| better.log_probability >= log_probability);
            if place < BEAM {
                let (parent, before) = path.map_or((0, None), |(at, path)| (at, Some(path.tag)));
                beam.truncate(BEAM - 1);
                beam.insert(place, Path { tag, before, parent, log_probability });
            }
        }
    }

    /// The sum of the features that do not depend on earlier tags.
    fn word_scores(&self, words: &[&str], at: usize) -> Scores {
        let mut scores = [0.0; MAX_TAGS];
        let mut add = |feature: &[&str]| self.add(feature, &mut scores);
        let word = words[at];
        add(&["default"]);
        add(&["w=", word]);
        for length in 1..=4 {
            let end = word.char_indices().nth(length).map_or(word.len(), |(end, _)| end);
            let start = word.char_indices().nth_back(length - 1).map_or(0, |(start, _)| start);
            add(&["pre=", &word[..end]]);
            add(&["suf=", &word[start..]]);
        }
        if word.contains('-') {
            add(&["h"]);
        }
        if word.bytes().any(|byte| byte.is_ascii_uppercase()) {
            add(&["c"]);
        }
        if word.bytes().any(|byte| byte.is_ascii_digit()) {
            add(&["d"]);
        }
        let before = |steps: usize| at.checked_sub(steps).map_or(BEFORE, |at| words[at]);
        let after = |steps: usize| words.get(at + steps).copied().unwrap_or(AFTER);
        add(&["p=", before(1)]);
        add(&["n=", after(1)]);
        if at > 0 {
            add(&["pp=", before(2)]);
        }
        if at + 1 < words.len() {
            add(&["nn=", after(2)]);
        }
        scores
    }

    fn add(&self, feature: &[&str], scores: &mut Scores) {
        if let Some(range) = self.features.get(&hash(feature)) {
            for &(tag, weight) in &self.entries[range.start as usize..range.end as usize] {
                scores[usize::from(tag)] += weight;
            }
        }
    }
}

/// The hash of the joined parts as one `str`, by which the data file names a feature.
fn hash(parts: &[&str]) -> u64 {
    let mut hasher = DefaultHasher::new();
    parts.iter().for_each(|part| hasher.write(part.as_bytes()));
    hasher.write_u8(0xff);
    hasher.finish()
}
