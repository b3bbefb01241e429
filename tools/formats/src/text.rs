//! Text for a terminal.

use rocprof_symbols::truncate_name;
use textwrap::core::display_width;

const NAME_WIDTH: usize = 64;
pub(crate) const BAR_WIDTH: usize = 5;
const COLUMNS: usize = 80;

/// A percentage and its bar.
pub fn share(percent: f64) -> String {
    let eighths = (percent / 100.0 * (8 * BAR_WIDTH) as f64).round() as usize;
    let tip = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    format!(" {percent:>5.1}% {:<BAR_WIDTH$}", "█".repeat(eighths / 8) + tip)
}

/// A line of `start` and `rest`, and further ones for what does not fit.
pub fn columns(start: &str, rest: &str) -> String {
    let indent = " ".repeat(display_width(start));
    let room = COLUMNS.saturating_sub(indent.len());
    let rest =
        Vec::from_iter(printable(rest).split(' ').map(|word| end_of_path(word, room))).join(" ");
    let options = textwrap::Options::new(COLUMNS).initial_indent(start).subsequent_indent(&indent);
    textwrap::fill(&rest, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}

/// A path that is too long loses its first folders, as one that is broken in two cannot be read.
fn end_of_path(word: &str, width: usize) -> String {
    let mut ends = word.match_indices('/').map(|(at, _)| &word[at..]);
    match ends.find(|end| end.len() < width) {
        Some(end) if word.len() > width && word.starts_with('/') => format!("…{end}"),
        _ => word.into(),
    }
}

/// One line of `start` and as much of a function's name as fits.
pub fn fit(start: &str, name: &str) -> String {
    format!("{start}{}\n", function_within(name, COLUMNS.saturating_sub(display_width(start))))
}

/// The name of a function, for the middle of a sentence.
pub fn shorten_function(name: &str) -> String {
    function_within(name, NAME_WIDTH)
}

/// A long C++ name loses its return type and scopes first: they seldom tell kernels apart.
fn function_within(name: &str, width: usize) -> String {
    let bare = truncate_name(name);
    match name
        .find(&format!("::{bare}"))
        .map(|at| at + 2)
        .or(name.starts_with("void ").then_some(5))
    {
        Some(start) if name.len() > width => within(&name[start..], width),
        _ => within(name, width),
    }
}

pub(crate) fn shorten(name: &str) -> String {
    within(name, NAME_WIDTH)
}

fn within(name: &str, width: usize) -> String {
    // No character is narrower than a quarter of its bytes, but for those with no width at all.
    let mut text = printable(&name[..name.floor_char_boundary(4 * width + 4)]);
    if display_width(&text) > width {
        while text.pop().is_some() && display_width(&text) >= width {}
        text.push('…');
    }
    text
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

/// Each run of digits becomes `mark`. Gives the last number.
pub fn fold(name: &str, mark: char, folded: &mut String) -> u64 {
    folded.clear();
    let (mut number, mut was_digit) = (0u64, false);
    for character in name.chars() {
        let digit = character.to_digit(10).map(u64::from);
        match digit {
            Some(digit) if was_digit => number = number.saturating_mul(10).saturating_add(digit),
            Some(digit) => (number, ()) = (digit, folded.push(mark)),
            None => folded.push(character),
        }
        was_digit = digit.is_some();
    }
    number
}

/// Nanoseconds, as people read them.
pub fn time(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "us")];
    match units.into_iter().find(|&(size, _)| nanoseconds >= size) {
        Some((size, unit)) => format!("{:.2} {unit}", nanoseconds / size),
        None => format!("{nanoseconds:.0} ns"),
    }
}

/// The product's name with the architecture, which some names hold already.
pub fn gpu_model(product: &str, architecture: &str) -> String {
    match product.trim() {
        "" => architecture.into(),
        product if product.contains(architecture) => product.into(),
        product => format!("{product} ({architecture})"),
    }
}

/// As in `1 host` or `2 hosts`.
pub fn hosts(count: usize) -> String {
    format!("{count} host{}", if count == 1 { "" } else { "s" })
}
