// Uses a replay page at a desk, with keys and a mouse.
const seen = () => ({
  turn: +one("#turn").value,
  score: one("#score").textContent,
  line: all("#log > div").indexOf(one("#log .now")),
  counters: all("#counters > g").filter(isShown).length,
  gestures: all("#gestures > g").length,
  reasons: all("#log .why").length,
});
const send = (key, target) => target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
const press = key => { send(key, document.body); return seen(); };
const width = () => one("#map").viewBox.baseVal.width;
const named = () => one("#hover b")?.textContent ?? "";
const found = { opening: seen(), down: press("ArrowDown"), right: press("ArrowRight"), left: press("ArrowLeft") };
const whole = width();
one("#turn").value = 3;
one("#turn").dispatchEvent(new Event("input"));
found.slid = seen();
found.keptKeys = [send(" ", one("#next")), send("ArrowRight", one("#turn")), send("ArrowDown", one("#speed"))];
await wait(300);
found.address = location.hash;
one("#in").click();
found.zoomed = width() / whole;
press("0");
found.fitted = width() / whole;

const counters = countersInView();
found.pointedAt = counters.length;
found.misnamed = counters.filter(spot => { point("pointermove", spot); return !named().startsWith(`${spot.name}:`); }).map(spot => spot.name);
// The pointer stays where it is while the game goes on under it.
found.stale = counters.slice(0, 6).filter(spot => {
  press("Home");
  point("pointermove", spot);
  press("End");
  const now = document.elementsFromPoint(spot.x, spot.y).map(element => element.closest("[data-piece]")).find(Boolean);
  return now ? !named().startsWith(game.kit.pieces[now.dataset.piece].name) : named() !== "";
}).length;
found.unnamed = game.objectives.filter((name, at) => game.map.objectives[at]?.length && !all("#names text").some(text => text.textContent === name && isShown(text)));
const key = one("#key").textContent.toLowerCase();
const drawn = [...game.map.lines.map(([kind]) => kind), ...game.kit.markings.map(({ marker }) => marker?.name ?? "held by")];
found.unkeyed = drawn.filter(name => !key.includes(name.replaceAll("_", " ").toLowerCase()));
found.track = { ticks: all("#track .tick").length, marks: all("#track .turning").length, buttons: all("#turning button").length };

found.end = press("End");
found.home = press("Home");
one("#play").click();
await wait(1100);
found.played = press(" ");
await wait(1100);
found.paused = seen();
location.hash = found.address;
await wait(300);
return { ...found, returned: seen(), images: all("img").length };
