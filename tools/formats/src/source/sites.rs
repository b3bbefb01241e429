//! The places that PC samples fell on, with their functions, source lines and instructions.

use std::collections::BTreeMap;

use anyhow::Result;
use rocprof_recording::{CodeBytes, PcSample, Record, Recordable};
use rocprof_schema::sampling::StallReason;
use rocprof_symbols::Symbols;

use super::Source;

#[derive(Clone, Copy, Default)]
pub(crate) struct Hits {
    pub(crate) samples: u64,
    /// Stochastic samples that did not issue, by reason.
    pub(crate) stalls: [u64; StallReason::ALL.len()],
}

impl Hits {
    pub(crate) fn add(&mut self, other: &Self) {
        self.samples += other.samples;
        self.stalls.iter_mut().zip(other.stalls).for_each(|(sum, stalls)| *sum += stalls);
    }
}

/// One sampled address. Text that could not be found is empty.
#[derive(Default)]
pub(crate) struct Site {
    /// Its position among the sites.
    pub(crate) index: usize,
    pub(crate) hits: Hits,
    pub(crate) function: String,
    /// The innermost `file:line`.
    pub(crate) line: String,
    /// The assembly text, or else the address.
    pub(crate) instruction: String,
}

#[derive(Default)]
pub(crate) struct Sites {
    by_address: BTreeMap<(u64, u64), Site>,
    /// Why some sites lack text.
    pub(crate) problems: Vec<String>,
}

/// Addresses outside every code object share one site: there is no end to them.
fn address(sample: &PcSample) -> (u64, u64) {
    (sample.code_object, if sample.code_object == 0 { 0 } else { sample.offset })
}

impl Sites {
    pub(crate) fn add(&mut self, sample: &PcSample) {
        let hits = &mut self.by_address.entry(address(sample)).or_default().hits;
        hits.samples += 1;
        let stalled = sample.stochastic.filter(|wave| !wave.issued);
        if let Some(stalls) =
            stalled.and_then(|wave| hits.stalls.get_mut(wave.stall_reason as usize))
        {
            *stalls += 1;
        }
    }

    pub(crate) fn of(&self, sample: &PcSample) -> Result<&Site> {
        let site = self.by_address.get(&address(sample));
        site.ok_or_else(|| anyhow::anyhow!("the recording changed while it was read"))
    }

    /// Each site, with its code object and offset.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&(u64, u64), &Site)> + Clone {
        self.by_address.iter()
    }

    /// Looks each site up in the code objects that `source` holds.
    pub(crate) fn located(mut self, source: &Source) -> Result<Self> {
        for (index, (&(object, offset), site)) in self.by_address.iter_mut().enumerate() {
            site.index = index;
            site.instruction = match object {
                0 => "(outside every code object)".into(),
                _ => format!("code object {object} + {offset:#x}"),
            };
        }
        let sampled = self.by_address.keys().filter(|(object, _)| *object != 0);
        let mut images = BTreeMap::from_iter(sampled.map(|&(object, _)| (object, Vec::new())));
        if images.is_empty() {
            return Ok(self);
        }
        source.read("reading code", 1 << CodeBytes::TAG, |record| {
            if let Record::CodeBytes(piece) = record
                && let Some(image) = images.get_mut(&piece.code_object)
            {
                image.extend_from_slice(piece.bytes);
            }
            Ok(())
        })?;
        for (object, image) in images {
            let recorded = !image.is_empty();
            match Symbols::parse(image) {
                Ok(symbols) => self.locate(object, &symbols, source),
                Err(error) if recorded => {
                    self.problems.push(format!("Code object {object} cannot be read: {error}."));
                }
                Err(_) => self.problems.push(format!("Code object {object} was not recorded.")),
            }
        }
        Ok(self)
    }

    fn locate(&mut self, object: u64, symbols: &Symbols, source: &Source) {
        let mut failure = None;
        for (&(_, offset), site) in self.by_address.range_mut((object, 0)..=(object, u64::MAX)) {
            let function = symbols.function_at(offset);
            site.function = function.map(|found| source.style(found.name())).unwrap_or_default();
            site.line = symbols.frames(offset).first().map(ToString::to_string).unwrap_or_default();
            match symbols.instruction(offset) {
                Ok(instruction) => site.instruction = instruction.text,
                Err(error) => failure = Some(error),
            }
        }
        self.problems.extend(failure.map(|error| format!("Some instructions lack text: {error}.")));
    }
}
