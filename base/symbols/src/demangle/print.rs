//! A parsed symbol as text.
//!
//! A type has a left and a right side, between which a name would stand: `void (*` and `)(int)`.
//! Template parameters are looked up here, since a reused part may mean another type in its new place.

use std::collections::HashMap;
use std::mem;

use super::tree::{Id, Node, Part};

/// A symbol can refer to its own parts, and so double in length with every few characters.
const LONGEST: usize = 1 << 20;
/// Empty packs take time, but no room.
const MOST_STEPS: usize = 4 * LONGEST;
const DEEPEST: usize = 384;

/// An index of `Printer::scopes`: the template whose parameters are meant, if there is one.
type Scope = Option<usize>;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Left,
    Right,
}

#[derive(Default)]
struct Printer<'n, 'a> {
    nodes: &'n [Node<'a>],
    text: String,
    /// The last byte written, even if it was taken back.
    last: u8,
    steps: usize,
    depth: usize,
    /// Lists of template arguments, each with the scope that they are written in.
    scopes: Vec<(Id, Scope)>,
    scope: Scope,
    /// Where each template parameter first stood behind a reference. It keeps that meaning.
    first_scopes: HashMap<Id, Scope>,
    /// The arguments of the template whose name is being written.
    named_template: Option<Id>,
    pack_index: usize,
    /// In a lambda's signature, the kinds of its declared template parameters.
    lambda: Option<&'n [&'static str]>,
}

pub(super) fn print(nodes: &[Node<'_>], root: Id) -> Option<String> {
    let mut printer = Printer { nodes, ..Printer::default() };
    printer.whole(root).map(|()| printer.text)
}

impl<'n> Printer<'n, '_> {
    fn write(&mut self, text: &str) -> Option<()> {
        self.text.push_str(text);
        self.last = text.bytes().last().unwrap_or(self.last);
        (self.text.len() <= LONGEST).then_some(())
    }

    fn step(&mut self) -> Option<()> {
        self.steps += 1;
        (self.steps <= MOST_STEPS).then_some(())
    }

    fn whole(&mut self, id: Id) -> Option<()> {
        self.side(id, Side::Left)?;
        self.side(id, Side::Right)
    }

    fn parts(&mut self, parts: &[Part<'_>]) -> Option<()> {
        parts.iter().try_for_each(|&part| match part {
            Part::Text(text) => self.write(text),
            Part::Number(number) => self.write(&number.to_string()),
            Part::Operand(id) if !matches!(self.nodes[id], Node::Name(_) | Node::Scoped(..)) => {
                self.parts(&[Part::Text("("), Part::Whole(id), Part::Text(")")])
            }
            Part::Whole(id) | Part::Operand(id) => self.whole(id),
        })
    }

    fn within<T>(&mut self, scope: Scope, act: impl FnOnce(&mut Self) -> T) -> T {
        let outside = mem::replace(&mut self.scope, scope);
        let result = act(self);
        self.scope = outside;
        result
    }

    fn inner_scope(&mut self, arguments: Option<Id>) -> Scope {
        let Some(arguments) = arguments else { return self.scope };
        self.scopes.push((arguments, self.scope));
        Some(self.scopes.len() - 1)
    }

    /// A template parameter's argument, which may be a pack.
    fn argument(&self, index: usize, scope: Scope) -> Option<(Id, Scope)> {
        let (arguments, outer) = self.scopes[scope?];
        let Node::List(arguments) = &self.nodes[arguments] else { return None };
        Some((*arguments.get(index)?, outer))
    }

    /// What a node stands for, which is itself unless it is a template parameter.
    fn resolve(&self, mut id: Id, mut scope: Scope) -> Option<(Id, Scope)> {
        while let (&Node::TemplateParameter(index), None) = (&self.nodes[id], self.lambda) {
            (id, scope) = self.argument(index, scope)?;
            if let Node::List(pack) = &self.nodes[id] {
                id = *pack.get(self.pack_index)?;
            }
        }
        Some((id, scope))
    }

    /// The node that a type is made from, through those for which `inner` gives one.
    fn core(&mut self, id: Id, inner: fn(&Node<'_>) -> Option<Id>) -> Option<&'n Node<'n>> {
        let (mut id, mut scope) = self.resolve(id, self.scope)?;
        while let Some(next) = inner(&self.nodes[id]) {
            self.step()?;
            (id, scope) = self.resolve(next, scope)?;
        }
        Some(&self.nodes[id])
    }

    /// The length of the first pack in a pattern; `Some(None)` if it has none.
    fn pack_length(&mut self, pattern: Id) -> Option<Option<usize>> {
        let mut unseen = vec![pattern];
        while let Some(id) = unseen.pop().filter(|_| self.lambda.is_none()) {
            self.step()?;
            if let Node::TemplateParameter(index) = self.nodes[id] {
                let argument = self.argument(index, self.scope).map(|(id, _)| &self.nodes[id]);
                if let Some(Node::List(pack)) = argument {
                    return Some(Some(pack.len()));
                }
            }
            unseen.extend(self.nodes[id].children().into_iter().rev());
        }
        Some(None)
    }

    fn side(&mut self, id: Id, side: Side) -> Option<()> {
        self.step()?;
        self.depth += 1;
        let (id, scope) = self.resolve(id, self.scope).filter(|_| self.depth <= DEEPEST)?;
        self.within(scope, |this| this.resolved_side(id, side))?;
        self.depth -= 1;
        Some(())
    }

    fn resolved_side(&mut self, id: Id, side: Side) -> Option<()> {
        match (&self.nodes[id], side) {
            (&Node::Pointer(to), _) => self.indirection(to, side, &[Part::Text("*")]),
            (&Node::Reference { to, rvalue }, _) => self.reference(to, rvalue, side),
            (&Node::MemberPointer { class, member }, _) => {
                self.indirection(member, side, &[Part::Whole(class), Part::Text("::*")])
            }
            (&Node::Qualified(inner, text), Side::Left) => {
                self.side(inner, side)?;
                if self.text.ends_with(text) { Some(()) } else { self.write(text) }
            }
            (&Node::Qualified(inner, _), Side::Right)
            | (&Node::Array { element: inner, .. }, Side::Left) => self.side(inner, side),
            (&Node::Array { element, length }, Side::Right) => {
                self.write(if self.last == b']' { "[" } else { " [" })?;
                self.parts(&[length.map_or(Part::Text(""), Part::Whole), Part::Text("]")])?;
                self.side(element, side)
            }
            (&Node::Function { result, .. }, Side::Left) => {
                result.map_or(Some(()), |result| self.result(result))
            }
            (Node::Function { result, parameters, qualifiers }, Side::Right) => {
                self.parts(&[Part::Operand(*parameters)])?;
                self.parts(qualifiers)?;
                result.map_or(Some(()), |result| self.side(result, side))
            }
            (_, Side::Left) => self.one_sided(id),
            (_, Side::Right) => Some(()),
        }
    }

    fn result(&mut self, result: Id) -> Option<()> {
        self.side(result, Side::Left)?;
        let core = self.core(result, |node| match *node {
            Node::Pointer(to) | Node::Reference { to, .. } | Node::Qualified(to, _) => Some(to),
            Node::MemberPointer { member, .. } => Some(member),
            _ => None,
        })?;
        self.write(if matches!(core, Node::Function { .. } | Node::Array { .. }) {
            ""
        } else {
            " "
        })
    }

    fn indirection(&mut self, to: Id, side: Side, sign: &[Part<'_>]) -> Option<()> {
        let unqualified = |node: &Node<'_>| {
            if let Node::Qualified(inner, _) = *node { Some(inner) } else { None }
        };
        let target = self.core(to, unqualified)?;
        if side == Side::Right {
            self.write(if matches!(target, Node::Function { .. } | Node::Array { .. }) {
                ")"
            } else {
                ""
            })?;
            return self.side(to, side);
        }
        self.side(to, side)?;
        let is_member = sign.len() > 1;
        self.write(match (target, self.last) {
            (Node::Function { .. }, b' ') => "(",
            (Node::Function { .. }, b'(' | b'*') if !is_member => "(",
            (Node::Function { .. } | Node::Array { .. }, _) => " (",
            _ if is_member => " ",
            _ => "",
        })?;
        self.parts(sign)
    }

    fn reference(&mut self, mut to: Id, mut rvalue: bool, side: Side) -> Option<()> {
        let mut scope = self.scope;
        if matches!(self.nodes[to], Node::TemplateParameter(_)) && self.lambda.is_none() {
            scope = *self.first_scopes.entry(to).or_insert(scope);
        }
        // A reference to a reference is one reference.
        let (target, outer) = self.resolve(to, scope)?;
        if let Node::Reference { to: inner, rvalue: inner_rvalue } = self.nodes[target] {
            (to, rvalue, scope) = (inner, rvalue && inner_rvalue, outer);
        }
        let sign = Part::Text(if rvalue { "&&" } else { "&" });
        self.within(scope, |this| this.indirection(to, side, &[sign]))
    }

    fn one_sided(&mut self, id: Id) -> Option<()> {
        use Part::{Number, Operand, Text, Whole};
        match self.nodes[id] {
            Node::Builtin(name) => self.write(name),
            Node::Name(ref parts) | Node::Phrase(ref parts) => self.parts(parts),
            Node::Scoped(scope, name) => self.parts(&[Whole(scope), Text("::"), Whole(name)]),
            Node::List(ref items) => self.list(items),
            Node::Template { name, arguments } => {
                let outside = self.named_template.replace(arguments);
                self.whole(name)?;
                self.named_template = outside;
                self.write(if self.last == b'<' { " <" } else { "<" })?;
                self.whole(arguments)?;
                self.write(if self.last == b'>' { " >" } else { ">" })
            }
            Node::TemplateParameter(index) => match self.lambda?.get(index) {
                Some(kind) => self.parts(&[Text("$"), Text(kind), Number(index)]),
                None => self.parts(&[Text("auto:"), Number(index + 1)]),
            },
            Node::Expansion(pattern) => match self.pack_length(pattern)? {
                Some(length) => self.expansion(pattern, length),
                None => self.parts(&[Operand(pattern), Text("...")]),
            },
            Node::PackLength(pack) => {
                let length = self.pack_length(pack)?.unwrap_or(0);
                self.parts(&[Number(length)])
            }
            Node::Conversion(to) => {
                let scope = self.inner_scope(self.named_template);
                self.within(scope, |this| this.parts(&[Text("operator "), Whole(to)]))
            }
            Node::Lambda { ref declared, signature } => {
                let outside = self.lambda.replace(declared);
                self.whole(signature).map(|()| self.lambda = outside)
            }
            Node::Declaration { name, function, template_arguments } => {
                let scope = self.inner_scope(template_arguments);
                self.within(scope, |this| this.side(function, Side::Left))?;
                self.whole(name)?;
                self.within(scope, |this| this.side(function, Side::Right))
            }
            _ => None,
        }
    }

    /// Empty packs at the end leave no commas. Those before other items do, as with the GNU tools.
    fn list(&mut self, items: &[Id]) -> Option<()> {
        let mut end = self.text.len();
        for (position, &item) in items.iter().enumerate() {
            self.write(if position == 0 { "" } else { ", " })?;
            let start = self.text.len();
            self.whole(item)?;
            if self.text.len() > start {
                end = self.text.len();
            }
        }
        self.text.truncate(end);
        Some(())
    }

    fn expansion(&mut self, pattern: Id, length: usize) -> Option<()> {
        let outside = self.pack_index;
        for index in 0..length {
            self.pack_index = index;
            self.parts(&[Part::Text(if index == 0 { "" } else { ", " }), Part::Whole(pattern)])?;
        }
        self.pack_index = outside;
        Some(())
    }
}
