use rocprof_pcs::parse::CodeMap;
use rocprof_pcs::{Method, Pc, Profile, Sample, StallReason};

use crate::kernels::{self, line, sleep_address};
use crate::raw::Raw;

const ISSUED: u32 = 0b11;
const MEMORY_WAIT: u32 = 1 | 2 << 7;
const BARRIER: u32 = 1 | 4 << 7;

fn sample(method: Method, code_object_id: u64, offset: u64, snapshot: u32) -> Sample {
    let mut sample = Raw { snapshots: [snapshot, 0, 0], ..Raw::default() }.sample(
        "gfx942",
        method,
        &CodeMap::default(),
    );
    sample.pc = Pc { code_object_id, offset };
    sample
}

#[test]
fn samples_are_ranked_by_kernel_line_and_instruction_over_all_gpus() {
    let symbols = kernels::symbols("gfx942");
    let [other, inlined, second] = [1, 11, 22].map(|operand| sleep_address(&symbols, operand));
    let mut profile = Profile::new();
    profile.add_code_object(1, symbols);
    for (count, code_object, offset, snapshot) in [
        (5, 1, second, ISSUED),
        (3, 1, inlined, MEMORY_WAIT),
        (1, 1, inlined, BARRIER),
        (2, 2, inlined, MEMORY_WAIT),
        (1, 2, other, ISSUED),
        (3, 9, 0x100, ISSUED),
        (5, 0, 0x7f00_0000_0000, ISSUED),
    ] {
        (0..count)
            .for_each(|_| profile.add(&sample(Method::Stochastic, code_object, offset, snapshot)));
    }
    profile.add_code_object(2, kernels::symbols("gfx942"));
    let report = profile.report();

    assert_eq!((report.total.samples(), report.outside_code_objects.samples()), (20, 5));
    let functions: Vec<_> =
        report.functions.iter().map(|row| (&*row.name, row.counts.samples())).collect();
    assert_eq!(functions, [("first", 7), ("void solver::second<3>(float*)", 5)]);
    let lines: Vec<_> = report.lines.iter().map(|row| (row.line, row.counts.samples())).collect();
    assert_eq!(lines[..2], [(line("line of doze"), 6), (line("line of second"), 5)]);
    assert_eq!(
        report.lines[0].counts.stalls(),
        [(StallReason::WaitCount, 5), (StallReason::Barrier, 1)]
    );
    assert_eq!(report.lines[0].counts.issued(), Some(0));
    let text: Vec<_> = report.instructions.iter().map(|row| row.text.as_deref()).collect();
    assert_eq!(text[..3], [Some("s_sleep 22"), Some("s_sleep 11"), None]);

    let shown = format!("{report:.1}");
    assert!(shown.starts_with("20 samples, 5 of them outside"), "{shown}");
    assert!(
        shown.contains("7  35.0%  first  [memory wait 71%]") && !shown.contains("solver"),
        "{shown}"
    );
}

#[test]
fn host_trap_samples_say_nothing_of_stalls_and_missing_lines_are_explained() {
    let mut profile = Profile::new();
    assert_eq!(profile.report().to_string(), "0 samples\n");
    profile.add(&sample(Method::HostTrap, 1, 0x100, ISSUED));
    let report = profile.report();
    assert_eq!((report.total.issued(), report.total.stalls()), (None, vec![]));
    assert!(
        report.to_string().contains("compile the kernels with -g")
            && report.to_string().contains("1:0x100")
    );
}
