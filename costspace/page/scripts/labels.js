// The names on the map: inside a region where there is room, and else nearby, at the end of a line.

const MOST_LABELS = 80;
const MOST_NEARBY_NAMES = 14;
const LONGEST_NAME = 22;
const SCAN_LINES = 21;
const DISTANCES = [14, 28, 44, 64, 90, 120, 160];
const DIRECTIONS = 16;

function addShape(parent, kind, attributes) {
  const shape = document.createElementNS(parent.namespaceURI, kind);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  return parent.appendChild(shape);
}

/** Find where a level line runs inside both a polygon and the frame. */
function spanAt(corners, y, frame) {
  const crossings = corners.flatMap((start, index) => {
    const end = corners[(index + 1) % corners.length];
    if (start.y <= y === end.y <= y) return [];
    return [start.x + ((y - start.y) / (end.y - start.y)) * (end.x - start.x)];
  });
  const [left, right] = crossings.sort((first, second) => first - second);
  const [from, to] = [Math.max(left, 0), Math.min(right, frame.width)];
  return { x: (from + to) / 2, y, length: to - from };
}

/** Find a point in the middle of what shows of a region, or return null if nothing shows. */
function anchorOf(region, frame) {
  const corners = Array.from(region.points);
  const box = region.getBBox();
  const [top, bottom] = [Math.max(box.y, 0), Math.min(box.y + box.height, frame.height)];
  if (top > bottom) return null;
  const levels = Array.from({ length: SCAN_LINES }, (_, line) => top + ((line + 0.5) / SCAN_LINES) * (bottom - top));
  const spans = levels.map((y) => spanAt(corners, y, frame)).filter(({ length }) => length >= 0);
  let toHalfway = spans.reduce((sum, { length }) => sum + length, 0) / 2;
  for (const span of spans) {
    toHalfway -= span.length;
    if (toHalfway <= 0) return span;
  }
  // A region that is too thin for any line to cross is still named, if it is in view.
  return box.height === 0 && box.x >= 0 && box.x <= frame.width ? { x: box.x, y: box.y } : null;
}

function boxAround({ x, y }, { width, height }) {
  return { x, y, left: x - width / 2 - 2, right: x + width / 2 + 2, top: y - height / 2, bottom: y + height / 2 };
}

function cornersOf({ left, right, top, bottom }) {
  return [left, right].flatMap((x) => [new DOMPoint(x, top), new DOMPoint(x, bottom)]);
}

function overlap(first, second) {
  return first.left < second.right && second.left < first.right && first.top < second.bottom && second.top < first.bottom;
}

/** List the places round an anchor for a label of some size, nearest first. */
function placesAround(anchor, size) {
  return DISTANCES.flatMap((distance) =>
    Array.from({ length: DIRECTIONS }, (_, step) => {
      const angle = (2 * Math.PI * step) / DIRECTIONS;
      const x = anchor.x + Math.cos(angle) * (distance + size.width / 2);
      return boxAround({ x, y: anchor.y - Math.sin(angle) * (distance + size.height / 2) }, size);
    }),
  );
}

/** The labels of one drawing of the map. Larger regions are placed first. */
class Labels {
  constructor(group, frame, outline) {
    Object.assign(this, { group, frame, outline, taken: [] });
  }

  isFree(box) {
    const isInFrame = box.left >= 0 && box.top >= 0 && box.right <= this.frame.width && box.bottom <= this.frame.height;
    return isInFrame && !this.taken.some((other) => overlap(box, other));
  }

  /** Write a text at the place that `choose` finds for its size. Return that place, if there is one. */
  write(text, choose) {
    const label = addShape(this.group, "text", {});
    label.textContent = text;
    const place = choose(label.getBBox());
    if (!place) {
      label.remove();
      return null;
    }
    label.setAttribute("x", place.x);
    label.setAttribute("y", place.y);
    this.taken.push(place);
    return place;
  }

  writeInside(text, { region, anchor }) {
    return this.write(text, (size) => {
      const box = boxAround(anchor, size);
      return this.isFree(box) && cornersOf(box).every((corner) => region.isPointInFill(corner)) ? box : null;
    });
  }

  /** Blank paper is preferred, since a name on another region could be taken for that region's. */
  writeNearby(text, { anchor }) {
    const isOnBlank = (box) => !cornersOf(box).some((corner) => this.outline.isPointInFill(corner));
    const place = this.write(text, (size) => {
      const free = placesAround(anchor, size).filter((box) => this.isFree(box));
      return free.find(isOnBlank) ?? free[0];
    });
    if (!place) return null;
    const x2 = Math.min(Math.max(anchor.x, place.left), place.right);
    const y2 = Math.min(Math.max(anchor.y, place.top), place.bottom);
    this.group.prepend(addShape(this.group, "line", { x1: anchor.x, y1: anchor.y, x2, y2 }));
    addShape(this.group, "circle", { cx: anchor.x, cy: anchor.y, r: 1.8 });
    return place;
  }
}

function shortName({ region, number }) {
  const letters = Array.from(region.dataset.name);
  if (letters.length <= LONGEST_NAME) return region.dataset.name;
  return `${number}: ${letters.slice(0, LONGEST_NAME - 6).join("")}…`;
}

/** Name each region in view. A name that is cut short, or that has no room, goes by its number in the key. */
function drawLabels(group, regions, frame, outline) {
  group.replaceChildren();
  const labels = new Labels(group, frame, outline);
  const inView = regions
    .map((region, index) => ({ region, number: String(index + 1), anchor: anchorOf(region, frame) }))
    .filter(({ anchor }) => anchor)
    .slice(0, MOST_LABELS);
  let waiting = inView.filter((one) => !labels.writeInside(one.region.dataset.name, one));
  waiting = waiting.filter((one) => !labels.writeInside(shortName(one), one));
  const hasRoomForNames = waiting.length <= MOST_NEARBY_NAMES;
  if (!hasRoomForNames) waiting = waiting.filter((one) => !labels.writeInside(one.number, one));
  // No label may hide the point at which another's line starts.
  labels.taken.push(...waiting.map(({ anchor }) => boxAround(anchor, { width: 2, height: 6 })));
  if (hasRoomForNames) waiting = waiting.filter((one) => !labels.writeNearby(shortName(one), one));
  for (const one of waiting) labels.writeNearby(one.number, one);
}
