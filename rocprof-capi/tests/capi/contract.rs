//! Our headers and libraries against the reference tables of AMD's binary interface.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::process::Command;

use object::{Object, ObjectSymbol};
use rocprof_testkit::{python_package, run, source_file};

use crate::support::{ROCTX, SDK, build, libraries, reference_table as table, scenario};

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
    let Some(rows) = table("sdk-layouts.tsv") else { return };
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
    let Some(rows) = table("sdk-enums.tsv") else { return };
    let assertion = |row: &Vec<String>| {
        format!("_Static_assert(({0}){1} == {2}, \"{1}\");\n", row[0], row[1], row[2])
    };
    check(&rows.iter().map(assertion).collect::<String>(), "");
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
    let Some(rows) = table("sdk-signatures.tsv") else { return };
    let functions = |prefix: &str| -> BTreeSet<String> {
        let functions =
            rows.iter().filter(|row| row[0] == "function" && row[1].starts_with(prefix));
        functions.map(|row| row[1].clone()).filter(|name| name != "rocprofiler_configure").collect()
    };
    let for_runtimes =
        ["rocprofiler_set_api_table", "OnLoad", "HSA_AMD_TOOL_PRIORITY"].map(String::from);
    assert_eq!(exports(SDK), &functions("rocprofiler_") | &for_runtimes.into());
    assert_eq!(exports(ROCTX), functions("roctx"));
}

#[test]
fn every_signature_matches() {
    let Some(rows) = table("sdk-signatures.tsv") else { return };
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

#[test]
fn every_kind_and_operation_name_matches() {
    let Some((rows, ours)) = table("sdk-names.tsv").zip(scenario("queries", "names")) else {
        return;
    };
    for (ours, theirs) in ours.stdout.lines().zip(&rows) {
        assert_eq!(ours, theirs.join("\t"));
    }
    assert_eq!(ours.stdout.lines().count(), rows.len());
}

#[test]
fn every_status_and_request_name_matches() {
    let Some((rows, ours)) = table("sdk-enums.tsv").zip(scenario("queries", "enumerator_names"))
    else {
        return;
    };
    let named = ["rocprofiler_status_t", "rocprofiler_external_correlation_id_request_kind_t"];
    let theirs =
        rows.iter().filter(|row| named.contains(&row[0].as_str()) && !row[1].ends_with("_LAST"));
    assert_eq!(ours.stdout, theirs.map(|row| row.join("\t") + "\n").collect::<String>());
}

#[test]
fn every_argument_has_its_name_and_place() {
    let Some((rows, ours)) = table("sdk-layouts.tsv").zip(scenario("queries", "argument_names"))
    else {
        return;
    };
    let arguments = rows.iter().filter(|row| {
        row[0].ends_with("_api_args_t") && row[1].contains('.') && !row[5].ends_with("_no_args")
    });
    let theirs: BTreeSet<_> = arguments.map(|row| format!("{}\t{}", row[1], row[2])).collect();
    // HIP's headers rename this function, and so its member of the union, but not its operation.
    let ours = ours.stdout.replace("hipChooseDevice.", "hipChooseDeviceR0600.");
    let ours: BTreeSet<_> = ours.lines().map(String::from).collect();
    assert_eq!(ours.symmetric_difference(&theirs).collect::<Vec<_>>(), [""; 0]);
}
