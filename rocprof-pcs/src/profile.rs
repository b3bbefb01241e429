//! Samples added up by instruction, source line and function.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::fmt;

use rocprof_core::symbols::{Frame, Symbols};

use crate::{Pc, Sample, StallReason};

/// How many samples fell somewhere, and what the waves were doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    samples: u64,
    issued: u64,
    stalls: [u64; StallReason::ALL.len()],
}

impl Counts {
    /// All samples.
    pub fn samples(&self) -> u64 {
        self.samples
    }

    /// The samples in which the wave issued, or `None` if no sample was stochastic.
    pub fn issued(&self) -> Option<u64> {
        (self.issued > 0 || self.stalls.iter().any(|&count| count > 0)).then_some(self.issued)
    }

    /// The reasons for which the wave did not issue, the most frequent first.
    pub fn stalls(&self) -> Vec<(StallReason, u64)> {
        let mut stalls: Vec<_> =
            StallReason::ALL.iter().copied().zip(self.stalls).filter(|(_, n)| *n > 0).collect();
        stalls.sort_by_key(|&(_, count)| Reverse(count));
        stalls
    }

    fn count(&mut self, sample: &Sample) {
        self.samples += 1;
        match sample.issue {
            Some(issue) if issue.issued() => self.issued += 1,
            Some(issue) => self.stalls[issue.stall_reason() as usize] += 1,
            None => {}
        }
    }

    fn absorb(&mut self, other: &Self) {
        self.samples += other.samples;
        self.issued += other.issued;
        self.stalls.iter_mut().zip(other.stalls).for_each(|(sum, count)| *sum += count);
    }
}

/// Adds up samples, in memory that grows with the code and not with the run.
///
/// Adding a sample is one hash lookup; names, lines and text are looked up by [`report`](Self::report).
#[derive(Debug, Default)]
pub struct Profile {
    instructions: HashMap<Pc, Counts>,
    outside_code_objects: Counts,
    code_objects: HashMap<u64, Symbols>,
}

impl Profile {
    /// An empty profile.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts a sample.
    pub fn add(&mut self, sample: &Sample) {
        match sample.pc.code_object_id {
            0 => self.outside_code_objects.count(sample),
            _ => self.instructions.entry(sample.pc).or_default().count(sample),
        }
    }

    /// Supplies the names and lines of a code object, before or after its samples.
    pub fn add_code_object(&mut self, id: u64, symbols: Symbols) {
        self.code_objects.insert(id, symbols);
    }

    /// Ranks what has been counted so far.
    pub fn report(&self) -> Report {
        let mut instructions: Vec<_> =
            self.instructions.iter().map(|(&pc, &counts)| self.describe(pc, counts)).collect();
        instructions
            .sort_by_key(|instruction| (Reverse(instruction.counts.samples), instruction.pc));

        let mut total = self.outside_code_objects;
        let mut functions = BTreeMap::<&str, Counts>::new();
        let mut lines = BTreeMap::<(&str, u32), Counts>::new();
        for HotInstruction { function, frames, counts, .. } in &instructions {
            total.absorb(counts);
            if let Some(function) = function {
                functions.entry(function).or_default().absorb(counts);
            }
            if let Some(line) =
                frames.iter().find_map(|frame| frame.file.as_deref().zip(frame.line))
            {
                lines.entry(line).or_default().absorb(counts);
            }
        }
        let functions = ranked(functions)
            .map(|(name, counts)| HotFunction { name: name.into(), counts })
            .collect();
        let lines = ranked(lines)
            .map(|((file, line), counts)| HotLine { file: file.into(), line, counts })
            .collect();
        Report {
            total,
            outside_code_objects: self.outside_code_objects,
            functions,
            lines,
            instructions,
        }
    }

    fn describe(&self, pc: Pc, counts: Counts) -> HotInstruction {
        let symbols = self.code_objects.get(&pc.code_object_id);
        HotInstruction {
            pc,
            function: symbols.and_then(|symbols| {
                Some(symbols.function_at(pc.offset)?.demangled_name().into_owned())
            }),
            frames: symbols.map(|symbols| symbols.frames(pc.offset)).unwrap_or_default(),
            text: symbols.and_then(|symbols| Some(symbols.instruction(pc.offset).ok()?.text)),
            counts,
        }
    }
}

fn ranked<K>(totals: BTreeMap<K, Counts>) -> impl Iterator<Item = (K, Counts)> {
    let mut totals: Vec<_> = totals.into_iter().collect();
    totals.sort_by_key(|(_, counts)| Reverse(counts.samples));
    totals.into_iter()
}

/// The hot spots of a [`Profile`], the hottest first in each list.
///
/// It displays as three tables of ten rows. A precision, as in `{:.25}`, sets another number.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Every sample.
    pub total: Counts,
    /// The samples in code that belongs to no code object, which are in none of the lists.
    pub outside_code_objects: Counts,
    /// By kernel, over all GPUs. A device function that was not inlined has a row of its own.
    pub functions: Vec<HotFunction>,
    /// By innermost source line, for code with line tables.
    pub lines: Vec<HotLine>,
    /// By instruction, for each loaded copy of a code object.
    pub instructions: Vec<HotInstruction>,
}

/// The samples of a kernel or a device function.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HotFunction {
    /// The demangled name.
    pub name: String,
    /// Its samples.
    pub counts: Counts,
}

/// The samples of a source line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HotLine {
    /// The path as the compiler saw it.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// Its samples.
    pub counts: Counts,
}

/// The samples of an instruction.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HotInstruction {
    /// Its address.
    pub pc: Pc,
    /// The demangled name of the kernel or device function that holds it.
    pub function: Option<String>,
    /// Its source line, then each call that it was inlined into.
    pub frames: Vec<Frame>,
    /// Its disassembly, if comgr is installed.
    pub text: Option<String>,
    /// Its samples.
    pub counts: Counts,
}

impl Report {
    fn table<'a>(
        &self,
        f: &mut fmt::Formatter<'_>,
        heading: &str,
        rows: impl Iterator<Item = (&'a Counts, String)>,
    ) -> fmt::Result {
        writeln!(f, "\n{:>10} {:>6}  {heading}", "Samples", "Share")?;
        for (counts, label) in rows.take(f.precision().unwrap_or(10)) {
            write!(
                f,
                "{:>10} {:>5.1}%  {label}",
                counts.samples,
                percent(counts.samples, self.total.samples)
            )?;
            if let Some(&(reason, stalled)) = counts.stalls().first() {
                write!(f, "  [{reason} {:.0}%]", percent(stalled, counts.samples))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

fn percent(part: u64, whole: u64) -> f64 {
    100.0 * part as f64 / whole as f64
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} samples", self.total.samples)?;
        match self.outside_code_objects.samples {
            0 => writeln!(f)?,
            outside => writeln!(f, ", {outside} of them outside any code object")?,
        }
        if self.instructions.is_empty() {
            return Ok(());
        }
        self.table(f, "Kernel", self.functions.iter().map(|row| (&row.counts, row.name.clone())))?;
        if self.lines.is_empty() {
            writeln!(f, "\nNo source lines: compile the kernels with -g or -gline-tables-only.")?;
        } else {
            self.table(
                f,
                "Line",
                self.lines.iter().map(|row| (&row.counts, format!("{}:{}", row.file, row.line))),
            )?;
        }
        self.table(f, "Instruction", self.instructions.iter().map(|row| (&row.counts, row.label())))
    }
}

impl HotInstruction {
    fn label(&self) -> String {
        let address = format!("{}:{:#x}", self.pc.code_object_id, self.pc.offset);
        let parts = [Some(address), self.text.clone(), self.frames.first().map(Frame::to_string)];
        parts.into_iter().flatten().collect::<Vec<_>>().join("  ")
    }
}
