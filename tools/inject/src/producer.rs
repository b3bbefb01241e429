//! One thread's writer of the journal. While its block has room, it takes no lock and allocates nothing.
#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicU64, compiler_fence};

use rocprof_core::internal::host::{LogPlace, clear_log_place};
use rocprof_os::shield::Shield;
use rocprof_os::{fork, local};
use rocprof_recording::{Recordable, encode_into};
use rocprof_request::journal::{Head, Header, SLOT_WORDS, Slot, TEXT_BYTES};

use crate::journal::{Block, Journal};
use crate::recorder::{RECORDERS, Recorder};

/// With so many full blocks waiting the timer is woken, and with so many a thread copies them itself.
const WATERMARK: usize = 32;
const FULL: usize = 512;
/// How many slots in a row are found taken before a thread asks for more.
const SEARCH: usize = 1024;

const NO_PROCESS: u64 = u64::MAX;

type Words = [AtomicU64; SLOT_WORDS];

#[inline(always)]
fn is_free(slot: &Words) -> bool {
    slot[Slot::Tag as usize].load(Acquire) == 0
}

#[derive(Default)]
pub(crate) struct Producer {
    /// The process whose journal it has.
    generation: Cell<u64>,
    /// The high bits of its tickets in that process. No address reaches them.
    stamp: Cell<u64>,
    is_busy: Cell<bool>,
    place: Cell<Option<(&'static Recorder, &'static Journal)>>,
    block: Cell<Option<Block>>,
    used: Cell<usize>,
    /// The slot that it took last, which is usually free again, and the rest of that block.
    slots: Cell<&'static [Words]>,
    /// Where that block ends among all slots.
    slots_end: Cell<usize>,
    slot_blocks: RefCell<Vec<Block>>,
}

struct Producers([Producer; RECORDERS]);

impl Default for Producers {
    fn default() -> Self {
        let producers = Self(Default::default());
        producers.0.iter().for_each(|producer| producer.generation.set(NO_PROCESS));
        producers
    }
}

impl Drop for Producers {
    fn drop(&mut self) {
        clear_log_place();
    }
}

rocprof_os::thread_state!(Producers);

/// Something that has begun.
pub(crate) struct Opening<'a> {
    pub(crate) tag: u64,
    pub(crate) correlation: u64,
    pub(crate) start: u64,
    pub(crate) subject: u64,
    pub(crate) text: &'a [u8],
}

/// Lends `work` this thread's producer. Returns false if a signal's handler has interrupted its use.
#[inline(always)]
pub(crate) fn with(recorder: &'static Recorder, work: impl FnOnce(&Producer)) -> bool {
    lend(local::current(), recorder, work)
}

/// The same, with its address cached in the running thread's `place`.
#[inline(always)]
pub(crate) fn at(
    place: &LogPlace,
    recorder: &'static Recorder,
    work: impl FnOnce(&Producer),
) -> bool {
    #[cold]
    fn find(place: &LogPlace) -> &'static Producers {
        let producers = local::current::<Producers>();
        place.set(std::ptr::from_ref(producers).cast());
        producers
    }
    // SAFETY: only this thread's producers are put there, and they clear the place when they are dropped.
    let known = unsafe { place.get().cast::<Producers>().as_ref() };
    lend(known.unwrap_or_else(|| find(place)), recorder, work)
}

#[inline(always)]
fn lend(producers: &Producers, recorder: &'static Recorder, work: impl FnOnce(&Producer)) -> bool {
    let producer = &producers.0[recorder.index % RECORDERS];
    if producer.is_busy.replace(true) {
        return false;
    }
    compiler_fence(SeqCst);
    if !fork::is_current(producer.generation.get()) {
        producer.begin(recorder);
    }
    work(producer);
    compiler_fence(SeqCst);
    producer.is_busy.set(false);
    true
}

impl Producer {
    #[cold]
    fn begin(&self, recorder: &'static Recorder) {
        let _shield = Shield::against_signals();
        self.generation.set(fork::generation());
        self.stamp.set((fork::generation() % 255 + 1) << 56);
        self.place.set(recorder.journal().map(|journal| (recorder, journal)));
        self.block.set(None);
        self.slots.take();
        self.slots_end.take();
        self.slot_blocks.take();
    }

    pub(crate) fn count(&self, which: Header, change: i64) {
        self.place
            .get()
            .inspect(|(_, journal)| _ = journal.header(which).fetch_add(change as u64, Relaxed));
    }

    #[inline(always)]
    pub(crate) fn push<'a>(&self, record: &impl Recordable<'a>) {
        if !self.push_in_block(record) {
            self.push_in_next_block(record);
        }
    }

    /// The same for a small record, which need then never lie in memory.
    #[inline(always)]
    pub(crate) fn push_with<'a, R: Recordable<'a>>(&self, record: impl Fn() -> R) {
        if !self.push_in_block(&record()) {
            std::hint::cold_path();
            self.push_in_next_block(&record());
        }
    }

    #[inline(always)]
    fn push_in_block<'a>(&self, record: &impl Recordable<'a>) -> bool {
        let (Some(block), used) = (self.block.get(), self.used.get()) else { return false };
        // SAFETY: the block is this thread's past what it has published.
        let room =
            unsafe { std::slice::from_raw_parts_mut(block.events().add(used), Block::ROOM - used) };
        let Some(size) = encode_into(record, room) else { return false };
        self.used.set(used + size);
        block.head(Head::Published).store((used + size) as u64, Release);
        true
    }

    #[cold]
    fn push_in_next_block<'a>(&self, record: &impl Recordable<'a>) {
        let Some((recorder, journal)) = self.place.get() else { return };
        let _shield = Shield::against_signals();
        self.block.take().inspect(|block| journal.seal(*block));
        if recorder.is_closed() {
            return;
        }
        let (block, waiting) = journal.open_events();
        self.block.set(block);
        self.used.set(0);
        if !self.push_in_block(record) {
            // The earlier ones go first, which keeps a thread's records in order.
            recorder.copy_events();
            recorder.append(|recording| recording.writer.push(record));
        } else if waiting >= FULL {
            recorder.copy_events();
        } else if waiting >= WATERMARK {
            recorder.call_for_copying();
        }
    }

    /// Notes what begins now. The result, which is never 0, must go to [`close`](Self::close) on any thread.
    #[inline(always)]
    pub(crate) fn open(
        &self,
        Opening { tag, correlation, start, subject, text }: Opening<'_>,
    ) -> u64 {
        let Some(slot) = self.free_slot() else {
            self.count(Header::Unlisted, 1);
            return start << 1 | 1;
        };
        slot[Slot::Correlation as usize].store(correlation, Relaxed);
        slot[Slot::Subject as usize].store(subject, Relaxed);
        let text = &text[..text.len().min(TEXT_BYTES)];
        // SAFETY: the text has room there, and the slot is this thread's until it has its tag.
        unsafe {
            let room = slot[Slot::Text as usize..].as_ptr().cast_mut().cast::<u8>();
            room.copy_from_nonoverlapping(text.as_ptr(), text.len());
        }
        slot[Slot::Start as usize].store(start, Relaxed);
        slot[Slot::Tag as usize].store(tag, Release);
        self.stamp.get() | std::ptr::from_ref(slot).expose_provenance() as u64
    }

    #[inline(always)]
    fn free_slot(&self) -> Option<&'static Words> {
        match self.slots.get() {
            [last, ..] if is_free(last) => Some(last),
            [_, rest @ ..] if rest.first().is_some_and(is_free) => {
                self.slots.set(rest);
                rest.first()
            }
            _ => self.find_slot(),
        }
    }

    #[cold]
    fn find_slot(&self) -> Option<&'static Words> {
        let mut blocks = self.slot_blocks.borrow_mut();
        let each = blocks.first().map_or(0, |block| block.slots().len());
        let from = |position: usize| &blocks[position / each].slots()[position % each..];
        let (total, last) = (each * blocks.len(), self.slots_end.get() - self.slots.get().len());
        let mut ahead = (1..=total.min(SEARCH)).map(|step| (last + step) % total);
        let (slots, end) = match ahead.find(|position| is_free(&from(*position)[0])) {
            Some(position) => (from(position), position + from(position).len()),
            None => {
                let _shield = Shield::against_signals();
                let added = blocks.push_mut(self.place.get()?.1.open_slots()?).slots();
                (added, total + added.len())
            }
        };
        self.slots.set(slots);
        self.slots_end.set(end);
        drop(blocks);
        // A block that an ended thread has left may have slots in use.
        slots.first().filter(|slot| is_free(slot)).or_else(|| self.find_slot())
    }

    /// Has `write` make the record of what was opened, and then frees its slot.
    #[inline(always)]
    pub(crate) fn close(&self, ticket: u64, write: impl FnOnce(Opened)) {
        let address = ticket ^ self.stamp.get();
        // SAFETY: `open` made such a ticket from a slot of this process's journal.
        let slot = (address & (0xff << 56 | 1) == 0)
            .then(|| unsafe { &*std::ptr::with_exposed_provenance::<Words>(address as usize) });
        if slot.is_none() && is_listed(ticket) {
            return;
        }
        write(Opened { slot, ticket });
        match slot {
            Some(slot) => slot[Slot::Tag as usize].store(0, Release),
            None => self.count(Header::Unlisted, -1),
        }
    }
}

/// Whether the ticket is that of a slot, or of nothing.
#[inline(always)]
pub(crate) fn is_listed(ticket: u64) -> bool {
    ticket & 1 == 0
}

/// What is known of something that is about to be closed.
pub(crate) struct Opened {
    slot: Option<&'static Words>,
    ticket: u64,
}

impl Opened {
    #[inline(always)]
    pub(crate) fn start(&self) -> u64 {
        self.slot.map_or(self.ticket >> 1, |slot| slot[Slot::Start as usize].load(Relaxed))
    }

    /// As much of a range's message as its slot holds.
    #[inline(always)]
    pub(crate) fn text(&self) -> &[u8] {
        let Some(slot) = self.slot else { return &[] };
        let length = (slot[Slot::Subject as usize].load(Relaxed) as usize).min(TEXT_BYTES);
        // SAFETY: the bytes lie in the slot, and do not change until it is freed.
        unsafe { std::slice::from_raw_parts(slot[Slot::Text as usize..].as_ptr().cast(), length) }
    }
}

impl Drop for Producer {
    fn drop(&mut self) {
        if let Some((_, journal)) =
            self.place.get().filter(|_| fork::is_current(self.generation.get()))
        {
            self.block.get().inspect(|block| journal.seal(*block));
            journal.pass_on_slots(self.slot_blocks.get_mut());
        }
    }
}
