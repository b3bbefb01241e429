//! The counters that `--preset` collects, which are those that the formulas in `rates` read.

use crate::rates::{MATRIX, vector_flops};

/// A choice of counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Preset {
    /// FLOPs and bytes of memory: is each kernel memory- or compute-bound?
    Roofline,
    /// Bytes through both caches and memory
    Memory,
    /// Bank conflicts in the LDS
    Lds,
    /// Lanes that are switched off
    Divergence,
    /// All of these
    All,
}

impl Preset {
    /// Its counters, of those for which `exists` holds.
    pub fn counters(self, exists: impl Fn(&str) -> bool) -> Vec<String> {
        let has = |part| self == part || self == Self::All;
        let mut names = Vec::<String>::new();
        if has(Self::Roofline) {
            names.extend(vector_flops().map(|(name, _)| name));
            names.extend(MATRIX.map(|(numbers, _)| format!("SQ_INSTS_VALU_MFMA_MOPS_{numbers}")));
            names.extend(["SQ_ACTIVE_INST_VALU", "SQ_VALU_MFMA_BUSY_CYCLES"].map(Into::into));
        }
        if has(Self::Roofline) || has(Self::Memory) {
            let requests = ["RDREQ", "RDREQ_32B", "RDREQ_128B", "WRREQ", "WRREQ_64B"];
            let before = names.len();
            names.extend(
                ["EA", "EA0"].iter().flat_map(|port| requests.map(|it| format!("TCC_{port}_{it}"))),
            );
            if !names[before..].iter().any(|name| exists(name)) {
                names.extend(["FETCH_SIZE", "WRITE_SIZE"].map(Into::into));
            } else if exists("TCC_EA0_RDREQ") && !exists("TCC_EA0_RDREQ_128B") {
                names.push("TCC_BUBBLE".into());
            }
        }
        let others = [
            (Self::Memory, "TCP_TOTAL_CACHE_ACCESSES TCC_REQ"),
            (
                Self::Lds,
                "SQ_LDS_BANK_CONFLICT SQ_LDS_IDX_ACTIVE SQC_LDS_BANK_CONFLICT SQC_LDS_IDX_ACTIVE",
            ),
            (Self::Divergence, "SQ_THREAD_CYCLES_VALU SQ_ACTIVE_INST_VALU"),
        ];
        names.extend(
            others.iter().filter(|it| has(it.0)).flat_map(|it| it.1.split(' ')).map(Into::into),
        );
        names.retain(|name| exists(name));
        names.extend(
            Some("GRBM_GUI_ACTIVE".to_owned()).filter(|it| !names.is_empty() && exists(it)),
        );
        Vec::from_iter(indexmap::IndexSet::<String>::from_iter(names))
    }
}
