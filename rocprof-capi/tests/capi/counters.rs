//! Counters through the C interface.

use rocprof_testkit::sim::{Gpu, Machine};
use rocprof_testkit::{Finished, Process, programs};

use crate::support::{SDK, libraries, source, succeed};

fn on_two_gpus(file: &str, scenario: &str) -> Option<Finished> {
    let process = Process::virtual_gpu(Machine::new().gpus([Gpu::Gfx942, Gpu::Gfx90a]))
        .env("TEST_KERNELS", programs::kernels("gfx942"))
        .env("SECOND_KERNELS", programs::kernels("gfx90a"));
    succeed(&process, &source(file).compile(), [scenario])
}

/// Makes a test of each scenario. It must print the given text or else nothing, and draw no warning.
macro_rules! quiet {
    ($file:literal: $($name:ident $(=> $stdout:literal)?),* $(,)?) => {
        $(#[test]
        fn $name() {
            let Some(finished) = on_two_gpus($file, stringify!($name)) else { return };
            assert_eq!((&*finished.stdout, &*finished.stderr), (concat!($($stdout)?), ""));
        })*
    };
}

quiet!("counters_catalogue":
    every_counter_is_described_consistently,
    dimensions_lie_side_by_side_and_size_is_not_needed,
    the_hardware_limit_is_found_by_trying,
    definitions_are_appended,
    definitions_are_replaced,
);

quiet!("counters_services":
    dispatches_by_callback => "59 dispatches\n",
    dispatches_by_buffer_until_exit => "59 dispatches\n",
    devices_without_a_buffer,
    devices_into_a_buffer,
);

#[test]
fn bad_definitions_are_refused_with_the_reason() {
    let Some(finished) = on_two_gpus("counters_catalogue", "bad_definitions_are_refused") else {
        return;
    };
    for reason in [
        "counter definitions:3:",
        "did you mean SQ_WAVES?",
        "that name exists",
        "before any counter is listed",
    ] {
        assert!(finished.stderr.contains(reason), "{finished}");
    }
}

#[test]
fn device_and_dispatch_counting_conflict_by_name() {
    let Some(finished) = on_two_gpus("counters_services", "the_two_kinds_conflict") else { return };
    assert!(finished.stderr.contains("conflicts with dispatch counting in context"), "{finished}");
}

/// PAPI opens the library by its unversioned name, and gives up if any one of these is missing.
#[test]
fn papi_finds_every_function_that_it_looks_up() {
    const FUNCTIONS: &str = "configure_callback_dispatch_counting_service configure_callback_tracing_service \
        configure_device_counting_service context_is_active context_is_valid create_buffer create_context \
        create_counter_config destroy_counter_config flush_buffer force_configure get_status_string get_thread_id \
        is_finalized is_initialized iterate_agent_supported_counters iterate_counter_dimensions \
        query_available_agents query_counter_info query_counter_instance_count query_record_counter_id \
        query_record_dimension_position sample_device_counting_service start_context stop_context";
    const PROGRAM: &str =
        "#include <dlfcn.h>\n#include <stdio.h>\nint main(int count, char **names) {
        void *library = dlopen(names[1], RTLD_NOW | RTLD_GLOBAL);
        for (int i = 2; library && i < count; i++) if (dlsym(library, names[i])) puts(names[i]);
    }";
    let functions: Vec<_> =
        FUNCTIONS.split_whitespace().map(|name| format!("rocprofiler_{name}")).collect();
    assert_eq!(functions.len(), 25);
    let program = rocprof_testkit::Build::c(rocprof_testkit::source_file("look_up.c", PROGRAM))
        .link_arg("-ldl")
        .compile();
    let library = libraries().join(SDK.trim_end_matches(".1")).display().to_string();
    let Some(finished) =
        succeed(&Process::plain(), &program, [&library].into_iter().chain(&functions))
    else {
        return;
    };
    assert_eq!(finished.stdout.lines().collect::<Vec<_>>(), functions);
}
