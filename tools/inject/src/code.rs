//! Code objects: their kernels, and their bytes where addresses must be explained later.

use rocprof_core::symbols::read_uri;
use rocprof_core::{CodeObject, Kernel};
use rocprof_recording::CodeFile;
use rocprof_request::Collection;

use crate::Result;
use crate::recording::Recording;

/// Called while `object` is being loaded, as the program may free its image right after.
pub(crate) fn describe(recording: &mut Recording, object: &CodeObject, collection: &Collection) {
    let (id, addresses) = (object.id(), object.addresses());
    let uri = object.uri().to_string_lossy().into_owned();
    let (memory_base, memory_size) = memory_range(&uri).unwrap_or_default();
    recording.writer.push(&rocprof_recording::CodeObject {
        id,
        agent: object.agent().id().get(),
        uri: uri.clone(),
        load_base: addresses.start,
        load_size: addresses.end - addresses.start,
        load_delta: object.load_delta(),
        memory_base,
        memory_size,
    });
    object.kernels().for_each(|found| recording.writer.push(&kernel(&found)));

    if collection.thread_trace.is_some() {
        let suffix = format!("_{}_code_object_id_{id}.out", object.agent().name());
        let save = || -> Result<_> { Ok(recording.save_beside(&suffix, &read_uri(&uri)?)?) };
        match save() {
            Ok(path) => recording.writer.push(&CodeFile { code_object: id, path }),
            Err(error) => recording.lose(1, "code objects", error),
        }
    }
    if collection.sampling.is_some() {
        recording.unsaved_code.insert(id, uri);
        // Libraries load gigabytes of code that never runs, and a file can wait until it does.
        if memory_size > 0 {
            save_for_samples(recording, id);
        }
    }
}

pub(crate) fn save_for_samples(recording: &mut Recording, id: u64) {
    match recording.unsaved_code.remove(&id).map(|uri| read_uri(&uri)) {
        Some(Ok(image)) => recording.writer.push_code(id, &image),
        Some(Err(error)) => recording.lose(1, "code objects", error),
        None => {}
    }
}

/// The address and size in `memory://PID#offset=0xADDRESS&size=N`.
fn memory_range(uri: &str) -> Option<(u64, u64)> {
    let (_, range) = uri.strip_prefix("memory://")?.split_once("#offset=0x")?;
    let (address, size) = range.split_once("&size=")?;
    Some((u64::from_str_radix(address, 16).ok()?, size.parse().ok()?))
}

fn kernel(kernel: &Kernel) -> rocprof_recording::Kernel {
    rocprof_recording::Kernel {
        id: kernel.id(),
        code_object: kernel.code_object_id(),
        name: kernel.symbol().to_string_lossy().into_owned(),
        object: kernel.descriptor_address(),
        entry_offset: kernel.address().wrapping_sub(kernel.descriptor_address()) as i64,
        kernarg_size: kernel.kernarg_bytes(),
        kernarg_alignment: kernel.kernarg_alignment(),
        lds_size: kernel.lds_bytes(),
        scratch_size: kernel.scratch_bytes(),
        sgprs: kernel.sgprs(),
        vgprs: kernel.arch_vgprs(),
        accum_vgprs: kernel.accum_vgprs(),
    }
}
