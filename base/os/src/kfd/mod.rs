//! The kernel's compute driver, for the few requests that the runtime does not pass on.
#![allow(unsafe_code)]

pub mod layout;

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsRawFd, FromRawFd};

use crate::process::out_of_the_way;

/// An open `/dev/kfd`.
#[derive(Debug)]
pub struct Kfd(File);

impl Kfd {
    /// The runtime need not be up.
    pub fn open() -> io::Result<Self> {
        File::options().read(true).write(true).open("/dev/kfd").map(out_of_the_way).map(Self)
    }

    /// The major and minor version of the driver's interface.
    pub fn version(&self) -> io::Result<(u32, u32)> {
        let mut version = [0u32; 2];
        // SAFETY: the request's argument is two u32.
        unsafe { self.ioctl(layout::linux::GET_VERSION, &mut version) }?;
        Ok(version.into())
    }

    /// A stream of one GPU's events, a line each: those whose number less one is a bit of `mask`.
    /// Reading it never waits.
    pub fn events(&self, gpu_id: u32, mask: u64) -> io::Result<File> {
        crate::kfd_struct! {
            Request = linux::kfd_ioctl_smi_events_args {
                gpu_id: u32 = gpuid,
                descriptor: i32 = anon_fd,
            }
        }
        let mut request = Request { gpu_id, descriptor: -1 };
        // SAFETY: that is the request's argument, and the descriptor that it gives is new.
        let mut stream = unsafe {
            self.ioctl(layout::linux::SMI_EVENTS, &mut request)?;
            out_of_the_way(File::from_raw_fd(request.descriptor))
        };
        stream.write_all(&mask.to_ne_bytes())?;
        Ok(stream)
    }

    /// Sends a request, and again for as long as the driver asks for another try, as the runtime does.
    ///
    /// # Safety
    /// `T` begins as the argument of request `number`, and any pointer in it is valid for the driver's use.
    pub unsafe fn ioctl<T>(&self, number: u8, argument: &mut T) -> io::Result<()> {
        // The driver goes by the number alone, and copies as many bytes as are stated here.
        let request = libc::_IOWR::<T>(b'K'.into(), number.into());
        // SAFETY: by the contract.
        while unsafe { libc::ioctl(self.0.as_raw_fd(), request, std::ptr::from_mut(argument)) } != 0
        {
            let error = io::Error::last_os_error();
            if !matches!(error.raw_os_error(), Some(libc::EINTR | libc::EAGAIN)) {
                return Err(error);
            }
        }
        Ok(())
    }
}
