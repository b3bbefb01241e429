//! Which dispatches are counted or thread-traced.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rocprof_core::Kernel;
use rocprof_core::symbols::{demangle, truncate_name};
use rocprof_os::{leak, lock};
use rocprof_request::{KernelFilter, NameForm, Numbers, Pattern};

use crate::Result;

pub(crate) struct Selection {
    /// What is done to the chosen.
    purpose: &'static str,
    /// How many launches it has seen, how many had a name that passes, and how many it chose.
    tally: [AtomicU64; 3],
    /// How many kernels had a name on which an expression gave up.
    undecided: AtomicU64,
    /// How many kernels are being measured, and have yet to give their results.
    awaited: AtomicU64,
    include: Option<Pattern>,
    exclude: Option<Pattern>,
    names: NameForm,
    iterations: Option<Numbers>,
    /// For each kernel whose name passes, its launches so far.
    launches: Mutex<HashMap<u64, Option<u64>>>,
}

impl Selection {
    /// `by_default` stands in if the filter names no iterations. With neither, all are chosen.
    pub(crate) fn new(
        purpose: &'static str,
        filter: &KernelFilter,
        by_default: Option<Numbers>,
    ) -> Result<&'static Self> {
        Ok(leak(Self {
            purpose,
            tally: Default::default(),
            undecided: AtomicU64::new(0),
            awaited: AtomicU64::new(0),
            include: filter.include.as_deref().map(str::parse).transpose()?,
            exclude: filter.exclude.as_deref().map(str::parse).transpose()?,
            names: filter.names,
            iterations: filter.iterations.clone().or(by_default),
            launches: Mutex::default(),
        }))
    }

    /// Sentences for what it has left out, where that is not plain to see.
    pub(crate) fn explain_absence(&self) -> impl Iterator<Item = String> {
        [self.why_undecided(), self.why_none()].into_iter().flatten()
    }

    /// Counts a launch of `kernel`, and says whether it is chosen.
    pub(crate) fn admits(&self, kernel: &Kernel) -> bool {
        let mut launches = lock(&self.launches);
        let count =
            launches.entry(kernel.id()).or_insert_with(|| self.matches(kernel.name()).then_some(0));
        let is_chosen = count.as_mut().is_some_and(|count| {
            *count += 1;
            self.iterations.as_ref().is_none_or(|chosen| chosen.contains(*count))
        });
        for (total, counts) in self.tally.iter().zip([true, count.is_some(), is_chosen]) {
            total.fetch_add(counts.into(), Relaxed);
        }
        is_chosen
    }

    pub(crate) fn expect_result(&self) {
        self.awaited.fetch_add(1, Relaxed);
    }

    pub(crate) fn note_result(&self) {
        self.awaited.fetch_sub(1, Relaxed);
    }

    /// A sentence, if results are still to come.
    pub(crate) fn awaited(&self) -> Option<String> {
        let (count, purpose) = (self.awaited.load(Relaxed), self.purpose);
        (count > 0).then(|| format!("{count} kernels that were to be {purpose} gave no result before the recording ended."))
    }

    fn matches(&self, mangled: &str) -> bool {
        let demangled = demangle(mangled);
        let name = match self.names {
            NameForm::Mangled => mangled,
            NameForm::Demangled => &demangled,
            NameForm::Truncated => truncate_name(&demangled),
        };
        [(&self.include, true), (&self.exclude, false)].into_iter().all(|(pattern, wanted)| {
            let found = pattern.as_ref().map_or(Some(wanted), |pattern| pattern.is_in(name));
            self.undecided.fetch_add(found.is_none().into(), Relaxed);
            found == Some(wanted)
        })
    }

    fn why_undecided(&self) -> Option<String> {
        let (count, purpose) = (self.undecided.load(Relaxed), self.purpose);
        (count > 0).then(|| {
            format!(
                "A kernel filter backtracks too much on {count} of the kernels' names, \
                 so those were not {purpose}; simplify the expression."
            )
        })
    }

    fn why_none(&self) -> Option<String> {
        let [launched @ (1..), named, 0] = self.tally.each_ref().map(|count| count.load(Relaxed))
        else {
            return None;
        };
        let why = match named {
            0 => "none has a name that passes --kernel-include-regex and --kernel-exclude-regex",
            _ => "none that passes the name filters is in --kernel-iteration-range",
        };
        Some(format!("No kernel was {}: of {launched} launched, {why}.", self.purpose))
    }
}
