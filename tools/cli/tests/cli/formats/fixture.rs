//! Recordings to convert. Numbers differ from field to field, so that a mix-up shows.

use rocprof_recording::*;

pub(super) const CPU: u64 = 900;
pub(super) const GPU: u64 = 901;
pub(super) const GEMM: &str = "void blas::gemm<float>(float*)";
pub(super) const HOUR: u64 = 3_600_000_000_000;

/// Its host has been suspended for an hour.
pub(super) fn process() -> Process {
    Process {
        pid: 100,
        parent_pid: 99,
        rank: None,
        command: vec!["/bin/train".into(), "--fast".into()],
        host: Host { name: "a".into(), boot_id: "boot-a".into(), ..Host::default() },
        started: Clocks { boottime: 2 * HOUR, monotonic: HOUR, realtime: 1000 * HOUR },
    }
}

/// Nanoseconds after [`process`] began.
pub(super) fn at(nanoseconds: u64) -> u64 {
    2 * HOUR + nanoseconds
}

/// A complete recording of `events`, with the definitions below. They come last, as they may.
pub(super) fn recording(process: &Process, events: impl FnOnce(&mut Writer<Vec<u8>>)) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), process);
    writer.push(&Agent { id: CPU, name: "cpu".into(), ..Agent::default() });
    writer.push(&Agent {
        id: GPU,
        is_gpu: true,
        node: 5,
        logical_node: 3,
        type_index: 2,
        name: "gfx942".into(),
        product: "Test GPU".into(),
        ..Agent::default()
    });
    events(&mut writer);
    let uri = "file:///a.out".into();
    writer.push(&CodeObject { id: 1, agent: GPU, uri, ..CodeObject::default() });
    for (id, name) in [(2, "_ZN4blas4gemmIfEEvPT_.kd"), (4, "fill.kd")] {
        let registers = Kernel { sgprs: 16, vgprs: 8, accum_vgprs: 4, ..Kernel::default() };
        writer.push(&Kernel { id, code_object: 1, name: name.into(), ..registers });
    }
    for (domain, id, name) in [
        (ApiDomain::HipRuntime, 7, "hipLaunchKernel"),
        (ApiDomain::HipRuntime, 9, "hipMemcpy"),
        (ApiDomain::HsaCore, 3, "hsa_signal_store"),
    ] {
        writer.push(&Operation { domain, id, name: name.into() });
    }
    let dimensions = vec![Dimension { id: 1, name: "DIMENSION_XCC".into(), size: 2 }];
    let counter = Counter { agent: GPU, ..Counter::default() };
    writer.push(&Counter { id: 6, name: "SQ_WAVES".into(), dimensions, ..counter.clone() });
    writer.push(&Counter { id: 8, name: "Busy".into(), expression: "A/B".into(), ..counter });
    writer.push(&End { time: at(100_000) });
    writer.into_inner().unwrap()
}

pub(super) fn call(operation: u16, correlation: u64, start: u64, end: u64) -> ApiCall<'static> {
    let domain = if operation == 3 { ApiDomain::HsaCore } else { ApiDomain::HipRuntime };
    let (start, end) = (at(start), at(end));
    ApiCall { domain, operation, thread: 101, correlation, start, end, ..ApiCall::default() }
}

pub(super) fn marker(message: &[u8], correlation: u64, start: u64, end: u64) -> Marker<'_> {
    let kind = if start == end { MarkerKind::Mark } else { MarkerKind::ThreadRange };
    Marker { kind, thread: 101, correlation, ancestor: 0, start: at(start), end: at(end), message }
}

pub(super) fn activity(correlation: u64, start: u64, end: u64) -> Activity {
    Activity { thread: 101, correlation, stream: 12, start: at(start), end: at(end) }
}

pub(super) fn dispatch(id: u64, kernel: u64, activity: Activity) -> Dispatch<'static> {
    Dispatch {
        activity,
        id,
        agent: GPU,
        queue: 11,
        kernel,
        grid: [1024, 6, 5],
        workgroup: [64, 2, 1],
        lds_size: 512,
        scratch_size: 48,
        region: b"forward",
    }
}

pub(super) fn counters(dispatch: Dispatch, waves: f64) -> DispatchCounters {
    let values = [(6, 0, waves), (6, 1, 1.0), (8, 0, 0.25)];
    let values = values.map(|(counter, instance, value)| CounterValue { counter, instance, value });
    DispatchCounters { dispatch, values: values.into() }
}

/// Some of each kind of event.
pub(super) fn everything(process: &Process) -> Vec<u8> {
    recording(process, |writer| {
        writer.push(&Label { target: LabelTarget::Thread, id: 101, name: "worker".into() });
        writer.push(&ApiCall { ancestor: 21, ..call(3, 22, 120, 130) });
        let stream = Argument { type_name: b"hipStream_t", name: b"stream", value: b"0x10" };
        let details = Some(CallDetails { result: 3, stream: Some(12), arguments: vec![stream] });
        writer.push(&ApiCall { details, ..call(7, 21, 100, 200) });
        writer.push(&call(7, 23, 300, 350));
        writer.push(&call(9, 24, 400, 470));
        writer.push(&marker(b"here", 25, 480, 480));
        writer.push(&marker(b"forward", 20, 50, 500));

        let gemm = dispatch(1, 2, activity(21, 1000, 4000));
        writer.push(&counters(gemm.clone(), 40.0));
        writer.push(&gemm);
        writer.push(&dispatch(2, 4, Activity { stream: 0, ..activity(23, 4000, 5000) }));
        writer.push(&MemoryCopy {
            activity: activity(24, 6000, 8000),
            direction: CopyDirection::HostToDevice,
            source_agent: CPU,
            destination_agent: GPU,
            source_address: 0x1000,
            destination_address: 0x2000,
            bytes: 4096,
        });

        let memory = Allocation { address: 0x2000, ..Allocation::default() };
        let taken = activity(26, 10, 20);
        writer.push(&Allocation { activity: taken, agent: GPU, bytes: 8192, ..memory.clone() });
        let (freed, operation) = (activity(27, 9000, 9100), AllocationOperation::Free);
        writer.push(&Allocation { activity: freed, operation, ..memory });
        let scratch = Scratch { agent: GPU, queue: 11, flags: 1, bytes: 256, ..Scratch::default() };
        writer.push(&Scratch { activity: activity(28, 900, 950), ..scratch });

        let sample = PcSample {
            time: at(2000),
            code_object: 1,
            offset: 0x40,
            exec_mask: u64::MAX,
            dispatch: 1,
            correlation: 21,
            ..PcSample::default()
        };
        writer.push(&sample);
        let stochastic = Some(Stochastic {
            instruction_type: 5,
            stall_reason: 3,
            wave_count: 9,
            pipes_stalled: 0b100,
            memory_counters: Some([1, 2, 3, 4, 5, 6]),
            ..Stochastic::default()
        });
        writer.push(&PcSample { offset: 0x48, stochastic, ..sample });
    })
}
