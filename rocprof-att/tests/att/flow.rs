//! Following waves through calls, traps, context switches and code objects that come and go.

use std::collections::BTreeMap;

use rocprof_att::Architecture::{self, Gfx9, Gfx11, Gfx12};
use rocprof_att::Class::{self, *};
use rocprof_att::{Category, Change, Instruction, Pc, Problem, Totals};

use crate::decoded::Decoded;
use crate::streams::{ARCHITECTURES, Step, Stream};

const BASE: u64 = 0x7F12_3450_0000;

/// Code object 1, whose instruction `n` lies at `4 * n`. Branches lead to the first.
fn program(classes: &[Class]) -> BTreeMap<Pc, Instruction> {
    let instruction = |&class| Instruction::new(4, class, (class == Branch).then_some(0));
    (0..).map(|n| Pc::new(1, 4 * n)).zip(classes.iter().map(instruction)).collect()
}

fn started(architecture: Architecture) -> Stream {
    let mut stream = Stream::new(architecture);
    stream.load(1, BASE, true).start(0, BASE);
    stream
}

/// The numbers of the instructions that the waves executed; -1 for what was not found.
fn path(decoded: &Decoded) -> Vec<i64> {
    let all = decoded.waves.iter().flat_map(|wave| &wave.instructions);
    all.map(|executed| executed.pc.map_or(-1, |pc| pc.address as i64 / 4)).collect()
}

#[track_caller]
fn follow(stream: &Stream, classes: &[Class], expected: &[i64]) -> Decoded {
    let decoded = Decoded::of(&stream.bytes(), &program(classes));
    assert_eq!((path(&decoded), decoded.problems()), (expected.to_vec(), vec![]));
    decoded
}

#[test]
fn a_loop_is_followed() {
    for mut stream in ARCHITECTURES.map(started) {
        stream.run(0, &[Step::Valu, Step::Taken, Step::Valu, Step::NotTaken]).end(0);
        follow(&stream, &[VectorAlu, Branch, End], &[0, 1, 0, 1, 2]);
    }
}

#[test]
fn a_call_and_its_return_are_followed_however_late_their_addresses_come() {
    let classes = [Jump, ScalarAlu, End, VectorAlu, Jump];
    for architecture in ARCHITECTURES {
        let mut prompt = started(architecture);
        prompt.run(0, &[Step::Jump]).address(0, BASE + 12).run(0, &[Step::Valu, Step::Jump]);
        prompt.address(0, BASE + 4).run(0, &[Step::Salu]).end(0);
        follow(&prompt, &classes, &[0, 3, 4, 1, 2]);

        let mut late = started(architecture);
        late.run(0, &[Step::Jump, Step::Valu, Step::Jump, Step::Salu]).address(0, BASE + 12);
        late.end(0).address(0, BASE + 4);
        follow(&late, &classes, &[0, 3, 4, 1, 2]);
    }
}

#[test]
fn a_call_into_another_code_object_is_followed() {
    let mut code = program(&[Jump]);
    code.insert(Pc::new(1 << 40, 8), Instruction::new(4, End, None));
    for mut stream in ARCHITECTURES.map(started) {
        stream.load(1 << 40, BASE * 2, false).run(0, &[Step::Jump]).address(0, BASE * 2 + 8).end(0);
        let totals = Totals::of(&stream.bytes(), &code).unwrap();
        assert!(totals.instructions().keys().eq(code.keys()));
    }
}

#[test]
fn the_trap_handler_counts_as_time_away() {
    for mut stream in ARCHITECTURES.map(started) {
        stream.run(0, &[Step::Valu, Step::Trap, Step::Salu, Step::Immediate, Step::Return]);
        stream.address(0, BASE + 4).run(0, &[Step::Valu]).end(0);
        let decoded = follow(&stream, &[VectorAlu, VectorAlu, End], &[0, -1, 1, 2]);
        let away = decoded.waves[0].instructions[1];
        assert_eq!((away.category, away.time), (Category::Trap, 16));
        assert!(away.duration >= 24, "{away:?}");
    }
}

#[test]
fn a_saved_wave_is_picked_up_in_another_slot() {
    for mut stream in ARCHITECTURES.map(started) {
        stream.run(0, &[Step::Valu]).switch(0).run(0, &[Step::Salu]).leave(0).wait(100);
        stream.switch(1).run(1, &[Step::Salu, Step::Return]).address(1, BASE + 4);
        stream.run(1, &[Step::Valu]).end(1);
        let decoded = follow(&stream, &[VectorAlu, VectorAlu, End], &[0, -1, -1, 1, 2]);
        assert!(decoded.waves.iter().map(|wave| wave.context_switches).eq([1, 1]));
    }
}

#[test]
fn an_address_belongs_to_the_code_object_loaded_there_at_the_time() {
    for mut stream in ARCHITECTURES.map(Stream::new) {
        stream.load(4, BASE, false).start(0, BASE + 256).leave(0).unload(4);
        stream.start(0, BASE + 256).leave(0).load(5, BASE, false).start(0, BASE + 256).leave(0);
        let totals = Totals::of(&stream.bytes(), &program(&[])).unwrap();
        let expected = [Pc::new(0, BASE + 256), Pc::new(4, 256), Pc::new(5, 256)];
        assert!(totals.entries().iter().eq(&expected));
    }
}

#[test]
fn a_wave_may_start_before_the_load_marker_of_its_code() {
    for mut stream in ARCHITECTURES.map(Stream::new) {
        stream.start(0, BASE).run(0, &[Step::Valu]).end(0).load(1, BASE, true);
        follow(&stream, &[VectorAlu, End], &[0, 1]);
    }
}

#[test]
fn a_wave_from_before_the_trace_keeps_its_timing() {
    for mut stream in ARCHITECTURES.map(Stream::new) {
        stream.run(2, &[Step::Valu]).end(2);
        let decoded = Decoded::of(&stream.bytes(), &program(&[]));
        assert_eq!(decoded.problems(), [Problem::CodeMissing(None)]);
        let wave = &decoded.waves[0];
        assert_eq!(
            (wave.begin, wave.end, wave.complete, wave.instructions.len()),
            (8, 16, false, 2)
        );
        let changes = decoded.occupancy.iter().map(|event| (event.change, event.time));
        assert!(changes.eq([(Change::AlreadyRunning, 0), (Change::Ended, 16)]));
    }
}

#[test]
fn code_that_does_not_fit_is_reported_and_not_charged() {
    for mut stream in ARCHITECTURES.map(started) {
        stream.run(0, &[Step::Valu, Step::Taken, Step::Valu]).end(0);
        let decoded =
            Decoded::of(&stream.bytes(), &program(&[VectorAlu, VectorAlu, VectorAlu, End]));
        assert_eq!(path(&decoded), [0, -1, -1, -1]);
        assert_eq!(decoded.problems(), [Problem::CodeMismatch(Pc::new(1, 4))]);
    }
}

#[test]
fn an_instruction_without_active_lanes_is_an_immediate() {
    for mut stream in ARCHITECTURES.map(started) {
        stream.run(0, &[Step::Immediate, Step::Salu]).end(0);
        follow(&stream, &[VectorAlu, ScalarAlu, End], &[0, 1, 2]);
    }
}

#[test]
fn gfx9_tells_a_barrier_from_a_message_before_a_wait() {
    let mut stream = started(Gfx9);
    stream.run(0, &[Step::Message, Step::Immediate, Step::Message, Step::Immediate]).end(0);
    follow(&stream, &[Barrier, Message, Immediate, End], &[0, 1, 2, 3]);
}

#[test]
fn gfx9_reports_may_cross_and_replays_are_no_steps() {
    const REPLAY: u64 = 21;
    let mut stream = started(Gfx9);
    stream.issue(0, 2).wait(4).issue(0, 2).report(0, 2).report(0, 1);
    stream.wait(40).issue(0, 2).report(0, REPLAY).end(0);
    let decoded = follow(&stream, &[ScalarAlu, VectorMemory, End], &[0, 1, 2]);
    assert_eq!(decoded.waves[0].instructions[1].category, Category::VectorMemory);
}

#[test]
fn gfx12_barrier_waits_may_or_may_not_leave_a_token() {
    let classes = [BarrierWait, Hint, Immediate, VectorAlu, End];
    let mut silent = started(Gfx12);
    silent.run(0, &[Step::Immediate, Step::Valu]).end(0);
    follow(&silent, &classes, &[2, 3, 4]);

    let mut heard = started(Gfx12);
    heard.run(0, &[Step::Immediate, Step::Immediate, Step::Valu]).end(0);
    follow(&heard, &classes, &[0, 2, 3, 4]);

    // With no lane active, it is the vector instruction that leaves the immediate.
    let mut idle = started(Gfx12);
    idle.run(0, &[Step::Immediate]).end(0);
    follow(&idle, &[BarrierWait, VectorAlu, End], &[1, 2]);
}

/// Long enough for the decoder's batches to end at every place in the loop.
#[test]
fn gfx12_barriers_with_only_waits_between_them_are_followed() {
    const ROUNDS: usize = 40;
    let round = [Message, BarrierWait, Immediate, Immediate, Immediate];
    let classes = [round.repeat(ROUNDS), vec![End]].concat();
    let (mut stream, mut path) = (started(Gfx12), Vec::new());
    for (number, first) in (0..).step_by(round.len()).take(ROUNDS).enumerate() {
        let is_heard = number % 3 != 0;
        stream.run(0, &[Step::Message]);
        stream.run(0, &[Step::Immediate].repeat(3 + usize::from(is_heard)));
        path.extend((first..first + 5).filter(|&at| is_heard || at != first + 1));
    }
    path.push(5 * ROUNDS as i64);
    follow(stream.end(0), &classes, &path);
}

#[test]
fn a_stall_lasts_from_ready_to_issue() {
    // gfx11 reports readiness a cycle late.
    for (architecture, start) in [(Gfx9, 20), (Gfx11, 19), (Gfx12, 20)] {
        let mut stream = started(architecture);
        match architecture {
            Gfx9 => stream.wait(20).issue(0, 1),
            _ => stream.wait(20).token(0b1_0100 | 1 << 8, 24),
        };
        stream.run(0, &[Step::Valu]).end(0);
        let first = follow(&stream, &[VectorAlu, End], &[0, 1]).waves[0].instructions[0];
        assert_eq!((first.time, first.stall, first.idle), (start.into(), 28 - start, start));
    }
}

#[test]
fn gfx12_extended_starts_come_in_two_lengths() {
    let mut stream = started(Gfx12);
    stream.token(0b1_1100 | 1 << 15, 40).token(0b1_1100 | 2 << 15 | 0xF1 << 40, 48);
    stream.token(0, 4).end(0).end(1).end(2);
    follow(&stream, &[End], &[0, 0, 0]);
}
