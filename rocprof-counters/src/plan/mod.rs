//! Fits counters into the few that each block can count at once.
#![forbid(unsafe_code)]

mod pass;
mod search;

use std::collections::BTreeSet;

use pass::{Need, Pass, Resources};

use crate::expression::program::{Output, Program};
use crate::{Error, Result};

/// Succeeds if everything in `program` fits in one pass.
pub(crate) fn check(program: &Program) -> Result<()> {
    let resources = Resources::of(program);
    check_together(&resources, resources.needs(program))
}

/// The names to collect in each pass.
pub(crate) fn split(program: &Program) -> Result<Vec<Vec<String>>> {
    let (resources, mut needs) = (Resources::of(program), Vec::new());
    for request in resources.needs(program) {
        check_together(&resources, [request.clone()].into_iter())?;
        needs.push(request.1);
    }
    let passes = search::fewest_passes(&resources, &needs)?;

    // Passes come in the order of the first counter of each, and keep their counters' order.
    let mut named: Vec<(usize, Vec<String>)> = Vec::new();
    for (output, need) in program.outputs.iter().zip(&needs) {
        let pass = passes.iter().position(|pass| pass.covers(need)).unwrap_or(0);
        let place = named.iter().position(|(index, _)| *index == pass).unwrap_or_else(|| {
            named.push((pass, Vec::new()));
            named.len() - 1
        });
        let names = &mut named[place].1;
        if let Some(level) = output.follows.as_ref().filter(|&level| names.last() != Some(level)) {
            names.push(level.clone());
        }
        names.push(output.name.clone());
    }
    Ok(named.into_iter().map(|(_, names)| names).collect())
}

fn check_together<'a>(
    resources: &Resources,
    requests: impl Iterator<Item = (&'a Output, Need)> + Clone,
) -> Result<()> {
    let mut pass = Pass::new(resources);
    requests.clone().for_each(|(_, need)| pass.add(resources, &need));
    let Some(block) = pass.overfull_block(resources) else { return Ok(()) };
    let users = requests
        .filter(|(_, need)| need.iter().any(|&(event, _)| resources.block_of[event] == block));
    let mut seen = BTreeSet::new();
    let counters = users
        .map(|(output, _)| output.name.clone())
        .filter(|name| seen.insert(name.clone()))
        .collect();
    let (name, available) = resources.blocks[block].clone();
    Err(Error::ExceedsBlock { block: name, needed: pass.used(block), available, counters })
}
