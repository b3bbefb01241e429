//! What is declared of each kind of activity.

use std::ffi::CStr;

use crate::function::Function;

/// A kind of the C interface. Its three services each number the kinds in their own way.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    /// Its name in the C interface and in files, after the service's prefix.
    pub name: &'static CStr,
    /// Its `rocprofiler_callback_tracing_kind_t`.
    pub callback: Option<u32>,
    /// Its `rocprofiler_buffer_tracing_kind_t`.
    pub buffer: Option<u32>,
    /// The buffer kind of its records that have arguments, whose name ends in `_EXT`.
    pub with_arguments: Option<u32>,
    /// Its `rocprofiler_external_correlation_id_request_kind_t`.
    pub request: Option<u32>,
    /// The size of its buffered record in C, if it has one of its own name.
    pub record_size: Option<u32>,
    /// What it is made of.
    pub operations: Operations,
}

/// The operations of a kind, by number.
#[derive(Clone, Copy, Debug)]
pub enum Operations {
    /// The functions of one of a runtime's tables.
    Calls(&'static Api, &'static [Function]),
    /// Whole ranges, each with its name and the function whose arguments it takes.
    Ranges(&'static Api, &'static [(&'static CStr, &'static Function)]),
    /// Things that are not calls.
    Events(&'static [&'static CStr]),
}

/// A family of functions, which may lie in several tables.
#[derive(Debug, PartialEq, Eq)]
pub struct Api {
    /// What people call it.
    pub title: &'static str,
    /// What files and statistics call all its tables together.
    pub name: &'static str,
    /// The size of the C union of its functions' arguments.
    pub argument_bytes: usize,
    /// The size of the C union of their results.
    pub result_bytes: usize,
    /// Where its calls stand among others.
    pub layer: Layer,
}

impl Api {
    /// The size of both unions, which lie one after the other.
    pub const fn union_bytes(&self) -> usize {
        self.argument_bytes + self.result_bytes
    }
}

/// Which of the calls in progress a kernel or a copy is put down to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// The program's own notes, which start nothing, and are the last choice.
    Annotation,
    /// Calls that start work.
    Runtime,
    /// Calls that runtimes make for their own, which are passed over inside those.
    Foundation,
}

impl Kind {
    /// The family of its functions, if its operations have arguments.
    pub const fn api(&self) -> Option<&'static Api> {
        match self.operations {
            Operations::Calls(api, _) | Operations::Ranges(api, _) => Some(api),
            Operations::Events(_) => None,
        }
    }

    /// How many operations it has.
    pub const fn operation_count(&self) -> usize {
        match self.operations {
            Operations::Calls(_, functions) => functions.len(),
            Operations::Ranges(_, ranges) => ranges.len(),
            Operations::Events(names) => names.len(),
        }
    }

    /// The name of one of them.
    pub fn operation_name(&self, number: usize) -> Option<&'static CStr> {
        match self.operations {
            Operations::Calls(_, functions) => functions.get(number).map(|function| function.name),
            Operations::Ranges(_, ranges) => ranges.get(number).map(|(name, _)| *name),
            Operations::Events(names) => names.get(number).copied(),
        }
    }

    /// The function whose arguments one of them has.
    pub const fn function(&self, number: usize) -> Option<&'static Function> {
        match self.operations {
            Operations::Calls(_, all) if number < all.len() => Some(&all[number]),
            Operations::Ranges(_, ranges) if number < ranges.len() => Some(ranges[number].1),
            _ => None,
        }
    }
}
