//! The grammar of names, and of the functions and data that have them.

use std::mem;

use super::expressions::OPERATORS;
use super::parser::Parser;
use super::tree::Part::{self, Number, Text, Whole};
use super::tree::{Id, Node};

/// Each with its short spelling, its class, and the arguments that the short spelling hides.
const STANDARD: &[(&str, [&str; 3])] = &[
    ("Sa", ["allocator", "allocator", ""]),
    ("Sb", ["basic_string", "basic_string", ""]),
    ("Ss", ["string", "basic_string", "<char, std::char_traits<char>, std::allocator<char> >"]),
    ("Si", ["istream", "basic_istream", "<char, std::char_traits<char> >"]),
    ("So", ["ostream", "basic_ostream", "<char, std::char_traits<char> >"]),
    ("Sd", ["iostream", "basic_iostream", "<char, std::char_traits<char> >"]),
];

const OF_A_TYPE: &[(&str, &str)] = &[
    ("TV", "vtable for "),
    ("TT", "VTT for "),
    ("TI", "typeinfo for "),
    ("TS", "typeinfo name for "),
];
const OF_A_VARIABLE: &[(&str, &str)] = &[
    ("GV", "guard variable for "),
    ("TH", "TLS init function for "),
    ("TW", "TLS wrapper function for "),
];
/// Each with the number of offsets before the function.
const OF_A_FUNCTION: &[(&str, (&str, usize))] = &[
    ("Thn", ("non-virtual thunk to ", 1)),
    ("Th", ("non-virtual thunk to ", 1)),
    ("Tv", ("virtual thunk to ", 2)),
    ("GTt", ("transaction clone for ", 0)),
];

/// A name, and what it says of the function type that may follow.
#[derive(Default)]
pub(super) struct Name<'a> {
    pub id: Id,
    pub is_substitution: bool,
    template_arguments: Option<Id>,
    /// A constructor, destructor or conversion.
    never_has_result: bool,
    qualifiers: Vec<Part<'a>>,
}

impl<'a> Parser<'a> {
    pub(super) fn symbol(&mut self) -> Option<Id> {
        let mut parts = vec![Whole(self.encoding(true)?)];
        while !self.rest.is_empty() {
            let start = self.rest;
            self.expect(".")?;
            self.take_while(|c| matches!(c, 'a'..='z' | '0'..='9' | '_')).chars().next()?;
            while matches!(self.rest.as_bytes(), [b'.', b'0'..=b'9', ..]) {
                self.take(1);
                self.digits();
            }
            parts.extend([" [clone ", start.strip_suffix(self.rest)?, "]"].map(Text));
        }
        Some(self.phrase(&parts))
    }

    pub(super) fn encoding(&mut self, show_result: bool) -> Option<Id> {
        self.deeper(|this| match this.peek()? {
            b'T' | b'G' => this.special_name(),
            _ => this.function_or_data(show_result),
        })
    }

    fn function_or_data(&mut self, show_result: bool) -> Option<Id> {
        let Name { id: name, template_arguments, never_has_result, qualifiers, .. } =
            self.name()?;
        if matches!(self.peek(), None | Some(b'E' | b'.')) {
            return Some(name);
        }
        let has_result = template_arguments.is_some() && !never_has_result;
        let result = if has_result { Some(self.type_()?).filter(|_| show_result) } else { None };
        let parameters = self.parameters()?;
        self.skip_constraint()?;
        let function = self.add(Node::Function { result, parameters, qualifiers });
        Some(self.add(Node::Declaration { name, function, template_arguments }))
    }

    fn special_name(&mut self) -> Option<Id> {
        let (text, subject) = if let Some(text) = self.choose(OF_A_TYPE) {
            (text, self.type_()?)
        } else if let Some(text) = self.choose(OF_A_VARIABLE) {
            (text, self.name()?.id)
        } else if self.eat("TA") {
            ("template parameter object for ", self.template_argument()?)
        } else {
            let (text, offsets) = self.choose(OF_A_FUNCTION)?;
            for _ in 0..offsets {
                self.eat("n");
                self.index(10)?;
            }
            (text, self.encoding(true)?)
        };
        Some(self.phrase(&[Text(text), Whole(subject)]))
    }

    pub(super) fn name(&mut self) -> Option<Name<'a>> {
        if self.eat("N") {
            let mut qualifiers: Vec<_> = self.qualifiers().into_iter().map(Text).collect();
            qualifiers.extend(self.choose(&[("R", " &"), ("O", " &&")]).map(Text));
            return Some(Name { qualifiers, ..self.components(true)? });
        }
        if self.eat("Z") {
            return self.deeper(Self::local_name);
        }
        let name = if self.eat("St") {
            let scope = self.word("std");
            self.unqualified_name(Some(scope))?
        } else if self.at(&["S"]) {
            Name { id: self.substitution()?, is_substitution: true, ..Name::default() }
        } else {
            self.unqualified_name(None)?
        };
        if !self.at(&["I"]) {
            return Some(name);
        }
        if !name.is_substitution {
            self.remember(name.id);
        }
        self.instantiated(name)
    }

    /// The parts of a nested name, and the `E` after them.
    pub(super) fn components(&mut self, remembered: bool) -> Option<Name<'a>> {
        let mut so_far: Option<Name<'a>> = None;
        loop {
            let plain = |id, is_substitution| Name { id, is_substitution, ..Name::default() };
            let name = match (self.peek()?, so_far) {
                (b'S', None) if self.eat("St") => plain(self.word("std"), true),
                (b'S', None) => plain(self.substitution()?, true),
                (b'T', None) => plain(self.template_parameter()?, false),
                (b'D', None) if self.at(&["Dt", "DT"]) => plain(self.type_()?, true),
                (b'I', Some(name)) => self.instantiated(name)?,
                (_, scope) => self.unqualified_name(scope.map(|name| name.id))?,
            };
            if self.eat("E") {
                return Some(name);
            }
            // This follows a variable whose initializer holds what is named next.
            self.eat("M");
            if remembered && !name.is_substitution {
                self.remember(name.id);
            }
            so_far = Some(name);
        }
    }

    fn instantiated(&mut self, name: Name<'a>) -> Option<Name<'a>> {
        let arguments = self.template_arguments()?;
        let id = self.add(Node::Template { name: name.id, arguments });
        Some(Name { id, template_arguments: Some(arguments), is_substitution: false, ..name })
    }

    fn local_name(&mut self) -> Option<Name<'a>> {
        let mut parts = vec![Whole(self.encoding(false)?), Text("::")];
        self.expect("E")?;
        if self.eat("d") {
            parts.extend([Text("{default arg#"), Number(self.index(10)? + 1), Text("}::")]);
        }
        let entity = match self.eat("s") {
            true => Name { id: self.word("string literal"), ..Name::default() },
            false => self.name()?,
        };
        self.skip_discriminator();
        parts.push(Whole(entity.id));
        Some(Name { id: self.phrase(&parts), is_substitution: false, ..entity })
    }

    fn skip_discriminator(&mut self) {
        if self.eat("__") {
            self.index(10);
        } else if self.eat("_") {
            self.digits();
        }
    }

    pub(super) fn unqualified_name(&mut self, scope: Option<Id>) -> Option<Name<'a>> {
        let never_has_result = self.at(&["C", "D", "cv"]);
        let mut id = match self.peek()? {
            b'0'..=b'9' => self.source_name()?,
            b'L' => {
                self.take(1);
                self.source_name().inspect(|_| self.skip_discriminator())?
            }
            b'C' | b'D' => self.constructor_or_destructor()?,
            b'U' => self.unnamed_type()?,
            _ => self.operator_name()?,
        };
        while self.eat("B") {
            let tag = self.identifier()?;
            id = self.phrase(&[Whole(id), Text("[abi:"), Text(tag), Text("]")]);
        }
        let id = scope.map_or(id, |scope| self.add(Node::Scoped(scope, id)));
        Some(Name { id, never_has_result, ..Name::default() })
    }

    pub(super) fn identifier(&mut self) -> Option<&'a str> {
        let length = self.digits().parse().ok().filter(|&length| length > 0)?;
        self.take(length)
    }

    pub(super) fn source_name(&mut self) -> Option<Id> {
        let name = self.identifier()?;
        let anonymous = name.starts_with("_GLOBAL__N");
        self.class_name = Some(self.word(if anonymous { "(anonymous namespace)" } else { name }));
        self.class_name
    }

    fn constructor_or_destructor(&mut self) -> Option<Id> {
        let (sign, inherited) =
            self.choose(&[("CI", ("", true)), ("C", ("", false)), ("D", ("~", false))])?;
        self.take(1)?.parse::<u8>().ok()?;
        if inherited {
            self.type_()?;
        }
        Some(self.phrase(&[Text(sign), Whole(self.class_name?)]))
    }

    fn unnamed_type(&mut self) -> Option<Id> {
        let kind = if self.eat("Ut") { self.word("unnamed type") } else { self.lambda()? };
        let number = self.index(10)? + 1;
        Some(self.phrase(&[Text("{"), Whole(kind), Text("#"), Number(number), Text("}")]))
    }

    fn lambda(&mut self) -> Option<Id> {
        self.expect("Ul")?;
        let (mut declared, mut parts) = (Vec::new(), vec![Text("lambda")]);
        while self.at_parameter_declaration() {
            let (declaration, kind) = self.parameter_declaration()?;
            parts.extend([Text(if declared.is_empty() { "<" } else { ", " }), Whole(declaration)]);
            parts.extend([Text(" $"), Text(kind), Number(declared.len())]);
            declared.push(kind);
        }
        self.skip_constraint()?;
        parts.extend([
            Text(if declared.is_empty() { "(" } else { ">(" }),
            Whole(self.parameters()?),
            Text(")"),
        ]);
        self.skip_constraint()?;
        self.expect("E")?;
        let signature = self.phrase(&parts);
        Some(self.add(Node::Lambda { declared, signature }))
    }

    fn operator_name(&mut self) -> Option<Id> {
        self.eat("on");
        if self.eat("cv") {
            let before = mem::replace(&mut self.in_conversion, true);
            let to = self.type_()?;
            self.in_conversion = before;
            return Some(self.add(Node::Conversion(to)));
        }
        if self.eat("li") {
            let suffix = self.identifier()?;
            return Some(self.phrase(&[Text("operator\"\" "), Text(suffix)]));
        }
        let (sign, _) = self.choose(OPERATORS)?;
        let space = if sign.starts_with(char::is_alphabetic) { " " } else { "" };
        Some(self.phrase(&["operator", space, sign.trim_end()].map(Text)))
    }

    fn substitution(&mut self) -> Option<Id> {
        if let Some([short, class, arguments]) = self.choose(STANDARD) {
            self.class_name = Some(self.word(class));
            let parts = match self.at(&["C", "D0", "D1", "D2"]) {
                true => ["std::", class, arguments],
                false => ["std::", short, ""],
            };
            return Some(self.phrase(&parts.map(Text)));
        }
        self.expect("S")?;
        let index = self.index(36)?;
        self.substitutions.get(index).copied()
    }
}
