//! The host's threads: their open ranges, and what each has done lately.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, VecDeque};

use rocprof_formats::internal::shorten_function;
use rocprof_schema::role::Role;

use crate::chip::Footprint;
use crate::tally::{Site, Tally};
use crate::timing::grow;
use crate::trace::{Event, flag};

const DEEPEST: usize = 32;
/// How many of a thread's calls and ranges are remembered, to explain a gap.
const REMEMBERED: usize = 256;
const OUTERMOST_SHOWN: usize = 2000;
const LONGEST_KEPT: usize = 16;

struct OpenRange {
    range: u32,
    event: Event,
    gpu_time: u64,
}

/// A call or, with no role, a range.
#[derive(Clone, Copy)]
pub(super) struct HostEvent {
    pub(super) start: u64,
    pub(super) end: u64,
    pub(super) site: Site,
    pub(super) role: Option<Role>,
}

#[derive(Default)]
pub(super) struct Thread {
    open: Vec<OpenRange>,
    /// In the order of their starts.
    pub(super) recent: VecDeque<HostEvent>,
    /// The last two, as the launch of a blocking copy is itself one.
    pub(super) waits: [Option<HostEvent>; 2],
    kernels_since_wait: u64,
}

#[derive(Default)]
pub(super) struct Host {
    pub(super) threads: HashMap<u32, Thread>,
    /// When each open range ends, and on which thread.
    ends: BinaryHeap<Reverse<(u64, u32)>>,
    leader: Option<u32>,
    origin: u64,
    pub(super) kernel_count: u64,
    /// By range: the memory in use when the last one ended.
    memory_after: HashMap<u32, u64>,
    pub(super) outermost: Vec<(u64, u64, String)>,
}

impl Thread {
    fn remember(&mut self, event: HostEvent) {
        if self.recent.len() == REMEMBERED {
            // The longer of the two oldest is the likelier to explain something.
            let length = |at: usize| self.recent[at].end - self.recent[at].start;
            self.recent.remove(usize::from(length(0) > length(1) && self.recent[0].role.is_some()));
        }
        self.recent.push_back(event);
    }
}

impl Host {
    pub(super) fn new(leader: Option<u32>, origin: u64) -> Self {
        Self { leader, origin, ..Self::default() }
    }

    fn range_of(&self, thread: u32) -> Option<u32> {
        let innermost = |thread| Some(self.threads.get(&thread)?.open.last()?.range);
        innermost(thread).or_else(|| innermost(self.leader?))
    }

    pub(super) fn site(&self, event: &Event) -> Site {
        Site { name: event.subject, range: self.range_of(event.thread), stack: event.stack }
    }

    /// Closes the ranges that have ended by `now`.
    pub(super) fn advance(&mut self, tally: &mut Tally, now: u64, memory_in_use: u64) {
        while let Some(&Reverse((_, thread))) = self.ends.peek().filter(|it| it.0.0 <= now) {
            self.ends.pop();
            let Some(Thread { open, .. }) = self.threads.get_mut(&thread) else { continue };
            let Some(position) = open.iter().rposition(|it| it.event.end <= now) else { continue };
            let OpenRange { range, event, gpu_time } = open.remove(position);
            let all = &mut tally.ranges[range as usize];
            if event.duration() >= all.host.longest {
                all.slowest_number = event.amount;
            }
            all.host.add(event.duration());
            grow(&mut all.gpu_time, gpu_time);
            // A process's first is its warm-up.
            let Some(before) = self.memory_after.insert(range, memory_in_use) else { continue };
            if memory_in_use > before {
                all.growth.add(0, memory_in_use - before);
            }
            all.growth.amount =
                all.growth.amount.saturating_sub(before.saturating_sub(memory_in_use));
            let length = event.duration().max(gpu_time);
            all.lengths.add(length);
            all.longest
                .insert(all.longest.partition_point(|it| it.0 >= length), (length, event.amount));
            all.longest.truncate(LONGEST_KEPT);
        }
    }

    pub(super) fn open(&mut self, tally: &mut Tally, event: &Event) {
        let parent = self.range_of(event.thread);
        let Some(range) = (tally.ancestry(parent).count() < DEEPEST)
            .then(|| tally.range(parent, event.subject))
            .flatten()
        else {
            return;
        };
        tally.ranges[range as usize].is_operator = event.is(flag::OPERATOR);
        if parent.is_none() && self.outermost.len() < OUTERMOST_SHOWN {
            let name = shorten_function(&tally.range_name(event.subject, Some(event.amount)));
            self.outermost.push((event.start - self.origin, event.duration(), name));
        }
        let thread = self.threads.entry(event.thread).or_default();
        thread.open.push(OpenRange { range, event: *event, gpu_time: 0 });
        let site = Site { name: event.subject, range: Some(range), stack: 0 };
        thread.remember(HostEvent { start: event.start, end: event.end, site, role: None });
        self.ends.push(Reverse((event.end, event.thread)));
    }

    pub(super) fn call(&mut self, tally: &mut Tally, event: &Event) {
        let (site, duration) = (self.site(event), event.duration());
        let (durations, role) = tally
            .calls
            .entry(event.subject)
            .or_insert_with(|| (Default::default(), Role::of(&tally.names[event.subject])));
        durations.add(duration);
        let (call, thread) = (
            HostEvent { start: event.start, end: event.end, site, role: Some(*role) },
            self.threads.entry(event.thread).or_default(),
        );
        match role {
            Role::Wait | Role::BlockingCopy => {
                tally.waits.at(site).add(0, std::mem::take(&mut thread.kernels_since_wait));
                tally.waits.at(site).note_round(self.kernel_count);
                thread.waits = [thread.waits[1], Some(call)];
            }
            Role::Allocate | Role::Free => {
                tally.allocations.at(site).add(duration, 0);
                tally.allocations.at(site).note_round(self.kernel_count);
            }
            _ => {}
        }
        if event.stack != 0 {
            tally.callers.at(site).add(duration, 0);
        }
        // Such a call inside one of HIP's would only hide that.
        if *role != Role::Foreign
            || thread
                .recent
                .back()
                .is_none_or(|last| last.role.is_none() || last.end <= event.start)
        {
            thread.remember(call);
        }
    }

    /// `gpu` is a position in the tally.
    pub(super) fn launch(
        &mut self,
        tally: &mut Tally,
        work: &Event,
        kernel: Option<(u32, Footprint)>,
        gpu: usize,
    ) {
        let (site, duration) = (self.site(work), work.duration());
        for thread in
            [Some(work.thread), self.leader.filter(|it| *it != work.thread)].into_iter().flatten()
        {
            for open in self.threads.get_mut(&thread).into_iter().flat_map(|it| &mut it.open) {
                grow(&mut open.gpu_time, duration);
                tally.ranges[open.range as usize].kernel_count += u64::from(kernel.is_some());
            }
        }
        let Some((name, footprint)) = kernel else {
            let (durations, bytes) = tally.copies.entry(work.subject).or_default();
            grow(bytes, work.amount);
            return durations.add(duration);
        };
        if !work.is(flag::COPY) {
            self.kernel_count += 1;
            self.threads.entry(work.thread).or_default().kernels_since_wait += 1;
        }
        tally.launches.at(Site { name, ..site }).add(duration, 0);
        let chip = tally.gpus[gpu].chip;
        let (all, units) = (
            tally.kernels.entry((name, chip)).or_default(),
            u64::from(tally.chips[chip].compute_units),
        );
        all.durations.add(duration);
        grow(&mut all.workgroups, work.amount);
        let time = all.footprints.entry(footprint).or_default();
        grow(time, duration);
        // The first launch of a kernel on a GPU loads its code, and meanwhile all GPUs wait.
        if all.gpus.insert(gpu) && work.is(flag::HAS_CALL) && !work.is(flag::COPY) {
            let last = self.threads.get_mut(&work.thread).and_then(|it| it.recent.back_mut());
            if let Some(HostEvent { role: Some(role), .. }) = last {
                *role = Role::SetUp;
            }
        }
        if (1..=units / 2).contains(&work.amount) {
            all.narrow.add(duration / units * (units - work.amount), work.amount);
        }
    }
}
