// The panel beside the map: the boxes for the costs, the verdict and the ranking.

const FIRST_ROWS = 15;

const byId = (id) => document.getElementById(id);
const fields = [...document.querySelectorAll("#costs input")];

function element(kind, text, className = "") {
  return Object.assign(document.createElement(kind), { textContent: text, className });
}

/** Read the boxes, and mark the bad ones. Return the costs, and a hint for each box that has none. */
function readFields() {
  const costs = [];
  const hints = [];
  for (const field of fields) {
    try {
      costs.push(parseCost(field.value));
      field.setAttribute("aria-invalid", "false");
    } catch (error) {
      if (!(error instanceof BadCost)) throw error;
      hints.push(`${field.labels[0].textContent.trim()}: ${error.message}`);
      field.setAttribute("aria-invalid", "true");
    }
  }
  return { costs, hints };
}

function numberCell(value) {
  return element("td", decimalText(value), "number");
}

/** Every row is in the table, so that all of them print. On a screen the later ones wait to be opened. */
function showRanking(ranking, winners) {
  const rows = document.createDocumentFragment();
  ranking.forEach(({ name, cost }, place) => {
    const row = rows.appendChild(element("tr", ""));
    row.append(element("td", name), numberCell(cost), numberCell(subtract(cost, ranking[0].cost)));
    row.classList.toggle("cheapest", place < winners.length);
    row.classList.toggle("later", place >= FIRST_ROWS);
  });
  byId("ranking").tBodies[0].replaceChildren(rows);
  byId("whole-ranking").hidden = ranking.length <= FIRST_ROWS;
  labelRankingButton();
}

function labelRankingButton() {
  const isOpen = byId("ranking").classList.contains("open");
  const count = byId("ranking").tBodies[0].rows.length.toLocaleString("en");
  byId("whole-ranking").textContent = isOpen ? `Show only the first ${FIRST_ROWS}` : `Show all ${count}`;
  byId("whole-ranking").setAttribute("aria-expanded", isOpen);
}

function toggleWholeRanking() {
  byId("ranking").classList.toggle("open");
  labelRankingButton();
}

function showVerdict(costs, { ranking, winners, sentences, cautions }) {
  byId("costs-read").textContent = costsSentence(costs);
  byId("verdict").replaceChildren(
    element("p", sentences[0], "headline"),
    element("p", sentences[1]),
    ...cautions.map((caution) => element("p", caution, "caution")),
  );
  showRanking(ranking, winners);
}

/** Say what is wrong with the costs, and leave no old answer beside them. */
function showProblems(problems) {
  byId("costs-read").textContent = "";
  byId("verdict").replaceChildren(...problems.map((problem) => element("p", problem, "caution")));
  showRanking([], []);
}

/** Write the lines under the map, where a phone shows them without scrolling. */
function showReadout(title, costs, [headline, detail = ""]) {
  const numbers = costs.map((cost, index) => `c${index} ${decimalText(cost)}`).join(", ");
  const lines = [element("span", `${title} ${numbers}`, "hint"), element("b", headline), element("span", detail)];
  byId("readout").replaceChildren(...lines);
}
