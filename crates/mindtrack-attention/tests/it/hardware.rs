//! Precisions and devices.

use std::sync::LazyLock;

use mindtrack_attention::{Device, Error, Gpt2, Precision, thread_pool};
use mindtrack_core::attention::{Attention, Head};
use ndarray::Axis;

use crate::{EXACT, FOLDER, STORY, assert_same, on_cpu, pieces, plan, read, tokens, whole_map};

static INT8: LazyLock<Gpt2> = LazyLock::new(|| on_cpu(Precision::Int8));

/// The share of a row's attention that goes elsewhere than at f32, on average over 11 layers.
fn misplaced_share(model: &Gpt2) -> f32 {
    let (plan, tokens) = (plan(model.shape().heads_through(11)), tokens(&STORY.concat()));
    let gaps = whole_map(model, &plan, &tokens) - whole_map(&EXACT, &plan, &tokens);
    let share = gaps.abs().sum_axis(Axis(1)).mean().unwrap() / 2.0;
    println!("{model:?} misplaces {share}");
    share
}

#[test]
fn bf16_is_close_to_f32() {
    assert!((f32::EPSILON..0.01).contains(&misplaced_share(&on_cpu(Precision::Bf16))));
}

#[test]
fn int8_is_close_to_f32() {
    assert!((f32::EPSILON..0.05).contains(&misplaced_share(&INT8)));
}

#[test]
fn int8_gives_a_sentence_the_same_numbers_however_it_is_fed() {
    let (sentences, plan) = (STORY.map(tokens), plan(INT8.shape().heads_through(6)));
    let (pieces, pool) = (pieces(&sentences).repeat(3), thread_pool(2).unwrap());
    let mut reader = INT8.reader(&plan).unwrap();
    let in_turn: Vec<_> =
        pool.install(|| pieces.iter().flat_map(|&piece| reader.read(&[piece]).unwrap()).collect());
    assert_same(&pool.install(|| read(&INT8, &plan, &pieces)), &in_turn);
}

#[test]
fn cuda_equals_the_cpu_or_says_what_is_missing() {
    let on_gpu = |precision| Gpt2::load(&*FOLDER, Device::Cuda(0), precision);
    if tch::Cuda::is_available() {
        let sentences = STORY.map(tokens);
        let (pieces, plan) = (pieces(&sentences), plan([Head::new(2, 3), Head::new(11, 1)]));
        let exact = on_gpu(Precision::F32).unwrap();
        assert_same(&read(&exact, &plan, &pieces), &read(&EXACT, &plan, &pieces));
        assert!(misplaced_share(&on_gpu(Precision::Auto).unwrap()) < 0.01);
        assert!(matches!(on_gpu(Precision::Int8), Err(Error::Int8OnCuda)));
    } else {
        let missing = if tch::utils::has_cudart() { "no GPU cuda:0" } else { "CPU-only build" };
        let message = on_gpu(Precision::Auto).unwrap_err().to_string();
        assert!(message.contains(missing) && message.contains("use the CPU"), "{message}");
    }
}

#[test]
fn a_gpu_that_is_not_there_is_an_error() {
    let error = Gpt2::load(&*FOLDER, Device::Cuda(4096), Precision::Auto).unwrap_err();
    assert!(matches!(error, Error::NoGpu { index: 4096, .. } | Error::CpuOnlyLibtorch), "{error}");
}

#[test]
fn devices_and_precisions_are_read_by_name() {
    let devices = ["auto", "CPU", "cuda", "cuda:3"].map(|name| name.parse::<Device>().unwrap());
    assert_eq!(devices, [Device::Auto, Device::Cpu, Device::Cuda(0), Device::Cuda(3)]);
    assert_eq!("BF16".parse::<Precision>().unwrap(), Precision::Bf16);
    for name in ["gpu", "cuda:", "cuda:-1", ""] {
        assert!(name.parse::<Device>().unwrap_err().to_string().contains("cuda:N"));
    }
    assert!("f64".parse::<Precision>().unwrap_err().to_string().contains("int8"));
}
