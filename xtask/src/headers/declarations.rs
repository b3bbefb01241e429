//! C declarations of the interface's own types.

use std::collections::HashSet;

use super::contract::{Aggregate, Contract, Enum, Extent, Field, identifiers};
use super::runtime_types::STRUCT_TAGS;

/// Callback types that only C++ headers of ROCr declare. Their arguments are typed as plain pointers.
const UNDECLARED_CALLBACKS: [&str; 3] = [
    "hsa_amd_queue_intercept_handler",
    "hsa_amd_runtime_queue_notifier",
    "hsa_ext_program_iterate_modules_cb_t",
];

/// Declares the types whose names start with `prefix`, each after those that it uses.
pub(super) fn declare_types(contract: &Contract, prefix: &str) -> String {
    let enums = contract.enums.iter().filter(|item| item.name.starts_with(prefix));
    let mut writer = Writer {
        contract,
        prefix,
        declared: HashSet::new(),
        text: enums.map(declare_enum).collect(),
    };
    let aggregates = contract.aggregates.iter().map(|item| &item.name);
    for name in aggregates.chain(contract.aliases.iter().map(|(name, _)| name)) {
        writer.require(name);
    }
    writer.text
}

struct Writer<'a> {
    contract: &'a Contract,
    prefix: &'a str,
    declared: HashSet<&'a str>,
    text: String,
}

impl<'a> Writer<'a> {
    fn require(&mut self, name: &'a str) {
        if !name.starts_with(self.prefix) || !self.declared.insert(name) {
            return;
        }
        if let Some(aggregate) = self.contract.aggregates.iter().find(|item| item.name == name) {
            aggregate
                .fields
                .iter()
                .flat_map(|field| identifiers(&field.type_name))
                .for_each(|used| self.require(used));
            self.text += &declare_aggregate(aggregate);
        } else if let Some((_, type_name)) =
            self.contract.aliases.iter().find(|(alias, _)| alias == name)
        {
            identifiers(type_name).for_each(|used| self.require(used));
            self.text += &format!("typedef {};\n\n", declarator(type_name, name));
        }
    }
}

fn declare_enum(Enum { name, enumerators }: &Enum) -> String {
    let body: String =
        enumerators.iter().map(|(name, value)| format!("    {name} = {value},\n")).collect();
    format!("typedef enum {name} {{\n{body}}} {name};\n\n")
}

fn declare_aggregate(Aggregate { name, is_union, fields }: &Aggregate) -> String {
    let (keyword, members) = if *is_union {
        ("union", union_members(fields))
    } else {
        ("struct", struct_members(fields))
    };
    let body: String = members.iter().map(|member| format!("    {member}\n")).collect();
    format!("typedef {keyword} {name} {{\n{body}}} {name};\n\n")
}

fn union_members(fields: &[Field]) -> Vec<String> {
    let inner = |field: &Field| field.name.split_once('.').map(|(inner, _)| inner.to_owned());
    let groups = fields.chunk_by(|a, b| inner(a).is_some() && inner(a) == inner(b));
    groups
        .map(|group| match inner(&group[0]) {
            Some(name) => format!(
                "struct {{ {} }} {name};",
                group.iter().map(member).collect::<Vec<_>>().join(" ")
            ),
            None => member(&group[0]),
        })
        .collect()
}

/// The tables flatten anonymous unions: a field that does not lie after the one before it is another arm of one.
fn struct_members(fields: &[Field]) -> Vec<String> {
    let mut members: Vec<(usize, Vec<String>)> = Vec::new();
    for field in fields {
        let overlaid = members
            .split_off(members.partition_point(|(first_bit, _)| *first_bit < field.first_bit));
        let mut arms: Vec<String> = overlaid.iter().flat_map(|(_, arms)| arms.clone()).collect();
        if overlaid.len() > 1 {
            arms = vec![format!("__extension__ struct {{ {} }};", arms.join(" "))];
        }
        arms.push(member(field));
        members.push((field.first_bit, arms));
    }
    let join = |arms: Vec<String>| match arms.as_slice() {
        [only] => only.clone(),
        _ => format!("__extension__ union {{ {} }};", arms.join(" ")),
    };
    members.into_iter().map(|(_, arms)| join(arms)).collect()
}

fn member(field: &Field) -> String {
    let name = field.name.split_once('.').map_or(field.name.as_str(), |(_, name)| name);
    match field.extent {
        Extent::Bits(width) => format!("{} : {width};", declarator(&field.type_name, name)),
        Extent::Bytes(_) => format!("{};", declarator(&field.type_name, name)),
    }
}

fn declarator(type_name: &str, name: &str) -> String {
    if UNDECLARED_CALLBACKS.contains(&type_name) {
        return format!("void* {name}");
    }
    let spelling = STRUCT_TAGS.iter().fold(type_name.replace("_Bool", "bool"), |text, tag| {
        text.replace(tag, &format!("struct {tag}"))
    });
    if let Some((parameters, result)) =
        spelling.strip_prefix("fn(").and_then(|rest| rest.split_once(") -> "))
    {
        format!("{result} (*{name})({})", if parameters.is_empty() { "void" } else { parameters })
    } else if let Some((element, length)) = spelling.split_once('[') {
        format!("{element} {name}[{length}")
    } else {
        format!("{spelling} {name}")
    }
}

/// Whether [`declarator`] spells `name` in a way that needs no declaration of ours.
pub(super) fn needs_no_declaration(name: &str) -> bool {
    const C_WORDS: [&str; 12] = [
        "char", "const", "double", "float", "fn", "int", "long", "short", "size_t", "unsigned",
        "void", "bool",
    ];
    let is_sized_integer = name.trim_start_matches('u').starts_with("int") && name.ends_with("_t");
    is_sized_integer
        || C_WORDS.contains(&name)
        || UNDECLARED_CALLBACKS.contains(&name)
        || STRUCT_TAGS.contains(&name)
}
