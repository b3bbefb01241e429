//! Who listens to each operation. It is worked out when a context starts or stops, which leaves one
//! pointer for a call to read.

use std::collections::HashMap;

use super::spec::{Callback, Sink};
use super::{ContextHandle, ContextId};
use crate::api::Shape;
use crate::buffer::BufferHandle;
use crate::os::fork::StaticCell;
use crate::scope::{Attendee, Attendees};
use crate::service::Service;
use crate::{Domain, Operation};

const RANGE_POP: Operation = Operation::new(Domain::Marker, 2);

/// What one context wants of one operation.
pub(crate) struct Listener {
    pub(crate) context: ContextHandle,
    pub(crate) callback: Option<Callback>,
    pub(crate) buffer: Option<BufferHandle>,
    pub(crate) argument_buffer: Option<BufferHandle>,
    /// The services that see each dispatch.
    pub(crate) services: Box<[&'static dyn Service]>,
}

pub(crate) struct Listeners {
    each: &'static [Listener],
    pub(crate) operation: Operation,
    pub(crate) buffer_kind: u32,
    /// The size and kind of a record that has arguments.
    pub(crate) with_arguments: (u64, u32),
    pub(crate) shape: Shape,
    pub(crate) wants_payload: bool,
    pub(crate) wants_callbacks: bool,
    pub(crate) wants_times: bool,
    pub(crate) filters_dispatches: bool,
    /// Whether a callback or a service is to be shown each launch.
    pub(crate) wants_launches: bool,
    /// Which words of the function's arguments are strings.
    pub(crate) text_words: u32,
}

impl Listeners {
    #[inline(always)]
    pub(crate) fn each(&self) -> &'static [Listener] {
        self.each
    }

    #[inline(always)]
    pub(crate) fn attendees(&self) -> Attendees {
        match self.each {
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

pub(super) fn clear_before(domain: Domain) {
    CELLS[..domain.first_index()].iter().for_each(|cell| cell.set(None));
}

/// The tables made so far. A call in progress may hold any of them, so none is freed; starting and
/// stopping the same contexts again finds them here.
#[derive(Default)]
pub(super) struct Tables(HashMap<(Domain, Members), &'static [Listeners]>);

/// The contexts that listen.
type Members = Vec<ContextId>;

impl Tables {
    pub(super) fn publish(&mut self, domain: Domain, registered: &[ContextHandle]) {
        let listens = |context: &ContextHandle| {
            context.listens_to(domain) && context.domains().contains(domain.into())
        };
        let members: Vec<_> = registered.iter().copied().filter(listens).collect();
        let key = members.iter().map(|context| context.id()).collect();
        let table = *self.0.entry((domain, key)).or_insert_with(|| build(domain, &members));
        for (cell, listeners) in CELLS[domain.first_index()..].iter().zip(table) {
            cell.set(Some(listeners).filter(|listeners| !listeners.each.is_empty()));
        }
    }
}

fn build(domain: Domain, members: &[ContextHandle]) -> &'static [Listeners] {
    // Most operations of a domain have the same listeners.
    let mut lists = HashMap::<Vec<bool>, &'static [Listener]>::new();
    let table = domain.operations().map(|operation| {
        let wanted = members.iter().flat_map(|context| context.subscriptions(domain));
        let mut key: Vec<_> = wanted
            .map(|subscription| serves(&subscription.wanted, operation, &subscription.sink))
            .collect();
        key.push(operation == RANGE_POP);
        let make = || {
            &*Vec::leak(members.iter().filter_map(|member| listener(*member, operation)).collect())
        };
        let each = *lists.entry(key).or_insert_with(make);
        let any = |wants: fn(&Listener) -> bool| each.iter().any(wants);
        Listeners {
            each,
            operation,
            buffer_kind: domain.buffer_kind(),
            with_arguments: crate::record::ApiRecord::with_arguments(domain),
            shape: Shape::of(domain),
            filters_dispatches: any(|listener| listener.context.filters_dispatches()),
            wants_callbacks: any(|listener| listener.callback.is_some()),
            text_words: crate::api::text_words(operation),
            wants_launches: any(|listener| {
                listener.callback.is_some() || !listener.services.is_empty()
            }),
            wants_payload: any(|listener| {
                listener.callback.is_some() || listener.argument_buffer.is_some()
            }),
            wants_times: any(|listener| {
                listener.buffer.is_some() || listener.argument_buffer.is_some()
            }),
        }
    });
    Vec::leak(table.collect())
}

/// The operations of a dispatch, and of a code object, share their listeners and their user data. So
/// operation 0 of those domains, which is no operation, stands for them all.
fn serves(wanted: &[bool], operation: Operation, sink: &Sink) -> bool {
    match (operation.domain(), operation.number(), sink) {
        (Domain::Dispatch, 0, Sink::Buffer(_)) => {
            wanted[crate::record::DispatchRecord::COMPLETE.number() as usize]
        }
        (Domain::Dispatch | Domain::CodeObject, 0, _) => wanted[1..].contains(&true),
        (_, number, _) => wanted[number as usize],
    }
}

fn listener(context: ContextHandle, operation: Operation) -> Option<Listener> {
    let services = if operation.domain() == Domain::Dispatch { context.services() } else { &[] };
    let services =
        services.iter().copied().filter(|service| service.watches_dispatches()).collect();
    let mut listener =
        Listener { context, callback: None, buffer: None, argument_buffer: None, services };
    let mut listens = !listener.services.is_empty();
    for subscription in context.subscriptions(operation.domain()) {
        if serves(&subscription.wanted, operation, &subscription.sink) {
            listens = true;
            match subscription.sink {
                Sink::Callback(callback) => listener.callback = Some(callback),
                Sink::Buffer(buffer) => listener.buffer = Some(buffer),
                // A marker's arguments are kept for its message, and a pop has none.
                Sink::BufferWithArguments(buffer) if operation == RANGE_POP => {
                    listener.buffer = Some(buffer)
                }
                Sink::BufferWithArguments(buffer) => listener.argument_buffer = Some(buffer),
            }
        }
    }
    listens.then_some(listener)
}
