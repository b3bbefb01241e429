//! The kernels of `kernels.hip`, and where their marked instructions are.

use std::path::PathBuf;

use rocprof_core::symbols::Symbols;

pub(crate) const SECOND: &str = "_ZN6solver6secondILi3EEEvPf";

pub(crate) fn path(architecture: &str) -> PathBuf {
    rocprof_testkit::code_object(
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/pcs/kernels.hip"),
        architecture,
    )
}

pub(crate) fn bytes(architecture: &str) -> Vec<u8> {
    std::fs::read(path(architecture)).unwrap()
}

pub(crate) fn symbols(architecture: &str) -> Symbols {
    Symbols::parse(bytes(architecture)).unwrap()
}

/// The line of the source whose comment is `mark`.
pub(crate) fn line(mark: &str) -> u32 {
    1 + include_str!("kernels.hip").lines().position(|line| line.ends_with(mark)).unwrap() as u32
}

/// The address of `s_sleep operand`, found by its encoding and so without the code under test.
pub(crate) fn sleep_address(symbols: &Symbols, operand: u32) -> u64 {
    let opcode: u32 =
        if symbols.architecture().unwrap().starts_with("gfx9") { 0xbf8e_0000 } else { 0xbf83_0000 };
    let (start, code) = symbols.code().next().unwrap();
    start
        + 4 * code.chunks(4).position(|word| word == (opcode | operand).to_le_bytes()).unwrap()
            as u64
}
