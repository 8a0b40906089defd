//! Features with names, and tables of them.

use std::marker::PhantomData;

use ndarray::ArrayView2;

use crate::rough_log;

/// The name and width of each feature of a row, in order.
pub type Layout = Vec<(String, usize)>;

/// Something that is a fixed number of a network's inputs. Declare rows with [`features!`](crate::features).
pub trait Feature {
    /// How many numbers it is.
    const WIDTH: usize;

    /// Writes them to `cells`, which are that many zeros.
    fn write(&self, cells: &mut [f32]);

    /// Its parts, given its own name.
    fn layout(name: &str) -> Layout {
        vec![(name.to_owned(), Self::WIDTH)]
    }
}

/// Declares a struct whose fields are [`Feature`]s, and makes it one.
#[macro_export]
macro_rules! features {
    ($(
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident $(<$life:lifetime>)? {
            $($(#[$field_meta:meta])* $field_visibility:vis $field:ident: $kind:ty,)+
        }
    )+) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, Copy)]
        $visibility struct $name $(<$life>)? {
            $($(#[$field_meta])* $field_visibility $field: $kind,)+
        }

        impl $(<$life>)? $crate::Feature for $name $(<$life>)? {
            const WIDTH: usize = 0 $(+ <$kind as $crate::Feature>::WIDTH)+;

            #[inline]
            fn write(&self, cells: &mut [f32]) {
                let _rest = cells;
                $(
                    let (own, _rest) = _rest.split_at_mut(<$kind as $crate::Feature>::WIDTH);
                    $crate::Feature::write(&self.$field, own);
                )+
            }

            fn layout(name: &str) -> $crate::Layout {
                let name = |field: &str| format!("{name}.{field}").trim_start_matches('.').to_owned();
                [$(<$kind as $crate::Feature>::layout(&name(stringify!($field)))),+].concat()
            }
        }
    )+};
}

/// A count or a distance, on a logarithmic scale.
#[derive(Debug, Clone, Copy)]
pub struct Count(pub usize);

/// A probability, a share or an attention weight, on a logarithmic scale.
#[derive(Debug, Clone, Copy)]
pub struct Log(pub f32);

/// One of `N` alternatives; none of them if it is `N` or more.
#[derive(Debug, Clone, Copy)]
pub struct OneHot<const N: usize>(pub usize);

macro_rules! one_number {
    ($($kind:ty: |$value:pat_param| $number:expr;)+) => {$(
        impl Feature for $kind {
            const WIDTH: usize = 1;

            #[inline]
            fn write(&self, cells: &mut [f32]) {
                let $value = *self;
                cells[0] = $number;
            }
        }
    )+};
}

/// Smaller probabilities than this are told apart only by noise.
const LOG_FLOOR: f32 = 1e-4;

one_number! {
    f32: |number| number;
    bool: |flag| flag.into();
    Count: |Count(count)| rough_log(1.0 + count as f32);
    Log: |Log(share)| rough_log(share + LOG_FLOOR);
}

impl<const N: usize> Feature for OneHot<N> {
    const WIDTH: usize = N;

    fn write(&self, cells: &mut [f32]) {
        if let Some(cell) = cells.get_mut(self.0) {
            *cell = 1.0;
        }
    }
}

impl<F: Feature, const N: usize> Feature for [F; N] {
    const WIDTH: usize = N * F::WIDTH;

    #[inline]
    fn write(&self, cells: &mut [f32]) {
        self.iter().zip(cells.chunks_exact_mut(F::WIDTH)).for_each(|(own, cells)| own.write(cells));
    }
}

/// A flag that it is there, and then its numbers or zeros.
impl<F: Feature> Feature for Option<F> {
    const WIDTH: usize = 1 + F::WIDTH;

    fn write(&self, cells: &mut [f32]) {
        if let Some(feature) = self {
            cells[0] = 1.0;
            feature.write(&mut cells[1..]);
        }
    }

    fn layout(name: &str) -> Layout {
        [vec![(format!("{name}?"), 1)], F::layout(name)].concat()
    }
}

/// A table with an `F` in each row.
#[derive(Debug)]
pub struct Rows<F> {
    cells: Vec<f32>,
    row: PhantomData<fn(F)>,
}

impl<F: Feature> Rows<F> {
    /// The table of these numbers, row by row; none unless they make whole rows.
    pub fn from_cells(cells: Vec<f32>) -> Option<Self> {
        cells.len().is_multiple_of(F::WIDTH).then_some(Self { cells, row: PhantomData })
    }

    /// Adds a row.
    pub fn push(&mut self, row: &F) {
        let start = self.cells.len();
        self.cells.resize(start + F::WIDTH, 0.0);
        row.write(&mut self.cells[start..]);
    }

    /// Adds the rows of another table.
    pub fn append(&mut self, rows: &Self) {
        self.cells.extend_from_slice(&rows.cells);
    }

    /// How many rows it has.
    pub fn len(&self) -> usize {
        self.cells.len() / F::WIDTH
    }

    /// Whether it has no rows.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Its numbers, row by row.
    pub fn cells(&self) -> &[f32] {
        &self.cells
    }

    /// `[row, F::WIDTH]`
    pub fn view(&self) -> ArrayView2<'_, f32> {
        ArrayView2::from_shape((self.len(), F::WIDTH), &self.cells).expect("rows are whole")
    }
}

impl<F> Default for Rows<F> {
    fn default() -> Self {
        Self { cells: Vec::new(), row: PhantomData }
    }
}

impl<F> Clone for Rows<F> {
    fn clone(&self) -> Self {
        Self { cells: self.cells.clone(), row: PhantomData }
    }
}

impl<F: Feature> FromIterator<F> for Rows<F> {
    fn from_iter<I: IntoIterator<Item = F>>(rows: I) -> Self {
        let (rows, mut table) = (rows.into_iter(), Self::default());
        table.cells.reserve(rows.size_hint().0 * F::WIDTH);
        rows.for_each(|row| table.push(&row));
        table
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    features! {
        struct Inner {
            choice: OneHot<3>,
            count: Count,
        }

        struct Outer {
            pair: [f32; 2],
            inner: Option<Inner>,
            flag: bool,
        }
    }

    #[test]
    fn a_row_is_its_fields_in_order_under_their_names() {
        let inner = Inner { choice: OneHot(1), count: Count(3) };
        let rows: Rows<_> = [Some(inner), None]
            .into_iter()
            .map(|inner| Outer { pair: [0.5, 7.0], inner, flag: true })
            .collect();
        assert_eq!(rows.view().row(0).to_vec(), [0.5, 7.0, 1.0, 0.0, 1.0, 0.0, 2.0, 1.0]);
        assert_eq!(rows.view().row(1).to_vec(), [0.5, 7.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0]);
        let layout =
            [("pair", 2), ("inner?", 1), ("inner.choice", 3), ("inner.count", 1), ("flag", 1)];
        assert_eq!(Outer::layout(""), layout.map(|(name, width)| (name.to_owned(), width)));
    }

    #[test]
    fn numbers_of_a_wrong_width_make_no_table() {
        assert!(Rows::<Inner>::from_cells(vec![0.0; 9]).is_none());
        assert_eq!(Rows::<Inner>::from_cells(vec![0.0; 8]).unwrap().len(), 2);
    }
}
