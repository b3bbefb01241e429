//! One GPU's work in the order of its starts: how long it was busy, and why it was not.

use rocprof_schema::role::Role;

use super::host::{Host, HostEvent, Thread};
use crate::results::{Cause, Timeline};
use crate::tally::{GapTally, Site, Tally};
use crate::timing::grow;
use crate::trace::{Event, flag};

/// A kernel that was queued in time follows the one before within this.
const QUEUED_GAP: u64 = 30_000;
const TINY_KERNEL: u64 = 10_000;
/// No more of a gap is put down to launching a tiny kernel.
const LAUNCH_COST: u64 = 50_000;
const GAPS_KEPT: usize = 10;
const COLLECTIVES_KEPT: usize = 4096;
const STEPS: u64 = 4000;
const TIMELINES: usize = 16;

pub(super) struct GpuSweep {
    pub(super) position: usize,
    first: u64,
    origin: u64,
    part: Option<usize>,
    /// Until when it computes; or communicates too; or does anything.
    until: [u64; 3],
    has_computed: bool,
    step: u64,
    /// Those three times, within each step.
    steps: Vec<[u64; 3]>,
}

/// What a thread did while the GPU waited for it.
#[derive(Default)]
struct HostActivity {
    /// The call that took most of that time, and how much.
    call: Option<(HostEvent, u64)>,
    /// The innermost range that covers half of it.
    range: Option<u32>,
    launch: Option<HostEvent>,
    /// Time in calls that are slow only once.
    setting_up: u64,
}

impl HostActivity {
    fn of(thread: &Thread, [from, to]: [u64; 2], launched: u64, is_new: bool) -> Self {
        let mut activity = Self::default();
        for earlier in thread.recent.iter().rev().skip_while(|earlier| earlier.start > launched) {
            let overlap = earlier.end.min(to).saturating_sub(earlier.start.max(from));
            let Some(role) = earlier.role else {
                activity.range =
                    activity.range.or(earlier.site.range.filter(|_| overlap >= (to - from) / 2));
                continue;
            };
            activity.launch = activity.launch.or(Some(*earlier));
            // One thread's calls follow each other.
            if earlier.end < from {
                break;
            }
            if role == Role::SetUp || is_new && role != Role::Wait {
                grow(&mut activity.setting_up, overlap);
            }
            if activity.call.is_none_or(|(_, longest)| overlap > longest) {
                activity.call = Some((*earlier, overlap));
            }
        }
        activity
    }
}

impl GpuSweep {
    pub(super) fn new(position: usize, [first, last]: [u64; 2], origin: u64) -> Self {
        let steps = vec![[0; 3]; if position < TIMELINES { STEPS as usize } else { 0 }];
        Self {
            position,
            first,
            origin,
            part: None,
            until: [0; 3],
            has_computed: false,
            step: (last - first) / STEPS + 1,
            steps,
        }
    }

    /// `part` is that of the window. The time between two parts does not count.
    pub(super) fn work(
        &mut self,
        tally: &mut Tally,
        host: &Host,
        work: &Event,
        name: u32,
        part: usize,
    ) {
        let is_new = tally.gpus[self.position].kernel_names.insert(name);
        let gap = if self.part.replace(part) == Some(part) {
            work.start.saturating_sub(self.until[2])
        } else {
            0
        };
        let lost = if gap > 0 { self.explain(tally, host, work, name, is_new) } else { 0 };
        let is_computing = !work.is(flag::COPY | flag::COMMUNICATION);
        if is_computing && work.duration() < TINY_KERNEL && !work.is(flag::IN_GRAPH) {
            let site = Site { name, range: None, stack: work.stack };
            tally
                .tiny_kernels
                .at(site)
                .add(work.duration() + lost.min(LAUNCH_COST), work.duration());
        }
        self.has_computed |= is_computing && !tally.names[name].starts_with("__amd_rocclr_");

        let gpu = &mut tally.gpus[self.position];
        gpu.total += gap + work.end.saturating_sub(work.start.max(self.until[2]));
        if work.is(flag::COMMUNICATION) && gpu.collectives.len() < COLLECTIVES_KEPT {
            gpu.collectives.push([work.start, work.end]);
        }
        for union in if is_computing {
            0
        } else if work.is(flag::COPY) {
            2
        } else {
            1
        }..3
        {
            let mut from = work.start.max(self.until[union]);
            gpu.unions[union] += work.end.saturating_sub(from);
            self.until[union] = self.until[union].max(work.end);
            while let Some(step) = self
                .steps
                .get_mut(((from - self.first) / self.step) as usize)
                .filter(|_| from < work.end)
            {
                let length = (self.step - (from - self.first) % self.step).min(work.end - from);
                step[union] += length;
                from += length;
            }
        }
    }

    /// Tallies the gap before `work`, and gives the part of it that is no start-up.
    fn explain(
        &self,
        tally: &mut Tally,
        host: &Host,
        work: &Event,
        name: u32,
        is_new: bool,
    ) -> u64 {
        let (from, launched) = (self.until[2], work.detail);
        let (gap, thread) =
            (work.start - from, host.threads.get(&work.thread).filter(|_| work.is(flag::HAS_CALL)));
        let activity = thread
            .map(|it| HostActivity::of(it, [from, work.start], launched, is_new))
            .unwrap_or_default();
        let is_launching = activity
            .launch
            .is_some_and(|call| call.end > from && call.role != Some(Role::BlockingCopy));
        let cause = match () {
            () if thread.is_some() && (launched > from || is_launching && gap >= QUEUED_GAP) => {
                Cause::HostWait
            }
            () if gap < QUEUED_GAP => Cause::KernelWait,
            () if thread.is_some() => Cause::Dependency,
            () => Cause::Unknown,
        };
        let start_up =
            if !self.has_computed || is_new && cause == Cause::Unknown && gap < 20_000_000 {
                gap
            } else {
                activity.setting_up.min(gap)
            };
        let (lost, call) = (
            gap - start_up,
            activity.call.filter(|(_, overlap)| *overlap >= gap / 2).map(|it| it.0.site),
        );
        let next = activity.launch.map_or_else(Site::default, |launch| launch.site);
        let site = Site {
            name,
            range: call.and_then(|it| it.range).or(activity.range).or(next.range),
            stack: call.map_or(work.stack, |it| it.stack),
        };

        if matches!(cause, Cause::HostWait | Cause::Unknown) && lost > 0 {
            tally
                .host_waits
                .at(Site { name: call.map_or(name, |it| it.name), ..site })
                .add(lost, call.is_some().into());
        }
        let has_drained = |wait: &&HostEvent| {
            wait.start < launched && wait.end >= from && cause == Cause::HostWait
        };
        if let Some(wait) = thread.and_then(|it| it.waits.iter().flatten().find(has_drained)) {
            grow(&mut tally.waits.at(wait.site).time, lost);
        }
        let gpu = &mut tally.gpus[self.position];
        for (cause, time) in
            [(Cause::StartUp, start_up), (cause, lost)].into_iter().filter(|it| it.1 > 0)
        {
            *gpu.idle.entry(cause).or_default() += time;
        }
        let rank = gpu.gaps.partition_point(|it| it.duration >= gap);
        if rank < GAPS_KEPT {
            let cause = if start_up > lost { Cause::StartUp } else { cause };
            gpu.gaps.insert(
                rank,
                GapTally {
                    start: from - self.origin,
                    duration: gap,
                    cause,
                    call: call.map(|it| it.name),
                    site,
                },
            );
            gpu.gaps.truncate(GAPS_KEPT);
        }
        lost
    }

    /// The first GPU of all takes `ranges`.
    pub(super) fn finish(self, tally: &mut Tally, ranges: &mut Vec<(u64, u64, String)>) {
        let percent = |union: usize| {
            let own =
                |step: &[u64; 3]| step[union] - union.checked_sub(1).map_or(0, |inner| step[inner]);
            self.steps
                .iter()
                .map(|step| (100.0 * own(step) as f64 / self.step as f64).round() as u8)
                .collect()
        };
        let ranges = if self.position == 0 { std::mem::take(ranges) } else { Vec::new() };
        tally.gpus[self.position].timeline = Timeline {
            start_ns: self.first - self.origin,
            step_ns: self.step,
            use_percent: [0, 1, 2].map(percent),
            ranges,
        };
    }
}
