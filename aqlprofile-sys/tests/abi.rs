//! Holds the hand-written second interface against the numbers read from AMD's build.

use std::collections::BTreeMap;
use std::mem::offset_of;

use aqlprofile_sys::*;

const TYPES: &str =
    concat!(include_str!("../src/v2.rs"), include_str!("../src/generated/enums.rs"));
const LOADER: &str = include_str!("../src/loader.rs");

fn size_of_field<T, F>(_: fn(&T) -> &F) -> usize {
    size_of::<F>()
}

macro_rules! layouts {
    ($($type:ident { $($field:ident)* })*) => {
        BTreeMap::from([$(
            ((stringify!($type), ""), (0, size_of::<$type>())),
            $((
                (stringify!($type), stringify!($field)),
                (offset_of!($type, $field), size_of_field(|value: &$type| &value.$field)),
            ),)*
        )*])
    };
}

#[test]
fn every_structure_has_amds_layout() {
    let rows = rocprof_testkit::abi_table("aqlprofile-layouts");
    let ours = layouts! {
        aqlprofile_handle_t { handle }
        aqlprofile_agent_handle_t { handle }
        aqlprofile_buffer_desc_flags_t { raw }
        aqlprofile_pmc_event_flags_t { raw }
        aqlprofile_pmc_event_t { block_index event_id flags block_name }
        aqlprofile_agent_info_t { agent_gfxip xcc_num se_num cu_num shader_arrays_per_se }
        aqlprofile_agent_info_v1_t { agent_gfxip xcc_num se_num cu_num shader_arrays_per_se domain location_id }
        aqlprofile_pmc_profile_t { agent events event_count }
        aqlprofile_pmc_aql_packets_t { start_packet stop_packet read_packet }
        aqlprofile_att_parameter_t { parameter_name value }
        aqlprofile_att_profile_t { agent parameters parameter_count }
        aqlprofile_att_control_aql_packets_t { start_packet stop_packet }
        aqlprofile_att_codeobj_data_t { id addr size agent }
    };
    let whole_fields = rows.iter().filter(|row| row[4].is_empty());
    let theirs: BTreeMap<_, _> = whole_fields
        .map(|row| {
            ((row[0].as_str(), row[1].as_str()), (row[2].parse().unwrap(), row[3].parse().unwrap()))
        })
        .collect();
    assert_eq!(ours, theirs);
}

#[test]
fn bit_fields_lie_where_amd_has_them() {
    let rows = rocprof_testkit::abi_table("aqlprofile-layouts");
    let mask = |field: &str, word_offset: usize| {
        let row = rows.iter().find(|row| row[1] == field).unwrap();
        let (first, width) = row[4].split_once(':').unwrap();
        let shift =
            (row[2].parse::<usize>().unwrap() - word_offset) * 8 + first.parse::<usize>().unwrap();
        ((1u32 << width.parse::<u32>().unwrap()) - 1) << shift
    };
    let needs = |device, host, hint| {
        aqlprofile_buffer_desc_flags_t::new(device, host, aqlprofile_memory_hint_t(hint))
    };
    assert_eq!(needs(true, false, 0).raw, mask("device_access", 0));
    assert_eq!(needs(false, true, 0).raw, mask("host_access", 0));
    assert_eq!(needs(false, false, u32::MAX).raw, mask("memory_hint", 0));
    let read_back = needs(true, false, 4);
    assert_eq!(
        (read_back.device_access(), read_back.host_access(), read_back.memory_hint().0),
        (true, false, 4)
    );
    let flags = offset_of!(aqlprofile_att_codeobj_data_t, flags);
    assert_eq!(aqlprofile_att_codeobj_data_t::IS_UNLOAD, mask("isUnload", flags));
    assert_eq!(aqlprofile_att_codeobj_data_t::FROM_START, mask("fromStart", flags));
}

#[test]
fn every_enumerator_has_amds_value() {
    let rows = rocprof_testkit::abi_table("aqlprofile-enums");
    for row in rows.iter().filter(|row| row[0].starts_with("aqlprofile_")) {
        assert!(TYPES.contains(&format!(" {} = {},", row[1], row[2])), "{row:?}");
    }
}

/// Spells a C parameter type as Rust does.
fn in_rust(c_type: &str) -> String {
    match (c_type.strip_suffix('*'), c_type) {
        (Some(pointee), _) => match pointee.strip_prefix("const ") {
            Some(pointee) => format!("*const{}", in_rust(pointee)),
            None => format!("*mut{}", in_rust(pointee)),
        },
        (None, "int" | "char" | "void") => format!("c_{c_type}"),
        (None, "uint32_t") => "u32".into(),
        (None, "uint64_t") => "u64".into(),
        (None, "size_t") => "usize".into(),
        (None, other) => other.into(),
    }
}

#[test]
fn every_function_and_callback_has_amds_signature() {
    let rows = rocprof_testkit::abi_table("aqlprofile-signatures");
    let source: String = [TYPES, LOADER].concat().split_whitespace().collect();
    for row in rows {
        let opening = match row[0].as_str() {
            "alias" => format!("type{}=Option<unsafeextern\"C\"fn(", row[1]),
            _ => format!("fn{}(", row[1]),
        };
        let declaration = source.split_once(&opening).expect(&row[1]).1.split(';').next().unwrap();
        let (parameters, result) = declaration.split_once(')').unwrap();
        let ours: Vec<_> = parameters
            .split_terminator(',')
            .map(|parameter| parameter.rsplit(':').next().unwrap())
            .collect();
        let (their_parameters, their_result) = row[2]["fn(".len()..].split_once(") -> ").unwrap();
        assert_eq!(
            ours,
            their_parameters.split(", ").map(in_rust).collect::<Vec<_>>(),
            "{}",
            row[1]
        );
        assert_eq!(result.contains("hsa_status_t"), their_result == "hsa_status_t", "{}", row[1]);
    }
}
