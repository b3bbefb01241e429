//! Joins the command line with an input file's jobs.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{anyhow, bail};
use clap::error::{ContextKind, ErrorKind};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use rocprof_request::{Counter, Numbers};

use super::flags::Flags;
use super::input::{self, Problem, Setting};
use super::refused;
use super::values::{CounterList, within, words};

/// Each costs a search for the nearest flag, and a line of output.
const MOST_UNKNOWN_KEYS: usize = 2000;

/// One set of flags. It takes several runs of the program if its counters need that.
pub(super) struct Job {
    pub(super) flags: Flags,
    /// The counters of each `--pmc`.
    pub(super) counter_sets: Vec<Vec<Counter>>,
    /// `FILE:LINE` of the job's counters, or else of the job, if it comes from a file.
    pub(super) origin: Option<String>,
}

impl Job {
    /// Whether the program is only to be named, not run.
    pub(super) fn echoes(&self) -> bool {
        self.flags.launch.echo == Some(true)
    }
}

pub(super) struct Jobs {
    pub(super) jobs: Vec<Job>,
    pub(super) warnings: Vec<String>,
    /// The start of the name of each pass's folder.
    pub(super) pass_prefix: &'static str,
}

/// Reads `arguments`, which clap has already accepted, and the input file that they name.
pub(super) fn read(arguments: &[OsString]) -> anyhow::Result<Jobs> {
    let mut command = refused::complete(Flags::augment_args(Command::new("rocprof-rs")))
        .no_binary_name(true)
        .disable_help_flag(true);
    command.build();
    let given = command.try_get_matches_from_mut(arguments)?;
    let alone = job(&given, None)?;
    let Some(path) = alone.flags.input.clone() else {
        return Ok(Jobs { jobs: vec![alone], warnings: Vec::new(), pass_prefix: "pass_" });
    };

    let file = input::read(&path, &|flag| find(&command, flag).is_some())?;
    let mut warnings: Vec<_> = file.warnings.iter().map(|found| found.in_file(&path)).collect();
    let (mut jobs, mut unknown_keys) = (Vec::new(), 0);
    for settings in &file.jobs {
        let mut combined = Vec::new();
        for setting in settings {
            let located = |cause| Problem::new(setting.line, cause).in_file(&path);
            let Some(arg) = find(&command, &setting.flag).cloned() else {
                unknown_keys += 1;
                within(MOST_UNKNOWN_KEYS, unknown_keys, "keys that are not settings")
                    .map_err(|cause| anyhow!(located(cause)))?;
                warnings.push(located(unknown(&command, &setting.flag)));
                continue;
            };
            let id = arg.get_id().as_str();
            let words = as_flags(&mut command, &arg, setting).map_err(|c| anyhow!(located(c)))?;
            if words.is_empty() || given.value_source(id) != Some(ValueSource::CommandLine) {
                combined.extend(words.into_iter().map(OsString::from));
            } else if id == "pmc" {
                bail!(located("counters are named both here and with --pmc; keep one".into()));
            } else {
                warnings.push(located(format!("--{} on the command line wins", setting.flag)));
            }
        }
        combined.extend_from_slice(arguments);
        let matches = command.try_get_matches_from_mut(combined)?;
        jobs.push(job(&matches, origin(&path, settings))?);
    }
    Ok(Jobs { jobs, warnings, pass_prefix: file.pass_prefix })
}

fn job(matches: &ArgMatches, origin: Option<String>) -> anyhow::Result<Job> {
    refused::check(matches).map_err(|cause| anyhow!(cause))?;
    let counter_sets = (matches.get_occurrences::<CounterList>("pmc").into_iter().flatten())
        .map(|lists| lists.flat_map(|list| list.0.clone()).collect())
        .collect();
    Ok(Job { flags: Flags::from_arg_matches(matches)?, counter_sets, origin })
}

fn origin(path: &Path, settings: &[Setting]) -> Option<String> {
    let counters = settings.iter().find(|setting| matches!(&*setting.flag, "pmc" | "pmc-groups"));
    Some(format!("{}:{}", path.display(), counters.or(settings.first())?.line))
}

fn find<'a>(command: &'a Command, flag: &str) -> Option<&'a Arg> {
    let names = |arg: &'a Arg| arg.get_long_and_visible_aliases().unwrap_or_default();
    command.get_arguments().find(|arg| flag != "input" && names(arg).contains(&flag))
}

fn unknown(command: &Command, flag: &str) -> String {
    let known = command.get_arguments().filter_map(|arg| arg.get_long());
    let nearest = known.min_by_key(|long| strsim::levenshtein(long, flag)).unwrap_or_default();
    let [key, nearest] = [flag, nearest].map(|name| name.replace('-', "_"));
    format!("`{key}` is not a setting, and has no effect; the nearest is `{nearest}`")
}

/// Spells a setting as it would be typed, and checks it alone, so that a fault has a line.
fn as_flags(command: &mut Command, arg: &Arg, setting: &Setting) -> Result<Vec<String>, String> {
    let Setting { flag, values, .. } = setting;
    let key = flag.replace('-', "_");
    let given = values.iter().filter(|value| !value.is_empty());
    let values: Vec<String> = match flag.as_str() {
        // Each is one set, however its list is written.
        "pmc" | "profile-mpi-ranks" => {
            given.cloned().reduce(|all, next| all + " " + &next).into_iter().collect()
        }
        "ompt-trace" => given
            .flat_map(|v| words(v))
            .map(String::from)
            .reduce(|all, next| all + "," + &next)
            .into_iter()
            .collect(),
        "output-format" | "collection-period" => {
            given.flat_map(|v| words(v)).map(Into::into).collect()
        }
        _ => given.cloned().collect(),
    };
    if values.len() > 1 && !matches!(arg.get_action(), clap::ArgAction::Append) {
        return Err(format!("`{key}` takes one value, not a list"));
    }
    if flag == "kernel-iteration-range" && !values.is_empty() {
        Numbers::of_launches(&values.join(",")).map_err(|cause| format!("`{key}`: {cause}"))?;
    }
    let words: Vec<_> = values.iter().map(|value| format!("--{flag}={value}")).collect();
    let matches = command.try_get_matches_from_mut(&words).map_err(|error| {
        let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
        let cause = match std::error::Error::source(&error) {
            Some(cause) => cause.to_string(),
            None if error.kind() == ErrorKind::InvalidValue => {
                format!(
                    "`{}` is not one of {}",
                    context(ContextKind::InvalidValue),
                    context(ContextKind::ValidValue)
                )
            }
            None => error.kind().to_string(),
        };
        format!("`{key}`: {cause}")
    })?;
    refused::check(&matches)?;
    Ok(words)
}
