//! The grammar of types and template arguments.

use std::mem;

use super::parser::Parser;
use super::tree::Part::{Text, Whole};
use super::tree::{Id, Node};

#[rustfmt::skip]
const BUILTIN: &[(&str, &str)] = &[
    ("v", "void"), ("w", "wchar_t"), ("b", "bool"), ("c", "char"), ("a", "signed char"),
    ("h", "unsigned char"), ("s", "short"), ("t", "unsigned short"), ("i", "int"),
    ("j", "unsigned int"), ("l", "long"), ("m", "unsigned long"), ("x", "long long"),
    ("y", "unsigned long long"), ("n", "__int128"), ("o", "unsigned __int128"), ("f", "float"),
    ("d", "double"), ("e", "long double"), ("g", "__float128"), ("z", "..."),
    ("Da", "auto"), ("Dc", "decltype(auto)"), ("Dd", "decimal64"), ("De", "decimal128"),
    ("Df", "decimal32"), ("Dh", "half"), ("Di", "char32_t"), ("Ds", "char16_t"), ("Du", "char8_t"),
    ("Dn", "decltype(nullptr)"), ("DF16b", "std::bfloat16_t"), ("DF16_", "_Float16"),
    ("DF32_", "_Float32"), ("DF64_", "_Float64"), ("DF128_", "_Float128"), ("DF32x", "_Float32x"),
    ("DF64x", "_Float64x"),
];

impl Parser<'_> {
    pub(super) fn type_(&mut self) -> Option<Id> {
        match self.choose(BUILTIN) {
            Some(name) => Some(self.add(Node::Builtin(name))),
            None => self.deeper(Self::compound_type),
        }
    }

    fn compound_type(&mut self) -> Option<Id> {
        let id = match self.peek()? {
            b'r' | b'V' | b'K' | b'F' => self.qualified_type()?,
            b'D' if self.at(&["Do", "DO"]) => self.qualified_type()?,
            b'N' | b'Z' | b'S' | b'L' | b'0'..=b'9' => match self.name()? {
                name if name.is_substitution => return Some(name.id),
                name => name.id,
            },
            b'T' => {
                let parameter = self.template_parameter()?;
                if self.in_conversion || !self.at(&["I"]) {
                    parameter
                } else {
                    self.remember(parameter);
                    self.with_any_arguments(parameter)?
                }
            }
            b'D' | b'U' | b'u' | b'C' => self.extended_type()?,
            _ => self.derived_type()?,
        };
        Some(self.remember(id))
    }

    /// In the order in which they are printed.
    pub(super) fn qualifiers(&mut self) -> Vec<&'static str> {
        let all = [("r", " restrict"), ("V", " volatile"), ("K", " const")];
        let mut present: Vec<_> = all.into_iter().filter_map(|one| self.choose(&[one])).collect();
        present.reverse();
        present
    }

    fn qualified_type(&mut self) -> Option<Id> {
        let present = self.qualifiers();
        if !self.at(&["F", "Do", "DO"]) {
            let inner = self.type_()?;
            return Some(
                present.into_iter().fold(inner, |id, text| self.add(Node::Qualified(id, text))),
            );
        }
        let mut qualifiers = Vec::new();
        if self.eat("Do") {
            qualifiers.push(Text(" noexcept"));
        } else if self.eat("DO") {
            qualifiers.extend([Text(" noexcept("), Whole(self.expression()?), Text(")")]);
            self.expect("E")?;
        }
        qualifiers.extend(present.into_iter().map(Text));
        self.choose(&[("FY", ()), ("F", ())])?;
        let (result, parameters) = (Some(self.type_()?), self.parameters()?);
        qualifiers.push(Text(self.choose(&[("RE", " &"), ("OE", " &&"), ("E", "")])?));
        Some(self.add(Node::Function { result, parameters, qualifiers }))
    }

    pub(super) fn parameters(&mut self) -> Option<Id> {
        let mut types = vec![self.type_()?];
        while !self.rest.is_empty() && !self.at(&["E", ".", "Q", "RE", "OE"]) {
            types.push(self.type_()?);
        }
        if matches!(types[..], [only] if matches!(self.nodes[only], Node::Builtin("void"))) {
            types.clear();
        }
        Some(self.add(Node::List(types)))
    }

    fn derived_type(&mut self) -> Option<Id> {
        let node = match self.take(1)? {
            "P" => Node::Pointer(self.type_()?),
            code @ ("R" | "O") => Node::Reference { to: self.type_()?, rvalue: code == "O" },
            "M" => Node::MemberPointer { class: self.type_()?, member: self.type_()? },
            "A" if self.eat("_") => Node::Array { length: None, element: self.type_()? },
            "A" => Node::Array { length: Some(self.extent()?), element: self.type_()? },
            _ => return None,
        };
        Some(self.add(node))
    }

    fn extent(&mut self) -> Option<Id> {
        let extent = match self.digits() {
            "" => self.expression()?,
            digits => self.word(digits),
        };
        self.expect("_").map(|()| extent)
    }

    fn extended_type(&mut self) -> Option<Id> {
        let parts = match self.take(if self.at(&["D"]) { 2 } else { 1 })? {
            "Dp" => return self.type_().map(|pattern| self.add(Node::Expansion(pattern))),
            "u" => return self.source_name().and_then(|name| self.with_any_arguments(name)),
            "Dt" | "DT" => {
                let expression = self.expression()?;
                self.expect("E")?;
                vec![Text("decltype ("), Whole(expression), Text(")")]
            }
            "Dv" => {
                self.eat("_");
                let length = self.extent()?;
                vec![Whole(self.type_()?), Text(" __vector("), Whole(length), Text(")")]
            }
            "DB" => vec![Text("_BitInt("), Whole(self.extent()?), Text(")")],
            "DU" => vec![Text("unsigned _BitInt("), Whole(self.extent()?), Text(")")],
            "C" => vec![Whole(self.type_()?), Text(" _Complex")],
            // A vendor's qualifier, such as an address space.
            "U" => {
                let qualifier = self.source_name()?;
                let qualifier = self.with_any_arguments(qualifier)?;
                vec![Whole(self.type_()?), Text(" "), Whole(qualifier)]
            }
            _ => return None,
        };
        Some(self.phrase(&parts))
    }

    pub(super) fn template_parameter(&mut self) -> Option<Id> {
        self.expect("T")?;
        if self.eat("L") {
            self.index(10)?;
        }
        self.index(10).map(|index| self.add(Node::TemplateParameter(index)))
    }

    pub(super) fn with_any_arguments(&mut self, name: Id) -> Option<Id> {
        if !self.at(&["I"]) {
            return Some(name);
        }
        self.template_arguments().map(|arguments| self.add(Node::Template { name, arguments }))
    }

    pub(super) fn template_arguments(&mut self) -> Option<Id> {
        self.choose(&[("I", ()), ("J", ())])?;
        let outside = (self.class_name, mem::take(&mut self.in_conversion));
        let arguments = self.deeper(|this| this.list("E", Self::template_argument));
        (self.class_name, self.in_conversion) = outside;
        arguments
    }

    pub(super) fn template_argument(&mut self) -> Option<Id> {
        while self.at_parameter_declaration() {
            self.parameter_declaration()?;
        }
        let argument = match self.peek()? {
            b'X' => {
                self.take(1);
                self.expression().filter(|_| self.eat("E"))?
            }
            b'L' => self.expression()?,
            b'I' | b'J' => self.template_arguments()?,
            _ => self.type_()?,
        };
        self.skip_constraint().map(|()| argument)
    }

    pub(super) fn at_parameter_declaration(&self) -> bool {
        self.at(&["Ty", "Tk", "Tn", "Tt", "Tp"])
    }

    /// What stands before a template parameter's name, and the letter that names its kind.
    pub(super) fn parameter_declaration(&mut self) -> Option<(Id, &'static str)> {
        Some(match self.take(2)? {
            "Ty" => (self.word("typename"), "T"),
            "Tk" => (self.name()?.id, "T"),
            "Tn" => (self.type_()?, "N"),
            "Tt" => {
                let inner = self
                    .deeper(|this| this.list("E", |this| Some(this.parameter_declaration()?.0)))?;
                (self.phrase(&[Text("template<"), Whole(inner), Text("> class")]), "TT")
            }
            "Tp" => {
                let (inner, kind) = self.deeper(Self::parameter_declaration)?;
                (self.phrase(&[Whole(inner), Text("...")]), kind)
            }
            _ => return None,
        })
    }

    /// A `requires` clause tells overloads apart, but is no part of a name as people use it.
    pub(super) fn skip_constraint(&mut self) -> Option<()> {
        if self.eat("Q") {
            self.expression()?;
        }
        Some(())
    }
}
