//! Turns jobs into runs of the program, each of which the GPUs can do at once.

use anyhow::{Context, ensure};
use rocprof_request::{Collection, Counter, Counters};

use super::counter_plan::Planner;
use super::job::Job;
use super::{capabilities, collection};
use crate::say;
use crate::survey::Survey;

/// One run of the program.
pub(super) struct Pass<'a> {
    pub(super) job: &'a Job,
    pub(super) collection: Collection,
    /// Its own folder within the output folder.
    pub(super) folder: Option<String>,
}

/// The folders of passes are named `folder_prefix` and a number.
pub(super) fn plan<'a>(
    jobs: &'a mut [Job],
    folder_prefix: &str,
    warnings: &mut Vec<String>,
) -> anyhow::Result<Vec<Pass<'a>>> {
    let mut passes = Vec::new();
    for job in jobs {
        let mut said = Vec::new();
        let planned = collections(job, &mut said);
        let job = &*job;
        let origin = job.origin.as_ref();
        warnings.extend(
            said.into_iter()
                .map(|text| origin.map_or_else(String::new, |at| format!("{at}: ")) + &text),
        );
        let planned = match origin {
            Some(origin) => planned.context(origin.clone())?,
            None => planned?,
        };
        passes.extend(planned.into_iter().map(|collection| Pass { job, collection, folder: None }));
    }

    // rocprofv3 gives counters from an input file a folder even when they take one pass.
    let numbered = |pass: &Pass| {
        pass.job.origin.is_some() && (!pass.job.counter_sets.is_empty() || folder_prefix == "pmc_")
    };
    if passes.len() > 1 || passes.iter().any(numbered) {
        for (number, pass) in (1..).zip(&mut passes) {
            pass.folder = Some(format!("{folder_prefix}{number}"));
        }
    }
    Ok(passes)
}

fn collections(job: &mut Job, warnings: &mut Vec<String>) -> anyhow::Result<Vec<Collection>> {
    let mut base = collection::settle(&mut job.flags, warnings)?;
    let flags = &job.flags.counters;
    let counts = base.counters.is_some();
    if !counts && base.sampling.is_none() && base.thread_trace.is_none() {
        return Ok(vec![base]);
    }

    let survey = Survey::of(&job.flags.launch.target, &base)?;
    ensure!(
        survey.visible().next().is_some(),
        "no GPU was found to check the request against; `rocprof-rs doctor` says why, and --virtual-gpu ARCH needs none"
    );
    let planner = Planner::new(&survey, base.definitions.as_deref())?;
    capabilities::choose_gpus(&mut base, &survey, warnings)?;

    let counting = |groups: Vec<Vec<Counter>>| {
        let interval = flags.pmc_group_interval.unwrap_or(1);
        Collection { counters: Some(Counters { groups, interval }), ..base.clone() }
    };
    let mut planned = Vec::new();
    for set in planner.of_presets(&flags.preset)?.iter().chain(&job.counter_sets) {
        planned.extend(planner.split(set, warnings)?.into_iter().map(|pass| counting(vec![pass])));
    }
    if !flags.pmc_groups.is_empty() {
        let groups = (1..).zip(&flags.pmc_groups).map(|(number, group)| {
            planner.together(&group.0, warnings).with_context(|| format!("group {number}"))
        });
        planned.push(counting(groups.collect::<anyhow::Result<_>>()?));
    }
    Ok(if counts { planned } else { vec![base] })
}

/// Shows the plan, if the program is to run more than once.
pub(super) fn show(passes: &[Pass]) {
    if passes.len() < 2 {
        return;
    }
    let mut text = format!("the program will run {} times:", passes.len());
    for Pass { collection, folder, .. } in passes {
        let groups = collection.counters.iter().flat_map(|counters| &counters.groups);
        let mut items: Vec<_> = groups.flatten().map(Counter::to_string).collect();
        items.extend((!collection.traces.is_empty()).then(|| "(tracing)".into()));
        items.extend(collection.sampling.as_ref().map(|_| "(PC sampling)".into()));
        items.extend(collection.thread_trace.as_ref().map(|_| "(thread trace)".into()));
        text += &format!("\n  {}: {}", folder.as_deref().unwrap_or_default(), items.join(" "));
    }
    say!("{text}");
}
