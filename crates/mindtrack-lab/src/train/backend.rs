//! The operations of a network on libtorch, which keeps their gradients.

use std::cell::{Cell, RefCell, RefMut};
use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Context, Result};
use fastrand::Rng;
use mindtrack_net::{Backend, Feature, Groups, Layer, Network, Pooling, Rows};
use mindtrack_tuned::words::State;
use ndarray::{Array1, Array2};
use tch::nn::VarStore;
use tch::{Device, Kind, Tensor};

use super::Dropout;
use super::standard::Standard;

/// A network that is being fitted. Each layer is made when it is first used.
pub struct Trainer {
    store: VarStore,
    /// `[input, unit]` weights, and a bias.
    layers: RefCell<BTreeMap<String, [Tensor; 2]>>,
    standards: RefCell<BTreeMap<String, Standard>>,
    rng: RefCell<Rng>,
    dropout: Dropout,
    pub(super) is_measuring: Cell<bool>,
}

impl Trainer {
    pub(super) fn new(dropout: Dropout, seed: u64) -> Self {
        let (layers, standards) = Default::default();
        let (store, rng) = (VarStore::new(Device::Cpu), Rng::with_seed(seed).into());
        Self { store, layers, standards, rng, dropout, is_measuring: true.into() }
    }

    pub(super) fn parameters(&self) -> &VarStore {
        &self.store
    }

    pub fn rng(&self) -> RefMut<'_, Rng> {
        self.rng.borrow_mut()
    }

    /// The layers as they are now, for the product to run on raw features.
    pub(super) fn fitted(&self) -> Result<Network> {
        let (standards, mut network) = (self.standards.borrow(), Network::default());
        for (name, [weights, bias]) in self.layers.borrow().iter() {
            let shape = (weights.size()[0] as usize, bias.numel());
            let mut layer = Layer::new(
                Array2::from_shape_vec(shape, self.numbers(weights))?,
                Array1::from(self.numbers(bias)),
            );
            if let Some(standard) = standards.get(name) {
                standard.check_variation().with_context(|| format!("in the layer `{name}`"))?;
                layer =
                    layer.on_features(standard.layout.clone(), &standard.mean, &standard.factor);
            }
            network.layers.insert(name.clone(), layer);
        }
        Ok(network)
    }

    fn layer(&self, name: &str, inputs: usize, units: usize) -> [Tensor; 2] {
        let mut layers = self.layers.borrow_mut();
        let layer = layers.entry(name.to_owned()).or_insert_with(|| {
            let (bound, mut rng) = ((inputs as f32).sqrt().recip(), self.rng());
            let weights: Vec<f32> =
                (0..inputs * units).map(|_| bound * (2.0 * rng.f32() - 1.0)).collect();
            let path = self.store.root() / name.replace('.', "/");
            [
                path.var_copy("weights", &matrix(&weights, units)),
                path.zeros("bias", &[units as i64]),
            ]
        });
        layer.each_ref().map(Tensor::shallow_clone)
    }

    fn affine(&self, name: &str, rows: &Tensor, units: usize) -> Tensor {
        let [weights, bias] = self.layer(name, rows.size()[1] as usize, units);
        bias.addmm(rows, &weights)
    }

    /// Sets a share of `cells` to zero, and scales the rest up to keep the mean.
    fn drop_some(&self, cells: &mut [f32], share: f32) {
        let (threshold, mut noise) = ((share * 256.0) as u8, [0; 4096]);
        let scale = 256.0 / (256.0 - f32::from(threshold));
        for cells in cells.chunks_mut(noise.len()).filter(|_| threshold > 0) {
            self.rng().fill(&mut noise[..cells.len()]);
            cells
                .iter_mut()
                .zip(noise)
                .for_each(|(cell, noise)| *cell *= if noise < threshold { 0.0 } else { scale });
        }
    }
}

fn matrix<T: tch::kind::Element>(cells: &[T], columns: usize) -> Tensor {
    Tensor::from_slice(cells).view([(cells.len() / columns) as i64, columns as i64])
}

impl Backend for Trainer {
    type Matrix = Tensor;

    fn input<F: Feature>(&self, layer: &str, rows: &Rows<F>, units: usize) -> Tensor {
        let mut standards = self.standards.borrow_mut();
        let standard =
            standards.entry(layer.to_owned()).or_insert_with(|| Standard::new(F::layout("")));
        if self.is_measuring.get() {
            standard.measure(rows.view());
        }
        let (mean, factor) = (standard.mean.to_vec(), standard.factor.to_vec());
        let share =
            if F::WIDTH == State::WIDTH { self.dropout.states } else { self.dropout.features };
        let mut cells = Vec::with_capacity(rows.cells().len());
        for row in rows.cells().chunks_exact(F::WIDTH) {
            let start = cells.len();
            cells.extend(
                row.iter()
                    .zip(&mean)
                    .zip(&factor)
                    .map(|((cell, mean), factor)| (cell - mean) * factor),
            );
            self.drop_some(&mut cells[start..], share);
        }
        self.affine(layer, &matrix(&cells, F::WIDTH), units)
    }

    fn dense(&self, layer: &str, parts: &[&Tensor], units: usize) -> Tensor {
        match parts {
            [only] => self.affine(layer, only, units),
            _ => self.affine(layer, &Tensor::cat(parts, 1), units),
        }
    }

    fn recurrent(&self, layer: &str, rows: &Tensor, runs: &[Range<usize>], units: usize) -> Tensor {
        let parameters = Network::recurrent_layers(layer).map(|[input, state]| {
            let [input, input_bias] = self.layer(&input, rows.size()[1] as usize, 4 * units);
            let [state, state_bias] = self.layer(&state, units, 4 * units);
            [input.tr().contiguous(), state.tr().contiguous(), input_bias, state_bias]
        });
        let start =
            [(); 2].map(|()| Tensor::zeros([2, 1, units as i64], (Kind::Float, Device::Cpu)));
        let read = |run: Tensor| {
            let (has_biases, layers, dropout, is_training, is_two_way, is_batch_first) =
                (true, 1, 0.0, true, true, false);
            let run = run.unsqueeze(1);
            run.lstm(
                &start,
                parameters.as_flattened(),
                has_biases,
                layers,
                dropout,
                is_training,
                is_two_way,
                is_batch_first,
            )
            .0
            .squeeze_dim(1)
        };
        let lengths: Vec<i64> = runs.iter().map(|run| run.len() as i64).collect();
        Tensor::cat(&rows.split_with_sizes(lengths, 0).into_iter().map(read).collect::<Vec<_>>(), 0)
    }

    fn relu(&self, rows: Tensor) -> Tensor {
        if self.dropout.units == 0.0 {
            return rows.relu();
        }
        let mut kept = vec![1.0; rows.numel()];
        self.drop_some(&mut kept, self.dropout.units);
        rows.relu() * Tensor::from_slice(&kept).view_as(&rows)
    }

    fn add(&self, left: Tensor, right: &Tensor) -> Tensor {
        left + right
    }

    fn multiply(&self, left: Tensor, right: &Tensor) -> Tensor {
        left * right
    }

    fn pool(&self, rows: &Tensor, groups: &Groups, pooling: Pooling) -> Tensor {
        match pooling {
            _ if groups.iter().all(|group| group.len() <= 1) => only_members(rows, groups),
            Pooling::Mean => means(rows, groups),
            Pooling::Max => maxima(rows, &self.numbers(rows), groups),
        }
    }

    fn numbers(&self, rows: &Tensor) -> Vec<f32> {
        Vec::try_from(rows.detach().flatten(0, -1)).expect("networks compute in f32")
    }
}

/// The rows, and one of zeros for empty groups, with its index.
fn with_zeros(rows: &Tensor) -> (Tensor, i64) {
    (rows.constant_pad_nd([0, 0, 0, 1]), rows.size()[0])
}

fn only_members(rows: &Tensor, groups: &Groups) -> Tensor {
    let (rows, zeros) = with_zeros(rows);
    let indexes = groups.iter().map(|group| group.first().map_or(zeros, |&row| row as i64));
    rows.index_select(0, &Tensor::from_slice(&indexes.collect::<Vec<_>>()))
}

fn means(rows: &Tensor, groups: &Groups) -> Tensor {
    const MEAN: i64 = 1;
    let (mut members, mut offsets) = (Vec::new(), Vec::new());
    for group in groups.iter() {
        offsets.push(members.len() as i64);
        members.extend(group.iter().map(|&row| row as i64));
    }
    let (members, offsets) = (Tensor::from_slice(&members), Tensor::from_slice(&offsets));
    Tensor::embedding_bag::<Tensor>(rows, &members, &offsets, false, MEAN, false, None, false).0
}

/// Gathers each unit's winner among `cells`, which is many times as fast as libtorch's gradient of
/// a maximum.
fn maxima(rows: &Tensor, cells: &[f32], groups: &Groups) -> Tensor {
    let (units, (rows, zeros)) = (rows.size()[1] as usize, with_zeros(rows));
    let mut winners = vec![zeros; groups.iter().len() * units];
    for (group, winners) in groups.iter().zip(winners.chunks_exact_mut(units)) {
        let mut best = vec![f32::NEG_INFINITY; units];
        for &row in group {
            let cells = &cells[row * units..];
            for ((&cell, best), winner) in cells.iter().zip(&mut best).zip(&mut *winners) {
                *winner = if cell > *best { row as i64 } else { *winner };
                *best = cell.max(*best);
            }
        }
    }
    rows.gather(0, &matrix(&winners, units), false)
}
