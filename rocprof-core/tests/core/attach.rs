//! Getting the tables, and refusing to.

use rocprof_core::internal::host;
use rocprof_core::{Domains, Error, Profiler, Record};
use rocprof_testkit::hsa::Hsa;
use rocprof_testkit::hsa::sys::{ApiTableVersion, HsaApiTable};
use rocprof_testkit::{Build, Process, on_gpu, source_file};

use crate::support::{logging, names, tracing_dispatches};

#[test]
fn attaching_after_the_runtime_has_started_is_refused() {
    on_gpu(|| {
        let _hsa = Hsa::init();
        assert!(matches!(Profiler::attach(), Err(Error::TooLate)));
    });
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
