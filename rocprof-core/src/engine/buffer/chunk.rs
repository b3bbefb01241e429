//! A block of records that one thread appends to while another reads.
//!
//! An entry is one word, holding its category, kind and length, followed by the record.

use std::cell::UnsafeCell;
use std::mem::MaybeUninit;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::atomic::{AtomicBool, AtomicUsize};
use crate::record::RawRecord;

/// The words taken by an entry whose record has `bytes` bytes.
pub(super) const fn entry_words(bytes: usize) -> usize {
    (8 + bytes + 7) >> 3
}

const fn first_word(category: u32, kind: u32, bytes: usize) -> u64 {
    (bytes as u64) << 32 | (kind as u16 as u64) << 16 | category as u16 as u64
}

/// An entry's first word, and the size, kind and operation with which its record begins.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct EntryHead(u64, u64, u32, u32);

impl EntryHead {
    pub(crate) const fn new(category: u32, kind: u32, operation: u32, bytes: usize) -> Self {
        Self(first_word(category, kind, bytes), bytes as u64, kind, operation)
    }
}

/// Writes an entry's first word, and returns where its record goes.
///
/// # Safety
/// `at` must be writable.
#[inline(always)]
pub(super) unsafe fn begin_entry(at: *mut u64, category: u32, kind: u32, bytes: usize) -> *mut u8 {
    // SAFETY: the caller vouches for the word.
    unsafe {
        at.write(first_word(category, kind, bytes));
        at.add(1).cast()
    }
}

/// Aligned so that two writers never share a cache line.
#[repr(align(128))]
pub(super) struct Chunk {
    words: Box<[UnsafeCell<MaybeUninit<u64>>]>,
    /// The writer has finished this many words.
    published: AtomicUsize,
    /// The reader has taken this many.
    consumed: AtomicUsize,
    /// The writer has left for good.
    sealed: AtomicBool,
}

// SAFETY: the writer touches only words past `published`, and the reader only words before it.
unsafe impl Sync for Chunk {}

impl Chunk {
    pub(super) fn new(words: usize) -> Self {
        // SAFETY: the elements may be uninitialized.
        let words = unsafe { Box::new_uninit_slice(words).assume_init() };
        Self {
            words,
            published: AtomicUsize::new(0),
            consumed: AtomicUsize::new(0),
            sealed: AtomicBool::new(false),
        }
    }

    pub(super) fn capacity(&self) -> usize {
        self.words.len()
    }

    #[inline(always)]
    pub(super) fn start(&self) -> *mut u64 {
        UnsafeCell::raw_get(self.words.as_ptr()).cast()
    }

    #[inline(always)]
    pub(super) fn publish(&self, words: usize) {
        self.published.store(words, Release);
    }

    pub(super) fn published(&self) -> usize {
        self.published.load(Acquire)
    }

    pub(super) fn seal(&self) {
        self.sealed.store(true, Release);
    }

    /// Whether nothing more will ever be read from it.
    pub(super) fn is_spent(&self) -> bool {
        self.sealed.load(Acquire) && self.consumed.load(Relaxed) == self.published()
    }

    /// Makes a spent chunk empty.
    pub(super) fn reset(&self) {
        self.published.store(0, Relaxed);
        self.consumed.store(0, Relaxed);
        self.sealed.store(false, Relaxed);
    }

    /// Takes the unread entries before `end`.
    ///
    /// # Safety
    /// `end` must have come from [`Self::published`], and there must be only one reader.
    pub(super) unsafe fn take(&self, end: usize, records: &mut Vec<RawRecord>) {
        let mut position = self.consumed.load(Relaxed);
        while position < end {
            // SAFETY: an entry begins here, and all of it is published.
            let (word, record) =
                unsafe { (self.start().add(position).read(), self.start().add(position + 1)) };
            records.push(RawRecord::new(
                u32::from(word as u16),
                u32::from((word >> 16) as u16),
                record.cast(),
            ));
            position += entry_words((word >> 32) as usize);
        }
        self.consumed.store(end, Relaxed);
    }
}
