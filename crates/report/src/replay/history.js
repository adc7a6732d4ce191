// Time in a replay: its events, its steps, and the position at each.
//
// A step is an action with all its effects. A change is `[event, part, number, ...values]`, where the part is
// `p` for a piece (site, strength, states, offset), `s` a site (markings), `o` an objective (held) or `v` the VP.

const events = game.events.map(([turn, depth, side, text, reason, gesture, pieces, sites, points]) =>
  ({ turn, depth, side, text, reason: game.reasons[reason], gesture, pieces, sites, points }));
const firstTurn = events[0]?.turn ?? 0;
const lastTurn = events.at(-1)?.turn ?? 0;
game.ending.forEach((text, at) => events.push({ turn: lastTurn, depth: at ? 3 : 0, side: null, text, gesture: "plain", pieces: [], sites: [], points: [] }));
// A system that shows no position has its VP at the end alone.
const changes = [...game.changes, [events.length - 1, "v", 0, game.vp]].sort((a, b) => a[0] - b[0]);
const starts = events.flatMap((event, at) => event.depth < 3 || at === 0 ? [at] : []);
const lastStep = starts.length - 1;
const endOf = step => starts[step + 1] ?? events.length;
const turnOf = step => events[starts[step]].turn;
const stepOf = at => Math.max(starts.findLastIndex(start => start <= at), 0);
const lastStepOf = turn => Math.max(starts.findLastIndex(at => events[at].turn <= turn), 0);
const firstStepOf = turn => Math.max(starts.findIndex(at => events[at].turn >= turn), 0);

/** A step's time in turns: 3 is the end of turn 3, and 2.5 is half way through its steps. */
function timeOf(step) {
  const turn = turnOf(step);
  return turn - (lastStepOf(turn) - step) / (lastStepOf(turn) + 1 - firstStepOf(turn));
}

function stepAt(time) {
  const turn = Math.ceil(time);
  return lastStepOf(turn) - Math.floor((turn - time) * (lastStepOf(turn) + 1 - firstStepOf(turn)));
}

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
/** The total at the end of each turn. */
const totals = new Map();
positionAt(events.length, (at, position) => {
  events[at].from = events[at].pieces.map(piece => position.p.get(piece));
  if (at) totals.set(events[at - 1].turn, vpOf(position));
});
totals.set(lastTurn, game.vp);

/** The steps that tell of a piece, or change it. */
function stepsOf(piece) {
  const told = events.flatMap((event, at) => event.pieces.includes(piece) ? [at] : []);
  const changed = changes.filter(([at, part, number]) => part === "p" && number === piece && events[at].depth > 1).map(([at]) => at);
  return [...new Set([...told, ...changed].map(stepOf))].sort((a, b) => a - b);
}

/** Where a piece has been before an event, with each site that it passed through on a grid. */
function stancesOf(piece, end) {
  const own = changes.filter(([at, part, number]) => at < end && part === "p" && number === piece);
  // An event may show several changes, of which the last stands.
  return [...new Map(own.map(([at, , , ...stance]) => [at, stance]))].flatMap(([at, stance]) => {
    const { gesture, pieces, sites } = events[at];
    const way = gesture === "move" && !game.map.tape && pieces.includes(piece) ? sites.map(site => [site]) : [];
    return [...way, stance];
  });
}

