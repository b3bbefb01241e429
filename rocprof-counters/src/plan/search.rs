//! Bin packing in which items overlap: a greedy plan, then a bounded search for a shorter one.

use std::cmp::Reverse;

use super::pass::{Need, Pass, Resources};
use crate::{Error, Result};

/// Each need is tried against every pass, so this keeps planning linear.
const MAX_PASSES: usize = 1 << 10;
/// The search gives up after trying this many needs against passes, and the best plan so far stands.
const MAX_TRIES: usize = 300_000;
/// It recurses once for each need of several counters.
const MAX_SEARCHED_NEEDS: usize = 512;

/// Passes that between them cover every need. Each need must fit in an empty pass.
pub(super) fn fewest_passes(resources: &Resources, needs: &[Need]) -> Result<Vec<Pass>> {
    let empty = Pass::new(resources);
    let size = |need: &Need| empty.cost(resources, need).unwrap_or(0);
    let mut needs: Vec<&Need> = needs.iter().collect();
    needs.sort_by_cached_key(|&need| (Reverse(size(need)), need));
    needs.dedup();
    let (large, single) = needs.split_at(needs.partition_point(|need| size(need) > 1));

    let mut everything = empty.clone();
    needs.iter().for_each(|need| everything.add(resources, need));
    let per_block = resources.blocks.iter().enumerate();
    let least = per_block
        .map(|(block, &(_, counters))| everything.used(block).div_ceil(counters))
        .max()
        .unwrap_or(0);

    let mut best = Vec::new();
    place_greedily(resources, &mut best, &needs)?;
    let mut search = Search { resources, everything, tries: 0 };
    while best.len() > least.max(1) && large.len() <= MAX_SEARCHED_NEEDS {
        let mut passes = vec![empty.clone(); best.len() - 1];
        if !search.place(&mut passes, 0, &empty, large) {
            break;
        }
        place_greedily(resources, &mut passes, single)?;
        best = passes;
    }
    Ok(best)
}

fn place_greedily(resources: &Resources, passes: &mut Vec<Pass>, needs: &[&Need]) -> Result<()> {
    for need in needs {
        let costs = passes
            .iter()
            .enumerate()
            .filter_map(|(index, pass)| Some((pass.cost(resources, need)?, index)));
        let index = costs.min().map_or(passes.len(), |(_, index)| index);
        if index == MAX_PASSES {
            return Err(Error::TooLarge { what: "passes in one plan", limit: MAX_PASSES });
        }
        if index == passes.len() {
            passes.push(Pass::new(resources));
        }
        passes[index].add(resources, need);
    }
    Ok(())
}

struct Search<'a> {
    resources: &'a Resources,
    /// All needs, as if in one pass of unlimited size.
    everything: Pass,
    tries: usize,
}

impl Search<'_> {
    /// Adds `needs` to `passes`, leaving room for every event still unplaced. `placed` is the union of
    /// the passes, of which only the first `opened` are in use.
    fn place(
        &mut self,
        passes: &mut [Pass],
        opened: usize,
        placed: &Pass,
        needs: &[&Need],
    ) -> bool {
        if !self.has_room(passes, placed) {
            return false;
        }
        let is_covered = |need: &&&Need| passes[..opened].iter().any(|pass| pass.covers(need));
        let covered = needs.iter().take_while(is_covered).count();
        let Some((need, rest)) = needs[covered..].split_first() else { return true };
        self.tries += covered;
        // Empty passes are all alike, so only the first is tried.
        let candidates = passes.iter().take(opened + 1).enumerate();
        let mut choices: Vec<_> = candidates
            .filter_map(|(index, pass)| Some((pass.cost(self.resources, need)?, index)))
            .collect();
        choices.sort_unstable();
        let mut placed = placed.clone();
        placed.add(self.resources, need);
        for (_, index) in choices {
            self.tries += passes.len();
            if self.tries > MAX_TRIES {
                return false;
            }
            let before = passes[index].clone();
            passes[index].add(self.resources, need);
            if self.place(passes, opened.max(index + 1), &placed, rest) {
                return true;
            }
            passes[index] = before;
        }
        false
    }

    fn has_room(&self, passes: &[Pass], placed: &Pass) -> bool {
        self.resources.blocks.iter().enumerate().all(|(block, &(_, counters))| {
            let taken: usize = passes.iter().map(|pass| pass.used(block)).sum();
            taken + self.everything.used(block) - placed.used(block) <= counters * passes.len()
        })
    }
}
