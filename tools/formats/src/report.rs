//! What is said at the end: the summary, whatever is missing, and the files.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write as _;
use std::path::{Path, PathBuf};

use anyhow::Result;
use indicatif::HumanCount;
use rocprof_recording::Ending;
use rocprof_schema::{Domain, Domains};

use crate::category::Category;
use crate::job::{self, Clock};
use crate::options::Options;
use crate::ranks::{self, Totals};
use crate::row::CLOCK;
use crate::source::Source;
use crate::statistics::Statistics;
use crate::text::{columns, printable};
use crate::window::Selection;
use crate::{summary, tables, unfinished};

/// A job of many processes may leave thousands of files.
const LISTED_FILES: usize = 40;
const LISTED_WARNINGS: usize = 40;

/// What was converted, and into which files.
#[derive(Default)]
pub struct Report {
    sources: Vec<Source>,
    lead: String,
    sections: Vec<String>,
    statistics: Statistics,
    pub(crate) totals: Vec<Totals>,
    /// Whether those are all that is known of the ranks.
    pub(crate) is_unread: bool,
    /// How the hosts were put on one clock, if they were.
    clocks: Option<String>,
    pub(crate) warnings: Vec<String>,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) unlisted_files: usize,
    pub(crate) dataset: Option<PathBuf>,
    has_blank_recording: bool,
}

/// Which kinds of thing a report has any of.
#[allow(missing_docs, reason = "the names say it all")]
pub struct Contents {
    pub domains: Domains,
    pub has_gpu: bool,
    pub has_counters: bool,
    pub has_samples: bool,
    pub has_thread_traces: bool,
    pub has_pauses: bool,
    pub is_empty: bool,
}

impl Contents {
    /// What is unfinished counts too.
    pub fn of(report: &Report) -> Self {
        let any = |test: &dyn Fn(&Source) -> bool| report.sources.iter().any(test);
        let has = |domain: &Domain| {
            let kind = domain.buffer_kind();
            any(&|source| {
                source.kinds.contains(&kind)
                    || source.unfinished.iter().any(|it| u32::from(it.kind) == kind)
            })
        };
        Self {
            domains: Domains::all().domains().filter(has).map(Domains::from).collect(),
            has_gpu: any(&|source| source.agents.values().any(|agent| agent.is_gpu)),
            has_counters: any(&|source| source.has(Category::COUNTERS)),
            has_samples: any(&|it| it.has(Category::HOST_TRAP) || it.has(Category::STOCHASTIC)),
            has_thread_traces: any(&|source| !source.thread_traces.is_empty()),
            has_pauses: has(&Domain::MarkerControl),
            is_empty: report.why_empty().is_some(),
        }
    }
}

impl Report {
    /// Puts text between the summary's heading and its tables.
    #[doc(hidden)]
    pub fn lead_with(&mut self, text: String) {
        self.lead = text;
    }

    /// Adds text between the summary and the list of files.
    #[doc(hidden)]
    pub fn add_section(&mut self, text: String) {
        self.sections.push(text);
    }

    /// Adds to the list of files.
    #[doc(hidden)]
    pub fn add_file(&mut self, path: PathBuf) {
        self.files.push(path);
    }

    /// Where the recordings say that their thread traces were saved.
    #[doc(hidden)]
    pub fn thread_trace_folders(&self) -> BTreeSet<PathBuf> {
        let files = self.sources.iter().flat_map(|source| {
            source.thread_traces.iter().map(|trace| source.path.with_file_name(&trace.path))
        });
        files.filter_map(|file| file.parent().map(Path::to_owned)).collect()
    }

    pub(crate) fn add_sources(&mut self, sources: Vec<Source>) {
        for mut source in sources {
            self.take_statistics(&mut source);
            self.totals.extend(source.totals.take());
            self.sources.push(source);
        }
    }

    pub(crate) fn take_statistics(&mut self, source: &mut Source) {
        self.statistics.absorb(&std::mem::take(&mut source.statistics));
    }

    pub(crate) fn note_clocks(&mut self, clocks: &[Clock]) {
        self.clocks = self.clocks.take().or(job::describe_clocks(clocks));
    }

    #[cfg(feature = "parquet")]
    pub(crate) fn note_dataset(&mut self, folder: &Path) {
        self.dataset = Some(folder.into());
    }

    pub(crate) fn add_blank_recording(&mut self, path: &Path) {
        self.has_blank_recording = true;
        self.warn(format!("{} was cut before its first record.", path.display()));
    }

    /// Adds a warning.
    #[doc(hidden)]
    pub fn warn(&mut self, sentence: String) {
        self.warnings.push(sentence);
    }

    /// What to print on standard output, and what on standard error.
    pub fn render(&self, options: &Options) -> Result<(String, String)> {
        let statistics = &self.statistics;
        let (mut output, mut text) = (String::new(), String::new());
        if options.summary != Some(false) {
            unfinished::render(&mut text, &self.sources)?;
        }
        if self.is_unread {
            writeln!(text, "rocprof-rs: {}", Totals::title(&self.totals))?;
            text += &ranks::render(&self.totals);
            writeln!(
                text,
                "\nThe job is too large to be analysed now: use `rocprof-rs report` or the SQL."
            )?;
        } else if let Some(reason) = self.why_empty() {
            writeln!(text, "rocprof-rs: the trace is empty: {reason}")?;
        } else if options.summary != Some(false) {
            let lead = if self.lead.is_empty() { &ranks::render(&self.totals) } else { &self.lead };
            summary::render(&mut text, &self.sources, statistics, lead)?;
            for section in &self.sections {
                writeln!(text, "\n{}", section.trim_end())?;
            }
        }
        if options.summary_goes_to("stderr") {
            text += &tables::render(statistics, options)?;
        } else if options.summary_goes_to("stdout") {
            output = tables::render(statistics, options)?;
        }
        let warnings =
            [Vec::from_iter(Totals::missing(&self.totals)), self.warnings.clone(), self.gaps()]
                .concat();
        text += if warnings.is_empty() { "" } else { "\n" };
        for warning in warnings.iter().take(LISTED_WARNINGS) {
            writeln!(text, "warning: {}", printable(warning))?;
        }
        if warnings.len() > LISTED_WARNINGS {
            writeln!(text, "and {} more warnings", warnings.len() - LISTED_WARNINGS)?;
        }
        self.list_files(&mut text)?;
        Ok((output, text))
    }

    fn why_empty(&self) -> Option<&'static str> {
        let any = |test: fn(&Source) -> bool| self.sources.iter().any(test);
        if any(|source| source.event_bytes > 0 || !source.thread_traces.is_empty()) {
            return None;
        }
        Some(if self.has_blank_recording {
            "nothing could be saved, as when the disk is full."
        } else if self.sources.is_empty() {
            "no process started the HSA or HIP runtime or called ROCTx. If the program does use \
             a GPU, `rocprof-rs doctor` checks the set-up."
        } else if !any(|source| !source.selection.as_ref().is_some_and(Selection::has_no_range)) {
            "no ROCTx range has that name; `convert` without --range lists them."
        } else if any(|source| source.selection.is_some()) {
            "nothing happened within --from, --to and --range."
        } else if any(|source| !source.unfinished.is_empty()) {
            "nothing that the flags ask to trace had finished."
        } else if any(|source| source.is_live) {
            "the process is still running, and has saved no event yet."
        } else if any(|source| source.cut.is_some() && source.recovered.is_none()) {
            "the process ended before its first event was saved."
        } else if !any(|source| source.agents.values().any(|agent| agent.is_gpu)) {
            "no GPU was found, or the program never started the runtime. `rocprof-rs doctor` \
             checks the set-up."
        } else if !any(|source| !source.kernels.is_empty()) {
            "the program loaded no kernel, and did nothing else that the flags ask to trace."
        } else {
            "the program did nothing that the flags ask to trace. Check the kernel filters, \
             --collection-period and --selected-regions, or trace more with --sys-trace."
        })
    }

    /// A warning for whatever the recordings lack.
    pub(crate) fn gaps(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let mut losses = BTreeMap::<_, u64>::new();
        let (mut notices, mut recovered) = (BTreeSet::new(), BTreeMap::<_, Vec<_>>::new());
        for source in &self.sources {
            match source.cut {
                Some(Ending::Damaged { offset }) => warnings.push(format!(
                    "{} is damaged at byte {offset}; only what comes before was read.",
                    source.path.display()
                )),
                Some(_) if source.is_live => warnings.push(format!(
                    "{} is still running; this is its recording so far, but for the last half second.",
                    source.title()
                )),
                Some(_) if let Some(cause) = &source.recovered => {
                    recovered.entry(cause).or_default().push(source);
                }
                Some(_) => warnings.push(format!(
                    "The recording of {} was cut short: it has no end, so its last events may be missing.",
                    source.title()
                )),
                None => {}
            }
            for (loss, &count) in &source.losses {
                let total = losses.entry(loss).or_default();
                *total = total.saturating_add(count);
            }
            notices.extend(source.notices.iter().chain(&source.sites.problems));
        }
        let retentions = self.sources.iter().filter_map(|source| source.retention.as_ref());
        if let forgotten @ 1.. = retentions.map(|it| it.forgotten).fold(0, u64::saturating_add) {
            warnings
                .push(format!("--keep-last left out the {} oldest events.", HumanCount(forgotten)));
        }
        for (cause, sources) in recovered {
            let who = match &sources[..] {
                [only] => format!("{} was", only.title()),
                many => format!("{} processes{} were", many.len(), ranks_among(many)),
            };
            warnings.push(format!(
                "{who} cut short by {cause}; every record written until then was saved."
            ));
        }
        warnings.extend(losses.into_iter().map(|((what, why), count)| {
            format!("{} {what} were lost: {}.", HumanCount(count), why.trim_end_matches('.'))
        }));
        warnings.extend(notices.into_iter().cloned());
        warnings
    }

    fn list_files(&self, text: &mut String) -> Result<()> {
        if self.files.is_empty() && self.dataset.is_none() {
            return Ok(());
        }
        let hosts =
            BTreeSet::from_iter(self.sources.iter().map(|source| &source.process.host.name));
        let whose = match (&self.clocks, self.sources.first()) {
            (Some(clocks), _) => format!(" of the host that booted first. {clocks}"),
            (None, Some(first)) if hosts.len() == 1 => {
                // Adding zero turns a rounded -0 into 0.
                let seconds = (first.clock_offsets()[0] as f64 / 1e6).round() / 1e3 + 0.0;
                format!("; add {seconds:.3} s for CLOCK_MONOTONIC.")
            }
            (None, _) => " of each host.".into(),
        };
        *text += "\n";
        *text += &columns("", &format!("Times are {CLOCK} nanoseconds{whose}"));
        writeln!(text, "Files:")?;
        if let Some(dataset) = &self.dataset {
            let tables = printable(&dataset.join("*/rank=*/*.parquet").to_string_lossy());
            writeln!(text, "  {tables}  (for DuckDB, Spark, pandas or Polars)")?;
        }
        let mut hinted = BTreeSet::new();
        for path in self.files.iter().take(LISTED_FILES) {
            let line = format!("  {}", printable(&path.to_string_lossy()));
            match how_to_open(path).filter(|&hint| hinted.insert(hint)) {
                Some(hint) if line.len() + hint.len() > 76 => {
                    writeln!(text, "{line}\n    ({hint})")?
                }
                Some(hint) => writeln!(text, "{line}  ({hint})")?,
                None => writeln!(text, "{line}")?,
            }
        }
        if let more @ 1.. = self.files.len().saturating_sub(LISTED_FILES) + self.unlisted_files {
            writeln!(text, "  and {more} more")?;
        }
        Ok(())
    }
}

/// Such as ` (ranks 2, 5)`.
fn ranks_among(sources: &[&Source]) -> String {
    let ranks = BTreeSet::from_iter(sources.iter().filter_map(|source| source.process.rank));
    let listed = Vec::from_iter(ranks.iter().take(16).map(u32::to_string)).join(", ");
    let more = if ranks.len() > 16 { " and others" } else { "" };
    if ranks.is_empty() { listed } else { format!(" (ranks {listed}{more})") }
}

fn how_to_open(path: &Path) -> Option<&'static str> {
    Some(match path.extension()?.to_str()? {
        "pftrace" => "open it at https://ui.perfetto.dev",
        "db" => "try: sqlite3 FILE 'SELECT * FROM top_kernels'",
        "json" => "try: jq '.\"rocprofiler-sdk-tool\"[].summary' FILE",
        "html" => "open it in a browser",
        "csv" => "open it in a spreadsheet or with pandas",
        rocprof_recording::EXTENSION => "for `rocprof-rs report` and `rocprof-rs convert`",
        _ => return None,
    })
}
