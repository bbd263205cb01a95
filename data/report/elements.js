// Makes the page's elements. Whatever came from the user becomes a text node.

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} tag @param {string} className @param {(string | Node)[]} children */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @param {string} label @param {() => void} action */
function button(label, action, className = "link") {
  const element = make("button", className, label);
  element.onclick = action;
  return element;
}

const numberFormat = new Intl.NumberFormat("en-US", { maximumFractionDigits: 3 });
/** @param {number} value */
const grouped = (value) => numberFormat.format(value);
/** @param {number} part @param {number} whole */
const percent = (part, whole) => `${(whole ? (100 * part) / whole : 0).toFixed(1)}%`;
/** @param {number} shaded */
const growth = (shaded) =>
  (shaded < report.totals.shaded ? "\u2212" : "+") + percent(Math.abs(shaded - report.totals.shaded), report.totals.shaded);
/** @param {string} id @param {string} name */
const showPicture = (id, name) => byId(id).setAttribute("src", data.pictures[name]);

/** @typedef {Record<string, string | number>} Cells */

/** @param {string} key @param {string | number} value */
const tableCell = (key, value) => make("td", typeof value === "number" || key === "change" ? "number" : "",
  typeof value === "number" && key !== "queue" ? grouped(value) : String(value));

/** @param {string} id @param {Cells[]} rows */
function fillTable(id, rows) {
  const headings = Object.entries(rows[0] ?? {}).map(([key, value]) => make("th", tableCell(key, value).className, key));
  const lines = rows.map((row) => make("tr", "", ...Object.entries(row).map(([key, value]) => tableCell(key, value))));
  byId(id).replaceChildren(make("thead", "", make("tr", "", ...headings)), make("tbody", "", ...lines));
}

