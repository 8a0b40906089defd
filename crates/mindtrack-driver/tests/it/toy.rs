//! A causal model that is small enough to check by eye, for the crates that do not link libtorch.
//! The tests of `mindtrack-samrank` and `mindtrack-tree` include this file too.

use std::ops::Range;

use mindtrack_core::attention::{
    Attention, ModelError, Piece, Plan, Reader, Readout, Shape, Token,
};
use mindtrack_core::{Document, Head, Span, Tag};
use mindtrack_driver::Line;
use ndarray::{Array1, Array2, Array3, Axis, s};
use proptest::test_runner::{Config, RngSeed};

pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(64) }
}

/// Its attention is a hash of the head, the two tokens and their positions.
#[derive(Clone, Copy)]
pub struct Toy {
    pub window: usize,
}

impl Toy {
    /// The lines of one document. All but a few words are tagged as nouns.
    pub fn lines(self, text: &str) -> Vec<Line> {
        let (document, mut lines) = (Document::from_text(text), Vec::new());
        for mut sentence in mindtrack_chunk::split(&document) {
            for word in &mut sentence.words {
                word.tag = match word.span.of(text) {
                    "see" | "eat" => Tag::Verb,
                    "near" => Tag::Preposition,
                    "and" => Tag::Conjunction,
                    "red" | "other" => Tag::Adjective,
                    word if word.starts_with(char::is_alphanumeric) => Tag::Noun,
                    _ => Tag::Punctuation,
                };
            }
            let turn = &document.turns()[sentence.turn];
            lines.extend(Line::from_sentence(&self, text, turn, sentence).unwrap());
        }
        lines.iter_mut().take(1).for_each(|first| first.opens_document = true);
        lines
    }
}

fn hash(values: impl IntoIterator<Item = usize>) -> u32 {
    let mix = |hash: u32, value| (hash ^ value as u32).wrapping_mul(0x9e37_79b1).rotate_left(13);
    values.into_iter().fold(1, mix)
}

/// `[from, to]`: one head's attention over a window.
pub fn attention(head: Head, tokens: &[u32]) -> Array2<f32> {
    let weights = Array2::from_shape_fn((tokens.len(), tokens.len()), |(i, j)| {
        let hash = hash([head.layer, head.head, i, j, tokens[i] as usize, tokens[j] as usize]);
        if j <= i { (1 + hash % 9973) as f32 } else { 0.0 }
    });
    &weights / &weights.sum_axis(Axis(1)).insert_axis(Axis(1))
}

impl Attention for Toy {
    fn shape(&self) -> Shape {
        Shape { layers: 12, heads: 12, window: self.window }
    }

    /// As in GPT-2, a token takes the space before it, and a rare character takes several tokens.
    fn tokenize(&self, text: &str) -> Result<Vec<Token>, ModelError> {
        let mut spans: Vec<Span> = Vec::new();
        for (at, character) in text.char_indices() {
            let own = Span::new(at, at + character.len_utf8());
            let takes_it = |last: &str| {
                let is_open = last.len() < 4 && last.ends_with(|c: char| c.is_ascii_alphabetic());
                last == " " || is_open && character.is_ascii_alphabetic()
            };
            match spans.last_mut() {
                Some(last) if takes_it(last.of(text)) => last.end = own.end,
                _ => spans.push(own),
            }
            spans.extend((character.len_utf8() > 2).then_some(own));
        }
        let token = |span: Span| Token { id: hash(span.of(text).bytes().map(usize::from)), span };
        Ok(spans.into_iter().map(token).collect())
    }

    fn reader(&self, plan: &Plan) -> Result<Box<dyn Reader>, ModelError> {
        Ok(Box::new(ToyReader {
            model: *self,
            heads: plan.heads.clone(),
            window: Vec::new(),
            maps: Vec::new(),
        }))
    }

    fn batch_tokens(&self) -> usize {
        self.window
    }
}

struct ToyReader {
    model: Toy,
    heads: Vec<Head>,
    window: Vec<u32>,
    /// For each piece of the last call, each head's map up to its end.
    maps: Vec<Vec<Array2<f32>>>,
}

impl Reader for ToyReader {
    fn read(&mut self, pieces: &[Piece<'_>]) -> Result<Vec<Readout>, ModelError> {
        self.maps.clear();
        let read = |piece: &Piece<'_>| {
            let start = if piece.restart { 0 } else { self.window.len() };
            self.window.splice(start.., piece.tokens.iter().copied());
            if self.window.len() > self.model.window {
                return Err("the window overflows".into());
            }
            let maps: Vec<_> =
                self.heads.iter().map(|&head| attention(head, &self.window)).collect();
            let received: Vec<Array1<f32>> = maps.iter().map(|map| map.sum_axis(Axis(0))).collect();
            let shape = (piece.tokens.len(), maps.len());
            let readout = Readout {
                global: Array2::from_shape_fn(shape, |(token, head)| received[head][start + token]),
                proportional: Array2::from_shape_fn(shape, |(token, head)| {
                    (&maps[head].row(start + token) / &received[head]).sum()
                }),
                states: Array2::zeros((shape.0, 0)),
            };
            self.maps.push(maps);
            Ok(readout)
        };
        pieces.iter().map(read).collect()
    }

    fn pool(
        &self,
        piece: usize,
        from: &[Range<usize>],
        to: &[Range<usize>],
    ) -> Result<Array3<f32>, ModelError> {
        Ok(Array3::from_shape_fn((from.len(), to.len(), self.heads.len()), |(i, j, head)| {
            self.maps[piece][head].slice(s![from[i].clone(), to[j].clone()]).sum()
        }))
    }
}
