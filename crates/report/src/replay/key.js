// The key to the map: every counter, colour, tint and line that this game draws.

const GESTURES = {
  move: ["Move", { d: "M-.4 0h.8M.15-.2L.4 0L.15.2", "stroke-width": .1 }],
  attack: ["Attack", { d: "M-.4 0h.8M.15-.2L.4 0L.15.2", "stroke-width": .16 }],
  fire: ["Fire", { d: "M-.45 0h.9", "stroke-width": .1, "stroke-dasharray": ".14 .16" }],
  barrage: ["Shells", { d: "M0-.45L.1-.15L.42-.2L.2.05L.3.4L0 .2L-.3.4L-.2.05L-.42-.2L-.1-.15z", stroke: SHELL, fill: `${SHELL}44`, "stroke-width": .05 }],
  sweep: ["Ground swept by fire", { d: "M-.4 0L.4-.35v.7z", fill: `${INK}44`, "stroke-width": .04 }],
};

function drawKey(parent, board, events) {
  let row;
  const heading = text => { row = add(parent, "p"); add(row, "b", {}, text); };
  const item = (text, draw, viewBox = "-.5 -.5 1 1") => {
    const span = add(row, "span");
    draw?.(add(span, "svg", { viewBox }));
    span.append(text);
  };
  const square = look => swatch => add(swatch, "rect", { x: -.44, y: -.44, width: .88, height: .88, ...look });
  const sites = [...board.sites.values()];

  heading("Counters");
  game.sides.forEach(side => item(side.name, square({ fill: side.colour })));
  for (const symbol of new Set(game.kit.pieces.map(piece => piece.symbol))) {
    item(inWords(symbol), swatch => counter(swatch, symbol, "#6b727d"), "-10 -10 20 20");
  }
  item(`Number: ${game.kit.strength}`);
  game.kit.states.forEach(([letter, name]) => item(`${letter}: ${name}`));
  item("Zoom in to read them.");

  heading("Ground");
  const used = [...sites.map(site => site.ground), ...game.map.patches.map(([ground]) => ground)];
  for (const ground of new Set(used.map(ground => game.map.grounds[ground]))) {
    item(groundName(ground), square({ fill: rgb(ground.colour), stroke: "#0003", "stroke-width": .03 }));
  }
  if (sites.some(site => site.height !== sites[0].height)) item("Darker ground is lower.");
  for (const kind of new Set(game.map.lines.map(([kind]) => kind))) item(inWords(kind), swatch => drawLine(swatch, kind, "M-.5 0h1", 1.4));

  heading("Marks");
  if (game.map.objectives.length) item("Objective, in its holder's colour", swatch => drawRing(swatch, { r: .3 }, colourOf(0)));
  for (const marking of game.kit.markings) {
    const colour = marking.marker ? rgb(marking.marker.colour) : colourOf(sideOf(marking.held_by));
    const look = game.map.areas ? { fill: "none", stroke: colour, "stroke-width": .12 } : { fill: colour, opacity: tintOpacity(marking.marker) };
    item(markingName(marking), square(look));
  }
  const made = new Set(events.map(event => event.gesture));
  for (const [, [name, look]] of Object.entries(GESTURES).filter(([gesture]) => made.has(gesture))) {
    item(name, swatch => add(swatch, "path", { fill: "none", stroke: INK, ...look }));
  }
  item("Where this step happens", square({ fill: "none", stroke: INK, "stroke-width": .06 }));
  item("What it fires at", square({ fill: "none", stroke: SHELL, "stroke-width": .06 }));
  item("The path of the counter that you follow", swatch => drawTrail(swatch, "M-.4 0h.8"));
  item("What happened earlier in the turn is faint.");
}

