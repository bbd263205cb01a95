// The table of draws, in each of its groupings.

/** @typedef {{choice: string, cells: Cells, path?: string, children?: Row[]}} Row */

const ROWS_AT_A_TIME = 300;
// How each grouping's table is sorted. Each keeps its own, and starts with the costliest.
/** @type {Map<string, {key: string, descending: boolean}>} */
const orders = new Map();
// The objects that the user has opened or closed.
/** @type {Map<string, boolean>} */
const unfolded = new Map();
let rowLimit = ROWS_AT_A_TIME;

/** @param {Numbers} figures @param {string} name @param {string} choice @returns {Row} */
const groupRow = (figures, name, choice) => ({ choice, cells: { name, draws: 0, ...Object.fromEntries(Object.keys(figures).map((key) => [key, 0])) } });

/** @param {Row} row @param {Draw} draw */
function addTo({ cells }, draw) {
  cells.draws = Number(cells.draws) + 1;
  for (const key in draw.figures) cells[key] = Number(cells[key]) + draw.figures[key];
}

// A tree by the objects' paths. Each row sums all that is below it.
/** @param {Draw[]} shown */
function objectRows(shown) {
  /** @type {Row[]} */
  const roots = [];
  /** @type {Map<string, Row>} */
  const known = new Map();
  for (const draw of shown) {
    /** @type {Row | undefined} */
    let parent;
    for (const name of draw.object.split("/")) {
      const path = parent ? `${parent.path}/${name}` : name;
      let row = known.get(path);
      if (!row) {
        known.set(path, (row = { ...groupRow(draw.figures, name, `object:${path}`), path, children: [] }));
        (parent?.children ?? roots).push(row);
      }
      addTo((parent = row), draw);
    }
  }
  return roots;
}

/** @returns {Row[]} */
function tableRows() {
  const sought = view.search.toLowerCase();
  const found = draws.filter((draw) => !sought || [draw.object, draw.material, draw.shader].some((text) => text.toLowerCase().includes(sought)));
  if (view.grouping === "primitives" || view.grouping === "draws") {
    return found.map((draw) => {
      const { index, object, pass, queue, target } = draw, material = draw.material + (draw.light === null ? "" : `, light ${draw.light}`);
      const cells = view.grouping === "draws" ? { object, draw: index, shaded: 0, material, pass, queue, target, ...draw.figures } : { object, draw: index, pass, target, ...draw.primitives };
      return { choice: `draw:${index}`, cells };
    });
  }
  const shown = found.filter((draw) => draw.target === report.output);
  if (view.grouping === "objects") return objectRows(shown);
  /** @type {Map<string, Row>} */
  const groups = new Map();
  for (const draw of shown) {
    const choice = view.grouping === "materials" ? `material:${draw.material}` : `queue:${draw.queue}`;
    const row = groups.get(choice) ?? groupRow(draw.figures, choice.slice(choice.indexOf(":") + 1), choice);
    groups.set(choice, row);
    addTo(row, draw);
  }
  return [...groups.values()];
}

const tableOrder = () => orders.get(view.grouping) ?? { key: view.grouping === "primitives" ? "rasterized" : "shaded", descending: true };
const collator = new Intl.Collator("en", { numeric: true });

// A search opens all that it finds, and an only child is open too.
/** @param {Row} row @param {Row[]} siblings */
const isOpen = (row, siblings) => unfolded.get(row.path ?? "") ?? (view.search !== "" || siblings.length === 1);

// Sorts the rows, and lists them with what is unfolded below each.
/** @param {Row[]} rows @param {number} depth @param {{row: Row, depth: number, open: boolean}[]} lines */
function listRows(rows, depth, lines) {
  const { key, descending } = tableOrder();
  rows.sort((first, second) => {
    const a = first.cells[key], b = second.cells[key];
    return (descending ? -1 : 1) * (typeof a === "number" ? a - Number(b) : collator.compare(a, String(b)));
  });
  for (const row of rows) {
    const open = isOpen(row, rows);
    lines.push({ row, depth, open });
    if (open && row.children) listRows(row.children, depth + 1, lines);
  }
  return lines;
}

/** @param {{row: Row, depth: number, open: boolean}} line */
function tableLine({ row, depth, open }) {
  const [[, name], ...others] = Object.entries(row.cells);
  const chooser = button(String(name) || "(no name)", () => change({ chosen: row.choice }));
  Object.assign(chooser, { title: row.path ?? name }).dataset.control = row.choice;
  const first = make("td", "", chooser);
  if (row.children) {
    const fold = button(open ? "\u25be" : "\u25b8", () => {
      unfolded.set(row.path ?? "", !open);
      showTable();
    }, "link fold");
    fold.dataset.control = `fold:${row.path}`;
    fold.setAttribute("aria-expanded", String(open));
    fold.setAttribute("aria-label", `Children of ${name}`);
    Object.assign(fold.style, { marginLeft: `${depth}em`, visibility: row.children.length > 0 ? "" : "hidden" });
    first.prepend(fold);
  }
  const line = make("tr", row.choice === view.chosen ? "chosen" : "", first, ...others.map(([key, value]) => tableCell(key, value)));
  line.onclick = (event) => event.target instanceof HTMLButtonElement || chooser.click();
  return line;
}

/** @param {string} key @param {string | number} sample */
function tableHeading(key, sample) {
  const order = tableOrder();
  const sorter = button(key.replace("_", "_\u200b"), () => {
    orders.set(view.grouping, { key, descending: key === order.key ? !order.descending : typeof sample === "number" });
    showTable();
  }, "");
  Object.assign(sorter.dataset, { key, control: `sort:${key}` });
  const heading = make("th", tableCell(key, sample).className, sorter);
  if (key === order.key) heading.setAttribute("aria-sort", order.descending ? "descending" : "ascending");
  return heading;
}

// The table is built anew, so the focus goes back to the new copy of the control that had it.
function showTable() {
  const focused = document.activeElement instanceof HTMLElement ? document.activeElement.dataset.control : undefined;
  const lines = listRows(tableRows(), 0, []);
  const headings = Object.entries(lines[0]?.row.cells ?? {}).map(([key, sample]) => tableHeading(key, sample));
  byId("draws").replaceChildren(make("thead", "", make("tr", "", ...headings)), make("tbody", "", ...lines.slice(0, rowLimit).map(tableLine)));
  Array.from(byId("draws").querySelectorAll("button")).find((control) => focused && control.dataset.control === focused)?.focus({ preventScroll: true });
  byId("rows-note").textContent = lines.length === 0 ? "Nothing matches." : lines.length > rowLimit ? `${grouped(rowLimit)} of ${grouped(lines.length)} rows.` : "";
  byId("more").hidden = lines.length <= rowLimit;
}

