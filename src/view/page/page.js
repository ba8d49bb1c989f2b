// Joins the model and the heat map to the document. Text from the dice file reaches the page only
// as text nodes, never as markup.

const byId = (id) => document.getElementById(id);
const plural = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

function element(tag, children, className = "") {
  const node = Object.assign(document.createElement(tag), {className});
  node.append(...children);
  return node;
}

function showFacts(set) {
  const {data} = set;
  const edge = ({die, opponent, chance}) => {
    const [numerator, denominator = 1] = chance.split("/").map(Number);
    return `${set.name(die)} beats ${set.name(opponent)} with ${chance} ` +
           `(${percentText(numerator, denominator)})`;
  };
  const other = data.ties === "lose" ? "re-rolled" : "losing";
  const facts = {
    "Ties": data.ties === "lose" ? "lose" : "are re-rolled",
    "Tied pairs": data.tied_pairs ? data.tied_pairs.toLocaleString("en") : "none",
    "Weakest edge": data.weakest && edge(data.weakest),
    "Cycle": data.cycle ? [...data.cycle, data.cycle[0]].map((die) => set.name(die)).join(" > ")
                        : "none",
    [`With ties ${other}`]: data.rule_dependent_pairs &&
                            `${plural(data.rule_dependent_pairs, "pair")} would change`,
  };
  document.title = byId("title").textContent = data.file ?? "Dice";
  byId("reading").textContent = data.reading;
  byId("facts").append(...Object.entries(facts).filter(([, value]) => value).map(
      ([name, value]) => element("div", [element("dt", [name]), element("dd", [value])])));
}

function showOdds(set, [die, opponent]) {
  const faces = (each) =>
    element("p", [element("b", [set.name(each)]), `: ${set.faceTexts(each).join(" ")}`]);
  byId("pair-faces").replaceChildren(faces(die), faces(opponent));
  const shade = set.shade(die, opponent);
  const [first, second] = [set.name(die), set.name(opponent)];
  const verdict = die === opponent ? `${first} against itself` :
      `${first} ${shade > 0 ? "beats" : shade < 0 ? "loses to" : "ties with"} ${second}`;
  const {wins, ties, losses} = set.odds(die, opponent);
  const row = (name, count, total = wins + ties + losses) => element("tr", [
    element("th", [name]),
    element("td", [fractionText(count, total)]),
    element("td", [percentText(count, total)]),
  ]);
  const rows = [row("higher", wins), row("equal", ties), row("lower", losses)];
  if (set.data.ties === "reroll" && ties && wins + losses) {
    rows.push(row("wins after re-rolls", wins, wins + losses));
  }
  byId("odds").replaceChildren(element("b", [verdict]), element("table", rows));
}

function paintOdds(set, map) {
  map.paint((die, opponent) => set.shade(die, opponent), (die, opponent) => {
    const {wins, ties, losses} = set.odds(die, opponent);
    const throws = wins + losses + (set.data.ties === "lose" ? ties : 0);
    return throws && set.count <= 12 ? fractionText(wins, throws) : "";
  });
}

class Picker {
  constructor(set, map) {
    Object.assign(this, {set, map, picked: new Set(set.data.against), focused: 0});
    const withFaces = set.count * set.data.faces <= 200;
    this.buttons = set.faces.map((_, die) => {
      const button = element("button", [element("b", [set.name(die)])]);
      if (withFaces) {
        button.append(element("span", set.faceTexts(die).map((face) => element("span", [face])),
                              "faces"));
      }
      button.tabIndex = die ? -1 : 0;
      button.addEventListener("click", () => this.toggle(die));
      button.addEventListener("focus", () => this.rove(die));
      return button;
    });
    byId("dice").classList.toggle("with-faces", withFaces);
    byId("dice").append(...this.buttons);
    byId("listing").hidden = withFaces;
    byId("listing").addEventListener("toggle", () => {
      byId("all-faces").textContent =
          set.faces.map((_, die) => `${set.name(die)}: ${set.faceTexts(die).join(" ")}`).join("\n");
    }, {once: true});
    byId("dice").addEventListener("keydown", (event) => this.moveFocus(event));
    byId("name").addEventListener("keydown", (event) => event.key === "Enter" && this.pickNamed());
    byId("clear").addEventListener("click", () => {
      this.picked.clear();
      this.update();
    });
  }

  // The list is one stop for the Tab key, however long it is.
  rove(die) {
    this.buttons[this.focused].tabIndex = -1;
    this.buttons[die].tabIndex = 0;
    this.focused = die;
  }

  moveFocus(event) {
    const last = this.set.count - 1;
    const step = {ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, PageUp: -10,
                  PageDown: 10, Home: -last, End: last}[event.key];
    if (step === undefined) return;
    event.preventDefault();
    this.buttons[Math.max(0, Math.min(last, this.focused + step))].focus();
  }

  pickNamed() {
    const text = byId("name").value.trim();
    const names = this.set.find(text) >= 0 ? [text] : text.split(",").map((name) => name.trim());
    const unknown = names.find((name) => this.set.find(name) < 0);
    if (unknown !== undefined) {
      byId("beaters").textContent = `No die is called “${unknown}”.`;
      return;
    }
    names.forEach((name) => this.picked.add(this.set.find(name)));
    byId("name").value = "";
    this.update();
  }

  toggle(die) {
    if (!this.picked.delete(die)) this.picked.add(die);
    this.update();
  }

  update() {
    const picked = [...this.picked];
    const beaters = picked.length ? this.set.beaters(picked) : [];
    const names = (dice) => dice.map((die) => this.set.name(die)).join(", ");
    this.map.marks = new Map([...picked.map((die) => [die, "loss"]),
                              ...beaters.map((die) => [die, "win"])]);
    this.buttons.forEach((button, die) => {
      button.setAttribute("aria-pressed", this.picked.has(die));
      button.classList.toggle("beater", this.map.marks.get(die) === "win");
    });
    byId("beaters").textContent =
        !picked.length ? "Pick one or more dice to see which dice beat them all." :
        !beaters.length ? `Against ${names(picked)}: no die beats them all.` :
        `Against ${names(picked)}: ${plural(beaters.length, "die wins", "dice win")}. ` +
        `★ ${names(beaters)}`;
    this.map.draw();
  }
}

class OrderSlider {
  constructor(set, map, orders) {
    Object.assign(this, {set, map, majority: new Majority(orders), target: orders.length});
    byId("orders").hidden = false;
    Object.assign(byId("slider"), {max: orders.length, value: orders.length});
    byId("slider").addEventListener("input", () => this.slide(byId("slider").valueAsNumber));
    byId("arrange").addEventListener("change", () => this.show());
    byId("play").addEventListener("click", () => this.play(!this.timer));
  }

  // By layers, an odd count moves on in the direction it was going; the last order is always there.
  slide(value) {
    const last = this.majority.orders.length;
    const between = byId("by-layer").checked && value % 2 === 1 && value < last;
    this.target = between ? value + Math.sign(value - this.target) : value;
    byId("slider").value = this.target;
    this.frame ??= requestAnimationFrame(() => this.catchUp());
  }

  play(playing) {
    const last = this.majority.orders.length;
    clearInterval(this.timer);
    byId("play").textContent = playing ? "Pause" : "Play";
    if (playing && this.target === last) this.slide(0);
    this.timer = playing && setInterval(() => {
      if (this.target === last) this.play(false);
      else if (!this.frame) this.slide(this.target + 1);
    }, Math.max(40, Math.min(900, 9000 / last)));
  }

  // A long jump is spread over frames, so the page keeps answering.
  catchUp() {
    const {majority} = this;
    const deadline = performance.now() + 30;
    const behind = () => this.target < majority.orders.length && majority.counted !== this.target;
    while (behind() && performance.now() < deadline) majority.stepTowards(this.target);
    this.frame = behind() ? requestAnimationFrame(() => this.catchUp()) : null;
    if (this.frame) byId("counted").textContent = "counting…";
    else this.show();
  }

  show() {
    const {set, map, majority, target} = this;
    if (this.frame) return;
    const whole = target === majority.orders.length;
    const tally = whole ? {agree: set.data.edges, level: set.data.tied_pairs, oppose: 0}
                        : majority.tally(set);
    byId("counted").textContent = `${target} of ${majority.orders.length} orders`;
    byId("tally").textContent = `${plural(tally.agree, "pair")} as in the end, ` +
        `${tally.level.toLocaleString("en")} level, ${tally.oppose.toLocaleString("en")} reversed`;
    [tally.agree, tally.level, tally.oppose].forEach((pairs, part) => {
      byId("tally-bar").children[part].style.flexGrow = pairs;
    });
    this.showOrder();
    map.sequence = byId("arrange").checked && target ? majority.orders[target - 1]
                                                     : Int16Array.from(set.faces.keys());
    if (whole) {
      paintOdds(set, map);
    } else {
      const scale = SHADES / tally.widest;
      map.paint((die, opponent) => {
        const margin = majority.margin(die, opponent);
        return Math.sign(margin) * Math.ceil(Math.abs(margin) * scale - 1e-9);
      }, (die, opponent) => {
        const margin = majority.margin(die, opponent);
        return margin > 0 ? `+${margin}` : margin < 0 ? `−${-margin}` : "";
      });
    }
    showOdds(set, map.pair());
  }

  showOrder() {
    const {majority, target} = this;
    if (!target) {
      byId("order").replaceChildren();
      return;
    }
    const blocks = target % 2 ? [majority.orders[target - 1]] : majority.blocks(target - 1);
    const caption = blocks.length > 1 ?
        `Layer ${target / 2}: orders ${target - 1} and ${target} cancel, except within these blocks` :
        `Order ${target}, from the highest die down`;
    const names = (block) => Array.from(block, (die) => this.set.name(die)).join(" ");
    byId("order").replaceChildren(element("p", [caption], "muted"),
                                  ...blocks.map((block) => element("span", [names(block)], "block")));
  }
}

function connectMatrix(set, map, picker) {
  const follow = () => {
    map.draw();
    showOdds(set, map.pair());
  };
  map.canvas.addEventListener("pointermove", (event) => map.point(event) && follow());
  map.canvas.addEventListener("click", (event) => {
    if (!map.point(event)) return;
    picker.toggle(map.pair()[1]);
    follow();
  });
  map.canvas.addEventListener("keydown", (event) => {
    const stride = event.shiftKey ? 10 : 1;
    const move = {ArrowUp: [-stride, 0], ArrowDown: [stride, 0], ArrowLeft: [0, -stride],
                  ArrowRight: [0, stride], Home: [0, -set.count], End: [0, set.count],
                  PageUp: [-set.count, 0], PageDown: [set.count, 0]}[event.key];
    if (move) map.move(...move);
    else if (event.key === "Enter" || event.key === " ") picker.toggle(map.pair()[1]);
    else return;
    event.preventDefault();
    follow();
  });
  new ResizeObserver(() => map.draw()).observe(map.canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener(
      "change", () => map.paint(map.shade, map.caption));
  follow();
}

function start() {
  const set = new DiceSet(JSON.parse(byId("dice-data").textContent));
  const map = new HeatMap(byId("matrix"), byId("loupe"), set);
  const picker = new Picker(set, map);
  const orders = set.orders();
  showFacts(set);
  if (orders) new OrderSlider(set, map, orders).show();
  else paintOdds(set, map);
  picker.update();
  connectMatrix(set, map, picker);
}

start();
