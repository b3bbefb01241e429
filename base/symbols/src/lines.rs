//! Source lines and inlined calls, from DWARF.

use std::collections::HashMap;
use std::convert::Infallible;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use gimli::{EndianArcSlice, LittleEndian};

/// A place in the source. It displays as `file:line`, with `?` for what is unknown.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Frame {
    /// The path as the compiler saw it.
    pub file: Option<String>,
    /// The line, from 1. Code that the compiler made up or merged has none.
    pub line: Option<u32>,
    /// The demangled name of the function that the line belongs to.
    pub function: Option<String>,
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.as_deref().unwrap_or("?");
        match self.line {
            Some(line) => write!(f, "{file}:{line}"),
            None => write!(f, "{file}:?"),
        }
    }
}

pub(super) struct LineTables(addr2line::Context<EndianArcSlice<LittleEndian>>);

impl LineTables {
    pub(super) fn new(bytes: &Arc<[u8]>, sections: &HashMap<String, Range<usize>>) -> Option<Self> {
        sections.get(".debug_line").and(sections.get(".debug_info"))?;
        let image = EndianArcSlice::new(Arc::clone(bytes), LittleEndian);
        let section = |id: gimli::SectionId| {
            image.range(sections.get(id.name()).cloned().unwrap_or_default())
        };
        let Ok(dwarf) = gimli::Dwarf::load(|id| Ok::<_, Infallible>(section(id)));
        addr2line::Context::from_dwarf(dwarf).ok().map(Self)
    }

    /// Damaged debug information gives the frames that precede the damage.
    pub(super) fn frames(&self, address: u64) -> Vec<Frame> {
        // The lookup is of `address..address + 1`.
        let lookup = (address < u64::MAX).then(|| self.0.find_frames(address).skip_all_loads());
        let Some(Ok(mut frames)) = lookup else { return Vec::new() };
        std::iter::from_fn(|| frames.next().ok().flatten())
            .map(|frame| Frame {
                file: frame.location.as_ref().and_then(|location| location.file).map(str::to_owned),
                line: frame
                    .location
                    .as_ref()
                    .and_then(|location| location.line)
                    .filter(|&line| line != 0),
                function: frame
                    .function
                    .and_then(|name| Some(super::demangle(&name.raw_name().ok()?).into_owned())),
            })
            .collect()
    }
}
