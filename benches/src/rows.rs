//! What is measured, and what it may cost.

use crate::{Case, Threads};

/// One line of the table.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// What the table calls it.
    pub name: &'static str,
    /// What is run.
    pub case: Case,
    /// Whose instructions count.
    pub threads: Threads,
    /// How many instructions a tool may add to one operation.
    pub limit: f64,
}

const fn row(
    name: &'static str,
    (work, mode, records): (&'static str, &'static str, u64),
    threads: Threads,
    limit: f64,
) -> Row {
    Row { name, case: Case { work, mode, records }, threads, limit }
}

/// Every row that has a limit in instructions.
#[rustfmt::skip]
pub const ROWS: &[Row] = {
    use Threads::*;
    &[
        row("HSA call, stopped",            ("call", "stopped", 0),        Calling, 5.0),
        row("HSA call, callback",           ("call", "callback", 2),       Calling, 200.0),
        row("HSA call, buffered",           ("call", "buffered", 1),       Calling, 155.0),
        row("  its delivery",               ("call", "buffered", 1),       Others,  40.0),
        row("ROCTx push and pop, buffered", ("range", "buffered", 2),      Calling, 330.0),
        row("HIP call, stopped",            ("hip-call", "stopped", 0),    Calling, 5.0),
        row("HIP call, buffered",           ("hip-call", "buffered", 1),   Calling, 155.0),
        row("Dispatch, stopped",            ("dispatch", "stopped", 0),    Calling, 20.0),
        row("Dispatch, traced",             ("dispatch", "buffered", 1),   Calling, 500.0),
        row("  its completion",             ("dispatch", "buffered", 1),   Completing, 350.0),
        row("HIP launch, call and kernel",  ("hip-launch", "buffered", 2), Calling, 1100.0),
        row("Copy, with 10,000 in flight",  ("copy", "buffered", 1),       All,     3000.0),
        row("Dispatch with SQ_WAVES",       ("dispatch", "counters", 1),   All,     10_000.0),
    ]
};

/// The same for `rocprof-rs --sys-trace`.
#[rustfmt::skip]
pub const COMMAND_LINE_ROWS: &[Row] = &[
    row("rocprof-rs --sys-trace, a call", ("call", "buffered", 1),  Threads::All, 300.0),
    row("  a ROCTx push and pop",         ("range", "buffered", 1), Threads::All, 520.0),
];
