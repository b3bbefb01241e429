//! Sends the driver's paths in `/dev` and `/sys` to the virtual device.

use std::ffi::{CStr, CString, c_char, c_int, c_uint, c_void};
use std::os::unix::ffi::OsStrExt;

use rocprof_sim_model::Fault;

use super::{fail, next};
use crate::device::Device;
use crate::topology::FIRST_RENDER_MINOR;

/// Where each of the driver's paths lies in the device's folder.
const PREFIXES: [(&str, &str); 6] = [
    ("/dev/kfd", "dev/kfd"),
    ("/dev/dri/renderD", "dev/dri/renderD"),
    ("/sys/class/drm", "drm"),
    ("/sys/class/kfd/kfd", "kfd"),
    ("/sys/devices/virtual/kfd/kfd", "kfd"),
    ("/sys/module/amdgpu", "module"),
];

/// What a call does with its path.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Descriptor,
    Contents,
    Status,
}

enum Route {
    Unchanged,
    To(CString),
    /// The device file, opened as this GPU's render node or else as `/dev/kfd`.
    Device(&'static Device, Option<usize>),
    Refused(c_int),
    /// A file of a GPU that this process may not use.
    Unreadable,
}

fn route(path: &CStr, purpose: Use) -> Route {
    let inside = |path: &str| {
        PREFIXES.iter().find_map(|(from, to)| Some(format!("{to}{}", path.strip_prefix(from)?)))
    };
    let Some(inside) = path.to_str().ok().and_then(inside) else { return Route::Unchanged };
    let Some((device, root)) = Device::get().and_then(|device| Some((device, device.root()?)))
    else {
        return Route::Refused(libc::ENOENT);
    };
    if device.has(Fault::NoDriver) {
        return Route::Refused(libc::ENOENT);
    }
    if purpose != Use::Status {
        if (inside == "dev/kfd" && device.has(Fault::NoDeviceAccess))
            || (inside.starts_with("dev/dri/") && device.has(Fault::NoRenderAccess))
        {
            return Route::Refused(libc::EACCES);
        }
        if gpu_behind(&inside).is_some_and(|gpu| device.has(Fault::UnreadableGpu(gpu))) {
            return Route::Unreadable;
        }
    }
    let path = root.join(&inside);
    if purpose == Use::Descriptor && inside.starts_with("dev/") && path.exists() {
        return Route::Device(device, gpu_behind(&inside));
    }
    CString::new(path.as_os_str().as_bytes()).map_or(Route::Refused(libc::ENOENT), Route::To)
}

/// The GPU that a file belongs to, if the driver guards that file.
fn gpu_behind(path: &str) -> Option<usize> {
    if let Some(minor) = path.strip_prefix("dev/dri/renderD") {
        return minor.parse::<usize>().ok()?.checked_sub(FIRST_RENDER_MINOR);
    }
    let (node, file) = path.strip_prefix("kfd/topology/nodes/")?.split_once('/')?;
    node.parse::<usize>()
        .ok()?
        .checked_sub(1)
        .filter(|_| matches!(file, "gpu_id" | "name" | "properties"))
}

/// What a function returns for a file that is not in the folder.
trait Opened: super::Failure + Sized {
    fn opened(_: &Device, _: Option<usize>) -> Self {
        fail(libc::ENODEV)
    }

    fn unreadable() -> Self {
        fail(libc::EPERM)
    }
}

impl Opened for *mut c_void {
    /// The driver refuses the read, not the opening, and the runtime depends on that.
    fn unreadable() -> Self {
        #[repr(C)]
        struct Functions {
            read: extern "C" fn(*mut c_void, *mut c_char, usize) -> isize,
            write_seek_and_close: [usize; 3],
        }
        unsafe extern "C" {
            fn fopencookie(
                cookie: *mut c_void,
                mode: *const c_char,
                functions: Functions,
            ) -> *mut c_void;
        }
        extern "C" fn read(_: *mut c_void, _: *mut c_char, _: usize) -> isize {
            fail::<c_int>(libc::EPERM) as isize
        }
        // SAFETY: the cookie is never used, and absent functions may be null.
        unsafe {
            fopencookie(
                std::ptr::null_mut(),
                c"r".as_ptr(),
                Functions { read, write_seek_and_close: [0; 3] },
            )
        }
    }
}

impl Opened for c_int {
    fn opened(device: &Device, gpu: Option<usize>) -> Self {
        super::drm::open(device, gpu)
    }
}

macro_rules! redirect {
    ($($purpose:ident $name:ident($($directory:ident)?; $($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($directory: c_int,)? path: *const c_char, $($argument: $type),*) -> $result {
            // SAFETY: a path is a C string. Null, with which callers probe for `statx`, is passed on.
            let route = if path.is_null() { Route::Unchanged } else { route(unsafe { CStr::from_ptr(path) }, Use::$purpose) };
            let path = match &route {
                Route::Unchanged => path,
                Route::To(path) => path.as_ptr(),
                Route::Device(device, gpu) => return Opened::opened(device, *gpu),
                Route::Refused(errno) => return fail(*errno),
                Route::Unreadable => return Opened::unreadable(),
            };
            // SAFETY: the arguments are the caller's, but for a path that outlives the call.
            unsafe { next!($name($($directory => c_int,)? path => *const c_char $(, $argument => $type)*) -> $result) }
        }
    )*};
}

redirect! {
    Descriptor open(; flags: c_int, mode: c_uint) -> c_int;
    Descriptor open64(; flags: c_int, mode: c_uint) -> c_int;
    Descriptor __open_2(; flags: c_int) -> c_int;
    Descriptor __open64_2(; flags: c_int) -> c_int;
    Descriptor openat(directory; flags: c_int, mode: c_uint) -> c_int;
    Descriptor openat64(directory; flags: c_int, mode: c_uint) -> c_int;
    Contents fopen(; mode: *const c_char) -> *mut c_void;
    Contents fopen64(; mode: *const c_char) -> *mut c_void;
    Contents opendir(;) -> *mut c_void;
    Contents access(; mode: c_int) -> c_int;
    Contents faccessat(directory; mode: c_int, flags: c_int) -> c_int;
    Status stat(; status: *mut c_void) -> c_int;
    Status stat64(; status: *mut c_void) -> c_int;
    Status lstat(; status: *mut c_void) -> c_int;
    Status lstat64(; status: *mut c_void) -> c_int;
    Status fstatat(directory; status: *mut c_void, flags: c_int) -> c_int;
    Status fstatat64(directory; status: *mut c_void, flags: c_int) -> c_int;
    Status statx(directory; flags: c_int, mask: c_uint, status: *mut c_void) -> c_int;
}

/// Opens a GPU's render node, or gives -1.
pub(super) fn open_render_node(minor: c_int) -> c_int {
    // SAFETY: the path is terminated.
    unsafe { open(format!("/dev/dri/renderD{minor}\0").as_ptr().cast(), libc::O_RDWR, 0) }
}

/// What programs that were built for a glibc before 2.33 call in place of `stat`. Later ones hide these from `dlsym`.
macro_rules! versioned_status {
    ($($name:ident($($directory:ident)?; $($flags:ident)?) => $at:expr, $how:expr;)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(_version: c_int, $($directory: c_int,)? path: *const c_char, status: *mut c_void $(, $flags: c_int)?) -> c_int {
            // SAFETY: a path is a C string.
            let route = if path.is_null() { Route::Unchanged } else { route(unsafe { CStr::from_ptr(path) }, Use::Status) };
            let path = match &route {
                Route::To(path) => path.as_ptr(),
                Route::Refused(errno) => return fail(*errno),
                _ => path,
            };
            // SAFETY: on x86-64 each version of the struct is the kernel's.
            unsafe { libc::syscall(libc::SYS_newfstatat, $at, path, status, $how) as c_int }
        }
    )*};
}

versioned_status! {
    __xstat(;) => libc::AT_FDCWD, 0;
    __xstat64(;) => libc::AT_FDCWD, 0;
    __lxstat(;) => libc::AT_FDCWD, libc::AT_SYMLINK_NOFOLLOW;
    __lxstat64(;) => libc::AT_FDCWD, libc::AT_SYMLINK_NOFOLLOW;
    __fxstatat(directory; flags) => directory, flags;
    __fxstatat64(directory; flags) => directory, flags;
}
