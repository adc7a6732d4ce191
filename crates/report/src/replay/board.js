// The map of a replay: terrain, markers, counters, names, and what an event does.

/** The height of the figures on a counter 20 across. */
const COUNTER_TEXT = 10;
const NAME_TEXT = 12;

/** A site's outline, drawn in towards its centre by a share. */
const inset = ({ x, y, corners }, share) => `M${corners.map((part, at) => part + ((at % 2 ? y : x) - part) * share).join(" ")}z`;

class Board {
  /** `select` hears of each tap, with the piece under it or null. */
  constructor({ sites, shapes, areas }, select) {
    this.sites = new Map(sites.map(([index, [x, y], shape, ground, height, name, marks]) => {
      const corners = shapes[shape].split(" ").map((part, at) => +(+part + (at % 2 ? y : x)).toFixed(2));
      return [index, { x, y, corners, path: `M${corners.join(" ")}z`, ground, height, name, marks }];
    }));
    for (const id of ["terrain", "markers", "lines", "rings", "trail", "counters", "names", "gestures"]) this[id] = add($("map"), "g", { id });
    this.size = areas ? .42 : .74;
    this.drawGround();
    this.drawNames();
    this.pieces = game.kit.pieces.map((piece, at) => {
      const group = counter(this.counters, piece.symbol, colourOf(sideOf(piece.side)));
      const type = { y: 5, fill: "#fff", "font-size": COUNTER_TEXT, "font-weight": 700 };
      group.dataset.piece = at;
      // A leader lies under the unit that he is with.
      if (piece.symbol === "leader") this.counters.prepend(group);
      return { group, strength: add(group, "text", { ...type, x: -4 }), state: add(group, "text", { ...type, x: 5, fill: "#ffe94d" }) };
    });
    this.camera = new Camera($("map"), {
      view: () => this.rescale(),
      point: spot => { this.pointer = spot; this.describe(); },
      tap: spot => select(this.pieceAt(spot)),
    });
  }

  drawGround() {
    const { grounds, patches, lines, areas } = game.map, sites = [...this.sites.values()], fills = new Map();
    const [lowest, highest] = [Math.min, Math.max].map(pick => sites.reduce((most, site) => pick(most, site.height), sites[0]?.height));
    for (const site of sites) {
      const shade = 1 - .2 * (highest - site.height) / Math.max(highest - lowest, 40);
      const fill = rgb(grounds[site.ground].colour.map(part => Math.round(part * shade)));
      fills.set(fill, (fills.get(fill) ?? "") + site.path);
    }
    for (const [fill, d] of fills) add(this.terrain, "path", { d, fill, stroke: areas ? "#fff" : "#00000018", "stroke-width": areas ? .04 : .02 });
    for (const [ground, points] of patches) add(this.terrain, "path", { d: `M${points.flat().join(" ")}z`, fill: rgb(grounds[ground].colour) });
    for (const [kind, points] of lines) drawLine(this.lines, kind, `M${points.flat().join(" ")}`, areas ? .3 : 1, areas ? .5 : 1);
  }

  /** Objectives come first, as the names that follow give way to them. */
  drawNames() {
    const { objectives, labels, areas } = game.map;
    const names = objectives.flatMap((points, at) => points.slice(0, 1).map(([x, y]) => ({ x, y, text: game.objectives[at], kind: "objective" })));
    const places = labels.map(([[x, y], text]) => ({ x, y, text }));
    const others = [...places, ...areas ? [...this.sites.values()].map(({ x, y, name }) => ({ x, y, text: name })) : []];
    names.push(...others.filter(({ text }) => !game.objectives.includes(text)));
    this.labels = names.map(name => ({ ...name, element: add(this.names, "text", { class: `name ${name.kind ?? ""}` }, name.text) }));
  }

  /** Names keep their size on the screen, where they have room. A counter too small to read shows no figures. */
  rescale() {
    const scale = this.camera.scale;
    this.counters.classList.toggle("small", scale * this.size * COUNTER_TEXT / 20 < leastText());
    this.names.setAttribute("font-size", NAME_TEXT / scale);
    const tall = 1.2 * NAME_TEXT / scale;
    const clear = (game.map.areas ? .25 : .6) + tall / 2;
    const taken = [];
    for (const { x, y, text, kind, element } of this.labels) {
      const wide = .62 * NAME_TEXT * text.length / scale;
      const isFree = level => taken.every(other => Math.abs(other.x - x) > (other.wide + wide) / 2 || Math.abs(other.level - level) >= tall * .99);
      const levels = kind ? [0, 1, 2, 3].flatMap(row => [y - clear - row * tall, y + clear + row * tall]) : [y - clear];
      const level = levels.find(isFree);
      element.style.display = level === undefined ? "none" : "";
      if (level === undefined) continue;
      element.setAttribute("x", x);
      element.setAttribute("y", level);
      taken.push({ x, level, wide });
    }
    this.describe();
  }

  /** `position` is as history.js keeps it. */
  show(position) {
    this.position = position;
    [this.markers, this.rings].forEach(layer => layer.replaceChildren());
    game.kit.markings.forEach(({ held_by, marker }, bit) => {
      const sites = [...position.s].filter(([, [bits]]) => bits >> bit & 1).map(([site]) => this.sites.get(site)).filter(Boolean);
      const colour = marker ? rgb(marker.colour) : colourOf(sideOf(held_by));
      // An area is outlined, so that its terrain keeps the colour that the key shows.
      add(this.markers, "path", game.map.areas
        ? { d: sites.map(site => inset(site, marker ? .22 : .08)).join(""), fill: "none", stroke: colour, "stroke-width": .06 }
        : { d: sites.map(site => site.path).join(""), fill: colour, opacity: tintOpacity(marker) });
    });
    game.map.objectives.forEach((points, objective) => points.forEach(([cx, cy]) => {
      const ring = game.map.areas ? { cx, cy: cy - .75, r: .11 } : { cx, cy, r: .56 };
      drawRing(this.rings, ring, colourOf(position.o.get(objective)?.[0] ? 0 : 1));
    }));
    this.stacks = new Map();
    this.pieces.forEach(({ group }, piece) => {
      const site = position.p.get(piece)?.[0] ?? null;
      group.style.display = site === null ? "none" : "";
      const stack = this.stacks.get(site) ?? [];
      if (site !== null) this.stacks.set(site, game.kit.pieces[piece].symbol === "leader" ? [piece, ...stack] : [...stack, piece]);
    });
    for (const stack of this.stacks.values()) stack.forEach((piece, at) => this.place(piece, this.spot(position.p.get(piece)), at, stack.length));
    this.describe();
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
    drawn.strength.textContent = strength || game.kit.pieces[piece].symbol !== "leader" ? strength : "";
    drawn.state.textContent = game.kit.states.find((_, bit) => states >> bit & 1)?.[0] ?? "";
  }

  /** Marks a piece, or none, and draws the way that it has come through some stances. */
  follow(piece, stances) {
    this.trail.replaceChildren();
    this.pieces.forEach(({ group }, at) => group.classList.toggle("followed", at === piece));
    if (piece === null) return;
    this.counters.append(this.pieces[piece].group);
    const spots = stances.map(stance => this.spot(stance)).filter(Boolean);
    if (spots.length) drawTrail(this.trail, `M${[spots[0], ...spots].map(({ x, y }) => `${x} ${y}`).join(" ")}`);
  }

  /** Where an event takes place, if anywhere. */
  placeOf({ sites, points, from }) {
    const [x, y] = points.at(-1) ?? [];
    return (game.map.tape && points.length ? { x, y } : this.sites.get(sites.at(-1))) ?? this.spot(from[0]);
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
    if (corners.length) this.camera.view([west - margin, north - margin, east - west + 2 * margin, south - north + 2 * margin]);
  }

  /** The piece that is drawn at a spot on the screen, or null. */
  pieceAt({ x, y }) {
    const drawn = document.elementsFromPoint(x, y).map(element => element.closest("[data-piece]")).find(Boolean);
    return drawn ? +drawn.dataset.piece : null;
  }

  pieceInWords(piece) {
    const [site = null, strength, states] = this.position.p.get(piece) ?? [];
    const facts = [`${strength} (${game.kit.strength})`, ...game.kit.states.filter((_, bit) => states >> bit & 1).map(([, name]) => name)];
    return `${game.kit.pieces[piece].name}: ${site === null ? "not on the map" : facts.join(", ")}`;
  }

  /** Says what is under the pointer now: any counter, then its place, and then the others there. */
  describe() {
    $("hover").replaceChildren();
    if (!this.pointer || !this.position || !this.sites.size) return;
    const piece = this.pieceAt(this.pointer);
    const { x, y } = this.camera.under(this.pointer);
    const away = ([, site]) => distance(site, { x, y });
    const nearest = () => [...this.sites].reduce((best, other) => away(other) < away(best) ? other : best)[0];
    const index = piece === null ? nearest() : this.position.p.get(piece)[0];
    const others = (this.stacks.get(index) ?? []).filter(other => other !== piece);
    if (piece !== null) add($("hover"), "b", {}, this.pieceInWords(piece));
    const place = this.placeInWords(index, piece === null ? { x, y } : this.spot(this.position.p.get(piece)));
    add($("hover"), "span", {}, [place, ...others.map(other => this.pieceInWords(other))].join("\n"));
  }

  placeInWords(index, { x, y }) {
    const site = this.sites.get(index);
    const bits = this.position.s.get(index)?.[0] ?? 0;
    const markers = game.kit.markings.filter((_, bit) => bits >> bit & 1).map(markingName);
    const { tape, patches, areas } = game.map;
    const ground = patches.findLast(([, corners]) => encloses(corners, x, y))?.[0] ?? site.ground;
    const name = tape ? `${Math.round(x * tape[0])}, ${Math.round(-y * tape[0])} ${tape[1]}` : site.name;
    const facts = [groundName(game.map.grounds[ground]), areas || tape || game.map.sites.every(([, , , , height]) => !height) ? "" : `${site.height} m`, site.marks, ...markers];
    return `${name}: ${facts.filter(Boolean).join(", ")}`;
  }
}

/** Whether a point is in a polygon: a ray from it then crosses an odd number of sides. */
function encloses(corners, x, y) {
  const crosses = ([fromX, fromY], at) => {
    const [toX, toY] = corners.at(at - 1);
    return fromY > y !== toY > y && x < fromX + (toX - fromX) * (y - fromY) / (toY - fromY);
  };
  return corners.filter(crosses).length % 2 === 1;
}

