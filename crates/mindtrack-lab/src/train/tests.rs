use mindtrack_net::{Backend, Groups, Pooling, features};

use super::*;

features! {
    struct Point {
        far_from_zero: f32,
        tiny: f32,
        flag: bool,
    }
}

const RECIPE: Recipe = Recipe {
    epochs: 20,
    batch: 10,
    rate: 0.02,
    decay: 0.0,
    dropout: Dropout { states: 0.0, features: 0.0, units: 0.1 },
};

fn points(count: usize, flag: fn(usize) -> bool) -> Rows<Point> {
    let mut rng = fastrand::Rng::with_seed(3);
    let point =
        |row| Point { far_from_zero: 50.0 + rng.f32(), tiny: rng.f32() / 100.0, flag: flag(row) };
    (0..count).map(point).collect()
}

/// Uses every operation, on nine rows.
fn everything<B: Backend>(net: &B, rows: &Rows<Point>) -> Vec<f32> {
    let own = net.input("own", rows, 6);
    let read = net.recurrent("read", &own, &[0..5, 5..6, 6..9], 4);
    let groups: Groups = (0..9).map(|row| row / 2..row).collect();
    let pooled = [Pooling::Mean, Pooling::Max].map(|pooling| net.pool(&read, &groups, pooling));
    let product =
        net.multiply(net.select(&read, (0..9_usize).map(|row| row.checked_sub(2))), &read);
    net.numbers(&net.hidden("all", rows, &[&pooled[0], &pooled[1], &product, &read], 16))
}

#[test]
fn the_product_computes_what_the_trainer_did() {
    let (trainer, rows) = (Trainer::new(Dropout::default(), 1), points(9, |row| row % 3 == 0));
    let trained = everything(&trainer, &rows);
    let inferred = everything(&trainer.fitted().unwrap(), &rows);
    assert!(trained.len() == 9 * 16 && trained.iter().any(|&unit| unit > 0.5));
    // What is left is the rounding of weights to bytes.
    assert!(
        trained.iter().zip(&inferred).all(|(a, b)| (a - b).abs() < 0.015),
        "{trained:?} {inferred:?}"
    );
}

fn fit_to_threshold(rows: &Rows<Point>) -> Result<Network> {
    let examples: Vec<_> = rows.cells().chunks(Point::WIDTH).collect();
    fit(&examples, RECIPE, 1, |net, batch| {
        let rows =
            Rows::<Point>::from_cells(batch.iter().flat_map(|row| row.iter().copied()).collect());
        let targets = batch.iter().map(|row| (f32::from(row[0] > 50.5), 1.0));
        losses::binary(&logits(net, &rows.unwrap()), targets)
    })
}

fn logits<B: Backend>(net: &B, rows: &Rows<Point>) -> B::Matrix {
    net.dense("logit", &[&net.relu(net.input("hidden", rows, 8))], 1)
}

#[test]
fn it_learns_and_does_so_alike_from_one_seed() {
    let rows = points(200, |row| row % 2 == 0);
    let network = fit_to_threshold(&rows).unwrap();
    let answers = logits(&network, &rows).into_iter().zip(rows.view().column(0).to_vec());
    assert!(answers.filter(|&(logit, input)| (logit > 0.0) == (input > 50.5)).count() > 190);
    assert_eq!(network, fit_to_threshold(&rows).unwrap());
}

#[test]
fn a_feature_that_never_varies_is_refused_by_name() {
    let error = format!("{:#}", fit_to_threshold(&points(20, |_| true)).unwrap_err());
    assert!(error.contains("never vary in the training data: flag;"), "{error}");
}

#[test]
fn dropout_keeps_the_mean_of_any_number_of_units() {
    let trainer = Trainer::new(Dropout { units: 0.25, ..Dropout::default() }, 1);
    let units = Tensor::ones([(1 << 23) + 1, 1], (tch::Kind::Float, tch::Device::Cpu));
    let kept = trainer.relu(units);
    let mean = |values: Tensor| values.mean(tch::Kind::Double).double_value(&[]);
    assert!((mean(kept.eq(0.0)) - 0.25).abs() < 0.01 && (mean(kept) - 1.0).abs() < 0.01);
}

#[test]
fn a_choice_costs_what_it_fails_to_expect() {
    let logits = Tensor::from_slice(&[0.0_f32, 0.0, 5.0, 1.0, 1.0]);
    let choices = [(vec![1.0, 0.0], 2.0), (vec![0.0], 1.0), (vec![], 1.0), (vec![0.5, 0.5], 1.0)];
    let loss = losses::choice(&logits, choices.into_iter()).double_value(&[]);
    assert!((loss - 3.0 * 2_f64.ln()).abs() < 1e-5, "{loss}");
}
