//! From the driver's events to records, of each event and of each start with its end.
#![forbid(unsafe_code)]

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::Hash;

use rocprof_schema::{Domain, Domains, Operation};

use super::lines::{Event, Line, Move, Node};
use crate::agent::{AgentId, agents};
use crate::engine::context::listeners;
use crate::engine::loss::Cause;
use crate::engine::scope::Scope;
use crate::engine::thread;
use crate::record::driver::Migration;
use crate::record::*;

/// So many starts of each kind may wait for their ends.
const MOST_OPEN: usize = 1 << 14;

static UNENDED: Cause = Cause::new(
    "migrations, faults and evictions",
    "had no end from the kernel driver, and are counted as dropped",
    "",
);
static UNKNOWN: Cause = Cause::new(
    "events of the kernel driver",
    "were not understood, and are counted as dropped",
    "A newer profiler may know them",
);

pub(super) fn report_totals() {
    [&UNENDED, &UNKNOWN].into_iter().for_each(Cause::report_total);
}

/// The starts of one domain's records: each with its time and its operation.
struct Starts<K, V>(Domain, HashMap<K, (u64, u32, V)>);

impl<K: Eq + Hash, V> Starts<K, V> {
    fn open(&mut self, key: K, start: (u64, u32, V)) {
        if self.1.len() == MOST_OPEN {
            self.give_up();
        }
        self.1.insert(key, start).inspect(|_| self.lose());
    }

    fn lose(&self) {
        self.0.operations().find_map(listeners).inspect(|listeners| listeners.lose(&UNENDED));
    }

    fn give_up(&mut self) {
        std::mem::take(&mut self.1).into_values().for_each(|_| self.lose());
    }
}

pub(super) struct Reporter {
    migrations: Starts<Move, Migration>,
    faults: Starts<(u64, Node), ()>,
    evictions: Starts<Node, ()>,
}

impl Default for Reporter {
    fn default() -> Self {
        Self {
            migrations: Starts(Domain::KfdMigration, HashMap::new()),
            faults: Starts(Domain::KfdFault, HashMap::new()),
            evictions: Starts(Domain::KfdEviction, HashMap::new()),
        }
    }
}

/// A CPU's `gpu_id` is 0. "Undefined" is nobody's.
fn agent(node: Node) -> AgentId {
    agents()
        .iter()
        .find(|agent| agent.gpu_id() == u64::from(node))
        .map_or(AgentId::NONE, |agent| agent.id())
}

fn report<R: RecordType + Shown + Activity>(record: R) {
    let operation: Operation = record.operation();
    if let Some(listeners) = listeners(operation) {
        Scope::open(thread::current(), operation, &listeners.attendees()).report(|_| record);
    }
}

fn migration(
    Move { addresses, from, to }: &Move,
    [prefetch, preferred]: [AgentId; 2],
    error: i32,
) -> Migration {
    let (addresses, source, destination) =
        ([addresses.start, addresses.end], agent(*from), agent(*to));
    Migration { addresses, source, destination, prefetch, preferred, error, padding: 0 }
}

impl Reporter {
    /// `line` is from the stream of `gpu`, and `None` if it was not understood.
    pub(super) fn report(&mut self, gpu: AgentId, line: Option<Line>) {
        match line {
            Some(Line::OfProcess { time, pid, event }) => {
                self.report_event(time, pid.into(), event)
            }
            Some(Line::OfDevice(action, value)) => {
                report(DeviceEventRecord {
                    action,
                    timestamp: thread::timestamp(),
                    agent_id: gpu,
                    value,
                });
            }
            None => {
                let mut operations = Domains::KFD.domains().flat_map(Domain::operations);
                operations.find_map(listeners).inspect(|listeners| listeners.lose(&UNKNOWN));
            }
        }
    }

    /// The operations are numbered as in `abi/sdk-enums.tsv`. A trigger is its own number.
    fn report_event(&mut self, time: u64, pid: u64, event: Event) {
        let times = [time];
        match event {
            Event::MigrationStart { pages, prefetch, preferred, trigger } => {
                let migration = migration(&pages, [prefetch, preferred].map(agent), 0);
                report(MigrationEventRecord { head: Head::new(trigger), times, pid, migration });
                self.migrations.open(pages, (time, trigger, migration));
            }
            Event::MigrationEnd { pages, error } => {
                let migration = migration(&pages, [AgentId::NONE; 2], error);
                report(MigrationEventRecord { head: Head::new(4), times, pid, migration });
                if let Some((start, trigger, begun)) = self.migrations.1.remove(&pages) {
                    let migration = Migration { error, ..begun };
                    report(MigrationRecord {
                        head: Head::new(trigger),
                        times: [start, time],
                        pid,
                        migration,
                    });
                }
            }
            Event::FaultStart { address, gpu, is_write } => {
                let head = Head::new(1 + u32::from(is_write));
                report(FaultEventRecord { head, times, pid, agent_id: agent(gpu), address });
                self.faults.open((address, gpu), (time, 2 * u32::from(is_write), ()));
            }
            Event::FaultEnd { address, gpu, is_migrated } => {
                let (is_updated, agent_id) = (u32::from(!is_migrated), agent(gpu));
                report(FaultEventRecord {
                    head: Head::new(3 + is_updated),
                    times,
                    pid,
                    agent_id,
                    address,
                });
                if let Some((start, access, ())) = self.faults.1.remove(&(address, gpu)) {
                    let (head, times) = (Head::new(access + is_updated), [start, time]);
                    report(FaultRecord { head, times, pid, agent_id, address });
                }
            }
            Event::Eviction { gpu, trigger } => {
                report(QueueEventRecord {
                    head: Head::new(trigger),
                    times,
                    pid,
                    agent_id: agent(gpu),
                });
                // Queues that are off already have been so since the first time.
                if let Entry::Vacant(place) = self.evictions.1.entry(gpu) {
                    place.insert((time, trigger, ()));
                }
            }
            Event::Restoration { gpu, is_put_off } => {
                let (head, agent_id) = (Head::new(7 - u32::from(is_put_off)), agent(gpu));
                report(QueueEventRecord { head, times, pid, agent_id });
                if !is_put_off && let Some((start, trigger, ())) = self.evictions.1.remove(&gpu) {
                    report(EvictionRecord {
                        head: Head::new(trigger),
                        times: [start, time],
                        pid,
                        agent_id,
                    });
                }
            }
            Event::Unmap { addresses, gpu, trigger } => {
                let addresses = [addresses.start, addresses.end];
                report(UnmapRecord {
                    head: Head::new(trigger),
                    times,
                    pid,
                    agent_id: agent(gpu),
                    addresses,
                });
            }
            Event::Dropped(count) => {
                report(DroppedEventsRecord { head: Head::new(0), times, pid: pid as u32, count })
            }
        }
    }

    /// Counts the starts that still have no end.
    pub(super) fn give_up(&mut self) {
        self.migrations.give_up();
        self.faults.give_up();
        self.evictions.give_up();
    }
}
