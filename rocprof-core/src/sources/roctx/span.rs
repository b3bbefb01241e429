//! One operation of [`Domain::MarkerRange`], which may begin in one call and end in another.

use std::ffi::{CStr, CString};
use std::mem::MaybeUninit;

use rocprof_schema::Domain;

use super::table::Text;
use crate::engine::api::{Payload, Shape};
use crate::engine::context::Listeners;
use crate::engine::correlation;
use crate::engine::event::Phase;
use crate::engine::scope::{Attendees, Origin, Scope};
use crate::engine::thread::Thread;

const SHAPE: Shape = Shape::of(Domain::MarkerRange);

pub(super) struct Span {
    listeners: &'static Listeners,
    origin: Origin,
    attendees: Attendees,
    argument: u64,
    /// What the call that began it returned.
    pub(super) result: u64,
    start: u64,
    /// What the argument points to: the program may reuse its string long before the range ends.
    _message: Option<CString>,
}

impl Span {
    /// Begins an operation whose argument is a message.
    ///
    /// # Safety
    /// `message` must be null or a string.
    pub(super) unsafe fn begin(
        thread: &Thread,
        listeners: &'static Listeners,
        id: u64,
        message: Text,
    ) -> Self {
        // SAFETY: the caller vouches for the string.
        let message = (!message.is_null()).then(|| unsafe { CStr::from_ptr(message) }.to_owned());
        let argument = message.as_ref().map_or(0, |copy| copy.as_ptr() as u64);
        Self { _message: message, ..Self::begin_with(thread, listeners, id, argument) }
    }

    /// Begins an operation whose argument is not looked at.
    #[inline]
    pub(super) fn begin_with(
        thread: &Thread,
        listeners: &'static Listeners,
        id: u64,
        argument: u64,
    ) -> Self {
        let attendees = listeners.attendees();
        correlation::identify(thread, id, &attendees);
        let scope = Scope::open(thread, listeners.operation, &attendees);
        scope.notify(Phase::Enter, Payload::new(&mut MaybeUninit::uninit(), SHAPE, argument));
        scope.refresh_external_ids();
        Self {
            listeners,
            origin: scope.origin,
            start: thread.clock.now(),
            attendees,
            argument,
            result: 0,
            _message: None,
        }
    }

    pub(super) fn end(&self, thread: &Thread) {
        // Another thread's clock may be a little behind.
        let end = thread.clock.now().max(self.start);
        let scope = Scope { thread, origin: self.origin, attendees: &self.attendees };
        let mut place = MaybeUninit::uninit();
        let payload = Payload::new(&mut place, SHAPE, self.argument);
        payload.set_result(SHAPE, self.result);
        scope.notify(Phase::Exit, payload);
        scope.record_call(self.listeners, [self.start, end], Some(payload));
    }
}
