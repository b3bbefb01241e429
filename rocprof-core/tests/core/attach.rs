//! Getting the tables, and refusing to.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU32};

use rocprof_core::internal::host;
use rocprof_core::{Domains, Error, Profiler, Record};
use rocprof_testkit::hsa::Hsa;
use rocprof_testkit::hsa::sys::{ApiTableVersion, HsaApiTable};
use rocprof_testkit::{Build, Process, on_gpu, source_file};

use crate::support::{during, logging, names, tracing_dispatches};

#[test]
fn attaching_late_picks_up_queues_and_code() {
    on_gpu(|| {
        let hsa = Hsa::init();
        let (code, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64));
        queue.run(code.kernel("empty").packet());

        let (context, log) = tracing_dispatches();
        let kernels = during(
            Domains::CODE_OBJECT,
            |record| if let Record::Kernel(it) = record { Some(it.kernel().name()) } else { None },
            || (),
        );
        assert!(kernels.contains(&"reduce"), "{kernels:?}");
        queue.run(code.kernel("gemm").packet());
        context.flush().unwrap();
        assert_eq!(names(&log.take()), ["gemm"]);
    });
}

#[test]
fn a_runtime_that_came_first_goes_down_with_its_last_user_and_not_before() {
    on_gpu(|| {
        let (first, second) = (Hsa::init(), Hsa::init());
        let (code, queue) = (second.gpu().load_kernels(), second.gpu().queue(64));
        let (context, log) = tracing_dispatches();
        queue.run(code.kernel("empty").packet());
        drop(first);
        queue.run(code.kernel("gemm").packet());
        drop((queue, code));
        drop(second);
        assert!(rocprof_core::internal::service::runtime().is_none());

        let third = Hsa::init();
        third.gpu().queue(64).run(third.gpu().load_kernels().kernel("reduce").packet());
        context.flush().unwrap();
        assert_eq!(names(&log.take()), ["empty", "gemm", "reduce"]);
    });
}

#[test]
fn attaching_while_another_thread_starts_loads_and_launches_misses_no_name() {
    let body = || {
        static ROUNDS: AtomicU32 = AtomicU32::new(0);
        static IS_OVER: AtomicBool = AtomicBool::new(false);
        let worker = std::thread::spawn(|| {
            let hsa = Hsa::init();
            let queue = hsa.gpu().queue(64);
            while !IS_OVER.load(SeqCst) {
                queue.run(hsa.gpu().load_kernels().kernel("gemm").packet());
                ROUNDS.fetch_add(1, SeqCst);
            }
        });
        let wait_for = |round| {
            while ROUNDS.load(SeqCst) < round {
                std::thread::yield_now();
            }
        };
        wait_for(std::env::var("HEAD_START").unwrap().parse().unwrap());
        let (context, log) = tracing_dispatches();
        wait_for(ROUNDS.load(SeqCst) + 5);
        IS_OVER.store(true, SeqCst);
        worker.join().unwrap();
        context.flush().unwrap();
        let names = names(&log.take());
        assert!(names.len() >= 4 && names.iter().all(|name| *name == "gemm"), "{names:?}");
    };
    for head_start in [0, 0, 1, 2, 3, 5] {
        Process::any_gpu().env("HEAD_START", head_start.to_string()).run(body);
    }
}

#[test]
fn another_owner_is_named() {
    let other =
        Build::c(source_file("other_sdk.c", "int rocprofiler_set_api_table(void) { return 0; }"))
            .shared()
            .compile();
    Process::plain().env("LD_PRELOAD", other).run(|| {
        let attached = Profiler::attach();
        assert!(
            matches!(&attached, Err(Error::AlreadyOwned { owner }) if owner.contains("other_sdk")),
            "{attached:?}"
        );
    });
}

#[test]
fn a_table_of_unknown_version_is_not_read() {
    Process::plain().run(|| {
        Profiler::attach().unwrap();
        let version = ApiTableVersion {
            major_id: 1,
            minor_id: size_of::<HsaApiTable>() as u32,
            ..Default::default()
        };
        let mut root =
            HsaApiTable { version, core_: std::ptr::dangling_mut(), ..Default::default() };
        // SAFETY: the version is all that may be read of it.
        let accepted = unsafe { host::accept_tables(c"hsa", 0, 0, &[(&raw mut root).cast()]) };
        for error in [accepted.unwrap_err(), Profiler::attach().unwrap_err()] {
            assert!(matches!(error, Error::UnknownTable { found: 1, expected: 3, .. }), "{error}");
        }
    });
}

#[test]
fn tracing_survives_shutdown_and_a_second_start() {
    on_gpu(|| {
        let (builder, lives) = logging(|record| match record {
            Record::RuntimeInit(init) if init.operation().name().ends_with("HSA") => {
                Some(init.instance())
            }
            _ => None,
        });
        let initializations = builder.trace(Domains::RUNTIME_INIT).build().unwrap().keep();
        initializations.start().unwrap();
        let (context, log) = tracing_dispatches();
        for name in ["empty", "gemm", "reduce"] {
            let (hsa, nested) = (Hsa::init(), Hsa::init());
            drop(nested);
            let code = hsa.gpu().load_kernels();
            hsa.gpu().queue(64).run(code.kernel(name).packet());
        }
        context.flush().unwrap();
        initializations.flush().unwrap();
        assert_eq!(
            (names(&log.take()), lives.take()),
            (vec!["empty", "gemm", "reduce"], vec![0, 1, 2])
        );
    });
}
