//! The scenarios of the C files, one test each.

use crate::support::{scenario, source, succeed};

mod lifecycle {
    const FINALIZED_ONCE: &str = "finalization 1: 5 kernels\n";

    crate::support::scenarios!("lifecycle":
        initialization_state,
        a_finalized_tool_is_not_told_of_threads,
        runtime_without_tools_leaves_registration_open,
        version => "1.0.0\n",
        finalizer_at_exit => FINALIZED_ONCE,
        finalizer_called_early => FINALIZED_ONCE,
        client_id_outlives_configure => FINALIZED_ONCE,
        forked_child_does_not_finalize => FINALIZED_ONCE,
        tool_starts_the_runtime => FINALIZED_ONCE,
        runtime_restarts => FINALIZED_ONCE,
        results_of_other_sizes => "initialized\ninitialized\nfinalized longer\n",
        tables_are_invited_before_a_forced_tool_runs,
        callbacks_at_exit_know_of_it => "load 0\nunload -1\nend 1\n",
        a_thread_may_come_early_and_a_buffer_needs_no_context_or_callback,
    );
}

mod queries {
    crate::support::scenarios!("queries":
        iteration_stops_when_asked,
        agent_struct_sizes,
        agents_outlive_the_query_and_agree_with_the_runtime,
        time_and_thread,
    );
}

mod buffers {
    crate::support::scenarios!("buffers":
        small_lossless_buffer,
        discarded_records_are_counted,
        flush_is_complete,
        flush_waits_for_a_busy_buffer,
        callback_flushes_and_stops,
        records_are_writable_and_on_boot_time,
        destroyed_buffer_is_silent,
        internal_threads_are_announced,
    );
}

mod tracing {
    const MARKERS: &str = "roctxMarkA mark\nroctxRangePushA outer\nroctxRangePushA inner\nroctxRangePop -\nroctxRangePop -\n\
                           roctxRangePop -\nroctxRangeStartA free\nroctxRangeStop -\nroctxGetThreadId -\n";

    crate::support::scenarios!("tracing":
        kernel_names_outlive_their_code,
        start_and_stop_in_any_order,
        calls_have_arguments_and_a_slot,
        operations_of_newer_versions_select_nothing,
        external_ids_are_requested_in_order,
        external_ids_form_a_stack,
        contexts_of_one_tool_share_ids,
        markers_without_a_tool,
        markers => MARKERS,
        every_kind_can_be_configured,
        markers_after_a_late_tool => MARKERS,
        runtimes_are_announced => "RUNTIME_INITIALIZATION_MARKER\nRUNTIME_INITIALIZATION_HSA\n",
        tools_may_wrap_tables => "HSA\nMARKER (ROCTx)\nmark one\nmark two\n",
    );
}

mod misuse {
    crate::support::scenarios!("misuse": null_pointers, bad_handles, unknown_values, wrong_phase);
}

#[test]
fn runtimes_of_newer_releases_are_not_refused_and_those_with_calls_are_named() {
    let Some(finished) = scenario("tracing", "newer_runtimes_show_up") else { return };
    let warnings: Vec<_> = finished.stderr.lines().collect();
    assert!(matches!(warnings[..], [only] if only.contains("rocfuture")), "{finished}");
}

#[test]
fn agent_handles_fit_32_bits() {
    use rocprof_testkit::sim::{Gpu, Machine};
    let process =
        rocprof_testkit::Process::virtual_gpu(Machine::new().gpus([Gpu::Gfx942, Gpu::Gfx90a]));
    succeed(&process, &source("queries").compile(), ["agent_handles_fit_32_bits"]);
}
