//! An event as every format reads it, whichever record held it.

use rocprof_recording::{
    Activity, Allocation, ApiCall, CallDetails, CopyDirection, Dispatch, DispatchCounters, Field,
    Marker, MemoryCopy, OtherEvent, PcSample, Record, Scratch, Stochastic,
};
use rocprof_schema::kind::Kind;
use rocprof_schema::sampling::{InstructionType, StallReason};
use rocprof_schema::{DispatchOperation, Domain, kinds};

use crate::category::{Category, name_of_kind};

/// The clock of every time that is written.
pub(crate) const CLOCK: &str = "CLOCK_BOOTTIME";

/// The properties of an agent that rocprofv3 writes, in its order.
pub(crate) const AGENT_PROPERTIES: &str = "cpu_cores_count simd_count cpu_core_id_base simd_id_base \
    max_waves_per_simd lds_size_in_kb gds_size_in_kb num_gws wave_front_size num_xcc cu_count \
    array_count num_shader_banks simd_arrays_per_engine cu_per_simd_array simd_per_cu \
    max_slots_scratch_cu gfx_target_version vendor_id device_id location_id domain \
    drm_render_minor num_sdma_engines num_sdma_xgmi_engines num_sdma_queues_per_engine \
    num_cp_queues max_engine_clk_ccompute max_engine_clk_fcompute sdma_fw_version fw_version \
    capability cu_per_engine max_waves_per_cu family_id workgroup_max_size grid_max_size \
    local_mem_size hive_id gpu_id workgroup_max_dim_x workgroup_max_dim_y workgroup_max_dim_z \
    grid_max_dim_x grid_max_dim_y grid_max_dim_z";

#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub(crate) category: Category,
    pub(crate) kind: &'static Kind,
    pub(crate) operation: u16,
    /// Its times are on the job's clock, which those inside `event` are not.
    pub(crate) activity: Activity,
    pub(crate) ancestor: u64,
    pub(crate) event: Event<'a>,
    /// For a kernel: the graph that launched it, or 0, and its node there.
    pub(crate) graph: [u64; 2],
}

/// What only some kinds have. Formats match on every variant, so a new one shows where it is missed.
#[derive(Clone, Copy)]
pub(crate) enum Event<'a> {
    Call(Option<&'a CallDetails<'a>>),
    Marker(&'a Marker<'a>),
    Dispatch(&'a Dispatch<'a>),
    Copy(&'a MemoryCopy),
    Allocation(&'a Allocation),
    Scratch(&'a Scratch),
    Counters(&'a DispatchCounters<'a>),
    Sample(&'a PcSample),
    /// A kind that no format draws specially.
    Other(&'a [Field<'a>]),
}

impl<'a> Row<'a> {
    /// `None` unless the record is an event of a known kind. `shift` is added to its times.
    #[inline(always)]
    pub(crate) fn of(record: &'a Record<'a>, shift: u64) -> Option<Self> {
        let row = |kind, operation, mut activity: Activity, event| {
            activity.start = activity.start.saturating_add(shift);
            activity.end = activity.end.saturating_add(shift);
            Self {
                category: Category::of(kind),
                kind,
                operation,
                activity,
                ancestor: 0,
                event,
                graph: [0; 2],
            }
        };
        let complete = DispatchOperation::Complete as u16;
        let kernel =
            |it: &Dispatch, event| row(&kinds::KERNEL_DISPATCH, complete, it.activity, event);
        Some(match record {
            Record::ApiCall(call) => {
                let ApiCall { thread, correlation, ancestor, start, end, .. } = *call;
                let activity = Activity { thread, correlation, stream: 0, start, end };
                let (kind, event) = (kinds::BUFFER[call.domain as usize], call.details.as_ref());
                Self { ancestor, ..row(kind, call.operation, activity, Event::Call(event)) }
            }
            Record::Marker(marker) => {
                let Marker { thread, correlation, ancestor, start, end, .. } = *marker;
                let activity = Activity { thread, correlation, stream: 0, start, end };
                let (kind, operation) = (Domain::MarkerRange.kind(), marker.kind as u16);
                Self { ancestor, ..row(kind, operation, activity, Event::Marker(marker)) }
            }
            Record::Dispatch(it) => kernel(it, Event::Dispatch(it)),
            Record::MemoryCopy(it) => {
                row(&kinds::MEMORY_COPY, it.direction as u16, it.activity, Event::Copy(it))
            }
            Record::Allocation(it) => {
                let operation = it.operation as u16;
                row(&kinds::MEMORY_ALLOCATION, operation, it.activity, Event::Allocation(it))
            }
            Record::Scratch(it) => {
                row(&kinds::SCRATCH_MEMORY, it.operation as u16, it.activity, Event::Scratch(it))
            }
            Record::DispatchCounters(it) => {
                Self { category: Category::COUNTERS, ..kernel(&it.dispatch, Event::Counters(it)) }
            }
            Record::PcSample(it) => {
                let PcSample { time, correlation, .. } = *it;
                let activity =
                    Activity { correlation, start: time, end: time, ..Default::default() };
                let category = it.stochastic.map_or(Category::HOST_TRAP, |_| Category::STOCHASTIC);
                Self { category, ..row(&kinds::NONE, 0, activity, Event::Sample(it)) }
            }
            Record::OtherEvent(it) => {
                let OtherEvent { operation, activity, ancestor, .. } = *it;
                let kind = Kind::of_records(it.kind.into()).filter(|_| it.kind > 0)?;
                let event = if kind.api().is_some() {
                    Event::Call(it.details.as_ref())
                } else {
                    Event::Other(&it.fields)
                };
                Self { ancestor, ..row(kind, operation, activity, event) }
            }
            _ => return None,
        })
    }

    /// The kind under which rocprofv3 files it: the one with arguments, where there is one.
    pub(crate) fn filed_kind(&self) -> &'static Kind {
        self.kind.with_arguments.map_or(self.kind, |number| kinds::BUFFER[number as usize])
    }

    pub(crate) fn kind_name(&self) -> &'static str {
        name_of_kind(self.filed_kind())
    }

    /// The value of a field of a kind that has no record of its own, or 0.
    pub(crate) fn field(&self, name: &str) -> u64 {
        if let Event::Other(fields) = self.event { field(fields, name) } else { 0 }
    }

    /// The kernel that ran, or was counted.
    pub(crate) fn dispatch(&self) -> Option<&'a Dispatch<'a>> {
        if let Event::Counters(counters) = self.event {
            return Some(&counters.dispatch);
        }
        if let Event::Dispatch(dispatch) = self.event { Some(dispatch) } else { None }
    }
}

pub(crate) fn field(fields: &[Field], name: &str) -> u64 {
    fields.iter().find(|field| field.name == name.as_bytes()).map_or(0, |field| field.value)
}

/// The agent whose time a copy counts as.
pub(crate) fn gpu_of(copy: &MemoryCopy) -> u64 {
    if copy.direction == CopyDirection::DeviceToHost {
        copy.source_agent
    } else {
        copy.destination_agent
    }
}

/// rocprofv3's names for what a wave issued, and for why it did not.
pub(crate) fn wave_state(wave: &Stochastic) -> [&'static str; 2] {
    let issued = InstructionType::from_raw(wave.instruction_type.into());
    let reason = StallReason::from_raw(wave.stall_reason.into());
    let issued = issued.unwrap_or(InstructionType::Unknown).sdk_name();
    let reason = reason.unwrap_or(StallReason::Unknown).sdk_name();
    [issued, reason].map(|name| name.to_str().unwrap_or_default())
}
