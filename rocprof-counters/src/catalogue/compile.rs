//! Resolves names and dimensions for one GPU, and emits each distinct computation once.

use foldhash::{HashMap, HashSet, HashSetExt};

use crate::expression::parse::{self, Operator, Reduction, Step};
use crate::expression::program::{
    Input, InputSet, MAX_INPUTS, Operand, Operation, Output, Program,
};
use crate::shape::MAX_EXTENT;
use crate::{
    Accumulation, Counter, Counters, Definition, Dimension, Error, Location, Result, Shape,
};

const MAX_METRIC_DEPTH: usize = 32;
const MAX_VALUES: usize = 1 << 22;
const MAX_REQUESTS: usize = 1 << 14;

/// Computed values, and the inputs that went into them.
#[derive(Clone, Copy)]
pub(crate) struct Term {
    values: Operand,
    inputs: InputSet,
}

impl Term {
    pub(crate) fn shape(&self) -> Shape {
        self.values.shape
    }
}

/// How values are picked out of an operand.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Picking {
    /// Those with a coordinate whose bit is set.
    Select(Dimension, u64),
    /// All, with those that go into each value of this shape brought together.
    Group(Shape),
}

impl Picking {
    /// The shape of the result, and the place in the array of each of its values.
    fn apply(self, source: Operand) -> (Shape, Vec<u32>) {
        let from = source.shape;
        match self {
            Self::Select(dimension, mask) => {
                let kept: Vec<_> = (0..MAX_EXTENT).filter(|bit| mask >> bit & 1 == 1).collect();
                let to = from.shrunk(dimension, if kept.len() == 1 { 0 } else { kept.len() });
                let sources = to.positions().map(|at| at.with(dimension, kept[at.get(dimension)]));
                (to, sources.map(|at| (source.start + from.index_of(at)) as u32).collect())
            }
            Self::Group(to) => {
                let groups = from.positions().map(|at| to.index_of(at));
                let mut picks: Vec<_> = groups.zip(source.range()).collect();
                picks.sort_unstable();
                (from, picks.into_iter().map(|(_, pick)| pick as u32).collect())
            }
        }
    }
}

pub(crate) struct Compiler<'a> {
    counters: &'a Counters,
    program: Program,
    named: HashMap<&'a str, Term>,
    numbers: HashMap<u64, Operand>,
    /// The index of each input, by its block, number and accumulation.
    events: HashMap<(&'a str, u32, Option<Accumulation>), usize>,
    emitted: HashMap<(Operation, Shape), Operand>,
    gathered: HashMap<(Operand, Picking), Operand>,
    /// The metrics being compiled, outermost first.
    path: Vec<&'a str>,
}

impl<'a> Compiler<'a> {
    pub(crate) fn new(counters: &'a Counters) -> Self {
        let (program, named, numbers, events, emitted, gathered, path) = Default::default();
        Self { counters, program, named, numbers, events, emitted, gathered, path }
    }

    /// Compiles each distinct name in a list.
    pub(crate) fn program(
        counters: &'a Counters,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Program> {
        let mut compiler = Self::new(counters);
        let names = names.into_iter();
        let expected = names.size_hint().0.min(MAX_REQUESTS);
        let mut seen = HashSet::with_capacity(expected);
        compiler.named.reserve(expected);
        compiler.emitted.reserve(expected);
        compiler.program.outputs.reserve(expected);
        let mut last_sq_event: Option<String> = None;
        for name in names {
            let name = name.as_ref().trim();
            let accumulator = accumulator(name).filter(|_| compiler.is_sq_event(name));
            let follows = accumulator.and_then(|_| last_sq_event.clone());
            if accumulator.is_none() && compiler.is_sq_event(name) {
                last_sq_event = Some(name.into());
            }
            if !seen.insert((name.to_owned(), follows.clone())) {
                continue;
            }
            if seen.len() > MAX_REQUESTS {
                return Err(Error::TooLarge {
                    what: "counters in one request",
                    limit: MAX_REQUESTS,
                });
            }
            let Term { values, inputs } = match follows.as_deref().zip(accumulator) {
                Some((level, accumulation)) => compiler.accumulate(level, accumulation)?,
                None => compiler.request(name)?,
            };
            compiler.program.outputs.push(Output { name: name.into(), follows, values, inputs });
        }
        Ok(compiler.program)
    }

    /// Compiles a name as a user asks for it.
    pub(crate) fn request(&mut self, name: &str) -> Result<Term> {
        let indexed = name.strip_suffix(']').and_then(|name| name.split_once('['));
        match indexed.and_then(|(name, index)| Some((name.trim_end(), index.trim().parse().ok()?)))
        {
            Some((name, index)) => self.instance(name, index),
            None => self.counter(name),
        }
    }

    fn is_sq_event(&self, name: &str) -> bool {
        let definition = self.counters.get(name).map(Counter::definition);
        matches!(definition, Some(Definition::Event { block, .. }) if block == "SQ")
    }

    fn counter(&mut self, name: &str) -> Result<Term> {
        if let Some(&term) = self.named.get(name) {
            return Ok(term);
        }
        let Some(counter) = self.counters.get(name) else {
            return match name.strip_suffix("_ACCUM").filter(|level| self.is_sq_event(level)) {
                Some(level) => self.accumulate(level, Accumulation::HighResolution),
                None => Err(self.counters.unknown(name)),
            };
        };
        let term = match counter.definition() {
            Definition::Constant(value) => self.number(*value as f64)?,
            Definition::Event { block, number } => {
                self.event(name, block, *number, None).map_err(|cause| broken(counter, 0, cause))?
            }
            Definition::Formula(formula) => self.metric(counter, formula)?,
        };
        self.named.insert(counter.name(), term);
        Ok(term)
    }

    fn metric(&mut self, counter: &'a Counter, formula: &str) -> Result<Term> {
        if let Some(first) = self.path.iter().position(|&name| name == counter.name()) {
            let path = self.path[first..]
                .iter()
                .chain([&counter.name()])
                .map(ToString::to_string)
                .collect();
            return Err(Error::Cycle { path });
        }
        if self.path.len() == MAX_METRIC_DEPTH {
            return Err(Error::TooLarge {
                what: "metrics nested in each other",
                limit: MAX_METRIC_DEPTH,
            });
        }
        let steps = parse::parse(formula).map_err(|error| Error::Syntax {
            location: counter
                .locate(error.offset)
                .unwrap_or_else(|| Location::at(counter.name(), formula, error.offset)),
            message: error.message,
        })?;
        self.path.push(counter.name());
        let mut stack = Vec::new();
        for (offset, step) in steps {
            let term =
                self.step(step, &mut stack).map_err(|cause| broken(counter, offset, cause))?;
            stack.push(term);
        }
        self.path.pop();
        Ok(take(&mut stack))
    }

    fn step(&mut self, step: Step, stack: &mut Vec<Term>) -> Result<Term> {
        match step {
            Step::Number(number) => self.number(number),
            Step::Name(name, None) => self.counter(name),
            Step::Name(name, Some(index)) => self.instance(name, index),
            Step::Accumulate(name, accumulation) => self.accumulate(name, accumulation),
            Step::Reduce(reduction, dimensions) => {
                self.reduce(take(stack), reduction, dimensions.as_deref())
            }
            Step::Select(dimension, mask) => self.select(take(stack), dimension, mask),
            Step::Binary(operator) => {
                let right = take(stack);
                self.binary(operator, take(stack), right)
            }
        }
    }

    fn number(&mut self, number: f64) -> Result<Term> {
        let values = match self.numbers.get(&number.to_bits()) {
            Some(&values) => values,
            None => {
                let values = self.allocate(Shape::SCALAR)?;
                self.program.constants.push((number, values.start));
                self.numbers.insert(number.to_bits(), values);
                values
            }
        };
        Ok(Term { values, inputs: InputSet::default() })
    }

    fn event(
        &mut self,
        name: &str,
        block_name: &'a str,
        number: u32,
        accumulation: Option<Accumulation>,
    ) -> Result<Term> {
        let next = self.program.inputs.len();
        let index = *self.events.entry((block_name, number, accumulation)).or_insert(next);
        if index == MAX_INPUTS {
            return Err(Error::TooLarge {
                what: "hardware events in one request",
                limit: MAX_INPUTS,
            });
        }
        if index == next {
            let block = self.counters.gpu().block(block_name)?;
            let (name, block_name, values) =
                (name.into(), block_name.into(), self.allocate(block.shape)?);
            let input = Input { name, block_name, block, number, accumulation, values };
            self.program.inputs.push(input);
        }
        Ok(Term { values: self.program.inputs[index].values, inputs: InputSet::of(index) })
    }

    fn accumulate(&mut self, name: &str, accumulation: Accumulation) -> Result<Term> {
        match self.counters.get(name).ok_or_else(|| self.counters.unknown(name))?.definition() {
            Definition::Event { block, number } if block == "SQ" => {
                self.event(name, block, *number, Some(accumulation))
            }
            _ => Err(Error::NotAccumulable { name: name.into() }),
        }
    }

    fn instance(&mut self, name: &str, index: usize) -> Result<Term> {
        let spelled = format!("{name}[{index}]");
        if self.counters.get(&spelled).is_some() {
            return self.counter(&spelled);
        }
        let term = self.counter(name)?;
        let instances = term.shape().extent(Dimension::Instance);
        let extent = instances * term.shape().extent(Dimension::Xcc);
        if index >= extent {
            let cause = Box::new(Error::OutOfRange { what: "instance", index, extent });
            return Err(Error::Broken { metric: spelled, location: None, cause });
        }
        let die = self.select(term, Dimension::Xcc, 1 << (index / instances))?;
        self.select(die, Dimension::Instance, 1 << (index % instances))
    }

    fn binary(&mut self, operator: Operator, left: Term, right: Term) -> Result<Term> {
        let shape = match (left.shape(), right.shape()) {
            (left, right) if right.count() == 1 && (left.count() > 1 || right == Shape::SCALAR) => {
                left
            }
            (left, right) if left.count() == 1 || left.matches(right) => right,
            (left, right) => {
                return Err(Error::DimensionMismatch { operator: operator.symbol(), left, right });
            }
        };
        let values = self.emit(Operation::Binary(operator, left.values, right.values), shape)?;
        Ok(Term { values, inputs: left.inputs.union(right.inputs) })
    }

    fn reduce(
        &mut self,
        term: Term,
        reduction: Reduction,
        dimensions: Option<&[Dimension]>,
    ) -> Result<Term> {
        let from = term.shape();
        let to = dimensions
            .map_or(Shape::SCALAR, |gone| gone.iter().fold(from, |shape, &it| shape.shrunk(it, 0)));
        let first_input = term.inputs.iter().next().map(|index| self.program.inputs[index].values);
        let raw = first_input == Some(term.values);
        let operation = match to.count() {
            1 if raw && reduction == Reduction::Sum => Operation::Total(term.values),
            1 => Operation::Reduce(reduction, term.values),
            _ => Operation::Reduce(reduction, self.gather(term.values, Picking::Group(to))?),
        };
        Ok(Term { values: self.emit(operation, to)?, ..term })
    }

    fn select(&mut self, term: Term, dimension: Dimension, mask: u64) -> Result<Term> {
        let (index, extent) = (mask.ilog2() as usize, term.shape().extent(dimension));
        if index >= extent {
            return Err(Error::OutOfRange { what: dimension.name(), index, extent });
        }
        Ok(Term { values: self.gather(term.values, Picking::Select(dimension, mask))?, ..term })
    }

    /// Picks are worked out only once, so that the limit on values bounds that work too.
    fn gather(&mut self, source: Operand, picking: Picking) -> Result<Operand> {
        if let Some(&values) = self.gathered.get(&(source, picking)) {
            return Ok(values);
        }
        let (shape, picks) = picking.apply(source);
        let values = self.allocate(shape)?;
        self.program.instructions.push((Operation::Gather(picks), values.range()));
        self.gathered.insert((source, picking), values);
        Ok(values)
    }

    fn emit(&mut self, operation: Operation, shape: Shape) -> Result<Operand> {
        let key = (operation, shape);
        if let Some(&values) = self.emitted.get(&key) {
            return Ok(values);
        }
        let values = self.allocate(shape)?;
        self.program.instructions.push((key.0.clone(), values.range()));
        self.emitted.insert(key, values);
        Ok(values)
    }

    fn allocate(&mut self, shape: Shape) -> Result<Operand> {
        let values = Operand { start: self.program.array_len, len: shape.count(), shape };
        if values.range().end > MAX_VALUES {
            return Err(Error::TooLarge { what: "intermediate values", limit: MAX_VALUES });
        }
        self.program.array_len = values.range().end;
        Ok(values)
    }
}

/// The events that stand for "accumulate the SQ counter named before".
fn accumulator(name: &str) -> Option<Accumulation> {
    match name {
        "SQ_ACCUM_PREV" => Some(Accumulation::LowResolution),
        "SQ_ACCUM_PREV_HIRES" => Some(Accumulation::HighResolution),
        _ => None,
    }
}

fn take(stack: &mut Vec<Term>) -> Term {
    stack.pop().expect("the parser emits operands before the step that takes them")
}

/// Blames the innermost metric, which is the one to mend.
fn broken(counter: &Counter, offset: usize, cause: Error) -> Error {
    match cause {
        Error::Broken { location: Some(_), .. } | Error::Syntax { .. } => cause,
        _ => Error::Broken {
            metric: counter.name().into(),
            location: counter.locate(offset),
            cause: Box::new(cause),
        },
    }
}
