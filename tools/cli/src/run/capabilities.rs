//! Chooses the GPUs that can count, sample and trace threads as asked.

use anyhow::{bail, ensure};
use rocprof_request::Collection;

use crate::survey::{Gpu, Survey};

pub(super) fn choose_gpus(
    collection: &mut Collection,
    survey: &Survey,
    warnings: &mut Vec<String>,
) -> anyhow::Result<()> {
    if let Some(sampling) = &mut collection.sampling {
        sampling.gpus = able(survey.gpus.iter(), |gpu| gpu.sampling_refusal.as_ref(), warnings)?;
    }
    if let Some(trace) = &mut collection.thread_trace {
        for index in &trace.gpus {
            let exists = survey.visible().any(|gpu| gpu.index == *index);
            ensure!(
                exists,
                "--att-gpu-index: there is no GPU {index}; `rocprof-rs doctor` lists them"
            );
        }
        let asked = survey
            .gpus
            .iter()
            .filter(|gpu| trace.gpus.is_empty() || trace.gpus.contains(&gpu.index));
        trace.gpus = able(asked, |gpu| gpu.tracing_refusal.as_ref(), warnings)?;
    }
    able(survey.gpus.iter(), |gpu| gpu.counting_refusal.as_ref(), warnings)?;
    warnings.extend(survey.visible().flat_map(|gpu| gpu.counting_doubts.clone()));
    Ok(())
}

/// The indices of the GPUs with no refusal. It is an error if the program can see none of them.
fn able<'a>(
    gpus: impl Iterator<Item = &'a Gpu>,
    refusal: impl Fn(&Gpu) -> Option<&String>,
    warnings: &mut Vec<String>,
) -> anyhow::Result<Vec<u32>> {
    let (able, unable): (Vec<_>, Vec<_>) = gpus.partition(|gpu| refusal(gpu).is_none());
    let mut refusals =
        unable.into_iter().filter(|gpu| gpu.is_visible).filter_map(&refusal).cloned();
    if !able.iter().any(|gpu| gpu.is_visible) {
        bail!(refusals.next().unwrap_or_default());
    }
    warnings.extend(refusals.map(|refusal| format!("one GPU is left out: {refusal}")));
    Ok(able.iter().map(|gpu| gpu.index).collect())
}
