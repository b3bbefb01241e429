//! Reading the arguments and the result of a traced call.

use std::ffi::{CStr, c_char};
use std::fmt;

use super::c_text;

macro_rules! classes {
    ($($class:ident = $passed:ty;)*) => {
        /// How a value is passed and shown.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(super) enum Class { $($class),* }

        /// For each class, a type that C passes in the same way.
        pub(crate) mod passed {
            #[derive(Clone, Copy)]
            #[repr(C)]
            pub(crate) struct Struct<T>(T);
            $(pub(crate) type $class = $passed;)*
        }

        impl Class {
            const fn size_and_alignment(self) -> (usize, usize) {
                match self { $(Self::$class => (size_of::<passed::$class>(), align_of::<passed::$class>())),* }
            }
        }
    };
}

classes! {
    Void = ();
    U8 = u8;
    U16 = u16;
    U32 = u32;
    I32 = u32;
    U64 = u64;
    I64 = u64;
    F32 = f32;
    Address = u64;
    Text = u64;
    Location = Struct<[u32; 2]>;
    Dim3 = Struct<[u32; 3]>;
    Extent = Struct<[u64; 3]>;
    PitchedPointer = Struct<[u64; 4]>;
    ChannelFormat = Struct<[u32; 5]>;
    IpcHandle = Struct<[u8; 64]>;
    Directives = Struct<[u64; 18]>;
}

pub(super) struct Parameter {
    /// Ends in a zero byte, as does `c_type`.
    pub(super) name: &'static str,
    pub(super) c_type: &'static str,
    pub(super) class: Class,
}

/// No function takes more strings than this.
pub(super) const MOST_TEXTS: usize = 4;

/// Which words of the C struct of these parameters are strings.
pub(super) const fn text_words(mut classes: &[Class]) -> u32 {
    let (mut words, mut end) = (0u32, 0);
    while let [class, rest @ ..] = classes {
        let start = class.place_after(&mut end).start;
        if matches!(class, Class::Text) {
            words |= 1 << (start / 8);
        }
        classes = rest;
    }
    assert!(words.count_ones() as usize <= MOST_TEXTS);
    words
}

impl Class {
    const fn place_after(self, end: &mut usize) -> std::ops::Range<usize> {
        let (size, alignment) = self.size_and_alignment();
        let start = (*end + alignment - 1) & !(alignment - 1);
        *end = start + size;
        start..*end
    }

    /// # Safety
    /// If the class is `Text`, the bytes must hold null or a string that lives for `'a`.
    pub(super) unsafe fn read<'a>(self, bytes: &'a [u8]) -> Value<'a> {
        let bytes = bytes.get(..self.size_and_alignment().0).unwrap_or_default();
        let number =
            |part: &[u8]| part.iter().rev().fold(0, |value, byte| value << 8 | u64::from(*byte));
        let word = number(bytes);
        match self {
            Self::Void => Value::Nothing,
            Self::U8 | Self::U16 | Self::U32 | Self::U64 => Value::Unsigned(word),
            Self::I32 => Value::Signed((word as i32).into()),
            Self::I64 => Value::Signed(word as i64),
            Self::F32 => Value::Float(f32::from_bits(word as u32).into()),
            Self::Text if word != 0 => {
                // SAFETY: the caller vouches for the string.
                Value::Text(unsafe { CStr::from_ptr(word as *const c_char) })
            }
            Self::Address | Self::Text => Value::Address(word),
            Self::Dim3 | Self::Extent => {
                let mut parts = bytes.chunks((bytes.len() / 3).max(1)).map(number);
                Value::Dimensions([(); 3].map(|()| parts.next().unwrap_or(0)))
            }
            _ => Value::Bytes(bytes),
        }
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
        self.parameter.name.trim_end_matches('\0')
    }

    /// The parameter's name, for C.
    pub fn c_name(&self) -> &'static CStr {
        c_text(self.parameter.name)
    }

    /// The parameter's type as C spells it.
    pub fn c_type(&self) -> &'static CStr {
        c_text(self.parameter.c_type)
    }

    /// The argument as it was passed.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The argument's value.
    pub fn value(&self) -> Value<'a> {
        // SAFETY: arguments come only from a `Call`, whose strings live as long as it does.
        unsafe { self.parameter.class.read(self.bytes) }
    }
}

impl fmt::Debug for Argument<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}={}", self.name(), self.value())
    }
}

/// The arguments of a traced call, in order.
#[derive(Clone)]
pub struct Arguments<'a> {
    pub(super) parameters: std::slice::Iter<'static, Parameter>,
    pub(super) bytes: &'a [u8],
    pub(super) end: usize,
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
