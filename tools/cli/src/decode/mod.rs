//! The `decode` command: from raw thread traces to statistics and the viewer's folder.

mod hottest;
mod inputs;
mod listing;
mod sources;
mod viewer;
mod waits;
mod waves;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use hottest::Hottest;
use inputs::{Dispatch, Folders, Process};
use listing::{Listing, Program};
use rocprof_att::Totals;
use rocprof_formats::internal::printable;
use viewer::Engine;

/// More than this many warnings or files are only counted.
const LISTED: usize = 40;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder with *_shader_engine_N_D.att and *_code_object_id_N.out; subfolders count too
    #[arg(value_name = "DIR")]
    input: PathBuf,

    /// Where to write [default: DIR]
    #[arg(short = 'd', long, value_name = "OUT")]
    output_directory: Option<PathBuf>,

    /// The counters that were traced, in order; a trace does not record their names
    #[arg(long, value_name = "NAME", num_args = 1.., value_delimiter = ',')]
    att_perfcounters: Vec<String>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let output = args.output_directory.as_ref().unwrap_or(&args.input);
    let traces = inputs::find_traces(&args.input)?;
    ensure!(
        !traces.is_empty(),
        "{} holds no thread trace (*.att); record one with `rocprof-rs --att`",
        args.input.display()
    );
    let decoded = decode_traces(&traces, output, &args.att_perfcounters)?;
    let mut text = format!("{}\n", decoded.summary);
    list(&mut text, decoded.warnings.iter().map(|warning| format!("warning: {warning}")));
    if !decoded.files.is_empty() {
        text += "Files (open a ui_output folder in ROCprof Compute Viewer):\n";
        list(&mut text, decoded.files.iter().map(|file| format!("  {}", file.display())));
    }
    crate::send(std::io::stderr(), &text)?;
    ensure!(
        decoded.rejected == 0,
        "{} of {} traces could not be decoded",
        decoded.rejected,
        traces.len()
    );
    Ok(())
}

fn list(text: &mut String, lines: impl ExactSizeIterator<Item = String>) {
    let count = lines.len();
    text.extend(lines.take(LISTED).map(|line| printable(&line) + "\n"));
    if count > LISTED {
        *text += &format!("  and {} more\n", count - LISTED);
    }
}

/// What decoding found and wrote.
#[derive(Default)]
pub(crate) struct Decoded {
    /// Wave counts, and the hottest source lines and instructions.
    pub summary: String,
    pub warnings: Vec<String>,
    /// A statistics file and a viewer folder for each dispatch.
    pub files: Vec<PathBuf>,
    /// How many traces gave nothing but a warning.
    rejected: usize,
}

impl Decoded {
    fn reject(&mut self, trace: &Path, why: impl std::fmt::Display) {
        self.warnings.push(format!("{}: {why:#}", trace.display()));
        self.rejected += 1;
    }
}

/// Decodes `.att` files with the code objects beside them. `counters` names the traced counters.
pub(crate) fn decode_traces(
    traces: &[PathBuf],
    output: &Path,
    counters: &[String],
) -> Result<Decoded> {
    let mut decoded = Decoded::default();
    let mut processes = BTreeMap::<Process, BTreeMap<Dispatch, BTreeMap<u32, &Path>>>::new();
    for path in traces {
        let Some((process, dispatch, engine)) = inputs::identify(path) else {
            decoded.reject(path, "its name does not end in _shader_engine_N_D.att");
            continue;
        };
        let engines = processes.entry(process).or_default().entry(dispatch).or_default();
        if let Some(twin) = engines.insert(engine, path) {
            decoded.reject(twin, format_args!("{} is for the same engine", path.display()));
        }
    }

    // rocprofv3's names tell only agents and dispatches apart. Another rank's launcher, or an
    // earlier one, may have decoded its own traces in the same folder.
    let folders = Folders::of(processes.keys())?;
    let names_clash =
        processes.values().flat_map(BTreeMap::keys).any(|it| folders.is_ambiguous(it));
    let mut hottest = Hottest::default();
    for (number, (process, dispatches)) in processes.iter().enumerate() {
        let mut program = Program::load(folders.code_objects(process), &mut decoded.warnings);
        let owner = if names_clash { process.label(number) } else { String::new() };
        for (Dispatch { agent, id }, paths) in dispatches {
            let (engines, totals) = add_up(paths, &program, &mut decoded);
            if engines.is_empty() {
                continue;
            }
            let listing = Listing::new(&totals, &mut program);
            hottest.add(&totals, &listing);
            let name = format!("ui_output_{owner}agent_{agent}_dispatch_{id}");
            let (statistics, folder) =
                (output.join(format!("stats_{name}.csv")), output.join(name));
            fs::create_dir_all(&folder)
                .map_err(anyhow::Error::from)
                .and_then(|()| viewer::write(&folder, &engines, &program, &listing, counters))
                .with_context(|| format!("cannot write the folder {}", folder.display()))?;
            (listing.write_statistics(&statistics))
                .with_context(|| format!("cannot write {}", statistics.display()))?;
            decoded.files.extend([statistics, folder]);
        }
        decoded.warnings.extend(program.problems);
    }
    decoded.summary = hottest.to_string();
    Ok(decoded)
}

/// The engines of one dispatch that can be decoded, and their totals.
fn add_up(
    paths: &BTreeMap<u32, &Path>,
    program: &Program,
    decoded: &mut Decoded,
) -> (Vec<Engine>, Totals) {
    let mut engines = Vec::new();
    for (&number, path) in paths {
        match inputs::map(path) {
            Ok(stream) => engines.push(Engine { number, stream }),
            Err(error) => decoded.reject(path, error),
        }
    }
    let streams: Vec<&[u8]> = engines.iter().map(|engine| &*engine.stream).collect();
    let results = Totals::of_each(&streams, &program.code);
    let (mut usable, mut all) = (Vec::new(), Totals::default());
    for (engine, result) in engines.into_iter().zip(results) {
        let path = paths[&engine.number];
        match result {
            Ok(totals) => {
                let notices = totals.notices().iter();
                decoded
                    .warnings
                    .extend(notices.map(|notice| format!("{} {notice}", path.display())));
                all.merge(totals);
                usable.push(engine);
            }
            Err(error) => decoded.reject(path, error),
        }
    }
    (usable, all)
}
