//! Which dispatches are counted or thread-traced.

use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use regex_lite::Regex;
use rocprof_core::Kernel;
use rocprof_core::symbols::{demangle, truncate_name};
use rocprof_os::{leak, lock};
use rocprof_request::{Iterations, KernelFilter, NameForm};

use crate::Result;

/// That of the counters, and that of the thread trace.
static ALL: [OnceLock<&Selection>; 2] = [const { OnceLock::new() }; 2];

/// A sentence for each selection that was shown kernels, and chose none.
pub(crate) fn explain_absence() -> impl Iterator<Item = String> {
    ALL.iter().filter_map(OnceLock::get).filter_map(|selection| {
        let [launched @ (1..), named, 0] =
            selection.tally.each_ref().map(|count| count.load(Relaxed))
        else {
            return None;
        };
        let why = match named {
            0 => "none has a name that passes --kernel-include-regex and --kernel-exclude-regex",
            _ => "none that passes the name filters is in --kernel-iteration-range",
        };
        Some(format!("No kernel was {}: of {launched} launched, {why}.", selection.purpose))
    })
}

pub(crate) struct Selection {
    /// What is done to the chosen.
    purpose: &'static str,
    /// How many launches it has seen, how many had a name that passes, and how many it chose.
    tally: [AtomicU64; 3],
    include: Option<Regex>,
    exclude: Option<Regex>,
    names: NameForm,
    iterations: Option<Iterations>,
    /// For each kernel whose name passes, its launches so far.
    launches: Mutex<HashMap<u64, Option<u64>>>,
}

impl Selection {
    /// `by_default` stands in if the filter names no iterations. With neither, all are chosen.
    pub(crate) fn new(
        purpose: &'static str,
        filter: &KernelFilter,
        by_default: Option<Iterations>,
    ) -> Result<&'static Self> {
        let selection = leak(Self {
            purpose,
            tally: Default::default(),
            include: filter.include.as_deref().map(Regex::new).transpose()?,
            exclude: filter.exclude.as_deref().map(Regex::new).transpose()?,
            names: filter.names,
            iterations: filter.iterations.clone().or(by_default),
            launches: Mutex::default(),
        });
        ALL.iter().find(|place| place.set(selection).is_ok());
        Ok(selection)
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

    fn matches(&self, mangled: &str) -> bool {
        let demangled = demangle(mangled);
        let name = match self.names {
            NameForm::Mangled => mangled,
            NameForm::Demangled => &demangled,
            NameForm::Truncated => truncate_name(&demangled),
        };
        self.include.as_ref().is_none_or(|regex| regex.is_match(name))
            && !self.exclude.as_ref().is_some_and(|regex| regex.is_match(name))
    }
}
