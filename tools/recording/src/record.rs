//! The kinds of record, and the tag of each.

use crate::definitions::*;
use crate::events::*;
use crate::wire::Wire;

/// A struct that a [`Writer`](crate::Writer) accepts: one for each variant of [`Record`].
pub trait Recordable<'a>: Wire<'a> {
    /// The first byte of its records.
    const TAG: u8;
}

macro_rules! records {
    ($($tag:literal $name:ident $(<$life:lifetime>)?,)*) => {
        /// One record, borrowed from a [`Reader`](crate::Reader).
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Record<'a> {
            $(#[doc = concat!("See [`", stringify!($name), "`].")] $name($name $(<$life>)?),)*
            /// A kind from a later version, with its tag.
            Unknown(u8),
        }

        #[cfg(test)]
        pub(crate) const TAGS: &[(u8, &str)] = &[$(($tag, stringify!($name))),*];

        $(impl<'a> Recordable<'a> for $name $(<$life>)? {
            const TAG: u8 = $tag;
        })*

        impl<'a> Record<'a> {
            /// Bytes after the known fields belong to a later version, and are ignored.
            #[inline(always)]
            pub(crate) fn decode(tag: u8, mut body: &'a [u8]) -> Option<Self> {
                match tag {
                    $($tag => Wire::take(&mut body).map(Self::$name),)*
                    _ => Some(Self::Unknown(tag)),
                }
            }
        }
    };
}

records! {
    1 Process,
    2 End,
    3 Loss,
    4 Notice,
    5 Agent,
    6 CodeObject,
    7 CodeBytes<'a>,
    8 Kernel,
    9 Operation,
    10 Label,
    11 Counter,
    12 ThreadTrace,
    13 CodeFile,
    14 Recovered,
    15 Unfinished,
    16 Retention,
    17 Stack,
    18 World,
    32 ApiCall<'a>,
    33 Marker<'a>,
    34 Dispatch<'a>,
    35 MemoryCopy,
    36 Allocation,
    37 Scratch,
    38 DispatchCounters<'a>,
    39 PcSample,
    40 OtherEvent<'a>,
    41 GraphNode,
    42 CallFacts,
}

impl<'a> Record<'a> {
    /// When it ended, if it is an event that has a time.
    #[doc(hidden)]
    pub fn end(&self) -> Option<u64> {
        match self {
            Self::ApiCall(ApiCall { end, .. }) | Self::Marker(Marker { end, .. }) => Some(*end),
            Self::Dispatch(Dispatch { activity, .. })
            | Self::MemoryCopy(MemoryCopy { activity, .. })
            | Self::Allocation(Allocation { activity, .. })
            | Self::Scratch(Scratch { activity, .. })
            | Self::OtherEvent(OtherEvent { activity, .. }) => Some(activity.end),
            Self::DispatchCounters(counters) => Some(counters.dispatch.activity.end),
            Self::PcSample(sample) => Some(sample.time),
            _ => None,
        }
    }

    /// Takes the first record off `bytes`, if it is whole, and gives it with its encoding.
    #[doc(hidden)]
    #[inline]
    pub fn split_off(bytes: &mut &'a [u8]) -> Option<(Self, &'a [u8])> {
        let word = u32::from_le_bytes(*bytes.first_chunk()?);
        let frame = bytes.split_off(..4 + (word >> 8) as usize)?;
        Some((Self::decode(word as u8, &frame[4..]).unwrap_or(Self::Unknown(word as u8)), frame))
    }
}
