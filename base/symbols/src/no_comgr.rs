//! ROCm's comgr exists only on Linux.

pub(super) enum Disassembler {}

impl Disassembler {
    pub(super) fn new(_architecture: &str) -> Result<Self, String> {
        Err("comgr is needed, which runs only on Linux".into())
    }

    pub(super) fn disassemble(&mut self, _: u64, _: &[u8]) -> Option<super::Instruction> {
        match *self {}
    }
}
