//! Tells whether weights fit a network, before anything is run on them.

use std::cell::OnceCell;
use std::ops::Range;

use crate::{Backend, Error, Feature, Groups, Layout, Network, Pooling, Rows};

/// The [`Backend`] of [`Network::check`]. Its matrices are just their numbers of units.
#[derive(Debug)]
pub struct Checker<'a> {
    network: &'a Network,
    first_error: OnceCell<Error>,
}

impl Network {
    /// Fails unless this has every layer that `run` uses, of the right size and fitted to the same
    /// features. `run` may be given empty tables.
    pub fn check(&self, run: impl FnOnce(&Checker<'_>)) -> Result<(), Error> {
        let checker = Checker { network: self, first_error: OnceCell::new() };
        run(&checker);
        checker.first_error.into_inner().map_or(Ok(()), Err)
    }
}

impl Checker<'_> {
    fn expect(&self, name: &str, sizes: (usize, usize), layout: &Layout) -> usize {
        let error = match self.network.layers.get(name) {
            Some(layer) if layer.layout != *layout => {
                let same = layer.layout.iter().zip(layout).take_while(|(a, b)| a == b).count();
                let feature = layout.get(same).or(layer.layout.get(same));
                let feature = feature.map(|(name, _)| name.clone()).unwrap_or_default();
                Error::Layout { layer: name.to_owned(), feature }
            }
            Some(layer) if layer.sizes() == sizes => return sizes.1,
            _ => Error::Layer(name.to_owned()),
        };
        self.first_error.get_or_init(|| error);
        sizes.1
    }
}

impl Backend for Checker<'_> {
    type Matrix = usize;

    fn input<F: Feature>(&self, layer: &str, _: &Rows<F>, units: usize) -> usize {
        self.expect(layer, (F::WIDTH, units), &F::layout(""))
    }

    fn dense(&self, layer: &str, parts: &[&usize], units: usize) -> usize {
        self.expect(layer, (parts.iter().copied().sum(), units), &Layout::new())
    }

    fn recurrent(&self, layer: &str, rows: &usize, _: &[Range<usize>], units: usize) -> usize {
        for [input, state] in Network::recurrent_layers(layer) {
            self.dense(&input, &[rows], 4 * units);
            self.dense(&state, &[&units], 4 * units);
        }
        2 * units
    }

    fn relu(&self, rows: usize) -> usize {
        rows
    }

    fn add(&self, left: usize, _: &usize) -> usize {
        left
    }

    fn multiply(&self, left: usize, _: &usize) -> usize {
        left
    }

    fn pool(&self, rows: &usize, _: &Groups, _: Pooling) -> usize {
        *rows
    }

    fn numbers(&self, _: &usize) -> Vec<f32> {
        Vec::new()
    }
}

#[cfg(test)]
mod tests {
    use ndarray::{Array1, Array2};

    use super::*;
    use crate::{Layer, features};

    features! {
        struct Fitted {
            length: f32,
            is_first: bool,
        }

        struct Swapped {
            is_first: bool,
            length: f32,
        }
    }

    #[test]
    fn weights_refuse_other_features_of_the_same_width_and_other_sizes() {
        let layer = Layer::new(Array2::ones((2, 3)), Array1::zeros(3));
        let layer = layer.on_features(Fitted::layout(""), &Array1::zeros(2), &Array1::ones(2));
        let network = Network { layers: [("hidden".to_owned(), layer)].into() };
        let (fitted, swapped) = (Rows::<Fitted>::default(), Rows::<Swapped>::default());

        assert!(network.check(|net| _ = net.input("hidden", &fitted, 3)).is_ok());
        let other = network.check(|net| _ = net.input("hidden", &swapped, 3));
        assert!(matches!(other, Err(Error::Layout { feature, .. }) if feature == "is_first"));
        let wider = network.check(|net| _ = net.input("hidden", &fitted, 4));
        assert!(matches!(wider, Err(Error::Layer(name)) if name == "hidden"));
    }
}
