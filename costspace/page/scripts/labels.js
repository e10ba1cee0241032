// The names on the map: inside a region where there is room, and else nearby, at the end of a line.

const MOST_LABELS = 80;
const MOST_NEARBY_NAMES = 14;
const LONGEST_NAME = 22;
const SCAN_LINES = 21;
const DISTANCES = [18, 30, 44, 64, 90, 120, 160];
const DIRECTIONS = 16;
const RIGHT_MARGIN = 24;
const DOT = { width: 0, height: 4 };

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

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
  const across = first.left < second.right && second.left < first.right;
  return across && first.top < second.bottom && second.top < first.bottom;
}

function nearestIn(box, { x, y }) {
  return { x: clamp(x, box.left, box.right), y: clamp(y, box.top, box.bottom) };
}

/** Stand in for a line with small boxes along it. */
function dotsAlong(start, end) {
  const count = Math.ceil(Math.hypot(end.x - start.x, end.y - start.y) / 10);
  return Array.from({ length: count }, (_, step) => {
    const part = step / count;
    return boxAround({ x: start.x + part * (end.x - start.x), y: start.y + part * (end.y - start.y) }, DOT);
  });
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
    Object.assign(this, { group, frame, outline, taken: [], texts: [] });
  }

  isFree(box) {
    const { width, height } = this.frame;
    const isInFrame = box.left >= 0 && box.top >= 0 && box.right <= width + RIGHT_MARGIN && box.bottom <= height;
    return isInFrame && !this.taken.some((other) => overlap(box, other));
  }

  isOnText(box) {
    return this.texts.some((text) => overlap(box, text));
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
    label.setAttribute("transform", `translate(${place.x} ${place.y}) rotate(${place.turn ?? 0})`);
    this.taken.push(place);
    this.texts.push(place);
    return place;
  }

  /** A name runs upwards in a region that is tall and narrow. */
  writeInside(text, { region, anchor }) {
    const fits = (box) => this.isFree(box) && cornersOf(box).every((corner) => region.isPointInFill(corner));
    return this.write(text, ({ width, height }) => {
      const level = boxAround(anchor, { width, height });
      const upwards = { ...boxAround(anchor, { width: height, height: width }), turn: -90 };
      return (width > 2 * height ? [level, upwards] : [level]).find(fits);
    });
  }

  /** A number may overhang a small region, where it is still clearer than at the end of a line. */
  writeNumberOn({ region, anchor, number }) {
    const hasRoom = cornersOf(boxAround(anchor, DOT)).every((corner) => region.isPointInFill(corner));
    return this.write(number, ({ width, height }) => {
      const box = boxAround(anchor, { width: width - 2, height: height - 4 });
      return hasRoom && this.isFree(box) ? box : null;
    });
  }

  /** Blank paper is preferred, since a name on another region could be taken for that region's. */
  writeNearby(text, { anchor }) {
    const isOnBlank = (box) => {
      const points = [new DOMPoint(box.x, box.y), ...cornersOf(box)];
      return !points.some((point) => this.outline.isPointInFill(point));
    };
    const hasClearLine = (box) => dotsAlong(anchor, nearestIn(box, anchor)).every((dot) => !this.isOnText(dot));
    const place = this.write(text, (size) => {
      const free = placesAround(anchor, size).filter((box) => this.isFree(box));
      const clear = free.filter(hasClearLine);
      return clear.find(isOnBlank) ?? clear[0] ?? free[0];
    });
    if (!place) return null;
    const end = nearestIn(place, anchor);
    this.taken.push(...dotsAlong(anchor, end));
    this.group.prepend(addShape(this.group, "line", { x1: anchor.x, y1: anchor.y, x2: end.x, y2: end.y }));
    addShape(this.group, "circle", { cx: anchor.x, cy: anchor.y, r: 2.2 });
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
  if (!hasRoomForNames) waiting = waiting.filter((one) => !labels.writeNumberOn(one));
  // No label may hide the point at which another's line starts.
  labels.taken.push(...waiting.map(({ anchor }) => boxAround(anchor, DOT)));
  if (hasRoomForNames) waiting = waiting.filter((one) => !labels.writeNearby(shortName(one), one));
  for (const one of waiting) labels.writeNearby(one.number, one);
}
