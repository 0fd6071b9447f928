// An App shows the index or a replay, as the address says: #replay=3&step=12.
class App {
  player = new Player();
  visits = 0;

  constructor(page) {
    this.page = page;
    this.index = new Index(page);
    addEventListener("hashchange", () => this.route());
    addEventListener("keydown", (event) => this.press(event));
    this.route();
  }

  async route() {
    const visit = ++this.visits;
    const address = new URLSearchParams(location.hash.slice(1));
    const number = this.page.single ? 0 : Number(address.get("replay")) - 1;
    const replay = this.page.replays?.[number];
    this.player.close();
    const chunk = replay?.drawing && (await this.chunk(replay.drawing[0]));
    if (visit !== this.visits) return; // the reader has gone on meanwhile

    const wasReplay = !byId("replay").hidden;
    if (!wasReplay) this.indexScroll = scrollY;
    this.index.select(address.get("cell"));
    setVisible("index", !replay);
    setVisible("replay", replay);
    if (replay) {
      const step = parseInt(address.get("step"), 10);
      this.describe(replay, number);
      if (chunk) this.player.open(chunk.drawings[replay.drawing[1]], chunk.strings, Number.isNaN(step) ? undefined : step);
      scrollTo(0, 0);
    } else if (wasReplay) {
      scrollTo(0, this.indexScroll);
    } else if (this.index.cell) {
      byId("listing").scrollIntoView();
    }
  }

  // chunk keeps the last one that it opened, since neighbours share it.
  chunk(number) {
    if (this.opened?.number !== number) this.opened = { number, contents: unpack(number + 1) };
    return this.opened.contents;
  }

  describe({ title, verdict, reason, notes = [], facts = {}, absent }, number) {
    byId("name").textContent = title;
    Object.assign(byId("verdict"), { textContent: verdict, className: verdictClass(verdict) });
    byId("reason").textContent = reason;
    byId("details").textContent = this.index.columns.filter((name) => facts[name]).map((name) => `${name}: ${facts[name]}`).join(" · ");
    byId("notes").replaceChildren(...notes.map((note) => element("li", {}, note)));
    byId("absent").textContent = absent ? `No picture: ${absent}.` : "";
    setVisible("absent", absent);
    setVisible("viewer", !absent);
    setVisible("help", !absent);
    setVisible("around", !this.page.single);
    setVisible("list-help", !this.page.single);

    const chosen = this.index.chosen.includes(number) ? this.index.chosen : [number];
    const place = chosen.indexOf(number);
    Object.assign(byId("back"), { href: this.index.link(), textContent: `← ${this.page.title}` });
    byId("ordinal").textContent = `${place + 1} of ${chosen.length}`;
    for (const [id, neighbour] of [["earlier", chosen[place - 1]], ["later", chosen[place + 1]]]) {
      byId(id).href = this.index.link(neighbour ?? number);
      setVisible(id, neighbour !== undefined);
    }
  }

  press(event) {
    if (byId("replay").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === " " && event.target.matches("button:focus-visible")) return;
    const link = this.page.single ? undefined : { "[": "earlier", "]": "later", Escape: "back" }[event.key];
    const action = link ? () => byId(link).click() : this.player.action(event);
    if (!action) return;
    event.preventDefault();
    action();
  }
}

unpack(0).then((page) => new App(page));
