// Plays the user on report.html, for page_test.cpp, and leaves what it saw as the page's text.
function play() {
  const seen = {};
  const set = (id, value) => {
    input(id).value = value;
    byId(id).dispatchEvent(new Event(id == "search" ? "input" : "change"));
  };
  const names = () => [...byId("draws").querySelectorAll("tbody button:not(.fold)")].map((e) => encodeURI(e.textContent)).join(" ");
  const control = (name) => [...byId("draws").querySelectorAll("button")].find((e) => e.dataset.control == name);
  const press = (key) => byId("picture").dispatchEvent(new KeyboardEvent("keydown", { key }));
  const readout = () => byId("cursor").firstChild.textContent;
  const listed = () => byId("at-pixel-list").children.length;
  const sortKey = () => byId("draws").querySelector("[aria-sort] button").dataset.key;

  seen.opening = [document.title, byId("overdraw").textContent, byId("picture").src.slice(0, 14), byId("injected"),
    byId("histogram").querySelectorAll(".bar").length, byId("findings").querySelector("code").textContent];
  seen.draws = names();

  const box = byId("heat").getBoundingClientRect();
  byId("heat").dispatchEvent(new MouseEvent("mousemove", { clientX: box.left + box.width * 0.1, clientY: box.top + box.height * 0.2 }));
  seen.pointer = [readout()];
  set("counter", "depth_failed");
  seen.pointer.push(readout());

  press("ArrowLeft");
  seen.keys = [readout(), listed()];
  press("ArrowUp");
  seen.keys.push(readout(), listed());

  control("draw:2").click();
  seen.facts = [...byId("facts").children].slice(0, 8).map((e) => e.textContent).join("|");

  control("sort:depth_failed").focus();
  document.activeElement.click();
  seen.sorting = [names(), document.activeElement.dataset.key];
  set("grouping", "objects");
  seen.sorting.push(sortKey());
  seen.folds = [names()];
  control("fold:house").click();
  seen.folds.push(names());
  set("search", "HID");
  seen.folds.push(names());
  set("grouping", "draws");
  seen.sorting.push(sortKey());

  // After Back, a browser shows the page again with whatever its controls last held.
  input("counter").value = "passed";
  input("grouping").value = "queues";
  dispatchEvent(new Event("pageshow"));
  seen.back = [input("counter").value, byId("histogram-title").textContent, input("grouping").value, names()];
  return seen;
}

ready.then(play).catch(String).then((seen) => {
  document.body.textContent = ["SEEN", JSON.stringify(seen).replace(/[<>]/g, (c) => `\\u00${c.charCodeAt(0).toString(16)}`), "END"].join(":");
});
