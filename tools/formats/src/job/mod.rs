//! What the ranks of a job have in common: their collectives, and the clock that those give.

mod clocks;
mod launches;
mod matching;

pub use clocks::{Clock, describe_clocks};
pub use launches::{Collective, Launches};
pub use matching::{Arrival, Matched, Matcher};

use std::path::Path;
use std::sync::Mutex;

use anyhow::Result;
use rocprof_schema::Domain;

use crate::parallel::{self, lock};
use crate::row::{Event, Row};
use crate::source::Source;

pub(crate) fn is_collective(row: &Row) -> bool {
    row.kind.buffer == Some(Domain::Collective.buffer_kind())
}

pub(crate) fn has_collectives(source: &Source) -> bool {
    source.kinds.contains(&Domain::Collective.buffer_kind())
}

impl Launches {
    pub(crate) fn add(&mut self, row: &Row) -> Result<()> {
        match (row.event, row.dispatch()) {
            (Event::Other(fields), _) if is_collective(row) => {
                self.collective(row.operation, row.activity, fields)
            }
            (_, Some(dispatch)) => self.kernel(dispatch),
            _ => Ok(()),
        }
    }
}

/// Puts every process on the clock of the host that booted first, and gives each host's.
/// `folder` has room to sort in.
pub(crate) fn align_clocks(sources: &mut [Source], folder: &Path) -> Result<Vec<Clock>> {
    let mut matcher = Matcher::new(folder.into());
    let hosts = Vec::from_iter(sources.iter().map(|source| matcher.host_of(&source.process)));
    let needs_aligning = hosts.iter().any(|host| *host != hosts[0]);
    let matcher = Mutex::new(matcher);
    let chosen = sources.iter().zip(&hosts).filter(|it| needs_aligning && has_collectives(it.0));
    parallel::map(chosen, |(source, &host)| {
        let mut launches = Launches::new(folder.into());
        source.scan("matching clocks", |row| launches.add(row))?;
        launches.finish(|collective| lock(&matcher).add(host, 0, collective))
    })?;
    let clocks = matcher.into_inner().unwrap_or_else(|it| it.into_inner()).finish()?.clocks;
    let first = clocks.iter().map(Clock::offset).min().unwrap_or(0);
    for (source, host) in sources.iter_mut().zip(hosts) {
        source.shift = clocks[host].offset().abs_diff(first);
    }
    Ok(clocks)
}
