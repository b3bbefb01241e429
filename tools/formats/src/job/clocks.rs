//! Sets hosts' clocks by each other. A collective ends on all its ranks at about the same time, so the
//! median of the gaps between two hosts' ends is how far their wall clocks are apart.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use rocprof_recording::Process;
use serde::Serialize;

use crate::sort::Sorter;
use crate::text::{hosts, time};

/// Fewer gaps do not tell how good their median is.
const FEWEST_GAPS: u64 = 4;

/// How one host's times are put on the job's clock, which is the wall clock of the first rank's host.
// `rocprof-analysis` exports this, so it has to stay compatible although it is in `internal`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Clock {
    /// The host's name.
    pub host: String,
    /// Added to its times, this gives its own wall clock.
    pub realtime_offset_ns: i64,
    /// Added to those, this gives the job's clock.
    pub correction_ns: i64,
    /// The interquartile range of the estimates. `None` if there are none, and the wall clock is trusted.
    pub error_ns: Option<u64>,
    /// How many collectives gave an estimate.
    pub collectives: u64,
    #[serde(skip)]
    first_rank: u32,
}

impl Clock {
    pub(super) fn of(Process { host, started, rank, .. }: &Process) -> Self {
        Self {
            host: host.name.clone(),
            realtime_offset_ns: started.realtime.wrapping_sub(started.boottime) as i64,
            first_rank: rank.unwrap_or(0),
            ..Self::default()
        }
    }

    /// Processes of one boot move together, so a step of the wall clock cannot part them.
    pub(super) fn share_with(&mut self, other: &Self) {
        self.realtime_offset_ns = self.realtime_offset_ns.min(other.realtime_offset_ns);
        self.first_rank = self.first_rank.min(other.first_rank);
    }

    pub(crate) fn offset(&self) -> i64 {
        self.realtime_offset_ns.wrapping_add(self.correction_ns)
    }
}

/// How well the hosts agree, if there are several.
pub fn describe_clocks(clocks: &[Clock]) -> Option<String> {
    let errors = Vec::from_iter(clocks.iter().filter_map(|it| it.error_ns));
    let furthest = clocks.iter().map(|it| it.correction_ns.unsigned_abs()).max()?;
    let trusted = clocks.len() - 1 - errors.len();
    let by_collectives = errors.iter().max().map(|worst| {
        format!(
            "The ends of collectives have set the clocks of {} to within {}; a wall clock was off by {}.",
            hosts(errors.len() + 1), time(*worst as f64), time(furthest as f64)
        )
    });
    let by_wall = (trusted > 0).then(|| {
        format!("No collectives set the clock of {}: the wall clock is trusted.", hosts(trusted))
    });
    by_collectives.into_iter().chain(by_wall).reduce(|a, b| a + " " + &b)
}

/// Each host is compared with an anchor: of the hosts in a collective, that with the lowest rank.
pub(super) struct Gaps {
    /// The hosts by their first ranks. Below, each is known by its position here.
    order: Vec<usize>,
    /// By host: that position, and the offset of its wall clock.
    places: Vec<(i64, i64)>,
    /// The host, its anchor and the gap.
    gaps: Sorter<[i64; 3]>,
    counts: BTreeMap<[i64; 2], u64>,
}

impl Gaps {
    pub(super) fn new(clocks: &[Clock], folder: PathBuf) -> Self {
        let mut order = Vec::from_iter(0..clocks.len());
        order.sort_by_key(|&host| (clocks[host].first_rank, &clocks[host].host));
        let mut places = vec![(0, 0); clocks.len()];
        for (position, &host) in (0..).zip(&order) {
            places[host] = (position, clocks[host].realtime_offset_ns);
        }
        Self { order, places, gaps: Sorter::new(folder), counts: BTreeMap::new() }
    }

    /// Adds the ends of one collective, each with its host.
    pub(super) fn add(&mut self, ends: impl Iterator<Item = (usize, i64)>) -> Result<()> {
        let mut latest = BTreeMap::new();
        for (host, end) in ends {
            let (position, wall) = self.places[host];
            let known = latest.entry(position).or_insert(i64::MIN);
            *known = end.wrapping_add(wall).max(*known);
        }
        let Some((anchor, reference)) = latest.pop_first() else { return Ok(()) };
        for (host, end) in latest {
            self.gaps.push([host, anchor, reference.wrapping_sub(end)])?;
            *self.counts.entry([host, anchor]).or_default() += 1;
        }
        Ok(())
    }

    /// A host follows its first anchor, which has been corrected before it.
    pub(super) fn correct(self, clocks: &mut [Clock]) -> Result<()> {
        let mut gaps = self.gaps.sorted()?;
        for (pair, count) in self.counts {
            let mut quartiles = [0; 3];
            for position in 1..=count {
                let gap = gaps.next_if(|_| true)?.map_or(0, |[.., gap]| gap);
                for (quarters, quartile) in (1..).zip(&mut quartiles) {
                    if position == (quarters * count).div_ceil(4) {
                        *quartile = gap;
                    }
                }
            }
            let ([host, anchor], [low, median, high]) =
                (pair.map(|it| self.order[it as usize]), quartiles);
            if count >= FEWEST_GAPS && clocks[host].error_ns.is_none() {
                clocks[host].correction_ns = clocks[anchor].correction_ns.wrapping_add(median);
                clocks[host].error_ns =
                    Some(high.abs_diff(low).saturating_add(clocks[anchor].error_ns.unwrap_or(0)));
                clocks[host].collectives = count;
            }
        }
        Ok(())
    }
}
