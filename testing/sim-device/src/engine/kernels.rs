//! What the device knows of each kernel: how it behaves, whether it is held, and its totals.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rocprof_sim_model::launch::HostFunction;
use rocprof_sim_model::{Count, Kernel, Rule, matches};

use super::effects::Work;
use super::log::{Log, Tally};
use super::symbols;
use crate::memory::{Space, wide};

#[derive(Clone, Copy)]
pub(crate) struct HostCall {
    pub(crate) function: HostFunction,
    pub(crate) context: usize,
}

#[derive(Default)]
struct Totals {
    counts: [AtomicU64; Count::ALL.len()],
    logged: Option<Tally>,
}

/// A loaded kernel, under the rules in force when it was looked up.
pub(super) struct Code {
    /// Empty if the kernel is in no code object.
    pub(super) name: String,
    /// The address of its first instruction.
    pub(super) entry: u64,
    pub(super) argument_size: u32,
    pub(super) wave_size: u64,
    pub(super) rule: Rule,
    pub(super) work: Option<Work>,
    pub(super) host_call: Option<HostCall>,
    totals: Arc<Totals>,
}

impl Code {
    pub(super) fn count(&self, count: Count, amount: u64) {
        self.totals.counts[count as usize].fetch_add(amount, Ordering::Relaxed);
    }

    pub(super) fn count_start(&self) {
        self.totals.logged.iter().for_each(Tally::increment);
        self.count(Count::KernelsStarted, 1);
    }

    /// Whether it is one of ROCr's own kernels, which no rule, total or sample concerns.
    pub(super) fn is_blit(&self) -> bool {
        self.work == Some(Work::RuntimeBlit)
    }
}

#[derive(Default)]
pub(crate) struct Kernels {
    rules: Vec<Rule>,
    host_calls: Vec<(String, HostCall)>,
    holds: Vec<String>,
    totals: HashMap<String, Arc<Totals>>,
    /// By the address of the kernel's descriptor.
    cache: HashMap<u64, Arc<Code>>,
    log: Option<Log>,
}

impl Kernels {
    pub(super) fn new(log: Option<Log>) -> Self {
        Self { log, ..Self::default() }
    }

    pub(crate) fn add_rule(&mut self, rule: Rule) {
        if rule.is_held() {
            self.hold(rule.pattern.clone());
        }
        self.rules.retain(|old| old.pattern != rule.pattern);
        self.rules.push(rule);
        self.forget_code();
    }

    pub(crate) fn bind(&mut self, pattern: String, call: HostCall) {
        self.host_calls.push((pattern, call));
        self.forget_code();
    }

    pub(crate) fn hold(&mut self, pattern: String) {
        self.holds.push(pattern);
    }

    pub(crate) fn release(&mut self, pattern: &str) -> Option<()> {
        self.holds.remove(self.holds.iter().position(|held| held == pattern)?);
        Some(())
    }

    pub(crate) fn total(&self, count: Count, pattern: &str) -> u64 {
        let matching = self.totals.iter().filter(|(name, _)| matches(pattern, name));
        matching.map(|(_, totals)| totals.counts[count as usize].load(Ordering::Relaxed)).sum()
    }

    pub(super) fn is_held(&self, code: &Code) -> bool {
        !code.is_blit() && self.holds.iter().any(|pattern| matches(pattern, &code.name))
    }

    /// Called when new code may lie at old addresses.
    pub(super) fn forget_code(&mut self) {
        self.cache.clear();
    }

    fn totals_of(&mut self, name: &str) -> Arc<Totals> {
        let totals = self.totals.entry(name.to_owned()).or_insert_with(|| {
            let logged = self.log.as_mut().and_then(|log| {
                log.add_line(name).inspect_err(|error| report!("cannot log {name}: {error}")).ok()
            });
            Arc::new(Totals { logged, ..Totals::default() })
        });
        totals.clone()
    }

    /// The kernel with this descriptor. One that cannot be read runs as a nameless kernel.
    pub(super) fn look_up(&mut self, address: u64, space: Space<'_>) -> Arc<Code> {
        const WAVE32: u32 = 1 << 10;
        if let Some(code) = self.cache.get(&address) {
            return code.clone();
        }
        let descriptor: [u32; 16] = space.read(address).unwrap_or_default();
        let entry_offset = wide(descriptor[4], descriptor[5]);
        let name = symbols::kernel_name(space, address).unwrap_or_default();
        let mut code = Code {
            entry: address.wrapping_add(entry_offset),
            argument_size: descriptor[2],
            wave_size: if descriptor[14] & WAVE32 != 0 { 32 } else { 64 },
            rule: Rule { pattern: String::new(), kernel: Kernel::new() },
            work: Some(Work::RuntimeBlit),
            host_call: None,
            totals: Arc::default(),
            name,
        };
        // ROCr's own kernels are in no code object, and each has a page that begins with a 256-byte header.
        if !(code.name.is_empty() && address.is_multiple_of(4096) && entry_offset == 256) {
            if let Some(rule) = self.rules.iter().rfind(|rule| matches(&rule.pattern, &code.name)) {
                code.rule = rule.clone();
            }
            code.work = Work::of_hip_kernel(&code.name).or(code.rule.effect().map(Work::Effect));
            code.host_call = self
                .host_calls
                .iter()
                .rfind(|(pattern, _)| matches(pattern, &code.name))
                .map(|bound| bound.1);
            code.totals = self.totals_of(&code.name);
        }
        self.cache.entry(address).or_insert(Arc::new(code)).clone()
    }
}
