//! Writes PM4.

use aqlprofile_sys::hsa_ext_amd_aql_pm4_packet_t;
use rocprof_sim_model::Chip;
use rocprof_sim_model::pm4::{self, Selection};

#[derive(Default)]
pub(crate) struct Commands(Vec<u32>);

fn header(opcode: u8, operands: usize) -> u32 {
    3 << 30 | (operands as u32 - 1) << 16 | u32::from(opcode) << 8
}

impl Commands {
    pub(crate) fn words(&self) -> &[u32] {
        &self.0
    }

    /// The vendor packet that runs these commands from `address`. Its header and signal are the caller's to set.
    pub(crate) fn packet(&self, address: u64) -> hsa_ext_amd_aql_pm4_packet_t {
        const FORMAT_PM4: u16 = 1;
        let control = 0x1080_0000 | self.0.len() as u32;
        let words =
            [header(pm4::INDIRECT_BUFFER, 3), address as u32, (address >> 32) as u32, control, 10];
        let halves = words.into_iter().flat_map(|word| [word as u16, (word >> 16) as u16]);
        let mut packet = hsa_ext_amd_aql_pm4_packet_t::default();
        packet
            .pm4_command
            .iter_mut()
            .zip([FORMAT_PM4].into_iter().chain(halves))
            .for_each(|(slot, half)| *slot = half);
        packet
    }

    fn push(&mut self, opcode: u8, operands: &[u32]) -> &mut Self {
        self.0.push(header(opcode, operands.len()));
        self.0.extend(operands);
        self
    }

    pub(crate) fn set(&mut self, register: u32, value: u32) -> &mut Self {
        self.push(pm4::SET_UCONFIG_REG, &[register - pm4::UCONFIG_START, value])
    }

    pub(crate) fn select(&mut self, selection: Selection) -> &mut Self {
        self.set(pm4::GRBM_GFX_INDEX, selection.encode())
    }

    pub(crate) fn select_all(&mut self) -> &mut Self {
        self.select(Selection::default())
    }

    /// Stores a register in memory.
    pub(crate) fn save(&mut self, register: u32, address: u64) -> &mut Self {
        self.push(pm4::COPY_DATA, &[2 << 8, register, 0, address as u32, (address >> 32) as u32])
    }

    pub(crate) fn wait_idle(&mut self) -> &mut Self {
        self.push(pm4::EVENT_WRITE, &[0x407])
    }

    /// Lets the queue's waves be counted, or not.
    pub(crate) fn count_waves(&mut self, enabled: bool) -> &mut Self {
        self.push(pm4::SET_SH_REG, &[0x20B, enabled.into()])
    }

    /// Has one die run what `body` writes, which is under 16,384 words.
    pub(crate) fn on_die(&mut self, chip: &Chip, xcc: u32, body: impl FnOnce(&mut Self)) {
        let mut inner = Self::default();
        body(&mut inner);
        if chip.xccs > 1 {
            self.push(pm4::PRED_EXEC, &[1 << (24 + xcc) | inner.0.len() as u32]);
        }
        self.0.extend(inner.0);
    }
}
