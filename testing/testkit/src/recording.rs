//! A recording of any length.

use std::fs::File;
use std::path::Path;

use rocprof_recording::*;

/// Of every ten records, six are calls, two kernels, one a copy and one a range; on four threads.
pub fn write_recording(path: &Path, records: u64) {
    let mut writer = Writer::new(File::create(path).unwrap(), &Process::current());
    writer.push(&Agent { id: 1, is_gpu: true, ..Agent::default() });
    let domain = ApiDomain::HipRuntime;
    for id in 0..100 {
        writer.push(&Operation { domain, id, name: format!("hipFunction{id}") });
        let name = format!("_ZN4blas4gemmIfLi{id}EEEvPT_PKS1_S4_j.kd");
        writer.push(&Kernel { id: id.into(), name, ..Kernel::default() });
    }
    let begun = Clocks::now().boottime;
    for id in 0..records {
        let (start, round) = (begun + id * 1000, id / 10);
        let (end, thread) = (start + 500 + id % 97, 1 + round as u32 % 4);
        let activity = Activity { thread, correlation: id.max(5) - 5, stream: 1, start, end };
        match id % 10 {
            0..6 => writer.push(&ApiCall {
                domain,
                operation: (round % 100) as u16,
                thread,
                correlation: id,
                start,
                end,
                ..ApiCall::default()
            }),
            6 | 7 => {
                let (kernel, grid) = (round % 100, [4096, 1, 1]);
                writer.push(&Dispatch {
                    activity,
                    id,
                    agent: 1,
                    kernel,
                    grid,
                    ..Default::default()
                });
            }
            8 => writer.push(&MemoryCopy { activity, bytes: 4096, ..MemoryCopy::default() }),
            _ => {
                let (message, correlation) = (b"step", id);
                writer.push(&Marker {
                    thread,
                    correlation,
                    start,
                    end,
                    message,
                    ..Default::default()
                });
            }
        }
    }
    writer.push(&End { time: begun + records * 1000 });
    writer.flush().unwrap();
}
