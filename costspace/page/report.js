"use strict";
// A number is a pair of BigInts [p, q] with q > 0. Floats only place things on the map.
const MOST_ROWS = 15;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const fields = [...document.querySelectorAll("#costs input")];
const hasNoCall = fields.length === 3;
const [width, height] = data.size;

const ratio = (text) => [...text.split("/"), "1"].slice(0, 2).map(BigInt);
const add = ([p, q], [r, s]) => [p * s + r * q, q * s];
const compare = ([p, q], [r, s]) => Number(p * s > r * q) - Number(p * s < r * q);
const dot = (weights, costs) => costs.map(([p, q], i) => [p * weights[i][0], q * weights[i][1]]).reduce(add);
const predictors = data.predictors.map(([name, weights, flaw]) => ({ name, weights: weights.map(ratio), flaw }));
const constraints = data.constraints.map((constraint) => constraint.map(ratio));

function parse(text) {
  const match = /^(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,3}))?$/i.exec(text.trim());
  if (!match) return null;
  const [, whole, decimals = "", exponent = "0"] = match;
  const power = BigInt(exponent) - BigInt(decimals.length);
  const digits = BigInt(whole + decimals);
  return power < 0n ? [digits, 10n ** -power] : [digits * 10n ** power, 1n];
}

// Five significant digits, rounded once from the exact value.
function shown([p, q]) {
  if (p === 0n) return "0";
  let exponent = String(p).length - String(q).length + 1;
  for (; ; exponent--) {
    const shift = BigInt(4 - exponent);
    const [top, bottom] = shift < 0n ? [p, q * 10n ** -shift] : [p * 10n ** shift, q];
    if (top < 10000n * bottom) continue;
    const digits = String((2n * top + bottom) / (2n * bottom));
    const text = `${digits[0]}.${digits.slice(1, 5)}e${exponent + digits.length - 5}`;
    return Math.abs(exponent) < 5 ? Number(text).toPrecision(5) : text;
  }
}

function placeMarker(costs, total) {
  const [first, second] = costs.map(([p, q]) => Number((10000n * p * total[1]) / (q * total[0])) / 10000);
  byId("marker").setAttribute("cx", width * (hasNoCall ? first : second));
  byId("marker").setAttribute("cy", height * (hasNoCall ? 1 - second : 0.85));
  byId("marker").setAttribute("visibility", "visible");
}

function update() {
  const rows = byId("ranking").tBodies[0];
  const costs = fields.map((field) => parse(field.value));
  fields.forEach((field, i) => field.setAttribute("aria-invalid", !costs[i]));
  rows.replaceChildren();
  const total = costs.every(Boolean) && costs.reduce(add);
  if (!total || total[0] === 0n) {
    byId("marker").setAttribute("visibility", "hidden");
    byId("verdict").textContent = total ? "At least one cost must be above 0." : "Each cost must be a number, 0 or more, such as 2.5.";
    return;
  }
  placeMarker(costs, total);
  const ranked = predictors.map(({ name, weights, flaw }) => ({ name, flaw, cost: dot(weights, costs) }));
  ranked.sort((a, b) => compare(a.cost, b.cost));
  const winners = ranked.filter(({ cost }) => compare(cost, ranked[0].cost) === 0).map(({ name }) => name);
  const names = winners.slice(0, MOST_ROWS).join(" = ") + (winners.length > MOST_ROWS ? " and others" : "");
  const outside = constraints.some((constraint) => dot(constraint, costs)[0] < 0n) ? " (these costs are outside the constraints)" : "";
  const flawed = ranked.slice(0, Math.min(winners.length, MOST_ROWS)).filter(({ flaw }) => flaw);
  const cautions = flawed.map(({ name, flaw }) => `. Caution: ${name} ${flaw}`).join("");
  byId("verdict").textContent = `Cheapest: ${names}${outside}${cautions}`;
  ranked.slice(0, MOST_ROWS).forEach(({ name, cost }, place) => {
    const row = rows.insertRow();
    row.classList.toggle("cheapest", place < winners.length);
    row.insertCell().textContent = name;
    row.insertCell().textContent = shown(cost);
  });
  if (ranked.length > MOST_ROWS) rows.insertRow().insertCell().textContent = `and ${ranked.length - MOST_ROWS} more`;
}

// The point is rounded to thousandths and typed in, so the ranking is exact for the costs that show.
function point(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(byId("map").getScreenCTM().inverse());
  const [across, up] = [Math.round((1000 * x) / width), Math.round(1000 - (1000 * y) / height)];
  const costs = hasNoCall ? [across, up, 1000 - across - up] : [1000 - across, across];
  if (Math.min(...costs, up, 1000 - up) < 0) return;
  fields.forEach((field, i) => (field.value = costs[i] / 1000));
  update();
}

function fits(label) {
  const { x, y, width, height } = label.getBBox();
  const corners = [x, x + width].flatMap((across) => [y, y + height].map((down) => new DOMPoint(across, down)));
  return corners.every((corner) => label.previousSibling.isPointInFill(corner));
}

[...document.querySelectorAll(".region text")].filter((label) => !fits(label)).forEach((label) => label.remove());
byId("certificate").href = URL.createObjectURL(new Blob([data.certificate], { type: "application/json" }));
byId("map").addEventListener("pointermove", point);
byId("map").addEventListener("pointerdown", point);
byId("costs").addEventListener("input", update);
update();
