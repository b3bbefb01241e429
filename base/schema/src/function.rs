//! What each function of a runtime's table takes and returns.

use std::ffi::CStr;
use std::ops::Range;

macro_rules! classes {
    ($($class:ident = $passed:ty;)*) => {
        /// How a value is passed and shown.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs, reason = "the names say it all")]
        pub enum Class { $($class),* }

        /// For each class, a type that C passes in the same way.
        #[allow(missing_docs, reason = "the names say it all")]
        pub mod passed {
            #[derive(Clone, Copy, Debug)]
            #[repr(C)]
            pub struct Struct<T>(T);
            $(pub type $class = $passed;)*
        }

        impl Class {
            /// In bytes.
            pub const fn size_and_alignment(self) -> (usize, usize) {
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
    UniqueId = Struct<[u8; 128]>;
    Directives = Struct<[u64; 18]>;
}

impl Class {
    /// Where C puts it in a struct whose earlier members end at `end`, which is moved on.
    pub const fn place_after(self, end: &mut usize) -> Range<usize> {
        let (size, alignment) = self.size_and_alignment();
        let start = end.next_multiple_of(alignment);
        *end = start + size;
        start..*end
    }
}

/// No function takes more strings than this.
pub const MOST_TEXTS: usize = 4;

/// One slot of a runtime's table.
#[derive(Debug)]
pub struct Function {
    /// As in the runtime's header.
    pub name: &'static CStr,
    /// In order.
    pub parameters: &'static [Parameter],
    /// What it returns.
    pub result: Class,
}

/// One parameter of a function.
#[derive(Debug)]
pub struct Parameter {
    /// As in the runtime's header.
    pub name: &'static CStr,
    /// As C spells it.
    pub c_type: &'static CStr,
    /// How it is passed.
    pub class: Class,
}

impl Function {
    /// Bit n is set if word n of the C struct of its parameters is a string.
    pub fn text_words(&self) -> u32 {
        let mut end = 0;
        let places =
            self.parameters.iter().map(|each| (each.class, each.class.place_after(&mut end)));
        let texts = places.filter(|(class, _)| *class == Class::Text).take(MOST_TEXTS);
        texts.fold(0, |words, (_, place)| words | 1 << (place.start / 8))
    }
}

/// The text before the first zero byte, which it must have.
pub const fn c_text(terminated: &'static str) -> &'static CStr {
    match CStr::from_bytes_until_nul(terminated.as_bytes()) {
        Ok(text) => text,
        Err(_) => c"",
    }
}

/// Describes the functions of a generated table, which is called with this macro's name.
macro_rules! describe {
    ($($number:literal $name:ident($($parameter:ident: $class:ident $c_type:literal),*) -> $result:ident;)*) => {{
        use $crate::function::{Class, Function, Parameter, c_text};
        &[$(Function {
            name: c_text(concat!(stringify!($name), "\0")),
            parameters: &[$(Parameter {
                name: c_text(concat!(stringify!($parameter), "\0")),
                c_type: c_text(concat!($c_type, "\0")),
                class: Class::$class,
            }),*],
            result: Class::$result,
        }),*]
    }};
}
pub(crate) use describe;
