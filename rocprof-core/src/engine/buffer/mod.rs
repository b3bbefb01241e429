//! Buffers: threads append records without waiting for each other, and one thread delivers them.
#![allow(unsafe_code)]

mod chunk;
mod config;
mod delivery;
mod per_thread;
mod rounds;
mod store;
#[cfg(test)]
mod tests;
mod timer;

use std::sync::atomic::Ordering::Relaxed;
// `chunk` takes its atomics from here, so that the loom models can supply their own.
use std::sync::atomic::{self, AtomicBool, AtomicU64};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};

use chunk::Chunk;
pub(crate) use chunk::EntryHead;
pub use config::Buffer;
pub use delivery::CallbackThread;
pub(crate) use per_thread::ThreadBuffers;
use rocprof_os::cell::StaticCell;
use rocprof_os::fork::PerProcess;
use rocprof_os::worker::wait_for_worker;
use rocprof_os::{leak, lock, tool_callback, warn_once};
use rocprof_schema::{Error, Result};
use rounds::Rounds;
use store::{Order, Store};

use crate::engine::thread::{self, Role, Thread};
use crate::record::{RawRecord, Records};

const CHUNK_WORDS: std::ops::RangeInclusive<usize> = 32..=4096;

type Callback = Box<dyn FnMut(Records<'_>) + Send>;

struct Inner {
    config: Buffer,
    chunk_words: usize,
    local_index: usize,
    thread: StaticCell<CallbackThread>,
    /// Locked for the length of a delivery, which keeps deliveries in order.
    reader: Mutex<Reader>,
    closed: AtomicBool,
    shared: PerProcess<Shared>,
}

#[derive(Default)]
struct Reader {
    callback: Option<Callback>,
    extents: Vec<(Arc<Chunk>, usize)>,
    records: RecordList,
    /// The drop count that the callback was last told.
    dropped: u64,
}

#[derive(Default)]
struct RecordList(Vec<RawRecord>);

// SAFETY: the list is empty between deliveries; only its capacity is kept.
unsafe impl Send for RecordList {}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    delivered: Condvar,
    dropped: AtomicU64,
}

#[derive(Default)]
struct State {
    store: Store,
    /// Words written since the last delivery began, as far as writers have said.
    waiting_words: usize,
    rounds: Rounds,
    /// Whether its callback thread has a time set for it.
    is_timed: bool,
    /// The last round that a thread has stopped waiting for.
    given_up: u64,
}

/// Indices of per-thread buffers are reused, so that a thread's list grows only with the open buffers.
#[derive(Default)]
struct FreeIndices(Mutex<Vec<usize>>);

static FREE_INDICES: PerProcess<FreeIndices> = PerProcess::new();
static NEXT_INDEX: AtomicU64 = AtomicU64::new(0);

/// A buffer in use.
#[derive(Clone, Copy)]
pub struct BufferHandle(&'static Inner);

impl PartialEq for BufferHandle {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for BufferHandle {}

rocprof_schema::debug_as!(BufferHandle, |it| "{:?}", it.0.config);

impl BufferHandle {
    /// Creates a buffer whose records go to `callback`.
    pub fn new(config: Buffer, callback: impl FnMut(Records<'_>) + Send + 'static) -> Result<Self> {
        if config.bytes == 0 {
            return Err(Error::InvalidSetting(
                "a buffer's size must not be 0; 1 MiB suits most tools".into(),
            ));
        }
        let recycled = lock(&FREE_INDICES.get().0).pop();
        Ok(Self(leak(Inner {
            config,
            chunk_words: (config.bytes / 64).clamp(*CHUNK_WORDS.start(), *CHUNK_WORDS.end()),
            local_index: recycled.unwrap_or_else(|| NEXT_INDEX.fetch_add(2, Relaxed) as usize),
            thread: StaticCell::empty(),
            reader: Mutex::new(Reader { callback: Some(Box::new(callback)), ..Reader::default() }),
            closed: AtomicBool::new(false),
            shared: PerProcess::new(),
        })))
    }

    /// Moves later deliveries to `thread`.
    pub fn assign_thread(self, thread: CallbackThread) {
        self.0.thread.set(Some(leak(thread)));
    }

    /// How many records have been dropped so far.
    pub fn dropped(self) -> u64 {
        self.0.shared.get().dropped.load(Relaxed)
    }

    /// Adds records that were lost before they reached the buffer to its drop count.
    pub fn count_dropped(self, records: u64) {
        self.0.shared.get().dropped.fetch_add(records, Relaxed);
    }

    /// Delivers the records of all work that has finished, and returns when the callback has had them.
    ///
    /// Inside a buffer callback it only asks for the delivery, since waiting could never end.
    pub fn flush(self) -> Result<()> {
        if self.0.closed.load(Relaxed) {
            return Err(Error::BufferClosed);
        }
        let collected =
            crate::engine::context::collect_finished_work(|context| context.writes_to(self));
        self.drain().and(collected)
    }

    /// Delivers what has been written so far.
    pub(crate) fn drain(self) -> Result<()> {
        thread::occupy(|| self.drain_busy())
    }

    fn drain_busy(self) -> Result<()> {
        let shared = self.0.shared.get();
        let state = lock(&shared.state);
        let wanted = state.rounds.next();
        if state.store.is_empty() && self.dropped() == 0 && !state.rounds.is_running() {
            drop(state);
            // It takes no thread to close a buffer that has nothing to deliver.
            let reader = self.0.reader.try_lock().ok().filter(|_| self.0.closed.load(Relaxed));
            let unused = reader.map(|mut reader| std::mem::take(&mut *reader));
            lock(&shared.state).store.reclaim(0, if unused.is_some() { 0 } else { usize::MAX });
            thread::lend(|| tool_callback(|| drop(unused)));
            return Ok(());
        }
        self.schedule(state);
        let is_served = thread::current().role.get() == Role::Delivery
            || self.wait_for_round(wanted, |_| true).rounds.has_finished(wanted);
        if is_served { Ok(()) } else { Err(Error::Stalled) }
    }

    /// Waits for that round to finish, or for `must_wait` to be false.
    fn wait_for_round(
        self,
        round: u64,
        must_wait: impl Fn(&State) -> bool,
    ) -> MutexGuard<'static, State> {
        let must_wait = |state: &mut State| must_wait(state) && !state.rounds.has_finished(round);
        let (Shared { state, delivered, .. }, worker) =
            (self.0.shared.get(), self.callback_thread().id());
        let (mut state, is_served) = wait_for_worker(delivered, lock(state), worker, must_wait);
        if !is_served {
            state.given_up = round;
            warn_once!(
                "a buffer's callback is blocked, and its records are kept until it returns. It may need \
                 a lock that the waiting thread holds, such as the loader's"
            );
        }
        state
    }

    /// Delivers what is left, then drops the callback and frees the memory. Later records are dropped.
    pub fn close(self) {
        if !self.0.closed.swap(true, Relaxed) {
            // A callback that is blocked is dropped when it returns.
            let _ = self.drain();
            lock(&FREE_INDICES.get().0).push(self.0.local_index);
        }
    }

    fn schedule(self, mut state: MutexGuard<'_, State>) {
        if state.rounds.ask() {
            drop(state);
            self.callback_thread().schedule(self, None);
        }
    }

    fn callback_thread(self) -> CallbackThread {
        *self.0.thread.get().unwrap_or(&self.0.config.thread)
    }

    fn watermark_words(self) -> usize {
        let Buffer { watermark, bytes, .. } = self.0.config;
        if watermark > bytes { usize::MAX } else { watermark.div_ceil(8) }
    }

    /// Notes that `words` more were written, and returns how many more would reach the watermark.
    fn report(self, words: usize) -> usize {
        let mut state = lock(&self.0.shared.get().state);
        state.waiting_words += words;
        match self.watermark_words().saturating_sub(state.waiting_words) {
            0 => {
                self.schedule(state);
                self.watermark_words()
            }
            left => left,
        }
    }

    fn seal(self, chunk: Arc<Chunk>, unreported_words: usize) {
        let mut state = lock(&self.0.shared.get().state);
        state.store.seal(&chunk);
        state.waiting_words += unreported_words;
        // What was written after the close is counted as dropped by one more delivery.
        if self.0.closed.load(Relaxed) {
            self.schedule(state);
        }
    }

    /// A chunk with room for `words`, and the distance to the watermark; or nothing, if the `records`
    /// that were to be written are dropped.
    fn open(
        self,
        thread: &Thread,
        words: usize,
        order: Order,
        records: u64,
    ) -> Option<(Arc<Chunk>, usize)> {
        // A forked child has none until it writes.
        self.start_timer();
        let (inner, shared) = (self.0, self.0.shared.get());
        let is_full = |state: &State| state.store.sealed_words() >= inner.config.bytes.div_ceil(8);
        let mut state = lock(&shared.state);
        if inner.config.lossless {
            // A callback's own records may overfill the buffer: it cannot wait for itself.
            while is_full(&state)
                && state.given_up < state.rounds.next()
                && thread.role.get() != Role::Delivery
                && !inner.closed.load(Relaxed)
            {
                let wanted = state.rounds.next();
                self.schedule(state);
                state = self.wait_for_round(wanted, is_full);
            }
        }
        if inner.closed.load(Relaxed) || (!inner.config.lossless && is_full(&state)) {
            self.count_dropped(records);
            if self.watermark_words() != usize::MAX && !inner.closed.load(Relaxed) {
                self.schedule(state);
            }
            return None;
        }
        let until_watermark = self.watermark_words().saturating_sub(state.waiting_words);
        Some((state.store.open(words.max(inner.chunk_words), order), until_watermark))
    }

    /// Runs on the callback thread.
    fn deliver(self) {
        let shared = self.0.shared.get();
        let mut reader = self.lock_reader();
        let Reader { callback, extents, records, dropped } = &mut **reader;
        extents.clear();
        records.0.clear();
        let mut state = lock(&shared.state);
        let closing = self.0.closed.load(Relaxed);
        state.waiting_words = 0;
        state.store.snapshot(extents);
        let round = state.rounds.begin();
        drop(state);

        for (chunk, end) in extents.iter() {
            // SAFETY: the extent is a snapshot's, and the reader's lock is held.
            unsafe { chunk.take(*end, &mut records.0) };
        }
        let newly_dropped = std::mem::replace(dropped, self.dropped()) != *dropped;
        if newly_dropped || !records.0.is_empty() {
            let batch = Records::new(&records.0, *dropped);
            if callback.as_mut().and_then(|callback| tool_callback(|| callback(batch))).is_none() {
                *callback = None;
                self.count_dropped(records.0.len() as u64);
            }
        }
        extents.clear();
        records.0.clear();
        if closing {
            **reader = Reader::default();
        }

        let mut state = lock(&shared.state);
        let keep = if closing { 0 } else { self.0.config.bytes / 8 / self.0.chunk_words + 1 };
        state.store.reclaim(self.0.chunk_words, keep);
        state.rounds.finish(round);
        shared.delivered.notify_all();
    }

    /// After a fault in a delivery: it takes no more records, and nobody waits for it.
    fn abandon(self) {
        self.0.closed.store(true, Relaxed);
        let Shared { state, delivered, .. } = self.0.shared.get();
        let rounds = &mut lock(state).rounds;
        let round = rounds.begin();
        rounds.finish(round);
        delivered.notify_all();
    }

    /// In a child forked during a delivery, the callback's own state is half changed and stays locked.
    /// There, records are counted as dropped.
    fn lock_reader(self) -> Box<dyn std::ops::DerefMut<Target = Reader>> {
        if rocprof_os::fork::generation() == rocprof_os::fork::FIRST {
            return Box::new(lock(&self.0.reader));
        }
        match self.0.reader.try_lock() {
            Ok(reader) => Box::new(reader),
            Err(_) => {
                warn_once!(
                    "this process was forked during a buffer callback; that buffer's records are dropped here"
                );
                Box::new(Box::<Reader>::default())
            }
        }
    }
}
