//! The state of reading one symbol. `None` from any step means that it is not a C++ symbol.

use super::tree::{Id, Node, Part};

/// The parser runs on the profiled program's threads, whose stacks may be small.
const DEEPEST: usize = 128;

pub(super) struct Parser<'a> {
    pub rest: &'a str,
    pub nodes: Vec<Node<'a>>,
    pub substitutions: Vec<Id>,
    /// What a constructor or destructor would be called here.
    pub class_name: Option<Id>,
    /// Template arguments after the type of a conversion are the operator's.
    pub in_conversion: bool,
    /// Older compilers wrote a dependent name's qualifier as a type, with no `E` after it.
    pub old_qualifiers: bool,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn new(rest: &'a str, old_qualifiers: bool) -> Self {
        let (nodes, substitutions) = Default::default();
        let (class_name, in_conversion, depth) = Default::default();
        Self { rest, nodes, substitutions, class_name, in_conversion, old_qualifiers, depth }
    }

    pub(super) fn peek(&self) -> Option<u8> {
        self.rest.bytes().next()
    }

    pub(super) fn at(&self, prefixes: &[&str]) -> bool {
        prefixes.iter().any(|prefix| self.rest.starts_with(prefix))
    }

    pub(super) fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    pub(super) fn expect(&mut self, prefix: &str) -> Option<()> {
        self.eat(prefix).then_some(())
    }

    /// The meaning of whichever of these codes comes next.
    pub(super) fn choose<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|(code, _)| self.eat(code)).map(|&(_, meaning)| meaning)
    }

    pub(super) fn take(&mut self, length: usize) -> Option<&'a str> {
        let taken;
        (taken, self.rest) = self.rest.split_at_checked(length)?;
        Some(taken)
    }

    pub(super) fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let length = self.rest.find(|character| !wanted(character)).unwrap_or(self.rest.len());
        self.take(length).unwrap_or_default()
    }

    pub(super) fn digits(&mut self) -> &'a str {
        self.take_while(|character| character.is_ascii_digit())
    }

    /// `_` is 0, `0_` is 1, and so on.
    pub(super) fn index(&mut self, radix: u32) -> Option<usize> {
        let digits = self.take_while(|digit| digit.is_digit(radix));
        self.expect("_")?;
        match digits {
            "" => Some(0),
            _ => Some(u32::from_str_radix(digits, radix).ok()? as usize + 1),
        }
    }

    pub(super) fn add(&mut self, node: Node<'a>) -> Id {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub(super) fn word(&mut self, text: &'a str) -> Id {
        self.add(Node::Name(vec![Part::Text(text)]))
    }

    pub(super) fn phrase(&mut self, parts: &[Part<'a>]) -> Id {
        self.add(Node::Phrase(parts.to_vec()))
    }

    /// Makes a node one that the rest of the symbol can refer to.
    pub(super) fn remember(&mut self, id: Id) -> Id {
        self.substitutions.push(id);
        id
    }

    /// Items up to `end`, which is taken too.
    pub(super) fn list(&mut self, end: &str, item: fn(&mut Self) -> Option<Id>) -> Option<Id> {
        let mut items = Vec::new();
        while !self.eat(end) {
            items.push(item(self)?);
        }
        Some(self.add(Node::List(items)))
    }

    pub(super) fn deeper<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let result = (self.depth <= DEEPEST).then(|| read(self))?;
        self.depth -= 1;
        result
    }
}
