//! A running wave of the traced unit, and its instructions that are not settled yet.

use std::collections::VecDeque;

use super::follow::{Cursor, Follower};
use super::graph::Place;
use super::{Architecture, Category, Executed, Sink, Wave, timing};
use crate::{Class, Pc};

/// How many instructions may queue behind one that awaits a token, before we give up on it.
const PATIENCE: usize = 64;

/// An instruction as its tokens describe it.
#[derive(Clone, Copy)]
pub(super) struct Issued {
    /// When the wave was first reported ready for it; `time` if it did not stall.
    pub ready: u64,
    pub time: u64,
    pub done: u64,
    pub category: Category,
    pub role: Role,
    /// Where the wave went on, if the stream says so.
    pub leads_to: Option<Pc>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Plain,
    /// A token with the new address follows.
    Jump,
    /// gfx11's `s_barrier`.
    Barrier,
    /// `s_endpgm`.
    End,
}

impl Issued {
    fn awaits_address(&self) -> bool {
        self.role == Role::Jump && self.leads_to.is_none()
    }
}

pub(super) struct Lane {
    pub wave: Wave,
    pub queue: VecDeque<Issued>,
    /// Since when the wave has been ready without issuing.
    pub ready: Option<u64>,
    /// The trap handler is running. Its instructions are not the program's.
    pub in_handler: bool,
    /// The wave's end was seen, and the lane is kept only for a late address.
    pub ended: bool,
    cursor: Cursor,
    previous_end: Option<u64>,
    /// The latest end so far: on RDNA, executions overlap.
    busy_until: u64,
}

impl Lane {
    pub(super) fn new(wave: Wave, place: Place) -> Self {
        Self {
            queue: VecDeque::new(),
            ready: None,
            in_handler: false,
            ended: false,
            cursor: Cursor::new(place),
            previous_end: None,
            busy_until: wave.begin,
            wave,
        }
    }

    #[inline]
    pub(super) fn issue(&mut self, time: u64, cycles: u64, category: Category, role: Role) {
        let ready = self.ready.take().unwrap_or(time);
        if !self.in_handler {
            let done = time + cycles;
            self.queue.push_back(Issued { ready, time, done, category, role, leads_to: None });
        }
    }

    pub(super) fn enter_handler(&mut self, time: u64) {
        self.queue.retain(|issued| issued.category != Category::Unknown);
        self.issue(time, 1, Category::Trap, Role::Jump);
        self.in_handler = true;
    }

    pub(super) fn leave_handler(&mut self, time: u64) {
        self.in_handler = false;
        if let Some(trap) = self.queue.back_mut().filter(|last| last.category == Category::Trap) {
            trap.done = trap.done.max(time);
        }
    }

    pub(super) fn awaits_address(&self) -> bool {
        self.queue.iter().any(Issued::awaits_address)
    }

    pub(super) fn continue_at(&mut self, pc: Pc, follower: &mut Follower) {
        if self.in_handler {
            return;
        }
        let jump = self.queue.iter().position(Issued::awaits_address);
        match jump.or(self.queue.len().checked_sub(1)) {
            Some(index) => self.queue[index].leads_to = Some(pc),
            None => self.cursor = Cursor::new(follower.graph.enter(Some(pc))),
        }
    }

    /// Accounts for `s_endpgm`: a message on gfx9, and on RDNA only the wave's end.
    pub(super) fn end(&mut self, time: u64, architecture: Architecture, follower: &Follower) {
        self.ended = true;
        self.wave.end = time;
        if architecture == Architecture::Gfx9 {
            let is_end =
                |last: &&mut Issued| matches!(last.category, Category::Message | Category::Unknown);
            if let Some(last) = self.queue.back_mut().filter(is_end) {
                (last.category, last.role) = (Category::Message, Role::End);
            }
        } else if !self.queue.is_empty()
            || follower.graph.class_at(self.cursor.place) == Some(Class::End)
        {
            // A wave that left no token is on an engine that traces no instructions.
            self.issue(time, 0, Category::Message, Role::End);
        }
    }

    /// Hands over the instructions whose successor is known.
    #[inline]
    pub(super) fn settle(&mut self, arch: Architecture, with: &mut Follower, to: &mut impl Sink) {
        while let Some(second) = self.queue.get(1) {
            let first = &self.queue[0];
            let open = first.category == Category::Unknown
                || second.category == Category::Unknown
                || first.awaits_address();
            if open && self.queue.len() <= PATIENCE {
                return;
            }
            self.retire(arch, with, to);
        }
    }

    pub(super) fn finish(
        mut self,
        architecture: Architecture,
        follower: &mut Follower,
        sink: &mut impl Sink,
    ) -> Wave {
        while !self.queue.is_empty() {
            self.retire(architecture, follower, sink);
        }
        if !self.ended {
            self.wave.complete = false;
            self.wave.end = self.busy_until;
        }
        self.wave.end = self.wave.end.max(self.wave.begin);
        self.wave
    }

    #[inline]
    fn retire(&mut self, arch: Architecture, follower: &mut Follower, sink: &mut impl Sink) {
        let Some(mut issued) = self.queue.pop_front() else { return };
        if issued.role == Role::End && self.cursor.place == Place::Finished {
            return;
        }
        if arch == Architecture::Gfx9
            && let Some(next) = self.queue.front_mut()
            && follower.are_crossed(self.cursor.place, issued.category, next.category)
        {
            std::mem::swap(&mut issued.category, &mut next.category);
        }
        let id = follower.step(&mut self.cursor, &issued);
        let node = id.map(|id| follower.graph.node(id));
        let span = match arch {
            Architecture::Gfx9 => self.span_gfx9(&mut issued, node.map(|node| node.class)),
            _ => timing::rdna(&issued, self.previous_end, self.queue.front()),
        };
        let cycles = |cycles: u64| u32::try_from(cycles).unwrap_or(u32::MAX);
        let executed = Executed {
            pc: node.map(|node| node.pc),
            category: issued.category,
            time: span.start,
            stall: cycles(span.stall),
            duration: cycles(span.end - span.start),
            idle: cycles(span.start.saturating_sub(self.busy_until)),
        };
        self.previous_end = Some(span.end);
        self.busy_until = self.busy_until.max(span.end);
        sink.instruction(&mut self.wave, executed, id);
    }

    #[inline]
    fn span_gfx9(&mut self, issued: &mut Issued, class: Option<Class>) -> timing::Span {
        // Without the code, a message that a wait follows is taken for a barrier: nearly all are.
        if issued.category == Category::Message
            && matches!(class, Some(Class::Barrier) | None)
            && let Some(release) =
                self.queue.pop_front_if(|next| next.category == Category::Immediate)
        {
            issued.category = Category::Immediate;
            return timing::gfx9_barrier(issued, &release);
        }
        let span = timing::gfx9(issued, self.previous_end, self.queue.front());
        match class {
            Some(Class::ScaledMatrix) => {
                timing::with_scale_load(span, self.busy_until, self.queue.front())
            }
            _ => span,
        }
    }
}
