//! Turns the times of tokens into an instruction's start, stall and end.
//!
//! The conventions are those of AMD's tools, so that figures can be compared with theirs.

use super::Category;
use super::traced::{Issued, Role};

/// A gfx9 SIMD takes its turn every fourth cycle, and the trace counts in such steps.
pub(super) const STEP: u64 = 4;

#[derive(Clone, Copy)]
pub(super) struct Span {
    pub start: u64,
    pub stall: u64,
    pub end: u64,
}

/// A wait leaves a token only when it is over, so it began when its predecessor ended.
#[inline(always)]
fn start_of_wait(issued: &Issued, previous_end: Option<u64>) -> u64 {
    previous_end.map_or(issued.time, |end| end.min(issued.time))
}

#[inline(always)]
fn start_gfx9(issued: &Issued, previous_end: Option<u64>) -> u64 {
    if issued.category == Category::Immediate || issued.role == Role::End {
        start_of_wait(issued, previous_end)
    } else {
        issued.ready.max(previous_end.unwrap_or(0)).min(issued.time)
    }
}

#[inline(always)]
pub(super) fn gfx9(issued: &Issued, previous_end: Option<u64>, next: Option<&Issued>) -> Span {
    let start = start_gfx9(issued, previous_end);
    let end = next.map_or(issued.done, |next| issued.done.min(next.time)).max(issued.time + STEP);
    let stall = match (issued.category, issued.role) {
        (_, Role::End) => 0,
        (Category::Immediate, _) => end - start,
        _ => issued.time - start,
    };
    Span { start, stall, end }
}

/// A gfx9 barrier is a message on arrival and an immediate on release.
pub(super) fn gfx9_barrier(arrival: &Issued, release: &Issued) -> Span {
    let end = release.done.max(arrival.time);
    Span { start: arrival.time, stall: end - arrival.time, end }
}

/// Loading the scale factors leaves no token. It is given the free step on either side.
#[inline(always)]
pub(super) fn with_scale_load(mut span: Span, previous_end: u64, next: Option<&Issued>) -> Span {
    if span.start >= previous_end + STEP {
        span.start -= STEP;
    }
    if next.is_none_or(|next| start_gfx9(next, Some(span.end)) >= span.end + STEP) {
        span.end += STEP;
    }
    span
}

#[inline(always)]
pub(super) fn rdna(issued: &Issued, previous_end: Option<u64>, next: Option<&Issued>) -> Span {
    let waits = issued.category == Category::Immediate || issued.role == Role::End;
    let (start, end) = if issued.role == Role::Barrier {
        // The token marks the arrival. The wave is held until it shows life again.
        let end = next.map_or(issued.done, |next| next.ready.max(issued.done));
        (start_of_wait(issued, previous_end), end)
    } else if waits {
        (start_of_wait(issued, previous_end), issued.done)
    } else {
        (issued.ready.min(issued.time), issued.done)
    };
    Span { start, stall: issued.time - start, end }
}
