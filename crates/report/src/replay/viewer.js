// Time in a replay: the steps, the log, the VP track and the controls.
//
// A step is an action with all its effects. A change is `[event, part, number, ...values]`, where the part is
// `p` for a piece (site, strength, states, offset), `s` a site (markings), `o` an objective (held) or `v` the VP.

const events = game.events.map(([turn, depth, side, text, reason, gesture, pieces, sites, points]) =>
  ({ turn, depth, side, text, reason: game.reasons[reason], gesture, pieces, sites, points }));
const lastTurn = events.at(-1)?.turn ?? 0;
game.ending.forEach((text, at) => events.push({ turn: lastTurn, depth: at ? 3 : 0, side: null, text, gesture: "plain", pieces: [], sites: [], points: [] }));
// A system that shows no position has its VP at the end alone.
const changes = [...game.changes, [events.length - 1, "v", 0, game.vp]].sort((a, b) => a[0] - b[0]);
const starts = events.flatMap((event, at) => event.depth < 3 || at === 0 ? [at] : []);
const endOf = step => starts[step + 1] ?? events.length;
const turnOf = step => events[starts[step]].turn;
const lastStepOf = turn => Math.max(starts.findLastIndex(at => events[at].turn <= turn), 0);

/** The position before an event. `each` is shown it before every event on the way. */
function positionAt(end, each) {
  const position = { p: new Map(), s: new Map(), o: new Map(), v: new Map() };
  for (let at = 0, next = 0; at < end; at++) {
    each?.(at, position);
    for (; changes[next]?.[0] === at; next++) position[changes[next][1]].set(changes[next][2], changes[next].slice(3));
  }
  return position;
}

const vpOf = position => position.v.get(0)?.[0] ?? 0;
const vps = [];
positionAt(events.length, (at, position) => {
  events[at].from = events[at].pieces.map(piece => position.p.get(piece));
  vps.push(vpOf(position));
});
vps.push(game.vp);
// There is no total before the first event.
vps[0] = vps[1];

const board = new Board(game.map);
const fit = () => board.fit(events.flatMap(event => event.gesture === "plain" || game.map.tape ? [] : event.sites));
let step = 0, listed = null, timer = null;

function drawTrack() {
  const edges = game.levels.filter((level, at) => at && level.winner !== game.levels[at - 1].winner).map(level => level.from - .5);
  const [low, high] = [Math.min, Math.max].map(pick => [...edges, ...vps].reduce((most, vp) => pick(most, vp)));
  const y = vp => 62 - 54 * (vp - low) / (high - low || 1), clamp = at => Math.min(Math.max(at, 0), 70);
  game.levels.forEach(({ winner, from }, at) => {
    const [top, bottom] = [clamp(y((game.levels[at + 1]?.from ?? Infinity) - .5)), at ? clamp(y(from - .5)) : 70];
    add($("track"), "rect", { x: 0, y: top, width: 400, height: bottom - top, fill: colourOf(winner ? sideOf(winner) : null), opacity: .16 });
  });
  const turns = vps.flatMap((vp, at) => at && vp !== vps[at - 1] ? `H${400 * at / events.length}V${y(vp)}` : []);
  add($("track"), "path", { d: `M0 ${y(vps[0])}${turns.join("")}H400`, stroke: INK, "stroke-width": 2 });
  return add($("track"), "path", { stroke: SHELL, "stroke-width": 2 });
}

/** The log holds one turn at a time, which keeps a campaign quick. */
function list(turn) {
  $("log").replaceChildren();
  listed = { turn, lines: new Map() };
  events.forEach((event, at) => {
    if (event.turn !== turn) return;
    const line = add($("log"), "div", { class: `depth${event.depth}` }, event.text);
    if (event.side !== null) line.style.borderColor = colourOf(event.side);
    if (event.reason) add(line, "span", { class: "why" }, event.reason);
    line.onclick = () => go(starts.findLastIndex(start => start <= at));
    listed.lines.set(at, line);
  });
}

function go(wanted) {
  step = Math.min(Math.max(wanted, 0), starts.length - 1);
  const [start, end, turn] = [starts[step], endOf(step), turnOf(step)], position = positionAt(end);
  if (listed?.turn !== turn) list(turn);
  board.show(position);
  board.gestures.replaceChildren();
  for (const [at, line] of listed.lines) {
    line.classList.toggle("now", start <= at && at < end);
    line.classList.toggle("later", at >= end);
    if (at < end) board.gesture(events[at], at >= start);
  }
  const [log, line] = [$("log"), listed.lines.get(start)];
  if (line.offsetTop < log.scrollTop || line.offsetTop > log.scrollTop + .7 * log.clientHeight) log.scrollTop = line.offsetTop - .3 * log.clientHeight;
  $("turn").value = turn;
  const label = game.turns[turn];
  $("clock").textContent = `Turn ${turn} of ${lastTurn}${label && label !== `${turn}` ? `, ${label}` : ""}`;
  $("score").textContent = `${game.sides[0].name} VP: ${vpOf(position)}`;
  cursor.setAttribute("d", `M${400 * end / events.length} 0V70`);
  $("objectives").replaceChildren();
  const holders = game.kit.pieces.length ? game.objectives.map((_, at) => game.sides[position.o.get(at)?.[0] ? 0 : 1]) : [];
  holders.forEach((side, at) => add($("objectives"), "span", { style: `background: ${side.colour}`, title: `Held by the ${side.name} side` }, game.objectives[at]));
  if (step === starts.length - 1) play(false);
}

function play(on = !timer) {
  clearInterval(timer);
  if (on && step === starts.length - 1) go(0);
  const speed = +$("speed").value, stride = Math.ceil(speed / 10);
  timer = on ? setInterval(() => go(step + stride), 1000 * stride / speed) : null;
  $("play").textContent = on ? "Pause" : "Play";
}

const KEYS = {
  ArrowRight: () => go(step + 1),
  ArrowLeft: () => go(step - 1),
  ArrowDown: () => go(lastStepOf(turnOf(Math.min(step + 1, starts.length - 1)))),
  ArrowUp: () => go(lastStepOf(turnOf(step) - 1)),
  Home: () => go(0),
  End: () => go(Infinity),
  " ": () => play(),
  "+": () => board.zoom(1.4),
  "=": () => board.zoom(1.4),
  "-": () => board.zoom(1 / 1.4),
  0: fit,
};
addEventListener("keydown", event => {
  if (!KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey || event.target === $("speed")) return;
  event.preventDefault();
  KEYS[event.key]();
});
for (const [id, key] of Object.entries({ back: "ArrowLeft", next: "ArrowRight", play: " ", in: "+", out: "-", fit: 0 })) {
  $(id).onclick = () => { KEYS[key](); $(id).blur(); };
}
$("speed").onchange = () => { play(Boolean(timer)); $("speed").blur(); };
$("turn").max = lastTurn;
$("turn").oninput = () => go(lastStepOf(+$("turn").value));
$("track").onclick = event => {
  const { left, width } = $("track").getBoundingClientRect();
  go(starts.findLastIndex(start => start <= events.length * (event.clientX - left) / width));
};

const cursor = drawTrack();
document.body.classList.toggle("mapless", !board.sites.size);
board.key($("key"));
fit();
// It opens with the forces set up, or at the turn that the address names, as in `#turn=5`.
go(lastStepOf(+(location.hash.match(/turn=(\d+)/)?.[1] ?? 0)));
