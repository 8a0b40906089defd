//! Keyphrases, sources and relations from single heads: sections III-C and III-D of the paper.

use std::ops::Range;
use std::sync::Arc;

use mindtrack_chunk::{Grammar, is_opaque};
use mindtrack_core::attention::{ModelError, Plan, Readout};
use mindtrack_core::{Candidate, Head, Span, Tag, Vocabulary, single_spaced};
use mindtrack_driver::{Analyst, Line, Scene, Window};
use ndarray::s;
use rustc_hash::FxHashMap;

use crate::{Link, Phrase, Role};

/// Links tagged sentences as the MindTrack paper does, with nothing fitted.
#[derive(Debug, Clone)]
pub struct PaperLinker {
    /// The head that scores keyphrases.
    pub keyphrase_head: Head,
    /// The head that chooses sources.
    pub source_head: Head,
    /// The head that chooses relations.
    pub relation_head: Head,
    /// What a keyphrase looks like.
    pub mentions: Grammar,
    /// What a relation phrase looks like.
    pub relations: Grammar,
    /// The user's stop phrases and terms.
    pub vocabulary: Arc<Vocabulary>,
}

impl Default for PaperLinker {
    fn default() -> Self {
        Self {
            keyphrase_head: Head::new(11, 1),
            source_head: Head::new(11, 10),
            relation_head: Head::new(11, 1),
            mentions: Grammar::mentions(),
            relations: Grammar::relations(),
            vocabulary: Arc::default(),
        }
    }
}

/// A sentence's candidates.
#[derive(Debug)]
pub struct PaperNotes {
    phrases: Vec<(Chunk, Phrase)>,
    relations: Vec<Chunk>,
}

#[derive(Debug)]
struct Chunk {
    candidate: Candidate,
    /// Equal for chunks of identical text.
    key: String,
}

/// A chunk of the window that may receive attention.
struct Target<'a> {
    chunk: &'a Chunk,
    positions: Range<usize>,
    sentences_back: usize,
    index: usize,
}

impl PaperLinker {
    fn column(&self, head: Head) -> usize {
        self.plan().heads.partition_point(|&other| other < head)
    }
}

impl Analyst for PaperLinker {
    type Notes = PaperNotes;
    type Conclusion = Vec<Phrase>;

    fn plan(&self) -> Plan {
        let mut heads = vec![self.keyphrase_head, self.source_head, self.relation_head];
        heads.sort_unstable();
        heads.dedup();
        Plan { heads, pooling: true, states: None }
    }

    fn window(&self) -> Window {
        Window { tokens: 1024, carry: 128 }
    }

    fn note(&self, line: &Line, readout: Readout) -> PaperNotes {
        let head = self.column(self.keyphrase_head);
        let token_scores = &readout.global.column(head) + &readout.proportional.column(head);
        let terms = self.vocabulary.find_terms(&line.sentence.words, |span| line.text_of(span));
        let mut found = self.mentions.find(&line.sentence);
        found.retain(|candidate| !candidate.words.clone().any(|word| is_opaque(line.word(word))));

        let (mut named, mut totals) = (Vec::new(), FxHashMap::<String, f32>::default());
        for candidate in Candidate::yielding_to(&terms, found) {
            let written = line.text_of(candidate.span);
            let Some((key, term)) = self.vocabulary.identify(written) else { continue };
            *totals.entry(key.clone()).or_default() +=
                token_scores.slice(s![line.tokens_of(candidate.words.clone())]).sum();
            named.push((Chunk { candidate, key }, single_spaced(term.unwrap_or(written))));
        }
        let phrases = named.into_iter().map(|(chunk, label)| {
            let is_proper =
                line.sentence.words[chunk.candidate.words.end - 1].tag == Tag::ProperNoun;
            let role = Role::Name { key: chunk.key.clone(), label, is_proper };
            let phrase = Phrase::new(chunk.candidate.span, role, totals[&chunk.key]);
            (chunk, phrase)
        });
        let relations = self.relations.find(&line.sentence).into_iter().map(|candidate| Chunk {
            key: single_spaced(line.text_of(candidate.span)).to_lowercase(),
            candidate,
        });
        PaperNotes { phrases: phrases.collect(), relations: relations.collect() }
    }

    fn conclude(&self, scene: &Scene<'_, PaperNotes>) -> Result<Vec<Phrase>, ModelError> {
        let (mut sources, mut relations) = (Vec::new(), Vec::new());
        for (sentences_back, placed) in scene.sentences() {
            let target = |(index, chunk): (usize, _)| {
                let chunk: &Chunk = chunk;
                Target {
                    chunk,
                    positions: placed.positions(chunk.candidate.words.clone()),
                    sentences_back,
                    index,
                }
            };
            sources.extend(
                placed.notes.phrases.iter().map(|(chunk, _)| chunk).enumerate().map(target),
            );
            relations.extend(placed.notes.relations.iter().enumerate().map(target));
        }
        let own = &scene.current().notes.phrases;
        let to: Vec<_> =
            sources.iter().chain(&relations).map(|target| target.positions.clone()).collect();
        let attention = scene.pool(&to[sources.len() - own.len()..sources.len()], &to)?;
        let (source_head, relation_head) =
            (self.column(self.source_head), self.column(self.relation_head));

        let link = |(chunk, phrase): &(Chunk, Phrase)| {
            // A keyphrase sends attention from all its occurrences in the sentence.
            let senders: Vec<usize> =
                (0..own.len()).filter(|&other| own[other].0.key == chunk.key).collect();
            let sent = |target: usize, head: usize| {
                senders.iter().map(|&from| attention[[from, target, head]]).sum()
            };
            let source = most_attended(&sources, chunk, |target| sent(target, source_head));
            let relation = most_attended(&relations, chunk, |target| {
                sent(sources.len() + target, relation_head)
            });
            Phrase {
                source: source.map(|(target, confidence)| Link {
                    sentences_back: target.sentences_back,
                    phrase: target.index,
                    confidence,
                }),
                relation: relation.map(|(target, _)| target.chunk.candidate.span),
                ..phrase.clone()
            }
        };
        Ok(own.iter().map(link).collect())
    }
}

/// Among the targets before `from` and of other text, the one that receives most, and its share.
/// Targets of identical text add their scores, and the latest stands for them.
fn most_attended<'a>(
    targets: &'a [Target<'a>],
    from: &Chunk,
    received: impl Fn(usize) -> f32,
) -> Option<(&'a Target<'a>, f32)> {
    let is_before = |span: Span| span.end <= from.candidate.span.start;
    let mut groups: FxHashMap<&str, (f32, usize)> = FxHashMap::default();
    let mut total = f32::MIN_POSITIVE;
    for (index, Target { chunk, .. }) in targets.iter().enumerate() {
        if is_before(chunk.candidate.span) && chunk.key != from.key {
            let (group, attention) = (groups.entry(&chunk.key).or_default(), received(index));
            *group = (group.0 + attention, index);
            total += attention;
        }
    }
    let (attention, latest) =
        groups.into_values().max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))?;
    Some((&targets[latest], (attention / total).min(1.0)))
}
