//! One kernel's run, from launch to completion.
#![allow(unsafe_code)]

use std::ffi::CString;
use std::sync::Arc;

use rocprof_sim_model::launch::Launch;
use rocprof_sim_model::{Count, Fault, Generation};

use super::aql::Packet;
use super::kernels::{Code, HostCall};
use super::{Hardware, Ring, Round, sampling};
use crate::clock;
use crate::memory::Access;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Running,
    /// Its time is up, but it is held or waits for memory to change.
    Overdue,
    /// Its effect is done, and its host function is called before the next round.
    Done,
    /// Only its completion signal is left.
    Ended,
}

pub(super) struct Run {
    pub(super) packet: Packet,
    pub(super) code: Arc<Code>,
    pub(super) gpu: usize,
    /// How a trap handler identifies the dispatch: its doorbell and its slot in the ring.
    pub(super) correlation: u64,
    pub(super) grid: [u32; 3],
    pub(super) workgroup: [u32; 3],
    pub(super) start: u64,
    pub(super) end: u64,
    /// No PC sample is due before this time.
    pub(super) next_sample: u64,
    pub(super) samples: u64,
    stage: Stage,
}

impl Run {
    /// `None` if the packet's sizes are impossible.
    pub(super) fn new(
        packet: Packet,
        ring: &Ring,
        slot: u64,
        hardware: &mut Hardware,
    ) -> Option<Self> {
        let [setup, xy, z, grid @ ..] = *packet.0.first_chunk::<6>()?;
        let dimensions = (setup >> 16 & 3).max(1) as usize;
        let used = |sizes: [u32; 3]| {
            std::array::from_fn(
                |axis| if axis < dimensions { sizes[axis] } else { sizes[axis].max(1) },
            )
        };
        let workgroup: [u32; 3] = used([xy & 0xFFFF, xy >> 16, z & 0xFFFF]);
        (!workgroup.contains(&0)).then(|| Self {
            code: hardware.kernels.look_up(packet.word(4), hardware.memory.seen_by(ring.gpu)),
            packet,
            gpu: ring.gpu,
            correlation: (ring.doorbell as u64) << 32 | slot,
            grid: used(grid),
            workgroup,
            start: 0,
            end: 0,
            next_sample: 0,
            samples: 0,
            stage: Stage::Running,
        })
    }

    pub(super) fn private_bytes(&self) -> u32 {
        self.packet.0[6]
    }

    pub(super) fn arguments(&self) -> u64 {
        self.packet.word(5)
    }

    pub(super) fn wave_size(&self) -> u64 {
        self.code.wave_size
    }

    pub(super) fn work_items(&self) -> u64 {
        self.grid.iter().fold(1, |items: u64, &size| items.saturating_mul(size.into()))
    }

    /// The waves of all workgroups, of which the last in each dimension may be partial.
    pub(super) fn waves(&self) -> u64 {
        let [x, y, z] = [0, 1, 2].map(|axis| {
            let (grid, group) = (u64::from(self.grid[axis]), u64::from(self.workgroup[axis]));
            [(grid / group, group), (1, grid % group)]
        });
        let shapes = (0..8).map(|corner| (x[corner & 1], y[corner >> 1 & 1], z[corner >> 2]));
        let waves = shapes.map(|(x, y, z)| {
            (x.0 * y.0).wrapping_mul(z.0).wrapping_mul((x.1 * y.1 * z.1).div_ceil(self.wave_size()))
        });
        waves.fold(0, u64::wrapping_add)
    }

    pub(super) fn has_ended(&self) -> bool {
        self.stage == Stage::Ended
    }

    pub(super) fn start(&mut self, hardware: &mut Hardware) {
        self.start = clock::now();
        self.end =
            self.start + self.code.rule.nanoseconds().max(clock::TICK) + hardware.faults.jitter();
        self.next_sample = self.start;
        let gpu = &mut hardware.gpus[self.gpu];
        self.code.count_start();
        self.code.count(Count::KernelsOverlapped, (gpu.running != 0).into());
        self.code.count(Count::Waves, self.waves());
        gpu.running += 1;
    }

    /// Ends the kernel, and shows its waves to the counters and the thread trace.
    fn finish(&mut self, hardware: &mut Hardware) {
        self.stage = Stage::Ended;
        let gpu = &mut hardware.gpus[self.gpu];
        gpu.running -= 1;
        if !self.code.is_blit() {
            let waves = self.waves();
            let has_clocks = gpu.model.chip().generation == Generation::Gfx9
                || !hardware.faults.has(Fault::AutomaticPowerLevel);
            let is_limited = hardware.faults.has(Fault::PeakLimiter) && !gpu.unlimited;
            let counts = gpu.counted_queues[(self.correlation >> 32) as usize];
            if has_clocks && counts && !is_limited {
                gpu.registers.counters.add(waves);
            }
            let space = hardware.memory.seen_by(self.gpu);
            let traced = gpu.registers.trace(&self.code, waves, counts, space);
            self.code.count(Count::WavesTraced, traced);
        }
        self.code.count(Count::KernelsFinished, 1);
    }

    /// Brings the run up to the present; gives its start and end once it is time to complete it.
    pub(super) fn advance(
        &mut self,
        hardware: &mut Hardware,
        round: &mut Round,
    ) -> Access<Option<[u64; 2]>> {
        let now = clock::now();
        if self.stage == Stage::Running {
            sampling::catch_up(self, now, hardware)?;
            if !round.reached(self.end, now) {
                return Ok(None);
            }
        }
        if matches!(self.stage, Stage::Running | Stage::Overdue) {
            let space = hardware.memory.seen_by(self.gpu);
            if hardware.kernels.is_held(&self.code)
                || !self.code.work.map_or(Ok(true), |work| work.run(self, space))?
            {
                self.stage = Stage::Overdue;
                return Ok(None);
            }
            if std::mem::replace(&mut self.stage, Stage::Done) == Stage::Overdue {
                self.end = now;
            }
            if let Some(call) = self.code.host_call {
                round.calls.push(PendingCall::new(call, self));
                round.progressed = true;
                return Ok(None);
            }
        }
        if self.stage == Stage::Done {
            self.finish(hardware);
        }
        Ok(round
            .reached(self.end + hardware.faults.completion_delay, now)
            .then_some([self.start, self.end]))
    }
}

/// A host function with its argument.
pub(super) struct PendingCall {
    call: HostCall,
    name: CString,
    launch: Launch,
}

impl PendingCall {
    fn new(call: HostCall, run: &Run) -> Self {
        let launch = Launch {
            name: std::ptr::null(),
            arguments: run.arguments(),
            argument_size: run.code.argument_size,
            gpu: run.gpu as u32,
            grid: run.grid,
            workgroup: run.workgroup,
        };
        Self { call, name: CString::new(run.code.name.as_str()).unwrap_or_default(), launch }
    }

    pub(super) fn make(&self) {
        let launch = Launch { name: self.name.as_ptr(), ..self.launch };
        // SAFETY: the function was registered together with this context, and the launch outlives the call.
        unsafe { (self.call.function)(&launch, self.call.context as *mut _) }
    }
}
