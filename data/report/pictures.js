// The heatmap, the chosen pixel, and where the chosen draws are.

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
  const name = view.counter;
  const counts = planes[name];
  const highest = counts.reduce((a, b) => Math.max(a, b), 0);
  const top = data.top || Math.max(highest, data.least_top);
  const overlay = view.overlay !== "";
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

/** @param {number} value @param {number} size */
const within = (value, size) => Math.max(0, Math.min(size - 1, Math.floor(value) || 0));

/** @param {MouseEvent} event @returns {[number, number]} */
function pixelUnder(event) {
  const box = /** @type {HTMLElement} */ (event.currentTarget).getBoundingClientRect();
  return [within(((event.clientX - box.left) / box.width) * width, width), within(((event.clientY - box.top) / box.height) * height, height)];
}

/** @returns {[number, number] | null} */
function chosenPixel() {
  const [x, y] = view.pixel.split(",").map(Number);
  return view.pixel ? [within(x, width), within(y, height)] : null;
}

// The pixel under the pointer, while it is over a picture.
/** @type {[number, number] | null} */
let hovered = null;

function showCursor() {
  const pixel = hovered ?? chosenPixel();
  byId("cursor").className = pixel ? "" : "quiet";
  if (!pixel) return byId("cursor").replaceChildren("Point at a pixel for its counts. Click it, or use the arrow keys, for its draws.");
  const [x, y] = pixel;
  /** @param {string} name */
  const count = (name) => `${name} ${grouped(planes[name][y * width + x])}`;
  const others = Object.keys(planes).filter((name) => name !== view.counter && planes[name][y * width + x] > 0);
  byId("cursor").replaceChildren(make("strong", "", `(${x}, ${y}) ${count(view.counter)}`), make("span", "quiet", others.map((name) => `, ${count(name)}`).join("")));
}

function showPixel() {
  const LISTED = 200;
  const pixel = chosenPixel();
  for (const mark of Array.from(document.getElementsByClassName("mark"))) {
    Object.assign(/** @type {HTMLElement} */ (mark).style, pixel
      ? { display: "block", left: `${(100 * (pixel[0] + 0.5)) / width}%`, top: `${(100 * (pixel[1] + 0.5)) / height}%` } : { display: "none" });
  }
  [input("x").value, input("y").value] = pixel ? pixel.map(String) : ["", ""];
  byId("at-pixel").hidden = !pixel;
  if (!pixel) return;
  const found = drawsAt(...pixel), near = cell > 1 ? `, to within ${cell} pixels` : "";
  byId("at-pixel-title").textContent = !data.places ? "This device could not find where the draws are."
    : `${grouped(found.length)} ${found.length === 1 ? "draw covers" : "draws cover"} (${pixel.join(", ")})${near}, in this order` + (found.length > LISTED ? `; the last ${LISTED}:` : ":");
  byId("at-pixel-list").replaceChildren(...found.slice(-LISTED).map((draw) => make("li", "",
    button(draw.object, () => choose("draw", draw.index, true)), make("span", "quiet", ` draw ${draw.index}, ${draw.material}`))));
}

// Dims all but these draws' pixels, and frames them. Returns how many there are.
/** @param {Draw[]} chosen */
function showPlace(chosen) {
  const across = columns(), down = Math.ceil(height / cell);
  const image = new ImageData(across, down), pixels = new Uint32Array(image.data.buffer);
  const DIM = 0xc8000000, LIT = 0x284aa9f5; // Alpha, blue, green and red.
  pixels.fill(chosen.length > 0 ? DIM : 0);
  let [left, top, right, bottom] = [across, down, 0, 0];
  for (const { index } of chosen) {
    const runs = places[index] ?? [];
    for (let i = 0; i < runs.length; i += 2) {
      pixels.fill(LIT, runs[i], runs[i] + runs[i + 1]);
      const x = runs[i] % across, y = Math.floor(runs[i] / across);
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + runs[i + 1]), Math.max(bottom, y + 1)];
    }
  }
  const pen = Object.assign(/** @type {HTMLCanvasElement} */ (byId("place")), { width: across, height: down }).getContext("2d");
  pen?.putImageData(image, 0, 0);
  const stroke = Math.max(1, across / 240);
  if (pen && right > left) Object.assign(pen, { strokeStyle: "#f5a94a", lineWidth: stroke }).strokeRect(left - stroke, top - stroke, right - left + 2 * stroke, bottom - top + 2 * stroke);
  return pixels.reduce((sum, pixel) => sum + (pixel === LIT ? cell * cell : 0), 0);
}

// A state's value as ShaderLab would give it.
/** @param {unknown} value @returns {string} */
function stateText(value) {
  if (typeof value === "boolean" || value === null) return value ? "On" : "Off";
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return value.join(", ");
  const { src, dst, op } = /** @type {Record<string, string>} */ (value);
  return src ? `${src} ${dst}${op === "Add" ? "" : ` ${op}`}` : Object.entries(/** @type {object} */ (value)).map(([key, part]) => `${key} ${stateText(part)}`).join("; ");
}

function showChoice() {
  const NAMED = 4;
  const [kind, name] = [view.chosen.slice(0, view.chosen.indexOf(":")), view.chosen.slice(view.chosen.indexOf(":") + 1)];
  /** @type {Record<string, (draw: Draw) => boolean>} */
  const TESTS = {
    draw: (draw) => String(draw.index) === name,
    object: (draw) => draw.object === name || draw.object.startsWith(`${name}/`),
    material: (draw) => draw.material === name,
    queue: (draw) => String(draw.queue) === name,
  };
  const chosen = Object.keys(TESTS).includes(kind) ? draws.filter((draw) => TESTS[kind](draw) && (kind === "draw" || draw.target === report.output)) : [];
  const covered = showPlace(chosen);
  byId("choice-title").textContent = chosen.length === 0 ? "Choose a row to see where it is." : kind === "draw" ? `Draw ${name}: ${chosen[0].object}` : name;
  byId("facts").replaceChildren();
  if (chosen.length === 0) return;
  /** @param {string} term @param {(draw: Draw) => string} text */
  const fact = (term, text) => {
    const all = [...new Set(chosen.map(text))];
    byId("facts").append(make("dt", "", term), make("dd", "", all.slice(0, NAMED).join(" | ") + (all.length > NAMED ? ` and ${all.length - NAMED} more` : "")));
  };
  const shaded = chosen.reduce((sum, draw) => sum + draw.figures.shaded, 0), onScreen = chosen[0].target === report.output;
  fact("where", () => (!onScreen ? `not on screen: it draws to the ${chosen[0].target}` : data.places ? `${cell > 1 ? "about " : ""}${grouped(covered)} pixels, hidden ones too` : "not known"));
  fact("shaded", () => grouped(shaded) + (onScreen ? `, ${percent(shaded, report.totals.shaded)} of the frame` : "") + (chosen.length > 1 ? `, in ${grouped(chosen.length)} draws` : ""));
  fact("material", (draw) => draw.material);
  fact("shader", (draw) => `${draw.shader}, pass ${draw.pass}`);
  fact("queue", (draw) => String(draw.queue));
  fact("camera", (draw) => draw.camera || "overlay canvas");
  for (const key of Object.keys(chosen[0].state)) fact(key, (draw) => stateText(draw.state[key]));
}

