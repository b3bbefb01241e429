//! One thread's way into the journal. While its block has room, it takes no lock and allocates nothing.
#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicU64, compiler_fence};

use rocprof_core::internal::host::{PlainCall, clear_log_place};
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

#[derive(Default)]
pub(crate) struct Pen {
    /// The process whose journal it has.
    generation: Cell<u64>,
    is_busy: Cell<bool>,
    place: Cell<Option<(&'static Recorder, &'static Journal)>>,
    block: Cell<Option<Block>>,
    used: Cell<usize>,
    /// The slot that it took last, which is usually free again, and its position among all.
    slot: Cell<Option<&'static Words>>,
    cursor: Cell<usize>,
    slot_blocks: RefCell<Vec<Block>>,
}

struct Pens([Pen; RECORDERS]);

impl Default for Pens {
    fn default() -> Self {
        let pens = Self(Default::default());
        pens.0.iter().for_each(|pen| pen.generation.set(NO_PROCESS));
        pens
    }
}

impl Drop for Pens {
    fn drop(&mut self) {
        clear_log_place();
    }
}

rocprof_os::thread_state!(Pens);

/// Something that has begun.
pub(crate) struct Opening<'a> {
    pub(crate) tag: u64,
    pub(crate) correlation: u64,
    pub(crate) start: u64,
    pub(crate) subject: u64,
    pub(crate) text: &'a [u8],
}

/// Lends `work` this thread's pen. Returns false if a signal's handler has interrupted its use.
#[inline(always)]
pub(crate) fn with(recorder: &'static Recorder, work: impl FnOnce(&Pen)) -> bool {
    lend(local::current(), recorder, work)
}

/// The same during a call that keeps the way to it.
#[inline(always)]
pub(crate) fn during(
    call: &PlainCall<'_>,
    recorder: &'static Recorder,
    work: impl FnOnce(&Pen),
) -> bool {
    #[cold]
    fn find(call: &PlainCall<'_>) -> &'static Pens {
        let pens = local::current::<Pens>();
        call.place().set(std::ptr::from_ref(pens).cast());
        pens
    }
    // SAFETY: only this thread's pens are put there, and they clear the place when they are dropped.
    let known = unsafe { call.place().get().cast::<Pens>().as_ref() };
    lend(known.unwrap_or_else(|| find(call)), recorder, work)
}

#[inline(always)]
fn lend(pens: &Pens, recorder: &'static Recorder, work: impl FnOnce(&Pen)) -> bool {
    let pen = &pens.0[recorder.index % RECORDERS];
    if pen.is_busy.replace(true) {
        return false;
    }
    compiler_fence(SeqCst);
    if !fork::is_current(pen.generation.get()) {
        pen.begin(recorder);
    }
    work(pen);
    compiler_fence(SeqCst);
    pen.is_busy.set(false);
    true
}

impl Pen {
    #[cold]
    fn begin(&self, recorder: &'static Recorder) {
        let _shield = Shield::against_signals();
        self.generation.set(fork::generation());
        self.place.set(recorder.journal().map(|journal| (recorder, journal)));
        self.block.set(None);
        self.slot.set(None);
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
        let is_free = |slot: &&Words| slot[Slot::Tag as usize].load(Acquire) == 0;
        let Some(slot) = self.slot.get().filter(is_free).or_else(|| self.find_slot()) else {
            self.count(Header::Unlisted, 1);
            return start << 1 | 1;
        };
        slot[Slot::Correlation as usize].store(correlation, Relaxed);
        slot[Slot::Subject as usize].store(subject, Relaxed);
        let (whole, rest) = text[..text.len().min(TEXT_BYTES)].as_chunks();
        let last = rest.iter().rfold(0, |word, byte| word << 8 | u64::from(*byte));
        let words = whole.iter().map(|bytes| u64::from_le_bytes(*bytes));
        let words = words.chain((!rest.is_empty()).then_some(last));
        slot[Slot::Text as usize..]
            .iter()
            .zip(words)
            .for_each(|(to, word)| to.store(word.to_le(), Relaxed));
        slot[Slot::Start as usize].store(start, Relaxed);
        slot[Slot::Tag as usize].store(tag, Release);
        // No address reaches the high bits.
        self.generation.get() << 56 | std::ptr::from_ref(slot).expose_provenance() as u64
    }

    #[inline(never)]
    fn find_slot(&self) -> Option<&'static Words> {
        let mut blocks = self.slot_blocks.borrow_mut();
        let each = blocks.first().map_or(0, |block| block.slots().len());
        let at =
            |blocks: &[Block], position: usize| &blocks[position / each].slots()[position % each];
        let total = each * blocks.len();
        let mut ahead = (1..=total.min(SEARCH)).map(|step| (self.cursor.get() + step) % total);
        if let Some(position) =
            ahead.find(|it| at(&blocks, *it)[Slot::Tag as usize].load(Acquire) == 0)
        {
            self.cursor.set(position);
            self.slot.set(Some(at(&blocks, position)));
            return self.slot.get();
        }
        let _shield = Shield::against_signals();
        blocks.push(self.place.get()?.1.open_slots()?);
        self.cursor.set(total.saturating_sub(1));
        drop(blocks);
        self.find_slot()
    }

    /// Has `write` make the record of what was opened, given when that was, and then frees its slot.
    #[inline(always)]
    pub(crate) fn close(&self, ticket: u64, write: impl FnOnce(u64)) {
        if ticket & 1 == 1 {
            write(ticket >> 1);
            self.count(Header::Unlisted, -1);
        } else if ticket != 0 && ticket >> 56 == self.generation.get() & 0xff {
            // SAFETY: `open` made it from a slot of this process's journal.
            let slot = unsafe {
                &*std::ptr::with_exposed_provenance::<Words>((ticket << 8 >> 8) as usize)
            };
            write(slot[Slot::Start as usize].load(Relaxed));
            slot[Slot::Tag as usize].store(0, Release);
        }
    }
}

impl Drop for Pen {
    fn drop(&mut self) {
        if let Some((_, journal)) =
            self.place.get().filter(|_| fork::is_current(self.generation.get()))
        {
            self.block.get().inspect(|block| journal.seal(*block));
            journal.pass_on_slots(self.slot_blocks.get_mut());
        }
    }
}
