//! A running wave of the traced unit, and its instructions that are not settled yet.

use super::follow::{Cursor, Follower};
use super::graph::{Graph, Node, Place};
use super::timing::Span;
use super::{Architecture, Category, Event, Executed, Sink, Wave, timing};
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
    /// A plain one after which the wave went elsewhere.
    Diverted,
}

impl Issued {
    fn awaits_address(&self) -> bool {
        self.role == Role::Jump && self.leads_to.is_none()
    }
}

pub(super) struct TracedWave {
    pub wave: Wave,
    pub queue: Vec<Issued>,
    /// No instruction before this one in the queue lacks its category.
    categorised: usize,
    /// Since when the wave has been ready without issuing, or `NOT_READY`.
    pub ready: u64,
    /// The trap handler is running. Its instructions are not the program's.
    pub in_handler: bool,
    /// The wave's end was seen, and this is kept only for a late address.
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

impl TracedWave {
    pub(super) fn new(wave: Wave, place: Place) -> Self {
        Self {
            queue: Vec::with_capacity(BATCH),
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

    #[inline(always)]
    pub(super) fn issue(&mut self, time: u64, cycles: u64, category: Category, role: Role) {
        let ready = std::mem::replace(&mut self.ready, NOT_READY).min(time);
        if !self.in_handler {
            let done = time + cycles;
            self.queue.push(Issued { ready, time, done, category, role, leads_to: None });
        }
    }

    /// The place in the queue of the oldest instruction that lacks its category.
    #[inline(always)]
    pub(super) fn uncategorised(&mut self) -> Option<usize> {
        while self.queue.get(self.categorised)?.category != Category::Unknown {
            self.categorised += 1;
        }
        Some(self.categorised)
    }

    /// That one has been given its category.
    #[inline(always)]
    pub(super) fn note_category(&mut self, index: usize) {
        self.categorised = index + 1;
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
            Some(index) => {
                let Issued { role, leads_to, .. } = &mut self.queue[index];
                (*role, *leads_to) =
                    (if *role == Role::Plain { Role::Diverted } else { *role }, Some(pc));
            }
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
    ) {
        self.retire(self.queue.len(), architecture, follower, sink);
        if !self.ended {
            self.wave.complete = false;
            self.wave.end = self.progress.busy_until;
        }
        self.wave.end = self.wave.end.max(self.wave.begin);
        sink.event(Event::Wave(self.wave));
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
        loop {
            let with_successor = &self.queue[done.min(count)..self.queue.len().min(count + 1)];
            let (graph, wave) = (&follower.graph, &mut self.wave);
            done += match arch {
                Architecture::Gfx9 => progress.run::<true>(with_successor, graph, wave, sink),
                _ => progress.run::<false>(with_successor, graph, wave, sink),
            };
            if done >= count {
                break;
            }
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
                gfx9_span(class, issued, progress.previous_end, progress.busy_until, next)
            };
            let executed = executed::<true>(node, issued, span, progress.busy_until);
            progress.previous_end = Some(span.end);
            progress.busy_until = progress.busy_until.max(span.end);
            sink.instruction(&mut self.wave, executed, id);
        }
        self.queue.drain(..done);
        self.categorised = self.categorised.saturating_sub(done);
    }
}

impl Progress {
    /// Hands over all but the last of `queue`, for as long as each is the next instruction and is reported
    /// as usual. Nearly all are. Returns their number.
    #[inline(never)]
    fn run<const GFX9: bool>(
        &mut self,
        queue: &[Issued],
        graph: &Graph,
        wave: &mut Wave,
        sink: &mut impl Sink,
    ) -> usize {
        let (Place::At(mut id), Some(mut end)) = (self.cursor.place, self.previous_end) else {
            return 0;
        };
        let (nodes, mut busy_until, mut rest) = (graph.nodes(), self.busy_until, queue);
        while let [issued @ Issued { role: Role::Plain, .. }, next, ..] = rest
            && let Some(first) = nodes.get(id as usize)
            && let here = first.next_in_silence().filter(|_| !GFX9).unwrap_or(id)
            && let Some(node) = nodes.get(here as usize)
            && let Some(next_id) = node.next_after(issued.category)
        {
            let span = match GFX9 {
                true => gfx9_span(Some(node.class), issued, Some(end), busy_until, Some(next)),
                false => timing::rdna(issued, Some(end), Some(next)),
            };
            // Otherwise nothing has to be cut.
            if span.end - span.start > u32::MAX.into()
                || span.start > busy_until + u64::from(u32::MAX)
            {
                break;
            }
            sink.instruction(
                wave,
                executed::<false>(Some(node), issued, span, busy_until),
                Some(here),
            );
            (id, end, busy_until, rest) = (next_id, span.end, busy_until.max(span.end), &rest[1..]);
        }
        (self.cursor.place, self.previous_end, self.busy_until) =
            (Place::At(id), Some(end), busy_until);
        queue.len() - rest.len()
    }
}

#[inline(always)]
fn gfx9_span(
    class: Option<Class>,
    issued: &Issued,
    previous_end: Option<u64>,
    busy_until: u64,
    next: Option<&Issued>,
) -> Span {
    let span = timing::gfx9(issued, previous_end, next);
    match class {
        Some(Class::ScaledMatrix) => timing::with_scale_load(span, busy_until, next),
        _ => span,
    }
}

#[inline(always)]
fn executed<const CUT: bool>(
    node: Option<&Node>,
    issued: &Issued,
    span: Span,
    busy_until: u64,
) -> Executed {
    let cycles =
        |cycles: u64| if CUT { u32::try_from(cycles).unwrap_or(u32::MAX) } else { cycles as u32 };
    Executed {
        pc: node.map(|node| node.pc),
        category: issued.category,
        time: span.start,
        stall: cycles(span.stall),
        duration: cycles(span.end - span.start),
        idle: cycles(span.start.saturating_sub(busy_until)),
    }
}

/// Without the code, a message that a wait follows is taken for a barrier: nearly all are.
#[inline]
fn is_gfx9_barrier(class: Option<Class>, first: &Issued, second: &Issued) -> bool {
    first.category == Category::Message
        && second.category == Category::Immediate
        && matches!(class, Some(Class::Barrier) | None)
}
