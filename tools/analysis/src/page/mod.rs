//! An analysis as one HTML file, which needs no network.

use anyhow::{Context, Result};
use askama::Template;
use indicatif::{HumanBytes, HumanCount};
use rocprof_formats::internal::{describe_clocks, shorten_function};
use serde_json::{Value, json};

use crate::results::{Analysis, Gap, Gpu, Kernel, Range};
use crate::text::{VIRTUAL, amount};

/// These keep the page small, whatever the input.
const ROWS: usize = 300;
const GPUS: usize = 64;
const LONGEST_NAME: usize = 400;

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    it: &'a Analysis,
    gpus: &'a [Gpu],
    gaps: Vec<(&'a Gpu, &'a Gap)>,
    ranges: Vec<(usize, &'a Range)>,
    kernels: &'a [Kernel],
    counted: Vec<&'a Kernel>,
    clocks: Option<String>,
    charts: Value,
    plotly: &'a str,
}

fn first<T>(all: &[T], count: usize) -> &[T] {
    &all[..all.len().min(count)]
}

/// What the template calls.
impl Page<'_> {
    const VIRTUAL: &'static str = VIRTUAL;
    const STYLE: &'static str = include_str!("page.css");
    const SCRIPT: &'static str = include_str!("page.js");

    fn time(&self, nanoseconds: impl std::borrow::Borrow<u64>) -> String {
        crate::text::time(*nanoseconds.borrow())
    }

    fn share(
        &self,
        part: impl std::borrow::Borrow<u64>,
        whole: impl std::borrow::Borrow<u64>,
    ) -> String {
        format!("{:.1}%", crate::text::percent(*part.borrow(), *whole.borrow()))
    }

    fn count(&self, number: &u64) -> HumanCount {
        HumanCount(*number)
    }

    fn bytes(&self, number: &u64) -> HumanBytes {
        HumanBytes(*number)
    }

    /// A cell that can be sorted.
    fn number(&self, value: &Option<f64>, unit: &str) -> askama::filters::Safe<String> {
        let shown = |it: f64| if unit == "%" { format!("{it:.0}%") } else { amount(it) + unit };
        askama::filters::Safe(format!(
            r#"<td data-value="{}">{}</td>"#,
            value.unwrap_or(-1.0),
            value.map_or("–".into(), shown)
        ))
    }

    fn name(&self, name: impl AsRef<str>) -> String {
        let name = name.as_ref();
        name.char_indices()
            .nth(LONGEST_NAME)
            .map_or(name.into(), |(end, _)| format!("{}…", &name[..end]))
    }

    fn file_name(&self, source: &str) -> String {
        self.name(source.rsplit('/').next().filter(|_| source.starts_with('/')).unwrap_or(source))
    }

    fn short(&self, name: &str) -> String {
        shorten_function(name)
    }
}

impl Analysis {
    /// One page with all of it, and charts.
    pub fn html(&self) -> Result<String> {
        // Of the two scripts there, the other typesets formulas.
        let scripts = plotly::Plot::offline_js_sources();
        let plotly = scripts.split_inclusive("</script>").next().context("plotly has no script")?;
        let (gpus, mut ranges) = (first(&self.gpus, GPUS), self.all_ranges());
        ranges.truncate(ROWS);
        let counted = Vec::from_iter(
            self.kernels.iter().filter(|it| !it.metrics.rates.is_empty()).take(ROWS),
        );
        let timelines = self
            .gpus
            .iter()
            .filter(|gpu| !gpu.timeline.use_percent[0].is_empty())
            .map(|gpu| json!({"name": gpu.name, "timeline": gpu.timeline}));
        let points = counted.iter().filter_map(|kernel| {
            let (intensity, gflops) = kernel.metrics.intensity.zip(kernel.metrics.gflops).filter(|it| it.0 > 0.0 && it.1 > 0.0)?;
            Some(json!({"name": shorten_function(&kernel.name), "intensity": intensity, "gflops": gflops, "verdict": kernel.metrics.verdict}))
        });
        let charts = json!({"gpus": Value::from_iter(timelines), "rooflines": self.rooflines, "points": Value::from_iter(points)});
        Ok(Page {
            it: self,
            gpus,
            gaps: self.longest_gaps(10),
            ranges,
            kernels: first(&self.kernels, ROWS),
            counted,
            clocks: describe_clocks(&self.clocks),
            charts,
            plotly,
        }
        .render()?)
    }
}
