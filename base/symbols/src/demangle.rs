//! C++ names as the programmer wrote them.

use std::borrow::Cow;
use std::fmt;

use cpp_demangle::{DemangleOptions, Symbol};

/// A symbol can refer to its own parts, and so double in length with every few characters.
const LONGEST_NAME: usize = 1 << 20;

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
    // The demangler also reads bare types, which would turn a kernel named `f` into `float`.
    let symbol = name.starts_with("_Z").then(|| Symbol::new(name).ok()).flatten();
    let mut text = Limited(String::new());
    match symbol.map(|symbol| symbol.structured_demangle(&mut text, &DemangleOptions::new())) {
        Some(Ok(())) => Cow::Owned(text.0),
        _ => Cow::Borrowed(name),
    }
}

struct Limited(String);

impl fmt::Write for Limited {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.push_str(text);
        if self.0.len() > LONGEST_NAME { Err(fmt::Error) } else { Ok(()) }
    }
}
