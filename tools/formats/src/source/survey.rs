//! The first pass over a recording. Definitions may follow the events that name them, so events
//! are totalled by id, and named at the end.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{File, TryLockError};
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use foldhash::HashMap;
use rocprof_recording::{ApiDomain, Counter, Ending, Error, Kernel, Reader, Record};
use rocprof_schema::kind::Kind;
use rocprof_schema::kinds;
use rocprof_schema::role::KernelRole;

use super::{NamedKernel, Source, agent_name, counter_sums, with_progress};
use crate::category::Category;
use crate::options::Options;
use crate::ranks::Totals;
use crate::row::{Event, Row};
use crate::statistics::Durations;

impl Source {
    /// `None` if the recording was cut before it named its process. With a window, `origin` is the
    /// wall-clock time that it counts from.
    pub(crate) fn open(
        path: &Path,
        options: &Options,
        origin: Option<u64>,
    ) -> Result<Option<Self>> {
        // A process keeps its recording locked.
        let is_live = matches!(File::open(path)?.try_lock_shared(), Err(TryLockError::WouldBlock));
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        let mut reader = match Reader::new(with_progress(file, length, "reading")) {
            Err(Error::Empty) => return Ok(None),
            other => other?,
        };
        let process = reader.process().clone();
        let source = Self {
            path: path.to_owned(),
            options: options.clone(),
            first_time: process.started.boottime,
            last_time: process.started.boottime,
            selection: origin
                .map(|origin| options.window.select(path, &process, origin))
                .transpose()?,
            is_live,
            process,
            ..Self::default()
        };
        let mut survey = Survey { source, ..Survey::default() };
        let mut position = reader.position();
        while let Some((record, bytes)) = reader.next_encoded()? {
            let (tag, size) = (bytes[0], bytes.len() as u64);
            position += size;
            if let Some(row) = Row::of(&record, 0) {
                if survey.source.holds(&row) {
                    survey.add(&row, tag);
                    survey.source.event_bytes += size;
                }
            } else {
                survey.source.event_bytes +=
                    if matches!(record, Record::ThreadTrace(_)) { size } else { 0 };
                survey.define(record);
            }
        }
        survey.source.length = position;
        survey.source.cut = Some(reader.ending()).filter(|&ending| ending != Ending::Complete);
        drop(reader);

        let mut source = survey.finish();
        source.sites = std::mem::take(&mut source.sites).located(&source)?;
        Ok(Some(source))
    }
}

/// A buffer kind, an operation, and the tag of their records, as one number that is quick to look up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Operation(u64);

#[derive(Default)]
struct Survey {
    source: Source,
    /// Durations and copied bytes.
    operations: HashMap<Operation, (Durations, u128)>,
    /// The durations of each, and of those that `--kernel-rename` has named.
    kernels: HashMap<u64, [Durations; 2]>,
    /// Those that have run a kernel.
    agents: BTreeSet<u64>,
    /// The thread, the stream, and the queue and agent of the last event that had each.
    latest: (Option<u32>, Option<u64>, Option<[u64; 2]>),
    /// The sum and the number of dispatches, by kernel, agent and counter.
    counters: BTreeMap<(u64, u64, u64), (f64, u64)>,
}

impl Survey {
    #[inline(always)]
    fn add(&mut self, row: &Row, tag: u8) {
        let (source, run) = (&mut self.source, row.activity);
        let durations = Durations::between(run.start, run.end);
        source.first_time = source.first_time.min(run.start);
        source.last_time = source.last_time.max(run.end);
        let number = if let Event::Sample(sample) = row.event {
            sample.stochastic.is_some().into()
        } else {
            row.operation
        };
        let key = Operation(
            u64::from(row.kind.buffer.unwrap_or(0)) << 32 | u64::from(number) << 8 | u64::from(tag),
        );
        let total = match self.operations.get_mut(&key) {
            Some(total) => total,
            None => {
                *source.tags.entry(row.category).or_default() |= 1 << tag;
                source.kinds.extend(row.kind.buffer.filter(|_| row.category != Category::COUNTERS));
                self.operations.entry(key).or_default()
            }
        };
        let mut stream = Some(run.stream);
        match row.event {
            Event::Call(details) => {
                stream = details.and_then(|details| details.stream);
                total.0.add(durations);
            }
            Event::Marker(marker) => {
                stream = None;
                let message = String::from_utf8_lossy(marker.message);
                source.statistics.add(row.category, &message, durations);
            }
            Event::Dispatch(dispatch) => {
                let name = source.renamed(dispatch);
                self.kernels.entry(dispatch.kernel).or_default()[usize::from(name.is_some())]
                    .add(durations);
                name.inspect(|name| source.statistics.add(row.category, name, durations));
            }
            Event::Copy(copy) => {
                total.0.add(durations);
                total.1 += u128::from(copy.bytes);
            }
            Event::Allocation(_) => total.0.add(durations),
            Event::Other(_) => {
                if row.kind.buffer == kinds::HIP_EVENT.buffer && row.field("agent_id") != 0 {
                    source.queues.insert(row.field("queue_id"));
                }
                total.0.add(durations);
            }
            Event::Scratch(scratch) => {
                source.queues.insert(scratch.queue);
                total.0.add(durations);
            }
            Event::Counters(counters) => {
                self.kernels.entry(counters.dispatch.kernel).or_default();
                for (counter, sum) in counter_sums(counters) {
                    let key = (counters.dispatch.kernel, counters.dispatch.agent, counter);
                    let total = self.counters.entry(key).or_default();
                    *total = (total.0 + sum, total.1 + 1);
                }
            }
            Event::Sample(sample) => return source.sites.add(sample),
        }
        if self.latest.0.replace(run.thread) != Some(run.thread) {
            source.threads.insert(run.thread);
        }
        if let Some(stream) = stream.filter(|it| self.latest.1.replace(*it) != Some(*it)) {
            source.streams.insert(stream);
        }
        let place = row.dispatch().map(|it| [it.queue, it.agent]);
        if let Some([queue, agent]) = place.filter(|it| self.latest.2.replace(*it) != Some(*it)) {
            source.queues.insert(queue);
            self.agents.insert(agent);
        }
    }

    fn define(&mut self, record: Record) {
        let source = &mut self.source;
        match record {
            Record::Agent(agent) => {
                let index = source.options.agent_index.unwrap_or_default();
                source.agent_names.insert(agent.id, agent_name(&agent, index));
                source.agents.insert(agent.id, agent);
            }
            Record::CodeObject(object) => _ = source.code_objects.insert(object.id, object),
            Record::Kernel(symbol) => {
                source.kernels.insert(symbol.id, NamedKernel { symbol, ..NamedKernel::default() });
            }
            Record::Operation(operation) => {
                source.operations.insert((operation.domain as u32, operation.id), operation.name);
            }
            Record::Label(label) => _ = source.labels.insert((label.target, label.id), label.name),
            Record::Counter(counter) => {
                source.counters.insert((counter.agent, counter.id), counter);
            }
            Record::GraphNode(_) => source.has_graph_nodes = true,
            Record::ThreadTrace(trace) => source.thread_traces.push(trace),
            Record::CodeFile(file) => _ = source.code_files.insert(file.code_object, file.path),
            Record::Loss(loss) => self.lose(loss.what, loss.count, loss.why),
            Record::Notice(notice) => _ = source.notices.insert(notice.message),
            Record::End(end) => source.last_time = source.last_time.max(end.time),
            Record::Recovered(recovered) => source.recovered = Some(recovered.cause),
            Record::World(world) => source.ranks = Some(world.size),
            Record::Retention(retention) => source.retention = Some(retention),
            Record::Unfinished(unfinished) if source.window()[1] < unfinished.start => {}
            Record::Unfinished(unfinished) => {
                source.last_time = source.last_time.max(unfinished.start);
                source.unfinished.push(unfinished);
            }
            Record::Unknown(_) | Record::OtherEvent(_) => {
                self.lose("records".into(), 1, "only a later rocprof-rs can read them".into());
            }
            _ => {}
        }
    }

    fn lose(&mut self, what: String, count: u64, why: String) {
        if count > 0 {
            let lost = self.source.losses.entry((what, why)).or_default();
            *lost = lost.saturating_add(count);
        }
    }

    fn finish(self) -> Source {
        let mut source = self.source;
        source.unfinished.sort_by_key(|it| it.start);
        let counted = self.operations.into_iter().filter(|(_, (durations, _))| durations.count > 0);
        for (Operation(key), (durations, bytes)) in BTreeMap::from_iter(counted) {
            let (number, id) = ((key >> 32) as u32, (key >> 8) as u16);
            let kind = Kind::of_records(number).unwrap_or(&kinds::NONE);
            // These kinds' functions are named by the recording itself.
            let is_declared = u8::try_from(number).ok().and_then(ApiDomain::from_number).is_none();
            let name = source.operations.entry((number, id)).or_insert_with(|| {
                match kind.operation_name(id.into()).filter(|_| is_declared) {
                    Some(name) => name.to_string_lossy().into(),
                    None => format!("{}_{id}", kind.name.to_string_lossy()),
                }
            });
            source.statistics.add(Category::of(kind), name, durations);
            source.copied.extend((bytes > 0).then(|| (name.clone(), bytes)));
        }
        let mut times = [0; 3];
        times[KernelRole::Copy as usize] =
            source.statistics.tables.get(&Category::COPIES).map_or(0, |it| it.all.total);
        for (id, [durations, renamed]) in BTreeMap::from_iter(self.kernels) {
            source.kernels.entry(id).or_insert_with(|| NamedKernel {
                symbol: Kernel { id, name: format!("unknown_kernel_{id}"), ..Kernel::default() },
                ..NamedKernel::default()
            });
            times[source.role(id) as usize] += durations.total + renamed.total;
            if durations.count > 0 {
                let name = source.kernel_name(id).to_owned();
                source.statistics.add(Category::KERNELS, &name, durations);
            }
        }
        source.totals = source.process.rank.map(|rank| Totals {
            rank,
            ranks: source.ranks,
            host: source.process.host.name.clone(),
            gpus: self.agents.iter().filter_map(|agent| source.gpu(*agent)).collect(),
            times: times.map(|time| time.try_into().unwrap_or(u64::MAX)),
        });
        // A name can be long, and is in as many pairs as there are of the other kind.
        let mut kernel_names = BTreeMap::<_, Arc<str>>::new();
        let mut counter_names = BTreeMap::<_, Arc<str>>::new();
        for ((kernel, agent, id), (sum, dispatches)) in self.counters {
            let unknown = || Counter {
                id,
                agent,
                name: format!("unknown_counter_{id}"),
                ..Counter::default()
            };
            let counter = source.counters.entry((agent, id)).or_insert_with(unknown);
            let counter =
                counter_names.entry((agent, id)).or_insert_with(|| (&*counter.name).into());
            let kernel =
                kernel_names.entry(kernel).or_insert_with(|| source.kernel_name(kernel).into());
            let total = source.counter_totals.entry([kernel.clone(), counter.clone()]).or_default();
            *total = (total.0 + sum, total.1 + dispatches);
        }
        source
    }
}
