//! A switch for each kind of trace.

use std::collections::HashMap;

use clap::builder::{BoolishValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, Error, FromArgMatches};
use rocprof_request::{OpenMpGroup, TRACES};
use serde::Deserialize;
use serde::de::IntoDeserializer;

/// The one that takes groups in place of a truth value.
const OPENMP: &str = "ompt";

/// Those that were given.
#[derive(Debug, Default)]
pub(super) struct Switches {
    /// By the trace's name.
    pub(super) given: HashMap<&'static str, bool>,
    pub(super) openmp_groups: Vec<OpenMpGroup>,
}

impl Switches {
    pub(super) fn names_openmp(&self) -> bool {
        self.given.get(OPENMP) == Some(&true)
    }
}

/// `None` turns OpenMP off.
fn group(word: &str) -> Result<Option<OpenMpGroup>, String> {
    if let Ok(is_on) = BoolishValueParser::new().parse_ref(&Command::default(), None, word.as_ref())
    {
        return Ok(is_on.then_some(OpenMpGroup::All));
    }
    let group = OpenMpGroup::deserialize(word.trim().to_lowercase().into_deserializer());
    group.map(Some).map_err(|error: serde::de::value::Error| error.to_string())
}

impl Args for Switches {
    fn augment_args(command: Command) -> Command {
        command.args(TRACES.iter().map(|trace| {
            let flag = format!("{}-trace", trace.name.replace('_', "-"));
            let switch = Arg::new(trace.name).long(flag).help(trace.help);
            if trace.name != OPENMP {
                return switch.value_parser(clap::value_parser!(bool));
            }
            let help = format!(
                "{}: thread, parallel, task, sync, mutex, target, device, error",
                trace.help
            );
            let groups = switch.help(help).value_name("GROUP").num_args(0..).value_delimiter(',');
            groups.action(ArgAction::Set).default_missing_value("all").value_parser(group)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Switches {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let mut switches = Self::default();
        switches.update_from_arg_matches(matches).map(|()| switches)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        let plain = TRACES.iter().filter(|trace| trace.name != OPENMP);
        self.given
            .extend(plain.filter_map(|it| Some((it.name, *matches.get_one::<bool>(it.name)?))));
        if let Some(groups) = matches.get_many::<Option<OpenMpGroup>>(OPENMP) {
            self.openmp_groups = groups.flatten().copied().collect();
            self.given.insert(OPENMP, !self.openmp_groups.is_empty());
        }
        Ok(())
    }
}
