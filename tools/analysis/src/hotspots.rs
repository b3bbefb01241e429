//! Where waves spent their time: by kind of instruction, by line and by instruction.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rocprof_att::Category;
use rocprof_recording::Stochastic;
use rocprof_schema::sampling::{InstructionType, StallReason};
use rocprof_symbols::Symbols;

use crate::results::{Hotspot, Hotspots};
use crate::stacks::is_installed;

const SHOWN: usize = 30;
const LARGEST_SOURCE: u64 = 16 << 20;

const VECTOR: &str = "vector arithmetic";
const MATRIX: &str = "matrix arithmetic";
const SCALAR: &str = "scalar";
const MEMORY: &str = "vector memory";
const LDS: &str = "LDS";
const BRANCH: &str = "branch";
const BARRIER: &str = "barrier";
const WAIT: &str = "wait for memory";
const OTHER: &str = "other";
pub(crate) const UNKNOWN: &str = "unknown";

/// The first start that fits an instruction decides.
const MNEMONICS: [(&str, &[&str]); 8] = [
    (WAIT, &["s_wait"]),
    (BARRIER, &["s_barrier"]),
    (BRANCH, &["s_branch", "s_cbranch", "s_setpc", "s_swappc"]),
    (MATRIX, &["v_mfma", "v_smfmac", "v_wmma", "v_swmmac"]),
    (MEMORY, &["global_", "flat_", "buffer_", "tbuffer_", "scratch_", "image_"]),
    (LDS, &["ds_"]),
    (VECTOR, &["v_"]),
    (SCALAR, &["s_"]),
];

#[derive(Clone, Copy, Default)]
pub(crate) struct Weight {
    pub(crate) all: u64,
    pub(crate) stalled: Option<u64>,
}

impl std::ops::AddAssign for Weight {
    fn add_assign(&mut self, other: Self) {
        self.all = self.all.saturating_add(other.all);
        self.stalled =
            [self.stalled, other.stalled].into_iter().flatten().reduce(u64::saturating_add);
    }
}

/// One process's weights: by code object, address, and the kind that the hardware gave.
pub(crate) type Hits = BTreeMap<(u64, u64, &'static str), Weight>;

/// A wave that is stalled tells only why.
pub(crate) fn kind_of_sample(wave: &Stochastic) -> &'static str {
    use InstructionType::*;
    match (
        InstructionType::from_raw(wave.instruction_type.into()),
        StallReason::from_raw(wave.stall_reason.into()),
    ) {
        (Some(Valu | DualValu), _) => VECTOR,
        (Some(Matrix), _) => MATRIX,
        (Some(Scalar), _) => SCALAR,
        (Some(Texture | Flat), _) => MEMORY,
        (Some(Lds | LdsDirect), _) => LDS,
        (Some(BranchNotTaken | BranchTaken | Jump), _) => BRANCH,
        (Some(Barrier), _) | (_, Some(StallReason::Barrier)) => BARRIER,
        (_, Some(StallReason::WaitCount)) => WAIT,
        _ => OTHER,
    }
}

pub(crate) fn kind_of_traced(category: Category) -> &'static str {
    match category {
        Category::VectorAlu => VECTOR,
        Category::ScalarAlu | Category::ScalarMemory => SCALAR,
        Category::VectorMemory | Category::Flat => MEMORY,
        Category::Lds => LDS,
        Category::BranchTaken | Category::BranchNotTaken => BRANCH,
        Category::Immediate => WAIT,
        _ => OTHER,
    }
}

#[derive(Default)]
pub(crate) struct Weights {
    kinds: BTreeMap<String, Weight>,
    inlined_lines: BTreeMap<String, Weight>,
    instructions: BTreeMap<String, Weight>,
    /// With the instructions of each.
    lines: BTreeMap<(String, u32), BTreeMap<String, Weight>>,
}

impl Weights {
    pub(crate) fn add(&mut self, hits: Hits, code: &BTreeMap<u64, Symbols>) {
        for ((object, address, kind), weight) in hits {
            let symbols = code.get(&object);
            let text = symbols.and_then(|it| it.instruction(address).ok()).map(|it| it.text);
            let fits = |starts: &[&str]| {
                starts.iter().any(|start| text.as_ref().is_some_and(|it| it.starts_with(start)))
            };
            let kind = MNEMONICS.iter().find(|(_, starts)| fits(starts)).map_or(kind, |it| it.0);
            *self.kinds.entry(kind.into()).or_default() += weight;

            let Some(symbols) = symbols else { continue };
            let name = format!("{} at {address:#x}", text.as_deref().unwrap_or(kind));
            let function = symbols
                .function_at(address)
                .map(|it| format!(" in {}", rocprof_symbols::truncate_name(&it.demangled_name())));
            *self.instructions.entry(name.clone() + &function.unwrap_or_default()).or_default() +=
                weight;
            let frames = Vec::from_iter(
                symbols.frames(address).into_iter().filter_map(|it| it.file.zip(it.line)),
            );
            let Some((innermost, outermost)) = frames.first().zip(frames.last()) else { continue };
            *self.inlined_lines.entry(format!("{}:{}", innermost.0, innermost.1)).or_default() +=
                weight;
            // A kernel of a library's may have the user's function inlined into it.
            let is_own = |it: &&(String, u32)| {
                if is_installed(&outermost.0) { !is_installed(&it.0) } else { it.0 == outermost.0 }
            };
            let own = frames.iter().find(is_own).unwrap_or(outermost);
            *self.lines.entry(own.clone()).or_default().entry(name).or_default() += weight;
        }
    }

    pub(crate) fn hotspots(&self, unit: &'static str) -> Option<Hotspots> {
        let sum = |all: &BTreeMap<String, Weight>| {
            let mut total = Weight::default();
            all.values().for_each(|weight| total += *weight);
            total
        };
        let mut lines = Vec::from_iter(self.lines.iter().map(|(line, all)| (line, all, sum(all))));
        lines.sort_by_key(|(.., weight)| Reverse(weight.all));
        let line = |&((file, number), all, weight): &(&(String, u32), _, Weight)| Hotspot {
            text: source_line(file, *number),
            instructions: hottest(all),
            ..hot(format!("{file}:{number}"), weight)
        };
        (!self.kinds.is_empty()).then(|| Hotspots {
            unit,
            total: sum(&self.kinds).all,
            kinds: hottest(&self.kinds),
            lines: lines.iter().take(SHOWN).map(line).collect(),
            inlined_lines: hottest(&self.inlined_lines),
            instructions: hottest(&self.instructions),
        })
    }
}

fn hot(name: String, weight: Weight) -> Hotspot {
    Hotspot { name, weight: weight.all, stalled: weight.stalled, ..Hotspot::default() }
}

fn hottest(all: &BTreeMap<String, Weight>) -> Vec<Hotspot> {
    let mut all = Vec::from_iter(all);
    all.sort_by_key(|(_, weight)| Reverse(weight.all));
    all.into_iter().take(SHOWN).map(|(name, weight)| hot(name.clone(), *weight)).collect()
}

fn source_line(file: &str, number: u32) -> Option<String> {
    std::fs::metadata(file)
        .ok()
        .filter(|it| it.is_file() && (1..=LARGEST_SOURCE).contains(&it.len()))?;
    let bytes = std::fs::read(file).ok()?;
    let line = bytes.split(|byte| *byte == b'\n').nth(number.checked_sub(1)? as usize)?;
    Some(String::from_utf8_lossy(line).trim().chars().take(200).collect())
}
