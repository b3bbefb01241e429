//! The driver's requests and structs as its headers have them: `linux` for the one in Linux, and `amd` for
//! what AMD's own adds or lays out differently.
//!
//! Each struct is a module, with its `SIZE` and the bytes of each member.
#![allow(missing_docs, non_upper_case_globals, reason = "the names are C's")]

macro_rules! driver {
    ($driver:ident { $($request:ident $number:literal),* }
     $($name:ident $size:literal { $($member:ident $start:literal $end:literal),* })*) => {
        pub mod $driver {
            $(pub const $request: u8 = $number;)*
            $(pub mod $name {
                pub const SIZE: usize = $size;
                $(pub const $member: std::ops::Range<usize> = $start..$end;)*
            })*
        }
    };
}

include!("../generated/kfd.rs");

/// Declares the start of one of the driver's structs, and fails to compile unless each
/// `field: Type = member + member` has the very bytes of those members.
#[doc(hidden)]
#[macro_export]
macro_rules! kfd_struct {
    ($name:ident = $driver:ident::$c_struct:ident {
        $($field:ident: $type:ty = $first:ident $(+ $last:ident)?,)*
    }) => {
        #[derive(Clone, Copy, Default, PartialEq)]
        #[repr(C)]
        pub(crate) struct $name {
            $(pub(crate) $field: $type),*
        }

        const _: () = {
            use $crate::kfd::layout::$driver::$c_struct as c;
            $(
                let start = std::mem::offset_of!($name, $field);
                let end = [$(c::$last.end,)? c::$first.end][0];
                assert!(start == c::$first.start && start + size_of::<$type>() == end);
            )*
        };
    };
}
