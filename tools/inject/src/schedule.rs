//! When collection is on, and the timer that gets records to the disk.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use rocprof_core::ContextHandle;
use rocprof_os::fork::PerProcess;
use rocprof_os::shield::Shield;
use rocprof_os::worker::spawn;
use rocprof_os::{last, lock};
use rocprof_request::{Collection, switches};

use crate::recorder::Recorder;

/// A process that is killed along with its launcher loses what it did since the last flush.
const FLUSH_INTERVAL: Duration = Duration::from_millis(500);

pub(crate) struct Schedule {
    context: ContextHandle,
    recorder: &'static Recorder,
    collection: &'static Collection,
    /// The launcher's file that says whether to be awake.
    switch: Option<PathBuf>,
    /// When the run in progress began, or 0. It may be run again and again.
    run: AtomicU64,
    in_period: AtomicBool,
    is_awake: AtomicBool,
    /// Since the timer last looked.
    has_collected: AtomicBool,
    /// How many of the program's pauses, or resumptions if it begins paused, are yet to be undone.
    depth: AtomicU64,
    own: PerProcess<Own>,
}

#[derive(Default)]
struct Own {
    has_timer: AtomicBool,
    switching: Mutex<()>,
}

impl Schedule {
    pub(crate) fn new(
        context: ContextHandle,
        collection: &'static Collection,
        recorder: &'static Recorder,
        switch: Option<PathBuf>,
    ) -> Self {
        let (run, in_period, is_awake, has_collected, depth) = Default::default();
        Self {
            context,
            recorder,
            collection,
            switch,
            run,
            in_period,
            is_awake,
            has_collected,
            depth,
            own: PerProcess::new(),
        }
    }

    pub(crate) fn begin(&self) {
        let first = self.collection.periods.first();
        self.in_period.store(first.is_none_or(|period| period.delay.is_zero()), SeqCst);
        self.is_awake.store(!self.collection.dormant, SeqCst);
        self.depth.store(0, SeqCst);
        self.own.get().has_timer.store(false, SeqCst);
        self.run.store(rocprof_core::timestamp(), SeqCst);
        self.follow_switch();
    }

    fn follow_switch(&self) {
        let _shield = Shield::against_signals();
        let guard = lock(&self.own.get().switching);
        if let Some(Ok(digit)) = self.switch.as_ref().map(std::fs::read) {
            self.is_awake.store(digit != b"0", SeqCst);
        }
        drop(guard);
        self.apply();
    }

    pub(crate) fn set_wanted(&self, wanted: bool) {
        let Collection { selected_regions: begins_paused, nested_regions, .. } = *self.collection;
        let step = if wanted == begins_paused { 1 } else { -1 };
        let next =
            |depth: u64| depth.checked_add_signed(step).filter(|&it| nested_regions || it <= 1);
        let _ = self.depth.fetch_update(SeqCst, SeqCst, next);
        self.apply();
    }

    pub(crate) fn set_awake(&self, is_awake: bool) {
        let guard = lock(&self.own.get().switching);
        self.is_awake.store(is_awake, SeqCst);
        drop(guard);
        self.apply();
    }

    pub(crate) fn is_collecting(&self) -> bool {
        self.context.is_active()
    }

    /// Starts or pauses the context, as things now stand.
    fn apply(&self) {
        let _shield = Shield::against_signals();
        let _guard = lock(&self.own.get().switching);
        let wanted = (self.depth.load(SeqCst) > 0) == self.collection.selected_regions;
        let is_allowed = self.in_period.load(SeqCst) && self.is_awake.load(SeqCst);
        let on = wanted && is_allowed && self.run.load(SeqCst) != 0;
        if let Err(error) = if on { self.context.start() } else { self.context.pause() } {
            self.recorder.notice(format!("Collection could not be switched on or off: {error}."));
        }
        self.has_collected.fetch_or(on, SeqCst);
    }

    /// Has all that has finished written to the journal or the recording.
    pub(crate) fn flush(&self) {
        // What a stalled flush leaves behind comes with the next one.
        let _ = self.context.flush();
    }

    /// Begins nothing more.
    pub(crate) fn halt(&self) {
        self.run.store(0, SeqCst);
        self.apply();
    }

    /// Stops, and delivers what is left.
    pub(crate) fn end(&self) {
        self.run.store(0, SeqCst);
        if let Err(error) = self.context.stop() {
            self.recorder.notice(format!("The last records may be missing: {error}."));
        }
    }

    /// Starts this process's timer, unless it has one. Under a launcher, it also begins to listen.
    #[inline]
    pub(crate) fn keep_time(&'static self) {
        let has_timer = &self.own.get().has_timer;
        if !has_timer.load(SeqCst) && !has_timer.swap(true, SeqCst) {
            self.start_timer();
        }
    }

    #[cold]
    fn start_timer(&'static self) {
        let (_shield, run) = (Shield::against_signals(), self.run.load(SeqCst));
        // A process that is killed before its first flush is then at least reported.
        self.recorder.append(|_| {});
        if self.switch.is_some() {
            // First, so that no change of the switch is missed.
            let listening = rocprof_capi::internal::listen();
            if let Some(error) = listening.err().filter(|_| self.collection.dormant) {
                self.recorder
                    .notice(format!("`rocprof-rs control` cannot reach this process: {error}."));
            }
            self.follow_switch();
        }
        let mut upcoming = switches(&self.collection.periods).peekable();
        // It gives the time until it wants to be called again.
        let mut follow_periods = move || {
            let now = Duration::from_nanos(rocprof_core::timestamp().saturating_sub(run));
            if let Some((_, on)) =
                std::iter::from_fn(|| upcoming.next_if(|&(at, _)| at <= now)).last()
            {
                self.in_period.store(on, SeqCst);
                self.apply();
            }
            upcoming.peek().map_or(Duration::MAX, |&(at, _)| at - now)
        };
        follow_periods();
        if let Err(error) = spawn("rocprof-timer", move || self.tick(run, follow_periods)) {
            self.recorder.notice(format!(
                "No thread could be started ({error}), so records were saved late and collection periods ignored."
            ));
        }
    }

    fn tick(&self, run: u64, mut follow_periods: impl FnMut() -> Duration) {
        let mut next_flush = Instant::now() + FLUSH_INTERVAL;
        while run != 0 && self.run.load(SeqCst) == run {
            if Instant::now() >= next_flush {
                next_flush = Instant::now() + FLUSH_INTERVAL;
                // Once after each pause, and then not until the next start.
                if self.has_collected.swap(self.is_collecting(), SeqCst) {
                    self.flush();
                }
                if last::only_ours_are_left() {
                    return;
                }
                // The program should not pay for records that go nowhere.
                if self.recorder.is_closed()
                    && self.run.compare_exchange(run, 0, SeqCst, SeqCst).is_ok()
                {
                    return self.apply();
                }
            }
            self.recorder.copy_events();
            let until_flush = next_flush.saturating_duration_since(Instant::now());
            self.recorder.wait_for_call(follow_periods().min(until_flush));
        }
    }
}
