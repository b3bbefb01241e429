//! Turns the recordings of `rocprof-rs` into CSV, JSON, Parquet, Perfetto, OTF2 and rocpd files. It needs no GPU and no Linux.
//!
//! ```no_run
//! use rocprof_formats::{Format, Options};
//!
//! let mut options = Options::default();
//! options.formats = vec![Format::Csv, Format::Pftrace];
//! let recordings = ["4711_recording.rprec".into()];
//! let report = rocprof_formats::write(&recordings, &options, &|_, _| Ok("out/run".into()))?;
//! eprint!("{}", report.render(&options)?.1);
//! # Ok::<(), anyhow::Error>(())
//! ```
//!
//! Each recording is read once for its definitions and statistics, then again for each format, so
//! memory does not grow with the number of events.
#![forbid(unsafe_code)]

mod category;
mod convert;
mod csv;
mod digest;
mod files;
mod interner;
mod job;
mod json;
mod options;
mod otf2;
mod parallel;
#[cfg(feature = "parquet")]
mod parquet;
mod pftrace;
mod ranks;
mod report;
#[cfg(feature = "rocpd")]
mod rocpd;
mod row;
mod sort;
mod source;
mod statistics;
mod summary;
mod tables;
mod text;
mod unfinished;
mod window;

pub use convert::write;
pub use options::{AgentIndex, Format, Options, TimeUnit};
pub use report::Report;
pub use window::{Offset, Window};

/// For our own crates, and free to change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::csv::write_text as write_csv_text;
    pub use crate::digest::Digest;
    pub use crate::job::{Arrival, Clock, Collective, Launches, Matched, Matcher, describe_clocks};
    #[cfg(feature = "parquet")]
    pub use crate::parquet::remove_part;
    pub use crate::ranks::{ACROSS_HEADING, Across, describe_missing, missing_ranks, place_of};
    pub use crate::report::Contents;
    pub use crate::sort::{Sorted, Sorter};
    pub use crate::text::{
        columns, fit, fold, gpu_model, hosts, printable, share, shorten_function, time,
    };
    pub use crate::window::merge_intervals;
}
