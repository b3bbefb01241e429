//! What a process sees of the machine, through its whole life.

use std::collections::HashMap;
use std::fs;
use std::time::Duration;

use rocprof_sim::{Count, Device, Gpu, Machine, has_hardware};
use rocprof_testkit::hsa::sys::*;
use rocprof_testkit::hsa::{Hsa, Packet, check};
use rocprof_testkit::{hsa_fn, on_virtual_gpu, shared};

use crate::{COMPILED, device};

pub(crate) const NODES: &str = "/sys/class/kfd/kfd/topology/nodes";

pub(crate) fn properties(path: impl AsRef<std::path::Path>) -> HashMap<String, String> {
    let text = fs::read_to_string(path).unwrap();
    text.lines()
        .filter_map(|line| line.split_once(' '))
        .map(|(name, value)| (name.into(), value.into()))
        .collect()
}

#[test]
fn an_ordinary_process_has_no_device() {
    assert!(Device::current().is_none());
}

#[test]
fn chips_have_the_shape_of_real_ones() {
    let Some(captured) = shared("data/topology") else { return };
    on_virtual_gpu(
        Machine::new().gpus([Gpu::Gfx90a, Gpu::Gfx942, Gpu::Gfx950, Gpu::Gfx1201]),
        || {
            assert!(!has_hardware() && fs::exists("/dev/kfd").unwrap());
            assert_eq!(fs::read_dir(NODES).unwrap().count(), 5);
            let real = [
                "mi210_x8/nodes/2/properties",
                "single_nodes/gfx942.properties",
                "single_nodes/gfx950.properties",
                "single_nodes/gfx1201.properties",
            ];
            for (node, real) in (1..).zip(real) {
                let (ours, real) = (
                    properties(format!("{NODES}/{node}/properties")),
                    properties(captured.join(real)),
                );
                let shape = "simd_count max_waves_per_simd lds_size_in_kb wave_front_size array_count simd_per_cu \
                simd_arrays_per_engine cu_per_simd_array gfx_target_version device_id num_xcc max_engine_clk_fcompute \
                fw_version sdma_fw_version";
                for name in shape.split(' ') {
                    assert_eq!(ours[name], real[name], "{name} of node {node}");
                }
            }
        },
    );
}

#[test]
fn every_gpu_says_that_it_is_virtual() {
    on_virtual_gpu(Machine::new().gpus(COMPILED), || {
        let products = Hsa::init().gpus().into_iter().map(|gpu| {
            let (mut name, attribute) =
                ([0u8; 64], hsa_agent_info_t(HSA_AMD_AGENT_INFO_PRODUCT_NAME.0));
            // SAFETY: the attribute is 64 bytes of text.
            check(unsafe {
                hsa_fn!(CoreApiTable.hsa_agent_get_info_fn)(
                    gpu.raw(),
                    attribute,
                    name.as_mut_ptr().cast(),
                )
            });
            (
                gpu.name(),
                std::ffi::CStr::from_bytes_until_nul(&name).unwrap().to_str().unwrap().to_owned(),
            )
        });
        assert_eq!(
            products.collect::<Vec<_>>(),
            COMPILED.map(|gpu| (gpu.to_string(), format!("Virtual GPU ({gpu})")))
        );
    });
}

fn run_a_kernel() {
    let gpu = Hsa::init().gpu();
    let kernels = gpu.load_kernels();
    gpu.queue(64).run(kernels.kernel("empty").packet());
}

#[test]
fn the_runtime_can_start_again() {
    on_virtual_gpu(Machine::new(), || {
        (0..3).for_each(|_| run_a_kernel());
        assert_eq!(device().count(Count::KernelsFinished), 3);
    });
}

#[test]
fn a_forked_child_gets_a_device_of_its_own() {
    on_virtual_gpu(Machine::new(), || {
        run_a_kernel();
        // SAFETY: the runtime is shut down, so no other thread holds one of its locks.
        let child = unsafe { libc::fork() };
        run_a_kernel();
        let finished = device().count(Count::KernelsFinished);
        let mut status = -1;
        // SAFETY: the child ends here, and the parent passes a live place for its status.
        unsafe {
            if child == 0 {
                libc::_exit(finished as i32);
            }
            libc::waitpid(child, &mut status, 0);
        }
        assert_eq!((finished, status), (2, 1 << 8));
    });
}

#[test]
fn an_idle_device_goes_to_sleep() {
    on_virtual_gpu(Machine::new(), || {
        let queue = Hsa::init().gpu().queue(64);
        queue.run(Packet::barrier(&[]));
        let mut threads =
            fs::read_dir("/proc/self/task").unwrap().map(|entry| entry.unwrap().path());
        let engine = threads
            .find(|thread| fs::read_to_string(thread.join("comm")).unwrap() == "rocprof-sim\n")
            .unwrap();
        // A thread that spins is never seen asleep, and the watchdog ends the test.
        let mut seen_asleep = 0;
        while seen_asleep < 10 {
            let asleep = fs::read_to_string(engine.join("stat")).unwrap().contains(") S ");
            seen_asleep = if asleep { seen_asleep + 1 } else { 0 };
            std::thread::sleep(Duration::from_millis(1));
        }
    });
}
