//! Sentences whose classes are written out, so that what is done with them is tested alone.

use mindtrack_core::attention::{Attention, ModelError, Plan, Reader, Shape, Token};
use mindtrack_core::{Document, Span, Tag};
use mindtrack_driver::Line;

use crate::words::{ChunkPart, Classes, SUBJECT};
use crate::{Sentence, Tuned};

/// Gives each byte a token, and reads nothing.
struct Bytes;

impl Attention for Bytes {
    fn shape(&self) -> Shape {
        Shape { layers: 1, heads: 1, window: 1024 }
    }

    fn tokenize(&self, text: &str) -> Result<Vec<Token>, ModelError> {
        Ok((0..text.len()).map(|at| Token { id: 300, span: Span::new(at, at + 1) }).collect())
    }

    fn reader(&self, _: &Plan) -> Result<Box<dyn Reader>, ModelError> {
        Err("it only tokenises".into())
    }
}

/// Each word is `text/TAG`, with `*` after a subject and `+` before one that has no space before
/// it. Brackets mark what the classifier takes for a noun phrase.
pub fn sentence(marked: &str) -> Sentence {
    let (mut text, mut words, mut classes, mut is_open) =
        (String::new(), Vec::new(), Vec::new(), false);
    for slot in marked.split(' ') {
        let (word, tag) = slot.trim_matches(['[', ']', '*', '+']).rsplit_once('/').unwrap();
        let tag = Tag::from_name(tag).unwrap();
        if !text.is_empty() && !slot.starts_with('+') && tag != Tag::Punctuation {
            text.push(' ');
        }
        words.push(mindtrack_core::Word {
            span: Span::new(text.len(), text.len() + word.len()),
            tag,
        });
        text.push_str(word);

        let part = match (slot.starts_with('['), is_open) {
            (true, _) => ChunkPart::Begins,
            (false, true) => ChunkPart::Continues,
            (false, false) => ChunkPart::Outside,
        };
        is_open = part != ChunkPart::Outside && !slot.ends_with(']');
        let mut own = Classes::default();
        (own.tag[tag as usize], own.chunk[part as usize]) = (1.0, 1.0);
        own.role[SUBJECT] = slot.contains('*').into();
        classes.push(own);
    }
    let sentence = mindtrack_core::Sentence { span: Span::new(0, text.len()), turn: 0, words };
    let turn = Document::from_text(&text).turns()[0].clone();
    let line = Line::from_sentence(&Bytes, &text, &turn, sentence).unwrap().remove(0);
    Sentence::with_classes(&Tuned::new(Default::default()), &line, classes)
}

pub fn texts(sentence: &Sentence, spans: impl IntoIterator<Item = Span>) -> Vec<&str> {
    spans.into_iter().map(|span| sentence.line.text_of(span)).collect()
}
