//! Where the model runs, and in which numbers.

use std::str::FromStr;

use tch::Kind;

use crate::error::{Error, Result};

/// Where the model runs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Device {
    /// The first GPU, if there is one and the precision is not int8; else the CPU.
    #[default]
    Auto,
    /// The CPU.
    Cpu,
    /// The CUDA GPU with this index.
    Cuda(usize),
}

/// The numbers that the linear layers multiply. Attention and all sums are always f32.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Precision {
    /// The fastest: int8 on a CPU with AVX2 or NEON, f16 on a GPU, else f32.
    #[default]
    Auto,
    /// The fastest floating point: bf16 on a CPU that has it, f16 on a GPU, else f32.
    AutoFloat,
    /// The checkpoint's own numbers.
    F32,
    /// bfloat16, which is slow unless the processor has it.
    Bf16,
    /// 8-bit integers, on the CPU.
    Int8,
}

/// A [`Precision`] once the device is known.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Float(Kind),
    Int8,
}

pub(crate) fn resolve(device: Device, precision: Precision) -> Result<(tch::Device, Arithmetic)> {
    let device = match device {
        Device::Auto if precision != Precision::Int8 => tch::Device::cuda_if_available(),
        Device::Auto | Device::Cpu => tch::Device::Cpu,
        Device::Cuda(index) => gpu(index)?,
    };
    let arithmetic = match precision {
        Precision::F32 => Arithmetic::Float(Kind::Float),
        Precision::Bf16 => Arithmetic::Float(Kind::BFloat16),
        Precision::Int8 if device.is_cuda() => return Err(Error::Int8OnCuda),
        Precision::Int8 => Arithmetic::Int8,
        Precision::Auto | Precision::AutoFloat if device.is_cuda() => Arithmetic::Float(Kind::Half),
        Precision::Auto if has_integer_vectors() => Arithmetic::Int8,
        Precision::AutoFloat if has_bf16() => Arithmetic::Float(Kind::BFloat16),
        Precision::Auto | Precision::AutoFloat => Arithmetic::Float(Kind::Float),
    };
    Ok((device, arithmetic))
}

fn gpu(index: usize) -> Result<tch::Device> {
    let found = tch::Cuda::device_count() as usize;
    if index < found {
        Ok(tch::Device::Cuda(index))
    } else if tch::utils::has_cudart() {
        Err(Error::NoGpu { index, found })
    } else {
        Err(Error::CpuOnlyLibtorch)
    }
}

/// Whether rten-gemm has a vector kernel for int8 here; its fallback is slower than f32.
fn has_integer_vectors() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma");
    #[cfg(not(target_arch = "x86_64"))]
    cfg!(target_arch = "aarch64")
}

fn has_bf16() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx512bf16");
    #[cfg(not(target_arch = "x86_64"))]
    false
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
            "int8" => Ok(Self::Int8),
            _ => Err(Error::UnknownName { given: name.into(), choices: "auto, f32, bf16, int8" }),
        }
    }
}
