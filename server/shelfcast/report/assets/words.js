// Numbers and dates as a buyer reads them. Days count from the as-of date.

const digits = (least, most) =>
  new Intl.NumberFormat("en-GB", { minimumFractionDigits: least, maximumFractionDigits: most }).format;
const [whole, tenths, money, exact, unitPrice] = [
  [0, 0],
  [0, 1],
  [2, 2],
  [0, 3],
  [2, 4],
].map((d) => digits(...d));
const about = (value) => (Math.abs(value) < 10 ? tenths(value) : whole(value));
const percent = (share, places = 0) => `${(100 * share).toFixed(places)}%`;
const chance = (risk) => (risk > 0.99 ? "over 99%" : risk < 0.01 ? "under 1%" : percent(risk));
const counted = (count, one, many = `${one}s`) => `${whole(count)} ${count === 1 ? one : many}`;
const capital = (text) => text[0].toUpperCase() + text.slice(1).replaceAll("_", " ");
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const alphabetical = new Intl.Collator("en", { numeric: true }).compare;

const DAY_MS = 86_400_000;
const moment = (day) => new Date(Date.parse(facts.asOf) + day * DAY_MS);
const dayOf = once((date) => (Date.parse(date) - Date.parse(facts.asOf)) / DAY_MS);
const spelt = (day, parts) =>
  moment(day)
    .toLocaleDateString("en-GB", { timeZone: "UTC", ...parts })
    .replace(",", "");
const shortDate = once((day) => spelt(day, { weekday: "short", day: "numeric", month: "short" }));
const longDate = (day) => spelt(day, { dateStyle: "full" });

// A reason or a message, with its near dates spelt like the page's.
const withDates = (text) =>
  text.replace(/(?<= )\d{4}-\d\d-\d\d(?![\w-])/g, (date) =>
    Math.abs(dayOf(date)) < 180 ? shortDate(dayOf(date)) : date,
  );
