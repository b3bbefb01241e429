//! The binary interface, read from its reference tables.

use anyhow::{Context, Result};

/// Every type of the interface, in the tables' order.
pub(super) struct Contract {
    pub(super) enums: Vec<Enum>,
    pub(super) aggregates: Vec<Aggregate>,
    /// Name and type.
    pub(super) aliases: Vec<(String, String)>,
}

pub(super) struct Enum {
    pub(super) name: String,
    /// Name and value.
    pub(super) enumerators: Vec<(String, String)>,
}

pub(super) struct Aggregate {
    pub(super) name: String,
    pub(super) is_union: bool,
    pub(super) fields: Vec<Field>,
}

/// A member. One of a named inner struct is called `inner.member`.
pub(super) struct Field {
    pub(super) name: String,
    pub(super) type_name: String,
    pub(super) first_bit: usize,
    pub(super) extent: Extent,
}

#[derive(Clone, Copy)]
pub(super) enum Extent {
    Bytes(usize),
    Bits(usize),
}

impl Contract {
    pub(super) fn read() -> Result<Self> {
        let mut enums: Vec<Enum> = Vec::new();
        for [name, enumerator, value] in rows("sdk-enums") {
            match enums.last_mut().filter(|last| last.name == name) {
                Some(last) => last.enumerators.push((enumerator, value)),
                None => enums.push(Enum { name, enumerators: vec![(enumerator, value)] }),
            }
        }
        add_hip_7(&mut enums).context("the reference lists no functions of HIP")?;

        let mut aggregates: Vec<Aggregate> = Vec::new();
        for [owner, name, offset, size, bits, type_name] in rows("sdk-layouts") {
            if name.is_empty() {
                aggregates.push(Aggregate {
                    name: owner,
                    is_union: type_name == "union",
                    fields: Vec::new(),
                });
                continue;
            }
            let (bit, extent) = match bits.split_once(':') {
                Some((bit, width)) => (bit.parse()?, Extent::Bits(width.parse()?)),
                None => (0, Extent::Bytes(size.parse()?)),
            };
            let field =
                Field { name, type_name, first_bit: offset.parse::<usize>()? * 8 + bit, extent };
            aggregates.last_mut().context("a field comes before any type")?.fields.push(field);
        }

        let aliases = rows("sdk-signatures")
            .into_iter()
            .filter_map(|[kind, name, type_name]| (kind == "alias").then_some((name, type_name)))
            .collect();
        Ok(Self { enums, aggregates, aliases })
    }

    pub(super) fn defines(&self, name: &str) -> bool {
        self.enums.iter().any(|item| item.name == name)
            || self.aggregates.iter().any(|item| item.name == name)
            || self.aliases.iter().any(|(alias, _)| alias == name)
    }
}

/// Numbers the functions of HIP 7 after the reference's, so that `LAST` is above all that a tool may meet.
fn add_hip_7(enums: &mut [Enum]) -> Option<()> {
    let ids = enums.iter_mut().find(|item| item.name == "rocprofiler_hip_runtime_api_id_t")?;
    let (_, last) = ids.enumerators.pop()?;
    let names = crate::tables::hip_7_names().chain(["LAST"]);
    for (name, number) in names.zip(last.parse::<u32>().ok()?..) {
        ids.enumerators
            .push((format!("ROCPROFILER_HIP_RUNTIME_API_ID_{name}"), number.to_string()));
    }
    Some(())
}

/// The identifiers in a type's spelling.
pub(super) fn identifiers(type_name: &str) -> impl Iterator<Item = &str> {
    type_name
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| word.starts_with(char::is_alphabetic))
}

fn rows<const COLUMNS: usize>(table: &str) -> Vec<[String; COLUMNS]> {
    let row = |cells: Vec<_>| cells.try_into().unwrap_or_else(|row| panic!("{table}: {row:?}"));
    rocprof_testkit::abi_table(table).into_iter().map(row).collect()
}
