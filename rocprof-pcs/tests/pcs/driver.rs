//! The rules of the kernel driver, at which the virtual GPU ends a process that breaks them.
#![allow(unsafe_code)]

use std::sync::Mutex;

use hsa_sys::*;
use rocprof_pcs::{Method, Sampling, Unit, configurations};
use rocprof_testkit::hsa::Hsa;
use rocprof_testkit::layer::{layered, tables};
use rocprof_testkit::sim::{Fault, Gpu, Machine};
use rocprof_testkit::{Process, on_virtual_gpu};

use crate::kernels;
use crate::tool::{Tool, every_10_us, gpus};

fn sample_one_kernel(tool: &Tool, hsa: &Hsa) {
    let (running, before) = (tool.context.start().unwrap(), tool.seen().samples.len());
    let executable = hsa.gpu().load_file(kernels::path(&hsa.gpu().name()));
    hsa.gpu().queue(64).run(executable.kernel("first").packet());
    running.stop().unwrap();
    assert_eq!(tool.seen().samples.len(), before + 1);
}

#[test]
fn a_stop_at_once_after_a_start_leaves_the_driver_able_to_sample() {
    on_virtual_gpu(Machine::new().gpu(Gpu::Gfx90a), || {
        let (tool, hsa) = (Tool::new(every_10_us()), Hsa::init());
        for _ in 0..3 {
            tool.context.start().unwrap().stop().unwrap();
            sample_one_kernel(&tool, &hsa);
        }
        // The exit stops this one.
        std::mem::forget(tool.context.start().unwrap());
        std::mem::forget((tool, hsa));
    });
}

#[test]
fn a_runtime_that_is_newer_than_those_tested_is_started_once_and_not_flushed_before() {
    static CALLS: Mutex<Vec<&str>> = Mutex::new(Vec::new());
    static REAL: std::sync::OnceLock<PcSamplingExtTable> = std::sync::OnceLock::new();
    macro_rules! noting {
        ($table:expr, $field:ident, $name:literal) => {{
            unsafe extern "C-unwind" fn noted(session: hsa_ven_amd_pcs_t) -> hsa_status_t {
                CALLS.lock().unwrap().push($name);
                // SAFETY: the call is forwarded.
                unsafe { REAL.get().unwrap().$field.unwrap()(session) }
            }
            $table.$field = Some(noted);
        }};
    }
    fn pose_as_newer(root: &mut HsaApiTable) {
        let (words, mut table) = (Vec::leak(vec![0u64; 79]), tables().1);
        table.version.minor_id = size_of_val(words) as u32;
        root.amd_ext_ = words.as_mut_ptr().cast();
        // SAFETY: the words have room for the table, and the root leads to the other.
        let sampling = unsafe {
            root.amd_ext_.write(table);
            &mut *root.pc_sampling_ext_
        };
        REAL.get_or_init(|| *sampling);
        noting!(sampling, hsa_ven_amd_pcs_start_fn, "start");
        noting!(sampling, hsa_ven_amd_pcs_stop_fn, "stop");
        noting!(sampling, hsa_ven_amd_pcs_flush_fn, "flush");
    }
    for has_work in [true, false] {
        layered(Process::virtual_gpu(Machine::new()), pose_as_newer, || {
            let (tool, hsa) = (Tool::new(every_10_us()), Hsa::init());
            match has_work {
                true => sample_one_kernel(&tool, &hsa),
                false => tool.context.start().unwrap().stop().unwrap(),
            }
            let mut calls = CALLS.lock().unwrap().clone();
            assert_eq!(calls[0], "start");
            calls.retain(|call| *call != "flush");
            assert_eq!(calls, ["start", "stop"]);
        });
    }
}

#[test]
fn the_driver_of_linux_is_named_as_the_cause() {
    on_virtual_gpu(Machine::new().fault(Fault::NewDriver), || {
        let message = configurations(gpus()[0]).unwrap_err().to_string();
        assert!(message.contains("install AMD's amdgpu-dkms"), "{message}");
    });
}

#[test]
fn a_gpu_that_another_process_samples_is_shared_at_its_settings_and_no_others() {
    on_virtual_gpu(Machine::new().fault(Fault::SampledElsewhere(500)), || {
        let message = Tool::try_new(every_10_us()).err().unwrap().to_string();
        assert!(
            message.contains("sampled already") && message.ends_with("interval 500"),
            "{message}"
        );
        let tool = Tool::new(Sampling::new(Method::HostTrap, Unit::Time, 500));
        sample_one_kernel(&tool, &Hsa::init());
    });
}

#[test]
fn every_gpu_accepts_the_interval_in_the_manual() {
    let manual =
        std::fs::read_to_string(rocprof_testkit::workspace_root().join("docs/pc-sampling.md"));
    let manual = manual.unwrap();
    let mut words = manual.split(' ').skip_while(|word| *word != "--pc-sampling-interval");
    let interval = words.nth(1).unwrap().parse().unwrap();
    on_virtual_gpu(
        Machine::new().gpus([Gpu::Gfx90a, Gpu::Gfx942, Gpu::Gfx950, Gpu::Gfx1201]),
        || {
            Tool::new(Sampling::new(Method::HostTrap, Unit::Time, interval));
        },
    );
}
