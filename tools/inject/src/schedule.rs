//! When collection is on, and the timer that gets records to the disk.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use rocprof_core::ContextHandle;
use rocprof_os::fork::PerProcess;
use rocprof_os::shield::Shield;
use rocprof_os::worker::spawn;
use rocprof_os::{last, lock};
use rocprof_request::{Collection, Period, switches};

use crate::recorder::Recorder;

/// A process that is killed along with its launcher loses what it did since the last flush.
const FLUSH_INTERVAL: Duration = Duration::from_millis(500);

pub(crate) struct Schedule {
    context: ContextHandle,
    recorder: &'static Recorder,
    periods: &'static [Period],
    began: Instant,
    in_period: AtomicBool,
    begins_paused: bool,
    /// How many of the program's pauses, or resumptions if it begins paused, are yet to be undone.
    depth: AtomicU64,
    /// Further ones are not counted.
    deepest: u64,
    ended: AtomicBool,
    own: PerProcess<Own>,
}

struct Own {
    timer: Once,
    switching: Mutex<()>,
}

impl Default for Own {
    fn default() -> Self {
        Self { timer: Once::new(), switching: Mutex::default() }
    }
}

impl Schedule {
    pub(crate) fn new(
        context: ContextHandle,
        collection: &'static Collection,
        recorder: &'static Recorder,
    ) -> Self {
        Self {
            context,
            recorder,
            periods: &collection.periods,
            began: Instant::now(),
            in_period: collection
                .periods
                .first()
                .is_none_or(|period| period.delay.is_zero())
                .into(),
            begins_paused: collection.selected_regions,
            depth: AtomicU64::new(0),
            deepest: if collection.nested_regions { u64::MAX } else { 1 },
            ended: false.into(),
            own: PerProcess::new(),
        }
    }

    pub(crate) fn set_wanted(&self, wanted: bool) {
        let step = if wanted == self.begins_paused { 1 } else { -1 };
        let next = |depth: u64| depth.checked_add_signed(step).filter(|&it| it <= self.deepest);
        let _ = self.depth.fetch_update(SeqCst, SeqCst, next);
        self.apply();
    }

    /// Starts or pauses the context, as things now stand.
    pub(crate) fn apply(&self) {
        let _shield = Shield::against_signals();
        let _turn = lock(&self.own.get().switching);
        let wanted = (self.depth.load(SeqCst) > 0) == self.begins_paused;
        let on = self.in_period.load(SeqCst) && wanted && !self.ended.load(SeqCst);
        if let Err(error) = if on { self.context.start() } else { self.context.pause() } {
            self.recorder.notice(format!("Collection could not be switched on or off: {error}."));
        }
    }

    /// Stops for good, and delivers what is left.
    pub(crate) fn end(&self) {
        self.ended.store(true, SeqCst);
        if let Err(error) = self.context.stop() {
            self.recorder.notice(format!("The last records may be missing: {error}."));
        }
    }

    /// Starts this process's timer, unless it has one.
    pub(crate) fn keep_time(&'static self) {
        let timer = &self.own.get().timer;
        let _shield = (!timer.is_completed()).then(Shield::against_signals);
        timer.call_once(|| {
            // A process that is killed before its first flush is then at least reported.
            self.recorder.append(|_| {});
            let mut upcoming = switches(self.periods).peekable();
            let mut follow_periods = move || {
                let now = self.began.elapsed();
                if let Some((_, on)) = std::iter::from_fn(|| upcoming.next_if(|&(at, _)| at <= now)).last() {
                    self.in_period.store(on, SeqCst);
                    self.apply();
                }
                upcoming.peek().map_or(Duration::MAX, |&(at, _)| at)
            };
            follow_periods();
            if let Err(error) = spawn("rocprof-timer", move || self.tick(follow_periods)) {
                self.recorder.notice(format!("No thread could be started ({error}), so records were saved late and collection periods ignored."));
            }
        });
    }

    /// `follow_periods` gives the time at which it wants to be called again.
    fn tick(&self, mut follow_periods: impl FnMut() -> Duration) {
        let mut next_flush = self.began.elapsed() + FLUSH_INTERVAL;
        while !self.ended.load(SeqCst) {
            if self.began.elapsed() >= next_flush {
                next_flush = self.began.elapsed() + FLUSH_INTERVAL;
                // What a stalled flush leaves behind comes with the next one.
                let _ = self.context.flush();
                if last::only_ours_are_left() {
                    return;
                }
                if self.recorder.is_closed() {
                    // The program should not pay for records that go nowhere.
                    self.ended.store(true, SeqCst);
                    return self.apply();
                }
            }
            self.recorder.copy_events();
            let next = follow_periods().min(next_flush);
            self.recorder.wait_for_call(next.saturating_sub(self.began.elapsed()));
        }
    }
}
