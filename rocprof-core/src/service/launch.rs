//! A kernel's launch and completion, as services see them.
#![allow(unsafe_code)]

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use smallvec::SmallVec;

use crate::engine::correlation::CorrelationRef;
use crate::record::DispatchRecord;
use crate::runtime::{Packet, Runtime};

pub(crate) type OnCompletion = Box<dyn FnOnce(&Completion<'_>) + Send>;

pub(crate) type Savers = SmallVec<[Box<dyn Fn() + Send>; 1]>;

/// What services have asked for.
#[derive(Default)]
pub(crate) struct Additions {
    pub(crate) before: SmallVec<[Packet; 2]>,
    pub(crate) callbacks: SmallVec<[Packet; 1]>,
    pub(crate) after: SmallVec<[Packet; 2]>,
    pub(crate) serialized: bool,
    pub(crate) keeps_turn: bool,
    pub(crate) savers: Savers,
    pub(crate) on_completion: Vec<OnCompletion>,
}

/// A kernel that is being launched, as one context's service sees it.
pub struct Launch<'a> {
    pub(crate) runtime: &'static Runtime,
    pub(crate) record: DispatchRecord,
    pub(crate) id_ref: &'a CorrelationRef,
    pub(crate) selected: bool,
    pub(crate) additions: &'a mut Additions,
}

impl Launch<'_> {
    /// The kernel, its queue and its ids, with this context's external id. It has no times yet.
    pub fn dispatch(&self) -> &DispatchRecord {
        &self.record
    }

    /// Whether the context's filters let it through. A service is shown it either way.
    pub fn is_selected(&self) -> bool {
        self.selected
    }

    /// The runtime that owns the queue.
    pub fn runtime(&self) -> &'static Runtime {
        self.runtime
    }

    /// Keeps the correlation id from retiring. Without this it is kept until the completion is over.
    pub fn correlation_ref(&self) -> CorrelationRef {
        self.id_ref.clone()
    }

    /// Runs the kernel, and the packets around it, while no other serialized kernel runs on this GPU.
    pub fn serialize(&mut self) {
        self.additions.serialized = true;
    }

    /// Says that its completion will [keep the turn](Completion::keep_turn).
    pub fn expect_kept_turn(&mut self) {
        self.additions.keeps_turn = true;
    }

    /// Has `save` called if the next serialized kernel is let in when this one has finished, but before
    /// its completion is over. It must save what that kernel would overwrite, and not wait.
    pub fn before_next_turn(&mut self, save: impl Fn() + Send + 'static) {
        self.additions.savers.push(Box::new(save));
    }

    /// Puts packets before the kernel. The service must say that its launches are `Surrounded`.
    ///
    /// # Safety
    /// The GPU will execute them: they, and all that they refer to, must be valid until completion.
    pub unsafe fn before(&mut self, packets: &[Packet]) {
        self.additions.before.extend_from_slice(packets);
    }

    /// Puts a [callback packet](Packet::callback) directly before the kernel, after all other packets.
    ///
    /// # Safety
    /// Its callback will be called.
    pub unsafe fn callback_packet(&mut self, packet: Packet) {
        self.additions.callbacks.push(packet);
    }

    /// Puts packets after the kernel. Completion, and the program's signal, wait for them.
    ///
    /// # Safety
    /// As for [`before`](Self::before).
    pub unsafe fn after(&mut self, packets: &[Packet]) {
        self.additions.after.extend_from_slice(packets);
    }

    /// Has `finish` called on the completion thread, even if the context has stopped by then.
    ///
    /// If the kernel never finishes, because its queue is destroyed or the process exits, or if it
    /// could not be traced after all, `finish` is dropped instead.
    pub fn on_completion(&mut self, finish: impl FnOnce(&Completion<'_>) + Send + 'static) {
        self.additions.on_completion.push(Box::new(finish));
    }
}

rocprof_schema::debug_as!(Launch<'_>, |it| "{:?}", it.record);

/// A kernel that has finished, with the packets that services put after it.
#[derive(Debug)]
pub struct Completion<'a> {
    pub(crate) times: [u64; 2],
    pub(crate) measured: [u64; 2],
    pub(crate) turn: Option<&'a Turn>,
}

impl Completion<'_> {
    /// The record of the kernel's launch, with the times at which it ran.
    pub fn timed(&self, launched: DispatchRecord) -> DispatchRecord {
        launched.with_times(self.times)
    }

    /// Start and end as the runtime converted them, before they were shifted to follow the launch.
    pub fn measured_times(&self) -> [u64; 2] {
        self.measured
    }

    /// If the kernel was serialized: keeps the next one from starting until this is dropped.
    pub fn keep_turn(&self) -> Option<Turn> {
        self.turn.cloned()
    }

    /// Whether it was serialized and no other serialized kernel was let in beside it.
    pub fn ran_alone(&self) -> bool {
        self.turn.is_some_and(Turn::is_alone)
    }
}

/// A serialized kernel's exclusive use of its GPU. The next one starts when every copy has been dropped.
#[derive(Clone, Debug)]
pub struct Turn(pub(crate) Arc<AtomicBool>);

impl Turn {
    /// Whether no other serialized kernel has been let in beside it so far.
    pub fn is_alone(&self) -> bool {
        self.0.load(Relaxed)
    }
}
