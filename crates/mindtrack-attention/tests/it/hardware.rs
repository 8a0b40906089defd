//! Precisions and devices.

use std::sync::LazyLock;

use mindtrack_attention::{Backend, Device, Error, Gpt2, Options, Precision, thread_pool};
use mindtrack_core::attention::Attention;
use ndarray::Axis;

use crate::{EXACT, FOLDER, STORY, on_cpu, pieces, plan, read, tokens, whole_map};

static INT8: LazyLock<Gpt2> = LazyLock::new(|| on_cpu(Backend::Auto, Precision::Int8));

/// The share of a row's attention that goes elsewhere than at f32, on average over 11 layers.
pub fn misplaced_share(model: &Gpt2) -> f32 {
    let (plan, tokens) = (plan(model.shape().heads_through(11)), tokens(&STORY.concat()));
    let gaps = whole_map(model, &plan, &tokens) - whole_map(&EXACT, &plan, &tokens);
    let share = gaps.abs().sum_axis(Axis(1)).mean().unwrap() / 2.0;
    println!("{model:?} misplaces {share}");
    share
}

#[test]
fn int8_is_close_to_f32() {
    assert!((f32::EPSILON..0.02).contains(&misplaced_share(&INT8)));
}

#[test]
fn int8_gives_a_sentence_the_same_numbers_however_it_is_fed() {
    let (sentences, plan) = (STORY.map(tokens), plan(INT8.shape().heads_through(6)));
    let (pieces, pool) = (pieces(&sentences).repeat(3), thread_pool(2).unwrap());
    let mut reader = INT8.reader(&plan).unwrap();
    let in_turn: Vec<_> =
        pool.install(|| pieces.iter().flat_map(|&piece| reader.read(&[piece]).unwrap()).collect());
    for threads in [1, 3] {
        assert_eq!(thread_pool(threads).unwrap().install(|| read(&INT8, &plan, &pieces)), in_turn);
    }
}

#[test]
fn what_only_libtorch_has_says_so() {
    let refusal = |backend, device, precision| {
        let options = Options { backend, device, precision, cache: None };
        Gpt2::load_with(&*FOLDER, &options).unwrap_err()
    };
    for (device, precision, what) in [
        (Device::Cuda(0), Precision::Auto, "CUDA"),
        (Device::Cpu, Precision::Bf16, "bf16"),
        (Device::Auto, Precision::F16, "f16"),
    ] {
        let error = refusal(Backend::Rust, device, precision);
        assert!(
            matches!(error, Error::WrongBackend { what: found, .. } if found == what),
            "{error}"
        );
        #[cfg(not(feature = "libtorch"))]
        for backend in [Backend::Auto, Backend::Libtorch] {
            let message = refusal(backend, device, precision).to_string();
            assert!(message.contains(what) && message.contains("feature `libtorch`"), "{message}");
        }
    }
}

#[test]
fn devices_and_precisions_are_read_by_name() {
    let devices = ["auto", "CPU", "cuda", "cuda:3"].map(|name| name.parse::<Device>().unwrap());
    assert_eq!(devices, [Device::Auto, Device::Cpu, Device::Cuda(0), Device::Cuda(3)]);
    assert_eq!("BF16".parse::<Precision>().unwrap(), Precision::Bf16);
    assert_eq!("libtorch".parse::<Backend>().unwrap(), Backend::Libtorch);
    for name in ["gpu", "cuda:", "cuda:-1", ""] {
        assert!(name.parse::<Device>().unwrap_err().to_string().contains("cuda:N"));
    }
    assert!("f64".parse::<Precision>().unwrap_err().to_string().contains("int8"));
}
