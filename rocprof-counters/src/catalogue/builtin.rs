//! Reads the definitions that are compiled in. Each text explains its own format.

use std::borrow::Cow;

use super::{Counter, Definition};

const EVENTS: &str = include_str!("events.txt");
const METRICS: &str = include_str!("metrics.txt");

/// Passes on each counter of a chip, with those of its family if it has one.
pub(super) fn read(architecture: &str, family: Option<&str>, mut found: impl FnMut(Counter)) {
    let chip = architecture.trim_start_matches("gfx");
    let family = family.map(|it| it.trim_start_matches("gfx"));
    let is_named = |name: &str| match name.strip_suffix('x') {
        Some(stem) => chip.len() == name.len() && chip.starts_with(stem),
        None => name == chip || Some(name) == family,
    };
    let covers = |chips: &str| chips.split(',').any(is_named);

    let mut block = "";
    for line in content(EVENTS) {
        if let Some(heading) = line.strip_prefix('[') {
            block = heading.trim_end_matches(']');
        } else if let Some((name, rest)) = columns(line)
            && let Some((variants, rest)) = columns(rest)
            && let Some((_, number)) =
                variants.split(' ').filter_map(|it| it.split_once(':')).find(|it| covers(it.0))
            && let Ok(event) = number.trim_end_matches('+').parse()
            && let Some((unit, description)) = columns(rest)
        {
            let event = Definition::Event { block: block.into(), number: event };
            found(counter(name, unit, description, event));
            if number.ends_with('+') {
                let total = [description, " Summed over all instances."].concat();
                let formula = Definition::Formula(["reduce(", name, ",sum)"].concat().into());
                found(counter([name, "_sum"].concat(), unit, total, formula));
            }
        }
    }

    let mut heading = None;
    for line in content(METRICS) {
        if !line.starts_with(' ') {
            heading = columns(line);
        } else if let Some((chips, formula)) = line.trim_start().split_once(':')
            && covers(chips.trim_start_matches('!'))
            && let Some((name, rest)) = heading.take()
            && let Some((unit, description)) = columns(rest)
        {
            let formula = Definition::Formula(formula.trim_start().into());
            let corrected = chips.starts_with('!');
            found(Counter { corrected, ..counter(name, unit, description, formula) });
        }
    }
}

fn counter(
    name: impl Into<Cow<'static, str>>,
    unit: &'static str,
    description: impl Into<Cow<'static, str>>,
    definition: Definition,
) -> Counter {
    Counter { unit: Some(unit.into()), ..Counter::new(name, description, definition) }
}

fn content(text: &'static str) -> impl Iterator<Item = &'static str> {
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn columns(line: &str) -> Option<(&str, &str)> {
    line.split_once('|').map(|(first, rest)| (first.trim_end(), rest.trim_start()))
}
