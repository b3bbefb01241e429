//! The settings of a buffer.

use std::time::Duration;

use super::CallbackThread;

/// How a buffer behaves: its size, what happens when it is full, and when it is delivered.
#[derive(Clone, Copy, Debug)]
pub struct Buffer {
    pub(super) bytes: usize,
    pub(super) watermark: usize,
    pub(super) lossless: bool,
    pub(super) interval: Option<Duration>,
    pub(super) thread: CallbackThread,
}

impl Buffer {
    /// A buffer that loses nothing: while `bytes` bytes wait for the callback, writers wait too.
    ///
    /// Memory is taken as it is needed. Each writing thread holds up to 32 KiB more.
    pub fn lossless(bytes: usize) -> Self {
        Self {
            bytes,
            watermark: bytes / 2,
            lossless: true,
            interval: None,
            thread: CallbackThread::shared(),
        }
    }

    /// A buffer that never makes a writer wait: while it is full, records are dropped and counted.
    pub fn discarding(bytes: usize) -> Self {
        Self { lossless: false, ..Self::lossless(bytes) }
    }

    /// Delivers once this many bytes wait, instead of half the size. 0 delivers after every record.
    /// Above the size, a discarding buffer is delivered only when it is flushed.
    #[must_use]
    pub fn watermark(self, bytes: usize) -> Self {
        Self { watermark: bytes, ..self }
    }

    /// Also delivers whatever waits at this interval, of 1 ms at least, while its context is active.
    #[must_use]
    pub fn deliver_every(self, interval: Duration) -> Self {
        Self { interval: Some(interval.max(Duration::from_millis(1))), ..self }
    }

    /// Runs the callback on this thread, instead of the one that buffers share.
    #[must_use]
    pub fn on_thread(self, thread: CallbackThread) -> Self {
        Self { thread, ..self }
    }
}
