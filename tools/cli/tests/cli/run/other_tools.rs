//! A tool that the program brings works beside ours.

use rocprof_testkit::{Process, programs, python, rocm, run, workspace_root};

use crate::session::Session;

#[test]
fn proton_and_rocprof_rs_both_see_every_kernel() {
    let session = Session::new();
    let process = Process::any_gpu()
        .env("LD_LIBRARY_PATH", rocm().join("lib"))
        .env("TRITON_LIBHIP_PATH", rocm().join("lib/libamdhip64.so"));
    let mut command = session.within(&process, "-r -f csv -o out --").unwrap();
    let script = workspace_root().join("rocprof-capi/tests/capi/proton.py");
    let finished =
        run(command.args([python(), script, programs::kernels("gfx942"), session.path("profile")]))
            .success();

    let mut protons: Vec<_> = finished.stdout.lines().collect();
    protons.sort_unstable();
    assert_eq!(
        protons,
        ["backward/gemm 3", "forward/gemm 50", "forward/norm/reduce 7", "marked/vector_add 4"],
        "{finished}"
    );
    let ours = session.column("out_kernel_trace.csv", "Kernel_Name");
    let counts = ["empty", "gemm", "reduce", "vector_add"]
        .map(|name| ours.iter().filter(|it| *it == name).count());
    assert_eq!(counts, [2, 53, 7, 4]);
    assert_eq!(session.column("out_marker_api_trace.csv", "Function"), ["marked"]);
}
