//! Finds the library and its functions at run time.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_void};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use hsa_sys::hsa_status_t;
use rocprof_os::library::{self, RTLD_LOCAL, object_at};

use crate::*;

const FILE_NAMES: [&str; 2] = ["libhsa-amd-aqlprofile64.so.1", "libhsa-amd-aqlprofile64.so"];

/// No usable aqlprofile was found.
#[derive(Debug, Clone, thiserror::Error)]
#[error(
    "cannot load aqlprofile, which counters and thread trace need: install ROCm's hsa-amd-aqlprofile \
     package (6.2 or later), and set ROCM_PATH if it is not under /opt/rocm. Tried: {}",
    attempts.join("; ")
)]
pub struct LoadError {
    attempts: Vec<String>,
}

macro_rules! library {
    (
        required { $($(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)* }
        optional { $($(#[$late_doc:meta])* fn $late:ident($($late_argument:ident: $late_type:ty),*) $(-> $late_result:ty)?;)* }
    ) => {
        /// The functions of a loaded aqlprofile, which is never unloaded.
        ///
        /// Those that older releases lack are `Option`s.
        #[derive(Debug, Clone, Copy)]
        #[non_exhaustive]
        pub struct Library {
            $($(#[$doc])* pub $name: unsafe extern "C" fn($($argument: $type),*) $(-> $result)?,)*
            $($(#[$late_doc])* pub $late: Option<unsafe extern "C" fn($($late_argument: $late_type),*) $(-> $late_result)?>,)*
        }

        impl Library {
            pub(crate) fn open(path: &Path) -> io::Result<Self> {
                let library = library::Library::open(path, RTLD_LOCAL)?;
                // SAFETY: the file has aqlprofile's name, so its functions have the types declared here.
                unsafe {
                    Ok(Self {
                        $($name: library.required(stringify!($name))?,)*
                        $($late: library.required(stringify!($late)).ok(),)*
                    })
                }
            }
        }
    };
}

library! {
    required {
        /// Describes a GPU to the library. Needs no HSA runtime.
        fn aqlprofile_register_agent(
            agent: *mut aqlprofile_agent_handle_t,
            info: *const aqlprofile_agent_info_t
        ) -> hsa_status_t;
        /// Answers a question about a block.
        fn aqlprofile_get_pmc_info(
            profile: *const aqlprofile_pmc_profile_t,
            attribute: aqlprofile_pmc_info_type_t,
            value: *mut c_void
        ) -> hsa_status_t;
        /// Checks an event's block and instance, but not its number.
        fn aqlprofile_validate_pmc_event(
            agent: aqlprofile_agent_handle_t,
            event: *const aqlprofile_pmc_event_t,
            valid: *mut bool
        ) -> hsa_status_t;
        /// Builds the packets that start, stop and read a set of counters.
        fn aqlprofile_pmc_create_packets(
            handle: *mut aqlprofile_handle_t,
            packets: *mut aqlprofile_pmc_aql_packets_t,
            profile: aqlprofile_pmc_profile_t,
            allocate: aqlprofile_memory_alloc_callback_t,
            free: aqlprofile_memory_dealloc_callback_t,
            copy: aqlprofile_memory_copy_t,
            user: *mut c_void
        ) -> hsa_status_t;
        /// Frees the buffers of counter packets.
        fn aqlprofile_pmc_delete_packets(handle: aqlprofile_handle_t);
        /// Reports each sample that the read packet left.
        fn aqlprofile_pmc_iterate_data(
            handle: aqlprofile_handle_t,
            callback: aqlprofile_pmc_data_callback_t,
            user: *mut c_void
        ) -> hsa_status_t;
        /// Reports each dimension that the library knows.
        fn aqlprofile_iterate_event_ids(callback: aqlprofile_eventname_callback_t, user: *mut c_void) -> hsa_status_t;
        /// Reports each coordinate of a sample.
        fn aqlprofile_iterate_event_coord(
            agent: aqlprofile_agent_handle_t,
            event: aqlprofile_pmc_event_t,
            sample_id: u64,
            callback: aqlprofile_coordinate_callback_t,
            user: *mut c_void
        ) -> hsa_status_t;
    }
    optional {
        /// Of the first interface, for the packet that makes a queue's work count. Needs the HSA runtime.
        fn hsa_ven_amd_aqlprofile_get_info(
            profile: *mut hsa_ven_amd_aqlprofile_profile_t,
            attribute: hsa_ven_amd_aqlprofile_info_type_t,
            value: *mut c_void
        ) -> hsa_status_t;
        /// Describes a GPU to the library, in the structure that `version` names.
        fn aqlprofile_register_agent_info(
            agent: *mut aqlprofile_agent_handle_t,
            info: *const c_void,
            version: aqlprofile_agent_version_t
        ) -> hsa_status_t;
        /// Builds the packets that start and stop a thread trace.
        fn aqlprofile_att_create_packets(
            handle: *mut aqlprofile_handle_t,
            packets: *mut aqlprofile_att_control_aql_packets_t,
            profile: aqlprofile_att_profile_t,
            allocate: aqlprofile_memory_alloc_callback_t,
            free: aqlprofile_memory_dealloc_callback_t,
            copy: aqlprofile_memory_copy_t,
            user: *mut c_void
        ) -> hsa_status_t;
        /// Frees the buffers of a thread trace's packets, or of a load marker's.
        fn aqlprofile_att_delete_packets(handle: aqlprofile_handle_t);
        /// Reports each shader engine's trace.
        fn aqlprofile_att_iterate_data(
            handle: aqlprofile_handle_t,
            callback: aqlprofile_att_data_callback_t,
            user: *mut c_void
        ) -> hsa_status_t;
        /// Builds a load marker: the packet that notes a code object in a running thread trace.
        fn aqlprofile_att_codeobj_marker(
            packet: *mut hsa_ext_amd_aql_pm4_packet_t,
            handle: *mut aqlprofile_handle_t,
            data: aqlprofile_att_codeobj_data_t,
            allocate: aqlprofile_memory_alloc_callback_t,
            free: aqlprofile_memory_dealloc_callback_t,
            user: *mut c_void
        ) -> hsa_status_t;
    }
}

impl Library {
    /// The process's aqlprofile, loaded by the first call.
    ///
    /// It is looked for on `LD_LIBRARY_PATH`, beside the HSA runtime if one is loaded, in
    /// `$ROCM_PATH/lib`, on the rest of the dynamic linker's path and in `/opt/rocm/lib`.
    pub fn get() -> Result<&'static Self, LoadError> {
        static LIBRARY: OnceLock<Result<Library, LoadError>> = OnceLock::new();
        LIBRARY
            .get_or_init(|| {
                Self::open_first(rocprof_os::rocm::library_paths(&FILE_NAMES).into_iter())
            })
            .as_ref()
            .map_err(Clone::clone)
    }

    /// The file that it was loaded from.
    pub fn path(&self) -> PathBuf {
        object_at(self.aqlprofile_register_agent as *const c_void).unwrap_or_default().0
    }

    /// The function that its own calls of `name` reach.
    ///
    /// # Safety
    /// `T` must be that function's type.
    pub(crate) unsafe fn import<T: Copy>(&self, name: &CStr) -> Option<T> {
        let mut scopes =
            [Some(library::Library::GLOBAL), library::Library::loaded(self.path())].into_iter();
        // SAFETY: as the caller says.
        scopes.find_map(|scope| unsafe { scope?.function(name) })
    }

    fn open_first(paths: impl Iterator<Item = PathBuf>) -> Result<Self, LoadError> {
        let mut attempts = Vec::new();
        for path in paths {
            match Self::open(&path) {
                Ok(library) => return Ok(library),
                Err(error) => {
                    let (cause, prefix) = (error.to_string(), format!("{}: ", path.display()));
                    attempts.push(format!("{prefix}{}", cause.trim_start_matches(&prefix)));
                }
            }
        }
        Err(LoadError { attempts })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_names_each_path_and_why_it_failed() {
        let paths = ["/nowhere/libhsa-amd-aqlprofile64.so", "libm.so.6"].map(PathBuf::from);
        let message = Library::open_first(paths.into_iter()).unwrap_err().to_string();
        assert!(message.contains("/nowhere/libhsa-amd-aqlprofile64.so: cannot open"), "{message}");
        assert!(message.contains("undefined symbol: aqlprofile_register_agent"), "{message}");
        assert!(message.contains("install ROCm's hsa-amd-aqlprofile"), "{message}");
    }
}
