//! Samples in the layout of the C interface, which is how buffers hold them.

use rocprof_core::Record;
use rocprof_core::service::RecordType;

use crate::{DispatchIds, HardwareId, Issue, Pc, Sample};

/// `rocprofiler_pc_sampling_record_invalid_t`, which is only its size.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub(crate) struct InvalidRecord(u64);

pub(crate) const INVALID: InvalidRecord = InvalidRecord(size_of::<InvalidRecord>() as u64);

/// `rocprofiler_pc_sampling_record_host_trap_v0_t`.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub(crate) struct HostTrapRecord(pub(crate) [u64; 11]);

/// `rocprofiler_pc_sampling_record_stochastic_v0_t`.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub(crate) struct StochasticRecord(pub(crate) [u64; 13]);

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

#[inline(always)]
fn pair(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

fn halves(word: u64) -> [u32; 2] {
    [word as u32, (word >> 32) as u32]
}

impl HostTrapRecord {
    #[inline(always)]
    pub(crate) fn new(sample: &Sample) -> Self {
        let (Sample { pc, dispatch, .. }, [x, y, z]) = (sample, sample.workgroup);
        Self([
            size_of::<Self>() as u64,
            sample.hardware_id.0,
            pc.code_object_id,
            pc.offset,
            sample.exec_mask,
            sample.timestamp,
            dispatch.dispatch_id,
            dispatch.correlation_id,
            dispatch.external_id,
            pair(x, y),
            pair(z, sample.wave_in_group.into()),
        ])
    }

    pub(crate) fn sample(&self) -> Sample {
        let [_, hardware, code_object_id, offset, exec_mask, timestamp, ids @ .., xy, z_wave] =
            self.0;
        let ([x, y], [z, wave]) = (halves(xy), halves(z_wave));
        Sample {
            pc: Pc { code_object_id, offset },
            timestamp,
            exec_mask,
            dispatch: dispatch_ids(ids),
            hardware_id: HardwareId(hardware),
            workgroup: [x, y, z],
            wave_in_group: wave as u8,
            issue: None,
        }
    }
}

impl StochasticRecord {
    #[inline(always)]
    pub(crate) fn new(sample: &Sample, issue: Issue) -> Self {
        let (Sample { pc, dispatch, .. }, [x, y, z]) = (sample, sample.workgroup);
        Self([
            size_of::<Self>() as u64,
            u32::from_le_bytes([
                issue.has_memory_counters.into(),
                sample.wave_in_group,
                issue.outcome,
                0,
            ])
            .into(),
            sample.hardware_id.0,
            pc.code_object_id,
            pc.offset,
            sample.exec_mask,
            pair(x, y),
            pair(z, issue.wave_count),
            sample.timestamp,
            dispatch.dispatch_id,
            dispatch.correlation_id,
            dispatch.external_id,
            pair(issue.snapshot, issue.memory_counters),
        ])
    }

    pub(crate) fn sample(&self) -> Sample {
        let [
            _,
            small,
            hardware,
            code_object_id,
            offset,
            exec_mask,
            xy,
            z_waves,
            timestamp,
            ids @ ..,
            state,
        ] = self.0;
        let [flags, wave_in_group, outcome, ..] = small.to_le_bytes();
        let ([x, y], [z, wave_count], [snapshot, memory_counters]) =
            (halves(xy), halves(z_waves), halves(state));
        Sample {
            pc: Pc { code_object_id, offset },
            timestamp,
            exec_mask,
            dispatch: dispatch_ids(ids),
            hardware_id: HardwareId(hardware),
            workgroup: [x, y, z],
            wave_in_group,
            issue: Some(Issue {
                outcome,
                has_memory_counters: flags & 1 != 0,
                wave_count,
                snapshot,
                memory_counters,
            }),
        }
    }
}

fn dispatch_ids([dispatch_id, correlation_id, external_id]: [u64; 3]) -> DispatchIds {
    DispatchIds { dispatch_id, correlation_id, external_id }
}

impl Sample {
    /// The sample in a buffer's record, if it holds a valid one.
    pub fn from_record(record: &Record<'_>) -> Option<Self> {
        let Record::Other(raw) = record else { return None };
        raw.get().map(HostTrapRecord::sample).or_else(|| raw.get().map(StochasticRecord::sample))
    }

    /// Whether a buffer's record stands for a sample that the hardware marked as unusable.
    pub fn is_invalid(record: &Record<'_>) -> bool {
        matches!(record, Record::Other(raw) if raw.get::<InvalidRecord>().is_some())
    }
}
