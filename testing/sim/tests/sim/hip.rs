//! HIP programs.

use std::path::Path;

use rocprof_sim::{Gpu, Machine};
use rocprof_testkit::{Build, Process, programs, run};

fn output(machine: Machine, program: &Path) -> Option<String> {
    Process::virtual_gpu(machine)
        .command(program)
        .map(|mut command| run(&mut command).success().stdout)
}

#[test]
fn copies_and_fills_give_the_right_bytes() {
    let program = Build::c("tests/programs/hip_memory.c").link_hip().compile();
    for gpus in [&[Gpu::Gfx942, Gpu::Gfx90a][..], &[Gpu::Gfx1100], &[Gpu::Gfx1201]] {
        let Some(text) = output(Machine::new().gpus(gpus.iter().copied()), &program) else {
            return;
        };
        assert_eq!(text, format!("{} GPUs\n", gpus.len()));
    }
}

#[test]
fn c_programs_steer_the_device() {
    let program = Build::hip("tests/programs/control.hip")
        .arg("-Iinclude")
        .arg("-I")
        .arg(programs::path(""))
        .compile();
    let Some(text) = output(Machine::new(), &program) else { return };
    assert_eq!(
        text,
        "finished 0\nran gemm grid 192 group 64 n 17\nfinished 1\nout of memory 1\nrefused -1 -1\n"
    );
}
