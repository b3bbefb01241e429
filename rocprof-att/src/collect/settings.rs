//! What to trace, and the rules that a GPU sets for it.

use aqlprofile_sys::*;
use rocprof_core::Agent;

use super::Error;
use crate::Architecture;

const MIB: u64 = 1 << 20;
const PAGE: u64 = 4096;
const ALL_SIMDS: u32 = 0xf;
const MAX_COUNTERS: usize = 8;
const MIN_BYTES_PER_ENGINE: u64 = 128 << 10;

/// What a thread trace covers. It is checked against the GPU when the context is built.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Settings {
    target_cu: u32,
    shader_engine_mask: u64,
    simd_select: u32,
    buffer_size: u64,
    pub(super) serialize_all: bool,
    counter_period: u32,
    counters: Vec<Counter>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Counter {
    name: String,
    block: String,
    event: u32,
    simd_mask: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            target_cu: 1,
            shader_engine_mask: 1,
            simd_select: ALL_SIMDS,
            buffer_size: 128 * MIB,
            serialize_all: false,
            counter_period: 0,
            counters: Vec::new(),
        }
    }
}

impl Settings {
    /// Traces compute unit 1 of shader engine 0 into a buffer of 128 MiB.
    pub fn new() -> Self {
        Self::default()
    }

    /// The compute unit (gfx9) or workgroup processor of each engine whose instructions are traced.
    /// Waves elsewhere only have their starts and ends traced.
    pub fn target_cu(self, target_cu: u32) -> Self {
        Self { target_cu, ..self }
    }

    /// One bit for each shader engine to trace, counted across dies. Bits past the last engine are ignored.
    pub fn shader_engine_mask(self, shader_engine_mask: u64) -> Self {
        Self { shader_engine_mask, ..self }
    }

    /// The SIMDs whose instructions are traced: a mask on gfx9, and one SIMD's number on later GPUs.
    /// The default of `0xf` is all four on gfx9, and SIMD 3 on the others.
    pub fn simd_select(self, simd_select: u32) -> Self {
        Self { simd_select, ..self }
    }

    /// The bytes of GPU memory that the traced engines share equally.
    pub fn buffer_size(self, buffer_size: u64) -> Self {
        Self { buffer_size, ..self }
    }

    /// Whether kernels that are not traced also run one at a time, so that none of their waves
    /// shows in a dispatch's trace.
    pub fn serialize_all(self, serialize_all: bool) -> Self {
        Self { serialize_all, ..self }
    }

    /// How often counters are written into the trace, from 1 (most often) to 32.
    pub fn counter_period(self, counter_period: u32) -> Self {
        Self { counter_period, ..self }
    }

    /// Adds a counter to the trace: an `event` of a `block`, as the catalogue of `rocprof-counters`
    /// gives them, counted on the SIMDs of `simd_mask`. Errors call it `name`.
    ///
    /// Only gfx9 has counters in its trace, eight at most and all from the block `SQ`.
    pub fn counter(mut self, name: &str, block: &str, event: u32, simd_mask: u32) -> Self {
        self.counters.push(Counter {
            name: name.to_owned(),
            block: block.to_owned(),
            event,
            simd_mask,
        });
        self
    }

    pub(super) fn has_counters(&self) -> bool {
        !self.counters.is_empty()
    }

    /// The settings as aqlprofile takes them, if `agent` allows them.
    pub(super) fn parameters(
        &self,
        agent: &Agent,
    ) -> Result<Vec<aqlprofile_att_parameter_t>, Error> {
        let shape =
            Shape::of(agent).ok_or_else(|| Error::NotAvailable { agent: agent.to_string() })?;
        let engine_mask =
            self.check(shape).map_err(|rule| Error::Setting { agent: agent.to_string(), rule })?;
        let mut values = vec![
            (HSA_VEN_AMD_AQLPROFILE_PARAMETER_NAME_COMPUTE_UNIT_TARGET, self.target_cu),
            (HSA_VEN_AMD_AQLPROFILE_PARAMETER_NAME_SE_MASK, engine_mask),
            (HSA_VEN_AMD_AQLPROFILE_PARAMETER_NAME_SIMD_SELECTION, self.simd_select),
            (HSA_VEN_AMD_AQLPROFILE_PARAMETER_NAME_ATT_BUFFER_SIZE, self.buffer_size as u32),
        ];
        // Older libraries refuse this parameter, so it is sent only when it matters.
        if self.buffer_size > u32::MAX.into() {
            let name = hsa_ven_amd_aqlprofile_parameter_name_t(
                AQLPROFILE_ATT_PARAMETER_NAME_BUFFER_SIZE_HIGH.0,
            );
            values.push((name, (self.buffer_size >> 32) as u32));
        }
        for Counter { event, simd_mask, .. } in &self.counters {
            values.push((
                HSA_VEN_AMD_AQLPROFILE_PARAMETER_NAME_PERFCOUNTER_NAME,
                simd_mask << 28 | event,
            ));
        }
        if self.has_counters() {
            values.push((
                HSA_VEN_AMD_AQLPROFILE_PARAMETER_NAME_PERFCOUNTER_CTRL,
                self.counter_period - 1,
            ));
        }
        Ok(values
            .into_iter()
            .map(|(parameter_name, value)| aqlprofile_att_parameter_t { parameter_name, value })
            .collect())
    }

    /// Returns the mask of the engines that exist and are chosen, or the rule that is broken.
    fn check(&self, shape: Shape) -> Result<u32, String> {
        let Self { target_cu, shader_engine_mask, simd_select, .. } = *self;
        let is_gfx9 = shape.architecture == Architecture::Gfx9;
        if target_cu >= shape.targets {
            return Err(format!(
                "the target CU must be from 0 to {}, not {target_cu}",
                shape.targets - 1
            ));
        }
        let existing = u32::MAX >> (u32::BITS - shape.engines);
        let engine_mask = shader_engine_mask as u32 & existing;
        if engine_mask == 0 {
            return Err(format!(
                "the shader engine mask must have a bit of {existing:#x}, not only {shader_engine_mask:#x}"
            ));
        }
        if is_gfx9 && simd_select > ALL_SIMDS {
            return Err(format!(
                "the SIMD selection must be a mask up to 0xf, not {simd_select:#x}"
            ));
        }
        if !is_gfx9 && simd_select > 3 && simd_select != ALL_SIMDS {
            return Err(format!(
                "the SIMD selection must be one SIMD from 0 to 3, not {simd_select}"
            ));
        }
        self.check_buffer(shape.architecture, engine_mask.count_ones().into())?;
        self.check_counters(is_gfx9)?;
        Ok(engine_mask)
    }

    /// aqlprofile keeps a page for each of 64 possible engines that is not traced.
    fn check_buffer(&self, architecture: Architecture, engines: u64) -> Result<(), String> {
        let reserved = (64 - engines) * PAGE;
        let limit_per_engine: u64 =
            if architecture == Architecture::Gfx11 { 1 << 29 } else { 1 << 34 };
        let smallest = MIB.max(reserved + engines * MIN_BYTES_PER_ENGINE);
        let largest = reserved + engines * limit_per_engine - 1;
        match self.buffer_size {
            size if (smallest..=largest).contains(&size) => Ok(()),
            size => Err(format!(
                "with this shader engine mask the buffer must have {smallest} to {largest} bytes, not {size}"
            )),
        }
    }

    fn check_counters(&self, is_gfx9: bool) -> Result<(), String> {
        if self.has_counters() && !is_gfx9 {
            return Err(
                "only gfx9 has counters in its trace; collect them in a run of their own".into()
            );
        }
        for Counter { name, block, event, simd_mask } in &self.counters {
            if !block.eq_ignore_ascii_case("SQ") {
                return Err(format!(
                    "counters in a trace must be hardware counters of the SQ block, and {name} is not"
                ));
            }
            if *event >= 1 << 9 {
                return Err(format!(
                    "the SQ block's events are from 0 to 511, and {name} is {event}"
                ));
            }
            if !(1..=ALL_SIMDS).contains(simd_mask) {
                return Err(format!(
                    "the SIMD mask of {name} must be from 0x1 to 0xf, not {simd_mask:#x}"
                ));
            }
        }
        if self.counters.len() > MAX_COUNTERS {
            return Err(format!(
                "a trace holds {MAX_COUNTERS} counters at most, not {}",
                self.counters.len()
            ));
        }
        match self.counter_period {
            1..=32 => Ok(()),
            0 if !self.has_counters() => Ok(()),
            period => Err(format!("counters need a period from 1 to 32, not {period}")),
        }
    }
}

/// What the rules need to know of a GPU.
#[derive(Clone, Copy)]
struct Shape {
    architecture: Architecture,
    /// From 1 to 32, the most that a mask can name.
    engines: u32,
    /// From 1 to 16, the most that the hardware's register can name.
    targets: u32,
}

impl Shape {
    fn of(agent: &Agent) -> Option<Self> {
        let (architecture, cus_per_target) = match agent.target_version() / 10_000 {
            9 => (Architecture::Gfx9, 1),
            11 => (Architecture::Gfx11, 2),
            12 => (Architecture::Gfx12, 2),
            _ => return None,
        };
        let targets = agent.properties().get("cu_per_simd_array")?.div_ceil(cus_per_target);
        Some(Self {
            architecture,
            engines: agent.shader_engines().clamp(1, 32),
            targets: targets.clamp(1, 16) as u32,
        })
    }
}
