//! The file from which another process learns how many kernels ran, or packets.
//!
//! It is mapped, and its counts have a fixed width and change in place. So it is right however the process ends.
#![allow(unsafe_code)]

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::os::fd::AsRawFd;
use std::path::Path;
use std::sync::atomic::{AtomicU8, Ordering};

use rocprof_sim_model::settings::KERNEL_LOG;

const DIGITS: usize = 12;

pub(crate) struct Log(File);

/// The count at the start of a line.
pub(crate) struct Tally(&'static [AtomicU8; DIGITS]);

impl Log {
    /// This process's log, if one is wanted. What the process logged before an `exec` stays.
    pub(crate) fn from_environment(extension: &str) -> io::Result<Option<Self>> {
        let Some(folder) = std::env::var_os(KERNEL_LOG).filter(|folder| !folder.is_empty()) else {
            return Ok(None);
        };
        let path = Path::new(&folder).join(format!("{}.{extension}", std::process::id()));
        fs::create_dir_all(&folder)
            .and_then(|()| File::options().read(true).append(true).create(true).open(&path))
            .map(|file| Some(Self(file)))
            .map_err(|error| io::Error::other(format!("cannot write {}: {error}", path.display())))
    }

    pub(super) fn add_line(&mut self, name: &str) -> io::Result<Tally> {
        const PAGE: u64 = 4096;
        let start = self.0.seek(io::SeekFrom::End(0))?;
        self.0.write_all(format!("{:0DIGITS$}\t{name}\n", 0).as_bytes())?;
        let within = (start % PAGE) as usize;
        // SAFETY: the kernel picks the address, the digits lie in the file, and they are never unmapped.
        unsafe {
            let page = libc::mmap(
                std::ptr::null_mut(),
                within + DIGITS,
                libc::PROT_READ | libc::PROT_WRITE,
                libc::MAP_SHARED,
                self.0.as_raw_fd(),
                (start - start % PAGE) as i64,
            );
            if page == libc::MAP_FAILED {
                return Err(io::Error::last_os_error());
            }
            Ok(Tally(&*page.byte_add(within).cast()))
        }
    }
}

impl Tally {
    /// Only the engine's thread may call this.
    pub(super) fn increment(&self) {
        for digit in self.0.iter().rev() {
            match digit.load(Ordering::Relaxed) {
                b'9' => digit.store(b'0', Ordering::Relaxed),
                other => return digit.store(other + 1, Ordering::Relaxed),
            }
        }
    }
}
