// The panel on one item in one store.

const MOVE_WORDS = {
  confirmed: "On order from",
  draft: "In a draft order from",
  overdue: "Overdue, and not in the chart, from",
  promised: "In a draft transfer to",
  order: "To order today from",
  receive: "To transfer today from",
  send: "To transfer today to",
};

const alertsOf = (series) =>
  range(data.alerts.kind.length).filter((row) => data.alerts.series[row] === series);
let shownSeries = null;

async function showItem(series) {
  shownSeries = series;
  const all = data.series;
  const [item, moves] = [all.sku[series], movesOf(series)];
  const supplier = facts.suppliers[all.supplier[series]];
  const place = [facts.items.name[item] && facts.items.sku[item], `in ${facts.stores[all.store[series]]}`];
  const figure = (label, value) => el("div", el("dt", label), el("dd", value));
  const runsOut = all.runs_out[series];
  document.body.classList.add("with-item");
  $("item").ariaBusy = true;
  $("item-name").textContent = itemName(item);
  $("item-place").textContent = [...place, supplier ? `from ${supplier}` : "no supplier"]
    .filter(Boolean)
    .join(" · ");
  $("item-figures").replaceChildren(
    figure("In stock", exact(all.available[series])),
    figure("Runs out", runsOut == null ? "Not likely" : capital(dayWords(series, runsOut))),
    figure(riskLabel(), riskWords(series)),
    figure("At risk with the proposal", riskWords(series, "lost_after")),
  );
  $("sales-title").textContent =
    `${all.supplies[series] ? "Demand, with its stores' orders," : "Sales"} per ${periodName}`;
  $("item-charts").hidden = !all.charted[series];

  await pageRead;
  if (all.charted[series]) plotly();
  const [curves, reasons] = await Promise.all([
    all.charted[series] && curvesOf(series),
    Promise.all(moves.map(reasonFor)),
  ]);
  if (shownSeries !== series) return;
  const notes = [
    ...moves.map((move, at) => moveNote(series, move, reasons[at])),
    ...alertsOf(series).map((row) =>
      el("li", el("b.warn", `${capital(data.alerts.kind[row])}. `), withDates(data.alerts.message[row])),
    ),
  ];
  $("item-why").replaceChildren(el("li", outlookWords(series, curves, moves)), ...notes);
  if (curves) {
    await plotly();
    if (shownSeries !== series) return;
    await Promise.all([
      drawSales($("sales-chart"), series, curves),
      drawStock($("stock-chart"), series, curves, moves),
    ]);
  }
  $("item").ariaBusy = false;
}

async function reasonFor({ kind, line }) {
  return line == null ? null : (await table(kind === "order" ? "orders-why" : "transfers-why")).reason[line];
}

function moveNote(series, { kind, quantity, party, day, order_id }, reason) {
  const words = party ? `${MOVE_WORDS[kind]} ${party}` : MOVE_WORDS[kind].replace(/,? from$/, "");
  const due = quantity > 0 ? `, due ${dayWords(series, day)}` : "";
  const style = kind === "overdue" ? "b.warn" : kind === "confirmed" ? "b" : "b.saved";
  return el(
    "li",
    el(style, `${words}: ${exact(Math.abs(quantity))}${due}${order_id ? ` (${order_id})` : ""}. `),
    reason && withDates(reason),
  );
}

// Why there is something to do, or nothing.
function outlookWords(series, curves, moves) {
  const all = data.series;
  if (!curves) {
    return `Charts and reasons are kept for the first ${whole(facts.mostCharted)} items by rank. The CSV files hold all.`;
  }
  const until = all.until[series];
  const risk = curves.risk[Math.min(Math.ceil(until / facts.periodDays), curves.risk.length) - 1];
  const last = shortDate(all.start[series] + (facts.periodDays * Math.ceil(until / facts.periodDays) - 1));
  const words = [`Risk of a stock-out by ${last} with no new order: ${chance(risk)}.`];
  if (all.retired[series]) words.push("The item is inactive or replaced, so it is not ordered.");
  else if (all.order_day[series])
    words.push(`The next order day is ${dayWords(series, all.order_day[series])}.`);
  else if (!moves.some(({ kind }) => kind === "order")) words.push("No order is proposed today.");
  return words.join(" ");
}

function closeItem() {
  shownSeries = null;
  document.body.classList.remove("with-item");
}
