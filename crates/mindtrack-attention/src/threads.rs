//! The workers that the model runs on.

use crate::error::Result;

/// A pool of `threads` workers (0 for one a core) to run the model in.
///
/// Within it the model spreads its work with rayon alone, so nothing fights over cores. With the
/// feature `libtorch`, the rest of the program keeps that library's thread count as it was.
pub fn thread_pool(threads: usize) -> Result<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .thread_name(|index| format!("mindtrack-{index}"))
        .build()?;
    #[cfg(feature = "libtorch")]
    crate::libtorch::confine(&pool);
    Ok(pool)
}
