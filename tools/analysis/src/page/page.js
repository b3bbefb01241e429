// Draws the charts, sorts the tables and folds the tree. The rest of the page needs no script.

/** @typedef {{start_ns: number, step_ns: number, use_percent: number[][], ranges: [number, number, string][]}} Timeline */
/** @typedef {{model: string, hbm_gb_per_s: number, vector_gflops: number, matrix_gflops: number | null}} Roofline */
/** @typedef {{name: string, intensity: number, gflops: number, verdict: string | null}} Point */
/** @typedef {{react: Function, relayout: Function}} Plotter */

/** @type {{gpus: {name: string, timeline: Timeline}[], rooflines: Roofline[], points: Point[]}} */
const charts = JSON.parse(document.getElementById("charts")?.textContent ?? "");
/** @type {Plotter} */
const plotly = Reflect.get(window, "Plotly");
const timeline = document.getElementById("timeline");
const MILLISECOND = 1e6;
const SETTINGS = { responsive: true, displayModeBar: false };

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement[]} */
const all = (selector, within = document) => [...within.querySelectorAll(selector)].filter((it) => it instanceof HTMLElement);
/** @param {string} name */
const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);
/** Plotly reads tags in its labels. @param {string} text */
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
/** @param {object} more */
const axis = (more) => ({ gridcolor: colour("line"), zeroline: false, automargin: true, ...more });

/** @param {number} height */
function frame(height) {
  const [font, clear] = [{ family: "system-ui, sans-serif", color: colour("quiet") }, "rgba(0,0,0,0)"];
  const legend = { orientation: "h", x: 0, y: 1, yanchor: "bottom", traceorder: "normal" };
  return { height, font, legend, paper_bgcolor: clear, plot_bgcolor: clear, margin: { l: 8, r: 8, t: 36, b: 8 }, uirevision: 1 };
}

function drawTimeline() {
  const ranges = charts.gpus[0].timeline.ranges;
  const rows = charts.gpus.length + (ranges.length ? 0.45 : 0);
  /** @type {Record<string, unknown>} */
  const layout = { ...frame(100 + 110 * rows), hovermode: "closest" };
  layout.xaxis = axis({ title: { text: "milliseconds since the process began" }, anchor: `y${charts.gpus.length}`.replace(/y1$/, "y") });
  /** @type {object[]} */
  const traces = charts.gpus.flatMap(({ name, timeline: { start_ns, step_ns, use_percent } }, row) => {
    const [top, suffix] = [charts.gpus.length - row, row ? String(row + 1) : ""];
    const domain = [(top - 1) / rows, (top - 0.12) / rows];
    layout[`yaxis${suffix}`] = axis({ domain, range: [0, 100], fixedrange: true, showticklabels: false, title: { text: plain(name).replace(" of ", "<br>") } });
    const x = use_percent[0].map((_, step) => (start_ns + step * step_ns) / MILLISECOND);
    return [["Compute", "compute"], ["Communication", "communication"], ["Copies", "copy"]].map(([title, kind], part) => ({
      x, y: use_percent[part], yaxis: `y${suffix}`, name: title, legendgroup: kind, showlegend: row === 0, stackgroup: `gpu${row}`,
      line: { width: 0, shape: "hv", color: colour(kind) }, fillcolor: colour(kind), hovertemplate: "%{y}%",
    }));
  });
  if (ranges.length) {
    const suffix = charts.gpus.length + 1;
    layout[`yaxis${suffix}`] = axis({ domain: [charts.gpus.length / rows, 1], fixedrange: true, visible: false });
    traces.push({
      type: "bar", orientation: "h", yaxis: `y${suffix}`, name: "Ranges", y: ranges.map(() => 0), textposition: "inside", textangle: 0,
      base: ranges.map(([start]) => start / MILLISECOND), x: ranges.map(([, length]) => length / MILLISECOND),
      text: ranges.map(([, , name]) => plain(name)), hovertemplate: "%{text}<extra></extra>", insidetextanchor: "middle",
      textfont: { color: colour("ink") }, marker: { color: colour("idle"), line: { width: 1, color: colour("card") } },
    });
    Object.assign(layout, { barmode: "overlay", uniformtext: { mode: "hide", minsize: 10 } });
  }
  plotly.react(timeline, traces, layout, SETTINGS);
}

/** @param {HTMLElement} place */
function drawRoofline(place) {
  const ridges = charts.rooflines.map((it) => (it.matrix_gflops ?? it.vector_gflops) / it.hbm_gb_per_s);
  const intensities = [0.1, ...ridges, ...charts.points.map((it) => it.intensity)];
  const [least, most] = [Math.min(...intensities) / 2, Math.max(...intensities) * 4];
  const roofs = charts.rooflines.flatMap((it) =>
    [{ name: "Vector", peak: it.vector_gflops, dash: "solid" }, { name: "Matrix F16", peak: it.matrix_gflops, dash: "dot" }].flatMap(({ name, peak, dash }) => {
      const line = { color: colour("quiet"), width: 1.5, dash };
      return peak ? [{ x: [least, peak / it.hbm_gb_per_s, most], y: [least * it.hbm_gb_per_s, peak, peak], mode: "lines", line, name: `${name} ceiling`, hoverinfo: "y" }] : [];
    }));
  const looks = { "memory-bound": ["copy", "circle"], "compute-bound": ["compute", "square"], "latency-bound": ["communication", "diamond"], balanced: ["quiet", "cross"] };
  const points = Object.entries(looks).map(([verdict, [tint, symbol]]) => {
    const kernels = charts.points.filter((it) => (it.verdict ?? "balanced") === verdict);
    return {
      x: kernels.map((it) => it.intensity), y: kernels.map((it) => it.gflops), text: kernels.map((it) => plain(it.name)), name: verdict, mode: "markers",
      marker: { color: colour(tint), symbol, size: 9, opacity: 0.85 }, hovertemplate: "%{text}<br>%{x:.3g} FLOP/B, %{y:,.0f} GFLOP/s<extra></extra>",
    };
  });
  const [xaxis, yaxis] = ["FLOPs for each byte of HBM", "GFLOP/s"].map((text) => axis({ type: "log", dtick: 1, title: { text } }));
  plotly.react(place, [...roofs, ...points], { ...frame(420), xaxis, yaxis }, SETTINGS);
}

function draw() {
  if (timeline) drawTimeline();
  all("#roofline").forEach(drawRoofline);
}

/** @param {number} start @param {number} length */
const show = (start, length) => plotly.relayout(timeline, { "xaxis.range": [start, start + length] });

/** Returns whether the key means something. @param {string} key */
function move(key) {
  /** @type {number[]} */
  const [from, to] = Reflect.get(timeline ?? {}, "layout").xaxis.range;
  /** How far its start moves, and how it is stretched. @type {Record<string, number[] | undefined>} */
  const steps = { "+": [0.25, 0.5], "=": [0.25, 0.5], "-": [-0.5, 2], ArrowLeft: [-0.25, 1], ArrowRight: [0.25, 1] };
  const step = steps[key];
  if (step) show(from + step[0] * (to - from), step[1] * (to - from));
  else if (key === "0") plotly.relayout(timeline, { "xaxis.autorange": true });
  return step !== undefined || key === "0";
}

/** @param {HTMLElement} heading */
function sortBy(heading) {
  const [body, column] = [heading.closest("table")?.tBodies[0], [...(heading.parentElement?.children ?? [])].indexOf(heading)];
  if (!body) return;
  const isDescending = heading.ariaSort ? heading.ariaSort === "ascending" : "value" in body.rows[0].cells[column].dataset;
  all("th", heading.parentElement ?? heading).forEach((other) => other.removeAttribute("aria-sort"));
  heading.ariaSort = isDescending ? "descending" : "ascending";
  const rows = [...body.rows].sort(({ cells: { [column]: a } }, { cells: { [column]: b } }) =>
    Number(a.dataset.value) - Number(b.dataset.value) || (a.textContent ?? "").localeCompare(b.textContent ?? "", "en", { numeric: true }));
  body.append(...(isDescending ? rows.reverse() : rows));
}

/** @param {HTMLElement} button */
function fold(button) {
  button.ariaExpanded = String(button.ariaExpanded !== "true");
  let closedAt = Infinity;
  for (const row of all(".tree tbody tr")) {
    const depth = Number(row.dataset.depth);
    row.hidden = depth > closedAt;
    if (!row.hidden) closedAt = row.querySelector('[aria-expanded="false"]') ? depth : Infinity;
  }
}

all(".sortable thead th").forEach((heading) => heading.addEventListener("click", () => sortBy(heading)));
all(".tree [aria-expanded]").forEach((button) => button.addEventListener("click", () => fold(button)));
all("[data-key]").forEach((button) => button.addEventListener("click", () => move(button.dataset.key ?? "")));
all("[data-start]").forEach((button) =>
  button.addEventListener("click", () => {
    const [start, length] = [button.dataset.start, button.dataset.length].map((time) => Number(time) / MILLISECOND);
    show(start - length, 3 * length);
    timeline?.focus();
  }));
timeline?.addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.altKey && !event.metaKey && move(event.key)) event.preventDefault();
});
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
draw();
