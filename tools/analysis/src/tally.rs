//! What is added up over all processes. Names, kernels, stacks and ranges are known by number.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use rocprof_formats::internal::Matcher;
use rocprof_schema::role::Role;

use crate::chip::{Ceilings, Chip, Footprint};
use crate::hotspots::Weights;
use crate::names::Names;
use crate::rates::Readings;
use crate::results::{Cause, CollectiveWaits, Place, Timeline};
use crate::stacks::Stacks;
use crate::timing::{Durations, total};

const MOST_RANGES: usize = 20_000;
const MOST_SITES: usize = 200_000;
/// Stands for the digits in a range's name.
pub(crate) const NUMBER: char = '\u{1}';

/// A place in the program: a name, the range around it, and the stack or 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Site {
    pub(crate) name: u32,
    pub(crate) range: Option<u32>,
    pub(crate) stack: u32,
}

/// What happened at a site. Which of these are kept depends on the finding.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sum {
    pub(crate) count: u64,
    pub(crate) time: u64,
    /// Bytes, kernels or a status.
    pub(crate) amount: u64,
    /// How often a kernel had been launched since the time before.
    pub(crate) rounds: u64,
    pub(crate) last_round: u64,
}

impl Sum {
    pub(crate) fn add(&mut self, time: u64, amount: u64) {
        self.count += 1;
        (self.time, self.amount) =
            (self.time.saturating_add(time), self.amount.saturating_add(amount));
    }

    /// `round` is the number of kernels so far.
    pub(crate) fn note_round(&mut self, round: u64) {
        self.rounds += u64::from(std::mem::replace(&mut self.last_round, round) != round);
    }
}

#[derive(Default)]
pub(crate) struct Sites(BTreeMap<Site, Sum>);

impl Sites {
    pub(crate) fn at(&mut self, site: Site) -> &mut Sum {
        let has_room = self.0.len() < MOST_SITES || self.0.contains_key(&site);
        self.0
            .entry(if has_room { site } else { Site { name: site.name, ..Site::default() } })
            .or_default()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Site, Sum)> + Clone {
        self.0.iter().map(|(site, sum)| (*site, *sum))
    }

    pub(crate) fn named(&self, name: u32) -> impl Iterator<Item = (Site, Sum)> {
        let all = self.0.range(Site { name, ..Site::default() }..);
        all.take_while(move |(site, _)| site.name == name).map(|(site, sum)| (*site, *sum))
    }
}

/// For each site, what happened in the process where that was worst. Added up, the ranks of a job would make
/// a loop of what each does once.
#[derive(Default)]
pub(crate) struct WorstSites {
    current: Sites,
    worst: Sites,
}

impl WorstSites {
    pub(crate) fn at(&mut self, site: Site) -> &mut Sum {
        self.current.at(site)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Site, Sum)> + Clone {
        self.worst.iter()
    }

    fn end_process(&mut self) {
        for (site, sum) in std::mem::take(&mut self.current).iter() {
            let worst = self.worst.at(site);
            *worst = std::cmp::max_by_key(*worst, sum, |it| (it.time, it.amount, it.count));
        }
    }
}

#[derive(Default)]
pub(crate) struct KernelTally {
    pub(crate) durations: Durations,
    pub(crate) workgroups: u64,
    /// The time of the launches with each.
    pub(crate) footprints: BTreeMap<Footprint, u64>,
    /// The launches that fill at most half of the compute units: the time of the unused ones, and the workgroups.
    pub(crate) narrow: Sum,
    pub(crate) gpus: BTreeSet<usize>,
    pub(crate) counters: HashMap<u32, Readings>,
}

#[derive(Default)]
pub(crate) struct RangeTally {
    pub(crate) host: Durations,
    /// Of each range's time, or its GPU work's if that is longer; without each process's first.
    pub(crate) lengths: Durations,
    /// The longest of those, with the numbers in their names: in this process, and in that where they were worst.
    pub(crate) longest: Vec<(u64, u64)>,
    pub(crate) worst: Vec<(u64, u64)>,
    /// How many processes have repeated it.
    pub(crate) processes: u64,
    pub(crate) slowest_number: u64,
    pub(crate) gpu_time: u64,
    pub(crate) kernel_count: u64,
    /// How often more memory was in use than at the end of the one before, and by how much in all.
    pub(crate) growth: Sum,
    /// Whether it is a framework's operator, whose calls need not be alike.
    pub(crate) is_operator: bool,
}

pub(crate) struct GapTally {
    pub(crate) start: u64,
    pub(crate) duration: u64,
    pub(crate) cause: Cause,
    pub(crate) call: Option<u32>,
    pub(crate) site: Site,
}

#[derive(Default)]
pub(crate) struct GpuTally {
    pub(crate) process: usize,
    pub(crate) index: u32,
    pub(crate) chip: usize,
    /// Of its first work and its last.
    pub(crate) times: [u64; 2],
    pub(crate) total: u64,
    /// The times for which it computed; or communicated too; or did anything.
    pub(crate) unions: [u64; 3],
    pub(crate) idle: BTreeMap<Cause, u64>,
    pub(crate) gaps: Vec<GapTally>,
    pub(crate) timeline: Timeline,
    pub(crate) kernel_names: HashSet<u32>,
    /// The starts and ends of its first collectives.
    pub(crate) collectives: Vec<[u64; 2]>,
    pub(crate) collective_waits: CollectiveWaits,
}

#[derive(Clone, Default)]
pub(crate) struct Process {
    pub(crate) title: String,
    pub(crate) pid: u32,
    pub(crate) rank: Option<u32>,
    /// How many ranks its job has.
    pub(crate) ranks: Option<u32>,
    pub(crate) host: String,
    /// Processes with the same one share a clock.
    pub(crate) boot: String,
    pub(crate) is_cut_short: bool,
}

/// The time under each name, process by process.
#[derive(Default)]
pub(crate) struct RankTotals {
    /// By name: each rank and time.
    pub(crate) by_name: BTreeMap<u32, Vec<(u32, u64)>>,
    /// The count and the total of each entry of its table, after the process before.
    before: Vec<[u64; 2]>,
}

impl RankTotals {
    /// Gives `rank` what has been added to a table since the last call.
    fn note<'a>(&mut self, rank: u32, table: impl Iterator<Item = (u32, &'a Durations)>) {
        for (position, (name, all)) in table.enumerate() {
            self.before.resize(self.before.len().max(position + 1), [0; 2]);
            let [count, total] =
                std::mem::replace(&mut self.before[position], [all.count, all.total]);
            if all.count > count {
                self.by_name.entry(name).or_default().push((rank, all.total - total));
            }
        }
    }
}

/// What the inputs were able to tell.
#[derive(Default)]
pub(crate) struct Has {
    pub(crate) hip_calls: bool,
    /// Results, sizes and kinds of memory of those.
    pub(crate) facts: bool,
    pub(crate) results: bool,
    pub(crate) allocations: bool,
    /// Times of kernels that did not run one at a time, as they do for counters.
    pub(crate) timeline: bool,
}

#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) names: Names,
    /// For each folded name of a range: its one full name, unless it has had several.
    pub(crate) only_names: HashMap<u32, Option<Box<str>>>,
    pub(crate) chips: IndexSet<Chip>,
    pub(crate) stacks: Stacks,
    pub(crate) processes: Vec<Process>,
    pub(crate) gpus: Vec<GpuTally>,
    /// By name and chip.
    pub(crate) kernels: IndexMap<(u32, usize), KernelTally>,
    pub(crate) copies: BTreeMap<u32, (Durations, u64)>,
    pub(crate) calls: BTreeMap<u32, (Durations, Role)>,
    /// By parent and name.
    pub(crate) ranges: IndexMap<(Option<u32>, u32), RangeTally>,

    pub(crate) launches: Sites,
    /// Calls that have a stack.
    pub(crate) callers: Sites,
    /// The gaps in which the GPU waited for the host.
    pub(crate) host_waits: WorstSites,
    /// Calls that wait: the idle time after them, and the kernels before.
    pub(crate) waits: WorstSites,
    pub(crate) allocations: WorstSites,
    pub(crate) pageable: WorstSites,
    pub(crate) failures: WorstSites,
    pub(crate) tiny_kernels: WorstSites,
    /// Memory that was taken between kernels, and still in use at the last.
    pub(crate) kept: WorstSites,
    /// By how much the memory in use rose, if it did all through a process.
    pub(crate) growth: u64,

    pub(crate) kernel_totals: RankTotals,
    pub(crate) range_totals: RankTotals,
    pub(crate) matcher: Matcher,

    pub(crate) samples: Weights,
    pub(crate) cycles: Weights,
    pub(crate) ceilings: Option<Ceilings>,
    pub(crate) has: Has,
    /// Those that `--after` and `--range` name, and which of them have been seen.
    pub(crate) wanted_ranges: [Option<String>; 2],
    pub(crate) found_ranges: HashSet<String>,
    pub(crate) warnings: Vec<String>,
}

impl RangeTally {
    /// How often a process has it after the first.
    pub(crate) fn repeats(&self) -> u64 {
        self.lengths.count / self.processes.max(1)
    }
}

impl Tally {
    pub(crate) fn end_process(&mut self) {
        let rank = self.processes.last().and_then(|process| process.rank).unwrap_or(0);
        self.kernel_totals
            .note(rank, self.kernels.iter().map(|((name, _), it)| (*name, &it.durations)));
        self.range_totals.note(rank, self.ranges.iter().map(|((_, name), it)| (*name, &it.host)));
        let Self { host_waits, waits, allocations, pageable, failures, tiny_kernels, kept, .. } =
            self;
        [host_waits, waits, allocations, pageable, failures, tiny_kernels, kept]
            .into_iter()
            .for_each(WorstSites::end_process);
        for range in self.ranges.values_mut().filter(|range| !range.longest.is_empty()) {
            let lists = (std::mem::take(&mut range.worst), std::mem::take(&mut range.longest));
            range.worst =
                std::cmp::max_by_key(lists.0, lists.1, |list| total(list.iter().map(|it| it.0)));
            range.processes += 1;
        }
    }

    /// `None` if there are too many.
    pub(crate) fn range(&mut self, parent: Option<u32>, name: u32) -> Option<u32> {
        let has_room = self.ranges.len() < MOST_RANGES;
        match self.ranges.entry((parent, name)) {
            indexmap::map::Entry::Vacant(_) if !has_room => None,
            entry => Some(entry.index() as u32).inspect(|_| _ = entry.or_default()),
        }
    }

    /// With `number`, the name of one range, and else of them all.
    pub(crate) fn range_name(&self, name: u32, number: Option<u64>) -> String {
        if let Some(Some(only)) = self.only_names.get(&name) {
            return only.to_string();
        }
        let text = match (self.names[name].rsplit_once(NUMBER), number) {
            (Some((before, after)), Some(number)) => format!("{before}{number}{after}"),
            _ => self.names[name].into(),
        };
        text.replace(NUMBER, "N")
    }

    /// It and the ranges around it, innermost first, each with its name.
    pub(crate) fn ancestry(&self, range: Option<u32>) -> impl Iterator<Item = (u32, u32)> {
        let key = |range: u32| self.ranges.get_index(range as usize).map(|(key, _)| (range, *key));
        std::iter::successors(range.and_then(key), move |(_, (parent, _))| key((*parent)?))
            .map(|(range, (_, name))| (range, name))
    }

    pub(crate) fn path(&self, range: Option<u32>) -> Option<String> {
        let names = self.ancestry(range).map(|(_, name)| self.range_name(name, None));
        names.reduce(|inner, outer| format!("{outer} > {inner}"))
    }

    pub(crate) fn place(&self, site: Site) -> Place {
        let (stack, source) = self.stacks.resolve(site.stack);
        Place { subject: self.names[site.name].into(), range: self.path(site.range), source, stack }
    }

    pub(crate) fn gpu_name(&self, gpu: &GpuTally) -> String {
        match &self.processes[gpu.process] {
            _ if self
                .gpus
                .first()
                .zip(self.gpus.last())
                .is_some_and(|(a, b)| a.process == b.process) =>
            {
                format!("GPU {}", gpu.index)
            }
            Process { rank: Some(rank), .. } => format!("GPU {} of rank {rank}", gpu.index),
            Process { pid: 0, .. } => format!("GPU {} of input {}", gpu.index, gpu.process + 1),
            Process { pid, .. } => format!("GPU {} of pid {pid}", gpu.index),
        }
    }
}
