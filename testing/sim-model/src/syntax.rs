//! The pieces that every textual setting is made of.

use std::str::FromStr;
use std::time::Duration;

/// A setting that could not be understood.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{found}` is not {expected}")]
pub struct ParseError {
    found: String,
    expected: String,
}

impl ParseError {
    pub(crate) fn new(found: &str, expected: impl Into<String>) -> Self {
        Self { found: found.trim().to_owned(), expected: expected.into() }
    }
}

/// Declares an enum whose values have names, in any letter case.
macro_rules! named {
    ($(#[$doc:meta])* $type:ident, $what:literal { $($(#[$value_doc:meta])* $value:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$value_doc])* $value,)*
        }

        impl $type {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$value),*];

            /// The name used on the command line and in the environment.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$value => $name,)*
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::ParseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let found = Self::ALL.iter().find(|value| value.name().eq_ignore_ascii_case(text.trim()));
                found.copied().ok_or_else(|| {
                    $crate::ParseError::new(text, format!("{} ({})", $what, [$($name),*].join(", ")))
                })
            }
        }
    };
}
pub(crate) use named;

/// Splits `key=value` into the key in lower case and the value, which may be empty.
pub(crate) fn key_and_value(text: &str) -> (String, &str) {
    let (key, value) = text.split_once('=').unwrap_or((text, ""));
    (key.trim().to_ascii_lowercase(), value.trim())
}

pub(crate) fn duration(text: &str) -> Result<Duration, ParseError> {
    humantime::parse_duration(text)
        .map_err(|_| ParseError::new(text, "a duration such as 250us or 3ms"))
}

pub(crate) fn number<T: FromStr>(text: &str) -> Result<T, ParseError> {
    text.trim().parse().map_err(|_| ParseError::new(text, "a whole number in range"))
}

/// Parses every item of a list; blank ones are skipped.
pub(crate) fn list<T: FromStr<Err = ParseError>>(
    text: &str,
    separator: char,
) -> Result<Vec<T>, ParseError> {
    text.split(separator).filter(|item| !item.trim().is_empty()).map(str::parse).collect()
}
