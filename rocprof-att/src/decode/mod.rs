//! From a shader engine's bytes to waves and instructions.
//!
//! `gfx9` and `rdna` read tokens and tell an `Engine` what they mean. The engine keeps a
//! `TracedWave` for each wave of the traced unit, where an instruction waits until its successor fixes
//! its timing. The `Follower` then finds it in the code, and a `Sink` receives it.
#![forbid(unsafe_code)]

mod engine;
mod event;
mod follow;
mod gfx9;
mod graph;
mod header;
mod notice;
mod rdna;
mod timing;
mod totals;
mod traced;
mod user_data;
mod wave;

pub use event::{Change, ClockReading, CounterSample, Event, Occupancy, WaveSlot};
use graph::NodeId;
pub use header::DecodeError;
pub use notice::{Notice, Problem};
pub use totals::{Cost, Totals};
pub use wave::{Category, Executed, State, Wave};

use crate::{Architecture, Code};

/// Decodes the stream of one shader engine, handing over each event as soon as it is whole.
///
/// Only the waves that are running at one moment are held in memory. A damaged stream is not an
/// error: it gives all that came before the damage, and then an [`Event::Notice`].
///
/// ```no_run
/// use rocprof_att::{CodeObjects, Event, decode};
///
/// let stream = std::fs::read("run_17_shader_engine_0_1.att")?;
/// decode(&stream, &<CodeObjects>::new(), |event| match event {
///     Event::Wave(wave) => println!("{} instructions", wave.instructions.len()),
///     Event::Notice(notice) => eprintln!("{notice}"),
///     _ => {}
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn decode(
    stream: &[u8],
    code: &dyn Code,
    mut on_event: impl FnMut(Event),
) -> Result<(), DecodeError> {
    run(stream, code, &mut Events(&mut on_event))
}

fn run(stream: &[u8], code: &dyn Code, sink: &mut impl Sink) -> Result<(), DecodeError> {
    let header = header::Header::read(stream)?;
    match header.architecture {
        Architecture::Gfx9 => gfx9::decode(stream, header, code, sink),
        Architecture::Gfx11 => rdna::decode::<false>(stream, header, code, sink),
        Architecture::Gfx12 => rdna::decode::<true>(stream, header, code, sink),
    }
    Ok(())
}

/// Where the decoder's findings go.
trait Sink {
    /// Takes the next instruction of `wave`. `node` numbers its place in the code densely.
    fn instruction(&mut self, wave: &mut Wave, executed: Executed, node: Option<NodeId>);
    fn event(&mut self, event: Event);

    fn occupancy(&mut self, occupancy: Occupancy) {
        self.event(Event::Occupancy(occupancy));
    }
}

struct Events<'a>(&'a mut dyn FnMut(Event));

impl Sink for Events<'_> {
    fn instruction(&mut self, wave: &mut Wave, executed: Executed, _: Option<NodeId>) {
        wave.instructions.push(executed);
    }

    fn event(&mut self, event: Event) {
        (self.0)(event);
    }
}

/// A token's bits, the first in bit 0.
#[derive(Clone, Copy)]
struct Bits(u64);

impl Bits {
    const fn field(self, low: u32, width: u32) -> u64 {
        (self.0 >> low) & ((1 << width) - 1)
    }

    /// A field of at most eight bits.
    const fn small(self, low: u32, width: u32) -> u8 {
        self.field(low, width) as u8
    }

    const fn flag(self, bit: u32) -> bool {
        self.field(bit, 1) == 1
    }
}

/// The first `N` of `bytes`, filled up with zeros.
#[inline]
fn padded<const N: usize>(bytes: &[u8]) -> [u8; N] {
    bytes.first_chunk().copied().unwrap_or_else(|| {
        let mut chunk = [0; N];
        chunk[..bytes.len()].copy_from_slice(bytes);
        chunk
    })
}
