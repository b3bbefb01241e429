//! The meaning of gfx9's tokens.

mod reports;
mod tokens;

use super::engine::{Engine, Launcher};
use super::header::Header;
use super::timing::STEP;
use super::traced::Role;
use super::user_data::{USER_DATA_REGISTER, UserData};
use super::{Bits, Category, CounterSample, Event, Problem, Sink, WaveSlot};
use crate::Code;
use reports::Phase;
use tokens::{Clock, Token, Tokens};

const SLOTS: u8 = 10;
const CLOCK_REGISTER: u64 = 0xC343;
/// A wave start with a greater count saves or restores a wave.
const MOST_THREADS: u8 = 64;

pub(super) fn decode(stream: &[u8], header: Header, code: &dyn Code, sink: &mut impl Sink) {
    let read_all_user_data = || {
        let mut user_data = UserData::default();
        Tokens::new(stream)
            .filter(|token| token.kind == tokens::REGISTER)
            .filter(|token| token.bits.field(16, 16) == USER_DATA_REGISTER)
            .for_each(|token| user_data.write(token.bits.field(32, 32) as u32));
        user_data
    };
    let engine = Engine::new(header, code, &read_all_user_data, sink);
    let mut reader = Reader { engine, phase: Phase::new(), clock_words: None };
    let mut clock = Clock::default();
    let mut tokens = Tokens::new(stream);
    loop {
        (tokens.offset, clock.now) = reader.read_usual(&tokens, clock.now);
        let Some(token) = tokens.next() else { break };
        if let Err(problem) = reader.read(token, clock.advance(token, &tokens)) {
            return reader.engine.finish(token.offset, Some(problem));
        }
    }
    reader.engine.finish(tokens.offset, tokens.problem());
}

struct Reader<'a, S> {
    engine: Engine<'a, S>,
    phase: Phase,
    /// The words of a clock reading that have arrived since it was announced.
    clock_words: Option<Vec<u32>>,
}

fn existing(slot: WaveSlot) -> Result<WaveSlot, Problem> {
    if slot.slot < SLOTS { Ok(slot) } else { Err(Problem::Corrupt) }
}

#[inline]
fn traced_slot(header: Header, bits: Bits) -> Result<WaveSlot, Problem> {
    existing(header.traced_slot(Some(bits.small(9, 2)), bits.small(5, 4)))
}

fn wave_slot(bits: Bits) -> Result<WaveSlot, Problem> {
    existing(WaveSlot {
        array: bits.small(5, 1),
        cu: bits.small(6, 4),
        slot: bits.small(10, 4),
        simd: bits.small(14, 2),
    })
}

impl<S: Sink> Reader<'_, S> {
    /// Reads tokens for as long as they are issues, reports or only keep time, as nearly all do. Returns
    /// the offset and the time after them.
    #[inline(never)]
    fn read_usual(&mut self, tokens: &Tokens, mut now: u64) -> (usize, u64) {
        let (length, mut rest) = (tokens.stream.len(), &tokens.stream[tokens.offset..]);
        while let Some(bytes) = rest.first_chunk() {
            let bits = Bits(u32::from_le_bytes(*bytes).into());
            let token = Token { kind: bits.small(0, 4), bits, offset: length - rest.len() };
            if token.only_keeps_time() {
                token.pass(tokens::MISC, &mut now, &mut rest);
            } else if token.kind == tokens::ISSUE {
                self.engine.seek(token.offset);
                token.pass(tokens::ISSUE, &mut now, &mut rest);
                self.issue(bits, now);
            } else if token.kind == tokens::REPORT
                && let Ok(slot) = traced_slot(self.engine.header, bits)
            {
                token.pass(tokens::REPORT, &mut now, &mut rest);
                self.report(slot, bits, now);
            } else {
                break;
            }
        }
        (length - rest.len(), now)
    }

    fn read(&mut self, Token { kind, bits, offset }: Token, time: u64) -> Result<(), Problem> {
        self.engine.seek(offset);
        let engine = &mut self.engine;
        match kind {
            tokens::ISSUE => self.issue(bits, time),
            tokens::REPORT => {
                let slot = traced_slot(engine.header, bits)?;
                self.report(slot, bits, time);
            }
            tokens::MISC => match bits.small(13, 3) {
                tokens::TOKENS_LOST => engine.report(Problem::TokensLost),
                tokens::SAVE_CONTEXT => engine.suspend_all(time),
                _ => {}
            },
            tokens::ADDRESS => {
                engine.continue_at(traced_slot(engine.header, bits)?, bits.field(16, 46) << 2)
            }
            tokens::WAVE_START if bits.small(22, 7) > MOST_THREADS => {
                engine.switch_context(time, wave_slot(bits)?);
            }
            tokens::WAVE_START => {
                let launcher = Launcher { pipe: bits.small(16, 2), engine: bits.small(18, 2) };
                engine.start_wave(time, wave_slot(bits)?, launcher);
            }
            tokens::WAVE_END => engine.end_wave(time, wave_slot(bits)?),
            tokens::COMPUTE_REGISTER | tokens::PRIVILEGED_COMPUTE_REGISTER => {
                // Register writes number the compute micro engines from 1, wave starts from 0.
                let launcher = Launcher { pipe: bits.small(5, 2), engine: bits.small(7, 2) ^ 1 };
                engine.write_compute_register(
                    launcher,
                    bits.field(9, 7),
                    bits.field(16, 32) as u32,
                );
            }
            tokens::REGISTER => match (bits.field(16, 16), bits.field(32, 32) as u32) {
                (USER_DATA_REGISTER, value) => engine.write_user_data(value),
                (CLOCK_REGISTER, value) => self.clock_word(value, time),
                _ => {}
            },
            tokens::COUNTERS => {
                let cu = bits.small(6, 4);
                engine.sink.event(Event::Counters(CounterSample {
                    // All units are read at once, and then report one a step.
                    time: time.saturating_sub(STEP * u64::from(cu)),
                    cu,
                    bank: bits.small(10, 2),
                    values: [12, 25, 38, 51].map(|low| bits.field(low, 13) as u16),
                }));
            }
            _ => {}
        }
        Ok(())
    }

    #[inline(always)]
    fn report(&mut self, slot: WaveSlot, bits: Bits, time: u64) {
        if let Some(traced) = self.engine.running(slot) {
            self.phase.apply(traced, time, bits.small(11, 5));
        }
    }

    /// One SIMD's turn: two bits for each slot.
    #[inline(always)]
    fn issue(&mut self, bits: Bits, time: u64) {
        let (simd, statuses) = (Some(bits.small(5, 2)), bits.field(8, 2 * u32::from(SLOTS)) as u32);
        // Nearly always, one wave issues and no other has anything to say.
        if statuses & 0x5_5555 == 0 && statuses.is_power_of_two() {
            let slot = self.engine.header.traced_slot(simd, statuses.trailing_zeros() as u8 / 2);
            return self.engine.advance(
                time,
                slot,
                #[inline(always)]
                move |traced| traced.issue(time, STEP, Category::Unknown, Role::Plain),
            );
        }
        self.issue_any(simd, statuses, time);
    }

    #[inline(never)]
    fn issue_any(&mut self, simd: Option<u8>, mut rest: u32, time: u64) {
        while rest != 0 {
            let slot = rest.trailing_zeros() / 2;
            let status = rest >> (2 * slot) & 3;
            rest ^= status << (2 * slot);
            let slot = self.engine.header.traced_slot(simd, slot as u8);
            self.engine.advance(time, slot, |traced| match status {
                1 => traced.ready = time,
                _ => {
                    let category =
                        if status == 2 { Category::Unknown } else { Category::Immediate };
                    traced.issue(time, STEP, category, Role::Plain);
                }
            });
        }
    }

    /// A reading is announced, then written as its low and high word, and the low word afresh.
    fn clock_word(&mut self, value: u32, time: u64) {
        const ANNOUNCEMENT: u32 = 5;
        match (self.clock_words.as_deref(), value) {
            (None, ANNOUNCEMENT) => self.clock_words = Some(Vec::new()),
            (None, _) => {}
            (Some(&[low, high]), fresh) => {
                let earlier = u64::from(high) << 32 | u64::from(low);
                self.engine.clock(time, earlier.wrapping_add(fresh.wrapping_sub(low).into()));
                self.clock_words = None;
            }
            (Some(_), _) => self.clock_words.get_or_insert_default().push(value),
        }
    }
}
