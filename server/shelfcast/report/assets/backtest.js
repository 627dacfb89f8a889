// The backtest's page: the best method beside the min/max rule, and then every method's figures.

const COLOURS = [INK.blue, "#d9822b", "#1a9273", "#8a4fc7", "#c23d7f", "#6b7d1f"];
const best = facts.summary[0];
const rule = facts.summary.find(({ method }) => method === facts.rule);

const colourOf = (method) =>
  method === rule.method
    ? INK.text
    : COLOURS[facts.summary.findIndex((row) => row.method === method) % COLOURS.length];
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;"); // plotly reads tags in labels
const share = (value) => percent(value, 1);
const fixed = (places) => (value) => value.toFixed(places);
const orDash = (value, format) => (value == null ? "–" : format(value));

function showList(id, columns, count) {
  const list = new List($(id), { columns, total: count, empty: "There is nothing to show." });
  list.show(range(count));
  return list;
}

function figure(label, key, format, hint) {
  return { label, hint, key, figure: true, cell: (row) => orDash(key(row), format) };
}

// `figures` are [column, label, format, hint]. One that no method has is left out.
function showMethods(id, rows, figures) {
  const columns = figures
    .filter(([name]) => rows.some((row) => row[name]))
    .map(([name, ...[label, ...rest]]) => figure(label, (row) => rows[row][name], ...rest));
  showList(id, [{ label: "Method", cell: (row) => el("b", rows[row].method) }, ...columns], rows.length);
}

function against(ours, theirs, more, less) {
  const change = ours / theirs - 1;
  return Math.abs(change) < 0.005 ? "the same" : `${percent(Math.abs(change))} ${change > 0 ? more : less}`;
}

function showVerdict() {
  if (best.fill_rate == null)
    return $("verdict").append("No order could arrive within the replay, or nothing was wanted.");
  const stock = rule.stock_held
    ? `, with ${against(best.stock_held, rule.stock_held, "more", "less")} stock`
    : "";
  const cost = rule.cost ? `, and cost ${against(best.cost, rule.cost, "more", "less")}` : "";
  $("verdict").append(
    "Ordering by shelfcast, with the forecast ",
    el("b", best.method),
    `, would have met ${share(best.fill_rate)} of demand, against ${share(rule.fill_rate)} for ${rule.method}${stock}${cost}.`,
  );
  const tiles = [
    ["fill_rate", "Fill rate", share],
    ["stock_held", "Units in stock", whole],
    ["wasted", "Units wasted", whole],
    ["cost", "Cost", whole],
  ].filter(([name]) => best[name] || rule[name]);
  for (const [name, label, format] of tiles) {
    $("tiles").append(
      el(
        "div.tile",
        el("span", label),
        el("b", format(best[name])),
        el("small", `${rule.method}: ${format(rule[name])}`),
      ),
    );
  }
}

function drawTrade() {
  const rows = facts.summary.filter(({ fill_rate }) => fill_rate != null);
  const traces = rows.map(({ method, stock_held, fill_rate }) => ({
    name: plain(method),
    mode: "markers",
    x: [stock_held],
    y: [fill_rate],
    marker: { size: 14, color: colourOf(method), symbol: method === rule.method ? "square" : "circle" },
    cliponaxis: false,
    hovertemplate: "%{y:.1%} met, with %{x:,.0f} units",
  }));
  const lowest = Math.min(...rows.map(({ fill_rate }) => fill_rate), 0.99);
  const held = rows.map(({ stock_held }) => stock_held);
  const guide = { type: "line", layer: "below", line: { color: INK.grey, width: 1, dash: "dot" } };
  return plot($("trade-chart"), traces, {
    xaxis: {
      title: { text: "Units in stock on an average evening" },
      range: [0.8 * Math.min(...held, rule.stock_held), 1.15 * Math.max(...held, 1)],
      tickformat: ",~f",
    },
    yaxis: {
      title: { text: "Fill rate" },
      range: [Math.max(1 - 1.5 * (1 - lowest), 0), 1],
      tickformat: ".1~%",
    },
    shapes: rows.length && [
      { ...guide, xref: "paper", x0: 0, x1: 1, y0: rule.fill_rate, y1: rule.fill_rate },
      { ...guide, yref: "paper", y0: 0, y1: 1, x0: rule.stock_held, x1: rule.stock_held },
    ],
    showlegend: true,
  });
}

function drawCalibration() {
  const most = Math.max(...facts.calibration.map(({ cases }) => cases));
  const traces = [...new Set(facts.calibration.map(({ method }) => method))].map((method) => {
    const bins = facts.calibration.filter((bin) => bin.method === method);
    return {
      name: plain(method),
      mode: "lines+markers",
      x: bins.map((bin) => bin.predicted),
      y: bins.map((bin) => bin.happened),
      customdata: bins.map((bin) => bin.cases),
      line: { color: colourOf(method), width: 1.5 },
      marker: { size: bins.map((bin) => 5 + 11 * Math.sqrt(bin.cases / most)), opacity: 0.85 },
      cliponaxis: false,
      hovertemplate: "Said %{x:.0%}, and %{y:.0%} of %{customdata:,} cases ran out",
    };
  });
  const axis = (text) => ({ title: { text }, range: [-0.02, 1.02], tickformat: ".0%", zeroline: false });
  return plot($("calibration-chart"), traces, {
    xaxis: axis("Stock-out risk given"),
    yaxis: axis("Share that ran out"),
    shapes: [
      {
        type: "line",
        layer: "below",
        x0: 0,
        y0: 0,
        x1: 1,
        y1: 1,
        line: { color: INK.grey, width: 1, dash: "dot" },
      },
    ],
    showlegend: true,
  });
}

// `total(row, column)` gives a column of the series' table for one of these rows.
function outcomeColumns(total) {
  const filled = (lost) => (row) =>
    total(row, "demand") ? 1 - total(row, lost) / total(row, "demand") : null;
  return [
    figure("Demand", (row) => total(row, "demand"), whole),
    figure(`Fill rate, ${best.method}`, filled("lost"), share),
    figure(`Fill rate, ${rule.method}`, filled("lost_by_rule"), share),
    figure(`In stock, ${best.method}`, (row) => total(row, "stock_held"), about),
    figure(`In stock, ${rule.method}`, (row) => total(row, "stock_held_by_rule"), about),
  ];
}

// The series come with the fastest seller first.
function showSpeeds(series) {
  const all = range(series.demand.length);
  const wanted = sum(all, (row) => series.demand[row]);
  const names = ["Fast: the first 80% of demand", "Medium: the next 15%", "Slow: the last 5%"];
  const classes = names.map((name) => ({ name, rows: [] }));
  let before = 0;
  for (const row of all) {
    classes[(before >= 0.8 * wanted) + (before >= 0.95 * wanted)].rows.push(row);
    before += series.demand[row];
  }
  const columns = [
    { label: "Sellers", cell: (row) => el("b", classes[row].name) },
    figure("Items", (row) => classes[row].rows.length, whole),
    ...outcomeColumns((row, name) => sum(classes[row].rows, (each) => series[name][each])),
  ];
  showList("speeds", columns, classes.length);
}

function showSeries(series) {
  const name = (row) => series.name[row] ?? series.sku[row];
  const columns = [
    {
      label: "Item",
      key: name,
      cell: (row) => [el("b", name(row)), series.name[row] && el("small", series.sku[row])],
    },
    { label: "Store", key: (row) => series.store[row], cell: (row) => series.store[row] },
    ...outcomeColumns((row, column) => series[column][row]),
    figure(
      "More units sold",
      (row) => series.lost_by_rule[row] - series.lost[row],
      about,
      `Than by ${rule.method}`,
    ),
  ];
  const list = showList("series", columns, series.sku.length);
  const all = list.rows;
  const texts = once(() =>
    all.map((row) => folded([series.sku[row], series.name[row], series.store[row]].join(" "))),
  );
  $("filters").addEventListener("submit", (event) => event.preventDefault());
  $("search").addEventListener("input", () =>
    list.show(all.filter(searching($("search").value, [[texts(), (row) => row]]))),
  );
}

async function start() {
  $("scope").textContent = `${counted(facts.weeks, "week")} of your own sales, replayed from ${longDate(0)}`;
  $("print").addEventListener("click", () => print());
  $("notes").append(...facts.notes.map((note) => el("li", note)));
  showVerdict();
  showMethods("stock", facts.summary, [
    ["fill_rate", "Fill rate", share, "Units sold, of units wanted"],
    ["stock_held", "Units in stock", whole, "On an average evening"],
    ["wasted", "Units wasted", whole],
    ["moved", "Units moved", whole],
    ["holding_cost", "Holding cost", whole],
    ["shortage_cost", "Shortage cost", whole],
    ["waste_cost", "Waste cost", whole],
    ["transfer_cost", "Transfer cost", whole],
    ["cost", "Total cost", whole],
  ]);
  showMethods(
    "forecasts",
    facts.summary.filter((row) => row.prediction_seconds != null),
    [
      ["rank", "Rank", whole],
      ["quantile_loss", "Quantile loss", fixed(3), "Lower is better"],
      ["wape", "Error (WAPE)", share, "In the coming week, of what sold"],
      [
        "bias",
        "Bias",
        (value) => (value > 0 ? "+" : "") + share(value),
        "Above zero, the forecast is too high",
      ],
      ["brier", "Brier score", fixed(3), "Lower is better"],
      ["calibration_error", "Calibration error", share],
      ["training_seconds", "Train, s", fixed(1)],
      ["prediction_seconds", "Predict, s", fixed(2)],
    ],
  );
  showMethods("calls", facts.stockouts, [
    ["accuracy", "Called rightly", share, "A stock-out is called at a risk over 50%"],
    ["ppv", "Warnings that came true", share, "PPV"],
    ["npv", "All-clears that held", share, "NPV"],
    ["recall", "Stock-outs foreseen", share, "Recall"],
    ["auc", "AUC", fixed(3)],
  ]);
  const series = await table("series");
  showSpeeds(series);
  showSeries(series);
  await Promise.all([drawTrade(), drawCalibration()]);
  document.body.ariaBusy = false;
}

start().catch(failed);
