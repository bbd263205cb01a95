// The parts of the page that never change.

function showVerdict() {
  const { totals } = report;
  byId("overdraw").textContent = `${totals.overdraw.toFixed(2)}\u00d7`;
  byId("overdraw-note").textContent =
    `${grouped(totals.shaded)} fragments shaded for ${width}\u00d7${height} pixels. The worst pixel shades ${grouped(totals.max_overdraw)}.`;
  const costly = draws.filter((draw) => draw.target === report.output && draw.figures.shaded > 0);
  for (const draw of costly.sort((a, b) => b.figures.shaded - a.figures.shaded).slice(0, 3)) {
    byId("costliest").append(make("li", "", make("strong", "", button(draw.object, () => choose("draw", draw.index, true))), ` ${percent(draw.figures.shaded, totals.shaded)} `,
      make("span", "quiet", `draw ${draw.index}, ${draw.material}`)));
  }
  const best = report.what_if?.find((whatIf) => whatIf.change === report.best_what_if);
  byId("best").textContent = best ? `${growth(best.shaded)} shaded` : "None";
  byId("best-note").textContent = best ? `${best.change}; ${grouped(best.changed_pixels)} pixels change.`
    : report.what_if ? "No change that was tried saves anything and keeps the picture." : "None was tried.";
  const over = (report.budgets ?? []).filter((budget) => !budget.met)
    .map(({ name, object, value, max }) => `${value > max ? "Over" : "Unproven"} budget: ${name}${object ? ` of '${object}'` : ""} is ${value > max ? "" : "at least "}${grouped(value)}, and may be ${grouped(max)}.`);
  for (const step of [...over, ...report.next]) {
    const [advice, ...command] = step.split(/ Run: (?=impasto )/);
    byId("next").append(make("li", "", advice, ...(command.length ? [" Run: ", make("code", "", command.join(" Run: "))] : [])));
  }
  byId("frames").hidden = !report.frames;
  if (!report.frames) return;
  showPicture("plot", "frames.png");
  byId("frames-note").textContent = `The worst of ${report.frames.length} frames is at ${grouped(report.time)} s. This page is of that one.`;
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
  if (errors.pixels === 0) return;
  const LISTED = 100;
  showPicture("sort-under", "color.png");
  showPicture("sort-mask", "sort_errors.png");
  showPicture("sorted", "sorted.png");
  fillTable("pairs", errors.pairs.slice(0, LISTED).map((pair) => ({ "drawn first": pair.objects[0], "drawn later": pair.same_object ? "(itself)" : pair.objects[1], pixels: pair.pixels })));
  byId("more-pairs").textContent = errors.pairs.length > LISTED ? `report.json lists all ${grouped(errors.pairs.length)} pairs.` : "";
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

// The first few of each rule, and the rest on request.
function showFindings() {
  const AT_FIRST = 3;
  /** @param {Finding} finding */
  const item = ({ rule, file, line, message, hint }) => make("li", "", make("code", "", rule),
    make("span", "quiet", ` ${file}${line ? `:${line}` : ""}`), make("p", "", message), make("p", "quiet", hint && `Fix: ${hint}`));
  for (const rule of new Set(report.findings.map((finding) => finding.rule))) {
    const all = report.findings.filter((finding) => finding.rule === rule);
    byId("findings").append(...all.slice(0, AT_FIRST).map(item));
    if (all.length <= AT_FIRST) continue;
    const list = make("ul", ""), rest = make("details", "", make("summary", "", `${grouped(all.length - AT_FIRST)} more of ${rule}`), list);
    rest.addEventListener("toggle", () => all.slice(AT_FIRST).forEach((finding) => list.append(item(finding))), { once: true });
    byId("findings").append(make("li", "", rest));
  }
  if (report.findings.length === 0) byId("findings").append(make("li", "", "None."));
}

