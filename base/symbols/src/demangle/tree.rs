//! What a symbol says. Nodes refer to each other by index, as a symbol reuses its own parts.

pub(super) type Id = usize;

/// A piece of a node that is printed from left to right.
#[derive(Clone, Copy)]
pub(super) enum Part<'a> {
    Text(&'a str),
    Number(usize),
    Whole(Id),
    /// In parentheses, unless it is a name.
    Operand(Id),
}

pub(super) enum Node<'a> {
    Builtin(&'static str),
    /// A name, or something else that needs no parentheses as an operand.
    Name(Vec<Part<'a>>),
    Phrase(Vec<Part<'a>>),
    Scoped(Id, Id),
    /// Separated by commas. Among template arguments, a pack.
    List(Vec<Id>),
    Template {
        name: Id,
        arguments: Id,
    },
    TemplateParameter(usize),
    Expansion(Id),
    PackLength(Id),
    /// The operator that converts to this type.
    Conversion(Id),
    /// `declared` has the kind (`T` or `N`) of each template parameter that is written out.
    Lambda {
        declared: Vec<&'static str>,
        signature: Id,
    },
    /// A function's name and its type.
    Declaration {
        name: Id,
        function: Id,
        template_arguments: Option<Id>,
    },
    Function {
        result: Option<Id>,
        parameters: Id,
        qualifiers: Vec<Part<'a>>,
    },
    Array {
        element: Id,
        length: Option<Id>,
    },
    Qualified(Id, &'static str),
    Pointer(Id),
    Reference {
        to: Id,
        rvalue: bool,
    },
    MemberPointer {
        class: Id,
        member: Id,
    },
}

impl Node<'_> {
    /// The nodes among which the pack of an expansion is sought, in order.
    pub(super) fn children(&self) -> Vec<Id> {
        let within = |part: &Part<'_>| match *part {
            Part::Whole(id) | Part::Operand(id) => Some(id),
            Part::Text(_) | Part::Number(_) => None,
        };
        match *self {
            Self::Builtin(_)
            | Self::TemplateParameter(_)
            | Self::Expansion(_)
            | Self::Lambda { .. } => vec![],
            Self::Name(ref parts) | Self::Phrase(ref parts) => {
                parts.iter().filter_map(within).collect()
            }
            Self::List(ref items) => items.clone(),
            Self::Scoped(first, second)
            | Self::Template { name: first, arguments: second }
            | Self::Declaration { name: first, function: second, .. }
            | Self::MemberPointer { class: first, member: second } => vec![first, second],
            Self::Function { result: first, parameters: second, .. }
            | Self::Array { length: first, element: second } => {
                first.into_iter().chain([second]).collect()
            }
            Self::PackLength(only)
            | Self::Conversion(only)
            | Self::Qualified(only, _)
            | Self::Pointer(only)
            | Self::Reference { to: only, .. } => vec![only],
        }
    }
}
