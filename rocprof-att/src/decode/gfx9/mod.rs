//! The meaning of gfx9's tokens.

mod reports;
mod tokens;

use super::engine::{Engine, Launcher};
use super::header::Header;
use super::lane::Role;
use super::markers::{MARKER_REGISTER, Markers};
use super::timing::STEP;
use super::{Bits, Category, CounterSample, Event, Problem, Sink, WaveSlot};
use crate::Code;
use reports::Phase;
use tokens::{Clock, Token, Tokens};

const SLOTS: u8 = 10;
const CLOCK_REGISTER: u64 = 0xC343;
/// A wave start with a greater count saves or restores a wave.
const MOST_THREADS: u8 = 64;

pub(super) fn decode(stream: &[u8], header: Header, code: &dyn Code, sink: &mut impl Sink) {
    let read_all_markers = || {
        let mut markers = Markers::default();
        Tokens::new(stream)
            .filter(|token| token.kind == tokens::REGISTER)
            .filter(|token| token.bits.field(16, 16) == MARKER_REGISTER)
            .for_each(|token| markers.write(token.bits.field(32, 32) as u32));
        markers
    };
    let engine = Engine::new(header, code, &read_all_markers, sink);
    let mut reader = Reader { engine, phase: Phase::new(), clock_words: None };
    let mut clock = Clock::default();
    let mut tokens = Tokens::new(stream);
    while let Some(token) = tokens.next() {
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
    #[inline]
    fn read(&mut self, token: Token, time: u64) -> Result<(), Problem> {
        let Token { kind, bits, offset } = token;
        self.engine.seek(offset);
        if kind == tokens::ISSUE {
            self.issue(bits, time);
        } else if kind == tokens::REPORT {
            if let Some(lane) = self.engine.running(traced_slot(self.engine.header, bits)?) {
                self.phase.apply(lane, time, bits.small(11, 5));
            }
        } else if !token.only_keeps_time() {
            self.read_rare(kind, bits, time)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn read_rare(&mut self, kind: u8, bits: Bits, time: u64) -> Result<(), Problem> {
        let engine = &mut self.engine;
        match kind {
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
                (MARKER_REGISTER, value) => engine.markers.write(value),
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

    /// One SIMD's turn: two bits for each slot.
    #[inline]
    fn issue(&mut self, bits: Bits, time: u64) {
        let simd = Some(bits.small(5, 2));
        let mut rest = bits.field(8, 2 * u32::from(SLOTS));
        while rest != 0 {
            let slot = rest.trailing_zeros() / 2;
            let status = rest >> (2 * slot) & 3;
            rest ^= status << (2 * slot);
            let slot = self.engine.header.traced_slot(simd, slot as u8);
            self.engine.advance(time, slot, |lane| match status {
                1 => lane.ready = time,
                _ => {
                    let category =
                        if status == 2 { Category::Unknown } else { Category::Immediate };
                    lane.issue(time, STEP, category, Role::Plain);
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
