//! The project's chores: `cargo xtask COMMAND`.

mod bindings;
mod headers;

fn main() -> anyhow::Result<()> {
    if std::env::args().nth(1).is_some_and(|command| command == "headers") {
        return headers::generate(&std::env::current_dir()?);
    }
    let rocm = std::path::PathBuf::from(std::env::var("ROCM_PATH")?);
    bindings::generate(&rocm, std::path::Path::new("."))
}
