//! An allocator that takes no lock, for the libraries that we put in other people's processes.
//!
//! A traced call may come from a signal's handler that has interrupted `malloc`, or from a child that
//! was forked while another thread was in it. Small blocks are kept for reuse, and large ones unmapped.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout};
use std::ptr::{null_mut, with_exposed_provenance_mut};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

const PAGE: usize = 4096;
/// Small blocks have sizes that are powers of two, from 16 bytes to this, which is also how much is
/// mapped at a time.
const SLAB: usize = 16 << 10;
const SMALLEST_BITS: u32 = 4;
/// A list's head has a count of its changes above the block's address, so that a stale one is noticed.
const ADDRESS_BITS: u32 = 47 - SMALLEST_BITS;

/// For `#[global_allocator]`.
#[derive(Debug, Default)]
pub struct Heap {
    /// By the logarithm of the size. A free block begins with the address of the next.
    free: [AtomicU64; SLAB.ilog2() as usize + 1],
}

fn map(bytes: usize) -> *mut u8 {
    let (_shield, flags) =
        (crate::shield::Shield::raise(), libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
    // SAFETY: the kernel chooses the address.
    match unsafe { libc::mmap(null_mut(), bytes, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0) }
    {
        libc::MAP_FAILED => null_mut(),
        address => address.cast(),
    }
}

#[inline(always)]
fn first_of(head: u64) -> *mut u8 {
    with_exposed_provenance_mut(((head & ((1 << ADDRESS_BITS) - 1)) << SMALLEST_BITS) as usize)
}

#[inline(always)]
fn head_after(head: u64, first: u64) -> u64 {
    ((head >> ADDRESS_BITS) + 1) << ADDRESS_BITS
        | (first >> SMALLEST_BITS) & ((1 << ADDRESS_BITS) - 1)
}

/// The logarithm of a small block's size.
#[inline(always)]
fn small_class(layout: Layout) -> Option<u32> {
    let below = (layout.size().max(layout.align()) - 1) | ((1 << SMALLEST_BITS) - 1);
    (below < SLAB).then(|| below.ilog2() + 1)
}

impl Heap {
    /// It has no memory yet.
    pub const fn new() -> Self {
        Self { free: [const { AtomicU64::new(0) }; _] }
    }

    #[inline(always)]
    fn take(&self, class: u32) -> Option<*mut u8> {
        let without_first = |head| {
            let first = std::ptr::NonNull::new(first_of(head))?;
            // SAFETY: small blocks stay mapped. If another thread has taken this one the word means
            // nothing, but then the head has changed.
            Some(head_after(head, unsafe { first.cast::<AtomicU64>().as_ref() }.load(Relaxed)))
        };
        self.free[class as usize].fetch_update(Acquire, Acquire, without_first).ok().map(first_of)
    }

    /// # Safety
    /// The block must be one of that size, and not in use.
    #[inline(always)]
    unsafe fn put(&self, class: u32, block: *mut u8) {
        let _ = self.free[class as usize].fetch_update(Release, Relaxed, |head| {
            // SAFETY: by the contract.
            unsafe { AtomicU64::from_ptr(block.cast()) }
                .store(first_of(head).addr() as u64, Relaxed);
            Some(head_after(head, block.expose_provenance() as u64))
        });
    }

    #[cold]
    fn refill(&self, class: u32) -> *mut u8 {
        let (slab, size) = (map(SLAB), 1 << class);
        for offset in (size..SLAB).step_by(size).filter(|_| !slab.is_null()) {
            // SAFETY: it is a part of the new slab.
            unsafe { self.put(class, slab.add(offset)) };
        }
        slab
    }
}

// SAFETY: a small block is aligned to its size or to a page, a large one to a page, and each has one owner.
unsafe impl GlobalAlloc for Heap {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match small_class(layout) {
            _ if layout.align() > PAGE => null_mut(),
            Some(class) => self.take(class).unwrap_or_else(|| self.refill(class)),
            None => map(layout.size()),
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: it came from `alloc` with this layout.
        unsafe {
            match small_class(layout) {
                Some(class) => self.put(class, block),
                None => _ = libc::munmap(block.cast(), layout.size()),
            }
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the block has that size. A new mapping is zeroed, and takes no memory until it is used.
        unsafe {
            let block = self.alloc(layout);
            if !block.is_null() && small_class(layout).is_some() {
                block.write_bytes(0, layout.size());
            }
            block
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_are_aligned_and_never_shared() {
        let heap = Heap::new();
        let churn = |mark: u8| {
            let (mut state, mut held) = (u64::from(mark), std::collections::VecDeque::new());
            for _ in 0..30_000 {
                state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
                let (size, align) = (
                    1 + (state >> 48) as usize % (2 << ((state >> 40) % 15)),
                    1 << ((state >> 36) % 7),
                );
                let layout = Layout::from_size_align(size, align).unwrap();
                // SAFETY: each block is used within its size, and freed once with its layout.
                unsafe {
                    let block = heap.alloc_zeroed(layout);
                    assert!(
                        block.addr().is_multiple_of(align)
                            && [*block, *block.add(size - 1)] == [0; 2]
                    );
                    block.write_bytes(mark, size);
                    held.push_back((block, layout));
                    let is_full = held.len() > 8;
                    if let Some((block, layout)) = held.pop_front_if(|_| is_full) {
                        assert_eq!([*block, *block.add(layout.size() - 1)], [mark; 2]);
                        heap.dealloc(block, layout);
                    }
                }
            }
        };
        std::thread::scope(|scope| _ = [1, 2, 3, 4].map(|mark| scope.spawn(move || churn(mark))));
    }
}
