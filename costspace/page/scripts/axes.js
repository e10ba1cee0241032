// Where costs lie on the map before any zoom, and which costs lie at a point. Floats here decide no ranking.

function positionOn({ low, high, is_logarithmic }, value) {
  return is_logarithmic ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
}

function valueOn({ low, high, is_logarithmic }, position) {
  return is_logarithmic ? low * (high / low) ** position : low + position * (high - low);
}

class Axes {
  constructor({ axes, width, height, unit }, hasNoCall) {
    Object.assign(this, axes, { width, height, hasNoCall, unit: toFloat(parseFraction(unit)) });
  }

  valuesAt({ x, y }) {
    return { x: valueOn(this.x, x / this.width), y: valueOn(this.y, 1 - y / this.height) };
  }

  /** Find the point of some exact costs that are within the limits. */
  pointOf(costs) {
    const scale = this.ofRatios ? costs[2] : costs.reduce(add);
    const [miss, alarm] = costs.map((cost) => toFloat(divide(cost, scale)));
    if (!this.hasNoCall) return { x: this.width * positionOn(this.x, alarm), y: this.height * 0.85 };
    return { x: this.width * positionOn(this.x, miss), y: this.height * (1 - positionOn(this.y, alarm)) };
  }

  floatCostsAt(point) {
    const { x, y } = this.valuesAt(point);
    if (!this.hasNoCall) return [1 - x, x];
    return this.ofRatios ? [x * this.unit, y * this.unit, this.unit] : [x, y, 1 - x - y];
  }

  /**
   * Write the costs at a point with the fewest digits that keep them within `tolerance` of it, or return null if
   * no scenario is there. The ranking is then exact for the costs as they are written.
   */
  costTextsAt(point, tolerance) {
    const costs = this.floatCostsAt(point);
    if (!costs.every((cost) => cost >= 0 && Number.isFinite(cost))) return null;
    let texts;
    for (let digits = 2; digits <= 15; digits++) {
      texts = costs.map((cost) => String(Number(cost.toPrecision(digits))));
      const rounded = this.pointOf(texts.map(parseCost));
      const down = this.hasNoCall ? rounded.y - point.y : 0;
      if (Math.hypot(rounded.x - point.x, down) <= tolerance) break;
    }
    return texts;
  }
}

/** Choose a few round values between two ends of an axis. */
function roundValues(low, high, isLogarithmic) {
  const tidy = (value) => Number(value.toPrecision(14));
  const isBetween = (value) => value >= tidy(low) && value <= tidy(high);
  const series = (length, valueAt) => Array.from({ length }, (_, index) => tidy(valueAt(index)));
  if (isLogarithmic && high >= 10 * low) {
    const first = Math.floor(Math.log10(low));
    const powers = series(Math.ceil(Math.log10(high)) - first + 1, (index) => 10 ** (first + index));
    const factors = high > 100 * low ? [1] : [1, 2, 5];
    const values = powers.flatMap((power) => factors.map((factor) => tidy(factor * power))).filter(isBetween);
    return values.filter((_, index) => index % Math.ceil(values.length / 7) === 0);
  }
  const power = 10 ** Math.floor(Math.log10((high - low) / 5));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((size) => tidy((high - low) / size) <= 5);
  return series(7, (index) => (Math.floor(low / step) + index) * step).filter(isBetween);
}
