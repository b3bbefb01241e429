//! The traced functions, one instruction a row, with what each cost.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use memmap2::Mmap;
use rocprof_att::{Code, CodeObject, CodeObjects, Cost, Pc, Totals};
use rocprof_core::symbols::{self, Frame, Function, Symbols};
use rocprof_formats::internal::write_csv_text;

use super::inputs;
use super::waits::Effect;

/// What the code says of an instruction.
#[derive(Default)]
pub(super) struct Line {
    pub text: String,
    /// Its source line, then the calls that it was inlined into.
    pub frames: Vec<Frame>,
    pub function: Arc<str>,
    pub effect: Effect,
}

impl Line {
    pub(super) fn source(&self) -> String {
        self.frames.iter().map(Frame::to_string).collect::<Vec<_>>().join(" -> ")
    }
}

/// The code of one process. Symbols and lines are read once, for all its dispatches.
pub(super) struct Program {
    pub code: CodeObjects<Mmap>,
    pub problems: BTreeSet<String>,
    symbols: HashMap<u64, Option<Symbols>>,
    lines: HashMap<Pc, Arc<Line>>,
}

impl Program {
    pub(super) fn load<'a>(
        code_objects: impl Iterator<Item = (&'a u64, &'a PathBuf)>,
        warnings: &mut Vec<String>,
    ) -> Self {
        let mut code = CodeObjects::new();
        for (&id, path) in code_objects {
            let read = || anyhow::Ok(CodeObject::parse(inputs::map(path)?)?);
            match read() {
                Ok(code_object) => code.insert(id, code_object),
                Err(error) => warnings.push(format!("{}: {error}", path.display())),
            }
        }
        Self { code, problems: BTreeSet::new(), symbols: HashMap::new(), lines: HashMap::new() }
    }

    fn read_symbols(&mut self, id: u64) {
        self.symbols.entry(id).or_insert_with(|| {
            let parsed = Symbols::parse(self.code.get(id)?.bytes());
            parsed.map_err(|error| self.problems.insert(format!("code object {id}: {error}"))).ok()
        });
    }

    /// The function around an instruction or a wave's start that a [`Listing`] was made for.
    pub(super) fn function(&self, pc: Pc) -> Option<&Function> {
        self.symbols.get(&pc.code_object)?.as_ref()?.function_at(pc.address)
    }

    fn instructions_in(&self, code_object: u64, mut rest: Range<u64>) -> impl Iterator<Item = Pc> {
        std::iter::from_fn(move || {
            let pc = Pc::new(code_object, rest.start);
            let size = self.code.instruction(pc).filter(|_| !rest.is_empty())?.size;
            rest.start = rest.start.saturating_add(size.into());
            Some(pc)
        })
    }

    fn line(&mut self, pc: Pc, function: &Arc<str>) -> Arc<Line> {
        if let Some(line) = self.lines.get(&pc) {
            return Arc::clone(line);
        }
        let symbols = self.symbols.get(&pc.code_object).and_then(Option::as_ref);
        let instruction = self.code.instruction(pc);
        let size = instruction.map_or(0, |instruction| instruction.size);
        let text = match symbols.map(|symbols| symbols.instruction(pc.address)) {
            Some(Ok(printed)) if printed.size == u64::from(size) => printed.text,
            other => {
                if let Some(Err(error @ symbols::Error::NoDisassembler(_))) = other {
                    self.problems.insert(error.to_string());
                }
                let class = instruction.map_or(String::new(), |known| format!("{:?}", known.class));
                let bytes = symbols.and_then(|symbols| symbols.code_at(pc.address));
                let words =
                    bytes.unwrap_or_default().as_chunks().0.iter().take(usize::from(size) / 4);
                words.fold(class, |text, &word| format!("{text} {:08X}", u32::from_le_bytes(word)))
            }
        };
        let mut frames = symbols.map(|symbols| symbols.frames(pc.address)).unwrap_or_default();
        frames.retain(|frame| frame.line.is_some());
        let function = Arc::clone(function);
        let line = Arc::new(Line { effect: Effect::of(&text), text, frames, function });
        self.lines.insert(pc, Arc::clone(&line));
        line
    }
}

pub(super) struct Row {
    pub pc: Pc,
    pub line: Arc<Line>,
    /// The source lines; for a function's label, its demangled name.
    pub source: String,
    pub cost: Cost,
}

impl Row {
    fn label(pc: Pc, name: &str, source: String, cost: Cost) -> Self {
        Self {
            pc,
            line: Arc::new(Line { text: format!("; {name}"), ..Line::default() }),
            source,
            cost,
        }
    }
}

/// The viewer refers to an instruction by the number of its row.
pub(super) struct Listing {
    pub rows: Vec<Row>,
    numbers: HashMap<Pc, usize>,
}

impl Listing {
    /// Lists, whole, every function that was executed; or, if no instruction was traced, started.
    pub(super) fn new(totals: &Totals, program: &mut Program) -> Self {
        let executed = totals.instructions();
        executed.keys().chain(totals.entries()).for_each(|pc| program.read_symbols(pc.code_object));
        let mut places: BTreeSet<Pc> = executed.keys().copied().collect();
        let mut functions = BTreeMap::new();
        for &pc in executed.keys().chain(totals.entries().iter().filter(|_| executed.is_empty())) {
            let Some(function) = program.function(pc) else { continue };
            functions.insert(Pc::new(pc.code_object, function.range().start), function);
        }
        let (mut labels, mut listed_to) = (BTreeMap::new(), Pc::default());
        for (start, function) in functions {
            // Symbols may overlap, and what they share is gone through once.
            let (from, end) = (start.max(listed_to).address, function.range().end);
            places.extend(program.instructions_in(start.code_object, from..end));
            listed_to = listed_to.max(Pc::new(start.code_object, end));
            labels.insert(
                start,
                (function.name().to_string(), Arc::<str>::from(function.demangled_name())),
            );
        }

        let mut listing = Self { rows: Vec::new(), numbers: HashMap::new() };
        if totals.unmatched().hits > 0 {
            let row = Row::label(Pc::default(), "unknown code", String::new(), totals.unmatched());
            listing.rows.push(row);
        }
        let mut function = Arc::default();
        for pc in places {
            if let Some((name, demangled)) = labels.remove(&pc) {
                let source = if name == *demangled { String::new() } else { demangled.to_string() };
                listing.rows.push(Row::label(pc, &name, source, Cost::default()));
                function = demangled;
            } else if program.function(pc).is_none() {
                function = Arc::default();
            }
            let (line, cost) = (program.line(pc, &function), executed.get(&pc).copied());
            listing.numbers.insert(pc, listing.rows.len());
            listing.rows.push(Row {
                pc,
                source: line.source(),
                line,
                cost: cost.unwrap_or_default(),
            });
        }
        listing
    }

    /// The first row stands for whatever has no place in the code.
    pub(super) fn number_of(&self, pc: Option<Pc>) -> usize {
        pc.and_then(|pc| self.numbers.get(&pc).copied()).unwrap_or(0)
    }

    pub(super) fn write_statistics(&self, path: &Path) -> Result<()> {
        let mut csv = BufWriter::new(File::create(path)?);
        writeln!(
            csv,
            r#""CodeObj","Vaddr","Instruction","Hitcount","Latency","Stall","Idle","Source""#
        )?;
        for Row { pc, line, source, cost } in &self.rows {
            let Cost { hits, latency, stall, idle, .. } = cost;
            write!(csv, "{},{},", pc.code_object, pc.address)?;
            write_csv_text(&mut csv, &line.text)?;
            write!(csv, ",{hits},{latency},{stall},{idle},")?;
            write_csv_text(&mut csv, source)?;
            writeln!(csv)?;
        }
        Ok(csv.flush()?)
    }
}
