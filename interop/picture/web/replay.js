// A Player steps through the frames of one drawing. The markup that it sets was
// made, and escaped, by pack.go.
class Player {
  static millisecondsAStep = 600;
  static longestPlay = 20000;
  static mostListed = 2000;
  static mostFlags = 100;
  static closeUpSide = 1600; // a square is 100 wide

  planeView = new PlaneView();
  closeUp = false;

  constructor() {
    byId("first").onclick = () => this.jump(0);
    byId("previous").onclick = () => this.jump(this.step - 1);
    byId("next").onclick = () => this.jump(this.step + 1);
    byId("last").onclick = () => this.jump(Infinity);
    byId("play").onclick = () => this.togglePlay();
    byId("close-up").onclick = () => this.toggleCloseUp();
    byId("slider").oninput = (event) => this.jump(event.target.valueAsNumber);
    byId("chart").onclick = (event) => this.jumpToPointer(event);
  }

  // open starts a drawing at a step or, if that is undefined, at its own start.
  open(drawing, strings, step) {
    this.drawing = drawing;
    this.strings = strings;
    this.frames = drawing.frames;
    this.hasPlane = this.frames[0].plane !== undefined;
    setVisible("board", !this.hasPlane);
    setVisible("cells", this.hasPlane);
    setVisible("plane-help", this.hasPlane);
    setVisible("controls", this.frames.length > 1);
    setVisible("chart", drawing.chart);
    const [, , width, height] = drawing.viewBox.split(" ").map(Number);
    this.isLarge = !this.hasPlane && Math.max(width, height) > Player.closeUpSide;
    setVisible("close-up", this.isLarge);
    setVisible("close-up-help", this.isLarge);
    byId("chart").innerHTML = drawing.chart ?? "";
    byId("slider").max = this.frames.length - 1;
    if (this.hasPlane) this.planeView.open(this.frames.map((frame) => frame.plane));
    this.listSteps();
    this.placeFlags();
    this.jump(step ?? drawing.start);
  }

  close() {
    this.pause();
    this.drawing = null;
  }

  listSteps() {
    const listed = this.frames.length > 1 && this.frames.length <= Player.mostListed ? this.frames : [];
    const lines = listed.map((frame, step) =>
      element("div", { className: frame.accent ?? "", onclick: () => this.jump(step) }, this.strings[frame.caption]),
    );
    byId("steps").replaceChildren(...lines);
    setVisible("steps", lines.length > 0);
  }

  // placeFlags marks the steps that have an accent above the slider.
  placeFlags() {
    this.marked = [...this.frames.keys()].filter((step) => this.frames[step].accent);
    const flags = this.marked.slice(0, Player.mostFlags).map((step) => {
      const { accent, caption } = this.frames[step];
      const properties = { className: accent, title: this.strings[caption], onclick: () => this.jump(step) };
      const flag = element("button", properties, accent === "wrong" ? "✕" : "◆");
      flag.style.left = `${(100 * step) / Math.max(1, this.frames.length - 1)}%`;
      return flag;
    });
    byId("flags").replaceChildren(...flags);
  }

  jump(step) {
    this.pause();
    this.show(step);
  }

  jumpToMarked() {
    this.jump(this.marked.find((step) => step > this.step) ?? this.marked[0] ?? this.step);
  }

  jumpToPointer(event) {
    const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(byId("chart").getScreenCTM().inverse());
    const distance = (step) => Math.abs(this.drawing.cursors[step] - x);
    this.jump([...this.drawing.cursors.keys()].reduce((best, step) => (distance(step) < distance(best) ? step : best)));
  }

  togglePlay() {
    if (this.timer) return this.pause();
    const last = this.frames.length - 1;
    if (this.step === last) this.show(0);
    const pace = clamp(Player.longestPlay / this.frames.length, 60, Player.millisecondsAStep);
    this.timer = setInterval(() => (this.step < last ? this.show(this.step + 1) : this.pause()), pace);
    this.labelPlay("Pause", "M3 2h4v12H3zM9 2h4v12H9z");
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    this.labelPlay("Play", "M3.5 1.5v13L14 8z");
  }

  labelPlay(name, icon) {
    byId("play").ariaLabel = name;
    byId("play").querySelector("path").setAttribute("d", icon);
  }

  toggleCloseUp() {
    this.closeUp = !this.closeUp;
    byId("close-up").ariaPressed = this.closeUp;
    this.show(this.step);
  }

  // viewBox holds the whole board or, in a close-up, this step's marks.
  viewBox() {
    const marks = this.closeUp && this.isLarge ? [...byId("board").querySelectorAll(".mark")] : [];
    if (marks.length === 0) return this.drawing.viewBox;
    const boxes = marks.map((mark) => mark.getBBox());
    const margin = 100;
    const span = (start, length) => {
      const least = Math.min(...boxes.map((box) => box[start]));
      const most = Math.max(...boxes.map((box) => box[start] + box[length]));
      const side = Math.max(Player.closeUpSide, most - least + 2 * margin);
      return [(least + most - side) / 2, side];
    };
    const [[x, width], [y, height]] = [span("x", "width"), span("y", "height")];
    return `${x} ${y} ${width} ${height}`;
  }

  markup(references = []) {
    return references.map((reference) => this.strings[reference]).join("");
  }

  show(step) {
    const last = this.frames.length - 1;
    this.step = clamp(step, 0, last);
    const frame = this.frames[this.step];
    Object.assign(byId("caption"), { textContent: this.strings[frame.caption], className: frame.accent ?? "" });
    byId("facts").innerHTML = this.markup(frame.facts);
    byId("key").innerHTML = this.markup(frame.key);
    byId("slider").value = this.step;
    byId("counter").textContent = `${this.step} / ${last}`;
    if (frame.plane) {
      this.planeView.show(frame.plane);
    } else {
      byId("board").innerHTML = this.board();
      byId("board").setAttribute("viewBox", this.viewBox());
    }
    const cursors = this.drawing.cursors;
    byId("chart").querySelector(".cursor")?.setAttribute("transform", `translate(${cursors[this.step] ?? cursors.at(-1)})`);
    this.followInList();
  }

  // board stacks up what has been laid so far, and the present frame's overlay.
  board() {
    const squares = new Map();
    let borders = "";
    for (const frame of this.frames.slice(0, this.step + 1)) {
      let [x, y] = [0, 0];
      for (const [right, down, look] of frame.pieces ?? []) {
        [x, y] = [x + right, y + down];
        squares.set(`${100 * x} ${100 * y}`, look);
      }
      borders += this.markup(frame.borders);
    }
    const pieces = [...squares].map(([place, look]) => `<g transform="translate(${place})">${this.strings[look]}</g>`);
    return this.strings[this.drawing.base] + pieces.join("") + borders + this.markup(this.frames[this.step].overlay);
  }

  followInList() {
    const list = byId("steps");
    const line = list.children[this.step];
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    if (!line) return;
    line.ariaCurrent = "step";
    list.scrollTop = clamp(list.scrollTop, line.offsetTop + line.offsetHeight - list.clientHeight, line.offsetTop);
  }

  // action returns what a key does, if anything.
  action({ key, shiftKey }) {
    if (!this.drawing) return undefined;
    const view = this.planeView;
    const stride = 60;
    const pans = { ArrowLeft: [-stride, 0], ArrowRight: [stride, 0], ArrowUp: [0, -stride], ArrowDown: [0, stride] };
    if (this.hasPlane && shiftKey && key in pans) return () => view.pan(...pans[key]);
    if (this.isLarge && key === "c") return () => this.toggleCloseUp();
    const steps = {
      ArrowLeft: () => this.jump(this.step - 1),
      ArrowRight: () => this.jump(this.step + 1),
      Home: () => this.jump(0),
      End: () => this.jump(Infinity),
      " ": () => this.togglePlay(),
      m: () => this.jumpToMarked(),
    };
    const camera = {
      "+": () => view.zoom(2),
      "=": () => view.zoom(2),
      "-": () => view.zoom(1 / 2),
      0: () => view.fit(),
      c: () => view.nextPlace(),
    };
    return steps[key] ?? (this.hasPlane ? camera[key] : undefined);
  }
}

