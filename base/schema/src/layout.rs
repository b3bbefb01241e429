//! Where the members of the C interface's structs lie, and the macros that hold ours to that.
//!
//! Each module here is a struct without its `rocprofiler_` prefix. It has the struct's `SIZE`, and the
//! offset of each member under that member's name.
#![allow(missing_docs, non_snake_case, non_upper_case_globals, reason = "the names are C's")]

macro_rules! layouts {
    ($($name:ident $size:literal { $($member:ident $offset:literal),* })*) => {
        $(pub mod $name {
            pub const SIZE: usize = $size;
            $(pub const $member: usize = $offset;)*
        })*
    };
}

include!("generated/layouts.rs");

/// A struct that begins with one of the C interface's.
pub trait CLayout {
    /// The size of that part.
    const C_SIZE: u64;
}

/// Declares a struct that begins with one of the C interface's, and fails to compile unless each
/// `field: Type = member` lies where C has that member. What only Rust needs follows a `+`.
///
/// Fields are visible in their crate. A documented one gets a public method of its name.
#[doc(hidden)]
#[macro_export]
macro_rules! c_struct {
    ($(
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident = $c_struct:ident {
            $($($(#[doc = $doc:literal])+ pub)? $field:ident: $type:ty $(= $member:ident)?,)*
        } $(+ {
            $($($(#[doc = $own_doc:literal])+ pub)? $own_field:ident: $own_type:ty,)*
        })?
    )*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug)]
        #[repr(C)]
        $visibility struct $name {
            $(pub(crate) $field: $type,)*
            $($(pub(crate) $own_field: $own_type,)*)?
        }

        impl $name {
            $($($(#[doc = $doc])+ #[inline] pub fn $field(&self) -> $type { self.$field })?)*
            $($($($(#[doc = $own_doc])+ #[inline] pub fn $own_field(&self) -> $own_type { self.$own_field })?)*)?
        }

        const _: () = {
            use $crate::layout::$c_struct as c;
            $($(assert!(std::mem::offset_of!($name, $field) == c::$member);)?)*
            assert!([$($(std::mem::offset_of!($name, $own_field),)*)? size_of::<$name>()][0] == c::SIZE);

            #[doc(hidden)]
            impl $crate::layout::CLayout for $name {
                const C_SIZE: u64 = c::SIZE as u64;
            }
        };
    )*};
}

/// Public methods that return a field as it is.
#[doc(hidden)]
#[macro_export]
macro_rules! getters {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $($field:ident).+;)*) => {
        $($(#[$doc])* #[inline] pub fn $name(&self) -> $type { self.$($field).+ })*
    };
}
