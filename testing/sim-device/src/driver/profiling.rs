//! The profiler's request: the device lock, and the Peak Tops Limiter.

use libc::{EALREADY, EBUSY, EINVAL, EOPNOTSUPP, EPERM};
use rocprof_sim_model::{Fault, Generation};

use super::abi::{CounterSettings, LimiterSettings};
use super::{Status, find_gpu};
use crate::device::Device;

pub(super) fn lock(device: &Device, request: &CounterSettings) -> Status {
    let hardware = &mut device.lock().hardware;
    if hardware.faults.has(Fault::NoProfilingPermission) {
        return Err(EPERM);
    }
    let gpu = find_gpu(device, request.gpu_id)?;
    if hardware.faults.has(Fault::ProfilerBusy) {
        return Err(EBUSY);
    }
    let wanted = request.lock != 0;
    if hardware.gpus[gpu].locked == wanted {
        return Err(if wanted { EALREADY } else { EINVAL });
    }
    let is_shared = hardware.faults.has(Fault::SharedLock);
    let sharers = if is_shared { &mut hardware.gpus[..] } else { &mut hardware.gpus[gpu..=gpu] };
    sharers.iter_mut().for_each(|gpu| gpu.locked = wanted);
    hardware.gpus[gpu].unlimited = wanted;
    if device.gpus[gpu].chip().generation != Generation::Gfx12 {
        hardware.gpus[gpu].counted_queues.fill(request.all_queues_count == 1);
    }
    Ok(())
}

pub(super) fn limit(device: &Device, request: &LimiterSettings) -> Status {
    let (gpu, hardware) = (find_gpu(device, request.gpu_id)?, &mut device.lock().hardware);
    hardware.faults.has(Fault::PeakLimiter).then_some(()).ok_or(EOPNOTSUPP)?;
    hardware.gpus[gpu].unlimited = request.enable == 0;
    Ok(())
}
