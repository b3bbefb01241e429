//! The callback for a trace's bytes, whose signature AMD has changed twice under one name.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::mem::transmute;

use rocprof_core::internal::host;
use rocprof_os::image::Image;

use crate::abi::*;
use crate::boundary::{Result, warn};

const VARIABLE: &str = "ROCPROF_SHADER_DATA_CALLBACK";

/// Our headers refer to this, which tells a tool that was built with them.
#[unsafe(no_mangle)]
static rocprof_rs_headers: u8 = 0;

type Plain = unsafe extern "C-unwind" fn(
    rocprofiler_agent_id_t,
    i64,
    *mut c_void,
    usize,
    rocprofiler_user_data_t,
);
type WithFlags = unsafe extern "C-unwind" fn(
    rocprofiler_agent_id_t,
    i64,
    *mut c_void,
    usize,
    u32,
    rocprofiler_user_data_t,
);
type WithStruct =
    unsafe extern "C-unwind" fn(rocprofiler_thread_trace_shader_data_t, rocprofiler_user_data_t);

/// The registers of the three conflict, so no one call serves two.
#[derive(Clone, Copy)]
pub(super) enum Signature {
    Plain,
    WithFlags,
    WithStruct,
    /// That of the ROCm in the process, which is known once it has started.
    OfRocm,
}

impl Signature {
    pub(super) fn of(callback: Plain) -> Result<Self> {
        // SAFETY: a tool stays loaded.
        let is_ours = |tool: Image| unsafe { tool.names(c"rocprof_rs_headers") };
        match std::env::var(VARIABLE).unwrap_or_default().trim().to_lowercase().as_str() {
            "plain" => Ok(Self::Plain),
            "flags" => Ok(Self::WithFlags),
            "struct" => Ok(Self::WithStruct),
            "" if Image::of_code(callback as usize).is_some_and(is_ours) => Ok(Self::Plain),
            "" => Ok(Self::OfRocm),
            other => {
                warn(format_args!("{VARIABLE} is '{other}'; set it to plain, flags or struct"));
                Err(ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT)
            }
        }
    }

    /// # Safety
    /// `callback` must have this signature.
    pub(super) unsafe fn call(
        self,
        callback: Plain,
        data: rocprofiler_thread_trace_shader_data_t,
        user_data: rocprofiler_user_data_t,
    ) {
        let (agent, engine, length) = (data.agent, data.shader_engine_id, data.data_size as usize);
        // SAFETY: by the contract.
        unsafe {
            match self {
                Self::OfRocm if !host::is_rocm_10_or_later() => {
                    Self::Plain.call(callback, data, user_data)
                }
                Self::Plain => callback(agent, engine, data.data, length, user_data),
                Self::WithFlags => {
                    transmute::<Plain, WithFlags>(callback)(
                        agent,
                        engine,
                        data.data,
                        length,
                        data.flags.0,
                        user_data,
                    );
                }
                Self::WithStruct | Self::OfRocm => {
                    transmute::<Plain, WithStruct>(callback)(data, user_data)
                }
            }
        }
    }
}
