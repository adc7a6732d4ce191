// The chance of winning, or the total, on an axis of turns.

const TRACK = { height: 128, left: 44, right: 12, top: 12, bottom: 36 };

/** Each is a line through `points` of turn, value and bounds, over `bands` of a side's colour. */
function chanceLine({ points, playouts, turning }) {
  const source = playouts
    ? `Each point is ${playouts.toLocaleString("en")} games played on from there.`
    : "It is estimated from how the run's other games went on from like scores and losses.";
  return {
    name: `${game.sides[0].name} chance of winning`,
    note: `${source} A draw counts as half a win.`,
    points,
    turning,
    ticks: [0, 50, 100],
    unit: "%",
    bands: [[0, 50, 1], [50, 100, 0]],
  };
}

function totalLine() {
  const edges = game.levels.filter((level, at) => at && level.winner !== game.levels[at - 1].winner).map(level => level.from);
  const all = [...edges, ...edges.map(edge => edge - 1), ...totals.values()];
  const low = Math.min(...all);
  const high = Math.max(...all, low + 1);
  const within = vp => Math.min(Math.max(vp, low), high);
  const band = ({ winner, from }, at) => [at ? within(from - .5) : low, within((game.levels[at + 1]?.from ?? Infinity) - .5), winner && sideOf(winner)];
  return {
    name: game.total,
    note: game.levels.length ? "The colour behind a total is that of the side that wins with it." : "",
    points: [...totals].map(([turn, vp]) => [turn, vp, vp, vp]),
    turning: [],
    ticks: [low, high],
    unit: "",
    bands: game.levels.map(band),
  };
}

class Track {
  /** `goTo` is given the time that a person asks for, in turns. */
  constructor(goTo) {
    this.goTo = goTo;
    this.lines = [...game.chances ? [chanceLine(game.chances)] : [], totalLine()];
    this.lines.forEach(line => add($("measure"), "option", {}, line.name));
    $("measure").onchange = () => this.draw();
    $("track").onclick = event => {
      const share = (event.clientX - $("track").getBoundingClientRect().left - TRACK.left) / (this.x(lastTurn) - TRACK.left || 1);
      const time = this.first + share * (lastTurn - this.first);
      const times = this.lines[$("measure").selectedIndex].points.map(([turn]) => turn);
      goTo(times.reduce((best, other) => Math.abs(other - time) < Math.abs(best - time) ? other : best));
    };
    new ResizeObserver(() => this.draw()).observe($("chances"));
    this.draw();
  }

  get first() { return Math.min(firstTurn, ...this.lines.map(line => line.points[0]?.[0] ?? firstTurn)); }

  x(turn) { return TRACK.left + (this.width - TRACK.left - TRACK.right) * (turn - this.first) / (lastTurn - this.first || 1); }

  draw() {
    const { points, turning, ticks, unit, bands, note } = this.lines[$("measure").selectedIndex];
    const svg = $("track");
    const floor = TRACK.height - TRACK.bottom;
    const y = value => floor - (floor - TRACK.top) * (value - ticks[0]) / (ticks.at(-1) - ticks[0]);
    const through = (points, part) => points.map(point => `${this.x(point[0])} ${y(point[part])}`).join(" ");
    this.width = svg.getBoundingClientRect().width;
    svg.replaceChildren();
    for (const [low, high, side] of bands) {
      add(svg, "path", { d: `M${TRACK.left} ${y(low)}H${this.width - TRACK.right}V${y(high)}H${TRACK.left}z`, fill: colourOf(side), opacity: .14 });
    }
    ticks.forEach(tick => add(svg, "text", { x: TRACK.left - 6, y: y(tick) + 4, "text-anchor": "end" }, `${tick}${unit}`));
    const every = [1, 2, 5, 10, 20, 50, 100].find(every => this.x(every) - this.x(0) >= 26) ?? 200;
    for (let turn = Math.ceil(this.first / every) * every; turn <= lastTurn; turn += every) {
      add(svg, "path", { d: `M${this.x(turn)} ${floor}v4`, stroke: INK });
      add(svg, "text", { class: "tick", x: this.x(turn), y: floor + 16 }, turn);
    }
    add(svg, "text", { x: (TRACK.left + this.width) / 2, y: floor + 32 }, "End of turn");
    add(svg, "path", { d: `M${through(points, 2)} ${through([...points].reverse(), 3)}z`, fill: INK, opacity: .15 });
    add(svg, "path", { d: `M${through(points, 1)}`, fill: "none", stroke: INK, "stroke-width": 2 });
    this.cursor = add(svg, "path", { stroke: SHELL, "stroke-width": 2 });
    $("turning").replaceChildren();
    turning.forEach((at, rank) => this.mark(rank + 1, points[at - 1], points[at], y));
    $("source").textContent = note;
    this.point(this.now ?? this.first);
  }

  /** A turning point has a number on the line, and a button under it. */
  mark(number, [before, from], [turn, to], y) {
    add($("track"), "circle", { class: "turning", cx: this.x(turn), cy: y(to), r: 9, fill: colourOf(to > from ? 0 : 1), stroke: "#fff" });
    add($("track"), "text", { class: "number", x: this.x(turn), y: y(to) + 4 }, number);
    const when = turn > before + 1 ? `Turns ${Math.floor(before) + 1} to ${Math.ceil(turn)}` : `${turn < before + 1 ? "In turn" : "Turn"} ${Math.ceil(turn)}`;
    add($("turning"), "button", {}, `${number}. ${when}: ${from}% to ${to}%`).onclick = () => this.goTo(turn);
  }

  /** Moves the cursor to a time in turns, which may be part of the way through one. */
  point(now) {
    this.now = now;
    this.cursor.setAttribute("d", `M${this.x(Math.max(now, this.first))} ${TRACK.top - 4}V${TRACK.height - TRACK.bottom}`);
  }
}

