//! Threads, signals, forks, loads, pauses and endings at once. `ROCPROF_TEST_SEEDS=0..2000` tries more.

use std::collections::HashSet;
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::sync::Mutex;

use rocprof_core::Domain;
use rocprof_recording::{ApiDomain, Reader, Record};
use rocprof_testkit::{Build, Process, run, source_file};

use crate::session::{Session, hip_build};

const FLAGS: [(&str, &str); 5] = [
    ("-r", ""),
    ("-r", "0"),
    ("--sys-trace", ""),
    ("-r --pmc SQ_WAVES", ""),
    ("-r --kernel-rename --api-arguments", ""),
];

const PLUGIN: &str = "void mark(void);
    __attribute__((constructor, destructor)) static void work(void) { for (int i = 0; i < 100; i++) mark(); }";

/// Of one kind: how many were delivered or listed as unfinished, and how many were counted as lost.
#[derive(Debug, Default)]
struct Found {
    known: u64,
    lost: u64,
}

/// Adds the calls and markers, and the kernels, that the program counts too.
fn read(recording: &Path, [calls, kernels]: &mut [Found; 2]) {
    let bytes = fs::read(recording).unwrap();
    let Ok(mut reader) = Reader::new(&bytes[..]) else { panic!("{recording:?} has no header") };
    let call = Domain::HipRuntime.operation("hipGetLastError").unwrap().number() as u16;
    let [mut ids, mut launches, mut ours] = [(); 3].map(|()| HashSet::new());
    while let Some(record) = reader.next_record().unwrap() {
        let (found, id) = match &record {
            Record::Kernel(kernel) if kernel.name.starts_with("reduce") => {
                ours.insert(kernel.id);
                continue;
            }
            Record::Loss(loss) => {
                calls.lost += loss.count * u64::from(loss.what == "calls");
                kernels.lost += loss.count * u64::from(loss.what == "kernels");
                continue;
            }
            Record::Marker(it) => (&mut *calls, it.correlation),
            Record::ApiCall(it) if (it.domain, it.operation) == (ApiDomain::HipRuntime, call) => {
                (&mut *calls, it.correlation)
            }
            Record::Dispatch(it) if ours.contains(&it.kernel) => {
                // One whose launch began in a pause has its range's id.
                launches.insert(it.activity.correlation);
                (&mut *kernels, !it.id)
            }
            Record::Unfinished(it) => {
                let is = |domain: Domain| domain.buffer_kind() == u32::from(it.kind);
                // What ends at the last moment may have its record too.
                if is(Domain::MarkerRange) || (is(Domain::HipRuntime) && it.operation == call) {
                    calls.known += u64::from(!ids.contains(&it.correlation));
                } else if is(Domain::Dispatch) && ours.contains(&it.subject) {
                    kernels.known += u64::from(!launches.contains(&it.correlation));
                }
                continue;
            }
            _ => continue,
        };
        assert!(ids.insert(id), "it is there twice: {record:?}");
        found.known += 1;
    }
}

fn try_seed(seed: usize, program: &Path, plugin: &Path) {
    let (session, (flags, interposition)) = (Session::new(), FLAGS[seed % FLAGS.len()]);
    let process = Process::any_gpu().env("ROCPROFILER_QUEUE_INTERPOSITION", interposition);
    let (number, tally) = (seed.to_string(), session.path("tally"));
    let arguments = [number.as_ref(), tally.as_path(), plugin];
    let alone =
        run(process.command(program).unwrap().current_dir(session.path("")).args(arguments));
    let mut command = session.within(&process, &format!("{flags} -f csv -o %pid% --")).unwrap();
    let traced = run(command.arg(program).args(arguments));

    let status = alone.status.code().or(alone.status.signal().map(|signal| 128 + signal));
    assert_eq!((traced.status.code(), &traced.stdout), (status, &alone.stdout), "{traced}");
    let mut found = Default::default();
    session.files(".rprec").iter().for_each(|name| read(&session.path(name), &mut found));
    let tally = fs::read(tally).unwrap();
    let words = Vec::from_iter(tally.as_chunks().0.iter().map(|word| u64::from_ne_bytes(*word)));
    for (Found { known, lost }, &[certain, possible]) in found.iter().zip(words.as_chunks().0) {
        assert!(
            certain <= known + lost && *known <= possible,
            "made {words:?}, found {found:?}: {traced}"
        );
    }
}

#[test]
fn the_program_is_as_alone_and_all_that_it_produces_is_delivered_or_reported() {
    let seeds = std::env::var("ROCPROF_TEST_SEEDS").unwrap_or("0..30".into());
    let (first, end) = seeds.split_once("..").expect("a range, such as 0..2000");
    let seeds = Mutex::new(first.parse().unwrap()..end.parse().unwrap());
    let program = hip_build("chaos.hip").link_arg("-rdynamic").compile();
    let plugin = Build::c(source_file("marking.c", PLUGIN)).shared().compile();
    let failed = Mutex::new(Vec::new());
    let try_seeds = || {
        for seed in std::iter::from_fn(|| seeds.lock().unwrap().next()) {
            if std::panic::catch_unwind(|| try_seed(seed, &program, &plugin)).is_err() {
                eprintln!("that was seed {seed}");
                failed.lock().unwrap().push(seed);
            }
        }
    };
    std::thread::scope(|scope| _ = [(); 2].map(|()| scope.spawn(try_seeds)));
    assert_eq!(failed.into_inner().unwrap(), [0usize; 0]);
}
