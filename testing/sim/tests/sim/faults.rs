//! Things going wrong on purpose.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::fd::AsRawFd;
use std::sync::mpsc;
use std::time::Duration;

use rocprof_sim::{Call, Fault, Gpu, Machine};
use rocprof_testkit::hsa::sys::*;
use rocprof_testkit::hsa::{Hsa, Packet, Signal};
use rocprof_testkit::{hsa_fn, on_virtual_gpu};

use crate::device;

#[test]
fn completions_come_late() {
    on_virtual_gpu(
        Machine::new().fault(Fault::DelayCompletions(Duration::from_millis(20))),
        || {
            let hsa = Hsa::init();
            let (kernels, queue, done) =
                (hsa.gpu().load_kernels(), hsa.gpu().queue(64), hsa.signal(1));
            queue.enable_profiling();
            queue.submit(&[kernels.kernel("empty").packet().signal(&done)]);
            done.wait();
            assert!(hsa.timestamp() - done.dispatch_time(&hsa.gpu()).end > 19_999_000);
        },
    );
}

#[test]
fn only_the_barrier_bit_orders_kernels() {
    on_virtual_gpu(Machine::new().fault(Fault::Reorder(1)), || {
        let (sender, ended) = mpsc::channel();
        device().on_kernel("*", move |dispatch| sender.send(dispatch.name().to_owned()).unwrap());
        let gpu = Hsa::init().gpu();
        let (kernels, queue, hold) = (gpu.load_kernels(), gpu.queue(64), device().hold("gemm"));
        let [gemm, reduce, empty] =
            ["gemm", "reduce", "empty"].map(|name| kernels.kernel(name).packet());
        queue.submit(&[gemm, reduce.unordered(), empty]);
        assert_eq!(ended.recv().unwrap(), "reduce");
        drop(hold);
        queue.finish();
        assert_eq!(ended.try_iter().collect::<Vec<_>>(), ["gemm", "empty"]);
    });
}

#[test]
fn a_call_fails_once_its_allowance_is_spent() {
    on_virtual_gpu(Machine::new(), || {
        let hsa = Hsa::init();
        let (lock, mut pages) = (hsa_fn!(AmdExtTable.hsa_amd_memory_lock_fn), vec![0u8; 1 << 20]);
        let mut pages = pages.chunks_mut(1 << 16);
        let mut pinned = || {
            let (page, mut address) = (pages.next().unwrap(), std::ptr::null_mut());
            // SAFETY: the page outlives the runtime's use of it, and the call writes the address.
            unsafe {
                lock(page.as_mut_ptr().cast(), 4096, &mut hsa.gpu().raw(), 1, &mut address)
                    == HSA_STATUS_SUCCESS
            }
        };
        device().inject(Fault::Fail(Call::AllocateMemory, 2));
        assert_eq!([pinned(), pinned(), pinned(), pinned()], [true, true, false, false]);
        device().clear_faults();
        assert!(pinned());
    });
}

#[test]
fn signals_work_without_events_and_with_late_interrupts() {
    on_virtual_gpu(
        Machine::new()
            .fault(Fault::EventLimit(32))
            .fault(Fault::DelayInterrupts(Duration::from_millis(1))),
        || {
            let hsa = Hsa::init();
            let (queue, signals) = (hsa.gpu().queue(64), [(); 64].map(|()| hsa.signal(1)));
            // SAFETY: a signal's handle is the address of an `amd_signal_t`.
            let has_event = |signal: &Signal| unsafe {
                (*(signal.raw().handle as *const amd_signal_t)).event_mailbox_ptr != 0
            };
            assert!(has_event(&signals[0]) && !has_event(&signals[63]));
            queue.submit(&signals.each_ref().map(|signal| Packet::barrier(&[]).signal(signal)));
            signals.iter().for_each(Signal::wait);
        },
    );
}

#[test]
fn the_runtime_skips_an_unreadable_gpu() {
    on_virtual_gpu(
        Machine::new().gpus([Gpu::Gfx90a, Gpu::Gfx1100]).fault(Fault::UnreadableGpu(0)),
        || {
            let error = fs::read("/sys/class/kfd/kfd/topology/nodes/1/properties").unwrap_err();
            assert_eq!(error.kind(), ErrorKind::PermissionDenied);
            let gpus = Hsa::init().gpus();
            assert_eq!(gpus.iter().map(|gpu| gpu.name()).collect::<Vec<_>>(), ["gfx1100"]);
            gpus[0].queue(64).finish();
        },
    );
}

/// Opens the device, and takes and gives back the profiler's lock.
fn lock_for_profiling() -> io::Result<()> {
    File::open("/dev/dri/renderD128")?;
    let device = File::open("/dev/kfd")?;
    let gpu_id =
        fs::read_to_string("/sys/class/kfd/kfd/topology/nodes/1/gpu_id")?.trim().parse().unwrap();
    [1, 0].into_iter().try_for_each(|lock| {
        let mut request: [u32; 10] = [0, 0, gpu_id, lock, 1, 0, 0, 0, 0, 0];
        // SAFETY: the request has the size that its number states.
        match unsafe { libc::ioctl(device.as_raw_fd(), 0xC028_4B86, request.as_mut_ptr()) } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    })
}

#[test]
fn each_refusal_has_its_own_error() {
    on_virtual_gpu(Machine::new(), || {
        for (fault, errno) in [
            (Fault::NoDriver, libc::ENOENT),
            (Fault::NoDeviceAccess, libc::EACCES),
            (Fault::NoRenderAccess, libc::EACCES),
            (Fault::OldDriver, libc::EINVAL),
            (Fault::NoProfilingPermission, libc::EPERM),
            (Fault::ProfilerBusy, libc::EBUSY),
        ] {
            lock_for_profiling().unwrap();
            device().inject(fault);
            assert_eq!(lock_for_profiling().unwrap_err().raw_os_error(), Some(errno), "{fault}");
            device().clear_faults();
        }
    });
}
