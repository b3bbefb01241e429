//! What a kernel does on a device that runs no GPU instructions.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::syntax::{self, ParseError, named};

named! {
    /// What a kernel does to memory. Each stands for a kernel with the parameters shown.
    Effect, "a known effect" {
        /// `(uint32_t *counter)`: adds 1, once for the whole dispatch.
        Increment = "increment",
        /// `(uint32_t *out, uint32_t value)`: `out[i] = value` for each work-item.
        Fill = "fill",
        /// `(uint32_t *out, const uint32_t *in)`: `out[i] = in[i]` for each work-item.
        Copy = "copy",
        /// `(float *out, const float *a, const float *b)`: `out[i] = a[i] + b[i]` for each work-item.
        Add = "add",
    }
}

/// How a kernel behaves. By default it lasts 2 µs, changes no memory and is sampled at its entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Kernel {
    duration: Duration,
    effect: Option<Effect>,
    hot_offset: u64,
    held: bool,
}

impl Default for Kernel {
    fn default() -> Self {
        Self::new()
    }
}

impl Kernel {
    /// The default behaviour.
    pub const fn new() -> Self {
        Self { duration: Duration::from_micros(2), effect: None, hot_offset: 0, held: false }
    }

    /// Sets the time between its start and end timestamps. The GPU's clock ticks every 10 ns.
    pub const fn duration(self, duration: Duration) -> Self {
        Self { duration, ..self }
    }

    /// Sets what it does to memory, just before it ends.
    pub const fn effect(self, effect: Effect) -> Self {
        Self { effect: Some(effect), ..self }
    }

    /// Sets the instruction that PC samples land on and traced waves stall at, in bytes from the kernel's entry.
    pub const fn hot_offset(self, hot_offset: u64) -> Self {
        Self { hot_offset, ..self }
    }

    /// Keeps it from ending until its name is released. Never released, it is a hung kernel.
    pub const fn held(self) -> Self {
        Self { held: true, ..self }
    }
}

/// The behaviour of the kernels whose names match a pattern: `NAME:duration=1ms,effect=fill,hot=8,held`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    /// See [`matches()`].
    pub pattern: String,
    /// What those kernels do.
    pub kernel: Kernel,
}

impl Rule {
    /// The length of a run, in nanoseconds.
    pub fn nanoseconds(&self) -> u64 {
        // Short enough that adding it to the time never overflows, and still 146 years.
        self.kernel.duration.as_nanos().min(1 << 62) as u64
    }

    /// See [`Kernel::effect`].
    pub fn effect(&self) -> Option<Effect> {
        self.kernel.effect
    }

    /// See [`Kernel::hot_offset`].
    pub fn hot_offset(&self) -> u64 {
        self.kernel.hot_offset
    }

    /// See [`Kernel::held`].
    pub fn is_held(&self) -> bool {
        self.kernel.held
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:duration={}ns,hot={}", self.pattern, self.nanoseconds(), self.hot_offset())?;
        if let Some(effect) = self.effect() {
            write!(f, ",effect={effect}")?;
        }
        f.write_str(if self.is_held() { ",held" } else { "" })
    }
}

impl FromStr for Rule {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (pattern, options) = text
            .rsplit_once(':')
            .filter(|(pattern, _)| !pattern.trim().is_empty() && !pattern.contains([';', '\0']))
            .ok_or_else(|| ParseError::new(text, "of the form NAME:OPTION,OPTION"))?;
        let mut kernel = Kernel::new();
        for option in options.split(',').filter(|option| !option.trim().is_empty()) {
            let (key, value) = syntax::key_and_value(option);
            kernel = match (key.as_str(), value) {
                ("duration", _) => kernel.duration(syntax::duration(value)?),
                ("effect", _) => kernel.effect(value.parse()?),
                ("hot", _) => kernel.hot_offset(syntax::number(value)?),
                ("held", "") => kernel.held(),
                _ => {
                    let expected = "a kernel option (duration=TIME, effect=NAME, hot=BYTES, held)";
                    return Err(ParseError::new(option, expected));
                }
            };
        }
        Ok(Self { pattern: pattern.trim().to_owned(), kernel })
    }
}

/// Whether a kernel's symbol name, without `.kd`, matches a pattern in which `*` stands for any text.
///
/// HIP's own kernels match only patterns that begin as they do, so that `*` leaves copies alone.
pub fn matches(pattern: &str, name: &str) -> bool {
    const RUNTIME: &str = "__amd_rocclr_";
    if name.starts_with(RUNTIME) && !pattern.starts_with(RUNTIME) {
        return false;
    }
    let Some((prefix, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, suffix) = rest.rsplit_once('*').unwrap_or(("", rest));
    name.strip_prefix(prefix)
        .and_then(|name| name.strip_suffix(suffix))
        .and_then(|name| {
            middle.split('*').try_fold(name, |name, part| Some(name.split_once(part)?.1))
        })
        .is_some()
}
