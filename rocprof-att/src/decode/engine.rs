//! The state of a shader engine, whatever the format of its tokens.

use super::follow::Follower;
use super::graph::Graph;
use super::header::Header;
use super::notice::Notices;
use super::traced::TracedWave;
use super::user_data::{AddressMap, UserData};
use super::{Change, ClockReading, Event, Occupancy, Problem, Sink, Wave, WaveSlot};
use crate::{Code, Pc};

/// Tokens have two bits for the SIMD and at most five for the slot.
const SLOTS_PER_UNIT: usize = 4 * 32;
/// They have one bit for the array and at most four for the unit.
const SIMDS: usize = 2 * 16 * 4;

const PROGRAM_LOW: u64 = 0xC;
const PROGRAM_HIGH: u64 = 0xD;

/// The micro engine and pipe that launch a wave. Each has its own program address.
#[derive(Clone, Copy)]
pub(super) struct Launcher {
    pub engine: u8,
    pub pipe: u8,
}

#[derive(Clone, Copy)]
enum SlotState {
    FreeSince(u64),
    Wave { entry: Option<Pc> },
}

pub(super) struct Engine<'a, S> {
    pub header: Header,
    user_data: UserData,
    pub sink: &'a mut S,
    follower: Follower<'a>,
    traced_waves: [Option<Box<TracedWave>>; SLOTS_PER_UNIT],
    /// Slot by slot, as far as any has been used.
    slot_states: Vec<SlotState>,
    /// How many of them are waves.
    running: usize,
    /// The last address that was located. Nearly all waves start where the one before did.
    located: Option<(u64, Pc)>,
    /// The two halves of each launcher's program address.
    programs: [[[u32; 2]; 4]; 2],
    /// Waves can start before the load markers of their code, so on a miss we read ahead.
    read_all_user_data: &'a dyn Fn() -> UserData,
    preloaded: Option<AddressMap>,
}

#[inline(always)]
fn traced_index(slot: WaveSlot) -> usize {
    (usize::from(slot.simd) * 32 + usize::from(slot.slot)) % SLOTS_PER_UNIT
}

impl<'a, S: Sink> Engine<'a, S> {
    pub(super) fn new(
        header: Header,
        code: &'a dyn Code,
        read_all_user_data: &'a dyn Fn() -> UserData,
        sink: &'a mut S,
    ) -> Self {
        Self {
            header,
            user_data: UserData::default(),
            sink,
            follower: Follower { graph: Graph::new(code), notices: Notices::default(), header },
            traced_waves: [const { None }; _],
            slot_states: Vec::new(),
            running: 0,
            located: None,
            programs: Default::default(),
            read_all_user_data,
            preloaded: None,
        }
    }

    #[inline]
    pub(super) fn seek(&mut self, offset: usize) {
        self.follower.notices.offset = offset;
    }

    pub(super) fn report(&mut self, problem: Problem) {
        self.follower.notices.report(problem);
    }

    pub(super) fn clock(&mut self, time: u64, ticks: u64) {
        let ticks_per_second = self.user_data.ticks_per_second;
        self.sink.event(Event::Clock(ClockReading { time, ticks, ticks_per_second }));
    }

    fn program(&mut self, launcher: Launcher) -> &mut [u32; 2] {
        &mut self.programs[usize::from(launcher.engine & 1)][usize::from(launcher.pipe)]
    }

    pub(super) fn write_compute_register(&mut self, launcher: Launcher, register: u64, value: u32) {
        match register {
            PROGRAM_LOW => self.program(launcher)[0] = value,
            PROGRAM_HIGH => self.program(launcher)[1] = value,
            _ => {}
        }
    }

    pub(super) fn write_user_data(&mut self, value: u32) {
        self.user_data.write(value);
        self.located = None;
    }

    #[inline]
    fn locate(&mut self, address: u64) -> Pc {
        match self.located {
            Some((known, pc)) if known == address => pc,
            _ => self.look_up(address),
        }
    }

    #[inline(never)]
    fn look_up(&mut self, address: u64) -> Pc {
        let read_ahead = || (self.read_all_user_data)().preloaded;
        let pc = (self.user_data.loaded.locate(address))
            .or_else(|| self.follower.graph.code.locate(address))
            .or_else(|| self.preloaded.get_or_insert_with(read_ahead).locate(address))
            .unwrap_or(Pc::new(0, address));
        self.located.insert((address, pc)).1
    }

    #[inline(always)]
    fn slot_state(&mut self, slot: WaveSlot) -> &mut SlotState {
        let simd =
            (usize::from(slot.array) * 16 + usize::from(slot.cu)) * 4 + usize::from(slot.simd);
        let index = usize::from(slot.slot) * SIMDS + simd;
        if index < self.slot_states.len() {
            return &mut self.slot_states[index];
        }
        std::hint::cold_path();
        self.slot_states.resize((index + 1).next_multiple_of(SIMDS), SlotState::FreeSince(0));
        &mut self.slot_states[index]
    }

    #[inline(always)]
    fn occupancy(&mut self, time: u64, slot: WaveSlot, change: Change, entry: Option<Pc>) {
        self.sink.occupancy(Occupancy { time, slot, change, entry });
    }

    #[inline(always)]
    pub(super) fn start_wave(&mut self, time: u64, slot: WaveSlot, launcher: Launcher) {
        let [low, high] = self.program(launcher).map(u64::from);
        let address = (high & 0xFF) << 40 | low << 8;
        let entry = (address != 0).then(|| self.locate(address));
        self.occupy(time, slot, entry);
    }

    #[inline(always)]
    fn occupy(&mut self, time: u64, slot: WaveSlot, entry: Option<Pc>) {
        if let SlotState::Wave { entry } =
            std::mem::replace(self.slot_state(slot), SlotState::Wave { entry })
        {
            self.report(Problem::TokensLost);
            self.occupancy(time, slot, Change::Ended, entry);
        } else {
            self.running += 1;
        }
        self.occupancy(time, slot, Change::Started, entry);
        if self.header.traces(slot) {
            self.open_traced(time, slot, entry, true);
        }
    }

    /// A save is launched like a wave, into the slot of the wave to save; a restore, into a free one.
    pub(super) fn switch_context(&mut self, time: u64, slot: WaveSlot) {
        if let SlotState::FreeSince(_) = self.slot_state(slot) {
            self.occupy(time, slot, None);
        }
        if self.header.traces(slot) {
            self.advance(time, slot, |traced| {
                traced.wave.context_switches = traced.wave.context_switches.saturating_add(1);
                traced.enter_handler(time);
            });
        }
    }

    /// All waves are about to be saved.
    pub(super) fn suspend_all(&mut self, time: u64) {
        for traced in self.traced_waves.iter_mut().flatten().filter(|traced| !traced.ended) {
            traced.enter_handler(time);
            traced.settle(self.header.architecture, &mut self.follower, self.sink);
        }
    }

    #[inline(always)]
    pub(super) fn end_wave(&mut self, time: u64, slot: WaveSlot) {
        let entry = match std::mem::replace(self.slot_state(slot), SlotState::FreeSince(time)) {
            SlotState::Wave { entry } => {
                self.running -= 1;
                entry
            }
            SlotState::FreeSince(since) => {
                self.occupancy(since, slot, Change::AlreadyRunning, None);
                None
            }
        };
        self.occupancy(time, slot, Change::Ended, entry);
        if self.header.traces(slot) {
            self.end_traced(time, slot);
        }
    }

    #[inline(never)]
    fn end_traced(&mut self, time: u64, slot: WaveSlot) {
        if let Some(traced) =
            self.traced_waves[traced_index(slot)].as_mut().filter(|traced| !traced.ended)
        {
            traced.end(time, self.header.architecture, &self.follower);
            if traced.in_handler || !traced.awaits_address() {
                self.close_traced(traced_index(slot));
            }
        }
    }

    /// The traced wave in `slot` jumped to a run-time address.
    pub(super) fn continue_at(&mut self, slot: WaveSlot, address: u64) {
        let pc = self.locate(address);
        if let Some(traced) = &mut self.traced_waves[traced_index(slot)] {
            traced.continue_at(pc, &mut self.follower);
            if traced.ended && !traced.awaits_address() {
                self.close_traced(traced_index(slot));
            }
        }
    }

    #[inline(always)]
    pub(super) fn running(&mut self, slot: WaveSlot) -> Option<&mut TracedWave> {
        self.traced_waves[traced_index(slot)].as_deref_mut().filter(|traced| !traced.ended)
    }

    /// Lets `act` add to the traced wave in `slot`, which may have begun before the stream did.
    #[inline(always)]
    pub(super) fn advance(&mut self, time: u64, slot: WaveSlot, act: impl FnOnce(&mut TracedWave)) {
        let traced = match self.traced_waves[traced_index(slot)].as_deref_mut() {
            Some(traced) if !traced.ended => traced,
            _ => {
                std::hint::cold_path();
                self.open_traced(time, slot, None, false);
                return self.running(slot).map_or((), act);
            }
        };
        act(traced);
        if traced.has_batch() {
            std::hint::cold_path();
            traced.settle(self.header.architecture, &mut self.follower, self.sink);
        }
    }

    #[inline(never)]
    fn open_traced(&mut self, time: u64, slot: WaveSlot, entry: Option<Pc>, start_seen: bool) {
        self.close_traced(traced_index(slot));
        let wave = Wave {
            slot,
            entry,
            begin: time,
            end: time,
            complete: start_seen,
            context_switches: 0,
            instructions: Vec::new(),
        };
        self.traced_waves[traced_index(slot)] =
            Some(Box::new(TracedWave::new(wave, self.follower.graph.enter(entry))));
    }

    fn close_traced(&mut self, index: usize) {
        if let Some(traced) = self.traced_waves[index].take() {
            traced.finish(self.header.architecture, &mut self.follower, self.sink);
        }
    }

    /// `stopped_by` is what kept the stream from being read to its end.
    pub(super) fn finish(mut self, offset: usize, stopped_by: Option<Problem>) {
        self.seek(offset);
        if let Some(problem) = stopped_by {
            self.report(problem);
        }
        for traced in self.traced_waves.iter_mut().filter_map(Option::take) {
            traced.finish(self.header.architecture, &mut self.follower, self.sink);
        }
        for _ in 0..self.running {
            self.follower.notices.report(Problem::WaveUnfinished);
        }
        for notice in self.follower.notices.found {
            self.sink.event(Event::Notice(notice));
        }
    }
}
