// The map of a replay: terrain, markers, counters, and what an event does. All text goes in as text.
"use strict";

const $ = id => document.getElementById(id);
const game = JSON.parse($("data").textContent);
const INK = "#23262b", SHELL = "#b01028";
const rgb = colour => `rgb(${colour})`;
const sideOf = word => word === "first" ? 0 : 1;
const colourOf = side => side === null ? INK : game.sides[side].colour;

function add(parent, tag, attributes = {}, text = "") {
  const isDrawn = tag === "svg" || parent instanceof SVGElement;
  const element = isDrawn ? document.createElementNS($("map").namespaceURI, tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

// Each is drawn in the upper half of a counter 20 across.
const SYMBOLS = {
  infantry: "M-7-8h14v8h-14zM-7-8L7 0M7-8L-7 0",
  machine_gun: "M0 0v-8M-3-5l3-3l3 3M-3-2h6",
  mortar: "M0-3v-5M-3-5.5l3-3l3 3M-1.5-1.5a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0",
  gun: "M-7-8h14v8h-14zM-1-4a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
  transport: "M-7-3v-4h9l5 4zM-5-1h2M3-1h2",
  armour: "M-4-7h8a3 3 0 0 1 0 6h-8a3 3 0 0 1 0-6",
  leader: "M-6-1l6-4l6 4M-6-4l6-4l6 4",
  flag: "M-4 0v-8h9l-3 2.5l3 2.5h-9",
  observer: "M-6 0l6-8l6 8zM-1-3a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
};
// Layers of colour and width.
const STROKES = {
  main_road: [["#4a4d52", .17], ["#f3d98b", .1]],
  road: [["#6b6e73", .13], ["#fff", .07]],
  track: [["#7a6245", .045]],
  railway: [[INK, .07]],
  crest: [["#8a4b1e", .1]],
  front_line: [["#6a3d9a55", .28]],
  zone: [["#1b7f5c", .05]],
  route: [["#23262b33", .07]],
};

function counter(parent, symbol, colour) {
  const group = add(parent, "g");
  add(group, "rect", { x: -10, y: -10, width: 20, height: 20, rx: 2, fill: colour, stroke: "#fff" });
  add(group, "path", { d: SYMBOLS[symbol], fill: "none", stroke: "#fff", "stroke-width": 1.2 });
  return group;
}

class Board {
  constructor({ sites, shapes, areas }) {
    this.sites = new Map(sites.map(([index, [x, y], shape, ground, height, name, marks]) => {
      const corners = shapes[shape].split(" ").map((part, at) => +(+part + (at % 2 ? y : x)).toFixed(2));
      return [index, { x, y, corners, path: `M${corners.join(" ")}z`, ground, height, name, marks }];
    }));
    [this.terrain, this.markers, this.lines, this.rings, this.counters, this.names, this.gestures] =
      Array.from({ length: 7 }, () => add($("map"), "g"));
    this.counters.id = "counters";
    this.gestures.id = "gestures";
    this.size = areas ? .42 : .74;
    this.drawGround();
    this.pieces = game.kit.pieces.map(piece => {
      const group = counter(this.counters, piece.symbol, colourOf(sideOf(piece.side)));
      const type = { y: 5.5, fill: "#fff", "font-size": 8.5, "font-weight": 700 };
      return { group, strength: add(group, "text", { ...type, x: -4 }), state: add(group, "text", { ...type, x: 4.5, fill: "#ffe94d" }) };
    });
    this.listen();
  }

  drawGround() {
    const { grounds, patches, lines, labels, areas } = game.map, sites = [...this.sites.values()], fills = new Map();
    const [lowest, highest] = [Math.min, Math.max].map(pick => sites.reduce((most, site) => pick(most, site.height), sites[0]?.height));
    for (const site of sites) {
      const shade = 1 - .2 * (highest - site.height) / Math.max(highest - lowest, 40);
      const fill = rgb(grounds[site.ground].colour.map(part => Math.round(part * shade)));
      fills.set(fill, (fills.get(fill) ?? "") + site.path);
    }
    for (const [fill, d] of fills) add(this.terrain, "path", { d, fill, stroke: areas ? "#fff" : "#00000018", "stroke-width": areas ? .04 : .02 });
    for (const [ground, points] of patches) add(this.terrain, "path", { d: `M${points.flat().join(" ")}z`, fill: rgb(grounds[ground].colour) });
    for (const [kind, points] of lines) {
      for (const [stroke, width] of STROKES[kind]) {
        add(this.lines, "path", { class: "line", d: `M${points.flat().join(" ")}`, stroke, "stroke-width": width * (areas ? .3 : 1), opacity: areas ? .5 : 1 });
      }
    }
    for (const [[x, y], name] of labels) add(this.names, "text", { class: "name", x, y: y - .75, "font-size": .45 }, name);
    for (const { x, y, name } of areas ? sites : []) add(this.names, "text", { class: "name", x, y: y - .45, "font-size": .25 }, name);
  }

  /** `position` is as viewer.js keeps it. */
  show(position) {
    this.position = position;
    [this.markers, this.rings].forEach(layer => layer.replaceChildren());
    game.kit.markings.forEach(({ held_by, marker }, bit) => {
      const d = [...position.s].filter(([, [bits]]) => bits >> bit & 1).map(([site]) => this.sites.get(site)?.path ?? "").join("");
      const outlined = marker && game.map.areas;
      const colour = marker ? rgb(marker.colour) : colourOf(sideOf(held_by));
      add(this.markers, "path", outlined ? { d, fill: "none", stroke: colour, "stroke-width": .1 } : { d, fill: colour, opacity: marker ? .45 : .3 });
    });
    game.map.objectives.forEach((points, objective) => points.forEach(([cx, cy]) => {
      const ring = game.map.areas ? { cx, cy: cy - .75, r: .11 } : { cx, cy, r: .56 }, holder = colourOf(position.o.get(objective)?.[0] ? 0 : 1);
      add(this.rings, "circle", { ...ring, fill: "none", stroke: "#ffd21f", "stroke-width": .2 * Math.sqrt(ring.r) + .04 });
      add(this.rings, "circle", { ...ring, fill: game.map.areas ? holder : "none", stroke: holder, "stroke-width": .06 });
    }));
    this.stacks = new Map();
    this.pieces.forEach(({ group }, piece) => {
      const site = position.p.get(piece)?.[0] ?? null;
      group.style.display = site === null ? "none" : "";
      if (site !== null) this.stacks.set(site, [...this.stacks.get(site) ?? [], piece]);
    });
    for (const stack of this.stacks.values()) stack.forEach((piece, at) => this.place(piece, this.spot(position.p.get(piece)), at, stack.length));
  }

  /** Where a piece stands: its site, or on a table a point in it. */
  spot([index, , , offset] = []) {
    const site = this.sites.get(index);
    return site && game.map.tape ? { x: site.x + offset[0] / 100, y: site.y - offset[1] / 100 } : site;
  }

  /** A stack is fanned in a hex, and laid out in rows in an area. */
  place(piece, { x, y }, at, count) {
    const [, strength, states] = this.position.p.get(piece), drawn = this.pieces[piece];
    const across = Math.min(count, 4), fan = (at - (count - 1) / 2) * Math.min(.13, .4 / count) * (game.map.tape ? 2.5 : 1);
    const [dx, dy] = game.map.areas ? [(at % 4 - (across - 1) / 2) * this.size, Math.floor(at / 4) * this.size] : [fan, fan];
    drawn.group.setAttribute("transform", `translate(${x + dx} ${y + dy}) scale(${this.size / 20})`);
    drawn.strength.textContent = strength;
    drawn.state.textContent = game.kit.states.find((_, bit) => states >> bit & 1)?.[0] ?? "";
  }

  /** Draws an event. `from` holds its pieces as they were before it. */
  gesture({ gesture, side, sites, points, from }, isNow) {
    const path = game.map.tape ? points.map(([x, y]) => ({ x, y })) : sites.map(site => this.sites.get(site)).filter(Boolean), to = path.at(-1);
    const origins = gesture === "attack" && path.length > 1 ? [path.at(-2)] : from.map(piece => this.spot(piece)).filter(Boolean);
    if (!isNow && gesture === "plain") return;
    const group = add(this.gestures, "g", { class: `gesture ${gesture} ${isNow ? "now" : "earlier"}`, stroke: colourOf(side), "stroke-width": isNow ? .1 : .06 });
    const line = (points, more) => add(group, "path", { d: `M${points.map(({ x, y }) => `${x} ${y}`).join(" ")}`, ...more });
    const arrow = (points, width) => {
      const [tail, tip] = points.slice(-2), angle = Math.atan2(tail.y - tip.y, tail.x - tip.x);
      const barb = turn => ({ x: tip.x + .3 * Math.cos(angle + turn), y: tip.y + .3 * Math.sin(angle + turn) });
      for (const layer of isNow ? [{ stroke: "#fff", "stroke-width": width + .08 }, { "stroke-width": width }] : [{}]) {
        [points, [barb(.5), tip, barb(-.5)]].forEach(part => line(part, layer));
      }
    };
    const short = (start, end) => {
      const share = this.size / 2 / Math.hypot(start.x - end.x, start.y - end.y);
      return { x: end.x + (start.x - end.x) * share, y: end.y + (start.y - end.y) * share };
    };
    const isApart = point => to && point && (point.x !== to.x || point.y !== to.y), apart = origins.filter(isApart);
    if (gesture === "sweep") line([...path, path[0]], { fill: colourOf(side), "fill-opacity": .25, "stroke-width": .04 });
    if (gesture === "move" && isApart(path.at(-2))) arrow([...path.slice(0, -1), short(path.at(-2), to)], .1);
    if (gesture === "attack") apart.forEach(origin => arrow([origin, short(origin, to)], .16));
    if (gesture === "fire") apart.forEach(origin => line([origin, short(origin, to)], { "stroke-dasharray": ".14 .16" }));
    if (gesture === "barrage" && to) {
      const ray = at => ({ x: to.x + (at % 2 ? .3 : .6) * Math.cos(at * Math.PI / 8), y: to.y + (at % 2 ? .3 : .6) * Math.sin(at * Math.PI / 8) });
      line(Array.from({ length: 17 }, (_, at) => ray(at)), { stroke: SHELL, fill: `${SHELL}44`, "stroke-width": .05 });
    }
    const focus = to ?? origins[0];
    if (isNow && focus?.path) add(group, "path", { d: focus.path, stroke: gesture === "fire" ? SHELL : INK, "stroke-width": .06 });
  }

  /** Shows all of some sites. */
  fit(indices) {
    const sites = [...new Set(indices)].map(index => this.sites.get(index)).filter(Boolean);
    const corners = (sites.length && !game.map.areas ? sites : [...this.sites.values()]).flatMap(site => site.corners);
    const [[west, east], [north, south]] = [0, 1].map(axis =>
      corners.reduce(([low, high], part, at) => at % 2 === axis ? [Math.min(low, part), Math.max(high, part)] : [low, high], [Infinity, -Infinity]));
    const margin = game.map.areas ? .2 : 1.5;
    if (corners.length) this.view([west - margin, north - margin, east - west + 2 * margin, south - north + 2 * margin]);
  }

  view(box) {
    this.box = box;
    $("map").setAttribute("viewBox", box.join(" "));
  }

  /** By a factor, keeping a point where it is. */
  zoom(factor, about) {
    if (!this.box) return;
    const [x, y, width, height] = this.box, scale = Math.min(Math.max(1 / factor, 3 / width), 600 / width);
    const { x: atX, y: atY } = about ?? { x: x + width / 2, y: y + height / 2 };
    this.view([atX - (atX - x) * scale, atY - (atY - y) * scale, width * scale, height * scale]);
  }

  listen() {
    const map = $("map"), under = event => new DOMPoint(event.clientX, event.clientY).matrixTransform(map.getScreenCTM().inverse());
    let held = null;
    map.addEventListener("wheel", event => { event.preventDefault(); this.zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2, under(event)); }, { passive: false });
    map.onpointerdown = event => { held = under(event); this.describe(held); map.setPointerCapture(event.pointerId); };
    map.onpointerup = map.onpointercancel = () => { held = null; };
    map.onpointerleave = () => { $("hover").textContent = ""; };
    map.onpointermove = event => {
      const point = under(event), [x, y, ...size] = this.box;
      if (held) this.view([x + held.x - point.x, y + held.y - point.y, ...size]); else this.describe(point);
    };
  }

  /** Says what is in the site nearest to a point. */
  describe({ x, y }) {
    const away = ([, site]) => Math.hypot(site.x - x, site.y - y);
    const [index, site] = [...this.sites].reduce((nearest, other) => away(other) < away(nearest) ? other : nearest);
    const bits = this.position.s.get(index)?.[0] ?? 0, markers = game.kit.markings.filter((_, bit) => bits >> bit & 1).map(({ marker }) => marker?.name);
    const isUnder = ([, corners]) => [x, y].every((part, axis) => corners.some(corner => corner[axis] <= part) && corners.some(corner => corner[axis] >= part));
    const { tape, patches } = game.map, ground = patches.findLast(isUnder)?.[0] ?? site.ground;
    const name = tape ? `${Math.round(x * tape[0])}, ${Math.round(-y * tape[0])} ${tape[1]}` : site.name;
    const facts = [game.map.grounds[ground].name, game.map.areas || tape ? "" : `${site.height} m`, site.marks, ...markers];
    const units = (this.stacks.get(index) ?? []).map(piece => {
      const [, strength, states] = this.position.p.get(piece);
      return [`${game.kit.pieces[piece].name}: ${strength}`, ...game.kit.states.filter((_, bit) => states >> bit & 1).map(([, name]) => name)].join(", ");
    });
    $("hover").textContent = [`${name}: ${facts.filter(Boolean).join(", ")}`, ...units].join("\n");
  }

  key(parent) {
    const item = (text, swatch) => { const span = add(parent, "span"); swatch?.(span); span.append(text); };
    const patch = colour => span => add(span, "i", { style: `background: ${colour}` });
    game.sides.forEach(side => item(side.name, patch(side.colour)));
    for (const symbol of new Set(game.kit.pieces.map(piece => piece.symbol))) {
      item(symbol.replace("_", " "), span => counter(add(span, "svg", { viewBox: "-10 -10 20 20" }), symbol, "#6b727d"));
    }
    item(`Number: ${game.kit.strength}`);
    game.kit.states.forEach(([letter, name]) => item(`${letter}: ${name}`));
    add(parent, "br");
    const used = [...[...this.sites.values()].map(site => site.ground), ...game.map.patches.map(([ground]) => ground)];
    for (const ground of new Set(used.map(ground => game.map.grounds[ground]))) item(ground.name, patch(rgb(ground.colour)));
    game.kit.markings.forEach(({ marker }) => marker && item(marker.name, patch(rgb(marker.colour))));
    item("An objective has a yellow ring, with its holder's colour. Arrows are moves and attacks, dashes are fire, and bursts are shells. Those of earlier in the turn are faint.");
  }
}
