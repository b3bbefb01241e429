//! rocprofv3's switches, which stand alone or take a boolean.

use std::any::TypeId;

use clap::Command;
use clap::builder::{BoolishValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};

/// Makes a switch of each `Option<bool>` flag of `command` and its subcommands.
pub(crate) fn complete(command: Command) -> Command {
    command.mut_subcommands(complete).mut_args(|arg| {
        if arg.get_action().takes_values()
            && arg.get_value_parser().type_id() == TypeId::of::<bool>()
        {
            (arg.num_args(0..=1).default_missing_value("true"))
                .value_parser(BoolishValueParser::new())
                .value_name("BOOL")
                .hide_possible_values(true)
        } else {
            arg
        }
    })
}

/// Takes each of `choices` by the name that it displays, with dashes or underscores.
pub(crate) fn one_of<T>(choices: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: Copy + ToString + Send + Sync,
{
    let names = choices.iter().map(|choice| choice.to_string());
    let names = names.map(|name| PossibleValue::new(&name).alias(name.replace('_', "-")));
    PossibleValuesParser::new(names).try_map(|typed| {
        let name = typed.to_lowercase().replace('-', "_");
        choices.iter().copied().find(|choice| choice.to_string() == name).ok_or(typed)
    })
}
