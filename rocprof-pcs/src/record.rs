//! Samples in the layout of the C interface, which is how buffers hold them.

use bytemuck::{Pod, Zeroable};
use rocprof_core::Record;
use rocprof_core::internal::service::{RecordType, record_as};
use rocprof_schema::c_struct;

use crate::{DispatchIds, HardwareId, Issue, Pc, Sample};

/// `rocprofiler_pc_sampling_record_invalid_t`, which is only its size.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub(crate) struct InvalidRecord(u64);

pub(crate) const INVALID: InvalidRecord = InvalidRecord(size_of::<InvalidRecord>() as u64);

c_struct! {
    #[derive(Pod, Zeroable)]
    pub(crate) struct HostTrapRecord = pc_sampling_record_host_trap_v0_t {
        size: u64 = size,
        hardware_id: u64 = hw_id,
        pc: [u64; 2] = pc,
        exec_mask: u64 = exec_mask,
        timestamp: u64 = timestamp,
        dispatch: [u64; 3] = dispatch_id,
        workgroup: [u32; 3] = workgroup_id,
        wave_in_group: u32,
    }

    #[derive(Pod, Zeroable)]
    pub(crate) struct StochasticRecord = pc_sampling_record_stochastic_v0_t {
        size: u64 = size,
        has_memory_counters: u8 = flags,
        wave_in_group: u8 = wave_in_group,
        outcome: u8,
        reserved: [u8; 5],
        hardware_id: u64 = hw_id,
        pc: [u64; 2] = pc,
        exec_mask: u64 = exec_mask,
        workgroup: [u32; 3] = workgroup_id,
        wave_count: u32 = wave_count,
        timestamp: u64 = timestamp,
        dispatch: [u64; 3] = dispatch_id,
        snapshot: u32 = snapshot,
        memory_counters: u32 = memory_counters,
    }
}

macro_rules! kinds {
    ($($record:ty = $kind:literal),*) => {$(
        #[allow(unsafe_code)]
        // SAFETY: only this crate writes in the category of PC sampling, and each kind has one type.
        unsafe impl RecordType for $record {
            const CATEGORY: u32 = 2;
            const KIND: u32 = $kind;
        }
    )*};
}

kinds!(InvalidRecord = 1, HostTrapRecord = 2, StochasticRecord = 3);

/// The record of a valid sample.
pub(crate) trait SampleRecord: Pod {
    const IS_STOCHASTIC: bool;

    /// A record with the fields that are the same for every sample.
    fn blank() -> Self {
        let mut record = Self::zeroed();
        let size = (size_of::<Self>() as u64).to_ne_bytes();
        bytemuck::bytes_of_mut(&mut record)[..size.len()].copy_from_slice(&size);
        record
    }

    /// Sets all other fields.
    fn set(&mut self, sample: &Sample);

    fn sample(&self) -> Sample;
}

impl SampleRecord for HostTrapRecord {
    const IS_STOCHASTIC: bool = false;

    #[inline(always)]
    fn set(&mut self, sample: &Sample) {
        self.hardware_id = sample.hardware_id.0;
        self.pc = [sample.pc.code_object_id, sample.pc.offset];
        self.exec_mask = sample.exec_mask;
        self.timestamp = sample.timestamp;
        self.dispatch = dispatch_words(sample.dispatch);
        self.workgroup = sample.workgroup;
        self.wave_in_group = sample.wave_in_group.into();
    }

    fn sample(&self) -> Sample {
        Sample {
            pc: pc(self.pc),
            timestamp: self.timestamp,
            exec_mask: self.exec_mask,
            dispatch: dispatch_ids(self.dispatch),
            hardware_id: HardwareId(self.hardware_id),
            workgroup: self.workgroup,
            wave_in_group: self.wave_in_group as u8,
            issue: None,
        }
    }
}

impl SampleRecord for StochasticRecord {
    const IS_STOCHASTIC: bool = true;

    #[inline(always)]
    fn set(&mut self, sample: &Sample) {
        self.wave_in_group = sample.wave_in_group;
        self.hardware_id = sample.hardware_id.0;
        self.pc = [sample.pc.code_object_id, sample.pc.offset];
        self.exec_mask = sample.exec_mask;
        self.workgroup = sample.workgroup;
        self.timestamp = sample.timestamp;
        self.dispatch = dispatch_words(sample.dispatch);
        if let Some(issue) = sample.issue {
            self.outcome = issue.outcome;
            self.wave_count = issue.wave_count;
            self.snapshot = issue.snapshot;
            // All samples of one GPU have these, or none has.
            if let Some(counters) = issue.memory_counters {
                (self.has_memory_counters, self.memory_counters) = (1, counters);
            }
        }
    }

    fn sample(&self) -> Sample {
        Sample {
            pc: pc(self.pc),
            timestamp: self.timestamp,
            exec_mask: self.exec_mask,
            dispatch: dispatch_ids(self.dispatch),
            hardware_id: HardwareId(self.hardware_id),
            workgroup: self.workgroup,
            wave_in_group: self.wave_in_group,
            issue: Some(Issue {
                outcome: self.outcome,
                wave_count: self.wave_count,
                snapshot: self.snapshot,
                memory_counters: (self.has_memory_counters != 0).then_some(self.memory_counters),
            }),
        }
    }
}

fn pc([code_object_id, offset]: [u64; 2]) -> Pc {
    Pc { code_object_id, offset }
}

fn dispatch_ids([dispatch_id, correlation_id, external_id]: [u64; 3]) -> DispatchIds {
    DispatchIds { dispatch_id, correlation_id, external_id }
}

#[inline(always)]
fn dispatch_words(ids: DispatchIds) -> [u64; 3] {
    [ids.dispatch_id, ids.correlation_id, ids.external_id]
}

impl Sample {
    /// The sample in a buffer's record, if it holds a valid one.
    pub fn from_record(record: &Record<'_>) -> Option<Self> {
        let Record::Other(raw) = record else { return None };
        record_as(raw)
            .map(HostTrapRecord::sample)
            .or_else(|| record_as(raw).map(StochasticRecord::sample))
    }

    /// Whether a buffer's record stands for a sample that the hardware marked as unusable.
    pub fn is_invalid(record: &Record<'_>) -> bool {
        matches!(record, Record::Other(raw) if record_as::<InvalidRecord>(raw).is_some())
    }
}
