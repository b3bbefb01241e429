use rocprof_core::{Buffer, Context, Profiler};

fn a_record_outlives_its_delivery(profiler: Profiler) {
    let mut kept = Vec::new();
    let _ = profiler.context().buffer(Buffer::lossless(64), move |records| kept.extend(records));
}

fn stopped_twice(context: &Context) {
    let running = context.start().unwrap();
    let _ = running.stop();
    let _ = running.stop();
}

fn main() {}
