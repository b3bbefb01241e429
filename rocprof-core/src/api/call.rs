//! A call's arguments and result, laid out as C tools expect them.

use std::ffi::{CStr, c_char};
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ptr;

use super::argument::{Arguments, Class, MOST_TEXTS, Value};
use super::{Function, functions};
use crate::buffer::BufferHandle;
use crate::context::Listeners;
use crate::record::{ApiRecord, CATEGORY_TRACING};
use crate::thread::Thread;
use crate::{Domain, Operation};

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
        match domain {
            Domain::HipRuntime | Domain::HipCompiler => Self { arguments: 88, result: 24 },
            Domain::HsaCore | Domain::HsaAmd | Domain::HsaImage | Domain::HsaFinalizer => {
                Self { arguments: 192, result: 8 }
            }
            _ => Self { arguments: 16, result: 8 },
        }
    }

    pub(crate) const fn size(self) -> usize {
        self.arguments + self.result
    }
}

/// What a callback is shown of a call: its size, the arguments, then the result.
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

    #[inline(always)]
    pub(crate) fn set_result<R: Copy>(&mut self, shape: Shape, result: R) {
        const { assert!(size_of::<R>() <= 24 && align_of::<R>() <= 8) };
        // SAFETY: no shape's arguments take more than 192 bytes, so the result fits.
        unsafe { self.unions.as_mut_ptr().byte_add(shape.arguments).cast::<R>().write(result) };
    }

    pub(crate) fn unions(&self) -> *const u8 {
        self.unions.as_ptr().cast()
    }
}

/// A whole range takes the arguments of the call that begins it.
fn function_of(operation: Operation) -> Option<&'static Function> {
    match operation.domain() {
        Domain::MarkerRange => {
            functions(Domain::Marker).get(*[0, 1, 3, 5].get(operation.number() as usize)?)
        }
        _ => operation.function(),
    }
}

pub(crate) fn has_parameters(operation: Operation) -> bool {
    function_of(operation).is_some_and(|function| !function.parameters.is_empty())
}

/// Bit n is set if word n of the operation's arguments is a string.
pub(crate) fn text_words(operation: Operation) -> u32 {
    function_of(operation).map_or(0, |function| function.text_words)
}

/// The arguments and result of a traced call.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    operation: Operation,
    unions: *const u8,
    lifetime: PhantomData<&'a [u8]>,
}

/// Views the `args` and `retval` members that begin at `arguments`, as the C interface lays them out.
///
/// # Safety
/// They must be those of `operation`, and they and their strings must live for `'a`.
pub unsafe fn view_call<'a>(operation: Operation, arguments: *const u8) -> Call<'a> {
    Call { operation, unions: arguments, lifetime: PhantomData }
}

impl<'a> Call<'a> {
    fn function(&self) -> Option<&'static Function> {
        function_of(self.operation)
    }

    fn bytes(&self) -> &'a [u8] {
        // SAFETY: `view_call` was promised both unions.
        unsafe {
            std::slice::from_raw_parts(self.unions, Shape::of(self.operation.domain()).size())
        }
    }

    /// The function that was called.
    pub fn operation(&self) -> Operation {
        self.operation
    }

    /// The arguments, in order.
    pub fn arguments(&self) -> Arguments<'a> {
        let parameters = self.function().map_or(&[][..], |function| function.parameters);
        Arguments { parameters: parameters.iter(), bytes: self.bytes(), end: 0 }
    }

    /// The argument for the parameter of that name.
    pub fn argument(&self, name: &str) -> Option<Value<'a>> {
        self.arguments().find(|argument| argument.name() == name).map(|argument| argument.value())
    }

    /// The first string argument: a marker's message, or the name that is being given or looked up.
    pub fn text(&self) -> Option<&'a CStr> {
        self.arguments().find_map(|argument| match argument.value() {
            Value::Text(text) => Some(text),
            _ => None,
        })
    }

    /// What the function returned. Before it has, this reads as zero.
    pub fn result(&self) -> Value<'a> {
        let class = self.function().map_or(Class::Void, |function| function.result);
        // SAFETY: the strings that these runtimes return are static.
        unsafe { class.read(&self.bytes()[Shape::of(self.operation.domain()).arguments..]) }
    }
}

impl std::fmt::Debug for Call<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let arguments: Vec<_> = self.arguments().collect();
        write!(formatter, "{:?}{arguments:?} -> {}", self.operation, self.result())
    }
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
    record: ApiRecord,
    listeners: &Listeners,
    payload: &Payload,
) {
    let (size, words) = (listeners.shape.size(), payload.unions().cast::<*const c_char>());
    let (mut text_words, mut lengths) = (listeners.text_words, [0; MOST_TEXTS]);
    let (mut texts, mut total) = (0, size_of::<ApiRecord>() + size);
    for word in set_bits(text_words) {
        // SAFETY: the word is in the union, and is null or a string that outlives the call.
        match unsafe {
            words.add(word).read().as_ref().map(|text| libc::strnlen(text, LONGEST_TEXT))
        } {
            None => text_words &= !(1 << word),
            Some(length) => {
                lengths[texts % MOST_TEXTS] = length;
                (texts, total) = (texts + 1, total + length + 1);
            }
        }
    }
    buffer.write_with(thread, CATEGORY_TRACING, record.kind, total, |start| {
        // SAFETY: `total` counts everything that is written, and `start` is aligned to a word.
        unsafe {
            start.cast::<ApiRecord>().write(record);
            let copied = start.add(size_of::<ApiRecord>());
            match size {
                // A marker's unions, too short to be worth a call.
                24 => ptr::copy_nonoverlapping(payload.unions(), copied, 24),
                _ => ptr::copy_nonoverlapping(payload.unions(), copied, size),
            }
            let mut next = copied.add(size);
            for (word, length) in set_bits(text_words).zip(&lengths) {
                let original = copied.cast::<*const u8>().add(word).replace(next);
                ptr::copy_nonoverlapping(original, next, *length);
                next.add(*length).write(0);
                next = next.add(length + 1);
            }
        }
    });
}
