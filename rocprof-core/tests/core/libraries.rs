//! RCCL, OpenMP and the libraries of which only calls are traced.

use rocprof_core::{CollectiveOperation, Domains, Record};
use rocprof_testkit::{Build, Process, on_gpu, programs};

use crate::hip::{load, load_hip, run_main};
use crate::support::{during, tracing_dispatches};

fn name(record: Record<'_>) -> Option<&'static str> {
    Some(record.activity()?.operation().name())
}

#[test]
fn a_table_of_any_length_is_traced_and_its_calls_are_unchanged() {
    let library = Build::c(programs::path("libraries.c")).shared().compile();
    Process::plain().run(|| {
        let domains = Domains::ROCDECODE | Domains::ROCJPEG | Domains::ROCSHMEM | Domains::HIPFILE;
        assert_eq!(
            during(domains, name, || run_main(load(library))),
            [
                "rocDecGetDecodeStatus",
                "rocJpegStreamParse",
                "putmem_signal_on_stream",
                "hipFileRead"
            ]
        );
    });
}

#[test]
fn a_collective_has_its_size_its_communicator_and_its_kernels() {
    for library in [true, false].map(programs::rccl) {
        on_gpu(|| {
            load_hip();
            let (context, kernels) = tracing_dispatches();
            let pick = |record: Record<'_>| {
                if let Record::Collective(it) = record { Some(*it) } else { None }
            };
            let all = during(Domains::COLLECTIVE, pick, || {
                // SAFETY: that is its type.
                let communicate =
                    unsafe { load(library).get::<extern "C" fn() -> i32>("communicate") };
                assert_eq!(communicate.unwrap()(), 0);
            });
            context.flush().unwrap();

            use CollectiveOperation::{AllGather, AllReduce, Send};
            let seen = all.iter().map(|it| {
                (it.action(), it.bytes(), it.rank(), it.sequence(), it.peer(), it.dispatch_ids())
            });
            let expected = [
                (AllReduce, 4000, 1, 0, None, Some(1..=1)),
                (AllReduce, 4000, 2, 0, None, Some(2..=2)),
                (AllGather, 320, 1, 1, None, Some(3..=3)),
                (Send, 7, 1, 0, Some(3), Some(3..=3)),
            ];
            assert_eq!(Vec::from_iter(seen), expected);
            let communicator = all[0].communicator();
            assert!(
                communicator != 0
                    && all.iter().all(|it| (it.communicator(), it.ranks(), it.stream_id())
                        == (communicator, 4, 1))
            );
            assert_eq!(kernels.take().len(), 3);
        });
    }
}

#[test]
fn openmps_regions_and_locks_are_recorded() {
    let program = programs::with_openmp("openmp.c").shared().compile();
    Process::plain().run(|| {
        let names = during(Domains::OPENMP, name, || run_main(load(program)));
        let count = |wanted| names.iter().filter(|name| **name == wanted).count();
        assert_eq!(
            ["omp_thread_begin", "omp_parallel_begin", "omp_mutex_acquired"].map(count),
            [2, 3, 6]
        );
    });
}
