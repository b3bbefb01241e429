//! Packets that start, stop and annotate a thread trace, and the reading of its result.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use aqlprofile_sys::*;
use hsa_sys::{HSA_STATUS_ERROR, HSA_STATUS_ERROR_OUT_OF_RESOURCES, hsa_status_t};
use rocprof_sim_model::pm4::{self, Selection, TraceRegisters};
use rocprof_sim_model::{Chip, Generation};

use crate::buffers::{self, Buffer, Callbacks};
use crate::commands::Commands;
use crate::{INVALID, Result, agents, array, status};

const PAGE: u64 = 4096;

struct Options {
    chip: Chip,
    /// The shader engines that are traced, numbered across dies.
    engines: Vec<u32>,
    target_cu: u32,
    simds: u32,
    counters: u32,
    buffer_size: u64,
    /// Each engine's part of the buffer.
    capacity: u64,
}

impl Options {
    /// Applies the defaults and limits of AMD's library.
    fn new(chip: Chip, parameters: &[aqlprofile_att_parameter_t]) -> Result<Self> {
        let (mut mask, mut target_cu, mut simds, mut counters, mut size) =
            (0x11, 0, 0xF, 0, [192 << 20, 0]);
        for &aqlprofile_att_parameter_t { parameter_name, value } in parameters {
            match parameter_name {
                HSA_VEN_AMD_AQLPROFILE_PARAMETER_NAME_SE_MASK => mask = value,
                HSA_VEN_AMD_AQLPROFILE_PARAMETER_NAME_COMPUTE_UNIT_TARGET if value > 15 => {
                    return Err(HSA_STATUS_ERROR);
                }
                HSA_VEN_AMD_AQLPROFILE_PARAMETER_NAME_COMPUTE_UNIT_TARGET => target_cu = value,
                HSA_VEN_AMD_AQLPROFILE_PARAMETER_NAME_SIMD_SELECTION => simds = value & 0xF,
                HSA_VEN_AMD_AQLPROFILE_PARAMETER_NAME_ATT_BUFFER_SIZE => size[0] = value,
                HSA_VEN_AMD_AQLPROFILE_PARAMETER_NAME_PERFCOUNTER_NAME if counters < 8 => {
                    counters += 1
                }
                HSA_VEN_AMD_AQLPROFILE_PARAMETER_NAME_OCCUPANCY_MODE
                | HSA_VEN_AMD_AQLPROFILE_PARAMETER_NAME_PERFCOUNTER_MASK
                | HSA_VEN_AMD_AQLPROFILE_PARAMETER_NAME_PERFCOUNTER_CTRL => {}
                name if name.0 == AQLPROFILE_ATT_PARAMETER_NAME_BUFFER_SIZE_HIGH.0 => {
                    size[1] = value
                }
                name if name.0 == AQLPROFILE_ATT_PARAMETER_NAME_RT_TIMESTAMP.0 => {}
                _ => return Err(INVALID),
            }
        }
        let engines: Vec<_> =
            (0..chip.engines()).filter(|engine| mask >> engine & 1 != 0).collect();
        let (buffer_size, traced) =
            (u64::from(size[1]) << 32 | u64::from(size[0]), engines.len().max(1) as u64);
        // A page is set aside for each of 64 engines that is not traced.
        let capacity = buffer_size.saturating_sub((64 - traced) * PAGE) / traced / PAGE * PAGE;
        let limit = if chip.generation == Generation::Gfx11 { 1 << 29 } else { 1 << 34 };
        if !(1 << 17..limit).contains(&capacity) {
            return Err(HSA_STATUS_ERROR);
        }
        Ok(Self { chip, engines, target_cu, simds, counters, buffer_size, capacity })
    }

    /// Writes `body` for each traced engine, which it gets the position of.
    fn for_each_engine(&self, mut body: impl FnMut(&mut Commands, u64)) -> Commands {
        let (mut commands, per_die) = (Commands::default(), self.chip.engines_per_xcc);
        commands.wait_idle();
        for (position, engine) in (0..).zip(&self.engines) {
            commands.on_die(&self.chip, engine / per_die, |commands| {
                body(
                    commands.select(Selection {
                        engine: Some(engine % per_die),
                        ..Selection::default()
                    }),
                    position,
                );
            });
        }
        commands.select_all();
        commands
    }

    fn start(&self, data: u64) -> Commands {
        let registers = TraceRegisters::of(self.chip.generation);
        let (target, tokens) = match self.chip.generation {
            Generation::Gfx9 if self.counters != 0 => {
                (self.target_cu | self.simds << 8, pm4::GFX9_COUNTER_TOKENS)
            }
            Generation::Gfx9 => (self.target_cu | self.simds << 8, 0),
            Generation::Gfx11 | Generation::Gfx12 => (self.target_cu << 4 | self.simds & 3, 0),
        };
        let mut commands = self.for_each_engine(|commands, position| {
            let page = (data + position * self.capacity) / PAGE;
            let (high, size) =
                ((page >> 32) as u32, ((self.capacity / PAGE) as u32) << registers.size_shift);
            if registers.base_high == registers.size {
                commands.set(registers.size, size | high);
            } else {
                commands.set(registers.size, size).set(registers.base_high, high);
            }
            commands.set(registers.base_low, page as u32).set(registers.target, target);
            commands.set(registers.tokens, tokens).set(registers.mode, registers.on);
        });
        if self.counters != 0 {
            commands.count_waves(true);
        }
        // Tells a decoder that load markers follow, and their version.
        commands
            .set(pm4::USERDATA_2, u32::from_le_bytes(*b"\0ROC"))
            .set(pm4::USERDATA_2, 0x0008_0201);
        commands
    }

    /// Saves each engine's status and write pointer in one word of `control`.
    fn stop(&self, control: u64) -> Commands {
        let registers = TraceRegisters::of(self.chip.generation);
        self.for_each_engine(|commands, position| {
            let slot = control + 8 * position;
            commands
                .set(registers.mode, 0)
                .save(registers.status, slot)
                .save(registers.write_pointer, slot + 4);
        })
    }
}

struct Trace {
    options: Options,
    control: Buffer,
    data: Buffer,
    _commands: Buffer,
}

impl Trace {
    /// One engine's bytes, and whether they filled its buffer.
    fn download(&self, position: u64, engine: u32) -> (Vec<u8>, bool) {
        let Options { chip, target_cu, simds, capacity, .. } = self.options;
        let (saved, offset) = (self.control.word(position), position * capacity);
        let mut length = (saved >> 32) * 32;
        let mut bytes = Vec::new();
        match chip.generation {
            Generation::Gfx9 => bytes.extend(
                u64::from(0x8011 | simds << 16 | target_cu << 20 | engine << 26).to_le_bytes(),
            ),
            Generation::Gfx11 => {
                length = length.wrapping_sub(self.data.address + offset) % (1 << 29)
            }
            Generation::Gfx12 => {}
        }
        self.data.download(offset, length.min(capacity), &mut bytes);
        (bytes, length >= capacity || saved as u32 & TraceRegisters::of(chip.generation).full != 0)
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn aqlprofile_att_create_packets(
    handle: &mut MaybeUninit<aqlprofile_handle_t>,
    packets: &mut MaybeUninit<aqlprofile_att_control_aql_packets_t>,
    profile: aqlprofile_att_profile_t,
    allocate: aqlprofile_memory_alloc_callback_t,
    free: aqlprofile_memory_dealloc_callback_t,
    copy: aqlprofile_memory_copy_t,
    user: *mut c_void,
) -> hsa_status_t {
    status(|| {
        // SAFETY: the parameters are an array of that length.
        let parameters = unsafe { array(profile.parameters, profile.parameter_count) };
        let options = Options::new(agents::of_hsa_agent(profile.agent)?, parameters)?;
        let callbacks = Callbacks { allocate, free, copy, user: user as usize };
        let control = callbacks
            .results(8 * u64::from(options.chip.engines()), AQLPROFILE_MEMORY_HINT_HOST)?;
        let data = callbacks.allocate(
            options.buffer_size,
            false,
            AQLPROFILE_MEMORY_HINT_DEVICE_NONCOHERENT,
        )?;
        let streams = [options.start(data.address), options.stop(control.address)];
        let (_commands, [start_packet, stop_packet]) =
            callbacks.upload(streams, AQLPROFILE_MEMORY_HINT_DEVICE_NONCOHERENT)?;
        packets.write(aqlprofile_att_control_aql_packets_t { start_packet, stop_packet });
        handle.write(buffers::keep(Trace { options, control, data, _commands }));
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn aqlprofile_att_iterate_data(
    handle: aqlprofile_handle_t,
    callback: aqlprofile_att_data_callback_t,
    user: *mut c_void,
) -> hsa_status_t {
    status(|| {
        let (trace, callback) = (buffers::find::<Trace>(handle)?, callback.ok_or(INVALID)?);
        let mut any_full = false;
        for (position, &engine) in (0..).zip(&trace.options.engines) {
            let (mut bytes, full) = trace.download(position, engine);
            any_full |= full;
            // SAFETY: the callback gets live bytes and its own data.
            unsafe { callback(engine, bytes.as_mut_ptr().cast(), bytes.len() as u64, user) };
        }
        if any_full { Err(HSA_STATUS_ERROR_OUT_OF_RESOURCES) } else { Ok(()) }
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn aqlprofile_att_codeobj_marker(
    packet: &mut MaybeUninit<hsa_ext_amd_aql_pm4_packet_t>,
    handle: &mut MaybeUninit<aqlprofile_handle_t>,
    object: aqlprofile_att_codeobj_data_t,
    allocate: aqlprofile_memory_alloc_callback_t,
    free: aqlprofile_memory_dealloc_callback_t,
    user: *mut c_void,
) -> hsa_status_t {
    let mut commands = Commands::default();
    commands.select_all();
    let mut field = |channel: u32, value: u64| {
        commands.set(pm4::USERDATA_2, 4 | channel << 8).set(pm4::USERDATA_2, value as u32);
    };
    if object.flags & aqlprofile_att_codeobj_data_t::IS_UNLOAD == 0 {
        field(2, object.addr);
        field(3, object.addr >> 32);
        field(1, object.size);
        field(4, object.size >> 32);
    }
    let is_long = object.id >= 1 << 30;
    if is_long {
        field(5, object.id);
        field(6, object.id >> 32);
    }
    field(0, u64::from(object.flags & 3) | if is_long { 0 } else { object.id << 2 });
    status(|| {
        let callbacks =
            Callbacks { allocate, free, copy: Some(buffers::plain_copy), user: user as usize };
        let (buffer, [load_marker]) = callbacks.upload([commands], AQLPROFILE_MEMORY_HINT_NONE)?;
        packet.write(load_marker);
        handle.write(buffers::keep(buffer));
        Ok(())
    })
}
