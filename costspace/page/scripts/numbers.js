// Exact numbers, read and written as exactgeom.io.numbers does. A number is a pair of BigInts [p, q] with q > 0.

const MOST_DIGITS = 1000;
const MOST_EXPONENT = 1000;

const add = ([p, q], [r, s]) => [p * s + r * q, q * s];
const subtract = ([p, q], [r, s]) => [p * s - r * q, q * s];
const multiply = ([p, q], [r, s]) => [p * r, q * s];
const divide = ([p, q], [r, s]) => [p * s, q * r];
const isZero = ([p]) => p === 0n;
const dot = (weights, costs) => costs.map((cost, index) => multiply(cost, weights[index])).reduce(add);

function compare(first, second) {
  const [difference] = subtract(first, second);
  if (difference === 0n) return 0;
  return difference < 0n ? -1 : 1;
}

function timesPowerOfTen([p, q], power) {
  const scale = 10n ** BigInt(Math.abs(power));
  return power < 0 ? [p, q * scale] : [p * scale, q];
}

function parseFraction(text) {
  const [p, q = "1"] = text.split("/");
  return [BigInt(p), BigInt(q)];
}

/** Text that is not a cost. The message says what to type instead. */
class BadCost extends Error {}

/** Read a decimal or a ratio that is not negative. A comma is a decimal mark where it can be nothing else. */
function parseCost(typed) {
  const text = typed.trim().replace(/^\+/, "");
  if (text.length > MOST_DIGITS) throw new BadCost(`this is past the limit of ${MOST_DIGITS} digits.`);
  if (/^[-\u2212]/.test(text)) throw new BadCost("a cost must be 0 or more.");
  if (/^\d+ *\/ *\d+$/.test(text)) {
    const ratio = parseFraction(text);
    if (ratio[1] === 0n) throw new BadCost("this divides by zero.");
    return ratio;
  }
  if (/^[1-9]\d{0,2},\d{3}$/.test(text)) {
    const readings = `${text.replace(",", "")} or ${text.replace(",", ".")}`;
    throw new BadCost(`the comma may mark thousands or decimals. Type ${readings}.`);
  }
  const match = /^(?=[.,]?\d)(\d*)(?:[.,](\d*))?(?:e([+-]?\d+))?$/i.exec(text);
  if (!match) throw new BadCost("type a number such as 2.5, 1/3 or 12000, with no unit and no thousands mark.");
  const [, whole, decimals = "", exponent = "0"] = match;
  if (Math.abs(exponent) > MOST_EXPONENT) throw new BadCost(`an exponent may be at most ${MOST_EXPONENT}.`);
  return timesPowerOfTen([BigInt(whole + decimals), 1n], Number(exponent) - decimals.length);
}

/** Write significant figures as a decimal, given the power of ten of the first. */
function layOutDecimal(figures, exponent, digits) {
  if (exponent < 0 && exponent > -5) return "0." + "0".repeat(-exponent - 1) + figures;
  const isPlain = exponent >= 0 && exponent < digits;
  const places = isPlain ? exponent + 1 : 1;
  const whole = figures.slice(0, places).padEnd(places, "0");
  const decimal = figures.length > places ? `${whole}.${figures.slice(places)}` : whole;
  return isPlain ? decimal : `${decimal}e${exponent}`;
}

/** Round to significant digits, half to even. Zeros at the end are dropped only where the text is exact. */
function decimalText(value, digits = 6) {
  if (isZero(value)) return "0";
  let exponent = String(value[0]).length - String(value[1]).length;
  if (compare(value, timesPowerOfTen([1n, 1n], exponent)) < 0) exponent -= 1;
  const [top, bottom] = timesPowerOfTen(value, digits - 1 - exponent);
  const rest = top % bottom;
  let whole = top / bottom;
  if (2n * rest + (whole % 2n) > bottom) whole += 1n;
  const figures = String(whole);
  const kept = rest === 0n ? figures.replace(/0+$/, "") : figures.slice(0, digits);
  return layOutDecimal(kept, exponent + figures.length - digits, digits);
}

/** Round to a float, which only ever places things on the map. */
const toFloat = (value) => Number(decimalText(value, 17));
