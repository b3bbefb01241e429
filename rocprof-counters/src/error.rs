//! What can go wrong, with the remedy.

use std::fmt;
use std::path::PathBuf;

use crate::Shape;

/// The result of this crate's functions.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A place in a file of definitions, or in a formula.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file's name, or the metric's for a formula that came from no file.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
}

impl Location {
    pub(crate) fn at(file: &str, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let (line, column) =
            (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1);
        Self { file: file.into(), line, column }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// Why counters could not be defined, planned or collected.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields are")]
pub enum Error {
    /// A file of definitions could not be read.
    #[error("cannot read counter definitions from {}: {cause}", path.display())]
    #[non_exhaustive]
    Read { path: PathBuf, cause: std::io::Error },
    /// A file of definitions, or a formula, is malformed.
    #[error("{location}: {message}")]
    #[non_exhaustive]
    Syntax { location: Location, message: String },
    /// The GPU has no counter of this name.
    #[error("{architecture} has no counter {name}{}", nearest.as_ref().map_or(String::new(), |it| format!("; did you mean {it}?")))]
    #[non_exhaustive]
    UnknownCounter { name: String, architecture: String, nearest: Option<String> },
    /// A new metric's name is taken, or is not a name.
    #[error("cannot define {name:?}: {reason}")]
    #[non_exhaustive]
    InvalidName { name: String, reason: &'static str },
    /// A metric cannot be compiled.
    #[error("{}{metric} is broken: {cause}", location.as_ref().map_or(String::new(), |it| format!("{it}: ")))]
    #[non_exhaustive]
    Broken { metric: String, location: Option<Location>, cause: Box<Error> },
    /// Metrics are defined in terms of each other.
    #[error("the definitions form a cycle: {}", path.join(" -> "))]
    #[non_exhaustive]
    Cycle { path: Vec<String> },
    /// The operands of an operator have different dimensions.
    #[error(
        "'{operator}' joins values of different dimensions, {left} and {right}; reduce or select one side"
    )]
    #[non_exhaustive]
    DimensionMismatch { operator: char, left: Shape, right: Shape },
    /// An index lies outside the counter's dimensions.
    #[error("there is no {what} {index}: this GPU has {extent}, counted from 0")]
    #[non_exhaustive]
    OutOfRange { what: &'static str, index: usize, extent: usize },
    /// `accumulate` was given something other than an event of the SQ block.
    #[error("only events of the SQ block can be accumulated, and {name} is not one")]
    #[non_exhaustive]
    NotAccumulable { name: String },
    /// An input is larger than this crate accepts.
    #[error("more than {limit} {what}, which is the limit")]
    #[non_exhaustive]
    TooLarge { what: &'static str, limit: usize },
    /// The architecture's counters are not known.
    #[error("no counters are known for {architecture:?}; known are {}", crate::chips::TYPICAL.map(|chip| chip.0).join(", "))]
    #[non_exhaustive]
    UnknownArchitecture { architecture: String },
    /// The GPU has no such block, or none that can be read.
    #[error("{architecture} has no block {block} that can be counted")]
    #[non_exhaustive]
    UnknownBlock { block: String, architecture: String },
    /// The counters do not fit in one pass.
    #[error(
        "{} {} {needed} counters of block {block}, which has {available}; {}",
        counters.join(", "),
        if counters.len() == 1 { "needs" } else { "need" },
        if counters.len() == 1 { "collect its inputs separately" } else { "split them into passes" }
    )]
    #[non_exhaustive]
    ExceedsBlock { block: String, needed: usize, available: usize, counters: Vec<String> },
    /// aqlprofile is not installed, or cannot be used with the program's runtime.
    #[error("{0}")]
    NoLibrary(String),
    /// aqlprofile refused something.
    #[error(
        "{function} failed with status {status:#x}; this aqlprofile may be too old for the GPU"
    )]
    #[non_exhaustive]
    Aqlprofile { function: &'static str, status: u32 },
    /// aqlprofile's results are not laid out as in any release that is known.
    #[error(
        "aqlprofile does not report these events as expected; try fewer to find the one, or another ROCm"
    )]
    UnknownLayout,
    /// Counters were used on a GPU that they were not made for.
    #[error("these counters were not made for {agent}; make them from Gpu::of that agent")]
    #[non_exhaustive]
    WrongGpu { agent: String },
    /// The runtime does not offer the GPU.
    #[error(
        "the runtime does not offer {agent}; check ROCR_VISIBLE_DEVICES and the render node's permissions"
    )]
    #[non_exhaustive]
    HiddenGpu { agent: String },
    /// A sample was asked of a context that counts no device.
    #[error("this context counts no device; give it one with count_device")]
    NoDeviceCounting,
    /// A sample was asked of a stopped context.
    #[error("the context is stopped; start it before taking a sample")]
    NotStarted,
    /// A sample was asked for before the runtime was initialized.
    #[error("the HSA runtime is not up; make an HSA or HIP call before taking a sample")]
    NoRuntime,
    /// A sample was requested that would have nowhere to go.
    #[error(
        "a sample that is not waited for needs a buffer; give the context one before count_device"
    )]
    NoBuffer,
    /// The core failed.
    #[error(transparent)]
    Core(#[from] rocprof_schema::Error),
}

impl From<Error> for rocprof_schema::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Core(error) => error,
            error => Self::Service(Box::new(error)),
        }
    }
}
