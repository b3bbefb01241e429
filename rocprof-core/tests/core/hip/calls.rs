//! Calls, and the kernels and copies that they start.

use std::collections::HashMap;
use std::ffi::CString;
use std::time::Duration;

use rocprof_core::{CopyDirection, Domain, Domains, Phase, Record, Value};
use rocprof_testkit::sim::{Kernel, Machine};
use rocprof_testkit::{Process, on_gpu, programs, source_file};

use super::{hip, load, load_hip, program, run_main, try_hip};
use crate::support::{Log, builder, logging, tracing_dispatches};

#[test]
fn kernels_and_copies_carry_the_id_and_the_stream_of_their_call() {
    enum Seen {
        Call(u64, &'static str),
        Work(u64, String, u64),
    }
    let program = program(programs::path("hip_streams.hip"));
    on_gpu(|| {
        load_hip();
        let (builder, log) = logging(|record| match record {
            Record::Call(call) => {
                Some(Seen::Call(call.correlation().internal(), call.operation().name()))
            }
            Record::Dispatch(kernel) if !kernel.kernel().name().starts_with("__amd") => {
                Some(Seen::Work(
                    kernel.correlation().internal(),
                    kernel.kernel().name().into(),
                    kernel.stream_id(),
                ))
            }
            Record::MemoryCopy(copy) if copy.bytes() == 1 << 20 => {
                let way =
                    if copy.direction() == CopyDirection::HostToDevice { "up" } else { "down" };
                Some(Seen::Work(copy.correlation().internal(), way.into(), copy.stream_id()))
            }
            _ => None,
        });
        let context =
            builder.trace(Domains::HIP | Domains::DISPATCH | Domains::MEMORY_COPY).build().unwrap();
        let running = context.start().unwrap();
        run_main(load(program));
        running.stop().unwrap();

        let (mut calls, mut work) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        for seen in log.take() {
            match seen {
                Seen::Call(id, name) => calls.push((id, name)),
                Seen::Work(id, name, stream) => {
                    work.entry(id).or_default().push(format!("{name}@{stream}"))
                }
            }
        }
        let story: Vec<_> = calls
            .iter()
            .filter_map(|(id, name)| Some(format!("{name}: {}", work.remove(id)?.join(" "))))
            .collect();
        let graph = "hipGraphLaunch: gemm@1 _ZN4blas4axpyIfEEvPT_PKS1_S4_j@1 gemm@1";
        let (add, reduce) = ("hipLaunchKernel: vector_add@1", "hipLaunchKernel: reduce@2");
        let (up, down) = ("hipMemcpyAsync: up@1", "hipMemcpyAsync: down@2");
        assert_eq!(story, [up, add, add, add, reduce, reduce, down, graph, graph]);
        assert!(work.is_empty(), "{work:?}");

        let count = |wanted| calls.iter().filter(|(_, name)| *name == wanted).count();
        assert_eq!(calls[0].1, "__hipRegisterFatBinary");
        assert_eq!(["__hipRegisterFunction", "hipHostMalloc"].map(count), [6, 2]);
        assert_eq!(["__hipPushCallConfiguration", "hipLaunchKernel"].map(count), [8, 8]);
    });
}

#[test]
fn host_functions_follow_their_kernels_and_match_the_launches() {
    let program = program(programs::path("hip_launches.hip"));
    on_gpu(|| {
        load_hip();
        let (functions, launches) = (Log::new(), Log::new());
        let (functions_seen, launches_seen) = (functions.clone(), launches.clone());
        let context = builder().callback(move |event| match (event.record(), event.call()) {
            (Some(Record::Kernel(record)), _) if record.is_load() => {
                functions_seen.add([(record.kernel(), None)])
            }
            (Some(Record::HostFunction(record)), _) => {
                functions_seen.add([(record.kernel(), Some(record.address()))])
            }
            (_, Some(call)) if event.phase() == Phase::Enter => {
                assert_eq!(call.argument("numBlocks"), Some(Value::Dimensions([4, 1, 1])));
                let Some(Value::Address(address)) = call.argument("function_address") else {
                    panic!("{call:?}")
                };
                launches_seen.add([address]);
            }
            _ => {}
        });
        let context = context
            .trace(Domains::CODE_OBJECT)
            .trace_only(Domain::HipRuntime, ["hipLaunchKernel"])
            .build()
            .unwrap();
        let _running = context.start().unwrap();
        run_main(load(program));

        let functions = functions.take();
        let hosts: HashMap<_, _> = functions
            .windows(2)
            .filter_map(|pair| {
                let address = pair[1].1?;
                assert_eq!((pair[0].0.id(), pair[0].1), (pair[1].0.id(), None));
                Some((pair[1].0.name(), address))
            })
            .collect();
        assert_eq!(hosts.len(), 6, "{hosts:?}");
        assert_eq!(launches.take(), [hosts["vector_add"]; 10]);
    });
}

#[test]
fn buffered_arguments_keep_strings_as_they_were_at_the_call() {
    on_gpu(|| {
        load_hip();
        let (builder, log) = logging(|record| match record {
            Record::Call(record) => {
                let call = record.call()?;
                Some((call.argument("fname")?.to_string(), call.result().to_string()))
            }
            _ => None,
        });
        let context = builder.with_arguments().trace(Domains::HIP_RUNTIME).build().unwrap();
        let running = context.start().unwrap();

        let mut path = CString::new("/no/such/file.hsaco").unwrap().into_bytes_with_nul();
        let mut module = 0usize;
        let status = try_hip!(hipModuleLoad(&raw mut module, path.as_ptr()));
        path[..5].fill(b'x');
        running.stop().unwrap();
        assert_ne!(status, 0);
        assert_eq!(log.take(), [("/no/such/file.hsaco".into(), status.to_string())]);
    });
}

#[test]
fn the_first_calls_of_threads_that_start_together_are_all_traced() {
    on_gpu(|| {
        load_hip();
        let (builder, log) = logging(|record| match record {
            Record::Call(call) => Some(call.operation().name()),
            Record::RuntimeInit(runtime) => Some(runtime.operation().name()),
            _ => None,
        });
        let context = builder.trace(Domains::HIP | Domains::RUNTIME_INIT).build().unwrap();
        let running = context.start().unwrap();
        let together = std::sync::Barrier::new(4);
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    together.wait();
                    hip!(hipInit(0));
                });
            }
        });
        running.stop().unwrap();
        let mut names = log.take();
        names.sort();
        assert_eq!(names[..2], ["RUNTIME_INITIALIZATION_HIP", "RUNTIME_INITIALIZATION_HSA"]);
        assert_eq!(names[2..], ["hipInit"; 4]);
    });
}

#[test]
fn a_hip_that_is_loaded_after_attaching_is_traced_from_its_first_call() {
    on_gpu(|| {
        let (builder, log) = logging(|record| match record {
            Record::Call(call) => Some(call.operation().name()),
            _ => None,
        });
        let context = builder.trace(Domains::HIP).build().unwrap();
        let running = context.start().unwrap();
        hip!(hipInit(0));
        hip!(hipDeviceSynchronize());
        running.stop().unwrap();
        assert_eq!(log.take(), ["hipInit", "hipDeviceSynchronize"]);
    });
}

#[test]
fn a_kernel_timed_by_events_takes_as_long_traced_as_untraced() {
    let source = r#"
        #include <stdio.h>
        #include <stdlib.h>
        #include "mini_hip.h"
        extern "C" __global__ void timed() {}
        extern "C" hipError_t hipExtLaunchKernel(const void *, dim3, dim3, void **, size_t,
                                                 hipStream_t, hipEvent_t, hipEvent_t, int);
        int main() {
            hipEvent_t start, stop;
            float milliseconds;
            HIP_CHECK(hipEventCreate(&start));
            HIP_CHECK(hipEventCreate(&stop));
            HIP_CHECK(hipExtLaunchKernel((void *)timed, 1, 1, nullptr, 0, nullptr, start, stop, 0));
            HIP_CHECK(hipEventSynchronize(stop));
            HIP_CHECK(hipEventElapsedTime(&milliseconds, start, stop));
            printf("%.2f\n", milliseconds);

            // Recorded events also span the host's delays, so only their least is known.
            HIP_CHECK(hipEventRecord(start, nullptr));
            timed<<<1, 1>>>();
            timed<<<1, 1>>>();
            HIP_CHECK(hipEventRecord(stop, nullptr));
            HIP_CHECK(hipEventSynchronize(stop));
            HIP_CHECK(hipEventElapsedTime(&milliseconds, start, stop));
            return milliseconds < 3.99;
        }"#;
    let program = program(source_file("timed.hip", source));
    let machine = Machine::new().kernel("timed", Kernel::new().duration(Duration::from_millis(2)));
    for traced in [false, true] {
        let finished = Process::virtual_gpu(machine.clone()).output(|| {
            let tracing = traced.then(tracing_dispatches);
            run_main(load(&program));
            if let Some((context, log)) = tracing {
                context.flush().unwrap();
                assert!(log.take().iter().any(|dispatch| dispatch.kernel().name() == "timed"));
            }
        });
        let Some(finished) = finished else { continue };
        let milliseconds: f64 = finished.success().stdout.trim().parse().unwrap();
        // HIP 7 takes the start from a packet before the kernel's, so the host's delay counts too.
        let most = if rocprof_testkit::rocm_release() < (7, 0) { 2.0 } else { f64::INFINITY };
        assert!((2.0..=most).contains(&milliseconds), "{milliseconds} ms, traced: {traced}");
    }
}

#[test]
fn a_returned_name_outlives_its_module() {
    on_gpu(|| {
        load_hip();
        let (builder, log) = logging(|record| match record {
            Record::Call(call) => Some(call.call()?.result().to_string()),
            _ => None,
        });
        let builder = builder.with_arguments().trace_only(Domain::HipRuntime, ["hipKernelNameRef"]);
        let running = builder.build().unwrap().into_running().unwrap();
        let gpu = rocprof_core::agents().iter().find(|agent| agent.hip_index() == Some(0)).unwrap();
        let code = std::fs::read(programs::kernels(gpu.name())).unwrap();
        let name = c"_ZN4blas4axpyIfEEvPT_PKS1_S4_j";
        let (mut module, mut function) = (0usize, 0usize);
        hip!(hipModuleLoadData(&raw mut module, code.as_ptr()));
        hip!(hipModuleGetFunction(&raw mut function, module, name.as_ptr()));
        try_hip!(hipKernelNameRef(function));
        hip!(hipModuleUnload(module));
        running.stop().unwrap();
        assert_eq!(log.take(), [name.to_str().unwrap()]);
    });
}
