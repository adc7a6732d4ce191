// Uses a replay page on a phone, with fingers.
const width = () => one("#map").viewBox.baseVal.width;
const tap = spot => {
  for (const type of ["pointerdown", "pointerup"]) point(type, spot, "touch");
  one("#map").dispatchEvent(new PointerEvent("pointerleave", { pointerType: "touch" }));
};
const found = {};
const counters = countersInView();
found.tapped = counters.length;
found.misnamed = counters.slice(0, 12).filter(({ counter, name }) => {
  tap(middleOf(counter.querySelector("rect")));
  const isWrong = !one("#hover b")?.textContent.startsWith(`${name}:`) || !counter.matches(".followed");
  one("#follow").value = "";
  one("#follow").dispatchEvent(new Event("change"));
  one("#fit").click();
  return isWrong;
}).map(({ name }) => name);

const whole = width();
const { x, y } = middleOf(one("#map"));
const fingers = (type, apart) => [-1, 1].forEach(way => point(type, { x: x + way * apart, y }, "touch", 2 + way));
fingers("pointerdown", 30);
fingers("pointermove", 90);
fingers("pointerup", 90);
found.pinched = width() / whole;

// The counter that moves most is followed from the start to its last step.
const moves = piece => events.filter(event => event.gesture === "move" && event.pieces.includes(piece)).length;
const piece = game.kit.pieces.map((_, at) => at).sort((a, b) => moves(b) - moves(a))[0];
one("#follow").value = piece;
one("#follow").dispatchEvent(new Event("change"));
one("#turn").value = 0;
one("#turn").dispatchEvent(new Event("input"));
const frame = one("#map").getBoundingClientRect();
const isInView = ({ x, y }) => frame.left <= x && x <= frame.right && frame.top <= y && y <= frame.bottom;
found.lost = 0;
for (let steps = 0; steps < 40; steps++) {
  one("#next").click();
  found.lost += isShown(one(".followed")) && !isInView(middleOf(one(".followed rect")));
}
found.path = one("#trail path").getTotalLength();
found.lines = all("#log > div").length / events.length;
await wait(300);
return { ...found, isInAddress: location.hash.endsWith(`unit=${piece}`), flaws: flaws() };
