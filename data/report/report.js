// Builds the report's page from its data. Whatever came from the user becomes a text node.
"use strict";

/**
 * @typedef {Record<string, number>} Numbers
 * @typedef {{counters: Numbers, estimated_cost: Numbers}} Counted
 * @typedef {Counted & {index: number, object: string, material: string, pass: number, queue: number,
 *   light: number | null, target: string, primitives: Numbers, measured_native_ms?: number}} Draw
 * @typedef {Counted & {name: string, draws: number}} Group
 * @typedef {{change: string, shaded: number, changed_pixels: number}} WhatIf
 * @typedef {{rule: string, file: string, line: number, message: string, hint: string}} Finding
 * @typedef {{object: string, cause: string}} Caveat
 * @typedef {{size: number[], renderer: string, output: string, next: string[], totals: Numbers, draws: Draw[],
 *   objects: Group[], materials: Group[], queues: Group[], findings: Finding[], what_if?: WhatIf[],
 *   best_what_if?: string | null, time?: number, left_out: Caveat[], approximate: Caveat[],
 *   budgets?: {name: string, max: number, value: number, met: boolean}[],
 *   sort_errors?: {pixels: number, pairs: {objects: string[], pixels: number, same_object: boolean}[]}}} FrameReport
 * @typedef {Record<string, string | number>} Row
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {{report: FrameReport, top: number, least_top: number, palette: number[][],
 *   pictures: Record<string, string>, planes: Record<string, number[]>}} */
const data = JSON.parse(byId("data").textContent ?? "");
const report = data.report;
const [width, height] = report.size;
const ROWS_AT_FIRST = 300;

/** @type {Record<string, string>} */
const MEANINGS = {
  rasterized: "covered by a triangle: the cost with no early test",
  stencil_failed: "stopped by the stencil test",
  depth_failed: "stopped by the depth test",
  discarded: "discarded by the shader",
  passed: "survived everything",
  shaded: "run the fragment shader on a GPU with early tests",
  blended: "passed with blending on",
  unchanged: "passed, yet changed no bit",
  hidden: "wrote a colour that a later one replaced",
  shaded_tbdr: "shaded in a model of a tile-based deferred GPU",
};

/** @param {string} tag @param {string} className @param {(string | Node)[]} children */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @param {number} value */
const grouped = (value) => value.toLocaleString("en-US", { maximumFractionDigits: 3 });
/** @param {number} part @param {number} whole */
const percent = (part, whole) => `${(whole ? (100 * part) / whole : 0).toFixed(1)}%`;
/** @param {number} shaded */
const growth = (shaded) =>
  (shaded < report.totals.shaded ? "\u2212" : "+") + percent(Math.abs(shaded - report.totals.shaded), report.totals.shaded);
/** @param {string} id @param {string} name */
const showPicture = (id, name) => byId(id).setAttribute("src", data.pictures[name]);

/** @param {string} id @param {Row[]} rows @param {(key: string) => string | Node} heading */
function fillTable(id, rows, heading = (key) => key) {
  const keys = Object.keys(rows[0] ?? {});
  /** @param {string} key */
  const kind = (key) => (typeof rows[0][key] === "number" || key === "change" ? "number" : "");
  const body = make("tbody", "");
  for (const row of rows) {
    body.append(make("tr", "", ...keys.map((key) => {
      const value = row[key];
      return make("td", kind(key), typeof value === "number" && key !== "queue" ? grouped(value) : String(value));
    })));
  }
  byId(id).replaceChildren(make("thead", "", make("tr", "", ...keys.map((key) => make("th", kind(key), heading(key))))), body);
}

function showVerdict() {
  const { totals } = report;
  byId("overdraw").textContent = `${totals.overdraw.toFixed(2)}\u00d7`;
  byId("overdraw-note").textContent =
    `${grouped(totals.shaded)} fragments shaded for ${width}\u00d7${height} pixels. The worst pixel shades ${grouped(totals.max_overdraw)}.`;
  const costly = report.draws.filter((draw) => draw.target === report.output && draw.counters.shaded > 0);
  for (const draw of costly.sort((a, b) => b.counters.shaded - a.counters.shaded).slice(0, 3)) {
    byId("costliest").append(make("li", "", make("strong", "", draw.object), ` ${percent(draw.counters.shaded, totals.shaded)} `,
      make("span", "quiet", `draw ${draw.index}, ${draw.material}`)));
  }
  const best = report.what_if?.find((whatIf) => whatIf.change === report.best_what_if);
  byId("best").textContent = best ? `${growth(best.shaded)} shaded` : "None";
  byId("best-note").textContent = best ? `${best.change}; ${grouped(best.changed_pixels)} pixels change.`
    : report.what_if ? "No change that was tried saves anything and keeps the picture." : "None was tried.";
  const over = (report.budgets ?? []).filter((budget) => !budget.met)
    .map(({ name, value, max }) => `${value > max ? "Over" : "Unproven"} budget: ${name} is ${value > max ? "" : "at least "}${grouped(value)}, and may be ${grouped(max)}.`);
  for (const step of [...over, ...report.next]) byId("next").append(make("li", "", step));
}

/** @type {Record<string, Uint32Array>} */
const planes = {};
for (const [name, runs] of Object.entries(data.planes)) {
  const counts = (planes[name] = new Uint32Array(width * height));
  for (let i = 0, at = 0; i < runs.length; i += 2) counts.fill(runs[i], at, (at += runs[i + 1]));
}

/** @param {number} count @param {number} top */
const heatOf = (count, top) => data.palette[Math.round((255 * Math.log1p(Math.min(count, top))) / Math.log1p(top))];

// The first count of each range, spread as the colours are.
/** @param {number} top */
function steps(top) {
  const counts = [0];
  for (let left = 10, last = 0; last < top; --left) {
    last = Math.max(last + 1, Math.round((last + 1) * ((top + 1) / (last + 1)) ** (1 / left)) - 1);
    counts.push(last);
  }
  return counts;
}

/** @param {Uint32Array} counts @param {number} top @param {number} highest */
function showHistogram(counts, top, highest) {
  const starts = steps(highest);
  const pixels = starts.map(() => 0);
  for (const count of counts) {
    let bin = 0;
    while (starts[bin + 1] <= count) ++bin;
    ++pixels[bin];
  }
  byId("histogram").replaceChildren(...starts.flatMap((start, bin) => {
    const last = (starts[bin + 1] ?? start + 1) - 1;
    const bar = make("div", "bar");
    bar.style.width = percent(pixels[bin], Math.max(...pixels));
    bar.style.background = `rgb(${heatOf(start, top)})`;
    return [make("span", "number", last > start ? `${start}\u2013${last}` : `${start}`), bar, make("span", "number", grouped(pixels[bin]))];
  }));
}

function showHeatmap() {
  const name = input("counter").value;
  const counts = planes[name];
  const highest = counts.reduce((a, b) => Math.max(a, b), 0);
  const top = data.top || Math.max(highest, data.least_top);
  const overlay = input("overlay").checked;
  const image = new ImageData(width, height);
  counts.forEach((count, i) => {
    image.data.set(heatOf(count, top), 4 * i);
    image.data[4 * i + 3] = !overlay ? 255 : count > 0 ? 166 : 0;
  });
  const canvas = /** @type {HTMLCanvasElement} */ (byId("heat"));
  Object.assign(canvas, { width, height }).getContext("2d")?.putImageData(image, 0, 0);
  byId("legend").replaceChildren(...steps(top).map((count) => {
    const swatch = make("span", "", count === top && highest > top ? `${count}+` : `${count}`);
    swatch.style.borderColor = `rgb(${heatOf(count, top)})`;
    return swatch;
  }));
  byId("meaning").textContent = `Fragments: ${MEANINGS[name]}.`;
  byId("histogram-title").textContent = `Pixels, by their count of ${name}`;
  showHistogram(counts, top, highest);
}

/** @param {MouseEvent} event */
function showCursor(event) {
  const box = /** @type {HTMLElement} */ (event.currentTarget).getBoundingClientRect();
  /** @param {number} share @param {number} size */
  const place = (share, size) => Math.max(0, Math.min(size - 1, Math.floor(share * size)));
  const x = place((event.clientX - box.left) / box.width, width);
  const y = place((event.clientY - box.top) / box.height, height);
  const chosen = input("counter").value;
  /** @param {string} name */
  const count = (name) => `${name} ${grouped(planes[name][y * width + x])}`;
  const others = Object.keys(planes).filter((name) => name !== chosen && planes[name][y * width + x] > 0);
  byId("cursor").className = "";
  byId("cursor").replaceChildren(make("strong", "", `(${x}, ${y}) ${count(chosen)}`), make("span", "quiet", others.map((name) => `, ${count(name)}`).join("")));
}

const table = { key: "shaded", descending: true, limit: ROWS_AT_FIRST };

/** @returns {Row[]} */
function tableRows() {
  /** @param {Counted} item */
  const figures = (item) => ({ ...item.counters, "est. work": item.estimated_cost.shader_work, "est. bytes": item.estimated_cost.framebuffer_bytes });
  const grouping = /** @type {"draws" | "primitives" | "objects" | "materials" | "queues"} */ (input("grouping").value);
  if (grouping === "primitives") {
    return report.draws.map((draw) => ({ draw: draw.index, object: draw.object, pass: draw.pass, target: draw.target, ...draw.primitives }));
  }
  if (grouping !== "draws") return report[grouping].map((group) => ({ name: group.name, draws: group.draws, ...figures(group) }));
  return report.draws.map((draw) => ({
    draw: draw.index, object: draw.object, material: draw.material + (draw.light === null ? "" : `, light ${draw.light}`), pass: draw.pass, queue: draw.queue, target: draw.target, ...figures(draw),
    ...(draw.measured_native_ms === undefined ? {} : { "measured native ms": draw.measured_native_ms }),
  }));
}

function showDraws() {
  const rows = tableRows();
  if (rows.length > 0 && !(table.key in rows[0])) table.key = "shaded" in rows[0] ? "shaded" : "rasterized";
  rows.sort((first, second) => {
    const [a, b] = (table.descending ? [second, first] : [first, second]).map((row) => row[table.key]);
    return typeof a === "number" ? a - Number(b) : a.localeCompare(String(b), "en", { numeric: true });
  });
  fillTable("draws", rows.slice(0, table.limit), (key) => {
    const button = make("button", "", key.replace("_", "_\u200b"));
    button.dataset.key = key;
    button.onclick = () => {
      Object.assign(table, { key, descending: key === table.key ? !table.descending : typeof rows[0][key] === "number" });
      showDraws();
    };
    return button;
  });
  byId("draws").querySelector(`[data-key="${table.key}"]`)?.parentElement?.setAttribute("aria-sort", table.descending ? "descending" : "ascending");
  byId("more").hidden = rows.length <= table.limit;
  byId("more").textContent = `Show all ${grouped(rows.length)}`;
}

function showModels() {
  /** @param {string} name @param {number} shaded @param {number} changed */
  const row = (name, shaded, changed = 0) => ({ "": name, shaded, change: growth(shaded), "pixels changed": changed });
  fillTable("models", [
    row("With no early test", report.totals.rasterized),
    row("With early-Z", report.totals.shaded),
    row("Tile-based deferred, modelled", report.totals.shaded_tbdr),
    ...(report.what_if ?? []).map((whatIf) => row(`What if: ${whatIf.change}`, whatIf.shaded, whatIf.changed_pixels)),
  ]);
}

function showSortErrors() {
  const errors = report.sort_errors;
  if (!errors) return;
  byId("sorting").hidden = false;
  byId("sort-detail").hidden = errors.pixels === 0;
  byId("sort-note").textContent = `${grouped(errors.pixels)} pixels change by over 2/255 when transparent fragments are merged far to near.`;
  showPicture("sort-under", "color.png");
  showPicture("sort-mask", "sort_errors.png");
  showPicture("sorted", "sorted.png");
  fillTable("pairs", errors.pairs.map((pair) => ({ "drawn first": pair.objects[0], "drawn later": pair.same_object ? "(itself)" : pair.objects[1], pixels: pair.pixels })));
}

// One item for each cause, with the first few of its objects.
/** @param {string} section @param {string} list @param {Caveat[]} caveats */
function showCaveats(section, list, caveats) {
  const NAMED = 8;
  /** @type {Map<string, string[]>} */
  const byCause = new Map();
  for (const { object, cause } of caveats) {
    if (!byCause.has(cause)) byCause.set(cause, []);
    byCause.get(cause)?.push(object);
  }
  byId(section).hidden = caveats.length === 0;
  for (const [cause, objects] of byCause) {
    const more = objects.length > NAMED ? ` and ${grouped(objects.length - NAMED)} more` : "";
    byId(list).append(make("li", "", make("strong", "", objects.slice(0, NAMED).join(", ") + more), `: ${cause}`));
  }
}

function showFindings() {
  for (const { rule, file, line, message, hint } of report.findings) {
    byId("findings").append(make("li", "", make("code", "", rule), make("span", "quiet", ` ${file}${line ? `:${line}` : ""}`),
      make("p", "", message), make("p", "quiet", hint && `Fix: ${hint}`)));
  }
  if (report.findings.length === 0) byId("findings").append(make("li", "", "None."));
}

for (const name of Object.keys(planes)) byId("counter").append(make("option", "", name));
input("counter").value = "shaded";
for (const id of ["counter", "overlay"]) byId(id).onchange = showHeatmap;
for (const id of ["picture", "heat"]) byId(id).onmousemove = showCursor;
for (const id of ["picture", "under"]) showPicture(id, "color.png");
byId("grouping").onchange = showDraws;
byId("more").onclick = () => {
  table.limit = Infinity;
  showDraws();
};
byId("frames").hidden = report.time === undefined;
if (report.time !== undefined) showPicture("plot", "frames.png");
byId("footer").textContent = `Drawn by Impasto's compute pipeline on ${report.renderer}.`;
showCaveats("incomplete", "left-out", report.left_out);
showCaveats("inexact", "approximate", report.approximate);
showVerdict();
showHeatmap();
showDraws();
showModels();
showSortErrors();
showFindings();
