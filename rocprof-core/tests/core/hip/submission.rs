//! The ways in which HIP puts work on its queues, other than one kernel for each call.

use rocprof_core::{Domain, Domains, Record};
use rocprof_testkit::sim::Machine;
use rocprof_testkit::{Process, source_file};

use super::{load, load_hip, program, run_main};
use crate::support::{logging, names, tracing_dispatches};

#[test]
fn graphs_of_any_length_cross_the_ring_in_order_with_their_launchs_id() {
    let source = r#"
        #include <stdio.h>
        #include <stdlib.h>
        #include "mini_hip.h"
        extern "C" __global__ void node() {}
        int main() {
            const int lengths[] = {1, 256, 257, 2000};
            hipStream_t stream;
            HIP_CHECK(hipStreamCreate(&stream));
            for (int length : lengths) {
                hipGraph_t graph;
                hipGraphExec_t executable;
                HIP_CHECK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
                for (int position = 1; position <= length; position++)
                    node<<<position, 1, 0, stream>>>();
                HIP_CHECK(hipStreamEndCapture(stream, &graph));
                HIP_CHECK(hipGraphInstantiateWithFlags(&executable, graph, 0));
                HIP_CHECK(hipGraphLaunch(executable, stream));
            }
            HIP_CHECK(hipStreamSynchronize(stream));
            return 0;
        }"#;
    let program = program(source_file("graphs.hip", source));
    Process::virtual_gpu(Machine::new()).env("ROC_AQL_QUEUE_SIZE", "1024").run(|| {
        load_hip();
        let (builder, log) = logging(|record| match record {
            Record::Call(launch) => Some((launch.correlation().internal(), None)),
            Record::Dispatch(kernel) if kernel.kernel().name() == "node" => {
                Some((kernel.correlation().internal(), Some(kernel.info().grid()[0])))
            }
            _ => None,
        });
        let builder = builder.trace_only(Domain::HipRuntime, ["hipGraphLaunch"]);
        let context = builder.trace(Domains::DISPATCH).build().unwrap();
        let running = context.start().unwrap();
        run_main(load(program));
        running.stop().unwrap();

        let (launches, kernels): (Vec<_>, Vec<_>) =
            log.take().into_iter().partition(|(_, position)| position.is_none());
        assert_eq!(launches.len(), 4);
        let nodes = |(&(id, _), length)| (1..=length).map(move |position| (id, Some(position)));
        let expected: Vec<_> = launches.iter().zip([1, 256, 257, 2000]).flat_map(nodes).collect();
        assert_eq!(kernels, expected);
    });
}

#[test]
fn a_stream_waits_for_its_host_functions_whichever_thread_submits() {
    let source = r#"
        #include <stdio.h>
        #include <stdlib.h>
        #include "mini_hip.h"
        extern "C" __global__ void step() {}
        extern "C" hipError_t hipLaunchHostFunc(hipStream_t, void (*)(void *), void *);
        int main() {
            int calls = 0;
            for (int round = 0; round < 20; round++) {
                step<<<1, 1, 0, hipStreamPerThread>>>();
                HIP_CHECK(hipLaunchHostFunc(hipStreamPerThread, [](void *calls) { ++*(int *)calls; }, &calls));
            }
            step<<<1, 1, 0, hipStreamPerThread>>>();
            HIP_CHECK(hipStreamSynchronize(hipStreamPerThread));
            return calls != 20;
        }"#;
    let program = program(source_file("host_functions.hip", source));
    for (direct, stream) in [("1", 1), ("0", 0)] {
        Process::virtual_gpu(Machine::new()).env("AMD_DIRECT_DISPATCH", direct).run(|| {
            load_hip();
            let (context, log) = tracing_dispatches();
            run_main(load(&program));
            context.stop().unwrap();
            let mut kernels = log.take();
            kernels.retain(|kernel| !kernel.kernel().name().starts_with("__amd"));
            assert_eq!(names(&kernels), ["step"; 21]);
            assert!(kernels.iter().all(|kernel| kernel.stream_id() == stream));
        });
    }
}
