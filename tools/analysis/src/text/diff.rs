//! The differences between two runs.

use indicatif::HumanCount;

use super::{ROWS, Text, VIRTUAL, time};
use crate::diff::{Change, Diff};

fn signed(nanoseconds: f64) -> String {
    match nanoseconds.round() {
        0.0 => "0".into(),
        change => format!("{}{}", if change > 0.0 { '+' } else { '-' }, time(change.abs() as u64)),
    }
}

impl Text {
    fn changes(&mut self, title: &str, all: &[Change]) {
        let real = Vec::from_iter(all.iter().filter(|it| it.real_ns().abs() >= 0.5));
        if !all.is_empty() {
            self.heading(&format!("{title:<8}    change         by count    by mean"));
        }
        for it in real.iter().take(ROWS) {
            let share = match (it.before.total_ns, it.after.count) {
                (0, _) => "new".into(),
                (_, 0) => "gone".into(),
                (before, _) => format!("{:+.0}%", 100.0 * it.real_ns() / before as f64),
            };
            let by_mean = if it.is_noise && it.by_mean_ns.abs() >= 0.5 {
                "noise".into()
            } else {
                signed(it.by_mean_ns)
            };
            self.row(
                &format!(
                    "{:>18} {share:>6} {:>10} {by_mean:>10}  ",
                    signed(it.real_ns()),
                    signed(it.by_count_ns)
                ),
                &it.name,
            );
            let [before, after] = [it.before, it.after]
                .map(|it| format!("{} x {}", HumanCount(it.count), time(it.mean_ns as u64)));
            self.wrap(&" ".repeat(8), &format!("from {before} to {after}"));
        }
        self.more(real.len(), ROWS);
        if all.len() > real.len() {
            self.wrap("  ", &format!("{} the same, or within noise", all.len() - real.len()));
        }
    }
}

impl Diff {
    /// For a terminal of 80 columns.
    pub fn text(&self) -> String {
        let mut text = Text::default();
        text.wrap("From ", &self.titles[0]);
        text.wrap("to   ", &self.titles[1]);
        self.is_virtual.then(|| text.wrap("", VIRTUAL));
        for (what, [before, after]) in [
            ("Time of all kernels", self.kernel_ns),
            ("Time in use, without start-up", self.span_ns),
        ] {
            text.wrap(
                "",
                &format!(
                    "{what}: {} to {} ({})",
                    time(before),
                    time(after),
                    signed(after as f64 - before as f64)
                ),
            );
        }
        text.changes("Kernels", &self.kernels);
        text.changes("Ranges", &self.ranges);
        text.changes("Calls", &self.calls);
        text.0
    }
}
