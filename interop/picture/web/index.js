// An Index shows a page's tables, and a list of replays that can be narrowed.
class Index {
  static rowsAtOnce = 100;

  constructor({ title, summary, tables = [], columns = [], replays = [] }) {
    Object.assign(this, { tables, columns, replays });
    byId("title").textContent = title;
    byId("summary").textContent = summary;
    byId("tables").append(...tables.map((table, number) => this.table(table, number)));

    const isNumber = (text) => text === undefined || /^[-+\d]/.test(text);
    this.classes = columns.map((name) => (replays.every((replay) => isNumber(replay.facts?.[name])) ? "figures" : ""));
    const heads = columns.map((name, i) => element("th", { className: this.classes[i] }, name));
    const head = (name) => element("th", {}, name);
    byId("columns").append(element("tr", {}, element("th", { className: "figures" }, "no."), head("replay"), head("verdict"), ...heads, head("reason")));

    const counts = new Map();
    for (const { verdict } of replays) counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
    byId("verdicts").append(new Option("Any verdict", ""), ...[...counts].map(([verdict, count]) => new Option(`${verdict} (${count})`, verdict)));
    setVisible("verdicts", counts.size > 1);
    byId("verdicts").onchange = byId("search").oninput = () => this.filter();
    byId("more").onclick = () => this.addRows();
    this.select(null);
  }

  table({ title, head, figures, rows = [], matrix }, number) {
    const alignment = (column) => (figures[column] ? "figures" : "");
    const cell = ({ text, accent = "", replays, name = "" }, row, column) => {
      const href = replays?.length === 1 ? `#replay=${replays[0] + 1}` : `#cell=${number}.${row}.${column}`;
      const content = replays ? element("a", { href, title: name }, text) : text;
      return element("td", { className: `${alignment(column)} ${accent}` }, content);
    };
    const heads = head.map((text, column) => element("th", { className: alignment(column) }, text));
    const body = element("tbody", {});
    rows.forEach((cells, row) => body.append(element("tr", {}, ...cells.map((value, column) => cell(value, row, column)))));
    const table = element("table", {}, element("thead", {}, element("tr", {}, ...heads)), body);
    return element("section", { className: matrix ? "panel matrix" : "panel" }, element("h2", {}, title), element("div", { className: "scroll" }, table));
  }

  // select narrows the list to the replays of the cell at "table.row.column", or
  // widens it to all of them.
  select(address) {
    if (address === this.address) return;
    const [table, row, column] = address?.split(".") ?? [];
    this.address = address;
    this.cell = this.tables[table]?.rows?.[row]?.[column];
    setVisible("all", this.cell);
    this.filter();
  }

  filter() {
    const verdict = byId("verdicts").value;
    const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (replay) => {
      if (verdict && replay.verdict !== verdict) return false;
      if (words.length === 0) return true;
      const text = [replay.title, replay.verdict, replay.reason, ...Object.values(replay.facts ?? {})].join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    };
    this.chosen = (this.cell?.replays ?? [...this.replays.keys()]).filter((number) => matches(this.replays[number]));
    const count = `${this.chosen.length.toLocaleString("en")} ${this.chosen.length === 1 ? "replay" : "replays"}`;
    byId("count").textContent = this.cell?.name ? `${count} of ${this.cell.name}` : count;
    byId("rows").replaceChildren();
    this.addRows();
  }

  addRows() {
    const rows = byId("rows");
    const shown = rows.children.length;
    rows.append(...this.chosen.slice(shown, shown + Index.rowsAtOnce).map((number) => this.row(number)));
    setVisible("more", rows.children.length < this.chosen.length);
  }

  row(number) {
    const { title, verdict, reason, facts = {} } = this.replays[number];
    const href = this.link(number);
    return element(
      "tr",
      {},
      element("td", { className: "number figures faint" }, `${number + 1}`),
      element("td", { className: "title" }, element("a", { href }, ...breakable(title))),
      element("td", {}, element("a", { href, className: verdictClass(verdict), tabIndex: -1 }, verdict)),
      ...this.columns.map((name, i) => element("td", { className: `fact ${this.classes[i]}`, title: name }, facts[name] ?? "")),
      element("td", { className: "reason" }, reason),
    );
  }

  // link leads to a replay or, with no number, to the list, and keeps the selection.
  link(number) {
    const parts = this.cell ? [`cell=${this.address}`] : [];
    if (number !== undefined) parts.push(`replay=${number + 1}`);
    return `#${parts.join("&")}`;
  }
}

