// The plan's five lists. Beside what list.js needs, each has its `rows` in order, a `table` with their store,
// sku and series, a `tile` and a `note`.

const itemColumn = ({ sku }) => ({
  label: "Item",
  cell: (row) => itemCell(sku[row]),
  key: (row) => (sku[row] == null ? null : itemName(sku[row])),
});

function storeColumn(stores, label = "Store") {
  const name = (row) => facts.stores[stores[row]];
  return { label, cell: name, key: name };
}

function figureColumn(label, key, format = exact) {
  return { label, figure: true, key, cell: (row) => (key(row) == null ? "" : format(key(row))) };
}

const dueColumn = ({ due }) => ({
  label: "Due",
  key: (row) => due[row],
  cell: (row) => el("time", shortDate(dayOf(due[row]))),
});

function seriesColumns(rows) {
  const all = data.series;
  const most = rows.reduce((top, row) => Math.max(top, atRisk(row)), 1e-9);
  const bar = (row) => {
    const [before, after] = [atRisk(row), atRisk(row, "lost_after")].map((risk) => percent(risk / most, 1));
    return el(
      "div.bar",
      el("i.saved", { style: `width:${before}` }),
      el("i.lost", { style: `width:${after}` }),
    );
  };
  const runsOut = (row) =>
    all.runs_out[row] == null
      ? el("span.soft", "–")
      : el(
          all.runs_out[row] < 2 && runsShort(row) ? "time.urgent" : "time",
          capital(dayWords(row, all.runs_out[row])),
        );
  return [
    itemColumn(all),
    storeColumn(all.store),
    figureColumn("In stock", (row) => all.available[row]),
    {
      label: "Runs out",
      key: (row) => all.runs_out[row],
      cell: runsOut,
      hint: "With confirmed orders alone",
    },
    { label: "What to do", wide: true, cell: stepsCell },
    {
      label: riskLabel(),
      figure: true,
      key: (row) => atRisk(row),
      cell: (row) => [el("b", riskWords(row)), bar(row)],
      hint: "Blue: saved by the proposal. Red: lost all the same.",
    },
  ];
}

function seriesViews() {
  const all = data.series;
  const ranked = new Array(all.rank.length);
  all.rank.forEach((rank, series) => (ranked[rank] = series));
  const table = { ...all, series: range(ranked.length) };
  const amount = hasWorth() ? money : (units) => `${about(units)} units`;
  // A warehouse's demand is its stores', and would count twice.
  const total = (rows, column) => sum(rows, (row) => (all.supplies[row] ? 0 : atRisk(row, column)));
  const shared = { table, columns: seriesColumns(ranked) };
  const today = {
    ...shared,
    title: "Act today",
    rows: ranked.filter((row) => all.today[row]),
    empty: "Nothing needs action today.",
    tile: (rows) => `At risk: ${hasWorth() ? "sales worth " : ""}${amount(total(rows))}`,
    note: (rows) => [
      `Ranked by the sales that would be lost if nothing were done until the next order. ${riskBasis()} The proposal `,
      el("b.saved", `saves ${amount(Math.max(total(rows) - total(rows, "lost_after"), 0))}`),
      "; ",
      el("b.lost", amount(total(rows, "lost_after"))),
      " would be lost all the same.",
    ],
  };
  const items = {
    ...shared,
    title: "All items",
    rows: ranked,
    empty: "There are no items.",
    tile: (rows) => `in ${counted(new Set(rows.map((row) => all.store[row])).size, "store")}`,
    note: () => "Every item in every store, with those that need action first.",
  };
  return { today, items };
}

function ordersView() {
  const table = data.orders;
  const value = (row) => (table.unit_cost[row] == null ? null : table.quantity[row] * table.unit_cost[row]);
  const total = (rows) => {
    const unpriced = sum(rows, (row) => value(row) == null);
    if (rows.length && unpriced === rows.length) return "no costs given";
    return money(sum(rows, value)) + (unpriced ? ` + ${whole(unpriced)} unpriced` : "");
  };
  const bought = (rows) => rows.filter((row) => !isWarehouse(table.supplier[row]));
  const suppliers = (rows) => new Set(rows.map((row) => table.supplier[row])).size;
  return {
    title: "Order lines",
    table,
    rows: range(table.series.length),
    empty: "Nothing to order today.",
    tile: (rows) => `${counted(suppliers(bought(rows)), "supplier")}: ${total(bought(rows))}`,
    note: (rows) =>
      `To place today, by supplier. Total: ${total(bought(rows))}.` +
      (bought(rows).length < rows.length ? " That leaves out orders on your own warehouses." : ""),
    columns: [
      itemColumn(table),
      storeColumn(table.store),
      figureColumn("Quantity", (row) => table.quantity[row]),
      figureColumn("Packs", (row) => (table.packs[row] === table.quantity[row] ? null : table.packs[row])),
      figureColumn("Unit cost", (row) => table.unit_cost[row], unitPrice),
      figureColumn("Value", value, money),
      dueColumn(table),
    ],
    group: {
      of: (row) => table.supplier[row],
      weight: (supplier, rows) => (isWarehouse(supplier) ? -1 : sum(rows, value)),
      head: (supplier, rows) => [
        el("b", facts.suppliers[supplier]),
        el("span.soft", isWarehouse(supplier) && "your warehouse, ", counted(rows.length, "line")),
        el("b.total", total(rows)),
      ],
    },
  };
}

function transfersView() {
  const table = data.transfers;
  const senders = (rows) => new Set(rows.map((row) => table.from_store[row])).size;
  return {
    title: "Transfers",
    table,
    rows: range(table.series.length),
    empty: "Nothing to transfer today.",
    tile: (rows) => (rows.length ? `from ${counted(senders(rows), "store")}` : "nothing to move"),
    note: () => "To send today, by sender. The orders count on these.",
    columns: [
      itemColumn(table),
      storeColumn(table.store, "To"),
      figureColumn("Quantity", (row) => table.quantity[row]),
      dueColumn(table),
    ],
    group: {
      of: (row) => table.from_store[row],
      weight: (_, rows) => rows.length,
      head: (store, rows) => [
        el("b", `From ${facts.stores[store]}`),
        el("span.soft", counted(rows.length, "line")),
      ],
    },
  };
}

function alertsView() {
  const table = data.alerts;
  const rank = (row) => data.series.rank[table.series[row]] ?? -1;
  const urgent = (row) => table.sku[row] == null || facts.urgent.includes(table.kind[row]);
  return {
    title: "Alerts",
    table,
    rows: range(table.kind.length).sort((a, b) => rank(a) - rank(b)),
    empty: "No alerts.",
    tile: (rows) => `${whole(sum(rows, urgent))} urgent`,
    note: () => "By kind, with the urgent ones first.",
    columns: [
      itemColumn(table),
      storeColumn(table.store),
      { label: "Message", wide: true, cell: (row) => withDates(table.message[row]) },
    ],
    group: {
      of: (row) => table.kind[row],
      weight: (_, rows) => Number(rows.some(urgent)),
      head: (kind, rows) => [
        el(rows.some(urgent) ? "b.warn" : "b", capital(kind)),
        el("span.soft", counted(rows.length, "alert")),
      ],
    },
  };
}
