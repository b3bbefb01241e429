//! What is said at the end: the summary, whatever is missing, and the files.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write as _;
use std::path::{Path, PathBuf};

use anyhow::Result;
use indicatif::HumanCount;
use rocprof_recording::Ending;
use rocprof_schema::{Domain, Domains};

use crate::category::Category;
use crate::options::Options;
use crate::row::CLOCK;
use crate::source::Source;
use crate::statistics::Statistics;
use crate::text::printable;
use crate::window::Selection;
use crate::{summary, tables, unfinished};

/// A job of many processes may leave thousands of files.
const LISTED_FILES: usize = 40;

/// What was converted, and into which files.
#[derive(Default)]
pub struct Report {
    sources: Vec<Source>,
    lead: String,
    sections: Vec<String>,
    warnings: Vec<String>,
    files: Vec<PathBuf>,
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
    pub fn lead_with(&mut self, text: String) {
        self.lead = text;
    }

    /// Adds text between the summary and the list of files.
    pub fn add_section(&mut self, text: String) {
        self.sections.push(text);
    }

    /// Adds to the list of files.
    pub fn add_file(&mut self, path: PathBuf) {
        self.files.push(path);
    }

    /// Where the recordings say that their thread traces were saved.
    pub fn thread_trace_folders(&self) -> BTreeSet<PathBuf> {
        let files = self.sources.iter().flat_map(|source| {
            source.thread_traces.iter().map(|trace| source.path.with_file_name(&trace.path))
        });
        files.filter_map(|file| file.parent().map(Path::to_owned)).collect()
    }

    pub(crate) fn add_sources(&mut self, sources: Vec<Source>) {
        self.sources.extend(sources);
    }

    pub(crate) fn add_blank_recording(&mut self, path: &Path) {
        self.has_blank_recording = true;
        self.warn(format!("{} was cut before its first record.", path.display()));
    }

    /// Adds a warning.
    pub fn warn(&mut self, sentence: String) {
        self.warnings.push(sentence);
    }

    /// What to print on standard output, and what on standard error.
    pub fn render(&self, options: &Options) -> Result<(String, String)> {
        let statistics = Statistics::merged(self.sources.iter().map(|source| &source.statistics));
        let (mut output, mut text) = (String::new(), String::new());
        if options.summary != Some(false) {
            unfinished::render(&mut text, &self.sources)?;
        }
        if let Some(reason) = self.why_empty() {
            writeln!(text, "rocprof-rs: the trace is empty: {reason}")?;
        } else if options.summary != Some(false) {
            summary::render(&mut text, &self.sources, &statistics, &self.lead)?;
            for section in &self.sections {
                writeln!(text, "\n{}", section.trim_end())?;
            }
        }
        if options.summary_goes_to("stderr") {
            text += &tables::render(&statistics, options)?;
        } else if options.summary_goes_to("stdout") {
            output = tables::render(&statistics, options)?;
        }
        let warnings = self.all_warnings();
        text += if warnings.is_empty() { "" } else { "\n" };
        for warning in warnings {
            writeln!(text, "warning: {}", printable(&warning))?;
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

    fn all_warnings(&self) -> Vec<String> {
        let mut warnings = self.warnings.clone();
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
                many => format!("{} processes were", many.len()),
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
        let Some(first) = self.sources.first().filter(|_| !self.files.is_empty()) else {
            return Ok(());
        };
        let [monotonic, _] = first.clock_offsets();
        let seconds = monotonic as f64 / 1e9;
        write!(text, "\nTimes are {CLOCK} nanoseconds")?;
        if self.sources.iter().any(|source| source.shift > 0) {
            writeln!(
                text,
                " of the host that booted first; the others are aligned by wall clock."
            )?;
        } else {
            // Adding zero turns a rounded -0 into 0.
            let seconds = (seconds * 1e3).round() / 1e3 + 0.0;
            writeln!(text, "; add {seconds:.3} s for CLOCK_MONOTONIC.")?;
        }
        writeln!(text, "Files:")?;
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
        if self.files.len() > LISTED_FILES {
            writeln!(text, "  and {} more", self.files.len() - LISTED_FILES)?;
        }
        Ok(())
    }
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
