//! Puts a dependency's shared library into a program, since `cargo install` installs only programs.
//!
//! It is for the `rocprof-*` crates, and may change in any release.

use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

use proc_macro::TokenStream;

/// The `cdylib` of the dependency of that name, as a `rocprof_os::embedded::Library`.
///
/// A debug build in a checkout leaves the bytes out: they are many, and lie beside the program.
#[proc_macro]
pub fn library(name: TokenStream) -> TokenStream {
    let name = name.to_string();
    let file = format!("lib{name}.so");
    let arguments = compiler_arguments();
    let has = |option| arguments.iter().any(|it| it.starts_with(option));
    let is_debug = has("debuginfo=") && !has("opt-level=");
    // Only the compiler is told where it is: from git or a registry, its name has a hash.
    let built = arguments.iter().find_map(|it| it.strip_prefix(&name)?.strip_prefix('='));
    let built = built.map(|rlib| Path::new(rlib).with_extension("so"));
    let wanted = built.filter(|path| !is_debug || !path.ends_with(&file));
    // `cargo check` builds none.
    let contents = match wanted.and_then(|path| Some((fs::read(&path).ok()?, path))) {
        Some((bytes, path)) => {
            let mut digest = DefaultHasher::new();
            digest.write(&bytes);
            format!("Some(({}, include_bytes!({path:?})))", digest.finish())
        }
        None => "None".into(),
    };
    let library = format!("::rocprof_os::embedded::Library::new({file:?}, {contents})");
    library.parse().expect("that is an expression")
}

/// Cargo passes a long list in a file.
fn compiler_arguments() -> Vec<String> {
    let expand = |argument: String| match argument.strip_prefix('@').map(fs::read_to_string) {
        Some(Ok(list)) => list.lines().map(String::from).collect(),
        _ => vec![argument],
    };
    std::env::args().flat_map(expand).collect()
}
