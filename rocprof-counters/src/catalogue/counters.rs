//! The counters of one GPU.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Compiler, Counter, Definition};
use crate::expression::parse::is_name;
use crate::hardware::CONSTANTS;
use crate::{Error, Evaluator, Gpu, Result, Shape, plan};

/// The counters of one GPU, made by [`Catalogue::counters`](crate::Catalogue::counters).
///
/// Wherever a name is taken, it may also be `NAME[n]` for one instance, or `NAME_ACCUM` for
/// `accumulate(NAME,HIGH_RES)`.
#[derive(Debug, Clone)]
pub struct Counters {
    gpu: Gpu,
    by_name: BTreeMap<Cow<'static, str>, Arc<Counter>>,
}

impl Counters {
    pub(super) fn new(gpu: Gpu) -> Self {
        let mut counters = Self { gpu, by_name: BTreeMap::new() };
        for (name, description) in CONSTANTS {
            if let Some(definition) = counters.gpu.property(name).map(Definition::Constant) {
                counters.insert(Arc::new(Counter::new(name, description, definition)));
            }
        }
        counters
    }

    pub(super) fn insert(&mut self, counter: Arc<Counter>) {
        self.by_name.insert(counter.name.clone(), counter);
    }

    /// The GPU that these are for.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Every counter, by name.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Counter> {
        self.by_name.values().map(Arc::as_ref)
    }

    /// The counter that is defined under exactly this name.
    pub fn get(&self, name: &str) -> Option<&Counter> {
        self.by_name.get(name).map(Arc::as_ref)
    }

    /// The counters whose name or description has every word of `query`, in any letter case.
    ///
    /// Those that match by name alone come first.
    pub fn search(&self, query: &str) -> Vec<&Counter> {
        let query = query.to_lowercase();
        let has_all = |text: String| query.split_whitespace().all(|word| text.contains(word));
        let mut found: Vec<_> = self
            .iter()
            .filter(|it| has_all(format!("{} {}", it.name, it.description).to_lowercase()))
            .collect();
        found.sort_by_cached_key(|counter| !has_all(counter.name.to_lowercase()));
        found
    }

    /// Adds a derived metric, if its name is new and its formula compiles.
    pub fn define(&mut self, name: &str, formula: &str, description: &str) -> Result<()> {
        let refuse = |reason| Err(Error::InvalidName { name: name.into(), reason });
        if !is_name(name) {
            return refuse(
                "a name is made of letters, digits and '_', and does not start with a digit",
            );
        }
        if self.by_name.contains_key(name) {
            return refuse("a counter of that name exists");
        }
        let definition = Definition::Formula(formula.to_owned().into());
        self.insert(Arc::new(Counter::new(name.to_owned(), description.to_owned(), definition)));
        self.shape(name).map(drop).inspect_err(|_| drop(self.by_name.remove(name)))
    }

    /// The dimensions of a counter's values. This compiles it, so an error says why it is broken.
    pub fn shape(&self, name: &str) -> Result<Shape> {
        Ok(Compiler::new(self).request(name)?.shape())
    }

    /// Compiles counters for evaluation from raw values, whether or not they fit in one pass.
    pub fn compile(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Evaluator> {
        Ok(Evaluator::new(Compiler::program(self, names)?))
    }

    /// Succeeds if the counters can be collected together; else says which block is over its limit.
    pub fn check(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        plan::check(&Compiler::program(self, names)?)
    }

    /// Splits counters into the fewest sets that each fit the hardware.
    ///
    /// All inputs of a metric are in the pass that yields it. A metric that cannot fit in any pass is
    /// an error. The search is bounded, so many overlapping metrics may get more passes than they need.
    pub fn plan(
        &self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Vec<Vec<String>>> {
        plan::split(&Compiler::program(self, names)?)
    }

    pub(crate) fn unknown(&self, name: &str) -> Error {
        // The distance costs the product of two lengths, and a longer name is no slip of the finger.
        let wanted: String = name.chars().take(80).flat_map(char::to_lowercase).collect();
        let tolerance = (wanted.len() / 3).max(1);
        let alike = self.by_name.keys().filter(|it| it.len().abs_diff(wanted.len()) <= tolerance);
        let distances = alike.map(|it| (strsim::osa_distance(&wanted, &it.to_lowercase()), it));
        let nearest = distances.min().filter(|&(distance, _)| distance <= tolerance);
        let (architecture, nearest) =
            (self.gpu.architecture().into(), nearest.map(|(_, known)| known.to_string()));
        Error::UnknownCounter { name: name.into(), architecture, nearest }
    }
}
