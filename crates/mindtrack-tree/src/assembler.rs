//! Keeps each sentence's best phrases and, recursively, those that they link to.
//!
//! The paper walks backwards from the last sentence. The set that it keeps does not depend on the
//! order, so this builds the same set forwards, as the sentences arrive.

use std::num::ParseIntError;
use std::str::FromStr;

use mindtrack_core::{MapSentence, Span};

use crate::entities::Entities;
use crate::{Link, Phrase, Role};

/// How many phrases of each sentence are kept for their own sake.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// Those that speak of its best few entities.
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
pub(crate) struct Mention {
    pub span: Span,
    pub sentence: usize,
    pub entity: Option<usize>,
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
    favours_repeats: bool,
    pub(crate) sentences: Vec<MapSentence>,
    /// Where each sentence's mentions begin.
    pub(crate) starts: Vec<usize>,
    pub(crate) mentions: Vec<Mention>,
    pub(crate) entities: Entities,
    /// The entity behind each node but the root.
    pub(crate) nodes: Vec<usize>,
}

impl Assembler {
    /// An assembler with no sentences yet.
    pub fn new(keep: Keep) -> Self {
        Self {
            keep,
            favours_repeats: false,
            sentences: Vec::new(),
            starts: Vec::new(),
            mentions: Vec::new(),
            entities: Entities::default(),
            nodes: Vec::new(),
        }
    }

    /// Favours entities that recur as the sentences' topics.
    pub fn favouring_repeats(self) -> Self {
        Self { favours_repeats: true, ..self }
    }

    /// Whether no sentence has been added yet.
    pub fn is_empty(&self) -> bool {
        self.sentences.is_empty()
    }

    /// The sentences so far.
    pub fn sentences(&self) -> &[MapSentence] {
        &self.sentences
    }

    /// The present name of a node other than the root.
    pub fn label(&self, node: usize) -> Option<&str> {
        let entity = *self.nodes.get(node.checked_sub(1)?)?;
        Some(&self.entities.all[entity].name().label)
    }

    /// Adds the next sentence, and chooses its topic. A link to no earlier phrase is ignored.
    pub fn push(&mut self, sentence: MapSentence, phrases: Vec<Phrase>) {
        self.add(sentence, phrases);
    }

    /// As [`push`](Self::push), returning the mentions that were newly kept.
    pub(crate) fn add(&mut self, mut sentence: MapSentence, phrases: Vec<Phrase>) -> Vec<usize> {
        let start = self.mentions.len();
        self.starts.push(start);
        phrases.into_iter().for_each(|phrase| self.enter(phrase));

        let mut ranked: Vec<usize> =
            (start..self.mentions.len()).filter(|&mention| self.is_subject(mention)).collect();
        ranked.sort_by(|&a, &b| self.mentions[b].score.total_cmp(&self.mentions[a].score));
        let mut best_entities = Vec::new();
        for entity in ranked.iter().map(|&mention| self.mentions[mention].entity) {
            if !best_entities.contains(&entity) {
                best_entities.push(entity);
            }
        }
        if let Keep::Top(most) = self.keep {
            best_entities.truncate(most);
        }
        let is_chosen = |mention: &usize| {
            self.keep == Keep::All || best_entities.contains(&self.mentions[*mention].entity)
        };
        let kept = self.keep_with_links((start..self.mentions.len()).filter(is_chosen).collect());

        let with_nodes = ranked
            .iter()
            .rev()
            .filter_map(|&mention| Some((self.node_of(mention)?, self.topicality(mention))));
        sentence.topic = with_nodes.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(node, _)| node);
        self.sentences.push(sentence);
        kept
    }

    /// Where repeats are favoured, an entity that keeps coming up beats one that is named in passing.
    fn topicality(&self, mention: usize) -> f32 {
        const MOST_REPEATS: usize = 4;
        let Mention { entity, score, .. } = self.mentions[mention];
        let mentions = entity
            .filter(|_| self.favours_repeats)
            .map_or(1, |entity| self.entities.all[entity].tally.mentions);
        score * mentions.min(MOST_REPEATS) as f32
    }

    fn enter(&mut self, mut phrase: Phrase) {
        let sentence = self.sentences.len();
        let earlier = phrase.same_as.and_then(|link| Some((self.resolve(link)?, link.confidence)));
        let earlier = earlier.filter(|&(mention, _)| !self.mentions[mention].is_unresolved);
        let linked = earlier.and_then(|(mention, _)| self.mentions[mention].entity);
        let entity = self.entities.identify(&phrase.role, linked);
        let same_as = earlier.map(|(mention, _)| mention).filter(|_| entity == linked);
        if let Some(entity) = entity {
            if let (Role::Pronoun, Some((earlier, confidence))) = (&phrase.role, earlier) {
                phrase.score = phrase.score.max(self.mentions[earlier].score * confidence);
            }
            self.entities.count(entity, &phrase);
        }
        let source = phrase.source.and_then(|link| self.resolve(link));
        self.mentions.push(Mention {
            span: phrase.span,
            sentence,
            entity,
            score: phrase.score,
            same_as: same_as.filter(|_| !phrase.is_fresh),
            source,
            confidence: phrase.source.map_or(0.0, |link| link.confidence),
            relation: source.and(phrase.relation),
            is_kept: false,
            is_unresolved: phrase.role == Role::Pronoun && same_as.is_none(),
        });
    }

    fn resolve(&self, link: Link) -> Option<usize> {
        let sentence = self.sentences.len().checked_sub(link.sentences_back)?;
        let end = self.starts.get(sentence + 1).copied().unwrap_or(self.mentions.len());
        self.starts[sentence].checked_add(link.phrase).filter(|&mention| mention < end)
    }

    /// Keeps these mentions and all that they lead to. Entities get their nodes in text order.
    fn keep_with_links(&mut self, mut pending: Vec<usize>) -> Vec<usize> {
        let mut kept = Vec::new();
        while let Some(index) = pending.pop() {
            let mention = &mut self.mentions[index];
            if !std::mem::replace(&mut mention.is_kept, true) {
                pending.extend(mention.same_as.into_iter().chain(mention.source));
                kept.push(index);
            }
        }
        kept.sort_unstable();
        for &index in &kept {
            let Some(number) = self.mentions[index].entity else { continue };
            let entity = &mut self.entities.all[number];
            if entity.node.is_none() {
                self.nodes.push(number);
                entity.node = Some(self.nodes.len());
            }
        }
        kept
    }

    fn is_subject(&self, mention: usize) -> bool {
        self.mentions[mention]
            .entity
            .is_some_and(|entity| !self.entities.all[entity].tally.is_speaker)
    }

    pub(crate) fn node_of(&self, mention: usize) -> Option<usize> {
        self.entities.all[self.mentions[mention].entity?].node
    }
}
