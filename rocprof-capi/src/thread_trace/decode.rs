//! The thread trace decoder's functions. They are served by our own decoder, and need no runtime.
#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::ffi::{CStr, c_char, c_void};
use std::ptr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use rocprof_att::{
    Architecture, Change, CodeObject, CodeObjects, CounterSample, DecodeError, Event, Executed,
    Occupancy, Pc, Wave,
};

use crate::abi::*;
use crate::boundary::{Result, array, guard, guard_or, lock, required, store, warn};

/// A decoding holds on to the code that it began with, so its callback may load and unload freely.
type SharedCode = Arc<CodeObjects<Arc<[u8]>>>;

static DECODERS: Mutex<BTreeMap<u64, SharedCode>> = Mutex::new(BTreeMap::new());

fn with_code<T>(
    handle: rocprofiler_thread_trace_decoder_id_t,
    act: impl FnOnce(&mut SharedCode) -> T,
) -> Result<T> {
    lock(&DECODERS)
        .get_mut(&handle.handle)
        .map(act)
        .ok_or(ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT)
}

/// Creates a decoder. The decoder is built in, so `path` is ignored.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_thread_trace_decoder_create(
    handle: *mut rocprofiler_thread_trace_decoder_id_t,
    _path: *const c_char,
) -> rocprofiler_status_t {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    guard(|| {
        let id = NEXT.fetch_add(1, Ordering::Relaxed);
        // SAFETY: the caller passes null or a place for the handle.
        unsafe { store(handle, rocprofiler_thread_trace_decoder_id_t { handle: id }) }?;
        lock(&DECODERS).insert(id, SharedCode::default());
        Ok(())
    })
}

/// Frees a decoder and its code objects.
#[unsafe(no_mangle)]
extern "C" fn rocprofiler_thread_trace_decoder_destroy(
    handle: rocprofiler_thread_trace_decoder_id_t,
) {
    guard_or((), || drop(lock(&DECODERS).remove(&handle.handle)));
}

/// Gives a decoder the ELF image of a code object, which it copies.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_thread_trace_decoder_codeobj_load(
    handle: rocprofiler_thread_trace_decoder_id_t,
    load_id: u64,
    load_addr: u64,
    load_size: u64,
    data: *const c_void,
    size: u64,
) -> rocprofiler_status_t {
    guard(|| {
        with_code(handle, |_| ())?;
        // SAFETY: the caller passes `size` readable bytes.
        let image = unsafe { array(data.cast::<u8>(), size as usize) }?;
        let parsed = CodeObject::parse(Arc::from(image)).map_err(|error| {
            warn(format_args!("the trace decoder cannot use code object {load_id}: {error}"));
            ROCPROFILER_STATUS_ERROR
        })?;
        let loaded = parsed.loaded_at(load_addr, load_size);
        with_code(handle, |code| Arc::make_mut(code).insert(load_id, loaded))
    })
}

/// Takes a code object away from a decoder.
#[unsafe(no_mangle)]
extern "C" fn rocprofiler_thread_trace_decoder_codeobj_unload(
    handle: rocprofiler_thread_trace_decoder_id_t,
    load_id: u64,
) -> rocprofiler_status_t {
    guard(|| {
        let removed = with_code(handle, |code| Arc::make_mut(code).remove(load_id))?;
        removed.map(drop).ok_or(ROCPROFILER_STATUS_ERROR)
    })
}

/// Decodes the stream of one shader engine, calling back on this thread. The architecture comes
/// first, then each wave, then all occupancy events, all counter events and any notices.
/// Several threads may decode with one decoder at once.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_trace_decode(
    handle: rocprofiler_thread_trace_decoder_id_t,
    callback: rocprofiler_thread_trace_decoder_callback_t,
    data: *mut c_void,
    size: u64,
    userdata: *mut c_void,
) -> rocprofiler_status_t {
    guard(|| {
        let callback = required(callback)?;
        let code = with_code(handle, |code| Arc::clone(code))?;
        // SAFETY: the caller passes `size` readable bytes.
        let stream = unsafe { array(data.cast::<u8>(), size as usize) }?;
        // SAFETY: `decode` passes `count` records of the type that `kind` stands for.
        let deliver = |kind, records, count| unsafe { callback(kind, records, count, userdata) };
        decode(stream, &code, &deliver).map_err(|error| {
            warn(&error);
            match error {
                DecodeError::TooShort(_) => ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT,
                _ => ROCPROFILER_STATUS_ERROR_AGENT_ARCH_NOT_SUPPORTED,
            }
        })
    })
}

/// Describes a notice of the decoder. Null if there is no such decoder or notice.
#[unsafe(no_mangle)]
extern "C" fn rocprofiler_thread_trace_decoder_info_string(
    handle: rocprofiler_thread_trace_decoder_id_t,
    info: rocprofiler_thread_trace_decoder_info_t,
) -> *const c_char {
    let text = match info {
        ROCPROFILER_THREAD_TRACE_DECODER_INFO_NONE => Some(c"Nothing to report"),
        ROCPROFILER_THREAD_TRACE_DECODER_INFO_DATA_LOST => {
            Some(c"Part of the trace is missing: tokens were dropped, or the stream ends early")
        }
        ROCPROFILER_THREAD_TRACE_DECODER_INFO_STITCH_INCOMPLETE => Some(
            c"Some instructions have no address: their code object is not loaded or does not fit",
        ),
        _ => None,
    };
    let text = guard_or(None, || with_code(handle, |_| text).ok().flatten());
    text.map_or(ptr::null(), CStr::as_ptr)
}

type Deliver<'a> = &'a dyn Fn(rocprofiler_thread_trace_decoder_record_type_t, *mut c_void, u64);

fn send<T>(
    deliver: Deliver,
    kind: rocprofiler_thread_trace_decoder_record_type_t,
    records: &mut [T],
) {
    if !records.is_empty() {
        deliver(kind, records.as_mut_ptr().cast(), records.len() as u64);
    }
}

fn decode(
    stream: &[u8],
    code: &SharedCode,
    deliver: Deliver,
) -> std::result::Result<(), DecodeError> {
    // This record is a number in place of a pointer.
    let major = ptr::without_provenance_mut(Architecture::of(stream)?.major() as usize);
    deliver(ROCPROFILER_THREAD_TRACE_DECODER_RECORD_GFXIP, major, 0);

    // Tools expect each of these in one piece: some rewrite a file for every batch.
    let (mut occupancy, mut counters, mut notices) = (Vec::new(), Vec::new(), Vec::new());
    let mut out_of_order = false;
    rocprof_att::decode(stream, &**code, |event| match event {
        Event::Wave(wave) => send_wave(deliver, &wave),
        Event::Occupancy(event) => {
            out_of_order |= event.change == Change::AlreadyRunning;
            occupancy.push(occupancy_record(event));
        }
        Event::Counters(sample) => counters.push(counter_record(sample)),
        Event::Notice(notice) => {
            let info = match notice.problem.is_data_loss() {
                true => ROCPROFILER_THREAD_TRACE_DECODER_INFO_DATA_LOST,
                false => ROCPROFILER_THREAD_TRACE_DECODER_INFO_STITCH_INCOMPLETE,
            };
            if !notices.contains(&info) {
                notices.push(info);
            }
        }
        _ => {}
    })?;
    if out_of_order {
        occupancy.sort_by_key(|record| record.time);
    }
    send(deliver, ROCPROFILER_THREAD_TRACE_DECODER_RECORD_OCCUPANCY, &mut occupancy);
    send(deliver, ROCPROFILER_THREAD_TRACE_DECODER_RECORD_PERFEVENT, &mut counters);
    send(deliver, ROCPROFILER_THREAD_TRACE_DECODER_RECORD_INFO, &mut notices);
    Ok(())
}

fn send_wave(deliver: Deliver, wave: &Wave) {
    let mut instructions: Vec<_> = wave.instructions.iter().map(instruction_record).collect();
    let mut timeline: Vec<_> = (wave.states().into_iter())
        .map(|(state, cycles)| rocprofiler_thread_trace_decoder_wave_state_t {
            type_: state as i32,
            duration: cycles.try_into().unwrap_or(i32::MAX),
        })
        .collect();
    let record = rocprofiler_thread_trace_decoder_wave_t {
        cu: wave.slot.unit(),
        simd: wave.slot.simd,
        wave_id: wave.slot.slot,
        contexts: wave.context_switches.try_into().unwrap_or(u8::MAX),
        begin_time: wave.begin.cast_signed(),
        end_time: wave.end.cast_signed(),
        timeline_size: timeline.len(),
        instructions_size: instructions.len(),
        timeline_array: timeline.as_mut_ptr(),
        instructions_array: instructions.as_mut_ptr(),
        ..Default::default()
    };
    send(deliver, ROCPROFILER_THREAD_TRACE_DECODER_RECORD_WAVE, &mut [record]);
}

fn pc_record(pc: Option<Pc>) -> rocprofiler_thread_trace_decoder_pc_t {
    let Pc { code_object, address } = pc.unwrap_or_default();
    rocprofiler_thread_trace_decoder_pc_t {
        addr: address as usize,
        marker_id: code_object as usize,
    }
}

fn instruction_record(executed: &Executed) -> rocprofiler_thread_trace_decoder_inst_t {
    const LONGEST_STALL: u32 = (1 << 24) - 1;
    let mut record = rocprofiler_thread_trace_decoder_inst_t {
        duration: executed.duration.try_into().unwrap_or(i32::MAX),
        time: executed.time.cast_signed(),
        pc: pc_record(executed.pc),
        ..Default::default()
    };
    record.set_category(executed.category as u32);
    record.set_stall(executed.stall.min(LONGEST_STALL));
    record
}

fn occupancy_record(event: Occupancy) -> rocprofiler_thread_trace_decoder_occupancy_t {
    let mut record = rocprofiler_thread_trace_decoder_occupancy_t {
        pc: pc_record(event.entry),
        time: event.time,
        cu: event.slot.unit(),
        simd: event.slot.simd,
        slot: event.slot.slot,
        ..Default::default()
    };
    record.set_start((event.change != Change::Ended).into());
    record
}

fn counter_record(sample: CounterSample) -> rocprofiler_thread_trace_decoder_perfevent_t {
    let [events0, events1, events2, events3] = sample.values;
    rocprofiler_thread_trace_decoder_perfevent_t {
        time: sample.time.cast_signed(),
        events0,
        events1,
        events2,
        events3,
        CU: sample.cu,
        bank: sample.bank,
    }
}
