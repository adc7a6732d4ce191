// The controls of a replay, its log and its score. The address keeps its place, as in `#turn=5&step=212&unit=7`.

let step = 0;
/** The piece that is followed, with its steps, or null. */
let followed = null;
/** What the log holds: a turn, or all that concerns the followed piece. */
let listed = null;
let timer = null;
let addressing = null;

const board = new Board(game.map, piece => piece === null || follow(piece === followed?.piece ? null : piece));
const track = new Track(time => go(stepAt(time)));
const fit = () => board.fit(events.flatMap(event => event.gesture === "plain" || game.map.tape ? [] : event.sites));

function list(subject, shown) {
  $("log").replaceChildren();
  listed = { subject, lines: new Map() };
  let turn = null;
  for (const at of shown) {
    const event = events[at];
    if (followed && event.turn !== turn && event.depth) add($("log"), "h2", { class: "depth0" }, `Turn ${turnName(event.turn)}`);
    turn = event.turn;
    const line = add($("log"), "div", { class: `depth${event.depth}` }, event.text);
    if (event.side !== null) line.style.borderColor = colourOf(event.side);
    if (event.reason) add(line, "span", { class: "why" }, event.reason);
    line.onclick = () => go(stepOf(at));
    listed.lines.set(at, line);
  }
  if (!shown.length) add($("log"), "p", {}, "Nothing happens to this counter.");
}

const eventsOf = step => Array.from({ length: endOf(step) - starts[step] }, (_, at) => starts[step] + at);
const eventsIn = turn => events.flatMap((event, at) => event.turn === turn ? [at] : []);

/** All the lines of a piece's own step, or of another's the first and those about the piece. */
function linesAbout(piece, step) {
  const isOwn = events[starts[step]].pieces.includes(piece);
  return eventsOf(step).filter((at, rank) => !rank || events[at].pieces.includes(piece) || isOwn);
}

function showLog(start, end, turn) {
  const subject = followed ?? turn;
  if (listed?.subject !== subject) list(subject, followed ? followed.steps.flatMap(step => linesAbout(followed.piece, step)) : eventsIn(turn));
  board.gestures.replaceChildren();
  let line = null;
  for (const [at, element] of listed.lines) {
    element.classList.toggle("now", start <= at && at < end);
    element.classList.toggle("later", at >= end);
    if (at < end && events[at].turn === turn) board.gesture(events[at], at >= start);
    if (at <= start) line = element;
  }
  const log = $("log");
  if (line && (line.offsetTop < log.scrollTop || line.offsetTop > log.scrollTop + .7 * log.clientHeight)) log.scrollTop = line.offsetTop - .3 * log.clientHeight;
}

function showScore(position) {
  const vp = vpOf(position);
  const level = game.levels.findLast(level => level.from <= vp) ?? game.levels[0];
  $("score").textContent = `${game.total}: ${vp}`;
  $("meaning").textContent = step === lastStep ? "at the end" : level ? `if it ended now, which would be: ${level.name}` : "if it ended now";
  $("objectives").replaceChildren();
  const holders = game.kit.pieces.length ? game.objectives.map((_, at) => position.o.get(at)?.[0] ? 0 : 1) : [];
  game.sides.forEach(({ name, colour }, side) => {
    const held = game.objectives.filter((_, at) => holders[at] === side);
    if (!held.length) return;
    const line = add($("objectives"), "div", {}, side ? `Not held by ${game.sides[0].name}: ` : `Held by ${name}: `);
    held.forEach(objective => add(line, "span", { style: `background: ${colour}` }, objective));
  });
}

function go(wanted) {
  step = Math.min(Math.max(wanted, 0), lastStep);
  const start = starts[step];
  const end = endOf(step);
  const turn = turnOf(step);
  const position = positionAt(end);
  board.show(position);
  board.follow(followed?.piece ?? null, followed ? stancesOf(followed.piece, end) : []);
  board.camera.keepInView(followed && board.spot(position.p.get(followed.piece)) || board.placeOf(events[start]));
  showLog(start, end, turn);
  showScore(position);
  $("state").textContent = followed ? board.pieceInWords(followed.piece) : "";
  $("turn").value = turn;
  $("clock").textContent = `Turn ${turnName(turn)} of ${lastTurn}`;
  track.point(timeOf(step));
  if (stepBy(1) === step) play(false);
  // Browsers limit how often the address may change.
  clearTimeout(addressing);
  addressing = setTimeout(() => history.replaceState(null, "", `#turn=${turn}&step=${step}${followed ? `&unit=${followed.piece}` : ""}`), 150);
}

/** The step that is so many on, or one back. While a piece is followed, only its own count. */
function stepBy(count) {
  if (!followed) return Math.min(step + count, lastStep);
  return (count > 0 ? followed.steps.find(other => other > step) : followed.steps.findLast(other => other < step)) ?? step;
}

function follow(piece, at = step) {
  followed = game.kit.pieces[piece] ? { piece, steps: stepsOf(piece) } : null;
  $("follow").value = followed ? piece : "";
  go(at);
}

function play(on = !timer) {
  clearInterval(timer);
  timer = null;
  if (on && stepBy(1) === step) go(0);
  const speed = +$("speed").value;
  const stride = Math.ceil(speed / 10);
  timer = on ? setInterval(() => go(stepBy(stride)), 1000 * stride / speed) : null;
  $("play").textContent = on ? "Pause" : "Play";
}

/** With no place in the address, it opens with the forces set up. */
function goToAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const number = name => /^\d+$/.test(address.get(name)) ? +address.get(name) : null;
  const turn = number("turn");
  const exact = number("step");
  const isExact = exact !== null && exact <= lastStep && (turn === null || turnOf(exact) === turn);
  follow(number("unit"), isExact ? exact : lastStepOf(turn ?? firstTurn));
}

const KEYS = {
  ArrowRight: () => go(stepBy(1)),
  ArrowLeft: () => go(stepBy(-1)),
  ArrowDown: () => go(lastStepOf(turnOf(Math.min(step + 1, lastStep)))),
  ArrowUp: () => go(lastStepOf(turnOf(step) - 1)),
  Home: () => go(0),
  End: () => go(Infinity),
  Escape: () => follow(null),
  " ": () => play(),
  "+": () => board.camera.zoom(1.4),
  "=": () => board.camera.zoom(1.4),
  "-": () => board.camera.zoom(1 / 1.4),
  0: fit,
};
addEventListener("keydown", event => {
  // A list and the slider keep all their keys, and a button its space.
  const isTaken = event.target.matches?.(event.key === " " ? "select, button, summary, a" : "select, input");
  if (!KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey || isTaken) return;
  event.preventDefault();
  KEYS[event.key]();
});
addEventListener("hashchange", goToAddress);
for (const [id, key] of Object.entries({ back: "ArrowLeft", next: "ArrowRight", play: " ", in: "+", out: "-", fit: 0 })) $(id).onclick = KEYS[key];
$("speed").onchange = () => play(Boolean(timer));
$("follow").onchange = () => follow($("follow").value === "" ? null : +$("follow").value);
Object.assign($("turn"), { min: firstTurn, max: lastTurn, oninput: () => go(lastStepOf(+$("turn").value)) });
game.sides.forEach(({ name }, side) => {
  const group = add($("follow"), "optgroup", { label: name });
  game.kit.pieces.forEach((piece, value) => sideOf(piece.side) === side && add(group, "option", { value }, piece.name));
});

document.body.classList.toggle("mapless", !board.sites.size);
drawKey($("key"), board, events);
fit();
goToAddress();
