//! Records as they lie in a buffer, and the way from there to their types.
#![allow(unsafe_code)]

use std::ffi::c_void;

use super::Record;

pub(crate) const CATEGORY_TRACING: u32 = 1;

/// A type that is stored in buffers under a category and kind of the C interface.
///
/// # Safety
/// No other type may be written under the same category and kind. Both must be below 65,536.
pub unsafe trait RecordType: Copy + Send + 'static {
    /// A `rocprofiler_buffer_category_t`.
    const CATEGORY: u32;
    /// The kind within that category.
    const KIND: u32;
}

/// A record that is read through the crate of the service that wrote it.
// It has the layout of `rocprofiler_record_header_t`.
#[derive(Debug)]
#[repr(C)]
pub struct RawRecord {
    pub(super) category: u32,
    pub(super) kind: u32,
    pub(super) payload: *mut c_void,
}

impl RawRecord {
    pub(crate) fn new(category: u32, kind: u32, payload: *mut c_void) -> Self {
        Self { category, kind, payload }
    }

    /// The length of the record, trailing data included, which its buffer keeps just before it.
    #[inline]
    pub(super) fn length(&self) -> usize {
        // SAFETY: only a buffer makes these, and the payload lives as long as the header.
        (unsafe { self.payload.cast::<u64>().sub(1).read() } >> 32) as usize
    }
}

/// The record, if it is a `T`.
#[inline]
pub fn record_as<T: RecordType>(raw: &RawRecord) -> Option<&T> {
    // SAFETY: category and kind name one type, and the payload lives as long as the header.
    (raw.category == T::CATEGORY && raw.kind == T::KIND).then(|| unsafe { &*raw.payload.cast() })
}

/// The headers of a delivery, as the C interface lays them out.
pub fn headers(records: Records<'_>) -> &[RawRecord] {
    records.raw
}

/// The records of one delivery. Each thread's records are in the order in which it wrote them.
#[derive(Clone, Copy, Debug)]
pub struct Records<'a> {
    raw: &'a [RawRecord],
    dropped: u64,
}

impl<'a> Records<'a> {
    pub(crate) fn new(raw: &'a [RawRecord], dropped: u64) -> Self {
        Self { raw, dropped }
    }

    /// How many there are. A delivery that only reports drops has none.
    pub fn len(&self) -> usize {
        self.raw.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.raw.is_empty()
    }

    /// How many records the buffer has dropped since it was created.
    pub fn dropped(&self) -> u64 {
        self.dropped
    }

    /// The typed views.
    #[inline]
    pub fn iter(&self) -> RecordIter<'a> {
        RecordIter(self.raw.iter())
    }
}

impl<'a> IntoIterator for Records<'a> {
    type Item = Record<'a>;
    type IntoIter = RecordIter<'a>;

    #[inline]
    fn into_iter(self) -> RecordIter<'a> {
        self.iter()
    }
}

/// Goes through [`Records`].
#[derive(Clone, Debug)]
pub struct RecordIter<'a>(std::slice::Iter<'a, RawRecord>);

impl<'a> Iterator for RecordIter<'a> {
    type Item = Record<'a>;

    #[inline]
    fn next(&mut self) -> Option<Record<'a>> {
        self.0.next().map(Record::of)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}
