//! Our reading of machine code, against `llvm-objdump`.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use rocprof_att::{Class, CodeObject, Instruction};
use rocprof_att_captures::assemble;
use rocprof_testkit::{clang, code_object, programs, run};

const ARCHITECTURES: [&str; 5] = ["gfx90a", "gfx942", "gfx1100", "gfx1151", "gfx1201"];

/// Each instruction that LLVM finds: its address, its text, and what we should make of it.
fn disassemble(path: &Path) -> Vec<(u64, String, Option<Instruction>)> {
    let mut command = Command::new(clang().with_file_name("llvm-objdump"));
    let listing = run(command.arg("-d").arg(path)).success().stdout;
    let hex = |text: &str| u64::from_str_radix(text, 16).ok();
    let parse = |line: &str| {
        let (text, comment) = line.strip_prefix('\t')?.split_once("// ")?;
        let (address, words) = comment.split_once(": ")?;
        let address = hex(address)?;
        let size = 4 * words.split(' ').take_while(|word| hex(word).is_some()).count() as u8;
        let mut parts = text.split_whitespace();
        let mnemonic = parts.next()?;
        let expected = Class::of_mnemonic(mnemonic).map(|class| {
            let relative = class == Class::Branch || mnemonic.starts_with("s_call_");
            let offset =
                parts.last().filter(|_| relative).and_then(|last| last.parse::<u16>().ok());
            let target = offset.map(|n| address.wrapping_add_signed(4 + 4 * i64::from(n as i16)));
            Instruction::new(size, class, target)
        });
        Some((address, line.to_owned(), expected))
    };
    listing.lines().filter_map(parse).collect()
}

#[test]
fn compiled_kernels_are_read_as_llvm_reads_them() {
    let varied = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/att/varied.hip");
    for architecture in ARCHITECTURES {
        let mut classes = HashSet::new();
        for path in [programs::kernels(architecture), code_object(&varied, architecture)] {
            let code = CodeObject::parse(fs::read(&path).unwrap()).unwrap();
            for (address, line, expected) in disassemble(&path) {
                assert_eq!(code.instruction(address), expected, "{architecture}: {line}");
                classes.insert(expected.unwrap().class);
            }
        }
        assert!(classes.len() >= 10, "{architecture}: only {classes:?}");
    }
}

/// Every opcode of every scalar and short vector format, with each kind of first operand.
fn short_formats() -> impl Iterator<Item = u32> {
    let scalar = [(0xBF80_0000, 16, 128), (0xBF00_0000, 16, 128), (0xBE80_0000, 8, 256)]
        .into_iter()
        .chain([(0xB000_0000, 23, 29), (0x8000_0000, 23, 96)])
        .flat_map(|format| [0, 2, 255].map(|operand| (format, operand)));
    let vector = [(0x7E00_0000, 9, 128), (0x7C00_0000, 17, 256), (0, 25, 62)]
        .into_iter()
        .flat_map(|format| [258, 233, 249, 250, 255].map(|operand| (format, operand)));
    let opcodes = |((base, shift, count), operand): ((u32, u32, u32), u32)| {
        (0..count).map(move |n| base | n << shift | operand)
    };
    scalar.chain(vector).flat_map(opcodes)
}

/// These have no source operand. Assemblers leave its field 0, whereas we fill it here.
const NO_SOURCE: [&str; 5] = ["v_nop", "v_clrexcp", "v_pipeflush", "s_getpc_", "v_illegal"];

#[test]
fn every_short_opcode_is_read_as_llvm_reads_it() {
    // The second word is valid as DPP and as SDWA, and alone is a four-byte instruction.
    let body: String =
        short_formats().map(|word| format!(".long {word:#x}, 0x06060602\n")).collect();
    for architecture in ["gfx942", "gfx1151", "gfx1201"] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let code = CodeObject::parse(assemble(architecture, "f", 0x2000, &body)).unwrap();
        fs::write(&file, code.bytes()).unwrap();
        let mut checked = 0;
        let mut wrong = Vec::new();
        for (address, line, expected) in disassemble(file.path()) {
            // LLVM also accepts, and marks, operands that the hardware does not have.
            let meaningful =
                !line.contains("/*") && !NO_SOURCE.iter().any(|name| line.contains(name));
            if address % 8 == 0 && expected.is_some() && meaningful {
                checked += 1;
                if code.instruction(address) != expected {
                    wrong.push(format!("{line} {:?}", code.instruction(address)));
                }
            }
        }
        assert!(wrong.is_empty(), "{architecture}:\n{}", wrong.join("\n"));
        assert!(checked > 1000, "{architecture}: only {checked}");
    }
}

#[test]
fn long_formats_that_compilers_seldom_choose_are_read_as_llvm_reads_them() {
    let rdna = "v_dual_fmaak_f32 v0, v1, v2, 0x1234 :: v_dual_mov_b32 v3, v4
        v_dual_mov_b32 v0, v1 :: v_dual_fmamk_f32 v3, v4, 0x1234, v7
        v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v3, 0x1234
        v_fma_f32 v0, v1, v2, 0x1234
        v_pk_fma_f16 v0, v1, 0x1234, v2
        v_fma_f32_e64_dpp v0, v1, v2, v3 dpp8:[0,1,2,3,4,5,6,7] fi:1
        v_fma_f32_e64_dpp v0, v1, v2, v3 row_shl:1
        v_interp_p10_f32 v0, v1, v2, v3
        v_wmma_f32_16x16x16_f16 v[0:7], WIDE, WIDE, v[0:7]
        tbuffer_load_format_x v0, off, s[0:3], s4
        buffer_store_b32 v0, off, s[0:3], s4
        image_load v0, [v0, v3], s[0:7] dmask:1 dim:SQ_RSRC_IMG_2D
        image_sample v0, [v1, v5], s[0:7], s[8:11] dmask:1 dim:SQ_RSRC_IMG_2D
        s_call_b64 s[0:1], 65530";
    let gfx9 = "tbuffer_load_format_x v0, off, s[0:3], s4
        buffer_wbl2
        image_load v0, v[0:1], s[0:7] dmask:1
        v_mfma_f32_4x4x1f32 a[0:3], v0, v1, a[0:3]
        s_memrealtime s[0:1]
        s_atomic_add s0, s[2:3], 0";
    for (architecture, body) in [
        ("gfx90a", gfx9.to_owned()),
        ("gfx1100", rdna.replace("WIDE", "v[8:15]") + "\nlds_direct_load v0"),
        ("gfx1201", rdna.replace("WIDE", "v[8:11]") + "\nds_direct_load v0"),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let code = CodeObject::parse(assemble(architecture, "f", 0x2000, &body)).unwrap();
        fs::write(&file, code.bytes()).unwrap();
        let listing = disassemble(file.path());
        assert_eq!(listing.len(), body.lines().count());
        for (address, line, expected) in listing {
            assert_eq!(code.instruction(address), expected, "{architecture}: {line}");
        }
    }
}

#[test]
fn a_scaled_matrix_instruction_is_one_of_sixteen_bytes() {
    // v_mfma_scale_f32_16x16x128_f8f6f4, which is newer than our LLVM.
    let body = ".long 0xd3ac0000, 0x00020101, 0xd3ad0800, 0x04020904";
    let code = CodeObject::parse(assemble("gfx942", "f", 0x2000, body)).unwrap();
    assert_eq!(code.instruction(0x2000), Some(Instruction::new(16, Class::ScaledMatrix, None)));
    assert_eq!(code.instruction(0x2010), None);
}
