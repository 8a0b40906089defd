//! Where the model runs, and in which numbers, and on which back end.

use std::str::FromStr;

use crate::error::{Error, Result};

/// Where the model runs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Device {
    /// The first GPU, if there is one that works and the other settings allow it; else the CPU.
    #[default]
    Auto,
    /// The CPU.
    Cpu,
    /// The CUDA GPU with this index. It needs the feature `libtorch`.
    Cuda(usize),
}

/// The numbers that the linear layers multiply. Attention and all sums are always f32.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Precision {
    /// The fastest: int8 on a CPU with AVX2 or NEON, f16 on a GPU, else f32.
    #[default]
    Auto,
    /// The fastest floating point: f32, or with the feature `libtorch`, bf16 on a CPU that has it
    /// and f16 on a GPU.
    AutoFloat,
    /// The checkpoint's own numbers.
    F32,
    /// bfloat16, which is slow unless the processor has it. It needs the feature `libtorch`.
    Bf16,
    /// IEEE half precision, for GPUs. It needs the feature `libtorch`.
    F16,
    /// 8-bit integers, on the CPU.
    Int8,
}

/// Which implementation of GPT-2 runs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Backend {
    /// libtorch for a GPU, bf16 and f16; else Rust.
    #[default]
    Auto,
    /// Rust alone: int8 and f32, on the CPU.
    Rust,
    /// libtorch: floating point, on the CPU or a GPU. It needs the feature `libtorch`.
    Libtorch,
}

/// What the settings come to on this machine.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hardware {
    RustInt8,
    RustF32,
    #[cfg(feature = "libtorch")]
    Libtorch(tch::Device, tch::Kind),
}

pub(crate) fn resolve(backend: Backend, device: Device, precision: Precision) -> Result<Hardware> {
    let beyond_rust = match (device, precision) {
        (Device::Cuda(_), _) => Some("CUDA"),
        (_, Precision::Bf16) => Some("bf16"),
        (_, Precision::F16) => Some("f16"),
        _ => None,
    };
    let on_rust = match precision {
        Precision::Int8 => Hardware::RustInt8,
        Precision::Auto if has_integer_vectors() => Hardware::RustInt8,
        _ => Hardware::RustF32,
    };
    match (backend, beyond_rust) {
        (Backend::Rust, None) => Ok(on_rust),
        (Backend::Rust, Some(what)) => Err(Error::WrongBackend { backend: "rust", what }),
        #[cfg(not(feature = "libtorch"))]
        (Backend::Auto, None) => Ok(on_rust),
        #[cfg(not(feature = "libtorch"))]
        _ => Err(Error::NeedsLibtorch(beyond_rust.unwrap_or("the back end libtorch"))),
        #[cfg(feature = "libtorch")]
        _ => {
            use crate::libtorch::{choose_device, choose_kind};
            match (backend, device, precision) {
                (_, Device::Cuda(_), Precision::Int8) => return Err(Error::Int8OnCuda),
                (Backend::Auto, _, Precision::Int8) => return Ok(on_rust),
                (_, _, Precision::Int8) => {
                    return Err(Error::WrongBackend { backend: "libtorch", what: "int8" });
                }
                _ => {}
            }
            let device = choose_device(device)?;
            let kind = choose_kind(device, precision);
            let rust_is_faster =
                !device.is_cuda() && (on_rust == Hardware::RustInt8 || kind == tch::Kind::Float);
            let takes_rust = backend == Backend::Auto && rust_is_faster;
            Ok(if takes_rust { on_rust } else { Hardware::Libtorch(device, kind) })
        }
    }
}

/// Whether there is a vector kernel for int8 here; the fallback is slower than f32.
fn has_integer_vectors() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma");
    #[cfg(not(target_arch = "x86_64"))]
    cfg!(target_arch = "aarch64")
}

impl FromStr for Backend {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "rust" => Ok(Self::Rust),
            "libtorch" => Ok(Self::Libtorch),
            _ => Err(Error::UnknownName { given: name.into(), choices: "auto, rust, libtorch" }),
        }
    }
}

impl FromStr for Device {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "auto" => Some(Self::Auto),
            "cpu" => Some(Self::Cpu),
            "cuda" => Some(Self::Cuda(0)),
            other => {
                other.strip_prefix("cuda:").and_then(|index| index.parse().ok()).map(Self::Cuda)
            }
        }
        .ok_or_else(|| Error::UnknownName {
            given: name.into(),
            choices: "auto, cpu, cuda, cuda:N",
        })
    }
}

impl FromStr for Precision {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "f32" => Ok(Self::F32),
            "bf16" => Ok(Self::Bf16),
            "f16" => Ok(Self::F16),
            "int8" => Ok(Self::Int8),
            _ => Err(Error::UnknownName {
                given: name.into(),
                choices: "auto, f32, bf16, f16, int8",
            }),
        }
    }
}
