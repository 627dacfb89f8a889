// The plan's page: tiles, search and filters, the list in view, and printing.

const PRINTED_ACTIONS = 20; // on the first page of the whole report
const sideBySide = matchMedia("(min-width: 1100px)");
const lists = {};
let current;

const searched = once(() => ({
  stores: facts.stores.map(folded),
  suppliers: facts.suppliers.map(folded),
  items: facts.items.sku.map((sku, item) =>
    folded([sku, facts.items.name[item], facts.items.category[item]].join(" ")),
  ),
}));
const categories = [...new Set(facts.items.category)].filter(Boolean).sort(alphabetical);

function matching({ rows, table }) {
  const [store, supplier, category] = ["store", "supplier", "category"].map(
    (id) => $(id).value && Number($(id).value),
  );
  const supplierOf = (row) => table.supplier?.[row] ?? data.series.supplier[table.series[row]];
  const tests = [
    store !== "" && ((row) => table.store[row] === store || table.from_store?.[row] === store),
    supplier !== "" && ((row) => supplierOf(row) === supplier),
    category !== "" && ((row) => facts.items.category[table.sku[row]] === categories[category]),
    $("exceptions").checked && ((row) => table.series[row] == null || isException(table.series[row])),
    $("search").value &&
      searching($("search").value, [
        [searched().items, (row) => table.sku[row]],
        [searched().stores, (row) => table.store[row]],
        [searched().stores, (row) => table.from_store?.[row]],
        [searched().suppliers, supplierOf],
      ]),
  ];
  return tests.filter(Boolean).reduce((kept, test) => kept.filter(test), rows);
}

function refresh() {
  for (const list of Object.values(lists)) {
    list.show(matching(list.view));
    list.tile.replaceChildren(
      el("span", list.view.title),
      el("b", whole(list.rows.length)),
      el("small", list.view.tile(list.rows)),
    );
  }
  $("clear").hidden = !filterWords();
  open(current);
}

function open(list) {
  current = list;
  for (const each of Object.values(lists)) each.tile.ariaPressed = each === list;
  $("note").replaceChildren(el("span", list.view.note(list.rows)));
  $("list").replaceChildren(list.node);
}

function filterWords() {
  const chosen = ["store", "supplier", "category"].filter((id) => $(id).value);
  const words = chosen.map((id) => `${id} ${$(id).selectedOptions[0].text}`);
  return [...words, $("exceptions").checked && "exceptions", $("search").value && `“${$("search").value}”`]
    .filter(Boolean)
    .join(", ");
}

function addFilter(id, names) {
  const order = range(names.length).sort((a, b) => alphabetical(names[a], names[b]));
  for (const value of order) $(id).append(el("option", { value }, names[value]));
  $(id).hidden = names.length < 2;
}

// The page says "today" of its as-of date, whenever it is read.
function showAge() {
  const now = new Date();
  const age = (Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) - moment(0)) / DAY_MS;
  if (age > 0) $("scope").append(". ", el("b.warn", `“Today” here is ${counted(age, "day")} ago.`));
}

// An alert on a whole store, such as stale data, casts doubt on all else.
function showStoreAlerts() {
  const { sku, store, message } = data.alerts;
  const rows = range(sku.length).filter((row) => sku[row] == null);
  if (!rows.length) return;
  const more = el(
    "button",
    { click: () => open(lists.alerts) },
    `${whole(rows.length - 1)} more on whole stores`,
  );
  $("tiles").before(
    el(
      "p.banner",
      el("b", `${facts.stores[store[rows[0]]]}: `),
      message[rows[0]],
      " ",
      rows.length > 1 && more,
    ),
  );
}

// The first tab prints the whole report, and any other its own list.
function preparePaper() {
  const all = current === lists.today;
  const printed = all ? [lists.today, lists.orders, lists.transfers, lists.alerts] : [current];
  const sections = printed.map((list) => {
    const cut = list === lists.today && list.rows.length > PRINTED_ACTIONS;
    return el(
      "section",
      el("h2", list.view.title, cut && `: the first ${PRINTED_ACTIONS} of ${whole(list.rows.length)}`),
      list.rows.length
        ? [el("p.note", list.view.note(list.rows)), list.printed(cut ? PRINTED_ACTIONS : Infinity)]
        : el("p", "None."),
    );
  });
  $("paper").replaceChildren(el("div", filterWords() && el("p.banner", `Only: ${filterWords()}`), sections));
}

function listen() {
  $("filters").addEventListener("input", refresh);
  $("filters").addEventListener("reset", () => setTimeout(refresh));
  $("filters").addEventListener("submit", (event) => {
    event.preventDefault();
    const line = current.node.querySelector("tr.opens");
    line?.focus();
    line?.click();
  });
  const close = () => {
    closeItem();
    current.node.querySelector("[aria-current=true]")?.focus();
  };
  $("close").addEventListener("click", close);
  $("print").addEventListener("click", () => print());
  addEventListener("beforeprint", preparePaper);
  addEventListener("afterprint", () => $("paper").replaceChildren());
  addEventListener("keydown", (event) => {
    if (event.target === $("search")) return;
    if (event.key === "Escape") close();
    if (event.key !== "/") return;
    event.preventDefault();
    $("search").focus();
    $("search").select();
  });
}

async function start() {
  const names = ["series", "orders", "transfers", "alerts", "moves"];
  await Promise.all(names.map(async (name) => (data[name] = await table(name))));
  document.title = `Stock plan ${facts.asOf}`;
  $("title").textContent = `Stock plan for ${longDate(0)}`;
  $("scope").textContent = `Forecast for ${counted(facts.horizon, periodName)}`;
  showAge();
  addFilter("store", facts.stores);
  addFilter("supplier", facts.suppliers);
  addFilter("category", categories);
  showStoreAlerts();

  const { today, items } = seriesViews();
  const views = { today, orders: ordersView(), transfers: transfersView(), alerts: alertsView(), items };
  for (const [name, view] of Object.entries(views)) {
    const choose = (row) =>
      view.table.series[row] == null ? closeItem() : showItem(view.table.series[row]).catch(failed);
    const list = (lists[name] = new List(
      el(`div.list.${name}`),
      { ...view, total: view.rows.length },
      choose,
    ));
    list.follows = () => shownSeries != null;
    list.tile = el("button.tile", { id: `${name}-tile`, click: () => open(list) });
    $("tiles").append(list.tile);
  }
  current = lists.today;
  refresh();
  listen();
  if (sideBySide.matches) current.node.querySelector("tr.opens")?.click();
}

start().catch(failed);
