// What the plan says of a series: its names, what is at risk, and what to do.

const data = {}; // the tables: series, orders, transfers, alerts, moves

const periodName = facts.periodDays > 1 ? "week" : "day";
const itemName = (item) => facts.items.name[item] ?? facts.items.sku[item];
const isWarehouse = (supplier) => facts.warehouses.includes(supplier);
const hasWorth = once(() => data.series.worth.some((worth) => worth != null));

function itemCell(item) {
  const { sku, name } = facts.items;
  return item == null
    ? el("span.soft", "The whole store")
    : [el("b", itemName(item)), name[item] && el("small", sku[item])];
}

// Days in `series` and `moves` count from the series' own as-of date.
function dayWords(series, day) {
  return ["today", "tomorrow"][day] ?? shortDate(data.series.start[series] + day);
}

// The rows of `moves`, which are sorted by series.
function movesOf(series) {
  const owners = data.moves.series;
  let [low, high] = [0, owners.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (owners[middle] < series) low = middle + 1;
    else high = middle;
  }
  const rows = [];
  while (owners[low] === series) rows.push(low++);
  return rows.map((row) =>
    Object.fromEntries(Object.entries(data.moves).map(([name, all]) => [name, all[row]])),
  );
}

function atRisk(series, column = "lost") {
  return data.series[column][series] * (hasWorth() ? (data.series.worth[series] ?? 0) : 1);
}

// Money has no currency sign, and stands beside units in stock: its label and its cents tell them apart.
const riskLabel = () => (hasWorth() ? "Money at risk" : "Sales at risk");

function riskWords(series, column = "lost") {
  if (data.series.worth[series] == null) return `${about(data.series[column][series])} units`;
  return money(atRisk(series, column));
}

// Whether the shelf is likely to be empty before a later order can help.
function runsShort(series, column = "runs_out") {
  const day = data.series[column][series];
  return day != null && day < data.series.until[series] && !data.series.retired[series];
}

// Whether the proposal leaves something for the buyer to do.
const isException = (series) => data.series.alert[series] != null || runsShort(series, "runs_out_after");

const ALERT_STEPS = {
  overdue: "Chase the overdue order",
  expedite: "Ask for an earlier delivery",
  phantom_stock: "Count the shelf",
  negative_stock: "Correct the stock",
  min_order_value: "Below the supplier's minimum",
  warehouse_short: "Too little for its stores",
};

// As [style, text] pairs: the proposal, and then what it leaves for the buyer.
function stepsFor(series) {
  const all = data.series;
  const moves = movesOf(series);
  const alert = facts.urgent[all.alert[series]];
  const verbs = { order: "Order", receive: "Bring" };
  const steps = moves
    .filter(({ kind }) => verbs[kind])
    .map(({ kind, quantity, party, day }) => [
      "do",
      `${verbs[kind]} ${exact(quantity)} from ${party}`,
      `due ${dayWords(series, day)}`,
    ]);
  if (alert) steps.push(["warn", ALERT_STEPS[alert]]);
  if (runsShort(series) && moves.some(({ kind }) => kind === "draft"))
    steps.push(["do", "Confirm the draft order"]);
  if (runsShort(series, "runs_out_after") && !alert) {
    const day = all.runs_out_after[series];
    const coming = moves.some((move) => move.day > day);
    if (all.supplier[series] == null) steps.push(["warn", "Find a supplier"]);
    else if (coming) steps.push(["warn", "Runs out before the delivery"]);
    else if (steps.length) steps.push(["warn", `Runs out again ${dayWords(series, day)}`]);
    else if (all.order_day[series])
      steps.push(["warn", `No order day until ${dayWords(series, all.order_day[series])}`]);
    else steps.push(["warn", "Runs out, with no order proposed"]);
  }
  return steps;
}

function stepsCell(series) {
  return stepsFor(series).map(([style, text, when]) =>
    el(`div.${style}`, text, when && [", ", el("time.soft", when)]),
  );
}

// What "at risk" is measured in, as that depends on the prices given.
function riskBasis() {
  const { worth, priced } = data.series;
  if (!hasWorth()) return "There are no prices or costs, so they are counted in units.";
  const atPrice = sum(priced, Number);
  const inUnits = sum(worth, (value) => value == null);
  const atCost = worth.length - atPrice - inUnits;
  const valued = !atPrice
    ? "There are no selling prices, so they are valued at cost."
    : `They are valued at the selling price${atCost ? `, or at cost for the ${whole(atCost)} with none` : ""}.`;
  const rest = ` ${whole(inUnits)} with no price or cost are shown in units, and ranked at the median value.`;
  return valued + (inUnits ? rest : "");
}
