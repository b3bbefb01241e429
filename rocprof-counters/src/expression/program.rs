//! Compiled formulas. All values live in one array, and each instruction writes after what it reads.

use std::ops::Range;

use super::parse::{Operator, Reduction};
use crate::{Accumulation, Block, Shape};

pub(crate) const MAX_INPUTS: usize = 1 << 10;

/// Some of a program's inputs, by index.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct InputSet([u64; MAX_INPUTS / 64]);

impl InputSet {
    pub(crate) fn of(index: usize) -> Self {
        let mut set = Self::default();
        set.0[index / 64] = 1 << (index % 64);
        set
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    /// In ascending order.
    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        let bits = |(index, word): (usize, u64)| {
            let without_lowest = |&rest: &u64| (rest != 0).then(|| rest & (rest - 1));
            let rests = std::iter::successors(Some(word), without_lowest).filter(|&rest| rest != 0);
            rests.map(move |rest| index * 64 + rest.trailing_zeros() as usize)
        };
        self.0.into_iter().enumerate().flat_map(bits)
    }
}

/// A run of values in the array.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Operand {
    pub(crate) start: usize,
    pub(crate) len: usize,
    pub(crate) shape: Shape,
}

impl Operand {
    pub(crate) fn range(self) -> Range<usize> {
        self.start..self.start + self.len
    }

    pub(crate) fn shape(self) -> Shape {
        self.shape
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    /// An operand of one value is paired with each of the other's.
    Binary(Operator, Operand, Operand),
    /// The sum of raw counts. They are whole numbers, so the order of addition does not matter.
    Total(Operand),
    /// Reduces each run of neighbouring values to one.
    Reduce(Reduction, Operand),
    /// Picks values out of the array.
    Gather(Vec<u32>),
}

/// A hardware event that compiled counters need.
#[derive(Debug, Clone)]
pub struct Input {
    pub(crate) name: String,
    pub(crate) block_name: String,
    pub(crate) block: Block,
    pub(crate) number: u32,
    pub(crate) accumulation: Option<Accumulation>,
    pub(crate) values: Operand,
}

impl Input {
    /// The event's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How it is added up over time, if it is.
    pub fn accumulation(&self) -> Option<Accumulation> {
        self.accumulation
    }

    /// The dimensions of its values.
    pub fn shape(&self) -> Shape {
        self.block.shape
    }
}

/// A counter that was asked for.
#[derive(Debug, Clone)]
pub(crate) struct Output {
    pub(crate) name: String,
    /// For `SQ_ACCUM_PREV` and its kin, the counter that must be named just before.
    pub(crate) follows: Option<String>,
    pub(crate) values: Operand,
    pub(crate) inputs: InputSet,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Program {
    pub(crate) inputs: Vec<Input>,
    pub(crate) outputs: Vec<Output>,
    pub(crate) array_len: usize,
    /// Each number, and its place in the array.
    pub(crate) constants: Vec<(f64, usize)>,
    pub(crate) instructions: Vec<(Operation, Range<usize>)>,
}

impl Program {
    /// The array before evaluation.
    pub(crate) fn array(&self) -> Vec<f64> {
        let mut array = vec![0.0; self.array_len];
        self.constants.iter().for_each(|&(number, place)| array[place] = number);
        array
    }

    pub(crate) fn run(&self, array: &mut [f64]) {
        for (operation, target) in &self.instructions {
            let (earlier, later) = array.split_at_mut(target.start);
            let results = &mut later[..target.len()];
            match *operation {
                Operation::Binary(operator, left, right) => {
                    let (left, right) = (&earlier[left.range()], &earlier[right.range()]);
                    match operator {
                        Operator::Add => pair(left, right, results, |a, b| a + b),
                        Operator::Subtract => pair(left, right, results, |a, b| a - b),
                        Operator::Multiply => pair(left, right, results, |a, b| a * b),
                        Operator::Divide => pair(left, right, results, divide),
                    }
                }
                Operation::Total(source) => results[0] = total(&earlier[source.range()]),
                Operation::Reduce(reduction, source) => {
                    let runs = earlier[source.range()].chunks_exact(source.len / results.len());
                    results
                        .iter_mut()
                        .zip(runs)
                        .for_each(|(result, run)| *result = reduce(reduction, run));
                }
                Operation::Gather(ref picks) => {
                    results
                        .iter_mut()
                        .zip(picks)
                        .for_each(|(result, &pick)| *result = earlier[pick as usize]);
                }
            }
        }
    }
}

fn divide(dividend: f64, divisor: f64) -> f64 {
    if divisor == 0.0 && !dividend.is_nan() { 0.0 } else { dividend / divisor }
}

fn pair(left: &[f64], right: &[f64], results: &mut [f64], apply: impl Fn(f64, f64) -> f64) {
    match (left, right) {
        (&[a], _) => results.iter_mut().zip(right).for_each(|(result, &b)| *result = apply(a, b)),
        (_, &[b]) => results.iter_mut().zip(left).for_each(|(result, &a)| *result = apply(a, b)),
        _ => results
            .iter_mut()
            .zip(left.iter().zip(right))
            .for_each(|(result, (&a, &b))| *result = apply(a, b)),
    }
}

fn total(counts: &[f64]) -> f64 {
    let (rows, rest) = counts.as_chunks::<8>();
    let mut sums = [0.0; 8];
    for row in rows {
        sums.iter_mut().zip(row).for_each(|(sum, count)| *sum += count);
    }
    sums.iter().chain(rest).sum()
}

fn reduce(reduction: Reduction, values: &[f64]) -> f64 {
    let values = values.iter().copied();
    match reduction {
        // `f64::min` and `f64::max` would pass over a value that is unavailable.
        Reduction::Minimum | Reduction::Maximum if values.clone().any(f64::is_nan) => f64::NAN,
        Reduction::Sum => values.sum(),
        Reduction::Average => values.clone().sum::<f64>() / values.len() as f64,
        Reduction::Minimum => values.fold(f64::NAN, f64::min),
        Reduction::Maximum => values.fold(f64::NAN, f64::max),
    }
}

/// Computes counters from raw values that came from anywhere, such as an earlier run.
///
/// Made by [`Counters::compile`](crate::Counters::compile). Evaluation does not allocate. A value
/// that is NaN is unavailable, and so is everything computed from it.
#[derive(Debug, Clone)]
pub struct Evaluator {
    program: Program,
    array: Vec<f64>,
}

impl Evaluator {
    pub(crate) fn new(program: Program) -> Self {
        Self { array: program.array(), program }
    }

    /// The hardware events that the counters need.
    pub fn inputs(&self) -> &[Input] {
        &self.program.inputs
    }

    /// Lets `fill` write each input's values, in the order of [`Shape::positions`]. They start as zeros.
    pub fn set_inputs(&mut self, mut fill: impl FnMut(&Input, &mut [f64])) {
        for input in &self.program.inputs {
            fill(input, &mut self.array[input.values.range()]);
        }
    }

    /// Each counter's name, dimensions and values, in the order asked for.
    pub fn evaluate(&mut self) -> impl ExactSizeIterator<Item = (&str, Shape, &[f64])> {
        self.program.run(&mut self.array);
        let outputs = self.program.outputs.iter();
        outputs.map(|output| {
            (output.name.as_str(), output.values.shape, &self.array[output.values.range()])
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_unavailable_value_makes_every_reduction_unavailable() {
        use Reduction::*;
        for (reduction, expected) in [(Sum, 6.0), (Average, 2.0), (Minimum, 1.0), (Maximum, 3.0)] {
            let values = [2.0, 3.0, 1.0];
            assert_eq!(reduce(reduction, &values), expected);
            for wrapped in 0..values.len() {
                let mut values = values;
                values[wrapped] = f64::NAN;
                assert!(reduce(reduction, &values).is_nan(), "{reduction:?} of {values:?}");
            }
        }
    }
}
