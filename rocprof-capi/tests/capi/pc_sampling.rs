//! PC sampling through the C interface.

use std::collections::BTreeMap;
use std::time::Duration;

use rocprof_core::symbols::Symbols;
use rocprof_testkit::sim::{Gpu, Kernel, Machine};
use rocprof_testkit::{Finished, Process, programs};

use crate::support::{scenarios, source, succeed};

scenarios!("pc_sampling":
    restart_and_exit => "10 samples\n",
    names => "ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_DUAL_VALU\nROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_WAITCNT\n",
);

fn run(machine: Machine, scenario: &str) -> Option<Finished> {
    let process = Process::virtual_gpu(machine).env("TEST_KERNELS", programs::kernels("gfx942"));
    succeed(&process, &source("pc_sampling").compile(), [scenario])
}

#[test]
fn every_sample_has_its_dispatch_kernel_and_line_on_two_gpus_with_wrapped_rings() {
    let symbols = Symbols::parse(std::fs::read(programs::kernels("gfx942")).unwrap()).unwrap();
    let text = std::fs::read_to_string(programs::path("kernels.hip")).unwrap();
    let (mut machine, mut expected) = (Machine::new().gpus([Gpu::Gfx942; 2]), BTreeMap::new());
    for (name, statement, samples) in [("gemm", "sum += a[", 3), ("reduce", "+= sums[", 2)] {
        let line = 1 + text.lines().position(|line| line.contains(statement)).unwrap() as u32;
        let code =
            symbols.functions().iter().find(|function| function.name() == name).unwrap().range();
        let hot =
            code.clone().step_by(4).find(|&at| symbols.frames(at)[0].line == Some(line)).unwrap();
        let kernel = Kernel::new()
            .duration(Duration::from_micros(10 * samples))
            .hot_offset(hot - code.start);
        machine = machine.kernel(name, kernel);
        expected.insert(format!("{name}.kd {hot} {samples}"), 2 * 2 * 300);
    }
    let Some(finished) = run(machine, "two_gpus") else { return };
    let mut dispatches = BTreeMap::new();
    finished.stdout.lines().for_each(|line| *dispatches.entry(line.to_owned()).or_insert(0) += 1);
    assert_eq!((dispatches, &*finished.stderr), (expected, ""));
}

#[test]
fn a_refusal_has_a_status_and_says_what_would_work() {
    let Some(finished) = run(Machine::new().gpus([Gpu::Gfx942, Gpu::Gfx1100]), "settings") else {
        return;
    };
    for words in [
        "unit cycles, interval 1; use method host_trap, unit time, interval 1 to",
        "has no PC sampling",
    ] {
        assert!(finished.stderr.contains(words), "{finished}");
    }
}
