//! Calls under the loader's lock, and faults of our own.

use std::ffi::CString;
use std::sync::Mutex;

use libloading::Library;
use rocprof_core::internal::host::{panic_at, places_passed};
use rocprof_core::{Buffer, Domains, Error, Record, roctx};
use rocprof_testkit::hsa::Hsa;
use rocprof_testkit::sim::{Count, Device, Machine};
use rocprof_testkit::{Build, Process, on_gpu, programs, source_file};

use crate::hip::{hip, load_hip};
use crate::support::{Log, Route, builder, logging, tracing_dispatches};

/// Runs `work` as a library's constructor.
fn while_loading(work: impl FnOnce() + Send + 'static) {
    static WORK: Mutex<Option<Box<dyn FnOnce() + Send>>> = Mutex::new(None);
    extern "C" fn run() {
        WORK.lock().unwrap().take().unwrap()();
    }
    const SOURCE: &str = r#"#include <stdlib.h>
        __attribute__((constructor)) static void run(void) { ((void (*)(void))atol(getenv("CONSTRUCTOR")))(); }"#;
    *WORK.lock().unwrap() = Some(Box::new(work));
    // SAFETY: no other thread reads the environment now, and the library only calls `run`.
    unsafe {
        std::env::set_var("CONSTRUCTOR", (run as *const () as usize).to_string());
        Library::new(Build::c(source_file("constructor.c", SOURCE)).shared().compile()).unwrap();
    }
}

#[test]
fn a_constructor_may_fill_and_flush_a_buffer_that_has_no_thread_yet() {
    on_gpu(|| {
        let (log, sink) = Some(Log::new()).map(|log| (log.clone(), log)).unwrap();
        let builder =
            builder().buffer(Buffer::lossless(4096), move |all| sink.add(all.iter().map(|_| ())));
        let context = builder.trace(Domains::MARKER_RANGE).build().unwrap().keep();
        while_loading(move || {
            context.start().unwrap();
            (0..10_000).for_each(|_| roctx::mark("loading"));
            context.stop().unwrap();
            assert_eq!(log.take().len(), 10_000);
        });
    });
}

#[test]
fn a_callback_that_needs_the_loader_delays_its_records_and_not_the_constructor() {
    let finished = Process::any_gpu().output(|| {
        let (log, sink) = Some(Log::new()).map(|log| (log.clone(), log)).unwrap();
        let builder = builder().buffer(Buffer::lossless(4096), move |all| {
            // SAFETY: it is loaded already.
            unsafe { Library::new("libc.so.6").unwrap() };
            sink.add(all.iter().map(|_| ()));
        });
        let context = builder.trace(Domains::MARKER_RANGE).build().unwrap().keep();
        context.start().unwrap();
        while_loading(move || {
            (0..10_000).for_each(|_| roctx::mark("loading"));
            assert!(matches!(context.flush(), Err(Error::Stalled)));
        });
        context.stop().unwrap();
        assert_eq!(log.take().len(), 10_000);
    });
    finished.map(|it| it.success()).inspect(|it| assert!(it.stderr.contains("is blocked"), "{it}"));
}

#[test]
fn a_constructor_may_wait_for_a_thread_that_launches_kernels() {
    extern "C" fn launch(hsa: *mut libc::c_void) -> *mut libc::c_void {
        // SAFETY: it is passed below, and outlives this thread.
        let gpu = unsafe { &*hsa.cast::<Hsa>() }.gpu();
        gpu.queue(64).run(gpu.load_kernels().kernel("gemm").packet());
        hsa
    }
    for route in Route::BOTH {
        route.on(Machine::new()).run(|| {
            let ((context, log), hsa) = (tracing_dispatches(), Hsa::init());
            // The runtime's and the test's own first uses need the loader.
            launch((&raw const hsa).cast_mut().cast());
            let address = &raw const hsa as usize;
            // SAFETY: the thread is joined. One of the standard library's would not start here.
            while_loading(move || unsafe {
                let mut thread = 0;
                libc::pthread_create(&mut thread, std::ptr::null(), launch, address as _);
                libc::pthread_join(thread, std::ptr::null_mut());
            });
            context.stop().unwrap();
            assert_eq!(log.take().len(), 2);
        });
    }
}

/// Passes through each kind of entry once, and checks that the runtimes did their work.
fn use_everything() {
    let range = roctx::range("range");
    roctx::mark("mark");
    let hsa = Hsa::init();
    let (code, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64));
    queue.dispatch(&code.kernel("gemm"));
    queue.run(code.kernel("spill").packet());
    let [mut sent, received] = [(); 2].map(|()| hsa.cpu().allocate(64));
    let between = hsa.gpu().allocate(64);
    sent.write(&[7; 64]);
    between.copy_from(&sent);
    received.copy_from(&between);
    assert_eq!(received.read(), [7; 64]);
    drop(range);

    let (mut stream, mut module, mut function) = (0usize, 0usize, 0usize);
    let path = CString::new(programs::kernels("gfx942").to_str().unwrap()).unwrap();
    hip!(hipStreamCreate(&raw mut stream));
    hip!(hipModuleLoad(&raw mut module, path.as_ptr()));
    hip!(hipModuleGetFunction(&raw mut function, module, c"gemm".as_ptr()));
    hip!(hipStreamSynchronize(stream));
    hip!(hipModuleUnload(module));
    hip!(hipStreamDestroy(stream));
    let device = Device::current().unwrap();
    assert_eq!(
        ["gemm", "spill"].map(|name| device.count_for(Count::KernelsFinished, name)),
        [1; 2]
    );
}

#[test]
fn a_panic_in_any_entry_turns_profiling_off_and_spares_the_program() {
    if !cfg!(debug_assertions) {
        return rocprof_testkit::skip("only a debug build has panics to inject");
    }
    programs::kernels("gfx942");
    let body = || {
        load_hip();
        let (builder, _log) = logging(|_: Record<'_>| None::<()>);
        // Nothing here waits for the thread that reads the driver's events, so that has its own test.
        let context =
            builder.callback(|_| {}).trace(Domains::all() - Domains::KFD).build().unwrap();
        context.handle().start().unwrap();
        panic_at(&std::env::var("PLACE").unwrap());
        use_everything();
        context.stop().unwrap();
        places_passed().iter().for_each(|place| println!("{place}"));
    };
    let run = |route: Route, place: &str| route.on(Machine::new()).env("PLACE", place).repeat(body);
    for route in Route::BOTH {
        let Some(passed) = run(route, "").map(|finished| finished.success().stdout) else { return };
        for entry in
            ["wrapper", "ranges", "streams", "doorbell", "copy", "scope", "scratch", "lifecycle"]
        {
            assert!(passed.contains(&format!("{entry}.rs")), "{entry} is not among {passed}");
        }
        for place in passed.lines() {
            eprintln!("{route:?}: {place}");
            let finished = run(route, place).unwrap().success();
            let was_reached = finished.stdout.lines().any(|line| line == place);
            let warnings = finished.stderr.matches("turned profiling off").count();
            assert_eq!(warnings, usize::from(was_reached), "{finished}");
        }
    }
}
