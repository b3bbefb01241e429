//! Choosing what kernels do.

use std::sync::mpsc;
use std::time::Duration;

use rocprof_sim::{Count, Effect, Gpu, Kernel, Machine};
use rocprof_testkit::hsa::{Hsa, Memory};
use rocprof_testkit::on_virtual_gpu;

use crate::{COMPILED, device};

fn host_memory(hsa: &Hsa, bytes: impl IntoIterator<Item = u8>) -> Memory {
    let mut memory = hsa.cpu().allocate(4096);
    memory.write(&bytes.into_iter().collect::<Vec<_>>());
    memory
}

#[test]
fn a_kernel_lasts_as_long_as_its_last_matching_rule_says() {
    let lasting = |microseconds| Kernel::new().duration(Duration::from_micros(microseconds));
    let machine =
        Machine::new().gpus(COMPILED).kernel("*e*", lasting(100)).kernel("gemm", lasting(300));
    on_virtual_gpu(machine, || {
        let hsa = Hsa::init();
        for gpu in hsa.gpus() {
            let (kernels, queue) = (gpu.load_kernels(), gpu.queue(64));
            queue.enable_profiling();
            for (name, nanoseconds) in [("gemm", 300_000), ("reduce", 100_000), ("spill", 2_000)] {
                let done = hsa.signal(1);
                let before = hsa.timestamp();
                queue.submit(&[kernels.kernel(name).packet().signal(&done)]);
                done.wait();
                // The runtime fits a line to the two clocks, which leaves a small error.
                let time = done.dispatch_time(&gpu);
                assert!(
                    (time.end - time.start).abs_diff(nanoseconds) <= 20,
                    "{name} ran for {time:?}"
                );
                assert!(before <= time.start + 100 && time.end <= hsa.timestamp() + 100);
            }
        }
    });
}

#[test]
fn effects_change_exactly_the_grid() {
    on_virtual_gpu(Machine::new(), || {
        let hsa = Hsa::init();
        let (kernels, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64));
        let floats = |values: [f32; 4]| host_memory(&hsa, values.map(f32::to_le_bytes).concat());
        let (a, b) = (floats([1.0, 2.0, 3.0, 4.0]), floats([0.5; 4]));
        for (effect, second, expected) in [
            (Effect::Add, a.address(), [1.5, 2.5, 3.5, 0.0]),
            (Effect::Copy, a.address(), [1.0, 2.0, 3.0, 0.0]),
            (Effect::Fill, 9f32.to_bits().into(), [9.0, 9.0, 9.0, 0.0]),
            (Effect::Increment, 0, [f32::from_bits(1), 0.0, 0.0, 0.0]),
        ] {
            let out = floats([0.0; 4]);
            let arguments = host_memory(
                &hsa,
                [out.address(), second, b.address()].map(u64::to_le_bytes).concat(),
            );
            device().set_kernel("vector_add", Kernel::new().effect(effect));
            queue.run(kernels.kernel("vector_add").packet().grid([3, 1, 1]).arguments(&arguments));
            assert_eq!(out.read()[..16], expected.map(f32::to_le_bytes).concat(), "{effect}");
        }
    });
}

#[test]
fn a_closure_plays_a_kernel() {
    on_virtual_gpu(Machine::new().gpus([Gpu::Gfx942, Gpu::Gfx1100]), || {
        let (sender, seen) = mpsc::channel();
        device().on_kernel("*axpy*", move |dispatch| {
            let out = u64::from_le_bytes(*dispatch.arguments().first_chunk().unwrap());
            assert!(dispatch.write(out, b"done") && !dispatch.write(8, b"null"));
            sender
                .send((
                    dispatch.name().to_owned(),
                    dispatch.gpu(),
                    dispatch.grid(),
                    dispatch.workgroup(),
                ))
                .unwrap();
        });
        let hsa = Hsa::init();
        let (gpu, out) = (&hsa.gpus()[1], hsa.cpu().allocate(4));
        let (kernels, arguments) =
            (gpu.load_kernels(), host_memory(&hsa, out.address().to_le_bytes()));
        let name = "_ZN4blas4axpyIfEEvPT_PKS1_S4_j";
        gpu.queue(64).run(kernels.kernel(name).packet().grid([128, 3, 2]).arguments(&arguments));
        assert_eq!(out.read(), b"done");
        assert_eq!(
            seen.try_iter().collect::<Vec<_>>(),
            [(name.to_owned(), 1, [128, 3, 2], [64, 1, 1])]
        );
    });
}

#[test]
fn a_held_kernel_blocks_only_its_own_queue() {
    on_virtual_gpu(Machine::new().kernel("gemm", Kernel::new().held()), || {
        let hsa = Hsa::init();
        let (kernels, first, second) =
            (hsa.gpu().load_kernels(), hsa.gpu().queue(64), hsa.gpu().queue(64));
        let (gemm, reduce) = (kernels.kernel("gemm").packet(), kernels.kernel("reduce").packet());
        let hold = device().hold("reduce");
        first.submit(&[gemm, reduce]);
        device().wait_until_started("gemm", 1);
        second.run(kernels.kernel("empty").packet());
        let totals = || {
            [Count::KernelsStarted, Count::KernelsFinished, Count::KernelsOverlapped]
                .map(|count| device().count(count))
        };
        assert_eq!(totals(), [2, 1, 1]);

        device().release("gemm");
        device().wait_until_started("reduce", 1);
        assert_eq!(totals(), [3, 2, 1]);
        drop(hold);
        first.finish();
        assert_eq!(totals(), [3, 3, 1]);
    });
}

#[test]
fn new_code_at_an_old_address_has_its_own_name() {
    let code_of = |name: &str| {
        let text = format!("#include \"mini_hip.h\"\nextern \"C\" __global__ void {name}() {{}}\n");
        rocprof_testkit::code_object(rocprof_testkit::source_file("one.hip", &text), "gfx942")
    };
    on_virtual_gpu(Machine::new(), || {
        let gpu = Hsa::init().gpu();
        let (_keeps_the_block, queue) = (gpu.load_kernels(), gpu.queue(64));
        let (names, mut loads) = (["aaaa", "bbbb"], Vec::new());
        // The runtime need not reuse an address at once.
        for (load, name) in (0..16).zip(names.into_iter().cycle()) {
            let executable = gpu.load_file(code_of(name));
            queue.run(executable.kernel(name).packet());
            assert_eq!(device().count_for(Count::KernelsFinished, name), load / 2 + 1);
            loads.push((executable.kernel(name).object, name));
        }
        let is_reused = |(address, name): &(u64, &str)| {
            loads.iter().any(|other| other.0 == *address && other.1 != *name)
        };
        assert!(loads.iter().any(is_reused), "{loads:x?}");
    });
}

#[test]
fn partial_workgroups_have_fewer_waves() {
    on_virtual_gpu(Machine::new().gpus([Gpu::Gfx942, Gpu::Gfx1201]), || {
        // Two groups of 48 by 4, one of 4 by 4, two of 48 by 1 and one of 4 by 1.
        for (gpu, waves) in
            Hsa::init().gpus().into_iter().zip([2 * 3 + 1 + 2 + 1, 2 * 6 + 1 + 2 * 2 + 1])
        {
            let (kernels, before) = (gpu.load_kernels(), device().count(Count::Waves));
            gpu.queue(64)
                .run(kernels.kernel("empty").packet().workgroup([48, 4, 1]).grid([100, 5, 1]));
            assert_eq!(device().count(Count::Waves) - before, waves);
        }
    });
}
