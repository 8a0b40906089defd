//! What a host program set for libtorch stays set. The settings are the whole process's, so this
//! test has a process of its own.

use mindtrack_attention::{Backend, Device, Gpt2, Options, thread_pool};
use mindtrack_core::attention::{Attention, Head, Piece, Plan};
use tch::Tensor;

fn records_gradients() -> bool {
    (Tensor::from(1.0).set_requires_grad(true) * 2).requires_grad()
}

#[test]
fn the_thread_count_and_gradient_mode_are_left_alone() {
    const THREADS: i32 = 2;
    tch::set_num_threads(THREADS);
    let folder = mindtrack_files::Files::default().gpt2().unwrap();
    let options = Options { backend: Backend::Libtorch, device: Device::Cpu, ..Options::default() };
    let model = Gpt2::load_with(folder, &options).unwrap();
    let plan = Plan { heads: vec![Head::new(2, 1)], ..Plan::default() };
    let piece = Piece { tokens: &[13, 262, 3797], restart: true };
    let read = || model.reader(&plan).unwrap().read(&[piece]).unwrap().len();

    let pool = thread_pool(3).unwrap();
    assert_eq!((pool.install(read), read()), (1, 1));
    assert_eq!(pool.broadcast(|_| tch::get_num_threads()), [1; 3]);
    assert_eq!(tch::get_num_threads(), THREADS);
    assert_eq!(std::thread::spawn(tch::get_num_threads).join().unwrap(), THREADS);

    assert!(records_gradients());
    tch::no_grad(|| {
        read();
        assert!(!records_gradients());
    });
}
