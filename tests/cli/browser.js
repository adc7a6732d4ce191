// What the scripts that probe a page share.
const one = selector => document.querySelector(selector);
const all = selector => [...document.querySelectorAll(selector)];
const wait = milliseconds => new Promise(done => setTimeout(done, milliseconds));
const isShown = element => element.checkVisibility() && element.getBoundingClientRect().width > 0;

function report(probe) {
  probe().catch(error => { errors.push(error.stack); }).then(found => parent.postMessage({ ...found, errors }, "*"));
}

function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Sends a pointer's event to whatever is at a spot. */
function point(type, { x, y }, pointerType = "mouse", pointerId = 1) {
  const target = document.elementFromPoint(x, y) ?? document.body;
  target.dispatchEvent(new PointerEvent(type, { clientX: x, clientY: y, pointerType, pointerId, bubbles: true }));
}

/** The counters that can be seen at their own middles, each with that spot and its name. */
function countersInView() {
  const spots = all("#counters > g").filter(isShown).map(counter => ({ counter, ...middleOf(counter.querySelector("rect")) }));
  const clear = spots.filter(({ counter, x, y }) => counter.contains(document.elementFromPoint(x, y)));
  return clear.map(spot => ({ ...spot, name: game.kit.pieces[spot.counter.dataset.piece].name }));
}

/** Each stretch of text that can be seen, with its size on the screen and whether it runs off a side. */
function texts() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const found = [];
  while (walker.nextNode()) {
    const element = walker.currentNode.parentElement;
    const text = walker.currentNode.textContent.trim();
    if (!text || !isShown(element)) continue;
    const size = parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
    const { left, right } = element.getBoundingClientRect();
    const frame = element.closest("figure svg")?.getBoundingClientRect() ?? { left: 0, right: innerWidth };
    const isCut = !element.closest("#map") && (left < frame.left - 2 || right > frame.right + 2);
    found.push({ text, size, isCut, isCode: Boolean(element.closest("code, pre")) });
  }
  return found;
}

/** What keeps a page from reading on its screen, and without a manual. */
function flaws() {
  all("details").forEach(details => { details.open = true; });
  const headings = all("[data-is]").map(cell => ({ text: cell.dataset.is }));
  const seen = [...texts(), ...headings];
  const some = is => seen.filter(is).map(({ text }) => text).slice(0, 5);
  return {
    texts: seen.length,
    small: some(({ size }) => size < 10.95),
    cut: some(({ isCut }) => isCut),
    raw: some(({ text, isCode }) => !isCode && /`|[a-z]_[a-z]|\barms?\b/i.test(text.replace(/small arms/gi, ""))),
    overflow: document.documentElement.scrollWidth - innerWidth,
  };
}
