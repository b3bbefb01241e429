//! Controls the virtual GPU from inside a process that runs on it, through the preloaded library's C functions.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::sync::Mutex;

use rocprof_sim_model::Rule;
use rocprof_sim_model::launch::{HostFunction, Launch};

use crate::{Count, Fault, Kernel};

type TextFunction = unsafe extern "C" fn(*const c_char) -> c_int;

/// The virtual GPUs of this process.
///
/// Kernels are chosen by patterns, as in [`Machine::kernel`](crate::Machine::kernel).
///
/// # Panics
///
/// Every method that takes a pattern panics if it contains a NUL character.
#[derive(Clone, Copy, Debug)]
pub struct Device {
    kernel: TextFunction,
    fault: TextFunction,
    hold: TextFunction,
    release: TextFunction,
    clear_faults: unsafe extern "C" fn(),
    report: unsafe extern "C" fn(u32, u32, *const c_char) -> c_int,
    count: unsafe extern "C" fn(*const c_char) -> i64,
    wait_until_started: unsafe extern "C" fn(*const c_char, u64),
    on_kernel: unsafe extern "C" fn(*const c_char, HostFunction, *mut c_void),
    read: unsafe extern "C" fn(u32, u64, *mut u8, usize) -> c_int,
    write: unsafe extern "C" fn(u32, u64, *const u8, usize) -> c_int,
}

impl Device {
    /// The device under this process, if there is one.
    pub fn current() -> Option<Self> {
        // SAFETY: the preloaded library defines these functions with the types of the fields.
        unsafe {
            Some(Self {
                kernel: function(c"rocprof_sim_kernel")?,
                fault: function(c"rocprof_sim_fault")?,
                hold: function(c"rocprof_sim_hold")?,
                release: function(c"rocprof_sim_release")?,
                clear_faults: function(c"rocprof_sim_clear_faults")?,
                report: function(c"rocprof_sim_report")?,
                count: function(c"rocprof_sim_count")?,
                wait_until_started: function(c"rocprof_sim_wait_until_started")?,
                on_kernel: function(c"rocprof_sim_on_kernel")?,
                read: function(c"rocprof_sim_read")?,
                write: function(c"rocprof_sim_write")?,
            })
        }
    }

    /// Sets how kernels behave from their next launch on.
    ///
    /// # Panics
    ///
    /// If the pattern is empty or contains `;`.
    pub fn set_kernel(&self, pattern: &str, kernel: Kernel) {
        send(self.kernel, &Rule { pattern: pattern.to_owned(), kernel }.to_string());
    }

    /// Has the driver report one of its SMI events, by number. `details` is the rest of its line, after
    /// any time and process id, with `GPU` for that GPU's id.
    ///
    /// # Panics
    ///
    /// If there is no such GPU.
    pub fn report(&self, gpu: u32, event: u32, details: &str) {
        let details = CString::new(details).expect("no NUL");
        // SAFETY: the text outlives the call.
        let status = unsafe { (self.report)(gpu, event, details.as_ptr()) };
        assert_eq!(status, 0, "there is no GPU {gpu}");
    }

    /// Runs `body` each time such a kernel is about to end, in place of any earlier closure.
    ///
    /// It runs on the device's only thread: no queue advances until it returns, and a panic aborts.
    pub fn on_kernel<F: FnMut(&Dispatch<'_>) + Send + 'static>(&self, pattern: &str, body: F) {
        unsafe extern "C" fn call<F: FnMut(&Dispatch<'_>)>(
            launch: *const Launch,
            context: *mut c_void,
        ) {
            // SAFETY: the device passes a live launch, and the context that was leaked below.
            let (launch, (device, body)) =
                unsafe { (&*launch, &*context.cast::<(Device, Mutex<F>)>()) };
            if let Ok(mut body) = body.lock() {
                body(&Dispatch { device, launch });
            }
        }
        let context = Box::into_raw(Box::new((*self, Mutex::new(body))));
        // SAFETY: the string outlives the call, and the context is what `call` expects and is never freed.
        unsafe { (self.on_kernel)(c_string(pattern).as_ptr(), call::<F>, context.cast()) }
    }

    /// Keeps such kernels from ending until the result is dropped. They still start.
    pub fn hold(&self, pattern: &str) -> Hold {
        send(self.hold, pattern);
        Hold { device: *self, pattern: pattern.to_owned() }
    }

    /// Undoes one [`Kernel::held`] that was set with this very pattern. Without one it does nothing.
    pub fn release(&self, pattern: &str) {
        // SAFETY: the string outlives the call.
        unsafe { (self.release)(c_string(pattern).as_ptr()) };
    }

    /// Blocks until so many such kernels have started, counting from the start of the process.
    pub fn wait_until_started(&self, pattern: &str, launches: u64) {
        // SAFETY: the string outlives the call.
        unsafe { (self.wait_until_started)(c_string(pattern).as_ptr(), launches) }
    }

    /// Makes something go wrong from now on.
    pub fn inject(&self, fault: Fault) {
        send(self.fault, &fault.to_string());
    }

    /// Ends every fault.
    pub fn clear_faults(&self) {
        // SAFETY: the function has no preconditions.
        unsafe { (self.clear_faults)() }
    }

    /// A total over all kernels but those with which the runtimes copy and fill memory.
    pub fn count(&self, count: Count) -> u64 {
        self.count_for(count, "*")
    }

    /// A total over some kernels.
    pub fn count_for(&self, count: Count, pattern: &str) -> u64 {
        // SAFETY: the string outlives the call.
        unsafe { (self.count)(c_string(&format!("{count}:{pattern}")).as_ptr()) as u64 }
    }
}

/// Keeps kernels from ending until it is dropped.
#[derive(Debug)]
#[must_use = "dropping it releases the kernels"]
pub struct Hold {
    device: Device,
    pattern: String,
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.device.release(&self.pattern);
    }
}

/// One launch of a kernel, as a host closure sees it.
#[derive(Debug)]
pub struct Dispatch<'a> {
    device: &'a Device,
    launch: &'a Launch,
}

impl Dispatch<'_> {
    /// The kernel's symbol name, without `.kd`.
    pub fn name(&self) -> &str {
        // SAFETY: the device keeps the name alive while the closure runs.
        unsafe { CStr::from_ptr(self.launch.name) }.to_str().unwrap_or_default()
    }

    /// The GPU's position in the machine.
    pub fn gpu(&self) -> usize {
        self.launch.gpu as usize
    }

    /// Work-items in each dimension.
    pub fn grid(&self) -> [u32; 3] {
        self.launch.grid
    }

    /// Work-items of a workgroup in each dimension.
    pub fn workgroup(&self) -> [u32; 3] {
        self.launch.workgroup
    }

    /// The bytes of the kernel's arguments; empty if the GPU cannot reach them.
    pub fn arguments(&self) -> Vec<u8> {
        self.read(self.launch.arguments, self.launch.argument_size as usize).unwrap_or_default()
    }

    /// Reads memory as the kernel would; `None` if this GPU cannot reach it.
    pub fn read(&self, address: u64, length: usize) -> Option<Vec<u8>> {
        let mut bytes = vec![0; length];
        // SAFETY: `bytes` has room for `length`, and the device checks the other side.
        let status =
            unsafe { (self.device.read)(self.launch.gpu, address, bytes.as_mut_ptr(), length) };
        (status == 0).then_some(bytes)
    }

    /// Writes memory as the kernel would; false if this GPU cannot reach it.
    #[must_use]
    pub fn write(&self, address: u64, bytes: &[u8]) -> bool {
        // SAFETY: the slice is live, and the device writes only memory that was handed to the GPU.
        unsafe { (self.device.write)(self.launch.gpu, address, bytes.as_ptr(), bytes.len()) == 0 }
    }
}

/// # Safety
///
/// `F` must be the function pointer type of the symbol.
unsafe fn function<F>(name: &CStr) -> Option<F> {
    // SAFETY: the name is a C string, and the caller vouches for the type.
    unsafe {
        let address = libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr());
        (!address.is_null()).then(|| std::mem::transmute_copy(&address))
    }
}

fn c_string(text: &str) -> CString {
    CString::new(text).expect("a kernel pattern has no NUL character")
}

fn send(function: TextFunction, text: &str) {
    // SAFETY: the string outlives the call.
    let status = unsafe { function(c_string(text).as_ptr()) };
    assert_eq!(status, 0, "the virtual GPU refused `{text}`");
}
