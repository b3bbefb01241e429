//! `overhead [--check] [--against DIR]`: prints what interception costs.
//!
//! It fails if an instruction count passes its limit. Times never do; `--check` leaves them out.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use rocprof_benches::{Bench, COMMAND_LINE_ROWS, Case, Instructions, ROWS, Row, Threads, Tool};

const BUFFERED: Case = Case { work: "call", mode: "buffered", records: 1 };
/// Each time is the least of so many runs, in which the tools take turns.
const RUNS: usize = 5;

struct Table {
    bench: Bench,
    /// Rust, C, and perhaps the other library.
    tools: Vec<Tool>,
    counted: HashMap<(Tool, Case), Instructions>,
    over_limit: Vec<String>,
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (check, against) = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => (false, None),
        ["--check"] => (true, None),
        ["--against", folder] => (false, Some(std::fs::canonicalize(folder)?)),
        _ => bail!("usage: cargo xtask bench [--check | --against DIR]"),
    };
    if let Some(folder) = &against {
        ensure!(
            folder.join("librocprofiler-sdk.so.1").exists(),
            "{} has no librocprofiler-sdk.so.1",
            folder.display()
        );
    }
    let bench = Bench::prepare()?;
    let tools = [Tool::Rust, bench.shipped()].into_iter().chain(against.map(Tool::C)).collect();
    let mut table = Table { bench, tools, counted: HashMap::new(), over_limit: Vec::new() };
    println!(
        "On {} GPU.\n",
        if rocprof_testkit::sim::has_hardware() { "a physical" } else { "the virtual" }
    );
    table.instructions()?;
    if !check {
        table.times()?;
    }
    ensure!(table.over_limit.is_empty(), "over the limit: {}", table.over_limit.join("; "));
    Ok(())
}

fn applies(tool: &Tool, case: Case) -> bool {
    *tool != Tool::Rust || case.mode != "counters"
}

impl Table {
    fn print(&self, name: &str, alone: Option<f64>, added: &[Option<f64>], bound: &str) {
        let cell = |value: Option<f64>| match value {
            Some(value) if value.abs() < 100.0 => format!("{value:.1}"),
            Some(value) => format!("{value:.0}"),
            None => String::new(),
        };
        let at = |column: usize| added.get(column).copied().flatten();
        print!(
            "| {name:<32} | {:>8} | {:>9} | {:>9} | {bound:>22} |",
            cell(alone),
            cell(at(0)),
            cell(at(1))
        );
        if self.tools.len() > 2 {
            let ratio =
                at(2).zip(at(1).filter(|ours| *ours >= 0.5)).map(|(other, ours)| other / ours);
            print!(" {:>10} | {:>7} |", cell(at(2)), cell(ratio));
        }
        println!();
    }

    fn print_heading(&self, unit: &str, bound: &str) {
        let more =
            if self.tools.len() > 2 { [" Other adds | Other/C |", "--:|--:|"] } else { ["", ""] };
        println!("| {unit:<32} |  No tool | Rust adds |    C adds | {bound:>22} |{}", more[0]);
        println!("|---|--:|--:|--:|--:|{}", more[1]);
    }

    fn count(&mut self, tool: &Tool, row: &Row) -> Result<f64> {
        // Without a tool, the mode only chooses the length of the run.
        let is_alone = *tool == Tool::None && row.case.mode != "counters";
        let key = (
            tool.clone(),
            if is_alone { Case { mode: "stopped", records: 0, ..row.case } } else { row.case },
        );
        if !self.counted.contains_key(&key) {
            // HIP's own work for a launch varies with how far the GPU has fallen behind.
            let runs = if row.case.work == "hip-launch" { 3 } else { 1 };
            let counts = (0..runs).map(|_| self.bench.instructions(tool, key.1));
            let mut counts = counts.collect::<Result<Vec<_>>>()?;
            counts.sort_by(|a, b| b.on(row.threads).total_cmp(&a.on(row.threads)));
            self.counted.extend(counts.pop().map(|least| (key.clone(), least)));
        }
        Ok(self.counted[&key].on(row.threads))
    }

    fn instructions(&mut self) -> Result<()> {
        self.print_heading("Instructions an operation", "Limit");
        for row in ROWS {
            self.instruction_row(row, &self.tools.clone())?;
        }
        COMMAND_LINE_ROWS.iter().try_for_each(|row| self.instruction_row(row, &[Tool::CommandLine]))
    }

    fn instruction_row(&mut self, row: &Row, tools: &[Tool]) -> Result<()> {
        let alone = self.count(&Tool::None, row)?;
        let (limit, bound) = (row.limit, row.limit.to_string());
        let mut added = Vec::new();
        for tool in tools {
            added.push(if applies(tool, row.case) {
                Some(self.count(tool, row)? - alone)
            } else {
                None
            });
        }
        self.print(row.name, Some(alone), &added, &bound);
        if let Some(worst) = added.iter().take(2).flatten().find(|added| added.round() > limit) {
            self.over_limit
                .push(format!("{}: {worst:.0} instructions, not {limit:.0}", row.name.trim()));
        }
        Ok(())
    }

    /// The least value of `figure` with no tool, and what each tool adds to that.
    fn least(
        &self,
        tools: &[Tool],
        case: Case,
        count: u64,
        figure: &str,
    ) -> Result<(f64, Vec<Option<f64>>)> {
        let mut least = vec![f64::MAX; 1 + tools.len()];
        for _ in 0..RUNS {
            for (tool, least) in [&Tool::None].into_iter().chain(tools).zip(&mut least) {
                if applies(tool, case) {
                    *least = least.min(self.bench.run(tool, case, count)?.get(figure)?);
                }
            }
        }
        Ok((
            least[0],
            least[1..].iter().map(|value| (*value < f64::MAX).then(|| value - least[0])).collect(),
        ))
    }

    fn times(&self) -> Result<()> {
        const CALLS: u64 = 2_000_000;
        let (clock, _) = self.least(&[], Case { work: "clock", ..BUFFERED }, CALLS, "ns")?;
        let two_threads = Row {
            name: "  from two threads",
            case: Case { work: "two-threads", ..BUFFERED },
            ..ROWS[2]
        };

        println!();
        self.print_heading("Nanoseconds on the calling thread", "Floor");
        let rows = ROWS.iter().filter(|row| row.threads == Threads::Calling);
        for row in rows
            .flat_map(|row| [Some(row), (row.case == BUFFERED).then_some(&two_threads)])
            .flatten()
        {
            let (count, floor) = match row.case.work {
                "dispatch" | "hip-launch" => (8192, String::new()),
                _ if row.case.mode == "buffered" => (CALLS, format!("a clock read {clock:.1}")),
                _ => (CALLS, String::new()),
            };
            let (alone, added) = self.least(&self.tools, row.case, count, "ns")?;
            self.print(row.name, Some(alone), &added, &floor);
        }

        println!();
        self.print_heading("Start-up and memory", "Limit");
        for (name, figure, count, unit, limit) in [
            ("Start-up, processor ms", "started_ns", 1, 1e6, "5"),
            ("Start-up, resident MiB", "started_bytes", 1, f64::from(1 << 20), "2"),
            ("Bytes kept for each traced call", "grown_bytes", 5 * CALLS, 5.0 * CALLS as f64, "0"),
        ] {
            let (alone, added) = self.least(&self.tools, BUFFERED, count, figure)?;
            let added: Vec<_> = added.iter().map(|added| added.map(|added| added / unit)).collect();
            self.print(name, Some(alone / unit), &added, limit);
        }
        Ok(())
    }
}
