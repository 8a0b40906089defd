//! The operations that networks are written in.

use std::ops::Range;

use crate::{Feature, Rows};

/// What runs a network: fitted weights, a trainer, or a check of sizes.
///
/// A matrix has a row for each word, mention or sentence. Layers are known by name, and their
/// numbers of inputs follow from what they are given.
pub trait Backend {
    /// `[row, unit]`
    type Matrix;

    /// An affine layer on named features, which a trainer standardises first.
    fn input<F: Feature>(&self, layer: &str, rows: &Rows<F>, units: usize) -> Self::Matrix;

    /// An affine layer on matrices that stand side by side.
    fn dense(&self, layer: &str, parts: &[&Self::Matrix], units: usize) -> Self::Matrix;

    /// An LSTM over each of these runs of rows, which together cover the matrix in order. It gives
    /// `units` from reading forwards, and as many from reading backwards.
    fn recurrent(
        &self,
        layer: &str,
        rows: &Self::Matrix,
        runs: &[Range<usize>],
        units: usize,
    ) -> Self::Matrix;

    /// Sets what is negative to zero. A trainer also drops some units.
    fn relu(&self, rows: Self::Matrix) -> Self::Matrix;

    /// The sum, unit by unit.
    fn add(&self, left: Self::Matrix, right: &Self::Matrix) -> Self::Matrix;

    /// The product, unit by unit.
    fn multiply(&self, left: Self::Matrix, right: &Self::Matrix) -> Self::Matrix;

    /// A row for each group of rows; zeros for an empty group.
    fn pool(&self, rows: &Self::Matrix, groups: &Groups, pooling: Pooling) -> Self::Matrix;

    /// A matrix's numbers, row by row.
    fn numbers(&self, rows: &Self::Matrix) -> Vec<f32>;

    /// The rows with these indexes; zeros for none.
    fn select(
        &self,
        rows: &Self::Matrix,
        indexes: impl IntoIterator<Item: Into<Option<usize>>>,
    ) -> Self::Matrix {
        self.pool(rows, &indexes.into_iter().map(Into::into).collect(), Pooling::Mean)
    }

    /// A rectified layer on named features and on matrices together.
    fn hidden<F: Feature>(
        &self,
        layer: &str,
        features: &Rows<F>,
        parts: &[&Self::Matrix],
        units: usize,
    ) -> Self::Matrix {
        let named = self.input(&format!("{layer}.features"), features, units);
        self.relu(self.add(named, &self.dense(layer, parts, units)))
    }
}

/// How rows become one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pooling {
    /// Each unit's mean.
    Mean,
    /// Each unit's largest value.
    Max,
}

/// Lists of row numbers. Collect it from an iterator of iterators.
#[derive(Debug, Clone, Default)]
pub struct Groups {
    members: Vec<usize>,
    ranges: Vec<Range<usize>>,
}

impl Groups {
    /// The rows of each group.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[usize]> {
        self.ranges.iter().map(|range| &self.members[range.clone()])
    }
}

impl<G: IntoIterator<Item = usize>> FromIterator<G> for Groups {
    fn from_iter<I: IntoIterator<Item = G>>(groups: I) -> Self {
        let mut members = Vec::new();
        let ranges = groups.into_iter().map(|group| {
            let start = members.len();
            members.extend(group);
            start..members.len()
        });
        Self { ranges: ranges.collect(), members }
    }
}
