//! PC sampling.

use std::time::Duration;

use rocprof_testkit::sim::{Kernel, Machine};
use rocprof_testkit::{Process, programs, run};

use crate::session::{Session, assert_says, program};

#[test]
fn samples_name_their_dispatch_instruction_and_line() {
    let slow = Kernel::new().duration(Duration::from_millis(5));
    let machine = Process::virtual_gpu(Machine::new().kernel("gemm", slow).kernel("reduce", slow));
    let flags = "--pc-sampling-beta-enabled --pc-sampling-method host_trap --pc-sampling-unit time \
                 --pc-sampling-interval 500 --kernel-trace -f csv -o out --";
    // One program's code is in a file of its own, and the other's inside the executable.
    let from_file = [programs::hsa_workload(), programs::kernels("gfx942"), "1".into()];
    let embedded = [program("scripted.hip"), "reduce=1".into(), "reduce=1".into()];
    for arguments in [from_file, embedded] {
        let session = Session::new();
        let Some(mut command) = session.within(&machine, flags) else { return };
        let finished = run(command.args(arguments)).success();

        let samples = session.csv("out_pc_sampling_host_trap.csv");
        for kernel in
            session.csv("out_kernel_trace.csv").iter().filter(|k| k["Kernel_Name"] != "vector_add")
        {
            let own =
                samples.iter().filter(|sample| sample["Dispatch_Id"] == kernel["Dispatch_Id"]);
            assert_eq!(own.count(), 10, "{}: {finished}", kernel["Kernel_Name"]);
        }
        assert!(
            samples.iter().all(|sample| sample["Instruction"].starts_with(['s', 'v'])),
            "{samples:?}"
        );
        assert!(
            samples.iter().all(|sample| sample["Instruction_Comment"].contains(":")),
            "{samples:?}"
        );
        assert_says(&finished.stderr, &["Hottest source lines", "mini_hip.h:"]);
    }
}
