//! rocprofv3's `results.json`, with one entry for each process.
//!
//! Each list of events takes a pass over the recording, so none is ever held in memory.

mod agent;
pub(super) mod definitions;
mod events;

use std::io::Write;

use anyhow::Result;
use rocprof_recording::Record;
use serde::Serialize;
use serde_json::{Value, json};

use super::files::{FileSet, Output};
use super::names::Domain;
use super::options::{Format, Options};
use super::source::{Source, domain_of};
use super::statistics::Durations;

pub(super) use agent::describe as describe_agent;

const BUFFER_RECORDS: [(&str, Option<Domain>); 12] = [
    ("kernel_dispatch", Some(Domain::Kernel)),
    ("hip_api", Some(Domain::Hip)),
    ("hsa_api", Some(Domain::Hsa)),
    ("marker_api", Some(Domain::Marker)),
    ("rccl_api", None),
    ("memory_copy", Some(Domain::Copy)),
    ("memory_allocation", Some(Domain::Allocation)),
    ("scratch_memory", Some(Domain::Scratch)),
    ("rocdecode_api", None),
    ("rocjpeg_api", None),
    ("pc_sample_host_trap", Some(Domain::HostTrap)),
    ("pc_sample_stochastic", Some(Domain::Stochastic)),
];

/// Writes nested objects and arrays piece by piece, and minds the commas.
struct Json {
    out: Output,
    after_value: bool,
}

impl Json {
    /// The output, ready for a value.
    fn value(&mut self) -> Result<&mut Output> {
        if std::mem::replace(&mut self.after_value, true) {
            self.out.write_all(b",")?;
        }
        Ok(&mut self.out)
    }

    fn item(&mut self, value: impl Serialize) -> Result<()> {
        Ok(serde_json::to_writer(self.value()?, &value)?)
    }

    fn key(&mut self, key: &str) -> Result<&mut Self> {
        self.item(key)?;
        self.out.write_all(b":")?;
        self.after_value = false;
        Ok(self)
    }

    fn nest(&mut self, ends: &[u8; 2], fill: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.value()?.write_all(&ends[..1])?;
        self.after_value = false;
        fill(self)?;
        self.after_value = true;
        Ok(self.out.write_all(&ends[1..])?)
    }

    fn object(&mut self, fill: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.nest(b"{}", fill)
    }

    fn array(&mut self, fill: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.nest(b"[]", fill)
    }

    fn list(&mut self, items: impl IntoIterator<Item: Serialize>) -> Result<()> {
        self.array(|json| items.into_iter().try_for_each(|item| json.item(item)))
    }

    /// An array of whatever `write` makes of the events of `domains`.
    fn events(
        &mut self,
        source: &Source,
        domains: &[Domain],
        mut write: impl FnMut(&mut Self, &Record) -> Result<()>,
    ) -> Result<()> {
        self.array(|json| {
            if domains.iter().all(|&domain| source.count(domain) == 0) {
                return Ok(());
            }
            source.scan("writing json", |record| match domain_of(record) {
                Some(domain) if domains.contains(&domain) => write(json, record),
                _ => Ok(()),
            })
        })
    }
}

pub(super) fn write(sources: &[Source], options: &Options, files: &mut FileSet) -> Result<()> {
    let config = config(options, files);
    let mut json = Json { out: files.create("results.json")?, after_value: false };
    json.object(|json| {
        json.key("rocprofiler-sdk-tool")?.array(|json| {
            sources.iter().try_for_each(|source| {
                json.object(|json| write_process(json, source, options, &config))
            })
        })
    })?;
    writeln!(json.out)?;
    Ok(json.out.flush()?)
}

fn write_process(
    json: &mut Json,
    source: &Source,
    options: &Options,
    config: &Value,
) -> Result<()> {
    json.key("metadata")?.item(metadata(source, config))?;
    json.key("agents")?.list(source.agents.values().map(describe_agent))?;
    json.key("counters")?.list(source.counters.values().map(definitions::counter))?;
    json.key("strings")?.object(|json| write_strings(json, source, options))?;
    json.key("code_objects")?.list(definitions::code_objects(source))?;
    json.key("kernel_symbols")?.list(definitions::kernels(source))?;
    json.key("host_functions")?.list([definitions::no_host_function()])?;
    json.key("summary")?.array(|json| write_summary(json, source))?;

    let write = |json: &mut Json, record: &Record| events::write(json.value()?, source, record);
    json.key("callback_records")?.object(|json| {
        json.key("counter_collection")?.events(source, &[Domain::Counters], write)
    })?;
    json.key("buffer_records")?.object(|json| {
        BUFFER_RECORDS
            .iter()
            .try_for_each(|(key, domain)| json.key(key)?.events(source, domain.as_slice(), write))
    })
}

fn write_strings(json: &mut Json, source: &Source, options: &Options) -> Result<()> {
    json.key("callback_records")?.list(definitions::callback_kinds(source))?;
    json.key("buffer_records")?.list(definitions::buffer_kinds(source))?;
    json.key("marker_api")?.events(source, &[Domain::Marker], |json, record| {
        let Record::Marker(marker) = record else { return Ok(()) };
        write_entry(json, marker.correlation, String::from_utf8_lossy(marker.message))
    })?;
    let renaming = options.kernel_rename == Some(true);
    let renamed: &[Domain] = if renaming { &[Domain::Kernel, Domain::Counters] } else { &[] };
    json.key("correlation_id")?.object(|json| {
        json.key("external")?.events(source, renamed, |json, record| {
            let dispatch = match record {
                Record::Dispatch(dispatch) => dispatch,
                Record::DispatchCounters(counters) => &counters.dispatch,
                _ => return Ok(()),
            };
            source.renamed(dispatch).map_or(Ok(()), |name| write_entry(json, dispatch.id, name))
        })
    })?;
    json.key("counters")?.item(json!({"dimension_ids": definitions::dimensions(source)}))?;
    let sites = || source.sites.iter().map(|(_, site)| site);
    json.key("pc_sample_instructions")?.list(sites().map(|site| &site.instruction))?;
    json.key("pc_sample_comments")?.list(sites().map(|site| &site.line))?;
    let traces = source.thread_traces.iter();
    json.key("att_filenames")?.list(traces.map(|trace| trace.path.rsplit('/').next()))?;
    json.key("code_object_snapshot_filenames")?.list(definitions::code_files(source))
}

/// rocprofv3 writes a map as a list of these.
fn write_entry(json: &mut Json, key: impl Serialize, value: impl Serialize) -> Result<()> {
    json.object(|json| {
        json.key("key")?.item(key)?;
        json.key("value")?.item(value)
    })
}

fn write_summary(json: &mut Json, source: &Source) -> Result<()> {
    for (domain, table) in &source.statistics.tables {
        json.object(|json| {
            json.key("domain")?.item(domain.name())?;
            json.key("stats")?.object(|json| {
                for (key, value) in durations(&table.all) {
                    json.key(key)?.item(value)?;
                }
                json.key("operations")?.array(|json| {
                    table.rows().iter().try_for_each(|(name, row)| {
                        write_entry(json, name, Value::from_iter(durations(row)))
                    })
                })
            })
        })?;
    }
    Ok(())
}

fn durations(row: &Durations) -> [(&'static str, Value); 8] {
    let clamped = |value: u128| u64::try_from(value).unwrap_or(u64::MAX).into();
    [
        ("count", row.count.into()),
        ("sum", clamped(row.total)),
        ("sqr", clamped(row.squares)),
        ("min", row.min.into()),
        ("max", row.max.into()),
        ("mean", row.mean().into()),
        ("stddev", row.variance().sqrt().into()),
        ("variance", row.variance().into()),
    ]
}

fn metadata(source: &Source, config: &Value) -> Value {
    let (process, host) = (&source.process, &source.process.host);
    json!({
        "node": {
            "id": 0,
            "hash": 0,
            "machine_id": host.boot_id,
            "system_name": host.system,
            "hostname": host.name,
            "release": host.release,
            "version": host.version,
            "hardware_name": host.hardware,
            "domain_name": host.domain,
        },
        "pid": process.pid,
        "init_time": source.start(),
        "fini_time": source.end(),
        "command": process.command,
        "config": config,
        "rocprof_rs": source.provenance(),
    })
}

fn config(options: &Options, files: &FileSet) -> Value {
    let directory = files.prefix().parent().map(|path| path.to_string_lossy()).unwrap_or_default();
    let name = files.prefix().file_name().unwrap_or_default().to_string_lossy();
    let on = |switch: Option<bool>| switch == Some(true);
    json!({
        "output_path": directory,
        "output_file": name,
        "tmp_directory": directory,
        "raw_output_path": directory,
        "raw_output_file": name,
        "raw_tmp_directory": directory,
        "perfetto_shmem_size_hint": 0,
        "perfetto_buffer_size": 0,
        "perfetto_buffer_fill_policy": "none",
        "perfetto_backend": "none",
        "summary": on(options.summary),
        "summary_per_domain": on(options.summary_per_domain),
        "summary_groups": options.summary_groups,
        "summary_unit": options.summary_units.unwrap_or_default().definition().0,
        "summary_file": options.summary_output_file.as_deref().unwrap_or("stderr"),
        "csv_output": options.writes(Format::Csv),
        "json_output": true,
        "pftrace_output": options.writes(Format::Pftrace),
        "otf2_output": false,
        "summary_output": on(options.summary),
        "rocpd_output": options.writes(Format::Rocpd),
        "kernel_rename": on(options.kernel_rename),
        "group_by_queue": on(options.group_by_queue),
    })
}
