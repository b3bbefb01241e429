//! The kernel's compute driver, for the few requests that the runtime does not pass on.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;

use crate::process::out_of_the_way;

const GET_VERSION: libc::Ioctl = libc::_IOR::<[u32; 2]>(b'K' as u32, 0x01);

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
        unsafe { self.ioctl(GET_VERSION, &mut version) }?;
        Ok(version.into())
    }

    /// Sends a request, and again for as long as the driver asks for another try, as the runtime does.
    ///
    /// # Safety
    /// `T` is the argument of `request`, and any pointer in it is valid for the driver's use.
    pub unsafe fn ioctl<T>(&self, request: libc::Ioctl, argument: &mut T) -> io::Result<()> {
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
