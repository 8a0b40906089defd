//! Worker threads on which libtorch starts no threads of its own.

use std::sync::{Mutex, PoisonError};

use crate::error::Result;

/// A pool of `threads` workers (0 for one a core) to run the model in.
///
/// Within it the model spreads its work with rayon alone, so libtorch, tokenising and tagging
/// never fight over cores. The rest of the program keeps libtorch's thread count as it was.
pub fn thread_pool(threads: usize) -> Result<rayon::ThreadPool> {
    static CHANGING_THE_DEFAULT: Mutex<()> = Mutex::new(());
    let _alone = CHANGING_THE_DEFAULT.lock().unwrap_or_else(PoisonError::into_inner);

    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .thread_name(|index| format!("mindtrack-{index}"))
        .build()?;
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
    Ok(pool)
}
