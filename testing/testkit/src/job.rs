//! The recordings of a training job of any size, with one slow GPU and clocks that disagree.

use std::fs::{self, File};
use std::path::Path;

use rocprof_recording::*;
use rocprof_schema::{CollectiveOperation, Domain};

/// Of one rank.
pub const RECORDS_IN_A_STEP: u64 = 61;
const RANKS_ON_A_HOST: u32 = 8;
const MICROSECOND: u64 = 1000;
const STEP: u64 = 30_000 * MICROSECOND;
/// The ends of one collective differ by up to this.
pub const END_JITTER: u64 = 4 * MICROSECOND;
const COLLECTIVE_KERNEL: u64 = 100;
const CALLS: [&str; 5] = [
    "hipGetDevice",
    "hipLaunchKernel",
    "hipGetLastError",
    "hipMemcpyAsync",
    "hipStreamSynchronize",
];

/// Its products take 40% longer.
pub fn straggler(ranks: u32) -> u32 {
    ranks * 5 / 8 + 1
}

/// Each has eight ranks.
pub fn host_of(rank: u32) -> String {
    format!("node{:04}", rank / RANKS_ON_A_HOST)
}

/// By how much the wall clock of a rank's host is ahead: far more than the straggler is late.
pub fn skew(rank: u32) -> i64 {
    (mix((rank / RANKS_ON_A_HOST + 77).into()) % 100_000_000) as i64 - 50_000_000
}

fn mix(number: u64) -> u64 {
    let mixed = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed ^ mixed >> 27
}

/// Writes `HOST/RANK_recording.rprec` for each rank.
pub fn record(folder: &Path, ranks: u32, steps: u64) {
    for rank in 0..ranks {
        let (name, host) = (host_of(rank), u64::from(rank / RANKS_ON_A_HOST));
        let boottime = 1_000_000_000_000 + mix(host) % 3_000_000_000_000_000;
        let realtime = 1_800_000_000_000_000_000_u64.wrapping_add_signed(skew(rank));
        fs::create_dir_all(folder.join(&name)).unwrap();
        let file = File::create(folder.join(format!("{name}/{rank}_recording.rprec"))).unwrap();
        let process = Process {
            pid: 1000 + rank % RANKS_ON_A_HOST,
            parent_pid: 999,
            rank: Some(rank),
            command: vec!["train".into()],
            host: Host { boot_id: format!("boot of {name}"), name, ..Host::default() },
            started: Clocks { boottime, monotonic: boottime, realtime },
        };
        let writer = Writer::new(file, &process);
        let mut it = Rank {
            writer,
            rank,
            ranks,
            random: u64::from(rank) << 40,
            now: 0,
            id: 0,
            dispatch: 0,
            range: 0,
        };
        it.define();
        (0..steps).for_each(|step| it.step(step, boottime + (step + 1) * STEP));
        it.writer.push(&End { time: boottime + (steps + 1) * STEP });
        it.writer.flush().unwrap();
    }
}

struct Rank {
    writer: Writer<File>,
    rank: u32,
    ranks: u32,
    random: u64,
    /// On the host.
    now: u64,
    id: u64,
    dispatch: u64,
    range: u64,
}

impl Rank {
    fn below(&mut self, limit: u64) -> u64 {
        self.random += 1;
        mix(self.random) % limit
    }

    fn define(&mut self) {
        self.writer.push(&World { size: self.ranks });
        let (name, product) = ("gfx942".into(), "Generated GPU".into());
        let type_index = self.rank % RANKS_ON_A_HOST;
        self.writer.push(&Agent {
            id: 1,
            is_gpu: true,
            type_index,
            name,
            product,
            ..Agent::default()
        });
        for (id, name) in (0..).zip(CALLS) {
            self.writer.push(&Operation { domain: ApiDomain::HipRuntime, id, name: name.into() });
        }
        let layers = (0..12).map(|id| {
            (
                id,
                format!(
                    "_ZN5model{}IfLi{id}EEEvPT_PKS1_S4_j.kd",
                    ["4gemm", "4norm"][id as usize % 2]
                ),
            )
        });
        for (id, name) in layers.chain([(COLLECTIVE_KERNEL, "ncclDevKernel_Generic.kd".into())]) {
            self.writer.push(&Kernel { id, name, vgprs: 32, sgprs: 48, ..Kernel::default() });
        }
    }

    /// The times of the next call.
    fn next(&mut self, typical: u64) -> Activity {
        let start = self.now + 200 + self.below(3000);
        (self.id, self.now) = (self.id + 1, start + typical + self.below(typical));
        Activity {
            thread: 1000 + self.rank % RANKS_ON_A_HOST,
            correlation: self.id,
            stream: 1,
            start,
            end: self.now,
        }
    }

    fn call(&mut self, operation: u16, typical: u64) -> Activity {
        let call @ Activity { thread, correlation, start, end, .. } = self.next(typical);
        let (domain, ancestor) = (ApiDomain::HipRuntime, self.range);
        self.writer.push(&ApiCall {
            domain,
            operation,
            thread,
            correlation,
            ancestor,
            start,
            end,
            details: None,
        });
        call
    }

    fn kernel(&mut self, call: Activity, kernel: u64, start: u64, end: u64) {
        self.dispatch += 1;
        let (activity, id, grid) =
            (Activity { start, end, ..call }, self.dispatch, [(1 + kernel as u32) << 18, 1, 1]);
        self.writer.push(&Dispatch {
            activity,
            id,
            agent: 1,
            queue: 1,
            kernel,
            grid,
            workgroup: [256, 1, 1],
            ..Dispatch::default()
        });
    }

    fn range(&mut self, name: &str, inside: impl FnOnce(&mut Self)) {
        let Activity { thread, correlation, start, .. } = self.next(100);
        let ancestor = std::mem::replace(&mut self.range, correlation);
        inside(self);
        self.range = ancestor;
        let (kind, end, message) = (MarkerKind::ThreadRange, self.next(100).end, name.as_bytes());
        self.writer.push(&Marker { kind, thread, correlation, ancestor, start, end, message });
    }

    /// Gives the time at which it ends.
    fn all_reduce(&mut self, among: u32, step: u64, bytes: u64, start: u64, end: u64) -> u64 {
        let (call, ancestor, end) = (self.next(9000), self.range, end + self.below(END_JITTER));
        let values = [
            ("bytes", bytes),
            ("communicator", mix(u64::from(self.rank / among) + bytes) >> 1),
            ("sequence", step),
            ("communicator_rank", (self.rank % among).into()),
            ("communicator_size", among.into()),
            ("peer", u64::MAX),
            ("kernel_count", 1),
            ("first_dispatch_id", self.dispatch + 1),
            ("last_dispatch_id", self.dispatch + 1),
        ];
        let fields = values.map(|(name, value)| Field {
            name: name.as_bytes(),
            meaning: Meaning::Unsigned,
            value,
        });
        for (kind, fields) in [(Domain::Rccl, Vec::new()), (Domain::Collective, fields.into())] {
            let (kind, operation) =
                (kind.buffer_kind() as u16, CollectiveOperation::AllReduce as u16);
            self.writer.push(&OtherEvent {
                kind,
                operation,
                activity: call,
                ancestor,
                details: None,
                fields,
            });
        }
        self.kernel(call, COLLECTIVE_KERNEL, start, end);
        end
    }

    /// Six kernels after `free`. Gives the time at which they end.
    fn layers(&mut self, first: u64, mut free: u64) -> u64 {
        for kernel in first..first + 6 {
            let [_, call, _] =
                [(0, 100), (1, 4000), (2, 60)].map(|(operation, time)| self.call(operation, time));
            let product = if self.rank == straggler(self.ranks) { 3500 } else { 2500 };
            let start = free + 2000 + self.below(3000);
            free = start + [product, 300][kernel as usize % 2] * MICROSECOND + self.below(20_000);
            self.kernel(call, kernel, start, free);
        }
        free
    }

    /// A copy, half the layers, an all-reduce within the host, the other half, and an all-reduce of all.
    fn step(&mut self, step: u64, begun: u64) {
        self.now = begun + self.below(20_000);
        let is_held_up = host_of(self.rank) == host_of(straggler(self.ranks));
        self.range(&format!("step {step}"), |it| {
            let call = it.call(3, 6000);
            let mut free = call.end + 100_000 + it.below(5000);
            let (activity, direction) =
                (Activity { start: call.end, end: free, ..call }, CopyDirection::HostToDevice);
            it.writer.push(&MemoryCopy {
                activity,
                direction,
                destination_agent: 1,
                bytes: 4 << 20,
                ..MemoryCopy::default()
            });
            it.range("forward", |it| {
                let (start, end) = (
                    it.layers(0, free),
                    begun + if is_held_up { 12_200 } else { 9200 } * MICROSECOND,
                );
                free =
                    it.all_reduce(RANKS_ON_A_HOST.min(it.ranks), step, 64 << 20, start + 3000, end);
            });
            it.range("backward", |it| {
                let start = it.layers(6, free);
                free = it.all_reduce(
                    it.ranks,
                    step,
                    256 << 20,
                    start + 3000,
                    begun + 29_800 * MICROSECOND,
                );
            });
            let (wait, now) = (it.next(100), free + 10_000);
            let (domain, Activity { thread, correlation, start, .. }) =
                (ApiDomain::HipRuntime, wait);
            it.writer.push(&ApiCall {
                domain,
                operation: 4,
                thread,
                correlation,
                ancestor: it.range,
                start,
                end: now,
                details: None,
            });
            it.now = now;
        });
        self.call(0, 100);
    }
}
