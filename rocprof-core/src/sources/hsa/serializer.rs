//! Lets one serialized kernel at a time run on each GPU.
//!
//! A queue says when it has reached such a kernel, and waits at a gate. Turns go only to kernels that
//! are ready, so dependencies between queues cannot deadlock, and they do not depend on any context
//! being active, so pausing cannot either.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use rocprof_os::warn_once;

use super::flight::Flight;
use crate::agent::{Agent, AgentId};
use crate::service::Turn;

const PATIENCE_VARIABLE: &str = "ROCPROF_SERIALIZE_TIMEOUT_MS";
const DEFAULT_PATIENCE: Duration = Duration::from_secs(30);

pub(super) struct Serializer {
    /// Each turn's flag says whether it has had the GPU to itself.
    turns: Vec<(AgentId, Weak<AtomicBool>, Instant)>,
    patience: Duration,
}

impl Serializer {
    pub(super) fn new() -> Self {
        let milliseconds =
            std::env::var(PATIENCE_VARIABLE).ok().and_then(|text| text.trim().parse().ok());
        Self {
            turns: Vec::new(),
            patience: milliseconds.map_or(DEFAULT_PATIENCE, Duration::from_millis),
        }
    }

    /// Opens the gate of a flight that is ready, if its GPU is free.
    pub(super) fn offer(&mut self, agent: &Agent, flight: &mut Flight) -> bool {
        self.turns.retain(|(_, turn, _)| turn.strong_count() > 0);
        let holders = || self.turns.iter().filter(|(holder, ..)| *holder == agent.id());
        if holders().any(|(.., since)| since.elapsed() < self.patience) {
            return false;
        }
        let alone = holders().next().is_none();
        for turn in holders().filter_map(|(_, turn, _)| turn.upgrade()) {
            turn.store(false, Relaxed);
            warn_once!(
                "a serialized kernel on {agent} has run for {:?} and may be waiting for another, which now runs \
                 beside it; their measurements mix. Set {PATIENCE_VARIABLE} higher if it is merely long",
                self.patience
            );
        }
        let turn = flight.turn.insert(Turn(Arc::new(AtomicBool::new(alone))));
        self.turns.push((agent.id(), Arc::downgrade(&turn.0), Instant::now()));
        flight.gated = false;
        flight.extra.inspect(|extra| extra.gate.fire());
        true
    }
}
