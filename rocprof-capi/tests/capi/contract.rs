//! Our headers and libraries against the reference tables of AMD's binary interface.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::process::Command;

use object::{Object, ObjectSymbol};
use rocprof_testkit::{Build, abi_table, python_package, run, shared, source_file};

use crate::support::{ROCTX, SDK, build, libraries, scenario};

/// A type of the tables as a C type name.
fn c_type(spelling: &str) -> String {
    let spelling = spelling
        .replace("hsa_agent_s", "struct hsa_agent_s")
        .replace("ihipStream_t", "struct ihipStream_t");
    match spelling.strip_prefix("fn(").and_then(|rest| rest.split_once(") -> ")) {
        Some(("", result)) => format!("{result} (*)(void)"),
        Some((parameters, result)) => format!("{result} (*)({parameters})"),
        None => spelling,
    }
}

fn same_type(ours: &str, theirs: &str) -> String {
    format!(
        "_Static_assert(__builtin_types_compatible_p({ours}, {}), \"{ours}\");\n",
        c_type(theirs)
    )
}

fn check(declarations: &str, statements: &str) {
    let source = format!(
        "#include <rocprofiler-sdk/rocprofiler.h>\n#include <rocprofiler-sdk-roctx/roctx.h>\n\
         #include <assert.h>\n#include <string.h>\n{declarations}\nint main(void) {{\n{statements}}}\n"
    );
    compile_and_run(&source, &[]);
}

/// Tries a program with our stand-ins for the runtimes' types, and with HSA's and HIP's own headers.
fn compile_and_run(source: &str, flags: &[&str]) {
    let hip_headers =
        format!("-idirafter{}", python_package("triton").join("backends/amd/include").display());
    for choice in ["-DROCPROFILER_NO_RUNTIME_HEADERS", &hip_headers] {
        let program = flags
            .iter()
            .fold(build(source_file("contract.c", source)), |build, flag| build.arg(flag));
        run(&mut Command::new(program.arg(choice).compile())).success();
    }
}

#[test]
fn every_layout_matches() {
    // Only ROCr's C++ headers declare these, so ours say `void*`.
    let untyped = [
        "hsa_amd_queue_intercept_handler",
        "hsa_amd_runtime_queue_notifier",
        "hsa_ext_program_iterate_modules_cb_t",
    ];
    let rows = abi_table("sdk-layouts");
    let (mut declarations, mut statements) = (String::new(), String::new());
    for row in &rows {
        let [owner, field, offset, size, bits, type_name] = &row[..] else {
            panic!("bad row {row:?}")
        };
        let member = format!("(({owner}*)0)->{field}");
        if field.is_empty() {
            writeln!(declarations, "_Static_assert(sizeof({owner}) == {size}, \"{owner}\");")
                .unwrap();
        } else if let Some((bit, width)) = bits.split_once(':') {
            writeln!(
                statements,
                "{{ union {{ {owner} value; char bytes[sizeof({owner}) + 8]; }} got = {{.bytes = {{0}}}}, want = got;\n\
                 got.value.{field}--; uint64_t mask = ((1ull << {width}) - 1) << {bit};\n\
                 memcpy(want.bytes + {offset}, &mask, 8); assert(!memcmp(&got, &want, sizeof got) && \"{owner}.{field}\"); }}"
            )
            .unwrap();
        } else {
            let placed =
                format!("offsetof({owner}, {field}) == {offset} && sizeof({member}) == {size}");
            writeln!(declarations, "_Static_assert({placed}, \"{owner}.{field}\");").unwrap();
            if !untyped.contains(&type_name.as_str()) {
                declarations += &same_type(&format!("__typeof__({member})"), type_name);
            }
        }
    }
    check(&declarations, &statements);
}

#[test]
fn every_enumerator_matches() {
    let rows = abi_table("sdk-enums");
    let assertion = |row: &Vec<String>| {
        format!("_Static_assert(({0}){1} == {2}, \"{1}\");\n", row[0], row[1], row[2])
    };
    // The reference ends with HIP 6.4.
    let fixed = rows.iter().filter(|row| row[1] != "ROCPROFILER_HIP_RUNTIME_API_ID_LAST");
    check(&fixed.map(assertion).collect::<String>(), "");
}

fn exports(library: &str) -> BTreeSet<String> {
    let bytes = std::fs::read(libraries().join(library)).unwrap();
    let file = object::File::parse(&*bytes).unwrap();
    file.dynamic_symbols()
        .filter(|symbol| symbol.is_definition())
        .map(|symbol| symbol.name().unwrap().into())
        .collect()
}

#[test]
fn the_libraries_export_every_function_and_nothing_else() {
    let rows = abi_table("sdk-signatures");
    let of_tools = ["rocprofiler_configure", "rocprofiler_configure_attach"];
    let functions = |prefix: &str| -> BTreeSet<String> {
        let functions =
            rows.iter().filter(|row| row[0] == "function" && row[1].starts_with(prefix));
        functions.map(|row| row[1].clone()).filter(|name| !of_tools.contains(&&**name)).collect()
    };
    let for_runtimes = "rocprofiler_set_api_table OnLoad HSA_AMD_TOOL_PRIORITY ompt_start_tool __gmon_start__ \
        rocprofiler_load_attachment_tool rocprofiler_attach rocprofiler_detach rocprof_rs_listen";
    let for_our_headers = "rocprof_rs_headers rocprof_rs_code_open rocprof_rs_code_close \
        rocprof_rs_code_functions rocprof_rs_code_instruction";
    let not_implemented = "rocprofiler_spm_query_agent_configurations rocprofiler_spm_iterate_agent_supported_counters \
        rocprofiler_spm_create_counter_config rocprofiler_spm_destroy_counter_config \
        rocprofiler_spm_configure_callback_dispatch_service rocprofiler_spm_configure_buffer_dispatch_service";
    let others = [for_runtimes, for_our_headers, not_implemented]
        .into_iter()
        .flat_map(str::split_whitespace);
    assert_eq!(exports(SDK), &functions("rocprofiler_") | &others.map(String::from).collect());
    assert_eq!(exports(ROCTX), &functions("roctx") | &["rocprof_rs_roctx_tables".into()].into());
}

#[test]
fn each_released_symbol_is_still_exported() {
    let Some(listing) = shared("released/symbols.txt") else { return };
    let (listing, exported) =
        (std::fs::read_to_string(listing).unwrap(), &exports(SDK) | &exports(ROCTX));
    let missing = Vec::from_iter(listing.lines().filter(|name| !exported.contains(*name)));
    assert!(!listing.is_empty() && missing.is_empty(), "{missing:?}");
}

#[test]
fn every_signature_matches() {
    let rows = abi_table("sdk-signatures");
    let assertion = |row: &Vec<String>| match row[0].as_str() {
        "alias" => same_type(&row[1], &row[2]),
        _ => same_type(&format!("__typeof__(&{})", row[1]), &row[2]),
    };
    check(&rows.iter().map(assertion).collect::<String>(), "");
}

#[test]
fn the_headers_are_clean_cxx() {
    let source = "#include <rocprofiler-sdk/rocprofiler.h>\n#include <rocprofiler-sdk-roctx/roctx.h>\n\
                  int main() { return ROCPROFILER_CONTEXT_NONE.handle + !rocprofiler_get_status_name(ROCPROFILER_STATUS_ERROR) + roctxRangePush(\"a\"); }";
    compile_and_run(source, &["-xc++", "-std=c++17", "-Wextra", "-Wpedantic"]);
}

/// How many of HIP's runtime functions the reference has. The others are checked against HIP's own header.
const HIP_6_FUNCTIONS: usize = 474;

/// The number and name of the function, if this line of the scenario `names` is one of HIP's runtime.
fn hip_function(line: &str) -> Option<(usize, &str)> {
    let [_, _, kind, number, name] = line.split('\t').collect::<Vec<_>>()[..] else { return None };
    Some((number.parse().ok()?, name)).filter(|_| kind.starts_with("HIP_RUNTIME_API"))
}

#[test]
fn every_kind_and_operation_name_matches() {
    let rows = abi_table("sdk-names");
    let Some(ours) = scenario("queries", "names") else { return };
    let is_covered = |line: &&str| hip_function(line).is_none_or(|(n, _)| n < HIP_6_FUNCTIONS);
    let ours: Vec<_> = ours.stdout.lines().filter(is_covered).collect();
    for (ours, theirs) in ours.iter().zip(&rows) {
        assert_eq!(*ours, theirs.join("\t"));
    }
    assert_eq!(ours.len(), rows.len());
}

/// Triton carries the headers of HIP 7, and those of a later rocprofiler-sdk for the arguments.
#[test]
fn every_hip_function_has_its_slot_and_its_arguments_in_hip_7() {
    let Some((names, arguments)) =
        scenario("queries", "names").zip(scenario("queries", "argument_names"))
    else {
        return;
    };
    let functions: BTreeSet<_> = names.stdout.lines().filter_map(hip_function).collect();
    let mut theirs = String::from(
        "struct hipArrayMemoryRequirements; // Triton's copy lacks it.\n\
         #include <rocprofiler-sdk/hip/api_args.h>\n\
         template <class R, class... A> constexpr size_t arity(R (*)(A...)) { return sizeof...(A); }\n\
         int main() {}\n",
    );
    let id = |name| format!("ROCPROFILER_HIP_RUNTIME_API_ID_{name}");
    let mut ours = format!("_Static_assert({} == {}, \"\");\n", id("LAST"), functions.len());
    for &(number, name) in &functions {
        let is_own =
            |line: &&str| line.strip_prefix(name).is_some_and(|rest| rest.starts_with('.'));
        let own: Vec<_> = arguments.stdout.lines().filter(is_own).collect();
        let mut facts = vec![
            format!("offsetof(HipDispatchTable, {name}_fn) == {}", 8 + 8 * number),
            format!("arity(HipDispatchTable{{}}.{name}_fn) == {}", own.len()),
        ];
        facts.extend(own.iter().map(|line| {
            format!("offsetof(rocprofiler_hip_api_args_t, {}", line.replace('\t', ") == "))
        }));
        facts.iter().for_each(|fact| writeln!(theirs, "static_assert({fact});").unwrap());
        writeln!(ours, "_Static_assert({} == {number}, \"{name}\");", id(name)).unwrap();
    }
    assert!(functions.len() > HIP_6_FUNCTIONS);
    check(&ours, "");
    let headers = python_package("triton").join("backends/amd/include");
    let build = Build::c(source_file("hip_7.cpp", &theirs)).arg("-isystem").arg(headers);
    build.arg("-D__HIP_PLATFORM_AMD__").arg("-std=c++17").arg("-w").compile();
}

#[test]
fn every_status_and_request_name_matches() {
    let rows = abi_table("sdk-enums");
    let Some(ours) = scenario("queries", "enumerator_names") else { return };
    let named = ["rocprofiler_status_t", "rocprofiler_external_correlation_id_request_kind_t"];
    let theirs =
        rows.iter().filter(|row| named.contains(&row[0].as_str()) && !row[1].ends_with("_LAST"));
    assert_eq!(ours.stdout, theirs.map(|row| row.join("\t") + "\n").collect::<String>());
}

#[test]
fn every_argument_has_its_name_and_place() {
    let rows = abi_table("sdk-layouts");
    let Some(ours) = scenario("queries", "argument_names") else { return };
    let arguments = rows.iter().filter(|row| {
        row[0].ends_with("_api_args_t") && row[1].contains('.') && !row[5].ends_with("_no_args")
    });
    let theirs: BTreeSet<_> = arguments.map(|row| format!("{}\t{}", row[1], row[2])).collect();
    // HIP's headers rename this function, and so its member of the union, but not its operation.
    let ours = ours.stdout.replace("hipChooseDevice.", "hipChooseDeviceR0600.");
    let names = scenario("queries", "names").unwrap().stdout;
    let functions = names.lines().filter_map(hip_function);
    let later: BTreeSet<_> = functions
        .filter_map(|(number, name)| (number >= HIP_6_FUNCTIONS).then_some(name))
        .collect();
    let is_covered =
        |line: &&str| line.split_once('.').is_none_or(|(name, _)| !later.contains(name));
    let ours: BTreeSet<_> = ours.lines().filter(is_covered).map(String::from).collect();
    assert_eq!(ours.symmetric_difference(&theirs).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn older_names_survive_pasting_and_assert_comes_with_the_header() {
    let source = "#include <rocprofiler-sdk/rocprofiler.h>\n\
        #define PASTED(name) name##_FPTR\n#define POINTER(name) PASTED(name)\n\
        static __typeof__(rocprofiler_create_profile_config)* rocprofiler_create_profile_config_FPTR;\n\
        static __typeof__(rocprofiler_destroy_profile_config)* rocprofiler_destroy_profile_config_FPTR;\n\
        int main(void) {\n\
            POINTER(rocprofiler_create_profile_config) = rocprofiler_create_profile_config;\n\
            POINTER(rocprofiler_destroy_profile_config) = rocprofiler_destroy_profile_config;\n\
            rocprofiler_counter_config_id_t none = {0};\n\
            assert(rocprofiler_destroy_profile_config_FPTR(none) == rocprofiler_destroy_counter_config(none));\n\
            rocprofiler_agent_id_t nobody = {0};\n\
            assert(rocprofiler_create_profile_config_FPTR(nobody, 0, 0, &none) != ROCPROFILER_STATUS_SUCCESS);\n\
        }\n";
    compile_and_run(source, &[]);
}
