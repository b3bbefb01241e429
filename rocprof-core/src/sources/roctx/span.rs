//! One operation of [`Domain::MarkerRange`], which may begin in one call and end in another.

use std::mem::MaybeUninit;

use rocprof_os::fork;
use rocprof_schema::Domain;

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
    /// A range that is open at a fork is the parent's.
    generation: u64,
}

impl Span {
    /// If the argument is a message, it must last until the end.
    #[inline]
    pub(super) fn begin(
        thread: &Thread,
        listeners: &'static Listeners,
        id: u64,
        argument: u64,
    ) -> Self {
        let attendees = listeners.attendees();
        correlation::identify(thread, id, &attendees);
        let scope = Scope::open(thread, listeners.operation, &attendees);
        scope.notify_within_guard(
            Phase::Enter,
            Payload::new(&mut MaybeUninit::uninit(), SHAPE, argument),
        );
        scope.refresh_external_ids();
        Self {
            listeners,
            origin: scope.origin,
            start: thread.clock.now(),
            attendees,
            argument,
            result: 0,
            generation: fork::generation(),
        }
    }

    pub(super) fn end(&self, thread: &Thread) {
        if !fork::is_current(self.generation) {
            return;
        }
        // Another thread's clock may be a little behind.
        let end = thread.clock.now().max(self.start);
        let scope = Scope { thread, origin: self.origin, attendees: &self.attendees };
        let mut place = MaybeUninit::uninit();
        let payload = Payload::new(&mut place, SHAPE, self.argument);
        payload.set_result(SHAPE, self.result);
        scope.notify_within_guard(Phase::Exit, payload);
        scope.record_call(self.listeners, [self.start, end], Some(payload));
    }
}
