//! The tables about kernels.

use indicatif::HumanCount;

use super::{ROWS, Text, amount, percent, time};
use crate::results::{Analysis, Hotspot, Hotspots, Kernel};

const HOT_ROWS: usize = 8;

impl Kernel {
    /// As in `25% LDS`.
    pub(crate) fn occupancy_text(&self) -> String {
        let text = |it: &crate::Occupancy| {
            format!("{:.0}% {}", it.percent, it.limit.unwrap_or_default().replace("workgroup ", ""))
        };
        self.occupancy.as_ref().map_or("-".into(), text)
    }
}

impl Text {
    pub(super) fn kernels(&mut self, analysis: &Analysis) {
        if !analysis.kernels.is_empty() {
            self.heading("Kernels       total     count       mean  occupancy");
        }
        for it in analysis.kernels.iter().take(ROWS) {
            let (share, count) = (
                percent(it.time.total_ns, analysis.kernel_time()),
                HumanCount(it.time.count).to_string(),
            );
            let (total, mean) = (time(it.time.total_ns), time(it.time.mean_ns as u64));
            self.row(
                &format!(
                    "{share:>7.1}% {total:>10} {count:>9} {mean:>10}  {:<10} ",
                    it.occupancy_text()
                ),
                &it.name,
            );
            if it.gpus.len() < analysis.gpus.len() && it.gpus.len() <= 4 {
                self.wrap(&format!("{:>21} ", "on"), &it.gpus.join(", "));
            }
            self.origins(&it.launched_from);
        }
        self.more(analysis.kernels.len(), ROWS);
    }

    pub(super) fn bounds(&mut self, analysis: &Analysis) {
        let counted =
            Vec::from_iter(analysis.kernels.iter().filter(|it| !it.metrics.rates.is_empty()));
        if counted.is_empty() {
            return;
        }
        self.heading("Limits  FLOPs  bytes FLOP/B compute memory  verdict");
        for Kernel { name, metrics: it, .. } in counted.iter().take(ROWS) {
            let [flops, bytes, intensity] =
                [it.flops, it.hbm_bytes, it.intensity].map(|it| it.map_or("-".into(), amount));
            let [compute, memory] = [it.compute_percent, it.memory_percent]
                .map(|it| it.map_or("-".into(), |it| format!("{:.0}%", it.min(99999.0))));
            let verdict = it.verdict.map_or("-".into(), |it| it.to_string());
            self.row(
                &format!(
                    "{flops:>13} {bytes:>6} {intensity:>6} {compute:>7} {memory:>6}  {verdict:<13} "
                ),
                name,
            );
        }
        self.more(counted.len(), ROWS);
        self.wrap(
            "  ",
            "FLOPs and bytes of HBM are those of a launch. Shares are of nominal peaks.",
        );
        for it in &analysis.rooflines {
            let (kind, [bytes, flops]) = (
                if it.is_measured { "measured" } else { "nominal" },
                [it.hbm_gb_per_s, it.vector_gflops].map(|it| amount(it * 1e9)),
            );
            let ridge = it.vector_gflops / it.hbm_gb_per_s;
            self.wrap("  ", &format!("The {kind} ceilings of {}: {bytes}B/s and {flops}FLOP/s, which meet at {ridge:.1} FLOP/B.", it.model));
        }
    }

    pub(super) fn hotspots(&mut self, all: &Hotspots) {
        let names = |rows: &[Hotspot]| Vec::from_iter(rows.iter().map(|it| it.name.clone()));
        let inlined = if names(&all.inlined_lines) == names(&all.lines) {
            &[][..]
        } else {
            &all.inlined_lines
        };
        for (title, rows) in [
            ("kind of instruction", &all.kinds[..]),
            ("source line", &all.lines),
            ("innermost inlined line", inlined),
            ("instruction", &all.instructions),
        ] {
            if !rows.is_empty() {
                self.heading(&format!("{:<10} {:>9} stalled  by {title}", "Hottest", all.unit));
            }
            for it in rows.iter().take(HOT_ROWS) {
                let stalled = it
                    .stalled
                    .map_or("-".into(), |stalled| format!("{:.0}%", percent(stalled, it.weight)));
                let start = format!(
                    "{:>9.1}% {:>9} {stalled:>7}  ",
                    percent(it.weight, all.total),
                    amount(it.weight as f64)
                );
                self.wrap(&start, &it.name);
                it.text.as_ref().inspect(|text| self.row(&" ".repeat(32), text));
            }
        }
    }
}
