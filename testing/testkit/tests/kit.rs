//! The kit's own promises, on which every other test rests.

use std::process::Command;
use std::time::Duration;

use rocprof_testkit::hsa::{Hsa, Packet};
use rocprof_testkit::{Process, gpu_command, on_gpu, programs, run, run_within};

#[test]
#[should_panic(expected = "hung")]
fn the_watchdog_ends_a_hang() {
    run_within(Command::new("sleep").arg("1000"), Duration::from_millis(50));
}

#[test]
fn each_body_runs_alone_and_its_failure_is_seen() {
    for number in 0..3 {
        let finished = Process::plain().output(|| {
            println!("body {number}");
            assert_ne!(number, 1);
        });
        let Some(finished) = finished else { continue };
        assert!(finished.stdout.starts_with(&format!("body {number}\n")), "{finished}");
        assert_eq!(finished.status.success(), number != 1, "{finished}");
    }
}

#[test]
fn threads_share_a_queue_and_copies_move_bytes() {
    on_gpu(|| {
        let hsa = Hsa::init();
        let kernels = hsa.gpu().load_kernels();
        let reduce = kernels.kernel("reduce");
        assert_eq!(reduce.lds_bytes, 256);
        assert!(kernels.kernel("spill").scratch_bytes >= 1024);
        kernels.kernel("_ZN4blas4axpyIfEEvPT_PKS1_S4_j");

        let (queue, gate, left) = (hsa.gpu().queue(64), hsa.signal(1), hsa.signal(300));
        queue.submit(&[Packet::barrier(&[&gate]), reduce.packet().signal(&left)]);
        assert_eq!(left.load(), 300);
        gate.store(0);
        std::thread::scope(|scope| {
            for _ in 0..2 {
                scope.spawn(|| {
                    (0..10).for_each(|_| queue.submit(&[reduce.packet().signal(&left); 10]));
                });
            }
        });
        queue.finish();
        assert_eq!(left.load(), 99);

        let (mut sent, received) = (hsa.cpu().allocate(4), hsa.cpu().allocate(4));
        let on_device = hsa.gpu().allocate(4);
        sent.write(b"data");
        on_device.copy_from(&sent);
        received.copy_from(&on_device);
        assert_eq!(received.read(), b"data");
    });
}

#[test]
fn the_hsa_program_runs() {
    on_gpu(|| {
        let kernels = programs::kernels(&Hsa::init().gpu().name());
        let finished = run(Command::new(programs::hsa_workload()).arg(kernels)).success();
        assert_eq!(finished.stdout, "ok\n");
    });
}

#[test]
fn the_hip_programs_run() {
    for program in [programs::hip_streams(), programs::hip_launches(), programs::demo()] {
        let finished = run(&mut gpu_command(program)).success();
        assert!(finished.stdout.ends_with("ok\n"), "{finished}");
    }
}
