//! Which memory instructions each wait was for. The viewer draws them as arrows.

use std::collections::VecDeque;

use rocprof_att::Architecture;

/// What the hardware counts down. Older GPUs put several of these in one counter.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Counter {
    Lds,
    Scalar,
    Load,
    Store,
    Sample,
}

impl Counter {
    fn index(self, architecture: Architecture) -> usize {
        let shared = match (self, architecture) {
            (Self::Scalar, Architecture::Gfx9 | Architecture::Gfx11) => Self::Lds,
            (Self::Sample, Architecture::Gfx9 | Architecture::Gfx11) => Self::Load,
            (Self::Store, Architecture::Gfx9) => Self::Load,
            _ => self,
        };
        shared as usize
    }
}

/// What an instruction does to the counters.
#[derive(Default)]
pub(super) struct Effect {
    raises: Vec<Counter>,
    /// Whether it may complete before earlier instructions on the same counter.
    overtakes: bool,
    /// The value to which each counter must fall.
    awaits: Vec<(Counter, usize)>,
}

fn number(text: &str) -> Option<usize> {
    match text.strip_prefix("0x") {
        Some(hex) => usize::from_str_radix(hex, 16).ok(),
        None => text.parse().ok(),
    }
}

fn awaited(mnemonic: &str, operands: &str) -> Option<Vec<(Counter, usize)>> {
    let last = operands.rsplit(' ').next().and_then(number);
    let named = |(name, counter)| {
        let (_, rest) = operands.split_once(name)?;
        Some((counter, number(rest.split_once(')')?.0)?))
    };
    Some(match mnemonic.strip_prefix("s_wait")? {
        "cnt" => [("lgkmcnt(", Counter::Lds), ("vmcnt(", Counter::Load)]
            .into_iter()
            .filter_map(named)
            .collect(),
        "cnt_lgkmcnt" | "_dscnt" => vec![(Counter::Lds, last?)],
        "cnt_vmcnt" | "_loadcnt" => vec![(Counter::Load, last?)],
        "cnt_vscnt" | "_storecnt" => vec![(Counter::Store, last?)],
        "_kmcnt" => vec![(Counter::Scalar, last?)],
        "_samplecnt" => vec![(Counter::Sample, last?)],
        "_loadcnt_dscnt" => vec![(Counter::Lds, last? & 0xFF), (Counter::Load, last? >> 8)],
        "_storecnt_dscnt" => vec![(Counter::Lds, last? & 0xFF), (Counter::Store, last? >> 8)],
        _ => return None,
    })
}

impl Effect {
    /// Reads an instruction as LLVM prints it, or else by the name of its class.
    pub(super) fn of(text: &str) -> Self {
        let (mnemonic, operands) = text.split_once(' ').unwrap_or((text, ""));
        let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| mnemonic.starts_with(prefix));
        let returns = operands.contains("glc") || operands.contains("RETURN");
        let vector = match mnemonic.contains("_store") || (mnemonic.contains("_atomic") && !returns)
        {
            true => Counter::Store,
            false => Counter::Load,
        };
        let (raises, overtakes) = if starts(&["ds_", "Lds"]) {
            (vec![Counter::Lds], false)
        } else if starts(&["s_load", "s_store", "s_buffer", "s_atomic", "s_mem", "s_sendmsg_rtn"]) {
            (vec![Counter::Scalar], true)
        } else if starts(&["flat_"]) {
            (vec![Counter::Lds, vector], true)
        } else if starts(&["image_sample", "image_gather"]) {
            (vec![Counter::Sample], false)
        } else if starts(&["global_", "buffer_", "tbuffer_", "scratch_", "image_", "VectorMemory"])
        {
            (vec![vector], false)
        } else {
            (Vec::new(), false)
        };
        Self { raises, overtakes, awaits: awaited(mnemonic, operands).unwrap_or_default() }
    }
}

/// For each wait that a wave executed: its row, and the rows of what it saw completed.
pub(super) fn dependencies<'a>(
    architecture: Architecture,
    executed: impl Iterator<Item = (usize, &'a Effect)>,
) -> Vec<(usize, Vec<usize>)> {
    let mut counters: [(VecDeque<usize>, bool); 5] = Default::default();
    let mut waits = Vec::new();
    for (row, effect) in executed {
        for counter in &effect.raises {
            let (pending, unordered) = &mut counters[counter.index(architecture)];
            pending.push_back(row);
            *unordered |= effect.overtakes;
        }
        for &(counter, left) in &effect.awaits {
            let (pending, unordered) = &mut counters[counter.index(architecture)];
            // Out of order, only a wait for all of them says which have completed.
            *unordered &= left > 0;
            if !*unordered && pending.len() > left {
                waits.push((row, pending.drain(..pending.len() - left).collect()));
            }
        }
    }
    waits
}

#[cfg(test)]
mod tests {
    use super::*;

    fn waits(architecture: Architecture, program: &str) -> Vec<(usize, Vec<usize>)> {
        let effects: Vec<_> = program.split("; ").map(Effect::of).collect();
        dependencies(architecture, effects.iter().enumerate())
    }

    #[test]
    fn a_partial_wait_covers_the_oldest_unless_they_can_be_overtaken() {
        let program = "ds_read_b32 v0, v1; ds_read_b32 v2, v1; s_waitcnt lgkmcnt(1); \
            s_load_dword s0, s[0:1]; s_waitcnt lgkmcnt(1); s_waitcnt vmcnt(3) lgkmcnt(0)";
        assert_eq!(waits(Architecture::Gfx9, program), [(2, vec![0]), (5, vec![1, 3])]);
    }

    #[test]
    fn stores_have_their_own_counter_after_gfx9() {
        let program = "global_store_b32 v0, v1; global_load_b32 v0, v1; s_waitcnt vmcnt(0); \
            s_waitcnt_vscnt null, 0x0";
        assert_eq!(waits(Architecture::Gfx9, program), [(2, vec![0, 1])]);
        assert_eq!(waits(Architecture::Gfx11, program), [(2, vec![1]), (3, vec![0])]);
    }

    #[test]
    fn gfx12_packs_two_counts_in_one_wait() {
        let program = "s_load_b32 s0; ds_load_b32 v0; global_load_b32 v1; global_load_b32 v2; \
            s_wait_loadcnt_dscnt 0x100; s_wait_kmcnt 0x0";
        assert_eq!(waits(Architecture::Gfx12, program), [(4, vec![1]), (4, vec![2]), (5, vec![0])]);
    }
}
