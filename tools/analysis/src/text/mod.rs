//! An analysis for a terminal of 80 columns.

mod diff;
mod job;
mod kernels;

use std::collections::BTreeMap;

use indicatif::{HumanBytes, HumanCount};
use rocprof_formats::internal::{columns, fit, printable};

use crate::results::{Analysis, Finding, Gpu};

const LISTED_GPUS: usize = 16;
const LISTED_WARNINGS: usize = 40;
const ROWS: usize = 15;
const RANGE_ROWS: usize = 40;
const LEADING_FINDINGS: usize = 3;

pub(crate) const VIRTUAL: &str = "The GPU was virtual, so its times and counts are made up.";

pub(crate) fn time(nanoseconds: u64) -> String {
    rocprof_formats::internal::time(nanoseconds as f64)
}

pub(crate) fn percent(part: u64, whole: u64) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

/// With a prefix such as `M`, and three digits.
pub(crate) fn amount(value: f64) -> String {
    let steps = (value.abs().max(1.0).log10() / 3.0).floor().min(5.0);
    let scaled = value / 1000f64.powf(steps);
    let decimals = if scaled >= 100.0 || steps == 0.0 && scaled.fract() == 0.0 {
        0
    } else if scaled >= 10.0 {
        1
    } else {
        2
    };
    format!("{scaled:.decimals$}{}", ["", "k", "M", "G", "T", "P"][steps as usize])
}

#[derive(Default)]
struct Text(String);

impl Text {
    /// What does not fit after `start` goes on below.
    fn wrap(&mut self, start: &str, rest: &str) {
        self.0 += &columns(start, rest);
    }

    /// A name that does not fit after `start` is cut.
    fn row(&mut self, start: &str, name: &str) {
        self.0 += &fit(start, name);
    }

    fn heading(&mut self, line: &str) {
        self.0 += &format!("\n{line}\n");
    }

    fn more(&mut self, all: usize, shown: usize) {
        if all > shown {
            self.0 += &format!("  and {} more; --json lists them all\n", all - shown);
        }
    }

    fn gpus(&mut self, gpus: &[Gpu]) {
        if !gpus.is_empty() {
            self.heading("GPU time   compute  comms  copies    idle      total");
        }
        for gpu in gpus.iter().take(LISTED_GPUS) {
            let [compute, communication, copies, idle] =
                [gpu.compute_ns, gpu.communication_ns, gpu.copy_ns, gpu.idle_ns]
                    .map(|it| percent(it, gpu.total_ns));
            let bar = "█".repeat(((100.0 - idle) * 0.08).round() as usize);
            self.row(&format!("  {bar:·<8} {compute:>6.1}% {communication:>5.1}% {copies:>6.1}% {idle:>6.1}% {:>10}  ", time(gpu.total_ns)), &gpu.name);
        }
        self.more(gpus.len(), LISTED_GPUS);
    }

    fn finding(&mut self, number: usize, it: &Finding, with_evidence: bool) {
        let stake = if it.stake_ns > 0 {
            format!(": {} at stake", time(it.stake_ns))
        } else {
            String::new()
        };
        self.wrap(&format!("{number:>3}. "), &format!("{} [{}]{stake}", it.title, it.id));
        with_evidence.then(|| self.wrap("     ", &it.evidence));
        self.wrap("     Where: ", &it.place.to_string());
        self.wrap("     Try:   ", &it.remedy);
    }

    fn gaps(&mut self, analysis: &Analysis) {
        let gaps = analysis.longest_gaps(5);
        if !gaps.is_empty() {
            self.heading("Longest gaps         at");
        }
        for (gpu, gap) in gaps {
            let call = gap.call.as_ref().map(|call| format!(", in {call}")).unwrap_or_default();
            let text = format!("{}: {}{call}; before {}", gpu.name, gap.cause, gap.place);
            self.wrap(
                &format!("  {:>10} {:>10}  ", time(gap.duration_ns), time(gap.start_ns)),
                &text,
            );
        }
    }

    fn ranges(&mut self, analysis: &Analysis) {
        let all = analysis.all_ranges();
        if !all.is_empty() {
            self.heading("Ranges    count       host     median    slowest        GPU");
        }
        for (depth, it) in all.iter().take(RANGE_ROWS) {
            let [total, median, slowest, gpu] =
                [it.host.total_ns, it.host.median_ns, it.host.max_ns, it.gpu_ns].map(time);
            let start = format!(
                "{:>15} {total:>10} {median:>10} {slowest:>10} {gpu:>10}  {}",
                HumanCount(it.host.count).to_string(),
                " ".repeat(*depth.min(&8))
            );
            self.row(&start, &it.name);
        }
        self.more(all.len(), RANGE_ROWS);
    }

    fn calls(&mut self, analysis: &Analysis) {
        let start = |it: &crate::Timing| {
            format!(
                "{:>18} {:>11} {:>10}  ",
                time(it.total_ns),
                HumanCount(it.count).to_string(),
                time(it.mean_ns as u64)
            )
        };
        if !analysis.copies.is_empty() {
            self.heading("Copies       total       count       mean");
        }
        for it in analysis.copies.iter().take(ROWS) {
            let speed = it.bytes as f64 / it.time.total_ns.max(1) as f64;
            let size = if it.bytes > 0 {
                format!(", {} at {speed:.1} GB/s", HumanBytes(it.bytes))
            } else {
                String::new()
            };
            self.wrap(&start(&it.time), &(it.name.clone() + &size));
        }
        if !analysis.calls.is_empty() {
            self.heading("Calls        total       count       mean");
        }
        for it in analysis.calls.iter().take(ROWS) {
            self.row(&start(&it.time), &it.name);
            self.origins(&it.called_from);
        }
        self.more(analysis.calls.len(), ROWS);
    }

    fn origins(&mut self, origins: &[crate::CallSite]) {
        for (origin, source) in
            origins.iter().filter_map(|it| Some((it, it.place.source.as_ref()?)))
        {
            self.wrap(&format!("{:>18} from ", HumanCount(origin.count).to_string()), source);
        }
    }
}

impl Analysis {
    /// The use of each GPU, and the top findings.
    #[doc(hidden)]
    pub fn brief(&self) -> String {
        let mut text = Text::default();
        match &self.job {
            Some(job) => text.ranks(job, false),
            None => text.gpus(&self.gpus),
        }
        if !self.findings.is_empty() {
            text.heading("Findings");
        }
        for (number, finding) in (1..).zip(self.findings.iter().take(LEADING_FINDINGS)) {
            text.finding(number, finding, false);
        }
        let others = indexmap::IndexSet::<_>::from_iter(
            self.findings.iter().skip(LEADING_FINDINGS).map(|it| it.id),
        );
        if !others.is_empty() {
            text.wrap("  Also: ", &Vec::from_iter(others).join(", "));
        }
        text.0
    }

    /// All of it, but for the ends of long tables.
    pub fn text(&self) -> String {
        let mut text = Text::default();
        text.wrap("", &self.title);
        for model in indexmap::IndexSet::<_>::from_iter(
            self.gpus.iter().map(|gpu| &gpu.model).filter(|it| !it.is_empty()),
        ) {
            text.wrap("GPU: ", model);
        }
        self.is_virtual.then(|| text.wrap("", VIRTUAL));
        if self.job.is_none() || self.gpus.len() <= LISTED_GPUS {
            text.gpus(&self.gpus);
        }
        self.job.as_ref().inspect(|job| text.ranks(job, true));
        text.collectives(self);
        text.heading(match self.findings.is_empty() {
            true if self.gpus.is_empty() && self.hotspots.is_empty() => {
                "No kernel or copy was found."
            }
            true => "No findings.",
            false => "Findings",
        });
        for (number, finding) in (1..).zip(&self.findings) {
            text.0 += if number > 1 { "\n" } else { "" };
            text.finding(number, finding, true);
        }
        text.gaps(self);
        text.ranges(self);
        text.kernels(self);
        text.bounds(self);
        self.hotspots.iter().for_each(|it| text.hotspots(it));
        text.calls(self);
        if !self.unchecked.is_empty() {
            text.heading("Not looked for");
        }
        for (needs, ids) in self.unchecked_by_need() {
            text.wrap("  ", &format!("{}: needs {needs}", ids.join(", ")));
        }
        text.0 += if self.warnings.is_empty() { "" } else { "\n" };
        self.warnings
            .iter()
            .take(LISTED_WARNINGS)
            .for_each(|warning| text.wrap("warning: ", &printable(warning)));
        text.more(self.warnings.len(), LISTED_WARNINGS);
        text.0
    }

    pub(crate) fn unchecked_by_need(&self) -> BTreeMap<&str, Vec<&str>> {
        let mut all = BTreeMap::<_, Vec<_>>::new();
        self.unchecked.iter().for_each(|it| all.entry(&*it.needs).or_default().push(it.id));
        all
    }
}
