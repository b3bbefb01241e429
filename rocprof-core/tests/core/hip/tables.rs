//! What happens to a library that calls itself HIP, according to how it is built.

use rocprof_core::internal::host;
use rocprof_core::{Domains, Phase, Record};
use rocprof_testkit::{Build, Process, source_file};

use super::load;
use crate::support::{Log, builder, logging};

/// Exports that jump through tables of HIP's shape, and count the calls that reach their ends.
const IMITATION: &str = r#"
    #include <stddef.h>
    #ifndef SLOTS
    #define SLOTS 461
    #endif
    typedef double (*function)(size_t, double);
    static struct { size_t size; function slots[SLOTS]; } runtime;
    static struct { size_t size; function slots[9]; } compiler;
    static int calls;
    static double body(size_t word, double number) { calls++; return word + number; }

    static void fill(void) {
        if (runtime.size) return;
        runtime.size = sizeof runtime;
        compiler.size = sizeof compiler;
        for (int i = 0; i < SLOTS; i++) runtime.slots[i] = body;
        for (int i = 0; i < 9; i++) compiler.slots[i] = body;
    }
    #define EXPORT(name, table, slot) \
        double name(size_t word, double number) { fill(); return table.slots[slot](word, number); }
    EXPORT(hipApiName, runtime, 0)
    EXPORT(hipGetErrorString, runtime, 108)
    EXPORT(hipKernelNameRefByPtr, runtime, 209)
    EXPORT(hipGetStreamDeviceId, runtime, LATE_SLOT)
    EXPORT(__hipRegisterFatBinary, compiler, 2)
    #if SLOTS > 461
    EXPORT(hipLaunchKernelExC, runtime, 474)
    EXPORT(hipDrvLaunchKernelEx, runtime, 475)
    EXPORT(hipOfTheFuture, runtime, SLOTS - 1)
    #endif

    void *runtime_table(void) { fill(); return &runtime; }
    int call_count(void) { return calls; }
    int is_untouched(void) {
        for (int i = 0; i < SLOTS; i++) if (runtime.slots[i] != body) return 0;
        for (int i = 0; i < 9; i++) if (compiler.slots[i] != body) return 0;
        return 1;
    }
    #ifdef REGISTERS
    void rocprofiler_register_library_api_table(void) {}
    #endif
"#;

fn imitation(major: u32, late_slot: u32) -> Build {
    let build =
        Build::c(source_file("libamdhip64.c", IMITATION)).arg(format!("-DLATE_SLOT={late_slot}"));
    build.shared().link_arg(format!("-Wl,-soname,libamdhip64.so.{major}"))
}

/// Calls an export of the imitation, or one of its helpers.
fn call(hip: &libloading::os::unix::Library, name: &str) -> usize {
    // SAFETY: none of them follows its arguments.
    unsafe { hip.get::<unsafe extern "C" fn(usize) -> usize>(name).unwrap()(0) }
}

/// Runs `body` with the library loaded and HIP traced; gives the calls seen, and the warnings.
fn trace(
    library: Build,
    body: impl FnOnce(&libloading::os::unix::Library),
) -> Option<(String, String)> {
    let library = library.compile();
    let finished = Process::plain().output(|| {
        let hip = load(library);
        let (builder, log) = logging(|record| match record {
            Record::Call(call) => Some(call.operation().name()),
            _ => None,
        });
        let context = builder.trace(Domains::HIP).build().unwrap();
        let running = context.start().unwrap();
        body(hip);
        call(hip, "hipGetErrorString");
        running.stop().unwrap();
        print!("{:?}", log.take());
    });
    finished.map(|finished| finished.success()).map(|finished| (finished.stdout, finished.stderr))
}

#[test]
fn a_table_in_the_known_order_is_traced_in_silence() {
    let Some((calls, warnings)) = trace(imitation(7, 427), |_| ()) else { return };
    assert_eq!((&*calls, &*warnings), (r#"["hipGetErrorString"]"#, ""));
}

#[test]
fn a_table_that_cannot_be_proven_is_left_alone_with_one_warning() {
    for (library, reason) in
        [(imitation(6, 428), "known order"), (imitation(8, 427), "not HIP 6 or 7")]
    {
        let outcome = trace(library, |hip| {
            call(hip, "hipApiName");
            rocprof_core::Profiler::attach().unwrap();
            assert_eq!(call(hip, "is_untouched") as i32, 1);
        });
        let Some((calls, warnings)) = outcome else { continue };
        assert_eq!(calls, "[]");
        assert!(warnings.lines().count() == 1 && warnings.contains(reason), "{warnings}");
    }
}

#[test]
fn a_hip_that_registers_is_not_called_and_is_wrapped_once() {
    let outcome = trace(imitation(6, 427).arg("-DREGISTERS"), |hip| {
        assert_eq!(call(hip, "call_count") as i32, 0);
        let table = call(hip, "runtime_table") as *mut _;
        // SAFETY: the table has the shape of HIP's, and lives for good.
        let register =
            || unsafe { host::accept_tables(c"hip", 60_300, 0, &[table]) }.unwrap().unwrap();
        assert_eq!([register(), register()], [true, false]);
    });
    let Some((calls, warnings)) = outcome else { return };
    assert_eq!((&*calls, &*warnings), (r#"["hipGetErrorString"]"#, ""));
}

#[test]
fn the_call_that_registers_a_table_keeps_its_arguments() {
    unsafe fn decline(_: &std::ffi::CStr, _: u64, _: &[*mut std::ffi::c_void]) {
        println!("{}", std::hint::black_box(0.1f64).exp());
    }
    let library = imitation(6, 427).compile();
    let finished = Process::plain().output(|| {
        let hip = load(library);
        host::watch_for_tables(decline);
        // SAFETY: that is the type of the imitation's exports.
        let export = unsafe { hip.get::<extern "C" fn(usize, f64) -> f64>("hipApiName") }.unwrap();
        assert_eq!([export(40, 2.5), export(1, 0.5)], [42.5, 1.5]);
    });
    let Some(finished) = finished else { return };
    assert_eq!(finished.success().stdout.lines().count(), 1, "the registrar is asked once");
}

#[test]
fn tables_that_were_registered_before_attaching_are_still_traced() {
    let library = imitation(6, 427).arg("-DREGISTERS").compile();
    let finished = Process::plain().output(|| {
        let hip = load(library);
        // As a program's static constructors do.
        call(hip, "__hipRegisterFatBinary");
        let (builder, log) = logging(|record| match record {
            Record::Call(call) => Some(call.operation().name()),
            _ => None,
        });
        let context = builder.trace(Domains::HIP).build().unwrap();
        let running = context.start().unwrap();
        let names = ["__hipRegisterFatBinary", "hipGetErrorString"];
        names.iter().for_each(|name| _ = call(hip, name));
        running.stop().unwrap();
        assert_eq!(log.take(), names);
    });
    let Some(finished) = finished else { return };
    assert_eq!(finished.success().stderr, "");
}

#[test]
fn hip_7_launches_name_the_stream_of_their_configuration_and_later_functions_pass() {
    let library = imitation(7, 427).arg("-DSLOTS=700").compile();
    Process::plain().run(|| {
        let (hip, log) = (load(library), Log::new());
        let seen = log.clone();
        let context = builder().callback(move |event| match (event.phase(), event.record()) {
            (Phase::Enter, Some(Record::Stream(stream))) => seen.add([stream.handle().to_string()]),
            (Phase::Enter, _) => seen.add([event.operation().name().into()]),
            _ => {}
        });
        let context = context.trace(Domains::HIP_RUNTIME | Domains::HIP_STREAM).build().unwrap();
        let _running = context.start().unwrap();

        // SAFETY: that is the type of the imitation's exports.
        let export = |name| unsafe { hip.get::<extern "C" fn(usize, f64) -> f64>(name) }.unwrap();
        let configuration = [7usize, 7, 7, 7, 4096, 7, 7];
        export("hipLaunchKernelExC")(configuration.as_ptr() as usize, 0.0);
        export("hipDrvLaunchKernelEx")(configuration.as_ptr() as usize, 0.0);
        export("hipLaunchKernelExC")(0, 0.0);
        assert_eq!(export("hipOfTheFuture")(40, 2.5), 42.5);
        let launches = ["4096", "hipLaunchKernelExC", "4096", "hipDrvLaunchKernelEx"];
        assert_eq!(log.take(), [&launches[..], &["0", "hipLaunchKernelExC"]].concat());
    });
}
