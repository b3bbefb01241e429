//! What every record says: what happened, where and when.

use std::time::Duration;

use rocprof_schema::Operation;

use super::CorrelationId;

/// The answers of an [`Activity`]. Its times are equal if it is an instant.
#[derive(Debug)]
pub struct Facts {
    pub(super) operation: Operation,
    pub(super) correlation: CorrelationId,
    pub(super) thread_id: u64,
    pub(super) times: [u64; 2],
}

impl Facts {
    /// For an instant that has no ids.
    pub(super) fn instant(operation: impl Into<Operation>, thread_id: u64, at: u64) -> Self {
        let correlation = CorrelationId::default();
        Self { operation: operation.into(), correlation, thread_id, times: [at; 2] }
    }
}

/// Nobody else can name it, which seals [`Activity`].
pub trait HasFacts {
    fn facts(&self) -> Facts;
}

/// What all records of this crate share. [`Record::activity`](super::Record::activity) gives it for any.
pub trait Activity: HasFacts {
    /// What happened.
    fn operation(&self) -> Operation {
        self.facts().operation
    }

    /// Its ids, which are 0 where it has none.
    fn correlation(&self) -> CorrelationId {
        self.facts().correlation
    }

    /// The thread that began it, or 0 if it belongs to none.
    fn thread_id(&self) -> u64 {
        self.facts().thread_id
    }

    /// When it began, in nanoseconds of `CLOCK_BOOTTIME`.
    fn start(&self) -> u64 {
        self.facts().times[0]
    }

    /// When it ended. An instant ends when it begins.
    fn end(&self) -> u64 {
        self.facts().times[1]
    }

    /// From start to end.
    fn duration(&self) -> Duration {
        Duration::from_nanos(self.end().saturating_sub(self.start()))
    }
}

/// The methods of records that have the fields `head`, `correlation`, `thread_id`, `start` and `end`.
macro_rules! timed {
    ($($record:ty),*) => {$(
        impl $record {
            rocprof_schema::getters! {
                /// The thread that began it.
                thread_id: u64 = thread_id;
                /// When it began, in nanoseconds of `CLOCK_BOOTTIME`.
                start: u64 = start;
                /// When it ended, in nanoseconds of `CLOCK_BOOTTIME`.
                end: u64 = end;
            }

            /// From start to end.
            pub fn duration(&self) -> std::time::Duration {
                super::Activity::duration(self)
            }

            /// What was done.
            #[inline]
            pub fn operation(&self) -> rocprof_schema::Operation {
                self.head.operation.into()
            }

            /// The ids of the call that began it.
            #[inline]
            pub fn correlation(&self) -> super::CorrelationId {
                self.correlation.into()
            }

            #[inline]
            #[allow(dead_code, reason = "some are built with their ids")]
            pub(crate) fn with_ids(&self, ids: super::CorrelationId) -> Self {
                Self { correlation: ids.into(), ..*self }
            }

            #[inline]
            #[allow(dead_code, reason = "some know their times from the start")]
            pub(crate) fn with_times(self, [start, end]: [u64; 2]) -> Self {
                Self { start, end, ..self }
            }
        }

        impl super::activity::HasFacts for $record {
            #[inline]
            fn facts(&self) -> super::activity::Facts {
                let (operation, correlation) = (self.operation(), self.correlation());
                let (thread_id, times) = (self.thread_id, [self.start, self.end]);
                super::activity::Facts { operation, correlation, thread_id, times }
            }
        }
    )*};
}
pub(super) use timed;
