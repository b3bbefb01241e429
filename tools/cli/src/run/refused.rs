//! The flags that rocprofv3 has and we lack.

use clap::builder::{BoolishValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command};

const REFUSED: &[(&[&str], &str)] = &[
    (
        &["spm", "spm-beta-enabled", "spm-sample-interval", "spm-sample-interval-unit"],
        "use --pmc, which reads counters for each kernel",
    ),
    (&["kernel-replay-beta-enabled"], "use --pmc, which runs the program once for each pass"),
    (
        &["sdk-version", "sdk-soversion", "readlink", "realpath", "suppress-marker-preload"],
        "rocprof-rs always injects its own library, which also serves ROCTx",
    ),
    (
        &["att-no-intercept", "att-no-detail", "att-perfcounter-target-only"],
        "--att always traces chosen launches in full; narrow it with the kernel filters",
    ),
    (&["doctor"], "run `rocprof-rs doctor`"),
    (&["benchmark-mode"], "it measures rocprofv3 itself"),
];

/// Gives every switch rocprofv3's optional value, and adds the refused flags.
pub(crate) fn complete(command: Command) -> Command {
    let refused = REFUSED
        .iter()
        .flat_map(|(names, _)| *names)
        .map(|&name| Arg::new(name).long(name).num_args(0..).action(ArgAction::Append).hide(true));
    crate::switches::complete(command.args(refused))
}

/// Refuses, by name, what rocprofv3 has and we lack.
pub(super) fn check(matches: &ArgMatches) -> Result<(), String> {
    let first = given(matches).next();
    first.map_or(Ok(()), |(name, reason)| Err(format!("--{name} is not supported: {reason}")))
}

/// A switch that is turned off does not count.
fn given(matches: &ArgMatches) -> impl Iterator<Item = (&str, &str)> {
    let is_off = |value| {
        BoolishValueParser::new().parse_ref(&Command::default(), None, value).ok() == Some(false)
    };
    let each =
        REFUSED.iter().flat_map(|&(names, reason)| names.iter().map(move |&it| (it, reason)));
    each.filter(move |&(name, _)| {
        let is_switch = name.contains('-');
        matches.get_raw(name).is_some_and(|mut it| !(is_switch && it.next().is_some_and(is_off)))
    })
}
