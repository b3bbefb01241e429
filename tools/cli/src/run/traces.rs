//! A switch for each kind of trace.

use std::collections::HashMap;

use clap::{Arg, ArgMatches, Args, Command, Error, FromArgMatches};
use rocprof_request::TRACES;

/// Those that were given, by the trace's name.
#[derive(Debug, Default)]
pub(super) struct Switches(pub(super) HashMap<&'static str, bool>);

impl Args for Switches {
    fn augment_args(command: Command) -> Command {
        command.args(TRACES.iter().map(|trace| {
            let flag = format!("{}-trace", trace.name.replace('_', "-"));
            Arg::new(trace.name).long(flag).help(trace.help).value_parser(clap::value_parser!(bool))
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Switches {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let given = TRACES.iter().filter_map(|it| Some((it.name, *matches.get_one(it.name)?)));
        Ok(Self(given.collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        Self::from_arg_matches(matches).map(|given| self.0.extend(given.0))
    }
}
