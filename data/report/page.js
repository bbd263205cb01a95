// What the user has chosen. It is kept in the address, and both the controls and the page follow
// from that alone, so they agree after Back, Forward and Reload.

const USUAL_VIEW = { counter: "shaded", overlay: "", grouping: "draws", search: "", chosen: "", pixel: "" };
/** @typedef {typeof USUAL_VIEW} View */
const VIEW_KEYS = /** @type {(keyof View)[]} */ (Object.keys(USUAL_VIEW));
let view = { ...USUAL_VIEW };

// Shows a view, and draws again only what differs from `old`.
/** @param {View | null} old */
function showView(old) {
  /** @param {(keyof View)[]} keys */
  const differs = (...keys) => keys.some((key) => view[key] !== old?.[key]);
  for (const id of /** @type {const} */ (["counter", "grouping"])) {
    input(id).value = view[id];
    if (input(id).value !== view[id]) input(id).value = view[id] = USUAL_VIEW[id];
  }
  input("overlay").checked = view.overlay !== "";
  if (input("search").value !== view.search) input("search").value = view.search;
  if (differs("grouping", "search")) rowLimit = ROWS_AT_A_TIME;
  if (differs("search")) unfolded.clear();
  if (differs("grouping", "search", "chosen")) showTable();
  if (!planes.shaded) return;
  if (differs("counter", "overlay")) showHeatmap();
  if (differs("chosen")) showChoice();
  if (differs("pixel")) showPixel();
  showCursor();
}

/** @param {Partial<View>} changes */
function change(changes) {
  const old = view;
  view = { ...view, ...changes };
  showView(old);
  const address = new URLSearchParams(VIEW_KEYS.filter((key) => view[key] !== USUAL_VIEW[key]).map((key) => [key, view[key]]));
  history.replaceState(null, "", `#${address}`);
}

/** @param {string} kind @param {string | number} name @param {boolean} scroll */
function choose(kind, name, scroll) {
  change({ chosen: `${kind}:${name}` });
  if (scroll) byId("choice").scrollIntoView({ block: "nearest" });
}

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  view = { ...USUAL_VIEW };
  for (const key of VIEW_KEYS) view[key] = address.get(key) ?? view[key];
  showView(null);
}

/** @param {KeyboardEvent} event */
function movePixel(event) {
  /** @type {Record<string, number[] | undefined>} */
  const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], Enter: [0, 0] };
  const step = STEPS[event.key], stride = event.shiftKey ? 20 : 1;
  if (!step || event.altKey) return;
  event.preventDefault();
  const [x, y] = chosenPixel() ?? [width >> 1, height >> 1];
  hovered = null;
  change({ pixel: `${within(x + stride * step[0], width)},${within(y + stride * step[1], height)}` });
}

function connectControls() {
  for (const id of ["counter", "grouping"]) byId(id).onchange = () => change({ [id]: input(id).value });
  byId("overlay").onchange = () => change({ overlay: input("overlay").checked ? "1" : "" });
  byId("search").oninput = () => change({ search: input("search").value });
  for (const id of ["x", "y"]) byId(id).onchange = () => change({ pixel: `${within(Number(input("x").value), width)},${within(Number(input("y").value), height)}` });
  for (const id of ["picture", "heat"]) {
    /** @param {[number, number] | null} pixel */
    const hover = (pixel) => {
      hovered = pixel;
      showView(view);
    };
    byId(id).onmousemove = (event) => hover(pixelUnder(event));
    byId(id).onmouseleave = () => hover(null);
    byId(id).onclick = (event) => change({ pixel: pixelUnder(event).join(",") });
    byId(id).onkeydown = movePixel;
  }
  byId("more").onclick = () => {
    rowLimit += 3 * ROWS_AT_A_TIME;
    showTable();
  };
  for (const event of ["pageshow", "hashchange"]) addEventListener(event, followAddress);
}

async function start() {
  takeReport(typeof data.report === "string" ? JSON.parse(new TextDecoder().decode(await unpack(data.report))) : data.report);
  for (const name of data.counters.slice(0, data.pixel_counters)) byId("counter").append(make("option", "", name));
  for (const id of ["picture", "under", "place-under"]) showPicture(id, "color.png");
  if (data.title) Object.assign(byId("title"), { hidden: false }).textContent = document.title = data.title;
  byId("footer").textContent = `Drawn by Impasto's compute pipeline on ${report.renderer}.`;
  showCaveats("incomplete", "left-out", report.left_out);
  showCaveats("inexact", "approximate", report.approximate);
  showVerdict();
  showModels();
  showSortErrors();
  showFindings();
  connectControls();
  followAddress();
  await unpackPlaces();
  await unpackPlanes();
  followAddress();
}

/** Settles once the whole page is drawn. */
const ready = start().catch((error) => {
  byId("footer").textContent = `This browser cannot show the whole report (${error}). report.json holds the same figures.`;
  document.body.prepend(byId("footer"));
});
