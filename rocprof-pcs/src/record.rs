//! Samples in the layout of the C interface, which is how buffers hold them.

use crate::{DispatchIds, HardwareId, Issue, Pc, Sample};

/// The kinds of record in the PC sampling category, numbered as in the C interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RecordKind {
    /// The hardware marked the sample as unusable; the record says nothing more.
    Invalid = 1,
    /// `rocprofiler_pc_sampling_record_host_trap_v0_t`.
    HostTrap = 2,
    /// `rocprofiler_pc_sampling_record_stochastic_v0_t`.
    Stochastic = 3,
}

impl RecordKind {
    /// The kind with this number in the C interface.
    pub fn from_raw(raw: u32) -> Option<Self> {
        [Self::Invalid, Self::HostTrap, Self::Stochastic]
            .into_iter()
            .find(|&kind| kind as u32 == raw)
    }
}

const HOST_TRAP_WORDS: usize = 11;
const STOCHASTIC_WORDS: usize = 13;

#[inline(always)]
fn pair(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

#[inline(always)]
pub(crate) fn halves(word: u64) -> [u32; 2] {
    [word as u32, (word >> 32) as u32]
}

#[inline(always)]
pub(crate) fn words<const N: usize>(bytes: &[u8]) -> Option<[u64; N]> {
    let words: &[[u8; 8]; N] = bytes.as_chunks().0.first_chunk()?;
    Some(std::array::from_fn(|index| u64::from_le_bytes(words[index])))
}

impl Sample {
    /// Calls `write` with the sample as a record of the C interface.
    #[inline]
    pub fn with_record<T>(&self, write: impl FnOnce(RecordKind, &[u8]) -> T) -> T {
        let Self {
            pc,
            timestamp,
            exec_mask,
            dispatch,
            hardware_id,
            workgroup: [x, y, z],
            wave_in_group,
            issue,
        } = *self;
        let DispatchIds { dispatch_id, correlation_id, external_id } = dispatch;
        match issue {
            None => {
                let record: [u64; HOST_TRAP_WORDS] = [
                    8 * HOST_TRAP_WORDS as u64,
                    hardware_id.0,
                    pc.code_object_id,
                    pc.offset,
                    exec_mask,
                    timestamp,
                    dispatch_id,
                    correlation_id,
                    external_id,
                    pair(x, y),
                    pair(z, wave_in_group.into()),
                ];
                write(RecordKind::HostTrap, record.map(u64::to_le_bytes).as_flattened())
            }
            Some(issue) => {
                let record: [u64; STOCHASTIC_WORDS] = [
                    8 * STOCHASTIC_WORDS as u64,
                    u32::from_le_bytes([
                        issue.has_memory_counters.into(),
                        wave_in_group,
                        issue.outcome,
                        0,
                    ])
                    .into(),
                    hardware_id.0,
                    pc.code_object_id,
                    pc.offset,
                    exec_mask,
                    pair(x, y),
                    pair(z, issue.wave_count),
                    timestamp,
                    dispatch_id,
                    correlation_id,
                    external_id,
                    pair(issue.snapshot, issue.memory_counters),
                ];
                write(RecordKind::Stochastic, record.map(u64::to_le_bytes).as_flattened())
            }
        }
    }

    /// Reads a record of the C interface. `None` if it is [`RecordKind::Invalid`] or too short.
    pub fn from_bytes(kind: RecordKind, bytes: &[u8]) -> Option<Self> {
        match kind {
            RecordKind::Invalid => None,
            RecordKind::HostTrap => {
                let [
                    _,
                    hardware,
                    code_object_id,
                    offset,
                    exec_mask,
                    timestamp,
                    ids @ ..,
                    xy,
                    z_wave,
                ] = words::<HOST_TRAP_WORDS>(bytes)?;
                let ([x, y], [z, wave]) = (halves(xy), halves(z_wave));
                Some(Self {
                    pc: Pc { code_object_id, offset },
                    timestamp,
                    exec_mask,
                    dispatch: dispatch_ids(ids),
                    hardware_id: HardwareId(hardware),
                    workgroup: [x, y, z],
                    wave_in_group: wave as u8,
                    issue: None,
                })
            }
            RecordKind::Stochastic => {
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
                ] = words::<STOCHASTIC_WORDS>(bytes)?;
                let [flags, wave_in_group, outcome, ..] = small.to_le_bytes();
                let ([x, y], [z, wave_count]) = (halves(xy), halves(z_waves));
                let [snapshot, memory_counters] = halves(state);
                let has_memory_counters = flags & 1 != 0;
                Some(Self {
                    pc: Pc { code_object_id, offset },
                    timestamp,
                    exec_mask,
                    dispatch: dispatch_ids(ids),
                    hardware_id: HardwareId(hardware),
                    workgroup: [x, y, z],
                    wave_in_group,
                    issue: Some(Issue {
                        outcome,
                        has_memory_counters,
                        wave_count,
                        snapshot,
                        memory_counters,
                    }),
                })
            }
        }
    }
}

fn dispatch_ids([dispatch_id, correlation_id, external_id]: [u64; 3]) -> DispatchIds {
    DispatchIds { dispatch_id, correlation_id, external_id }
}
