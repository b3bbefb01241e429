//! What is printed at the end.

use std::fs;

use rocprof_core::symbols::Symbols;
use rocprof_recording::{End, Kernel, PcSample, Stochastic, Writer};

use super::Job;
use super::fixture::{activity, dispatch, everything, process, recording};

/// With runs of spaces made one, and rows that were wrapped on one line.
fn squeezed(text: &str) -> String {
    let text = text.replace(&format!("\n{:20}", ""), " ");
    Vec::from_iter(text.split(' ').filter(|word| !word.is_empty())).join(" ")
}

#[test]
fn it_shows_where_the_time_went_and_ends_with_the_files() {
    let summary = squeezed(&Job::new(&[everything(&process())]).convert("-f pftrace"));
    for expected in [
        "rocprof-rs: train (pid 100 on a), 100.00 us\nGPU: Test GPU (gfx942)\n",
        "75.0% ███▊ 3.00 us 1 3.00 us void blas::gemm<float>(float*)\n 25.0% █▎ 1.00 us",
        "host to device, 4.00 KiB at 2.0 GB/s\n",
        "150 ns 2 75 ns hipLaunchKernel\n",
        "SQ_WAVES 41.000 1 gemm<float>",
        "warning: Code object 1 was not recorded.",
    ] {
        assert!(summary.contains(expected), "{expected} is not in {summary}");
    }
    assert!(summary.ends_with("out_results.pftrace (open it at https://ui.perfetto.dev)\n"));
}

#[test]
fn a_long_kernel_name_keeps_its_telling_part() {
    let name = format!("void at::native::{}::fill_kernel<float>(float*)", "detail".repeat(9));
    let job = Job::new(&[recording(&process(), |writer| {
        writer.push(&Kernel { id: 9, name, ..Kernel::default() });
        writer.push(&dispatch(1, 9, activity(1, 0, 10)));
    })]);
    assert!(job.convert("").contains("ns  fill_kernel<float>(float*)\n"));
}

#[test]
fn samples_lead_to_source_lines_and_instructions() {
    let image = fs::read(rocprof_testkit::programs::kernels("gfx942")).unwrap();
    let symbols = Symbols::parse(image.clone()).unwrap();
    let function = |name| symbols.functions().iter().find(|f| f.name() == name).unwrap().range();
    let (hot, cold) = (function("gemm").end - 4, function("vector_add").start);
    let line = symbols.frames(hot)[0].to_string();

    let job = Job::new(&[recording(&process(), |writer| {
        let stochastic = Some(Stochastic { stall_reason: 3, ..Stochastic::default() });
        for (offset, stochastic) in [(cold, None), (hot, stochastic), (hot, None), (hot, None)] {
            writer.push(&PcSample { code_object: 1, offset, stochastic, ..PcSample::default() });
        }
        writer.push_code(1, &image);
    })]);
    let summary = squeezed(&job.convert("-f csv"));
    let instruction = format!("s_endpgm at {hot:#x} in gemm");
    for (title, top) in
        [("functions", "gemm"), ("source lines", &line), ("instructions", &instruction)]
    {
        let table = summary.split_once(&format!("Hottest {title} samples\n 75.0% ███▊ 3 "));
        let (shown, _) = table.unwrap().1.split_once(" (33% stalled").unwrap();
        assert!(top.ends_with(shown.trim_start_matches('…')), "{top} is not in {summary}");
    }
    assert!(job.text("pc_sampling_stochastic.csv").contains(&format!("\"s_endpgm\",\"{line}\"")));
}

#[test]
fn tables_go_where_they_are_sent() {
    let job = Job::new(&[everything(&process())]);
    let row = "| hipMemcpy | HIP_API | 1 | 70 | 7.000e+01 | 31.818182 | 70 | 70 | 0.000e+00 |";
    assert!(squeezed(&job.convert("-D")).contains(row));

    let flags = "in --summary-groups hip_api|HSA.* nothing -u usec --summary-output-file stdout";
    let tables = squeezed(&job.run(flags).success().stdout);
    assert!(tables.contains("HIP_API + HSA_API SUMMARY") && !tables.contains("gemm"), "{tables}");
    assert!(tables.contains("| hipMemcpy | HIP_API | 1 | 0.070000 |"), "{tables}");
    assert!(tables.contains("No recorded domain matches 'nothing'"), "{tables}");

    assert!(!job.convert("-S --summary-output-file times").contains("| hipMemcpy"));
    assert!(job.text("times.txt").contains("| hipMemcpy"));
}

#[test]
fn an_empty_trace_says_why_and_writes_nothing() {
    let mut without_gpu = Writer::new(Vec::new(), &process());
    without_gpu.push(&End::default());
    let idle = recording(&process(), |_| {});
    for (bytes, flags, reason) in [
        (without_gpu.into_inner().unwrap(), "", "the trace is empty: no GPU was found"),
        (idle[..idle.len() - 1].to_vec(), "", "ended before its first event"),
        (Vec::new(), "", "as when the disk is full"),
        (idle, "", "did nothing that the flags ask to trace"),
        (everything(&process()), "--minimum-output-data 100", "under --minimum-output-data 100"),
    ] {
        let job = Job::new(&[bytes]);
        let summary = job.convert(flags);
        assert!(summary.contains(reason), "{summary}");
        assert!(job.outputs().is_empty());
    }
}
