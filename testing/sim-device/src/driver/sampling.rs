//! The request for PC sampling, which only AMD's own driver has.

use libc::{EALREADY, EBUSY, EEXIST, EINVAL, ENOSPC, EOPNOTSUPP};
use rocprof_sim_model::{Call, Fault, Gpu};

use super::abi::{self, SamplingConfiguration};
use super::{Status, find_gpu};
use crate::clock;
use crate::device::Device;
use crate::engine::{Hardware, Sampling};

const QUERY: u32 = 0;
const CREATE: u32 = 1;
const DESTROY: u32 = 2;
const START: u32 = 3;
const STOP: u32 = 4;
/// A flag of a query, and one of an offer.
const ALL_OFFERS: u32 = 1;
const POWER_OF_TWO: u64 = 1;

/// How long the thread that sends host traps may take to run, in nanoseconds.
const THREAD_START_UP: u64 = 20_000_000;

const HOST_TRAP: SamplingConfiguration = SamplingConfiguration {
    interval: 0,
    minimum: 1,
    maximum: u64::MAX,
    flags: 0,
    method: 1,
    unit: 0,
};
const SLOW_HOST_TRAP: SamplingConfiguration = SamplingConfiguration { minimum: 512, ..HOST_TRAP };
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
        Gpu::Gfx90a => &[HOST_TRAP],
        Gpu::Gfx1201 => &[SLOW_HOST_TRAP],
        _ => &[],
    }
}

pub(super) fn answer(
    device: &Device,
    list: &mut [SamplingConfiguration],
    request: &mut abi::Sampling,
) -> Status {
    let (gpu, hardware) = (find_gpu(device, request.gpu_id)?, &mut device.lock().hardware);
    if !matches!(request.operation, QUERY | CREATE) {
        return control(hardware, gpu, request);
    }
    if hardware.faults.has(Fault::ProfilerBusy) {
        return Err(EBUSY);
    }
    request.version = 1 << 16 | 7;
    let (offered, sampling) = (supported(device.gpus[gpu]), &mut hardware.gpus[gpu].sampling);
    let elsewhere = hardware.faults.sampled_elsewhere.map(|interval| SamplingConfiguration {
        interval,
        method: HOST_TRAP.method,
        ..Default::default()
    });
    let in_use = (!sampling.sessions.is_empty()).then_some(sampling.settings).or(elsewhere);
    if offered.is_empty() {
        return Err(EOPNOTSUPP);
    } else if request.operation == QUERY {
        let in_use = in_use.filter(|_| request.flags != ALL_OFFERS);
        let shown = if in_use.is_some() { in_use.as_slice() } else { offered };
        request.count = shown.len() as u32;
        if !list.is_empty() {
            list.get_mut(..shown.len()).ok_or(ENOSPC)?.copy_from_slice(shown);
        }
        return Ok(());
    }

    let &mut [wanted] = list else { return Err(EINVAL) };
    let fits = |offer: &&SamplingConfiguration| {
        (offer.method, offer.unit) == (wanted.method, wanted.unit)
            && (offer.minimum..=offer.maximum).contains(&wanted.interval)
    };
    let offer = offered.iter().find(fits).ok_or(EOPNOTSUPP)?;
    if offer.flags == POWER_OF_TWO && !wanted.interval.is_power_of_two() {
        return Err(EINVAL);
    }
    // The driver compares the whole struct.
    if in_use.is_some_and(|settings| settings != wanted) {
        return Err(EEXIST);
    }
    hardware.faults.permit(Call::CreateSampling)?;
    sampling.stochastic = wanted.method == STOCHASTIC.method;
    let per_microsecond = if sampling.stochastic { device.gpus[gpu].chip().clock_mhz } else { 1 };
    sampling.period = wanted.interval.saturating_mul(1000) / u64::from(per_microsecond);
    sampling.settings = wanted;
    request.trace_id = sampling.sessions.last_key_value().map_or(1, |(last, _)| last + 1);
    sampling.sessions.insert(request.trace_id, false);
    Ok(())
}

fn control(hardware: &mut Hardware, gpu: usize, request: &abi::Sampling) -> Status {
    let (id, half) = (request.trace_id, Sampling::half_in_use(hardware, gpu));
    let (faults, sampling) = (&mut hardware.faults, &mut hardware.gpus[gpu].sampling);
    let is_alone = faults.sampled_elsewhere.is_none()
        && sampling.sessions.iter().all(|(other, is_started)| *other == id || !is_started);
    match (request.operation, *sampling.sessions.get(&id).ok_or(EINVAL)?) {
        (DESTROY, true) => return Err(EBUSY),
        (DESTROY, false) => _ = sampling.sessions.remove(&id),
        (START, true) | (STOP, false) => return Err(EALREADY),
        (START, false) => {
            if !std::mem::replace(&mut sampling.has_been_started, true) && half == Some(1) {
                broken_rule!(
                    "sampling first starts in the second half of the buffer; a runtime that takes \
                     it to start in the first would wait for ever"
                );
            }
            if is_alone {
                faults.permit(Call::StartSampling)?;
                sampling.thread_woken = (!sampling.stochastic).then(clock::now);
            }
            sampling.sessions.insert(id, true);
            sampling.since = Some(clock::now());
        }
        (STOP, true) => {
            let has_just_woken = |since| clock::now() < since + THREAD_START_UP;
            if is_alone && sampling.thread_woken.is_some_and(has_just_woken) {
                broken_rule!(
                    "host traps stop before the driver's thread is sure to have run; the next start, \
                     in any process, would never return"
                );
            }
            sampling.sessions.insert(id, false);
            // A process has one switch in the trap handler for all its sessions.
            sampling.since = None;
        }
        _ => return Err(EINVAL),
    }
    Ok(())
}
