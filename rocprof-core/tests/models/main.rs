//! loom models: the product's own concurrent structures, on loom's atomics and locks.
#![allow(unsafe_code)]

mod buffer;
mod doorbell;

mod record {
    /// A record is only its kind here.
    pub(crate) struct RawRecord(pub(crate) u32);

    impl RawRecord {
        pub(crate) fn new(_category: u32, kind: u32, _payload: *mut std::ffi::c_void) -> Self {
            Self(kind)
        }
    }
}
