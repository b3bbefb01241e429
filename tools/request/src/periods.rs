//! `--collection-period`.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Wait for `delay`, collect for `duration`, and do that `repeat` times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Period {
    /// The pause before each repetition.
    pub delay: Duration,
    /// The length of each repetition.
    pub duration: Duration,
    /// The number of repetitions; 0 is for ever.
    pub repeat: u64,
}

/// The times since the start at which collection is switched on (`true`) or off, in order.
pub fn switches(periods: &[Period]) -> impl Iterator<Item = (Duration, bool)> {
    periods
        .iter()
        .flat_map(|period| {
            let count = if period.repeat == 0 { u64::MAX } else { period.repeat };
            (0..count).flat_map(|_| [(period.delay, true), (period.duration, false)])
        })
        .scan(Duration::ZERO, |elapsed, (wait, on)| {
            *elapsed = elapsed.checked_add(wait)?;
            Some((*elapsed, on))
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn periods_follow_each_other_and_zero_repeats_for_ever() {
        let period = |delay, duration, repeat| Period {
            delay: Duration::from_secs(delay),
            duration: Duration::from_secs(duration),
            repeat,
        };
        let periods = [period(0, 1, 1), period(2, 3, 0)];
        let seen: Vec<_> = switches(&periods).take(6).map(|(at, on)| (at.as_secs(), on)).collect();
        assert_eq!(seen, [(0, true), (1, false), (3, true), (6, false), (8, true), (11, false)]);
        assert_eq!(switches(&[period(1, 1, 3)]).count(), 6);
    }
}
