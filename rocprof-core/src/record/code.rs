//! Records of code being loaded and unloaded. The C interface has callbacks for these, but no records.

use rocprof_schema::{CodeObjectOperation, getters};

use super::Shown;
use super::activity::{Facts, HasFacts};
use crate::code::{CodeObject, Kernel};

/// When and where a context is told of code.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Telling {
    pub(crate) is_load: bool,
    pub(crate) thread_id: u64,
    pub(crate) timestamp: u64,
}

macro_rules! code_records {
    ($($(#[$doc:meta])* $record:ident, $operation:ident, $field:ident: $type:ty;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $record {
            pub(crate) $field: $type,
            pub(crate) telling: Telling,
        }

        impl $record {
            getters! {
                /// What was loaded or unloaded.
                $field: $type = $field;
                /// True for loading, false for unloading.
                is_load: bool = telling.is_load;
                /// When the context was told, in nanoseconds of `CLOCK_BOOTTIME`.
                timestamp: u64 = telling.timestamp;
            }
        }

        impl HasFacts for $record {
            fn facts(&self) -> Facts {
                Facts::instant(CodeObjectOperation::$operation, self.telling.thread_id, self.timestamp())
            }
        }

        impl Shown for $record {
            fn for_c(&self) -> impl Sized {
                self.$field.for_c()
            }
        }
    )*};
}

code_records! {
    /// A code object loaded or unloaded.
    CodeObjectRecord, Object, code_object: CodeObject;
    /// A kernel loaded or unloaded.
    KernelRecord, Kernel, kernel: Kernel;
}
