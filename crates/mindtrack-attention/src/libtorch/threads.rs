//! Worker threads on which libtorch starts no threads of its own.

use std::sync::{Mutex, PoisonError};

/// Makes libtorch single-threaded on these workers, and on no other thread.
pub(crate) fn confine(pool: &rayon::ThreadPool) {
    static CHANGING_THE_DEFAULT: Mutex<()> = Mutex::new(());
    let _alone = CHANGING_THE_DEFAULT.lock().unwrap_or_else(PoisonError::into_inner);

    // libtorch keeps a count for each thread, which its first use copies from a global default.
    // Setting the count also sets that default, so a thread that then ends puts it back.
    let default = pool.broadcast(|_| tch::get_num_threads())[0];
    pool.broadcast(|_| {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = ONE_AT_A_TIME.lock();
        tch::set_num_threads(1);
    });
    std::thread::scope(|scope| {
        scope.spawn(|| tch::set_num_threads(default));
    });
}
