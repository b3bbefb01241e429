//! Asks the library what a block is like.

use std::ffi::{CStr, CString, c_char, c_int, c_void};

use aqlprofile_sys::*;
use hsa_sys::{HSA_STATUS_SUCCESS, hsa_status_t};

use super::packets::Memory;
use super::{Aql, event};
use crate::{Block, Dimension, Shape};

/// gfx12 reports 16, but the library aborts the process on a ninth.
const USABLE_SQ_COUNTERS: usize = 8;

#[derive(Default)]
struct Extents {
    dies: Option<usize>,
    engines: Option<usize>,
    arrays: Option<usize>,
}

/// Stands in for GPU memory, for packets that will never run.
struct Heap(Vec<u64>);

// SAFETY: the vector has at least the bytes asked for, is aligned, and does not move.
unsafe impl Memory for Heap {
    fn address(&mut self) -> *mut u8 {
        self.0.as_mut_ptr().cast()
    }
}

impl Aql {
    pub(crate) fn block(&mut self, name: &str) -> Option<Block> {
        if !self.blocks.contains_key(name) {
            self.blocks.insert(name.into(), self.ask(name));
        }
        self.blocks[name]
    }

    fn ask(&self, name: &str) -> Option<Block> {
        let succeeded = |status| (status == HSA_STATUS_SUCCESS).then_some(());
        let c_name = CString::new(name).ok()?;
        let mut query =
            hsa_ven_amd_aqlprofile_id_query_t { name: c_name.as_ptr(), id: 0, instance_count: 0 };
        let mut profile = aqlprofile_pmc_profile_t {
            agent: self.agent,
            events: std::ptr::null(),
            event_count: 0,
        };
        let get_info = self.library.aqlprofile_get_pmc_info;
        // SAFETY: this question reads no events, and its answer has this type.
        succeeded(unsafe {
            get_info(&profile, AQLPROFILE_INFO_BLOCK_ID, (&raw mut query).cast())
        })?;

        let instances = query.instance_count as usize;
        let (first, last) = (event(query.id, 0, 0), event(query.id, instances.checked_sub(1)?, 0));
        let (mut valid, mut counters, mut extents) = (false, 0u32, Extents::default());
        (profile.events, profile.event_count) = (&first, 1);
        // SAFETY: each pointer is to a live value of the type that the call or its callback expects.
        unsafe {
            succeeded((self.library.aqlprofile_validate_pmc_event)(self.agent, &last, &mut valid))?;
            valid.then_some(())?;
            succeeded(get_info(
                &profile,
                AQLPROFILE_INFO_BLOCK_COUNTERS,
                (&raw mut counters).cast(),
            ))?;
            let user = (&raw mut extents).cast();
            succeeded((self.library.aqlprofile_iterate_event_coord)(
                self.agent,
                first,
                0,
                Some(note_extent),
                user,
            ))?;
        }

        // The library's WGP extent is missing for some blocks and spurious for others; the samples tell.
        let built = self.build(&[first], |bytes| Ok(Heap(vec![0; bytes.div_ceil(8)]))).ok()?;
        let arrays: usize =
            [extents.dies, extents.engines, extents.arrays].into_iter().flatten().product();
        let wgps = built.samples.len().checked_div(arrays).filter(|&wgps| wgps > 0)?;
        let dimensions = [
            (Dimension::Xcc, extents.dies),
            (Dimension::Instance, Some(instances).filter(|_| instances > 1 || wgps == 1)),
            (Dimension::ShaderEngine, extents.engines),
            (Dimension::ShaderArray, extents.arrays),
            (Dimension::Wgp, Some(wgps).filter(|_| wgps > 1)),
        ];
        let shape =
            Shape::new(dimensions.into_iter().filter_map(|(axis, extent)| Some((axis, extent?))))?;
        let counters =
            (counters as usize).min(if name == "SQ" { USABLE_SQ_COUNTERS } else { usize::MAX });
        (counters > 0).then_some(Block { id: query.id, counters, shape })
    }
}

unsafe extern "C" fn note_extent(
    _position: c_int,
    _id: c_int,
    extent: c_int,
    _coordinate: c_int,
    name: *const c_char,
    user: *mut c_void,
) -> hsa_status_t {
    // SAFETY: `ask` passed its `Extents`, and the library passes a C string.
    let (extents, name) = unsafe { (&mut *user.cast::<Extents>(), CStr::from_ptr(name)) };
    let extent = usize::try_from(extent).ok();
    match name.to_bytes() {
        b"XCD" => extents.dies = extent,
        b"SE" => extents.engines = extent,
        b"SA" => extents.arrays = extent,
        _ => {}
    }
    HSA_STATUS_SUCCESS
}
