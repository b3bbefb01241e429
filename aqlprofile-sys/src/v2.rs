//! The types of aqlprofile's second interface.
#![allow(unsafe_code)]

use core::ffi::{c_char, c_int, c_void};

use hsa_sys::{hsa_agent_t, hsa_status_t};

use crate::{
    hsa_ext_amd_aql_pm4_packet_t, hsa_ven_amd_aqlprofile_block_name_t,
    hsa_ven_amd_aqlprofile_parameter_name_t,
};

macro_rules! c_enum {
    ($(#[$doc:meta])* $name:ident { $($value_name:ident = $value:literal,)* }) => {
        $(#[$doc])*
        #[repr(transparent)]
        #[derive(Debug, Default, Copy, Clone, PartialEq, Eq, Hash)]
        pub struct $name(pub u32);
        $(
            #[doc = concat!("A value of [`", stringify!($name), "`].")]
            pub const $value_name: $name = $name($value);
        )*
    };
}

c_enum! {
    /// Where a buffer is best placed.
    aqlprofile_memory_hint_t {
        AQLPROFILE_MEMORY_HINT_NONE = 0,
        AQLPROFILE_MEMORY_HINT_HOST = 1,
        AQLPROFILE_MEMORY_HINT_DEVICE_UNCACHED = 2,
        AQLPROFILE_MEMORY_HINT_DEVICE_COHERENT = 3,
        AQLPROFILE_MEMORY_HINT_DEVICE_NONCOHERENT = 4,
        AQLPROFILE_MEMORY_HINT_LAST = 5,
    }
}

c_enum! {
    /// Which structure describes an agent.
    aqlprofile_agent_version_t {
        AQLPROFILE_AGENT_VERSION_NONE = 0,
        AQLPROFILE_AGENT_VERSION_V0 = 1,
        AQLPROFILE_AGENT_VERSION_V1 = 2,
        AQLPROFILE_AGENT_VERSION_LAST = 3,
    }
}

c_enum! {
    /// The blocks that follow those of [`hsa_ven_amd_aqlprofile_block_name_t`].
    aqlprofile_block_name_t {
        AQLPROFILE_BLOCK_NAME_RESERVED_0 = 34,
        AQLPROFILE_BLOCK_NAME_RESERVED_1 = 35,
        AQLPROFILE_BLOCK_NAME_RESERVED_2 = 36,
        AQLPROFILE_BLOCK_NAME_RESERVED_3 = 37,
        AQLPROFILE_BLOCK_NAME_RESERVED_4 = 38,
        AQLPROFILE_BLOCK_NAME_RESERVED_5 = 39,
        AQLPROFILE_BLOCK_NAME_CPG = 40,
        AQLPROFILE_BLOCK_NAME_RLC = 41,
        AQLPROFILE_BLOCK_NAME_CHA = 42,
        AQLPROFILE_BLOCK_NAME_CHC = 43,
        AQLPROFILE_BLOCK_NAME_GC_CANE = 44,
        AQLPROFILE_BLOCK_NAME_GC_FFBM = 45,
        AQLPROFILE_BLOCK_NAME_GC_L2TLB = 46,
        AQLPROFILE_BLOCK_NAME_GC_UTCL1 = 47,
        AQLPROFILE_BLOCK_NAME_GC_UTCL2 = 48,
        AQLPROFILE_BLOCK_NAME_GC_VML2 = 49,
        AQLPROFILE_BLOCK_NAME_GC_VML2_SPM = 50,
        AQLPROFILE_BLOCK_NAME_GCEA_SE = 51,
        AQLPROFILE_BLOCK_NAME_GRBMH = 52,
        AQLPROFILE_BLOCK_NAME_SQG = 53,
        AQLPROFILE_BLOCK_NAME_RESERVED_6 = 54,
        AQLPROFILE_BLOCK_NAME_RESERVED_7 = 55,
        AQLPROFILE_BLOCK_NAME_RESERVED_8 = 56,
        AQLPROFILE_BLOCK_NAME_RESERVED_9 = 57,
        AQLPROFILE_BLOCKS_NUMBER = 58,
    }
}

c_enum! {
    /// How an SQ level event is summed over time.
    aqlprofile_accumulation_type_t {
        AQLPROFILE_ACCUMULATION_NONE = 0,
        AQLPROFILE_ACCUMULATION_LO_RES = 1,
        AQLPROFILE_ACCUMULATION_HI_RES = 2,
        AQLPROFILE_ACCUMULATION_LAST = 3,
    }
}

c_enum! {
    /// A question for `aqlprofile_get_pmc_info`.
    aqlprofile_pmc_info_type_t {
        AQLPROFILE_INFO_COMMAND_BUFFER_SIZE = 0,
        AQLPROFILE_INFO_PMC_DATA_SIZE = 1,
        AQLPROFILE_INFO_PMC_DATA = 2,
        AQLPROFILE_INFO_BLOCK_COUNTERS = 4,
        AQLPROFILE_INFO_BLOCK_ID = 5,
        AQLPROFILE_INFO_ENABLE_CMD = 6,
        AQLPROFILE_INFO_DISABLE_CMD = 7,
    }
}

c_enum! {
    /// Whether a thread trace carries real-time stamps.
    aqlprofile_att_parameter_rt_timestamp_t {
        AQLPROFILE_ATT_PARAMETER_RT_TIMESTAMP_DEFAULT = 0,
        AQLPROFILE_ATT_PARAMETER_RT_TIMESTAMP_ENABLE = 1,
        AQLPROFILE_ATT_PARAMETER_RT_TIMESTAMP_DISABLE = 2,
    }
}

c_enum! {
    /// The parameters that follow those of [`hsa_ven_amd_aqlprofile_parameter_name_t`].
    aqlprofile_att_parameter_name_ext_t {
        AQLPROFILE_ATT_PARAMETER_NAME_BUFFER_SIZE_HIGH = 11,
        AQLPROFILE_ATT_PARAMETER_NAME_RT_TIMESTAMP = 12,
    }
}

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
