//! Who listens to each operation. It is worked out when a context starts or stops, which leaves one
//! pointer for a call to read.

use std::collections::HashMap;

use rocprof_os::cell::{FilledCell, StaticCell};
use rocprof_os::leak;
use rocprof_schema::kind::Layer;
use rocprof_schema::{DispatchOperation, Domain, Operation};

use super::spec::{Callback, Sink};
use super::{ContextHandle, ContextId};
use crate::engine::api::{self, KernelLog, Logger, Shape};
use crate::engine::buffer::{BufferHandle, EntryHead};
use crate::engine::component::Component;
use crate::engine::correlation::Audience;
use crate::engine::loss::{Cause, Loss, REENTERED};
use crate::engine::scope::{Attendee, Attendees};
use crate::engine::thread::Thread;
use crate::record::CATEGORY_TRACING;
use crate::record::call::ApiRecord;

/// What one context wants of one operation.
pub(crate) struct Listener {
    pub(crate) context: ContextHandle,
    pub(crate) audience: Audience,
    /// Whether its work is put down even to a call that a runtime makes for a call of its own.
    pub(crate) takes_innermost_id: bool,
    pub(crate) domain: Domain,
    pub(crate) layer: Option<Layer>,
    pub(crate) callback: Option<Callback>,
    pub(crate) buffer: Option<BufferHandle>,
    pub(crate) argument_buffer: Option<BufferHandle>,
    /// Thin pointers, since every context keeps its listeners for good.
    pub(crate) log: Option<&'static &'static dyn Logger>,
    pub(crate) kernel_log: Option<&'static &'static dyn KernelLog>,
    /// The context's components that watch this domain.
    pub(crate) components: &'static Components,
}

impl Listener {
    pub(crate) fn lose(&self, loss: &Loss) {
        self.buffer.or(self.argument_buffer).inspect(|buffer| buffer.count_dropped(loss.count));
        self.context.0.spec.on_loss.inspect(|hook| hook(loss));
    }
}

type Components = Vec<&'static dyn Component>;
type List = Box<[Listener]>;
type Wants = ([bool; 5], CallPath);

/// How a function's calls are traced. All but the general path are for a sole listener.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum CallPath {
    Buffer,
    Log,
    Callback,
    Arguments,
    General,
}

/// The listeners of one operation, and what they want between them.
#[repr(C)]
pub(crate) struct Listeners {
    /// How the record of a call begins, if it has no arguments. It lies first, to be copied from there.
    pub(crate) head: EntryHead,
    /// Other contexts may come to stand here, if they want the same.
    each: FilledCell<List>,
    first: FilledCell<Listener>,
    pub(crate) path: CallPath,
    pub(crate) operation: Operation,
    pub(crate) buffer_kind: u32,
    /// The size and kind of a record that has arguments.
    pub(crate) with_arguments: (u64, u32),
    pub(crate) shape: Shape,
    pub(crate) wants_payload: bool,
    pub(crate) wants_callbacks: bool,
    pub(crate) wants_times: bool,
    pub(crate) filters_dispatches: bool,
    /// Whether a callback or a component is to be shown each launch.
    pub(crate) wants_launches: bool,
    /// There is one, and no code of its tool's has a say in a launch.
    pub(crate) launches_quietly: bool,
    /// Which words of the function's arguments are strings.
    pub(crate) text_words: u32,
}

impl Listeners {
    fn new(operation: Operation, each: &'static List) -> Self {
        let (domain, any) =
            (operation.domain(), |wants: fn(&Listener) -> bool| each.iter().any(wants));
        let wants_callbacks = any(|listener| listener.callback.is_some());
        let wants_arguments = any(|listener| listener.argument_buffer.is_some());
        let filters_dispatches = any(|listener| listener.context.filters_dispatches());
        let wants_launches = wants_callbacks || any(|listener| !listener.components.is_empty());
        Self {
            each: FilledCell::new(each),
            first: FilledCell::new(&each[0]),
            path: match &**each {
                [_] if !wants_callbacks && !wants_arguments => CallPath::Buffer,
                [Listener { log: Some(_), buffer: None, argument_buffer: None, .. }] => {
                    CallPath::Log
                }
                [Listener { buffer: None, argument_buffer: None, .. }] => CallPath::Callback,
                [Listener { buffer: None, callback: None, .. }] => CallPath::Arguments,
                _ => CallPath::General,
            },
            operation,
            buffer_kind: domain.buffer_kind(),
            head: EntryHead::new(
                CATEGORY_TRACING,
                domain.buffer_kind(),
                operation.number(),
                size_of::<ApiRecord>(),
            ),
            with_arguments: Shape::record_with_arguments(domain),
            shape: Shape::of(domain),
            wants_payload: wants_callbacks || wants_arguments,
            wants_callbacks,
            wants_times: wants_arguments || any(|listener| listener.buffer.is_some()),
            filters_dispatches,
            wants_launches,
            launches_quietly: each.len() == 1 && !filters_dispatches && !wants_launches,
            text_words: api::text_words(operation),
        }
    }

    /// All that depends on who listens, but for the list.
    fn wants(&self) -> Wants {
        let flags = [
            self.wants_payload,
            self.wants_callbacks,
            self.wants_times,
            self.filters_dispatches,
            self.wants_launches,
        ];
        (flags, self.path)
    }

    #[inline(always)]
    pub(crate) fn first(&self) -> &'static Listener {
        self.first.get()
    }

    #[inline(always)]
    pub(crate) fn each(&self) -> &'static [Listener] {
        self.each.get()
    }

    /// Counts an operation that none of them has been shown.
    #[cold]
    pub(crate) fn lose(&self, cause: &'static Cause) {
        let loss = Loss { cause: cause.note(), count: 1, user_data: None };
        self.each().iter().for_each(|listener| listener.lose(&loss));
    }

    /// Counts an operation for which the guard gave nothing, unless that was for a fault.
    #[cold]
    pub(crate) fn refuse(&self, thread: &Thread) {
        if thread.is_busy() {
            self.lose(&REENTERED);
        }
    }

    #[inline(always)]
    pub(crate) fn attendees(&self) -> Attendees {
        match self.each() {
            [only] => Attendees::from_buf([Attendee::new(only)]),
            many => many.iter().map(Attendee::new).collect(),
        }
    }
}

static CELLS: [StaticCell<Listeners>; Operation::COUNT] =
    [const { StaticCell::empty() }; Operation::COUNT];

#[inline(always)]
pub(crate) fn listeners_cell(index: usize) -> &'static StaticCell<Listeners> {
    &CELLS[index]
}

#[inline]
pub(crate) fn listeners(operation: Operation) -> Option<&'static Listeners> {
    CELLS.get(operation.index())?.get()
}

pub(super) fn clear() {
    CELLS.iter().for_each(|cell| cell.set(None));
}

pub(super) fn clear_all_but(kept: usize) {
    CELLS[..kept].iter().chain(&CELLS[kept + 1..]).for_each(|cell| cell.set(None));
}

/// What has been worked out so far. A call in progress may hold any [`Listeners`] or list, so neither
/// is freed. The first are shared by all contexts that want the same, and the second are small.
#[derive(Default)]
pub(super) struct Tables {
    /// For the contexts that listen to a domain: what each of its operations' cells is set to.
    plans: HashMap<(Domain, Vec<ContextId>), Vec<Option<Entry>>>,
    shared: HashMap<(Operation, Wants), &'static Listeners>,
}

type Entry = (&'static Listeners, &'static List);

impl Tables {
    pub(super) fn publish(&mut self, domain: Domain, registered: &[ContextHandle]) {
        let listens = |context: &ContextHandle| {
            context.listens_to(domain) && context.domains().contains(domain.into())
        };
        let members: Vec<_> = registered.iter().copied().filter(listens).collect();
        let key = (domain, members.iter().map(|context| context.id()).collect());
        let plan = self.plans.entry(key).or_insert_with(|| {
            let share = |operation, list: &'static List| {
                let fresh = Listeners::new(operation, list);
                (
                    *self.shared.entry((operation, fresh.wants())).or_insert_with(|| leak(fresh)),
                    list,
                )
            };
            plan(domain, &members, share)
        });
        for (index, entry) in (domain.first_index()..).zip(&*plan) {
            if let Some((listeners, list)) = entry {
                listeners.each.set(list);
                listeners.first.set(&list[0]);
            }
            CELLS[index].set(entry.map(|(listeners, _)| listeners));
            api::aim(index);
        }
    }

    pub(super) fn forget(&mut self, context: ContextId) {
        self.plans.retain(|(_, members), _| !members.contains(&context));
    }
}

fn plan(
    domain: Domain,
    members: &[ContextHandle],
    mut share: impl FnMut(Operation, &'static List) -> Entry,
) -> Vec<Option<Entry>> {
    // Most operations of a domain have the same listeners.
    let mut lists = HashMap::<Vec<bool>, Option<&'static List>>::new();
    let entry = |operation| {
        let wanted = members.iter().flat_map(|context| context.subscriptions(domain));
        let key = wanted.map(|wish| serves(wish.wanted, operation, &wish.sink)).collect();
        let make = || {
            let list: List = members.iter().filter_map(|each| listener(*each, operation)).collect();
            (!list.is_empty()).then(|| leak(list))
        };
        lists.entry(key).or_insert_with(make).map(|list| share(operation, list))
    };
    domain.operations().map(entry).collect()
}

/// The operations of a dispatch, and of a code object, share their listeners and their user data. So
/// operation 0 of those domains, which is no operation, stands for them all.
fn serves(wanted: &[bool], operation: Operation, sink: &Sink) -> bool {
    match (operation.domain(), operation.number(), sink) {
        (Domain::Dispatch, 0, Sink::Buffer(_)) => wanted[DispatchOperation::Complete as usize],
        (Domain::Dispatch | Domain::CodeObject, 0, _) => wanted[1..].contains(&true),
        (_, number, _) => wanted[number as usize],
    }
}

fn listener(context: ContextHandle, operation: Operation) -> Option<Listener> {
    let domain = operation.domain();
    let components = context.components().iter().copied();
    let components: Components =
        components.filter(|each| each.needs().domains().contains(domain.into())).collect();
    let components = if components.is_empty() { const { &Vec::new() } } else { leak(components) };
    let mut listener = Listener {
        context,
        audience: context.0.spec.audience,
        takes_innermost_id: domain == Domain::MemoryCopy && context.0.spec.copies_take_innermost_id,
        domain,
        layer: domain.layer(),
        callback: None,
        buffer: None,
        argument_buffer: None,
        log: None,
        kernel_log: None,
        components,
    };
    let mut listens = !listener.components.is_empty();
    for subscription in context.subscriptions(domain) {
        if serves(subscription.wanted, operation, &subscription.sink) {
            listens = true;
            match subscription.sink {
                Sink::Callback(callback) => listener.callback = Some(callback),
                Sink::Log(log) => listener.log = Some(log),
                Sink::KernelLog(log) => listener.kernel_log = Some(log),
                Sink::Buffer(buffer) => listener.buffer = Some(buffer),
                Sink::BufferWithArguments(buffer) => listener.argument_buffer = Some(buffer),
            }
        }
    }
    listens.then_some(listener)
}
