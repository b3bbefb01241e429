//! YAML as a tree that remembers where each node was written, which messages about formulas need.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

use granit_parser::{Event, Parser, ScalarStyle};

use super::File;
use crate::{Error, Location, Result};

pub(super) const MAX_BYTES: usize = 8 << 20;
const MAX_DEPTH: usize = 32;
/// Aliases count as copies, so that a small file cannot stand for a huge one.
const MAX_EXPANDED_BYTES: usize = 4 * MAX_BYTES;
const BYTES_PER_NODE: usize = 16;

pub(super) fn too_large() -> Error {
    Error::TooLarge { what: "bytes in a file of counter definitions", limit: MAX_BYTES }
}

#[derive(Clone)]
pub(super) struct Node<'a> {
    pub(super) offset: usize,
    pub(super) content: Content<'a>,
}

#[derive(Clone)]
pub(super) enum Content<'a> {
    Text(Cow<'a, str>),
    List(Rc<[Node<'a>]>),
    /// Keys and values, in turn.
    Map(Rc<[Node<'a>]>),
}

/// A list or map that has begun.
struct Open<'a> {
    offset: usize,
    anchor: usize,
    size_before: usize,
    children: Vec<Node<'a>>,
}

impl File {
    pub(super) fn error(&self, offset: usize, message: impl Into<String>) -> Error {
        Error::Syntax {
            location: Location::at(&self.name, &self.text, offset),
            message: message.into(),
        }
    }
}

/// The root of each document in `file`.
pub(super) fn parse(file: &File) -> Result<Vec<Node<'_>>> {
    let mut documents = Vec::new();
    let mut open: Vec<Open> = Vec::new();
    let mut anchors = HashMap::new();
    let mut size = 0;
    for event in Parser::new_from_str(&file.text) {
        let (event, span) = event.map_err(|error| {
            let (line, column) = (error.marker().line(), error.marker().col() + 1);
            Error::Syntax {
                location: Location { file: file.name.clone(), line, column },
                message: error.info(),
            }
        })?;
        let offset = span.start.byte_offset().unwrap_or(0);
        let (node, anchor, size_before) = match event {
            Event::SequenceStart { anchor_id: anchor, .. }
            | Event::MappingStart { anchor_id: anchor, .. } => {
                if open.len() == MAX_DEPTH {
                    return Err(file.error(offset, format!("nested more than {MAX_DEPTH} deep")));
                }
                open.push(Open { offset, anchor, size_before: size, children: Vec::new() });
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(Open { offset, anchor, size_before, children }) = open.pop() else {
                    continue;
                };
                let wrap = if matches!(event, Event::MappingEnd { .. }) {
                    Content::Map
                } else {
                    Content::List
                };
                (Node { offset, content: wrap(children.into()) }, anchor, size_before)
            }
            Event::Scalar { value, style, anchor_id, .. } => {
                let quoted = matches!(
                    style,
                    ScalarStyle::SingleQuoted { .. } | ScalarStyle::DoubleQuoted { .. }
                );
                let null =
                    matches!(style, ScalarStyle::Plain { .. }) && matches!(&*value, "~" | "null");
                let size_before = size;
                size += value.len();
                let content = Content::Text(if null { Cow::Borrowed("") } else { value });
                (Node { offset: offset + usize::from(quoted), content }, anchor_id, size_before)
            }
            Event::Alias { anchor_id, .. } => {
                let (node, copied): &(Node, usize) = anchors
                    .get(&anchor_id)
                    .ok_or_else(|| file.error(offset, "an alias cannot be inside its anchor"))?;
                // Chains of aliases would otherwise nest without bound.
                size += copied * 2;
                (node.clone(), 0, size)
            }
            _ => continue,
        };
        size += BYTES_PER_NODE;
        if size > MAX_EXPANDED_BYTES {
            return Err(file.error(
                offset,
                format!("with its aliases written out, exceeds {MAX_EXPANDED_BYTES} bytes"),
            ));
        }
        if anchor != 0 {
            anchors.insert(anchor, (node.clone(), size - size_before));
        }
        open.last_mut().map_or(&mut documents, |parent| &mut parent.children).push(node);
    }
    Ok(documents)
}
