use std::marker::PhantomData;

use mindtrack_net::{Backend, Feature, Rows};

use crate::Weights;

/// A network of one hidden layer, which gives each row of `F` a logit.
#[derive(Debug)]
pub struct Scorer<F> {
    /// Its name among the [`Weights`].
    pub name: &'static str,
    hidden_units: usize,
    features: PhantomData<fn(F)>,
}

impl<F: Feature> Scorer<F> {
    pub(crate) const fn new(name: &'static str, hidden_units: usize) -> Self {
        Self { name, hidden_units, features: PhantomData }
    }

    /// `[row, 1]`
    pub fn forward<B: Backend>(&self, net: &B, rows: &Rows<F>) -> B::Matrix {
        let hidden = net.relu(net.input("hidden", rows, self.hidden_units));
        net.dense("logit", &[&hidden], 1)
    }

    pub(crate) fn logits(&self, weights: &Weights, rows: &Rows<F>) -> Vec<f32> {
        self.forward(weights.network(self.name), rows).into_raw_vec_and_offset().0
    }

    pub(crate) fn check(&self, weights: &Weights) -> Result<(), mindtrack_net::Error> {
        weights.network(self.name).check(|net| _ = self.forward(net, &Rows::default()))
    }
}
