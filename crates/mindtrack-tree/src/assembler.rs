//! Keeps each sentence's best phrases and, recursively, those that they link to.
//!
//! The paper walks backwards from the last sentence. The set that it keeps does not depend on the
//! order, so this builds the same set forwards, as the sentences arrive.

use std::num::ParseIntError;
use std::str::FromStr;

use mindtrack_core::{MapSentence, Span};

use crate::things::Things;
use crate::{Alternatives, Link, Phrase, Role};

/// How many phrases of each sentence are kept for their own sake.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// Those that speak of its best few things.
    Top(usize),
    /// Every candidate.
    All,
}

impl Default for Keep {
    fn default() -> Self {
        Self::Top(3)
    }
}

impl FromStr for Keep {
    type Err = ParseIntError;

    /// Reads a number, or `all`.
    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        if text.eq_ignore_ascii_case("all") { Ok(Self::All) } else { text.parse().map(Self::Top) }
    }
}

/// A phrase as the assembler remembers it. Links are indexes among all phrases.
#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub span: Span,
    pub sentence: usize,
    pub thing: Option<usize>,
    pub score: f32,
    pub same_as: Option<usize>,
    pub source: Option<usize>,
    pub confidence: f32,
    pub relation: Option<Span>,
    pub is_kept: bool,
    is_unresolved: bool,
}

/// Builds a topic map from linked phrases, a sentence at a time, in constant time for each.
#[derive(Debug, Clone)]
pub struct Assembler {
    keep: Keep,
    links_repeats: bool,
    pub(crate) sentences: Vec<MapSentence>,
    /// Where each sentence's entries begin.
    starts: Vec<usize>,
    pub(crate) entries: Vec<Entry>,
    pub(crate) things: Things,
    /// The thing behind each node but the root.
    pub(crate) nodes: Vec<usize>,
}

impl Assembler {
    /// An assembler with no sentences yet.
    pub fn new(keep: Keep) -> Self {
        Self {
            keep,
            links_repeats: false,
            sentences: Vec::new(),
            starts: Vec::new(),
            entries: Vec::new(),
            things: Things::default(),
            nodes: Vec::new(),
        }
    }

    /// Also gives a repeated name a `same_as` link to its thing's latest mention, however far back,
    /// and favours things that recur as topics.
    pub fn linking_repeats(self) -> Self {
        Self { links_repeats: true, ..self }
    }

    /// Whether no sentence has been added yet.
    pub fn is_empty(&self) -> bool {
        self.sentences.is_empty()
    }

    /// Adds the next sentence, and chooses its topic. A link to no earlier phrase is ignored.
    pub fn push(&mut self, sentence: MapSentence, phrases: Vec<Phrase>) {
        self.add(sentence, phrases);
    }

    /// As [`push`](Self::push), returning the entries that were newly kept.
    pub(crate) fn add(&mut self, mut sentence: MapSentence, phrases: Vec<Phrase>) -> Vec<usize> {
        let start = self.entries.len();
        self.starts.push(start);
        phrases.into_iter().for_each(|phrase| self.enter(phrase));

        let mut ranked: Vec<usize> =
            (start..self.entries.len()).filter(|&entry| self.is_subject(entry)).collect();
        ranked.sort_by(|&a, &b| self.entries[b].score.total_cmp(&self.entries[a].score));
        let mut best_things = Vec::new();
        for thing in ranked.iter().map(|&entry| self.entries[entry].thing) {
            if !best_things.contains(&thing) {
                best_things.push(thing);
            }
        }
        if let Keep::Top(most) = self.keep {
            best_things.truncate(most);
        }
        let is_chosen = |entry: &usize| {
            self.keep == Keep::All || best_things.contains(&self.entries[*entry].thing)
        };
        let kept = self.keep_with_links((start..self.entries.len()).filter(is_chosen).collect());

        let with_nodes = ranked
            .iter()
            .rev()
            .filter_map(|&entry| Some((self.node_of(entry)?, self.topicality(entry))));
        sentence.topic = with_nodes.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(node, _)| node);
        self.sentences.push(sentence);
        kept
    }

    /// Where repeats are linked, a thing that keeps coming up beats one that is named in passing.
    fn topicality(&self, entry: usize) -> f32 {
        const MOST_REPEATS: usize = 4;
        let Entry { thing, score, .. } = self.entries[entry];
        let mentions = thing
            .filter(|_| self.links_repeats)
            .map_or(1, |thing| self.things.all[thing].tally.mentions);
        score * mentions.min(MOST_REPEATS) as f32
    }

    fn enter(&mut self, mut phrase: Phrase) {
        let (index, sentence) = (self.entries.len(), self.sentences.len());
        let likeliest = self.likeliest(&phrase.same_as);
        let mut same_as = likeliest.map(|(entry, _)| entry);
        let linked = same_as.and_then(|entry| self.entries[entry].thing);
        let thing = self.things.identify(&phrase.role, linked);
        if let Some(thing) = thing {
            let known = &self.things.all[thing];
            if linked != Some(thing) {
                let is_repeat = known.tally.mentions > 0 && !phrase.is_fresh;
                same_as = (self.links_repeats && is_repeat).then_some(known.latest);
            }
            if let (Role::Pronoun, Some((earlier, confidence))) = (&phrase.role, likeliest) {
                phrase.score = phrase.score.max(self.entries[earlier].score * confidence);
            }
            self.things.count(thing, index, &phrase, sentence);
        }
        self.count_rivals(thing, &phrase.same_as);
        let source = phrase.source.and_then(|link| self.resolve(link));
        if let Some(thing) = source.and_then(|entry| self.entries[entry].thing) {
            self.things.all[thing].tally.dependants += 1;
        }
        self.entries.push(Entry {
            span: phrase.span,
            sentence,
            thing,
            score: phrase.score,
            same_as,
            source,
            confidence: phrase.source.map_or(0.0, |link| link.confidence),
            relation: source.and(phrase.relation),
            is_kept: false,
            is_unresolved: phrase.role == Role::Pronoun && same_as.is_none(),
        });
    }

    /// Tallies the links that were not taken.
    fn count_rivals(&mut self, thing: Option<usize>, alternatives: &Alternatives) {
        for link in &alternatives.links {
            let rival = self.resolve(*link).and_then(|entry| self.entries[entry].thing);
            let Some(rival) = rival.filter(|&rival| Some(rival) != thing) else { continue };
            self.things.all[rival].tally.near_misses += link.confidence;
            if let Some(thing) = thing {
                self.things.all[thing].tally.doubts += link.confidence;
            }
        }
    }

    /// The entry to link to, and the confidence in its thing.
    fn likeliest(&self, alternatives: &Alternatives) -> Option<(usize, f32)> {
        let resolved = |link: &Link| Some((self.resolve(*link)?, link.confidence));
        let mut links: Vec<_> = alternatives.links.iter().filter_map(resolved).collect();
        links.retain(|&(entry, _)| !self.entries[entry].is_unresolved);
        let identity = |entry: usize| self.entries[entry].thing.ok_or(entry);
        let total = |entry: usize| -> f32 {
            let alike = links.iter().filter(|(other, _)| identity(*other) == identity(entry));
            alike.map(|(_, confidence)| confidence).sum()
        };
        let rated = links.iter().map(|&(entry, own)| (entry, total(entry), own));
        let (entry, total, _) =
            rated.max_by(|a, b| a.1.total_cmp(&b.1).then(a.2.total_cmp(&b.2)))?;
        (total >= alternatives.least_confidence).then_some((entry, total.min(1.0)))
    }

    fn resolve(&self, link: Link) -> Option<usize> {
        let sentence = self.sentences.len().checked_sub(link.sentences_back)?;
        let end = self.starts.get(sentence + 1).copied().unwrap_or(self.entries.len());
        self.starts[sentence].checked_add(link.phrase).filter(|&entry| entry < end)
    }

    /// Keeps these entries and all that they lead to. Things get their nodes in text order.
    fn keep_with_links(&mut self, mut pending: Vec<usize>) -> Vec<usize> {
        let mut kept = Vec::new();
        while let Some(index) = pending.pop() {
            let entry = &mut self.entries[index];
            if !std::mem::replace(&mut entry.is_kept, true) {
                pending.extend(entry.same_as.into_iter().chain(entry.source));
                kept.push(index);
            }
        }
        kept.sort_unstable();
        for &index in &kept {
            let Some(number) = self.entries[index].thing else { continue };
            let thing = &mut self.things.all[number];
            thing.first_kept = Some(thing.first_kept.map_or(index, |first| first.min(index)));
            if thing.node.is_none() {
                self.nodes.push(number);
                thing.node = Some(self.nodes.len());
            }
        }
        kept
    }

    fn is_subject(&self, entry: usize) -> bool {
        self.entries[entry].thing.is_some_and(|thing| !self.things.all[thing].tally.is_speaker)
    }

    pub(crate) fn node_of(&self, entry: usize) -> Option<usize> {
        self.things.all[self.entries[entry].thing?].node
    }
}
