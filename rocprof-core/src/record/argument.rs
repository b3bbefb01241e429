//! Reading the arguments and the result of a traced call.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char};
use std::fmt;
use std::marker::PhantomData;

use rocprof_schema::Operation;
use rocprof_schema::function::{Class, Parameter};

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
    /// The arguments' union and the result's.
    fn unions(&self) -> (&'a [u8], &'a [u8]) {
        let Some(api) = self.operation.domain().kind().api() else { return (&[], &[]) };
        // SAFETY: `view_call` was promised both unions.
        let bytes = unsafe { std::slice::from_raw_parts(self.unions, api.union_bytes()) };
        bytes.split_at(api.argument_bytes)
    }

    /// The function that was called.
    pub fn operation(&self) -> Operation {
        self.operation
    }

    /// The arguments, in order.
    pub fn arguments(&self) -> Arguments<'a> {
        let parameters = self.operation.function().map_or(&[][..], |function| function.parameters);
        Arguments { parameters: parameters.iter(), bytes: self.unions().0, end: 0 }
    }

    /// The argument for the parameter of that name.
    pub fn argument(&self, name: &str) -> Option<Value<'a>> {
        self.arguments().find(|argument| argument.name() == name).map(|argument| argument.value())
    }

    /// The same, if it is a number or an address. A negative one wraps.
    pub(crate) fn word(&self, name: &str) -> Option<u64> {
        match self.argument(name)? {
            Value::Signed(number) => Some(number as u64),
            Value::Unsigned(number) | Value::Address(number) => Some(number),
            _ => None,
        }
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
        let class = self.operation.function().map_or(Class::Void, |function| function.result);
        // SAFETY: `view_call` was promised the strings.
        unsafe { read(class, self.unions().1) }
    }
}

impl std::fmt::Debug for Call<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let arguments: Vec<_> = self.arguments().collect();
        write!(formatter, "{:?}{arguments:?} -> {}", self.operation, self.result())
    }
}

/// # Safety
/// If the class is `Text`, the bytes must hold null or a string that lives for `'a`.
unsafe fn read<'a>(class: Class, bytes: &'a [u8]) -> Value<'a> {
    let bytes = bytes.get(..class.size_and_alignment().0).unwrap_or_default();
    let number =
        |part: &[u8]| part.iter().rev().fold(0, |value, byte| value << 8 | u64::from(*byte));
    let word = number(bytes);
    match class {
        Class::Void => Value::Nothing,
        Class::U8 | Class::U16 | Class::U32 | Class::U64 => Value::Unsigned(word),
        Class::I32 => Value::Signed((word as i32).into()),
        Class::I64 => Value::Signed(word as i64),
        Class::F32 => Value::Float(f32::from_bits(word as u32).into()),
        Class::Text if word != 0 => {
            // SAFETY: the caller vouches for the string.
            Value::Text(unsafe { CStr::from_ptr(word as *const c_char) })
        }
        Class::Address | Class::Text => Value::Address(word),
        Class::Dim3 | Class::Extent => {
            let mut parts = bytes.chunks((bytes.len() / 3).max(1)).map(number);
            Value::Dimensions([(); 3].map(|()| parts.next().unwrap_or(0)))
        }
        Class::Location
        | Class::PitchedPointer
        | Class::ChannelFormat
        | Class::IpcHandle
        | Class::UniqueId
        | Class::Directives => Value::Bytes(bytes),
    }
}

/// The value of an argument or a result.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// The result of a function that returns `void`.
    Nothing,
    /// A signed integer, enumerator or status.
    Signed(i64),
    /// An unsigned integer.
    Unsigned(u64),
    /// A floating-point number.
    Float(f64),
    /// A pointer or handle. A null string is address 0.
    Address(u64),
    /// A string.
    Text(&'a CStr),
    /// An extent in x, y and z.
    Dimensions([u64; 3]),
    /// Any other struct.
    Bytes(&'a [u8]),
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => Ok(()),
            Self::Signed(value) => write!(formatter, "{value}"),
            Self::Unsigned(value) => write!(formatter, "{value}"),
            Self::Float(value) => write!(formatter, "{value}"),
            Self::Address(value) => write!(formatter, "{value:#x}"),
            Self::Text(text) => formatter.write_str(&text.to_string_lossy()),
            Self::Dimensions([x, y, z]) => write!(formatter, "{{x={x}, y={y}, z={z}}}"),
            Self::Bytes(bytes) => bytes.iter().try_for_each(|byte| write!(formatter, "{byte:02x}")),
        }
    }
}

/// One argument of a traced call.
#[derive(Clone, Copy)]
pub struct Argument<'a> {
    parameter: &'static Parameter,
    bytes: &'a [u8],
}

impl<'a> Argument<'a> {
    /// The parameter's name in the runtime's header.
    pub fn name(&self) -> &'static str {
        self.parameter.name.to_str().unwrap_or_default()
    }

    /// The parameter's name, for C.
    pub fn c_name(&self) -> &'static CStr {
        self.parameter.name
    }

    /// The parameter's type as C spells it.
    pub fn c_type(&self) -> &'static CStr {
        self.parameter.c_type
    }

    /// The argument as it was passed.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The argument's value.
    pub fn value(&self) -> Value<'a> {
        // SAFETY: arguments come only from a `Call`, whose strings live as long as it does.
        unsafe { read(self.parameter.class, self.bytes) }
    }
}

rocprof_schema::debug_as!(Argument<'_>, |it| "{}={}", it.name(), it.value());

/// The arguments of a traced call, in order.
#[derive(Clone)]
pub struct Arguments<'a> {
    parameters: std::slice::Iter<'static, Parameter>,
    bytes: &'a [u8],
    end: usize,
}

impl<'a> Iterator for Arguments<'a> {
    type Item = Argument<'a>;

    fn next(&mut self) -> Option<Argument<'a>> {
        let parameter = self.parameters.next()?;
        Some(Argument {
            parameter,
            bytes: self.bytes.get(parameter.class.place_after(&mut self.end))?,
        })
    }
}
