//! The Rust API of the release. That this compiles is the check.
#![allow(warnings, clippy::all, reason = "generated code that is never run, deprecated items too")]

include!("generated/aqlprofile_sys.rs");
include!("generated/hsa_sys.rs");
include!("generated/rocprof_att.rs");
include!("generated/rocprof_core.rs");
include!("generated/rocprof_counters.rs");
include!("generated/rocprof_pcs.rs");
include!("generated/rocprof_recording.rs");
include!("generated/rocprof_sim.rs");
include!("generated/rocprof_sim_model.rs");
