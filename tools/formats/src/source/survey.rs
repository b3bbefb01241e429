//! The first pass over a recording. Definitions may follow the events that name them, so events
//! are totalled by id, and named at the end.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{File, TryLockError};
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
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
        while let Some(record) = reader.next_record()? {
            let row = Row::of(&record, 0);
            let kept =
                row.as_ref().filter(|row| survey.source.holds(row)).map(|row| survey.add(row));
            let is_event = kept.is_some() || matches!(record, Record::ThreadTrace(_));
            if row.is_none() {
                survey.define(record);
            }
            let size = reader.position() - position;
            survey.source.event_bytes += if is_event { size } else { 0 };
            position += size;
        }
        survey.source.length = position;
        survey.source.cut = Some(reader.ending()).filter(|&ending| ending != Ending::Complete);
        drop(reader);

        let mut source = survey.finish();
        source.sites = std::mem::take(&mut source.sites).located(&source)?;
        Ok(Some(source))
    }
}

#[derive(Default)]
struct Survey {
    source: Source,
    /// Durations and copied bytes, by buffer kind and operation.
    operations: BTreeMap<(u32, u16), (Durations, u128)>,
    kernels: BTreeMap<u64, Durations>,
    /// Those that have run a kernel.
    agents: BTreeSet<u64>,
    /// The time of those that `--kernel-rename` has named.
    renamed: BTreeMap<u64, Durations>,
    /// The sum and the number of dispatches, by kernel, agent and counter.
    counters: BTreeMap<(u64, u64, u64), (f64, u64)>,
}

impl Survey {
    fn add(&mut self, row: &Row) {
        let (source, run) = (&mut self.source, row.activity);
        let durations = Durations::between(run.start, run.end);
        source.first_time = source.first_time.min(run.start);
        source.last_time = source.last_time.max(run.end);
        source.categories.insert(row.category);
        source.kinds.extend(row.kind.buffer.filter(|_| row.category != Category::COUNTERS));
        let mut count_operation = |bytes: u64| {
            let key = (row.kind.buffer.unwrap_or(0), row.operation);
            let total = self.operations.entry(key).or_default();
            total.0.add(durations);
            total.1 += u128::from(bytes);
        };
        let mut stream = Some(run.stream);
        match row.event {
            Event::Call(details) => {
                stream = details.and_then(|details| details.stream);
                count_operation(0);
            }
            Event::Marker(marker) => {
                stream = None;
                let message = String::from_utf8_lossy(marker.message);
                source.statistics.add(row.category, &message, durations);
            }
            Event::Dispatch(dispatch) => match source.renamed(dispatch) {
                Some(name) => {
                    source.statistics.add(row.category, &name, durations);
                    self.renamed.entry(dispatch.kernel).or_default().add(durations);
                }
                None => self.kernels.entry(dispatch.kernel).or_default().add(durations),
            },
            Event::Copy(copy) => count_operation(copy.bytes),
            Event::Allocation(_) => count_operation(0),
            Event::Other(_) => {
                if row.kind.buffer == kinds::HIP_EVENT.buffer && row.field("agent_id") != 0 {
                    source.queues.insert(row.field("queue_id"));
                }
                count_operation(0);
            }
            Event::Scratch(scratch) => {
                source.queues.insert(scratch.queue);
                count_operation(0);
            }
            Event::Counters(counters) => {
                for (counter, sum) in counter_sums(counters) {
                    let key = (counters.dispatch.kernel, counters.dispatch.agent, counter);
                    let total = self.counters.entry(key).or_default();
                    *total = (total.0 + sum, total.1 + 1);
                }
            }
            Event::Sample(sample) => return source.sites.add(sample),
        }
        source.threads.insert(run.thread);
        source.streams.extend(stream);
        if let Some(dispatch) = row.dispatch() {
            source.queues.insert(dispatch.queue);
            self.agents.insert(dispatch.agent);
            let id = dispatch.kernel;
            source.kernels.entry(id).or_insert_with(|| NamedKernel {
                symbol: Kernel { id, name: format!("unknown_kernel_{id}"), ..Kernel::default() },
                ..NamedKernel::default()
            });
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
        for ((number, id), (durations, bytes)) in self.operations {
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
        for (kernel, durations) in self.kernels.iter().chain(&self.renamed) {
            times[source.role(*kernel) as usize] += durations.total;
        }
        source.totals = source.process.rank.map(|rank| Totals {
            rank,
            ranks: source.ranks,
            host: source.process.host.name.clone(),
            gpus: self.agents.iter().filter_map(|agent| source.gpu(*agent)).collect(),
            times: times.map(|time| time.try_into().unwrap_or(u64::MAX)),
        });
        for (kernel, durations) in self.kernels {
            let name = source.kernel_name(kernel).to_owned();
            source.statistics.add(Category::KERNELS, &name, durations);
        }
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
