//! rocprofv3's `results.json`, with one entry for each process.
//!
//! Each list of events takes a pass over the recording, so none is ever held in memory.
#![allow(non_camel_case_types, reason = "`object!` names a type after each key")]

/// A JSON object with these members, in this order.
macro_rules! object {
    ($($(#[$attribute:meta])* $key:ident: $value:expr),* $(,)?) => {{
        #[derive(serde::Serialize)]
        struct Object<$($key),*> { $($(#[$attribute])* $key: $key),* }
        Object { $($key: $value),* }
    }};
}

pub(crate) mod agent;
pub(crate) mod definitions;
mod events;

use std::io::Write;

use anyhow::{Result, anyhow};
use rocprof_schema::kind::Kind;
use rocprof_schema::kinds;
use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::category::Category;
use crate::files::FileSet;
use crate::options::{Format, Options};
use crate::parallel::Share;
use crate::row::Event;
use crate::source::Source;
use crate::statistics::Durations;

/// An array whose items are made as they are written.
struct List<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.clone())
    }
}

/// The same for an object.
struct Map<I>(I);

impl<K: Serialize, V: Serialize, I: Iterator<Item = (K, V)> + Clone> Serialize for Map<I> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.clone())
    }
}

/// An array that takes a pass over the recording.
enum Pass<'a> {
    Records(&'a Source, Category),
    Messages(&'a Source),
    /// The names that `--kernel-rename` gives, if it is on.
    NewNames(&'a Source, bool),
}

impl Serialize for Pass<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (source, is_needed) = match *self {
            Self::Records(source, category) => (source, source.has(category)),
            Self::Messages(source) => (source, source.has(Category::MARKERS)),
            Self::NewNames(source, is_on) => (source, is_on),
        };
        let mut list = out.serialize_seq(None)?;
        let scanned = is_needed.then(|| {
            source.scan("writing json", |row| {
                let written = if let Self::Records(_, category) = self {
                    let record = Some(events::Record(source, row));
                    record
                        .filter(|_| row.category == *category)
                        .map(|it| list.serialize_element(&it))
                } else if let (Self::Messages(_), Event::Marker(marker)) = (self, row.event) {
                    let message = String::from_utf8_lossy(marker.message);
                    Some(list.serialize_element(&entry(marker.correlation, message)))
                } else {
                    let dispatch = row.dispatch().filter(|_| matches!(self, Self::NewNames(..)));
                    let name = dispatch.and_then(|it| Some(entry(it.id, source.renamed(it)?)));
                    name.map(|name| list.serialize_element(&name))
                };
                written.unwrap_or(Ok(())).map_err(|error| anyhow!("{error}"))
            })
        });
        scanned.transpose().map_err(|error| S::Error::custom(format_args!("{error:#}")))?;
        list.end()
    }
}

pub(crate) fn write(sources: &[Source], options: &Options, files: &mut FileSet) -> Result<()> {
    let config = config(options, files);
    let write = |share: Share, files: &mut FileSet| {
        let mut out = files.create("results.json")?;
        for (index, source) in share.sources() {
            out.write_all(if index == 0 { br#"{"rocprofiler-sdk-tool":["# } else { b"," })?;
            serde_json::to_writer(&mut out, &process(source, options, &config))?;
            out.write_all(if index + 1 == sources.len() { b"]}\n" } else { b"" })?;
        }
        Ok(out.flush()?)
    };
    files.concatenate(sources, write, |_| Ok(()))
}

fn process(source: &Source, options: &Options, config: &Value) -> impl Serialize {
    let listed = Category::all().filter(|&it| it.is_always_listed() || source.has(it));
    let lists = Vec::from_iter(listed.filter(|&it| it != Category::COUNTERS)).into_iter();
    object! {
        metadata: metadata(source, config),
        agents: List(source.agents.values().map(agent::describe)),
        counters: List(source.counters.values().map(definitions::counter)),
        strings: strings(source, options),
        code_objects: List(definitions::code_objects(source)),
        kernel_symbols: List(definitions::kernels(source)),
        host_functions: [definitions::no_host_function()],
        summary: List(source.statistics.tables.iter().map(|(category, table)| object! {
            domain: category.name(),
            stats: object! {
                #[serde(flatten)] all: durations(table.all),
                operations: List(table.rows().into_iter().map(|(name, row)| entry(name, durations(row)))),
            },
        })),
        callback_records: object! { counter_collection: Pass::Records(source, Category::COUNTERS) },
        buffer_records: Map(lists.map(|category| {
            let key = category.name().to_lowercase().replace("pc_sampling", "pc_sample");
            (key, Pass::Records(source, category))
        })),
    }
}

fn strings(source: &Source, options: &Options) -> impl Serialize {
    let names =
        |all: &'static [&Kind]| List(all.iter().map(|kind| definitions::kind(source, kind)));
    let sites = source.sites.iter().map(|(_, site)| site);
    object! {
        callback_records: names(kinds::CALLBACK),
        buffer_records: names(kinds::BUFFER),
        marker_api: Pass::Messages(source),
        correlation_id: object! { external: Pass::NewNames(source, options.kernel_rename == Some(true)) },
        counters: object! { dimension_ids: definitions::dimensions(source) },
        pc_sample_instructions: List(sites.clone().map(|site| &site.instruction)),
        pc_sample_comments: List(sites.map(|site| &site.line)),
        att_filenames: List(source.thread_traces.iter().map(|trace| trace.path.rsplit('/').next())),
        code_object_snapshot_filenames: List(definitions::code_files(source)),
    }
}

/// rocprofv3 writes a map as a list of these.
fn entry(key: impl Serialize, value: impl Serialize) -> impl Serialize {
    object! { key: key, value: value }
}

fn durations(row: Durations) -> impl Serialize {
    let clamped = |value: u128| u64::try_from(value).unwrap_or(u64::MAX);
    object! {
        count: row.count,
        sum: clamped(row.total),
        sqr: clamped(row.squares),
        min: row.min,
        max: row.max,
        mean: row.mean(),
        stddev: row.variance().sqrt(),
        variance: row.variance(),
    }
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
        "otf2_output": options.writes(Format::Otf2),
        "summary_output": on(options.summary),
        "rocpd_output": options.writes(Format::Rocpd),
        "kernel_rename": on(options.kernel_rename),
        "group_by_queue": on(options.group_by_queue),
    })
}
