use std::fs;

use proptest::prelude::*;
use rocprof_pcs::parse::{CodeMap, Dispatches, Format, RingSlot, SAMPLE_SIZE};
use rocprof_pcs::{DispatchIds, InstructionType, Method, Pipes, StallReason};

use crate::raw::{Raw, parse};

fn hex(text: &str) -> Vec<u8> {
    (0..text.len())
        .step_by(2)
        .map(|at| u8::from_str_radix(&text[at..at + 2], 16).unwrap())
        .collect()
}

/// Every leaf field of a C struct, read from `bytes` by AMD's own layout table.
fn c_fields(layouts: &str, name: &str, bytes: &[u8]) -> Vec<(String, u64)> {
    let mut fields = Vec::new();
    for row in layouts.lines().map(|line| line.split('\t').collect::<Vec<_>>()) {
        let [owner, field, offset, size, bit_field, field_type] = row[..] else { continue };
        if owner != name || field.is_empty() {
            continue;
        }
        let bytes = &bytes[offset.parse::<usize>().unwrap()..];
        let nested = c_fields(layouts, field_type, bytes);
        if !nested.is_empty() {
            fields.extend(
                nested.into_iter().map(|(inner, value)| (format!("{field}.{inner}"), value)),
            );
            continue;
        }
        let (first, width) = match bit_field.split_once(':') {
            Some((first, width)) => {
                (first.parse::<usize>().unwrap(), width.parse::<usize>().unwrap())
            }
            None => (0, 8 * size.parse::<usize>().unwrap()),
        };
        let bit = |at: usize| u64::from(bytes[at / 8] >> (at % 8) & 1);
        fields.push((field.to_owned(), (0..width).map(|n| bit(first + n) << n).sum()));
    }
    fields
}

fn sample_layouts() -> Option<String> {
    let all =
        fs::read_to_string(rocprof_testkit::workspace_root().join("abi/sdk-layouts.tsv")).unwrap();
    let wanted = ["rocprofiler_pc_", "rocprofiler_dim3_t", "rocprofiler_async_correlation_id_t"];
    Some(
        all.lines()
            .filter(|row| wanted.iter().any(|name| row.starts_with(name)))
            .collect::<Vec<_>>()
            .join("\n"),
    )
}

fn c_type(method: Method) -> &'static str {
    match method {
        Method::HostTrap => "rocprofiler_pc_sampling_record_host_trap_v0_t",
        _ => "rocprofiler_pc_sampling_record_stochastic_v0_t",
    }
}

#[test]
fn every_vector_parses_as_with_amds_parser() {
    let (Some(path), Some(layouts)) =
        (rocprof_testkit::shared("abi/pc-sample-vectors.csv"), sample_layouts())
    else {
        return;
    };
    let vectors = fs::read_to_string(path).unwrap();
    let (mut valid_rows, mut invalid_rows) = (0, 0);
    for row in vectors.lines().skip(1) {
        let [architecture, method, raw, valid, address, record] =
            row.split(',').collect::<Vec<_>>()[..]
        else {
            panic!("malformed row {row}");
        };
        let method = if method == "stochastic" { Method::Stochastic } else { Method::HostTrap };
        let batch =
            parse(architecture, method, &hex(raw), &CodeMap::default(), &Dispatches::default());
        if valid == "0" {
            assert_eq!((batch.invalid(), batch.records().count()), (1, 0), "{row}");
            invalid_rows += 1;
            continue;
        }
        let (ours, theirs) = (batch.records().next().expect(row), hex(record));
        assert_eq!(ours.len(), theirs.len());
        let mut expected = c_fields(&layouts, c_type(method), &theirs);
        let offset = expected.iter_mut().find(|(name, _)| name == "pc.code_object_offset").unwrap();
        offset.1 = address.parse().unwrap();
        assert_eq!(c_fields(&layouts, c_type(method), ours), expected, "{row}");
        valid_rows += 1;
    }
    assert!(valid_rows > 0 && invalid_rows > 0);
}

#[test]
fn accessors_read_the_fields_that_c_does() {
    let Some(layouts) = sample_layouts() else { return };
    let pipes = [
        "valu",
        "matrix",
        "lds",
        "lds_direct",
        "scalar",
        "vmem_tex",
        "flat",
        "exp",
        "misc",
        "brmsg",
    ];
    proptest!(rocprof_testkit::seeded!(32), |(mut raw in prop::collection::vec(any::<u8>(), 64), gfx12: bool)| {
        (raw[36], raw[39]) = (raw[36] | 1, 0);
        raw[56..].fill(0);
        let (mut code, mut dispatches) = (CodeMap::default(), Dispatches::default());
        code.insert(4, 0..u64::MAX, 5);
        dispatches.submitted(RingSlot::new(0, 0), DispatchIds { dispatch_id: 1, correlation_id: 2, external_id: 3 });
        let batch = parse(if gfx12 { "gfx1200" } else { "gfx942" }, Method::Stochastic, &raw, &code, &dispatches);
        let fields = c_fields(&layouts, c_type(Method::Stochastic), batch.records().next().unwrap());
        let c = |name: &str| fields.iter().find(|(field, _)| field == name).expect(name).1;
        let all = |prefix: &str, names: &str| names.split(' ').map(|name| c(&format!("{prefix}{name}"))).collect::<Vec<_>>();
        let sample = batch.samples().next().unwrap();
        let (id, issue) = (sample.hardware_id, sample.issue.unwrap());
        let memory = issue.memory_counters().map(|m| [m.loads, m.stores, m.bvh, m.samples, m.lds, m.scalar]);

        assert_eq!((memory.is_some(), c("flags.has_memory_counter") == 1), (gfx12, gfx12));
        assert_eq!(all("workgroup_id.", "x y z"), sample.workgroup.map(u64::from));
        let rest = [sample.timestamp, sample.exec_mask, sample.wave_in_group.into(), issue.wave_count().into()];
        assert_eq!(all("", "timestamp exec_mask wave_in_group wave_count"), rest);
        assert_eq!(all("pc.code_object_", "id offset"), [sample.pc.code_object_id, sample.pc.offset]);
        let DispatchIds { dispatch_id, correlation_id, external_id } = sample.dispatch;
        assert_eq!(all("", "dispatch_id correlation_id.internal correlation_id.external"), [dispatch_id, correlation_id, external_id]);
        assert_eq!(all("hw_id.", "chiplet wave_id simd_id pipe_id"), [id.chiplet(), id.wave_slot(), id.simd(), id.pipe()].map(u64::from));
        assert_eq!(
            all("hw_id.", "cu_or_wgp_id shader_array_id shader_engine_id workgroup_id vm_id queue_id microengine_id"),
            [id.compute_unit(), id.shader_array(), id.shader_engine(), id.workgroup_slot(), id.vm(), id.queue(), id.microengine()].map(u64::from)
        );
        assert_eq!(
            all("memory_counters.", "load_cnt store_cnt bvh_cnt sample_cnt ds_cnt km_cnt"),
            memory.unwrap_or_default().map(u64::from)
        );
        assert_eq!(all("", "wave_issued snapshot.dual_issue_valu"), [issue.issued(), issue.dual_valu()].map(u64::from));
        assert_eq!(InstructionType::from_raw(c("inst_type") as u32).unwrap_or(InstructionType::Unknown), issue.instruction_type());
        assert_eq!(StallReason::from_raw(c("snapshot.reason_not_issued") as u32).unwrap_or(StallReason::Unknown), issue.stall_reason());
        for (name, pipe) in pipes.iter().zip(Pipes::all()) {
            assert_eq!(c(&format!("snapshot.arb_state_issue_{name}")) == 1, issue.issuing_pipes().contains(pipe));
            assert_eq!(c(&format!("snapshot.arb_state_stall_{name}")) == 1, issue.stalled_pipes().contains(pipe));
        }
    });
}

#[test]
fn names_and_numbers_are_the_sdks() {
    let path = rocprof_testkit::workspace_root().join("abi/sdk-enums.tsv");
    let enums = fs::read_to_string(path).unwrap();
    let expected = |name: &str| -> Vec<String> {
        let rows = enums.lines().filter_map(|row| row.strip_prefix(name)?.strip_prefix('\t'));
        rows.filter(|row| !row.contains("_LAST\t")).map(str::to_owned).collect()
    };
    let row = |name: &std::ffi::CStr, value: u32| format!("{}\t{value}", name.to_str().unwrap());
    let types: Vec<_> =
        InstructionType::ALL.iter().map(|&kind| row(kind.sdk_name(), kind as u32)).collect();
    assert_eq!(types, expected("rocprofiler_pc_sampling_instruction_type_t"));
    let reasons: Vec<_> =
        StallReason::ALL.iter().map(|&reason| row(reason.sdk_name(), reason as u32)).collect();
    assert_eq!(reasons, expected("rocprofiler_pc_sampling_instruction_not_issued_reason_t"));
}

#[test]
#[allow(clippy::unusual_byte_groupings)] // The groups are the registers' fields.
fn gfx12_has_its_own_registers() {
    let raw = Raw {
        hardware_id: 0b1001_10011_0_10_11_1_1_01_0110_0_0101_10001,
        snapshots: [
            0b100_1101_0_1,
            0b00010000_01000101_101010,
            0b10001_000101_000100_011_000010_100001,
        ],
        ..Raw::default()
    };
    let sample = raw.sample("gfx1201", Method::Stochastic, &CodeMap::default());
    let (id, issue) = (sample.hardware_id, sample.issue.unwrap());
    assert_eq!(
        [id.wave_slot(), id.queue(), id.compute_unit(), id.simd(), id.shader_array()],
        [17, 5, 6, 1, 1]
    );
    assert_eq!(
        [id.microengine(), id.shader_engine(), id.pipe(), id.workgroup_slot(), id.vm()],
        [1, 3, 2, 19, 9]
    );
    assert_eq!((issue.issued(), issue.wave_count()), (false, 42));
    assert_eq!(
        (issue.instruction_type(), issue.stall_reason()),
        (InstructionType::DualValu, StallReason::Sleep)
    );
    assert_eq!(issue.issuing_pipes(), Pipes::VALU | Pipes::LDS_DIRECT | Pipes::BRANCH_MESSAGE);
    assert_eq!(issue.stalled_pipes(), Pipes::VMEM_TEX);
    let memory = issue.memory_counters().unwrap();
    assert_eq!(
        [memory.loads, memory.stores, memory.bvh, memory.samples, memory.lds, memory.scalar],
        [33, 2, 3, 4, 5, 17]
    );

    let host_trap = raw.sample("gfx1201", Method::HostTrap, &CodeMap::default());
    assert_eq!((host_trap.hardware_id, host_trap.issue), (id, None));
    let not_valid = Raw { snapshots: [!1, !0, !0], ..raw }.bytes();
    let batch = parse(
        "gfx1201",
        Method::Stochastic,
        &not_valid,
        &CodeMap::default(),
        &Dispatches::default(),
    );
    assert_eq!((batch.invalid(), batch.records().count()), (1, 0));
}

#[test]
fn gpus_without_such_samples_have_no_format() {
    for (architecture, method) in
        [("gfx90a", Method::Stochastic), ("gfx1100", Method::HostTrap), ("", Method::HostTrap)]
    {
        assert_eq!(Format::new(architecture, method), None, "{architecture}");
    }
}

proptest! {
    #![proptest_config(rocprof_testkit::seeded!(256))]

    #[test]
    fn any_bytes_give_one_result_per_sample(
        raw in prop::collection::vec(prop_oneof![any::<u8>(), Just(0), Just(0xff)], 0..400),
        architecture in prop::sample::select(&["gfx942", "gfx950", "gfx1200"][..]),
        method in prop::sample::select(&[Method::HostTrap, Method::Stochastic][..]),
    ) {
        let (mut code, mut dispatches) = (CodeMap::default(), Dispatches::default());
        code.insert(1, 1 << 40..u64::MAX, 1 << 63);
        dispatches.submitted(RingSlot::new(0, 0), DispatchIds { dispatch_id: 1, correlation_id: 2, external_id: 3 });
        let batch = parse(architecture, method, &raw, &code, &dispatches);
        prop_assert_eq!(batch.samples().count() + batch.invalid() as usize, raw.len() / SAMPLE_SIZE);
    }
}
