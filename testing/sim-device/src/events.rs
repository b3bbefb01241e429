//! Events: what a thread sleeps on while it waits for a signal.

use std::collections::BTreeSet;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use libc::{EINVAL, EIO, ENOSPC};

use crate::abi::{self, Status};
use crate::topology;

/// Events that a GPU can set have ids below this.
const SIGNAL_LIMIT: u32 = 4096;
const SIGNAL: u32 = 0;
const DEBUG: u32 = 5;
const MEMORY: u32 = 8;

#[derive(Default)]
pub(crate) struct Events {
    table: Mutex<Table>,
    changed: Condvar,
}

#[derive(Default)]
struct Table {
    /// Indexed by id.
    events: Vec<Option<Event>>,
    /// Ids of signal events that were destroyed.
    recycled: BTreeSet<u32>,
    signal_events: u32,
    /// The address and GPU id of the last memory fault.
    fault: (u64, u32),
}

struct Event {
    kind: u32,
    auto_reset: bool,
    is_set: bool,
    /// One more than the number of times it was set.
    age: u64,
    waiters: u32,
}

impl Table {
    fn get(&mut self, id: u32) -> Option<&mut Event> {
        self.events.get_mut(id as usize)?.as_mut()
    }
}

impl Event {
    /// Sets it, and says whether anybody waits.
    fn set(&mut self) -> bool {
        self.is_set = !self.auto_reset || self.waiters == 0;
        self.age += 1;
        self.waiters != 0
    }
}

impl Events {
    fn lock(&self) -> MutexGuard<'_, Table> {
        rocprof_os::lock(&self.table)
    }

    pub(crate) fn create(&self, request: &mut abi::CreateEvent, limit: Option<u32>) -> Status {
        let mut table = self.lock();
        let id = if matches!(request.kind, SIGNAL | DEBUG) {
            // Id 0 stays unused, since a trap handler takes it for no event.
            if table.signal_events >= limit.unwrap_or(u32::MAX).min(SIGNAL_LIMIT - 1) {
                return Err(ENOSPC);
            }
            table.signal_events += 1;
            // Signals get a mailbox only if this is not zero.
            request.page_offset = 1 << 20;
            table.recycled.pop_first().unwrap_or(table.signal_events)
        } else {
            SIGNAL_LIMIT.max(table.events.len() as u32)
        };
        if table.events.len() <= id as usize {
            table.events.resize_with(id as usize + 1, || None);
        }
        let event = Event {
            kind: request.kind,
            auto_reset: request.auto_reset != 0,
            is_set: false,
            age: 1,
            waiters: 0,
        };
        table.events[id as usize] = Some(event);
        (request.id, request.slot, request.trigger_data) = (id, id, id);
        Ok(())
    }

    pub(crate) fn destroy(&self, id: u32) -> Status {
        let mut table = self.lock();
        let event = table.events.get_mut(id as usize).and_then(Option::take).ok_or(EINVAL)?;
        if id < SIGNAL_LIMIT {
            table.signal_events -= 1;
            table.recycled.insert(id);
        }
        if event.waiters != 0 {
            self.changed.notify_all();
        }
        Ok(())
    }

    pub(crate) fn set(&self, id: u32) -> Status {
        let awaited = self.lock().get(id).ok_or(EINVAL)?.set();
        if awaited {
            self.changed.notify_all();
        }
        Ok(())
    }

    pub(crate) fn reset(&self, id: u32) -> Status {
        self.lock().get(id).ok_or(EINVAL)?.is_set = false;
        Ok(())
    }

    /// Tells the runtime that a GPU touched memory that it may not.
    pub(crate) fn raise_memory_fault(&self, gpu: usize, address: u64) {
        let mut table = self.lock();
        table.fault = (address, topology::gpu_id(gpu));
        for event in table.events.iter_mut().flatten().filter(|event| event.kind == MEMORY) {
            event.set();
        }
        self.changed.notify_all();
    }

    pub(crate) fn wait(
        &self,
        awaited: &mut [abi::EventData],
        request: &mut abi::WaitEvents,
    ) -> Status {
        const COMPLETE: u32 = 0;
        const TIMED_OUT: u32 = 1;
        let deadline = Instant::now() + Duration::from_millis(request.timeout_ms.into());
        let mut table = self.lock();
        if awaited.iter().any(|entry| table.get(entry.id).is_none()) {
            return Err(EINVAL);
        }
        // An event has fired once its age is not the one noted here; no age is 0.
        let mut ages = Vec::with_capacity(awaited.len());
        for entry in awaited.iter() {
            let event = table.get(entry.id).ok_or(EINVAL)?;
            let missed = event.kind == SIGNAL && entry.data[0] != 0 && entry.data[0] != event.age;
            ages.push(if event.is_set || missed { 0 } else { event.age });
            event.is_set &= !event.auto_reset;
            event.waiters += 1;
        }

        let outcome = loop {
            let fired = awaited.iter().zip(&ages).try_fold(0, |fired, (entry, &age)| {
                table.get(entry.id).map(|event| fired + usize::from(event.age != age))
            });
            let Some(fired) = fired else { break Err(EIO) };
            if fired == awaited.len() || (fired != 0 && request.all == 0) {
                break Ok(COMPLETE);
            }
            let Some(left) = deadline.checked_duration_since(Instant::now()) else {
                break Ok(TIMED_OUT);
            };
            table = rocprof_os::wait_for(&self.changed, table, left);
        };

        let (address, gpu_id) = table.fault;
        for (entry, age) in awaited.iter_mut().zip(ages) {
            let Some(event) = table.get(entry.id) else { continue };
            event.waiters = event.waiters.saturating_sub(1);
            match event.kind {
                _ if outcome != Ok(COMPLETE) || event.age == age => {}
                SIGNAL if entry.data[0] != 0 => entry.data[0] = event.age,
                MEMORY => entry.data = [1, 0, address, gpu_id.into()],
                _ => {}
            }
        }
        request.result = outcome?;
        Ok(())
    }
}
