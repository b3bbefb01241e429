//! The `avail` command and `-L`: what each GPU can count and sample, laid out as by `rocprofv3-avail`.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use rocprof_counters::{Counters, Definition};
use rocprof_request::{Collection, catalogue};
use serde::Serialize;
use serde_json::json;

use crate::survey::{Gpu, Survey};
use crate::target::Target;
use crate::{print, say};

/// The width of a list of names.
const COLUMNS: usize = 120;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Only the GPU with this number
    #[arg(short, long, value_name = "N", global = true)]
    device: Option<u32>,
    /// A YAML file of your own counter definitions
    #[arg(short = 'E', long, value_name = "FILE")]
    extra_counters: Option<PathBuf>,
    #[command(flatten)]
    target: Target,
    #[command(subcommand)]
    question: Question,
}

#[derive(clap::Subcommand)]
enum Question {
    /// Give names only [default: --pmc]
    List {
        /// Each GPU's counters
        #[arg(long)]
        pmc: Option<bool>,
        /// Each GPU's properties
        #[arg(long)]
        agent: Option<bool>,
        /// The GPUs that can sample
        #[arg(long)]
        pc_sampling: Option<bool>,
    },
    /// Give details [default: each GPU's properties and the names of its counters]
    Info {
        /// These counters, or all
        #[arg(long, num_args = 0.., value_name = "NAME")]
        pmc: Option<Vec<String>>,
        /// The methods, units and intervals of sampling
        #[arg(long)]
        pc_sampling: Option<bool>,
    },
    /// Check that counters fit in one pass
    PmcCheck {
        /// A counter for every GPU, or NAME:device=N for one
        #[arg(required = true, value_name = "NAME")]
        counters: Vec<String>,
    },
    /// Everything, for the Python module.
    #[command(hide = true)]
    Json,
}

struct Device {
    gpu: Gpu,
    counters: Counters,
}

#[derive(Serialize)]
struct Described<'a> {
    name: &'a str,
    description: &'a str,
    block: Option<String>,
    expression: Option<String>,
    dimensions: Vec<(u64, &'static str, usize)>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let mut devices = devices(&args.target, args.extra_counters.as_deref())?;
    if let Question::PmcCheck { counters } = &args.question {
        return print(&check(&devices, counters, args.device)?);
    }
    devices.retain(|device| args.device.is_none_or(|index| device.gpu.index == index));
    ensure!(
        !devices.is_empty(),
        "there is no such GPU; `rocprof-rs avail list --agent` lists them"
    );
    let mut text = String::new();
    let mut each = |wanted: bool, write: &dyn Fn(&Device, &mut String) -> anyhow::Result<()>| {
        devices.iter().filter(|_| wanted).try_for_each(|device| write(device, &mut text))
    };
    match args.question {
        Question::List { pmc, agent, pc_sampling } => {
            let [pmc, agent, sampling] = [pmc, agent, pc_sampling].map(|flag| flag == Some(true));
            each(agent, &Device::properties)?;
            each(pmc || !(agent || sampling), &|device, text| {
                device.heading(30, text)?;
                device.names(text)
            })?;
            if sampling {
                writeln!(text, "Agents supporting PC Sampling\n")?;
                for device in devices.iter().filter(|device| device.gpu.sampling.is_ok()) {
                    device.heading(8, &mut text)?;
                    writeln!(text, "\n")?;
                }
            }
        }
        Question::Info { pmc, pc_sampling } => {
            each(pmc.is_none() && pc_sampling.is_none(), &|device, text| {
                device.properties(text)?;
                device.names(text)
            })?;
            for name in pmc.iter().flatten() {
                let is_known = devices.iter().any(|device| device.counters.get(name).is_some());
                ensure!(
                    is_known,
                    "no GPU has a counter {name}; `rocprof-rs counters WORD` searches them"
                );
            }
            each(pmc.is_some(), &|device, text| {
                device.details(pmc.as_deref().unwrap_or_default(), text)
            })?;
            each(pc_sampling == Some(true), &Device::sampling)?;
        }
        Question::Json => {
            text = json!(Vec::from_iter(devices.iter().map(Device::json))).to_string()
        }
        Question::PmcCheck { .. } => {}
    }
    print(&text)
}

/// What `-L` prints.
pub(crate) fn list_all(target: &Target, definitions: Option<&Path>) -> anyhow::Result<()> {
    let (devices, mut text) = (devices(target, definitions)?, String::new());
    devices.iter().try_for_each(|device| device.details(&[], &mut text))?;
    devices.iter().try_for_each(|device| device.sampling(&mut text))?;
    print(&text)
}

fn devices(target: &Target, definitions: Option<&Path>) -> anyhow::Result<Vec<Device>> {
    let catalogue = catalogue(definitions.map(Path::as_os_str))?;
    let Survey { gpus } = Survey::of(target, &Collection::default())?;
    if gpus.is_empty() {
        say!("`rocprof-rs counters --arch ARCH` lists an architecture's counters with no GPU");
        bail!("no GPU was found; `rocprof-rs doctor` says why");
    }
    Ok(gpus
        .into_iter()
        .map(|gpu| Device { counters: catalogue.counters(&gpu.for_counters()), gpu })
        .collect())
}

fn check(devices: &[Device], counters: &[String], only: Option<u32>) -> anyhow::Result<String> {
    let mut wanted = BTreeMap::<u32, Vec<&str>>::new();
    for counter in counters {
        let (name, indices) = match counter.split_once(':') {
            None => (
                &counter[..],
                only.map_or_else(
                    || devices.iter().map(|it| it.gpu.index).collect(),
                    |index| vec![index],
                ),
            ),
            Some((name, places)) => {
                let indices =
                    places.split(',').map(|place| place.strip_prefix("device=")?.parse().ok());
                let indices: Option<Vec<_>> = indices.collect();
                (name, indices.with_context(|| format!("write {counter} as {name}:device=N"))?)
            }
        };
        indices.into_iter().for_each(|index| wanted.entry(index).or_default().push(name));
    }
    let mut text = String::new();
    for (index, names) in wanted {
        let device = devices.iter().find(|device| device.gpu.index == index);
        let Device { gpu, counters } =
            device.with_context(|| format!("there is no GPU {index}"))?;
        let passes = counters.plan(&names)?.len();
        ensure!(
            passes <= 1,
            "{} need {passes} passes on {}; `rocprof-rs counters --plan` splits them",
            names.join(" "),
            gpu.title
        );
        writeln!(
            text,
            "Following input counters can be collected together on GPU:{index}\t{}",
            names.join("\t")
        )?;
    }
    Ok(text)
}

impl Device {
    /// The counters that this GPU can give.
    fn described(&self) -> impl Iterator<Item = Described<'_>> {
        self.counters.iter().filter_map(|counter| {
            let shape = self.counters.shape(counter.name()).ok()?;
            let (block, expression) = match counter.definition() {
                Definition::Event { block, .. } => (Some(block.to_string()), None),
                Definition::Formula(formula) => (None, Some(formula.to_string())),
                _ => (None, None),
            };
            let dimensions =
                shape.dimensions().map(|(axis, size)| (axis.id(), axis.name(), size)).collect();
            Some(Described {
                name: counter.name(),
                description: counter.description(),
                block,
                expression,
                dimensions,
            })
        })
    }

    fn heading(&self, width: usize, text: &mut String) -> anyhow::Result<()> {
        let Gpu { index, architecture, .. } = &self.gpu;
        Ok(writeln!(text, "{:width$}:\t{index}\n{:width$}:\t{architecture}", "GPU", "Name")?)
    }

    fn properties(&self, text: &mut String) -> anyhow::Result<()> {
        writeln!(text, "GPU:{}\n", self.gpu.index)?;
        for (name, value) in &self.gpu.facts {
            let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            writeln!(text, "{name:30}:\t{value}")?;
        }
        Ok(writeln!(text, "\n")?)
    }

    fn names(&self, text: &mut String) -> anyhow::Result<()> {
        let names = Vec::from_iter(self.described().map(|counter| counter.name));
        let width = names.iter().map(|name| name.len()).max().unwrap_or(0);
        writeln!(text, "{:30}:\n", "PMC")?;
        for row in names.chunks((COLUMNS / (width + 1)).max(1)) {
            writeln!(
                text,
                "{}",
                Vec::from_iter(row.iter().map(|name| format!("{name:width$}"))).join(" ")
            )?;
        }
        Ok(writeln!(text, "\n")?)
    }

    /// The counters that are named, or all if none is.
    fn details(&self, names: &[String], text: &mut String) -> anyhow::Result<()> {
        writeln!(text, "GPU:{}\nName:{}", self.gpu.index, self.gpu.architecture)?;
        for counter in self
            .described()
            .filter(|it| names.is_empty() || names.iter().any(|name| name == it.name))
        {
            let ranges = counter
                .dimensions
                .iter()
                .map(|(_, name, size)| format!("{name}[0:{}]", size.saturating_sub(1)));
            let is_constant = counter.block.is_none() && counter.expression.is_none();
            for (key, value) in [
                ("Counter_Name", Some(counter.name.to_owned())),
                ("Description", Some(counter.description.to_owned())),
                ("Block", counter.block),
                ("Expression", counter.expression),
                ("Dimensions", (!is_constant).then(|| Vec::from_iter(ranges).join(" "))),
            ] {
                value.map_or(Ok(()), |value| writeln!(text, "{key:20}:\t{value}"))?;
            }
            writeln!(text, "\n")?;
        }
        Ok(())
    }

    fn sampling(&self, text: &mut String) -> anyhow::Result<()> {
        let offers = match &self.gpu.sampling {
            Ok(offers) => offers,
            Err(cause) => {
                say!("{} has no PC sampling: {cause}", self.gpu.title);
                return Ok(());
            }
        };
        self.heading(8, text)?;
        writeln!(text, "{:8}:", "configs")?;
        for offer in offers {
            for (key, value) in [
                ("Method", &offer.method[..]),
                ("Unit", &offer.unit),
                ("Min_Interval", &offer.shortest.to_string()),
                ("Max_Interval", &offer.longest.to_string()),
                ("Flags", if offer.power_of_two { "interval pow2" } else { "none" }),
            ] {
                writeln!(text, "   {key:20}:\t{value}")?;
            }
            writeln!(text, "\n")?;
        }
        Ok(writeln!(text, "\n")?)
    }

    fn json(&self) -> serde_json::Value {
        json!({
            "facts": BTreeMap::from_iter(self.gpu.facts.iter().cloned()),
            "counters": Vec::from_iter(self.described()),
            "sampling": self.gpu.sampling.as_deref().unwrap_or_default(),
        })
    }
}
