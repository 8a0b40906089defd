//! Linked phrases that are written out, with a text to match.

use mindtrack_core::{MapSentence, Span, TopicMap};
use mindtrack_tree::{Assembler, Keep, Link, Phrase, Role, Tally, Update};

/// A phrase by its words: "I" is a speaker, "it" a pronoun, "thing" empty, and "Ann" a proper name.
#[derive(Debug, Clone)]
pub struct Said(pub &'static str, pub Phrase);

pub fn said(word: &'static str, score: f32) -> Said {
    let mut phrase = Phrase::named(Span::default(), word, score);
    match (word, &mut phrase.role) {
        ("I", role) => *role = Role::Speaker { label: word.into() },
        ("it", role) => *role = Role::Pronoun,
        ("thing", role) => *role = Role::Empty,
        (_, Role::Name { is_proper, .. }) => *is_proper = ["Ann", "Bob"].contains(&word),
        _ => unreachable!(),
    }
    Said(word, phrase)
}

impl Said {
    pub fn source(mut self, sentences_back: usize, phrase: usize) -> Self {
        self.1.source = Some(Link { sentences_back, phrase, confidence: 1.0 });
        self
    }

    pub fn same_as(mut self, sentences_back: usize, phrase: usize, confidence: f32) -> Self {
        self.1.same_as = Some(Link { sentences_back, phrase, confidence });
        self
    }
}

pub struct Story {
    pub text: String,
    pub assembler: Assembler,
}

impl Story {
    pub fn new(assembler: Assembler) -> Self {
        Self { text: String::new(), assembler }
    }

    pub fn of(keep: Keep, sentences: &[Vec<Said>]) -> Self {
        let mut story = Self::new(Assembler::new(keep));
        for sentence in sentences {
            let (sentence, phrases) = story.write(sentence);
            story.assembler.push(sentence, phrases);
        }
        story
    }

    /// Adds a turn of one sentence.
    pub fn say(&mut self, sentence: &[Said]) -> Update {
        let sentence = self.write(sentence);
        self.assembler.push_turn(&self.text, vec![sentence])
    }

    pub fn map(&self) -> TopicMap {
        let map = self.assembler.map(&self.text, Tally::total_scores);
        assert_eq!(map.validate(), Ok(()));
        map
    }

    /// Each phrase follows an arrow, which is its relation.
    fn write(&mut self, sentence: &[Said]) -> (MapSentence, Vec<Phrase>) {
        let start = self.text.len();
        let mut append = |word: &str| {
            self.text.push_str(word);
            Span::new(self.text.len() - word.len(), self.text.len())
        };
        let place = |Said(word, phrase): &Said| Phrase {
            relation: Some(append("→")),
            span: append(word),
            ..phrase.clone()
        };
        let phrases = sentence.iter().map(place).collect();
        (MapSentence { span: Span::new(start, append(".").end), ..MapSentence::default() }, phrases)
    }
}

pub fn labels(map: &TopicMap) -> Vec<&str> {
    map.nodes[1..].iter().map(|node| node.label.as_str()).collect()
}
