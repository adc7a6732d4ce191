// Which part of the map is in view, and the mouse and fingers that move it.

/** A press that moves fewer pixels than this is a tap. */
const SLOP = 6;

class Camera {
  /** `on.view` hears each move, `on.point` where the pointer is, or null, and `on.tap` each tap or click. */
  constructor(map, on) {
    this.map = map;
    this.on = on;
    this.presses = new Map();
    map.addEventListener("wheel", event => {
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2, this.under(spotOf(event)));
    }, { passive: false });
    map.addEventListener("pointerdown", event => this.press(event));
    addEventListener("pointermove", event => this.move(event));
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, event => this.release(event));
    // A finger leaves as it lifts, and what it tapped stays named.
    map.addEventListener("pointerleave", event => event.pointerType === "touch" || on.point(null));
    new ResizeObserver(() => this.box && on.view()).observe(map.parentElement);
  }

  /** The pixels in one unit of the map. */
  get scale() { return this.map.getScreenCTM()?.a || 1; }

  /** The point of the map under a spot on the screen. */
  under({ x, y }) { return new DOMPoint(x, y).matrixTransform(this.map.getScreenCTM().inverse()); }

  view(box) {
    this.box = box;
    this.map.setAttribute("viewBox", box.join(" "));
    this.on.view();
  }

  /** By a factor, keeping a point where it is. */
  zoom(factor, about) {
    if (!this.box) return;
    const [x, y, width, height] = this.box;
    const scale = Math.min(Math.max(1 / factor, Math.min(2 / width, 1)), 600 / width);
    const fixed = about ?? { x: x + width / 2, y: y + height / 2 };
    this.view([fixed.x - (fixed.x - x) * scale, fixed.y - (fixed.y - y) * scale, width * scale, height * scale]);
  }

  /** Puts a point in the middle, unless it is well in view already. */
  keepInView(point) {
    if (!this.box || !point) return;
    const [x, y, width, height] = this.box;
    const frame = this.map.getBoundingClientRect();
    const isOff = (away, pixels) => Math.abs(away) * this.scale > .47 * pixels;
    if (isOff(point.x - x - width / 2, frame.width) || isOff(point.y - y - height / 2, frame.height)) {
      this.view([point.x - width / 2, point.y - height / 2, width, height]);
    }
  }

  press(event) {
    if (event.button) return;
    this.tap = this.presses.size ? null : spotOf(event);
    this.presses.set(event.pointerId, spotOf(event));
  }

  /** The middle of the fingers that are down, and how far they are from it. */
  grip() {
    const spots = [...this.presses.values()];
    const mean = of => spots.reduce((sum, spot) => sum + of(spot), 0) / spots.length;
    const middle = { x: mean(spot => spot.x), y: mean(spot => spot.y) };
    return { middle, spread: mean(spot => distance(spot, middle)) };
  }

  move(event) {
    const spot = spotOf(event);
    if (!this.presses.has(event.pointerId)) return this.map.contains(event.target) && this.on.point(spot);
    if (!this.box || this.tap && distance(spot, this.tap) < SLOP) return;
    this.tap = null;
    const before = this.grip();
    this.presses.set(event.pointerId, spot);
    const after = this.grip();
    const [x, y, ...size] = this.box;
    this.view([x + (before.middle.x - after.middle.x) / this.scale, y + (before.middle.y - after.middle.y) / this.scale, ...size]);
    if (before.spread && after.spread) this.zoom(after.spread / before.spread, this.under(after.middle));
  }

  release(event) {
    if (!this.presses.delete(event.pointerId) || !this.tap || event.type !== "pointerup") return;
    this.on.point(this.tap);
    this.on.tap(this.tap);
  }
}

function spotOf(event) { return { x: event.clientX, y: event.clientY }; }
function distance(a, b) { return Math.hypot(a.x - b.x, a.y - b.y); }

