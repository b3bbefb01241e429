//! Answers questions about blocks and their dimensions.

use std::ffi::{CStr, c_int, c_void};

use aqlprofile_sys::*;
use hsa_sys::{HSA_STATUS_ERROR, hsa_status_t};
use rocprof_sim_model::counters::{Block, Scope};
use rocprof_sim_model::{Chip, Generation};

use crate::commands::Commands;
use crate::{INVALID, Result, agents, array, check, status};

/// Indexed by id.
const DIMENSIONS: [&CStr; 6] = [c"XCD", c"AID", c"SE", c"SA", c"WGP", c"INSTANCE"];
const XCD: usize = 0;
const SE: usize = 2;
const SA: usize = 3;
const WGP: usize = 4;
const INSTANCE: usize = 5;

pub(crate) fn block_of(chip: &Chip, event: &aqlprofile_pmc_event_t) -> Result<&'static Block> {
    let fits =
        |block: &&Block| block.id == event.block_name.0 && event.block_index < block.instances;
    chip.blocks().iter().find(fits).ok_or(HSA_STATUS_ERROR)
}

/// The counters that AMD's library claims for a block, which for gfx12's SQ are twice those it can use.
pub(crate) fn claimed_counters(chip: &Chip, block: &Block) -> u32 {
    if (chip.generation, block.name) == (Generation::Gfx12, "SQ") {
        2 * block.counters
    } else {
        block.counters
    }
}

/// Ids and extents as AMD's library reports them, which on RDNA is not always the order of reading.
fn dimensions(chip: &Chip, block: &Block) -> Vec<(usize, u32)> {
    let by_wgp = chip.generation != Generation::Gfx9 && block.name.starts_with("SQ");
    [
        (chip.xccs > 1).then_some((XCD, chip.xccs)),
        Some(if by_wgp {
            (WGP, chip.wgps_per_array())
        } else {
            (INSTANCE, block.reported_instances(chip))
        }),
        (block.scope >= Scope::Engine).then_some((SE, chip.engines_per_xcc)),
        (block.scope >= Scope::Array).then_some((SA, chip.arrays_per_engine)),
    ]
    .into_iter()
    .flatten()
    .collect()
}

#[unsafe(no_mangle)]
extern "C" fn aqlprofile_validate_pmc_event(
    agent: aqlprofile_agent_handle_t,
    event: &aqlprofile_pmc_event_t,
    valid: &mut std::mem::MaybeUninit<bool>,
) -> hsa_status_t {
    let found = agents::registered(agent).and_then(|chip| block_of(&chip, event));
    valid.write(found.is_ok());
    status(|| found.map(drop))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn aqlprofile_get_pmc_info(
    profile: Option<&aqlprofile_pmc_profile_t>,
    attribute: aqlprofile_pmc_info_type_t,
    value: *mut c_void,
) -> hsa_status_t {
    // SAFETY: `value` has the attribute's type, a query's name is a C string, and the events are an array.
    status(|| unsafe {
        let profile = profile.ok_or(HSA_STATUS_ERROR)?;
        let chip = agents::registered(profile.agent)?;
        match attribute {
            AQLPROFILE_INFO_BLOCK_ID => {
                let query = &mut *value.cast::<hsa_ven_amd_aqlprofile_id_query_t>();
                let name = CStr::from_ptr(query.name).to_bytes();
                let block = chip
                    .blocks()
                    .iter()
                    .find(|block| block.name.as_bytes() == name)
                    .ok_or(HSA_STATUS_ERROR)?;
                (query.id, query.instance_count) = (block.id, block.reported_instances(&chip));
            }
            AQLPROFILE_INFO_BLOCK_COUNTERS => {
                let event = array(profile.events, 1).first().ok_or(INVALID)?;
                value.cast::<u32>().write(claimed_counters(&chip, block_of(&chip, event)?));
            }
            _ => return Err(INVALID),
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn aqlprofile_iterate_event_ids(
    callback: aqlprofile_eventname_callback_t,
    user: *mut c_void,
) -> hsa_status_t {
    status(|| {
        let callback = callback.ok_or(INVALID)?;
        // SAFETY: the callback gets a C string and its own data.
        (0..)
            .zip(DIMENSIONS)
            .try_for_each(|(id, name)| check(unsafe { callback(id, name.as_ptr(), user) }))
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn aqlprofile_iterate_event_coord(
    agent: aqlprofile_agent_handle_t,
    event: aqlprofile_pmc_event_t,
    sample: u64,
    callback: aqlprofile_coordinate_callback_t,
    user: *mut c_void,
) -> hsa_status_t {
    status(|| {
        let (chip, callback) = (agents::registered(agent)?, callback.ok_or(INVALID)?);
        let dimensions = dimensions(
            &chip,
            block_of(&chip, &aqlprofile_pmc_event_t { block_index: 0, ..event })?,
        );
        for (position, &(id, extent)) in dimensions.iter().enumerate() {
            let stride: u64 =
                dimensions[position + 1..].iter().map(|&(_, extent)| u64::from(extent)).product();
            let coordinate = (sample / stride % u64::from(extent)) as c_int;
            // SAFETY: the callback gets a C string and its own data.
            unsafe {
                callback(
                    position as c_int,
                    id as c_int,
                    extent as c_int,
                    coordinate,
                    DIMENSIONS[id].as_ptr(),
                    user,
                )
            };
        }
        Ok(())
    })
}

/// Of the older interface, only the packets that turn counting on and off for a queue.
#[unsafe(no_mangle)]
unsafe extern "C" fn hsa_ven_amd_aqlprofile_get_info(
    profile: Option<&mut hsa_ven_amd_aqlprofile_profile_t>,
    attribute: aqlprofile_pmc_info_type_t,
    packet: *mut hsa_ext_amd_aql_pm4_packet_t,
) -> hsa_status_t {
    status(|| {
        let profile = profile.ok_or(INVALID)?;
        agents::of_hsa_agent(profile.agent)?;
        let mut commands = Commands::default();
        match attribute {
            AQLPROFILE_INFO_ENABLE_CMD => commands.count_waves(true),
            AQLPROFILE_INFO_DISABLE_CMD => commands.count_waves(false),
            _ => return Err(INVALID),
        };
        let (buffer, size) = (&mut profile.command_buffer, size_of_val(commands.words()));
        if buffer.ptr.is_null() {
            buffer.size = size as u32;
            return Ok(());
        }
        if buffer.size as usize != size || packet.is_null() {
            return Err(HSA_STATUS_ERROR);
        }
        // SAFETY: the buffer has that size, and the value of these attributes is a packet.
        unsafe {
            buffer.ptr.copy_from(commands.words().as_ptr().cast(), size);
            packet.write_unaligned(commands.packet(buffer.ptr as u64));
        }
        Ok(())
    })
}
