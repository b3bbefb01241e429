#[repr(C)]
#[derive(Copy, Clone, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct __BindgenBitfieldUnit<Storage> {
    storage: Storage,
}
impl<Storage> __BindgenBitfieldUnit<Storage> {
    #[inline]
    pub const fn new(storage: Storage) -> Self {
        Self { storage }
    }
}
impl<Storage> __BindgenBitfieldUnit<Storage>
where
    Storage: AsRef<[u8]> + AsMut<[u8]>,
{
    #[inline]
    fn extract_bit(byte: u8, index: usize) -> bool {
        let bit_index = if cfg!(target_endian = "big") { 7 - (index % 8) } else { index % 8 };
        let mask = 1 << bit_index;
        byte & mask == mask
    }
    #[inline]
    pub fn get_bit(&self, index: usize) -> bool {
        debug_assert!(index / 8 < self.storage.as_ref().len());
        let byte_index = index / 8;
        let byte = self.storage.as_ref()[byte_index];
        Self::extract_bit(byte, index)
    }
    #[inline]
    pub unsafe fn raw_get_bit(this: *const Self, index: usize) -> bool {
        debug_assert!(index / 8 < core::mem::size_of::<Storage>());
        let byte_index = index / 8;
        let byte = unsafe {
            *(core::ptr::addr_of!((*this).storage) as *const u8).offset(byte_index as isize)
        };
        Self::extract_bit(byte, index)
    }
    #[inline]
    fn change_bit(byte: u8, index: usize, val: bool) -> u8 {
        let bit_index = if cfg!(target_endian = "big") { 7 - (index % 8) } else { index % 8 };
        let mask = 1 << bit_index;
        if val {
            byte | mask
        } else {
            byte & !mask
        }
    }
    #[inline]
    pub fn set_bit(&mut self, index: usize, val: bool) {
        debug_assert!(index / 8 < self.storage.as_ref().len());
        let byte_index = index / 8;
        let byte = &mut self.storage.as_mut()[byte_index];
        *byte = Self::change_bit(*byte, index, val);
    }
    #[inline]
    pub unsafe fn raw_set_bit(this: *mut Self, index: usize, val: bool) {
        debug_assert!(index / 8 < core::mem::size_of::<Storage>());
        let byte_index = index / 8;
        let byte = unsafe {
            (core::ptr::addr_of_mut!((*this).storage) as *mut u8).offset(byte_index as isize)
        };
        unsafe { *byte = Self::change_bit(*byte, index, val) };
    }
    #[inline]
    pub fn get(&self, bit_offset: usize, bit_width: u8) -> u64 {
        debug_assert!(bit_width <= 64);
        debug_assert!(bit_offset / 8 < self.storage.as_ref().len());
        debug_assert!((bit_offset + (bit_width as usize) + 7) / 8 <= self.storage.as_ref().len());
        if bit_width == 0 {
            return 0;
        }
        let mut val = 0u64;
        let storage = self.storage.as_ref();
        let start_byte = bit_offset / 8;
        let bit_shift = bit_offset % 8;
        let bytes_needed = (bit_width as usize + bit_shift + 7) / 8;
        if cfg!(target_endian = "big") {
            for i in 0..bytes_needed {
                val |= (storage[start_byte + i].reverse_bits() as u64) << (i * 8);
            }
        } else {
            for i in 0..bytes_needed {
                val |= (storage[start_byte + i] as u64) << (i * 8);
            }
        }
        val >>= bit_shift;
        if bit_width < 64 {
            val &= (1u64 << bit_width) - 1;
        }
        if cfg!(target_endian = "big") {
            val = val.reverse_bits() >> (64 - bit_width as usize);
        }
        val
    }
    #[inline]
    pub unsafe fn raw_get(this: *const Self, bit_offset: usize, bit_width: u8) -> u64 {
        debug_assert!(bit_width <= 64);
        debug_assert!(bit_offset / 8 < core::mem::size_of::<Storage>());
        debug_assert!(
            (bit_offset + (bit_width as usize) + 7) / 8 <= core::mem::size_of::<Storage>()
        );
        if bit_width == 0 {
            return 0;
        }
        let mut val = 0u64;
        let start_byte = bit_offset / 8;
        let bit_shift = bit_offset % 8;
        let bytes_needed = (bit_width as usize + bit_shift + 7) / 8;
        let storage_ptr = unsafe { core::ptr::addr_of!((*this).storage) as *const u8 };
        if cfg!(target_endian = "big") {
            for i in 0..bytes_needed {
                let byte = unsafe { *storage_ptr.add(start_byte + i) };
                val |= (byte.reverse_bits() as u64) << (i * 8);
            }
        } else {
            for i in 0..bytes_needed {
                let byte = unsafe { *storage_ptr.add(start_byte + i) };
                val |= (byte as u64) << (i * 8);
            }
        }
        val >>= bit_shift;
        if bit_width < 64 {
            val &= (1u64 << bit_width) - 1;
        }
        if cfg!(target_endian = "big") {
            val = val.reverse_bits() >> (64 - bit_width as usize);
        }
        val
    }
    #[inline]
    pub fn set(&mut self, bit_offset: usize, bit_width: u8, val: u64) {
        debug_assert!(bit_width <= 64);
        debug_assert!(bit_offset / 8 < self.storage.as_ref().len());
        debug_assert!((bit_offset + (bit_width as usize) + 7) / 8 <= self.storage.as_ref().len());
        if bit_width == 0 {
            return;
        }
        let mut val = val;
        if bit_width < 64 {
            val &= (1u64 << bit_width) - 1;
        }
        if cfg!(target_endian = "big") {
            val = val.reverse_bits() >> (64 - bit_width as usize);
        }
        let storage = self.storage.as_mut();
        let start_byte = bit_offset / 8;
        let bit_shift = bit_offset % 8;
        let bytes_needed = (bit_width as usize + bit_shift + 7) / 8;
        val <<= bit_shift;
        let field_mask = if bit_width as usize + bit_shift >= 64 {
            !0u64 << bit_shift
        } else {
            ((1u64 << bit_width) - 1) << bit_shift
        };
        for i in 0..bytes_needed {
            let byte_val = (val >> (i * 8)) as u8;
            let byte_mask = (field_mask >> (i * 8)) as u8;
            if cfg!(target_endian = "big") {
                let byte = storage[start_byte + i].reverse_bits();
                let new_byte = (byte & !byte_mask) | (byte_val & byte_mask);
                storage[start_byte + i] = new_byte.reverse_bits();
            } else {
                storage[start_byte + i] =
                    (storage[start_byte + i] & !byte_mask) | (byte_val & byte_mask);
            }
        }
    }
    #[inline]
    pub unsafe fn raw_set(this: *mut Self, bit_offset: usize, bit_width: u8, val: u64) {
        debug_assert!(bit_width <= 64);
        debug_assert!(bit_offset / 8 < core::mem::size_of::<Storage>());
        debug_assert!(
            (bit_offset + (bit_width as usize) + 7) / 8 <= core::mem::size_of::<Storage>()
        );
        if bit_width == 0 {
            return;
        }
        let mut val = val;
        if bit_width < 64 {
            val &= (1u64 << bit_width) - 1;
        }
        if cfg!(target_endian = "big") {
            val = val.reverse_bits() >> (64 - bit_width as usize);
        }
        let start_byte = bit_offset / 8;
        let bit_shift = bit_offset % 8;
        let bytes_needed = (bit_width as usize + bit_shift + 7) / 8;
        val <<= bit_shift;
        let field_mask = if bit_width as usize + bit_shift >= 64 {
            !0u64 << bit_shift
        } else {
            ((1u64 << bit_width) - 1) << bit_shift
        };
        let storage_ptr = unsafe { core::ptr::addr_of_mut!((*this).storage) as *mut u8 };
        for i in 0..bytes_needed {
            let byte_val = (val >> (i * 8)) as u8;
            let byte_mask = (field_mask >> (i * 8)) as u8;
            let byte_ptr = unsafe { storage_ptr.add(start_byte + i) };
            if cfg!(target_endian = "big") {
                let byte = unsafe { (*byte_ptr).reverse_bits() };
                let new_byte = (byte & !byte_mask) | (byte_val & byte_mask);
                unsafe { *byte_ptr = new_byte.reverse_bits() };
            } else {
                unsafe { *byte_ptr = (*byte_ptr & !byte_mask) | (byte_val & byte_mask) };
            }
        }
    }
}
#[doc = " Const-generic methods for efficient bitfield access when offset and width"]
#[doc = " are known at compile time."]
impl<const N: usize> __BindgenBitfieldUnit<[u8; N]> {
    #[doc = " Get a field using const generics for compile-time optimization."]
    #[doc = " Uses native word size operations when the field fits in usize."]
    #[inline]
    pub const fn get_const<const BIT_OFFSET: usize, const BIT_WIDTH: u8>(&self) -> u64 {
        debug_assert!(BIT_WIDTH <= 64);
        debug_assert!(BIT_OFFSET / 8 < N);
        debug_assert!((BIT_OFFSET + (BIT_WIDTH as usize) + 7) / 8 <= N);
        if BIT_WIDTH == 0 {
            return 0;
        }
        let start_byte = BIT_OFFSET / 8;
        let bit_shift = BIT_OFFSET % 8;
        let bytes_needed = (BIT_WIDTH as usize + bit_shift + 7) / 8;
        if BIT_WIDTH as usize + bit_shift <= usize::BITS as usize {
            let mut val = 0usize;
            if cfg!(target_endian = "big") {
                let mut i = 0;
                while i < bytes_needed {
                    val |= (self.storage[start_byte + i].reverse_bits() as usize) << (i * 8);
                    i += 1;
                }
            } else {
                let mut i = 0;
                while i < bytes_needed {
                    val |= (self.storage[start_byte + i] as usize) << (i * 8);
                    i += 1;
                }
            }
            val >>= bit_shift;
            if (BIT_WIDTH as u32) < usize::BITS {
                val &= (1usize << BIT_WIDTH) - 1;
            }
            if cfg!(target_endian = "big") {
                val = val.reverse_bits() >> (usize::BITS as usize - BIT_WIDTH as usize);
            }
            val as u64
        } else {
            let mut val = 0u64;
            if cfg!(target_endian = "big") {
                let mut i = 0;
                while i < bytes_needed {
                    val |= (self.storage[start_byte + i].reverse_bits() as u64) << (i * 8);
                    i += 1;
                }
            } else {
                let mut i = 0;
                while i < bytes_needed {
                    val |= (self.storage[start_byte + i] as u64) << (i * 8);
                    i += 1;
                }
            }
            val >>= bit_shift;
            if BIT_WIDTH < 64 {
                val &= (1u64 << BIT_WIDTH) - 1;
            }
            if cfg!(target_endian = "big") {
                val = val.reverse_bits() >> (64 - BIT_WIDTH as usize);
            }
            val
        }
    }
    #[doc = " Set a field using const generics for compile-time optimization."]
    #[doc = " Uses native word size operations when the field fits in usize."]
    #[inline]
    pub fn set_const<const BIT_OFFSET: usize, const BIT_WIDTH: u8>(&mut self, val: u64) {
        debug_assert!(BIT_WIDTH <= 64);
        debug_assert!(BIT_OFFSET / 8 < N);
        debug_assert!((BIT_OFFSET + (BIT_WIDTH as usize) + 7) / 8 <= N);
        if BIT_WIDTH == 0 {
            return;
        }
        let start_byte = BIT_OFFSET / 8;
        let bit_shift = BIT_OFFSET % 8;
        let bytes_needed = (BIT_WIDTH as usize + bit_shift + 7) / 8;
        if BIT_WIDTH as usize + bit_shift <= usize::BITS as usize {
            let mut val = val as usize;
            if (BIT_WIDTH as u32) < usize::BITS {
                val &= (1usize << BIT_WIDTH) - 1;
            }
            if cfg!(target_endian = "big") {
                val = val.reverse_bits() >> (usize::BITS as usize - BIT_WIDTH as usize);
            }
            val <<= bit_shift;
            let field_mask = if BIT_WIDTH as usize + bit_shift >= usize::BITS as usize {
                !0usize << bit_shift
            } else {
                ((1usize << BIT_WIDTH) - 1) << bit_shift
            };
            let mut i = 0;
            while i < bytes_needed {
                let byte_val = (val >> (i * 8)) as u8;
                let byte_mask = (field_mask >> (i * 8)) as u8;
                if cfg!(target_endian = "big") {
                    let byte = self.storage[start_byte + i].reverse_bits();
                    let new_byte = (byte & !byte_mask) | (byte_val & byte_mask);
                    self.storage[start_byte + i] = new_byte.reverse_bits();
                } else {
                    self.storage[start_byte + i] =
                        (self.storage[start_byte + i] & !byte_mask) | (byte_val & byte_mask);
                }
                i += 1;
            }
        } else {
            let mut val = val;
            if BIT_WIDTH < 64 {
                val &= (1u64 << BIT_WIDTH) - 1;
            }
            if cfg!(target_endian = "big") {
                val = val.reverse_bits() >> (64 - BIT_WIDTH as usize);
            }
            val <<= bit_shift;
            let field_mask = if BIT_WIDTH as usize + bit_shift >= 64 {
                !0u64 << bit_shift
            } else {
                ((1u64 << BIT_WIDTH) - 1) << bit_shift
            };
            let mut i = 0;
            while i < bytes_needed {
                let byte_val = (val >> (i * 8)) as u8;
                let byte_mask = (field_mask >> (i * 8)) as u8;
                if cfg!(target_endian = "big") {
                    let byte = self.storage[start_byte + i].reverse_bits();
                    let new_byte = (byte & !byte_mask) | (byte_val & byte_mask);
                    self.storage[start_byte + i] = new_byte.reverse_bits();
                } else {
                    self.storage[start_byte + i] =
                        (self.storage[start_byte + i] & !byte_mask) | (byte_val & byte_mask);
                }
                i += 1;
            }
        }
    }
    #[doc = " Raw pointer get using const generics for compile-time optimization."]
    #[doc = " Uses native word size operations when the field fits in usize."]
    #[inline]
    pub const unsafe fn raw_get_const<const BIT_OFFSET: usize, const BIT_WIDTH: u8>(
        this: *const Self,
    ) -> u64 {
        debug_assert!(BIT_WIDTH <= 64);
        debug_assert!(BIT_OFFSET / 8 < N);
        debug_assert!((BIT_OFFSET + (BIT_WIDTH as usize) + 7) / 8 <= N);
        if BIT_WIDTH == 0 {
            return 0;
        }
        let start_byte = BIT_OFFSET / 8;
        let bit_shift = BIT_OFFSET % 8;
        let bytes_needed = (BIT_WIDTH as usize + bit_shift + 7) / 8;
        let storage_ptr = unsafe { core::ptr::addr_of!((*this).storage) as *const u8 };
        if BIT_WIDTH as usize + bit_shift <= usize::BITS as usize {
            let mut val = 0usize;
            if cfg!(target_endian = "big") {
                let mut i = 0;
                while i < bytes_needed {
                    let byte = unsafe { *storage_ptr.add(start_byte + i) };
                    val |= (byte.reverse_bits() as usize) << (i * 8);
                    i += 1;
                }
            } else {
                let mut i = 0;
                while i < bytes_needed {
                    let byte = unsafe { *storage_ptr.add(start_byte + i) };
                    val |= (byte as usize) << (i * 8);
                    i += 1;
                }
            }
            val >>= bit_shift;
            if (BIT_WIDTH as u32) < usize::BITS {
                val &= (1usize << BIT_WIDTH) - 1;
            }
            if cfg!(target_endian = "big") {
                val = val.reverse_bits() >> (usize::BITS as usize - BIT_WIDTH as usize);
            }
            val as u64
        } else {
            let mut val = 0u64;
            if cfg!(target_endian = "big") {
                let mut i = 0;
                while i < bytes_needed {
                    let byte = unsafe { *storage_ptr.add(start_byte + i) };
                    val |= (byte.reverse_bits() as u64) << (i * 8);
                    i += 1;
                }
            } else {
                let mut i = 0;
                while i < bytes_needed {
                    let byte = unsafe { *storage_ptr.add(start_byte + i) };
                    val |= (byte as u64) << (i * 8);
                    i += 1;
                }
            }
            val >>= bit_shift;
            if BIT_WIDTH < 64 {
                val &= (1u64 << BIT_WIDTH) - 1;
            }
            if cfg!(target_endian = "big") {
                val = val.reverse_bits() >> (64 - BIT_WIDTH as usize);
            }
            val
        }
    }
    #[doc = " Raw pointer set using const generics for compile-time optimization."]
    #[doc = " Uses native word size operations when the field fits in usize."]
    #[inline]
    pub unsafe fn raw_set_const<const BIT_OFFSET: usize, const BIT_WIDTH: u8>(
        this: *mut Self,
        val: u64,
    ) {
        debug_assert!(BIT_WIDTH <= 64);
        debug_assert!(BIT_OFFSET / 8 < N);
        debug_assert!((BIT_OFFSET + (BIT_WIDTH as usize) + 7) / 8 <= N);
        if BIT_WIDTH == 0 {
            return;
        }
        let start_byte = BIT_OFFSET / 8;
        let bit_shift = BIT_OFFSET % 8;
        let bytes_needed = (BIT_WIDTH as usize + bit_shift + 7) / 8;
        let storage_ptr = this.cast::<[u8; N]>().cast::<u8>();
        if BIT_WIDTH as usize + bit_shift <= usize::BITS as usize {
            let mut val = val as usize;
            if (BIT_WIDTH as u32) < usize::BITS {
                val &= (1usize << BIT_WIDTH) - 1;
            }
            if cfg!(target_endian = "big") {
                val = val.reverse_bits() >> (usize::BITS as usize - BIT_WIDTH as usize);
            }
            val <<= bit_shift;
            let field_mask = if BIT_WIDTH as usize + bit_shift >= usize::BITS as usize {
                !0usize << bit_shift
            } else {
                ((1usize << BIT_WIDTH) - 1) << bit_shift
            };
            let mut i = 0;
            while i < bytes_needed {
                let byte_val = (val >> (i * 8)) as u8;
                let byte_mask = (field_mask >> (i * 8)) as u8;
                let byte_ptr = unsafe { storage_ptr.add(start_byte + i) };
                if cfg!(target_endian = "big") {
                    let byte = unsafe { (*byte_ptr).reverse_bits() };
                    let new_byte = (byte & !byte_mask) | (byte_val & byte_mask);
                    unsafe { *byte_ptr = new_byte.reverse_bits() };
                } else {
                    unsafe { *byte_ptr = (*byte_ptr & !byte_mask) | (byte_val & byte_mask) };
                }
                i += 1;
            }
        } else {
            let mut val = val;
            if BIT_WIDTH < 64 {
                val &= (1u64 << BIT_WIDTH) - 1;
            }
            if cfg!(target_endian = "big") {
                val = val.reverse_bits() >> (64 - BIT_WIDTH as usize);
            }
            val <<= bit_shift;
            let field_mask = if BIT_WIDTH as usize + bit_shift >= 64 {
                !0u64 << bit_shift
            } else {
                ((1u64 << BIT_WIDTH) - 1) << bit_shift
            };
            let mut i = 0;
            while i < bytes_needed {
                let byte_val = (val >> (i * 8)) as u8;
                let byte_mask = (field_mask >> (i * 8)) as u8;
                let byte_ptr = unsafe { storage_ptr.add(start_byte + i) };
                if cfg!(target_endian = "big") {
                    let byte = unsafe { (*byte_ptr).reverse_bits() };
                    let new_byte = (byte & !byte_mask) | (byte_val & byte_mask);
                    unsafe { *byte_ptr = new_byte.reverse_bits() };
                } else {
                    unsafe { *byte_ptr = (*byte_ptr & !byte_mask) | (byte_val & byte_mask) };
                }
                i += 1;
            }
        }
    }
}
#[derive(PartialEq, Eq, Copy, Clone, Debug, Hash)]
#[repr(C, align(8))]
pub struct __BindgenOpaqueArray8<T>(pub T);
impl<T: Copy + Default, const N: usize> Default for __BindgenOpaqueArray8<[T; N]> {
    fn default() -> Self {
        Self([<T as Default>::default(); N])
    }
}
#[repr(C)]
#[derive(Debug)]
pub struct ihipStream_t {
    _unused: [u8; 0],
}
pub type roctx_range_id_t = u64;
pub type roctx_thread_id_t = u64;
pub type hsa_access_permission_t = i32;
pub type hsa_agent_info_t = i32;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hsa_agent_s {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hsa_agent_s"][::core::mem::size_of::<hsa_agent_s>() - 8usize];
    ["Alignment of hsa_agent_s"][::core::mem::align_of::<hsa_agent_s>() - 8usize];
    ["Offset of field: hsa_agent_s::handle"][::core::mem::offset_of!(hsa_agent_s, handle) - 0usize];
};
pub type hsa_agent_t = hsa_agent_s;
pub type hsa_amd_agent_memory_pool_info_t = i32;
pub type hsa_amd_coherency_type_t = i32;
pub type hsa_amd_copy_direction_t = i32;
pub type hsa_amd_deallocation_callback_t = *mut ::core::ffi::c_void;
#[repr(C)]
#[derive(Debug)]
pub struct hsa_amd_image_descriptor_t {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hsa_amd_ipc_memory_t {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hsa_amd_ipc_signal_t {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hsa_amd_memory_access_desc_t {
    _unused: [u8; 0],
}
pub type hsa_amd_memory_pool_info_t = i32;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hsa_amd_memory_pool_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hsa_amd_memory_pool_t"][::core::mem::size_of::<hsa_amd_memory_pool_t>() - 8usize];
    ["Alignment of hsa_amd_memory_pool_t"]
        [::core::mem::align_of::<hsa_amd_memory_pool_t>() - 8usize];
    ["Offset of field: hsa_amd_memory_pool_t::handle"]
        [::core::mem::offset_of!(hsa_amd_memory_pool_t, handle) - 0usize];
};
pub type hsa_amd_memory_type_t = i32;
#[repr(C)]
#[derive(Debug)]
pub struct hsa_amd_pointer_info_t {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hsa_amd_profiling_async_copy_time_t {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hsa_amd_profiling_dispatch_time_t {
    _unused: [u8; 0],
}
pub type hsa_amd_queue_priority_t = i32;
pub type hsa_amd_sdma_engine_id_t = i32;
pub type hsa_amd_signal_handler = *mut ::core::ffi::c_void;
#[repr(C)]
#[derive(Debug)]
pub struct hsa_amd_svm_attribute_pair_t {
    _unused: [u8; 0],
}
pub type hsa_amd_system_event_callback_t = *mut ::core::ffi::c_void;
pub type hsa_amd_tool_event_kind_t = i32;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hsa_amd_vmem_alloc_handle_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hsa_amd_vmem_alloc_handle_t"]
        [::core::mem::size_of::<hsa_amd_vmem_alloc_handle_t>() - 8usize];
    ["Alignment of hsa_amd_vmem_alloc_handle_t"]
        [::core::mem::align_of::<hsa_amd_vmem_alloc_handle_t>() - 8usize];
    ["Offset of field: hsa_amd_vmem_alloc_handle_t::handle"]
        [::core::mem::offset_of!(hsa_amd_vmem_alloc_handle_t, handle) - 0usize];
};
pub type hsa_cache_info_t = i32;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hsa_cache_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hsa_cache_t"][::core::mem::size_of::<hsa_cache_t>() - 8usize];
    ["Alignment of hsa_cache_t"][::core::mem::align_of::<hsa_cache_t>() - 8usize];
    ["Offset of field: hsa_cache_t::handle"][::core::mem::offset_of!(hsa_cache_t, handle) - 0usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hsa_callback_data_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hsa_callback_data_t"][::core::mem::size_of::<hsa_callback_data_t>() - 8usize];
    ["Alignment of hsa_callback_data_t"][::core::mem::align_of::<hsa_callback_data_t>() - 8usize];
    ["Offset of field: hsa_callback_data_t::handle"]
        [::core::mem::offset_of!(hsa_callback_data_t, handle) - 0usize];
};
pub type hsa_code_object_info_t = i32;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hsa_code_object_reader_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hsa_code_object_reader_t"]
        [::core::mem::size_of::<hsa_code_object_reader_t>() - 8usize];
    ["Alignment of hsa_code_object_reader_t"]
        [::core::mem::align_of::<hsa_code_object_reader_t>() - 8usize];
    ["Offset of field: hsa_code_object_reader_t::handle"]
        [::core::mem::offset_of!(hsa_code_object_reader_t, handle) - 0usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hsa_code_object_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hsa_code_object_t"][::core::mem::size_of::<hsa_code_object_t>() - 8usize];
    ["Alignment of hsa_code_object_t"][::core::mem::align_of::<hsa_code_object_t>() - 8usize];
    ["Offset of field: hsa_code_object_t::handle"]
        [::core::mem::offset_of!(hsa_code_object_t, handle) - 0usize];
};
pub type hsa_code_object_type_t = i32;
pub type hsa_code_symbol_info_t = i32;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hsa_code_symbol_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hsa_code_symbol_t"][::core::mem::size_of::<hsa_code_symbol_t>() - 8usize];
    ["Alignment of hsa_code_symbol_t"][::core::mem::align_of::<hsa_code_symbol_t>() - 8usize];
    ["Offset of field: hsa_code_symbol_t::handle"]
        [::core::mem::offset_of!(hsa_code_symbol_t, handle) - 0usize];
};
pub type hsa_default_float_rounding_mode_t = i32;
#[repr(C)]
#[derive(Debug)]
pub struct hsa_dim3_t {
    _unused: [u8; 0],
}
pub type hsa_executable_info_t = i32;
pub type hsa_executable_state_t = i32;
pub type hsa_executable_symbol_info_t = i32;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hsa_executable_symbol_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hsa_executable_symbol_t"][::core::mem::size_of::<hsa_executable_symbol_t>() - 8usize];
    ["Alignment of hsa_executable_symbol_t"]
        [::core::mem::align_of::<hsa_executable_symbol_t>() - 8usize];
    ["Offset of field: hsa_executable_symbol_t::handle"]
        [::core::mem::offset_of!(hsa_executable_symbol_t, handle) - 0usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hsa_executable_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hsa_executable_t"][::core::mem::size_of::<hsa_executable_t>() - 8usize];
    ["Alignment of hsa_executable_t"][::core::mem::align_of::<hsa_executable_t>() - 8usize];
    ["Offset of field: hsa_executable_t::handle"]
        [::core::mem::offset_of!(hsa_executable_t, handle) - 0usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hsa_ext_control_directives_t {
    pub opaque: [u64; 18usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hsa_ext_control_directives_t"]
        [::core::mem::size_of::<hsa_ext_control_directives_t>() - 144usize];
    ["Alignment of hsa_ext_control_directives_t"]
        [::core::mem::align_of::<hsa_ext_control_directives_t>() - 8usize];
    ["Offset of field: hsa_ext_control_directives_t::opaque"]
        [::core::mem::offset_of!(hsa_ext_control_directives_t, opaque) - 0usize];
};
#[repr(C)]
#[derive(Debug)]
pub struct hsa_ext_image_data_info_t {
    _unused: [u8; 0],
}
pub type hsa_ext_image_data_layout_t = i32;
#[repr(C)]
#[derive(Debug)]
pub struct hsa_ext_image_descriptor_t {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hsa_ext_image_format_t {
    _unused: [u8; 0],
}
pub type hsa_ext_image_geometry_t = i32;
#[repr(C)]
#[derive(Debug)]
pub struct hsa_ext_image_region_t {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hsa_ext_image_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hsa_ext_image_t"][::core::mem::size_of::<hsa_ext_image_t>() - 8usize];
    ["Alignment of hsa_ext_image_t"][::core::mem::align_of::<hsa_ext_image_t>() - 8usize];
    ["Offset of field: hsa_ext_image_t::handle"]
        [::core::mem::offset_of!(hsa_ext_image_t, handle) - 0usize];
};
pub type hsa_ext_module_t = *mut ::core::ffi::c_void;
pub type hsa_ext_program_info_t = i32;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hsa_ext_program_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hsa_ext_program_t"][::core::mem::size_of::<hsa_ext_program_t>() - 8usize];
    ["Alignment of hsa_ext_program_t"][::core::mem::align_of::<hsa_ext_program_t>() - 8usize];
    ["Offset of field: hsa_ext_program_t::handle"]
        [::core::mem::offset_of!(hsa_ext_program_t, handle) - 0usize];
};
#[repr(C)]
#[derive(Debug)]
pub struct hsa_ext_sampler_descriptor_t {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hsa_ext_sampler_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hsa_ext_sampler_t"][::core::mem::size_of::<hsa_ext_sampler_t>() - 8usize];
    ["Alignment of hsa_ext_sampler_t"][::core::mem::align_of::<hsa_ext_sampler_t>() - 8usize];
    ["Offset of field: hsa_ext_sampler_t::handle"]
        [::core::mem::offset_of!(hsa_ext_sampler_t, handle) - 0usize];
};
pub type hsa_file_t = i32;
pub type hsa_flush_mode_t = i32;
pub type hsa_fp_type_t = i32;
pub type hsa_isa_info_t = i32;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hsa_isa_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hsa_isa_t"][::core::mem::size_of::<hsa_isa_t>() - 8usize];
    ["Alignment of hsa_isa_t"][::core::mem::align_of::<hsa_isa_t>() - 8usize];
    ["Offset of field: hsa_isa_t::handle"][::core::mem::offset_of!(hsa_isa_t, handle) - 0usize];
};
#[repr(C)]
#[derive(Debug)]
pub struct hsa_loaded_code_object_t {
    _unused: [u8; 0],
}
pub type hsa_machine_model_t = i32;
#[repr(C)]
#[derive(Debug)]
pub struct hsa_pitched_ptr_t {
    _unused: [u8; 0],
}
pub type hsa_profile_t = i32;
pub type hsa_queue_info_attribute_t = i32;
#[repr(C)]
#[derive(Debug)]
pub struct hsa_queue_t {
    _unused: [u8; 0],
}
pub type hsa_queue_type32_t = i32;
pub type hsa_region_info_t = i32;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hsa_region_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hsa_region_t"][::core::mem::size_of::<hsa_region_t>() - 8usize];
    ["Alignment of hsa_region_t"][::core::mem::align_of::<hsa_region_t>() - 8usize];
    ["Offset of field: hsa_region_t::handle"]
        [::core::mem::offset_of!(hsa_region_t, handle) - 0usize];
};
#[repr(C)]
#[derive(Debug)]
pub struct hsa_round_method_t {
    _unused: [u8; 0],
}
pub type hsa_signal_condition_t = i32;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hsa_signal_group_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hsa_signal_group_t"][::core::mem::size_of::<hsa_signal_group_t>() - 8usize];
    ["Alignment of hsa_signal_group_t"][::core::mem::align_of::<hsa_signal_group_t>() - 8usize];
    ["Offset of field: hsa_signal_group_t::handle"]
        [::core::mem::offset_of!(hsa_signal_group_t, handle) - 0usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hsa_signal_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hsa_signal_t"][::core::mem::size_of::<hsa_signal_t>() - 8usize];
    ["Alignment of hsa_signal_t"][::core::mem::align_of::<hsa_signal_t>() - 8usize];
    ["Offset of field: hsa_signal_t::handle"]
        [::core::mem::offset_of!(hsa_signal_t, handle) - 0usize];
};
pub type hsa_signal_value_t = i64;
pub type hsa_status_t = i32;
pub type hsa_system_info_t = i32;
pub type hsa_wait_state_t = i32;
pub type hsa_wavefront_info_t = i32;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hsa_wavefront_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hsa_wavefront_t"][::core::mem::size_of::<hsa_wavefront_t>() - 8usize];
    ["Alignment of hsa_wavefront_t"][::core::mem::align_of::<hsa_wavefront_t>() - 8usize];
    ["Offset of field: hsa_wavefront_t::handle"]
        [::core::mem::offset_of!(hsa_wavefront_t, handle) - 0usize];
};
pub type HSA_CAPABILITY = u32;
pub type HSA_ENGINE_ID = u32;
pub type HSA_ENGINE_VERSION = u32;
pub type HSA_HEAPTYPE = u32;
pub type HSA_IOLINKTYPE = u32;
pub type HSA_LINKPROPERTY = u32;
pub type HSA_MEMORYPROPERTY = u32;
pub type HsaCacheType = u32;
#[repr(C)]
#[derive(Debug)]
pub struct HIP_ARRAY3D_DESCRIPTOR {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct HIP_ARRAY_DESCRIPTOR {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct HIP_MEMCPY3D {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct HIP_RESOURCE_DESC {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct HIP_RESOURCE_VIEW_DESC {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct HIP_TEXTURE_DESC {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct dim3 {
    pub x: u32,
    pub y: u32,
    pub z: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of dim3"][::core::mem::size_of::<dim3>() - 12usize];
    ["Alignment of dim3"][::core::mem::align_of::<dim3>() - 4usize];
    ["Offset of field: dim3::x"][::core::mem::offset_of!(dim3, x) - 0usize];
    ["Offset of field: dim3::y"][::core::mem::offset_of!(dim3, y) - 4usize];
    ["Offset of field: dim3::z"][::core::mem::offset_of!(dim3, z) - 8usize];
};
#[repr(C)]
#[derive(Debug)]
pub struct hipArrayMapInfo {
    _unused: [u8; 0],
}
pub type hipArray_Format = i32;
pub type hipArray_const_t = *mut ::core::ffi::c_void;
pub type hipArray_t = *mut ::core::ffi::c_void;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hipChannelFormatDesc {
    pub opaque: [u32; 5usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hipChannelFormatDesc"][::core::mem::size_of::<hipChannelFormatDesc>() - 20usize];
    ["Alignment of hipChannelFormatDesc"][::core::mem::align_of::<hipChannelFormatDesc>() - 4usize];
    ["Offset of field: hipChannelFormatDesc::opaque"]
        [::core::mem::offset_of!(hipChannelFormatDesc, opaque) - 0usize];
};
pub type hipChannelFormatKind = i32;
pub type hipCtx_t = *mut ::core::ffi::c_void;
pub type hipDeviceAttribute_t = i32;
pub type hipDeviceP2PAttr = i32;
#[repr(C)]
#[derive(Debug)]
pub struct hipDeviceProp_tR0000 {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hipDeviceProp_tR0600 {
    _unused: [u8; 0],
}
pub type hipDevice_t = i32;
pub type hipDeviceptr_t = *mut ::core::ffi::c_void;
#[repr(C)]
#[derive(Debug)]
pub struct hipDriverProcAddressQueryResult {
    _unused: [u8; 0],
}
pub type hipError_t = i32;
pub type hipEvent_t = *mut ::core::ffi::c_void;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hipExtent {
    pub opaque: [u64; 3usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hipExtent"][::core::mem::size_of::<hipExtent>() - 24usize];
    ["Alignment of hipExtent"][::core::mem::align_of::<hipExtent>() - 8usize];
    ["Offset of field: hipExtent::opaque"][::core::mem::offset_of!(hipExtent, opaque) - 0usize];
};
#[repr(C)]
#[derive(Debug)]
pub struct hipExternalMemoryBufferDesc {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hipExternalMemoryHandleDesc {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hipExternalMemoryMipmappedArrayDesc {
    _unused: [u8; 0],
}
pub type hipExternalMemory_t = *mut ::core::ffi::c_void;
#[repr(C)]
#[derive(Debug)]
pub struct hipExternalSemaphoreHandleDesc {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hipExternalSemaphoreSignalNodeParams {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hipExternalSemaphoreSignalParams {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hipExternalSemaphoreWaitNodeParams {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hipExternalSemaphoreWaitParams {
    _unused: [u8; 0],
}
pub type hipExternalSemaphore_t = *mut ::core::ffi::c_void;
pub type hipFuncAttribute = i32;
#[repr(C)]
#[derive(Debug)]
pub struct hipFuncAttributes {
    _unused: [u8; 0],
}
pub type hipFuncCache_t = i32;
#[repr(C)]
#[derive(Debug)]
pub struct hipFunctionLaunchParams {
    _unused: [u8; 0],
}
pub type hipFunction_attribute = i32;
pub type hipFunction_t = *mut ::core::ffi::c_void;
#[repr(C)]
#[derive(Debug)]
pub struct hipGraphEdgeData {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hipGraphExecUpdateResult {
    _unused: [u8; 0],
}
pub type hipGraphExec_t = *mut ::core::ffi::c_void;
#[repr(C)]
#[derive(Debug)]
pub struct hipGraphInstantiateParams {
    _unused: [u8; 0],
}
pub type hipGraphMemAttributeType = i32;
#[repr(C)]
#[derive(Debug)]
pub struct hipGraphNodeParams {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hipGraphNodeType {
    _unused: [u8; 0],
}
pub type hipGraphNode_t = *mut ::core::ffi::c_void;
pub type hipGraph_t = *mut ::core::ffi::c_void;
#[repr(C)]
#[derive(Debug)]
pub struct hipGraphicsResource {
    _unused: [u8; 0],
}
pub type hipGraphicsResource_t = *mut ::core::ffi::c_void;
pub type hipHostFn_t = *mut ::core::ffi::c_void;
#[repr(C)]
#[derive(Debug)]
pub struct hipHostNodeParams {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hipIpcEventHandle_t {
    pub opaque: [u64; 8usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hipIpcEventHandle_t"][::core::mem::size_of::<hipIpcEventHandle_t>() - 64usize];
    ["Alignment of hipIpcEventHandle_t"][::core::mem::align_of::<hipIpcEventHandle_t>() - 8usize];
    ["Offset of field: hipIpcEventHandle_t::opaque"]
        [::core::mem::offset_of!(hipIpcEventHandle_t, opaque) - 0usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hipIpcMemHandle_t {
    pub opaque: [u64; 8usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hipIpcMemHandle_t"][::core::mem::size_of::<hipIpcMemHandle_t>() - 64usize];
    ["Alignment of hipIpcMemHandle_t"][::core::mem::align_of::<hipIpcMemHandle_t>() - 8usize];
    ["Offset of field: hipIpcMemHandle_t::opaque"]
        [::core::mem::offset_of!(hipIpcMemHandle_t, opaque) - 0usize];
};
#[repr(C)]
#[derive(Debug)]
pub struct hipJitOption {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hipKernelNodeParams {
    _unused: [u8; 0],
}
pub type hipLaunchAttributeID = i32;
#[repr(C)]
#[derive(Debug)]
pub struct hipLaunchAttributeValue {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hipLaunchParams {
    _unused: [u8; 0],
}
pub type hipLimit_t = i32;
#[repr(C)]
#[derive(Debug)]
pub struct hipMemAccessDesc {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hipMemAccessFlags {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hipMemAllocNodeParams {
    _unused: [u8; 0],
}
pub type hipMemAllocationGranularity_flags = i32;
pub type hipMemAllocationHandleType = i32;
#[repr(C)]
#[derive(Debug)]
pub struct hipMemAllocationProp {
    _unused: [u8; 0],
}
pub type hipMemGenericAllocationHandle_t = *mut ::core::ffi::c_void;
#[repr(C)]
#[derive(Debug)]
pub struct hipMemLocation {
    _unused: [u8; 0],
}
pub type hipMemPoolAttr = i32;
#[repr(C)]
#[derive(Debug)]
pub struct hipMemPoolProps {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hipMemPoolPtrExportData {
    _unused: [u8; 0],
}
pub type hipMemPool_t = *mut ::core::ffi::c_void;
pub type hipMemRangeAttribute = i32;
#[repr(C)]
#[derive(Debug)]
pub struct hipMemcpy3DParms {
    _unused: [u8; 0],
}
pub type hipMemcpyKind = i32;
pub type hipMemoryAdvise = i32;
#[repr(C)]
#[derive(Debug)]
pub struct hipMemsetParams {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hipMipmappedArray {
    _unused: [u8; 0],
}
pub type hipMipmappedArray_const_t = *mut ::core::ffi::c_void;
pub type hipMipmappedArray_t = *mut ::core::ffi::c_void;
pub type hipModule_t = *mut ::core::ffi::c_void;
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hipPitchedPtr {
    pub opaque: [u64; 4usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hipPitchedPtr"][::core::mem::size_of::<hipPitchedPtr>() - 32usize];
    ["Alignment of hipPitchedPtr"][::core::mem::align_of::<hipPitchedPtr>() - 8usize];
    ["Offset of field: hipPitchedPtr::opaque"]
        [::core::mem::offset_of!(hipPitchedPtr, opaque) - 0usize];
};
#[repr(C)]
#[derive(Debug)]
pub struct hipPointerAttribute_t {
    _unused: [u8; 0],
}
pub type hipPointer_attribute = i32;
#[repr(C)]
#[derive(Debug)]
pub struct hipResourceDesc {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hipResourceViewDesc {
    _unused: [u8; 0],
}
pub type hipSharedMemConfig = i32;
pub type hipStreamCallback_t = *mut ::core::ffi::c_void;
pub type hipStreamCaptureMode = i32;
#[repr(C)]
#[derive(Debug)]
pub struct hipStreamCaptureStatus {
    _unused: [u8; 0],
}
pub type hipStream_t = *mut ihipStream_t;
pub type hipSurfaceObject_t = *mut ::core::ffi::c_void;
pub type hipTextureAddressMode = i32;
#[repr(C)]
#[derive(Debug)]
pub struct hipTextureDesc {
    _unused: [u8; 0],
}
pub type hipTextureFilterMode = i32;
pub type hipTextureObject_t = *mut ::core::ffi::c_void;
#[repr(C)]
#[derive(Debug)]
pub struct hipUUID {
    _unused: [u8; 0],
}
pub type hipUserObject_t = *mut ::core::ffi::c_void;
#[repr(C)]
#[derive(Debug)]
pub struct hip_Memcpy2D {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct textureReference {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct uint3 {
    _unused: [u8; 0],
}
pub type GLenum = u32;
pub type GLuint = u32;
pub type hipGLDeviceList = u32;
#[repr(C)]
#[derive(Debug)]
pub struct hipBatchMemOpNodeParams {
    _unused: [u8; 0],
}
pub type hipJitInputType = i32;
pub type hipLinkState_t = *mut ::core::ffi::c_void;
#[repr(C)]
#[derive(Debug)]
pub struct hipStreamBatchMemOpParams {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct HIP_MEMSET_NODE_PARAMS {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct ncclComm {
    _unused: [u8; 0],
}
pub type ncclComm_t = *mut ncclComm;
#[repr(C)]
#[derive(Debug)]
pub struct ncclConfig_t {
    _unused: [u8; 0],
}
pub type ncclDataType_t = i32;
pub type ncclRedOp_t = i32;
pub type ncclResult_t = i32;
pub type ncclScalarResidence_t = i32;
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct ncclUniqueId {
    pub internal: [::core::ffi::c_char; 128usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of ncclUniqueId"][::core::mem::size_of::<ncclUniqueId>() - 128usize];
    ["Alignment of ncclUniqueId"][::core::mem::align_of::<ncclUniqueId>() - 1usize];
    ["Offset of field: ncclUniqueId::internal"]
        [::core::mem::offset_of!(ncclUniqueId, internal) - 0usize];
};
impl Default for ncclUniqueId {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub union ompt_data_t {
    pub value: u64,
    pub ptr: *mut ::core::ffi::c_void,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of ompt_data_t"][::core::mem::size_of::<ompt_data_t>() - 8usize];
    ["Alignment of ompt_data_t"][::core::mem::align_of::<ompt_data_t>() - 8usize];
    ["Offset of field: ompt_data_t::value"][::core::mem::offset_of!(ompt_data_t, value) - 0usize];
    ["Offset of field: ompt_data_t::ptr"][::core::mem::offset_of!(ompt_data_t, ptr) - 0usize];
};
impl Default for ompt_data_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug)]
pub struct ompt_dependence_t {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct ompt_device_t {
    _unused: [u8; 0],
}
pub type ompt_dispatch_t = i32;
pub type ompt_enumerate_mutex_impls_t = *mut ::core::ffi::c_void;
pub type ompt_enumerate_states_t = *mut ::core::ffi::c_void;
#[repr(C)]
#[derive(Debug)]
pub struct ompt_frame_t {
    _unused: [u8; 0],
}
pub type ompt_function_lookup_t = *mut ::core::ffi::c_void;
pub type ompt_get_num_devices_t = *mut ::core::ffi::c_void;
pub type ompt_get_num_places_t = *mut ::core::ffi::c_void;
pub type ompt_get_num_procs_t = *mut ::core::ffi::c_void;
pub type ompt_get_parallel_info_t = *mut ::core::ffi::c_void;
pub type ompt_get_partition_place_nums_t = *mut ::core::ffi::c_void;
pub type ompt_get_place_num_t = *mut ::core::ffi::c_void;
pub type ompt_get_place_proc_ids_t = *mut ::core::ffi::c_void;
pub type ompt_get_proc_id_t = *mut ::core::ffi::c_void;
pub type ompt_get_state_t = *mut ::core::ffi::c_void;
pub type ompt_get_target_info_t = *mut ::core::ffi::c_void;
pub type ompt_get_task_info_t = *mut ::core::ffi::c_void;
pub type ompt_get_task_memory_t = *mut ::core::ffi::c_void;
pub type ompt_get_thread_data_t = *mut ::core::ffi::c_void;
pub type ompt_get_unique_id_t = *mut ::core::ffi::c_void;
pub type ompt_mutex_t = i32;
pub type ompt_scope_endpoint_t = i32;
pub type ompt_severity_t = i32;
pub type ompt_sync_region_t = i32;
pub type ompt_target_data_op_t = i32;
pub type ompt_target_t = i32;
pub type ompt_task_status_t = i32;
pub type ompt_thread_t = i32;
pub type ompt_wait_id_t = u64;
pub type ompt_work_t = i32;
#[repr(C)]
#[derive(Debug)]
pub struct RocDecoderCreateInfo {
    _unused: [u8; 0],
}
pub type RocdecBitstreamReader = *mut ::core::ffi::c_void;
#[repr(C)]
#[derive(Debug)]
pub struct RocdecDecodeCaps {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct RocdecDecodeStatus {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct RocdecParserParams {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct RocdecPicParams {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct RocdecProcParams {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct RocdecReconfigureDecoderInfo {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct RocdecSourceDataPacket {
    _unused: [u8; 0],
}
pub type RocdecVideoParser = *mut ::core::ffi::c_void;
pub type rocDecDecoderHandle = *mut ::core::ffi::c_void;
pub type rocDecStatus = i32;
#[repr(C)]
#[derive(Debug)]
pub struct rocDecVideoCodec {
    _unused: [u8; 0],
}
pub type RocJpegBackend = i32;
#[repr(C)]
#[derive(Debug)]
pub struct RocJpegChromaSubsampling {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct RocJpegDecodeParams {
    _unused: [u8; 0],
}
pub type RocJpegHandle = *mut ::core::ffi::c_void;
#[repr(C)]
#[derive(Debug)]
pub struct RocJpegImage {
    _unused: [u8; 0],
}
pub type RocJpegStatus = i32;
pub type RocJpegStreamHandle = *mut ::core::ffi::c_void;
pub type hipFileBatchHandle_t = *mut ::core::ffi::c_void;
pub type hipFileBoolConfigParameter_t = i32;
#[repr(C)]
#[derive(Debug)]
pub struct hipFileDescr_t {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hipFileDriverProps_t {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct hipFileError {
    pub err: i32,
    pub hip_drv_err: i32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of hipFileError"][::core::mem::size_of::<hipFileError>() - 8usize];
    ["Alignment of hipFileError"][::core::mem::align_of::<hipFileError>() - 4usize];
    ["Offset of field: hipFileError::err"][::core::mem::offset_of!(hipFileError, err) - 0usize];
    ["Offset of field: hipFileError::hip_drv_err"]
        [::core::mem::offset_of!(hipFileError, hip_drv_err) - 4usize];
};
pub type hipFileError_t = hipFileError;
pub type hipFileHandle_t = *mut ::core::ffi::c_void;
#[repr(C)]
#[derive(Debug)]
pub struct hipFileIOEvents_t {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct hipFileIOParams_t {
    _unused: [u8; 0],
}
pub type hipFileOpError_t = i32;
pub type hipFileSizeTConfigParameter_t = i32;
pub type hipFileStringConfigParameter_t = i32;
pub const ROCPROFILER_STATUS_SUCCESS: rocprofiler_status_t = rocprofiler_status_t(0);
pub const ROCPROFILER_STATUS_ERROR: rocprofiler_status_t = rocprofiler_status_t(1);
pub const ROCPROFILER_STATUS_ERROR_CONTEXT_NOT_FOUND: rocprofiler_status_t =
    rocprofiler_status_t(2);
pub const ROCPROFILER_STATUS_ERROR_BUFFER_NOT_FOUND: rocprofiler_status_t = rocprofiler_status_t(3);
pub const ROCPROFILER_STATUS_ERROR_KIND_NOT_FOUND: rocprofiler_status_t = rocprofiler_status_t(4);
pub const ROCPROFILER_STATUS_ERROR_OPERATION_NOT_FOUND: rocprofiler_status_t =
    rocprofiler_status_t(5);
pub const ROCPROFILER_STATUS_ERROR_THREAD_NOT_FOUND: rocprofiler_status_t = rocprofiler_status_t(6);
pub const ROCPROFILER_STATUS_ERROR_AGENT_NOT_FOUND: rocprofiler_status_t = rocprofiler_status_t(7);
pub const ROCPROFILER_STATUS_ERROR_COUNTER_NOT_FOUND: rocprofiler_status_t =
    rocprofiler_status_t(8);
pub const ROCPROFILER_STATUS_ERROR_CONTEXT_ERROR: rocprofiler_status_t = rocprofiler_status_t(9);
pub const ROCPROFILER_STATUS_ERROR_CONTEXT_INVALID: rocprofiler_status_t = rocprofiler_status_t(10);
pub const ROCPROFILER_STATUS_ERROR_CONTEXT_NOT_STARTED: rocprofiler_status_t =
    rocprofiler_status_t(11);
pub const ROCPROFILER_STATUS_ERROR_CONTEXT_CONFLICT: rocprofiler_status_t =
    rocprofiler_status_t(12);
pub const ROCPROFILER_STATUS_ERROR_CONTEXT_ID_NOT_ZERO: rocprofiler_status_t =
    rocprofiler_status_t(13);
pub const ROCPROFILER_STATUS_ERROR_BUFFER_BUSY: rocprofiler_status_t = rocprofiler_status_t(14);
pub const ROCPROFILER_STATUS_ERROR_SERVICE_ALREADY_CONFIGURED: rocprofiler_status_t =
    rocprofiler_status_t(15);
pub const ROCPROFILER_STATUS_ERROR_CONFIGURATION_LOCKED: rocprofiler_status_t =
    rocprofiler_status_t(16);
pub const ROCPROFILER_STATUS_ERROR_NOT_IMPLEMENTED: rocprofiler_status_t = rocprofiler_status_t(17);
pub const ROCPROFILER_STATUS_ERROR_INCOMPATIBLE_ABI: rocprofiler_status_t =
    rocprofiler_status_t(18);
pub const ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT: rocprofiler_status_t =
    rocprofiler_status_t(19);
pub const ROCPROFILER_STATUS_ERROR_METRIC_NOT_VALID_FOR_AGENT: rocprofiler_status_t =
    rocprofiler_status_t(20);
pub const ROCPROFILER_STATUS_ERROR_FINALIZED: rocprofiler_status_t = rocprofiler_status_t(21);
pub const ROCPROFILER_STATUS_ERROR_HSA_NOT_LOADED: rocprofiler_status_t = rocprofiler_status_t(22);
pub const ROCPROFILER_STATUS_ERROR_DIM_NOT_FOUND: rocprofiler_status_t = rocprofiler_status_t(23);
pub const ROCPROFILER_STATUS_ERROR_PROFILE_COUNTER_NOT_FOUND: rocprofiler_status_t =
    rocprofiler_status_t(24);
pub const ROCPROFILER_STATUS_ERROR_AST_GENERATION_FAILED: rocprofiler_status_t =
    rocprofiler_status_t(25);
pub const ROCPROFILER_STATUS_ERROR_AST_NOT_FOUND: rocprofiler_status_t = rocprofiler_status_t(26);
pub const ROCPROFILER_STATUS_ERROR_AQL_NO_EVENT_COORD: rocprofiler_status_t =
    rocprofiler_status_t(27);
pub const ROCPROFILER_STATUS_ERROR_INCOMPATIBLE_KERNEL: rocprofiler_status_t =
    rocprofiler_status_t(28);
pub const ROCPROFILER_STATUS_ERROR_OUT_OF_RESOURCES: rocprofiler_status_t =
    rocprofiler_status_t(29);
pub const ROCPROFILER_STATUS_ERROR_PROFILE_NOT_FOUND: rocprofiler_status_t =
    rocprofiler_status_t(30);
pub const ROCPROFILER_STATUS_ERROR_AGENT_DISPATCH_CONFLICT: rocprofiler_status_t =
    rocprofiler_status_t(31);
pub const ROCPROFILER_STATUS_INTERNAL_NO_AGENT_CONTEXT: rocprofiler_status_t =
    rocprofiler_status_t(32);
pub const ROCPROFILER_STATUS_ERROR_SAMPLE_RATE_EXCEEDED: rocprofiler_status_t =
    rocprofiler_status_t(33);
pub const ROCPROFILER_STATUS_ERROR_NO_PROFILE_QUEUE: rocprofiler_status_t =
    rocprofiler_status_t(34);
pub const ROCPROFILER_STATUS_ERROR_NO_HARDWARE_COUNTERS: rocprofiler_status_t =
    rocprofiler_status_t(35);
pub const ROCPROFILER_STATUS_ERROR_AGENT_MISMATCH: rocprofiler_status_t = rocprofiler_status_t(36);
pub const ROCPROFILER_STATUS_ERROR_NOT_AVAILABLE: rocprofiler_status_t = rocprofiler_status_t(37);
pub const ROCPROFILER_STATUS_ERROR_EXCEEDS_HW_LIMIT: rocprofiler_status_t =
    rocprofiler_status_t(38);
pub const ROCPROFILER_STATUS_ERROR_AGENT_ARCH_NOT_SUPPORTED: rocprofiler_status_t =
    rocprofiler_status_t(39);
pub const ROCPROFILER_STATUS_ERROR_PERMISSION_DENIED: rocprofiler_status_t =
    rocprofiler_status_t(40);
pub const ROCPROFILER_STATUS_ERROR_INCOMPATIBLE_REGISTER_VERSION: rocprofiler_status_t =
    rocprofiler_status_t(41);
pub const ROCPROFILER_STATUS_LAST: rocprofiler_status_t = rocprofiler_status_t(42);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_status_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_BUFFER_CATEGORY_NONE: rocprofiler_buffer_category_t =
    rocprofiler_buffer_category_t(0);
pub const ROCPROFILER_BUFFER_CATEGORY_TRACING: rocprofiler_buffer_category_t =
    rocprofiler_buffer_category_t(1);
pub const ROCPROFILER_BUFFER_CATEGORY_PC_SAMPLING: rocprofiler_buffer_category_t =
    rocprofiler_buffer_category_t(2);
pub const ROCPROFILER_BUFFER_CATEGORY_COUNTERS: rocprofiler_buffer_category_t =
    rocprofiler_buffer_category_t(3);
pub const ROCPROFILER_BUFFER_CATEGORY_LAST: rocprofiler_buffer_category_t =
    rocprofiler_buffer_category_t(4);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_buffer_category_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_AGENT_TYPE_NONE: rocprofiler_agent_type_t = rocprofiler_agent_type_t(0);
pub const ROCPROFILER_AGENT_TYPE_CPU: rocprofiler_agent_type_t = rocprofiler_agent_type_t(1);
pub const ROCPROFILER_AGENT_TYPE_GPU: rocprofiler_agent_type_t = rocprofiler_agent_type_t(2);
pub const ROCPROFILER_AGENT_TYPE_LAST: rocprofiler_agent_type_t = rocprofiler_agent_type_t(3);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_agent_type_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_CALLBACK_PHASE_NONE: rocprofiler_callback_phase_t =
    rocprofiler_callback_phase_t(0);
pub const ROCPROFILER_CALLBACK_PHASE_ENTER: rocprofiler_callback_phase_t =
    rocprofiler_callback_phase_t(1);
pub const ROCPROFILER_CALLBACK_PHASE_LOAD: rocprofiler_callback_phase_t =
    rocprofiler_callback_phase_t(1);
pub const ROCPROFILER_CALLBACK_PHASE_EXIT: rocprofiler_callback_phase_t =
    rocprofiler_callback_phase_t(2);
pub const ROCPROFILER_CALLBACK_PHASE_UNLOAD: rocprofiler_callback_phase_t =
    rocprofiler_callback_phase_t(2);
pub const ROCPROFILER_CALLBACK_PHASE_LAST: rocprofiler_callback_phase_t =
    rocprofiler_callback_phase_t(3);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_callback_phase_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_CALLBACK_TRACING_NONE: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(0);
pub const ROCPROFILER_CALLBACK_TRACING_HSA_CORE_API: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(1);
pub const ROCPROFILER_CALLBACK_TRACING_HSA_AMD_EXT_API: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(2);
pub const ROCPROFILER_CALLBACK_TRACING_HSA_IMAGE_EXT_API: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(3);
pub const ROCPROFILER_CALLBACK_TRACING_HSA_FINALIZE_EXT_API: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(4);
pub const ROCPROFILER_CALLBACK_TRACING_HIP_RUNTIME_API: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(5);
pub const ROCPROFILER_CALLBACK_TRACING_HIP_COMPILER_API: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(6);
pub const ROCPROFILER_CALLBACK_TRACING_MARKER_CORE_API: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(7);
pub const ROCPROFILER_CALLBACK_TRACING_MARKER_CONTROL_API: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(8);
pub const ROCPROFILER_CALLBACK_TRACING_MARKER_NAME_API: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(9);
pub const ROCPROFILER_CALLBACK_TRACING_CODE_OBJECT: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(10);
pub const ROCPROFILER_CALLBACK_TRACING_SCRATCH_MEMORY: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(11);
pub const ROCPROFILER_CALLBACK_TRACING_KERNEL_DISPATCH: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(12);
pub const ROCPROFILER_CALLBACK_TRACING_MEMORY_COPY: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(13);
pub const ROCPROFILER_CALLBACK_TRACING_RCCL_API: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(14);
pub const ROCPROFILER_CALLBACK_TRACING_OMPT: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(15);
pub const ROCPROFILER_CALLBACK_TRACING_MEMORY_ALLOCATION: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(16);
pub const ROCPROFILER_CALLBACK_TRACING_RUNTIME_INITIALIZATION: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(17);
pub const ROCPROFILER_CALLBACK_TRACING_ROCDECODE_API: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(18);
pub const ROCPROFILER_CALLBACK_TRACING_ROCJPEG_API: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(19);
pub const ROCPROFILER_CALLBACK_TRACING_HIP_STREAM: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(20);
pub const ROCPROFILER_CALLBACK_TRACING_MARKER_CORE_RANGE_API: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(21);
pub const ROCPROFILER_CALLBACK_TRACING_HIP_GRAPH: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(22);
pub const ROCPROFILER_CALLBACK_TRACING_ROCSHMEM_API: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(23);
pub const ROCPROFILER_CALLBACK_TRACING_HIPFILE_API: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(24);
pub const ROCPROFILER_CALLBACK_TRACING_LAST: rocprofiler_callback_tracing_kind_t =
    rocprofiler_callback_tracing_kind_t(25);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_callback_tracing_kind_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_BUFFER_TRACING_NONE: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(0);
pub const ROCPROFILER_BUFFER_TRACING_HSA_CORE_API: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(1);
pub const ROCPROFILER_BUFFER_TRACING_HSA_AMD_EXT_API: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(2);
pub const ROCPROFILER_BUFFER_TRACING_HSA_IMAGE_EXT_API: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(3);
pub const ROCPROFILER_BUFFER_TRACING_HSA_FINALIZE_EXT_API: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(4);
pub const ROCPROFILER_BUFFER_TRACING_HIP_RUNTIME_API: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(5);
pub const ROCPROFILER_BUFFER_TRACING_HIP_COMPILER_API: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(6);
pub const ROCPROFILER_BUFFER_TRACING_MARKER_CORE_API: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(7);
pub const ROCPROFILER_BUFFER_TRACING_MARKER_CONTROL_API: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(8);
pub const ROCPROFILER_BUFFER_TRACING_MARKER_NAME_API: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(9);
pub const ROCPROFILER_BUFFER_TRACING_MEMORY_COPY: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(10);
pub const ROCPROFILER_BUFFER_TRACING_KERNEL_DISPATCH: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(11);
pub const ROCPROFILER_BUFFER_TRACING_SCRATCH_MEMORY: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(12);
pub const ROCPROFILER_BUFFER_TRACING_CORRELATION_ID_RETIREMENT: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(13);
pub const ROCPROFILER_BUFFER_TRACING_RCCL_API: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(14);
pub const ROCPROFILER_BUFFER_TRACING_OMPT: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(15);
pub const ROCPROFILER_BUFFER_TRACING_MEMORY_ALLOCATION: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(16);
pub const ROCPROFILER_BUFFER_TRACING_RUNTIME_INITIALIZATION: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(17);
pub const ROCPROFILER_BUFFER_TRACING_ROCDECODE_API: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(18);
pub const ROCPROFILER_BUFFER_TRACING_ROCJPEG_API: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(19);
pub const ROCPROFILER_BUFFER_TRACING_HIP_STREAM: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(20);
pub const ROCPROFILER_BUFFER_TRACING_HIP_RUNTIME_API_EXT: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(21);
pub const ROCPROFILER_BUFFER_TRACING_HIP_COMPILER_API_EXT: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(22);
pub const ROCPROFILER_BUFFER_TRACING_ROCDECODE_API_EXT: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(23);
pub const ROCPROFILER_BUFFER_TRACING_KFD_EVENT_PAGE_MIGRATE: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(24);
pub const ROCPROFILER_BUFFER_TRACING_KFD_EVENT_PAGE_FAULT: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(25);
pub const ROCPROFILER_BUFFER_TRACING_KFD_EVENT_QUEUE: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(26);
pub const ROCPROFILER_BUFFER_TRACING_KFD_EVENT_UNMAP_FROM_GPU: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(27);
pub const ROCPROFILER_BUFFER_TRACING_KFD_EVENT_DROPPED_EVENTS: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(28);
pub const ROCPROFILER_BUFFER_TRACING_KFD_PAGE_MIGRATE: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(29);
pub const ROCPROFILER_BUFFER_TRACING_KFD_PAGE_FAULT: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(30);
pub const ROCPROFILER_BUFFER_TRACING_KFD_QUEUE: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(31);
pub const ROCPROFILER_BUFFER_TRACING_MARKER_CORE_RANGE_API: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(32);
pub const ROCPROFILER_BUFFER_TRACING_HIP_GRAPH: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(33);
pub const ROCPROFILER_BUFFER_TRACING_ROCSHMEM_API: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(34);
pub const ROCPROFILER_BUFFER_TRACING_ROCSHMEM_API_EXT: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(35);
pub const ROCPROFILER_BUFFER_TRACING_HIPFILE_API: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(36);
pub const ROCPROFILER_BUFFER_TRACING_HIPFILE_API_EXT: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(37);
pub const ROCPROFILER_BUFFER_TRACING_HIP_EVENT: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(38);
pub const ROCPROFILER_BUFFER_TRACING_LAST: rocprofiler_buffer_tracing_kind_t =
    rocprofiler_buffer_tracing_kind_t(39);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_buffer_tracing_kind_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_CODE_OBJECT_NONE: rocprofiler_code_object_operation_t =
    rocprofiler_code_object_operation_t(0);
pub const ROCPROFILER_CODE_OBJECT_LOAD: rocprofiler_code_object_operation_t =
    rocprofiler_code_object_operation_t(1);
pub const ROCPROFILER_CODE_OBJECT_DEVICE_KERNEL_SYMBOL_REGISTER:
    rocprofiler_code_object_operation_t = rocprofiler_code_object_operation_t(2);
pub const ROCPROFILER_CODE_OBJECT_HOST_KERNEL_SYMBOL_REGISTER: rocprofiler_code_object_operation_t =
    rocprofiler_code_object_operation_t(3);
pub const ROCPROFILER_CODE_OBJECT_LAST: rocprofiler_code_object_operation_t =
    rocprofiler_code_object_operation_t(4);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_code_object_operation_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_HIP_STREAM_NONE: rocprofiler_hip_stream_operation_t =
    rocprofiler_hip_stream_operation_t(0);
pub const ROCPROFILER_HIP_STREAM_CREATE: rocprofiler_hip_stream_operation_t =
    rocprofiler_hip_stream_operation_t(1);
pub const ROCPROFILER_HIP_STREAM_DESTROY: rocprofiler_hip_stream_operation_t =
    rocprofiler_hip_stream_operation_t(2);
pub const ROCPROFILER_HIP_STREAM_SET: rocprofiler_hip_stream_operation_t =
    rocprofiler_hip_stream_operation_t(3);
pub const ROCPROFILER_HIP_STREAM_LAST: rocprofiler_hip_stream_operation_t =
    rocprofiler_hip_stream_operation_t(4);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_hip_stream_operation_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_MEMORY_COPY_NONE: rocprofiler_memory_copy_operation_t =
    rocprofiler_memory_copy_operation_t(0);
pub const ROCPROFILER_MEMORY_COPY_HOST_TO_HOST: rocprofiler_memory_copy_operation_t =
    rocprofiler_memory_copy_operation_t(1);
pub const ROCPROFILER_MEMORY_COPY_HOST_TO_DEVICE: rocprofiler_memory_copy_operation_t =
    rocprofiler_memory_copy_operation_t(2);
pub const ROCPROFILER_MEMORY_COPY_DEVICE_TO_HOST: rocprofiler_memory_copy_operation_t =
    rocprofiler_memory_copy_operation_t(3);
pub const ROCPROFILER_MEMORY_COPY_DEVICE_TO_DEVICE: rocprofiler_memory_copy_operation_t =
    rocprofiler_memory_copy_operation_t(4);
pub const ROCPROFILER_MEMORY_COPY_LAST: rocprofiler_memory_copy_operation_t =
    rocprofiler_memory_copy_operation_t(5);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_memory_copy_operation_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_MEMORY_ALLOCATION_NONE: rocprofiler_memory_allocation_operation_t =
    rocprofiler_memory_allocation_operation_t(0);
pub const ROCPROFILER_MEMORY_ALLOCATION_ALLOCATE: rocprofiler_memory_allocation_operation_t =
    rocprofiler_memory_allocation_operation_t(1);
pub const ROCPROFILER_MEMORY_ALLOCATION_VMEM_ALLOCATE: rocprofiler_memory_allocation_operation_t =
    rocprofiler_memory_allocation_operation_t(2);
pub const ROCPROFILER_MEMORY_ALLOCATION_FREE: rocprofiler_memory_allocation_operation_t =
    rocprofiler_memory_allocation_operation_t(3);
pub const ROCPROFILER_MEMORY_ALLOCATION_VMEM_FREE: rocprofiler_memory_allocation_operation_t =
    rocprofiler_memory_allocation_operation_t(4);
pub const ROCPROFILER_MEMORY_ALLOCATION_LAST: rocprofiler_memory_allocation_operation_t =
    rocprofiler_memory_allocation_operation_t(5);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_memory_allocation_operation_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_KERNEL_DISPATCH_NONE: rocprofiler_kernel_dispatch_operation_t =
    rocprofiler_kernel_dispatch_operation_t(0);
pub const ROCPROFILER_KERNEL_DISPATCH_ENQUEUE: rocprofiler_kernel_dispatch_operation_t =
    rocprofiler_kernel_dispatch_operation_t(1);
pub const ROCPROFILER_KERNEL_DISPATCH_COMPLETE: rocprofiler_kernel_dispatch_operation_t =
    rocprofiler_kernel_dispatch_operation_t(2);
pub const ROCPROFILER_KERNEL_DISPATCH_LAST: rocprofiler_kernel_dispatch_operation_t =
    rocprofiler_kernel_dispatch_operation_t(3);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_kernel_dispatch_operation_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_PC_SAMPLING_METHOD_NONE: rocprofiler_pc_sampling_method_t =
    rocprofiler_pc_sampling_method_t(0);
pub const ROCPROFILER_PC_SAMPLING_METHOD_STOCHASTIC: rocprofiler_pc_sampling_method_t =
    rocprofiler_pc_sampling_method_t(1);
pub const ROCPROFILER_PC_SAMPLING_METHOD_HOST_TRAP: rocprofiler_pc_sampling_method_t =
    rocprofiler_pc_sampling_method_t(2);
pub const ROCPROFILER_PC_SAMPLING_METHOD_LAST: rocprofiler_pc_sampling_method_t =
    rocprofiler_pc_sampling_method_t(3);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_pc_sampling_method_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_PC_SAMPLING_UNIT_NONE: rocprofiler_pc_sampling_unit_t =
    rocprofiler_pc_sampling_unit_t(0);
pub const ROCPROFILER_PC_SAMPLING_UNIT_INSTRUCTIONS: rocprofiler_pc_sampling_unit_t =
    rocprofiler_pc_sampling_unit_t(1);
pub const ROCPROFILER_PC_SAMPLING_UNIT_CYCLES: rocprofiler_pc_sampling_unit_t =
    rocprofiler_pc_sampling_unit_t(2);
pub const ROCPROFILER_PC_SAMPLING_UNIT_TIME: rocprofiler_pc_sampling_unit_t =
    rocprofiler_pc_sampling_unit_t(3);
pub const ROCPROFILER_PC_SAMPLING_UNIT_LAST: rocprofiler_pc_sampling_unit_t =
    rocprofiler_pc_sampling_unit_t(4);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_pc_sampling_unit_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_BUFFER_POLICY_NONE: rocprofiler_buffer_policy_t =
    rocprofiler_buffer_policy_t(0);
pub const ROCPROFILER_BUFFER_POLICY_DISCARD: rocprofiler_buffer_policy_t =
    rocprofiler_buffer_policy_t(1);
pub const ROCPROFILER_BUFFER_POLICY_LOSSLESS: rocprofiler_buffer_policy_t =
    rocprofiler_buffer_policy_t(2);
pub const ROCPROFILER_BUFFER_POLICY_LAST: rocprofiler_buffer_policy_t =
    rocprofiler_buffer_policy_t(3);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_buffer_policy_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_SCRATCH_MEMORY_NONE: rocprofiler_scratch_memory_operation_t =
    rocprofiler_scratch_memory_operation_t(0);
pub const ROCPROFILER_SCRATCH_MEMORY_ALLOC: rocprofiler_scratch_memory_operation_t =
    rocprofiler_scratch_memory_operation_t(1);
pub const ROCPROFILER_SCRATCH_MEMORY_FREE: rocprofiler_scratch_memory_operation_t =
    rocprofiler_scratch_memory_operation_t(2);
pub const ROCPROFILER_SCRATCH_MEMORY_ASYNC_RECLAIM: rocprofiler_scratch_memory_operation_t =
    rocprofiler_scratch_memory_operation_t(3);
pub const ROCPROFILER_SCRATCH_MEMORY_LAST: rocprofiler_scratch_memory_operation_t =
    rocprofiler_scratch_memory_operation_t(4);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_scratch_memory_operation_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_LIBRARY: rocprofiler_runtime_library_t = rocprofiler_runtime_library_t(1);
pub const ROCPROFILER_HSA_LIBRARY: rocprofiler_runtime_library_t = rocprofiler_runtime_library_t(2);
pub const ROCPROFILER_HIP_LIBRARY: rocprofiler_runtime_library_t = rocprofiler_runtime_library_t(4);
pub const ROCPROFILER_MARKER_LIBRARY: rocprofiler_runtime_library_t =
    rocprofiler_runtime_library_t(8);
pub const ROCPROFILER_RCCL_LIBRARY: rocprofiler_runtime_library_t =
    rocprofiler_runtime_library_t(16);
pub const ROCPROFILER_ROCDECODE_LIBRARY: rocprofiler_runtime_library_t =
    rocprofiler_runtime_library_t(32);
pub const ROCPROFILER_ROCJPEG_LIBRARY: rocprofiler_runtime_library_t =
    rocprofiler_runtime_library_t(64);
pub const ROCPROFILER_OMPT_LIBRARY: rocprofiler_runtime_library_t =
    rocprofiler_runtime_library_t(128);
pub const ROCPROFILER_ROCSHMEM_LIBRARY: rocprofiler_runtime_library_t =
    rocprofiler_runtime_library_t(256);
pub const ROCPROFILER_HIPFILE_LIBRARY: rocprofiler_runtime_library_t =
    rocprofiler_runtime_library_t(512);
pub const ROCPROFILER_LIBRARY_LAST: rocprofiler_runtime_library_t =
    rocprofiler_runtime_library_t(512);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_runtime_library_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_HSA_TABLE: rocprofiler_intercept_table_t = rocprofiler_intercept_table_t(1);
pub const ROCPROFILER_HIP_RUNTIME_TABLE: rocprofiler_intercept_table_t =
    rocprofiler_intercept_table_t(2);
pub const ROCPROFILER_HIP_COMPILER_TABLE: rocprofiler_intercept_table_t =
    rocprofiler_intercept_table_t(4);
pub const ROCPROFILER_MARKER_CORE_TABLE: rocprofiler_intercept_table_t =
    rocprofiler_intercept_table_t(8);
pub const ROCPROFILER_MARKER_CONTROL_TABLE: rocprofiler_intercept_table_t =
    rocprofiler_intercept_table_t(16);
pub const ROCPROFILER_MARKER_NAME_TABLE: rocprofiler_intercept_table_t =
    rocprofiler_intercept_table_t(32);
pub const ROCPROFILER_RCCL_TABLE: rocprofiler_intercept_table_t = rocprofiler_intercept_table_t(64);
pub const ROCPROFILER_ROCDECODE_TABLE: rocprofiler_intercept_table_t =
    rocprofiler_intercept_table_t(128);
pub const ROCPROFILER_ROCJPEG_TABLE: rocprofiler_intercept_table_t =
    rocprofiler_intercept_table_t(256);
pub const ROCPROFILER_ROCSHMEM_TABLE: rocprofiler_intercept_table_t =
    rocprofiler_intercept_table_t(512);
pub const ROCPROFILER_HIPFILE_TABLE: rocprofiler_intercept_table_t =
    rocprofiler_intercept_table_t(1024);
pub const ROCPROFILER_TABLE_LAST: rocprofiler_intercept_table_t =
    rocprofiler_intercept_table_t(1024);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_intercept_table_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_RUNTIME_INITIALIZATION_NONE: rocprofiler_runtime_initialization_operation_t =
    rocprofiler_runtime_initialization_operation_t(0);
pub const ROCPROFILER_RUNTIME_INITIALIZATION_HSA: rocprofiler_runtime_initialization_operation_t =
    rocprofiler_runtime_initialization_operation_t(1);
pub const ROCPROFILER_RUNTIME_INITIALIZATION_HIP: rocprofiler_runtime_initialization_operation_t =
    rocprofiler_runtime_initialization_operation_t(2);
pub const ROCPROFILER_RUNTIME_INITIALIZATION_MARKER:
    rocprofiler_runtime_initialization_operation_t =
    rocprofiler_runtime_initialization_operation_t(3);
pub const ROCPROFILER_RUNTIME_INITIALIZATION_RCCL: rocprofiler_runtime_initialization_operation_t =
    rocprofiler_runtime_initialization_operation_t(4);
pub const ROCPROFILER_RUNTIME_INITIALIZATION_ROCDECODE:
    rocprofiler_runtime_initialization_operation_t =
    rocprofiler_runtime_initialization_operation_t(5);
pub const ROCPROFILER_RUNTIME_INITIALIZATION_ROCJPEG:
    rocprofiler_runtime_initialization_operation_t =
    rocprofiler_runtime_initialization_operation_t(6);
pub const ROCPROFILER_RUNTIME_INITIALIZATION_OMPT: rocprofiler_runtime_initialization_operation_t =
    rocprofiler_runtime_initialization_operation_t(7);
pub const ROCPROFILER_RUNTIME_INITIALIZATION_ROCSHMEM:
    rocprofiler_runtime_initialization_operation_t =
    rocprofiler_runtime_initialization_operation_t(8);
pub const ROCPROFILER_RUNTIME_INITIALIZATION_HIPFILE:
    rocprofiler_runtime_initialization_operation_t =
    rocprofiler_runtime_initialization_operation_t(9);
pub const ROCPROFILER_RUNTIME_INITIALIZATION_LAST: rocprofiler_runtime_initialization_operation_t =
    rocprofiler_runtime_initialization_operation_t(10);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_runtime_initialization_operation_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_COUNTER_INFO_VERSION_NONE: rocprofiler_counter_info_version_id_t =
    rocprofiler_counter_info_version_id_t(0);
pub const ROCPROFILER_COUNTER_INFO_VERSION_0: rocprofiler_counter_info_version_id_t =
    rocprofiler_counter_info_version_id_t(1);
pub const ROCPROFILER_COUNTER_INFO_VERSION_1: rocprofiler_counter_info_version_id_t =
    rocprofiler_counter_info_version_id_t(2);
pub const ROCPROFILER_COUNTER_INFO_VERSION_LAST: rocprofiler_counter_info_version_id_t =
    rocprofiler_counter_info_version_id_t(3);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_counter_info_version_id_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_COUNTER_RECORD_NONE: rocprofiler_counter_record_kind_t =
    rocprofiler_counter_record_kind_t(0);
pub const ROCPROFILER_COUNTER_RECORD_PROFILE_COUNTING_DISPATCH_HEADER:
    rocprofiler_counter_record_kind_t = rocprofiler_counter_record_kind_t(1);
pub const ROCPROFILER_COUNTER_RECORD_VALUE: rocprofiler_counter_record_kind_t =
    rocprofiler_counter_record_kind_t(2);
pub const ROCPROFILER_COUNTER_RECORD_LAST: rocprofiler_counter_record_kind_t =
    rocprofiler_counter_record_kind_t(3);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_counter_record_kind_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_COUNTER_FLAG_NONE: rocprofiler_counter_flag_t = rocprofiler_counter_flag_t(0);
pub const ROCPROFILER_COUNTER_FLAG_ASYNC: rocprofiler_counter_flag_t =
    rocprofiler_counter_flag_t(1);
pub const ROCPROFILER_COUNTER_FLAG_APPEND_DEFINITION: rocprofiler_counter_flag_t =
    rocprofiler_counter_flag_t(2);
pub const ROCPROFILER_COUNTER_FLAG_LAST: rocprofiler_counter_flag_t = rocprofiler_counter_flag_t(3);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_counter_flag_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_PC_SAMPLING_RECORD_NONE: rocprofiler_pc_sampling_record_kind_t =
    rocprofiler_pc_sampling_record_kind_t(0);
pub const ROCPROFILER_PC_SAMPLING_RECORD_INVALID_SAMPLE: rocprofiler_pc_sampling_record_kind_t =
    rocprofiler_pc_sampling_record_kind_t(1);
pub const ROCPROFILER_PC_SAMPLING_RECORD_HOST_TRAP_V0_SAMPLE:
    rocprofiler_pc_sampling_record_kind_t = rocprofiler_pc_sampling_record_kind_t(2);
pub const ROCPROFILER_PC_SAMPLING_RECORD_STOCHASTIC_V0_SAMPLE:
    rocprofiler_pc_sampling_record_kind_t = rocprofiler_pc_sampling_record_kind_t(3);
pub const ROCPROFILER_PC_SAMPLING_RECORD_LAST: rocprofiler_pc_sampling_record_kind_t =
    rocprofiler_pc_sampling_record_kind_t(4);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_pc_sampling_record_kind_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_AGENT_INFO_VERSION_NONE: rocprofiler_agent_version_t =
    rocprofiler_agent_version_t(0);
pub const ROCPROFILER_AGENT_INFO_VERSION_0: rocprofiler_agent_version_t =
    rocprofiler_agent_version_t(1);
pub const ROCPROFILER_AGENT_INFO_VERSION_LAST: rocprofiler_agent_version_t =
    rocprofiler_agent_version_t(2);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_agent_version_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_SCRATCH_ALLOC_FLAG_NONE: rocprofiler_scratch_alloc_flag_t =
    rocprofiler_scratch_alloc_flag_t(0);
pub const ROCPROFILER_SCRATCH_ALLOC_FLAG_USE_ONCE: rocprofiler_scratch_alloc_flag_t =
    rocprofiler_scratch_alloc_flag_t(1);
pub const ROCPROFILER_SCRATCH_ALLOC_FLAG_ALT: rocprofiler_scratch_alloc_flag_t =
    rocprofiler_scratch_alloc_flag_t(2);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_scratch_alloc_flag_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_HSA_TABLE_ID_NONE: rocprofiler_hsa_table_id_t =
    rocprofiler_hsa_table_id_t(-1);
pub const ROCPROFILER_HSA_TABLE_ID_Core: rocprofiler_hsa_table_id_t = rocprofiler_hsa_table_id_t(0);
pub const ROCPROFILER_HSA_TABLE_ID_AmdExt: rocprofiler_hsa_table_id_t =
    rocprofiler_hsa_table_id_t(1);
pub const ROCPROFILER_HSA_TABLE_ID_ImageExt: rocprofiler_hsa_table_id_t =
    rocprofiler_hsa_table_id_t(2);
pub const ROCPROFILER_HSA_TABLE_ID_FinalizeExt: rocprofiler_hsa_table_id_t =
    rocprofiler_hsa_table_id_t(3);
pub const ROCPROFILER_HSA_TABLE_ID_AmdTool: rocprofiler_hsa_table_id_t =
    rocprofiler_hsa_table_id_t(4);
pub const ROCPROFILER_HSA_TABLE_ID_PcSamplingExt: rocprofiler_hsa_table_id_t =
    rocprofiler_hsa_table_id_t(5);
pub const ROCPROFILER_HSA_TABLE_ID_LAST: rocprofiler_hsa_table_id_t = rocprofiler_hsa_table_id_t(6);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_hsa_table_id_t(pub ::core::ffi::c_int);
pub const ROCPROFILER_KFD_EVENT_PAGE_MIGRATE_NONE: rocprofiler_kfd_event_page_migrate_operation_t =
    rocprofiler_kfd_event_page_migrate_operation_t(-1);
pub const ROCPROFILER_KFD_EVENT_PAGE_MIGRATE_PREFETCH:
    rocprofiler_kfd_event_page_migrate_operation_t =
    rocprofiler_kfd_event_page_migrate_operation_t(0);
pub const ROCPROFILER_KFD_EVENT_PAGE_MIGRATE_PAGEFAULT_GPU:
    rocprofiler_kfd_event_page_migrate_operation_t =
    rocprofiler_kfd_event_page_migrate_operation_t(1);
pub const ROCPROFILER_KFD_EVENT_PAGE_MIGRATE_PAGEFAULT_CPU:
    rocprofiler_kfd_event_page_migrate_operation_t =
    rocprofiler_kfd_event_page_migrate_operation_t(2);
pub const ROCPROFILER_KFD_EVENT_PAGE_MIGRATE_TTM_EVICTION:
    rocprofiler_kfd_event_page_migrate_operation_t =
    rocprofiler_kfd_event_page_migrate_operation_t(3);
pub const ROCPROFILER_KFD_EVENT_PAGE_MIGRATE_END: rocprofiler_kfd_event_page_migrate_operation_t =
    rocprofiler_kfd_event_page_migrate_operation_t(4);
pub const ROCPROFILER_KFD_EVENT_PAGE_MIGRATE_LAST: rocprofiler_kfd_event_page_migrate_operation_t =
    rocprofiler_kfd_event_page_migrate_operation_t(5);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_kfd_event_page_migrate_operation_t(pub ::core::ffi::c_int);
pub const ROCPROFILER_KFD_EVENT_PAGE_FAULT_NONE: rocprofiler_kfd_event_page_fault_operation_t =
    rocprofiler_kfd_event_page_fault_operation_t(-1);
pub const ROCPROFILER_KFD_EVENT_PAGE_FAULT_START: rocprofiler_kfd_event_page_fault_operation_t =
    rocprofiler_kfd_event_page_fault_operation_t(0);
pub const ROCPROFILER_KFD_EVENT_PAGE_FAULT_START_READ_FAULT:
    rocprofiler_kfd_event_page_fault_operation_t = rocprofiler_kfd_event_page_fault_operation_t(1);
pub const ROCPROFILER_KFD_EVENT_PAGE_FAULT_START_WRITE_FAULT:
    rocprofiler_kfd_event_page_fault_operation_t = rocprofiler_kfd_event_page_fault_operation_t(2);
pub const ROCPROFILER_KFD_EVENT_PAGE_FAULT_END_PAGE_MIGRATED:
    rocprofiler_kfd_event_page_fault_operation_t = rocprofiler_kfd_event_page_fault_operation_t(3);
pub const ROCPROFILER_KFD_EVENT_PAGE_FAULT_END_PAGE_UPDATED:
    rocprofiler_kfd_event_page_fault_operation_t = rocprofiler_kfd_event_page_fault_operation_t(4);
pub const ROCPROFILER_KFD_EVENT_PAGE_FAULT_LAST: rocprofiler_kfd_event_page_fault_operation_t =
    rocprofiler_kfd_event_page_fault_operation_t(5);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_kfd_event_page_fault_operation_t(pub ::core::ffi::c_int);
pub const ROCPROFILER_KFD_EVENT_QUEUE_NONE: rocprofiler_kfd_event_queue_operation_t =
    rocprofiler_kfd_event_queue_operation_t(-1);
pub const ROCPROFILER_KFD_EVENT_QUEUE_EVICT_SVM: rocprofiler_kfd_event_queue_operation_t =
    rocprofiler_kfd_event_queue_operation_t(0);
pub const ROCPROFILER_KFD_EVENT_QUEUE_EVICT_USERPTR: rocprofiler_kfd_event_queue_operation_t =
    rocprofiler_kfd_event_queue_operation_t(1);
pub const ROCPROFILER_KFD_EVENT_QUEUE_EVICT_TTM: rocprofiler_kfd_event_queue_operation_t =
    rocprofiler_kfd_event_queue_operation_t(2);
pub const ROCPROFILER_KFD_EVENT_QUEUE_EVICT_SUSPEND: rocprofiler_kfd_event_queue_operation_t =
    rocprofiler_kfd_event_queue_operation_t(3);
pub const ROCPROFILER_KFD_EVENT_QUEUE_EVICT_CRIU_CHECKPOINT:
    rocprofiler_kfd_event_queue_operation_t = rocprofiler_kfd_event_queue_operation_t(4);
pub const ROCPROFILER_KFD_EVENT_QUEUE_EVICT_CRIU_RESTORE: rocprofiler_kfd_event_queue_operation_t =
    rocprofiler_kfd_event_queue_operation_t(5);
pub const ROCPROFILER_KFD_EVENT_QUEUE_RESTORE_RESCHEDULED: rocprofiler_kfd_event_queue_operation_t =
    rocprofiler_kfd_event_queue_operation_t(6);
pub const ROCPROFILER_KFD_EVENT_QUEUE_RESTORE: rocprofiler_kfd_event_queue_operation_t =
    rocprofiler_kfd_event_queue_operation_t(7);
pub const ROCPROFILER_KFD_EVENT_QUEUE_LAST: rocprofiler_kfd_event_queue_operation_t =
    rocprofiler_kfd_event_queue_operation_t(8);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_kfd_event_queue_operation_t(pub ::core::ffi::c_int);
pub const ROCPROFILER_KFD_EVENT_UNMAP_FROM_GPU_NONE:
    rocprofiler_kfd_event_unmap_from_gpu_operation_t =
    rocprofiler_kfd_event_unmap_from_gpu_operation_t(-1);
pub const ROCPROFILER_KFD_EVENT_UNMAP_FROM_GPU_MMU_NOTIFY:
    rocprofiler_kfd_event_unmap_from_gpu_operation_t =
    rocprofiler_kfd_event_unmap_from_gpu_operation_t(0);
pub const ROCPROFILER_KFD_EVENT_UNMAP_FROM_GPU_MMU_NOTIFY_MIGRATE:
    rocprofiler_kfd_event_unmap_from_gpu_operation_t =
    rocprofiler_kfd_event_unmap_from_gpu_operation_t(1);
pub const ROCPROFILER_KFD_EVENT_UNMAP_FROM_GPU_UNMAP_FROM_CPU:
    rocprofiler_kfd_event_unmap_from_gpu_operation_t =
    rocprofiler_kfd_event_unmap_from_gpu_operation_t(2);
pub const ROCPROFILER_KFD_EVENT_UNMAP_FROM_GPU_LAST:
    rocprofiler_kfd_event_unmap_from_gpu_operation_t =
    rocprofiler_kfd_event_unmap_from_gpu_operation_t(3);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_kfd_event_unmap_from_gpu_operation_t(pub ::core::ffi::c_int);
pub const ROCPROFILER_KFD_EVENT_DROPPED_EVENTS_NONE:
    rocprofiler_kfd_event_dropped_events_operation_t =
    rocprofiler_kfd_event_dropped_events_operation_t(-1);
pub const ROCPROFILER_KFD_EVENT_DROPPED_EVENTS: rocprofiler_kfd_event_dropped_events_operation_t =
    rocprofiler_kfd_event_dropped_events_operation_t(0);
pub const ROCPROFILER_KFD_EVENT_DROPPED_EVENTS_LAST:
    rocprofiler_kfd_event_dropped_events_operation_t =
    rocprofiler_kfd_event_dropped_events_operation_t(1);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_kfd_event_dropped_events_operation_t(pub ::core::ffi::c_int);
pub const ROCPROFILER_KFD_PAGE_MIGRATE_NONE: rocprofiler_kfd_page_migrate_operation_t =
    rocprofiler_kfd_page_migrate_operation_t(-1);
pub const ROCPROFILER_KFD_PAGE_MIGRATE_PREFETCH: rocprofiler_kfd_page_migrate_operation_t =
    rocprofiler_kfd_page_migrate_operation_t(0);
pub const ROCPROFILER_KFD_PAGE_MIGRATE_PAGEFAULT_GPU: rocprofiler_kfd_page_migrate_operation_t =
    rocprofiler_kfd_page_migrate_operation_t(1);
pub const ROCPROFILER_KFD_PAGE_MIGRATE_PAGEFAULT_CPU: rocprofiler_kfd_page_migrate_operation_t =
    rocprofiler_kfd_page_migrate_operation_t(2);
pub const ROCPROFILER_KFD_PAGE_MIGRATE_TTM_EVICTION: rocprofiler_kfd_page_migrate_operation_t =
    rocprofiler_kfd_page_migrate_operation_t(3);
pub const ROCPROFILER_KFD_PAGE_MIGRATE_LAST: rocprofiler_kfd_page_migrate_operation_t =
    rocprofiler_kfd_page_migrate_operation_t(4);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_kfd_page_migrate_operation_t(pub ::core::ffi::c_int);
pub const ROCPROFILER_KFD_PAGE_FAULT_NONE: rocprofiler_kfd_page_fault_operation_t =
    rocprofiler_kfd_page_fault_operation_t(-1);
pub const ROCPROFILER_KFD_PAGE_FAULT_READ_FAULT_MIGRATED: rocprofiler_kfd_page_fault_operation_t =
    rocprofiler_kfd_page_fault_operation_t(0);
pub const ROCPROFILER_KFD_PAGE_FAULT_READ_FAULT_UPDATED: rocprofiler_kfd_page_fault_operation_t =
    rocprofiler_kfd_page_fault_operation_t(1);
pub const ROCPROFILER_KFD_PAGE_FAULT_WRITE_FAULT_MIGRATED: rocprofiler_kfd_page_fault_operation_t =
    rocprofiler_kfd_page_fault_operation_t(2);
pub const ROCPROFILER_KFD_PAGE_FAULT_WRITE_FAULT_UPDATED: rocprofiler_kfd_page_fault_operation_t =
    rocprofiler_kfd_page_fault_operation_t(3);
pub const ROCPROFILER_KFD_PAGE_FAULT_LAST: rocprofiler_kfd_page_fault_operation_t =
    rocprofiler_kfd_page_fault_operation_t(4);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_kfd_page_fault_operation_t(pub ::core::ffi::c_int);
pub const ROCPROFILER_KFD_QUEUE_NONE: rocprofiler_kfd_queue_operation_t =
    rocprofiler_kfd_queue_operation_t(-1);
pub const ROCPROFILER_KFD_QUEUE_EVICT_SVM: rocprofiler_kfd_queue_operation_t =
    rocprofiler_kfd_queue_operation_t(0);
pub const ROCPROFILER_KFD_QUEUE_EVICT_USERPTR: rocprofiler_kfd_queue_operation_t =
    rocprofiler_kfd_queue_operation_t(1);
pub const ROCPROFILER_KFD_QUEUE_EVICT_TTM: rocprofiler_kfd_queue_operation_t =
    rocprofiler_kfd_queue_operation_t(2);
pub const ROCPROFILER_KFD_QUEUE_EVICT_SUSPEND: rocprofiler_kfd_queue_operation_t =
    rocprofiler_kfd_queue_operation_t(3);
pub const ROCPROFILER_KFD_QUEUE_EVICT_CRIU_CHECKPOINT: rocprofiler_kfd_queue_operation_t =
    rocprofiler_kfd_queue_operation_t(4);
pub const ROCPROFILER_KFD_QUEUE_EVICT_CRIU_RESTORE: rocprofiler_kfd_queue_operation_t =
    rocprofiler_kfd_queue_operation_t(5);
pub const ROCPROFILER_KFD_QUEUE_LAST: rocprofiler_kfd_queue_operation_t =
    rocprofiler_kfd_queue_operation_t(6);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_kfd_queue_operation_t(pub ::core::ffi::c_int);
pub const ROCPROFILER_HIP_TABLE_ID_NONE: rocprofiler_hip_table_id_t =
    rocprofiler_hip_table_id_t(-1);
pub const ROCPROFILER_HIP_TABLE_ID_Compiler: rocprofiler_hip_table_id_t =
    rocprofiler_hip_table_id_t(0);
pub const ROCPROFILER_HIP_TABLE_ID_Runtime: rocprofiler_hip_table_id_t =
    rocprofiler_hip_table_id_t(1);
pub const ROCPROFILER_HIP_TABLE_ID_LAST: rocprofiler_hip_table_id_t = rocprofiler_hip_table_id_t(2);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_hip_table_id_t(pub ::core::ffi::c_int);
pub const ROCPROFILER_MARKER_TABLE_ID_NONE: rocprofiler_marker_table_id_t =
    rocprofiler_marker_table_id_t(-1);
pub const ROCPROFILER_MARKER_TABLE_ID_RoctxCore: rocprofiler_marker_table_id_t =
    rocprofiler_marker_table_id_t(0);
pub const ROCPROFILER_MARKER_TABLE_ID_RoctxControl: rocprofiler_marker_table_id_t =
    rocprofiler_marker_table_id_t(1);
pub const ROCPROFILER_MARKER_TABLE_ID_RoctxName: rocprofiler_marker_table_id_t =
    rocprofiler_marker_table_id_t(2);
pub const ROCPROFILER_MARKER_TABLE_ID_RoctxCoreRange: rocprofiler_marker_table_id_t =
    rocprofiler_marker_table_id_t(3);
pub const ROCPROFILER_MARKER_TABLE_ID_LAST: rocprofiler_marker_table_id_t =
    rocprofiler_marker_table_id_t(4);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_marker_table_id_t(pub ::core::ffi::c_int);
pub const ROCPROFILER_CODE_OBJECT_STORAGE_TYPE_NONE: rocprofiler_code_object_storage_type_t =
    rocprofiler_code_object_storage_type_t(0);
pub const ROCPROFILER_CODE_OBJECT_STORAGE_TYPE_FILE: rocprofiler_code_object_storage_type_t =
    rocprofiler_code_object_storage_type_t(1);
pub const ROCPROFILER_CODE_OBJECT_STORAGE_TYPE_MEMORY: rocprofiler_code_object_storage_type_t =
    rocprofiler_code_object_storage_type_t(2);
pub const ROCPROFILER_CODE_OBJECT_STORAGE_TYPE_LAST: rocprofiler_code_object_storage_type_t =
    rocprofiler_code_object_storage_type_t(3);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_code_object_storage_type_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_NONE:
    rocprofiler_external_correlation_id_request_kind_t =
    rocprofiler_external_correlation_id_request_kind_t(0);
pub const ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_HSA_CORE_API:
    rocprofiler_external_correlation_id_request_kind_t =
    rocprofiler_external_correlation_id_request_kind_t(1);
pub const ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_HSA_AMD_EXT_API:
    rocprofiler_external_correlation_id_request_kind_t =
    rocprofiler_external_correlation_id_request_kind_t(2);
pub const ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_HSA_IMAGE_EXT_API:
    rocprofiler_external_correlation_id_request_kind_t =
    rocprofiler_external_correlation_id_request_kind_t(3);
pub const ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_HSA_FINALIZE_EXT_API:
    rocprofiler_external_correlation_id_request_kind_t =
    rocprofiler_external_correlation_id_request_kind_t(4);
pub const ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_HIP_RUNTIME_API:
    rocprofiler_external_correlation_id_request_kind_t =
    rocprofiler_external_correlation_id_request_kind_t(5);
pub const ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_HIP_COMPILER_API:
    rocprofiler_external_correlation_id_request_kind_t =
    rocprofiler_external_correlation_id_request_kind_t(6);
pub const ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_MARKER_CORE_API:
    rocprofiler_external_correlation_id_request_kind_t =
    rocprofiler_external_correlation_id_request_kind_t(7);
pub const ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_MARKER_CONTROL_API:
    rocprofiler_external_correlation_id_request_kind_t =
    rocprofiler_external_correlation_id_request_kind_t(8);
pub const ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_MARKER_NAME_API:
    rocprofiler_external_correlation_id_request_kind_t =
    rocprofiler_external_correlation_id_request_kind_t(9);
pub const ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_MEMORY_COPY:
    rocprofiler_external_correlation_id_request_kind_t =
    rocprofiler_external_correlation_id_request_kind_t(10);
pub const ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_KERNEL_DISPATCH:
    rocprofiler_external_correlation_id_request_kind_t =
    rocprofiler_external_correlation_id_request_kind_t(11);
pub const ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_SCRATCH_MEMORY:
    rocprofiler_external_correlation_id_request_kind_t =
    rocprofiler_external_correlation_id_request_kind_t(12);
pub const ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_RCCL_API:
    rocprofiler_external_correlation_id_request_kind_t =
    rocprofiler_external_correlation_id_request_kind_t(13);
pub const ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_OMPT:
    rocprofiler_external_correlation_id_request_kind_t =
    rocprofiler_external_correlation_id_request_kind_t(14);
pub const ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_MEMORY_ALLOCATION:
    rocprofiler_external_correlation_id_request_kind_t =
    rocprofiler_external_correlation_id_request_kind_t(15);
pub const ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_ROCDECODE_API:
    rocprofiler_external_correlation_id_request_kind_t =
    rocprofiler_external_correlation_id_request_kind_t(16);
pub const ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_ROCJPEG_API:
    rocprofiler_external_correlation_id_request_kind_t =
    rocprofiler_external_correlation_id_request_kind_t(17);
pub const ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_MARKER_CORE_RANGE_API:
    rocprofiler_external_correlation_id_request_kind_t =
    rocprofiler_external_correlation_id_request_kind_t(18);
pub const ROCPROFILER_EXTERNAL_CORRELATION_REQUEST_LAST:
    rocprofiler_external_correlation_id_request_kind_t =
    rocprofiler_external_correlation_id_request_kind_t(19);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_external_correlation_id_request_kind_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_PC_SAMPLING_CONFIGURATION_FLAGS_NONE:
    rocprofiler_pc_sampling_configuration_flags_t =
    rocprofiler_pc_sampling_configuration_flags_t(0);
pub const ROCPROFILER_PC_SAMPLING_CONFIGURATION_FLAGS_INTERVAL_POW2:
    rocprofiler_pc_sampling_configuration_flags_t =
    rocprofiler_pc_sampling_configuration_flags_t(1);
pub const ROCPROFILER_PC_SAMPLING_CONFIGURATION_FLAGS_LAST:
    rocprofiler_pc_sampling_configuration_flags_t =
    rocprofiler_pc_sampling_configuration_flags_t(2);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_pc_sampling_configuration_flags_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_NONE:
    rocprofiler_pc_sampling_instruction_type_t = rocprofiler_pc_sampling_instruction_type_t(0);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_VALU:
    rocprofiler_pc_sampling_instruction_type_t = rocprofiler_pc_sampling_instruction_type_t(1);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_MATRIX:
    rocprofiler_pc_sampling_instruction_type_t = rocprofiler_pc_sampling_instruction_type_t(2);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_SCALAR:
    rocprofiler_pc_sampling_instruction_type_t = rocprofiler_pc_sampling_instruction_type_t(3);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_TEX: rocprofiler_pc_sampling_instruction_type_t =
    rocprofiler_pc_sampling_instruction_type_t(4);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_LDS: rocprofiler_pc_sampling_instruction_type_t =
    rocprofiler_pc_sampling_instruction_type_t(5);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_LDS_DIRECT:
    rocprofiler_pc_sampling_instruction_type_t = rocprofiler_pc_sampling_instruction_type_t(6);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_FLAT:
    rocprofiler_pc_sampling_instruction_type_t = rocprofiler_pc_sampling_instruction_type_t(7);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_EXPORT:
    rocprofiler_pc_sampling_instruction_type_t = rocprofiler_pc_sampling_instruction_type_t(8);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_MESSAGE:
    rocprofiler_pc_sampling_instruction_type_t = rocprofiler_pc_sampling_instruction_type_t(9);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_BARRIER:
    rocprofiler_pc_sampling_instruction_type_t = rocprofiler_pc_sampling_instruction_type_t(10);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_BRANCH_NOT_TAKEN:
    rocprofiler_pc_sampling_instruction_type_t = rocprofiler_pc_sampling_instruction_type_t(11);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_BRANCH_TAKEN:
    rocprofiler_pc_sampling_instruction_type_t = rocprofiler_pc_sampling_instruction_type_t(12);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_JUMP:
    rocprofiler_pc_sampling_instruction_type_t = rocprofiler_pc_sampling_instruction_type_t(13);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_OTHER:
    rocprofiler_pc_sampling_instruction_type_t = rocprofiler_pc_sampling_instruction_type_t(14);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_NO_INST:
    rocprofiler_pc_sampling_instruction_type_t = rocprofiler_pc_sampling_instruction_type_t(15);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_DUAL_VALU:
    rocprofiler_pc_sampling_instruction_type_t = rocprofiler_pc_sampling_instruction_type_t(16);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_LAST:
    rocprofiler_pc_sampling_instruction_type_t = rocprofiler_pc_sampling_instruction_type_t(17);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_pc_sampling_instruction_type_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_NONE:
    rocprofiler_pc_sampling_instruction_not_issued_reason_t =
    rocprofiler_pc_sampling_instruction_not_issued_reason_t(0);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_NO_INSTRUCTION_AVAILABLE:
    rocprofiler_pc_sampling_instruction_not_issued_reason_t =
    rocprofiler_pc_sampling_instruction_not_issued_reason_t(1);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_ALU_DEPENDENCY:
    rocprofiler_pc_sampling_instruction_not_issued_reason_t =
    rocprofiler_pc_sampling_instruction_not_issued_reason_t(2);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_WAITCNT:
    rocprofiler_pc_sampling_instruction_not_issued_reason_t =
    rocprofiler_pc_sampling_instruction_not_issued_reason_t(3);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_INTERNAL_INSTRUCTION:
    rocprofiler_pc_sampling_instruction_not_issued_reason_t =
    rocprofiler_pc_sampling_instruction_not_issued_reason_t(4);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_BARRIER_WAIT:
    rocprofiler_pc_sampling_instruction_not_issued_reason_t =
    rocprofiler_pc_sampling_instruction_not_issued_reason_t(5);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_ARBITER_NOT_WIN:
    rocprofiler_pc_sampling_instruction_not_issued_reason_t =
    rocprofiler_pc_sampling_instruction_not_issued_reason_t(6);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_ARBITER_WIN_EX_STALL:
    rocprofiler_pc_sampling_instruction_not_issued_reason_t =
    rocprofiler_pc_sampling_instruction_not_issued_reason_t(7);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_OTHER_WAIT:
    rocprofiler_pc_sampling_instruction_not_issued_reason_t =
    rocprofiler_pc_sampling_instruction_not_issued_reason_t(8);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_SLEEP_WAIT:
    rocprofiler_pc_sampling_instruction_not_issued_reason_t =
    rocprofiler_pc_sampling_instruction_not_issued_reason_t(9);
pub const ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_LAST:
    rocprofiler_pc_sampling_instruction_not_issued_reason_t =
    rocprofiler_pc_sampling_instruction_not_issued_reason_t(10);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_pc_sampling_instruction_not_issued_reason_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_THREAD_TRACE_PARAMETER_TARGET_CU: rocprofiler_thread_trace_parameter_type_t =
    rocprofiler_thread_trace_parameter_type_t(0);
pub const ROCPROFILER_THREAD_TRACE_PARAMETER_SHADER_ENGINE_MASK:
    rocprofiler_thread_trace_parameter_type_t = rocprofiler_thread_trace_parameter_type_t(1);
pub const ROCPROFILER_THREAD_TRACE_PARAMETER_BUFFER_SIZE:
    rocprofiler_thread_trace_parameter_type_t = rocprofiler_thread_trace_parameter_type_t(2);
pub const ROCPROFILER_THREAD_TRACE_PARAMETER_SIMD_SELECT:
    rocprofiler_thread_trace_parameter_type_t = rocprofiler_thread_trace_parameter_type_t(3);
pub const ROCPROFILER_THREAD_TRACE_PARAMETER_PERFCOUNTERS_CTRL:
    rocprofiler_thread_trace_parameter_type_t = rocprofiler_thread_trace_parameter_type_t(4);
pub const ROCPROFILER_THREAD_TRACE_PARAMETER_PERFCOUNTER:
    rocprofiler_thread_trace_parameter_type_t = rocprofiler_thread_trace_parameter_type_t(5);
pub const ROCPROFILER_THREAD_TRACE_PARAMETER_SERIALIZE_ALL:
    rocprofiler_thread_trace_parameter_type_t = rocprofiler_thread_trace_parameter_type_t(6);
pub const ROCPROFILER_THREAD_TRACE_PARAMETER_PERFCOUNTER_EXCLUDE_MASK:
    rocprofiler_thread_trace_parameter_type_t = rocprofiler_thread_trace_parameter_type_t(7);
pub const ROCPROFILER_THREAD_TRACE_PARAMETER_NO_DETAIL: rocprofiler_thread_trace_parameter_type_t =
    rocprofiler_thread_trace_parameter_type_t(8);
pub const ROCPROFILER_THREAD_TRACE_PARAMETER_NUM_BUFFERS:
    rocprofiler_thread_trace_parameter_type_t = rocprofiler_thread_trace_parameter_type_t(9);
pub const ROCPROFILER_THREAD_TRACE_PARAMETER_LAST: rocprofiler_thread_trace_parameter_type_t =
    rocprofiler_thread_trace_parameter_type_t(10);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_thread_trace_parameter_type_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_THREAD_TRACE_CONTROL_NONE: rocprofiler_thread_trace_control_flags_t =
    rocprofiler_thread_trace_control_flags_t(0);
pub const ROCPROFILER_THREAD_TRACE_CONTROL_START_AND_STOP:
    rocprofiler_thread_trace_control_flags_t = rocprofiler_thread_trace_control_flags_t(3);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_thread_trace_control_flags_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_THREAD_TRACE_DECODER_INFO_NONE: rocprofiler_thread_trace_decoder_info_t =
    rocprofiler_thread_trace_decoder_info_t(0);
pub const ROCPROFILER_THREAD_TRACE_DECODER_INFO_DATA_LOST: rocprofiler_thread_trace_decoder_info_t =
    rocprofiler_thread_trace_decoder_info_t(1);
pub const ROCPROFILER_THREAD_TRACE_DECODER_INFO_STITCH_INCOMPLETE:
    rocprofiler_thread_trace_decoder_info_t = rocprofiler_thread_trace_decoder_info_t(2);
pub const ROCPROFILER_THREAD_TRACE_DECODER_INFO_LAST: rocprofiler_thread_trace_decoder_info_t =
    rocprofiler_thread_trace_decoder_info_t(3);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_thread_trace_decoder_info_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_THREAD_TRACE_DECODER_WSTATE_EMPTY:
    rocprofiler_thread_trace_decoder_wstate_type_t =
    rocprofiler_thread_trace_decoder_wstate_type_t(0);
pub const ROCPROFILER_THREAD_TRACE_DECODER_WSTATE_IDLE:
    rocprofiler_thread_trace_decoder_wstate_type_t =
    rocprofiler_thread_trace_decoder_wstate_type_t(1);
pub const ROCPROFILER_THREAD_TRACE_DECODER_WSTATE_EXEC:
    rocprofiler_thread_trace_decoder_wstate_type_t =
    rocprofiler_thread_trace_decoder_wstate_type_t(2);
pub const ROCPROFILER_THREAD_TRACE_DECODER_WSTATE_WAIT:
    rocprofiler_thread_trace_decoder_wstate_type_t =
    rocprofiler_thread_trace_decoder_wstate_type_t(3);
pub const ROCPROFILER_THREAD_TRACE_DECODER_WSTATE_STALL:
    rocprofiler_thread_trace_decoder_wstate_type_t =
    rocprofiler_thread_trace_decoder_wstate_type_t(4);
pub const ROCPROFILER_THREAD_TRACE_DECODER_WSTATE_LAST:
    rocprofiler_thread_trace_decoder_wstate_type_t =
    rocprofiler_thread_trace_decoder_wstate_type_t(5);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_thread_trace_decoder_wstate_type_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_THREAD_TRACE_DECODER_INST_NONE:
    rocprofiler_thread_trace_decoder_inst_category_t =
    rocprofiler_thread_trace_decoder_inst_category_t(0);
pub const ROCPROFILER_THREAD_TRACE_DECODER_INST_SMEM:
    rocprofiler_thread_trace_decoder_inst_category_t =
    rocprofiler_thread_trace_decoder_inst_category_t(1);
pub const ROCPROFILER_THREAD_TRACE_DECODER_INST_SALU:
    rocprofiler_thread_trace_decoder_inst_category_t =
    rocprofiler_thread_trace_decoder_inst_category_t(2);
pub const ROCPROFILER_THREAD_TRACE_DECODER_INST_VMEM:
    rocprofiler_thread_trace_decoder_inst_category_t =
    rocprofiler_thread_trace_decoder_inst_category_t(3);
pub const ROCPROFILER_THREAD_TRACE_DECODER_INST_FLAT:
    rocprofiler_thread_trace_decoder_inst_category_t =
    rocprofiler_thread_trace_decoder_inst_category_t(4);
pub const ROCPROFILER_THREAD_TRACE_DECODER_INST_LDS:
    rocprofiler_thread_trace_decoder_inst_category_t =
    rocprofiler_thread_trace_decoder_inst_category_t(5);
pub const ROCPROFILER_THREAD_TRACE_DECODER_INST_VALU:
    rocprofiler_thread_trace_decoder_inst_category_t =
    rocprofiler_thread_trace_decoder_inst_category_t(6);
pub const ROCPROFILER_THREAD_TRACE_DECODER_INST_JUMP:
    rocprofiler_thread_trace_decoder_inst_category_t =
    rocprofiler_thread_trace_decoder_inst_category_t(7);
pub const ROCPROFILER_THREAD_TRACE_DECODER_INST_NEXT:
    rocprofiler_thread_trace_decoder_inst_category_t =
    rocprofiler_thread_trace_decoder_inst_category_t(8);
pub const ROCPROFILER_THREAD_TRACE_DECODER_INST_IMMED:
    rocprofiler_thread_trace_decoder_inst_category_t =
    rocprofiler_thread_trace_decoder_inst_category_t(9);
pub const ROCPROFILER_THREAD_TRACE_DECODER_INST_CONTEXT:
    rocprofiler_thread_trace_decoder_inst_category_t =
    rocprofiler_thread_trace_decoder_inst_category_t(10);
pub const ROCPROFILER_THREAD_TRACE_DECODER_INST_MESSAGE:
    rocprofiler_thread_trace_decoder_inst_category_t =
    rocprofiler_thread_trace_decoder_inst_category_t(11);
pub const ROCPROFILER_THREAD_TRACE_DECODER_INST_BVH:
    rocprofiler_thread_trace_decoder_inst_category_t =
    rocprofiler_thread_trace_decoder_inst_category_t(12);
pub const ROCPROFILER_THREAD_TRACE_DECODER_INST_LAST:
    rocprofiler_thread_trace_decoder_inst_category_t =
    rocprofiler_thread_trace_decoder_inst_category_t(13);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_thread_trace_decoder_inst_category_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_THREAD_TRACE_DECODER_RECORD_GFXIP:
    rocprofiler_thread_trace_decoder_record_type_t =
    rocprofiler_thread_trace_decoder_record_type_t(0);
pub const ROCPROFILER_THREAD_TRACE_DECODER_RECORD_OCCUPANCY:
    rocprofiler_thread_trace_decoder_record_type_t =
    rocprofiler_thread_trace_decoder_record_type_t(1);
pub const ROCPROFILER_THREAD_TRACE_DECODER_RECORD_PERFEVENT:
    rocprofiler_thread_trace_decoder_record_type_t =
    rocprofiler_thread_trace_decoder_record_type_t(2);
pub const ROCPROFILER_THREAD_TRACE_DECODER_RECORD_WAVE:
    rocprofiler_thread_trace_decoder_record_type_t =
    rocprofiler_thread_trace_decoder_record_type_t(3);
pub const ROCPROFILER_THREAD_TRACE_DECODER_RECORD_INFO:
    rocprofiler_thread_trace_decoder_record_type_t =
    rocprofiler_thread_trace_decoder_record_type_t(4);
pub const ROCPROFILER_THREAD_TRACE_DECODER_RECORD_DEBUG:
    rocprofiler_thread_trace_decoder_record_type_t =
    rocprofiler_thread_trace_decoder_record_type_t(5);
pub const ROCPROFILER_THREAD_TRACE_DECODER_RECORD_LAST:
    rocprofiler_thread_trace_decoder_record_type_t =
    rocprofiler_thread_trace_decoder_record_type_t(6);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_thread_trace_decoder_record_type_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_HIP_GRAPH_OPERATION_NONE: rocprofiler_hip_graph_operation_t =
    rocprofiler_hip_graph_operation_t(0);
pub const ROCPROFILER_HIP_GRAPH_OPERATION_EXEC_CREATE: rocprofiler_hip_graph_operation_t =
    rocprofiler_hip_graph_operation_t(1);
pub const ROCPROFILER_HIP_GRAPH_OPERATION_EXEC_DESTROY: rocprofiler_hip_graph_operation_t =
    rocprofiler_hip_graph_operation_t(2);
pub const ROCPROFILER_HIP_GRAPH_OPERATION_EXEC_LAUNCH: rocprofiler_hip_graph_operation_t =
    rocprofiler_hip_graph_operation_t(3);
pub const ROCPROFILER_HIP_GRAPH_OPERATION_LAST: rocprofiler_hip_graph_operation_t =
    rocprofiler_hip_graph_operation_t(4);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_hip_graph_operation_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_HIP_EVENT_NONE: rocprofiler_hip_event_operation_t =
    rocprofiler_hip_event_operation_t(0);
pub const ROCPROFILER_HIP_EVENT_RECORD: rocprofiler_hip_event_operation_t =
    rocprofiler_hip_event_operation_t(1);
pub const ROCPROFILER_HIP_EVENT_WAIT: rocprofiler_hip_event_operation_t =
    rocprofiler_hip_event_operation_t(2);
pub const ROCPROFILER_HIP_EVENT_LAST: rocprofiler_hip_event_operation_t =
    rocprofiler_hip_event_operation_t(3);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_hip_event_operation_t(pub ::core::ffi::c_uint);
pub const ROCPROFILER_THREAD_TRACE_SHADER_DATA_FLAGS_NONE:
    rocprofiler_thread_trace_shader_data_flags_t = rocprofiler_thread_trace_shader_data_flags_t(0);
pub const ROCPROFILER_THREAD_TRACE_SHADER_DATA_FLAGS_END:
    rocprofiler_thread_trace_shader_data_flags_t = rocprofiler_thread_trace_shader_data_flags_t(1);
pub const ROCPROFILER_THREAD_TRACE_SHADER_DATA_FLAGS_GPU_BUFFER_FULL:
    rocprofiler_thread_trace_shader_data_flags_t = rocprofiler_thread_trace_shader_data_flags_t(2);
pub const ROCPROFILER_THREAD_TRACE_SHADER_DATA_FLAGS_CPU_BUFFER_FULL:
    rocprofiler_thread_trace_shader_data_flags_t = rocprofiler_thread_trace_shader_data_flags_t(4);
#[repr(transparent)]
#[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
pub struct rocprofiler_thread_trace_shader_data_flags_t(pub ::core::ffi::c_uint);
#[repr(C)]
#[derive(Copy, Clone)]
pub union rocprofiler_user_data_t {
    pub value: u64,
    pub ptr: *mut ::core::ffi::c_void,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_user_data_t"][::core::mem::size_of::<rocprofiler_user_data_t>() - 8usize];
    ["Alignment of rocprofiler_user_data_t"]
        [::core::mem::align_of::<rocprofiler_user_data_t>() - 8usize];
    ["Offset of field: rocprofiler_user_data_t::value"]
        [::core::mem::offset_of!(rocprofiler_user_data_t, value) - 0usize];
    ["Offset of field: rocprofiler_user_data_t::ptr"]
        [::core::mem::offset_of!(rocprofiler_user_data_t, ptr) - 0usize];
};
impl Default for rocprofiler_user_data_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub union rocprofiler_address_t {
    pub handle: u64,
    pub value: u64,
    pub ptr: *const ::core::ffi::c_void,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_address_t"][::core::mem::size_of::<rocprofiler_address_t>() - 8usize];
    ["Alignment of rocprofiler_address_t"]
        [::core::mem::align_of::<rocprofiler_address_t>() - 8usize];
    ["Offset of field: rocprofiler_address_t::handle"]
        [::core::mem::offset_of!(rocprofiler_address_t, handle) - 0usize];
    ["Offset of field: rocprofiler_address_t::value"]
        [::core::mem::offset_of!(rocprofiler_address_t, value) - 0usize];
    ["Offset of field: rocprofiler_address_t::ptr"]
        [::core::mem::offset_of!(rocprofiler_address_t, ptr) - 0usize];
};
impl Default for rocprofiler_address_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_uuid_t {
    pub bytes: [u8; 16usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_uuid_t"][::core::mem::size_of::<rocprofiler_uuid_t>() - 16usize];
    ["Alignment of rocprofiler_uuid_t"][::core::mem::align_of::<rocprofiler_uuid_t>() - 1usize];
    ["Offset of field: rocprofiler_uuid_t::bytes"]
        [::core::mem::offset_of!(rocprofiler_uuid_t, bytes) - 0usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_version_triplet_t {
    pub major: u32,
    pub minor: u32,
    pub patch: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_version_triplet_t"]
        [::core::mem::size_of::<rocprofiler_version_triplet_t>() - 12usize];
    ["Alignment of rocprofiler_version_triplet_t"]
        [::core::mem::align_of::<rocprofiler_version_triplet_t>() - 4usize];
    ["Offset of field: rocprofiler_version_triplet_t::major"]
        [::core::mem::offset_of!(rocprofiler_version_triplet_t, major) - 0usize];
    ["Offset of field: rocprofiler_version_triplet_t::minor"]
        [::core::mem::offset_of!(rocprofiler_version_triplet_t, minor) - 4usize];
    ["Offset of field: rocprofiler_version_triplet_t::patch"]
        [::core::mem::offset_of!(rocprofiler_version_triplet_t, patch) - 8usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_context_id_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_context_id_t"]
        [::core::mem::size_of::<rocprofiler_context_id_t>() - 8usize];
    ["Alignment of rocprofiler_context_id_t"]
        [::core::mem::align_of::<rocprofiler_context_id_t>() - 8usize];
    ["Offset of field: rocprofiler_context_id_t::handle"]
        [::core::mem::offset_of!(rocprofiler_context_id_t, handle) - 0usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_queue_id_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_queue_id_t"][::core::mem::size_of::<rocprofiler_queue_id_t>() - 8usize];
    ["Alignment of rocprofiler_queue_id_t"]
        [::core::mem::align_of::<rocprofiler_queue_id_t>() - 8usize];
    ["Offset of field: rocprofiler_queue_id_t::handle"]
        [::core::mem::offset_of!(rocprofiler_queue_id_t, handle) - 0usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_stream_id_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_stream_id_t"][::core::mem::size_of::<rocprofiler_stream_id_t>() - 8usize];
    ["Alignment of rocprofiler_stream_id_t"]
        [::core::mem::align_of::<rocprofiler_stream_id_t>() - 8usize];
    ["Offset of field: rocprofiler_stream_id_t::handle"]
        [::core::mem::offset_of!(rocprofiler_stream_id_t, handle) - 0usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_correlation_id_t {
    pub internal: u64,
    pub external: rocprofiler_user_data_t,
    pub ancestor: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_correlation_id_t"]
        [::core::mem::size_of::<rocprofiler_correlation_id_t>() - 24usize];
    ["Alignment of rocprofiler_correlation_id_t"]
        [::core::mem::align_of::<rocprofiler_correlation_id_t>() - 8usize];
    ["Offset of field: rocprofiler_correlation_id_t::internal"]
        [::core::mem::offset_of!(rocprofiler_correlation_id_t, internal) - 0usize];
    ["Offset of field: rocprofiler_correlation_id_t::external"]
        [::core::mem::offset_of!(rocprofiler_correlation_id_t, external) - 8usize];
    ["Offset of field: rocprofiler_correlation_id_t::ancestor"]
        [::core::mem::offset_of!(rocprofiler_correlation_id_t, ancestor) - 16usize];
};
impl Default for rocprofiler_correlation_id_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_async_correlation_id_t {
    pub internal: u64,
    pub external: rocprofiler_user_data_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_async_correlation_id_t"]
        [::core::mem::size_of::<rocprofiler_async_correlation_id_t>() - 16usize];
    ["Alignment of rocprofiler_async_correlation_id_t"]
        [::core::mem::align_of::<rocprofiler_async_correlation_id_t>() - 8usize];
    ["Offset of field: rocprofiler_async_correlation_id_t::internal"]
        [::core::mem::offset_of!(rocprofiler_async_correlation_id_t, internal) - 0usize];
    ["Offset of field: rocprofiler_async_correlation_id_t::external"]
        [::core::mem::offset_of!(rocprofiler_async_correlation_id_t, external) - 8usize];
};
impl Default for rocprofiler_async_correlation_id_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_buffer_id_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_buffer_id_t"][::core::mem::size_of::<rocprofiler_buffer_id_t>() - 8usize];
    ["Alignment of rocprofiler_buffer_id_t"]
        [::core::mem::align_of::<rocprofiler_buffer_id_t>() - 8usize];
    ["Offset of field: rocprofiler_buffer_id_t::handle"]
        [::core::mem::offset_of!(rocprofiler_buffer_id_t, handle) - 0usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_agent_id_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_agent_id_t"][::core::mem::size_of::<rocprofiler_agent_id_t>() - 8usize];
    ["Alignment of rocprofiler_agent_id_t"]
        [::core::mem::align_of::<rocprofiler_agent_id_t>() - 8usize];
    ["Offset of field: rocprofiler_agent_id_t::handle"]
        [::core::mem::offset_of!(rocprofiler_agent_id_t, handle) - 0usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_counter_id_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_counter_id_t"]
        [::core::mem::size_of::<rocprofiler_counter_id_t>() - 8usize];
    ["Alignment of rocprofiler_counter_id_t"]
        [::core::mem::align_of::<rocprofiler_counter_id_t>() - 8usize];
    ["Offset of field: rocprofiler_counter_id_t::handle"]
        [::core::mem::offset_of!(rocprofiler_counter_id_t, handle) - 0usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_counter_config_id_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_counter_config_id_t"]
        [::core::mem::size_of::<rocprofiler_counter_config_id_t>() - 8usize];
    ["Alignment of rocprofiler_counter_config_id_t"]
        [::core::mem::align_of::<rocprofiler_counter_config_id_t>() - 8usize];
    ["Offset of field: rocprofiler_counter_config_id_t::handle"]
        [::core::mem::offset_of!(rocprofiler_counter_config_id_t, handle) - 0usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_dim3_t {
    pub x: u32,
    pub y: u32,
    pub z: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_dim3_t"][::core::mem::size_of::<rocprofiler_dim3_t>() - 12usize];
    ["Alignment of rocprofiler_dim3_t"][::core::mem::align_of::<rocprofiler_dim3_t>() - 4usize];
    ["Offset of field: rocprofiler_dim3_t::x"]
        [::core::mem::offset_of!(rocprofiler_dim3_t, x) - 0usize];
    ["Offset of field: rocprofiler_dim3_t::y"]
        [::core::mem::offset_of!(rocprofiler_dim3_t, y) - 4usize];
    ["Offset of field: rocprofiler_dim3_t::z"]
        [::core::mem::offset_of!(rocprofiler_dim3_t, z) - 8usize];
};
pub type rocprofiler_thread_id_t = u64;
pub type rocprofiler_tracing_operation_t = i32;
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_callback_tracing_record_t {
    pub context_id: rocprofiler_context_id_t,
    pub thread_id: rocprofiler_thread_id_t,
    pub correlation_id: rocprofiler_correlation_id_t,
    pub kind: rocprofiler_callback_tracing_kind_t,
    pub operation: rocprofiler_tracing_operation_t,
    pub phase: rocprofiler_callback_phase_t,
    pub payload: *mut ::core::ffi::c_void,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_callback_tracing_record_t"]
        [::core::mem::size_of::<rocprofiler_callback_tracing_record_t>() - 64usize];
    ["Alignment of rocprofiler_callback_tracing_record_t"]
        [::core::mem::align_of::<rocprofiler_callback_tracing_record_t>() - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_record_t::context_id"]
        [::core::mem::offset_of!(rocprofiler_callback_tracing_record_t, context_id) - 0usize];
    ["Offset of field: rocprofiler_callback_tracing_record_t::thread_id"]
        [::core::mem::offset_of!(rocprofiler_callback_tracing_record_t, thread_id) - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_record_t::correlation_id"]
        [::core::mem::offset_of!(rocprofiler_callback_tracing_record_t, correlation_id) - 16usize];
    ["Offset of field: rocprofiler_callback_tracing_record_t::kind"]
        [::core::mem::offset_of!(rocprofiler_callback_tracing_record_t, kind) - 40usize];
    ["Offset of field: rocprofiler_callback_tracing_record_t::operation"]
        [::core::mem::offset_of!(rocprofiler_callback_tracing_record_t, operation) - 44usize];
    ["Offset of field: rocprofiler_callback_tracing_record_t::phase"]
        [::core::mem::offset_of!(rocprofiler_callback_tracing_record_t, phase) - 48usize];
    ["Offset of field: rocprofiler_callback_tracing_record_t::payload"]
        [::core::mem::offset_of!(rocprofiler_callback_tracing_record_t, payload) - 56usize];
};
impl Default for rocprofiler_callback_tracing_record_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_record_header_t {
    pub __bindgen_anon_1: rocprofiler_record_header_t__bindgen_ty_1,
    pub payload: *mut ::core::ffi::c_void,
}
#[repr(C)]
#[derive(Copy, Clone)]
pub union rocprofiler_record_header_t__bindgen_ty_1 {
    pub __bindgen_anon_1: rocprofiler_record_header_t__bindgen_ty_1__bindgen_ty_1,
    pub hash: u64,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_record_header_t__bindgen_ty_1__bindgen_ty_1 {
    pub category: u32,
    pub kind: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_record_header_t__bindgen_ty_1__bindgen_ty_1"][::core::mem::size_of::<
        rocprofiler_record_header_t__bindgen_ty_1__bindgen_ty_1,
    >() - 8usize];
    ["Alignment of rocprofiler_record_header_t__bindgen_ty_1__bindgen_ty_1"][::core::mem::align_of::<
        rocprofiler_record_header_t__bindgen_ty_1__bindgen_ty_1,
    >() - 4usize];
    ["Offset of field: rocprofiler_record_header_t__bindgen_ty_1__bindgen_ty_1::category"][::core::mem::offset_of!(
        rocprofiler_record_header_t__bindgen_ty_1__bindgen_ty_1,
        category
    )
        - 0usize];
    ["Offset of field: rocprofiler_record_header_t__bindgen_ty_1__bindgen_ty_1::kind"][::core::mem::offset_of!(
        rocprofiler_record_header_t__bindgen_ty_1__bindgen_ty_1,
        kind
    ) - 4usize];
};
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_record_header_t__bindgen_ty_1"]
        [::core::mem::size_of::<rocprofiler_record_header_t__bindgen_ty_1>() - 8usize];
    ["Alignment of rocprofiler_record_header_t__bindgen_ty_1"]
        [::core::mem::align_of::<rocprofiler_record_header_t__bindgen_ty_1>() - 8usize];
    ["Offset of field: rocprofiler_record_header_t__bindgen_ty_1::hash"]
        [::core::mem::offset_of!(rocprofiler_record_header_t__bindgen_ty_1, hash) - 0usize];
};
impl Default for rocprofiler_record_header_t__bindgen_ty_1 {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_record_header_t"]
        [::core::mem::size_of::<rocprofiler_record_header_t>() - 16usize];
    ["Alignment of rocprofiler_record_header_t"]
        [::core::mem::align_of::<rocprofiler_record_header_t>() - 8usize];
    ["Offset of field: rocprofiler_record_header_t::payload"]
        [::core::mem::offset_of!(rocprofiler_record_header_t, payload) - 8usize];
};
impl Default for rocprofiler_record_header_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
pub type rocprofiler_kernel_id_t = u64;
pub type rocprofiler_dispatch_id_t = u64;
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_kernel_dispatch_info_t {
    pub size: u64,
    pub agent_id: rocprofiler_agent_id_t,
    pub queue_id: rocprofiler_queue_id_t,
    pub kernel_id: rocprofiler_kernel_id_t,
    pub dispatch_id: rocprofiler_dispatch_id_t,
    pub private_segment_size: u32,
    pub group_segment_size: u32,
    pub workgroup_size: rocprofiler_dim3_t,
    pub grid_size: rocprofiler_dim3_t,
    pub reserved_padding: [u8; 56usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_kernel_dispatch_info_t"]
        [::core::mem::size_of::<rocprofiler_kernel_dispatch_info_t>() - 128usize];
    ["Alignment of rocprofiler_kernel_dispatch_info_t"]
        [::core::mem::align_of::<rocprofiler_kernel_dispatch_info_t>() - 8usize];
    ["Offset of field: rocprofiler_kernel_dispatch_info_t::size"]
        [::core::mem::offset_of!(rocprofiler_kernel_dispatch_info_t, size) - 0usize];
    ["Offset of field: rocprofiler_kernel_dispatch_info_t::agent_id"]
        [::core::mem::offset_of!(rocprofiler_kernel_dispatch_info_t, agent_id) - 8usize];
    ["Offset of field: rocprofiler_kernel_dispatch_info_t::queue_id"]
        [::core::mem::offset_of!(rocprofiler_kernel_dispatch_info_t, queue_id) - 16usize];
    ["Offset of field: rocprofiler_kernel_dispatch_info_t::kernel_id"]
        [::core::mem::offset_of!(rocprofiler_kernel_dispatch_info_t, kernel_id) - 24usize];
    ["Offset of field: rocprofiler_kernel_dispatch_info_t::dispatch_id"]
        [::core::mem::offset_of!(rocprofiler_kernel_dispatch_info_t, dispatch_id) - 32usize];
    ["Offset of field: rocprofiler_kernel_dispatch_info_t::private_segment_size"][::core::mem::offset_of!(
        rocprofiler_kernel_dispatch_info_t,
        private_segment_size
    ) - 40usize];
    ["Offset of field: rocprofiler_kernel_dispatch_info_t::group_segment_size"]
        [::core::mem::offset_of!(rocprofiler_kernel_dispatch_info_t, group_segment_size) - 44usize];
    ["Offset of field: rocprofiler_kernel_dispatch_info_t::workgroup_size"]
        [::core::mem::offset_of!(rocprofiler_kernel_dispatch_info_t, workgroup_size) - 48usize];
    ["Offset of field: rocprofiler_kernel_dispatch_info_t::grid_size"]
        [::core::mem::offset_of!(rocprofiler_kernel_dispatch_info_t, grid_size) - 60usize];
    ["Offset of field: rocprofiler_kernel_dispatch_info_t::reserved_padding"]
        [::core::mem::offset_of!(rocprofiler_kernel_dispatch_info_t, reserved_padding) - 72usize];
};
impl Default for rocprofiler_kernel_dispatch_info_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
pub type rocprofiler_counter_dimension_id_t = u64;
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_counter_record_dimension_info_t {
    pub name: *const ::core::ffi::c_char,
    pub instance_size: usize,
    pub id: rocprofiler_counter_dimension_id_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_counter_record_dimension_info_t"]
        [::core::mem::size_of::<rocprofiler_counter_record_dimension_info_t>() - 24usize];
    ["Alignment of rocprofiler_counter_record_dimension_info_t"]
        [::core::mem::align_of::<rocprofiler_counter_record_dimension_info_t>() - 8usize];
    ["Offset of field: rocprofiler_counter_record_dimension_info_t::name"]
        [::core::mem::offset_of!(rocprofiler_counter_record_dimension_info_t, name) - 0usize];
    ["Offset of field: rocprofiler_counter_record_dimension_info_t::instance_size"][::core::mem::offset_of!(
        rocprofiler_counter_record_dimension_info_t,
        instance_size
    ) - 8usize];
    ["Offset of field: rocprofiler_counter_record_dimension_info_t::id"]
        [::core::mem::offset_of!(rocprofiler_counter_record_dimension_info_t, id) - 16usize];
};
impl Default for rocprofiler_counter_record_dimension_info_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
pub type rocprofiler_counter_instance_id_t = u64;
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_counter_record_t {
    pub id: rocprofiler_counter_instance_id_t,
    pub counter_value: f64,
    pub dispatch_id: rocprofiler_dispatch_id_t,
    pub user_data: rocprofiler_user_data_t,
    pub agent_id: rocprofiler_agent_id_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_counter_record_t"]
        [::core::mem::size_of::<rocprofiler_counter_record_t>() - 40usize];
    ["Alignment of rocprofiler_counter_record_t"]
        [::core::mem::align_of::<rocprofiler_counter_record_t>() - 8usize];
    ["Offset of field: rocprofiler_counter_record_t::id"]
        [::core::mem::offset_of!(rocprofiler_counter_record_t, id) - 0usize];
    ["Offset of field: rocprofiler_counter_record_t::counter_value"]
        [::core::mem::offset_of!(rocprofiler_counter_record_t, counter_value) - 8usize];
    ["Offset of field: rocprofiler_counter_record_t::dispatch_id"]
        [::core::mem::offset_of!(rocprofiler_counter_record_t, dispatch_id) - 16usize];
    ["Offset of field: rocprofiler_counter_record_t::user_data"]
        [::core::mem::offset_of!(rocprofiler_counter_record_t, user_data) - 24usize];
    ["Offset of field: rocprofiler_counter_record_t::agent_id"]
        [::core::mem::offset_of!(rocprofiler_counter_record_t, agent_id) - 32usize];
};
impl Default for rocprofiler_counter_record_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_agent_cache_t {
    pub processor_id_low: u64,
    pub size: u64,
    pub level: u32,
    pub cache_line_size: u32,
    pub cache_lines_per_tag: u32,
    pub association: u32,
    pub latency: u32,
    pub type_: HsaCacheType,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_agent_cache_t"]
        [::core::mem::size_of::<rocprofiler_agent_cache_t>() - 40usize];
    ["Alignment of rocprofiler_agent_cache_t"]
        [::core::mem::align_of::<rocprofiler_agent_cache_t>() - 8usize];
    ["Offset of field: rocprofiler_agent_cache_t::processor_id_low"]
        [::core::mem::offset_of!(rocprofiler_agent_cache_t, processor_id_low) - 0usize];
    ["Offset of field: rocprofiler_agent_cache_t::size"]
        [::core::mem::offset_of!(rocprofiler_agent_cache_t, size) - 8usize];
    ["Offset of field: rocprofiler_agent_cache_t::level"]
        [::core::mem::offset_of!(rocprofiler_agent_cache_t, level) - 16usize];
    ["Offset of field: rocprofiler_agent_cache_t::cache_line_size"]
        [::core::mem::offset_of!(rocprofiler_agent_cache_t, cache_line_size) - 20usize];
    ["Offset of field: rocprofiler_agent_cache_t::cache_lines_per_tag"]
        [::core::mem::offset_of!(rocprofiler_agent_cache_t, cache_lines_per_tag) - 24usize];
    ["Offset of field: rocprofiler_agent_cache_t::association"]
        [::core::mem::offset_of!(rocprofiler_agent_cache_t, association) - 28usize];
    ["Offset of field: rocprofiler_agent_cache_t::latency"]
        [::core::mem::offset_of!(rocprofiler_agent_cache_t, latency) - 32usize];
    ["Offset of field: rocprofiler_agent_cache_t::type_"]
        [::core::mem::offset_of!(rocprofiler_agent_cache_t, type_) - 36usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_agent_io_link_t {
    pub type_: HSA_IOLINKTYPE,
    pub version_major: u32,
    pub version_minor: u32,
    pub node_from: u32,
    pub node_to: u32,
    pub weight: u32,
    pub min_latency: u32,
    pub max_latency: u32,
    pub min_bandwidth: u32,
    pub max_bandwidth: u32,
    pub recommended_transfer_size: u32,
    pub flags: HSA_LINKPROPERTY,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_agent_io_link_t"]
        [::core::mem::size_of::<rocprofiler_agent_io_link_t>() - 48usize];
    ["Alignment of rocprofiler_agent_io_link_t"]
        [::core::mem::align_of::<rocprofiler_agent_io_link_t>() - 4usize];
    ["Offset of field: rocprofiler_agent_io_link_t::type_"]
        [::core::mem::offset_of!(rocprofiler_agent_io_link_t, type_) - 0usize];
    ["Offset of field: rocprofiler_agent_io_link_t::version_major"]
        [::core::mem::offset_of!(rocprofiler_agent_io_link_t, version_major) - 4usize];
    ["Offset of field: rocprofiler_agent_io_link_t::version_minor"]
        [::core::mem::offset_of!(rocprofiler_agent_io_link_t, version_minor) - 8usize];
    ["Offset of field: rocprofiler_agent_io_link_t::node_from"]
        [::core::mem::offset_of!(rocprofiler_agent_io_link_t, node_from) - 12usize];
    ["Offset of field: rocprofiler_agent_io_link_t::node_to"]
        [::core::mem::offset_of!(rocprofiler_agent_io_link_t, node_to) - 16usize];
    ["Offset of field: rocprofiler_agent_io_link_t::weight"]
        [::core::mem::offset_of!(rocprofiler_agent_io_link_t, weight) - 20usize];
    ["Offset of field: rocprofiler_agent_io_link_t::min_latency"]
        [::core::mem::offset_of!(rocprofiler_agent_io_link_t, min_latency) - 24usize];
    ["Offset of field: rocprofiler_agent_io_link_t::max_latency"]
        [::core::mem::offset_of!(rocprofiler_agent_io_link_t, max_latency) - 28usize];
    ["Offset of field: rocprofiler_agent_io_link_t::min_bandwidth"]
        [::core::mem::offset_of!(rocprofiler_agent_io_link_t, min_bandwidth) - 32usize];
    ["Offset of field: rocprofiler_agent_io_link_t::max_bandwidth"]
        [::core::mem::offset_of!(rocprofiler_agent_io_link_t, max_bandwidth) - 36usize];
    ["Offset of field: rocprofiler_agent_io_link_t::recommended_transfer_size"]
        [::core::mem::offset_of!(rocprofiler_agent_io_link_t, recommended_transfer_size) - 40usize];
    ["Offset of field: rocprofiler_agent_io_link_t::flags"]
        [::core::mem::offset_of!(rocprofiler_agent_io_link_t, flags) - 44usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_agent_mem_bank_t {
    pub heap_type: HSA_HEAPTYPE,
    pub flags: HSA_MEMORYPROPERTY,
    pub width: u32,
    pub mem_clk_max: u32,
    pub size_in_bytes: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_agent_mem_bank_t"]
        [::core::mem::size_of::<rocprofiler_agent_mem_bank_t>() - 24usize];
    ["Alignment of rocprofiler_agent_mem_bank_t"]
        [::core::mem::align_of::<rocprofiler_agent_mem_bank_t>() - 8usize];
    ["Offset of field: rocprofiler_agent_mem_bank_t::heap_type"]
        [::core::mem::offset_of!(rocprofiler_agent_mem_bank_t, heap_type) - 0usize];
    ["Offset of field: rocprofiler_agent_mem_bank_t::flags"]
        [::core::mem::offset_of!(rocprofiler_agent_mem_bank_t, flags) - 4usize];
    ["Offset of field: rocprofiler_agent_mem_bank_t::width"]
        [::core::mem::offset_of!(rocprofiler_agent_mem_bank_t, width) - 8usize];
    ["Offset of field: rocprofiler_agent_mem_bank_t::mem_clk_max"]
        [::core::mem::offset_of!(rocprofiler_agent_mem_bank_t, mem_clk_max) - 12usize];
    ["Offset of field: rocprofiler_agent_mem_bank_t::size_in_bytes"]
        [::core::mem::offset_of!(rocprofiler_agent_mem_bank_t, size_in_bytes) - 16usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_agent_runtime_visiblity_t {
    pub _bindgen_align: [u32; 0],
    pub _bitfield_1: __BindgenBitfieldUnit<[u8; 4usize]>,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_agent_runtime_visiblity_t"]
        [::core::mem::size_of::<rocprofiler_agent_runtime_visiblity_t>() - 4usize];
    ["Alignment of rocprofiler_agent_runtime_visiblity_t"]
        [::core::mem::align_of::<rocprofiler_agent_runtime_visiblity_t>() - 4usize];
};
impl rocprofiler_agent_runtime_visiblity_t {
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn hsa(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<0usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_hsa(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<0usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn hsa_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<0usize, 1u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u32,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_hsa_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<0usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn hip(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<1usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_hip(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<1usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn hip_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<1usize, 1u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u32,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_hip_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<1usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn rccl(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<2usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_rccl(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<2usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn rccl_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<2usize, 1u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u32,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_rccl_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<2usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn rocdecode(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<3usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_rocdecode(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<3usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn rocdecode_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<3usize, 1u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u32,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_rocdecode_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<3usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn reserved(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<4usize, 28u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_reserved(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<4usize, 28u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn reserved_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                4usize,
                28u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_reserved_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<4usize, 28u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn new_bitfield_1(
        hsa: u32,
        hip: u32,
        rccl: u32,
        rocdecode: u32,
        reserved: u32,
    ) -> __BindgenBitfieldUnit<[u8; 4usize]> {
        let mut __bindgen_bitfield_unit: __BindgenBitfieldUnit<[u8; 4usize]> = Default::default();
        __bindgen_bitfield_unit.set_const::<0usize, 1u8>({
            let hsa: u32 = unsafe { ::core::mem::transmute(hsa) };
            hsa as u64
        });
        __bindgen_bitfield_unit.set_const::<1usize, 1u8>({
            let hip: u32 = unsafe { ::core::mem::transmute(hip) };
            hip as u64
        });
        __bindgen_bitfield_unit.set_const::<2usize, 1u8>({
            let rccl: u32 = unsafe { ::core::mem::transmute(rccl) };
            rccl as u64
        });
        __bindgen_bitfield_unit.set_const::<3usize, 1u8>({
            let rocdecode: u32 = unsafe { ::core::mem::transmute(rocdecode) };
            rocdecode as u64
        });
        __bindgen_bitfield_unit.set_const::<4usize, 28u8>({
            let reserved: u32 = unsafe { ::core::mem::transmute(reserved) };
            reserved as u64
        });
        __bindgen_bitfield_unit
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_agent_v0_t {
    pub size: u64,
    pub id: rocprofiler_agent_id_t,
    pub type_: rocprofiler_agent_type_t,
    pub cpu_cores_count: u32,
    pub simd_count: u32,
    pub mem_banks_count: u32,
    pub caches_count: u32,
    pub io_links_count: u32,
    pub cpu_core_id_base: u32,
    pub simd_id_base: u32,
    pub max_waves_per_simd: u32,
    pub lds_size_in_kb: u32,
    pub gds_size_in_kb: u32,
    pub num_gws: u32,
    pub wave_front_size: u32,
    pub num_xcc: u32,
    pub cu_count: u32,
    pub array_count: u32,
    pub num_shader_banks: u32,
    pub simd_arrays_per_engine: u32,
    pub cu_per_simd_array: u32,
    pub simd_per_cu: u32,
    pub max_slots_scratch_cu: u32,
    pub gfx_target_version: u32,
    pub vendor_id: u16,
    pub device_id: u16,
    pub location_id: u32,
    pub domain: u32,
    pub drm_render_minor: u32,
    pub num_sdma_engines: u32,
    pub num_sdma_xgmi_engines: u32,
    pub num_sdma_queues_per_engine: u32,
    pub num_cp_queues: u32,
    pub max_engine_clk_ccompute: u32,
    pub max_engine_clk_fcompute: u32,
    pub sdma_fw_version: HSA_ENGINE_VERSION,
    pub fw_version: HSA_ENGINE_ID,
    pub capability: HSA_CAPABILITY,
    pub cu_per_engine: u32,
    pub max_waves_per_cu: u32,
    pub family_id: u32,
    pub workgroup_max_size: u32,
    pub grid_max_size: u32,
    pub local_mem_size: u64,
    pub hive_id: u64,
    pub gpu_id: u64,
    pub workgroup_max_dim: rocprofiler_dim3_t,
    pub grid_max_dim: rocprofiler_dim3_t,
    pub mem_banks: *const rocprofiler_agent_mem_bank_t,
    pub caches: *const rocprofiler_agent_cache_t,
    pub io_links: *const rocprofiler_agent_io_link_t,
    pub name: *const ::core::ffi::c_char,
    pub vendor_name: *const ::core::ffi::c_char,
    pub product_name: *const ::core::ffi::c_char,
    pub model_name: *const ::core::ffi::c_char,
    pub node_id: u32,
    pub logical_node_id: i32,
    pub logical_node_type_id: i32,
    pub runtime_visibility: rocprofiler_agent_runtime_visiblity_t,
    pub uuid: rocprofiler_uuid_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_agent_v0_t"][::core::mem::size_of::<rocprofiler_agent_v0_t>() - 312usize];
    ["Alignment of rocprofiler_agent_v0_t"]
        [::core::mem::align_of::<rocprofiler_agent_v0_t>() - 8usize];
    ["Offset of field: rocprofiler_agent_v0_t::size"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, size) - 0usize];
    ["Offset of field: rocprofiler_agent_v0_t::id"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, id) - 8usize];
    ["Offset of field: rocprofiler_agent_v0_t::type_"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, type_) - 16usize];
    ["Offset of field: rocprofiler_agent_v0_t::cpu_cores_count"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, cpu_cores_count) - 20usize];
    ["Offset of field: rocprofiler_agent_v0_t::simd_count"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, simd_count) - 24usize];
    ["Offset of field: rocprofiler_agent_v0_t::mem_banks_count"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, mem_banks_count) - 28usize];
    ["Offset of field: rocprofiler_agent_v0_t::caches_count"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, caches_count) - 32usize];
    ["Offset of field: rocprofiler_agent_v0_t::io_links_count"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, io_links_count) - 36usize];
    ["Offset of field: rocprofiler_agent_v0_t::cpu_core_id_base"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, cpu_core_id_base) - 40usize];
    ["Offset of field: rocprofiler_agent_v0_t::simd_id_base"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, simd_id_base) - 44usize];
    ["Offset of field: rocprofiler_agent_v0_t::max_waves_per_simd"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, max_waves_per_simd) - 48usize];
    ["Offset of field: rocprofiler_agent_v0_t::lds_size_in_kb"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, lds_size_in_kb) - 52usize];
    ["Offset of field: rocprofiler_agent_v0_t::gds_size_in_kb"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, gds_size_in_kb) - 56usize];
    ["Offset of field: rocprofiler_agent_v0_t::num_gws"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, num_gws) - 60usize];
    ["Offset of field: rocprofiler_agent_v0_t::wave_front_size"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, wave_front_size) - 64usize];
    ["Offset of field: rocprofiler_agent_v0_t::num_xcc"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, num_xcc) - 68usize];
    ["Offset of field: rocprofiler_agent_v0_t::cu_count"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, cu_count) - 72usize];
    ["Offset of field: rocprofiler_agent_v0_t::array_count"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, array_count) - 76usize];
    ["Offset of field: rocprofiler_agent_v0_t::num_shader_banks"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, num_shader_banks) - 80usize];
    ["Offset of field: rocprofiler_agent_v0_t::simd_arrays_per_engine"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, simd_arrays_per_engine) - 84usize];
    ["Offset of field: rocprofiler_agent_v0_t::cu_per_simd_array"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, cu_per_simd_array) - 88usize];
    ["Offset of field: rocprofiler_agent_v0_t::simd_per_cu"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, simd_per_cu) - 92usize];
    ["Offset of field: rocprofiler_agent_v0_t::max_slots_scratch_cu"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, max_slots_scratch_cu) - 96usize];
    ["Offset of field: rocprofiler_agent_v0_t::gfx_target_version"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, gfx_target_version) - 100usize];
    ["Offset of field: rocprofiler_agent_v0_t::vendor_id"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, vendor_id) - 104usize];
    ["Offset of field: rocprofiler_agent_v0_t::device_id"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, device_id) - 106usize];
    ["Offset of field: rocprofiler_agent_v0_t::location_id"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, location_id) - 108usize];
    ["Offset of field: rocprofiler_agent_v0_t::domain"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, domain) - 112usize];
    ["Offset of field: rocprofiler_agent_v0_t::drm_render_minor"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, drm_render_minor) - 116usize];
    ["Offset of field: rocprofiler_agent_v0_t::num_sdma_engines"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, num_sdma_engines) - 120usize];
    ["Offset of field: rocprofiler_agent_v0_t::num_sdma_xgmi_engines"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, num_sdma_xgmi_engines) - 124usize];
    ["Offset of field: rocprofiler_agent_v0_t::num_sdma_queues_per_engine"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, num_sdma_queues_per_engine) - 128usize];
    ["Offset of field: rocprofiler_agent_v0_t::num_cp_queues"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, num_cp_queues) - 132usize];
    ["Offset of field: rocprofiler_agent_v0_t::max_engine_clk_ccompute"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, max_engine_clk_ccompute) - 136usize];
    ["Offset of field: rocprofiler_agent_v0_t::max_engine_clk_fcompute"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, max_engine_clk_fcompute) - 140usize];
    ["Offset of field: rocprofiler_agent_v0_t::sdma_fw_version"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, sdma_fw_version) - 144usize];
    ["Offset of field: rocprofiler_agent_v0_t::fw_version"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, fw_version) - 148usize];
    ["Offset of field: rocprofiler_agent_v0_t::capability"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, capability) - 152usize];
    ["Offset of field: rocprofiler_agent_v0_t::cu_per_engine"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, cu_per_engine) - 156usize];
    ["Offset of field: rocprofiler_agent_v0_t::max_waves_per_cu"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, max_waves_per_cu) - 160usize];
    ["Offset of field: rocprofiler_agent_v0_t::family_id"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, family_id) - 164usize];
    ["Offset of field: rocprofiler_agent_v0_t::workgroup_max_size"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, workgroup_max_size) - 168usize];
    ["Offset of field: rocprofiler_agent_v0_t::grid_max_size"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, grid_max_size) - 172usize];
    ["Offset of field: rocprofiler_agent_v0_t::local_mem_size"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, local_mem_size) - 176usize];
    ["Offset of field: rocprofiler_agent_v0_t::hive_id"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, hive_id) - 184usize];
    ["Offset of field: rocprofiler_agent_v0_t::gpu_id"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, gpu_id) - 192usize];
    ["Offset of field: rocprofiler_agent_v0_t::workgroup_max_dim"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, workgroup_max_dim) - 200usize];
    ["Offset of field: rocprofiler_agent_v0_t::grid_max_dim"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, grid_max_dim) - 212usize];
    ["Offset of field: rocprofiler_agent_v0_t::mem_banks"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, mem_banks) - 224usize];
    ["Offset of field: rocprofiler_agent_v0_t::caches"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, caches) - 232usize];
    ["Offset of field: rocprofiler_agent_v0_t::io_links"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, io_links) - 240usize];
    ["Offset of field: rocprofiler_agent_v0_t::name"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, name) - 248usize];
    ["Offset of field: rocprofiler_agent_v0_t::vendor_name"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, vendor_name) - 256usize];
    ["Offset of field: rocprofiler_agent_v0_t::product_name"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, product_name) - 264usize];
    ["Offset of field: rocprofiler_agent_v0_t::model_name"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, model_name) - 272usize];
    ["Offset of field: rocprofiler_agent_v0_t::node_id"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, node_id) - 280usize];
    ["Offset of field: rocprofiler_agent_v0_t::logical_node_id"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, logical_node_id) - 284usize];
    ["Offset of field: rocprofiler_agent_v0_t::logical_node_type_id"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, logical_node_type_id) - 288usize];
    ["Offset of field: rocprofiler_agent_v0_t::runtime_visibility"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, runtime_visibility) - 292usize];
    ["Offset of field: rocprofiler_agent_v0_t::uuid"]
        [::core::mem::offset_of!(rocprofiler_agent_v0_t, uuid) - 296usize];
};
impl Default for rocprofiler_agent_v0_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_hip_api_no_args {
    pub empty: ::core::ffi::c_char,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_hip_api_no_args"]
        [::core::mem::size_of::<rocprofiler_hip_api_no_args>() - 1usize];
    ["Alignment of rocprofiler_hip_api_no_args"]
        [::core::mem::align_of::<rocprofiler_hip_api_no_args>() - 1usize];
    ["Offset of field: rocprofiler_hip_api_no_args::empty"]
        [::core::mem::offset_of!(rocprofiler_hip_api_no_args, empty) - 0usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub union rocprofiler_hip_api_retval_t {
    pub uint64_t_retval: u64,
    pub int_retval: ::core::ffi::c_int,
    pub const_charp_retval: *const ::core::ffi::c_char,
    pub hipError_t_retval: hipError_t,
    pub hipChannelFormatDesc_retval: hipChannelFormatDesc,
    pub voidpp_retval: *mut *mut ::core::ffi::c_void,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_hip_api_retval_t"]
        [::core::mem::size_of::<rocprofiler_hip_api_retval_t>() - 24usize];
    ["Alignment of rocprofiler_hip_api_retval_t"]
        [::core::mem::align_of::<rocprofiler_hip_api_retval_t>() - 8usize];
    ["Offset of field: rocprofiler_hip_api_retval_t::uint64_t_retval"]
        [::core::mem::offset_of!(rocprofiler_hip_api_retval_t, uint64_t_retval) - 0usize];
    ["Offset of field: rocprofiler_hip_api_retval_t::int_retval"]
        [::core::mem::offset_of!(rocprofiler_hip_api_retval_t, int_retval) - 0usize];
    ["Offset of field: rocprofiler_hip_api_retval_t::const_charp_retval"]
        [::core::mem::offset_of!(rocprofiler_hip_api_retval_t, const_charp_retval) - 0usize];
    ["Offset of field: rocprofiler_hip_api_retval_t::hipError_t_retval"]
        [::core::mem::offset_of!(rocprofiler_hip_api_retval_t, hipError_t_retval) - 0usize];
    ["Offset of field: rocprofiler_hip_api_retval_t::hipChannelFormatDesc_retval"][::core::mem::offset_of!(
        rocprofiler_hip_api_retval_t,
        hipChannelFormatDesc_retval
    ) - 0usize];
    ["Offset of field: rocprofiler_hip_api_retval_t::voidpp_retval"]
        [::core::mem::offset_of!(rocprofiler_hip_api_retval_t, voidpp_retval) - 0usize];
};
impl Default for rocprofiler_hip_api_retval_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[repr(align(8))]
#[derive(Copy, Clone)]
pub union rocprofiler_hip_api_args_t {
    pub _bindgen_opaque_blob: __BindgenOpaqueArray8<[u8; 88usize]>,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_hip_api_args_t"]
        [::core::mem::size_of::<rocprofiler_hip_api_args_t>() - 88usize];
    ["Alignment of rocprofiler_hip_api_args_t"]
        [::core::mem::align_of::<rocprofiler_hip_api_args_t>() - 8usize];
};
impl Default for rocprofiler_hip_api_args_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_hsa_api_no_args {
    pub empty: ::core::ffi::c_char,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_hsa_api_no_args"]
        [::core::mem::size_of::<rocprofiler_hsa_api_no_args>() - 1usize];
    ["Alignment of rocprofiler_hsa_api_no_args"]
        [::core::mem::align_of::<rocprofiler_hsa_api_no_args>() - 1usize];
    ["Offset of field: rocprofiler_hsa_api_no_args::empty"]
        [::core::mem::offset_of!(rocprofiler_hsa_api_no_args, empty) - 0usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub union rocprofiler_hsa_api_retval_t {
    pub uint64_t_retval: u64,
    pub uint32_t_retval: u32,
    pub hsa_signal_value_t_retval: hsa_signal_value_t,
    pub hsa_status_t_retval: hsa_status_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_hsa_api_retval_t"]
        [::core::mem::size_of::<rocprofiler_hsa_api_retval_t>() - 8usize];
    ["Alignment of rocprofiler_hsa_api_retval_t"]
        [::core::mem::align_of::<rocprofiler_hsa_api_retval_t>() - 8usize];
    ["Offset of field: rocprofiler_hsa_api_retval_t::uint64_t_retval"]
        [::core::mem::offset_of!(rocprofiler_hsa_api_retval_t, uint64_t_retval) - 0usize];
    ["Offset of field: rocprofiler_hsa_api_retval_t::uint32_t_retval"]
        [::core::mem::offset_of!(rocprofiler_hsa_api_retval_t, uint32_t_retval) - 0usize];
    ["Offset of field: rocprofiler_hsa_api_retval_t::hsa_signal_value_t_retval"]
        [::core::mem::offset_of!(rocprofiler_hsa_api_retval_t, hsa_signal_value_t_retval) - 0usize];
    ["Offset of field: rocprofiler_hsa_api_retval_t::hsa_status_t_retval"]
        [::core::mem::offset_of!(rocprofiler_hsa_api_retval_t, hsa_status_t_retval) - 0usize];
};
impl Default for rocprofiler_hsa_api_retval_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[repr(align(8))]
#[derive(Copy, Clone)]
pub union rocprofiler_hsa_api_args_t {
    pub _bindgen_opaque_blob: __BindgenOpaqueArray8<[u8; 192usize]>,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_hsa_api_args_t"]
        [::core::mem::size_of::<rocprofiler_hsa_api_args_t>() - 192usize];
    ["Alignment of rocprofiler_hsa_api_args_t"]
        [::core::mem::align_of::<rocprofiler_hsa_api_args_t>() - 8usize];
};
impl Default for rocprofiler_hsa_api_args_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_scratch_memory_no_args {
    pub empty: ::core::ffi::c_char,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_scratch_memory_no_args"]
        [::core::mem::size_of::<rocprofiler_scratch_memory_no_args>() - 1usize];
    ["Alignment of rocprofiler_scratch_memory_no_args"]
        [::core::mem::align_of::<rocprofiler_scratch_memory_no_args>() - 1usize];
    ["Offset of field: rocprofiler_scratch_memory_no_args::empty"]
        [::core::mem::offset_of!(rocprofiler_scratch_memory_no_args, empty) - 0usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub union rocprofiler_scratch_memory_args_t {
    pub alloc_start: rocprofiler_scratch_memory_args_t__bindgen_ty_1,
    pub alloc_end: rocprofiler_scratch_memory_args_t__bindgen_ty_2,
    pub free_start: rocprofiler_scratch_memory_args_t__bindgen_ty_3,
    pub free_end: rocprofiler_scratch_memory_args_t__bindgen_ty_4,
    pub async_reclaim_start: rocprofiler_scratch_memory_args_t__bindgen_ty_5,
    pub async_reclaim_end: rocprofiler_scratch_memory_args_t__bindgen_ty_6,
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_scratch_memory_args_t__bindgen_ty_1 {
    pub dispatch_id: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_scratch_memory_args_t__bindgen_ty_1"]
        [::core::mem::size_of::<rocprofiler_scratch_memory_args_t__bindgen_ty_1>() - 8usize];
    ["Alignment of rocprofiler_scratch_memory_args_t__bindgen_ty_1"]
        [::core::mem::align_of::<rocprofiler_scratch_memory_args_t__bindgen_ty_1>() - 8usize];
    ["Offset of field: rocprofiler_scratch_memory_args_t__bindgen_ty_1::dispatch_id"][::core::mem::offset_of!(
        rocprofiler_scratch_memory_args_t__bindgen_ty_1,
        dispatch_id
    ) - 0usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_scratch_memory_args_t__bindgen_ty_2 {
    pub dispatch_id: u64,
    pub size: usize,
    pub num_slots: usize,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_scratch_memory_args_t__bindgen_ty_2"]
        [::core::mem::size_of::<rocprofiler_scratch_memory_args_t__bindgen_ty_2>() - 24usize];
    ["Alignment of rocprofiler_scratch_memory_args_t__bindgen_ty_2"]
        [::core::mem::align_of::<rocprofiler_scratch_memory_args_t__bindgen_ty_2>() - 8usize];
    ["Offset of field: rocprofiler_scratch_memory_args_t__bindgen_ty_2::dispatch_id"][::core::mem::offset_of!(
        rocprofiler_scratch_memory_args_t__bindgen_ty_2,
        dispatch_id
    ) - 0usize];
    ["Offset of field: rocprofiler_scratch_memory_args_t__bindgen_ty_2::size"]
        [::core::mem::offset_of!(rocprofiler_scratch_memory_args_t__bindgen_ty_2, size) - 8usize];
    ["Offset of field: rocprofiler_scratch_memory_args_t__bindgen_ty_2::num_slots"][::core::mem::offset_of!(
        rocprofiler_scratch_memory_args_t__bindgen_ty_2,
        num_slots
    ) - 16usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_scratch_memory_args_t__bindgen_ty_3 {
    pub no_args: rocprofiler_scratch_memory_no_args,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_scratch_memory_args_t__bindgen_ty_3"]
        [::core::mem::size_of::<rocprofiler_scratch_memory_args_t__bindgen_ty_3>() - 1usize];
    ["Alignment of rocprofiler_scratch_memory_args_t__bindgen_ty_3"]
        [::core::mem::align_of::<rocprofiler_scratch_memory_args_t__bindgen_ty_3>() - 1usize];
    ["Offset of field: rocprofiler_scratch_memory_args_t__bindgen_ty_3::no_args"][::core::mem::offset_of!(
        rocprofiler_scratch_memory_args_t__bindgen_ty_3,
        no_args
    ) - 0usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_scratch_memory_args_t__bindgen_ty_4 {
    pub no_args: rocprofiler_scratch_memory_no_args,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_scratch_memory_args_t__bindgen_ty_4"]
        [::core::mem::size_of::<rocprofiler_scratch_memory_args_t__bindgen_ty_4>() - 1usize];
    ["Alignment of rocprofiler_scratch_memory_args_t__bindgen_ty_4"]
        [::core::mem::align_of::<rocprofiler_scratch_memory_args_t__bindgen_ty_4>() - 1usize];
    ["Offset of field: rocprofiler_scratch_memory_args_t__bindgen_ty_4::no_args"][::core::mem::offset_of!(
        rocprofiler_scratch_memory_args_t__bindgen_ty_4,
        no_args
    ) - 0usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_scratch_memory_args_t__bindgen_ty_5 {
    pub no_args: rocprofiler_scratch_memory_no_args,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_scratch_memory_args_t__bindgen_ty_5"]
        [::core::mem::size_of::<rocprofiler_scratch_memory_args_t__bindgen_ty_5>() - 1usize];
    ["Alignment of rocprofiler_scratch_memory_args_t__bindgen_ty_5"]
        [::core::mem::align_of::<rocprofiler_scratch_memory_args_t__bindgen_ty_5>() - 1usize];
    ["Offset of field: rocprofiler_scratch_memory_args_t__bindgen_ty_5::no_args"][::core::mem::offset_of!(
        rocprofiler_scratch_memory_args_t__bindgen_ty_5,
        no_args
    ) - 0usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_scratch_memory_args_t__bindgen_ty_6 {
    pub no_args: rocprofiler_scratch_memory_no_args,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_scratch_memory_args_t__bindgen_ty_6"]
        [::core::mem::size_of::<rocprofiler_scratch_memory_args_t__bindgen_ty_6>() - 1usize];
    ["Alignment of rocprofiler_scratch_memory_args_t__bindgen_ty_6"]
        [::core::mem::align_of::<rocprofiler_scratch_memory_args_t__bindgen_ty_6>() - 1usize];
    ["Offset of field: rocprofiler_scratch_memory_args_t__bindgen_ty_6::no_args"][::core::mem::offset_of!(
        rocprofiler_scratch_memory_args_t__bindgen_ty_6,
        no_args
    ) - 0usize];
};
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_scratch_memory_args_t"]
        [::core::mem::size_of::<rocprofiler_scratch_memory_args_t>() - 24usize];
    ["Alignment of rocprofiler_scratch_memory_args_t"]
        [::core::mem::align_of::<rocprofiler_scratch_memory_args_t>() - 8usize];
    ["Offset of field: rocprofiler_scratch_memory_args_t::alloc_start"]
        [::core::mem::offset_of!(rocprofiler_scratch_memory_args_t, alloc_start) - 0usize];
    ["Offset of field: rocprofiler_scratch_memory_args_t::alloc_end"]
        [::core::mem::offset_of!(rocprofiler_scratch_memory_args_t, alloc_end) - 0usize];
    ["Offset of field: rocprofiler_scratch_memory_args_t::free_start"]
        [::core::mem::offset_of!(rocprofiler_scratch_memory_args_t, free_start) - 0usize];
    ["Offset of field: rocprofiler_scratch_memory_args_t::free_end"]
        [::core::mem::offset_of!(rocprofiler_scratch_memory_args_t, free_end) - 0usize];
    ["Offset of field: rocprofiler_scratch_memory_args_t::async_reclaim_start"]
        [::core::mem::offset_of!(rocprofiler_scratch_memory_args_t, async_reclaim_start) - 0usize];
    ["Offset of field: rocprofiler_scratch_memory_args_t::async_reclaim_end"]
        [::core::mem::offset_of!(rocprofiler_scratch_memory_args_t, async_reclaim_end) - 0usize];
};
impl Default for rocprofiler_scratch_memory_args_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
pub type rocprofiler_timestamp_t = u64;
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_buffer_tracing_hsa_api_record_t {
    pub size: u64,
    pub kind: rocprofiler_buffer_tracing_kind_t,
    pub operation: rocprofiler_tracing_operation_t,
    pub correlation_id: rocprofiler_correlation_id_t,
    pub start_timestamp: rocprofiler_timestamp_t,
    pub end_timestamp: rocprofiler_timestamp_t,
    pub thread_id: rocprofiler_thread_id_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_buffer_tracing_hsa_api_record_t"]
        [::core::mem::size_of::<rocprofiler_buffer_tracing_hsa_api_record_t>() - 64usize];
    ["Alignment of rocprofiler_buffer_tracing_hsa_api_record_t"]
        [::core::mem::align_of::<rocprofiler_buffer_tracing_hsa_api_record_t>() - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_hsa_api_record_t::size"]
        [::core::mem::offset_of!(rocprofiler_buffer_tracing_hsa_api_record_t, size) - 0usize];
    ["Offset of field: rocprofiler_buffer_tracing_hsa_api_record_t::kind"]
        [::core::mem::offset_of!(rocprofiler_buffer_tracing_hsa_api_record_t, kind) - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_hsa_api_record_t::operation"]
        [::core::mem::offset_of!(rocprofiler_buffer_tracing_hsa_api_record_t, operation) - 12usize];
    ["Offset of field: rocprofiler_buffer_tracing_hsa_api_record_t::correlation_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hsa_api_record_t,
        correlation_id
    ) - 16usize];
    ["Offset of field: rocprofiler_buffer_tracing_hsa_api_record_t::start_timestamp"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hsa_api_record_t,
        start_timestamp
    ) - 40usize];
    ["Offset of field: rocprofiler_buffer_tracing_hsa_api_record_t::end_timestamp"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hsa_api_record_t,
        end_timestamp
    ) - 48usize];
    ["Offset of field: rocprofiler_buffer_tracing_hsa_api_record_t::thread_id"]
        [::core::mem::offset_of!(rocprofiler_buffer_tracing_hsa_api_record_t, thread_id) - 56usize];
};
impl Default for rocprofiler_buffer_tracing_hsa_api_record_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_buffer_tracing_hip_api_record_t {
    pub size: u64,
    pub kind: rocprofiler_buffer_tracing_kind_t,
    pub operation: rocprofiler_tracing_operation_t,
    pub correlation_id: rocprofiler_correlation_id_t,
    pub start_timestamp: rocprofiler_timestamp_t,
    pub end_timestamp: rocprofiler_timestamp_t,
    pub thread_id: rocprofiler_thread_id_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_buffer_tracing_hip_api_record_t"]
        [::core::mem::size_of::<rocprofiler_buffer_tracing_hip_api_record_t>() - 64usize];
    ["Alignment of rocprofiler_buffer_tracing_hip_api_record_t"]
        [::core::mem::align_of::<rocprofiler_buffer_tracing_hip_api_record_t>() - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_api_record_t::size"]
        [::core::mem::offset_of!(rocprofiler_buffer_tracing_hip_api_record_t, size) - 0usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_api_record_t::kind"]
        [::core::mem::offset_of!(rocprofiler_buffer_tracing_hip_api_record_t, kind) - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_api_record_t::operation"]
        [::core::mem::offset_of!(rocprofiler_buffer_tracing_hip_api_record_t, operation) - 12usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_api_record_t::correlation_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_api_record_t,
        correlation_id
    ) - 16usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_api_record_t::start_timestamp"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_api_record_t,
        start_timestamp
    ) - 40usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_api_record_t::end_timestamp"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_api_record_t,
        end_timestamp
    ) - 48usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_api_record_t::thread_id"]
        [::core::mem::offset_of!(rocprofiler_buffer_tracing_hip_api_record_t, thread_id) - 56usize];
};
impl Default for rocprofiler_buffer_tracing_hip_api_record_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_buffer_tracing_hip_api_ext_record_t {
    pub size: u64,
    pub kind: rocprofiler_buffer_tracing_kind_t,
    pub operation: rocprofiler_tracing_operation_t,
    pub correlation_id: rocprofiler_correlation_id_t,
    pub start_timestamp: rocprofiler_timestamp_t,
    pub end_timestamp: rocprofiler_timestamp_t,
    pub thread_id: rocprofiler_thread_id_t,
    pub args: rocprofiler_hip_api_args_t,
    pub retval: rocprofiler_hip_api_retval_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_buffer_tracing_hip_api_ext_record_t"]
        [::core::mem::size_of::<rocprofiler_buffer_tracing_hip_api_ext_record_t>() - 176usize];
    ["Alignment of rocprofiler_buffer_tracing_hip_api_ext_record_t"]
        [::core::mem::align_of::<rocprofiler_buffer_tracing_hip_api_ext_record_t>() - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_api_ext_record_t::size"]
        [::core::mem::offset_of!(rocprofiler_buffer_tracing_hip_api_ext_record_t, size) - 0usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_api_ext_record_t::kind"]
        [::core::mem::offset_of!(rocprofiler_buffer_tracing_hip_api_ext_record_t, kind) - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_api_ext_record_t::operation"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_api_ext_record_t,
        operation
    ) - 12usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_api_ext_record_t::correlation_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_api_ext_record_t,
        correlation_id
    )
        - 16usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_api_ext_record_t::start_timestamp"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_api_ext_record_t,
        start_timestamp
    )
        - 40usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_api_ext_record_t::end_timestamp"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_api_ext_record_t,
        end_timestamp
    )
        - 48usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_api_ext_record_t::thread_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_api_ext_record_t,
        thread_id
    ) - 56usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_api_ext_record_t::args"]
        [::core::mem::offset_of!(rocprofiler_buffer_tracing_hip_api_ext_record_t, args) - 64usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_api_ext_record_t::retval"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_api_ext_record_t,
        retval
    ) - 152usize];
};
impl Default for rocprofiler_buffer_tracing_hip_api_ext_record_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_buffer_tracing_marker_api_record_t {
    pub size: u64,
    pub kind: rocprofiler_buffer_tracing_kind_t,
    pub operation: rocprofiler_tracing_operation_t,
    pub correlation_id: rocprofiler_correlation_id_t,
    pub start_timestamp: rocprofiler_timestamp_t,
    pub end_timestamp: rocprofiler_timestamp_t,
    pub thread_id: rocprofiler_thread_id_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_buffer_tracing_marker_api_record_t"]
        [::core::mem::size_of::<rocprofiler_buffer_tracing_marker_api_record_t>() - 64usize];
    ["Alignment of rocprofiler_buffer_tracing_marker_api_record_t"]
        [::core::mem::align_of::<rocprofiler_buffer_tracing_marker_api_record_t>() - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_marker_api_record_t::size"]
        [::core::mem::offset_of!(rocprofiler_buffer_tracing_marker_api_record_t, size) - 0usize];
    ["Offset of field: rocprofiler_buffer_tracing_marker_api_record_t::kind"]
        [::core::mem::offset_of!(rocprofiler_buffer_tracing_marker_api_record_t, kind) - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_marker_api_record_t::operation"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_marker_api_record_t,
        operation
    ) - 12usize];
    ["Offset of field: rocprofiler_buffer_tracing_marker_api_record_t::correlation_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_marker_api_record_t,
        correlation_id
    )
        - 16usize];
    ["Offset of field: rocprofiler_buffer_tracing_marker_api_record_t::start_timestamp"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_marker_api_record_t,
        start_timestamp
    )
        - 40usize];
    ["Offset of field: rocprofiler_buffer_tracing_marker_api_record_t::end_timestamp"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_marker_api_record_t,
        end_timestamp
    ) - 48usize];
    ["Offset of field: rocprofiler_buffer_tracing_marker_api_record_t::thread_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_marker_api_record_t,
        thread_id
    ) - 56usize];
};
impl Default for rocprofiler_buffer_tracing_marker_api_record_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_buffer_tracing_memory_copy_record_t {
    pub size: u64,
    pub kind: rocprofiler_buffer_tracing_kind_t,
    pub operation: rocprofiler_memory_copy_operation_t,
    pub correlation_id: rocprofiler_async_correlation_id_t,
    pub thread_id: rocprofiler_thread_id_t,
    pub start_timestamp: rocprofiler_timestamp_t,
    pub end_timestamp: rocprofiler_timestamp_t,
    pub dst_agent_id: rocprofiler_agent_id_t,
    pub src_agent_id: rocprofiler_agent_id_t,
    pub bytes: u64,
    pub dst_address: rocprofiler_address_t,
    pub src_address: rocprofiler_address_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_buffer_tracing_memory_copy_record_t"]
        [::core::mem::size_of::<rocprofiler_buffer_tracing_memory_copy_record_t>() - 96usize];
    ["Alignment of rocprofiler_buffer_tracing_memory_copy_record_t"]
        [::core::mem::align_of::<rocprofiler_buffer_tracing_memory_copy_record_t>() - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_memory_copy_record_t::size"]
        [::core::mem::offset_of!(rocprofiler_buffer_tracing_memory_copy_record_t, size) - 0usize];
    ["Offset of field: rocprofiler_buffer_tracing_memory_copy_record_t::kind"]
        [::core::mem::offset_of!(rocprofiler_buffer_tracing_memory_copy_record_t, kind) - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_memory_copy_record_t::operation"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_memory_copy_record_t,
        operation
    ) - 12usize];
    ["Offset of field: rocprofiler_buffer_tracing_memory_copy_record_t::correlation_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_memory_copy_record_t,
        correlation_id
    )
        - 16usize];
    ["Offset of field: rocprofiler_buffer_tracing_memory_copy_record_t::thread_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_memory_copy_record_t,
        thread_id
    ) - 32usize];
    ["Offset of field: rocprofiler_buffer_tracing_memory_copy_record_t::start_timestamp"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_memory_copy_record_t,
        start_timestamp
    )
        - 40usize];
    ["Offset of field: rocprofiler_buffer_tracing_memory_copy_record_t::end_timestamp"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_memory_copy_record_t,
        end_timestamp
    )
        - 48usize];
    ["Offset of field: rocprofiler_buffer_tracing_memory_copy_record_t::dst_agent_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_memory_copy_record_t,
        dst_agent_id
    ) - 56usize];
    ["Offset of field: rocprofiler_buffer_tracing_memory_copy_record_t::src_agent_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_memory_copy_record_t,
        src_agent_id
    ) - 64usize];
    ["Offset of field: rocprofiler_buffer_tracing_memory_copy_record_t::bytes"]
        [::core::mem::offset_of!(rocprofiler_buffer_tracing_memory_copy_record_t, bytes) - 72usize];
    ["Offset of field: rocprofiler_buffer_tracing_memory_copy_record_t::dst_address"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_memory_copy_record_t,
        dst_address
    ) - 80usize];
    ["Offset of field: rocprofiler_buffer_tracing_memory_copy_record_t::src_address"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_memory_copy_record_t,
        src_address
    ) - 88usize];
};
impl Default for rocprofiler_buffer_tracing_memory_copy_record_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_buffer_tracing_memory_allocation_record_t {
    pub size: u64,
    pub kind: rocprofiler_buffer_tracing_kind_t,
    pub operation: rocprofiler_memory_allocation_operation_t,
    pub correlation_id: rocprofiler_correlation_id_t,
    pub thread_id: rocprofiler_thread_id_t,
    pub start_timestamp: rocprofiler_timestamp_t,
    pub end_timestamp: rocprofiler_timestamp_t,
    pub agent_id: rocprofiler_agent_id_t,
    pub address: rocprofiler_address_t,
    pub allocation_size: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_buffer_tracing_memory_allocation_record_t"]
        [::core::mem::size_of::<rocprofiler_buffer_tracing_memory_allocation_record_t>() - 88usize];
    ["Alignment of rocprofiler_buffer_tracing_memory_allocation_record_t"]
        [::core::mem::align_of::<rocprofiler_buffer_tracing_memory_allocation_record_t>() - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_memory_allocation_record_t::size"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_memory_allocation_record_t,
        size
    ) - 0usize];
    ["Offset of field: rocprofiler_buffer_tracing_memory_allocation_record_t::kind"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_memory_allocation_record_t,
        kind
    ) - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_memory_allocation_record_t::operation"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_memory_allocation_record_t,
        operation
    )
        - 12usize];
    ["Offset of field: rocprofiler_buffer_tracing_memory_allocation_record_t::correlation_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_memory_allocation_record_t,
        correlation_id
    )
        - 16usize];
    ["Offset of field: rocprofiler_buffer_tracing_memory_allocation_record_t::thread_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_memory_allocation_record_t,
        thread_id
    )
        - 40usize];
    ["Offset of field: rocprofiler_buffer_tracing_memory_allocation_record_t::start_timestamp"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_memory_allocation_record_t,
        start_timestamp
    )
        - 48usize];
    ["Offset of field: rocprofiler_buffer_tracing_memory_allocation_record_t::end_timestamp"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_memory_allocation_record_t,
        end_timestamp
    )
        - 56usize];
    ["Offset of field: rocprofiler_buffer_tracing_memory_allocation_record_t::agent_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_memory_allocation_record_t,
        agent_id
    )
        - 64usize];
    ["Offset of field: rocprofiler_buffer_tracing_memory_allocation_record_t::address"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_memory_allocation_record_t,
        address
    )
        - 72usize];
    ["Offset of field: rocprofiler_buffer_tracing_memory_allocation_record_t::allocation_size"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_memory_allocation_record_t,
        allocation_size
    )
        - 80usize];
};
impl Default for rocprofiler_buffer_tracing_memory_allocation_record_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_buffer_tracing_kernel_dispatch_record_t {
    pub size: u64,
    pub kind: rocprofiler_buffer_tracing_kind_t,
    pub operation: rocprofiler_kernel_dispatch_operation_t,
    pub correlation_id: rocprofiler_async_correlation_id_t,
    pub thread_id: rocprofiler_thread_id_t,
    pub start_timestamp: rocprofiler_timestamp_t,
    pub end_timestamp: rocprofiler_timestamp_t,
    pub dispatch_info: rocprofiler_kernel_dispatch_info_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_buffer_tracing_kernel_dispatch_record_t"]
        [::core::mem::size_of::<rocprofiler_buffer_tracing_kernel_dispatch_record_t>() - 184usize];
    ["Alignment of rocprofiler_buffer_tracing_kernel_dispatch_record_t"]
        [::core::mem::align_of::<rocprofiler_buffer_tracing_kernel_dispatch_record_t>() - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_kernel_dispatch_record_t::size"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_kernel_dispatch_record_t,
        size
    ) - 0usize];
    ["Offset of field: rocprofiler_buffer_tracing_kernel_dispatch_record_t::kind"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_kernel_dispatch_record_t,
        kind
    ) - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_kernel_dispatch_record_t::operation"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_kernel_dispatch_record_t,
        operation
    )
        - 12usize];
    ["Offset of field: rocprofiler_buffer_tracing_kernel_dispatch_record_t::correlation_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_kernel_dispatch_record_t,
        correlation_id
    )
        - 16usize];
    ["Offset of field: rocprofiler_buffer_tracing_kernel_dispatch_record_t::thread_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_kernel_dispatch_record_t,
        thread_id
    )
        - 32usize];
    ["Offset of field: rocprofiler_buffer_tracing_kernel_dispatch_record_t::start_timestamp"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_kernel_dispatch_record_t,
        start_timestamp
    )
        - 40usize];
    ["Offset of field: rocprofiler_buffer_tracing_kernel_dispatch_record_t::end_timestamp"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_kernel_dispatch_record_t,
        end_timestamp
    )
        - 48usize];
    ["Offset of field: rocprofiler_buffer_tracing_kernel_dispatch_record_t::dispatch_info"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_kernel_dispatch_record_t,
        dispatch_info
    )
        - 56usize];
};
impl Default for rocprofiler_buffer_tracing_kernel_dispatch_record_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_buffer_tracing_scratch_memory_record_t {
    pub size: u64,
    pub kind: rocprofiler_buffer_tracing_kind_t,
    pub operation: rocprofiler_scratch_memory_operation_t,
    pub correlation_id: rocprofiler_correlation_id_t,
    pub agent_id: rocprofiler_agent_id_t,
    pub queue_id: rocprofiler_queue_id_t,
    pub thread_id: rocprofiler_thread_id_t,
    pub start_timestamp: rocprofiler_timestamp_t,
    pub end_timestamp: rocprofiler_timestamp_t,
    pub flags: rocprofiler_scratch_alloc_flag_t,
    pub allocation_size: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_buffer_tracing_scratch_memory_record_t"]
        [::core::mem::size_of::<rocprofiler_buffer_tracing_scratch_memory_record_t>() - 96usize];
    ["Alignment of rocprofiler_buffer_tracing_scratch_memory_record_t"]
        [::core::mem::align_of::<rocprofiler_buffer_tracing_scratch_memory_record_t>() - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_scratch_memory_record_t::size"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_scratch_memory_record_t,
        size
    ) - 0usize];
    ["Offset of field: rocprofiler_buffer_tracing_scratch_memory_record_t::kind"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_scratch_memory_record_t,
        kind
    ) - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_scratch_memory_record_t::operation"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_scratch_memory_record_t,
        operation
    ) - 12usize];
    ["Offset of field: rocprofiler_buffer_tracing_scratch_memory_record_t::correlation_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_scratch_memory_record_t,
        correlation_id
    )
        - 16usize];
    ["Offset of field: rocprofiler_buffer_tracing_scratch_memory_record_t::agent_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_scratch_memory_record_t,
        agent_id
    ) - 40usize];
    ["Offset of field: rocprofiler_buffer_tracing_scratch_memory_record_t::queue_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_scratch_memory_record_t,
        queue_id
    ) - 48usize];
    ["Offset of field: rocprofiler_buffer_tracing_scratch_memory_record_t::thread_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_scratch_memory_record_t,
        thread_id
    ) - 56usize];
    ["Offset of field: rocprofiler_buffer_tracing_scratch_memory_record_t::start_timestamp"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_scratch_memory_record_t,
        start_timestamp
    )
        - 64usize];
    ["Offset of field: rocprofiler_buffer_tracing_scratch_memory_record_t::end_timestamp"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_scratch_memory_record_t,
        end_timestamp
    )
        - 72usize];
    ["Offset of field: rocprofiler_buffer_tracing_scratch_memory_record_t::flags"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_scratch_memory_record_t,
        flags
    ) - 80usize];
    ["Offset of field: rocprofiler_buffer_tracing_scratch_memory_record_t::allocation_size"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_scratch_memory_record_t,
        allocation_size
    )
        - 88usize];
};
impl Default for rocprofiler_buffer_tracing_scratch_memory_record_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_buffer_tracing_correlation_id_retirement_record_t {
    pub size: u64,
    pub kind: rocprofiler_buffer_tracing_kind_t,
    pub timestamp: rocprofiler_timestamp_t,
    pub internal_correlation_id: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_buffer_tracing_correlation_id_retirement_record_t"][::core::mem::size_of::<
        rocprofiler_buffer_tracing_correlation_id_retirement_record_t,
    >() - 32usize];
    ["Alignment of rocprofiler_buffer_tracing_correlation_id_retirement_record_t"]
        [::core::mem::align_of::<rocprofiler_buffer_tracing_correlation_id_retirement_record_t>()
            - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_correlation_id_retirement_record_t::size"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_correlation_id_retirement_record_t,
        size
    )
        - 0usize];
    ["Offset of field: rocprofiler_buffer_tracing_correlation_id_retirement_record_t::kind"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_correlation_id_retirement_record_t,
        kind
    )
        - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_correlation_id_retirement_record_t::timestamp"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_correlation_id_retirement_record_t,
        timestamp
    )
        - 16usize];
    ["Offset of field: rocprofiler_buffer_tracing_correlation_id_retirement_record_t::internal_correlation_id"] [:: core :: mem :: offset_of ! (rocprofiler_buffer_tracing_correlation_id_retirement_record_t , internal_correlation_id) - 24usize] ;
};
impl Default for rocprofiler_buffer_tracing_correlation_id_retirement_record_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_buffer_tracing_runtime_initialization_record_t {
    pub size: u64,
    pub kind: rocprofiler_buffer_tracing_kind_t,
    pub operation: rocprofiler_runtime_initialization_operation_t,
    pub correlation_id: rocprofiler_correlation_id_t,
    pub thread_id: rocprofiler_thread_id_t,
    pub timestamp: rocprofiler_timestamp_t,
    pub version: u64,
    pub instance: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_buffer_tracing_runtime_initialization_record_t"][::core::mem::size_of::<
        rocprofiler_buffer_tracing_runtime_initialization_record_t,
    >() - 72usize];
    ["Alignment of rocprofiler_buffer_tracing_runtime_initialization_record_t"]
        [::core::mem::align_of::<rocprofiler_buffer_tracing_runtime_initialization_record_t>()
            - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_runtime_initialization_record_t::size"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_runtime_initialization_record_t,
        size
    )
        - 0usize];
    ["Offset of field: rocprofiler_buffer_tracing_runtime_initialization_record_t::kind"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_runtime_initialization_record_t,
        kind
    )
        - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_runtime_initialization_record_t::operation"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_runtime_initialization_record_t,
        operation
    )
        - 12usize];
    ["Offset of field: rocprofiler_buffer_tracing_runtime_initialization_record_t::correlation_id"]
        [::core::mem::offset_of!(
            rocprofiler_buffer_tracing_runtime_initialization_record_t,
            correlation_id
        ) - 16usize];
    ["Offset of field: rocprofiler_buffer_tracing_runtime_initialization_record_t::thread_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_runtime_initialization_record_t,
        thread_id
    )
        - 40usize];
    ["Offset of field: rocprofiler_buffer_tracing_runtime_initialization_record_t::timestamp"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_runtime_initialization_record_t,
        timestamp
    )
        - 48usize];
    ["Offset of field: rocprofiler_buffer_tracing_runtime_initialization_record_t::version"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_runtime_initialization_record_t,
        version
    )
        - 56usize];
    ["Offset of field: rocprofiler_buffer_tracing_runtime_initialization_record_t::instance"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_runtime_initialization_record_t,
        instance
    )
        - 64usize];
};
impl Default for rocprofiler_buffer_tracing_runtime_initialization_record_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_marker_api_no_args {
    pub empty: ::core::ffi::c_char,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_marker_api_no_args"]
        [::core::mem::size_of::<rocprofiler_marker_api_no_args>() - 1usize];
    ["Alignment of rocprofiler_marker_api_no_args"]
        [::core::mem::align_of::<rocprofiler_marker_api_no_args>() - 1usize];
    ["Offset of field: rocprofiler_marker_api_no_args::empty"]
        [::core::mem::offset_of!(rocprofiler_marker_api_no_args, empty) - 0usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub union rocprofiler_marker_api_retval_t {
    pub int32_t_retval: i32,
    pub int64_t_retval: i64,
    pub roctx_range_id_t_retval: roctx_range_id_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_marker_api_retval_t"]
        [::core::mem::size_of::<rocprofiler_marker_api_retval_t>() - 8usize];
    ["Alignment of rocprofiler_marker_api_retval_t"]
        [::core::mem::align_of::<rocprofiler_marker_api_retval_t>() - 8usize];
    ["Offset of field: rocprofiler_marker_api_retval_t::int32_t_retval"]
        [::core::mem::offset_of!(rocprofiler_marker_api_retval_t, int32_t_retval) - 0usize];
    ["Offset of field: rocprofiler_marker_api_retval_t::int64_t_retval"]
        [::core::mem::offset_of!(rocprofiler_marker_api_retval_t, int64_t_retval) - 0usize];
    ["Offset of field: rocprofiler_marker_api_retval_t::roctx_range_id_t_retval"][::core::mem::offset_of!(
        rocprofiler_marker_api_retval_t,
        roctx_range_id_t_retval
    ) - 0usize];
};
impl Default for rocprofiler_marker_api_retval_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub union rocprofiler_marker_api_args_t {
    pub roctxMarkA: rocprofiler_marker_api_args_t__bindgen_ty_1,
    pub roctxRangePushA: rocprofiler_marker_api_args_t__bindgen_ty_2,
    pub roctxRangePop: rocprofiler_marker_api_args_t__bindgen_ty_3,
    pub roctxRangeStartA: rocprofiler_marker_api_args_t__bindgen_ty_4,
    pub roctxRangeStop: rocprofiler_marker_api_args_t__bindgen_ty_5,
    pub roctxGetThreadId: rocprofiler_marker_api_args_t__bindgen_ty_6,
    pub roctxProfilerPause: rocprofiler_marker_api_args_t__bindgen_ty_7,
    pub roctxProfilerResume: rocprofiler_marker_api_args_t__bindgen_ty_8,
    pub roctxNameOsThread: rocprofiler_marker_api_args_t__bindgen_ty_9,
    pub roctxNameHsaAgent: rocprofiler_marker_api_args_t__bindgen_ty_10,
    pub roctxNameHipDevice: rocprofiler_marker_api_args_t__bindgen_ty_11,
    pub roctxNameHipStream: rocprofiler_marker_api_args_t__bindgen_ty_12,
    pub roctxThreadRangeA: rocprofiler_marker_api_args_t__bindgen_ty_13,
    pub roctxProcessRangeA: rocprofiler_marker_api_args_t__bindgen_ty_14,
}
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_marker_api_args_t__bindgen_ty_1 {
    pub message: *const ::core::ffi::c_char,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_marker_api_args_t__bindgen_ty_1"]
        [::core::mem::size_of::<rocprofiler_marker_api_args_t__bindgen_ty_1>() - 8usize];
    ["Alignment of rocprofiler_marker_api_args_t__bindgen_ty_1"]
        [::core::mem::align_of::<rocprofiler_marker_api_args_t__bindgen_ty_1>() - 8usize];
    ["Offset of field: rocprofiler_marker_api_args_t__bindgen_ty_1::message"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t__bindgen_ty_1, message) - 0usize];
};
impl Default for rocprofiler_marker_api_args_t__bindgen_ty_1 {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_marker_api_args_t__bindgen_ty_2 {
    pub message: *const ::core::ffi::c_char,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_marker_api_args_t__bindgen_ty_2"]
        [::core::mem::size_of::<rocprofiler_marker_api_args_t__bindgen_ty_2>() - 8usize];
    ["Alignment of rocprofiler_marker_api_args_t__bindgen_ty_2"]
        [::core::mem::align_of::<rocprofiler_marker_api_args_t__bindgen_ty_2>() - 8usize];
    ["Offset of field: rocprofiler_marker_api_args_t__bindgen_ty_2::message"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t__bindgen_ty_2, message) - 0usize];
};
impl Default for rocprofiler_marker_api_args_t__bindgen_ty_2 {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_marker_api_args_t__bindgen_ty_3 {
    pub no_args: rocprofiler_marker_api_no_args,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_marker_api_args_t__bindgen_ty_3"]
        [::core::mem::size_of::<rocprofiler_marker_api_args_t__bindgen_ty_3>() - 1usize];
    ["Alignment of rocprofiler_marker_api_args_t__bindgen_ty_3"]
        [::core::mem::align_of::<rocprofiler_marker_api_args_t__bindgen_ty_3>() - 1usize];
    ["Offset of field: rocprofiler_marker_api_args_t__bindgen_ty_3::no_args"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t__bindgen_ty_3, no_args) - 0usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_marker_api_args_t__bindgen_ty_4 {
    pub message: *const ::core::ffi::c_char,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_marker_api_args_t__bindgen_ty_4"]
        [::core::mem::size_of::<rocprofiler_marker_api_args_t__bindgen_ty_4>() - 8usize];
    ["Alignment of rocprofiler_marker_api_args_t__bindgen_ty_4"]
        [::core::mem::align_of::<rocprofiler_marker_api_args_t__bindgen_ty_4>() - 8usize];
    ["Offset of field: rocprofiler_marker_api_args_t__bindgen_ty_4::message"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t__bindgen_ty_4, message) - 0usize];
};
impl Default for rocprofiler_marker_api_args_t__bindgen_ty_4 {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_marker_api_args_t__bindgen_ty_5 {
    pub id: roctx_range_id_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_marker_api_args_t__bindgen_ty_5"]
        [::core::mem::size_of::<rocprofiler_marker_api_args_t__bindgen_ty_5>() - 8usize];
    ["Alignment of rocprofiler_marker_api_args_t__bindgen_ty_5"]
        [::core::mem::align_of::<rocprofiler_marker_api_args_t__bindgen_ty_5>() - 8usize];
    ["Offset of field: rocprofiler_marker_api_args_t__bindgen_ty_5::id"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t__bindgen_ty_5, id) - 0usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_marker_api_args_t__bindgen_ty_6 {
    pub tid: *mut roctx_thread_id_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_marker_api_args_t__bindgen_ty_6"]
        [::core::mem::size_of::<rocprofiler_marker_api_args_t__bindgen_ty_6>() - 8usize];
    ["Alignment of rocprofiler_marker_api_args_t__bindgen_ty_6"]
        [::core::mem::align_of::<rocprofiler_marker_api_args_t__bindgen_ty_6>() - 8usize];
    ["Offset of field: rocprofiler_marker_api_args_t__bindgen_ty_6::tid"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t__bindgen_ty_6, tid) - 0usize];
};
impl Default for rocprofiler_marker_api_args_t__bindgen_ty_6 {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_marker_api_args_t__bindgen_ty_7 {
    pub tid: roctx_thread_id_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_marker_api_args_t__bindgen_ty_7"]
        [::core::mem::size_of::<rocprofiler_marker_api_args_t__bindgen_ty_7>() - 8usize];
    ["Alignment of rocprofiler_marker_api_args_t__bindgen_ty_7"]
        [::core::mem::align_of::<rocprofiler_marker_api_args_t__bindgen_ty_7>() - 8usize];
    ["Offset of field: rocprofiler_marker_api_args_t__bindgen_ty_7::tid"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t__bindgen_ty_7, tid) - 0usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_marker_api_args_t__bindgen_ty_8 {
    pub tid: roctx_thread_id_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_marker_api_args_t__bindgen_ty_8"]
        [::core::mem::size_of::<rocprofiler_marker_api_args_t__bindgen_ty_8>() - 8usize];
    ["Alignment of rocprofiler_marker_api_args_t__bindgen_ty_8"]
        [::core::mem::align_of::<rocprofiler_marker_api_args_t__bindgen_ty_8>() - 8usize];
    ["Offset of field: rocprofiler_marker_api_args_t__bindgen_ty_8::tid"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t__bindgen_ty_8, tid) - 0usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_marker_api_args_t__bindgen_ty_9 {
    pub name: *const ::core::ffi::c_char,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_marker_api_args_t__bindgen_ty_9"]
        [::core::mem::size_of::<rocprofiler_marker_api_args_t__bindgen_ty_9>() - 8usize];
    ["Alignment of rocprofiler_marker_api_args_t__bindgen_ty_9"]
        [::core::mem::align_of::<rocprofiler_marker_api_args_t__bindgen_ty_9>() - 8usize];
    ["Offset of field: rocprofiler_marker_api_args_t__bindgen_ty_9::name"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t__bindgen_ty_9, name) - 0usize];
};
impl Default for rocprofiler_marker_api_args_t__bindgen_ty_9 {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_marker_api_args_t__bindgen_ty_10 {
    pub name: *const ::core::ffi::c_char,
    pub agent: *const hsa_agent_s,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_marker_api_args_t__bindgen_ty_10"]
        [::core::mem::size_of::<rocprofiler_marker_api_args_t__bindgen_ty_10>() - 16usize];
    ["Alignment of rocprofiler_marker_api_args_t__bindgen_ty_10"]
        [::core::mem::align_of::<rocprofiler_marker_api_args_t__bindgen_ty_10>() - 8usize];
    ["Offset of field: rocprofiler_marker_api_args_t__bindgen_ty_10::name"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t__bindgen_ty_10, name) - 0usize];
    ["Offset of field: rocprofiler_marker_api_args_t__bindgen_ty_10::agent"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t__bindgen_ty_10, agent) - 8usize];
};
impl Default for rocprofiler_marker_api_args_t__bindgen_ty_10 {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_marker_api_args_t__bindgen_ty_11 {
    pub name: *const ::core::ffi::c_char,
    pub device_id: ::core::ffi::c_int,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_marker_api_args_t__bindgen_ty_11"]
        [::core::mem::size_of::<rocprofiler_marker_api_args_t__bindgen_ty_11>() - 16usize];
    ["Alignment of rocprofiler_marker_api_args_t__bindgen_ty_11"]
        [::core::mem::align_of::<rocprofiler_marker_api_args_t__bindgen_ty_11>() - 8usize];
    ["Offset of field: rocprofiler_marker_api_args_t__bindgen_ty_11::name"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t__bindgen_ty_11, name) - 0usize];
    ["Offset of field: rocprofiler_marker_api_args_t__bindgen_ty_11::device_id"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t__bindgen_ty_11, device_id) - 8usize];
};
impl Default for rocprofiler_marker_api_args_t__bindgen_ty_11 {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_marker_api_args_t__bindgen_ty_12 {
    pub name: *const ::core::ffi::c_char,
    pub stream: *const ihipStream_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_marker_api_args_t__bindgen_ty_12"]
        [::core::mem::size_of::<rocprofiler_marker_api_args_t__bindgen_ty_12>() - 16usize];
    ["Alignment of rocprofiler_marker_api_args_t__bindgen_ty_12"]
        [::core::mem::align_of::<rocprofiler_marker_api_args_t__bindgen_ty_12>() - 8usize];
    ["Offset of field: rocprofiler_marker_api_args_t__bindgen_ty_12::name"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t__bindgen_ty_12, name) - 0usize];
    ["Offset of field: rocprofiler_marker_api_args_t__bindgen_ty_12::stream"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t__bindgen_ty_12, stream) - 8usize];
};
impl Default for rocprofiler_marker_api_args_t__bindgen_ty_12 {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_marker_api_args_t__bindgen_ty_13 {
    pub message: *const ::core::ffi::c_char,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_marker_api_args_t__bindgen_ty_13"]
        [::core::mem::size_of::<rocprofiler_marker_api_args_t__bindgen_ty_13>() - 8usize];
    ["Alignment of rocprofiler_marker_api_args_t__bindgen_ty_13"]
        [::core::mem::align_of::<rocprofiler_marker_api_args_t__bindgen_ty_13>() - 8usize];
    ["Offset of field: rocprofiler_marker_api_args_t__bindgen_ty_13::message"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t__bindgen_ty_13, message) - 0usize];
};
impl Default for rocprofiler_marker_api_args_t__bindgen_ty_13 {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_marker_api_args_t__bindgen_ty_14 {
    pub message: *const ::core::ffi::c_char,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_marker_api_args_t__bindgen_ty_14"]
        [::core::mem::size_of::<rocprofiler_marker_api_args_t__bindgen_ty_14>() - 8usize];
    ["Alignment of rocprofiler_marker_api_args_t__bindgen_ty_14"]
        [::core::mem::align_of::<rocprofiler_marker_api_args_t__bindgen_ty_14>() - 8usize];
    ["Offset of field: rocprofiler_marker_api_args_t__bindgen_ty_14::message"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t__bindgen_ty_14, message) - 0usize];
};
impl Default for rocprofiler_marker_api_args_t__bindgen_ty_14 {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_marker_api_args_t"]
        [::core::mem::size_of::<rocprofiler_marker_api_args_t>() - 16usize];
    ["Alignment of rocprofiler_marker_api_args_t"]
        [::core::mem::align_of::<rocprofiler_marker_api_args_t>() - 8usize];
    ["Offset of field: rocprofiler_marker_api_args_t::roctxMarkA"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t, roctxMarkA) - 0usize];
    ["Offset of field: rocprofiler_marker_api_args_t::roctxRangePushA"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t, roctxRangePushA) - 0usize];
    ["Offset of field: rocprofiler_marker_api_args_t::roctxRangePop"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t, roctxRangePop) - 0usize];
    ["Offset of field: rocprofiler_marker_api_args_t::roctxRangeStartA"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t, roctxRangeStartA) - 0usize];
    ["Offset of field: rocprofiler_marker_api_args_t::roctxRangeStop"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t, roctxRangeStop) - 0usize];
    ["Offset of field: rocprofiler_marker_api_args_t::roctxGetThreadId"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t, roctxGetThreadId) - 0usize];
    ["Offset of field: rocprofiler_marker_api_args_t::roctxProfilerPause"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t, roctxProfilerPause) - 0usize];
    ["Offset of field: rocprofiler_marker_api_args_t::roctxProfilerResume"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t, roctxProfilerResume) - 0usize];
    ["Offset of field: rocprofiler_marker_api_args_t::roctxNameOsThread"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t, roctxNameOsThread) - 0usize];
    ["Offset of field: rocprofiler_marker_api_args_t::roctxNameHsaAgent"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t, roctxNameHsaAgent) - 0usize];
    ["Offset of field: rocprofiler_marker_api_args_t::roctxNameHipDevice"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t, roctxNameHipDevice) - 0usize];
    ["Offset of field: rocprofiler_marker_api_args_t::roctxNameHipStream"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t, roctxNameHipStream) - 0usize];
    ["Offset of field: rocprofiler_marker_api_args_t::roctxThreadRangeA"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t, roctxThreadRangeA) - 0usize];
    ["Offset of field: rocprofiler_marker_api_args_t::roctxProcessRangeA"]
        [::core::mem::offset_of!(rocprofiler_marker_api_args_t, roctxProcessRangeA) - 0usize];
};
impl Default for rocprofiler_marker_api_args_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_callback_tracing_hsa_api_data_t {
    pub size: u64,
    pub args: rocprofiler_hsa_api_args_t,
    pub retval: rocprofiler_hsa_api_retval_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_callback_tracing_hsa_api_data_t"]
        [::core::mem::size_of::<rocprofiler_callback_tracing_hsa_api_data_t>() - 208usize];
    ["Alignment of rocprofiler_callback_tracing_hsa_api_data_t"]
        [::core::mem::align_of::<rocprofiler_callback_tracing_hsa_api_data_t>() - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_hsa_api_data_t::size"]
        [::core::mem::offset_of!(rocprofiler_callback_tracing_hsa_api_data_t, size) - 0usize];
    ["Offset of field: rocprofiler_callback_tracing_hsa_api_data_t::args"]
        [::core::mem::offset_of!(rocprofiler_callback_tracing_hsa_api_data_t, args) - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_hsa_api_data_t::retval"]
        [::core::mem::offset_of!(rocprofiler_callback_tracing_hsa_api_data_t, retval) - 200usize];
};
impl Default for rocprofiler_callback_tracing_hsa_api_data_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_callback_tracing_hip_api_data_t {
    pub size: u64,
    pub args: rocprofiler_hip_api_args_t,
    pub retval: rocprofiler_hip_api_retval_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_callback_tracing_hip_api_data_t"]
        [::core::mem::size_of::<rocprofiler_callback_tracing_hip_api_data_t>() - 120usize];
    ["Alignment of rocprofiler_callback_tracing_hip_api_data_t"]
        [::core::mem::align_of::<rocprofiler_callback_tracing_hip_api_data_t>() - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_hip_api_data_t::size"]
        [::core::mem::offset_of!(rocprofiler_callback_tracing_hip_api_data_t, size) - 0usize];
    ["Offset of field: rocprofiler_callback_tracing_hip_api_data_t::args"]
        [::core::mem::offset_of!(rocprofiler_callback_tracing_hip_api_data_t, args) - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_hip_api_data_t::retval"]
        [::core::mem::offset_of!(rocprofiler_callback_tracing_hip_api_data_t, retval) - 96usize];
};
impl Default for rocprofiler_callback_tracing_hip_api_data_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_callback_tracing_marker_api_data_t {
    pub size: u64,
    pub args: rocprofiler_marker_api_args_t,
    pub retval: rocprofiler_marker_api_retval_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_callback_tracing_marker_api_data_t"]
        [::core::mem::size_of::<rocprofiler_callback_tracing_marker_api_data_t>() - 32usize];
    ["Alignment of rocprofiler_callback_tracing_marker_api_data_t"]
        [::core::mem::align_of::<rocprofiler_callback_tracing_marker_api_data_t>() - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_marker_api_data_t::size"]
        [::core::mem::offset_of!(rocprofiler_callback_tracing_marker_api_data_t, size) - 0usize];
    ["Offset of field: rocprofiler_callback_tracing_marker_api_data_t::args"]
        [::core::mem::offset_of!(rocprofiler_callback_tracing_marker_api_data_t, args) - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_marker_api_data_t::retval"]
        [::core::mem::offset_of!(rocprofiler_callback_tracing_marker_api_data_t, retval) - 24usize];
};
impl Default for rocprofiler_callback_tracing_marker_api_data_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_callback_tracing_code_object_load_data_t {
    pub size: u64,
    pub code_object_id: u64,
    pub __bindgen_anon_1: rocprofiler_callback_tracing_code_object_load_data_t__bindgen_ty_1,
    pub hsa_agent: hsa_agent_t,
    pub uri: *const ::core::ffi::c_char,
    pub load_base: u64,
    pub load_size: u64,
    pub load_delta: i64,
    pub storage_type: rocprofiler_code_object_storage_type_t,
    pub __bindgen_anon_2: rocprofiler_callback_tracing_code_object_load_data_t__bindgen_ty_2,
    pub memory_size: u64,
}
#[repr(C)]
#[derive(Copy, Clone)]
pub union rocprofiler_callback_tracing_code_object_load_data_t__bindgen_ty_1 {
    pub rocp_agent: rocprofiler_agent_id_t,
    pub agent_id: rocprofiler_agent_id_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_callback_tracing_code_object_load_data_t__bindgen_ty_1"]
        [::core::mem::size_of::<rocprofiler_callback_tracing_code_object_load_data_t__bindgen_ty_1>(
        ) - 8usize];
    ["Alignment of rocprofiler_callback_tracing_code_object_load_data_t__bindgen_ty_1"]
        [::core::mem::align_of::<rocprofiler_callback_tracing_code_object_load_data_t__bindgen_ty_1>(
        ) - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_code_object_load_data_t__bindgen_ty_1::rocp_agent"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_load_data_t__bindgen_ty_1 , rocp_agent) - 0usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_load_data_t__bindgen_ty_1::agent_id"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_load_data_t__bindgen_ty_1 , agent_id) - 0usize] ;
};
impl Default for rocprofiler_callback_tracing_code_object_load_data_t__bindgen_ty_1 {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub union rocprofiler_callback_tracing_code_object_load_data_t__bindgen_ty_2 {
    pub storage_file: ::core::ffi::c_int,
    pub memory_base: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_callback_tracing_code_object_load_data_t__bindgen_ty_2"]
        [::core::mem::size_of::<rocprofiler_callback_tracing_code_object_load_data_t__bindgen_ty_2>(
        ) - 8usize];
    ["Alignment of rocprofiler_callback_tracing_code_object_load_data_t__bindgen_ty_2"]
        [::core::mem::align_of::<rocprofiler_callback_tracing_code_object_load_data_t__bindgen_ty_2>(
        ) - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_code_object_load_data_t__bindgen_ty_2::storage_file"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_load_data_t__bindgen_ty_2 , storage_file) - 0usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_load_data_t__bindgen_ty_2::memory_base"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_load_data_t__bindgen_ty_2 , memory_base) - 0usize] ;
};
impl Default for rocprofiler_callback_tracing_code_object_load_data_t__bindgen_ty_2 {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_callback_tracing_code_object_load_data_t"]
        [::core::mem::size_of::<rocprofiler_callback_tracing_code_object_load_data_t>() - 88usize];
    ["Alignment of rocprofiler_callback_tracing_code_object_load_data_t"]
        [::core::mem::align_of::<rocprofiler_callback_tracing_code_object_load_data_t>() - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_code_object_load_data_t::size"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_code_object_load_data_t,
        size
    ) - 0usize];
    ["Offset of field: rocprofiler_callback_tracing_code_object_load_data_t::code_object_id"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_code_object_load_data_t,
        code_object_id
    )
        - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_code_object_load_data_t::hsa_agent"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_code_object_load_data_t,
        hsa_agent
    )
        - 24usize];
    ["Offset of field: rocprofiler_callback_tracing_code_object_load_data_t::uri"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_code_object_load_data_t,
        uri
    ) - 32usize];
    ["Offset of field: rocprofiler_callback_tracing_code_object_load_data_t::load_base"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_code_object_load_data_t,
        load_base
    )
        - 40usize];
    ["Offset of field: rocprofiler_callback_tracing_code_object_load_data_t::load_size"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_code_object_load_data_t,
        load_size
    )
        - 48usize];
    ["Offset of field: rocprofiler_callback_tracing_code_object_load_data_t::load_delta"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_code_object_load_data_t,
        load_delta
    )
        - 56usize];
    ["Offset of field: rocprofiler_callback_tracing_code_object_load_data_t::storage_type"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_code_object_load_data_t,
        storage_type
    )
        - 64usize];
    ["Offset of field: rocprofiler_callback_tracing_code_object_load_data_t::memory_size"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_code_object_load_data_t,
        memory_size
    )
        - 80usize];
};
impl Default for rocprofiler_callback_tracing_code_object_load_data_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t {
    pub size: u64,
    pub kernel_id: u64,
    pub code_object_id: u64,
    pub kernel_name: *const ::core::ffi::c_char,
    pub kernel_object: u64,
    pub kernarg_segment_size: u32,
    pub kernarg_segment_alignment: u32,
    pub group_segment_size: u32,
    pub private_segment_size: u32,
    pub sgpr_count: u32,
    pub arch_vgpr_count: u32,
    pub accum_vgpr_count: u32,
    pub kernel_code_entry_byte_offset: i64,
    pub kernel_address: rocprofiler_address_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t"]
        [::core::mem::size_of::<
            rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t,
        >() - 88usize];
    ["Alignment of rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t"]
        [::core::mem::align_of::<
            rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t,
        >() - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t::size"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t , size) - 0usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t::kernel_id"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t , kernel_id) - 8usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t::code_object_id"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t , code_object_id) - 16usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t::kernel_name"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t , kernel_name) - 24usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t::kernel_object"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t , kernel_object) - 32usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t::kernarg_segment_size"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t , kernarg_segment_size) - 40usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t::kernarg_segment_alignment"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t , kernarg_segment_alignment) - 44usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t::group_segment_size"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t , group_segment_size) - 48usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t::private_segment_size"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t , private_segment_size) - 52usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t::sgpr_count"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t , sgpr_count) - 56usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t::arch_vgpr_count"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t , arch_vgpr_count) - 60usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t::accum_vgpr_count"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t , accum_vgpr_count) - 64usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t::kernel_code_entry_byte_offset"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t , kernel_code_entry_byte_offset) - 72usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t::kernel_address"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t , kernel_address) - 80usize] ;
};
impl Default for rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t {
    pub size: u64,
    pub host_function_id: u64,
    pub kernel_id: u64,
    pub code_object_id: u64,
    pub host_function: rocprofiler_address_t,
    pub modules: rocprofiler_address_t,
    pub device_function: *const ::core::ffi::c_char,
    pub thread_limit: u32,
    pub thread_ids: rocprofiler_dim3_t,
    pub block_ids: rocprofiler_dim3_t,
    pub block_dims: rocprofiler_dim3_t,
    pub grid_dims: rocprofiler_dim3_t,
    pub workgroup_size: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t"]
        [::core::mem::size_of::<
            rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t,
        >() - 120usize];
    ["Alignment of rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t"]
        [::core::mem::align_of::<
            rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t,
        >() - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t::size"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t , size) - 0usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t::host_function_id"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t , host_function_id) - 8usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t::kernel_id"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t , kernel_id) - 16usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t::code_object_id"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t , code_object_id) - 24usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t::host_function"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t , host_function) - 32usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t::modules"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t , modules) - 40usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t::device_function"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t , device_function) - 48usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t::thread_limit"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t , thread_limit) - 56usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t::thread_ids"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t , thread_ids) - 60usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t::block_ids"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t , block_ids) - 72usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t::block_dims"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t , block_dims) - 84usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t::grid_dims"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t , grid_dims) - 96usize] ;
    ["Offset of field: rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t::workgroup_size"] [:: core :: mem :: offset_of ! (rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t , workgroup_size) - 112usize] ;
};
impl Default for rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_callback_tracing_kernel_dispatch_data_t {
    pub size: u64,
    pub start_timestamp: rocprofiler_timestamp_t,
    pub end_timestamp: rocprofiler_timestamp_t,
    pub dispatch_info: rocprofiler_kernel_dispatch_info_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_callback_tracing_kernel_dispatch_data_t"]
        [::core::mem::size_of::<rocprofiler_callback_tracing_kernel_dispatch_data_t>() - 152usize];
    ["Alignment of rocprofiler_callback_tracing_kernel_dispatch_data_t"]
        [::core::mem::align_of::<rocprofiler_callback_tracing_kernel_dispatch_data_t>() - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_kernel_dispatch_data_t::size"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_kernel_dispatch_data_t,
        size
    ) - 0usize];
    ["Offset of field: rocprofiler_callback_tracing_kernel_dispatch_data_t::start_timestamp"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_kernel_dispatch_data_t,
        start_timestamp
    )
        - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_kernel_dispatch_data_t::end_timestamp"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_kernel_dispatch_data_t,
        end_timestamp
    )
        - 16usize];
    ["Offset of field: rocprofiler_callback_tracing_kernel_dispatch_data_t::dispatch_info"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_kernel_dispatch_data_t,
        dispatch_info
    )
        - 24usize];
};
impl Default for rocprofiler_callback_tracing_kernel_dispatch_data_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_callback_tracing_memory_copy_data_t {
    pub size: u64,
    pub start_timestamp: rocprofiler_timestamp_t,
    pub end_timestamp: rocprofiler_timestamp_t,
    pub dst_agent_id: rocprofiler_agent_id_t,
    pub src_agent_id: rocprofiler_agent_id_t,
    pub bytes: u64,
    pub dst_address: rocprofiler_address_t,
    pub src_address: rocprofiler_address_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_callback_tracing_memory_copy_data_t"]
        [::core::mem::size_of::<rocprofiler_callback_tracing_memory_copy_data_t>() - 64usize];
    ["Alignment of rocprofiler_callback_tracing_memory_copy_data_t"]
        [::core::mem::align_of::<rocprofiler_callback_tracing_memory_copy_data_t>() - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_memory_copy_data_t::size"]
        [::core::mem::offset_of!(rocprofiler_callback_tracing_memory_copy_data_t, size) - 0usize];
    ["Offset of field: rocprofiler_callback_tracing_memory_copy_data_t::start_timestamp"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_memory_copy_data_t,
        start_timestamp
    )
        - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_memory_copy_data_t::end_timestamp"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_memory_copy_data_t,
        end_timestamp
    )
        - 16usize];
    ["Offset of field: rocprofiler_callback_tracing_memory_copy_data_t::dst_agent_id"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_memory_copy_data_t,
        dst_agent_id
    ) - 24usize];
    ["Offset of field: rocprofiler_callback_tracing_memory_copy_data_t::src_agent_id"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_memory_copy_data_t,
        src_agent_id
    ) - 32usize];
    ["Offset of field: rocprofiler_callback_tracing_memory_copy_data_t::bytes"]
        [::core::mem::offset_of!(rocprofiler_callback_tracing_memory_copy_data_t, bytes) - 40usize];
    ["Offset of field: rocprofiler_callback_tracing_memory_copy_data_t::dst_address"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_memory_copy_data_t,
        dst_address
    ) - 48usize];
    ["Offset of field: rocprofiler_callback_tracing_memory_copy_data_t::src_address"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_memory_copy_data_t,
        src_address
    ) - 56usize];
};
impl Default for rocprofiler_callback_tracing_memory_copy_data_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_callback_tracing_memory_allocation_data_t {
    pub size: u64,
    pub start_timestamp: rocprofiler_timestamp_t,
    pub end_timestamp: rocprofiler_timestamp_t,
    pub agent_id: rocprofiler_agent_id_t,
    pub address: rocprofiler_address_t,
    pub allocation_size: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_callback_tracing_memory_allocation_data_t"]
        [::core::mem::size_of::<rocprofiler_callback_tracing_memory_allocation_data_t>() - 48usize];
    ["Alignment of rocprofiler_callback_tracing_memory_allocation_data_t"]
        [::core::mem::align_of::<rocprofiler_callback_tracing_memory_allocation_data_t>() - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_memory_allocation_data_t::size"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_memory_allocation_data_t,
        size
    ) - 0usize];
    ["Offset of field: rocprofiler_callback_tracing_memory_allocation_data_t::start_timestamp"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_memory_allocation_data_t,
        start_timestamp
    )
        - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_memory_allocation_data_t::end_timestamp"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_memory_allocation_data_t,
        end_timestamp
    )
        - 16usize];
    ["Offset of field: rocprofiler_callback_tracing_memory_allocation_data_t::agent_id"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_memory_allocation_data_t,
        agent_id
    )
        - 24usize];
    ["Offset of field: rocprofiler_callback_tracing_memory_allocation_data_t::address"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_memory_allocation_data_t,
        address
    )
        - 32usize];
    ["Offset of field: rocprofiler_callback_tracing_memory_allocation_data_t::allocation_size"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_memory_allocation_data_t,
        allocation_size
    )
        - 40usize];
};
impl Default for rocprofiler_callback_tracing_memory_allocation_data_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_callback_tracing_scratch_memory_data_t {
    pub size: u64,
    pub agent_id: rocprofiler_agent_id_t,
    pub queue_id: rocprofiler_queue_id_t,
    pub flags: rocprofiler_scratch_alloc_flag_t,
    pub args_kind: hsa_amd_tool_event_kind_t,
    pub args: rocprofiler_scratch_memory_args_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_callback_tracing_scratch_memory_data_t"]
        [::core::mem::size_of::<rocprofiler_callback_tracing_scratch_memory_data_t>() - 56usize];
    ["Alignment of rocprofiler_callback_tracing_scratch_memory_data_t"]
        [::core::mem::align_of::<rocprofiler_callback_tracing_scratch_memory_data_t>() - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_scratch_memory_data_t::size"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_scratch_memory_data_t,
        size
    ) - 0usize];
    ["Offset of field: rocprofiler_callback_tracing_scratch_memory_data_t::agent_id"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_scratch_memory_data_t,
        agent_id
    ) - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_scratch_memory_data_t::queue_id"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_scratch_memory_data_t,
        queue_id
    ) - 16usize];
    ["Offset of field: rocprofiler_callback_tracing_scratch_memory_data_t::flags"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_scratch_memory_data_t,
        flags
    ) - 24usize];
    ["Offset of field: rocprofiler_callback_tracing_scratch_memory_data_t::args_kind"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_scratch_memory_data_t,
        args_kind
    ) - 28usize];
    ["Offset of field: rocprofiler_callback_tracing_scratch_memory_data_t::args"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_scratch_memory_data_t,
        args
    ) - 32usize];
};
impl Default for rocprofiler_callback_tracing_scratch_memory_data_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_callback_tracing_runtime_initialization_data_t {
    pub size: u64,
    pub version: u64,
    pub instance: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_callback_tracing_runtime_initialization_data_t"][::core::mem::size_of::<
        rocprofiler_callback_tracing_runtime_initialization_data_t,
    >() - 24usize];
    ["Alignment of rocprofiler_callback_tracing_runtime_initialization_data_t"]
        [::core::mem::align_of::<rocprofiler_callback_tracing_runtime_initialization_data_t>()
            - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_runtime_initialization_data_t::size"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_runtime_initialization_data_t,
        size
    )
        - 0usize];
    ["Offset of field: rocprofiler_callback_tracing_runtime_initialization_data_t::version"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_runtime_initialization_data_t,
        version
    )
        - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_runtime_initialization_data_t::instance"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_runtime_initialization_data_t,
        instance
    )
        - 16usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_callback_tracing_hip_stream_data_t {
    pub size: u64,
    pub stream_id: rocprofiler_stream_id_t,
    pub stream_value: rocprofiler_address_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_callback_tracing_hip_stream_data_t"]
        [::core::mem::size_of::<rocprofiler_callback_tracing_hip_stream_data_t>() - 24usize];
    ["Alignment of rocprofiler_callback_tracing_hip_stream_data_t"]
        [::core::mem::align_of::<rocprofiler_callback_tracing_hip_stream_data_t>() - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_hip_stream_data_t::size"]
        [::core::mem::offset_of!(rocprofiler_callback_tracing_hip_stream_data_t, size) - 0usize];
    ["Offset of field: rocprofiler_callback_tracing_hip_stream_data_t::stream_id"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_hip_stream_data_t,
        stream_id
    ) - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_hip_stream_data_t::stream_value"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_hip_stream_data_t,
        stream_value
    ) - 16usize];
};
impl Default for rocprofiler_callback_tracing_hip_stream_data_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_counter_info_v0_t {
    pub id: rocprofiler_counter_id_t,
    pub name: *const ::core::ffi::c_char,
    pub description: *const ::core::ffi::c_char,
    pub block: *const ::core::ffi::c_char,
    pub expression: *const ::core::ffi::c_char,
    pub _bitfield_1: __BindgenBitfieldUnit<[u8; 1usize]>,
    pub __bindgen_padding_0: [u8; 7usize],
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_counter_info_v0_t"]
        [::core::mem::size_of::<rocprofiler_counter_info_v0_t>() - 48usize];
    ["Alignment of rocprofiler_counter_info_v0_t"]
        [::core::mem::align_of::<rocprofiler_counter_info_v0_t>() - 8usize];
    ["Offset of field: rocprofiler_counter_info_v0_t::id"]
        [::core::mem::offset_of!(rocprofiler_counter_info_v0_t, id) - 0usize];
    ["Offset of field: rocprofiler_counter_info_v0_t::name"]
        [::core::mem::offset_of!(rocprofiler_counter_info_v0_t, name) - 8usize];
    ["Offset of field: rocprofiler_counter_info_v0_t::description"]
        [::core::mem::offset_of!(rocprofiler_counter_info_v0_t, description) - 16usize];
    ["Offset of field: rocprofiler_counter_info_v0_t::block"]
        [::core::mem::offset_of!(rocprofiler_counter_info_v0_t, block) - 24usize];
    ["Offset of field: rocprofiler_counter_info_v0_t::expression"]
        [::core::mem::offset_of!(rocprofiler_counter_info_v0_t, expression) - 32usize];
};
impl Default for rocprofiler_counter_info_v0_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
impl rocprofiler_counter_info_v0_t {
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn is_constant(&self) -> u8 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<0usize, 1u8>() as u8) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_is_constant(&mut self, val: u8) {
        unsafe {
            let val: u8 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<0usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn is_constant_raw(this: *const Self) -> u8 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 1usize]>>::raw_get_const::<0usize, 1u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u8,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_is_constant_raw(this: *mut Self, val: u8) {
        unsafe {
            let val: u8 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 1usize]>>::raw_set_const::<0usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn is_derived(&self) -> u8 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<1usize, 1u8>() as u8) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_is_derived(&mut self, val: u8) {
        unsafe {
            let val: u8 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<1usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn is_derived_raw(this: *const Self) -> u8 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 1usize]>>::raw_get_const::<1usize, 1u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u8,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_is_derived_raw(this: *mut Self, val: u8) {
        unsafe {
            let val: u8 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 1usize]>>::raw_set_const::<1usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn new_bitfield_1(is_constant: u8, is_derived: u8) -> __BindgenBitfieldUnit<[u8; 1usize]> {
        let mut __bindgen_bitfield_unit: __BindgenBitfieldUnit<[u8; 1usize]> = Default::default();
        __bindgen_bitfield_unit.set_const::<0usize, 1u8>({
            let is_constant: u8 = unsafe { ::core::mem::transmute(is_constant) };
            is_constant as u64
        });
        __bindgen_bitfield_unit.set_const::<1usize, 1u8>({
            let is_derived: u8 = unsafe { ::core::mem::transmute(is_derived) };
            is_derived as u64
        });
        __bindgen_bitfield_unit
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_counter_dimension_info_t {
    pub size: u64,
    pub dimension_name: *const ::core::ffi::c_char,
    pub index: usize,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_counter_dimension_info_t"]
        [::core::mem::size_of::<rocprofiler_counter_dimension_info_t>() - 24usize];
    ["Alignment of rocprofiler_counter_dimension_info_t"]
        [::core::mem::align_of::<rocprofiler_counter_dimension_info_t>() - 8usize];
    ["Offset of field: rocprofiler_counter_dimension_info_t::size"]
        [::core::mem::offset_of!(rocprofiler_counter_dimension_info_t, size) - 0usize];
    ["Offset of field: rocprofiler_counter_dimension_info_t::dimension_name"]
        [::core::mem::offset_of!(rocprofiler_counter_dimension_info_t, dimension_name) - 8usize];
    ["Offset of field: rocprofiler_counter_dimension_info_t::index"]
        [::core::mem::offset_of!(rocprofiler_counter_dimension_info_t, index) - 16usize];
};
impl Default for rocprofiler_counter_dimension_info_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_counter_record_dimension_instance_info_t {
    pub size: u64,
    pub instance_id: rocprofiler_counter_instance_id_t,
    pub counter_id: u64,
    pub dimensions_count: u64,
    pub dimensions: *mut *const rocprofiler_counter_dimension_info_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_counter_record_dimension_instance_info_t"]
        [::core::mem::size_of::<rocprofiler_counter_record_dimension_instance_info_t>() - 40usize];
    ["Alignment of rocprofiler_counter_record_dimension_instance_info_t"]
        [::core::mem::align_of::<rocprofiler_counter_record_dimension_instance_info_t>() - 8usize];
    ["Offset of field: rocprofiler_counter_record_dimension_instance_info_t::size"][::core::mem::offset_of!(
        rocprofiler_counter_record_dimension_instance_info_t,
        size
    ) - 0usize];
    ["Offset of field: rocprofiler_counter_record_dimension_instance_info_t::instance_id"][::core::mem::offset_of!(
        rocprofiler_counter_record_dimension_instance_info_t,
        instance_id
    )
        - 8usize];
    ["Offset of field: rocprofiler_counter_record_dimension_instance_info_t::counter_id"][::core::mem::offset_of!(
        rocprofiler_counter_record_dimension_instance_info_t,
        counter_id
    )
        - 16usize];
    ["Offset of field: rocprofiler_counter_record_dimension_instance_info_t::dimensions_count"][::core::mem::offset_of!(
        rocprofiler_counter_record_dimension_instance_info_t,
        dimensions_count
    )
        - 24usize];
    ["Offset of field: rocprofiler_counter_record_dimension_instance_info_t::dimensions"][::core::mem::offset_of!(
        rocprofiler_counter_record_dimension_instance_info_t,
        dimensions
    )
        - 32usize];
};
impl Default for rocprofiler_counter_record_dimension_instance_info_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_counter_info_v1_t {
    pub size: u64,
    pub id: rocprofiler_counter_id_t,
    pub name: *const ::core::ffi::c_char,
    pub description: *const ::core::ffi::c_char,
    pub block: *const ::core::ffi::c_char,
    pub expression: *const ::core::ffi::c_char,
    pub _bitfield_1: __BindgenBitfieldUnit<[u8; 1usize]>,
    pub dimensions_count: u64,
    pub dimensions: *mut *const rocprofiler_counter_record_dimension_info_t,
    pub dimensions_instances_count: u64,
    pub dimensions_instances: *mut *const rocprofiler_counter_record_dimension_instance_info_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_counter_info_v1_t"]
        [::core::mem::size_of::<rocprofiler_counter_info_v1_t>() - 88usize];
    ["Alignment of rocprofiler_counter_info_v1_t"]
        [::core::mem::align_of::<rocprofiler_counter_info_v1_t>() - 8usize];
    ["Offset of field: rocprofiler_counter_info_v1_t::size"]
        [::core::mem::offset_of!(rocprofiler_counter_info_v1_t, size) - 0usize];
    ["Offset of field: rocprofiler_counter_info_v1_t::id"]
        [::core::mem::offset_of!(rocprofiler_counter_info_v1_t, id) - 8usize];
    ["Offset of field: rocprofiler_counter_info_v1_t::name"]
        [::core::mem::offset_of!(rocprofiler_counter_info_v1_t, name) - 16usize];
    ["Offset of field: rocprofiler_counter_info_v1_t::description"]
        [::core::mem::offset_of!(rocprofiler_counter_info_v1_t, description) - 24usize];
    ["Offset of field: rocprofiler_counter_info_v1_t::block"]
        [::core::mem::offset_of!(rocprofiler_counter_info_v1_t, block) - 32usize];
    ["Offset of field: rocprofiler_counter_info_v1_t::expression"]
        [::core::mem::offset_of!(rocprofiler_counter_info_v1_t, expression) - 40usize];
    ["Offset of field: rocprofiler_counter_info_v1_t::dimensions_count"]
        [::core::mem::offset_of!(rocprofiler_counter_info_v1_t, dimensions_count) - 56usize];
    ["Offset of field: rocprofiler_counter_info_v1_t::dimensions"]
        [::core::mem::offset_of!(rocprofiler_counter_info_v1_t, dimensions) - 64usize];
    ["Offset of field: rocprofiler_counter_info_v1_t::dimensions_instances_count"][::core::mem::offset_of!(
        rocprofiler_counter_info_v1_t,
        dimensions_instances_count
    ) - 72usize];
    ["Offset of field: rocprofiler_counter_info_v1_t::dimensions_instances"]
        [::core::mem::offset_of!(rocprofiler_counter_info_v1_t, dimensions_instances) - 80usize];
};
impl Default for rocprofiler_counter_info_v1_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
impl rocprofiler_counter_info_v1_t {
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn is_constant(&self) -> u8 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<0usize, 1u8>() as u8) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_is_constant(&mut self, val: u8) {
        unsafe {
            let val: u8 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<0usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn is_constant_raw(this: *const Self) -> u8 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 1usize]>>::raw_get_const::<0usize, 1u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u8,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_is_constant_raw(this: *mut Self, val: u8) {
        unsafe {
            let val: u8 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 1usize]>>::raw_set_const::<0usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn is_derived(&self) -> u8 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<1usize, 1u8>() as u8) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_is_derived(&mut self, val: u8) {
        unsafe {
            let val: u8 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<1usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn is_derived_raw(this: *const Self) -> u8 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 1usize]>>::raw_get_const::<1usize, 1u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u8,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_is_derived_raw(this: *mut Self, val: u8) {
        unsafe {
            let val: u8 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 1usize]>>::raw_set_const::<1usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn new_bitfield_1(is_constant: u8, is_derived: u8) -> __BindgenBitfieldUnit<[u8; 1usize]> {
        let mut __bindgen_bitfield_unit: __BindgenBitfieldUnit<[u8; 1usize]> = Default::default();
        __bindgen_bitfield_unit.set_const::<0usize, 1u8>({
            let is_constant: u8 = unsafe { ::core::mem::transmute(is_constant) };
            is_constant as u64
        });
        __bindgen_bitfield_unit.set_const::<1usize, 1u8>({
            let is_derived: u8 = unsafe { ::core::mem::transmute(is_derived) };
            is_derived as u64
        });
        __bindgen_bitfield_unit
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_dispatch_counting_service_data_t {
    pub size: u64,
    pub correlation_id: rocprofiler_async_correlation_id_t,
    pub start_timestamp: rocprofiler_timestamp_t,
    pub end_timestamp: rocprofiler_timestamp_t,
    pub dispatch_info: rocprofiler_kernel_dispatch_info_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_dispatch_counting_service_data_t"]
        [::core::mem::size_of::<rocprofiler_dispatch_counting_service_data_t>() - 168usize];
    ["Alignment of rocprofiler_dispatch_counting_service_data_t"]
        [::core::mem::align_of::<rocprofiler_dispatch_counting_service_data_t>() - 8usize];
    ["Offset of field: rocprofiler_dispatch_counting_service_data_t::size"]
        [::core::mem::offset_of!(rocprofiler_dispatch_counting_service_data_t, size) - 0usize];
    ["Offset of field: rocprofiler_dispatch_counting_service_data_t::correlation_id"][::core::mem::offset_of!(
        rocprofiler_dispatch_counting_service_data_t,
        correlation_id
    ) - 8usize];
    ["Offset of field: rocprofiler_dispatch_counting_service_data_t::start_timestamp"][::core::mem::offset_of!(
        rocprofiler_dispatch_counting_service_data_t,
        start_timestamp
    ) - 24usize];
    ["Offset of field: rocprofiler_dispatch_counting_service_data_t::end_timestamp"][::core::mem::offset_of!(
        rocprofiler_dispatch_counting_service_data_t,
        end_timestamp
    ) - 32usize];
    ["Offset of field: rocprofiler_dispatch_counting_service_data_t::dispatch_info"][::core::mem::offset_of!(
        rocprofiler_dispatch_counting_service_data_t,
        dispatch_info
    ) - 40usize];
};
impl Default for rocprofiler_dispatch_counting_service_data_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_dispatch_counting_service_record_t {
    pub size: u64,
    pub num_records: u64,
    pub correlation_id: rocprofiler_async_correlation_id_t,
    pub start_timestamp: rocprofiler_timestamp_t,
    pub end_timestamp: rocprofiler_timestamp_t,
    pub dispatch_info: rocprofiler_kernel_dispatch_info_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_dispatch_counting_service_record_t"]
        [::core::mem::size_of::<rocprofiler_dispatch_counting_service_record_t>() - 176usize];
    ["Alignment of rocprofiler_dispatch_counting_service_record_t"]
        [::core::mem::align_of::<rocprofiler_dispatch_counting_service_record_t>() - 8usize];
    ["Offset of field: rocprofiler_dispatch_counting_service_record_t::size"]
        [::core::mem::offset_of!(rocprofiler_dispatch_counting_service_record_t, size) - 0usize];
    ["Offset of field: rocprofiler_dispatch_counting_service_record_t::num_records"][::core::mem::offset_of!(
        rocprofiler_dispatch_counting_service_record_t,
        num_records
    ) - 8usize];
    ["Offset of field: rocprofiler_dispatch_counting_service_record_t::correlation_id"][::core::mem::offset_of!(
        rocprofiler_dispatch_counting_service_record_t,
        correlation_id
    )
        - 16usize];
    ["Offset of field: rocprofiler_dispatch_counting_service_record_t::start_timestamp"][::core::mem::offset_of!(
        rocprofiler_dispatch_counting_service_record_t,
        start_timestamp
    )
        - 32usize];
    ["Offset of field: rocprofiler_dispatch_counting_service_record_t::end_timestamp"][::core::mem::offset_of!(
        rocprofiler_dispatch_counting_service_record_t,
        end_timestamp
    ) - 40usize];
    ["Offset of field: rocprofiler_dispatch_counting_service_record_t::dispatch_info"][::core::mem::offset_of!(
        rocprofiler_dispatch_counting_service_record_t,
        dispatch_info
    ) - 48usize];
};
impl Default for rocprofiler_dispatch_counting_service_record_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_callback_thread_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_callback_thread_t"]
        [::core::mem::size_of::<rocprofiler_callback_thread_t>() - 8usize];
    ["Alignment of rocprofiler_callback_thread_t"]
        [::core::mem::align_of::<rocprofiler_callback_thread_t>() - 8usize];
    ["Offset of field: rocprofiler_callback_thread_t::handle"]
        [::core::mem::offset_of!(rocprofiler_callback_thread_t, handle) - 0usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_pc_sampling_configuration_t {
    pub size: u64,
    pub method: rocprofiler_pc_sampling_method_t,
    pub unit: rocprofiler_pc_sampling_unit_t,
    pub min_interval: usize,
    pub max_interval: usize,
    pub flags: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_pc_sampling_configuration_t"]
        [::core::mem::size_of::<rocprofiler_pc_sampling_configuration_t>() - 40usize];
    ["Alignment of rocprofiler_pc_sampling_configuration_t"]
        [::core::mem::align_of::<rocprofiler_pc_sampling_configuration_t>() - 8usize];
    ["Offset of field: rocprofiler_pc_sampling_configuration_t::size"]
        [::core::mem::offset_of!(rocprofiler_pc_sampling_configuration_t, size) - 0usize];
    ["Offset of field: rocprofiler_pc_sampling_configuration_t::method"]
        [::core::mem::offset_of!(rocprofiler_pc_sampling_configuration_t, method) - 8usize];
    ["Offset of field: rocprofiler_pc_sampling_configuration_t::unit"]
        [::core::mem::offset_of!(rocprofiler_pc_sampling_configuration_t, unit) - 12usize];
    ["Offset of field: rocprofiler_pc_sampling_configuration_t::min_interval"]
        [::core::mem::offset_of!(rocprofiler_pc_sampling_configuration_t, min_interval) - 16usize];
    ["Offset of field: rocprofiler_pc_sampling_configuration_t::max_interval"]
        [::core::mem::offset_of!(rocprofiler_pc_sampling_configuration_t, max_interval) - 24usize];
    ["Offset of field: rocprofiler_pc_sampling_configuration_t::flags"]
        [::core::mem::offset_of!(rocprofiler_pc_sampling_configuration_t, flags) - 32usize];
};
impl Default for rocprofiler_pc_sampling_configuration_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_pc_sampling_hw_id_v0_t {
    pub _bindgen_align: [u64; 0],
    pub _bitfield_1: __BindgenBitfieldUnit<[u8; 8usize]>,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_pc_sampling_hw_id_v0_t"]
        [::core::mem::size_of::<rocprofiler_pc_sampling_hw_id_v0_t>() - 8usize];
    ["Alignment of rocprofiler_pc_sampling_hw_id_v0_t"]
        [::core::mem::align_of::<rocprofiler_pc_sampling_hw_id_v0_t>() - 8usize];
};
impl rocprofiler_pc_sampling_hw_id_v0_t {
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn chiplet(&self) -> u64 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<0usize, 6u8>() as u64) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_chiplet(&mut self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<0usize, 6u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn chiplet_raw(this: *const Self) -> u64 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 8usize]>>::raw_get_const::<0usize, 6u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_chiplet_raw(this: *mut Self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 8usize]>>::raw_set_const::<0usize, 6u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn wave_id(&self) -> u64 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<6usize, 7u8>() as u64) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_wave_id(&mut self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<6usize, 7u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn wave_id_raw(this: *const Self) -> u64 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 8usize]>>::raw_get_const::<6usize, 7u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_wave_id_raw(this: *mut Self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 8usize]>>::raw_set_const::<6usize, 7u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn simd_id(&self) -> u64 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<13usize, 2u8>() as u64) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_simd_id(&mut self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<13usize, 2u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn simd_id_raw(this: *const Self) -> u64 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 8usize]>>::raw_get_const::<
                13usize,
                2u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_simd_id_raw(this: *mut Self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 8usize]>>::raw_set_const::<13usize, 2u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn pipe_id(&self) -> u64 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<15usize, 4u8>() as u64) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_pipe_id(&mut self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<15usize, 4u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn pipe_id_raw(this: *const Self) -> u64 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 8usize]>>::raw_get_const::<
                15usize,
                4u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_pipe_id_raw(this: *mut Self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 8usize]>>::raw_set_const::<15usize, 4u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn cu_or_wgp_id(&self) -> u64 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<19usize, 4u8>() as u64) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_cu_or_wgp_id(&mut self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<19usize, 4u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn cu_or_wgp_id_raw(this: *const Self) -> u64 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 8usize]>>::raw_get_const::<
                19usize,
                4u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_cu_or_wgp_id_raw(this: *mut Self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 8usize]>>::raw_set_const::<19usize, 4u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn shader_array_id(&self) -> u64 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<23usize, 1u8>() as u64) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_shader_array_id(&mut self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<23usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn shader_array_id_raw(this: *const Self) -> u64 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 8usize]>>::raw_get_const::<
                23usize,
                1u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_shader_array_id_raw(this: *mut Self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 8usize]>>::raw_set_const::<23usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn shader_engine_id(&self) -> u64 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<24usize, 5u8>() as u64) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_shader_engine_id(&mut self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<24usize, 5u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn shader_engine_id_raw(this: *const Self) -> u64 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 8usize]>>::raw_get_const::<
                24usize,
                5u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_shader_engine_id_raw(this: *mut Self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 8usize]>>::raw_set_const::<24usize, 5u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn workgroup_id(&self) -> u64 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<29usize, 7u8>() as u64) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_workgroup_id(&mut self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<29usize, 7u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn workgroup_id_raw(this: *const Self) -> u64 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 8usize]>>::raw_get_const::<
                29usize,
                7u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_workgroup_id_raw(this: *mut Self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 8usize]>>::raw_set_const::<29usize, 7u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn vm_id(&self) -> u64 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<36usize, 6u8>() as u64) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_vm_id(&mut self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<36usize, 6u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn vm_id_raw(this: *const Self) -> u64 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 8usize]>>::raw_get_const::<
                36usize,
                6u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_vm_id_raw(this: *mut Self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 8usize]>>::raw_set_const::<36usize, 6u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn queue_id(&self) -> u64 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<42usize, 4u8>() as u64) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_queue_id(&mut self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<42usize, 4u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn queue_id_raw(this: *const Self) -> u64 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 8usize]>>::raw_get_const::<
                42usize,
                4u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_queue_id_raw(this: *mut Self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 8usize]>>::raw_set_const::<42usize, 4u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn microengine_id(&self) -> u64 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<46usize, 2u8>() as u64) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_microengine_id(&mut self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<46usize, 2u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn microengine_id_raw(this: *const Self) -> u64 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 8usize]>>::raw_get_const::<
                46usize,
                2u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_microengine_id_raw(this: *mut Self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 8usize]>>::raw_set_const::<46usize, 2u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn reserved0(&self) -> u64 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<48usize, 16u8>() as u64) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_reserved0(&mut self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<48usize, 16u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn reserved0_raw(this: *const Self) -> u64 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 8usize]>>::raw_get_const::<
                48usize,
                16u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_reserved0_raw(this: *mut Self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 8usize]>>::raw_set_const::<48usize, 16u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn new_bitfield_1(
        chiplet: u64,
        wave_id: u64,
        simd_id: u64,
        pipe_id: u64,
        cu_or_wgp_id: u64,
        shader_array_id: u64,
        shader_engine_id: u64,
        workgroup_id: u64,
        vm_id: u64,
        queue_id: u64,
        microengine_id: u64,
        reserved0: u64,
    ) -> __BindgenBitfieldUnit<[u8; 8usize]> {
        let mut __bindgen_bitfield_unit: __BindgenBitfieldUnit<[u8; 8usize]> = Default::default();
        __bindgen_bitfield_unit.set_const::<0usize, 6u8>({
            let chiplet: u64 = unsafe { ::core::mem::transmute(chiplet) };
            chiplet as u64
        });
        __bindgen_bitfield_unit.set_const::<6usize, 7u8>({
            let wave_id: u64 = unsafe { ::core::mem::transmute(wave_id) };
            wave_id as u64
        });
        __bindgen_bitfield_unit.set_const::<13usize, 2u8>({
            let simd_id: u64 = unsafe { ::core::mem::transmute(simd_id) };
            simd_id as u64
        });
        __bindgen_bitfield_unit.set_const::<15usize, 4u8>({
            let pipe_id: u64 = unsafe { ::core::mem::transmute(pipe_id) };
            pipe_id as u64
        });
        __bindgen_bitfield_unit.set_const::<19usize, 4u8>({
            let cu_or_wgp_id: u64 = unsafe { ::core::mem::transmute(cu_or_wgp_id) };
            cu_or_wgp_id as u64
        });
        __bindgen_bitfield_unit.set_const::<23usize, 1u8>({
            let shader_array_id: u64 = unsafe { ::core::mem::transmute(shader_array_id) };
            shader_array_id as u64
        });
        __bindgen_bitfield_unit.set_const::<24usize, 5u8>({
            let shader_engine_id: u64 = unsafe { ::core::mem::transmute(shader_engine_id) };
            shader_engine_id as u64
        });
        __bindgen_bitfield_unit.set_const::<29usize, 7u8>({
            let workgroup_id: u64 = unsafe { ::core::mem::transmute(workgroup_id) };
            workgroup_id as u64
        });
        __bindgen_bitfield_unit.set_const::<36usize, 6u8>({
            let vm_id: u64 = unsafe { ::core::mem::transmute(vm_id) };
            vm_id as u64
        });
        __bindgen_bitfield_unit.set_const::<42usize, 4u8>({
            let queue_id: u64 = unsafe { ::core::mem::transmute(queue_id) };
            queue_id as u64
        });
        __bindgen_bitfield_unit.set_const::<46usize, 2u8>({
            let microengine_id: u64 = unsafe { ::core::mem::transmute(microengine_id) };
            microengine_id as u64
        });
        __bindgen_bitfield_unit.set_const::<48usize, 16u8>({
            let reserved0: u64 = unsafe { ::core::mem::transmute(reserved0) };
            reserved0 as u64
        });
        __bindgen_bitfield_unit
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_pc_t {
    pub code_object_id: u64,
    pub code_object_offset: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_pc_t"][::core::mem::size_of::<rocprofiler_pc_t>() - 16usize];
    ["Alignment of rocprofiler_pc_t"][::core::mem::align_of::<rocprofiler_pc_t>() - 8usize];
    ["Offset of field: rocprofiler_pc_t::code_object_id"]
        [::core::mem::offset_of!(rocprofiler_pc_t, code_object_id) - 0usize];
    ["Offset of field: rocprofiler_pc_t::code_object_offset"]
        [::core::mem::offset_of!(rocprofiler_pc_t, code_object_offset) - 8usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_pc_sampling_record_host_trap_v0_t {
    pub size: u64,
    pub hw_id: rocprofiler_pc_sampling_hw_id_v0_t,
    pub pc: rocprofiler_pc_t,
    pub exec_mask: u64,
    pub timestamp: u64,
    pub dispatch_id: u64,
    pub correlation_id: rocprofiler_async_correlation_id_t,
    pub workgroup_id: rocprofiler_dim3_t,
    pub _bitfield_1: __BindgenBitfieldUnit<[u8; 4usize]>,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_pc_sampling_record_host_trap_v0_t"]
        [::core::mem::size_of::<rocprofiler_pc_sampling_record_host_trap_v0_t>() - 88usize];
    ["Alignment of rocprofiler_pc_sampling_record_host_trap_v0_t"]
        [::core::mem::align_of::<rocprofiler_pc_sampling_record_host_trap_v0_t>() - 8usize];
    ["Offset of field: rocprofiler_pc_sampling_record_host_trap_v0_t::size"]
        [::core::mem::offset_of!(rocprofiler_pc_sampling_record_host_trap_v0_t, size) - 0usize];
    ["Offset of field: rocprofiler_pc_sampling_record_host_trap_v0_t::hw_id"]
        [::core::mem::offset_of!(rocprofiler_pc_sampling_record_host_trap_v0_t, hw_id) - 8usize];
    ["Offset of field: rocprofiler_pc_sampling_record_host_trap_v0_t::pc"]
        [::core::mem::offset_of!(rocprofiler_pc_sampling_record_host_trap_v0_t, pc) - 16usize];
    ["Offset of field: rocprofiler_pc_sampling_record_host_trap_v0_t::exec_mask"][::core::mem::offset_of!(
        rocprofiler_pc_sampling_record_host_trap_v0_t,
        exec_mask
    ) - 32usize];
    ["Offset of field: rocprofiler_pc_sampling_record_host_trap_v0_t::timestamp"][::core::mem::offset_of!(
        rocprofiler_pc_sampling_record_host_trap_v0_t,
        timestamp
    ) - 40usize];
    ["Offset of field: rocprofiler_pc_sampling_record_host_trap_v0_t::dispatch_id"][::core::mem::offset_of!(
        rocprofiler_pc_sampling_record_host_trap_v0_t,
        dispatch_id
    ) - 48usize];
    ["Offset of field: rocprofiler_pc_sampling_record_host_trap_v0_t::correlation_id"][::core::mem::offset_of!(
        rocprofiler_pc_sampling_record_host_trap_v0_t,
        correlation_id
    ) - 56usize];
    ["Offset of field: rocprofiler_pc_sampling_record_host_trap_v0_t::workgroup_id"][::core::mem::offset_of!(
        rocprofiler_pc_sampling_record_host_trap_v0_t,
        workgroup_id
    ) - 72usize];
};
impl Default for rocprofiler_pc_sampling_record_host_trap_v0_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
impl rocprofiler_pc_sampling_record_host_trap_v0_t {
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn wave_in_group(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<0usize, 8u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_wave_in_group(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<0usize, 8u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn wave_in_group_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<0usize, 8u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u32,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_wave_in_group_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<0usize, 8u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn reserved0(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<8usize, 24u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_reserved0(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<8usize, 24u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn reserved0_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                8usize,
                24u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_reserved0_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<8usize, 24u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn new_bitfield_1(
        wave_in_group: u32,
        reserved0: u32,
    ) -> __BindgenBitfieldUnit<[u8; 4usize]> {
        let mut __bindgen_bitfield_unit: __BindgenBitfieldUnit<[u8; 4usize]> = Default::default();
        __bindgen_bitfield_unit.set_const::<0usize, 8u8>({
            let wave_in_group: u32 = unsafe { ::core::mem::transmute(wave_in_group) };
            wave_in_group as u64
        });
        __bindgen_bitfield_unit.set_const::<8usize, 24u8>({
            let reserved0: u32 = unsafe { ::core::mem::transmute(reserved0) };
            reserved0 as u64
        });
        __bindgen_bitfield_unit
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_pc_sampling_record_stochastic_header_t {
    pub _bitfield_1: __BindgenBitfieldUnit<[u8; 1usize]>,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_pc_sampling_record_stochastic_header_t"]
        [::core::mem::size_of::<rocprofiler_pc_sampling_record_stochastic_header_t>() - 1usize];
    ["Alignment of rocprofiler_pc_sampling_record_stochastic_header_t"]
        [::core::mem::align_of::<rocprofiler_pc_sampling_record_stochastic_header_t>() - 1usize];
};
impl rocprofiler_pc_sampling_record_stochastic_header_t {
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn has_memory_counter(&self) -> u8 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<0usize, 1u8>() as u8) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_has_memory_counter(&mut self, val: u8) {
        unsafe {
            let val: u8 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<0usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn has_memory_counter_raw(this: *const Self) -> u8 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 1usize]>>::raw_get_const::<0usize, 1u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u8,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_has_memory_counter_raw(this: *mut Self, val: u8) {
        unsafe {
            let val: u8 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 1usize]>>::raw_set_const::<0usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn reserved_type(&self) -> u8 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<1usize, 7u8>() as u8) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_reserved_type(&mut self, val: u8) {
        unsafe {
            let val: u8 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<1usize, 7u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn reserved_type_raw(this: *const Self) -> u8 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 1usize]>>::raw_get_const::<1usize, 7u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u8,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_reserved_type_raw(this: *mut Self, val: u8) {
        unsafe {
            let val: u8 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 1usize]>>::raw_set_const::<1usize, 7u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn new_bitfield_1(
        has_memory_counter: u8,
        reserved_type: u8,
    ) -> __BindgenBitfieldUnit<[u8; 1usize]> {
        let mut __bindgen_bitfield_unit: __BindgenBitfieldUnit<[u8; 1usize]> = Default::default();
        __bindgen_bitfield_unit.set_const::<0usize, 1u8>({
            let has_memory_counter: u8 = unsafe { ::core::mem::transmute(has_memory_counter) };
            has_memory_counter as u64
        });
        __bindgen_bitfield_unit.set_const::<1usize, 7u8>({
            let reserved_type: u8 = unsafe { ::core::mem::transmute(reserved_type) };
            reserved_type as u64
        });
        __bindgen_bitfield_unit
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_pc_sampling_snapshot_v0_t {
    pub _bindgen_align: [u32; 0],
    pub _bitfield_1: __BindgenBitfieldUnit<[u8; 4usize]>,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_pc_sampling_snapshot_v0_t"]
        [::core::mem::size_of::<rocprofiler_pc_sampling_snapshot_v0_t>() - 4usize];
    ["Alignment of rocprofiler_pc_sampling_snapshot_v0_t"]
        [::core::mem::align_of::<rocprofiler_pc_sampling_snapshot_v0_t>() - 4usize];
};
impl rocprofiler_pc_sampling_snapshot_v0_t {
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn reason_not_issued(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<0usize, 4u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_reason_not_issued(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<0usize, 4u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn reason_not_issued_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<0usize, 4u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u32,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_reason_not_issued_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<0usize, 4u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn reserved0(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<4usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_reserved0(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<4usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn reserved0_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<4usize, 1u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u32,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_reserved0_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<4usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn arb_state_issue_valu(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<5usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_arb_state_issue_valu(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<5usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn arb_state_issue_valu_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<5usize, 1u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u32,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_arb_state_issue_valu_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<5usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn arb_state_issue_matrix(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<6usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_arb_state_issue_matrix(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<6usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn arb_state_issue_matrix_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<6usize, 1u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u32,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_arb_state_issue_matrix_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<6usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn arb_state_issue_lds(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<7usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_arb_state_issue_lds(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<7usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn arb_state_issue_lds_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<7usize, 1u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u32,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_arb_state_issue_lds_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<7usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn arb_state_issue_lds_direct(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<8usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_arb_state_issue_lds_direct(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<8usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn arb_state_issue_lds_direct_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<8usize, 1u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u32,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_arb_state_issue_lds_direct_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<8usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn arb_state_issue_scalar(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<9usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_arb_state_issue_scalar(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<9usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn arb_state_issue_scalar_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<9usize, 1u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u32,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_arb_state_issue_scalar_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<9usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn arb_state_issue_vmem_tex(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<10usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_arb_state_issue_vmem_tex(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<10usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn arb_state_issue_vmem_tex_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                10usize,
                1u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_arb_state_issue_vmem_tex_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<10usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn arb_state_issue_flat(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<11usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_arb_state_issue_flat(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<11usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn arb_state_issue_flat_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                11usize,
                1u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_arb_state_issue_flat_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<11usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn arb_state_issue_exp(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<12usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_arb_state_issue_exp(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<12usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn arb_state_issue_exp_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                12usize,
                1u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_arb_state_issue_exp_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<12usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn arb_state_issue_misc(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<13usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_arb_state_issue_misc(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<13usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn arb_state_issue_misc_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                13usize,
                1u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_arb_state_issue_misc_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<13usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn arb_state_issue_brmsg(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<14usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_arb_state_issue_brmsg(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<14usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn arb_state_issue_brmsg_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                14usize,
                1u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_arb_state_issue_brmsg_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<14usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn arb_state_issue_reserved(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<15usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_arb_state_issue_reserved(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<15usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn arb_state_issue_reserved_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                15usize,
                1u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_arb_state_issue_reserved_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<15usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn arb_state_stall_valu(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<16usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_arb_state_stall_valu(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<16usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn arb_state_stall_valu_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                16usize,
                1u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_arb_state_stall_valu_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<16usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn arb_state_stall_matrix(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<17usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_arb_state_stall_matrix(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<17usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn arb_state_stall_matrix_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                17usize,
                1u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_arb_state_stall_matrix_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<17usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn arb_state_stall_lds(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<18usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_arb_state_stall_lds(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<18usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn arb_state_stall_lds_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                18usize,
                1u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_arb_state_stall_lds_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<18usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn arb_state_stall_lds_direct(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<19usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_arb_state_stall_lds_direct(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<19usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn arb_state_stall_lds_direct_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                19usize,
                1u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_arb_state_stall_lds_direct_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<19usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn arb_state_stall_scalar(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<20usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_arb_state_stall_scalar(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<20usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn arb_state_stall_scalar_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                20usize,
                1u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_arb_state_stall_scalar_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<20usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn arb_state_stall_vmem_tex(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<21usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_arb_state_stall_vmem_tex(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<21usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn arb_state_stall_vmem_tex_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                21usize,
                1u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_arb_state_stall_vmem_tex_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<21usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn arb_state_stall_flat(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<22usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_arb_state_stall_flat(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<22usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn arb_state_stall_flat_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                22usize,
                1u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_arb_state_stall_flat_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<22usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn arb_state_stall_exp(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<23usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_arb_state_stall_exp(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<23usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn arb_state_stall_exp_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                23usize,
                1u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_arb_state_stall_exp_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<23usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn arb_state_stall_misc(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<24usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_arb_state_stall_misc(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<24usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn arb_state_stall_misc_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                24usize,
                1u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_arb_state_stall_misc_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<24usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn arb_state_stall_brmsg(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<25usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_arb_state_stall_brmsg(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<25usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn arb_state_stall_brmsg_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                25usize,
                1u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_arb_state_stall_brmsg_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<25usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn arb_state_state_reserved(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<26usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_arb_state_state_reserved(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<26usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn arb_state_state_reserved_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                26usize,
                1u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_arb_state_state_reserved_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<26usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn dual_issue_valu(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<27usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_dual_issue_valu(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<27usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn dual_issue_valu_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                27usize,
                1u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_dual_issue_valu_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<27usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn reserved1(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<28usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_reserved1(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<28usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn reserved1_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                28usize,
                1u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_reserved1_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<28usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn reserved2(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<29usize, 3u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_reserved2(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<29usize, 3u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn reserved2_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                29usize,
                3u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_reserved2_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<29usize, 3u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn new_bitfield_1(
        reason_not_issued: u32,
        reserved0: u32,
        arb_state_issue_valu: u32,
        arb_state_issue_matrix: u32,
        arb_state_issue_lds: u32,
        arb_state_issue_lds_direct: u32,
        arb_state_issue_scalar: u32,
        arb_state_issue_vmem_tex: u32,
        arb_state_issue_flat: u32,
        arb_state_issue_exp: u32,
        arb_state_issue_misc: u32,
        arb_state_issue_brmsg: u32,
        arb_state_issue_reserved: u32,
        arb_state_stall_valu: u32,
        arb_state_stall_matrix: u32,
        arb_state_stall_lds: u32,
        arb_state_stall_lds_direct: u32,
        arb_state_stall_scalar: u32,
        arb_state_stall_vmem_tex: u32,
        arb_state_stall_flat: u32,
        arb_state_stall_exp: u32,
        arb_state_stall_misc: u32,
        arb_state_stall_brmsg: u32,
        arb_state_state_reserved: u32,
        dual_issue_valu: u32,
        reserved1: u32,
        reserved2: u32,
    ) -> __BindgenBitfieldUnit<[u8; 4usize]> {
        let mut __bindgen_bitfield_unit: __BindgenBitfieldUnit<[u8; 4usize]> = Default::default();
        __bindgen_bitfield_unit.set_const::<0usize, 4u8>({
            let reason_not_issued: u32 = unsafe { ::core::mem::transmute(reason_not_issued) };
            reason_not_issued as u64
        });
        __bindgen_bitfield_unit.set_const::<4usize, 1u8>({
            let reserved0: u32 = unsafe { ::core::mem::transmute(reserved0) };
            reserved0 as u64
        });
        __bindgen_bitfield_unit.set_const::<5usize, 1u8>({
            let arb_state_issue_valu: u32 = unsafe { ::core::mem::transmute(arb_state_issue_valu) };
            arb_state_issue_valu as u64
        });
        __bindgen_bitfield_unit.set_const::<6usize, 1u8>({
            let arb_state_issue_matrix: u32 =
                unsafe { ::core::mem::transmute(arb_state_issue_matrix) };
            arb_state_issue_matrix as u64
        });
        __bindgen_bitfield_unit.set_const::<7usize, 1u8>({
            let arb_state_issue_lds: u32 = unsafe { ::core::mem::transmute(arb_state_issue_lds) };
            arb_state_issue_lds as u64
        });
        __bindgen_bitfield_unit.set_const::<8usize, 1u8>({
            let arb_state_issue_lds_direct: u32 =
                unsafe { ::core::mem::transmute(arb_state_issue_lds_direct) };
            arb_state_issue_lds_direct as u64
        });
        __bindgen_bitfield_unit.set_const::<9usize, 1u8>({
            let arb_state_issue_scalar: u32 =
                unsafe { ::core::mem::transmute(arb_state_issue_scalar) };
            arb_state_issue_scalar as u64
        });
        __bindgen_bitfield_unit.set_const::<10usize, 1u8>({
            let arb_state_issue_vmem_tex: u32 =
                unsafe { ::core::mem::transmute(arb_state_issue_vmem_tex) };
            arb_state_issue_vmem_tex as u64
        });
        __bindgen_bitfield_unit.set_const::<11usize, 1u8>({
            let arb_state_issue_flat: u32 = unsafe { ::core::mem::transmute(arb_state_issue_flat) };
            arb_state_issue_flat as u64
        });
        __bindgen_bitfield_unit.set_const::<12usize, 1u8>({
            let arb_state_issue_exp: u32 = unsafe { ::core::mem::transmute(arb_state_issue_exp) };
            arb_state_issue_exp as u64
        });
        __bindgen_bitfield_unit.set_const::<13usize, 1u8>({
            let arb_state_issue_misc: u32 = unsafe { ::core::mem::transmute(arb_state_issue_misc) };
            arb_state_issue_misc as u64
        });
        __bindgen_bitfield_unit.set_const::<14usize, 1u8>({
            let arb_state_issue_brmsg: u32 =
                unsafe { ::core::mem::transmute(arb_state_issue_brmsg) };
            arb_state_issue_brmsg as u64
        });
        __bindgen_bitfield_unit.set_const::<15usize, 1u8>({
            let arb_state_issue_reserved: u32 =
                unsafe { ::core::mem::transmute(arb_state_issue_reserved) };
            arb_state_issue_reserved as u64
        });
        __bindgen_bitfield_unit.set_const::<16usize, 1u8>({
            let arb_state_stall_valu: u32 = unsafe { ::core::mem::transmute(arb_state_stall_valu) };
            arb_state_stall_valu as u64
        });
        __bindgen_bitfield_unit.set_const::<17usize, 1u8>({
            let arb_state_stall_matrix: u32 =
                unsafe { ::core::mem::transmute(arb_state_stall_matrix) };
            arb_state_stall_matrix as u64
        });
        __bindgen_bitfield_unit.set_const::<18usize, 1u8>({
            let arb_state_stall_lds: u32 = unsafe { ::core::mem::transmute(arb_state_stall_lds) };
            arb_state_stall_lds as u64
        });
        __bindgen_bitfield_unit.set_const::<19usize, 1u8>({
            let arb_state_stall_lds_direct: u32 =
                unsafe { ::core::mem::transmute(arb_state_stall_lds_direct) };
            arb_state_stall_lds_direct as u64
        });
        __bindgen_bitfield_unit.set_const::<20usize, 1u8>({
            let arb_state_stall_scalar: u32 =
                unsafe { ::core::mem::transmute(arb_state_stall_scalar) };
            arb_state_stall_scalar as u64
        });
        __bindgen_bitfield_unit.set_const::<21usize, 1u8>({
            let arb_state_stall_vmem_tex: u32 =
                unsafe { ::core::mem::transmute(arb_state_stall_vmem_tex) };
            arb_state_stall_vmem_tex as u64
        });
        __bindgen_bitfield_unit.set_const::<22usize, 1u8>({
            let arb_state_stall_flat: u32 = unsafe { ::core::mem::transmute(arb_state_stall_flat) };
            arb_state_stall_flat as u64
        });
        __bindgen_bitfield_unit.set_const::<23usize, 1u8>({
            let arb_state_stall_exp: u32 = unsafe { ::core::mem::transmute(arb_state_stall_exp) };
            arb_state_stall_exp as u64
        });
        __bindgen_bitfield_unit.set_const::<24usize, 1u8>({
            let arb_state_stall_misc: u32 = unsafe { ::core::mem::transmute(arb_state_stall_misc) };
            arb_state_stall_misc as u64
        });
        __bindgen_bitfield_unit.set_const::<25usize, 1u8>({
            let arb_state_stall_brmsg: u32 =
                unsafe { ::core::mem::transmute(arb_state_stall_brmsg) };
            arb_state_stall_brmsg as u64
        });
        __bindgen_bitfield_unit.set_const::<26usize, 1u8>({
            let arb_state_state_reserved: u32 =
                unsafe { ::core::mem::transmute(arb_state_state_reserved) };
            arb_state_state_reserved as u64
        });
        __bindgen_bitfield_unit.set_const::<27usize, 1u8>({
            let dual_issue_valu: u32 = unsafe { ::core::mem::transmute(dual_issue_valu) };
            dual_issue_valu as u64
        });
        __bindgen_bitfield_unit.set_const::<28usize, 1u8>({
            let reserved1: u32 = unsafe { ::core::mem::transmute(reserved1) };
            reserved1 as u64
        });
        __bindgen_bitfield_unit.set_const::<29usize, 3u8>({
            let reserved2: u32 = unsafe { ::core::mem::transmute(reserved2) };
            reserved2 as u64
        });
        __bindgen_bitfield_unit
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_pc_sampling_memory_counters_t {
    pub _bindgen_align: [u32; 0],
    pub _bitfield_1: __BindgenBitfieldUnit<[u8; 4usize]>,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_pc_sampling_memory_counters_t"]
        [::core::mem::size_of::<rocprofiler_pc_sampling_memory_counters_t>() - 4usize];
    ["Alignment of rocprofiler_pc_sampling_memory_counters_t"]
        [::core::mem::align_of::<rocprofiler_pc_sampling_memory_counters_t>() - 4usize];
};
impl rocprofiler_pc_sampling_memory_counters_t {
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn load_cnt(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<0usize, 6u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_load_cnt(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<0usize, 6u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn load_cnt_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<0usize, 6u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u32,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_load_cnt_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<0usize, 6u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn store_cnt(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<6usize, 6u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_store_cnt(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<6usize, 6u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn store_cnt_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<6usize, 6u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u32,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_store_cnt_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<6usize, 6u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn bvh_cnt(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<12usize, 3u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_bvh_cnt(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<12usize, 3u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn bvh_cnt_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                12usize,
                3u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_bvh_cnt_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<12usize, 3u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn sample_cnt(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<15usize, 6u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_sample_cnt(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<15usize, 6u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn sample_cnt_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                15usize,
                6u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_sample_cnt_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<15usize, 6u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn ds_cnt(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<21usize, 6u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_ds_cnt(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<21usize, 6u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn ds_cnt_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                21usize,
                6u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_ds_cnt_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<21usize, 6u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn km_cnt(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<27usize, 5u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_km_cnt(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<27usize, 5u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn km_cnt_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                27usize,
                5u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_km_cnt_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<27usize, 5u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn new_bitfield_1(
        load_cnt: u32,
        store_cnt: u32,
        bvh_cnt: u32,
        sample_cnt: u32,
        ds_cnt: u32,
        km_cnt: u32,
    ) -> __BindgenBitfieldUnit<[u8; 4usize]> {
        let mut __bindgen_bitfield_unit: __BindgenBitfieldUnit<[u8; 4usize]> = Default::default();
        __bindgen_bitfield_unit.set_const::<0usize, 6u8>({
            let load_cnt: u32 = unsafe { ::core::mem::transmute(load_cnt) };
            load_cnt as u64
        });
        __bindgen_bitfield_unit.set_const::<6usize, 6u8>({
            let store_cnt: u32 = unsafe { ::core::mem::transmute(store_cnt) };
            store_cnt as u64
        });
        __bindgen_bitfield_unit.set_const::<12usize, 3u8>({
            let bvh_cnt: u32 = unsafe { ::core::mem::transmute(bvh_cnt) };
            bvh_cnt as u64
        });
        __bindgen_bitfield_unit.set_const::<15usize, 6u8>({
            let sample_cnt: u32 = unsafe { ::core::mem::transmute(sample_cnt) };
            sample_cnt as u64
        });
        __bindgen_bitfield_unit.set_const::<21usize, 6u8>({
            let ds_cnt: u32 = unsafe { ::core::mem::transmute(ds_cnt) };
            ds_cnt as u64
        });
        __bindgen_bitfield_unit.set_const::<27usize, 5u8>({
            let km_cnt: u32 = unsafe { ::core::mem::transmute(km_cnt) };
            km_cnt as u64
        });
        __bindgen_bitfield_unit
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_pc_sampling_record_stochastic_v0_t {
    pub size: u64,
    pub flags: rocprofiler_pc_sampling_record_stochastic_header_t,
    pub wave_in_group: u8,
    pub _bitfield_1: __BindgenBitfieldUnit<[u8; 1usize]>,
    pub hw_id: rocprofiler_pc_sampling_hw_id_v0_t,
    pub pc: rocprofiler_pc_t,
    pub exec_mask: u64,
    pub workgroup_id: rocprofiler_dim3_t,
    pub wave_count: u32,
    pub timestamp: u64,
    pub dispatch_id: u64,
    pub correlation_id: rocprofiler_async_correlation_id_t,
    pub snapshot: rocprofiler_pc_sampling_snapshot_v0_t,
    pub memory_counters: rocprofiler_pc_sampling_memory_counters_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_pc_sampling_record_stochastic_v0_t"]
        [::core::mem::size_of::<rocprofiler_pc_sampling_record_stochastic_v0_t>() - 104usize];
    ["Alignment of rocprofiler_pc_sampling_record_stochastic_v0_t"]
        [::core::mem::align_of::<rocprofiler_pc_sampling_record_stochastic_v0_t>() - 8usize];
    ["Offset of field: rocprofiler_pc_sampling_record_stochastic_v0_t::size"]
        [::core::mem::offset_of!(rocprofiler_pc_sampling_record_stochastic_v0_t, size) - 0usize];
    ["Offset of field: rocprofiler_pc_sampling_record_stochastic_v0_t::flags"]
        [::core::mem::offset_of!(rocprofiler_pc_sampling_record_stochastic_v0_t, flags) - 8usize];
    ["Offset of field: rocprofiler_pc_sampling_record_stochastic_v0_t::wave_in_group"][::core::mem::offset_of!(
        rocprofiler_pc_sampling_record_stochastic_v0_t,
        wave_in_group
    ) - 9usize];
    ["Offset of field: rocprofiler_pc_sampling_record_stochastic_v0_t::hw_id"]
        [::core::mem::offset_of!(rocprofiler_pc_sampling_record_stochastic_v0_t, hw_id) - 16usize];
    ["Offset of field: rocprofiler_pc_sampling_record_stochastic_v0_t::pc"]
        [::core::mem::offset_of!(rocprofiler_pc_sampling_record_stochastic_v0_t, pc) - 24usize];
    ["Offset of field: rocprofiler_pc_sampling_record_stochastic_v0_t::exec_mask"][::core::mem::offset_of!(
        rocprofiler_pc_sampling_record_stochastic_v0_t,
        exec_mask
    ) - 40usize];
    ["Offset of field: rocprofiler_pc_sampling_record_stochastic_v0_t::workgroup_id"][::core::mem::offset_of!(
        rocprofiler_pc_sampling_record_stochastic_v0_t,
        workgroup_id
    ) - 48usize];
    ["Offset of field: rocprofiler_pc_sampling_record_stochastic_v0_t::wave_count"][::core::mem::offset_of!(
        rocprofiler_pc_sampling_record_stochastic_v0_t,
        wave_count
    ) - 60usize];
    ["Offset of field: rocprofiler_pc_sampling_record_stochastic_v0_t::timestamp"][::core::mem::offset_of!(
        rocprofiler_pc_sampling_record_stochastic_v0_t,
        timestamp
    ) - 64usize];
    ["Offset of field: rocprofiler_pc_sampling_record_stochastic_v0_t::dispatch_id"][::core::mem::offset_of!(
        rocprofiler_pc_sampling_record_stochastic_v0_t,
        dispatch_id
    ) - 72usize];
    ["Offset of field: rocprofiler_pc_sampling_record_stochastic_v0_t::correlation_id"][::core::mem::offset_of!(
        rocprofiler_pc_sampling_record_stochastic_v0_t,
        correlation_id
    )
        - 80usize];
    ["Offset of field: rocprofiler_pc_sampling_record_stochastic_v0_t::snapshot"][::core::mem::offset_of!(
        rocprofiler_pc_sampling_record_stochastic_v0_t,
        snapshot
    ) - 96usize];
    ["Offset of field: rocprofiler_pc_sampling_record_stochastic_v0_t::memory_counters"][::core::mem::offset_of!(
        rocprofiler_pc_sampling_record_stochastic_v0_t,
        memory_counters
    )
        - 100usize];
};
impl Default for rocprofiler_pc_sampling_record_stochastic_v0_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
impl rocprofiler_pc_sampling_record_stochastic_v0_t {
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn wave_issued(&self) -> u8 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<0usize, 1u8>() as u8) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_wave_issued(&mut self, val: u8) {
        unsafe {
            let val: u8 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<0usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn wave_issued_raw(this: *const Self) -> u8 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 1usize]>>::raw_get_const::<0usize, 1u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u8,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_wave_issued_raw(this: *mut Self, val: u8) {
        unsafe {
            let val: u8 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 1usize]>>::raw_set_const::<0usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn inst_type(&self) -> u8 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<1usize, 5u8>() as u8) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_inst_type(&mut self, val: u8) {
        unsafe {
            let val: u8 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<1usize, 5u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn inst_type_raw(this: *const Self) -> u8 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 1usize]>>::raw_get_const::<1usize, 5u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u8,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_inst_type_raw(this: *mut Self, val: u8) {
        unsafe {
            let val: u8 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 1usize]>>::raw_set_const::<1usize, 5u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn reserved(&self) -> u8 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<6usize, 2u8>() as u8) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_reserved(&mut self, val: u8) {
        unsafe {
            let val: u8 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<6usize, 2u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn reserved_raw(this: *const Self) -> u8 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 1usize]>>::raw_get_const::<6usize, 2u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u8,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_reserved_raw(this: *mut Self, val: u8) {
        unsafe {
            let val: u8 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 1usize]>>::raw_set_const::<6usize, 2u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn new_bitfield_1(
        wave_issued: u8,
        inst_type: u8,
        reserved: u8,
    ) -> __BindgenBitfieldUnit<[u8; 1usize]> {
        let mut __bindgen_bitfield_unit: __BindgenBitfieldUnit<[u8; 1usize]> = Default::default();
        __bindgen_bitfield_unit.set_const::<0usize, 1u8>({
            let wave_issued: u8 = unsafe { ::core::mem::transmute(wave_issued) };
            wave_issued as u64
        });
        __bindgen_bitfield_unit.set_const::<1usize, 5u8>({
            let inst_type: u8 = unsafe { ::core::mem::transmute(inst_type) };
            inst_type as u64
        });
        __bindgen_bitfield_unit.set_const::<6usize, 2u8>({
            let reserved: u8 = unsafe { ::core::mem::transmute(reserved) };
            reserved as u64
        });
        __bindgen_bitfield_unit
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_pc_sampling_record_invalid_t {
    pub size: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_pc_sampling_record_invalid_t"]
        [::core::mem::size_of::<rocprofiler_pc_sampling_record_invalid_t>() - 8usize];
    ["Alignment of rocprofiler_pc_sampling_record_invalid_t"]
        [::core::mem::align_of::<rocprofiler_pc_sampling_record_invalid_t>() - 8usize];
    ["Offset of field: rocprofiler_pc_sampling_record_invalid_t::size"]
        [::core::mem::offset_of!(rocprofiler_pc_sampling_record_invalid_t, size) - 0usize];
};
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_client_id_t {
    pub size: usize,
    pub name: *const ::core::ffi::c_char,
    pub handle: u32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_client_id_t"]
        [::core::mem::size_of::<rocprofiler_client_id_t>() - 24usize];
    ["Alignment of rocprofiler_client_id_t"]
        [::core::mem::align_of::<rocprofiler_client_id_t>() - 8usize];
    ["Offset of field: rocprofiler_client_id_t::size"]
        [::core::mem::offset_of!(rocprofiler_client_id_t, size) - 0usize];
    ["Offset of field: rocprofiler_client_id_t::name"]
        [::core::mem::offset_of!(rocprofiler_client_id_t, name) - 8usize];
    ["Offset of field: rocprofiler_client_id_t::handle"]
        [::core::mem::offset_of!(rocprofiler_client_id_t, handle) - 16usize];
};
impl Default for rocprofiler_client_id_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
pub type rocprofiler_client_detach_t =
    ::core::option::Option<unsafe extern "C-unwind" fn(arg1: rocprofiler_client_id_t)>;
pub type rocprofiler_tool_attach_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: rocprofiler_client_detach_t,
        arg2: *mut rocprofiler_context_id_t,
        arg3: u64,
        arg4: *mut ::core::ffi::c_void,
    ) -> ::core::ffi::c_int,
>;
pub type rocprofiler_tool_detach_t =
    ::core::option::Option<unsafe extern "C-unwind" fn(arg1: *mut ::core::ffi::c_void)>;
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_tool_configure_attach_result_t {
    pub size: usize,
    pub tool_attach: rocprofiler_tool_attach_t,
    pub tool_detach: rocprofiler_tool_detach_t,
    pub tool_data: *mut ::core::ffi::c_void,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_tool_configure_attach_result_t"]
        [::core::mem::size_of::<rocprofiler_tool_configure_attach_result_t>() - 32usize];
    ["Alignment of rocprofiler_tool_configure_attach_result_t"]
        [::core::mem::align_of::<rocprofiler_tool_configure_attach_result_t>() - 8usize];
    ["Offset of field: rocprofiler_tool_configure_attach_result_t::size"]
        [::core::mem::offset_of!(rocprofiler_tool_configure_attach_result_t, size) - 0usize];
    ["Offset of field: rocprofiler_tool_configure_attach_result_t::tool_attach"]
        [::core::mem::offset_of!(rocprofiler_tool_configure_attach_result_t, tool_attach) - 8usize];
    ["Offset of field: rocprofiler_tool_configure_attach_result_t::tool_detach"][::core::mem::offset_of!(
        rocprofiler_tool_configure_attach_result_t,
        tool_detach
    ) - 16usize];
    ["Offset of field: rocprofiler_tool_configure_attach_result_t::tool_data"]
        [::core::mem::offset_of!(rocprofiler_tool_configure_attach_result_t, tool_data) - 24usize];
};
impl Default for rocprofiler_tool_configure_attach_result_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
pub type rocprofiler_client_finalize_t =
    ::core::option::Option<unsafe extern "C-unwind" fn(arg1: rocprofiler_client_id_t)>;
pub type rocprofiler_tool_initialize_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: rocprofiler_client_finalize_t,
        arg2: *mut ::core::ffi::c_void,
    ) -> ::core::ffi::c_int,
>;
pub type rocprofiler_tool_finalize_t =
    ::core::option::Option<unsafe extern "C-unwind" fn(arg1: *mut ::core::ffi::c_void)>;
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_tool_configure_result_t {
    pub size: usize,
    pub initialize: rocprofiler_tool_initialize_t,
    pub finalize: rocprofiler_tool_finalize_t,
    pub tool_data: *mut ::core::ffi::c_void,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_tool_configure_result_t"]
        [::core::mem::size_of::<rocprofiler_tool_configure_result_t>() - 32usize];
    ["Alignment of rocprofiler_tool_configure_result_t"]
        [::core::mem::align_of::<rocprofiler_tool_configure_result_t>() - 8usize];
    ["Offset of field: rocprofiler_tool_configure_result_t::size"]
        [::core::mem::offset_of!(rocprofiler_tool_configure_result_t, size) - 0usize];
    ["Offset of field: rocprofiler_tool_configure_result_t::initialize"]
        [::core::mem::offset_of!(rocprofiler_tool_configure_result_t, initialize) - 8usize];
    ["Offset of field: rocprofiler_tool_configure_result_t::finalize"]
        [::core::mem::offset_of!(rocprofiler_tool_configure_result_t, finalize) - 16usize];
    ["Offset of field: rocprofiler_tool_configure_result_t::tool_data"]
        [::core::mem::offset_of!(rocprofiler_tool_configure_result_t, tool_data) - 24usize];
};
impl Default for rocprofiler_tool_configure_result_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_thread_trace_parameter_t {
    pub type_: rocprofiler_thread_trace_parameter_type_t,
    pub __bindgen_anon_1: rocprofiler_thread_trace_parameter_t__bindgen_ty_1,
    pub _bitfield_1: __BindgenBitfieldUnit<[u8; 1usize]>,
    pub __bindgen_padding_0: [u8; 7usize],
}
#[repr(C)]
#[derive(Copy, Clone)]
pub union rocprofiler_thread_trace_parameter_t__bindgen_ty_1 {
    pub value: u64,
    pub counter_id: rocprofiler_counter_id_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_thread_trace_parameter_t__bindgen_ty_1"]
        [::core::mem::size_of::<rocprofiler_thread_trace_parameter_t__bindgen_ty_1>() - 8usize];
    ["Alignment of rocprofiler_thread_trace_parameter_t__bindgen_ty_1"]
        [::core::mem::align_of::<rocprofiler_thread_trace_parameter_t__bindgen_ty_1>() - 8usize];
    ["Offset of field: rocprofiler_thread_trace_parameter_t__bindgen_ty_1::value"][::core::mem::offset_of!(
        rocprofiler_thread_trace_parameter_t__bindgen_ty_1,
        value
    ) - 0usize];
    ["Offset of field: rocprofiler_thread_trace_parameter_t__bindgen_ty_1::counter_id"][::core::mem::offset_of!(
        rocprofiler_thread_trace_parameter_t__bindgen_ty_1,
        counter_id
    ) - 0usize];
};
impl Default for rocprofiler_thread_trace_parameter_t__bindgen_ty_1 {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_thread_trace_parameter_t"]
        [::core::mem::size_of::<rocprofiler_thread_trace_parameter_t>() - 24usize];
    ["Alignment of rocprofiler_thread_trace_parameter_t"]
        [::core::mem::align_of::<rocprofiler_thread_trace_parameter_t>() - 8usize];
    ["Offset of field: rocprofiler_thread_trace_parameter_t::type_"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_parameter_t, type_) - 0usize];
};
impl Default for rocprofiler_thread_trace_parameter_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
impl rocprofiler_thread_trace_parameter_t {
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn simd_mask(&self) -> u64 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<0usize, 4u8>() as u64) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_simd_mask(&mut self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<0usize, 4u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn simd_mask_raw(this: *const Self) -> u64 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 1usize]>>::raw_get_const::<0usize, 4u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_simd_mask_raw(this: *mut Self, val: u64) {
        unsafe {
            let val: u64 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 1usize]>>::raw_set_const::<0usize, 4u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn new_bitfield_1(simd_mask: u64) -> __BindgenBitfieldUnit<[u8; 1usize]> {
        let mut __bindgen_bitfield_unit: __BindgenBitfieldUnit<[u8; 1usize]> = Default::default();
        __bindgen_bitfield_unit.set_const::<0usize, 4u8>({
            let simd_mask: u64 = unsafe { ::core::mem::transmute(simd_mask) };
            simd_mask as u64
        });
        __bindgen_bitfield_unit
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_thread_trace_decoder_pc_t {
    pub addr: usize,
    pub marker_id: usize,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_thread_trace_decoder_pc_t"]
        [::core::mem::size_of::<rocprofiler_thread_trace_decoder_pc_t>() - 16usize];
    ["Alignment of rocprofiler_thread_trace_decoder_pc_t"]
        [::core::mem::align_of::<rocprofiler_thread_trace_decoder_pc_t>() - 8usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_pc_t::addr"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_pc_t, addr) - 0usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_pc_t::marker_id"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_pc_t, marker_id) - 8usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_thread_trace_decoder_perfevent_t {
    pub time: i64,
    pub events0: u16,
    pub events1: u16,
    pub events2: u16,
    pub events3: u16,
    pub CU: u8,
    pub bank: u8,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_thread_trace_decoder_perfevent_t"]
        [::core::mem::size_of::<rocprofiler_thread_trace_decoder_perfevent_t>() - 24usize];
    ["Alignment of rocprofiler_thread_trace_decoder_perfevent_t"]
        [::core::mem::align_of::<rocprofiler_thread_trace_decoder_perfevent_t>() - 8usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_perfevent_t::time"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_perfevent_t, time) - 0usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_perfevent_t::events0"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_perfevent_t, events0) - 8usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_perfevent_t::events1"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_perfevent_t, events1) - 10usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_perfevent_t::events2"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_perfevent_t, events2) - 12usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_perfevent_t::events3"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_perfevent_t, events3) - 14usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_perfevent_t::CU"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_perfevent_t, CU) - 16usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_perfevent_t::bank"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_perfevent_t, bank) - 17usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_thread_trace_decoder_occupancy_t {
    pub pc: rocprofiler_thread_trace_decoder_pc_t,
    pub time: u64,
    pub reserved: u8,
    pub cu: u8,
    pub simd: u8,
    pub slot: u8,
    pub _bitfield_1: __BindgenBitfieldUnit<[u8; 4usize]>,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_thread_trace_decoder_occupancy_t"]
        [::core::mem::size_of::<rocprofiler_thread_trace_decoder_occupancy_t>() - 32usize];
    ["Alignment of rocprofiler_thread_trace_decoder_occupancy_t"]
        [::core::mem::align_of::<rocprofiler_thread_trace_decoder_occupancy_t>() - 8usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_occupancy_t::pc"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_occupancy_t, pc) - 0usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_occupancy_t::time"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_occupancy_t, time) - 16usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_occupancy_t::reserved"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_occupancy_t, reserved) - 24usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_occupancy_t::cu"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_occupancy_t, cu) - 25usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_occupancy_t::simd"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_occupancy_t, simd) - 26usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_occupancy_t::slot"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_occupancy_t, slot) - 27usize];
};
impl rocprofiler_thread_trace_decoder_occupancy_t {
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn start(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<0usize, 1u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_start(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<0usize, 1u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn start_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<0usize, 1u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u32,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_start_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<0usize, 1u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn _rsvd(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<1usize, 31u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set__rsvd(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<1usize, 31u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn _rsvd_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                1usize,
                31u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set__rsvd_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<1usize, 31u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn new_bitfield_1(start: u32, _rsvd: u32) -> __BindgenBitfieldUnit<[u8; 4usize]> {
        let mut __bindgen_bitfield_unit: __BindgenBitfieldUnit<[u8; 4usize]> = Default::default();
        __bindgen_bitfield_unit.set_const::<0usize, 1u8>({
            let start: u32 = unsafe { ::core::mem::transmute(start) };
            start as u64
        });
        __bindgen_bitfield_unit.set_const::<1usize, 31u8>({
            let _rsvd: u32 = unsafe { ::core::mem::transmute(_rsvd) };
            _rsvd as u64
        });
        __bindgen_bitfield_unit
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_thread_trace_decoder_wave_state_t {
    pub type_: i32,
    pub duration: i32,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_thread_trace_decoder_wave_state_t"]
        [::core::mem::size_of::<rocprofiler_thread_trace_decoder_wave_state_t>() - 8usize];
    ["Alignment of rocprofiler_thread_trace_decoder_wave_state_t"]
        [::core::mem::align_of::<rocprofiler_thread_trace_decoder_wave_state_t>() - 4usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_wave_state_t::type_"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_wave_state_t, type_) - 0usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_wave_state_t::duration"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_wave_state_t, duration) - 4usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_thread_trace_decoder_inst_t {
    pub _bitfield_1: __BindgenBitfieldUnit<[u8; 4usize]>,
    pub duration: i32,
    pub time: i64,
    pub pc: rocprofiler_thread_trace_decoder_pc_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_thread_trace_decoder_inst_t"]
        [::core::mem::size_of::<rocprofiler_thread_trace_decoder_inst_t>() - 32usize];
    ["Alignment of rocprofiler_thread_trace_decoder_inst_t"]
        [::core::mem::align_of::<rocprofiler_thread_trace_decoder_inst_t>() - 8usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_inst_t::duration"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_inst_t, duration) - 4usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_inst_t::time"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_inst_t, time) - 8usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_inst_t::pc"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_inst_t, pc) - 16usize];
};
impl rocprofiler_thread_trace_decoder_inst_t {
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn category(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<0usize, 8u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_category(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<0usize, 8u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn category_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(
                <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<0usize, 8u8>(
                    ::core::ptr::addr_of!((*this)._bitfield_1),
                ) as u32,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_category_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<0usize, 8u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn stall(&self) -> u32 {
        unsafe { ::core::mem::transmute(self._bitfield_1.get_const::<8usize, 24u8>() as u32) }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn set_stall(&mut self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            self._bitfield_1.set_const::<8usize, 24u8>(val as u64)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn stall_raw(this: *const Self) -> u32 {
        unsafe {
            ::core::mem::transmute(<__BindgenBitfieldUnit<[u8; 4usize]>>::raw_get_const::<
                8usize,
                24u8,
            >(::core::ptr::addr_of!((*this)._bitfield_1)) as u32)
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub unsafe fn set_stall_raw(this: *mut Self, val: u32) {
        unsafe {
            let val: u32 = ::core::mem::transmute(val);
            <__BindgenBitfieldUnit<[u8; 4usize]>>::raw_set_const::<8usize, 24u8>(
                ::core::ptr::addr_of_mut!((*this)._bitfield_1),
                val as u64,
            )
        }
    }
    #[inline]
    #[allow(unnecessary_transmutes)]
    pub fn new_bitfield_1(category: u32, stall: u32) -> __BindgenBitfieldUnit<[u8; 4usize]> {
        let mut __bindgen_bitfield_unit: __BindgenBitfieldUnit<[u8; 4usize]> = Default::default();
        __bindgen_bitfield_unit.set_const::<0usize, 8u8>({
            let category: u32 = unsafe { ::core::mem::transmute(category) };
            category as u64
        });
        __bindgen_bitfield_unit.set_const::<8usize, 24u8>({
            let stall: u32 = unsafe { ::core::mem::transmute(stall) };
            stall as u64
        });
        __bindgen_bitfield_unit
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_thread_trace_decoder_wave_t {
    pub cu: u8,
    pub simd: u8,
    pub wave_id: u8,
    pub contexts: u8,
    pub _rsvd1: u32,
    pub _rsvd2: u32,
    pub _rsvd3: u32,
    pub begin_time: i64,
    pub end_time: i64,
    pub timeline_size: usize,
    pub instructions_size: usize,
    pub timeline_array: *mut rocprofiler_thread_trace_decoder_wave_state_t,
    pub instructions_array: *mut rocprofiler_thread_trace_decoder_inst_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_thread_trace_decoder_wave_t"]
        [::core::mem::size_of::<rocprofiler_thread_trace_decoder_wave_t>() - 64usize];
    ["Alignment of rocprofiler_thread_trace_decoder_wave_t"]
        [::core::mem::align_of::<rocprofiler_thread_trace_decoder_wave_t>() - 8usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_wave_t::cu"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_wave_t, cu) - 0usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_wave_t::simd"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_wave_t, simd) - 1usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_wave_t::wave_id"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_wave_t, wave_id) - 2usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_wave_t::contexts"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_wave_t, contexts) - 3usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_wave_t::_rsvd1"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_wave_t, _rsvd1) - 4usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_wave_t::_rsvd2"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_wave_t, _rsvd2) - 8usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_wave_t::_rsvd3"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_wave_t, _rsvd3) - 12usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_wave_t::begin_time"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_wave_t, begin_time) - 16usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_wave_t::end_time"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_wave_t, end_time) - 24usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_wave_t::timeline_size"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_wave_t, timeline_size) - 32usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_wave_t::instructions_size"][::core::mem::offset_of!(
        rocprofiler_thread_trace_decoder_wave_t,
        instructions_size
    ) - 40usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_wave_t::timeline_array"][::core::mem::offset_of!(
        rocprofiler_thread_trace_decoder_wave_t,
        timeline_array
    ) - 48usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_wave_t::instructions_array"][::core::mem::offset_of!(
        rocprofiler_thread_trace_decoder_wave_t,
        instructions_array
    ) - 56usize];
};
impl Default for rocprofiler_thread_trace_decoder_wave_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_thread_trace_decoder_id_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_thread_trace_decoder_id_t"]
        [::core::mem::size_of::<rocprofiler_thread_trace_decoder_id_t>() - 8usize];
    ["Alignment of rocprofiler_thread_trace_decoder_id_t"]
        [::core::mem::align_of::<rocprofiler_thread_trace_decoder_id_t>() - 8usize];
    ["Offset of field: rocprofiler_thread_trace_decoder_id_t::handle"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_decoder_id_t, handle) - 0usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_graph_exec_id_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_graph_exec_id_t"]
        [::core::mem::size_of::<rocprofiler_graph_exec_id_t>() - 8usize];
    ["Alignment of rocprofiler_graph_exec_id_t"]
        [::core::mem::align_of::<rocprofiler_graph_exec_id_t>() - 8usize];
    ["Offset of field: rocprofiler_graph_exec_id_t::handle"]
        [::core::mem::offset_of!(rocprofiler_graph_exec_id_t, handle) - 0usize];
};
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_graph_node_id_t {
    pub handle: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_graph_node_id_t"]
        [::core::mem::size_of::<rocprofiler_graph_node_id_t>() - 8usize];
    ["Alignment of rocprofiler_graph_node_id_t"]
        [::core::mem::align_of::<rocprofiler_graph_node_id_t>() - 8usize];
    ["Offset of field: rocprofiler_graph_node_id_t::handle"]
        [::core::mem::offset_of!(rocprofiler_graph_node_id_t, handle) - 0usize];
};
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_callback_tracing_hip_graph_data_t {
    pub size: u64,
    pub graph_exec_id: rocprofiler_graph_exec_id_t,
    pub graph_exec_value: rocprofiler_address_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_callback_tracing_hip_graph_data_t"]
        [::core::mem::size_of::<rocprofiler_callback_tracing_hip_graph_data_t>() - 24usize];
    ["Alignment of rocprofiler_callback_tracing_hip_graph_data_t"]
        [::core::mem::align_of::<rocprofiler_callback_tracing_hip_graph_data_t>() - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_hip_graph_data_t::size"]
        [::core::mem::offset_of!(rocprofiler_callback_tracing_hip_graph_data_t, size) - 0usize];
    ["Offset of field: rocprofiler_callback_tracing_hip_graph_data_t::graph_exec_id"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_hip_graph_data_t,
        graph_exec_id
    ) - 8usize];
    ["Offset of field: rocprofiler_callback_tracing_hip_graph_data_t::graph_exec_value"][::core::mem::offset_of!(
        rocprofiler_callback_tracing_hip_graph_data_t,
        graph_exec_value
    )
        - 16usize];
};
impl Default for rocprofiler_callback_tracing_hip_graph_data_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_buffer_tracing_hip_graph_record_t {
    pub size: u64,
    pub kind: rocprofiler_buffer_tracing_kind_t,
    pub operation: rocprofiler_hip_graph_operation_t,
    pub correlation_id: rocprofiler_correlation_id_t,
    pub thread_id: rocprofiler_thread_id_t,
    pub start_timestamp: rocprofiler_timestamp_t,
    pub end_timestamp: rocprofiler_timestamp_t,
    pub agent_id: rocprofiler_agent_id_t,
    pub queue_id: rocprofiler_queue_id_t,
    pub graph_exec_id: rocprofiler_graph_exec_id_t,
    pub kernel_dispatch_count: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_buffer_tracing_hip_graph_record_t"]
        [::core::mem::size_of::<rocprofiler_buffer_tracing_hip_graph_record_t>() - 96usize];
    ["Alignment of rocprofiler_buffer_tracing_hip_graph_record_t"]
        [::core::mem::align_of::<rocprofiler_buffer_tracing_hip_graph_record_t>() - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_graph_record_t::size"]
        [::core::mem::offset_of!(rocprofiler_buffer_tracing_hip_graph_record_t, size) - 0usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_graph_record_t::kind"]
        [::core::mem::offset_of!(rocprofiler_buffer_tracing_hip_graph_record_t, kind) - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_graph_record_t::operation"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_graph_record_t,
        operation
    ) - 12usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_graph_record_t::correlation_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_graph_record_t,
        correlation_id
    ) - 16usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_graph_record_t::thread_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_graph_record_t,
        thread_id
    ) - 40usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_graph_record_t::start_timestamp"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_graph_record_t,
        start_timestamp
    )
        - 48usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_graph_record_t::end_timestamp"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_graph_record_t,
        end_timestamp
    ) - 56usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_graph_record_t::agent_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_graph_record_t,
        agent_id
    ) - 64usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_graph_record_t::queue_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_graph_record_t,
        queue_id
    ) - 72usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_graph_record_t::graph_exec_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_graph_record_t,
        graph_exec_id
    ) - 80usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_graph_record_t::kernel_dispatch_count"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_graph_record_t,
        kernel_dispatch_count
    )
        - 88usize];
};
impl Default for rocprofiler_buffer_tracing_hip_graph_record_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct rocprofiler_buffer_tracing_hip_event_record_t {
    pub size: u64,
    pub kind: rocprofiler_buffer_tracing_kind_t,
    pub operation: rocprofiler_hip_event_operation_t,
    pub correlation_id: rocprofiler_async_correlation_id_t,
    pub thread_id: rocprofiler_thread_id_t,
    pub start_timestamp: rocprofiler_timestamp_t,
    pub end_timestamp: rocprofiler_timestamp_t,
    pub agent_id: rocprofiler_agent_id_t,
    pub queue_id: rocprofiler_queue_id_t,
    pub hip_event_handle: u64,
    pub source_queue_id: rocprofiler_queue_id_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_buffer_tracing_hip_event_record_t"]
        [::core::mem::size_of::<rocprofiler_buffer_tracing_hip_event_record_t>() - 88usize];
    ["Alignment of rocprofiler_buffer_tracing_hip_event_record_t"]
        [::core::mem::align_of::<rocprofiler_buffer_tracing_hip_event_record_t>() - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_event_record_t::size"]
        [::core::mem::offset_of!(rocprofiler_buffer_tracing_hip_event_record_t, size) - 0usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_event_record_t::kind"]
        [::core::mem::offset_of!(rocprofiler_buffer_tracing_hip_event_record_t, kind) - 8usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_event_record_t::operation"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_event_record_t,
        operation
    ) - 12usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_event_record_t::correlation_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_event_record_t,
        correlation_id
    ) - 16usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_event_record_t::thread_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_event_record_t,
        thread_id
    ) - 32usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_event_record_t::start_timestamp"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_event_record_t,
        start_timestamp
    )
        - 40usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_event_record_t::end_timestamp"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_event_record_t,
        end_timestamp
    ) - 48usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_event_record_t::agent_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_event_record_t,
        agent_id
    ) - 56usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_event_record_t::queue_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_event_record_t,
        queue_id
    ) - 64usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_event_record_t::hip_event_handle"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_event_record_t,
        hip_event_handle
    )
        - 72usize];
    ["Offset of field: rocprofiler_buffer_tracing_hip_event_record_t::source_queue_id"][::core::mem::offset_of!(
        rocprofiler_buffer_tracing_hip_event_record_t,
        source_queue_id
    )
        - 80usize];
};
impl Default for rocprofiler_buffer_tracing_hip_event_record_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_thread_trace_shader_data_t {
    pub size: u64,
    pub data: *mut ::core::ffi::c_void,
    pub data_size: u64,
    pub shader_engine_id: i64,
    pub chunk_index: u64,
    pub read_offset: u64,
    pub agent: rocprofiler_agent_id_t,
    pub flags: rocprofiler_thread_trace_shader_data_flags_t,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_thread_trace_shader_data_t"]
        [::core::mem::size_of::<rocprofiler_thread_trace_shader_data_t>() - 64usize];
    ["Alignment of rocprofiler_thread_trace_shader_data_t"]
        [::core::mem::align_of::<rocprofiler_thread_trace_shader_data_t>() - 8usize];
    ["Offset of field: rocprofiler_thread_trace_shader_data_t::size"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_shader_data_t, size) - 0usize];
    ["Offset of field: rocprofiler_thread_trace_shader_data_t::data"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_shader_data_t, data) - 8usize];
    ["Offset of field: rocprofiler_thread_trace_shader_data_t::data_size"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_shader_data_t, data_size) - 16usize];
    ["Offset of field: rocprofiler_thread_trace_shader_data_t::shader_engine_id"][::core::mem::offset_of!(
        rocprofiler_thread_trace_shader_data_t,
        shader_engine_id
    ) - 24usize];
    ["Offset of field: rocprofiler_thread_trace_shader_data_t::chunk_index"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_shader_data_t, chunk_index) - 32usize];
    ["Offset of field: rocprofiler_thread_trace_shader_data_t::read_offset"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_shader_data_t, read_offset) - 40usize];
    ["Offset of field: rocprofiler_thread_trace_shader_data_t::agent"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_shader_data_t, agent) - 48usize];
    ["Offset of field: rocprofiler_thread_trace_shader_data_t::flags"]
        [::core::mem::offset_of!(rocprofiler_thread_trace_shader_data_t, flags) - 56usize];
};
impl Default for rocprofiler_thread_trace_shader_data_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Debug, Copy, Clone, PartialEq, Eq)]
pub struct rocprofiler_runtime_registration_info_t {
    pub size: u64,
    pub common_name: *const ::core::ffi::c_char,
    pub lib_version: u32,
    pub api_table_length: u64,
}
#[allow(clippy::unnecessary_operation, clippy::identity_op)]
const _: () = {
    ["Size of rocprofiler_runtime_registration_info_t"]
        [::core::mem::size_of::<rocprofiler_runtime_registration_info_t>() - 32usize];
    ["Alignment of rocprofiler_runtime_registration_info_t"]
        [::core::mem::align_of::<rocprofiler_runtime_registration_info_t>() - 8usize];
    ["Offset of field: rocprofiler_runtime_registration_info_t::size"]
        [::core::mem::offset_of!(rocprofiler_runtime_registration_info_t, size) - 0usize];
    ["Offset of field: rocprofiler_runtime_registration_info_t::common_name"]
        [::core::mem::offset_of!(rocprofiler_runtime_registration_info_t, common_name) - 8usize];
    ["Offset of field: rocprofiler_runtime_registration_info_t::lib_version"]
        [::core::mem::offset_of!(rocprofiler_runtime_registration_info_t, lib_version) - 16usize];
    ["Offset of field: rocprofiler_runtime_registration_info_t::api_table_length"][::core::mem::offset_of!(
        rocprofiler_runtime_registration_info_t,
        api_table_length
    ) - 24usize];
};
impl Default for rocprofiler_runtime_registration_info_t {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
pub type rocprofiler_device_counting_agent_cb_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: rocprofiler_context_id_t,
        arg2: rocprofiler_counter_config_id_t,
    ) -> rocprofiler_status_t,
>;
pub type rocprofiler_agent_set_profile_callback_t = rocprofiler_device_counting_agent_cb_t;
pub type rocprofiler_agent_t = rocprofiler_agent_v0_t;
pub type rocprofiler_available_counters_cb_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: rocprofiler_agent_id_t,
        arg2: *mut rocprofiler_counter_id_t,
        arg3: usize,
        arg4: *mut ::core::ffi::c_void,
    ) -> rocprofiler_status_t,
>;
pub type rocprofiler_available_dimensions_cb_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: rocprofiler_counter_id_t,
        arg2: *const rocprofiler_counter_record_dimension_info_t,
        arg3: usize,
        arg4: *mut ::core::ffi::c_void,
    ) -> rocprofiler_status_t,
>;
pub type rocprofiler_available_pc_sampling_configurations_cb_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: *const rocprofiler_pc_sampling_configuration_t,
        arg2: usize,
        arg3: *mut ::core::ffi::c_void,
    ) -> rocprofiler_status_t,
>;
pub type rocprofiler_buffer_tracing_cb_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: rocprofiler_context_id_t,
        arg2: rocprofiler_buffer_id_t,
        arg3: *mut *mut rocprofiler_record_header_t,
        arg4: usize,
        arg5: *mut ::core::ffi::c_void,
        arg6: u64,
    ),
>;
pub type rocprofiler_buffer_tracing_kind_cb_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: rocprofiler_buffer_tracing_kind_t,
        arg2: *mut ::core::ffi::c_void,
    ) -> ::core::ffi::c_int,
>;
pub type rocprofiler_buffer_tracing_kind_operation_cb_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: rocprofiler_buffer_tracing_kind_t,
        arg2: rocprofiler_tracing_operation_t,
        arg3: *mut ::core::ffi::c_void,
    ) -> ::core::ffi::c_int,
>;
pub type rocprofiler_buffer_tracing_operation_args_cb_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: rocprofiler_buffer_tracing_kind_t,
        arg2: rocprofiler_tracing_operation_t,
        arg3: u32,
        arg4: *const ::core::ffi::c_void,
        arg5: i32,
        arg6: *const ::core::ffi::c_char,
        arg7: *const ::core::ffi::c_char,
        arg8: *const ::core::ffi::c_char,
        arg9: *mut ::core::ffi::c_void,
    ) -> ::core::ffi::c_int,
>;
pub type rocprofiler_callback_tracing_cb_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: rocprofiler_callback_tracing_record_t,
        arg2: *mut rocprofiler_user_data_t,
        arg3: *mut ::core::ffi::c_void,
    ),
>;
pub type rocprofiler_callback_tracing_kind_cb_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: rocprofiler_callback_tracing_kind_t,
        arg2: *mut ::core::ffi::c_void,
    ) -> ::core::ffi::c_int,
>;
pub type rocprofiler_callback_tracing_kind_operation_cb_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: rocprofiler_callback_tracing_kind_t,
        arg2: rocprofiler_tracing_operation_t,
        arg3: *mut ::core::ffi::c_void,
    ) -> ::core::ffi::c_int,
>;
pub type rocprofiler_callback_tracing_operation_args_cb_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: rocprofiler_callback_tracing_kind_t,
        arg2: rocprofiler_tracing_operation_t,
        arg3: u32,
        arg4: *const ::core::ffi::c_void,
        arg5: i32,
        arg6: *const ::core::ffi::c_char,
        arg7: *const ::core::ffi::c_char,
        arg8: *const ::core::ffi::c_char,
        arg9: i32,
        arg10: *mut ::core::ffi::c_void,
    ) -> ::core::ffi::c_int,
>;
pub type rocprofiler_configure_attach_func_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: u32,
        arg2: *const ::core::ffi::c_char,
        arg3: u32,
        arg4: *mut rocprofiler_client_id_t,
    ) -> *mut rocprofiler_tool_configure_attach_result_t,
>;
pub type rocprofiler_configure_func_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: u32,
        arg2: *const ::core::ffi::c_char,
        arg3: u32,
        arg4: *mut rocprofiler_client_id_t,
    ) -> *mut rocprofiler_tool_configure_result_t,
>;
pub type rocprofiler_device_counting_service_cb_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: rocprofiler_context_id_t,
        arg2: rocprofiler_agent_id_t,
        arg3: rocprofiler_device_counting_agent_cb_t,
        arg4: *mut ::core::ffi::c_void,
    ),
>;
pub type rocprofiler_dispatch_counting_record_cb_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: rocprofiler_dispatch_counting_service_data_t,
        arg2: *mut rocprofiler_counter_record_t,
        arg3: usize,
        arg4: rocprofiler_user_data_t,
        arg5: *mut ::core::ffi::c_void,
    ),
>;
pub type rocprofiler_dispatch_counting_service_cb_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: rocprofiler_dispatch_counting_service_data_t,
        arg2: *mut rocprofiler_counter_config_id_t,
        arg3: *mut rocprofiler_user_data_t,
        arg4: *mut ::core::ffi::c_void,
    ),
>;
pub type rocprofiler_external_correlation_id_request_cb_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: rocprofiler_thread_id_t,
        arg2: rocprofiler_context_id_t,
        arg3: rocprofiler_external_correlation_id_request_kind_t,
        arg4: rocprofiler_tracing_operation_t,
        arg5: u64,
        arg6: *mut rocprofiler_user_data_t,
        arg7: *mut ::core::ffi::c_void,
    ) -> ::core::ffi::c_int,
>;
pub type rocprofiler_intercept_library_cb_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: rocprofiler_intercept_table_t,
        arg2: u64,
        arg3: u64,
        arg4: *mut *mut ::core::ffi::c_void,
        arg5: u64,
        arg6: *mut ::core::ffi::c_void,
    ),
>;
pub type rocprofiler_internal_thread_library_cb_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: rocprofiler_runtime_library_t,
        arg2: *mut ::core::ffi::c_void,
    ),
>;
pub type rocprofiler_profile_config_id_t = rocprofiler_counter_config_id_t;
pub type rocprofiler_query_available_agents_cb_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: rocprofiler_agent_version_t,
        arg2: *mut *const ::core::ffi::c_void,
        arg3: usize,
        arg4: *mut ::core::ffi::c_void,
    ) -> rocprofiler_status_t,
>;
pub type rocprofiler_record_counter_t = rocprofiler_counter_record_t;
pub type rocprofiler_record_dimension_info_t = rocprofiler_counter_record_dimension_info_t;
pub type rocprofiler_thread_trace_decoder_callback_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: rocprofiler_thread_trace_decoder_record_type_t,
        arg2: *mut ::core::ffi::c_void,
        arg3: u64,
        arg4: *mut ::core::ffi::c_void,
    ),
>;
pub type rocprofiler_thread_trace_dispatch_callback_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: rocprofiler_agent_id_t,
        arg2: rocprofiler_queue_id_t,
        arg3: rocprofiler_async_correlation_id_t,
        arg4: rocprofiler_kernel_id_t,
        arg5: rocprofiler_dispatch_id_t,
        arg6: *mut ::core::ffi::c_void,
        arg7: *mut rocprofiler_user_data_t,
    ) -> rocprofiler_thread_trace_control_flags_t,
>;
pub type rocprofiler_thread_trace_shader_data_callback_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: rocprofiler_agent_id_t,
        arg2: i64,
        arg3: *mut ::core::ffi::c_void,
        arg4: usize,
        arg5: rocprofiler_user_data_t,
    ),
>;
pub type rocprofiler_runtime_registration_info_cb_t = ::core::option::Option<
    unsafe extern "C-unwind" fn(
        arg1: *mut rocprofiler_runtime_registration_info_t,
        arg2: *mut ::core::ffi::c_void,
    ) -> ::core::ffi::c_int,
>;
