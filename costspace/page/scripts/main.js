// What the reader's actions do. The boxes hold the costs: only typing, a click, a tap or a key changes them.

const KEY_STEP = 8;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM_KEYS = { "+": 2, "=": 2, "-": 1 / 2 };

document.body.classList.add("has-script");
const data = JSON.parse(byId("data").textContent);
const keys = [...document.querySelectorAll(".key")];
const baselines = withExactWeights(data.baselines);
const map = new ScenarioMap(byId("map"), new Axes(data, fields.length === 3));
let predictors;
let heldReadout;

function showHeld() {
  const { costs, hints } = readFields();
  const objection = hints.length ? null : objectionTo(costs, data.limits);
  const problems = objection ? [objection] : hints;
  if (problems.length) {
    showProblems(problems);
    map.hold(null);
    heldReadout = ["No costs are held.", [], problems];
  } else {
    const verdict = judge(predictors, baselines, costs);
    showVerdict(costs, verdict);
    map.hold(costs);
    heldReadout = ["Held:", costs, verdict.sentences];
  }
  endPreview();
}

function takeNewCosts() {
  byId("example-note")?.remove();
  showHeld();
}

function hold(texts) {
  if (!texts) return;
  fields.forEach((field, index) => (field.value = texts[index]));
  takeNewCosts();
}

/** Write the costs at a spot of the map, or return null if no scenario within the limits is there. */
function allowedCostsAt(spot) {
  const texts = map.costTextsAt(spot);
  return texts && !objectionTo(texts.map(parseCost), data.limits) ? texts : null;
}

function costsUnderPointer(event) {
  const spot = map.spotOfEvent(event);
  return map.isInView(spot) ? allowedCostsAt(spot) : null;
}

function endPreview() {
  map.preview(null);
  showReadout(...heldReadout);
}

function preview(event) {
  const texts = event.pointerType === "touch" ? null : costsUnderPointer(event);
  if (!texts) {
    endPreview();
    return;
  }
  const costs = texts.map(parseCost);
  map.preview(costs);
  showReadout("Preview:", costs, judge(predictors, baselines, costs).sentences);
}

function useKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ZOOM_KEYS) {
    map.zoomBy(ZOOM_KEYS[event.key]);
  } else if (event.key in ARROWS && map.held) {
    const [across, down] = ARROWS[event.key];
    if (down && !map.axes.hasNoCall) return;
    const { x, y } = map.spotOf(map.held);
    hold(allowedCostsAt({ x: x + across * KEY_STEP, y: y + down * KEY_STEP }));
  } else {
    return;
  }
  event.preventDefault();
}

function showGroup(index) {
  const { certificate, predictors: given } = data.maps[index];
  predictors = withExactWeights(given);
  keys.forEach((key, place) => (key.hidden = place !== index));
  URL.revokeObjectURL(byId("certificate").href);
  byId("certificate").href = URL.createObjectURL(new Blob([certificate], { type: "application/json" }));
  map.showLayer(index);
  showHeld();
}

// A browser sends no click for a touch that scrolls or pinches, so those change nothing.
byId("map").addEventListener("click", (event) => hold(costsUnderPointer(event)));
byId("map").addEventListener("pointermove", preview);
byId("map").addEventListener("pointerleave", endPreview);
byId("map").addEventListener("keydown", useKey);
byId("costs").addEventListener("input", takeNewCosts);
byId("zoom-in").addEventListener("click", () => map.zoomBy(2));
byId("zoom-out").addEventListener("click", () => map.zoomBy(1 / 2));
byId("zoom-centre").addEventListener("click", () => map.zoomBy(1));
byId("zoom-reset").addEventListener("click", () => map.resetZoom());
byId("whole-ranking").addEventListener("click", toggleWholeRanking);
byId("group")?.addEventListener("change", (event) => showGroup(event.target.selectedIndex));
keys.forEach((key, index) => {
  key.querySelectorAll("button").forEach((button, region) => {
    button.addEventListener("click", () => hold(data.maps[index].regionCosts[region]));
  });
});
showGroup(0);
