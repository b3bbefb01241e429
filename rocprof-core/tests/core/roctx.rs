//! ROCTx, from Rust and through the tables of a C library.

use std::cell::RefCell;
use std::ffi::{c_char, c_int};

use rocprof_core::internal::host;
use rocprof_core::{CallRecord, Context, Domain, Domains, Filter, Phase, Record, roctx};
use rocprof_testkit::hsa::Hsa;
use rocprof_testkit::{Build, Process, on_gpu, source_file};

use crate::support::{Log, builder, dispatch, logging, names};

#[derive(Debug)]
struct Marker {
    name: &'static str,
    text: String,
    id: u64,
    ancestor: u64,
    thread: u64,
    times: [u64; 2],
}

fn marker(record: CallRecord<'_>) -> Marker {
    let text = record.call().and_then(|call| call.text()).unwrap_or_default();
    Marker {
        name: record.operation().name(),
        text: text.to_string_lossy().into_owned(),
        id: record.correlation().internal(),
        ancestor: record.correlation().ancestor(),
        thread: record.thread_id(),
        times: [record.start(), record.end()],
    }
}

fn tracing(domains: Domains) -> (Context, Log<Marker>) {
    let (builder, log) = logging(|record| match record {
        Record::Call(call) => Some(marker(call)),
        _ => None,
    });
    let context = builder.trace(domains).build().unwrap();
    context.handle().start().unwrap();
    (context, log)
}

fn collect((context, log): &(Context, Log<Marker>)) -> Vec<Marker> {
    context.flush().unwrap();
    log.take()
}

fn texts(markers: &[Marker]) -> Vec<&str> {
    markers.iter().map(|marker| &*marker.text).collect()
}

#[test]
fn every_function_is_traced_as_a_call_with_its_text() {
    Process::plain().run(|| {
        let tracing = tracing(Domains::MARKER | Domains::MARKER_CONTROL | Domains::MARKER_NAME);
        let long = "é".repeat(500);
        roctx::mark(&long);
        drop(roctx::range(format_args!("step {}", 7)));
        drop(roctx::process_range("cut\0here"));
        roctx::pause();
        roctx::resume();
        roctx::name_thread("loader");
        roctx::name_hsa_agent(1, "agent");
        roctx::name_hip_device(0, "device");
        roctx::name_hip_stream(16, "stream");

        let markers = collect(&tracing);
        let expected = [
            ("roctxMarkA", &*long),
            ("roctxRangePushA", "step 7"),
            ("roctxRangePop", ""),
            ("roctxRangeStartA", "cut"),
            ("roctxRangeStop", ""),
            ("roctxProfilerPause", ""),
            ("roctxProfilerResume", ""),
            ("roctxNameOsThread", "loader"),
            ("roctxNameHsaAgent", "agent"),
            ("roctxNameHipDevice", "device"),
            ("roctxNameHipStream", "stream"),
        ];
        assert_eq!(
            markers.iter().map(|marker| (marker.name, &*marker.text)).collect::<Vec<_>>(),
            expected
        );
    });
}

#[test]
fn whole_ranges_nest_and_are_the_ancestors_of_what_they_hold() {
    Process::plain().run(|| {
        let tracing = tracing(Domains::MARKER_RANGE);
        {
            let _outer = roctx::range("outer");
            let _inner = roctx::range("inner");
            roctx::mark("inside");
        }
        roctx::mark("after");

        let markers = collect(&tracing);
        assert_eq!(texts(&markers), ["inside", "inner", "outer", "after"]);
        let [inside, inner, outer, after] = &markers[..] else { unreachable!() };
        assert_eq!([inner.name, after.name], ["roctxThreadRangeA", "roctxMarkA"]);
        assert_eq!(
            [inside, inner, outer, after].map(|marker| marker.ancestor),
            [inner.id, outer.id, 0, 0]
        );
        assert!(
            [outer.times[0], inner.times[0], inside.times[0], inner.times[1], outer.times[1]]
                .is_sorted()
        );
    });
}

#[test]
fn a_range_belongs_to_the_contexts_that_were_active_when_it_opened() {
    Process::plain().run(|| {
        let tracing = tracing(Domains::MARKER_RANGE);
        let seen = roctx::range("seen");
        tracing.0.stop().unwrap();
        let unseen = roctx::range("unseen");
        tracing.0.handle().start().unwrap();
        drop(unseen);
        assert!(collect(&tracing).is_empty());
        tracing.0.stop().unwrap();
        drop(seen);
        assert_eq!(texts(&collect(&tracing)), ["seen"]);
    });
}

#[test]
fn process_ranges_overlap_and_end_on_any_thread() {
    Process::plain().run(|| {
        let tracing = tracing(Domains::MARKER_RANGE);
        let [first, second] = ["first", "second"].map(roctx::process_range);
        std::thread::spawn(|| drop(first)).join().unwrap();
        let markers = collect(&tracing);
        assert_eq!(texts(&markers), ["first"]);
        assert_eq!(
            (markers[0].name, markers[0].thread),
            ("roctxProcessRangeA", rocprof_core::thread_id())
        );
        drop(second);
        assert_eq!(texts(&collect(&tracing)), ["second"]);
    });
}

#[test]
fn ranges_that_straddle_a_call_leave_later_ancestors_right_and_retire_once() {
    thread_local!(static HELD: RefCell<Option<roctx::Range>> = const { RefCell::new(None) });
    Process::plain().run(|| {
        let (retiring, retired) = logging(|record| match record {
            Record::Retirement(retirement) => Some(retirement.id()),
            _ => None,
        });
        let retiring = retiring.trace(Domains::RETIREMENT).build().unwrap();
        let running = retiring.start().unwrap();
        let tracing = tracing(Domains::MARKER_RANGE);
        let meddler = builder().callback(|event| match (event.operation().name(), event.phase()) {
            ("roctxProfilerResume", Phase::Enter) => HELD.set(Some(roctx::range("opened inside"))),
            ("roctxProfilerPause", Phase::Enter) => drop(HELD.take()),
            _ => {}
        });
        meddler.trace(Domains::MARKER_CONTROL).build().unwrap().keep().start().unwrap();

        roctx::resume();
        drop(HELD.take());
        HELD.set(Some(roctx::range("closed inside")));
        roctx::pause();
        drop(roctx::range("later"));
        roctx::mark("last");

        let markers = collect(&tracing);
        assert_eq!(texts(&markers), ["opened inside", "closed inside", "later", "last"]);
        assert_eq!(markers[1..].iter().map(|marker| marker.ancestor).collect::<Vec<_>>(), [0; 3]);
        running.stop().unwrap();
        let retired = retired.take();
        for marker in markers {
            assert_eq!(retired.iter().filter(|id| **id == marker.id).count(), 1, "{marker:?}");
        }
    });
}

#[test]
fn a_filter_keeps_the_kernels_inside_a_range() {
    on_gpu(|| {
        let (builder, log) = logging(dispatch);
        let filter = Filter::marker_range(|message| message == "hot");
        let context = builder.trace(Domains::DISPATCH).filter(filter).build().unwrap();
        let running = context.start().unwrap();
        let hsa = Hsa::init();
        let (kernels, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64));
        let launch = |name| queue.run(kernels.kernel(name).packet());

        let cold = roctx::range("cold");
        launch("empty");
        {
            let _hot = roctx::range("hot");
            launch("gemm");
            let _deeper = roctx::range("deeper");
            launch("reduce");
        }
        launch("vector_add");
        drop(cold);
        running.stop().unwrap();
        assert_eq!(names(&log.take()), ["gemm", "reduce"]);
    });
}

#[test]
fn a_c_librarys_ranges_nest_with_ours_and_its_tables_are_not_overrun() {
    Process::plain().run(|| {
        let tracing = tracing(Domains::MARKER_RANGE);
        // An older library, whose first table ends after mark, push and pop.
        let mut table = [32usize, 1, 1, 1, 0xdead];
        // SAFETY: the table has the size that it states; its slots then have ROCTx's signatures.
        let (push, pop): (extern "C" fn(*const c_char) -> c_int, extern "C" fn() -> c_int) = unsafe {
            let tables = [table.as_mut_ptr().cast()];
            let accept = || host::accept_tables(c"roctx", 10_000, 0, &tables).unwrap().unwrap();
            assert_eq!([accept(), accept()], [true, false]);
            std::mem::transmute::<[usize; 2], _>([table[2], table[3]])
        };
        assert_eq!(table[4], 0xdead);

        assert_eq!(pop(), -1);
        let from_rust = roctx::range("from Rust");
        let mut message = *b"from C\0";
        assert_eq!([push(message.as_ptr().cast()), push(std::ptr::null())], [1, 2]);
        message[0] = b'X';
        std::hint::black_box(&message);
        assert_eq!([pop(), pop()], [2, 1]);
        drop(from_rust);
        assert_eq!(texts(&collect(&tracing)), ["", "from C", "from Rust"]);
    });
}

#[test]
fn a_range_from_before_a_librarys_tables_came_does_not_end_a_later_one() {
    Process::plain().run(|| {
        let tracing = tracing(Domains::MARKER_RANGE);
        let mut table = [48usize, 1, 1, 1, 1, 1];
        // SAFETY: the table has the size that it states; its slots then have ROCTx's signatures.
        let (start, stop): (extern "C" fn(*const c_char) -> u64, extern "C" fn(u64)) = unsafe {
            host::accept_tables(c"roctx", 10_000, 0, &[table.as_mut_ptr().cast()]).unwrap();
            std::mem::transmute::<[usize; 2], _>([table[4], table[5]])
        };
        let later = start(c"later".as_ptr());
        // The library counted its own from 1.
        (1..100).for_each(|earlier| stop(earlier));
        assert!(collect(&tracing).is_empty());
        stop(later);
        assert_eq!(texts(&collect(&tracing)), ["later"]);
    });
}

#[test]
fn while_nobody_listens_a_message_is_not_formatted() {
    Process::plain().run(|| {
        let message = std::fmt::from_fn(|_| panic!("formatted"));
        roctx::mark(&message);
        drop(roctx::range(&message));

        let tracing = tracing(Domains::MARKER | Domains::MARKER_RANGE);
        tracing.0.stop().unwrap();
        let range = roctx::range(&message);
        tracing.0.handle().start().unwrap();
        drop(range);
        assert!(collect(&tracing).is_empty());
    });
}

#[test]
fn without_a_profiler_of_its_own_a_program_calls_the_roctx_library_of_the_process() {
    let domains = [Domain::Marker, Domain::MarkerControl, Domain::MarkerName];
    let functions = domains.into_iter().flat_map(Domain::operations).map(|operation| {
        let text = if operation.name().ends_with('A') { "text" } else { "\"\"" };
        format!(
            "int {}(const char *text) {{ return printf(\"%s(%s) \", __func__, {text}); }}\n",
            operation.name()
        )
    });
    let source = format!("#include <stdio.h>\n{}", functions.collect::<String>());
    let library = Build::c(source_file("outside.c", &source)).shared().compile();

    let finished = Process::plain().env("LD_PRELOAD", library).output(|| {
        let _range = roctx::range("step");
        roctx::mark("here");
    });
    let Some(finished) = finished else { return };
    assert_eq!(
        finished.success().stdout,
        "roctxRangePushA(step) roctxMarkA(here) roctxRangePop() "
    );
}
