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
#[macro_use]
mod text;

mod events;

use std::io::Write;

use anyhow::Result;
use rocprof_schema::kind::Kind;
use rocprof_schema::kinds;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use text::Text;

use crate::category::Category;
use crate::files::{FileSet, Output};
use crate::options::{Format, Options};
use crate::parallel::Shard;
use crate::row::{Event, Row};
use crate::source::Source;
use crate::statistics::Durations;

/// An array whose items are made as they are written.
struct List<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.clone())
    }
}

/// An array that takes a pass over the recording.
fn list(
    out: &mut Output,
    source: &Source,
    categories: &[Category],
    mut item: impl FnMut(&Row, &mut Text) -> Result<()>,
) -> Result<()> {
    let (mut text, mut separator) = (Text::default(), b'[');
    source.scan_for("writing json", categories, |row| {
        text.0.clear();
        text.0.push(separator);
        item(row, &mut text)?;
        if text.0.len() > 1 {
            separator = b',';
            out.write_all(&text.0)?;
        }
        Ok(())
    })?;
    Ok(out.write_all(if separator == b'[' { b"[]" } else { b"]" })?)
}

/// Begins an object with the members of `object`, which more must follow.
fn begin(out: &mut Output, object: impl Serialize) -> Result<()> {
    let text = serde_json::to_vec(&object)?;
    Ok(out.write_all(&text[..text.len() - 1])?)
}

pub(crate) fn write(sources: &[Source], options: &Options, files: &mut FileSet) -> Result<()> {
    let config = config(options, files);
    let write = |shard: Shard, files: &mut FileSet| {
        let mut out = files.create("results.json")?;
        for (index, source) in shard.sources() {
            out.write_all(if index == 0 { br#"{"rocprofiler-sdk-tool":["# } else { b"," })?;
            write_process(&mut out, source, options, &config)?;
            out.write_all(if index + 1 == sources.len() { b"]}\n" } else { b"" })?;
        }
        Ok(out.flush()?)
    };
    files.concatenate(sources, write, |_| Ok(()))
}

fn write_process(
    out: &mut Output,
    source: &Source,
    options: &Options,
    config: &Value,
) -> Result<()> {
    begin(
        out,
        object! {
            metadata: metadata(source, config),
            agents: List(source.agents.values().map(agent::describe)),
            counters: List(source.counters.values().map(definitions::counter)),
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
        },
    )?;
    out.write_all(br#","strings":"#)?;
    write_strings(out, source, options)?;
    let records = |out: &mut Output, category| {
        list(out, source, &[category], |row, text| {
            if row.category == category { events::write(text, source, row) } else { Ok(()) }
        })
    };
    out.write_all(br#","callback_records":{"counter_collection":"#)?;
    records(out, Category::COUNTERS)?;
    out.write_all(br#"},"buffer_records":"#)?;
    let listed = Category::all()
        .filter(|&it| (it.is_always_listed() || source.has(it)) && it != Category::COUNTERS);
    for (position, category) in listed.enumerate() {
        let key = category.lower_case().replace("pc_sampling", "pc_sample");
        write!(out, r#"{}"{key}":"#, if position == 0 { '{' } else { ',' })?;
        records(out, category)?;
    }
    Ok(out.write_all(b"}}")?)
}

fn write_strings(out: &mut Output, source: &Source, options: &Options) -> Result<()> {
    let names =
        |all: &'static [&Kind]| List(all.iter().map(|kind| definitions::kind(source, kind)));
    let sites = source.sites.iter().map(|(_, site)| site);
    begin(
        out,
        object! {
            callback_records: names(kinds::CALLBACK),
            buffer_records: names(kinds::BUFFER),
            counters: object! { dimension_ids: definitions::dimensions(source) },
            pc_sample_instructions: List(sites.clone().map(|site| &site.instruction)),
            pc_sample_comments: List(sites.map(|site| &site.line)),
            att_filenames: List(source.thread_traces.iter().map(|trace| trace.path.rsplit('/').next())),
            code_object_snapshot_filenames: List(definitions::code_files(source)),
        },
    )?;
    out.write_all(br#","marker_api":"#)?;
    list(out, source, &[Category::MARKERS], |row, text| {
        let Event::Marker(marker) = row.event else { return Ok(()) };
        text.value(entry(marker.correlation, String::from_utf8_lossy(marker.message)))
    })?;
    out.write_all(br#","correlation_id":{"external":"#)?;
    let renamed = if options.kernel_rename == Some(true) {
        &[Category::KERNELS, Category::COUNTERS][..]
    } else {
        &[]
    };
    list(out, source, renamed, |row, text| {
        let name = row.dispatch().and_then(|it| Some(entry(it.id, source.renamed(it)?)));
        name.map_or(Ok(()), |name| text.value(name))
    })?;
    Ok(out.write_all(b"}}")?)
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
