//! The first pass over a recording. Definitions may follow the events that name them, so events
//! are totalled by id, and named at the end.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use rocprof_recording::{
    Activity, ApiDomain, Counter, Dispatch, Ending, Error, Kernel, Reader, Record,
};

use super::{NamedKernel, Source, agent_name, counter_sums, domain_of, times, with_progress};
use crate::output::names::{self, Domain};
use crate::output::options::Options;
use crate::output::statistics::Durations;

impl Source {
    /// `None` if the recording was cut before it named its process.
    pub(in crate::output) fn open(path: &Path, options: &Options) -> Result<Option<Self>> {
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
            last_time: process.started.boottime,
            process,
            ..Self::default()
        };
        let mut survey = Survey { source, ..Survey::default() };
        let mut position = reader.position();
        while let Some(record) = reader.next_record()? {
            let is_event = survey.add(record);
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
    calls: BTreeMap<(ApiDomain, u16), Durations>,
    kernels: BTreeMap<u64, Durations>,
    /// The sum and the number of dispatches, by kernel, agent and counter.
    counters: BTreeMap<(u64, u64, u64), (f64, u64)>,
}

impl Survey {
    /// Whether the record is an event.
    fn add(&mut self, mut record: Record) -> bool {
        let (Some(domain), Some((start, end))) = (domain_of(&record), times(&mut record)) else {
            self.define(record);
            return false;
        };
        let end = *end.unwrap_or(start);
        let durations = Durations::between(*start, end);
        self.source.last_time = self.source.last_time.max(end);
        self.source.counts[domain as usize] += 1;
        if let Some(name) = self.add_event(&record, durations) {
            self.source.statistics.add(domain, &name, durations);
        }
        true
    }

    /// The name to count the event under, if it is known by now.
    fn add_event<'a>(
        &mut self,
        record: &Record<'a>,
        durations: Durations,
    ) -> Option<std::borrow::Cow<'a, str>> {
        match record {
            Record::ApiCall(call) => {
                self.source.threads.insert(call.thread);
                self.source
                    .streams
                    .extend(call.details.as_ref().and_then(|details| details.stream));
                self.calls.entry((call.domain, call.operation)).or_default().add(durations);
            }
            Record::Marker(marker) => {
                self.source.threads.insert(marker.thread);
                return Some(String::from_utf8_lossy(marker.message));
            }
            Record::Dispatch(dispatch) => {
                self.note_dispatch(dispatch);
                match self.source.renamed(dispatch) {
                    None => self.kernels.entry(dispatch.kernel).or_default().add(durations),
                    name => return name,
                }
            }
            Record::MemoryCopy(copy) => {
                self.note(&copy.activity);
                let name = names::copy_direction(copy.direction);
                *self.source.copied.entry(name).or_default() += u128::from(copy.bytes);
                return Some(name.into());
            }
            Record::Allocation(allocation) => {
                self.note(&allocation.activity);
                return Some(names::ALLOCATION_OPERATIONS[allocation.operation as usize].into());
            }
            Record::Scratch(scratch) => {
                self.note(&scratch.activity);
                self.source.queues.insert(scratch.queue);
                return Some(names::SCRATCH_OPERATIONS[scratch.operation as usize].into());
            }
            Record::DispatchCounters(counters) => {
                let Dispatch { kernel, agent, .. } = counters.dispatch;
                self.note_dispatch(&counters.dispatch);
                for (counter, sum) in counter_sums(counters) {
                    let total = self.counters.entry((kernel, agent, counter)).or_default();
                    *total = (total.0 + sum, total.1 + 1);
                }
            }
            Record::PcSample(sample) => self.source.sites.add(sample),
            _ => {}
        }
        None
    }

    fn note(&mut self, activity: &Activity) {
        self.source.threads.insert(activity.thread);
        self.source.streams.insert(activity.stream);
    }

    fn note_dispatch(&mut self, dispatch: &Dispatch) {
        self.note(&dispatch.activity);
        self.source.queues.insert(dispatch.queue);
        let id = dispatch.kernel;
        self.source.kernels.entry(id).or_insert_with(|| NamedKernel {
            symbol: Kernel { id, name: format!("unknown_kernel_{id}"), ..Kernel::default() },
            ..NamedKernel::default()
        });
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
                source.operations.insert((operation.domain, operation.id), operation.name);
            }
            Record::Label(label) => _ = source.labels.insert((label.target, label.id), label.name),
            Record::Counter(counter) => {
                source.counters.insert((counter.agent, counter.id), counter);
            }
            Record::ThreadTrace(trace) => source.thread_traces.push(trace),
            Record::CodeFile(file) => _ = source.code_files.insert(file.code_object, file.path),
            Record::Loss(loss) => self.lose(loss.what, loss.count, loss.why),
            Record::Notice(notice) => _ = source.notices.insert(notice.message),
            Record::End(end) => source.last_time = source.last_time.max(end.time),
            Record::Unknown(_) => {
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
        for ((api, id), durations) in self.calls {
            let unknown = || format!("{}_{id}", names::BUFFER_KINDS[api as usize]);
            let name = source.operations.entry((api, id)).or_insert_with(unknown);
            source.statistics.add(Domain::of_api(api), name, durations);
        }
        for (kernel, durations) in self.kernels {
            let name = source.kernel_name(kernel).to_owned();
            source.statistics.add(Domain::Kernel, &name, durations);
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
