// A sortable list, of which one page is in the document.
//
// A view has `columns` ({label, cell(row), key(row), figure, wide}) and, if its rows come in groups, `group`
// ({of(row), head(key, rows), weight(key, rows)}). A row is a number.

const PAGE_ROWS = 50;
const MOST_ROWS_OPEN = 40; // in a longer list the groups start closed, so that all their totals show

class List {
  constructor(node, view, choose) {
    Object.assign(this, { node, view, choose, page: 0, sort: null, chosen: null, toggled: new Map() });
  }

  show(rows) {
    this.rows = rows;
    this.page = 0;
    this.arrange();
    this.draw();
  }

  arrange() {
    let rows = this.rows;
    if (this.sort) {
      const keys = new Map(rows.map((row) => [row, this.sort.column.key(row)]));
      rows = [...rows].sort((a, b) => compared(keys.get(a), keys.get(b), this.sort.sign));
    }
    this.groups = grouped(this.view, rows);
  }

  isOpen(group) {
    return this.toggled.get(group.key) ?? (this.rows.length <= MOST_ROWS_OPEN || this.groups.length === 1);
  }

  // `focus` selects the control that was in use, as drawing replaces it.
  draw(focus) {
    const entries = this.groups.flatMap((group) =>
      this.view.group ? [group].concat(this.isOpen(group) ? group.rows : []) : group.rows,
    );
    this.pages = Math.ceil(entries.length / PAGE_ROWS);
    this.page = Math.max(Math.min(this.page, this.pages - 1), 0);
    const first = this.page * PAGE_ROWS;
    const shown = entries.slice(first, first + PAGE_ROWS);
    if (this.view.group && typeof shown[0] === "number") {
      shown.unshift(entries.findLast((entry, at) => at < first && typeof entry !== "number"));
    }
    const lines = shown.map((entry) =>
      typeof entry === "number" ? this.line(entry) : this.groupLine(entry),
    );
    (lines.find((line) => line.ariaCurrent === "true") ?? lines[0])?.setAttribute("tabindex", 0);
    const head = el(
      "tr",
      this.view.columns.map((column, at) => this.heading(column, at)),
    );
    const body = el("tbody", { keydown: (event) => this.pressed(event) }, lines);
    this.node.replaceChildren(
      lines.length
        ? el("div.scroll", el("table", el("thead", head), body))
        : el("p.empty", this.view.total ? "Nothing matches the search and filters." : this.view.empty),
      this.pages > 1 ? this.pager() : "",
    );
    if (focus) this.node.querySelector(focus)?.focus();
  }

  heading(column, at) {
    const sign = this.sort?.column === column ? this.sort.sign : 0;
    const click = () => {
      const first = column.figure ? -1 : 1;
      this.sort = sign === -first ? null : { column, sign: sign ? -sign : first };
      this.page = 0;
      this.arrange();
      this.draw(`th:nth-child(${at + 1}) button`);
    };
    const sorted = { "aria-sort": ["descending", null, "ascending"][sign + 1], title: column.hint };
    return el(
      `th${styleOf(column)}`,
      sorted,
      column.key ? el("button", { click }, column.label) : column.label,
    );
  }

  line(row) {
    const line = lineOf(this.view, row);
    line.tabIndex = -1;
    line.ariaCurrent = row === this.chosen;
    if (!this.choose) return line;
    line.classList.add("opens");
    line.addEventListener("click", () => {
      this.node.querySelector("[aria-current=true]")?.setAttribute("aria-current", false);
      line.ariaCurrent = true;
      this.choose((this.chosen = row));
    });
    return line;
  }

  groupLine(group) {
    const line = groupLineOf(this.view, group);
    Object.assign(line, { tabIndex: -1, ariaExpanded: this.isOpen(group) });
    line.addEventListener("click", () => {
      this.toggled.set(group.key, !this.isOpen(group));
      const scrolled = this.node.firstChild.scrollTop;
      this.draw(`tbody tr:nth-child(${line.sectionRowIndex + 1})`);
      this.node.firstChild.scrollTop = scrolled;
    });
    return line;
  }

  pager() {
    const button = (name, step) => {
      const spent = this.page + step < 0 || this.page + step >= this.pages;
      const click = () => this.turn(step, `.${name}`);
      return el(`button.${name}`, { click, "aria-disabled": spent }, capital(name));
    };
    const where = `Page ${whole(this.page + 1)} of ${whole(this.pages)}`;
    return el("div.pager", button("previous", -1), where, button("next", 1));
  }

  turn(step, focus) {
    if (this.page + step < 0 || this.page + step >= this.pages) return;
    this.page += step;
    this.draw(focus);
  }

  pressed(event) {
    const line = event.target;
    const moves = {
      ArrowDown: () => (line.nextSibling ? line.nextSibling.focus() : this.turn(1, "tbody tr")),
      ArrowUp: () =>
        line.previousSibling ? line.previousSibling.focus() : this.turn(-1, "tbody tr:last-child"),
      PageDown: () => this.turn(1, "tbody tr"),
      PageUp: () => this.turn(-1, "tbody tr"),
      Enter: () => line.click(),
      " ": () => line.click(),
    };
    if (!moves[event.key]) return;
    event.preventDefault();
    moves[event.key]();
    const reached = document.activeElement;
    if (reached !== line && reached.matches(".opens") && this.follows?.()) reached.click();
  }

  // For paper: a table for each group, so that every sheet says whose lines it holds.
  printed(most = Infinity) {
    const { view } = this;
    return this.groups.map((group) => {
      const labels = el(
        "tr",
        view.columns.map((column) => el(`th${styleOf(column)}`, column.label)),
      );
      const lines = group.rows.slice(0, most).map((row) => lineOf(view, row));
      return el("table", el("thead", view.group && groupLineOf(view, group), labels), el("tbody", lines));
    });
  }
}

const styleOf = (column) => (column.figure ? ".figure" : column.wide ? ".wide" : "");
const lineOf = (view, row) =>
  el(
    "tr",
    view.columns.map((column) => el(`td${styleOf(column)}`, column.cell(row))),
  );
const groupLineOf = (view, { key, rows }) =>
  el("tr.group", el("td", { colspan: view.columns.length }, el("div", view.group.head(key, rows))));

// Empty values come last either way.
function compared(a, b, sign) {
  if (a == null || b == null) return (a == null) - (b == null);
  return sign * (typeof a === "string" ? alphabetical(a, b) : a - b);
}

function grouped({ group }, rows) {
  if (!group) return [{ rows }];
  const members = new Map();
  for (const row of rows) {
    const key = group.of(row);
    (members.get(key) ?? members.set(key, []).get(key)).push(row);
  }
  const groups = Array.from(members, ([key, rows]) => ({ key, rows, weight: group.weight(key, rows) }));
  return groups.sort((a, b) => b.weight - a.weight || compared(a.key, b.key, 1));
}

// Whether each word of `query` is in one of a row's texts. `fields` are [folded texts, row => position] pairs.
function searching(query, fields) {
  const words = folded(query).split(/\s+/).filter(Boolean);
  const hits = words.map((word) => fields.map(([texts]) => texts.map((text) => text.includes(word))));
  return (row) => hits.every((hit) => fields.some(([, place], field) => hit[field][place(row)]));
}
