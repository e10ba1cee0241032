// The drawing of the map: its zoom, its markers, and which group's regions show.
// A "point" is on the map before any zoom, and a "spot" is where that point is drawn now.

const MOST_ZOOM = 64;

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

  drawTicks() {
    const { x: across, y: up, width, height, hasNoCall } = this.axes;
    const group = this.svg.querySelector("#ticks");
    const low = this.axes.valuesAt(this.pointAt({ x: 0, y: height }));
    const high = this.axes.valuesAt(this.pointAt({ x: width, y: 0 }));
    group.replaceChildren();
    for (const value of roundValues(low.x, high.x, across.is_logarithmic)) {
      const { x } = this.spotOf({ x: width * positionOn(across, value), y: 0 });
      addShape(group, "line", { x1: x, x2: x, y1: height, y2: height + 4 });
      addShape(group, "text", { class: "x-tick", x, y: height + 15 }).textContent = value;
    }
    if (!hasNoCall) return;
    for (const value of roundValues(low.y, high.y, up.is_logarithmic)) {
      const { y } = this.spotOf({ x: 0, y: height * (1 - positionOn(up, value)) });
      addShape(group, "line", { x1: -4, x2: 0, y1: y, y2: y });
      addShape(group, "text", { class: "y-tick", x: -7, y }).textContent = value;
    }
  }

  /** The corners are moved, and not the whole drawing scaled, so that lines, stripes and text keep their size. */
  draw() {
    for (const polygon of [this.outline, ...this.layer.children]) {
      const spots = this.corners.get(polygon).map((corner) => this.spotOf(corner));
      polygon.setAttribute("points", spots.map(({ x, y }) => `${x},${y}`).join(" "));
    }
    this.drawTicks();
    const regions = [...this.layer.querySelectorAll(".region")];
    drawLabels(this.svg.querySelector("#labels"), regions, this.axes, this.outline);
    this.placeMarker("#marker", this.held);
  }
}
