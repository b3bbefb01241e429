//! Listing, describing and defining counters.

use std::borrow::Cow;
use std::ffi::{c_char, c_void};

use rocprof_counters::Dimension;
use rocprof_counters::internal::InstanceId;

use super::catalogue::definitions;
use crate::abi::*;
use crate::agents;
use crate::boundary::{Result, array, guard, outcome, required, store};

/// # Safety
/// `text` is null, or points to `length` bytes that outlive `'a`.
unsafe fn text<'a>(text: *const c_char, length: usize) -> Result<Cow<'a, str>> {
    // SAFETY: the contract is the same.
    let bytes = unsafe { array(text.cast::<u8>(), length) }?;
    // A length taken with `sizeof` counts the terminator.
    Ok(String::from_utf8_lossy(bytes.strip_suffix(b"\0").unwrap_or(bytes)))
}

/// Calls `callback` once, with all the counters of a GPU, and returns what it returns.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_iterate_agent_supported_counters(
    agent_id: rocprofiler_agent_id_t,
    callback: rocprofiler_available_counters_cb_t,
    user_data: *mut c_void,
) -> rocprofiler_status_t {
    guard(|| {
        let (agent, callback) = (agents::find(agent_id)?, required(callback)?);
        let mut ids = definitions().list(agent)?;
        // SAFETY: the array outlives the call.
        outcome(unsafe { callback(agent_id, ids.as_mut_ptr(), ids.len(), user_data) })
    })
}

/// Fills `info`, a `rocprofiler_counter_info_v0_t` or `_v1_t` as `version` says. Its `size` need not be
/// set, and what it points to stays valid. Nothing past this header's members is written.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_query_counter_info(
    counter_id: rocprofiler_counter_id_t,
    version: rocprofiler_counter_info_version_id_t,
    info: *mut c_void,
) -> rocprofiler_status_t {
    // SAFETY: the caller's struct is of the version that it names.
    guard(|| unsafe {
        match version {
            ROCPROFILER_COUNTER_INFO_VERSION_0 => {
                store(info.cast(), definitions().basic_info(counter_id)?)
            }
            ROCPROFILER_COUNTER_INFO_VERSION_1 => {
                store(info.cast(), definitions().full_info(counter_id)?)
            }
            _ => Err(ROCPROFILER_STATUS_ERROR_INCOMPATIBLE_ABI),
        }
    })
}

/// Gives the number of values that a counter has in each dispatch or sample.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_query_counter_instance_count(
    _agent_id: rocprofiler_agent_id_t,
    counter_id: rocprofiler_counter_id_t,
    instance_count: *mut usize,
) -> rocprofiler_status_t {
    // SAFETY: the pointer is the caller's output.
    guard(|| unsafe {
        store(instance_count, definitions().shape(counter_id)?.map_or(0, |shape| shape.count()))
    })
}

/// Calls `callback` once, with all the dimensions of a counter.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_iterate_counter_dimensions(
    counter_id: rocprofiler_counter_id_t,
    callback: rocprofiler_available_dimensions_cb_t,
    user_data: *mut c_void,
) -> rocprofiler_status_t {
    guard(|| {
        let callback = required(callback)?;
        let shape =
            definitions().shape(counter_id)?.ok_or(ROCPROFILER_STATUS_ERROR_DIM_NOT_FOUND)?;
        let dimensions = definitions().dimensions(shape);
        // SAFETY: the array outlives the call.
        unsafe { callback(counter_id, dimensions.as_ptr(), dimensions.len(), user_data) };
        Ok(())
    })
}

/// Gives the counter that a record's `id` is of.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_query_record_counter_id(
    id: rocprofiler_counter_instance_id_t,
    counter_id: *mut rocprofiler_counter_id_t,
) -> rocprofiler_status_t {
    let handle = InstanceId::from_raw(id).counter().get().into();
    // SAFETY: the pointer is the caller's output.
    guard(|| unsafe { store(counter_id, rocprofiler_counter_id_t { handle }) })
}

/// Gives the coordinate of a record's `id` along a dimension; 0 if its counter has no such dimension.
/// Dimension 0 gives a number that stands for all the coordinates together.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_query_record_dimension_position(
    id: rocprofiler_counter_instance_id_t,
    dimension: rocprofiler_counter_dimension_id_t,
    position: *mut usize,
) -> rocprofiler_status_t {
    let instance = InstanceId::from_raw(id);
    let coordinate = match Dimension::ALL.iter().find(|known| known.id() == dimension) {
        Some(&dimension) => instance.position().get(dimension),
        None if dimension == 0 => {
            (id - InstanceId::new(instance.counter(), Default::default()).get()) as usize
        }
        None => 0,
    };
    // SAFETY: the pointer is the caller's output.
    guard(|| unsafe { store(position, coordinate) })
}

/// Loads definitions in either of AMD's YAML schemas, in place of the usual ones or, with
/// `ROCPROFILER_COUNTER_FLAG_APPEND_DEFINITION`, over them. It must come before any counter is listed.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_load_counter_definition(
    yaml: *const c_char,
    size: usize,
    flags: rocprofiler_counter_flag_t,
) -> rocprofiler_status_t {
    guard(|| {
        // SAFETY: the caller gives that many bytes.
        let yaml = unsafe { text(yaml, size) }?;
        let append = flags.0 & ROCPROFILER_COUNTER_FLAG_APPEND_DEFINITION.0 != 0;
        if yaml.is_empty() { Ok(()) } else { definitions().load(&yaml, append) }
    })
}

/// Defines a derived metric for a GPU, and for all others of its kind. `description` may be null.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_create_counter(
    name: *const c_char,
    name_length: usize,
    expression: *const c_char,
    expression_length: usize,
    description: *const c_char,
    description_length: usize,
    agent_id: rocprofiler_agent_id_t,
    counter_id: *mut rocprofiler_counter_id_t,
) -> rocprofiler_status_t {
    // SAFETY: each text has its stated length, and the last pointer is the caller's output.
    guard(|| unsafe {
        let (agent, counter_id) = (agents::find(agent_id)?, required(counter_id.as_mut())?);
        let description =
            if description.is_null() { "".into() } else { text(description, description_length)? };
        let (name, formula) = (text(name, name_length)?, text(expression, expression_length)?);
        *counter_id = definitions().define(agent, [&name, &formula, &description])?;
        Ok(())
    })
}
