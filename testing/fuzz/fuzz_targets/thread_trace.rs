//! Any stream decodes, with code or without, and its totals agree with its waves.
#![no_main]

use rocprof_att::{Category, Class, Code, CodeObjects, Event, Instruction, Pc, Totals, decode};

/// Every code object is 4 KiB of these, with branches all over, so that stitching is exercised.
struct Maze;

const MNEMONICS: [&str; 13] = [
    "v_add_f32",
    "s_mov_b32",
    "s_waitcnt",
    "s_cbranch_scc0",
    "global_load_dword",
    "s_load_dword",
    "s_delay_alu",
    "ds_read_b32",
    "s_branch",
    "s_barrier",
    "s_swappc_b64",
    "s_setpc_b64",
    "s_endpgm",
];

impl Code for Maze {
    fn instruction(&self, pc: Pc) -> Option<Instruction> {
        let index = (pc.address < 4096).then_some(pc.address / 4)?;
        let mnemonic = MNEMONICS[(index * index / 7) as usize % MNEMONICS.len()];
        let target = mnemonic.contains("branch").then_some(index * 148 % 4096);
        Some(Instruction::new(4, Class::of_mnemonic(mnemonic)?, target))
    }

    fn locate(&self, address: u64) -> Option<Pc> {
        Some(Pc::new(1, address % 4096))
    }
}

libfuzzer_sys::fuzz_target!(|stream: &[u8]| {
    let code: &dyn Code = if stream.len() % 4 == 3 { &<CodeObjects>::new() } else { &Maze };
    let mut executed = 0;
    let decoded = decode(stream, code, |event| match event {
        Event::Wave(wave) => {
            // Time in the trap handler belongs to no instruction.
            let steps = wave.instructions.iter().filter(|step| step.category != Category::Trap);
            executed += steps.count() as u64;
        }
        Event::Notice(notice) => assert!(notice.offset <= stream.len(), "{notice}"),
        _ => {}
    });
    match Totals::of(stream, code) {
        Ok(totals) => {
            let hits: u64 = totals.instructions().values().map(|cost| cost.hits).sum();
            assert_eq!(hits + totals.unmatched().hits, executed);
        }
        Err(error) => assert_eq!(decoded, Err(error)),
    }
});
