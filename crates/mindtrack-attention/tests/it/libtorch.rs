//! The back end on libtorch: as the default one's reference, at lower precisions, and on CUDA.

use mindtrack_attention::{Backend, Device, Error, Gpt2, Options, Precision};
use mindtrack_core::attention::{Attention, Head};

use crate::hardware::misplaced_share;
use crate::{
    EACH_EXACT, EXACT, FOLDER, STORY, assert_same, largest_difference, on_cpu, pieces, plan, read,
    tokens, whole_map,
};

#[test]
fn at_f32_the_back_ends_agree_within_a_ten_thousandth() {
    let (plan, tokens) = (plan(EXACT.shape().heads_through(12)), tokens(&STORY.concat()).repeat(4));
    let [rust, libtorch] = [0, 1].map(|backend| whole_map(&EACH_EXACT[backend], &plan, &tokens));
    let attention = largest_difference(&rust, &libtorch);
    let tokens = [tokens];
    let [rust, libtorch] =
        [0, 1].map(|backend| read(&EACH_EXACT[backend], &plan, &pieces(&tokens)).remove(0).states);
    let relative = |(rust, libtorch): (ndarray::ArrayView1<f32>, ndarray::ArrayView1<f32>)| {
        ((&rust - &libtorch).pow2().sum() / libtorch.pow2().sum()).sqrt()
    };
    let states: Vec<f32> = rust.rows().into_iter().zip(libtorch.rows()).map(relative).collect();
    println!("attention {attention:e}, states {:e}", states.iter().copied().fold(0.0, f32::max));
    assert!(attention < 1e-4 && states.iter().all(|&gap| gap < 1e-4));
}

#[test]
fn bf16_is_close_to_f32() {
    let model = on_cpu(Backend::Auto, Precision::Bf16);
    assert!((f32::EPSILON..0.01).contains(&misplaced_share(&model)));
}

#[test]
fn cuda_equals_the_cpu_or_says_what_is_missing() {
    let on_gpu = |precision| Gpt2::load(&*FOLDER, Device::Cuda(0), precision);
    assert!(matches!(on_gpu(Precision::Int8), Err(Error::Int8OnCuda)));
    if tch::Cuda::is_available() {
        let sentences = STORY.map(tokens);
        let (pieces, plan) = (pieces(&sentences), plan([Head::new(2, 3), Head::new(11, 1)]));
        let exact = on_gpu(Precision::F32).unwrap();
        assert_same(&read(&exact, &plan, &pieces), &read(&EXACT, &plan, &pieces));
        assert!(misplaced_share(&on_gpu(Precision::Auto).unwrap()) < 0.01);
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
fn it_has_no_int8() {
    let options =
        Options { backend: Backend::Libtorch, precision: Precision::Int8, ..Options::default() };
    assert!(matches!(Gpt2::load_with(&*FOLDER, &options), Err(Error::WrongBackend { .. })));
}
