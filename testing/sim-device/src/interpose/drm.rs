//! The few calls of libdrm that a compute runtime makes. A device handle is the GPU's position plus one.

use std::cell::Cell;
use std::ffi::{CString, c_char, c_int, c_ulong};
use std::os::fd::AsRawFd;
use std::sync::OnceLock;

use rocprof_sim_model::{Generation, Gpu};

use super::files;
use crate::device::Device;
use crate::topology;

/// `DRM_IOCTL_VERSION`. amd-smi looks functions up in the real libdrm, which then asks for this.
pub(super) const VERSION: c_ulong = 0xC040_6400;

const MAJOR: u32 = 3;
const MINOR: u32 = 59;

#[repr(C)]
pub(super) struct Version {
    numbers: [u32; 3],
    /// The driver's name, date and description.
    texts: [Text; 3],
}

#[repr(C)]
struct Text {
    length: usize,
    bytes: *mut u8,
}

thread_local! {
    /// The render node that this thread opened last, and its GPU. All nodes are one file, and a runtime
    /// initializes each as soon as it has opened it.
    static OPENED: Cell<Option<(c_int, usize)>> = const { Cell::new(None) };
}

pub(super) fn open(device: &Device, gpu: Option<usize>) -> c_int {
    let descriptor = device.open();
    if let Some(gpu) = gpu {
        OPENED.set(Some((descriptor, gpu)));
    }
    descriptor
}

/// # Safety
///
/// `version` is null or valid, and so is each of its texts for the length that it states.
pub(super) unsafe fn describe_driver(version: *mut Version) -> c_int {
    // SAFETY: as the caller says.
    let Some(version) = (unsafe { version.as_mut() }) else { return super::fail(libc::EFAULT) };
    version.numbers = [MAJOR, MINOR, 0];
    for (text, content) in version.texts.iter_mut().zip(["amdgpu", "0", "Virtual GPU"]) {
        if !text.bytes.is_null() {
            // SAFETY: as the caller says.
            unsafe { text.bytes.copy_from(content.as_ptr(), content.len().min(text.length)) };
        }
        text.length = content.len();
    }
    0
}

fn gpu(handle: usize) -> Option<Gpu> {
    Device::existing()?.gpus.get(handle.checked_sub(1)?).copied()
}

#[unsafe(no_mangle)]
extern "C" fn drmOpenRender(minor: c_int) -> c_int {
    files::open_render_node(minor)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn drmClose(descriptor: c_int) -> c_int {
    // SAFETY: the caller gives the descriptor up.
    unsafe { libc::close(descriptor) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn amdgpu_device_initialize(
    descriptor: c_int,
    major: *mut u32,
    minor: *mut u32,
    handle: *mut usize,
) -> c_int {
    let Some((_, gpu)) = OPENED.get().filter(|(opened, _)| *opened == descriptor) else {
        return -libc::EBADF;
    };
    // SAFETY: the caller passes places for the three results.
    unsafe { (*major, *minor, *handle) = (MAJOR, MINOR, gpu + 1) };
    0
}

#[unsafe(no_mangle)]
extern "C" fn amdgpu_device_deinitialize(_handle: usize) -> c_int {
    0
}

#[unsafe(no_mangle)]
extern "C" fn amdgpu_device_get_fd(_handle: usize) -> c_int {
    Device::existing().map_or(-1, |device| device.file.as_raw_fd())
}

#[unsafe(no_mangle)]
extern "C" fn amdgpu_get_marketing_name(handle: usize) -> *const c_char {
    static NAMES: [OnceLock<CString>; Gpu::ALL.len()] = [const { OnceLock::new() }; _];
    gpu(handle).map_or(std::ptr::null(), |gpu| {
        NAMES[gpu as usize]
            .get_or_init(|| CString::new(topology::product_name(gpu)).unwrap_or_default())
            .as_ptr()
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn amdgpu_query_gpu_info(handle: usize, info: *mut [u32; 104]) -> c_int {
    const ASIC_ID: usize = 0;
    const FAMILY_ID: usize = 3;
    const COUNTER_KHZ: usize = 18;
    let Some(chip) = gpu(handle).map(Gpu::chip) else { return -libc::EINVAL };
    let mut words = [0; _];
    words[ASIC_ID] = chip.device_id;
    words[FAMILY_ID] = match chip.generation {
        Generation::Gfx9 => 141,
        Generation::Gfx11 => 145,
        Generation::Gfx12 => 152,
    };
    words[COUNTER_KHZ] = (1_000_000 / crate::clock::TICK) as u32;
    // SAFETY: the caller passes an `amdgpu_gpu_info`, which has this size.
    unsafe { info.write(words) };
    0
}
