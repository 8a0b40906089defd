//! The features of one occurrence, none of which reads past its sentence.

use std::ops::Range;

use mindtrack_core::Tag;
use mindtrack_net::{Count, Feature, Log, OneHot, features};
use ndarray::{Axis, s};

use super::candidates::key_chances;
use crate::Sentence;
use crate::lexicon::is_acronym;
use crate::words::{ChunkPart, KINDS, KeyPart, Observed, ROLES, SamRankScores, rarity};

/// The tags that tell where a keyphrase starts and ends.
const TAGS: [Tag; 6] =
    [Tag::Noun, Tag::ProperNoun, Tag::Adjective, Tag::Verb, Tag::Number, Tag::Preposition];

features! {
    /// What is known of a candidate where it occurs.
    pub struct OccurrenceFeatures {
        /// Set only in fitting, for texts whose keys came from a crowd. It soaks up the crowd's
        /// habit of marking many single words.
        pub is_crowd_labelled: bool,
        /// Every head's scores, averaged over its words.
        samrank: [Log; SamRankScores::WIDTH],
        /// The classifier's chances that its words have just these parts in a keyphrase.
        first_part: Log,
        last_part: Log,
        least_part: Log,
        least_part_plain: f32,
        all_parts: Log,
        /// The classifier's chances that its words are in any keyphrase.
        mean_topical: Log,
        least_topical: Log,
        most_topical: Log,
        given: f32,
        recurs: f32,
        salient: f32,
        kind: [f32; KINDS.len()],
        role: [f32; ROLES.len()],
        before: Neighbour,
        first: Edge,
        last: Edge,
        after: Neighbour,
        length: OneHot<4>,
        words: Count,
        sentence_words: Count,
        words_before: Count,
        rarity: f32,
        is_a_chunk: bool,
        ends_a_chunk: bool,
        is_within_a_chunk: bool,
        has_acronym: bool,
        has_hyphen: bool,
        opens_the_text: bool,
    }

    /// A candidate's first or last word.
    struct Edge {
        tag: [f32; TAGS.len()],
        continues_a_chunk: f32,
        rarity: f32,
    }

    /// The word before or after a candidate.
    struct Neighbour {
        tag: [f32; TAGS.len()],
        continues_a_chunk: f32,
        is_outside_keys: Log,
        topical: f32,
        is_opening_bracket: bool,
    }
}

impl OccurrenceFeatures {
    pub(super) fn new(sentence: &Sentence, observed: &Observed, words: Range<usize>) -> Self {
        let (first, last, length) = (words.start, words.end - 1, words.len() as f32);
        let scores = observed.scores.view().slice(s![words.clone(), ..]).sum_axis(Axis(0));
        let parts: Vec<f32> = key_chances(sentence, words.clone()).collect();
        let least_part = parts.iter().copied().fold(1.0, f32::min);
        let topical = || words.clone().map(|word| sentence.classes(word).topical);
        let (head, chunk) = (sentence.classes(last), sentence.chunk_at(last));
        let any = |holds: fn(&str) -> bool| words.clone().any(|word| holds(sentence.word(word)));
        Self {
            is_crowd_labelled: false,
            samrank: std::array::from_fn(|score| Log(scores[score] / length)),
            first_part: Log(parts[0]),
            last_part: Log(parts[parts.len() - 1]),
            least_part: Log(least_part),
            least_part_plain: least_part,
            all_parts: Log(parts.iter().product()),
            mean_topical: Log(topical().sum::<f32>() / length),
            least_topical: Log(topical().fold(1.0, f32::min)),
            most_topical: Log(topical().fold(0.0, f32::max)),
            given: head.given,
            recurs: head.recurs,
            salient: head.salient,
            kind: head.kind,
            role: head.role,
            before: Neighbour::new(sentence, first.checked_sub(1)),
            first: Edge::new(sentence, first),
            last: Edge::new(sentence, last),
            after: Neighbour::new(sentence, Some(last + 1)),
            length: OneHot(words.len() - 1),
            words: Count(words.len()),
            sentence_words: Count(sentence.words().len()),
            words_before: Count(first),
            rarity: rarity(&sentence.line, words.clone()),
            is_a_chunk: words == chunk,
            ends_a_chunk: words.end == chunk.end,
            is_within_a_chunk: chunk.contains(&first),
            has_acronym: any(is_acronym),
            has_hyphen: any(|word| word.contains('-')),
            opens_the_text: sentence.line.opens_document,
        }
    }
}

impl Edge {
    fn new(sentence: &Sentence, word: usize) -> Self {
        let classes = sentence.classes(word);
        Self {
            tag: TAGS.map(|tag| classes.chance_of(tag)),
            continues_a_chunk: classes.chunk[ChunkPart::Continues as usize],
            rarity: rarity(&sentence.line, word..word + 1),
        }
    }
}

impl Neighbour {
    fn new(sentence: &Sentence, word: Option<usize>) -> Self {
        let classes = sentence.classes(word);
        let is_inside = classes.key.iter().sum::<f32>() - classes.key[KeyPart::Outside as usize];
        Self {
            tag: TAGS.map(|tag| classes.chance_of(tag)),
            continues_a_chunk: classes.chunk[ChunkPart::Continues as usize],
            is_outside_keys: Log((1.0 - is_inside).max(0.0)),
            topical: classes.topical,
            is_opening_bracket: sentence.word(word) == "(",
        }
    }
}
