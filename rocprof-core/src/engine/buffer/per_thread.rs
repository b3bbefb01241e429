//! The writing side of a buffer: each thread appends to a chunk of its own, with no lock.

use std::cell::{Cell, UnsafeCell};
use std::ptr;
use std::sync::Arc;

use super::BufferHandle;
use super::chunk::{Chunk, EntryHead, begin_entry, entry_words};
use super::store::Order;
use crate::engine::thread::{self, Thread};
use crate::record::RecordType;

/// A per-thread buffer: the chunk of one buffer that one thread appends to, and how far it is filled.
#[derive(Default)]
struct ThreadBuffer {
    buffer: Cell<Option<BufferHandle>>,
    /// Owned, from `Arc::into_raw`; null if there is none.
    chunk: Cell<*const Chunk>,
    position: Cell<usize>,
    capacity: Cell<usize>,
    /// The buffer has been told of the words before `reported`, and is told again at `report_at`.
    reported: Cell<usize>,
    report_at: Cell<usize>,
}

impl ThreadBuffer {
    #[inline(always)]
    fn has_room(&self, words: usize) -> bool {
        self.position.get() + words <= self.capacity.get()
    }

    fn leave(&self) {
        let chunk = self.chunk.replace(ptr::null());
        self.capacity.set(0);
        if let Some(buffer) = self.buffer.get().filter(|_| !chunk.is_null()) {
            // SAFETY: it owned this reference, and has just forgotten it.
            buffer.seal(unsafe { Arc::from_raw(chunk) }, self.position.get() - self.reported.get());
        }
    }

    #[cold]
    fn renew(
        &self,
        thread: &Thread,
        buffer: BufferHandle,
        order: Order,
        words: usize,
        records: u64,
    ) -> bool {
        self.leave();
        self.buffer.set(Some(buffer));
        let Some((chunk, until_watermark)) = buffer.open(thread, words, order, records) else {
            return false;
        };
        // Starting the delivery thread tells tools, whose own traced calls may have come here first.
        self.leave();
        self.position.set(0);
        self.reported.set(0);
        self.report_at.set(until_watermark);
        self.capacity.set(chunk.capacity());
        self.chunk.set(Arc::into_raw(chunk));
        true
    }

    #[cold]
    fn report(&self) {
        let (Some(buffer), position) = (self.buffer.get(), self.position.get()) else { return };
        let until_watermark = buffer.report(position - self.reported.replace(position));
        self.report_at.set(position.saturating_add(until_watermark));
    }
}

/// A thread's per-thread buffers: for each buffer, one for each [`Order`].
#[allow(clippy::vec_box, reason = "each must stay in place while the list grows")]
pub(crate) struct ThreadBuffers {
    all: UnsafeCell<Vec<Box<ThreadBuffer>>>,
    /// The address of the buffer that had the last record in [`Order::Any`], and this thread's part of it.
    latest_buffer: Cell<usize>,
    latest: Cell<*const ThreadBuffer>,
}

/// Not 0, which stands for a listener that has no buffer. So one comparison rules out both.
const NO_LATEST: usize = 1;

impl Default for ThreadBuffers {
    fn default() -> Self {
        let (all, latest) = Default::default();
        Self { all, latest_buffer: Cell::new(NO_LATEST), latest }
    }
}

#[inline(always)]
fn address(buffer: Option<BufferHandle>) -> usize {
    buffer.map_or(0, |buffer| ptr::from_ref(buffer.0).addr())
}

impl ThreadBuffers {
    /// One that has room for `words`, or none if the `records` are dropped.
    #[inline(always)]
    fn with_room(
        &self,
        thread: &Thread,
        buffer: Option<BufferHandle>,
        order: Order,
        words: usize,
        records: u64,
    ) -> Option<&ThreadBuffer> {
        if matches!(order, Order::Any) && self.latest_buffer.get() == address(buffer) {
            // SAFETY: it was set along with the buffer, and the entries of the list never move.
            let local = unsafe { &*self.latest.get() };
            if local.has_room(words) {
                return Some(local);
            }
        }
        self.find(thread, buffer, order, words, records)
    }

    #[cold]
    fn find(
        &self,
        thread: &Thread,
        buffer: Option<BufferHandle>,
        order: Order,
        words: usize,
        records: u64,
    ) -> Option<&ThreadBuffer> {
        let buffer = buffer?;
        // SAFETY: only this thread uses the list, no borrow of it outlives these lines, and its entries never move.
        let local = unsafe {
            let (buffers, index) = (&mut *self.all.get(), buffer.0.local_index + order as usize);
            if index >= buffers.len() {
                buffers.resize_with(index + 1, Box::default);
            }
            &*ptr::from_ref::<ThreadBuffer>(&buffers[index])
        };
        if local.buffer.get() != Some(buffer) || !local.has_room(words) {
            self.latest_buffer.set(NO_LATEST);
            local.renew(thread, buffer, order, words, records).then_some(())?;
        }
        if matches!(order, Order::Any) {
            self.latest_buffer.set(address(Some(buffer)));
            self.latest.set(local);
        }
        Some(local)
    }

    /// Forgets the chunks, which hold a parent process's records.
    pub(crate) fn abandon(&self) {
        // SAFETY: as in `find`.
        for local in unsafe { &*self.all.get() } {
            local.chunk.set(ptr::null());
            local.capacity.set(0);
        }
    }
}

impl Drop for ThreadBuffers {
    fn drop(&mut self) {
        self.all.get_mut().iter().for_each(|local| local.leave());
    }
}

impl BufferHandle {
    /// Lets `fill` write up to `words` words of entries, and publishes as many as it returns.
    #[inline(always)]
    fn append(
        buffer: Option<Self>,
        thread: &Thread,
        order: Order,
        words: usize,
        records: u64,
        fill: impl FnOnce(*mut u64) -> usize,
    ) {
        crate::engine::fault::chance(std::panic::Location::caller());
        let Some(local) = thread.buffers.with_room(thread, buffer, order, words, records) else {
            return;
        };
        // SAFETY: one with capacity owns a chunk.
        let chunk = unsafe { &*local.chunk.get() };
        let position = local.position.get();
        let position = position + fill(chunk.start().wrapping_add(position));
        local.position.set(position);
        chunk.publish(position);
        if position >= local.report_at.get() {
            local.report();
        }
    }

    #[inline(always)]
    fn write_one<R: Copy>(
        self,
        thread: &Thread,
        order: Order,
        category: u32,
        kind: u32,
        build: impl FnOnce() -> R,
    ) {
        const { assert!(align_of::<R>() <= 8) };
        let words = entry_words(size_of::<R>());
        Self::append(
            Some(self),
            thread,
            order,
            words,
            1,
            #[inline(always)]
            |at| {
                // SAFETY: room for the entry was reserved.
                unsafe {
                    begin_entry(at, category, kind, size_of::<R>()).cast::<R>().write(build())
                };
                words
            },
        );
    }

    #[inline(always)]
    pub(crate) fn write_on<R: Copy>(
        self,
        thread: &Thread,
        category: u32,
        kind: u32,
        build: impl FnOnce() -> R,
    ) {
        self.write_one(thread, Order::Any, category, kind, build);
    }

    /// The same for a record whose first two words are those of `head`, if there is a buffer.
    #[inline(always)]
    pub(crate) fn write_after<Rest: Copy>(
        buffer: Option<Self>,
        thread: &Thread,
        head: &EntryHead,
        build: impl FnOnce() -> Rest,
    ) {
        const { assert!(align_of::<Rest>() <= 8) };
        let words = entry_words(16 + size_of::<Rest>());
        Self::append(
            buffer,
            thread,
            Order::Any,
            words,
            1,
            #[inline(always)]
            |at| {
                // SAFETY: room for the entry was reserved.
                unsafe {
                    at.cast::<EntryHead>().write(*head);
                    at.add(3).cast::<Rest>().write(build());
                }
                words
            },
        );
    }

    /// Writes a record that no delivery will put before a record written earlier, by any thread.
    pub(crate) fn write_last<R: RecordType>(self, thread: &Thread, record: R) {
        self.write_one(thread, Order::Last, R::CATEGORY, R::KIND, || record);
    }

    /// Writes a record of `bytes` bytes, which `fill` puts at the aligned address that it is given.
    #[inline(always)]
    pub(crate) fn write_with(
        self,
        thread: &Thread,
        category: u32,
        kind: u32,
        bytes: usize,
        fill: impl FnOnce(*mut u8),
    ) {
        Self::append(Some(self), thread, Order::Any, entry_words(bytes), 1, |at| {
            // SAFETY: room for the entry was reserved.
            fill(unsafe { begin_entry(at, category, kind, bytes) });
            entry_words(bytes)
        });
    }

    /// Writes one record of a service's.
    #[inline]
    pub fn write<R: RecordType>(self, record: R) {
        let thread = thread::current();
        thread.while_busy(true, || self.write_on(thread, R::CATEGORY, R::KIND, || record));
    }

    /// Writes `first` and then all of `rest` in one reservation: they are delivered together and in
    /// order, or dropped together.
    #[inline]
    pub fn write_group<F: RecordType, R: RecordType>(self, first: F, rest: &[R]) {
        let words = entry_words(size_of::<F>()) + rest.len() * entry_words(size_of::<R>());
        let (thread, records) = (thread::current(), 1 + rest.len() as u64);
        let fill = |at| {
            let mut cursor = Cursor(at);
            // SAFETY: room for all these entries was reserved.
            unsafe {
                cursor.push(first);
                rest.iter().for_each(|record| cursor.push(*record));
            }
            words
        };
        thread.while_busy(true, || {
            Self::append(Some(self), thread, Order::Any, words, records, fill)
        });
    }
}

struct Cursor(*mut u64);

impl Cursor {
    /// # Safety
    /// There must be room for the entry.
    #[inline(always)]
    unsafe fn push<R: RecordType>(&mut self, record: R) {
        const { assert!(align_of::<R>() <= 8) };
        // SAFETY: the caller vouches for the room.
        unsafe {
            begin_entry(self.0, R::CATEGORY, R::KIND, size_of::<R>()).cast::<R>().write(record);
            self.0 = self.0.add(entry_words(size_of::<R>()));
        }
    }
}
