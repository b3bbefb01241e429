//! C++ names from symbols of the Itanium ABI, spelt as the GNU tools spell them.
//!
//! Filters and joins by name are written against that spelling, which no crate gives. The C++
//! library's own demangler does, but cannot be told to give up on a name of gigabytes.

mod expressions;
mod names;
mod parser;
mod print;
mod tree;
mod types;

use std::borrow::Cow;

use parser::Parser;

/// The C++ name of a symbol, less the `.kd` of a kernel descriptor. Any other name is returned as it
/// is, and so is one that would take more than 1 MiB.
///
/// ```
/// use rocprof_symbols::demangle;
///
/// assert_eq!(demangle("_Z5scalePfi.kd"), "scale(float*, int)");
/// assert_eq!(demangle("f"), "f");
/// ```
pub fn demangle(name: &str) -> Cow<'_, str> {
    let name = name.strip_suffix(".kd").unwrap_or(name);
    let read = |old_qualifiers| {
        let mut parser = Parser::new(name.strip_prefix("_Z")?, old_qualifiers);
        let root = parser.symbol()?;
        print::print(&parser.nodes, root)
    };
    read(false).or_else(|| read(true)).map_or(Cow::Borrowed(name), Cow::Owned)
}
