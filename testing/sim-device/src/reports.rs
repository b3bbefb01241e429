//! The streams to which the driver writes its events, such as page faults and evictions.

use std::io::{Read, Write};
use std::os::fd::{IntoRawFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rocprof_os::process::out_of_the_way;

use crate::abi::Status;
use crate::{clock, topology};

/// Events before this one concern the whole GPU, and have no time.
const FIRST_OF_A_PROCESS: u32 = 5;
const DROPPED: u32 = 14;

/// Our end of one stream.
pub(crate) struct Subscriber {
    gpu: usize,
    stream: UnixStream,
    /// A bit for each event that is wanted, by its number less one.
    mask: u64,
    dropped: u32,
}

/// Gives the descriptor of a new stream.
pub(crate) fn subscribe(subscribers: &mut Vec<Subscriber>, gpu: usize) -> Status<i32> {
    let pair = UnixStream::pair().and_then(|(ours, theirs)| {
        [&ours, &theirs].into_iter().try_for_each(|end| end.set_nonblocking(true))?;
        Ok((ours, theirs))
    });
    let (ours, theirs) = pair.map_err(|_| libc::EMFILE)?;
    let stream = OwnedFd::from(out_of_the_way(OwnedFd::from(ours).into())).into();
    subscribers.push(Subscriber { gpu, stream, mask: 0, dropped: 0 });
    Ok(theirs.into_raw_fd())
}

/// Writes event `number` to those who want it. In `text`, `GPU` stands for that GPU's id.
pub(crate) fn report(subscribers: &mut Vec<Subscriber>, gpu: usize, number: u32, text: &str) {
    let text = text.replace("GPU", &format!("{:x}", topology::gpu_id(gpu)));
    subscribers.retain_mut(|it| {
        let is_open = it.read_mask();
        if is_open && it.gpu == gpu && it.wants(number) {
            if it.dropped > 0 && it.wants(DROPPED) && it.write(DROPPED, &it.dropped.to_string()) {
                it.dropped = 0;
            }
            it.dropped += u32::from(!it.write(number, &text));
        }
        is_open
    });
}

impl Subscriber {
    /// Returns false if the other end has been closed.
    fn read_mask(&mut self) -> bool {
        let mut mask = [0; 8];
        loop {
            match self.stream.read(&mut mask) {
                Ok(8) => self.mask = u64::from_ne_bytes(mask),
                Ok(_) => return false,
                Err(error) => return error.kind() == std::io::ErrorKind::WouldBlock,
            }
        }
    }

    fn wants(&self, number: u32) -> bool {
        self.mask.checked_shr(number.wrapping_sub(1)).unwrap_or(0) & 1 == 1
    }

    fn write(&self, number: u32, text: &str) -> bool {
        let origin = (number >= FIRST_OF_A_PROCESS)
            .then(|| format!("{} -{} ", clock::now(), std::process::id()));
        (&self.stream)
            .write_all(format!("{number:x} {}{text}\n", origin.unwrap_or_default()).as_bytes())
            .is_ok()
    }
}
