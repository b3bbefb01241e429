//! The `counters` command: lists, searches and plans counters.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use rocprof_counters::{Counter, Counters, Definition, Gpu};
use rocprof_request::{Collection, catalogue};

use crate::print;
use crate::survey::Survey;
use crate::target::Target;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// List only counters whose name or description has all of these words
    #[arg(value_name = "WORD", conflicts_with = "plan")]
    words: Vec<String>,
    /// An architecture, such as gfx942; with it no GPU is needed [default: this machine's]
    #[arg(long)]
    arch: Option<String>,
    /// Split these counters into the fewest passes, printed as an input file for -i
    #[arg(long, num_args = 1.., value_name = "NAME", value_delimiter = ',')]
    plan: Vec<String>,
    /// A YAML file of your own counter definitions
    #[arg(short = 'E', long, value_name = "FILE")]
    extra_counters: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let catalogue = catalogue(args.extra_counters.as_deref().map(Path::as_os_str))?;
    let gpus = match &args.arch {
        Some(architecture) => vec![Gpu::typical(architecture)?],
        None => Survey::of(&Target::default(), &Collection::default())?
            .kinds()
            .map(|gpu| gpu.for_counters())
            .collect(),
    };
    let known = Gpu::architectures().collect::<Vec<_>>().join(", ");
    ensure!(!gpus.is_empty(), "no GPU was found; name an architecture with --arch: {known}");

    let mut text = String::new();
    for gpu in &gpus {
        let counters = catalogue.counters(gpu);
        if args.plan.is_empty() {
            let query = args.words.join(" ");
            let found = counters.search(&query);
            ensure!(!found.is_empty(), "no counter of {} matches `{query}`", gpu.architecture());
            writeln!(
                text,
                "{}: {} of {} counters",
                gpu.architecture(),
                found.len(),
                counters.iter().len()
            )?;
            found.into_iter().try_for_each(|counter| describe(&mut text, &counters, counter))?;
        } else {
            let names = args.plan.iter().flat_map(|list| list.split_whitespace());
            let names =
                names.map(|name| spelling(&counters, name)).collect::<anyhow::Result<Vec<_>>>()?;
            let passes = counters.plan(names)?;
            writeln!(text, "# Passes on {}: {}", gpu.architecture(), passes.len())?;
            passes.iter().try_for_each(|pass| writeln!(text, "pmc: {}", pass.join(" ")))?;
        }
    }
    print(&text)
}

fn describe(text: &mut String, counters: &Counters, counter: &Counter) -> std::fmt::Result {
    writeln!(text, "\n{}", counter.name())?;
    if !counter.description().is_empty() {
        writeln!(text, "  {}", counter.description())?;
    }
    if let Some(unit) = counter.unit() {
        writeln!(text, "  unit: {unit}")?;
    }
    match counter.definition() {
        Definition::Event { block, number, .. } => {
            writeln!(text, "  event {number} of block {block}")?
        }
        Definition::Formula(formula) => writeln!(text, "  = {formula}")?,
        Definition::Constant(value) => writeln!(text, "  = {value}")?,
        _ => {}
    }
    match counters.shape(counter.name()) {
        Ok(shape) if shape.count() > 1 => writeln!(text, "  {} values: {shape}", shape.count()),
        Ok(_) => Ok(()),
        Err(error) => writeln!(text, "  unusable: {error}"),
    }
}

/// `typed` in the letter case of the counter that it names. An unknown name is left as it is.
pub(crate) fn spelling(counters: &Counters, typed: &str) -> anyhow::Result<String> {
    let (name, instance) = typed.split_at(typed.find('[').unwrap_or(typed.len()));
    if counters.get(name).is_some() {
        return Ok(typed.to_owned());
    }
    let alike = counters.iter().map(Counter::name).filter(|known| known.eq_ignore_ascii_case(name));
    match alike.collect::<Vec<_>>()[..] {
        [] if counters.shape(&typed.to_uppercase()).is_ok() => Ok(typed.to_uppercase()),
        [] => Ok(typed.to_owned()),
        [only] => Ok(format!("{only}{instance}")),
        ref several => bail!("{name} could be {}; use one's letter case", several.join(" or ")),
    }
}
