//! The flags that rocprofv3 has and we lack.

use clap::builder::{BoolishValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command};

/// Each with the reason.
const REFUSED: &[(&[&str], &str)] = &[
    (
        &["rccl-trace", "rocdecode-trace", "rocjpeg-trace", "rocshmem-trace", "hipfile-trace"],
        "that library's calls are not traced; --kernel-trace shows the kernels that it launches",
    ),
    (
        &[
            "kfd-trace",
            "kfd-page-migration-trace",
            "kfd-page-mapping-trace",
            "kfd-queue-trace",
            "kfd-dropped-events-trace",
            "ompt-trace",
            "hip-graph-trace",
            "hip-event-trace",
        ],
        "those events are not traced; --sys-trace collects all that is",
    ),
    (
        &["pid", "attach", "attach-duration-msec", "attach-children", "attach-sync-output"],
        "start the program under rocprof-rs, and choose when to collect with -P or --selected-regions",
    ),
    (
        &["spm", "spm-beta-enabled", "spm-sample-interval", "spm-sample-interval-unit"],
        "use --pmc, which reads counters for each kernel",
    ),
    (&["kernel-replay-beta-enabled"], "use --pmc, which runs the program once for each pass"),
    (&["att-consecutive-kernels"], "choose the launches with --kernel-iteration-range"),
    (
        &["profile-mpi-ranks", "process-sync"],
        "every rank started under rocprof-rs is recorded, and none waits for another",
    ),
    (
        &["sdk-version", "sdk-soversion", "readlink", "realpath", "suppress-marker-preload"],
        "rocprof-rs always injects its own library, which also serves ROCTx",
    ),
    (
        &["mpi-world-rank-variable", "mpi-world-size-variable"],
        "set RANK and WORLD_SIZE, or put %env{NAME}% in -o",
    ),
    (
        &["selected-regions-ref-count"],
        "the latest roctxProfilerPause or roctxProfilerResume decides",
    ),
    (
        &["att-no-intercept", "att-no-detail", "att-perfcounter-target-only"],
        "--att always traces chosen launches in full; narrow it with the kernel filters",
    ),
    (&["doctor"], "run `rocprof-rs doctor`"),
    (&["benchmark-mode"], "it measures rocprofv3 itself"),
];

/// Gives every switch rocprofv3's optional value, and adds the refused flags.
pub(crate) fn complete(command: Command) -> Command {
    let refused = REFUSED.iter().flat_map(|(names, _)| *names).map(|&name| {
        let short = (name == "pid").then_some('p');
        Arg::new(name).long(name).short(short).num_args(0..).action(ArgAction::Append).hide(true)
    });
    crate::switches::complete(command.args(refused))
}

/// Refuses, by name, what rocprofv3 has and we lack. Turning such a switch off is no fault.
pub(super) fn check(matches: &ArgMatches) -> Result<(), String> {
    let is_off = |value| {
        BoolishValueParser::new().parse_ref(&Command::default(), None, value).ok() == Some(false)
    };
    for (names, reason) in REFUSED {
        for name in *names {
            if let Some(mut values) = matches.get_raw(name)
                && !(name.contains('-') && values.next().is_some_and(is_off))
            {
                return Err(format!("--{name} is not supported: {reason}"));
            }
        }
    }
    Ok(())
}
