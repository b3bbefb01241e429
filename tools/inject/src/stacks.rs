//! `--backtrace`: the stack of the calling thread, recorded once and then known by its hash.
#![allow(unsafe_code)]

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Mutex;

use rocprof_os::fork::PerProcess;
use rocprof_os::image::Image;
use rocprof_os::lock;
use rocprof_os::shield::Shield;
use rocprof_recording::{Stack, StackFrame};

use crate::python;
use crate::recorder::{RECORDERS, Recorder};

/// Of native frames, and again of Python's.
const DEEPEST: usize = 64;
/// Further stacks are left out, which keeps memory flat.
const MOST_STACKS: usize = 100_000;

/// Those that each recording has.
static KNOWN: PerProcess<Mutex<[HashSet<u64>; RECORDERS]>> = PerProcess::new();

/// A new recording begins.
pub(crate) fn forget(recorder: &Recorder) {
    lock(KNOWN.get())[recorder.index].clear();
}

fn native_frame(address: usize) -> Option<StackFrame> {
    let image = Image::of_code(address)?;
    // The loader has no name for the program, and may have a relative one for a library.
    let path = if image.path.is_empty() {
        std::env::current_exe()
    } else {
        std::path::absolute(image.file())
    };
    let file = path.ok()?.to_string_lossy().into();
    Some(StackFrame { file, function: String::new(), position: (address - image.base()) as u64 })
}

/// The id of the stack, or 0.
pub(crate) fn current(recorder: &Recorder) -> u64 {
    let (_shield, mut native) = (Shield::raise(), Vec::with_capacity(DEEPEST));
    // SAFETY: the system's unwinder needs no lock of ours.
    unsafe {
        backtrace::trace_unsynchronized(|frame| {
            // An address of return lies after its call.
            native.push((frame.ip() as usize).saturating_sub(1));
            native.len() < DEEPEST
        });
    }
    let scripted = Vec::from_iter(python::frames().take(DEEPEST));
    let id = BuildHasherDefault::<DefaultHasher>::new().hash_one((&native, &scripted)).max(1);
    let mut all = lock(KNOWN.get());
    let known = &mut all[recorder.index];
    if known.contains(&id) {
        return id;
    } else if known.len() >= MOST_STACKS {
        return 0;
    }
    known.insert(id);
    let is_last = known.len() == MOST_STACKS;
    drop(all);
    let frames = native
        .into_iter()
        .filter_map(native_frame)
        .chain(scripted.iter().map(python::Frame::describe))
        .collect();
    recorder.append(|recording| recording.writer.push(&Stack { id, frames }));
    is_last.then(|| {
        recorder.notice(format!("--backtrace kept only the first {MOST_STACKS} different stacks."))
    });
    id
}
