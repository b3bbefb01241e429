//! The built-in kernel, for any chip of a family that it was compiled for.

/// Where an ELF header has the number of its chip.
const PROCESSOR_OFFSET: usize = 48;

/// The first entry whose text begins a chip's name is its family.
const FAMILIES: [(&str, &[u8]); 8] = [
    ("gfx90a", include_bytes!("kernels/gfx90a.co")),
    ("gfx90", include_bytes!("kernels/gfx900.co")),
    ("gfx94", include_bytes!("kernels/gfx942.co")),
    ("gfx95", include_bytes!("kernels/gfx942.co")),
    ("gfx101", include_bytes!("kernels/gfx1010.co")),
    ("gfx103", include_bytes!("kernels/gfx1030.co")),
    ("gfx11", include_bytes!("kernels/gfx1100.co")),
    ("gfx120", include_bytes!("kernels/gfx1200.co")),
];

pub(super) fn code_object(architecture: &str) -> Option<Vec<u8>> {
    let (_, bytes) = FAMILIES.iter().find(|(start, _)| architecture.starts_with(start))?;
    let mut bytes = bytes.to_vec();
    bytes[PROCESSOR_OFFSET] = rocprof_symbols::processor_number(architecture)?;
    Some(bytes)
}
