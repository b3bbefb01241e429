//! The sets of counters that C tools hold by id.

use std::collections::BTreeMap;
use std::sync::Mutex;

use rocprof_counters::CounterSet;

use super::catalogue::definitions;

use crate::abi::*;
use crate::agents;
use crate::boundary::{Result, array, guard, lock, required};

/// Far from what an uninitialized variable is likely to hold, since a live id passed in is extended.
const FIRST_ID: u64 = 0x0c0f_1600_0000_0000;

/// The live configs, and the next id.
static CONFIGS: Mutex<(BTreeMap<u64, CounterSet>, u64)> = Mutex::new((BTreeMap::new(), FIRST_ID));

pub(super) fn find(id: rocprofiler_counter_config_id_t) -> Result<CounterSet> {
    lock(&CONFIGS).0.get(&id.handle).cloned().ok_or(ROCPROFILER_STATUS_ERROR_PROFILE_NOT_FOUND)
}

/// Creates a config of counters to collect together on a GPU. If `*config_id` is a config already, the
/// new one has its counters too.
///
/// Gives `ROCPROFILER_STATUS_ERROR_EXCEEDS_HW_LIMIT`, without a warning, exactly when they do not fit in one pass.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_create_counter_config(
    agent_id: rocprofiler_agent_id_t,
    counters: *mut rocprofiler_counter_id_t,
    count: usize,
    config_id: *mut rocprofiler_counter_config_id_t,
) -> rocprofiler_status_t {
    guard(|| {
        let agent = agents::find(agent_id)?;
        // SAFETY: the caller gives that many ids, and a variable for the config's.
        let (ids, config_id) = unsafe { (array(counters, count)?, required(config_id.as_mut())?) };
        let extended = find(*config_id).ok();
        let mut definitions = definitions();
        let mut names = Vec::new();
        for &id in ids {
            let (name, owner) = definitions.find(id)?;
            if owner.gpu().architecture() != agent.name() {
                return Err(ROCPROFILER_STATUS_ERROR_METRIC_NOT_VALID_FOR_AGENT);
            }
            names.push(name);
        }
        names.extend(extended.iter().flat_map(CounterSet::counters).map(|(name, _)| name));
        let set = definitions.select(agent, &names)?;

        let (configs, next) = &mut *lock(&CONFIGS);
        config_id.handle = std::mem::replace(next, *next + 1);
        configs.insert(config_id.handle, set);
        Ok(())
    })
}

/// Forgets a config. Dispatches and devices that are being counted with it are not disturbed.
#[unsafe(no_mangle)]
extern "C" fn rocprofiler_destroy_counter_config(
    config_id: rocprofiler_counter_config_id_t,
) -> rocprofiler_status_t {
    guard(|| {
        let removed = lock(&CONFIGS).0.remove(&config_id.handle);
        drop(removed);
        Ok(())
    })
}
