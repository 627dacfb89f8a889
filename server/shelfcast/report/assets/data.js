// Reading what report/page.py put in the page, and making elements. Users' text only ever becomes text nodes.

const $ = (id) => document.getElementById(id);
const facts = JSON.parse($("facts").textContent);
const pageRead = new Promise((done) => addEventListener("DOMContentLoaded", done));

function once(make) {
  const made = new Map();
  return (key) => (made.has(key) ? made : made.set(key, make(key))).get(key);
}

function inflated(name) {
  const text = atob($(`data-${name}`).textContent);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

// A table is an object with an array for each column.
const table = once((name) => inflated(name).json());
const range = (length) => Array.from({ length }, (_, at) => at);
const sum = (rows, value) => rows.reduce((total, row) => total + value(row), 0);

// el("td.figure", {title: "..."}, "text", child, ...)
function el(name, ...parts) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const part of parts.flat(Infinity)) {
    if (part?.constructor !== Object) {
      if (part || part === 0) node.append(part);
      continue;
    }
    for (const [key, value] of Object.entries(part)) {
      if (typeof value === "function") node.addEventListener(key, value);
      else if (value != null) node.setAttribute(key, value);
    }
  }
  return node;
}

// plotly.js is large. Given as a file of its own, it is compiled while the lists stay in use.
const plotly = once(async () => {
  await pageRead;
  const src = URL.createObjectURL(new Blob([$("plotly").textContent], { type: "text/javascript" }));
  await new Promise((load, error) => document.head.append(el("script", { src, load, error })));
  return Plotly;
});

const INK = {
  text: "#18212f",
  soft: "#5a6577",
  line: "#e3e8ef",
  blue: "#1f5fd0",
  red: "#c2321f",
  grey: "#8b96a8",
};

async function plot(node, traces, { xaxis, yaxis, ...layout }) {
  const axis = { fixedrange: true, automargin: true, gridcolor: INK.line, zerolinecolor: INK.grey };
  const whole = {
    font: { family: getComputedStyle(document.body).fontFamily, size: 11, color: INK.soft },
    margin: { l: 44, r: 10, t: 6, b: 26 },
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom", traceorder: "normal", itemwidth: 30 },
    hoverlabel: { bgcolor: "#fff", bordercolor: INK.line, font: { color: INK.text }, namelength: -1 },
    xaxis: { ...axis, ...xaxis },
    yaxis: { ...axis, ...yaxis },
    ...layout,
  };
  await (await plotly()).newPlot(node, traces, whole, { displayModeBar: false, responsive: true });
}

function failed(error) {
  document.body.prepend(el("p.banner", { role: "alert" }, `This report could not be shown: ${error}`));
  throw error;
}
