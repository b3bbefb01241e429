//! Goes through a process's events twice: by id, to join work to its calls, and then by time.

mod gpu;
mod host;
mod join;
mod memory;

use anyhow::Result;
use gpu::GpuSweep;
use host::Host;
use join::Joined;
use memory::Memory;

use crate::options::Options;
use crate::trace::{Trace, kind};

pub(crate) fn run(trace: Trace<'_>, options: &Options) -> Result<()> {
    let Joined { tally, events, window, kernels, gpus, launches, leader, origin } =
        join::join(trace, options)?;
    let (mut host, mut memory) = (Host::new(leader, origin), Memory::new(launches));
    let mut gpus = Vec::from_iter(
        gpus.into_iter()
            .map(|gpu| gpu.map(|(position, times)| GpuSweep::new(position, times, origin))),
    );
    events.finish(|event| {
        host.advance(tally, event.key, memory.in_use());
        let part = window.part(if event.kind == kind::WORK { event.detail } else { event.key });
        let gpu = gpus.get_mut(usize::from(event.gpu)).and_then(Option::as_mut);
        match (event.kind, part, gpu) {
            (kind::MEMORY, ..) => memory.change(&event, host.site(&event), host.kernel_count),
            (_, None, _) => {}
            (kind::RANGE, ..) => host.open(tally, &event),
            (kind::CALL, ..) => host.call(tally, &event),
            (kind::FAILURE, ..) => {
                let failures = tally.failures.at(host.site(&event));
                failures.add(event.duration(), 0);
                failures.amount = event.amount;
            }
            (kind::PAGEABLE, ..) if !memory.is_managed(event.detail) => {
                let copies = tally.pageable.at(host.site(&event));
                copies.add(event.duration(), event.amount);
                copies.note_round(host.kernel_count);
            }
            (kind::LAUNCH, _, Some(gpu)) => {
                host.launch(tally, &event, kernels.of(&event), gpu.position);
                memory.note_launch(tally, host.kernel_count);
            }
            (kind::WORK, Some(part), Some(gpu)) => {
                gpu.work(tally, &host, &event, kernels.name(&event), part)
            }
            _ => {}
        }
        Ok(())
    })?;
    host.advance(tally, u64::MAX, memory.in_use());
    for gpu in gpus.into_iter().flatten() {
        gpu.finish(tally, &mut host.outermost);
    }
    tally.end_process();
    Ok(())
}
