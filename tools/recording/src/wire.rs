//! How values become bytes: little-endian, unpadded, in the order of declaration.

/// A value with an encoding. It cannot be named outside the crate, which seals `Recordable`.
#[allow(unreachable_pub)]
pub trait Wire<'a>: Sized {
    fn size(&self) -> usize;
    /// Fills the first `size()` bytes of `out` and moves past them.
    fn put(&self, out: &mut &mut [u8]);
    fn take(input: &mut &'a [u8]) -> Option<Self>;
}

#[inline]
fn put_bytes(bytes: &[u8], out: &mut &mut [u8]) {
    if let Some(head) = out.split_off_mut(..bytes.len()) {
        head.copy_from_slice(bytes);
    }
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl<'a> Wire<'a> for $number {
            #[inline]
            fn size(&self) -> usize {
                size_of::<Self>()
            }
            #[inline]
            fn put(&self, out: &mut &mut [u8]) {
                put_bytes(&self.to_le_bytes(), out);
            }
            #[inline]
            fn take(input: &mut &'a [u8]) -> Option<Self> {
                let (head, rest) = input.split_first_chunk()?;
                *input = rest;
                Some(Self::from_le_bytes(*head))
            }
        }
    )*};
}
numbers!(u8, u16, u32, u64, i64, f64);

impl<'a> Wire<'a> for bool {
    #[inline]
    fn size(&self) -> usize {
        1
    }
    #[inline]
    fn put(&self, out: &mut &mut [u8]) {
        u8::from(*self).put(out);
    }
    #[inline]
    fn take(input: &mut &'a [u8]) -> Option<Self> {
        u8::take(input)?.try_into().ok()
    }
}

impl<'a> Wire<'a> for &'a [u8] {
    #[inline]
    fn size(&self) -> usize {
        4 + self.len()
    }
    #[inline]
    fn put(&self, out: &mut &mut [u8]) {
        (self.len() as u32).put(out);
        put_bytes(self, out);
    }
    #[inline]
    fn take(input: &mut &'a [u8]) -> Option<Self> {
        let length = u32::take(input)?;
        input.split_off(..length as usize)
    }
}

impl<'a> Wire<'a> for String {
    fn size(&self) -> usize {
        self.as_bytes().size()
    }
    fn put(&self, out: &mut &mut [u8]) {
        self.as_bytes().put(out);
    }
    fn take(input: &mut &'a [u8]) -> Option<Self> {
        Some(Self::from_utf8_lossy(Wire::take(input)?).into_owned())
    }
}

impl<'a, T: Wire<'a>> Wire<'a> for Option<T> {
    #[inline]
    fn size(&self) -> usize {
        1 + self.as_ref().map_or(0, T::size)
    }
    #[inline]
    fn put(&self, out: &mut &mut [u8]) {
        self.is_some().put(out);
        if let Some(value) = self {
            value.put(out);
        }
    }
    #[inline(always)]
    fn take(input: &mut &'a [u8]) -> Option<Self> {
        if bool::take(input)? { T::take(input).map(Some) } else { Some(None) }
    }
}

impl<'a, T: Wire<'a>> Wire<'a> for Vec<T> {
    #[inline]
    fn size(&self) -> usize {
        4 + self.iter().map(T::size).sum::<usize>()
    }
    #[inline]
    fn put(&self, out: &mut &mut [u8]) {
        (self.len() as u32).put(out);
        self.iter().for_each(|item| item.put(out));
    }
    fn take(input: &mut &'a [u8]) -> Option<Self> {
        // Grown item by item, so that a false count reserves nothing.
        (0..u32::take(input)?).map(|_| T::take(input)).collect()
    }
}

impl<'a, T: Wire<'a> + Copy + Default, const N: usize> Wire<'a> for [T; N] {
    #[inline]
    fn size(&self) -> usize {
        self.iter().map(T::size).sum()
    }
    #[inline]
    fn put(&self, out: &mut &mut [u8]) {
        for item in self {
            item.put(out);
        }
    }
    #[inline(always)]
    fn take(input: &mut &'a [u8]) -> Option<Self> {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = T::take(input)?;
        }
        Some(items)
    }
}

/// Declares structs whose encoding is their fields, in order.
macro_rules! structs {
    ($(
        $(#[$attribute:meta])*
        pub struct $name:ident $(<$life:lifetime>)? {
            $($(#[$doc:meta])* pub $field:ident: $type:ty,)*
        }
    )*) => {
    #[cfg(test)]
    pub(crate) const STRUCTS: &[(&str, &[&str])] =
        &[$((stringify!($name), &[$(concat!(stringify!($field), " ", stringify!($type))),*])),*];
    $(
        $(#[$attribute])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct $name $(<$life>)? {
            $($(#[$doc])* pub $field: $type,)*
        }

        impl<'a> $crate::wire::Wire<'a> for $name $(<$life>)? {
            #[inline]
            fn size(&self) -> usize {
                0 $(+ $crate::wire::Wire::size(&self.$field))*
            }
            #[inline(always)]
            fn put(&self, out: &mut &mut [u8]) {
                $($crate::wire::Wire::put(&self.$field, out);)*
            }
            #[inline(always)]
            fn take(input: &mut &'a [u8]) -> Option<Self> {
                Some(Self { $($field: $crate::wire::Wire::take(input)?,)* })
            }
        }
    )*};
}

/// Declares enums that are encoded as one byte.
macro_rules! enums {
    ($(
        $(#[$attribute:meta])*
        pub enum $name:ident {
            $($(#[$doc:meta])* $variant:ident = $value:literal,)*
        }
    )*) => {
    #[cfg(test)]
    pub(crate) const ENUMS: &[(&str, &[&str])] =
        &[$((stringify!($name), &[$(concat!(stringify!($variant), " ", $value)),*])),*];
    $(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum $name {
            $($(#[$doc])* $variant = $value,)*
        }

        impl $name {
            /// The value with this number. `as u8` goes the other way.
            #[doc(hidden)]
            #[inline]
            pub fn from_number(number: u8) -> Option<Self> {
                match number {
                    $($value => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }

        impl<'a> $crate::wire::Wire<'a> for $name {
            #[inline]
            fn size(&self) -> usize {
                1
            }
            #[inline]
            fn put(&self, out: &mut &mut [u8]) {
                $crate::wire::Wire::put(&(*self as u8), out);
            }
            #[inline]
            fn take(input: &mut &'a [u8]) -> Option<Self> {
                Self::from_number(<u8 as $crate::wire::Wire>::take(input)?)
            }
        }
    )*};
}

pub(crate) use enums;
pub(crate) use structs;
