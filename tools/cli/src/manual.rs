//! Shell completions and the man page, from the definition of the command.

use clap_complete::Shell;
use clap_mangen::Man;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell that is to read them
    shell: Shell,
}

pub(crate) fn print_completions(args: Args, command: &clap::Command) -> anyhow::Result<()> {
    // The generators offer hidden flags and commands too.
    let shown =
        clap::Command::new(command.get_name().to_owned()).version(env!("CARGO_PKG_VERSION"));
    let mut shown = shown
        .disable_version_flag(true)
        .args(command.get_arguments().filter(|flag| !flag.is_hide_set()).cloned())
        .subcommands(commands(command).cloned());
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut shown, command.get_name(), &mut script);
    // Bash's generator spells the dash in our name in two ways, and then completes no command's flags.
    crate::print(&str::from_utf8(&script)?.replace("rocprof__subcmd__rs", "rocprof__rs"))
}

/// One page, on which each command follows the flags of a run.
pub(crate) fn print_page(command: clap::Command) -> anyhow::Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let (mut page, whole) = (Vec::new(), Man::new(command.clone()));
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    page.extend(synopsis("SYNOPSIS", &command));
    whole.render_description_section(&mut page)?;
    whole.render_options_section(&mut page)?;
    for command in commands(&command) {
        page.extend(synopsis(&format!("COMMAND {}", command.get_name().to_uppercase()), command));
        let (part, mut sections) = (Man::new(command.clone()), Vec::new());
        part.render_description_section(&mut sections)?;
        part.render_options_section(&mut sections)?;
        page.extend(str::from_utf8(&sections)?.replace("\n.SH ", "\n.SS ").bytes());
    }
    crate::print(str::from_utf8(&page)?)
}

fn synopsis(heading: &str, command: &clap::Command) -> Vec<u8> {
    let usage = command.clone().render_usage().to_string();
    let lines = Vec::from_iter(usage.trim_start_matches("Usage:").lines().map(str::trim));
    format!(".SH {heading}\n.nf\n{}\n.fi\n", lines.join("\n").replace('-', "\\-")).into()
}

fn commands(command: &clap::Command) -> impl Iterator<Item = &clap::Command> {
    command.get_subcommands().filter(|command| !command.is_hide_set())
}
