//! PC sampling, through the runtime's own extension.

use std::ffi::c_void;
use std::sync::Mutex;
use std::time::Duration;

use rocprof_sim::{Count, Gpu, Kernel, Machine};
use rocprof_testkit::hsa::sys::*;
use rocprof_testkit::hsa::{Hsa, check};
use rocprof_testkit::{hsa_fn, on_virtual_gpu};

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

#[test]
fn samples_land_on_the_hot_instruction_once_in_each_interval() {
    let hot = Kernel::new().duration(Duration::from_micros(995)).hot_offset(24);
    for model in [Gpu::Gfx90a, Gpu::Gfx942, Gpu::Gfx1201] {
        on_virtual_gpu(Machine::new().gpu(model).kernel("gemm", hot), || {
            let gpu = Hsa::init().gpu();
            let (kernels, queue, mut session) =
                (gpu.load_kernels(), gpu.queue(64), Default::default());
            let gemm = kernels.kernel("gemm");
            let (method, unit) =
                (HSA_VEN_AMD_PCS_METHOD_HOSTTRAP_V1, HSA_VEN_AMD_PCS_INTERVAL_UNITS_MICRO_SECONDS);
            // SAFETY: the agent and the session are alive, and a descriptor has its entry's offset at 16.
            let entry = unsafe {
                let create = hsa_fn!(PcSamplingExtTable.hsa_ven_amd_pcs_create_fn);
                check(create(
                    gpu.raw(),
                    method,
                    unit,
                    10,
                    1000,
                    1 << 20,
                    Some(ready),
                    std::ptr::null_mut(),
                    &mut session,
                ));
                queue.run(gemm.packet());
                check(hsa_fn!(PcSamplingExtTable.hsa_ven_amd_pcs_start_fn)(session));
                (0..3).for_each(|_| queue.run(gemm.packet()));
                check(hsa_fn!(PcSamplingExtTable.hsa_ven_amd_pcs_flush_fn)(session));
                check(hsa_fn!(PcSamplingExtTable.hsa_ven_amd_pcs_stop_fn)(session));
                queue.run(gemm.packet());
                check(hsa_fn!(PcSamplingExtTable.hsa_ven_amd_pcs_destroy_fn)(session));
                gemm.object.wrapping_add(*(gemm.object as *const u64).add(2))
            };
            assert_eq!(
                [Count::SamplesProduced, Count::SamplesLost].map(|count| device().count(count)),
                [300, 0]
            );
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
