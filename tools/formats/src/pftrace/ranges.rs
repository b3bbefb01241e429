//! When each GPU did the work that was launched inside each range.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use foldhash::{HashMap, HashMapExt};
use rocprof_recording::MarkerKind;

use crate::category::Category;
use crate::row::{Event, gpu_of};
use crate::sort::Sorter;
use crate::source::Source;

/// Of further names, only this is shown.
const MOST_NAME_BYTES: usize = 32 << 20;
const UNNAMED: &str = "(a range)";

const WORK: u64 = 0;
const CALL: u64 = 1;
const RANGE: u64 = 2;

/// The first start and the last end, by GPU.
type Spans = BTreeMap<u64, [u64; 2]>;

fn widen(spans: &mut Spans, gpu: u64, [start, end]: [u64; 2]) {
    let [first, last] = spans.entry(gpu).or_insert([start, end]);
    (*first, *last) = (start.min(*first), end.max(*last));
}

/// Calls `draw` with a GPU, the name of a range, and its times there.
pub(super) fn on_gpus(
    source: &Source,
    folder: &Path,
    mut draw: impl FnMut(u64, &str, [u64; 2]) -> Result<()>,
) -> Result<()> {
    if !source.has(Category::MARKERS)
        || !source.has(Category::KERNELS) && !source.has(Category::COPIES)
    {
        return Ok(());
    }
    // Ids rise on a thread, so in falling order each comes before those around it.
    let (mut rows, mut names, mut bytes) =
        (Sorter::new(folder.into()), HashMap::<Box<[u8]>, u64>::new(), 0);
    source.scan("finding ranges", |row| {
        let (id, start, end) = (!row.activity.correlation, row.activity.start, row.activity.end);
        Ok(match row.event {
            Event::Dispatch(it) => rows.push([id, WORK, it.agent, start, end]),
            Event::Copy(it) => rows.push([id, WORK, gpu_of(it), start, end]),
            Event::Call(_) if row.ancestor != 0 => rows.push([id, CALL, row.ancestor, 0, 0]),
            Event::Marker(it) if it.kind == MarkerKind::ThreadRange => {
                if bytes < MOST_NAME_BYTES && !names.contains_key(it.message) {
                    bytes += it.message.len() + 64;
                    names.insert(it.message.into(), names.len() as u64);
                }
                rows.push([
                    id,
                    RANGE,
                    row.ancestor,
                    names.get(it.message).copied().unwrap_or(u64::MAX),
                    0,
                ])
            }
            _ => Ok(()),
        }?)
    })?;
    let names = HashMap::<_, _>::from_iter(
        names.iter().map(|(name, number)| (*number, String::from_utf8_lossy(name))),
    );
    let (mut pending, mut found) = (BTreeMap::<u64, Spans>::new(), Sorter::new(folder.into()));
    rows.finish(|[id, kind, other, start, end]| {
        // Work outside every range has nobody to take it.
        pending.extract_if(..id, |_, _| true).for_each(drop);
        if kind == WORK {
            widen(pending.entry(id).or_default(), other, [start, end]);
            return Ok(());
        }
        for (gpu, times) in pending.remove(&id).unwrap_or_default() {
            (kind == RANGE)
                .then(|| found.push([times[0], !times[1], !id, gpu, start]))
                .transpose()?;
            (other != 0).then(|| widen(pending.entry(!other).or_default(), gpu, times));
        }
        Ok(())
    })?;
    found.finish(|[start, not_end, _, gpu, name]| {
        draw(gpu, names.get(&name).map_or(UNNAMED, |it| it), [start, !not_end])
    })
}
