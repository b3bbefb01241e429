//! The types of aqlprofile's second interface.
#![allow(unsafe_code)]

use core::ffi::{c_char, c_int, c_void};

use hsa_sys::{hsa_agent_t, hsa_status_t};

use crate::{
    hsa_ext_amd_aql_pm4_packet_t, hsa_ven_amd_aqlprofile_block_name_t,
    hsa_ven_amd_aqlprofile_parameter_name_t,
};

macro_rules! c_enums {
    ($($name:ident { $($value_name:ident = $value:literal,)* })*) => {$(
        /// An enum of C's, whose values are the constants of this type.
        #[repr(transparent)]
        #[derive(Debug, Default, Copy, Clone, PartialEq, Eq, Hash)]
        pub struct $name(pub u32);
        $(
            #[doc = concat!("A value of [`", stringify!($name), "`].")]
            pub const $value_name: $name = $name($value);
        )*
    )*};
}

include!("generated/enums.rs");

/// A set of packets and the buffers behind them.
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq, Hash)]
pub struct aqlprofile_handle_t {
    /// Opaque.
    pub handle: u64,
}

/// A registered agent.
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq, Hash)]
pub struct aqlprofile_agent_handle_t {
    /// Opaque.
    pub handle: u64,
}

/// What the library asks of a buffer.
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq, Hash)]
pub struct aqlprofile_buffer_desc_flags_t {
    /// The bit fields that the methods read.
    pub raw: u32,
}

impl aqlprofile_buffer_desc_flags_t {
    /// Packs the bit fields.
    pub const fn new(
        device_access: bool,
        host_access: bool,
        hint: aqlprofile_memory_hint_t,
    ) -> Self {
        Self { raw: device_access as u32 | (host_access as u32) << 1 | (hint.0 & 0x3f) << 2 }
    }

    /// Whether the GPU must reach the buffer.
    pub const fn device_access(self) -> bool {
        self.raw & 1 != 0
    }

    /// Whether the CPU must reach the buffer.
    pub const fn host_access(self) -> bool {
        self.raw & 2 != 0
    }

    /// Where the buffer is best placed.
    pub const fn memory_hint(self) -> aqlprofile_memory_hint_t {
        aqlprofile_memory_hint_t(self.raw >> 2 & 0x3f)
    }
}

/// The options of an event.
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq, Hash)]
pub struct aqlprofile_pmc_event_flags_t {
    /// Bits 0 to 2 are an [`aqlprofile_accumulation_type_t`].
    pub raw: u32,
}

/// One event, counted in one instance of a block.
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq, Hash)]
pub struct aqlprofile_pmc_event_t {
    /// The instance.
    pub block_index: u32,
    /// The event's number in its block.
    pub event_id: u32,
    /// Options.
    pub flags: aqlprofile_pmc_event_flags_t,
    /// The block; also takes the values of [`aqlprofile_block_name_t`].
    pub block_name: hsa_ven_amd_aqlprofile_block_name_t,
}

/// The shape of a GPU.
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aqlprofile_agent_info_t {
    /// The architecture, such as `gfx942`.
    pub agent_gfxip: *const c_char,
    /// Compute dies.
    pub xcc_num: u32,
    /// Shader engines, over all dies.
    pub se_num: u32,
    /// Compute units, over all dies.
    pub cu_num: u32,
    /// Shader arrays in each engine.
    pub shader_arrays_per_se: u32,
}

/// The shape of a GPU, and its place on the bus.
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aqlprofile_agent_info_v1_t {
    /// The architecture, such as `gfx942`.
    pub agent_gfxip: *const c_char,
    /// Compute dies.
    pub xcc_num: u32,
    /// Shader engines, over all dies.
    pub se_num: u32,
    /// Compute units, over all dies.
    pub cu_num: u32,
    /// Shader arrays in each engine.
    pub shader_arrays_per_se: u32,
    /// PCI domain.
    pub domain: u32,
    /// PCI bus, device and function.
    pub location_id: u32,
}

/// Events to count together.
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aqlprofile_pmc_profile_t {
    /// The GPU.
    pub agent: aqlprofile_agent_handle_t,
    /// The first event.
    pub events: *const aqlprofile_pmc_event_t,
    /// How many events there are.
    pub event_count: u32,
}

/// The packets of a counter profile. Their headers and completion signals are the caller's to set.
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct aqlprofile_pmc_aql_packets_t {
    /// Resets the counters and starts them.
    pub start_packet: hsa_ext_amd_aql_pm4_packet_t,
    /// Stops them.
    pub stop_packet: hsa_ext_amd_aql_pm4_packet_t,
    /// Copies them to the output buffer.
    pub read_packet: hsa_ext_amd_aql_pm4_packet_t,
}

/// One setting of a thread trace.
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct aqlprofile_att_parameter_t {
    /// The setting; also takes the values of [`aqlprofile_att_parameter_name_ext_t`].
    pub parameter_name: hsa_ven_amd_aqlprofile_parameter_name_t,
    /// Its value. For a counter, bits 0 to 27 are the event and bits 28 to 31 a SIMD mask.
    pub value: u32,
}

/// The settings of a thread trace.
#[repr(C)]
#[derive(Debug, Copy, Clone)]
pub struct aqlprofile_att_profile_t {
    /// The GPU. The library asks the HSA runtime about it, and aborts if that is not initialised.
    pub agent: hsa_agent_t,
    /// The first setting.
    pub parameters: *const aqlprofile_att_parameter_t,
    /// How many settings there are.
    pub parameter_count: u32,
}

/// The packets of a thread trace. Their headers and completion signals are the caller's to set.
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct aqlprofile_att_control_aql_packets_t {
    /// Starts the trace.
    pub start_packet: hsa_ext_amd_aql_pm4_packet_t,
    /// Stops it and flushes its data.
    pub stop_packet: hsa_ext_amd_aql_pm4_packet_t,
}

/// The load or unload of a code object, to be noted in a thread trace.
#[repr(C)]
#[derive(Debug, Default, Copy, Clone)]
pub struct aqlprofile_att_codeobj_data_t {
    /// The id that the trace will carry.
    pub id: u64,
    /// The load address.
    pub addr: u64,
    /// The loaded size in bytes.
    pub size: u64,
    /// The GPU.
    pub agent: hsa_agent_t,
    /// C's bit fields: [`Self::IS_UNLOAD`] and [`Self::FROM_START`].
    pub flags: u32,
}

impl aqlprofile_att_codeobj_data_t {
    /// The code object is being unloaded.
    pub const IS_UNLOAD: u32 = 1;
    /// The code object was loaded before the trace began.
    pub const FROM_START: u32 = 2;
}

/// Allocates a buffer: `(result, bytes, needs, user)`.
pub type aqlprofile_memory_alloc_callback_t = Option<
    unsafe extern "C" fn(
        *mut *mut c_void,
        u64,
        aqlprofile_buffer_desc_flags_t,
        *mut c_void,
    ) -> hsa_status_t,
>;
/// Frees a buffer: `(buffer, user)`.
pub type aqlprofile_memory_dealloc_callback_t =
    Option<unsafe extern "C" fn(*mut c_void, *mut c_void)>;
/// Copies to or from a buffer: `(destination, source, bytes, user)`.
pub type aqlprofile_memory_copy_t =
    Option<unsafe extern "C" fn(*mut c_void, *const c_void, usize, *mut c_void) -> hsa_status_t>;
/// Receives one counter sample: `(event, sample id, value, user)`.
pub type aqlprofile_pmc_data_callback_t =
    Option<unsafe extern "C" fn(aqlprofile_pmc_event_t, u64, u64, *mut c_void) -> hsa_status_t>;
/// Receives one shader engine's trace: `(engine, data, bytes, user)`.
pub type aqlprofile_att_data_callback_t =
    Option<unsafe extern "C" fn(u32, *mut c_void, u64, *mut c_void) -> hsa_status_t>;
/// Receives one dimension: `(id, name, user)`.
pub type aqlprofile_eventname_callback_t =
    Option<unsafe extern "C" fn(c_int, *const c_char, *mut c_void) -> hsa_status_t>;
/// Receives one coordinate of a sample: `(position, dimension id, extent, coordinate, name, user)`.
pub type aqlprofile_coordinate_callback_t = Option<
    unsafe extern "C" fn(c_int, c_int, c_int, c_int, *const c_char, *mut c_void) -> hsa_status_t,
>;
