use rocprof_core::{Buffer, Context, Profiler, Record};

fn a_record_outlives_its_delivery(profiler: Profiler) {
    let (sender, _kept) = std::sync::mpsc::channel();
    let _ = profiler.context().buffer(Buffer::lossless(64), move |records| {
        if let Some(Record::Dispatch(dispatch)) = records.iter().next() {
            let _ = sender.send(dispatch);
        }
    });
}

fn stopped_twice(context: &Context) {
    let running = context.start().unwrap();
    let _ = running.stop();
    let _ = running.stop();
}

fn main() {}
