//! The GPUs' address space. Every access of the engine is checked against it, as page tables would.
#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::ffi::CStr;
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd};
use std::sync::Arc;
use std::sync::atomic::{AtomicU16, AtomicU32, AtomicU64};

/// A GPU touched an address that is not mapped to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PageFault(pub(crate) u64);

pub(crate) type Access<T> = Result<T, PageFault>;

/// A file in memory, whose pages exist only once they are touched.
pub(crate) fn sparse_file(name: &CStr, length: u64) -> io::Result<File> {
    // SAFETY: the name is a C string, and a descriptor that is returned is ours alone.
    let file = unsafe {
        match libc::memfd_create(name.as_ptr(), libc::MFD_CLOEXEC) {
            -1 => return Err(io::Error::last_os_error()),
            descriptor => File::from_raw_fd(descriptor),
        }
    };
    file.set_len(length)?;
    Ok(file)
}

/// Our own view of part of the device file. The runtime's may be `PROT_NONE`.
pub(crate) struct Mapping {
    address: usize,
    length: usize,
}

impl Mapping {
    pub(crate) fn new(file: &File, offset: u64, length: usize) -> io::Result<Self> {
        let (protection, flags) =
            (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | libc::MAP_NORESERVE);
        // SAFETY: the kernel picks the address, so nothing is replaced, and the advice concerns only that range.
        unsafe {
            let address = libc::mmap(
                std::ptr::null_mut(),
                length,
                protection,
                flags,
                file.as_raw_fd(),
                offset as i64,
            );
            if address == libc::MAP_FAILED {
                return Err(io::Error::last_os_error());
            }
            libc::madvise(address, length, libc::MADV_DONTFORK);
            Ok(Self { address: address as usize, length })
        }
    }

    pub(crate) fn words(&self) -> &[AtomicU64] {
        // SAFETY: the range is mapped, page-aligned and lives as long as `self`.
        unsafe { std::slice::from_raw_parts(self.address as *const AtomicU64, self.length / 8) }
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: the range is ours and nothing borrows it. `MADV_REMOVE` frees its pages in the file.
        unsafe {
            libc::madvise(self.address as *mut _, self.length, libc::MADV_REMOVE);
            libc::munmap(self.address as *mut _, self.length);
        }
    }
}

pub(crate) enum Backing {
    /// The program's own pages, at this host address.
    Pinned(usize),
    File(Arc<Mapping>),
}

pub(crate) struct Allocation {
    pub(crate) size: u64,
    pub(crate) backing: Backing,
    /// The GPU whose memory it takes up.
    pub(crate) resident_on: Option<usize>,
    /// A bit for each GPU that it is mapped to.
    pub(crate) mapped: u64,
}

/// Device memory that has no address of its own, for the runtime's virtual memory management.
pub(crate) struct Buffer {
    pub(crate) size: u64,
    pub(crate) resident_on: Option<usize>,
    pub(crate) file_offset: u64,
    pub(crate) mapping: Arc<Mapping>,
}

/// Marks an export id as an allocation's address. Any other is a buffer's id.
pub(crate) const ADDRESSED: u64 = 1 << 48;

#[derive(Default)]
pub(crate) struct Memory {
    /// By GPU address.
    pub(crate) allocations: BTreeMap<u64, Allocation>,
    /// By id, which is never 0.
    pub(crate) buffers: BTreeMap<u32, Buffer>,
}

impl Memory {
    /// Adds an allocation in place of any that a runtime left there when it shut down.
    pub(crate) fn insert(&mut self, address: u64, allocation: Allocation) {
        while let Some((&start, old)) =
            self.allocations.range(..address + allocation.size).next_back()
            && start + old.size > address
        {
            self.allocations.remove(&start);
        }
        self.allocations.insert(address, allocation);
    }

    /// Bytes of a GPU's own memory that are in use.
    pub(crate) fn used(&self, gpu: usize) -> u64 {
        let allocations =
            self.allocations.values().map(|allocation| (allocation.resident_on, allocation.size));
        let all = allocations
            .chain(self.buffers.values().map(|buffer| (buffer.resident_on, buffer.size)));
        all.filter(|&(resident_on, _)| resident_on == Some(gpu)).map(|(_, size)| size).sum()
    }

    /// The size of the memory with this export id. The program's own pages cannot be exported.
    pub(crate) fn exported_size(&self, id: u64) -> Option<u64> {
        if id & ADDRESSED == 0 {
            return Some(self.buffers.get(&u32::try_from(id).ok()?)?.size);
        }
        let allocation = self.allocations.get(&(id & !ADDRESSED))?;
        matches!(allocation.backing, Backing::File(_)).then_some(allocation.size)
    }

    pub(crate) fn map_buffer(
        &mut self,
        id: u32,
        address: u64,
        size: u64,
        gpu: usize,
    ) -> Option<()> {
        let mapping = self.buffers.get(&id).filter(|buffer| size <= buffer.size)?.mapping.clone();
        // Other GPUs may have it there already.
        let others = self.allocations.get(&address).map_or(0, |old| old.mapped);
        self.insert(
            address,
            Allocation {
                size,
                backing: Backing::File(mapping),
                resident_on: None,
                mapped: others | 1 << gpu,
            },
        );
        Some(())
    }

    pub(crate) fn unmap_buffer(&mut self, address: u64, gpu: usize) -> Option<()> {
        let allocation = self.allocations.get_mut(&address)?;
        allocation.mapped &= !(1 << gpu);
        if allocation.mapped == 0 {
            self.allocations.remove(&address);
        }
        Some(())
    }

    pub(crate) fn seen_by(&self, gpu: usize) -> Space<'_> {
        Space { memory: self, gpu }
    }
}

/// Types for which any bytes are a value.
pub(crate) trait Plain: Copy {}
impl Plain for u8 {}
impl Plain for u16 {}
impl Plain for u32 {}
impl Plain for u64 {}
impl<T: Plain, const N: usize> Plain for [T; N] {}

/// Atomic integers.
pub(crate) trait Atomic {}
impl Atomic for AtomicU16 {}
impl Atomic for AtomicU32 {}
impl Atomic for AtomicU64 {}

/// Memory as one GPU sees it.
#[derive(Clone, Copy)]
pub(crate) struct Space<'a> {
    memory: &'a Memory,
    gpu: usize,
}

impl<'a> Space<'a> {
    /// The host's pointer to an address, valid while the memory table is borrowed, and the bytes that follow it.
    fn translate(self, address: u64) -> Access<(*mut u8, u64)> {
        let (&start, allocation) =
            self.memory.allocations.range(..=address).next_back().ok_or(PageFault(address))?;
        let offset = address - start;
        if allocation.mapped & (1 << self.gpu) == 0 || offset >= allocation.size {
            return Err(PageFault(address));
        }
        let host = match &allocation.backing {
            Backing::Pinned(host) => *host,
            Backing::File(mapping) => mapping.address,
        };
        Ok(((host + offset as usize) as *mut u8, allocation.size - offset))
    }

    fn resolve(self, address: u64, length: u64) -> Access<*mut u8> {
        if length == 0 {
            return Ok(std::ptr::dangling_mut());
        }
        let (pointer, room) = self.translate(address)?;
        if length <= room { Ok(pointer) } else { Err(PageFault(address + room)) }
    }

    /// The distance to the end of the allocation.
    pub(crate) fn bytes_from(self, address: u64) -> Access<u64> {
        Ok(self.translate(address)?.1)
    }

    pub(crate) fn read<T: Plain>(self, address: u64) -> Access<T> {
        let source = self.resolve(address, size_of::<T>() as u64)?;
        // SAFETY: the range is mapped, and any bytes are a `T`.
        Ok(unsafe { source.cast::<T>().read_unaligned() })
    }

    pub(crate) fn write<T: Plain>(self, address: u64, value: T) -> Access<()> {
        self.write_all(address, &[value])
    }

    pub(crate) fn read_all<T: Plain>(self, address: u64, count: u64) -> Access<Vec<T>> {
        let length = count.saturating_mul(size_of::<T>() as u64);
        let source = self.resolve(address, length)?;
        let mut values = Vec::<T>::with_capacity(count as usize);
        // SAFETY: both ranges hold `length` bytes, and any bytes are a `T`.
        unsafe {
            source.copy_to_nonoverlapping(values.as_mut_ptr().cast(), length as usize);
            values.set_len(count as usize);
        }
        Ok(values)
    }

    pub(crate) fn write_all<T: Plain>(self, address: u64, values: &[T]) -> Access<()> {
        let target = self.resolve(address, size_of_val(values) as u64)?;
        // SAFETY: both ranges hold that many bytes.
        unsafe { target.copy_from(values.as_ptr().cast(), size_of_val(values)) };
        Ok(())
    }

    pub(crate) fn atomic<A: Atomic>(self, address: u64) -> Access<&'a A> {
        let pointer = self.resolve(address, size_of::<A>() as u64)?.cast::<A>();
        // SAFETY: it is mapped while the table is borrowed, and aligned.
        pointer.is_aligned().then(|| unsafe { &*pointer }).ok_or(PageFault(address))
    }

    /// Either range may run through several mappings, as in the heap of `hipMallocAsync`.
    pub(crate) fn copy(self, target: u64, source: u64, length: u64) -> Access<()> {
        let mut done = 0;
        while done < length {
            let ((to, room), (from, available)) =
                (self.translate(target + done)?, self.translate(source + done)?);
            let step = (length - done).min(room).min(available);
            // SAFETY: both ranges are mapped, and may overlap.
            unsafe { to.copy_from(from, step as usize) };
            done += step;
        }
        Ok(())
    }

    /// Repeats `pattern` over `length` bytes.
    pub(crate) fn fill(self, target: u64, length: u64, pattern: &[u8]) -> Access<()> {
        let mut done = length.min(pattern.len() as u64);
        self.write_all(target, &pattern[..done as usize])?;
        while done != 0 && done < length {
            let step = done.min(length - done);
            self.copy(target + done, target, step)?;
            done += step;
        }
        Ok(())
    }

    /// Copies `extent[2]` slices of `extent[1]` rows of `extent[0]` bytes.
    pub(crate) fn copy_box(self, target: Pitched, source: Pitched, extent: [u64; 3]) -> Access<()> {
        let mut rows = (0..extent[2]).flat_map(|slice| (0..extent[1]).map(move |row| (slice, row)));
        rows.try_for_each(|(slice, row)| {
            self.copy(target.at(slice, row), source.at(slice, row), extent[0])
        })
    }
}

/// A box in memory. Pitches are in bytes.
#[derive(Clone, Copy)]
pub(crate) struct Pitched {
    pub(crate) start: u64,
    pub(crate) row_pitch: u64,
    pub(crate) slice_pitch: u64,
}

impl Pitched {
    fn at(self, slice: u64, row: u64) -> u64 {
        self.start + slice * self.slice_pitch + row * self.row_pitch
    }
}

/// The 64-bit value in two 32-bit words.
pub(crate) fn wide(low: u32, high: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}
