//! Code objects and their kernels.

use std::ffi::CString;
use std::fs::File;
use std::os::fd::AsRawFd;
use std::path::Path;
use std::ptr::{null, null_mut};

use hsa_sys::*;

use super::{Agent, Memory, Packet, check, output};
use crate::{hsa_fn, programs};

/// The most that a kernel's arguments may take.
const ARGUMENT_BYTES: usize = 4096;

/// A code object, loaded on one GPU until this is dropped.
pub struct Executable {
    raw: hsa_executable_t,
    reader: hsa_code_object_reader_t,
    gpu: Agent,
    zero_arguments: Memory,
    /// The file or the bytes, which the reader borrows.
    _source: Box<dyn Send + Sync>,
}

impl Agent {
    /// Loads `programs/kernels.hip`: `empty`, `vector_add`, `reduce`, `gemm`, `spill` and `axpy`.
    pub fn load_kernels(&self) -> Executable {
        self.load_file(programs::kernels(&self.name()))
    }

    /// Loads a code object from a file, which gives it a `file://` address.
    pub fn load_file(&self, path: impl AsRef<Path>) -> Executable {
        let file = File::open(path).expect("the code object can be opened");
        let create = hsa_fn!(CoreApiTable.hsa_code_object_reader_create_from_file_fn);
        // SAFETY: the file stays open as long as the reader, and the call writes the handle.
        let reader = unsafe { output(|reader| create(file.as_raw_fd(), reader)) };
        self.load_from(reader, Box::new(file))
    }

    /// Loads a code object from memory, which gives it a `memory://` address.
    pub fn load(&self, bytes: &[u8]) -> Executable {
        let bytes = bytes.to_vec();
        let create = hsa_fn!(CoreApiTable.hsa_code_object_reader_create_from_memory_fn);
        // SAFETY: the bytes live as long as the reader, and the call writes the handle.
        let reader = unsafe { output(|reader| create(bytes.as_ptr().cast(), bytes.len(), reader)) };
        self.load_from(reader, Box::new(bytes))
    }

    fn load_from(
        &self,
        reader: hsa_code_object_reader_t,
        source: Box<dyn Send + Sync>,
    ) -> Executable {
        let create = hsa_fn!(CoreApiTable.hsa_executable_create_alt_fn);
        let load = hsa_fn!(CoreApiTable.hsa_executable_load_agent_code_object_fn);
        let rounding = HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT;
        // SAFETY: every handle is alive, and the null pointers are all optional.
        let raw = unsafe {
            let raw = output(|raw| create(HSA_PROFILE_FULL, rounding, null(), raw));
            check(load(raw, self.raw, reader, null(), null_mut()));
            check(hsa_fn!(CoreApiTable.hsa_executable_freeze_fn)(raw, null()));
            raw
        };
        let zero_arguments = self.hsa.cpu().allocate(ARGUMENT_BYTES);
        Executable { raw, reader, gpu: self.clone(), zero_arguments, _source: source }
    }
}

impl Executable {
    /// The runtime's handle.
    pub fn raw(&self) -> hsa_executable_t {
        self.raw
    }

    /// The kernel with this linker name, less its `.kd`.
    pub fn kernel(&self, name: &str) -> Kernel {
        let name = CString::new(format!("{name}.kd")).expect("a name has no NUL");
        let find = hsa_fn!(CoreApiTable.hsa_executable_get_symbol_by_name_fn);
        let get_info = hsa_fn!(CoreApiTable.hsa_executable_symbol_get_info_fn);
        // SAFETY: every handle is alive, and each attribute is read with its own type.
        unsafe {
            let symbol = output(|symbol| find(self.raw, name.as_ptr(), &self.gpu.raw, symbol));
            let size = |what| output(|size: *mut u32| get_info(symbol, what, size.cast()));
            Kernel {
                object: output(|object: *mut u64| {
                    get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT, object.cast())
                }),
                lds_bytes: size(HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE),
                scratch_bytes: size(HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE),
                zero_arguments: self.zero_arguments.address(),
            }
        }
    }
}

impl Drop for Executable {
    fn drop(&mut self) {
        // SAFETY: both handles are ours, and are destroyed once.
        unsafe {
            check(hsa_fn!(CoreApiTable.hsa_executable_destroy_fn)(self.raw));
            check(hsa_fn!(CoreApiTable.hsa_code_object_reader_destroy_fn)(self.reader));
        }
    }
}

/// A kernel of a loaded [`Executable`].
#[derive(Clone, Copy, Debug)]
pub struct Kernel {
    /// The address of its descriptor.
    pub object: u64,
    /// The LDS that a workgroup needs.
    pub lds_bytes: u32,
    /// The scratch memory that a work-item needs.
    pub scratch_bytes: u32,
    zero_arguments: u64,
}

impl Kernel {
    /// A dispatch of one workgroup of 64, with arguments that are all zero and no signal.
    pub fn packet(&self) -> Packet {
        Packet::dispatch(self, self.zero_arguments)
    }
}
