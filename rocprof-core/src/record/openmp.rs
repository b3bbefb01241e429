//! Buffered records of OpenMP. A callback is shown the arguments instead.

use rocprof_schema::{Domain, Operation, c_struct};

use super::activity::timed;
use super::{Call, CorrelationId, Head};

c_struct! {
    /// A region of OpenMP's from its beginning to its end, or an instant.
    pub struct OpenMpRecord = buffer_tracing_ompt_record_t {
        head: Head<Self, Number> = size,
        correlation: CorrelationId = correlation_id,
        start: u64 = start_timestamp,
        end: u64 = end_timestamp,
        thread_id: u64 = thread_id,
        details: [u64; 5] = reserved,
    }
}

timed!(OpenMpRecord);

/// The number of one of OpenMP's operations.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub(crate) struct Number(pub(crate) u32);

impl From<Number> for Operation {
    fn from(Number(number): Number) -> Self {
        Self::new(Domain::OpenMp, number)
    }
}

/// What an [`OpenMpRecord`] of offloading has. The numbers are OMPT's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Offload {
    /// A target construct, whose kind is an `ompt_target_t`.
    #[non_exhaustive]
    Target { kind: i32, device: i32 },
    /// An allocation, a transfer or a deletion, whose kind is an `ompt_target_data_op_t`.
    #[non_exhaustive]
    Data { kind: i32, source_device: i32, destination_device: i32, bytes: u64 },
    /// The launch of a kernel.
    #[non_exhaustive]
    Kernel { device: i32, teams: u32 },
}

impl OpenMpRecord {
    /// The details of offloading; `None` for what happens on the host.
    pub fn offload(&self) -> Option<Offload> {
        let halves = self.details.map(|word| [word as i32, (word >> 32) as i32]);
        match (self.operation().name(), halves) {
            ("omp_target_emi", [[kind, device], ..]) => Some(Offload::Target { kind, device }),
            ("omp_target_data_op_emi", [_, [kind, source_device], [destination_device, _], ..]) => {
                Some(Offload::Data {
                    kind,
                    source_device,
                    destination_device,
                    bytes: self.details[3],
                })
            }
            ("omp_target_submit_emi", [_, [device, teams], ..]) => {
                Some(Offload::Kernel { device, teams: teams as u32 })
            }
            _ => None,
        }
    }

    /// C's union for `call`. `read` gives the word that an argument points to, and a launch is on `device`.
    pub(crate) fn details_of(call: Call<'_>, device: u64, read: impl Fn(u64) -> u64) -> [u64; 5] {
        let word = |name| call.word(name).unwrap_or(0);
        let pair = |low: u64, high: u64| low & 0xffff_ffff | high << 32;
        match call.operation().name() {
            "omp_target_emi" => {
                let [task, target] = ["task_data", "target_data"].map(word).map(read);
                [pair(word("kind"), word("device_num")), task, target, word("codeptr_ra"), 0]
            }
            "omp_target_data_op_emi" => [
                read(word("host_op_id")),
                pair(word("optype"), word("src_device_num")),
                pair(word("dst_device_num"), 0),
                word("bytes"),
                word("codeptr_ra"),
            ],
            "omp_target_submit_emi" => {
                [read(word("host_op_id")), pair(device, word("requested_num_teams")), 0, 0, 0]
            }
            _ => [0; 5],
        }
    }
}
