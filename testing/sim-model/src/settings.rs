//! A machine's description, and the environment variables that carry it into a process.

use std::fmt::Display;

use crate::syntax::{self, ParseError};
use crate::{Fault, Gpu, Rule};

const GPUS: &str = "ROCPROF_SIM_GPUS";
const KERNELS: &str = "ROCPROF_SIM_KERNELS";
const FAULTS: &str = "ROCPROF_SIM_FAULTS";

/// The variable that names the folder in which each process counts its kernels.
#[doc(hidden)]
pub const KERNEL_LOG: &str = "ROCPROF_SIM_KERNEL_LOG";

/// The most GPUs that a machine can have.
pub const MAX_GPUS: usize = 64;

/// Everything that can be chosen about a machine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// The GPUs, in node order.
    pub gpus: Vec<Gpu>,
    /// Kernel behaviours. The last match wins.
    pub rules: Vec<Rule>,
    /// What goes wrong.
    pub faults: Vec<Fault>,
}

impl Settings {
    /// Reads the variables through `variable`. With no GPU named there is one gfx942.
    pub fn read(variable: impl Fn(&str) -> Option<String>) -> Result<Self, ParseError> {
        let text = |name| variable(name).unwrap_or_default();
        let mut gpus = syntax::list(&text(GPUS), ',')?;
        if gpus.is_empty() {
            gpus.push(Gpu::Gfx942);
        }
        if gpus.len() > MAX_GPUS {
            return Err(ParseError::new(
                &gpus.len().to_string(),
                format!("a number of GPUs up to {MAX_GPUS}"),
            ));
        }
        Ok(Self {
            gpus,
            rules: syntax::list(&text(KERNELS), ';')?,
            faults: syntax::list(&text(FAULTS), ',')?,
        })
    }

    /// Reads this process's variables.
    pub fn from_environment() -> Result<Self, ParseError> {
        Self::read(|name| std::env::var_os(name).map(|value| value.to_string_lossy().into_owned()))
    }

    /// The variables and their values.
    pub fn variables(&self) -> [(&'static str, String); 3] {
        fn join(items: &[impl Display], separator: &str) -> String {
            items.iter().map(ToString::to_string).collect::<Vec<_>>().join(separator)
        }
        [
            (GPUS, join(&self.gpus, ",")),
            (KERNELS, join(&self.rules, ";")),
            (FAULTS, join(&self.faults, ",")),
        ]
    }
}
