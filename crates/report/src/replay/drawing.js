// What every part of a replay draws with. All text goes in as text.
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
  skirmishers: "M-2-8q7 4 0 8zM-6-4h12M4-6l2 2l-2 2",
  cavalry: "M-7-8h14v8h-14zM7-8L-7 0",
  chariots: "M-6-4a4 4 0 1 0 8 0a4 4 0 1 0-8 0M-2-8v8M-6-4h13",
  elephants: "M-6 0v-5q0-3 4-3h4q4 0 4 4v4M2 0v-3h-5v3",
};
/** In pixels: the smallest figures on a counter that can be read on a phone, or at a desk. */
const leastText = () => innerWidth <= 760 ? 11 : 7;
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
  section: [["#23262b44", .03]],
  rampart: [["#5a3a1a", .13]],
};

function counter(parent, symbol, colour) {
  const group = add(parent, "g");
  add(group, "rect", { x: -10, y: -10, width: 20, height: 20, rx: 2, fill: colour, stroke: "#fff" });
  add(group, "path", { d: SYMBOLS[symbol], fill: "none", stroke: "#fff", "stroke-width": 1.2 });
  return group;
}

/** As in `3 (0740)`. */
function turnName(turn) {
  const label = game.turns[turn];
  return label && label !== `${turn}` ? `${turn} (${label})` : `${turn}`;
}

function drawLine(parent, kind, d, scale = 1, opacity = 1) {
  for (const [stroke, width] of STROKES[kind]) add(parent, "path", { class: "line", d, stroke, "stroke-width": width * scale, opacity });
}

function drawRing(parent, ring, holder) {
  add(parent, "circle", { ...ring, fill: "none", stroke: "#ffd21f", "stroke-width": .2 * Math.sqrt(ring.r) + .04 });
  add(parent, "circle", { ...ring, fill: game.map.areas ? holder : "none", stroke: holder, "stroke-width": .06 });
}

function drawTrail(parent, d) {
  const scale = game.map.areas ? .5 : 1;
  for (const [stroke, width] of [[INK, .2], ["#5cf2ff", .11]]) add(parent, "path", { class: "line", d, stroke, "stroke-width": width * scale });
}

const inWords = id => id.charAt(0).toUpperCase() + id.slice(1).replaceAll("_", " ");
const groundName = ground => inWords(ground.name);
const markingName = ({ held_by, marker }) => marker ? inWords(marker.name) : `Held by the ${game.sides[sideOf(held_by)].name} side`;
const tintOpacity = marker => marker ? .45 : .3;

