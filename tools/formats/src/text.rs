//! Text for a terminal.

use rocprof_symbols::truncate_name;

const NAME_WIDTH: usize = 64;
pub(crate) const BAR_WIDTH: usize = 16;

/// A percentage and its bar.
pub fn share(percent: f64) -> String {
    let eighths = (percent / 100.0 * (8 * BAR_WIDTH) as f64).round() as usize;
    let tip = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    format!("  {percent:>5.1}% {:<BAR_WIDTH$}", "█".repeat(eighths / 8) + tip)
}

/// A long C++ name loses its return type and scopes first: they seldom tell kernels apart.
pub fn shorten_function(name: &str) -> String {
    match name.find(&format!("::{}", truncate_name(name))) {
        Some(scope_end) if name.len() > NAME_WIDTH => shorten(&name[scope_end + 2..]),
        _ => shorten(name),
    }
}

pub(crate) fn shorten(name: &str) -> String {
    let name = printable(name);
    match name.char_indices().nth(NAME_WIDTH) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name,
    }
}

/// The program's text, on one line and with nothing that a terminal would obey.
pub fn printable(name: &str) -> String {
    let mut text = String::with_capacity(name.len());
    for character in name.chars() {
        if character.is_control() {
            text.extend(character.escape_default());
        } else {
            text.push(character);
        }
    }
    text
}
