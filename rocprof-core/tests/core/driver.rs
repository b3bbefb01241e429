//! The kernel driver's events.

use rocprof_core::internal::host::{panic_at, places_passed};
use rocprof_core::{Domains, Record};
use rocprof_testkit::hsa::Hsa;
use rocprof_testkit::sim::{Device, Machine};
use rocprof_testkit::{Build, Process, on_virtual_gpu, programs};

use crate::hip::{load, run_main};
use crate::support::{Log, during};

#[test]
fn each_event_has_a_record_and_so_has_each_start_with_its_end() {
    let program = Build::c(programs::path("driver_events.c")).link_hsa().shared().compile();
    on_virtual_gpu(Machine::new(), || {
        let describe = |record: Record<'_>| {
            let details = match record {
                Record::Migration(it) => {
                    format!(" {:x?} to {}", it.addresses(), it.destination_agent().agent()?.name())
                }
                Record::Fault(it) => format!(" {:x}", it.address()),
                Record::Unmap(it) => format!(" {:x?}", it.addresses()),
                Record::DeviceEvent(it) => format!(" {:x}", it.value()),
                _ => String::new(),
            };
            Some(record.activity()?.operation().name().replace("ROCPROFILER_KFD_", "") + &details)
        };
        assert_eq!(
            during(Domains::KFD, describe, || run_main(load(program))),
            [
                "EVENT_PAGE_FAULT_START_WRITE_FAULT",
                "EVENT_PAGE_MIGRATE_PAGEFAULT_GPU",
                "EVENT_PAGE_MIGRATE_END",
                "PAGE_MIGRATE_PAGEFAULT_GPU 1f000..21000 to gfx942",
                "EVENT_PAGE_FAULT_END_PAGE_MIGRATED",
                "PAGE_FAULT_WRITE_FAULT_MIGRATED 1f000",
                "EVENT_QUEUE_EVICT_USERPTR",
                "EVENT_QUEUE_RESTORE",
                "QUEUE_EVICT_USERPTR",
                "EVENT_UNMAP_FROM_GPU_UNMAP_FROM_CPU 1f000..21000",
                "KFD_THROTTLING 40",
                "KFD_RESET_BEGIN 1",
                "KFD_RESET_END 1",
            ]
        );
    });
}

#[test]
fn in_a_flood_each_event_is_recorded_or_counted() {
    const EVENTS: u32 = 20_000;
    on_virtual_gpu(Machine::new(), || {
        let count = |record: Record<'_>| match record {
            Record::DroppedEvents(it) => Some(it.count()),
            _ => Some(1),
        };
        let (builder, log) = crate::support::logging(count);
        let context = builder.trace(Domains::KFD_UNMAP | Domains::KFD_DROPPED).build().unwrap();
        let (running, _hsa, device) =
            (context.start().unwrap(), Hsa::init(), Device::current().unwrap());
        (1..EVENTS).for_each(|_| device.report(0, 11, "@1f(2) GPU 2"));
        // The driver tells of its losses with the next event that it has room for.
        context.flush().unwrap();
        device.report(0, 11, "@1f(2) GPU 2");
        running.stop().unwrap();
        assert_eq!(log.take().iter().sum::<u32>(), EVENTS);
    });
}

#[test]
fn a_panic_in_the_thread_that_reads_turns_profiling_off_and_spares_the_program() {
    if !cfg!(debug_assertions) {
        return rocprof_testkit::skip("only a debug build has panics to inject");
    }
    fn eventually(find: impl Fn() -> Option<String>) -> String {
        std::iter::repeat_with(std::thread::yield_now).find_map(|()| find()).unwrap()
    }
    let body = || {
        let (place, warnings) = (std::env::var("PLACE").unwrap(), Log::new());
        let sink = warnings.clone();
        rocprof_core::set_warning_hook(move |warning| sink.add([warning.to_string()]));
        panic_at(&place);
        let work = || {
            let _hsa = Hsa::init();
            Device::current().unwrap().report(0, 11, "@1f(2) GPU 2");
            let is_reader = |passed: &String| passed.contains("kfd/mod.rs");
            let found = || match place.is_empty() {
                true => places_passed().into_iter().find(is_reader),
                false => warnings.take().pop(),
            };
            println!("{}", eventually(found));
        };
        during(Domains::KFD, |_| None::<()>, work);
    };
    let run = |place: &str| Process::virtual_gpu(Machine::new()).env("PLACE", place).repeat(body);
    let Some(place) = run("").map(|finished| finished.success().stdout) else { return };
    let warning = run(place.trim()).unwrap().success().stdout;
    assert!(warning.contains("turned profiling off"), "{warning}");
}
