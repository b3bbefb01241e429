//! Says why something that was asked for by name has yielded nothing.

use std::fs::File;
use std::io::ErrorKind;

use rocprof_core::Domains;
use rocprof_formats::Report;
use rocprof_formats::internal::Contents;
use rocprof_request::TRACES;

use super::passes::Pass;

const NO_OPENMP: &str = "no OpenMP runtime asked us for a tool. GCC's never does, nor does one whose program has its own";

pub(super) fn explain(pass: &Pass, report: &mut Report) {
    let (flags, collection, found) = (&pass.job.flags, &pass.collection, Contents::of(report));
    let (tracing, mut missing) = (&flags.tracing, Vec::new());
    let named = TRACES.iter().filter(|trace| tracing.narrow.given.get(trace.name) == Some(&true));
    let members =
        |word| Domains::from_iter(TRACES.iter().filter(|it| it.is_in(word)).map(|it| it.domains));
    let families = tracing.families().into_iter().filter(|it| it.1 == Some(true));
    let families = families.map(|(word, _)| (word, members(word)));
    for (name, domains) in named.map(|trace| (trace.name, trace.domains)).chain(families) {
        if !found.domains.intersects(domains) {
            let needs_gpu =
                !domains.intersects(Domains::MARKER_RANGE | Domains::HIP | Domains::OPENMP);
            let flag = format!("--{}-trace", name.replace('_', "-"));
            let why = match domains {
                Domains::OPENMP => NO_OPENMP,
                _ if Domains::KFD.contains(domains) => {
                    "the kernel driver reported nothing of that kind"
                }
                _ => "the program did nothing of that kind",
            };
            missing.push((flag, needs_gpu, why));
        }
    }
    let none_chosen = "no kernel that passes the kernel filters finished on the chosen GPUs";
    for (flag, is_missing, why) in [
        ("--pmc", collection.counters.is_some() && !found.has_counters, none_chosen),
        ("--att", collection.thread_trace.is_some() && !found.has_thread_traces, none_chosen),
        (
            "PC sampling",
            collection.sampling.is_some() && !found.has_samples,
            "the GPU delivered no sample",
        ),
    ] {
        missing.extend(is_missing.then(|| (flag.into(), true, why)));
    }

    let no_driver = (!found.has_gpu && flags.launch.target.virtual_gpu.is_empty())
        .then(driver_problem)
        .flatten();
    let has_pauses = collection.selected_regions
        || collection.dormant
        || flags.attach.pid.is_some()
        || !collection.periods.is_empty()
        || found.has_pauses;
    // An empty trace has its own explanation.
    for (flag, needs_gpu, why) in missing.into_iter().filter(|_| !found.is_empty) {
        report.warn(match (needs_gpu && !found.has_gpu, has_pauses) {
            (true, _) => {
                format!("{flag} gave nothing: no process started the HSA runtime on a GPU.")
            }
            (false, true) => format!("{flag} gave nothing: {why} while collection was on."),
            (false, false) => format!("{flag} gave nothing: {why}."),
        });
    }
    if found.is_empty && tracing.narrow.names_openmp() {
        report.warn(format!("--ompt-trace gave nothing: {NO_OPENMP}."));
    }
    if found.is_empty && collection.dormant {
        report.warn("--dormant collects nothing until `rocprof-rs control PID start`.".into());
    }
    if found.is_empty && collection.ranks.is_some() {
        report.warn("Ranks that are not in --profile-mpi-ranks were not recorded.".into());
    }
    let needs_gpu = collection.traces != ["marker"] && collection.traces != ["ompt"];
    no_driver.filter(|_| needs_gpu).into_iter().for_each(|problem| report.warn(problem));
}

fn driver_problem() -> Option<String> {
    let error = File::options().read(true).write(true).open("/dev/kfd").err()?;
    Some(match error.kind() {
        ErrorKind::NotFound => "There is no /dev/kfd, so no program can use an AMD GPU here. Load the amdgpu \
                                driver, give a container --device /dev/kfd, or try --virtual-gpu gfx942."
            .into(),
        _ => format!("/dev/kfd cannot be opened ({error}), so no GPU can be used. `rocprof-rs doctor` says what to change."),
    })
}
