//! A call's arguments and result, laid out as C tools expect them.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::ptr;

use rocprof_schema::function::{Class, MOST_TEXTS};
use rocprof_schema::{Domain, Operation};

use crate::engine::buffer::BufferHandle;
use crate::engine::loss::CUT;
use crate::engine::thread::Thread;
use crate::record::call::ApiRecord;
use crate::record::{CATEGORY_TRACING, Call, view_call};

/// Strings longer than this are cut when they are copied into a buffer.
const LONGEST_TEXT: usize = 1 << 16;

/// The sizes, in bytes, of the two unions in a family's payload.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    arguments: usize,
    result: usize,
}

impl Shape {
    pub(crate) const fn of(domain: Domain) -> Self {
        match domain.kind().api() {
            Some(api) => Self { arguments: api.argument_bytes, result: api.result_bytes },
            None => Self { arguments: 0, result: 0 },
        }
    }

    pub(crate) const fn size(self) -> usize {
        self.arguments + self.result
    }

    /// The size and kind of a record that goes before a call's arguments. C has such a kind for few domains.
    pub(crate) fn record_with_arguments(domain: Domain) -> (u64, u32) {
        let (plain, whole) =
            (size_of::<ApiRecord>(), size_of::<ApiRecord>() + Self::of(domain).size());
        let kind = domain.kind().with_arguments;
        kind.map_or((plain as u64, domain.buffer_kind()), |kind| (whole as u64, kind))
    }
}

// Each family must fit in a `Payload`.
const _: () = {
    let mut rest = Domain::ALL;
    while let [domain, later @ ..] = rest {
        assert!(Shape::of(*domain).arguments <= 192 && Shape::of(*domain).size() <= 200);
        rest = later;
    }
};

/// What a callback is shown of a call: its size, the arguments, then the result.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Payload {
    size: u64,
    /// Room for the largest result after the largest arguments.
    unions: [MaybeUninit<u64>; 27],
}

impl Payload {
    /// Builds one in `place`, since moving it would cost more than making it. `arguments` must be the
    /// C struct of the function's parameters.
    #[inline(always)]
    pub(crate) fn new<A: Copy>(
        place: &mut MaybeUninit<Self>,
        shape: Shape,
        arguments: A,
    ) -> &mut Self {
        const { assert!(size_of::<A>() <= 192 && align_of::<A>() <= 8) };
        let payload = place.as_mut_ptr();
        // SAFETY: size and alignment were just checked. All that anyone may read of this shape is set.
        unsafe {
            (&raw mut (*payload).size).write(8 + shape.size() as u64);
            let unions = (&raw mut (*payload).unions).cast::<u64>();
            unions.write_bytes(0, 3);
            if shape.size() > 24 {
                unions.add(3).write_bytes(0, 22);
            }
            unions.cast::<A>().write(arguments);
            &mut *payload
        }
    }

    /// A copy of another library's, whose union of arguments may have another size.
    ///
    /// # Safety
    /// `other` must be the payload of a call of that shape's family.
    pub(crate) unsafe fn copy(
        place: &mut MaybeUninit<Self>,
        shape: Shape,
        other: *const u64,
    ) -> &mut Self {
        let payload = Self::new(place, shape, ());
        // SAFETY: it states its size, ends with the result, and no more than our own shape is written.
        unsafe {
            let arguments = (other.read() as usize).saturating_sub(8 + shape.result);
            let (from, to) = (other.add(1).cast::<u8>(), payload.unions.as_mut_ptr().cast::<u8>());
            to.copy_from(from, arguments.min(shape.arguments));
            to.add(shape.arguments).copy_from(from.add(arguments), shape.result);
        }
        payload
    }

    #[inline(always)]
    pub(crate) fn set_result<R: Copy>(&mut self, shape: Shape, result: R) {
        const { assert!(size_of::<R>() <= 24 && align_of::<R>() <= 8) };
        // SAFETY: no shape's arguments take more than 192 bytes, so the result fits.
        unsafe { self.unions.as_mut_ptr().byte_add(shape.arguments).cast::<R>().write(result) };
    }

    /// Its arguments and result. It must have been made for `operation`.
    pub(crate) fn call(&self, operation: Operation) -> Call<'_> {
        // SAFETY: its strings are those of a call that is in progress.
        unsafe { view_call(operation, self.unions()) }
    }

    /// Replaces the arguments of the C type `c_type` with the first bytes of what `new` makes of each.
    pub(crate) fn replace(
        &mut self,
        operation: Operation,
        c_type: &CStr,
        mut new: impl FnMut(u64) -> u64,
    ) {
        let mut end = 0;
        for parameter in operation.function().into_iter().flat_map(|it| it.parameters) {
            let place = parameter.class.place_after(&mut end);
            if parameter.c_type == c_type {
                let (mut word, length) = ([0; 8], place.len().min(8));
                // SAFETY: the argument lies there, and has been set.
                unsafe {
                    let start = self.unions.as_mut_ptr().cast::<u8>().add(place.start);
                    start.copy_to(word.as_mut_ptr(), length);
                    start.copy_from(new(u64::from_le_bytes(word)).to_le_bytes().as_ptr(), length);
                }
            }
        }
    }

    pub(crate) fn unions(&self) -> *const u8 {
        self.unions.as_ptr().cast()
    }
}

/// Bit n is set if word n of the operation's unions is a string. A result that is one may not outlive
/// the code that it names.
pub(crate) fn text_words(operation: Operation) -> u32 {
    let result_word = Shape::of(operation.domain()).arguments / 8;
    let result = |class| u32::from(class == Class::Text) << result_word;
    operation.function().map_or(0, |function| function.text_words() | result(function.result))
}

/// The positions of the bits that are set.
#[inline(always)]
fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Writes `record` followed by the call's unions and copies of its strings, at which they then point.
#[inline(always)]
pub(crate) fn write_record(
    thread: &Thread,
    buffer: BufferHandle,
    kind: u32,
    record: impl FnOnce() -> ApiRecord,
    (shape, mut text_words): (Shape, u32),
    payload: &Payload,
) {
    let (size, words) = (shape.size(), payload.unions().cast::<*const c_char>());
    let mut lengths = [0; MOST_TEXTS];
    let (mut texts, mut total) = (0, size_of::<ApiRecord>() + size);
    for word in set_bits(text_words) {
        // SAFETY: the word is in the union, and is null or a string that outlives the call.
        match unsafe {
            words.add(word).read().as_ref().map(|text| libc::strnlen(text, LONGEST_TEXT))
        } {
            None => text_words &= !(1 << word),
            Some(length) => {
                // SAFETY: the string has that many bytes, and at least its terminator after them.
                let next = unsafe { words.add(word).read().add(length).read() };
                if next != 0 {
                    CUT.note();
                }
                lengths[texts % MOST_TEXTS] = length;
                (texts, total) = (texts + 1, total + length + 1);
            }
        }
    }
    buffer.write_with(
        thread,
        CATEGORY_TRACING,
        kind,
        total,
        #[inline(always)]
        |start| {
            // SAFETY: `total` counts everything that is written, and `start` is aligned to a word.
            unsafe {
                start.cast::<ApiRecord>().write(record());
                let copied = start.add(size_of::<ApiRecord>());
                ptr::copy_nonoverlapping(payload.unions(), copied, size);
                let mut next = copied.add(size);
                for (word, length) in set_bits(text_words).zip(&lengths) {
                    let original = copied.cast::<*const u8>().add(word).replace(next);
                    ptr::copy_nonoverlapping(original, next, *length);
                    next.add(*length).write(0);
                    next = next.add(length + 1);
                }
            }
        },
    );
}
