//! Compiles the self-test's kernel, since those who run that have no compiler.

use anyhow::Result;
use rocprof_testkit::workspace_root;

use crate::setup;
use crate::shell::{command, run};

/// One chip of each family whose members run each other's code.
const CHIPS: [&str; 7] = ["gfx900", "gfx90a", "gfx942", "gfx1010", "gfx1030", "gfx1100", "gfx1200"];

pub(crate) fn generate() -> Result<()> {
    let folder = workspace_root().join("tools/cli/src/doctor/self_test/kernels");
    let tools = setup::pinned_clang()?.join("bin");
    let linked = tempfile::NamedTempFile::new()?.into_temp_path();
    CHIPS.iter().try_for_each(|chip| {
        let mut clang = command(tools.join("clang-19"));
        clang.current_dir(&folder).args(["--target=amdgcn-amd-amdhsa", "-nogpulib", "-O2"]);
        clang.args(["-mcode-object-version=5", "-fno-ident", "--no-default-config"]);
        run(clang.arg(format!("-mcpu={chip}")).arg("spin.c").arg("-o").arg(linked.as_os_str()))?;
        // The linker names its own build there.
        let mut strip = command(tools.join("llvm-objcopy-19"));
        run(strip.arg("--remove-section=.comment").arg(linked.as_os_str()))?;
        Ok(std::fs::write(folder.join(format!("{chip}.co")), std::fs::read(&linked)?)?)
    })
}
