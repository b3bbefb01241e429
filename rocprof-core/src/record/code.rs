//! Records of code being loaded and unloaded. The C interface has callbacks for these, but no records.

use super::{CATEGORY_TRACING, Record, RecordType, Shown};
use crate::code::{CodeObjectData, KernelData};
use crate::{CodeObject, Domain, Kernel};

macro_rules! code_record {
    ($(#[$doc:meta])* $record:ident, $variant:ident, $offset:literal, $field:ident: $type:ty, $for_c:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $record {
            pub(crate) $field: $type,
            pub(crate) loaded: bool,
            pub(crate) timestamp: u64,
        }

        // SAFETY: the kind is this type's alone.
        unsafe impl RecordType for $record {
            const CATEGORY: u32 = CATEGORY_TRACING;
            const KIND: u32 = Domain::CodeObject.buffer_kind() + $offset;
        }

        impl $record {
            getters! {
                /// What was loaded or unloaded.
                $field: $type = $field;
                /// True for loading, false for unloading.
                is_load: bool = loaded;
                /// When the context was told, in nanoseconds of `CLOCK_BOOTTIME`.
                timestamp: u64 = timestamp;
            }
        }

        impl Shown for $record {
            type ForC = $for_c;

            fn for_c(&self) -> $for_c {
                self.$field.for_c()
            }

            fn view(&self) -> Record<'_> {
                Record::$variant(self)
            }
        }
    };
}

code_record! {
    /// A code object loaded or unloaded.
    CodeObjectRecord, CodeObject, 0, code_object: CodeObject, CodeObjectData
}

code_record! {
    /// A kernel loaded or unloaded.
    KernelRecord, Kernel, 1, kernel: Kernel, KernelData
}
