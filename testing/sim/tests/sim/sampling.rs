//! PC sampling, through the runtime's own extension.

use std::ffi::c_void;
use std::sync::Mutex;
use std::time::Duration;

use rocprof_sim::{Count, Gpu, Kernel, Machine};
use rocprof_testkit::hsa::sys::*;
use rocprof_testkit::hsa::{Agent, Hsa, check};
use rocprof_testkit::{Process, hsa_fn, on_virtual_gpu};

use crate::device;

static SAMPLES: Mutex<Vec<perf_sample_hosttrap_v1_t>> = Mutex::new(Vec::new());

unsafe extern "C-unwind" fn ready(
    _: *mut c_void,
    size: usize,
    _lost: usize,
    copy: hsa_ven_amd_pcs_data_copy_callback_t,
    data: *mut c_void,
) {
    let mut samples = SAMPLES.lock().unwrap();
    let old = samples.len();
    samples.resize(old + size / 64, Default::default());
    // SAFETY: there is room for that many bytes.
    check(unsafe { copy.unwrap()(data, size, samples[old..].as_mut_ptr().cast()) });
}

/// Samples every 10 µs while `work` runs, and then delivers what is left.
fn sampled(gpu: &Agent, buffer_bytes: usize, work: impl FnOnce()) {
    let (method, unit) =
        (HSA_VEN_AMD_PCS_METHOD_HOSTTRAP_V1, HSA_VEN_AMD_PCS_INTERVAL_UNITS_MICRO_SECONDS);
    let (create, mut session) =
        (hsa_fn!(PcSamplingExtTable.hsa_ven_amd_pcs_create_fn), Default::default());
    // SAFETY: the agent and the session are alive.
    unsafe {
        check(create(
            gpu.raw(),
            method,
            unit,
            10,
            1000,
            buffer_bytes,
            Some(ready),
            std::ptr::null_mut(),
            &mut session,
        ));
        check(hsa_fn!(PcSamplingExtTable.hsa_ven_amd_pcs_start_fn)(session));
        work();
        check(hsa_fn!(PcSamplingExtTable.hsa_ven_amd_pcs_flush_fn)(session));
        check(hsa_fn!(PcSamplingExtTable.hsa_ven_amd_pcs_stop_fn)(session));
        check(hsa_fn!(PcSamplingExtTable.hsa_ven_amd_pcs_destroy_fn)(session));
    }
}

#[test]
fn a_stop_that_could_wedge_the_real_driver_ends_the_process() {
    // The device allows for a slow start, so a slow machine may stop late enough.
    let stop_at_once = || (0..50).for_each(|_| sampled(&Hsa::init().gpu(), 4096, || {}));
    let Some(finished) = Process::virtual_gpu(Machine::new()).output(stop_at_once) else { return };
    assert!(
        !finished.status.success() && finished.stderr.contains("a rule of the driver is broken"),
        "{finished}"
    );
}

fn produced_and_lost() -> [u64; 2] {
    [Count::SamplesProduced, Count::SamplesLost].map(|count| device().count(count))
}

#[test]
fn samples_land_on_the_hot_instruction_once_in_each_interval() {
    let hot = Kernel::new().duration(Duration::from_micros(995)).hot_offset(24);
    for model in [Gpu::Gfx90a, Gpu::Gfx942] {
        on_virtual_gpu(Machine::new().gpu(model).kernel("gemm", hot), || {
            let gpu = Hsa::init().gpu();
            let (kernels, queue) = (gpu.load_kernels(), gpu.queue(64));
            let gemm = kernels.kernel("gemm");
            queue.run(gemm.packet());
            sampled(&gpu, 1 << 20, || (0..3).for_each(|_| queue.run(gemm.packet())));
            queue.run(gemm.packet());
            assert_eq!(produced_and_lost(), [300, 0]);
            // SAFETY: a descriptor has its entry's offset at 16.
            let entry = gemm.object.wrapping_add(unsafe { *(gemm.object as *const u64).add(2) });
            let found: Vec<_> = SAMPLES
                .lock()
                .unwrap()
                .iter()
                .map(|sample| (sample.pc, sample.correlation_id as u32))
                .collect();
            assert_eq!(found, [1, 2, 3].map(|slot| [(entry + 24, slot); 100]).concat());
        });
    }
}

#[test]
fn samples_are_lost_while_nobody_takes_them() {
    on_virtual_gpu(
        Machine::new().kernel("gemm", Kernel::new().duration(Duration::from_millis(20))),
        || {
            let gpu = Hsa::init().gpu();
            let (kernels, queue) = (gpu.load_kernels(), gpu.queue(64));
            sampled(&gpu, 4096, || {
                let _blocks_the_callback = SAMPLES.lock().unwrap();
                queue.run(kernels.kernel("gemm").packet());
            });
            let ([produced, lost], delivered) =
                (produced_and_lost(), SAMPLES.lock().unwrap().len() as u64);
            assert!(
                produced == 2000 && lost > 1000 && (1..=produced - lost).contains(&delivered),
                "{lost} {delivered}"
            );
        },
    );
}
