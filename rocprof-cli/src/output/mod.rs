//! Output formats and the summary.
