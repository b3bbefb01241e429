//! The meaning of the tokens of gfx11 and gfx12.

mod operations;
mod tokens;

use std::ops::Range;

use super::engine::{Engine, Launcher};
use super::header::Header;
use super::traced::{Role, TracedWave};
use super::user_data::{USER_DATA_REGISTER, UserData};
use super::{Bits, Category, Problem, Sink, WaveSlot, padded};
use crate::Code;
use operations::{Operation, Operations};
use tokens::{Kind, Token, Tokens};

/// The counts by which a wave start says that it saves or restores a wave.
const CONTEXT_SWITCH: Range<u8> = 66..90;
/// Years of cycles. A stream that claims more is corrupt, and sums below it cannot overflow.
const END_OF_TIME: u64 = 1 << 60;

pub(super) fn decode<const GFX12: bool>(
    stream: &[u8],
    header: Header,
    code: &dyn Code,
    sink: &mut impl Sink,
) {
    let read_all_user_data = || {
        let mut user_data = UserData::default();
        Tokens::new(stream, header.architecture)
            .filter(|token| token.kind == Kind::Register && is_user_data(token.bits))
            .for_each(|token| user_data.write(token.bits.field(32, 32) as u32));
        user_data
    };
    let mut reader = Reader::<_, GFX12> {
        engine: Engine::new(header, code, &read_all_user_data, sink),
        operations: Operations::new(header.architecture, Bits(u64::from_le_bytes(padded(stream)))),
        time: 0,
    };
    let mut tokens = Tokens::new(stream, header.architecture);
    loop {
        reader.read_brief(&mut tokens);
        let Some(token) = tokens.next() else { break };
        reader.read(token);
        if reader.time > END_OF_TIME {
            return reader.engine.finish(token.offset, Some(Problem::Corrupt));
        }
    }
    reader.engine.finish(tokens.offset(), tokens.problem);
}

fn is_user_data(register_write: Bits) -> bool {
    register_write.field(16, 16) == USER_DATA_REGISTER
}

fn slots_in(mask: Bits) -> impl Iterator<Item = u8> {
    let mut rest = mask.field(8, 16);
    std::iter::from_fn(move || {
        let lowest = (rest != 0).then_some(rest.trailing_zeros() as u8);
        rest &= rest.wrapping_sub(1);
        lowest
    })
}

struct Reader<'a, S, const GFX12: bool> {
    engine: Engine<'a, S>,
    operations: Operations,
    time: u64,
}

impl<S: Sink, const GFX12: bool> Reader<'_, S, GFX12> {
    #[inline(never)]
    fn read_brief(&mut self, tokens: &mut Tokens) {
        self.time = tokens.read_brief(
            self.time,
            #[inline(always)]
            |kind, bits, offset, time| {
                self.engine.seek(offset);
                self.time = time;
                self.act(kind, bits);
            },
        );
    }

    #[inline(always)]
    fn read(&mut self, Token { kind, bits, delta, offset }: Token) {
        self.engine.seek(offset);
        if kind == Kind::LongTime {
            return self.long_time(bits, delta);
        }
        self.time += delta;
        self.act(kind, bits);
    }

    #[inline(always)]
    fn act(&mut self, kind: Kind, bits: Bits) {
        let time = self.time;
        match kind {
            Kind::ShortTime => self.time += u64::from(tokens::LEAST_SHORT_TIME),
            Kind::VectorAlu => self.issue(bits.small(7, 5), 1, Category::VectorAlu, Role::Plain),
            Kind::Immediate => self.issue(bits.small(7, 5), 1, Category::Immediate, Role::Plain),
            Kind::Immediates => {
                slots_in(bits)
                    .for_each(|slot| self.issue(slot, 1, Category::Immediate, Role::Plain));
            }
            Kind::Instruction => self.instruction(bits),
            Kind::Ready => slots_in(bits).for_each(|slot| self.ready(slot)),
            Kind::Address => {
                let slot = self.engine.header.traced_slot(None, bits.small(11, 5));
                self.engine.continue_at(slot, bits.field(16, 46) << 2);
            }
            Kind::WaveStart | Kind::ExtendedWaveStart => self.start_wave(bits),
            Kind::WaveEnd => {
                let slot = WaveSlot {
                    array: bits.small(8, 1),
                    simd: bits.small(9, 2),
                    cu: bits.small(11, if GFX12 { 4 } else { 3 }),
                    slot: bits.small(15, 5),
                };
                self.engine.end_wave(time, slot);
            }
            Kind::Register => self.write_register(bits),
            Kind::Misc if bits.flag(19) => self.engine.suspend_all(time),
            Kind::Misc | Kind::LongTime | Kind::Other | Kind::Invalid => {}
        }
    }

    /// The token holds either cycles that have passed or a reading of the constant-rate clock.
    fn long_time(&mut self, bits: Bits, value: u64) {
        let (is_reading, lost) = (bits.flag(if GFX12 { 7 } else { 9 }), bits.flag(8));
        match (is_reading, lost) {
            (true, false) => self.engine.clock(self.time, value),
            (true, true) => {}
            (false, _) => {
                self.time += value;
                if lost {
                    self.engine.report(Problem::TokensLost);
                }
            }
        }
    }

    fn write_register(&mut self, bits: Bits) {
        let value = bits.field(32, 32) as u32;
        if is_user_data(bits) {
            self.engine.write_user_data(value);
        } else if bits.flag(15) {
            let launcher = Launcher { pipe: bits.small(7, 2), engine: bits.small(9, 2) };
            self.engine.write_compute_register(launcher, bits.field(16, 16), value);
        }
    }

    #[inline(always)]
    fn start_wave(&mut self, bits: Bits) {
        let (cu, slot, launcher_bit) = match GFX12 {
            true => (bits.small(10, 4), bits.small(15, 5), 20),
            false => (bits.small(10, 3), bits.small(13, 5), 21),
        };
        let slot = WaveSlot { array: bits.small(7, 1), simd: bits.small(8, 2), cu, slot };
        if CONTEXT_SWITCH.contains(&bits.small(25, 7)) {
            return self.engine.switch_context(self.time, slot);
        }
        let (pipe, engine) = (bits.small(launcher_bit, 2), bits.small(launcher_bit + 2, 1));
        self.engine.start_wave(self.time, slot, Launcher { pipe, engine });
    }

    #[inline(always)]
    fn advance(&mut self, slot: u8, act: impl FnOnce(&mut TracedWave)) {
        self.engine.advance(self.time, self.engine.header.traced_slot(None, slot), act);
    }

    #[inline(always)]
    fn issue(&mut self, slot: u8, cycles: u8, category: Category, role: Role) {
        let time = self.time;
        self.advance(
            slot,
            #[inline(always)]
            move |traced| traced.issue(time, cycles.into(), category, role),
        );
    }

    #[inline(always)]
    fn instruction(&mut self, bits: Bits) {
        let time = self.time;
        let (slot, operation) = self.operations.read(bits);
        match operation {
            Operation::Plain(category, cycles) => self.issue(slot, cycles, category, Role::Plain),
            Operation::Jump => self.issue(slot, 1, Category::ScalarAlu, Role::Jump),
            Operation::Barrier => self.issue(slot, 1, Category::Message, Role::Barrier),
            Operation::Trap => self.advance(slot, |traced| traced.enter_handler(time)),
            Operation::ReturnFromTrap => {
                self.advance(slot, |traced| traced.leave_handler(time + 1))
            }
            Operation::Foreign => {}
        }
    }

    /// The wave could have issued, and did not. gfx11 says so a cycle late, which may be after
    /// the token of the instruction that was held up.
    fn ready(&mut self, slot: u8) {
        let time = if GFX12 { self.time } else { self.time.saturating_sub(1) };
        let Some(traced) = self.engine.running(self.engine.header.traced_slot(None, slot)) else {
            return;
        };
        match traced.queue.last_mut() {
            Some(last) if last.time > time => last.ready = time,
            _ => traced.ready = time,
        }
    }
}
