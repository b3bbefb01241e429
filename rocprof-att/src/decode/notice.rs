//! Gaps in what was decoded.

use std::fmt;
use std::mem::discriminant;

use crate::Pc;

/// A gap in what was decoded. A stream gives at most one notice for each kind of problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notice {
    /// The first problem of its kind.
    pub problem: Problem,
    /// The byte of the stream at which it was noticed.
    pub offset: usize,
    /// How many of its kind there were.
    pub count: u64,
}

/// What went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Problem {
    /// The hardware dropped tokens.
    TokensLost,
    /// The stream ends inside a token.
    CutOff,
    /// The stream holds something that the hardware never writes. Decoding stopped there.
    Corrupt,
    /// A wave was still running when the stream ended.
    WaveUnfinished,
    /// A wave ran code that was not supplied. `None`: the stream does not say which.
    CodeMissing(Option<Pc>),
    /// What a wave did next does not fit the instruction at this place.
    CodeMismatch(Pc),
}

impl Problem {
    /// Whether tokens are missing, as opposed to the code that they belong to.
    pub const fn is_data_loss(self) -> bool {
        !matches!(self, Self::CodeMissing(_) | Self::CodeMismatch(_))
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at byte {}", self.offset)?;
        if self.count > 1 {
            write!(f, " ({} times in all)", self.count)?;
        }
        f.write_str(": ")?;
        match self.problem {
            Problem::TokensLost => {
                f.write_str("the GPU dropped tokens; trace fewer SIMDs or counters")
            }
            Problem::CutOff => f.write_str("the stream is cut off inside a token"),
            Problem::Corrupt => f.write_str("the stream is corrupt; the rest was not decoded"),
            Problem::WaveUnfinished => f.write_str(
                "the stream ends before a wave does; if the buffer was full, use a larger one",
            ),
            Problem::CodeMissing(Some(pc)) => {
                write!(f, "no code for {pc}; supply its code object to get addresses")
            }
            Problem::CodeMissing(None) => {
                f.write_str("the stream does not say where in the code a wave is")
            }
            Problem::CodeMismatch(pc) => {
                write!(f, "the trace does not fit the code at {pc}; is it from the same run?")
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Notices {
    /// The byte at which the current token starts.
    pub offset: usize,
    pub found: Vec<Notice>,
}

impl Notices {
    #[cold]
    pub(super) fn report(&mut self, problem: Problem) {
        let kind = discriminant(&problem);
        match self.found.iter_mut().find(|notice| discriminant(&notice.problem) == kind) {
            Some(notice) => notice.count += 1,
            None => self.found.push(Notice { problem, offset: self.offset, count: 1 }),
        }
    }
}
