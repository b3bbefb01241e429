use std::fs;

use proptest::prelude::*;
use rocprof_core::symbols::{Error, Symbols, read_uri};

use crate::kernels::{self, SECOND, line, sleep_address};

#[test]
fn an_address_gives_its_kernel_inlined_lines_and_text() {
    for architecture in ["gfx90a", "gfx942", "gfx1100", "gfx1201"] {
        let symbols = kernels::symbols(architecture);
        assert_eq!(symbols.architecture(), Some(architecture));
        assert!(symbols.has_source_lines());

        let inlined = sleep_address(&symbols, 11);
        assert_eq!(symbols.function_at(inlined).unwrap().name(), "first");
        let frames = symbols.frames(inlined);
        assert_eq!(
            frames.iter().map(|frame| frame.line).collect::<Vec<_>>(),
            ["line of doze", "call of doze"].map(|mark| Some(line(mark)))
        );
        assert!(frames[0].function.as_ref().unwrap().starts_with("doze"), "{frames:?}");
        assert!(frames[1].to_string().ends_with(&format!("kernels.hip:{}", line("call of doze"))));
        let instruction = symbols.instruction(inlined).unwrap();
        assert_eq!((&*instruction.text, instruction.size), ("s_sleep 11", 4));

        let second = symbols.function_at(sleep_address(&symbols, 22)).unwrap();
        assert_eq!(
            (second.name(), &*second.demangled_name()),
            (SECOND, "void solver::second<3>(float*)")
        );
        assert!(second.is_kernel());
        assert!(!symbols.function_at(sleep_address(&symbols, 33)).unwrap().is_kernel());
    }
}

#[test]
fn addresses_outside_the_code_give_nothing() {
    let symbols = kernels::symbols("gfx942");
    let (start, code) = symbols.code().next().unwrap();
    for address in [0, start - 1, start + code.len() as u64, u64::MAX] {
        assert_eq!((symbols.function_at(address), symbols.code_at(address)), (None, None));
        assert_eq!(symbols.frames(address), []);
        assert!(
            matches!(symbols.instruction(address), Err(Error::NoInstruction(at)) if at == address)
        );
    }
}

#[test]
fn a_processor_that_cannot_be_disassembled_keeps_its_names_and_lines() {
    const PROCESSOR_BYTE: usize = 48;
    let address = sleep_address(&kernels::symbols("gfx942"), 22);
    let mut bytes = kernels::bytes("gfx942");
    bytes[PROCESSOR_BYTE] = 0xfe;
    let symbols = Symbols::parse(bytes).unwrap();
    assert!(symbols.instruction(address).unwrap_err().to_string().contains("0xfe"));
    assert_eq!(symbols.function_at(address).unwrap().name(), SECOND);
    assert_eq!(symbols.frames(address)[0].line, Some(line("line of second")));
}

#[test]
fn code_objects_are_read_from_files_fat_binaries_and_memory() {
    let (elf, folder) = (kernels::bytes("gfx942"), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("a b#é.co"), &elf).unwrap();
    fs::write(folder.path().join("fat"), [&[7; 4096][..], &elf, &[9; 100]].concat()).unwrap();
    let (folder, size) = (folder.path().display(), elf.len());
    for uri in [
        format!("file://{folder}/a%20b%23%C3%a9.co"),
        format!("file://{folder}/fat#offset=4096&size={size}"),
        format!(" FILE://{folder}/fat?size={size:#x}&offset=0x1000\r\n"),
        format!("memory://{}#offset={:p}&size={size}", std::process::id(), elf.as_ptr()),
    ] {
        assert!(Symbols::from_uri(&uri).unwrap().bytes() == elf, "{uri}");
    }
}

#[test]
fn a_bad_uri_is_refused_with_its_reason() {
    let (file, pid) = (kernels::path("gfx942"), std::process::id());
    let (folder, file) = (file.parent().unwrap().display(), file.display());
    for (uri, reason) in [
        (String::new(), "must begin with"),
        (file.to_string(), "must begin with"),
        (format!("file://{file}#offset=ten"), "decimal"),
        (format!("file://{file}#length=1"), "only offset"),
        (format!("file://{file}.absent"), "No such file"),
        (format!("file://{folder}"), "not a regular file"),
        (format!("file://{file}#size=99999999"), "has the file changed"),
        (format!("file://{file}#size={}", u64::MAX), "4 GiB"),
        (format!("memory://{}#offset=0x1000&size=8", pid + 1), "another process"),
        (format!("memory://{pid}#offset=0x1000"), "needs a size"),
        (format!("memory://{pid}#offset=0&size=8"), "cannot read"),
    ] {
        let message = read_uri(&uri).unwrap_err().to_string();
        assert!(message.contains(reason) && message.contains(&uri), "{message}");
    }
}

#[test]
fn a_program_for_the_host_is_not_a_code_object() {
    let error = Symbols::parse(fs::read("/bin/sh").unwrap()).unwrap_err();
    assert!(matches!(error, Error::NotACodeObject(_)), "{error}");
}

#[test]
fn symbols_that_all_share_a_long_name_are_refused() {
    const SYMBOL_TABLE: u32 = 2;
    const STRING_TABLE: u32 = 3;
    let mut elf = kernels::bytes("gfx942");
    let word = |elf: &[u8], at: usize| u32::from_le_bytes(elf[at..][..4].try_into().unwrap());
    let (start, length) = (elf.len() as u64, 24 * 10_000);
    // Symbols of zeros all have the first name of their string table.
    elf.resize(elf.len() + length, 0);
    elf.extend(std::iter::repeat_n(b'a', length).chain([0]));
    let headers = (word(&elf, 0x28) as usize..).step_by(64).take(elf[0x3c].into());
    for header in headers {
        let place = match word(&elf, header + 4) {
            SYMBOL_TABLE => [start, length as u64],
            STRING_TABLE => [start + length as u64, length as u64 + 1],
            _ => continue,
        };
        elf[header + 24..][..16].copy_from_slice(place.map(u64::to_le_bytes).as_flattened());
    }
    let error = Symbols::parse(elf).unwrap_err().to_string();
    assert!(error.contains("16 times its size"), "{error}");
}

#[test]
fn a_damaged_code_object_never_panics() {
    let elf = kernels::bytes("gfx942");
    let address = sleep_address(&kernels::symbols("gfx942"), 11);
    let damage = prop::collection::vec((0..elf.len(), prop_oneof![any::<u8>(), Just(0xff)]), 1..60);
    proptest!(rocprof_testkit::seeded!(400), |(damage in damage)| {
        let mut bytes = elf.clone();
        damage.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        if let Ok(symbols) = Symbols::parse(bytes) {
            prop_assert!(symbols.function_at(address).is_none_or(|function| function.range().contains(&address)));
            prop_assert!(symbols.frames(address).iter().all(|frame| frame.line != Some(0)));
            prop_assert!(symbols.code_at(address).is_none_or(|code| !code.is_empty()));
        }
    });
}
