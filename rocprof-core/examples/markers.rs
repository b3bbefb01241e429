//! Leaves ROCTx ranges, and prints each with its duration. It needs no GPU.

use rocprof_core::{Buffer, Domains, Profiler, Record, roctx};

fn main() -> rocprof_core::Result<()> {
    let context = Profiler::attach()?
        .context()
        .buffer(Buffer::lossless(1 << 16), |records| {
            for record in records {
                if let Record::Call(range) = record
                    && let Some(message) = range.call().and_then(|call| call.text())
                {
                    println!("{:>10.1?}  {}", range.duration(), message.to_string_lossy());
                }
            }
        })
        .trace(Domains::MARKER_RANGE)
        .build()?;

    let running = context.start()?;
    for step in 0..3 {
        let _step = roctx::range(format_args!("step {step}"));
        let _phase = roctx::range("wait");
        std::thread::sleep(std::time::Duration::from_millis(step));
    }
    running.stop()
}
