//! The project's chores: `cargo xtask COMMAND`.

mod bindings;

fn main() -> anyhow::Result<()> {
    let rocm = std::path::PathBuf::from(std::env::var("ROCM_PATH")?);
    bindings::generate(&rocm, std::path::Path::new("."))
}
