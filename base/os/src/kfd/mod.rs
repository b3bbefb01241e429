//! The kernel's compute driver, for the few requests that the runtime does not pass on.
#![allow(unsafe_code)]

pub mod layout;

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;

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
