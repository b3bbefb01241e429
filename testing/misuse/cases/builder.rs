use rocprof_core::{Buffer, Domains, Profiler};

fn nowhere_to_send(profiler: Profiler) {
    let _ = profiler.context().trace(Domains::DISPATCH);
}

fn nothing_to_collect(profiler: Profiler) {
    let _ = profiler.context().callback(|_| {}).build();
}

fn two_buffers(profiler: Profiler) {
    let _ = profiler.context().buffer(Buffer::lossless(64), |_| {}).buffer(Buffer::lossless(64), |_| {});
}

fn arguments_without_a_buffer(profiler: Profiler) {
    let _ = profiler.context().callback(|_| {}).with_arguments();
}

fn main() {}
