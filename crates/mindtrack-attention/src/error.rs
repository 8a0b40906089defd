use std::path::PathBuf;

use mindtrack_core::Head;
use mindtrack_core::attention::{ModelError, Shape};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why the model could not be loaded or run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file of the checkpoint is missing, damaged or not GPT-2's.
    #[error(
        "cannot read {} as part of a GPT-2 checkpoint; the folder needs a sound config.json, \
         tokenizer.json and model.safetensors (delete a damaged file and run `mindtrack fetch`)",
        path.display()
    )]
    Checkpoint {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        source: ModelError,
    },
    /// A device or precision was given by a name that means nothing.
    #[error("`{given}` is not one of {choices}")]
    UnknownName {
        /// The name.
        given: String,
        /// The names that are known.
        choices: &'static str,
    },
    /// Something that only libtorch has was asked for, in a build without it.
    #[error(
        "{0} needs the feature `libtorch`, which this build lacks; build with \
         `--features libtorch`, or use the CPU at int8 or f32"
    )]
    NeedsLibtorch(&'static str),
    /// A back end was asked for a device or precision that only the other has.
    #[error("the back end {backend} does not have {what}; use the back end auto")]
    WrongBackend {
        /// The back end that was asked for.
        backend: &'static str,
        /// What it lacks.
        what: &'static str,
    },
    /// CUDA was asked for, and libtorch was built without it.
    #[error(
        "this libtorch is a CPU-only build; rebuild with LIBTORCH set to a CUDA build, or use the CPU"
    )]
    CpuOnlyLibtorch,
    /// CUDA was asked for, and there is no such GPU.
    #[error("there is no GPU cuda:{index} (CUDA finds {found}); check the driver, or use the CPU")]
    NoGpu {
        /// The GPU that was asked for.
        index: usize,
        /// How many there are.
        found: usize,
    },
    /// CUDA was asked for, and the GPU cannot run libtorch's kernels.
    #[error("cuda:{index} cannot run this libtorch; use one built for that card, or use the CPU")]
    UnusableGpu {
        /// The GPU.
        index: usize,
        /// How its first kernel failed.
        source: ModelError,
    },
    /// int8 was asked for on a GPU.
    #[error("int8 runs on the CPU only; on CUDA use the precision auto, f16, bf16 or f32")]
    Int8OnCuda,
    /// The plan names a head that the model lacks.
    #[error("the model has no {head}; choose a layer from 1 to {} and a head from 1 to {}", shape.layers, shape.heads)]
    NoSuchHead {
        /// The head.
        head: Head,
        /// What the model has.
        shape: Shape,
    },
    /// A call broke the contract of the attention traits.
    #[error("the model was called wrongly: {0}")]
    Call(&'static str),
    /// libtorch failed, for instance for lack of memory.
    #[cfg(feature = "libtorch")]
    #[error("libtorch failed")]
    Torch(#[from] tch::TchError),
    /// The worker threads could not be started.
    #[error("cannot start the worker threads; ask for fewer")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

impl Error {
    pub(crate) const WRONG_SIZE: Self = Self::Call("an array has the wrong size");
}
