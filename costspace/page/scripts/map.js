// The drawing of the map: its zoom, its markers, and which group's regions show.
// A "point" is on the map before any zoom, and a "spot" is where that point is drawn now.

const MOST_ZOOM = 64;

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

class ScenarioMap {
  constructor(svg, axes) {
    this.svg = svg;
    this.axes = axes;
    this.outline = svg.querySelector("#outline");
    this.layers = [...svg.querySelectorAll(".layer")];
    this.layer = this.layers[0];
    this.held = null;
    const copyOfCorners = (polygon) => Array.from(polygon.points, ({ x, y }) => ({ x, y }));
    this.corners = new Map([...svg.querySelectorAll("polygon")].map((polygon) => [polygon, copyOfCorners(polygon)]));
    this.limits = this.outline.getBBox();
    this.resetZoom();
  }

  /** The two-cost map is a bar, which zooms only along its length. */
  get verticalZoom() {
    return this.axes.hasNoCall ? this.zoom : 1;
  }

  spotOf({ x, y }) {
    return { x: (x - this.left) * this.zoom, y: (y - this.top) * this.verticalZoom };
  }

  pointAt({ x, y }) {
    return { x: this.left + x / this.zoom, y: this.top + y / this.verticalZoom };
  }

  /** A spot on the frame's edge is in view, though rounding may have moved it a little outside. */
  isInView({ x, y }) {
    return x >= -0.5 && y >= -0.5 && x <= this.axes.width + 0.5 && y <= this.axes.height + 0.5;
  }

  spotOfEvent({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
  }

  costTextsAt(spot) {
    return this.axes.costTextsAt(this.pointAt(spot), 1 / this.zoom);
  }

  zoomTo(zoom, centre) {
    const { width, height } = this.axes;
    this.zoom = clamp(zoom, 1, MOST_ZOOM);
    const [shownWidth, shownHeight] = [width / this.zoom, height / this.verticalZoom];
    this.left = clamp(centre.x - shownWidth / 2, 0, width - shownWidth);
    this.top = clamp(centre.y - shownHeight / 2, 0, height - shownHeight);
    this.draw();
  }

  /** Zoom by a factor towards the held costs, or else towards the middle of what shows. */
  zoomBy(factor) {
    this.zoomTo(this.zoom * factor, this.held ?? this.pointAt({ x: this.axes.width / 2, y: this.axes.height / 2 }));
  }

  /** Show the scenarios within the limits, as large as they fit. */
  resetZoom() {
    const { x, y, width, height } = this.limits;
    const zoom = Math.min(this.axes.width / width, this.axes.height / height);
    this.zoomTo(zoom, { x: x + width / 2, y: y + height / 2 });
  }

  showLayer(index) {
    this.layer = this.layers[index];
    for (const layer of this.layers) layer.toggleAttribute("hidden", layer !== this.layer);
    this.draw();
  }

  /** Mark the held costs and keep them in view. Null takes the mark away. */
  hold(costs) {
    this.held = costs && this.axes.pointOf(costs);
    if (this.held && !this.isInView(this.spotOf(this.held))) this.zoomBy(1);
    this.placeMarker("#marker", this.held);
  }

  preview(costs) {
    this.placeMarker("#preview-marker", costs && this.axes.pointOf(costs));
  }

  placeMarker(selector, point) {
    const marker = this.svg.querySelector(selector);
    const spot = point && this.spotOf(point);
    marker.toggleAttribute("hidden", !spot || !this.isInView(spot));
    if (spot) {
      marker.setAttribute("cx", spot.x);
      marker.setAttribute("cy", spot.y);
    }
  }

  drawTicks(axis) {
    const ticks = [...this.svg.querySelectorAll(`.${axis}-tick`)];
    const spots = ticks.map(({ dataset }) => ({ x: dataset.part * this.axes.width, y: (1 - dataset.part) * this.axes.height }));
    const texts = tickTexts(spots.map((spot) => this.axes.valuesAt(this.pointAt(spot))[axis]));
    ticks.forEach((tick, index) => (tick.textContent = texts[index]));
  }

  /** The corners are moved, and not the whole drawing scaled, so that lines, stripes and text keep their size. */
  draw() {
    for (const polygon of [this.outline, ...this.layer.children]) {
      const spots = this.corners.get(polygon).map((corner) => this.spotOf(corner));
      polygon.setAttribute("points", spots.map(({ x, y }) => `${x},${y}`).join(" "));
    }
    this.drawTicks("x");
    this.drawTicks("y");
    drawLabels(this.svg.querySelector("#labels"), [...this.layer.querySelectorAll(".region")], this.axes, this.outline);
    this.placeMarker("#marker", this.held);
  }
}
