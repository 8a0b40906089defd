//! Attention from another source. Here that is a rule, so that the example needs no second model:
//! put your model's tokeniser in `tokenize`, and its attention in `rows`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use mindtrack::attention::{Attention, ModelError, Piece, Plan, Reader, Readout, Shape, Token};
use mindtrack::samrank::RunningScores;
use mindtrack::{Format, Head, MindTrack, Preset, Span, draw};
use ndarray::{Array2, Array3, Axis, s};

/// One head, in which a word attends to recent words, and most to earlier copies of itself.
struct Recency;

/// `[new token, token]`: the rows of the attention map for the tokens of `window` from `first` on.
fn rows(window: &[u32], first: usize) -> Array2<f32> {
    let weights = Array2::from_shape_fn((window.len() - first, window.len()), |(row, to)| {
        match (first + row).checked_sub(to) {
            None => 0.0,
            Some(_) if window[first + row] == window[to] => 1.0,
            Some(distance) => 1.0 / (1 + distance) as f32,
        }
    });
    &weights / &weights.sum_axis(Axis(1)).insert_axis(Axis(1))
}

impl Attention for Recency {
    fn shape(&self) -> Shape {
        Shape { layers: 1, heads: 1, window: 256 }
    }

    fn tokenize(&self, text: &str) -> Result<Vec<Token>, ModelError> {
        let sentences = mindtrack::chunk::sentences(text, Span::new(0, text.len()), 0);
        let words = sentences.into_iter().flat_map(|sentence| sentence.words);
        let token = |span: Span| {
            let mut hasher = DefaultHasher::new();
            span.of(text).to_lowercase().hash(&mut hasher);
            Token { id: hasher.finish() as u32, span }
        };
        Ok(words.map(|word| token(word.span)).collect())
    }

    fn reader(&self, _: &Plan) -> Result<Box<dyn Reader>, ModelError> {
        Ok(Box::new(Stream::default()))
    }
}

#[derive(Default)]
struct Stream {
    window: Vec<u32>,
    scores: RunningScores,
    /// For each piece of the last call, where it starts in its window, and its rows.
    pieces: Vec<(usize, Array2<f32>)>,
}

impl Reader for Stream {
    fn read(&mut self, pieces: &[Piece<'_>]) -> Result<Vec<Readout>, ModelError> {
        self.pieces.clear();
        let read = |piece: &Piece<'_>| {
            if piece.restart {
                (self.window, self.scores) = Default::default();
            }
            let first = self.window.len();
            self.window.extend(piece.tokens);
            let rows = rows(&self.window, first);
            let scores = self.scores.extend(rows.view());
            self.pieces.push((first, rows));
            Readout {
                global: scores.global.insert_axis(Axis(1)),
                proportional: scores.proportional.insert_axis(Axis(1)),
                ..Readout::default()
            }
        };
        Ok(pieces.iter().map(read).collect())
    }

    fn pool(
        &self,
        piece: usize,
        from: &[Range<usize>],
        to: &[Range<usize>],
    ) -> Result<Array3<f32>, ModelError> {
        let (first, rows) = &self.pieces[piece];
        Ok(Array3::from_shape_fn((from.len(), to.len(), 1), |(i, j, _)| {
            rows.slice(s![from[i].start - first..from[i].end - first, to[j].clone()]).sum()
        }))
    }
}

fn main() -> anyhow::Result<()> {
    let head = Head::new(1, 1);
    let engine = MindTrack::builder()
        .attention(Arc::new(Recency))
        // The tuned preset is fitted to GPT-2, and refuses any other model.
        .preset(Preset::Paper)
        .keyphrase_head(head)
        .source_head(head)
        .relation_head(head)
        .build()?;
    let map = engine.map("The pump feeds a tank. The tank has a valve. The valve needs a seal.")?;
    print!("{}", draw(&map, Format::Tree));
    Ok(())
}
