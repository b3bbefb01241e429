//! rocprofiler-compute's workload folders.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{Input, Sink, table};
use crate::chip::{Ceilings, Chip};
use crate::names::cut;
use crate::rates;
use crate::tally::{Process, Tally};
use crate::trace::{Launch, Span, Trace};

/// A row for each dispatch, with its passes joined.
pub(super) const COUNTERS: &str = "pmc_perf.csv";

/// Those of the first device in a `roofline.csv`.
pub(crate) fn ceilings(path: &Path) -> Result<Ceilings> {
    let mut found = None;
    table::read(path, "HBMBw", |row| {
        let millions = |name| anyhow::Ok((row.real(name)?.unwrap_or(0.0) * 1e3) as u64);
        let (hbm_bytes, vector_flops) = (millions("hbmbw")?, millions("fp32flops")?);
        let matrix_flops = millions("mfmaf16flops")?;
        ensure!(hbm_bytes > 0 && vector_flops > 0, "HBMBw and FP32Flops must be positive numbers");
        found.get_or_insert(Ceilings { hbm_bytes, vector_flops, matrix_flops });
        Ok(())
    })?;
    found.with_context(|| format!("{} has no row", path.display()))
}

pub(super) fn read(input: &Input, tally: &mut Tally, sink: Sink) -> Result<()> {
    let (mut chip, mut title) = (Chip::default(), String::new());
    table::read(&input.path.with_file_name("sysinfo.csv"), "gpu_arch", |row| {
        let [units, dies, clock, memory_clock] =
            row.numbers(["cu_per_gpu", "num_xcd", "max_sclk", "max_mclk"])?;
        let (architecture, model) = (row.text("gpu_arch").to_lowercase(), row.text("gpu_model"));
        chip = Chip::of_agent(&architecture, model, [units, dies, clock, 0, memory_clock]);
        chip.l2_channels = row.small(["total_l2_chan"])?;
        // A channel carries 32 bytes in a cycle.
        let channel_bits = if chip.is_cdna_3() { 64 } else { 128 };
        chip.memory_bus_bits =
            row.small(["num_hbm_channels", "total_l2_chan"])?.saturating_mul(channel_bits);
        title = cut(row.text("workload_name")).into();
        Ok(())
    })?;
    ensure!(!chip.architecture.is_empty(), "sysinfo.csv names no gpu_arch");
    let measured = input.path.with_file_name("roofline.csv");
    match measured.exists().then(|| ceilings(&measured)).transpose() {
        Ok(found) => chip.measured = found,
        Err(error) => tally.warnings.push(format!("The ceilings are nominal, as {error:#}.")),
    }

    let (mut trace, mut counters) =
        (Trace::new(tally, Process { title, ..Process::default() }, input.is_repeat), None);
    let mut untimed = 0;
    table::read(&input.path, "Kernel_Name", |row| {
        // The counters are worth having without.
        let is_rounded = row.rounded_time().is_some();
        untimed += u64::from(is_rounded);
        let [start, end] = if is_rounded { [0; 2] } else { row.times()? };
        let ((size, workgroups), gpu) = (row.workgroups()?, row.number("gpu_id")?);
        let number = trace.gpus.len() as u32;
        trace.gpus.entry(gpu).or_insert_with(|| (number, chip.clone()));
        let launch = Launch {
            kernel: trace.kernel_called(row.kernel_name()?),
            gpu,
            footprint: row.footprint(size)?,
            workgroups,
        };
        let columns: &Vec<(usize, String)> = counters.get_or_insert_with(|| {
            let names = row.names.iter().map(|name| name.to_uppercase().replace("_SUM", ""));
            names.enumerate().filter(|(_, name)| rates::is_read(name)).collect()
        });
        let mut values = Vec::new();
        for (column, name) in columns {
            values.extend(row.real_at(*column)?.map(|value| (&**name, value)));
        }
        trace.counted(Span { start, end, ..Span::default() }, &launch, values)
    })?;
    trace.tally.warnings.extend((untimed > 0).then(|| {
        format!(
            "{untimed} kernels count as taking no time: a spreadsheet has rounded their timestamps."
        )
    }));
    sink(trace)
}
