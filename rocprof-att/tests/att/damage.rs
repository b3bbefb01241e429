//! Streams and code objects that are cut off, corrupt or from an unknown GPU.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use rocprof_att::{
    Architecture, Class, CodeObject, CodeObjectError, CodeObjects, DecodeError, Instruction, Pc,
    Problem, Totals,
};
use rocprof_att_captures::{Capture, assemble, captures};

use crate::decoded::Decoded;
use crate::streams::{ARCHITECTURES, Step, Stream};

const NO_CODE: CodeObjects = CodeObjects::new();

/// A small capture of each architecture, whose engine 0 has instructions.
static SAMPLES: LazyLock<Vec<Capture>> = LazyLock::new(|| {
    let names = ["fill_buffer", "gfx1100/tinygrad_gemm32", "gfx1201/tinygrad_gemm32"];
    names.into_iter().flat_map(captures).collect()
});

static ELF: LazyLock<Vec<u8>> =
    LazyLock::new(|| assemble("gfx942", "f", 0x2000, "s_nop 0\ns_endpgm"));

/// What must hold whatever the bytes are.
fn check_consistency(stream: &[u8], code: &dyn rocprof_att::Code) {
    let Ok(totals) = Totals::of(stream, code) else { return };
    let decoded = Decoded::of(stream, code);
    assert_eq!(totals.notices(), decoded.notices);
    assert!(decoded.notices.iter().all(|notice| notice.offset <= stream.len()));
    let mut hits = BTreeMap::new();
    for wave in &decoded.waves {
        assert_eq!(wave.states().iter().map(|state| state.1).sum::<u64>(), wave.end - wave.begin);
        for executed in &wave.instructions {
            assert!(executed.stall <= executed.duration);
            executed.pc.inspect(|&pc| *hits.entry(pc).or_insert(0) += 1);
        }
    }
    assert!(totals.instructions().iter().map(|(&pc, cost)| (pc, cost.hits)).eq(hits));
}

proptest! {
    #![proptest_config(rocprof_testkit::seeded!(150))]

    #[test]
    fn a_cut_off_stream_gives_what_came_before(which: Index, cut: Index) {
        if SAMPLES.is_empty() {
            return Ok(());
        }
        let capture = which.get(&SAMPLES);
        let stream = &capture.streams[&0];
        let length = 8 + cut.index(stream.len() - 8);
        let (whole, part) = (Decoded::of(stream, capture), Decoded::of(&stream[..length], capture));
        // On gfx9 the timestamp that dates the last events can itself be cut off.
        let untimed = |all: &Decoded| all.occupancy.iter().map(|e| (e.slot, e.change)).collect::<Vec<_>>();
        prop_assert!(untimed(&whole).starts_with(&untimed(&part)));
        for wave in &part.waves {
            let earlier = part.waves.iter().filter(|w| w.slot == wave.slot && w.begin < wave.begin);
            let full = whole.waves.iter().filter(|w| w.slot == wave.slot).nth(earlier.count()).unwrap();
            let mut pairs = wave.instructions.iter().zip(&full.instructions);
            prop_assert!(pairs.all(|(ours, full)| ours.pc == full.pc || ours.category as u8 == 0));
            prop_assert!(wave.complete || part.problems().contains(&Problem::WaveUnfinished));
        }
        prop_assert!(part.problems().iter().all(|problem| problem.is_data_loss()), "{:?}", part.notices);
    }

    #[test]
    fn a_corrupted_capture_stays_consistent(which: Index, changes in vec(any::<(Index, u8)>(), 1..20)) {
        if SAMPLES.is_empty() {
            return Ok(());
        }
        let capture = which.get(&SAMPLES);
        let mut stream = capture.streams[&0].clone();
        for (at, byte) in changes {
            *at.get_mut(&mut stream) = byte;
        }
        check_consistency(&stream, capture);
    }

    #[test]
    fn any_order_of_valid_tokens_stays_consistent(
        architecture in select(&ARCHITECTURES[..]),
        classes in vec(select(&[
            Class::VectorAlu, Class::ScalarAlu, Class::ScaledMatrix, Class::Branch, Class::Jump,
            Class::Immediate, Class::Barrier, Class::BarrierWait, Class::Hint, Class::End,
        ][..]), 1..12),
        actions in vec((0..18usize, 0..2u64, any::<u64>()), 0..300),
    ) {
        use Step::*;
        let instructions = classes.iter().map(|&class| Instruction::new(4, class, Some(0)));
        let code: BTreeMap<_, _> = (0..).map(|n| Pc::new(1, 4 * n)).zip(instructions).collect();
        let mut stream = Stream::new(architecture);
        stream.load(1, 0x1000, true);
        for (action, slot, value) in actions {
            let steps = [Salu, Valu, Taken, NotTaken, Message, Jump, Trap, Return, Immediate];
            match action {
                9 => stream.start(slot, 0x1000),
                10 => stream.end(slot),
                11 => stream.switch(slot),
                12 => stream.address(slot, 0x1000 + value % 64),
                13 if architecture == Architecture::Gfx9 => stream.issue(slot, value % 4),
                14 if architecture == Architecture::Gfx9 => stream.report(slot, value % 32),
                // A reset, and a timestamp that may lie in the past.
                15 if architecture == Architecture::Gfx9 => stream.token(0x2000, 16).token(value << 16 | 1, 64),
                _ => stream.run(slot, &[steps[action % steps.len()]]),
            };
        }
        check_consistency(&stream.bytes(), &code);
    }

    #[test]
    fn noise_is_survived(architecture in select(&ARCHITECTURES[..]), noise in vec(any::<u8>(), 0..400)) {
        check_consistency(&[Stream::new(architecture).bytes(), noise].concat(), &NO_CODE);
    }

    #[test]
    fn a_corrupted_code_object_is_survived(changes in vec(any::<(Index, u8)>(), 1..60), address: u64) {
        let mut bytes = ELF.clone();
        for (at, byte) in changes {
            // The headers are at the two ends.
            let at = (bytes.len() - 900 + at.index(1000)) % bytes.len();
            bytes[at] = byte;
        }
        if let Ok(code) = CodeObject::parse(bytes) {
            for address in [0, 0x2000, 0x2006, address] {
                prop_assert!(code.instruction(address).is_none_or(|found| found.size >= 4));
            }
        }
    }
}

#[test]
fn damage_is_reported_with_its_offset() {
    for architecture in ARCHITECTURES {
        let mut stream = Stream::new(architecture);
        stream.start(0, 0).leave(0);
        let sound = stream.bytes();
        let after = |tail: &[u8]| {
            let totals = Totals::of(&[&sound, tail].concat(), &NO_CODE).unwrap();
            assert_eq!(totals.waves_ended(), 1);
            totals.notices().iter().map(|n| (n.problem, n.offset, n.count)).collect::<Vec<_>>()
        };
        let tail = |stream: &mut Stream| stream.bytes().split_off(8);
        let new = || Stream::new(architecture);
        let at = sound.len();

        assert_eq!(after(&tail(new().start(0, 0))[..3]), [(Problem::CutOff, at, 1)]);
        assert_eq!(after(&tail(new().lose_tokens().lose_tokens())), [(Problem::TokensLost, at, 2)]);
        // gfx9 has no slot 15, and no RDNA token starts with 7.
        let impossible = if architecture == Architecture::Gfx9 { [0x06, 0x3C] } else { [7, 0] };
        assert_eq!(after(&impossible), [(Problem::Corrupt, at, 1)]);
        let running = tail(new().start(1, 0).start(2, 0));
        assert_eq!(after(&running), [(Problem::WaveUnfinished, at + running.len(), 2)]);
    }
}

#[test]
fn without_code_the_cost_is_kept_and_the_place_named() {
    for capture in captures("fill_buffer") {
        let (with, without) =
            (capture.totals(), Totals::of(&capture.streams[&0], &NO_CODE).unwrap());
        let entry = with.entries().first().copied();
        assert_eq!(without.notices()[0].problem, Problem::CodeMissing(entry));
        assert_eq!(
            (without.waves_started(), without.entries()),
            (with.waves_started(), with.entries())
        );
        let latency: u64 = with.instructions().values().map(|cost| cost.latency).sum();
        assert_eq!(without.unmatched().latency, latency);
    }
}

#[test]
fn what_cannot_be_decoded_is_named() {
    let error = |bytes: &[u8]| Totals::of(bytes, &NO_CODE).unwrap_err();
    let version = |version: u64| error(&(0x11 | version << 7).to_le_bytes()).to_string();
    assert!(version(2).contains("from gfx10;"));
    assert!(version(9).contains("trace format 9"));
    assert_eq!(error(b""), DecodeError::TooShort(0));
    assert_eq!(
        error(b"\x7fELF\x02\x01\x01@ and more"),
        DecodeError::NotATrace(*b"\x7fELF\x02\x01\x01@")
    );

    let error = |bytes: Vec<u8>| CodeObject::parse(bytes).unwrap_err();
    assert!(matches!(error(b"__CLANG_OFFLOAD_BUNDLE__".to_vec()), CodeObjectError::Malformed(_)));
    assert_eq!(error(std::fs::read("/bin/sh").unwrap()), CodeObjectError::NotForGpu);
    assert_eq!(
        error(assemble("gfx1030", "f", 0x2000, "s_endpgm")),
        CodeObjectError::UnsupportedGpu(0x36)
    );
}
