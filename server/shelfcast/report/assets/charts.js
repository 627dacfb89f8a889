// A series' two charts, from the blocks that report/curves.py packs.

const BAND = "rgba(31, 95, 208, 0.14)";
const BAND_SCORE = 1.645; // of the 5% and the 95% quantile

async function curvesOf(series) {
  const block = Math.floor(series / facts.block);
  const charted = data.series.charted.slice(block * facts.block, (block + 1) * facts.block);
  const [count, row] = [charted, charted.slice(0, series % facts.block)].map((some) => sum(some, Number));
  await pageRead;
  const bytes = new Uint8Array(await inflated(`curves-${block}`).arrayBuffer());
  const curves = {};
  let start = 0;
  for (const [name, length] of Object.entries(facts.curves)) {
    const power = bytes[start + row] + facts.finestPower;
    const low = start + count + row * length;
    const steps = range(length).map((at) => bytes[low + at] + 256 * bytes[low + count * length + at]);
    curves[name] = steps.map((step) => (power < 0 ? step / 10 ** -power : step * 10 ** power));
    start += count + 2 * count * length;
  }
  return curves;
}

const clock = (series) => (day) =>
  moment(data.series.start[series] + day)
    .toISOString()
    .slice(0, 19);
const dateAxis = (at, from, to) => ({
  type: "date",
  range: [at(from), at(to)],
  showgrid: false,
  tickformat: "%-d %b",
  hoverformat: `${facts.periodDays > 1 ? "Week of " : ""}%a %-d %b %Y`,
  nticks: 7,
});
const line = (color, more) => ({ mode: "lines", line: { color, width: 2, ...more } });

function band(x, low, high) {
  const edge = { x, mode: "lines", line: { width: 0 }, hoverinfo: "skip", showlegend: false };
  return [
    { ...edge, y: low },
    { ...edge, y: high, fill: "tonexty", fillcolor: BAND },
  ];
}

function mark(x, text, xanchor) {
  return {
    shapes: [
      {
        type: "line",
        x0: x,
        x1: x,
        yref: "paper",
        y0: 0,
        y1: 1,
        line: { color: INK.grey, width: 1, dash: "dot" },
      },
    ],
    annotations: [
      { x, text, xanchor, yref: "paper", y: 1, yanchor: "top", showarrow: false, bgcolor: "#fffc" },
    ],
  };
}

// Of a gamma distribution, by Wilson and Hilferty.
function quantile(mean, spread, score) {
  const skew = mean ? Math.min((spread / mean) ** 2 / 9, 0.5) : 0;
  return mean * Math.max(1 - skew + score * Math.sqrt(skew), 0) ** 3;
}

function drawSales(node, series, { sold, stockout, demand, spread }) {
  const at = clock(series);
  const days = facts.periodDays;
  const past = sold.map((_, period) => at((period - sold.length) * days));
  const future = demand.map((_, period) => at(period * days));
  const [low, high] = [-BAND_SCORE, BAND_SCORE].map((score) =>
    demand.map((mean, t) => quantile(mean, spread[t], score)),
  );
  const empty = range(sold.length).filter((period) => stockout[period] > 0);
  const traces = [
    { name: "Sold", type: "bar", x: past, y: sold, marker: { color: "#aab4c4" }, hovertemplate: "%{y:,}" },
    {
      name: "Shelf was empty",
      mode: "markers",
      x: empty.map((period) => past[period]),
      y: empty.map(() => 0),
      text: empty.map((period) => `${percent(stockout[period])} of the time`),
      marker: {
        color: INK.red,
        size: empty.map((period) => 3 + 4 * stockout[period]),
        line: { width: 0 },
        opacity: 1,
      },
      cliponaxis: false,
      hovertemplate: "%{text}",
    },
    ...band(future, low, high),
    {
      name: "Forecast, with its 90% band",
      ...line(INK.blue),
      mode: demand.length > 1 ? "lines" : "markers",
      x: future,
      y: demand,
      text: demand.map((mean, t) => `${about(mean)} (${about(low[t])} to ${about(high[t])})`),
      hovertemplate: "Forecast: %{text}<extra></extra>",
    },
  ];
  const shown = data.series.supplies[series] && !sold.some(Boolean) ? 0 : sold.length;
  const xaxis = dateAxis(at, -(shown + 0.6) * days, demand.length * days);
  if (days > 1 && shown + demand.length > 30) xaxis.tickformat = "%b %Y";
  const layout = {
    xaxis,
    yaxis: { range: [0, 1.2 * Math.max(...sold, ...high, ...demand, 0.5)] },
    hovermode: "x unified",
    bargap: 0.25,
  };
  return plot(node, traces, { ...layout, ...mark(at(-days / 2), "Today", "left") });
}

// From the stock at each period's end, with a step up on the morning of each delivery.
function sawtooth(start, ends, moves) {
  const days = facts.periodDays;
  const points = [[0, start]];
  ends.forEach((end, period) => {
    const inside = moves.filter(({ day }) => Math.floor(day / days) === period);
    let [since, level] = points.at(-1);
    const daily = Math.max(level + sum(inside, (move) => move.quantity) - end, 0) / days;
    for (const { day, quantity } of inside) {
      level = Math.max(level - daily * (day - since), 0);
      points.push([day, level], [(since = day), (level = Math.max(level + quantity, 0))]);
    }
    points.push([(period + 1) * days, end]);
  });
  return { days: points.map(([day]) => day), y: points.map(([, level]) => level) };
}

function drawStock(node, series, curves, all) {
  const at = clock(series);
  const days = facts.periodDays;
  const { available, inherited, until } = data.series;
  const moves = all.filter(({ day }) => day >= 0);
  const confirmed = moves.filter(({ kind }) => kind === "confirmed");
  const telling = Math.max(1.6 * until[series], 14, 4 * days, ...moves.map(({ day }) => day + 2 * days));
  const periods = Math.min(Math.ceil(telling / days), curves.left.length);
  const stock = available[series] + inherited[series];
  const [low, left, high] = ["low", "left", "high"].map((name) =>
    sawtooth(stock, curves[name].slice(0, periods), moves),
  );
  const bare = sawtooth(available[series], curves.residual.slice(0, periods), confirmed);
  const differs = moves.length > confirmed.length || inherited[series] > 0;
  const arrivals = (name, some, symbol, color) => ({
    name,
    mode: "markers+text",
    x: some.map(({ day }) => at(day)),
    y: some.map(({ day }) => left.y[left.days.lastIndexOf(day)]),
    text: some.map(({ day }) => `+${exact(sum(some, (move) => (move.day === day) * move.quantity))}`),
    textposition: "top center",
    textfont: { color },
    marker: { symbol, color, size: 8 },
    cliponaxis: false,
    hoverinfo: "skip",
  });
  const coming = moves.filter(({ day, quantity }) => quantity > 0 && day < periods * days);
  const ends = range(periods);
  const traces = [
    ...band(left.days.map(at), low.y, high.y),
    {
      name: differs ? "With the proposal" : "Stock",
      ...line(INK.blue),
      x: left.days.map(at),
      y: left.y,
      hoverinfo: "skip",
    },
    differs && {
      name: "Without",
      ...line(INK.red, { dash: "dot" }),
      x: bare.days.map(at),
      y: bare.y,
      hoverinfo: "skip",
    },
    arrivals(
      "Confirmed",
      coming.filter(({ kind }) => kind === "confirmed"),
      "square",
      INK.text,
    ),
    arrivals(
      "Proposed",
      coming.filter(({ kind }) => kind !== "confirmed"),
      "diamond",
      INK.blue,
    ),
    {
      x: ends.map((t) => at((t + 1) * days)),
      y: ends.map((t) => curves.left[t]),
      mode: "none",
      showlegend: false,
      text: ends.map(
        (t) =>
          `<b>End of ${shortDate(data.series.start[series] + (t + 1) * days - 1)}</b>` +
          `<br>${about(curves.left[t])} left (${about(curves.low[t])} to ${about(curves.high[t])})` +
          `<br>With confirmed orders alone: ${about(curves.residual[t])} left,` +
          `<br>and the risk of a stock-out by then is ${chance(curves.risk[t])}`,
      ),
      hovertemplate: "%{text}<extra></extra>",
    },
  ];
  const xaxis = { ...dateAxis(at, -0.2 * days, periods * days), hoverformat: " " };
  const yaxis = { range: [0, 1.35 * Math.max(...high.y, ...bare.y, 1)] };
  const later =
    until[series] < periods * days && mark(at(until[series]), "A later order<br>can arrive", "left");
  return plot(node, traces.filter(Boolean), { xaxis, yaxis, hovermode: "x", ...later });
}
