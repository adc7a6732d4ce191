// Drives a replay page as a user would, and leaves what it saw in the document.
(async () => {
  const errors = [], one = selector => document.querySelector(selector), all = selector => [...document.querySelectorAll(selector)];
  addEventListener("error", event => errors.push(event.message));
  const seen = () => ({
    turn: +one("#turn").value,
    score: one("#score").textContent,
    line: all("#log > div").indexOf(one("#log .now")),
    counters: all("#counters > g").filter(counter => counter.getBoundingClientRect().width > 0).length,
    gestures: all("#gestures > g").length,
    reasons: all("#log .why").length,
  });
  const press = key => { document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })); return seen(); };
  const width = () => one("#map").viewBox.baseVal.width, wait = () => new Promise(done => setTimeout(done, 1100));
  const found = { opening: seen(), down: press("ArrowDown"), right: press("ArrowRight"), left: press("ArrowLeft") }, whole = width();
  one("#turn").value = 3;
  one("#turn").dispatchEvent(new Event("input"));
  found.slid = seen();
  one("#in").click();
  found.zoomed = width() / whole;
  press("0");
  found.fitted = width() / whole;
  found.end = press("End");
  found.home = press("Home");
  one("#play").click();
  await wait();
  found.played = press(" ");
  await wait();
  Object.assign(found, { paused: seen(), errors, images: all("img").length });
  Object.assign(document.body.appendChild(document.createElement("pre")), { id: "found", textContent: JSON.stringify(found) });
})();
