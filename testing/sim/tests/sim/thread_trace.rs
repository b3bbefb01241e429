//! Thread trace. These tests also pass with AMD's aqlprofile first on `LD_LIBRARY_PATH`.

use std::collections::BTreeMap;
use std::ffi::c_void;

use aqlprofile_sys::*;
use rocprof_sim::{Count, Gpu, Machine};
use rocprof_testkit::hsa::sys::{
    HSA_STATUS_ERROR_OUT_OF_RESOURCES, HSA_STATUS_SUCCESS, hsa_status_t,
};
use rocprof_testkit::hsa::{Hsa, check};
use rocprof_testkit::on_virtual_gpu;

use crate::aqlprofile::{allocate, copy, keep, packet};
use crate::{COMPILED, device};

const MARKED_ADDRESS: u32 = 0x7654_3000;

/// Traces one kernel in engines 0 and 2, with 132 KiB for each.
fn trace(model: Gpu, name: &str, waves: u32) -> (hsa_status_t, BTreeMap<u32, Vec<u8>>) {
    unsafe extern "C" fn note(
        engine: u32,
        bytes: *mut c_void,
        size: u64,
        streams: *mut c_void,
    ) -> hsa_status_t {
        // SAFETY: the bytes are aqlprofile's, and the map is the one below.
        unsafe {
            let bytes = std::slice::from_raw_parts(bytes.cast::<u8>(), size as usize);
            (*streams.cast::<BTreeMap<u32, Vec<u8>>>()).insert(engine, bytes.to_vec());
        }
        HSA_STATUS_SUCCESS
    }
    let (library, gpu, none) = (Library::get().unwrap(), Hsa::init().gpu(), std::ptr::null_mut());
    let parameters = [
        (HSA_VEN_AMD_AQLPROFILE_PARAMETER_NAME_SE_MASK, 0b101),
        (HSA_VEN_AMD_AQLPROFILE_PARAMETER_NAME_ATT_BUFFER_SIZE, 512 << 10),
    ]
    .map(|(parameter_name, value)| aqlprofile_att_parameter_t { parameter_name, value });
    let profile = aqlprofile_att_profile_t {
        agent: gpu.raw(),
        parameters: parameters.as_ptr(),
        parameter_count: 2,
    };
    let object = aqlprofile_att_codeobj_data_t {
        id: 1,
        addr: MARKED_ADDRESS.into(),
        size: 8,
        agent: gpu.raw(),
        flags: 0,
    };
    let (mut handle, mut packets, mut load_marker, mut streams) = Default::default();
    // SAFETY: every pointer is to a live value of the type that the call expects.
    unsafe {
        check(library.aqlprofile_att_codeobj_marker.unwrap()(
            &mut load_marker,
            &mut handle,
            object,
            Some(allocate),
            Some(keep),
            none,
        ));
        let create = library.aqlprofile_att_create_packets.unwrap();
        check(create(
            &mut handle,
            &mut packets,
            profile,
            Some(allocate),
            Some(keep),
            Some(copy),
            none,
        ));
        let (kernels, queue) = (gpu.load_kernels(), gpu.queue(64));
        let kernel = kernels.kernel(name).packet().grid([waves * model.chip().wave_size, 1, 1]);
        queue.submit(&[
            kernel,
            packet(packets.start_packet),
            packet(load_marker),
            kernel,
            packet(packets.stop_packet),
            kernel,
        ]);
        queue.finish();
        let target: *mut BTreeMap<_, _> = &raw mut streams;
        (library.aqlprofile_att_iterate_data.unwrap()(handle, Some(note), target.cast()), streams)
    }
}

#[test]
fn each_chosen_engine_delivers_its_waves_and_the_load_markers() {
    for model in COMPILED {
        on_virtual_gpu(Machine::new().gpu(model), || {
            let (status, streams) = trace(model, "empty", 20 * model.chip().engines() + 1);
            assert_eq!((status, device().count(Count::WavesTraced)), (HSA_STATUS_SUCCESS, 21 + 20));
            assert_eq!(streams.keys().collect::<Vec<_>>(), [&0, &2]);
            for stream in streams.values() {
                assert!(
                    stream.len() > 20 * 6
                        && stream.windows(4).any(|bytes| bytes == MARKED_ADDRESS.to_le_bytes())
                );
            }
        });
    }
}

#[test]
fn waves_leave_a_token_for_each_instruction() {
    for model in COMPILED {
        on_virtual_gpu(Machine::new().gpu(model), || {
            let _stays_up = Hsa::init();
            let [short, long] = ["empty", "reduce"].map(|name| trace(model, name, 1).1[&0].len());
            // No token is under 12 bits, and `reduce` has over 64 instructions on every architecture.
            assert!(long - short > 64 * 12 / 8, "{short} and {long} bytes");
        });
    }
}

#[test]
fn a_full_buffer_is_reported_and_kept() {
    for model in COMPILED {
        on_virtual_gpu(Machine::new().gpu(model), || {
            let (status, streams) = trace(model, "empty", 1 << 22);
            assert_eq!(status, HSA_STATUS_ERROR_OUT_OF_RESOURCES);
            assert_eq!(
                streams.values().map(|stream| stream.len() >> 10).collect::<Vec<_>>(),
                [132, 132]
            );
        });
    }
}
