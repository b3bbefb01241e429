//! One observation of one wave.

use std::fmt;

use crate::Issue;
use crate::bits::Bits;

/// Where one wave was at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// The instruction that the wave was about to issue.
    pub pc: Pc,
    /// Nanoseconds, on the clock of all other records.
    pub timestamp: u64,
    /// One bit for each active lane.
    pub exec_mask: u64,
    /// The dispatch that the wave belongs to.
    pub dispatch: DispatchIds,
    /// Where on the GPU the wave ran.
    pub hardware_id: HardwareId,
    /// The workgroup's position in the grid.
    pub workgroup: [u32; 3],
    /// The wave's position in its workgroup.
    pub wave_in_group: u8,
    /// Whether the wave issued and why not, which only stochastic sampling tells.
    pub issue: Option<Issue>,
}

/// An address that means the same from run to run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pc {
    /// The code object's id, or 0 for code that is in none, such as the runtime's copy kernels.
    pub code_object_id: u64,
    /// The ELF virtual address in the code object; without one, the address at run time.
    pub offset: u64,
}

/// The ids that tie a sample to other records. All are 0 if the dispatch is unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DispatchIds {
    /// The id in the kernel's dispatch record.
    pub dispatch_id: u64,
    /// The correlation id of the call that launched the kernel.
    pub correlation_id: u64,
    /// The tool's own id at the time of that call.
    pub external_id: u64,
}

/// The part of the GPU that ran a wave.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct HardwareId(pub(crate) u64);

macro_rules! hardware_id_fields {
    ($($(#[$doc:meta])* $name:ident $constant:ident = $first:literal, $width:literal;)*) => {
        impl HardwareId {
            $(
                pub(crate) const $constant: Bits = Bits::new($first, $width);

                $(#[$doc])*
                pub fn $name(self) -> u8 {
                    Self::$constant.get(self.0) as u8
                }
            )*
        }

        impl fmt::Debug for HardwareId {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct("HardwareId")$(.field(stringify!($name), &self.$name()))*.finish()
            }
        }
    };
}

hardware_id_fields! {
    /// The die (XCC).
    chiplet CHIPLET = 0, 6;
    /// The wave's slot in its SIMD.
    wave_slot WAVE_SLOT = 6, 7;
    /// The SIMD in its compute unit.
    simd SIMD = 13, 2;
    /// The pipe of the command processor that launched the wave.
    pipe PIPE = 15, 4;
    /// The compute unit (gfx9) or workgroup processor (gfx12) in its shader array.
    compute_unit COMPUTE_UNIT = 19, 4;
    /// The shader array in its engine.
    shader_array SHADER_ARRAY = 23, 1;
    /// The shader engine in its die.
    shader_engine SHADER_ENGINE = 24, 5;
    /// The workgroup's slot in its compute unit.
    workgroup_slot WORKGROUP_SLOT = 29, 7;
    /// The virtual address space.
    vm VM = 36, 6;
    /// The hardware queue in its pipe.
    queue QUEUE = 42, 4;
    /// The micro-engine of the command processor.
    microengine MICROENGINE = 46, 2;
}
