//! AMD's two YAML schemas: a list under `rocprofiler-sdk`, and the older map from name to counter.

use std::sync::Arc;

use super::yaml::{self, Content, Node};
use super::{Counter, Definition, Entry, File, Origin};
use crate::Result;
use crate::hardware::plain_architecture;

/// Descriptions are copied into each of a counter's definitions, so both are bounded.
const MAX_DESCRIPTION_BYTES: usize = 8 << 10;
const MAX_NAME_BYTES: usize = 256;
const MAX_ARCHITECTURES: usize = 64;
const MAX_DEFINITIONS: usize = 20_000;

pub(super) fn read(file: &Arc<File>) -> Result<Vec<Entry>> {
    let mut reader = Reader { file, entries: Vec::new() };
    for document in yaml::parse(file)? {
        match reader.field(&document, "rocprofiler-sdk")? {
            Some(root) => reader.list_schema(root)?,
            None => reader.map_schema(&document)?,
        }
    }
    if reader.entries.is_empty() {
        return Err(file.error(0, "no counter is defined here"));
    }
    Ok(reader.entries)
}

struct Reader<'f> {
    file: &'f Arc<File>,
    entries: Vec<Entry>,
}

impl Reader<'_> {
    fn list_schema(&mut self, root: &Node) -> Result<()> {
        for counter in items(self.required(root, "counters")?) {
            let name = self.required(counter, "name")?;
            let words = self.words(counter)?;
            for definition in items(self.required(counter, "definitions")?) {
                self.add(name, words, self.required(definition, "architectures")?, definition)?;
            }
        }
        Ok(())
    }

    fn map_schema(&mut self, root: &Node) -> Result<()> {
        for [name, counter] in self.pairs(root)? {
            let words = self.words(counter)?;
            for [architectures, definition] in
                self.pairs(self.required(counter, "architectures")?)?
            {
                self.add(name, words, architectures, definition)?;
            }
        }
        Ok(())
    }

    /// A counter's description and unit, which hold for each definition that has none of its own.
    fn words<'n, 'a>(&self, counter: &'n Node<'a>) -> Result<[Option<&'n Node<'a>>; 2]> {
        Ok([self.field(counter, "description")?, self.field(counter, "unit")?])
    }

    fn add(
        &mut self,
        name: &Node,
        [description, unit]: [Option<&Node>; 2],
        architectures: &Node,
        body: &Node,
    ) -> Result<()> {
        if self.entries.len() == MAX_DEFINITIONS {
            return Err(self
                .file
                .error(body.offset, format!("more than {MAX_DEFINITIONS} definitions")));
        }
        let description = self.field(body, "description")?.or(description);
        let description =
            description.map_or(Ok(""), |node| self.bounded_text(node, MAX_DESCRIPTION_BYTES))?;
        let unit = self.field(body, "unit")?.or(unit);
        let unit = unit.map(|node| self.bounded_text(node, MAX_NAME_BYTES)).transpose()?;
        let (definition, offset) = self.definition(body)?;
        let name = self.bounded_text(name, MAX_NAME_BYTES)?;
        let counter = Counter {
            unit: unit.map(|it| it.to_owned().into()),
            origin: Some(Origin { file: self.file.clone(), offset }),
            ..Counter::new(name.to_owned(), description.to_owned(), definition)
        };
        self.entries.push(Entry {
            architectures: self.architectures(architectures)?,
            counter: Arc::new(counter),
        });
        Ok(())
    }

    fn definition(&self, body: &Node) -> Result<(Definition, usize)> {
        match (
            self.field(body, "expression")?,
            self.field(body, "block")?,
            self.field(body, "event")?,
        ) {
            (Some(formula), _, None) => {
                Ok((Definition::Formula(self.text(formula)?.to_owned().into()), formula.offset))
            }
            (None, Some(block), Some(event)) => {
                let text = self.text(event)?;
                let number = text
                    .strip_prefix("0x")
                    .map_or_else(|| text.parse(), |hex| u32::from_str_radix(hex, 16));
                let number = number.map_err(|_| {
                    self.file.error(event.offset, format!("{text:?} is not an event number"))
                })?;
                Ok((
                    Definition::Event {
                        block: self.text(block)?.to_ascii_uppercase().into(),
                        number,
                    },
                    block.offset,
                ))
            }
            _ => Err(self.file.error(
                body.offset,
                "a definition needs either 'expression', or 'block' and 'event'",
            )),
        }
    }

    fn architectures(&self, list: &Node) -> Result<Vec<String>> {
        let mut architectures = Vec::new();
        for item in items(list) {
            for name in self.text(item)?.split(['/', ',', ' ']).filter(|name| !name.is_empty()) {
                let architecture = plain_architecture(name);
                if !architecture.starts_with("gfx") {
                    return Err(self.file.error(
                        item.offset,
                        format!("{name:?} is not an architecture, such as gfx942"),
                    ));
                }
                if architectures.len() == MAX_ARCHITECTURES {
                    let message = format!("more than {MAX_ARCHITECTURES} architectures");
                    return Err(self.file.error(item.offset, message));
                }
                architectures.push(architecture);
            }
        }
        Ok(architectures)
    }

    fn pairs<'n, 'a>(&self, map: &'n Node<'a>) -> Result<&'n [[Node<'a>; 2]]> {
        match &map.content {
            Content::Map(children) => Ok(children.as_chunks().0),
            _ if is_blank(map) => Ok(&[]),
            _ => Err(self.file.error(map.offset, "expected 'key: value' lines here")),
        }
    }

    /// The value of `key`, unless it is absent or blank. Other keys are ignored, since AMD adds more.
    fn field<'n, 'a>(&self, map: &'n Node<'a>, key: &str) -> Result<Option<&'n Node<'a>>> {
        let named = |node: &Node| matches!(&node.content, Content::Text(text) if text.eq_ignore_ascii_case(key));
        let mut found = self.pairs(map)?.iter().filter(|[name, _]| named(name));
        let first = found.next();
        match found.next() {
            Some([again, _]) => {
                Err(self.file.error(again.offset, format!("'{key}' is given twice")))
            }
            None => Ok(first.map(|[_, value]| value).filter(|value| !is_blank(value))),
        }
    }

    fn required<'n, 'a>(&self, map: &'n Node<'a>, key: &str) -> Result<&'n Node<'a>> {
        self.field(map, key)?
            .ok_or_else(|| self.file.error(map.offset, format!("'{key}' is missing")))
    }

    fn text<'n>(&self, node: &'n Node) -> Result<&'n str> {
        match &node.content {
            Content::Text(text) => Ok(text.trim()),
            _ => Err(self.file.error(
                node.offset,
                "expected text here; put it in quotes if it has brackets or a colon",
            )),
        }
    }

    fn bounded_text<'n>(&self, node: &'n Node, limit: usize) -> Result<&'n str> {
        if matches!(&node.content, Content::Text(text) if text.len() > limit) {
            return Err(self.file.error(node.offset, format!("longer than {limit} bytes")));
        }
        self.text(node)
    }
}

fn is_blank(node: &Node) -> bool {
    matches!(&node.content, Content::Text(text) if text.trim().is_empty())
}

/// A single item may be written without its list.
fn items<'n, 'a>(node: &'n Node<'a>) -> &'n [Node<'a>] {
    match &node.content {
        Content::List(children) => children,
        _ => std::slice::from_ref(node),
    }
}
