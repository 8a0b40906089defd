//! Where the pieces of a call lie, and which of them attend together.

use std::ops::Range;

/// Where some tokens lie among their call's, and in their window.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Place {
    pub rows: Range<usize>,
    pub positions: Range<usize>,
}

/// Pieces that follow one another in one window.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Block {
    pub place: Place,
    /// Each piece's positions.
    pub pieces: Vec<Range<usize>>,
}

/// Groups pieces into blocks of up to `most_tokens`. A longer piece is a block of its own.
pub(crate) fn blocks(pieces: &[Place], most_tokens: usize) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    for piece in pieces {
        match blocks.last_mut() {
            Some(Block { place, pieces })
                if piece.positions.start > 0
                    && place.rows.len() + piece.rows.len() <= most_tokens =>
            {
                (place.rows.end, place.positions.end) = (piece.rows.end, piece.positions.end);
                pieces.push(piece.positions.clone());
            }
            _ => blocks.push(Block { place: piece.clone(), pieces: vec![piece.positions.clone()] }),
        }
    }
    blocks
}
