//! Which dispatches are counted or thread-traced.

use std::collections::HashMap;
use std::sync::Mutex;

use regex_lite::Regex;
use rocprof_core::Kernel;
use rocprof_core::symbols::{demangle, truncate_name};
use rocprof_os::lock;
use rocprof_request::{Iterations, KernelFilter, NameForm};

use crate::Result;

pub(crate) struct Selection {
    include: Option<Regex>,
    exclude: Option<Regex>,
    names: NameForm,
    iterations: Option<Iterations>,
    /// For each kernel whose name passes, its launches so far.
    launches: Mutex<HashMap<u64, Option<u64>>>,
}

impl Selection {
    /// `by_default` stands in if the filter names no iterations. With neither, all are chosen.
    pub(crate) fn new(filter: &KernelFilter, by_default: Option<Iterations>) -> Result<Self> {
        Ok(Self {
            include: filter.include.as_deref().map(Regex::new).transpose()?,
            exclude: filter.exclude.as_deref().map(Regex::new).transpose()?,
            names: filter.names,
            iterations: filter.iterations.clone().or(by_default),
            launches: Mutex::default(),
        })
    }

    /// Counts a launch of `kernel`, and says whether it is chosen.
    pub(crate) fn admits(&self, kernel: &Kernel) -> bool {
        let mut launches = lock(&self.launches);
        let count =
            launches.entry(kernel.id()).or_insert_with(|| self.matches(kernel.name()).then_some(0));
        count.as_mut().is_some_and(|count| {
            *count += 1;
            self.iterations.as_ref().is_none_or(|chosen| chosen.contains(*count))
        })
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
