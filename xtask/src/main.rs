//! The project's chores: `cargo xtask COMMAND`.

mod bench;
mod bindings;
mod debian;
mod demo;
mod dist;
mod generators;
mod headers;
mod kernels;
mod kfd;
mod outside;
mod report;
mod setup;
mod shell;
mod sources;
mod stacks;
mod tables;
mod test;

use anyhow::{Result, bail};

use generators::Generator;

const USAGE: &str = "\
usage: cargo xtask COMMAND

  demo                  profile a HIP program, on the virtual GPU if the machine has no other
  test [--hardware]     run the linters and tests; with --hardware, the tests use a physical GPU
  sanitize              run the tests of the core under AddressSanitizer
  setup                 install ROCm, clang and Python packages under target/, as the others do
  stacks [--all]        run the suites and real applications on the newest ROCm that Debian has
  stacks --only TEXT    only the checks whose names hold TEXT
  stacks test [ARG...]  `cargo test` on that ROCm
  stacks run -- CMD...  any program on that ROCm
  bench [--check]       print what interception costs; with --check, in instructions only
  bench --against DIR   the same, beside the librocprofiler-sdk.so.1 in DIR
  bench --apps [NAME]   what rocprof-rs adds to llama-bench and to JAX
  bench --convert       time each output format, on ten million records
  bench --ranks         convert and question a job of 1,024 ranks
  soak                  trace for a long time, and check that nothing grows
  package               package the crates, and install and use them, and the git URL, from outside
  dist [--check]        lay out target/dist and pack it; with --check, also the wheel, and try both
  wheel                 pack the same as a Python wheel
  install --prefix DIR  install the same files under DIR
  bindgen [--check]     write the bindings of HSA and aqlprofile, or check that they are current
  headers [--check]     the same for the headers of the C ABI
  tables [--check]      the same for the tables of traced functions and of the driver
  kernels [--check]     the same for the kernels of the self-test
  kfd DRIVER HEADER     hold the tables of `linux` or `amd` against that driver's kfd_ioctl.h";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["demo"] => demo::demo(),
        ["test"] => test::test(false),
        ["test", "--hardware"] => test::test(true),
        ["sanitize"] => test::sanitize(),
        ["stacks"] => stacks::check(None),
        ["stacks", "--all"] => stacks::check(Some("")),
        ["stacks", "--only", part] => stacks::check(Some(part)),
        ["stacks", "test", ref options @ ..] => stacks::test(options),
        ["stacks", "run", "--", program, ref rest @ ..] => stacks::run_program(program, rest),
        ["dist"] => dist::tarball(),
        ["wheel"] => dist::wheel(),
        ["dist", "--check"] => dist::check(),
        ["install", "--prefix", prefix] => dist::install(prefix.as_ref()),
        ["install", option] if let Some(prefix) = option.strip_prefix("--prefix=") => {
            dist::install(prefix.as_ref())
        }
        ["bench", "--convert", ref formats @ ..] => bench::measure("convert", formats),
        ["bench", "--apps"] => stacks::overhead::measure(""),
        ["bench", "--apps", name] => stacks::overhead::measure(name),
        ["bench", "--ranks"] => bench::ranks(),
        ["bench", ref options @ ..] => bench::all(options),
        ["soak"] => bench::measure("soak", &[]),
        ["package"] => outside::check(),
        ["kfd", driver, header] => kfd::check(driver, header.as_ref()).map(|it| println!("{it}")),
        ["setup"] => setup::everything(),
        [name] if let Some(generator) = Generator::named(name) => (generator.generate)(),
        [name, "--check"] if let Some(generator) = Generator::named(name) => generator.check(),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("cannot understand `{}`\n\n{USAGE}", arguments.join(" ")),
    }
}
