// The page's data, and how its bulky parts are unpacked. host/report/page_data.cpp packs them.
"use strict";

/**
 * @typedef {Record<string, number>} Numbers
 * @typedef {{index: number, object: string, material: string, shader: string, target: string, camera: string,
 *   state: Record<string, unknown>, pass: number, queue: number, light: number | null, figures: Numbers, primitives: Numbers}} Draw
 * @typedef {{change: string, shaded: number, changed_pixels: number}} WhatIf
 * @typedef {{rule: string, file: string, line: number, message: string, hint: string}} Finding
 * @typedef {{object: string, cause: string}} Caveat
 * @typedef {{words: string[], states: Record<string, unknown>[], rows: number[][]}} PackedDraws
 * @typedef {{size: number[], renderer: string, output: string, next: string[], totals: Numbers, draws: PackedDraws,
 *   findings: Finding[], what_if?: WhatIf[], best_what_if?: string | null, time: number, frames?: Numbers[],
 *   left_out: Caveat[], approximate: Caveat[],
 *   budgets?: {name: string, object?: string, max: number, value: number, met: boolean}[],
 *   sort_errors?: {pixels: number, pairs: {objects: string[], pixels: number, same_object: boolean}[]}}} FrameReport
 */

/** @type {{report: FrameReport | string, title: string, counters: string[], pixel_counters: number, top: number, least_top: number,
 *   palette: number[][], pictures: Record<string, string>, planes: string, places: {cell: number, runs: string} | null}} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @type {FrameReport} */
let report;
/** @type {Draw[]} */
let draws = [];
let width = 0, height = 0;
// Each counter at each pixel.
/** @type {Record<string, Uint32Array>} */
const planes = {};
// By draw: the first cell and the length of each run of cells that it covers.
/** @type {Uint32Array[]} */
const places = [];
const cell = data.places?.cell ?? 1;
const columns = () => Math.ceil(width / cell);

/** @param {string} text */
async function unpack(text) {
  const letters = atob(text), bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; ++i) bytes[i] = letters.charCodeAt(i);
  const inflater = new (/** @type {any} */ (window).DecompressionStream)("deflate");
  const stream = /** @type {ReadableStream} */ (/** @type {unknown} */ (new Blob([bytes]).stream()));
  return new Uint8Array(await new Response(stream.pipeThrough(inflater)).arrayBuffer());
}

// Returns a function that reads one number after another.
/** @param {Uint8Array} bytes */
function numbersIn(bytes) {
  let at = 0;
  return () => {
    let number = bytes[at] & 127;
    for (let unit = 128; bytes[at++] > 127; unit *= 128) number += (bytes[at] & 127) * unit;
    return number;
  };
}

/** @param {FrameReport} whole */
function takeReport(whole) {
  const PRIMITIVES = ["input", "tessellated", "emitted", "culled", "clipped", "rasterized"];
  /** @param {string[]} names @param {number[]} values */
  const named = (names, values) => Object.fromEntries(names.map((name, i) => [name, values[i]]));
  report = whole;
  [width, height] = report.size;
  const { words, states, rows } = report.draws;
  draws = rows.map(([object, material, shader, target, camera, state, pass, queue, light, nativeMs, work, bytes, ...rest], index) => {
    const figures = named(data.counters, rest.slice(PRIMITIVES.length));
    Object.assign(figures, { "est. work": work, "est. bytes": bytes }, nativeMs === null ? {} : { "measured native ms": nativeMs });
    return {
      index, object: words[object], material: words[material], shader: words[shader], target: words[target], camera: words[camera],
      state: states[state], pass, queue, light, figures, primitives: named(PRIMITIVES, rest),
    };
  });
}

async function unpackPlanes() {
  const next = numbersIn(await unpack(data.planes));
  for (const name of data.counters.slice(0, data.pixel_counters)) {
    const plane = (planes[name] = new Uint32Array(width * height));
    for (let i = 0; i < plane.length; ++i) plane[i] = next();
  }
}

async function unpackPlaces() {
  if (!data.places) return;
  const next = numbersIn(await unpack(data.places.runs));
  const signed = (number = next()) => (number % 2 ? -(number + 1) / 2 : number / 2);
  while (places.length < draws.length) {
    const runs = new Uint32Array(2 * next());
    for (let i = 0, first = 0, length = 0; i < runs.length; i += 2) {
      runs[i] = first += columns() + signed();
      runs[i + 1] = length += signed();
    }
    places.push(runs);
  }
}

// The draws that cover a pixel, in their order.
/** @param {number} x @param {number} y */
function drawsAt(x, y) {
  const sought = Math.floor(y / cell) * columns() + Math.floor(x / cell);
  return draws.filter(({ index }) => {
    const runs = places[index] ?? [];
    let low = 0, high = runs.length / 2;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (runs[2 * middle] <= sought) low = middle + 1;
      else high = middle;
    }
    return low > 0 && sought < runs[2 * low - 2] + runs[2 * low - 1];
  });
}

