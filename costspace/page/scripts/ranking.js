// The ranking at one set of costs, with the order and the sentences of `costspace best`.

const MOST_NAMES = 30;

/** Make the weights of the page's predictors exact. They come in order of name. */
function withExactWeights(predictors) {
  return predictors.map((predictor) => ({ ...predictor, weights: predictor.weights.map(parseFraction) }));
}

/** Price the predictors, cheapest first. The sort is stable, so those that tie stay in order of name. */
function rank(predictors, costs) {
  const priced = predictors.map(({ name, weights, flaw }) => ({ name, flaw, cost: dot(weights, costs) }));
  return priced.sort((first, second) => compare(first.cost, second.cost));
}

function tied(winners) {
  const names = winners.slice(0, MOST_NAMES).map(({ name }) => name);
  const unnamed = winners.length - names.length;
  const text = names.join(" = ") + (unnamed ? ` and ${unnamed.toLocaleString("en")} more` : "");
  return winners.length > 1 ? `${text} (tied)` : text;
}

/** Give the two sentences of the verdict, with the one to act on first. */
function verdictSentences(winners, baseline) {
  const cheapest = `Cheapest predictor: ${tied(winners)}`;
  const priced = `'${baseline.name}' costs ${decimalText(baseline.cost)}`;
  const order = compare(baseline.cost, winners[0].cost);
  if (order < 0) return [`Use no predictor: ${priced}, which is cheaper than all of them.`, cheapest];
  if (order === 0) return [cheapest, `With no predictor, ${priced}, which is as cheap.`];
  return [cheapest, `With no predictor, ${priced}.`];
}

function judge(predictors, baselines, costs) {
  const ranking = rank(predictors, costs);
  const winners = ranking.filter(({ cost }) => compare(cost, ranking[0].cost) === 0);
  const flawed = winners.slice(0, MOST_NAMES).filter(({ flaw }) => flaw);
  return {
    ranking,
    winners,
    sentences: verdictSentences(winners, rank(baselines, costs)[0]),
    cautions: flawed.map(({ name, flaw }) => `Caution: ${name} ${flaw}.`),
  };
}

/** Say why `best` would refuse these costs, or return null if it would not. */
function objectionTo(costs, limits) {
  if (costs.every(isZero)) return "At least one cost must be above 0.";
  const broken = limits.find(({ factors }) => dot(factors.map(parseFraction), costs)[0] < 0n);
  return broken ? `These costs are outside this report's limit ${broken.text}, so it gives no ranking.` : null;
}

/** Put costs into words, as they were read. */
function costsSentence(costs) {
  const kinds = ["a missed pathogenic variant", "a false alarm", "no call"];
  return "Costs: " + costs.map((cost, index) => `${kinds[index]} ${decimalText(cost, 12)}`).join(", ");
}
