//! A tool that writes a line for each record: a word for its kind, a tab, and its name.

use std::ffi::{CStr, c_char};
use std::fs::File;
use std::io::Write;
use std::sync::Arc;

use rocprof_core::{Buffer, Domains, Error, Filter, Profiler, Record};

/// Traces until the process ends, into the file at `path`.
///
/// # Safety
/// `path` must be a C string.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tool_start(path: *const c_char) {
    // SAFETY: the caller vouches for it.
    let log = Arc::new(File::create(unsafe { CStr::from_ptr(path) }.to_str().unwrap()).unwrap());
    let write = move |kind: &str, name: &str| {
        (&*log).write_all(format!("{kind}\t{name}\n").as_bytes()).unwrap()
    };
    if let Err(error) = start(write.clone()) {
        write("error", &error.to_string());
    }
}

fn start(write: impl Fn(&str, &str) + Clone + Send + Sync + 'static) -> Result<(), Error> {
    let profiler = Profiler::attach()?;
    profiler.owner().inspect(|owner| write("owner", owner));
    let graphs = profiler.context().callback(|_| ()).trace(Domains::HIP_GRAPH).build();
    if let Err(Error::Unavailable { owner, .. }) = graphs {
        write("unavailable", &owner);
    }

    let note = write.clone();
    let all = profiler.context().buffer(Buffer::lossless(4096), move |records| {
        for record in records {
            match record {
                Record::Dispatch(kernel) => note("kernel", kernel.kernel().name()),
                Record::MemoryCopy(copy) => note("copy", &copy.bytes().to_string()),
                Record::Call(call) => match call.call().and_then(|it| it.text()) {
                    Some(message) => note("range", &message.to_string_lossy()),
                    None => note("call", call.operation().name()),
                },
                _ => {}
            }
        }
    });
    let domains =
        Domains::DISPATCH | Domains::MEMORY_COPY | Domains::HIP_RUNTIME | Domains::MARKER_RANGE;
    all.trace(domains).build()?.keep().start()?;

    let some = profiler.context().buffer(Buffer::lossless(4096), move |records| {
        for record in records {
            record
                .activity()
                .inspect(|it| write("external", &it.correlation().external().to_string()));
        }
    });
    let some =
        some.trace(Domains::DISPATCH).filter(Filter::kernel_name(|name| name == "vector_add"));
    some.external_ids(Domains::DISPATCH, |_| Some(42)).build()?.keep().start()
}
