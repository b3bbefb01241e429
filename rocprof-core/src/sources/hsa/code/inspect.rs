//! Asking the runtime's loader what an executable holds.

use std::ffi::{CStr, c_void};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use hsa_sys::*;
use rocprof_os::intern::{Interner, keep_text};
use rocprof_schema::Result;
use rocprof_schema::layout::CLayout;

use crate::code::descriptor::Descriptor;
use crate::code::{CodeObject, CodeObjectData, Symbol};
use crate::runtime::{Runtime, call, collect_third, query, query_text};

static NEXT_CODE_OBJECT: AtomicU64 = AtomicU64::new(1);
static NEXT_KERNEL: AtomicU64 = AtomicU64::new(1);
static SYMBOLS: Interner<[Symbol]> = Interner::new();

/// The GPU code objects of a frozen executable.
pub(super) fn code_objects(
    runtime: &Runtime,
    executable: hsa_executable_t,
) -> Result<Vec<CodeObject>> {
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
) -> Result<Option<CodeObject>> {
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
        id: NEXT_CODE_OBJECT.fetch_add(1, Relaxed),
        agent: agent.id(),
        hsa_agent: hsa_agent.handle,
        uri: uri.as_ptr() as usize,
        load_base: word(HSA_VEN_AMD_LOADER_LOADED_CODE_OBJECT_INFO_LOAD_BASE)?,
        load_size: word(HSA_VEN_AMD_LOADER_LOADED_CODE_OBJECT_INFO_LOAD_SIZE)?,
        load_delta: word(HSA_VEN_AMD_LOADER_LOADED_CODE_OBJECT_INFO_LOAD_DELTA)? as i64,
        storage_type,
        storage,
    };
    let mut code_object = CodeObject { data, agent, uri, symbols: &[], first_kernel_id: 0 };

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
        symbols.into_iter().filter_map(|symbol| kernel(runtime, &code_object, symbol).transpose());
    let mut kernels = kernels.collect::<Result<Vec<_>>>()?;
    // The loader's order differs between agents.
    kernels.sort_by_key(|symbol| (symbol.offset, symbol.text));
    code_object.symbols = SYMBOLS.keep(&kernels);
    code_object.first_kernel_id = NEXT_KERNEL.fetch_add(kernels.len() as u64, Relaxed);
    Ok(Some(code_object))
}

/// The symbol as a kernel, if it is one and lies in this code object.
fn kernel(
    runtime: &Runtime,
    code_object: &CodeObject,
    symbol: hsa_executable_symbol_t,
) -> Result<Option<Symbol>> {
    let get = runtime.core.hsa_executable_symbol_get_info_fn;
    // SAFETY: none of these attributes is larger than a word.
    let word = |attribute| unsafe { query::<u64, _, _>(get, symbol, attribute) };
    if word(HSA_EXECUTABLE_SYMBOL_INFO_TYPE)? != u64::from(HSA_SYMBOL_KIND_KERNEL.0) {
        return Ok(None);
    }
    let address = word(HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT)?;
    if !code_object.addresses().contains(&address) {
        return Ok(None);
    }
    let length = word(HSA_EXECUTABLE_SYMBOL_INFO_NAME_LENGTH)?;
    // SAFETY: that is the attribute's length.
    let text =
        unsafe { query_text(get, symbol, HSA_EXECUTABLE_SYMBOL_INFO_NAME, length as usize) }?;
    let text = keep_text(&text);

    // The host may be unable to read the GPU's copy, so the loader's own is read.
    let mut on_host = std::ptr::null();
    // SAFETY: the loader gives the address of a whole descriptor, which lives as long as the executable.
    let descriptor = unsafe {
        call!(
            runtime.loader,
            hsa_ven_amd_loader_query_host_address(address as *const c_void, &mut on_host)
        )?;
        Descriptor(on_host.cast::<[u8; 64]>().read())
    };
    let size = |attribute| word(attribute).map(|bytes| bytes as u32);
    Ok(Some(Symbol {
        text,
        name: name_of(text),
        offset: address - code_object.addresses().start,
        entry_offset: descriptor.entry_offset(),
        kernarg_bytes: size(HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_SIZE)?,
        kernarg_alignment: size(HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_ALIGNMENT)?,
        lds_bytes: size(HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE)?,
        scratch_bytes: size(HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE)?,
        registers: descriptor.registers(code_object.agent.target_version()),
    }))
}

fn name_of(symbol: &'static CStr) -> &'static str {
    static MENDED: Interner<str> = Interner::new();
    let text = symbol.to_str().unwrap_or_else(|_| MENDED.keep(&symbol.to_string_lossy()));
    text.strip_suffix(".kd").unwrap_or(text)
}
