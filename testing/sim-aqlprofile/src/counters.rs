//! Packets that start, stop and read counters.

use std::collections::HashMap;
use std::ffi::c_void;
use std::mem::MaybeUninit;

use aqlprofile_sys::*;
use hsa_sys::{HSA_STATUS_ERROR, HSA_STATUS_INFO_BREAK, hsa_status_t};
use rocprof_sim_model::counters::{Block, Counter, Scope, Unit};
use rocprof_sim_model::pm4::{self, Selection};
use rocprof_sim_model::settings::Settings;
use rocprof_sim_model::{Chip, Fault};

use crate::buffers::{self, Buffer, Callbacks};
use crate::commands::Commands;
use crate::{INVALID, Result, agents, array, check, queries, status};

/// An event, and the counter that it was given.
struct Assigned {
    event: aqlprofile_pmc_event_t,
    block: &'static Block,
    counter: Counter,
}

struct Profile {
    chip: Chip,
    events: Vec<Assigned>,
    output: Buffer,
    _commands: Buffer,
}

fn assign(chip: &Chip, events: &[aqlprofile_pmc_event_t]) -> Result<Vec<Assigned>> {
    let mut used = HashMap::new();
    let assign_one = |&event: &aqlprofile_pmc_event_t| {
        let block = queries::block_of(chip, &event)?;
        // Only the SQ accumulates, for which it takes a second counter.
        let accumulates = event.flags.raw != 0;
        if accumulates && block.name != "SQ" {
            return Err(INVALID);
        }
        let used = used.entry((block.id, event.block_index)).or_insert(0);
        *used += 1 + u32::from(accumulates);
        if *used > queries::claimed_counters(chip, block) {
            return Err(HSA_STATUS_ERROR);
        }
        assert!(
            *used <= block.counters,
            "AMD's aqlprofile aborts too when asked for a ninth SQ counter on gfx12"
        );
        Ok(Assigned { event, block, counter: block.counter(*used - 1) })
    };
    events.iter().map(assign_one).collect()
}

/// Every value that is read, in the order in which it is reported.
fn samples<'a>(
    chip: &'a Chip,
    events: &'a [Assigned],
) -> impl Iterator<Item = (&'a Assigned, Unit)> {
    let of_die = move |xcc| {
        events.iter().flat_map(move |each| {
            each.block.units(chip, xcc, each.event.block_index).map(move |unit| (each, unit))
        })
    };
    (0..chip.xccs).flat_map(of_die)
}

fn start(events: &[Assigned]) -> Commands {
    let mut commands = Commands::default();
    commands.wait_idle();
    for Assigned { event, block, counter } in events {
        let instance =
            (block.instances > 1 && block.scope != Scope::Wgp).then_some(event.block_index);
        commands
            .select(Selection { instance, ..Selection::default() })
            .set(counter.select, event.event_id);
    }
    commands.select_all().count_waves(true);
    commands
        .set(pm4::CP_PERFMON_CNTL, pm4::PERFMON_RESET)
        .set(pm4::CP_PERFMON_CNTL, pm4::PERFMON_START)
        .wait_idle();
    commands
}

fn stop() -> Commands {
    let mut commands = Commands::default();
    commands.select_all().set(pm4::CP_PERFMON_CNTL, pm4::PERFMON_STOP).wait_idle();
    commands
}

fn read(chip: &Chip, events: &[Assigned], output: u64) -> Commands {
    const SAMPLE: u32 = 1 << 10;
    let mut commands = Commands::default();
    commands.set(pm4::CP_PERFMON_CNTL, pm4::PERFMON_START | SAMPLE).wait_idle();
    // AMD's library reads these blocks first and only once, but reports them like the others.
    let (mut order, rest): (Vec<_>, Vec<_>) = samples(chip, events)
        .partition(|(each, _)| matches!(each.block.name, "ATC" | "RPB" | "GC_UTCL2" | "GC_VML2"));
    order.retain(|(_, unit)| unit.xcc == 0);
    order.extend(rest);
    for ((Assigned { block, counter, .. }, unit), slot) in
        order.into_iter().zip((output..).step_by(8))
    {
        let instance =
            if block.scope == Scope::Wgp { unit.wgp << 2 | unit.instance } else { unit.instance };
        commands.on_die(chip, unit.xcc, |commands| {
            commands.select(Selection {
                instance: Some(instance),
                array: Some(unit.array),
                engine: Some(unit.engine),
            });
            commands.save(counter.low, slot);
            if let Some(high) = counter.high {
                commands.save(high, slot + 4);
            }
        });
    }
    commands.select_all();
    commands
}

#[unsafe(no_mangle)]
unsafe extern "C" fn aqlprofile_pmc_create_packets(
    handle: &mut MaybeUninit<aqlprofile_handle_t>,
    packets: &mut MaybeUninit<aqlprofile_pmc_aql_packets_t>,
    profile: aqlprofile_pmc_profile_t,
    allocate: aqlprofile_memory_alloc_callback_t,
    free: aqlprofile_memory_dealloc_callback_t,
    copy: aqlprofile_memory_copy_t,
    user: *mut c_void,
) -> hsa_status_t {
    status(|| {
        let (chip, callbacks) = (
            agents::registered(profile.agent)?,
            Callbacks { allocate, free, copy, user: user as usize },
        );
        // SAFETY: the events are an array of that length.
        let events = assign(&chip, unsafe { array(profile.events, profile.event_count) })?;
        if events.is_empty() {
            return Err(HSA_STATUS_ERROR);
        }
        let slots = samples(&chip, &events).count() as u64;
        let output = callbacks.results(8 * (slots + 1), AQLPROFILE_MEMORY_HINT_DEVICE_UNCACHED)?;
        let streams = [read(&chip, &events, output.address), start(&events), stop()];
        let (_commands, [read_packet, start_packet, stop_packet]) =
            callbacks.upload(streams, AQLPROFILE_MEMORY_HINT_DEVICE_NONCOHERENT)?;
        packets.write(aqlprofile_pmc_aql_packets_t { start_packet, stop_packet, read_packet });
        handle.write(buffers::keep(Profile { chip, events, output, _commands }));
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn aqlprofile_pmc_iterate_data(
    handle: aqlprofile_handle_t,
    callback: aqlprofile_pmc_data_callback_t,
    user: *mut c_void,
) -> hsa_status_t {
    status(|| {
        let (profile, callback) = (buffers::find::<Profile>(handle)?, callback.ok_or(INVALID)?);
        let Profile { chip, events, .. } = &*profile;
        let is_old =
            Settings::from_environment().is_ok_and(|it| it.faults.contains(&Fault::OldAqlprofile));
        let per_die = samples(chip, events).count() as u64 / u64::from(chip.xccs);
        for ((assigned, unit), slot) in samples(chip, events).zip(0..) {
            let id = |xcc| assigned.block.sample_id(chip, Unit { xcc, ..unit });
            let sample = if is_old { u64::from(unit.xcc) * per_die + id(0) } else { id(unit.xcc) };
            // SAFETY: the callback gets its own data.
            match unsafe { callback(assigned.event, sample, profile.output.word(slot), user) } {
                HSA_STATUS_INFO_BREAK => break,
                status => check(status)?,
            }
        }
        Ok(())
    })
}
