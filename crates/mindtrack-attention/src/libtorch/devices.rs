//! Which of libtorch's devices and number types the settings stand for.

use tch::{Kind, TchError, Tensor};

use crate::error::{Error, Result};
use crate::hardware::{Device, Precision};

pub(crate) fn choose_device(wanted: Device) -> Result<tch::Device> {
    match wanted {
        // Counting GPUs starts their driver.
        Device::Cpu => Ok(tch::Device::Cpu),
        _ => choose_among(wanted, tch::Cuda::device_count() as usize, first_kernels),
    }
}

fn choose_among(
    wanted: Device,
    found: usize,
    probe: impl FnOnce(tch::Device) -> std::result::Result<(), TchError>,
) -> Result<tch::Device> {
    let working = |index| match probe(tch::Device::Cuda(index)) {
        Ok(()) => Ok(tch::Device::Cuda(index)),
        Err(error) => Err(Error::UnusableGpu { index, source: error.into() }),
    };
    match wanted {
        Device::Auto if found > 0 => Ok(working(0).unwrap_or_else(|_| {
            log::warn!("running on the CPU, as the GPU fails; ask for the device cuda to see why");
            tch::Device::Cpu
        })),
        Device::Auto | Device::Cpu => Ok(tch::Device::Cpu),
        Device::Cuda(index) if index < found => working(index),
        Device::Cuda(index) if tch::utils::has_cudart() => Err(Error::NoGpu { index, found }),
        Device::Cuda(_) => Err(Error::CpuOnlyLibtorch),
    }
}

/// CUDA lists cards that are too old for libtorch's kernels. Copying a result back shows that.
fn first_kernels(device: tch::Device) -> std::result::Result<(), TchError> {
    let ones = Tensor::f_ones([8, 8], (Kind::Half, device))?;
    ones.f_matmul(&ones)?.f_to_device(tch::Device::Cpu).map(drop)
}

pub(crate) fn choose_kind(device: tch::Device, precision: Precision) -> Kind {
    match precision {
        Precision::F32 => Kind::Float,
        Precision::Bf16 => Kind::BFloat16,
        Precision::F16 => Kind::Half,
        _ if device.is_cuda() => Kind::Half,
        #[cfg(target_arch = "x86_64")]
        _ if is_x86_feature_detected!("avx512bf16") => Kind::BFloat16,
        _ => Kind::Float,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gpu_whose_first_kernel_fails_is_passed_over_unless_it_was_asked_for() {
        let too_old = |_| Err(TchError::Torch("no kernel image is available".into()));
        assert_eq!(choose_among(Device::Auto, 1, too_old).unwrap(), tch::Device::Cpu);
        assert_eq!(choose_among(Device::Auto, 1, |_| Ok(())).unwrap(), tch::Device::Cuda(0));
        let error = choose_among(Device::Cuda(1), 2, too_old).unwrap_err();
        assert!(matches!(error, Error::UnusableGpu { index: 1, .. }), "{error}");
        first_kernels(tch::Device::Cpu).unwrap();
    }
}
