//! The text of one event. Its keys are known when we are compiled, which `serde_json` cannot make use of.

use anyhow::Result;
use serde::Serialize;

/// Adds members to the open object. A value is an integer, `{ members }`, or `= anything that serializes`.
macro_rules! members {
    ($text:ident;) => {};
    ($text:ident; $key:ident: { $($inner:tt)* } $(, $($rest:tt)*)?) => {
        $text.raw(concat!('"', stringify!($key), "\":{"));
        members!($text; $($inner)*);
        $text.close();
        $(members!($text; $($rest)*);)?
    };
    ($text:ident; $key:ident: = $value:expr $(, $($rest:tt)*)?) => {
        $text.raw(concat!('"', stringify!($key), "\":"));
        $text.value($value)?;
        $text.raw(",");
        $(members!($text; $($rest)*);)?
    };
    ($text:ident; $key:ident: $value:expr $(, $($rest:tt)*)?) => {
        $text.raw(concat!('"', stringify!($key), "\":"));
        $text.integer($value);
        $(members!($text; $($rest)*);)?
    };
}

/// Each member is followed by a comma, which closing its object takes back.
#[derive(Default)]
pub(super) struct Text(pub(super) Vec<u8>);

impl Text {
    #[inline(always)]
    pub(super) fn raw(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }

    #[inline(always)]
    pub(super) fn integer(&mut self, number: impl Into<u64>) {
        match number.into() {
            digit @ ..10 => self.0.extend_from_slice(&[b'0' + digit as u8, b',']),
            number => self.long_integer(number),
        }
    }

    fn long_integer(&mut self, number: u64) {
        self.raw(itoa::Buffer::new().format(number));
        self.0.push(b',');
    }

    pub(super) fn value(&mut self, value: impl Serialize) -> Result<()> {
        Ok(serde_json::to_writer(&mut self.0, &value)?)
    }

    #[inline(always)]
    pub(super) fn close(&mut self) {
        self.0.pop_if(|last| *last == b',');
        self.0.extend_from_slice(b"},");
    }
}
