//! What a sentence's mentions may link to, and the attention between them.

use mindtrack_core::Tag;
use mindtrack_core::attention::ModelError;
use mindtrack_driver::{Placed, Scene};
use mindtrack_net::Log;

use super::mention::Mention;
use super::{Earlier, Notes};
use crate::preset::HEADS;

/// How many earlier mentions are considered.
pub(super) const REACH: usize = 32;

/// Every head's attention from one place to another.
pub(super) type Attention = [Log; HEADS];

/// Where attention is read from, for a mention.
#[derive(Clone, Copy)]
pub(super) enum Sender {
    Mention,
    /// The token before it, which is busy predicting it.
    Before,
    After,
    /// The nearest verb before it, which looks for its subject.
    Verb,
    /// The word that says something of it, which does the same.
    Predicate,
}

const SENDERS: usize = Sender::Predicate as usize + 1;

/// A mention that may be linked to.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub place: Earlier,
    pub mention: &'a Mention,
    pub within: &'a Placed<Notes>,
}

pub(super) struct Surroundings<'a> {
    pub own: &'a Notes,
    /// The last few mentions before the sentence, then its own.
    pub targets: Vec<Target<'a>>,
    /// `[mention, sender, target or relation phrase, head]`
    attention: Vec<f32>,
}

impl<'a> Surroundings<'a> {
    pub fn new(scene: &Scene<'a, Notes>) -> Result<Self, ModelError> {
        let current = scene.current();
        let own = &current.notes;
        if own.mentions.is_empty() {
            return Ok(Self { own, targets: Vec::new(), attention: Vec::new() });
        }
        let targets = targets(scene);

        let extent = current.extent();
        let senders = |mention: &Mention| -> [_; SENDERS] {
            let tokens = current.positions(mention.words.clone());
            let before = tokens.start.saturating_sub(1).max(extent.start);
            let after = tokens.end.min(extent.end - 1);
            let last_token = |word: usize| current.positions(word..word + 1).end - 1;
            let verb = own.verb_before(mention).map_or(before, last_token);
            let predicate = own.predicate_of(mention).map_or(after, last_token);
            let [before, after, verb, predicate] =
                [before, after, verb, predicate].map(|token| token..token + 1);
            [tokens, before, after, verb, predicate]
        };
        let from: Vec<_> = own.mentions.iter().flat_map(senders).collect();
        let mentions = targets.iter().map(|to| to.within.positions(to.mention.words.clone()));
        let relations = own.relations.iter().map(|to| current.positions(to.words.clone()));
        let to: Vec<_> = mentions.chain(relations).collect();
        let attention = scene.pool(&from, &to)?;
        if attention.dim() != (from.len(), to.len(), HEADS) || !attention.is_standard_layout() {
            return Err("the model's pooled attention has the wrong shape".into());
        }
        Ok(Self { own, targets, attention: attention.into_raw_vec_and_offset().0 })
    }

    /// Where the sentence's mention with this index is among the targets.
    pub fn as_target(&self, mention: usize) -> usize {
        self.targets.len() - self.own.mentions.len() + mention
    }

    pub fn to_target(&self, mention: usize, sender: Sender, target: usize) -> Attention {
        let receivers = self.targets.len() + self.own.relations.len();
        let row = (mention * SENDERS + sender as usize) * receivers + target;
        self.attention.as_chunks::<HEADS>().0[row].map(Log)
    }

    pub fn to_relation(&self, mention: usize, relation: usize) -> Attention {
        self.to_target(mention, Sender::Mention, self.targets.len() + relation)
    }
}

/// The current sentence's mentions, after the latest of those before it that are not speakers.
fn targets<'a>(scene: &Scene<'a, Notes>) -> Vec<Target<'a>> {
    let all = scene.sentences().flat_map(|(sentences_back, within)| {
        within.notes.mentions.iter().enumerate().map(move |(index, mention)| {
            let place = Earlier { span: mention.reference.phrase.span, sentences_back, index };
            Target { place, mention, within }
        })
    });
    let wanted =
        all.filter(|target| target.place.sentences_back == 0 || !target.mention.is_speaker());
    let mut targets: Vec<_> =
        wanted.rev().take(REACH + scene.current().notes.mentions.len()).collect();
    targets.reverse();
    targets
}

impl Notes {
    /// The last verb of a relation phrase before a mention.
    pub(super) fn verb_before(&self, mention: &Mention) -> Option<usize> {
        let is_verb = |word| matches!(self.sentence.tag(word), Tag::Verb | Tag::Auxiliary);
        let words = self.relations.iter().flat_map(|relation| relation.words.clone());
        words.rev().find(|&word| word < mention.words.start && is_verb(word))
    }

    /// The first word of the predicate that follows a mention: "broke", or "cheap" in "it is cheap".
    pub(super) fn predicate_of(&self, mention: &Mention) -> Option<usize> {
        let mut later = (mention.words.end..self.sentence.words().end)
            .map(|word| (word, self.sentence.tag(word)));
        let is_light =
            |tag| matches!(tag, Tag::Auxiliary | Tag::Adverb | Tag::Particle | Tag::Determiner);
        let (word, tag) = later.find(|&(_, tag)| !is_light(tag))?;
        matches!(tag, Tag::Verb | Tag::Adjective | Tag::Noun).then_some(word)
    }
}
