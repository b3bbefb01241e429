//! Collects what the decoder reports.

use rocprof_att::{
    ClockReading, Code, CounterSample, Event, Notice, Occupancy, Problem, Wave, decode,
};
use rocprof_att_captures::Capture;

/// A stream's events, by kind.
#[derive(Default)]
pub(crate) struct Decoded {
    pub waves: Vec<Wave>,
    pub occupancy: Vec<Occupancy>,
    pub counters: Vec<CounterSample>,
    pub clocks: Vec<ClockReading>,
    pub notices: Vec<Notice>,
}

impl Decoded {
    pub(crate) fn of(stream: &[u8], code: &dyn Code) -> Self {
        let mut all = Self::default();
        decode(stream, code, |event| match event {
            Event::Wave(wave) => all.waves.push(wave),
            Event::Occupancy(occupancy) => all.occupancy.push(occupancy),
            Event::Counters(sample) => all.counters.push(sample),
            Event::Clock(reading) => all.clocks.push(reading),
            Event::Notice(notice) => all.notices.push(notice),
            other => panic!("unexpected {other:?}"),
        })
        .unwrap();
        all.waves.sort_by_key(|wave| (wave.slot, wave.begin));
        all
    }

    pub(crate) fn engine(capture: &Capture, engine: u32) -> Self {
        Self::of(&capture.streams[&engine], capture)
    }

    pub(crate) fn problems(&self) -> Vec<Problem> {
        self.notices.iter().map(|notice| notice.problem).collect()
    }
}
