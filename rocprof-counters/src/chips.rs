//! The architectures that have built-in counters.

/// The largest product of each architecture: dies, shader engines and compute units.
pub(crate) const TYPICAL: [(&str, u64, u64, u64); 21] = [
    ("gfx900", 1, 4, 64),
    ("gfx906", 1, 4, 60),
    ("gfx908", 1, 8, 120),
    ("gfx90a", 1, 8, 104),
    ("gfx940", 6, 24, 228),
    ("gfx941", 8, 32, 304),
    ("gfx942", 8, 32, 304),
    ("gfx950", 8, 32, 256),
    ("gfx1010", 1, 2, 40),
    ("gfx1030", 1, 4, 80),
    ("gfx1031", 1, 2, 40),
    ("gfx1032", 1, 2, 32),
    ("gfx1100", 1, 6, 96),
    ("gfx1101", 1, 3, 60),
    ("gfx1102", 1, 2, 32),
    ("gfx1103", 1, 1, 12),
    ("gfx1150", 1, 1, 16),
    ("gfx1151", 1, 2, 40),
    ("gfx1200", 1, 2, 32),
    ("gfx1201", 1, 4, 64),
    ("gfx1250", 8, 16, 256),
];
