// The mathematics of the page; nothing here touches the document. The program has decided who
// beats whom. The page works out only single pairs' odds and partial majorities.

const SHADES = 16;

class DiceSet {
  constructor(data) {
    this.data = data;
    this.count = data.dice;
    const huge = data.face_lists.some((list) => /\d{16}/.test(list));
    this.faces = data.face_lists.map((list) =>
      huge ? BigInt64Array.from(list.split(" "), BigInt) : Float64Array.from(list.split(" ")));
  }

  name(die) {
    return this.data.labels?.[die] || `@${die}`;
  }

  // A label, @N, or N where there are no labels; -1 if there is no such die.
  find(name) {
    const number = (this.data.labels ? /^@(\d+)$/ : /^@?(\d+)$/).exec(name);
    if (number) {
      return Number(number[1]) < this.count ? Number(number[1]) : -1;
    }
    return this.data.labels?.indexOf(name) ?? -1;
  }

  faceTexts(die) {
    return Array.from(this.faces[die], (face) => this.data.face_texts?.[face] ?? String(face));
  }

  // From -SHADES to SHADES: positive if the die beats the opponent, 0 if neither wins.
  shade(die, opponent) {
    const code = this.data.shades.charCodeAt(die * this.count + opponent);
    return code >= 97 ? code - 96 : code >= 65 ? 64 - code : 0;
  }

  odds(die, opponent) {
    const theirs = this.faces[opponent];
    const odds = {wins: 0, ties: 0, losses: 0};
    let lower = 0;
    let notHigher = 0;
    for (const face of this.faces[die]) {
      while (lower < theirs.length && theirs[lower] < face) lower++;
      while (notHigher < theirs.length && theirs[notHigher] <= face) notHigher++;
      odds.wins += lower;
      odds.ties += notHigher - lower;
      odds.losses += theirs.length - notHigher;
    }
    return odds;
  }

  beaters(coalition) {
    return [...this.faces.keys()].filter((die) =>
      coalition.every((opponent) => this.shade(die, opponent) > 0));
  }

  // If face t of every die lies below face t + 1 of every die, and the dice differ there: for each
  // t, the dice from the highest down. Otherwise null.
  orders() {
    const sides = this.data.faces;
    if (this.count < 2 || sides < 2 || sides !== this.data.fewest_faces) return null;
    const orders = [];
    for (let band = 0; band < sides; band++) {
      const faces = this.faces.map((die) => die[band]);
      const order = Int16Array.from(faces.keys()).sort((a, b) => Number(faces[b] - faces[a]));
      const overlaps = band > 0 && faces[order.at(-1)] <= this.faces[orders.at(-1)[0]][band - 1];
      if (overlaps || new Set(faces).size < this.count) return null;
      orders.push(order);
    }
    return orders;
  }
}

// The votes of the first `counted` orders, kept for row < column only.
class Majority {
  constructor(orders) {
    this.orders = orders;
    this.count = orders[0].length;
    this.counted = 0;
    this.margins = new Int32Array(this.count * this.count);
  }

  places(index) {
    const places = new Int32Array(this.count);
    this.orders[index].forEach((die, place) => { places[die] = place; });
    return places;
  }

  // Counts or uncounts one order on the way to `target`, starting afresh where that is nearer.
  stepTowards(target) {
    if (target < this.counted - target) {
      this.margins.fill(0);
      this.counted = 0;
      return;
    }
    const sign = target > this.counted ? 1 : -1;
    const places = this.places(sign > 0 ? this.counted++ : --this.counted);
    const {count, margins} = this;
    for (let row = 0; row < count; row++) {
      const place = places[row];
      for (let column = row + 1, cell = row * count + column; column < count; column++, cell++) {
        margins[cell] += ((places[column] - place) >> 31 | 1) * sign;
      }
    }
  }

  margin(die, opponent) {
    return die < opponent ? this.margins[die * this.count + opponent]
                          : -this.margins[opponent * this.count + die];
  }

  // The pairs whose margin so far agrees with the final one, is nil, or opposes it.
  tally(set) {
    const tally = {agree: 0, level: 0, oppose: 0, widest: 1};
    for (let row = 0; row < this.count; row++) {
      for (let column = row + 1; column < this.count; column++) {
        const margin = this.margins[row * this.count + column];
        if (margin === 0) tally.level++;
        else if (margin * set.shade(row, column) > 0) tally.agree++;
        else tally.oppose++;
        tally.widest = Math.max(tally.widest, Math.abs(margin));
      }
    }
    return tally;
  }

  // Order `index` cut wherever the order before it has the two sides the other way round. Votes
  // cancel between such blocks, so the two orders together add only arcs within a block.
  blocks(index) {
    const earlier = this.places(index - 1);
    const blocks = [[]];
    let highest = this.count;
    this.orders[index].forEach((die, place) => {
      blocks.at(-1).push(die);
      highest = Math.min(highest, earlier[die]);
      if (highest === this.count - 1 - place && highest > 0) blocks.push([]);
    });
    return blocks;
  }
}

function fractionText(numerator, denominator) {
  let [divisor, rest] = [denominator, numerator];
  while (rest) [divisor, rest] = [rest, divisor % rest];
  return `${numerator / divisor}` + (denominator === divisor ? "" : `/${denominator / divisor}`);
}

// With as many decimals as it takes not to pass for 0, 50 or 100.
function percentText(numerator, denominator) {
  const percent = 100 * numerator / denominator;
  let decimals = 1;
  while (decimals < 14 && percent % 50 !== 0 && percent.toFixed(decimals) % 50 === 0) decimals++;
  return `${percent.toFixed(decimals)}%`;
}
