//! Turns a formula into steps in postfix order, so that nothing later has to recurse over it.

use crate::shape::MAX_EXTENT;
use crate::{Accumulation, Dimension};

const MAX_BYTES: usize = 64 << 10;
const MAX_NESTING: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Operator {
    pub(crate) fn symbol(self) -> char {
        match self {
            Self::Add => '+',
            Self::Subtract => '-',
            Self::Multiply => '*',
            Self::Divide => '/',
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Reduction {
    Sum,
    Average,
    Minimum,
    Maximum,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Step<'a> {
    Number(f64),
    /// A counter, or with an index one of its instances.
    Name(&'a str, Option<usize>),
    Accumulate(&'a str, Accumulation),
    Binary(Operator),
    /// Over the given dimensions, or over all.
    Reduce(Reduction, Option<Vec<Dimension>>),
    /// Keeps the coordinates whose bits are set.
    Select(Dimension, u64),
}

#[derive(Debug, PartialEq)]
pub(crate) struct SyntaxError {
    pub(crate) offset: usize,
    pub(crate) message: String,
}

type Parsed<T = ()> = Result<T, SyntaxError>;

/// The steps of `formula`, each with its byte offset.
pub(crate) fn parse(formula: &str) -> Parsed<Vec<(usize, Step<'_>)>> {
    if formula.len() > MAX_BYTES {
        return Err(SyntaxError {
            offset: 0,
            message: format!("the formula is longer than {MAX_BYTES} bytes"),
        });
    }
    let mut parser = Parser { formula, rest: formula, nesting: 0, steps: Vec::new() };
    parser.advance(0);
    parser.sum()?;
    if parser.rest.is_empty() { Ok(parser.steps) } else { Err(parser.expected("an operator")) }
}

pub(crate) fn is_name(text: &str) -> bool {
    !text.is_empty() && name_length(text) == text.len()
}

fn name_length(text: &str) -> usize {
    if text.starts_with(|first: char| first.is_ascii_digit()) {
        return 0;
    }
    text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count()
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

struct Parser<'a> {
    formula: &'a str,
    /// Starts at a token.
    rest: &'a str,
    nesting: usize,
    steps: Vec<(usize, Step<'a>)>,
}

impl<'a> Parser<'a> {
    fn sum(&mut self) -> Parsed {
        self.chain([Operator::Add, Operator::Subtract], Self::product)
    }

    fn product(&mut self) -> Parsed {
        self.chain([Operator::Multiply, Operator::Divide], Self::nested_operand)
    }

    fn chain(&mut self, operators: [Operator; 2], operand: fn(&mut Self) -> Parsed) -> Parsed {
        operand(self)?;
        loop {
            let offset = self.offset();
            let Some(operator) = operators.into_iter().find(|operator| self.eat(operator.symbol()))
            else {
                return Ok(());
            };
            operand(self)?;
            self.steps.push((offset, Step::Binary(operator)));
        }
    }

    fn nested_operand(&mut self) -> Parsed {
        if self.nesting > MAX_NESTING {
            return Err(self.error(format!("the formula is nested more than {MAX_NESTING} deep")));
        }
        self.nesting += 1;
        self.operand()?;
        self.nesting -= 1;
        Ok(())
    }

    fn operand(&mut self) -> Parsed {
        let offset = self.offset();
        if self.eat('(') {
            self.sum()?;
            return self.require(')');
        }
        let step = if self.eat('-') {
            self.steps.push((offset, Step::Number(0.0)));
            self.nested_operand()?;
            Step::Binary(Operator::Subtract)
        } else if self.rest.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
            Step::Number(self.number()?)
        } else {
            let name = self.name("a number, a counter or '('")?;
            if self.eat('(') {
                return self.call(name, offset);
            }
            let index = self
                .eat('[')
                .then(|| self.index().and_then(|index| self.require(']').map(|()| index)));
            Step::Name(name, index.transpose()?)
        };
        self.steps.push((offset, step));
        Ok(())
    }

    fn call(&mut self, function: &str, offset: usize) -> Parsed {
        match function.to_ascii_lowercase().as_str() {
            "reduce" => self.reduce(offset)?,
            "select" => self.select()?,
            "accumulate" => self.accumulate()?,
            _ => {
                let message = format!(
                    "there is no function {function}; there are reduce, select and accumulate"
                );
                return Err(SyntaxError { offset, message });
            }
        }
        self.require(')')
    }

    fn reduce(&mut self, offset: usize) -> Parsed {
        use Reduction::*;
        self.sum()?;
        self.require(',')?;
        let names =
            [("sum", Sum), ("avr", Average), ("avg", Average), ("min", Minimum), ("max", Maximum)];
        let reduction = self.keyword("sum, avr, min or max", names)?;
        let mut dimensions = None;
        if self.eat(',') {
            let chosen = dimensions.insert(Vec::new());
            self.list(|parser| parser.dimension().map(|dimension| chosen.extend(dimension)))?;
        }
        self.steps.push((offset, Step::Reduce(reduction, dimensions)));
        Ok(())
    }

    fn select(&mut self) -> Parsed {
        self.sum()?;
        self.require(',')?;
        self.list(|parser| {
            let offset = parser.offset();
            let dimension = parser.dimension()?;
            parser.require('=')?;
            let mut mask = 0u64;
            parser.list(|parser| {
                let first = parser.coordinate(0)?;
                let last = if parser.eat(':') { parser.coordinate(first)? } else { first };
                mask |= (first..=last).fold(0, |bits, coordinate| bits | 1 << coordinate);
                Ok(())
            })?;
            match dimension {
                Some(dimension) => parser.steps.push((offset, Step::Select(dimension, mask))),
                None if mask == 1 => {}
                None => {
                    return Err(SyntaxError {
                        offset,
                        message: "no counter varies along this dimension".into(),
                    });
                }
            }
            Ok(())
        })
    }

    fn accumulate(&mut self) -> Parsed {
        let offset = self.offset();
        let name = self.name("an event of the SQ block")?;
        self.require(',')?;
        let (low, high) = (Some(Accumulation::LowResolution), Some(Accumulation::HighResolution));
        let kind = self.keyword(
            "HIGH_RES, LOW_RES or NONE",
            [("HIGH_RES", high), ("LOW_RES", low), ("NONE", None)],
        )?;
        self.steps.push((
            offset,
            kind.map_or(Step::Name(name, None), |kind| Step::Accumulate(name, kind)),
        ));
        Ok(())
    }

    /// `None` for the dimensions that AMD's formulas may name but no counter has.
    fn dimension(&mut self) -> Parsed<Option<Dimension>> {
        let real = Dimension::ALL.iter().map(|&dimension| (dimension.name(), Some(dimension)));
        let names = real.chain([("DIMENSION_AID", None), ("DIMENSION_AGENT", None)]);
        self.keyword("DIMENSION_XCC, _INSTANCE, _SHADER_ENGINE, _SHADER_ARRAY or _WGP", names)
    }

    fn list(&mut self, mut item: impl FnMut(&mut Self) -> Parsed) -> Parsed {
        self.require('[')?;
        item(self)?;
        while self.eat(',') {
            item(self)?;
        }
        self.require(']')
    }

    fn keyword<T>(
        &mut self,
        what: &str,
        choices: impl IntoIterator<Item = (&'static str, T)>,
    ) -> Parsed<T> {
        let word = &self.rest[..name_length(self.rest)];
        let choice = choices.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        let (_, value) = choice.ok_or_else(|| self.expected(what))?;
        self.advance(word.len());
        Ok(value)
    }

    fn name(&mut self, what: &str) -> Parsed<&'a str> {
        match name_length(self.rest) {
            0 => Err(self.expected(what)),
            length => Ok(self.advance(length)),
        }
    }

    fn number(&mut self) -> Parsed<f64> {
        let mut length =
            self.rest.bytes().take_while(|byte| byte.is_ascii_digit() || *byte == b'.').count();
        if let Some(exponent) = self.rest[length..].strip_prefix(['e', 'E']) {
            let unsigned = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
            length = self.rest.len() - unsigned.len() + digits(unsigned);
        }
        let text = &self.rest[..length];
        let number = text.parse().ok().filter(|number: &f64| number.is_finite());
        let number = number.ok_or_else(|| self.error(format!("{text} is not a number")))?;
        self.advance(length);
        Ok(number)
    }

    fn index(&mut self) -> Parsed<usize> {
        let length = digits(self.rest);
        let index = self.rest[..length].parse().map_err(|_| self.expected("an index"))?;
        self.advance(length);
        Ok(index)
    }

    fn coordinate(&mut self, least: usize) -> Parsed<usize> {
        let offset = self.offset();
        match self.index()? {
            index if (least..MAX_EXTENT).contains(&index) => Ok(index),
            _ => Err(SyntaxError {
                offset,
                message: format!("expected an index from {least} to {}", MAX_EXTENT - 1),
            }),
        }
    }

    fn eat(&mut self, symbol: char) -> bool {
        let found = self.rest.starts_with(symbol);
        if found {
            self.advance(1);
        }
        found
    }

    fn require(&mut self, symbol: char) -> Parsed {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("'{symbol}'"))) }
    }

    /// Takes a token, and the space and `//` comments after it.
    fn advance(&mut self, length: usize) -> &'a str {
        let (token, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        while self.rest.starts_with("//") {
            self.rest = self.rest.split_once('\n').map_or("", |(_, next)| next.trim_start());
        }
        token
    }

    fn offset(&self) -> usize {
        self.formula.len() - self.rest.len()
    }

    fn error(&self, message: String) -> SyntaxError {
        SyntaxError { offset: self.offset(), message }
    }

    fn expected(&self, what: &str) -> SyntaxError {
        let length =
            self.rest.ceil_char_boundary(name_length(self.rest).max(digits(self.rest)).max(1));
        match &self.rest[..length] {
            "" => self.error(format!("expected {what}, but the formula ends")),
            found => self.error(format!("expected {what}, found '{found}'")),
        }
    }
}
