use rocprof_testkit::{hsa::Hsa, on_gpu};

#[test]
fn a_kernel_runs() {
    on_gpu(|| {
        let gpu = Hsa::init().gpu();
        let kernels = gpu.load_kernels();
        gpu.queue(64).run(kernels.kernel("gemm").packet());
    });
}
