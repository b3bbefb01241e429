//! The grammar of expressions, as in template arguments and `decltype`.

use super::parser::Parser;
use super::tree::Part::{self, Number, Operand, Text, Whole};
use super::tree::{Id, Node};

/// Each with its sign and its number of operands.
#[rustfmt::skip]
pub(super) const OPERATORS: &[(&str, (&str, u8))] = &[
    ("ps", ("+", 1)), ("ng", ("-", 1)), ("ad", ("&", 1)), ("de", ("*", 1)), ("co", ("~", 1)),
    ("nt", ("!", 1)), ("pp", ("++", 1)), ("mm", ("--", 1)), ("dl", ("delete ", 1)),
    ("da", ("delete[] ", 1)), ("sz", ("sizeof ", 1)), ("az", ("alignof ", 1)),
    ("tw", ("throw ", 1)), ("aw", ("co_await ", 1)), ("nx", ("noexcept", 1)),
    ("pl", ("+", 2)), ("mi", ("-", 2)), ("ml", ("*", 2)), ("dv", ("/", 2)), ("rm", ("%", 2)),
    ("an", ("&", 2)), ("or", ("|", 2)), ("eo", ("^", 2)), ("ls", ("<<", 2)), ("rs", (">>", 2)),
    ("pL", ("+=", 2)), ("mI", ("-=", 2)), ("mL", ("*=", 2)), ("dV", ("/=", 2)), ("rM", ("%=", 2)),
    ("aN", ("&=", 2)), ("oR", ("|=", 2)), ("eO", ("^=", 2)), ("lS", ("<<=", 2)), ("rS", (">>=", 2)),
    ("aS", ("=", 2)), ("eq", ("==", 2)), ("ne", ("!=", 2)), ("lt", ("<", 2)), ("gt", (">", 2)),
    ("le", ("<=", 2)), ("ge", (">=", 2)), ("ss", ("<=>", 2)), ("aa", ("&&", 2)), ("oo", ("||", 2)),
    ("cm", (",", 2)), ("pm", ("->*", 2)), ("ds", (".*", 2)), ("pt", ("->", 2)), ("dt", (".", 2)),
    ("cl", ("()", 2)), ("ix", ("[]", 2)), ("qu", ("?", 3)), ("nw", ("new", 3)), ("na", ("new[]", 3)),
];

const CASTS: &[(&str, &str)] = &[
    ("sc", "static_cast<"),
    ("dc", "dynamic_cast<"),
    ("cc", "const_cast<"),
    ("rc", "reinterpret_cast<"),
];

const INTEGER_SUFFIXES: &[(&str, &str)] =
    &[("i", ""), ("j", "u"), ("l", "l"), ("m", "ul"), ("x", "ll"), ("y", "ull")];

impl<'a> Parser<'a> {
    pub(super) fn expression(&mut self) -> Option<Id> {
        self.deeper(|this| match this.peek()? {
            b'L' => this.literal().filter(|_| this.eat("E")),
            b'T' => this.template_parameter(),
            b'0'..=b'9' => this.dependent_name(None),
            _ if this.at(&["on", "dn"]) => this.dependent_name(None),
            _ if this.eat("sr") => this.scoped_name(),
            _ if this.eat("sp") => this.expression().map(|pack| this.add(Node::Expansion(pack))),
            _ if this.eat("sZ") => this.expression().map(|pack| this.add(Node::PackLength(pack))),
            _ if matches!(
                this.rest.as_bytes(),
                [b'f', b'p', ..] | [b'f', b'L', b'0'..=b'9', ..]
            ) =>
            {
                this.function_parameter()
            }
            _ if this.at(&["il", "tl"]) => this.braced_list(),
            _ => {
                let parts = match this.choose(OPERATORS) {
                    Some((sign, operands)) => this.operation(sign, operands),
                    None => this.other_operation(),
                };
                Some(this.add(Node::Phrase(parts?)))
            }
        })
    }

    fn literal(&mut self) -> Option<Id> {
        self.expect("L")?;
        if self.eat("_Z") || self.eat("Z") {
            return self.encoding(true);
        }
        if let Some(truth) = self.choose(&[("b0", "false"), ("b1", "true")]) {
            return Some(self.phrase(&[Text(truth)]));
        }
        let (mut parts, suffix) = match self.choose(INTEGER_SUFFIXES) {
            Some(suffix) => (vec![], suffix),
            None => {
                // A floating-point number is given as its bits.
                let is_bits = self.at(&["f", "d", "e", "g", "Dh", "DF"]);
                let [open, close] = if is_bits { [")[", "]"] } else { [")", ""] };
                let type_ = self.type_()?;
                if self.at(&["E"]) {
                    return Some(type_);
                }
                (vec![Text("("), Whole(type_), Text(open)], close)
            }
        };
        let sign = if self.eat("n") { "-" } else { "" };
        parts.extend([sign, self.take_while(|character| character != 'E'), suffix].map(Text));
        Some(self.phrase(&parts))
    }

    fn scoped_name(&mut self) -> Option<Id> {
        let scope = match self.peek()? {
            b'0'..=b'9' if !self.old_qualifiers => self.components(false)?.id,
            _ => self.type_()?,
        };
        self.dependent_name(Some(scope))
    }

    fn dependent_name(&mut self, scope: Option<Id>) -> Option<Id> {
        if self.eat("dn") {
            let class = self.type_()?;
            let name = self.add(Node::Name(vec![Text("~"), Whole(class)]));
            return Some(scope.map_or(name, |scope| self.add(Node::Scoped(scope, name))));
        }
        let name = self.unqualified_name(scope)?.id;
        self.with_any_arguments(name)
    }

    fn function_parameter(&mut self) -> Option<Id> {
        if self.eat("fpT") {
            return Some(self.word("this"));
        }
        self.take_while(|character| character != 'p');
        self.expect("p")?;
        self.qualifiers();
        let number = self.index(10)? + 1;
        Some(self.add(Node::Name(vec![Text("{parm#"), Number(number), Text("}")])))
    }

    fn braced_list(&mut self) -> Option<Id> {
        let type_ = if self.take(2)? == "tl" { Whole(self.type_()?) } else { Text("") };
        let items = self.list("E", Self::expression)?;
        Some(self.add(Node::Name(vec![type_, Text("{"), Whole(items), Text("}")])))
    }

    fn operation(&mut self, sign: &'static str, operands: u8) -> Option<Vec<Part<'a>>> {
        if sign.starts_with("new") {
            return self.allocation();
        }
        let is_postfix = matches!(sign, "++" | "--") && !self.eat("_");
        let first = self.expression()?;
        let function_name = match self.nodes[first] {
            Node::Declaration { name, .. } => Some(name),
            _ => None,
        };
        Some(match (sign, operands) {
            _ if is_postfix => vec![Operand(first), Text(sign)],
            ("&", 1) => {
                let member =
                    function_name.filter(|&name| matches!(self.nodes[name], Node::Scoped(..)));
                vec![
                    Text(sign),
                    Operand(member.filter(|_| self.is_unqualified(first)).unwrap_or(first)),
                ]
            }
            ("noexcept", _) => vec![Text("noexcept("), Whole(first), Text(")")],
            (_, 1) => vec![Text(sign), Operand(first)],
            ("()", _) => {
                vec![
                    Operand(function_name.unwrap_or(first)),
                    Operand(self.list("E", Self::expression)?),
                ]
            }
            ("[]", _) => vec![Operand(first), Text("["), Whole(self.expression()?), Text("]")],
            // Bare, it would seem to end a list of template arguments.
            (">", _) => {
                vec![Text("("), Operand(first), Text(sign), Operand(self.expression()?), Text(")")]
            }
            (_, 2) => vec![Operand(first), Text(sign), Operand(self.expression()?)],
            _ => {
                let (then, otherwise) = (self.expression()?, self.expression()?);
                vec![Operand(first), Text(sign), Operand(then), Text(" : "), Operand(otherwise)]
            }
        })
    }

    /// Whether a function is declared without `const` or the like.
    fn is_unqualified(&self, declaration: Id) -> bool {
        let Node::Declaration { function, .. } = self.nodes[declaration] else { return false };
        matches!(&self.nodes[function], Node::Function { qualifiers, .. } if qualifiers.is_empty())
    }

    fn allocation(&mut self) -> Option<Vec<Part<'a>>> {
        let mut parts = vec![Text("new ")];
        if !self.eat("_") {
            parts.extend([Operand(self.list("_", Self::expression)?), Text(" ")]);
        }
        parts.push(Whole(self.type_()?));
        if self.eat("pi") {
            parts.push(Operand(self.list("E", Self::expression)?));
        } else if !self.eat("E") {
            parts.push(Operand(self.expression()?));
        }
        Some(parts)
    }

    fn other_operation(&mut self) -> Option<Vec<Part<'a>>> {
        if let Some(cast) = self.choose(CASTS) {
            let (to, value) = (self.type_()?, self.expression()?);
            return Some(vec![Text(cast), Whole(to), Text(">("), Whole(value), Text(")")]);
        }
        if self.eat("u") {
            return Some(vec![
                Text(self.identifier()?),
                Operand(self.list("E", Self::template_argument)?),
            ]);
        }
        Some(match self.take(2)? {
            "cv" => {
                let to = self.type_()?;
                let value = if self.eat("_") {
                    self.list("E", Self::expression)
                } else {
                    self.expression()
                };
                vec![Text("("), Whole(to), Text(")"), Operand(value?)]
            }
            "st" => vec![Text("sizeof ("), Whole(self.type_()?), Text(")")],
            "at" => vec![Text("alignof "), Operand(self.type_()?)],
            "gs" => vec![Text("::"), Whole(self.expression()?)],
            "tr" => vec![Text("throw")],
            "di" => {
                vec![Text("."), Text(self.identifier()?), Text("="), Operand(self.expression()?)]
            }
            side @ ("fl" | "fr" | "fL" | "fR") => {
                let (sign, first) = (Text(self.choose(OPERATORS)?.0), Operand(self.expression()?));
                match side {
                    "fl" => vec![Text("(..."), sign, first, Text(")")],
                    "fr" => vec![Text("("), first, sign, Text("...)")],
                    _ => vec![
                        Text("("),
                        first,
                        sign,
                        Text("..."),
                        sign,
                        Operand(self.expression()?),
                        Text(")"),
                    ],
                }
            }
            _ => return None,
        })
    }
}
