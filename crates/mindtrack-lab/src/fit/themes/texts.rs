//! Texts as the product has read them, up to the point where the themes' own network starts.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use mindtrack::driver::Line;
use mindtrack::outline::{Positions, SteadyTopic, outline};
use mindtrack::tree::{Assembler, Tally};
use mindtrack::{Document, Keep, TopicMap};
use mindtrack_tuned::entities::{JOINS, Reference, Resolver};
use mindtrack_tuned::keyphrases::PHRASES;
use mindtrack_tuned::links::Choices;
use mindtrack_tuned::themes::{Cues, Encoded, Passage};
use mindtrack_tuned::{Analysis, Discourse, Sentence, Tuned, Weights};

use crate::observe::{Observer, Packed};

pub struct ReadSentence {
    pub line: Line,
    references: Vec<Reference>,
    pub cues: Cues,
    passage: Passage,
    pub states: Packed,
}

pub struct ReadText {
    pub document: Document,
    pub sentences: Vec<ReadSentence>,
    pub assembler: Assembler,
    /// Its map, as yet without an outline.
    pub map: TopicMap,
    pub positions: Positions,
}

/// Links are cached with the states, since they need attention, which is too large to keep.
pub fn read(
    documents: impl Iterator<Item = Document>,
    tuned: &Tuned,
    observer: &Observer,
) -> Result<Vec<ReadText>> {
    let mut used = tuned.weights.networks.clone();
    used.by_name.retain(|name, _| ![JOINS.name, PHRASES.name].contains(&name.as_str()));
    let weights = rustc_hash::FxBuildHasher.hash_one(used.to_bytes()?);
    let documents: Vec<Document> = documents.collect();
    observer.each(&documents, |index, lines| {
        let linked: Vec<(Packed, Vec<Reference>)> =
            observer.cached(("linked mentions", weights), &lines, || {
                observer.probe(tuned, &lines, |scene| {
                    let mentions =
                        Choices::in_scene(scene)?.into_iter().map(|own| own.decide(&tuned.weights));
                    Ok((Packed::new(&scene.current().notes.observed.states), mentions.collect()))
                })
            })?;
        let (document, mut assembler) = (documents[index].clone(), assembler());
        let (mut sentences, mut resolver) = (Vec::new(), Resolver::new(Arc::clone(&tuned.weights)));
        for (line, (states, references)) in lines.into_iter().zip(linked) {
            let rows = states.rows();
            let (cues, passage) =
                Cues::new(&Sentence::parse(tuned, &line, &rows), &rows, &references);
            let mentions = resolver.resolve(line.turn.speaker.as_deref(), references.clone());
            assembler.push(line.map_sentence(), mentions);
            sentences.push(ReadSentence { line, references, cues, passage, states });
        }
        let map = assembler.map(document.text(), Tally::total_scores);
        Ok(ReadText { positions: Positions::new(&map), document, sentences, assembler, map })
    })
}

fn assembler() -> Assembler {
    Assembler::new(Keep::default()).favouring_repeats()
}

impl ReadText {
    pub fn passage(&self, sentences: Range<usize>) -> Passage {
        let (sentences, mut passage) = (&self.sentences[sentences], Passage::default());
        passage.states = Packed::unpack(sentences.iter().map(|sentence| &sentence.states));
        sentences.iter().for_each(|sentence| passage.append(&sentence.passage));
        passage
    }

    /// The label of the live topic after each turn, and the map at the end, as the product gives them.
    pub fn follow(&self, weights: &Arc<Weights>) -> (Vec<String>, TopicMap) {
        let (tuned, mut themes) =
            (Tuned::new(Arc::clone(weights)), Discourse::new(Arc::clone(weights)));
        let (mut assembler, mut topic) = (assembler(), SteadyTopic::default());
        let (mut sentences, mut labels) = (self.sentences.iter().peekable(), Vec::new());
        for (index, turn) in self.document.turns().iter().enumerate() {
            let mut said = Vec::new();
            while let Some(own) = sentences.next_if(|own| own.line.sentence.turn == index) {
                let states = own.states.rows();
                let sentence = Sentence::parse(&tuned, &own.line, &states);
                let mentions = themes.push(Analysis {
                    speaker: turn.speaker.clone(),
                    encoded: Encoded::new(weights, &sentence, &states, &own.references),
                    references: own.references.clone(),
                });
                said.push((own.line.map_sentence(), mentions));
            }
            let text = &self.document.text()[..turn.span.end];
            let mut update = assembler.push_turn(text, said);
            topic.follow(&assembler, text, &themes, &mut update);
            labels.push(update.topic.map(|topic| topic.label).unwrap_or_default());
        }
        let mut map = self.map.clone();
        outline(&mut map, &themes);
        (labels, map)
    }
}
