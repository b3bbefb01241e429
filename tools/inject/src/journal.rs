//! This process's [journal](rocprof_request::journal): its memory, and the copying of its events to the recording.
#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, IoSlice};
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicU64, AtomicUsize};

use rocprof_os::descriptor::Descriptor;
use rocprof_os::process::{check_size, memory_file_of};
use rocprof_os::{fork, lock};
use rocprof_recording::Unfinished;
use rocprof_request::journal::{
    BLOCK_BYTES, BLOCK_WORDS, EVENTS, EXTENSION, Head, Header, SLOT_WORDS, SLOTS, last_records,
    open_slots,
};

/// Addresses are reserved for all, and memory is taken for a few at a time.
const MOST_BLOCKS: usize = 8192;
const GROWTH: usize = 4;
/// About 130,000 slots.
const MOST_SLOT_BLOCKS: usize = 1024;

const BYTES: usize = MOST_BLOCKS * BLOCK_BYTES;

/// The memory of this process's journals, for the handler of a fork.
static MAPPED_AT: [AtomicUsize; 2] = [const { AtomicUsize::new(0) }; _];

#[derive(Clone, Copy)]
pub(crate) struct Block(&'static [AtomicU64; BLOCK_WORDS]);

impl Block {
    /// The bytes for events.
    pub(crate) const ROOM: usize = BLOCK_BYTES - 8 * SLOT_WORDS;

    #[inline(always)]
    pub(crate) fn head(self, which: Head) -> &'static AtomicU64 {
        &self.0[which as usize]
    }

    /// Its thread may write past what is published, and others may read before that.
    #[inline(always)]
    pub(crate) fn events(self) -> *mut u8 {
        self.0[SLOT_WORDS..].as_ptr().cast_mut().cast()
    }

    pub(crate) fn slots(self) -> &'static [[AtomicU64; SLOT_WORDS]] {
        &self.0.as_chunks().0[1..]
    }
}

pub(crate) struct Journal {
    base: &'static AtomicU64,
    pub(crate) pid: u32,
    shared: Option<Descriptor>,
    /// Held briefly, and with signals blocked.
    pool: Mutex<Pool>,
}

#[derive(Default)]
struct Pool {
    /// The file that has to grow with it, if any.
    path: Option<PathBuf>,
    /// How many blocks have memory.
    size: usize,
    free: Vec<Block>,
    /// The blocks of events, in the order in which they were opened.
    live: Vec<Block>,
    opened: u64,
    sealed: usize,
    slot_blocks: usize,
    /// Those of threads that have ended.
    idle_slots: Vec<Block>,
}

/// # Safety
/// With an address, the range must be part of a journal's.
unsafe fn map(at: usize, bytes: usize, protection: i32, file: Option<&File>) -> io::Result<usize> {
    let sharing = file.map_or(libc::MAP_PRIVATE | libc::MAP_ANONYMOUS, |_| libc::MAP_SHARED);
    let flags = sharing | libc::MAP_NORESERVE | if at == 0 { 0 } else { libc::MAP_FIXED };
    let descriptor = file.map_or(-1, File::as_raw_fd);
    // SAFETY: by the contract.
    match unsafe { libc::mmap(at as _, bytes, protection, flags, descriptor, 0) } {
        libc::MAP_FAILED => Err(io::Error::last_os_error()),
        address => Ok(address as usize),
    }
}

const WRITABLE: i32 = libc::PROT_READ | libc::PROT_WRITE;

/// A child must neither write to its parent's journal nor keep it locked, though a signal's handler may
/// have forked in the middle of a write.
extern "C" fn leave_to_parent() {
    for at in MAPPED_AT.iter().map(|at| at.swap(0, SeqCst)).filter(|at| *at != 0) {
        // SAFETY: the range is a journal's.
        let _ = unsafe { map(at, BYTES, WRITABLE, None) };
    }
}

impl Journal {
    /// One that the launcher finds, if it can be made there.
    pub(crate) fn in_folder(folder: &Path, recording: &Path) -> io::Result<Self> {
        let name = format!("{}-{}.{EXTENSION}", std::process::id(), rocprof_core::timestamp());
        let path = folder.join(name);
        let create = || {
            let mut options = File::options();
            let file = options.read(true).write(true).create_new(true).mode(0o600).open(&path)?;
            // The lock lasts as long as the mapping, which tells the launcher that we live.
            file.lock()?;
            let mut header = [&[0; 8 * SLOT_WORDS], recording.as_os_str().as_bytes()].concat();
            header.resize(BLOCK_BYTES, 0);
            check_size(BLOCK_BYTES as u64)
                .and_then(|()| file.write_all_at(&header, 0))
                .map(|()| file)
        };
        let (journal, is_in_file) = Self::map(create().ok().as_ref())?;
        lock(&journal.pool).path = is_in_file.then_some(path);
        Ok(journal)
    }

    /// One that can be handed to clients, if such a file can be made.
    pub(crate) fn in_memory() -> io::Result<Self> {
        let file = check_size(BYTES as u64)
            .and_then(|()| memory_file_of(c"rocprof-rs journal", BYTES as u64));
        let file = file.and_then(Descriptor::new).ok();
        let (journal, is_in_file) = Self::map(file.as_ref().and_then(Descriptor::get))?;
        Ok(Self { shared: file.filter(|_| is_in_file), ..journal })
    }

    /// Without a file, its memory ends with the process.
    fn map(file: Option<&File>) -> io::Result<(Self, bool)> {
        // SAFETY: the kernel chooses the address, and the advice is for that range. The first block has
        // memory, and is never unmapped.
        let (base, is_in_file) = unsafe {
            let in_file = file.and_then(|file| map(0, BYTES, WRITABLE, Some(file)).ok());
            in_file.map(|at| libc::madvise(at as _, BYTES, libc::MADV_DONTFORK));
            let at = in_file.map_or_else(|| map(0, BYTES, WRITABLE, None), Ok)?;
            MAPPED_AT.iter().find(|it| it.compare_exchange(0, at, SeqCst, SeqCst).is_ok());
            (&*(at as *const AtomicU64), in_file.is_some())
        };
        fork::on_child(leave_to_parent);
        let pool = Mutex::new(Pool { size: 1, ..Pool::default() });
        Ok((Self { base, pid: std::process::id(), shared: None, pool }, is_in_file))
    }

    /// Its file, for a client that is to recover it.
    pub(crate) fn share(&self) -> Option<File> {
        File::open(self.shared.as_ref().filter(|it| it.get().is_some())?.path()).ok()
    }

    /// # Safety
    /// That many must have memory.
    #[inline(always)]
    unsafe fn words(&self, blocks: usize) -> &'static [AtomicU64] {
        let start = std::ptr::with_exposed_provenance(std::ptr::from_ref(self.base).addr());
        // SAFETY: by the contract.
        unsafe { std::slice::from_raw_parts(start, blocks * BLOCK_WORDS) }
    }

    #[inline(always)]
    pub(crate) fn header(&self, which: Header) -> &'static AtomicU64 {
        // SAFETY: the first block has memory from the start.
        unsafe { &self.words(1)[which as usize] }
    }

    fn take_free(&self, pool: &mut Pool) -> Option<Block> {
        if pool.free.is_empty() && pool.size + GROWTH <= MOST_BLOCKS {
            static ZEROS: [u8; GROWTH * BLOCK_BYTES] = [0; _];
            let offset = pool.size * BLOCK_BYTES;
            // Touching a page for which the disk has no room would kill the program, so room is written first.
            let extend = |path: &Path| {
                check_size((offset + ZEROS.len()) as u64)?;
                File::options().write(true).open(path)?.write_all_at(&ZEROS, offset as u64)
            };
            if pool.path.as_deref().is_some_and(|path| extend(path).is_err()) {
                self.leave_file(pool)?;
            }
            pool.size += GROWTH;
            self.header(Header::Blocks).store(pool.size as u64 - 1, Relaxed);
            // SAFETY: they have memory now.
            let blocks = unsafe { self.words(pool.size) }.as_chunks().0;
            pool.free.extend(blocks[pool.size - GROWTH..].iter().rev().map(Block));
        }
        pool.free.pop()
    }

    /// An empty block of events, and how many full ones wait to be copied.
    pub(crate) fn open_events(&self) -> (Option<Block>, usize) {
        let mut pool = lock(&self.pool);
        let block = self.take_free(&mut pool).inspect(|&block| {
            pool.opened += 1;
            block.0[Head::Sequence as usize..SLOT_WORDS]
                .iter()
                .for_each(|word| word.store(0, Relaxed));
            block.head(Head::Sequence).store(pool.opened, Relaxed);
            block.head(Head::Kind).store(EVENTS, Release);
            pool.live.push(block);
        });
        (block, pool.sealed)
    }

    pub(crate) fn seal(&self, block: Block) {
        let mut pool = lock(&self.pool);
        block.head(Head::Sealed).store(1, Release);
        pool.sealed += 1;
    }

    pub(crate) fn open_slots(&self) -> Option<Block> {
        let mut pool = lock(&self.pool);
        pool.idle_slots.pop().or_else(|| {
            let block =
                (pool.slot_blocks < MOST_SLOT_BLOCKS).then(|| self.take_free(&mut pool))??;
            pool.slot_blocks += 1;
            block.0.iter().for_each(|word| word.store(0, Relaxed));
            block.head(Head::Kind).store(SLOTS, Release);
            Some(block)
        })
    }

    pub(crate) fn pass_on_slots(&self, blocks: &mut Vec<Block>) {
        lock(&self.pool).idle_slots.append(blocks);
    }

    /// Gives `copy` the events that it has not had. They count as copied at the next commit.
    pub(crate) fn copy_events(&self, copy: impl FnOnce(&mut [IoSlice<'_>])) {
        let mut parts = Vec::new();
        let (live, committed) = (lock(&self.pool).live.clone(), self.header(Header::Committed));
        for block in live {
            let published = block.head(Head::Published).load(Acquire).min(Block::ROOM as u64);
            let copied = block.head(Head::Copied).load(Relaxed);
            if copied < published {
                block.head(Head::CopiedBefore).store(copied, SeqCst);
                block.head(Head::Since).store(committed.load(Relaxed), SeqCst);
                block.head(Head::Copied).store(published, SeqCst);
                // SAFETY: published bytes lie in the block, and do not change until it is reclaimed.
                let events =
                    unsafe { std::slice::from_raw_parts(block.events(), published as usize) };
                parts.push(IoSlice::new(&events[copied as usize..]));
            }
        }
        copy(&mut parts);
    }

    /// The recording has this length, and all that was copied is in it.
    pub(crate) fn commit(&self, length: u64) {
        self.header(Header::Committed).store(length, SeqCst);
        let Pool { live, free, sealed, .. } = &mut *lock(&self.pool);
        let word = |block: &Block, which| block.head(which).load(Acquire);
        let is_spent = |it: &mut Block| {
            word(it, Head::Sealed) != 0 && word(it, Head::Copied) == word(it, Head::Published)
        };
        for block in live.extract_if(.., is_spent) {
            block.head(Head::Kind).store(0, SeqCst);
            *sealed -= 1;
            free.push(block);
        }
    }

    pub(crate) fn last_records(&self) -> Vec<u8> {
        // SAFETY: that many have memory.
        last_records(unsafe { self.words(lock(&self.pool).size) })
    }

    /// What has begun and not ended, with its agent and its queue.
    pub(crate) fn open_operations(&self) -> Vec<(Unfinished, [u64; 2])> {
        // SAFETY: that many have memory.
        open_slots(unsafe { self.words(lock(&self.pool).size) }).collect()
    }

    /// Forgets the events that belong to no recording.
    pub(crate) fn discard(&self) {
        self.copy_events(|_| {});
        self.commit(0);
        self.header(Header::Reentered).store(0, Relaxed);
    }

    /// Leaves nothing to be recovered.
    pub(crate) fn disown(&self) {
        self.header(Header::Committed).store(0, SeqCst);
        self.leave_file(&mut lock(&self.pool));
    }

    /// Removes the file, if there is one, and has further blocks lie in plain memory.
    fn leave_file(&self, pool: &mut Pool) -> Option<()> {
        let (used, Some(path)) = (pool.size * BLOCK_BYTES, &pool.path) else { return Some(()) };
        // SAFETY: that part of the journal is not in use.
        unsafe { map(std::ptr::from_ref(self.base).addr() + used, BYTES - used, WRITABLE, None) }
            .ok()?;
        let _ = std::fs::remove_file(path);
        pool.path = None;
        Some(())
    }
}
