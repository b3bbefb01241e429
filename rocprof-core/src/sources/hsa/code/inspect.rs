//! Asking the runtime's loader what an executable holds.

use std::ffi::c_void;

use hsa_sys::*;
use rocprof_os::intern::keep_text;
use rocprof_schema::Result;
use rocprof_schema::layout::CLayout;

use crate::agent::Agent;
use crate::code::descriptor::Descriptor;
use crate::code::{CodeObject, CodeObjectData, Symbol, name_of};
use crate::runtime::{Runtime, call, collect_third, query, query_text};

/// A code object whose kernels' descriptors have yet to be read.
pub(super) struct Draft {
    data: CodeObjectData,
    agent: &'static Agent,
    uri: &'static std::ffi::CStr,
    symbols: Vec<Symbol>,
}

pub(super) fn executable_at(runtime: &Runtime, address: u64) -> Option<hsa_executable_t> {
    let (loader, mut executable) = (&runtime.loader, hsa_executable_t::default());
    // SAFETY: the address is only compared.
    unsafe { call!(loader, hsa_ven_amd_loader_query_executable(address as _, &mut executable)) }
        .ok()
        .map(|()| executable)
}

/// Each is looked at under the loader's lock, which keeps it from being destroyed.
pub(super) fn frozen_executables(runtime: &Runtime) -> Vec<(hsa_executable_t, Vec<Draft>)> {
    type Survey<'a> = (&'a Runtime, Vec<(hsa_executable_t, Vec<Draft>)>);
    unsafe extern "C-unwind" fn visit(
        executable: hsa_executable_t,
        data: *mut c_void,
    ) -> hsa_status_t {
        // SAFETY: the data is the survey below, and a state has 32 bits.
        let ((runtime, found), state) = unsafe {
            let survey = &mut *data.cast::<Survey<'_>>();
            let get = survey.0.core.hsa_executable_get_info_fn;
            (survey, query::<u32, _, _>(get, executable, HSA_EXECUTABLE_INFO_STATE))
        };
        if state.is_ok_and(|state| state == HSA_EXECUTABLE_STATE_FROZEN.0) {
            found.extend(code_objects(runtime, executable).map(|drafts| (executable, drafts)));
        }
        HSA_STATUS_SUCCESS
    }
    let mut survey: Survey<'_> = (runtime, Vec::new());
    let data = (&raw mut survey).cast();
    // SAFETY: the callback gets the data that it expects.
    let _ =
        unsafe { call!(runtime.loader, hsa_ven_amd_loader_iterate_executables(Some(visit), data)) };
    survey.1
}

/// The GPU code objects of a frozen executable.
pub(super) fn code_objects(runtime: &Runtime, executable: hsa_executable_t) -> Result<Vec<Draft>> {
    unsafe extern "C-unwind" fn collect(
        _: hsa_executable_t,
        object: hsa_loaded_code_object_t,
        list: *mut c_void,
    ) -> hsa_status_t {
        // SAFETY: the list is the one passed below.
        unsafe { crate::runtime::collect(object, list) }
    }
    let mut loaded = Vec::<hsa_loaded_code_object_t>::new();
    // SAFETY: the callback's type matches the list's.
    unsafe {
        call!(
            runtime.loader,
            hsa_ven_amd_loader_executable_iterate_loaded_code_objects(
                executable,
                Some(collect),
                (&raw mut loaded).cast()
            )
        )?;
    }
    loaded
        .into_iter()
        .filter_map(|object| describe(runtime, executable, object).transpose())
        .collect()
}

fn describe(
    runtime: &Runtime,
    executable: hsa_executable_t,
    object: hsa_loaded_code_object_t,
) -> Result<Option<Draft>> {
    let get = runtime.loader.hsa_ven_amd_loader_loaded_code_object_get_info;
    // SAFETY: none of these attributes is larger than a word.
    let word = |attribute| unsafe { query::<u64, _, _>(get, object, attribute) };
    // A program's own code object, which holds only variables, has no agent.
    let hsa_agent =
        hsa_agent_t { handle: word(HSA_VEN_AMD_LOADER_LOADED_CODE_OBJECT_INFO_AGENT).unwrap_or(0) };
    let Some(agent) = runtime.agent(hsa_agent) else { return Ok(None) };

    let length = word(HSA_VEN_AMD_LOADER_LOADED_CODE_OBJECT_INFO_URI_LENGTH)?;
    // SAFETY: that is the attribute's length.
    let uri = unsafe {
        query_text(get, object, HSA_VEN_AMD_LOADER_LOADED_CODE_OBJECT_INFO_URI, length as usize)
    }?;
    let uri = keep_text(&uri);
    let storage_type = word(HSA_VEN_AMD_LOADER_LOADED_CODE_OBJECT_INFO_CODE_OBJECT_STORAGE_TYPE)?;
    let storage = if storage_type == u64::from(HSA_VEN_AMD_LOADER_CODE_OBJECT_STORAGE_TYPE_FILE.0) {
        [word(HSA_VEN_AMD_LOADER_LOADED_CODE_OBJECT_INFO_CODE_OBJECT_STORAGE_FILE)?, 0]
    } else {
        [
            word(HSA_VEN_AMD_LOADER_LOADED_CODE_OBJECT_INFO_CODE_OBJECT_STORAGE_MEMORY_BASE)?,
            word(HSA_VEN_AMD_LOADER_LOADED_CODE_OBJECT_INFO_CODE_OBJECT_STORAGE_MEMORY_SIZE)?,
        ]
    };
    let data = CodeObjectData {
        size: CodeObjectData::C_SIZE,
        id: 0,
        agent: agent.id(),
        hsa_agent: hsa_agent.handle,
        uri: uri.as_ptr() as usize,
        load_base: word(HSA_VEN_AMD_LOADER_LOADED_CODE_OBJECT_INFO_LOAD_BASE)?,
        load_size: word(HSA_VEN_AMD_LOADER_LOADED_CODE_OBJECT_INFO_LOAD_SIZE)?,
        load_delta: word(HSA_VEN_AMD_LOADER_LOADED_CODE_OBJECT_INFO_LOAD_DELTA)? as i64,
        storage_type,
        storage,
    };

    let mut symbols = Vec::<hsa_executable_symbol_t>::new();
    // SAFETY: the callback's type matches the list's.
    unsafe {
        call!(
            runtime.core,
            hsa_executable_iterate_agent_symbols_fn(
                executable,
                hsa_agent,
                Some(collect_third),
                (&raw mut symbols).cast()
            )
        )?;
    }
    let kernels =
        symbols.into_iter().filter_map(|symbol| kernel(runtime, &data, symbol).transpose());
    Ok(Some(Draft { data, agent, uri, symbols: kernels.collect::<Result<_>>()? }))
}

/// The symbol as a kernel, if it is one and lies in this code object.
fn kernel(
    runtime: &Runtime,
    code_object: &CodeObjectData,
    symbol: hsa_executable_symbol_t,
) -> Result<Option<Symbol>> {
    let get = runtime.core.hsa_executable_symbol_get_info_fn;
    // SAFETY: none of these attributes is larger than a word.
    let word = |attribute| unsafe { query::<u64, _, _>(get, symbol, attribute) };
    if word(HSA_EXECUTABLE_SYMBOL_INFO_TYPE)? != u64::from(HSA_SYMBOL_KIND_KERNEL.0) {
        return Ok(None);
    }
    let address = word(HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT)?;
    let offset = address.wrapping_sub(code_object.load_base);
    if offset >= code_object.load_size {
        return Ok(None);
    }
    let length = word(HSA_EXECUTABLE_SYMBOL_INFO_NAME_LENGTH)?;
    // SAFETY: that is the attribute's length.
    let text =
        unsafe { query_text(get, symbol, HSA_EXECUTABLE_SYMBOL_INFO_NAME, length as usize) }?;
    let text = keep_text(&text);
    let size = |attribute| word(attribute).map(|bytes| bytes as u32);
    Ok(Some(Symbol {
        text,
        name: name_of(text),
        offset,
        kernarg_bytes: size(HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_SIZE)?,
        kernarg_alignment: size(HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_ALIGNMENT)?,
        lds_bytes: size(HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE)?,
        scratch_bytes: size(HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE)?,
        ..Symbol::default()
    }))
}

/// Reads the descriptors, which takes the loader's lock.
pub(super) fn complete(runtime: &Runtime, drafts: Vec<Draft>) -> Result<Vec<CodeObject>> {
    let complete = |Draft { data, agent, uri, mut symbols }| {
        for symbol in &mut symbols {
            // The host may be unable to read the GPU's copy, so the loader's own is read.
            let (address, mut on_host) = (data.load_base + symbol.offset, std::ptr::null());
            // SAFETY: the loader gives the address of a whole descriptor, which lives as long as the executable.
            let descriptor = unsafe {
                call!(
                    runtime.loader,
                    hsa_ven_amd_loader_query_host_address(address as _, &mut on_host)
                )?;
                Descriptor(on_host.cast::<[u8; 64]>().read())
            };
            symbol.entry_offset = descriptor.entry_offset();
            symbol.registers = descriptor.registers(agent.target_version());
        }
        Ok(CodeObject::new(data, agent, uri, symbols))
    };
    drafts.into_iter().map(complete).collect()
}
