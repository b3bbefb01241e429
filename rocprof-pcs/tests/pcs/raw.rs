//! Raw samples as the trap handler writes them.

use rocprof_pcs::parse::{Batch, CodeMap, Dispatches, Format};
use rocprof_pcs::{Method, Sample};

#[derive(Clone, Copy, Default)]
pub(crate) struct Raw {
    pub(crate) address: u64,
    pub(crate) hardware_id: u32,
    pub(crate) snapshots: [u32; 3],
    pub(crate) timestamp: u64,
    pub(crate) doorbell: u32,
    pub(crate) index: u32,
}

impl Raw {
    pub(crate) fn bytes(&self) -> Vec<u8> {
        let mut bytes = self.address.to_le_bytes().to_vec();
        bytes.resize(32, 0);
        bytes.extend(
            [self.hardware_id].iter().chain(&self.snapshots).flat_map(|word| word.to_le_bytes()),
        );
        bytes.extend(self.timestamp.to_le_bytes());
        bytes.extend([self.index, self.doorbell].iter().flat_map(|word| word.to_le_bytes()));
        bytes
    }

    pub(crate) fn sample(&self, architecture: &str, method: Method, code: &CodeMap) -> Sample {
        parse(architecture, method, &self.bytes(), code, &Dispatches::default())
            .samples()
            .next()
            .unwrap()
    }
}

pub(crate) fn parse(
    architecture: &str,
    method: Method,
    raw: &[u8],
    code: &CodeMap,
    table: &Dispatches,
) -> Batch {
    let mut batch = Batch::new(Format::new(architecture, method).unwrap());
    assert_eq!(batch.parse(raw, code, table).len(), raw.len() % 64);
    batch
}
