//! `rocprof-rs decode`, on captures from real GPUs laid out as rocprofv3 leaves them.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Command;

use rocprof_att_captures::{Capture, assemble, captures};
use rocprof_testkit::{Finished, run};
use serde_json::Value;
use tempfile::{TempDir, tempdir};

const FOLDER: &str = "ui_output_agent_17_dispatch_6";

fn lay_out(folder: &Path, prefix: &str, capture: &Capture, code: Option<&[u8]>) {
    fs::create_dir_all(folder).unwrap();
    for (engine, stream) in &capture.streams {
        fs::write(folder.join(format!("{prefix}_17_shader_engine_{engine}_6.att")), stream)
            .unwrap();
    }
    if let Some(code) = code {
        let id = capture.listing.keys().next().unwrap().code_object;
        fs::write(folder.join(format!("{prefix}_gfx950_code_object_id_{id}.out")), code).unwrap();
    }
}

fn laid_out(capture: &Capture, code: Option<&[u8]>) -> TempDir {
    let folder = tempdir().unwrap();
    lay_out(folder.path(), "my_run", capture, code);
    folder
}

fn decode(input: &Path, flags: &[&str]) -> Finished {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rocprof-rs"));
    run(command.arg("decode").arg(input).arg("-d").arg(input.join("out")).args(flags))
}

fn json(path: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn statistics(input: &TempDir) -> String {
    fs::read_to_string(input.path().join(format!("out/stats_{FOLDER}.csv"))).unwrap()
}

fn viewer_file(input: &TempDir, name: &str) -> Value {
    json(input.path().join("out").join(FOLDER).join(name))
}

#[test]
fn the_output_is_rocprofv3s() {
    for capture in captures("fill_buffer") {
        let input = laid_out(&capture, Some(&capture.code_object()));
        let said = decode(input.path(), &[]).success().stderr;
        assert!(said.contains("waves: 32; instructions traced: 2,464"), "{said}");
        assert!(said.contains("s_waitcnt") && !said.contains("warning"), "{said}");

        let expected = |name: &str| capture.folder.join("expected").join(name);
        assert_eq!(statistics(&input), fs::read_to_string(expected("stats.csv")).unwrap());
        for name in ["code.json", "filenames.json", "wstates1.json"] {
            assert_eq!(viewer_file(&input, name), json(expected(name)), "{name}");
        }
        for line in BufReader::new(fs::File::open(expected("wave_files.jsonl")).unwrap()).lines() {
            let mut theirs: Value = serde_json::from_str(&line.unwrap()).unwrap();
            let mut ours = viewer_file(&input, theirs["file"].as_str().unwrap());
            // AMD's timeline runs four cycles past the wave's end, and splits runs of one state.
            for file in [&mut ours, &mut theirs["data"]] {
                file["wave"]["timeline"].as_array_mut().unwrap().truncate(8);
            }
            assert_eq!(ours, theirs["data"]);
        }

        // AMD numbers kernels across the process, and we within the dispatch.
        let (ours, mut theirs) =
            (viewer_file(&input, "occupancy.json"), json(expected("occupancy.json")));
        theirs["0"].as_array_mut().unwrap().iter_mut().for_each(|event| event[5] = 1.into());
        assert_eq!(ours["0"], theirs["0"]);
        assert_eq!(ours["dispatches"]["1"], "__amd_rocclr_fillBufferAligned");
        assert_eq!(viewer_file(&input, "realtime.json")["SE0"].as_array().unwrap().len(), 2);
    }
}

#[test]
fn without_code_there_are_still_waves_and_counters() {
    for capture in captures("perfcounters") {
        let input = laid_out(&capture, None);
        let expected: Value = capture.json("expected/filenames.json");
        let names: Vec<_> =
            expected["counter_names"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
        let said = decode(input.path(), &["--att-perfcounters", &names.join(",")]).success().stderr;
        assert!(said.contains("no code for 0x1700 in code object 3"), "{said}");
        assert_eq!(viewer_file(&input, "filenames.json"), expected);
        let counters: Value = capture.json("expected/perfcounters.json");
        for (engine, samples) in counters.as_object().unwrap() {
            assert_eq!(&viewer_file(&input, &format!("se{engine}_perfcounter.json")), samples);
        }
        assert!(statistics(&input).contains("0,0,\"; unknown code\",3552,"));
    }
}

#[test]
fn source_lines_are_ranked_and_their_files_copied() {
    for capture in captures("fill_buffer") {
        let sources = tempdir().unwrap();
        let source = sources.path().join("fill, fast.hip");
        fs::write(&source, "one\ntwo\n").unwrap();
        let code: Value = capture.json("expected/code.json");
        let rows = &code["code"].as_array().unwrap()[1..];
        let mut body = format!(".file 1 {source:?}\n");
        for text in rows.iter().map(|row| row[0].as_str().unwrap()) {
            body +=
                &format!(".loc 1 {}\n{text}\n", if text.starts_with("s_waitcnt") { 2 } else { 1 });
        }
        // The least that makes a compilation unit: its line table and its addresses.
        body += "
            .section .debug_abbrev\n.byte 1, 0x11, 0, 0x10, 0x17, 0x11, 0x01, 0x12, 0x01, 0, 0, 0
            .section .debug_info\n.long 28\n.short 4\n.long 0\n.byte 8, 1\n.long 0\n.quad 0x4800, 0x8000
            .text";
        let image = assemble("gfx942", "_Z4fillPv", rows[0][5].as_u64().unwrap(), &body);
        let input = laid_out(&capture, Some(&image));

        let said = decode(input.path(), &[]).success().stderr;
        let (_, lines) = said.split_once("Hottest source lines").expect(&said);
        assert!(lines.contains("100%  ") && lines.contains("fast.hip:2"), "{said}");
        assert!(statistics(&input).contains("\"; _Z4fillPv\",0,0,0,0,\"fill(void*)\""));
        assert!(statistics(&input).contains(&format!("\"{}:2\"", source.display())));
        let tree = viewer_file(&input, "snapshots.json");
        let copy = source.iter().fold(&tree, |node, part| &node[part.to_str().unwrap()]);
        let copy = input.path().join("out").join(FOLDER).join(copy.as_str().unwrap());
        assert_eq!(fs::read_to_string(copy).unwrap(), "one\ntwo\n");
    }
}

#[test]
fn code_that_no_disassembler_knows_is_listed_by_class() {
    const MACHINE: usize = 48;
    const GFX9_4_GENERIC: u8 = 0x5F;
    for capture in captures("fill_buffer") {
        let mut code = capture.code_object();
        code[MACHINE] = GFX9_4_GENERIC;
        let input = laid_out(&capture, Some(&code));
        let said = decode(input.path(), &[]).success().stderr;
        let listed = statistics(&input);
        // A comgr newer than ROCm 6.3's does know this target.
        if said.contains("warning: no instruction text") {
            assert!(listed.contains("\"End BF810000\",4,"), "{listed}");
        } else {
            assert!(listed.contains("\"s_endpgm\",4,"), "{listed}");
        }
    }
}

#[test]
fn processes_keep_their_own_code_and_their_own_output() {
    for (fill, multiply) in captures("fill_buffer").iter().zip(&captures("torch_mul")) {
        let input = tempdir().unwrap();
        let host = input.path().join("host");
        lay_out(&host, "100", fill, Some(&fill.code_object()));
        lay_out(&host, "200", multiply, Some(&multiply.code_object()));
        fs::write(
            host.join("200_gfx950_code_object_id_2.out"),
            assemble("gfx942", "f", 0x4800, "s_nop 0"),
        )
        .unwrap();
        let said = decode(input.path(), &[]).success().stderr;
        assert!(said.contains("Thread traces: 2;") && !said.contains("warning"), "{said}");
        for process in ["0_100", "1_200"] {
            assert!(
                input
                    .path()
                    .join(format!("out/ui_output_process_{process}_agent_17_dispatch_6"))
                    .is_dir()
            );
        }
    }
}

#[test]
fn bad_files_are_named_and_the_rest_is_decoded() {
    for capture in captures("fill_buffer") {
        let input = laid_out(&capture, Some(&capture.code_object()));
        let write = |name: &str, bytes: &[u8]| fs::write(input.path().join(name), bytes).unwrap();
        write("my_run_17_shader_engine_1_6.att", &capture.streams[&0][..12_001]);
        write("my_run_17_shader_engine_2_6.att", b"");
        write("my_run_17_shader_engine_3_6.ATT", &0x111_u64.to_le_bytes());
        write("my_run_gfx950_code_object_id_9.out", b"text");
        write("notes.att", b"");
        let finished = decode(input.path(), &[]);
        assert_eq!(finished.status.code(), Some(1));
        for part in [
            "engine_1_6.att at byte 1",
            "engine_2_6.att: the stream ends after 0 bytes",
            "engine_3_6.ATT: the trace is from gfx10",
            "id_9.out: not an ELF code object",
            "notes.att: its name",
            "3 of 5 traces could not be decoded",
        ] {
            assert!(finished.stderr.contains(part), "{part}: {}", finished.stderr);
        }
        let waves = &viewer_file(&input, "filenames.json")["wave_filenames"];
        assert!(waves.as_object().unwrap().keys().eq(["0", "1"]));
    }
}

#[test]
fn a_folder_without_traces_is_an_error() {
    let input = tempdir().unwrap();
    for (folder, reason) in [("", "holds no thread trace"), ("absent", "cannot read the folder")] {
        let finished = decode(&input.path().join(folder), &[]);
        assert_eq!(finished.status.code(), Some(1));
        assert!(finished.stderr.contains(reason), "{}", finished.stderr);
    }
}
