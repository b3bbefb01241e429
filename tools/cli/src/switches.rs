//! rocprofv3's switches, which stand alone or take a boolean.

use std::any::TypeId;

use clap::Command;
use clap::builder::BoolishValueParser;

/// Makes a switch of each `Option<bool>` flag of `command`.
pub(crate) fn complete(command: Command) -> Command {
    command.mut_args(|arg| {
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
