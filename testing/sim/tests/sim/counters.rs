//! Counters. These tests also pass with AMD's aqlprofile first on `LD_LIBRARY_PATH`.

use std::collections::HashSet;
use std::ffi::{CString, c_void};

use aqlprofile_sys::*;
use rocprof_sim::{Fault, Gpu, Machine};
use rocprof_testkit::hsa::sys::{HSA_STATUS_SUCCESS, hsa_status_t};
use rocprof_testkit::hsa::{Hsa, check};
use rocprof_testkit::on_virtual_gpu;

use crate::aqlprofile::{allocate, copy, keep, packet};
use crate::{COMPILED, device};

const WAVES: u32 = 1001;

/// Counts `events` in every instance of a block, around one kernel on the machine's last GPU.
/// Gives each event's values in the order of their sample ids.
fn measure(model: Gpu, block: &str, events: &[u32]) -> Result<Vec<Vec<u64>>, hsa_status_t> {
    unsafe extern "C" fn note(
        event: aqlprofile_pmc_event_t,
        id: u64,
        value: u64,
        samples: *mut c_void,
    ) -> hsa_status_t {
        // SAFETY: this is the vector below.
        unsafe { (*samples.cast::<Vec<(u32, u64, u64)>>()).push((event.event_id, id, value)) };
        HSA_STATUS_SUCCESS
    }
    let (library, gpu, chip) =
        (Library::get().unwrap(), Hsa::init().gpus().pop().unwrap(), model.chip());
    let (name, block) = (CString::new(model.name()).unwrap(), CString::new(block).unwrap());
    let info = aqlprofile_agent_info_t {
        agent_gfxip: name.as_ptr(),
        xcc_num: chip.xccs,
        se_num: chip.engines(),
        cu_num: chip.cus,
        shader_arrays_per_se: chip.arrays_per_engine,
    };
    let mut profile = aqlprofile_pmc_profile_t {
        agent: Default::default(),
        events: std::ptr::null(),
        event_count: 0,
    };
    let mut query =
        hsa_ven_amd_aqlprofile_id_query_t { name: block.as_ptr(), id: 0, instance_count: 0 };
    let (mut handle, mut packets, mut samples) =
        (Default::default(), Default::default(), Vec::<(u32, u64, u64)>::new());
    // SAFETY: every pointer is to a live value of the type that the call expects.
    unsafe {
        check((library.aqlprofile_register_agent)(&mut profile.agent, &info));
        check((library.aqlprofile_get_pmc_info)(
            &profile,
            AQLPROFILE_INFO_BLOCK_ID,
            (&raw mut query).cast(),
        ));
        let block_name = hsa_ven_amd_aqlprofile_block_name_t(query.id);
        let in_instance = |block_index| {
            events.iter().map(move |&event_id| aqlprofile_pmc_event_t {
                block_index,
                event_id,
                flags: Default::default(),
                block_name,
            })
        };
        let all: Vec<_> = (0..query.instance_count).flat_map(in_instance).collect();
        (profile.events, profile.event_count) = (all.as_ptr(), all.len() as u32);
        let create = library.aqlprofile_pmc_create_packets;
        match create(
            &mut handle,
            &mut packets,
            profile,
            Some(allocate),
            Some(keep),
            Some(copy),
            std::ptr::null_mut(),
        ) {
            HSA_STATUS_SUCCESS => {}
            status => return Err(status),
        }
        let (kernels, queue) = (gpu.load_kernels(), gpu.queue(64));
        let kernel = kernels.kernel("empty").packet().grid([WAVES * chip.wave_size, 1, 1]);
        let [start, read, stop] =
            [packets.start_packet, packets.read_packet, packets.stop_packet].map(packet);
        queue.submit(&[kernel, start, kernel, read, stop, kernel]);
        queue.finish();
        check((library.aqlprofile_pmc_iterate_data)(handle, Some(note), (&raw mut samples).cast()));
        (library.aqlprofile_pmc_delete_packets)(handle);
    }
    samples.sort();
    Ok(events
        .iter()
        .map(|&event| {
            samples.iter().filter(|sample| sample.0 == event).map(|sample| sample.2).collect()
        })
        .collect())
}

#[test]
fn every_unit_reads_its_documented_value() {
    for model in COMPILED {
        on_virtual_gpu(Machine::new().gpus([model, model]), || {
            let _stays_up = Hsa::init();
            let waves = measure(model, "SQ", &[4]).unwrap().concat();
            assert_eq!(waves.iter().sum::<u64>(), WAVES.into());
            assert_eq!(waves[0], waves[waves.len() - 1] + 1);

            for block in
                ["SQ", "GRBM", "CPC", "CPF", "SPI", "TA", "TD", "TCP", "TCC", "TCA", "GL1C", "GL2C"]
            {
                let expected =
                    [11, 12].map(|event| model.counter_values(1, block, event, WAVES.into()));
                let Some(expected) = expected.into_iter().collect::<Option<Vec<_>>>() else {
                    continue;
                };
                let expected: Vec<Vec<_>> = expected
                    .into_iter()
                    .map(|units| units.into_iter().map(|unit| unit.1).collect())
                    .collect();
                assert_eq!(
                    measure(model, block, &[11, 12]).unwrap(),
                    expected,
                    "{block} of {model}"
                );
            }
        });
    }
}

#[test]
fn values_differ_by_unit_event_and_gpu() {
    let values =
        |position, block, event| Gpu::Gfx942.counter_values(position, block, event, 2).unwrap();
    let base = values(0, "TCC", 3);
    assert_eq!(base[1].1, 2 * (1 + (101 * 3 + 1009 * 12 + 7) % 9973));
    assert_eq!(base.iter().map(|(_, value)| value).collect::<HashSet<_>>().len(), 8 * 16);
    for other in [values(1, "TCC", 3), values(0, "TCC", 4), values(0, "TCA", 3)] {
        assert!(base.iter().zip(other).all(|(base, other)| base.1 != other.1));
    }
}

#[test]
fn a_block_takes_only_so_many_events() {
    on_virtual_gpu(Machine::new(), || {
        assert!(measure(Gpu::Gfx942, "TCC", &[1, 2, 3, 4]).is_ok());
        assert!(measure(Gpu::Gfx942, "TCC", &[1, 2, 3, 4, 5]).is_err());
    });
}

#[test]
fn rdna_reads_zero_at_the_automatic_power_level() {
    on_virtual_gpu(Machine::new().gpu(Gpu::Gfx1100), || {
        let level = || {
            std::fs::read_to_string(
                "/sys/class/drm/renderD128/device/power_dpm_force_performance_level",
            )
            .unwrap()
        };
        assert_eq!(level(), "profile_standard\n");
        device().inject(Fault::AutomaticPowerLevel);
        assert_eq!(level(), "auto\n");
        assert_eq!(measure(Gpu::Gfx1100, "SQ", &[4]).unwrap(), [[0; 48]]);
    });
}
