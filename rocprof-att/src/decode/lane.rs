//! A running wave of the traced unit, and its instructions that are not settled yet.

use super::follow::{Cursor, Follower};
use super::graph::Place;
use super::{Architecture, Category, Executed, Sink, Wave, timing};
use crate::{Class, Pc};

/// How many instructions are settled in one go, which is much faster than one by one.
const BATCH: usize = 32;
/// How many may queue behind one that awaits a token, before we give up on that token.
const PATIENCE: usize = 4 * BATCH;

const NOT_READY: u64 = u64::MAX;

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
    pub queue: Vec<Issued>,
    /// No instruction before this one in the queue lacks its category.
    categorised: usize,
    /// Since when the wave has been ready without issuing, or `NOT_READY`.
    pub ready: u64,
    /// The trap handler is running. Its instructions are not the program's.
    pub in_handler: bool,
    /// The wave's end was seen, and the lane is kept only for a late address.
    pub ended: bool,
    progress: Progress,
}

/// How far the settled instructions have taken a wave.
struct Progress {
    cursor: Cursor,
    previous_end: Option<u64>,
    /// The latest end so far: on RDNA, executions overlap.
    busy_until: u64,
}

impl Lane {
    pub(super) fn new(wave: Wave, place: Place) -> Self {
        Self {
            queue: Vec::new(),
            categorised: 0,
            ready: NOT_READY,
            in_handler: false,
            ended: false,
            progress: Progress {
                cursor: Cursor::new(place),
                previous_end: None,
                busy_until: wave.begin,
            },
            wave,
        }
    }

    #[inline]
    pub(super) fn issue(&mut self, time: u64, cycles: u64, category: Category, role: Role) {
        let ready = std::mem::replace(&mut self.ready, NOT_READY).min(time);
        if !self.in_handler {
            let done = time + cycles;
            self.queue.push(Issued { ready, time, done, category, role, leads_to: None });
        }
    }

    /// The place in the queue of the oldest instruction that lacks its category.
    #[inline]
    pub(super) fn uncategorised(&mut self) -> Option<usize> {
        while self.queue.get(self.categorised)?.category != Category::Unknown {
            self.categorised += 1;
        }
        Some(self.categorised)
    }

    pub(super) fn enter_handler(&mut self, time: u64) {
        self.queue.retain(|issued| issued.category != Category::Unknown);
        self.issue(time, 1, Category::Trap, Role::Jump);
        self.in_handler = true;
    }

    pub(super) fn leave_handler(&mut self, time: u64) {
        self.in_handler = false;
        if let Some(trap) = self.queue.last_mut().filter(|last| last.category == Category::Trap) {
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
            None => self.progress.cursor = Cursor::new(follower.graph.enter(Some(pc))),
        }
    }

    /// Accounts for `s_endpgm`: a message on gfx9, and on RDNA only the wave's end.
    pub(super) fn end(&mut self, time: u64, architecture: Architecture, follower: &Follower) {
        self.ended = true;
        self.wave.end = time;
        if architecture == Architecture::Gfx9 {
            let is_end =
                |last: &&mut Issued| matches!(last.category, Category::Message | Category::Unknown);
            if let Some(last) = self.queue.last_mut().filter(is_end) {
                (last.category, last.role) = (Category::Message, Role::End);
            }
        } else if !self.queue.is_empty()
            || follower.graph.class_at(self.progress.cursor.place) == Some(Class::End)
        {
            // A wave that left no token is on an engine that traces no instructions.
            self.issue(time, 0, Category::Message, Role::End);
        }
    }

    #[inline]
    pub(super) fn has_batch(&self) -> bool {
        self.queue.len() >= BATCH
    }

    /// Hands over the instructions whose own tokens, and whose successor's, have all arrived.
    pub(super) fn settle(&mut self, arch: Architecture, with: &mut Follower, to: &mut impl Sink) {
        let categorised = self.uncategorised().unwrap_or(self.queue.len());
        let mut settled = &self.queue[..categorised.saturating_sub(1)];
        if with.header.omits_barrier_waits {
            // Whose the first of several immediates is shows only in what follows the last.
            let other = settled.iter().rposition(|issued| issued.category != Category::Immediate);
            settled = &settled[..other.map_or(0, |last| last + 1)];
        }
        let count = match settled.iter().position(Issued::awaits_address) {
            _ if self.queue.len() > PATIENCE => BATCH,
            open => open.unwrap_or(settled.len()),
        };
        self.retire(count, arch, with, to);
    }

    pub(super) fn finish(
        mut self,
        architecture: Architecture,
        follower: &mut Follower,
        sink: &mut impl Sink,
    ) -> Wave {
        self.retire(self.queue.len(), architecture, follower, sink);
        if !self.ended {
            self.wave.complete = false;
            self.wave.end = self.progress.busy_until;
        }
        self.wave.end = self.wave.end.max(self.wave.begin);
        self.wave
    }

    fn retire(
        &mut self,
        count: usize,
        arch: Architecture,
        follower: &mut Follower,
        sink: &mut impl Sink,
    ) {
        let progress = &mut self.progress;
        let mut done = 0;
        while done < count {
            let [issued, later @ ..] = &mut self.queue[done..] else { break };
            done += 1;
            if issued.role == Role::End && progress.cursor.place == Place::Finished {
                continue;
            }
            let id = follower.step(&mut progress.cursor, issued, later);
            let node = id.map(|id| follower.graph.node(id));
            let (class, next) = (node.map(|node| node.class), later.first());
            let span = if arch != Architecture::Gfx9 {
                timing::rdna(issued, progress.previous_end, next)
            } else if let Some(release) = next.filter(|next| is_gfx9_barrier(class, issued, next)) {
                done += 1;
                issued.category = Category::Immediate;
                timing::gfx9_barrier(issued, release)
            } else {
                let span = timing::gfx9(issued, progress.previous_end, next);
                match class {
                    Some(Class::ScaledMatrix) => {
                        timing::with_scale_load(span, progress.busy_until, next)
                    }
                    _ => span,
                }
            };
            let cycles = |cycles: u64| u32::try_from(cycles).unwrap_or(u32::MAX);
            let executed = Executed {
                pc: node.map(|node| node.pc),
                category: issued.category,
                time: span.start,
                stall: cycles(span.stall),
                duration: cycles(span.end - span.start),
                idle: cycles(span.start.saturating_sub(progress.busy_until)),
            };
            progress.previous_end = Some(span.end);
            progress.busy_until = progress.busy_until.max(span.end);
            sink.instruction(&mut self.wave, executed, id);
        }
        self.queue.drain(..done);
        self.categorised = self.categorised.saturating_sub(done);
    }
}

/// Without the code, a message that a wait follows is taken for a barrier: nearly all are.
#[inline]
fn is_gfx9_barrier(class: Option<Class>, first: &Issued, second: &Issued) -> bool {
    first.category == Category::Message
        && second.category == Category::Immediate
        && matches!(class, Some(Class::Barrier) | None)
}
