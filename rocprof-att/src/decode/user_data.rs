//! What the profiler wrote into the stream through the user data registers.

use std::collections::BTreeMap;

use super::Bits;
use crate::Pc;

/// The register that carries load markers and the clock's rate.
pub(super) const USER_DATA_REGISTER: u64 = 0xC342;

const CODE_OBJECT_FIELD: u8 = 4;
const AGENT_FACT: u8 = 6;

#[derive(Default)]
pub(super) struct UserData {
    /// The field whose value the next write is.
    announced: Option<usize>,
    /// Flags and short id; low size; low and high address; high size; low and high id.
    fields: [u32; 7],
    pub loaded: AddressMap,
    /// The code objects that were there before the trace began.
    pub preloaded: AddressMap,
    pub ticks_per_second: Option<u64>,
}

impl UserData {
    /// The preamble before the load markers is not awaited: real captures have lost it.
    pub(super) fn write(&mut self, value: u32) {
        let bits = Bits(value.into());
        if let Some(field) = self.announced.take() {
            self.fields[field] = value;
            if field == 0 {
                self.apply(bits);
            }
        } else {
            match (bits.small(0, 8), bits.small(8, 4), bits.field(12, 20)) {
                (CODE_OBJECT_FIELD, field @ 0..7, 0) => self.announced = Some(field.into()),
                (AGENT_FACT, 0, kilohertz) => self.ticks_per_second = Some(kilohertz * 1000),
                _ => {}
            }
        }
    }

    fn apply(&mut self, flags: Bits) {
        let pair = |low: usize, high: usize| {
            u64::from(self.fields[high]) << 32 | u64::from(self.fields[low])
        };
        let (size, address) = (pair(1, 4), pair(2, 3));
        let id = match flags.field(2, 30) {
            0 => pair(5, 6),
            short => short,
        };
        if flags.flag(0) {
            return self.loaded.remove(id);
        }
        self.loaded.insert(id, address, size);
        if flags.flag(1) {
            self.preloaded.insert(id, address, size);
        }
    }
}

#[derive(Default)]
pub(super) struct AddressMap {
    /// Id and size by load address.
    ranges: BTreeMap<u64, (u64, u64)>,
    addresses: BTreeMap<u64, u64>,
}

impl AddressMap {
    fn insert(&mut self, id: u64, address: u64, size: u64) {
        self.remove(id);
        if let Some((replaced, _)) = self.ranges.insert(address, (id, size)) {
            self.addresses.remove(&replaced);
        }
        self.addresses.insert(id, address);
    }

    fn remove(&mut self, id: u64) {
        if let Some(address) = self.addresses.remove(&id) {
            self.ranges.remove(&address);
        }
    }

    pub(super) fn locate(&self, address: u64) -> Option<Pc> {
        let (&start, &(id, size)) = self.ranges.range(..=address).next_back()?;
        (address - start < size).then(|| Pc::new(id, address - start))
    }
}
