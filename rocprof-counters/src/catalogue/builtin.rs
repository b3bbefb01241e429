//! Reads the definitions that are compiled in. Each text explains its own format.

use super::{Counter, Definition};

const EVENTS: &str = include_str!("events.txt");
const METRICS: &str = include_str!("metrics.txt");

/// Passes on each counter of a gfx9 chip or of a later family.
pub(super) fn read(architecture: &str, mut found: impl FnMut(Counter)) {
    let chip = architecture.trim_start_matches("gfx");
    let covers = |chips: &str| {
        chips.split(',').any(|it| it == chip || (it == "94x" && chip.starts_with("94")))
    };
    let mut add = |name, description, definition| {
        found(Counter { name, description, definition, origin: None })
    };

    let mut block = "";
    for line in content(EVENTS) {
        if let Some(heading) = line.strip_prefix('[') {
            block = heading.trim_end_matches(']');
        } else if let Some((name, rest)) = columns(line)
            && let Some((variants, description)) = columns(rest)
            && let Some((_, number)) =
                variants.split(' ').filter_map(|it| it.split_once(':')).find(|it| covers(it.0))
            && let Ok(event) = number.trim_end_matches('+').parse()
        {
            add(
                name.into(),
                description.into(),
                Definition::Event { block: block.into(), number: event },
            );
            if number.ends_with('+') {
                let total = [description, " Summed over all instances."].concat();
                let formula = Definition::Formula(["reduce(", name, ",sum)"].concat().into());
                add([name, "_sum"].concat().into(), total.into(), formula);
            }
        }
    }

    let mut metric = ("", "");
    for line in content(METRICS) {
        if !line.starts_with(' ') {
            metric = columns(line).unwrap_or_default();
        } else if let Some((chips, formula)) = line.trim_start().split_once(':')
            && covers(chips)
        {
            add(metric.0.into(), metric.1.into(), Definition::Formula(formula.trim_start().into()));
        }
    }
}

fn content(text: &'static str) -> impl Iterator<Item = &'static str> {
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn columns(line: &str) -> Option<(&str, &str)> {
    line.split_once('|').map(|(first, rest)| (first.trim_end(), rest.trim_start()))
}
