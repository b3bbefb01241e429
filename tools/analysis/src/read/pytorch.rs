//! The traces of PyTorch's profiler. They may be gigabytes of JSON, so events are taken as they are parsed.

use std::cell::Cell;
use std::collections::HashMap;
use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader};

use anyhow::{Context, Result, ensure};
use flate2::bufread::MultiGzDecoder;
use serde::Deserialize;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Number, Value};

use super::limited::Limited;
use super::{Input, Sink, product, title};
use crate::chip::Footprint;
use crate::names::cut;
use crate::tally::{Process, Tally};
use crate::trace::{Facts, Launch, Span, Trace};

/// Most fields are of other types in the events that we pass over.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Event {
    ph: String,
    cat: String,
    name: String,
    pid: Value,
    tid: Value,
    ts: Value,
    dur: Value,
    args: Arguments,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Arguments {
    name: Value,
    correlation: Value,
    device: Value,
    bytes: Value,
    block: Value,
}

struct Parser<'a> {
    trace: Trace<'a>,
    devices: Value,
    program: String,
    has_events: bool,
    /// The bytes that have been read since the last event or key.
    pending: &'a Cell<usize>,
}

/// Scripts that edit traces may write numbers as text or with a point.
fn number_of(value: &Value) -> Option<Number> {
    value.as_number().cloned().or_else(|| value.as_str()?.parse().ok())
}

/// `value` times `scale`. Microseconds since 1970 have no room for a fraction in an `f64`.
fn scaled(value: &Value, scale: u64) -> Option<u64> {
    let number = number_of(value)?;
    let whole = number.as_u64().map(|whole| whole.saturating_mul(scale));
    whole.or_else(|| Some((number.as_f64()? * scale as f64).round() as u64))
}

impl Parser<'_> {
    fn add(&mut self, Event { ph, cat, name, pid, tid, ts, dur, args }: Event) -> Result<()> {
        let (trace, number) = (&mut self.trace, |value: &Value| scaled(value, 1).unwrap_or(0));
        if name == "process_name" && self.program.is_empty() {
            self.program = args.name.as_str().unwrap_or_default().into();
        }
        let Some((start, duration)) =
            scaled(&ts, 1000).zip(scaled(&dur, 1000)).filter(|_| ph == "X")
        else {
            return Ok(());
        };
        let span = Span {
            thread: number(&tid) as u32,
            id: number(&args.correlation),
            start,
            end: start.saturating_add(duration),
        };
        let (gpu, on_gpu) =
            (scaled(&args.device, 1).unwrap_or(number(&pid)), Span { thread: 0, ..span });
        match &*cat.to_lowercase() {
            "kernel" | "gpu_memset" | "memset" => {
                let size = |sides: &Value| {
                    sides.as_array().map_or(0, |all| product(all.iter().map(number)))
                };
                // Its grid is left out: that counts work-items or workgroups, by the function that launched it.
                let footprint =
                    Footprint { workgroup_size: size(&args.block) as u32, ..Footprint::default() };
                let kernel = trace.kernel_called(&name);
                trace.kernel(on_gpu, &Launch { kernel, gpu, footprint, workgroups: 0 })
            }
            "gpu_memcpy" | "memcpy" => trace.copy(on_gpu, gpu, &name, number(&args.bytes)),
            "cuda_runtime" | "cuda_driver" | "runtime" => {
                trace.process.pid = number(&pid) as u32;
                let name = trace.tally.names.id(&name);
                trace.call(span, name, Facts::default())
            }
            "user_annotation" => trace.range(span, &name),
            "cpu_op" | "operator" => trace.operator(span, &name),
            _ => Ok(()),
        }
    }
}

impl<'de> DeserializeSeed<'de> for &mut Parser<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Parser<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a trace or its list of events")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            self.pending.set(0);
            match &*key {
                "traceEvents" => map.next_value_seed(&mut *self)?,
                "deviceProperties" => self.devices = map.next_value()?,
                "distributedInfo" => {
                    let job = map.next_value::<Value>()?;
                    [self.trace.process.rank, self.trace.process.ranks] =
                        ["rank", "world_size"].map(|key| job[key].as_u64().map(|it| it as u32));
                }
                "host_name" => {
                    self.trace.process.host =
                        map.next_value::<Value>()?.as_str().unwrap_or_default().into()
                }
                _ => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut events: A) -> Result<(), A::Error> {
        self.has_events = true;
        while let Some(event) = events.next_element()? {
            self.pending.set(0);
            self.add(event).map_err(de::Error::custom)?;
        }
        Ok(())
    }
}

pub(super) fn read(input: &Input, tally: &mut Tally, sink: Sink) -> Result<()> {
    let mut text: Box<dyn BufRead> = Box::new(BufReader::new(File::open(&input.path)?));
    if text.fill_buf()?.starts_with(&[0x1f, 0x8b]) {
        text = Box::new(BufReader::new(MultiGzDecoder::new(text)));
    }
    let byte_order_mark = "\u{feff}".as_bytes();
    if text.fill_buf()?.starts_with(byte_order_mark) {
        text.consume(byte_order_mark.len());
    }
    let (trace, pending) = (Trace::new(tally, Process::default(), input.is_repeat), &Cell::new(0));
    let mut parser =
        Parser { trace, devices: Value::Null, program: String::new(), has_events: false, pending };
    let mut json = serde_json::Deserializer::from_reader(BufReader::new(Limited(text, pending)));
    parser.deserialize(&mut json).and_then(|()| json.end()).context("it is no PyTorch trace")?;
    let Parser { mut trace, devices, program, has_events, .. } = parser;
    ensure!(has_events, "it is no PyTorch trace, as it has no traceEvents");

    // On ROCm, a device's number in an event may be that of its node.
    let devices = devices.as_array().map_or(&[][..], Vec::as_slice);
    let by_id = HashMap::<_, _>::from_iter(devices.iter().rev().map(|it| (it["id"].as_u64(), it)));
    for (id, (number, chip)) in &mut trace.gpus {
        let device = by_id.get(&Some(*id)).copied().or(devices.first()).unwrap_or(&Value::Null);
        (*number, chip.model) =
            (*id as u32, cut(device["name"].as_str().unwrap_or_default()).into());
    }
    trace.process.title = title(
        if program.is_empty() { "python" } else { &program },
        trace.process.rank,
        trace.process.pid,
    );
    sink(trace)
}
