//! Counter definitions: built in, from AMD's files and from users.
#![forbid(unsafe_code)]

mod builtin;
mod compile;
mod counters;
mod files;
mod installed;
mod schema;
mod yaml;

use std::borrow::Cow;
use std::sync::Arc;

pub(crate) use compile::Compiler;
pub use counters::Counters;
use installed::Installed;

use crate::hardware::Generation;
use crate::{Gpu, Location, Result};

/// How a counter gets its value.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Definition {
    /// Hardware counts it.
    #[non_exhaustive]
    Event {
        /// The block that does, such as `SQ`.
        block: Cow<'static, str>,
        /// The event's number in that block.
        number: u32,
    },
    /// It is derived from other counters by this formula.
    Formula(Cow<'static, str>),
    /// It is a property of the GPU, with this value.
    Constant(u64),
}

/// A hardware event, a derived metric or a constant.
#[derive(Debug, Clone)]
pub struct Counter {
    name: Cow<'static, str>,
    description: Cow<'static, str>,
    unit: Option<Cow<'static, str>>,
    definition: Definition,
    origin: Option<Origin>,
    /// Whether AMD ships, or has shipped, a definition of it that is wrong.
    corrected: bool,
}

/// Where in a file a formula or an event's block is written.
#[derive(Debug, Clone)]
struct Origin {
    file: Arc<File>,
    offset: usize,
}

#[derive(Debug)]
struct File {
    name: String,
    text: String,
}

impl Counter {
    fn new(
        name: impl Into<Cow<'static, str>>,
        description: impl Into<Cow<'static, str>>,
        definition: Definition,
    ) -> Self {
        let (name, description) = (name.into(), description.into());
        Self { name, description, unit: None, definition, origin: None, corrected: false }
    }

    /// The name, such as `SQ_WAVES`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it measures.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// What a value of 1 stands for, such as `KiB`, `%` or `4 cycles`.
    ///
    /// Every built-in event and metric has one. A file gives it under the key `unit`.
    pub fn unit(&self) -> Option<&str> {
        self.unit.as_deref()
    }

    /// How it gets its value.
    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// Where byte `offset` of the formula stands in its file.
    pub(crate) fn locate(&self, offset: usize) -> Option<Location> {
        let Origin { file, offset: start } = self.origin.as_ref()?;
        // YAML folds and indents a long value, which changes only its white space.
        let visible = |(_, character): &(usize, char)| !character.is_whitespace();
        let preceding = match &self.definition {
            Definition::Formula(formula) => {
                formula.char_indices().take_while(|it| it.0 < offset).filter(visible).count()
            }
            _ => 0,
        };
        let mut written = file.text[*start..].char_indices().filter(visible);
        let at_end = matches!(&self.definition, Definition::Formula(formula) if offset >= formula.trim_end().len());
        let within = match preceding.checked_sub(1) {
            Some(last) if at_end => {
                written.nth(last).map(|(at, character)| at + character.len_utf8())
            }
            _ => written.nth(preceding).map(|(at, _)| at),
        };
        Some(Location::at(&file.name, &file.text, start + within.unwrap_or(0)))
    }
}

/// A definition from a file, and the architectures that it is for.
#[derive(Debug, Clone)]
struct Entry {
    architectures: Vec<String>,
    counter: Arc<Counter>,
}

impl Entry {
    fn is_for(&self, architecture: &str) -> bool {
        self.architectures.iter().any(|name| name == architecture)
    }
}

fn entries(name: &str, text: &str) -> Result<Vec<Entry>> {
    if text.len() > yaml::MAX_BYTES {
        return Err(yaml::too_large());
    }
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    schema::read(&Arc::new(File { name: name.into(), text: text.into() }))
}

/// Counter definitions for any number of architectures.
///
/// A definition that is added later replaces an earlier one of the same name.
#[derive(Debug, Clone, Default)]
pub struct Catalogue {
    builtin: bool,
    installed: Installed,
    files: Vec<Vec<Entry>>,
}

impl Catalogue {
    /// A catalogue with nothing but each GPU's constants.
    pub fn empty() -> Self {
        Self::default()
    }

    /// The definitions that come with this crate.
    pub fn builtin() -> Self {
        Self { builtin: true, ..Self::default() }
    }

    /// Adds definitions in either of AMD's YAML schemas. `name` stands for the text in messages.
    ///
    /// Formulas are compiled when they are used, so one that is broken does not spoil the others.
    pub fn add_yaml(&mut self, name: &str, text: &str) -> Result<()> {
        self.files.push(entries(name, text)?);
        Ok(())
    }

    /// The counters of one GPU. For an architecture that has no definitions, these are just its constants.
    pub fn counters(&self, gpu: &Gpu) -> Counters {
        let family = gpu.generation().and_then(Generation::family);
        let mut counters = Counters::new(gpu.clone());
        if self.builtin {
            builtin::read(gpu.architecture(), family, |counter| counters.insert(Arc::new(counter)));
        }
        self.installed.update(&mut counters, family);
        for file in &self.files {
            for wanted in family.into_iter().chain([gpu.architecture()]) {
                let entries = file.iter().filter(|entry| entry.is_for(wanted));
                entries.for_each(|entry| counters.insert(entry.counter.clone()));
            }
        }
        counters
    }
}
