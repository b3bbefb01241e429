//! The ioctls that only profilers send: PC sampling, and the device lock.

use libc::{EALREADY, EBUSY, EINVAL, ENOSPC, EOPNOTSUPP, EPERM};
use rocprof_sim_model::{Call, Fault, Generation, Gpu};

use super::abi::{self, SamplingConfiguration};
use super::{Status, find_gpu};
use crate::clock;
use crate::device::Device;
use crate::engine::Session;

const POWER_OF_TWO: u64 = 1;
const HOST_TRAP: SamplingConfiguration = SamplingConfiguration {
    interval: 0,
    minimum: 1,
    maximum: u64::MAX,
    flags: 0,
    method: 1,
    unit: 0,
};
const STOCHASTIC: SamplingConfiguration = SamplingConfiguration {
    interval: 0,
    minimum: 256,
    maximum: 1 << 31,
    flags: POWER_OF_TWO,
    method: 2,
    unit: 1,
};

fn supported(gpu: Gpu) -> &'static [SamplingConfiguration] {
    match gpu {
        Gpu::Gfx942 | Gpu::Gfx950 => &[HOST_TRAP, STOCHASTIC],
        Gpu::Gfx90a | Gpu::Gfx1201 => &[HOST_TRAP],
        _ => &[],
    }
}

pub(super) fn sampling(
    device: &Device,
    list: &mut [SamplingConfiguration],
    request: &mut abi::Sampling,
) -> Status {
    const QUERY: u32 = 0;
    const CREATE: u32 = 1;
    const DESTROY: u32 = 2;
    const START: u32 = 3;
    const STOP: u32 = 4;
    request.version = 1 << 16 | 5;
    let gpu = find_gpu(device, request.gpu_id)?;
    let offered = supported(device.gpus[gpu]);
    if offered.is_empty() {
        return Err(EOPNOTSUPP);
    }
    let hardware = &mut device.lock().hardware;
    let slot = &mut hardware.gpus[gpu].sampling;
    match (request.operation, slot.as_mut()) {
        (QUERY, _) => {
            request.count = offered.len() as u32;
            if !list.is_empty() {
                list.get_mut(..offered.len()).ok_or(ENOSPC)?.copy_from_slice(offered);
            }
        }
        (CREATE, Some(_)) => return Err(EBUSY),
        (CREATE, None) if hardware.faults.has(Fault::ProfilerBusy) => return Err(EBUSY),
        (CREATE, None) => {
            let wanted = list.first().ok_or(EINVAL)?;
            let offer = offered
                .iter()
                .find(|offer| (offer.method, offer.unit) == (wanted.method, wanted.unit));
            let offer = offer.ok_or(EOPNOTSUPP)?;
            if !(offer.minimum..=offer.maximum).contains(&wanted.interval)
                || (offer.flags == POWER_OF_TWO && !wanted.interval.is_power_of_two())
            {
                return Err(EINVAL);
            }
            hardware.faults.permit(Call::CreateSampling)?;
            let stochastic = offer.method == STOCHASTIC.method;
            let per_microsecond = if stochastic { device.gpus[gpu].chip().clock_mhz } else { 1 };
            let period = wanted.interval.saturating_mul(1000) / u64::from(per_microsecond);
            *slot = Some(Session { stochastic, period, since: None });
            request.trace_id = request.gpu_id;
        }
        (_, Some(_)) if request.trace_id != request.gpu_id => return Err(EINVAL),
        (DESTROY, Some(Session { since: Some(_), .. })) => return Err(EBUSY),
        (DESTROY, Some(_)) => *slot = None,
        (START, Some(Session { since: Some(_), .. }))
        | (STOP, Some(Session { since: None, .. })) => return Err(EALREADY),
        (START, Some(session)) => {
            hardware.faults.permit(Call::StartSampling)?;
            session.since = Some(clock::now());
        }
        (STOP, Some(session)) => session.since = None,
        _ => return Err(EINVAL),
    }
    Ok(())
}

pub(super) fn profiler(device: &Device, request: &mut abi::Profiler) -> Status {
    const LOCK: u32 = 0;
    const VERSION: u32 = 2;
    match request.operation {
        VERSION => request.gpu_id_or_version = 1,
        LOCK => {
            let gpu = find_gpu(device, request.gpu_id_or_version)?;
            let hardware = &mut device.lock().hardware;
            if hardware.faults.has(Fault::NoProfilingPermission) {
                return Err(EPERM);
            }
            if hardware.faults.has(Fault::ProfilerBusy) {
                return Err(EBUSY);
            }
            let wanted = request.lock != 0;
            if hardware.gpus[gpu].locked == wanted {
                return Err(if wanted { EALREADY } else { EINVAL });
            }
            let is_shared = hardware.faults.has(Fault::SharedLock);
            let sharers =
                if is_shared { &mut hardware.gpus[..] } else { &mut hardware.gpus[gpu..=gpu] };
            sharers.iter_mut().for_each(|gpu| gpu.locked = wanted);
            if device.gpus[gpu].chip().generation != Generation::Gfx12 {
                hardware.gpus[gpu].counted_queues.fill(request.all_queues_count == 1);
            }
        }
        _ => return Err(EINVAL),
    }
    Ok(())
}
