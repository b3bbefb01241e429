//! Reads what real GPUs counted, and computes our metrics from it.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use rocprof_counters::{Accumulation, Catalogue, Counters, Evaluator, Gpu};
use rocprof_testkit::shared;

use crate::builtin;

type Row = BTreeMap<String, String>;

/// What was counted for one kernel.
#[derive(Clone)]
pub(crate) struct Dispatch {
    pub(crate) counters: Rc<Counters>,
    pub(crate) kernel: String,
    /// Each column's total over all instances, by its name without `_sum`.
    pub(crate) totals: BTreeMap<String, f64>,
}

impl Dispatch {
    fn new(counters: &Rc<Counters>, row: &Row) -> Self {
        let mut totals = BTreeMap::new();
        for (column, value) in row.iter().filter_map(|(it, text)| Some((it, text.parse().ok()?))) {
            match column.split_once('[') {
                Some((name, _)) if row.contains_key(&format!("{name}_sum")) => {}
                Some((name, _)) => *totals.entry(name.to_owned()).or_default() += value,
                None => drop(totals.insert(column.trim_end_matches("_sum").to_owned(), value)),
            }
        }
        let kernel = row.get("Kernel_Name").cloned().unwrap_or_default();
        Self { counters: counters.clone(), kernel, totals }
    }

    pub(crate) fn architecture(&self) -> &str {
        self.counters.gpu().architecture()
    }

    /// Our value of a metric, summed if it has several. It is NaN if an input was not captured.
    pub(crate) fn value(&self, name: &str) -> f64 {
        self.evaluate(&mut self.counters.compile([name]).unwrap())[0]
    }

    /// Totals are spread evenly, so a maximum over instances comes out as their mean.
    pub(crate) fn evaluate(&self, evaluator: &mut Evaluator) -> Vec<f64> {
        evaluator.set_inputs(|input, values| {
            let total = |name: &str| self.totals.get(name).copied().unwrap_or(f64::NAN);
            let accumulated = total(&format!("{}_ACCUM", input.name()));
            let total = match input.accumulation() {
                None => total(input.name()),
                Some(Accumulation::LowResolution) => accumulated / 4.0,
                Some(_) => accumulated,
            };
            values.fill(total / values.len() as f64);
        });
        evaluator.evaluate().map(|(_, _, values)| values.iter().sum()).collect()
    }
}

fn rows(path: &Path) -> Vec<Row> {
    let text = std::fs::read_to_string(path).unwrap();
    let mut lines = text.lines().map(|line| {
        let mut quoted = false;
        let cells = line.split(|character| {
            quoted ^= character == '"';
            character == ',' && !quoted
        });
        cells.map(|cell| cell.trim_matches('"').to_owned()).collect::<Vec<_>>()
    });
    let header = lines.next().unwrap();
    lines.map(|cells| header.iter().cloned().zip(cells).collect()).collect()
}

/// A run of rocprofiler-compute. `pmc_perf.csv` joins many passes, and each level has a pass of its own.
fn workload(folder: &Path) -> Vec<Dispatch> {
    let machine = &rows(&folder.join("sysinfo.csv"))[0];
    let number = |column: &str| machine[column].parse::<u64>().ok();
    let gpu = Gpu::new(&machine["gpu_arch"], |name| match name {
        "simd_count" => Some(number("cu_per_gpu")? * number("simd_per_cu")?),
        "simd_per_cu" => number(name),
        "array_count" => number("se_per_gpu"),
        "simd_arrays_per_engine" => Some(1),
        "num_xcc" => number("num_xcd"),
        "wave_front_size" => number("wave_size"),
        "max_waves_per_simd" => Some(number("max_waves_per_cu")? / number("simd_per_cu")?),
        _ => None,
    });
    let counters = Rc::new(Catalogue::builtin().counters(&gpu));
    let mut joined = rows(&folder.join("pmc_perf.csv"));
    let levels =
        ["IFETCH_LEVEL", "INST_LEVEL_LDS", "INST_LEVEL_SMEM", "INST_LEVEL_VMEM", "LEVEL_WAVES"];
    for level in levels {
        let path = folder.join(format!("SQ_{level}.csv"));
        let pass = if path.exists() { rows(&path) } else { Vec::new() };
        for (row, pass) in joined.iter_mut().zip(pass) {
            row.extend(
                pass.get("SQ_ACCUM_PREV_HIRES").map(|it| (format!("SQ_{level}_ACCUM"), it.clone())),
            );
        }
    }
    joined.iter().map(|row| Dispatch::new(&counters, row)).collect()
}

/// Three copies of 8 MiB for each run, on gfx908, gfx90a, gfx942 (twice) and gfx950.
pub(crate) fn copies() -> Option<[Vec<Dispatch>; 5]> {
    let data = shared("data")?;
    let folders = [
        "analysis/vcopy-mi100/inputs",
        "analysis/vcopy-mi200/inputs",
        "analysis/vcopy-mi300x/inputs",
        "counters/vcopy/gfx942_mi300x",
        "analysis/vcopy-mi350/inputs",
    ];
    Some(folders.map(|folder| workload(&data.join(folder))))
}

/// 167 kernels of known arithmetic on gfx90a.
pub(crate) fn mixbench() -> Option<Vec<Dispatch>> {
    Some(workload(&shared("data/analysis/mixbench-mi200/inputs")?))
}

/// 300 matrix kernels on each of gfx942 and gfx950, joined from eight passes.
pub(crate) fn matrix_kernels() -> Option<[Vec<Dispatch>; 2]> {
    let folder = shared("data/counters/derived")?;
    Some(["gfx942", "gfx950"].map(|architecture| {
        let counters = Rc::new(builtin(architecture));
        let rows = rows(&folder.join(format!("{architecture}_moe.csv")));
        rows.iter().map(|row| Dispatch::new(&counters, row)).collect()
    }))
}

/// 34 kernels of a language model on gfx1151, from one pass.
pub(crate) fn language_model() -> Option<Vec<Dispatch>> {
    let path = shared("data/rocprofv3/gfx1151_llm_decode/stall_counter_collection.csv")?;
    let mut joined = BTreeMap::<_, Row>::new();
    for row in rows(&path) {
        let value = (row["Counter_Name"].clone(), row["Counter_Value"].clone());
        joined.entry(row["Dispatch_Id"].clone()).or_default().extend([value]);
    }
    let counters = Rc::new(builtin("gfx1151"));
    let dispatch = |row| {
        let mut it = Dispatch::new(&counters, row);
        // Only rocprofv3's percentage of 32 waves in each compute unit was kept, so that is undone.
        let slots = it.totals["GRBM_GUI_ACTIVE"] * it.value("CU_NUM") * 32.0;
        it.totals.insert("SQ_WAVE_CYCLES".into(), it.totals["OccupancyPercent"] / 100.0 * slots);
        it
    };
    Some(joined.values().map(dispatch).collect())
}

/// Small kernels on gfx950, gfx1100, gfx1200 and gfx1201, each from one pass.
pub(crate) fn small_kernels() -> Option<Vec<Vec<Dispatch>>> {
    let files = std::fs::read_dir(shared("data/counters/per_instance")?).unwrap();
    let dispatch = |file: std::fs::DirEntry| {
        let kernel = file.file_name().into_string().unwrap();
        let counters = Rc::new(builtin(kernel.split('_').next().unwrap()));
        let mut totals = BTreeMap::new();
        for row in rows(&file.path()) {
            *totals.entry(row["counter"].clone()).or_default() +=
                row["value"].parse::<f64>().unwrap();
        }
        vec![Dispatch { counters, kernel, totals }]
    };
    Some(files.map(Result::unwrap).map(dispatch).collect())
}
