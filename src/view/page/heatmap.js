// The matrix is painted once, a pixel a pair, and scaled up. Moving the cursor repaints no cell.

class HeatMap {
  constructor(canvas, loupe, set) {
    Object.assign(this, {canvas, loupe, set});
    this.cells = document.createElement("canvas");
    this.cells.width = this.cells.height = set.count;
    this.image = new ImageData(set.count, set.count);
    this.sequence = Int16Array.from(set.faces.keys());  // the die at each row and column
    this.cursor = {row: 0, column: Math.min(1, set.count - 1)};
    this.marks = new Map();  // the colour of a die's mark on the axes
  }

  colour(name) {
    return getComputedStyle(this.canvas).getPropertyValue(`--${name}`).trim();
  }

  // RGBA for each shade. The faintest win is still plainly not a tie.
  palette() {
    const channels = (name) => this.colour(name).match(/\w\w/g).map((hex) => parseInt(hex, 16));
    const level = channels("level");
    const bytes = new Uint8ClampedArray(4 * (2 * SHADES + 1));
    for (let shade = -SHADES; shade <= SHADES; shade++) {
      const weight = shade && 0.55 + 0.45 * Math.abs(shade) / SHADES;
      const mixed = channels(shade > 0 ? "win" : "loss").map(
          (full, channel) => level[channel] + weight * (full - level[channel]));
      bytes.set([...mixed, 255], 4 * (shade + SHADES));
    }
    return new Uint32Array(bytes.buffer);
  }

  // Both functions take two dice: one gives the cell's shade, the other its text.
  paint(shade, caption) {
    const palette = this.palette();
    const pixels = new Uint32Array(this.image.data.buffer);
    const {sequence} = this;
    for (let row = 0, cell = 0; row < sequence.length; row++) {
      for (let column = 0; column < sequence.length; column++, cell++) {
        pixels[cell] = row === column ? 0 : palette[shade(sequence[row], sequence[column]) + SHADES];
      }
    }
    this.cells.getContext("2d").putImageData(this.image, 0, 0);
    Object.assign(this, {shade, caption});
    this.draw();
  }

  geometry() {
    const size = this.canvas.clientWidth;
    const margin = 52;
    return {size, margin, cell: (size - margin - 2) / this.set.count};
  }

  // Moves the cursor under the pointer; false if that is off the cells.
  point(event) {
    const {margin, cell} = this.geometry();
    const box = this.canvas.getBoundingClientRect();
    const row = Math.floor((event.clientY - box.top - margin) / cell);
    const column = Math.floor((event.clientX - box.left - margin) / cell);
    if (Math.min(row, column) < 0 || Math.max(row, column) >= this.set.count) return false;
    this.cursor = {row, column};
    return true;
  }

  move(rows, columns) {
    const clamp = (place) => Math.max(0, Math.min(this.set.count - 1, place));
    this.cursor = {row: clamp(this.cursor.row + rows), column: clamp(this.cursor.column + columns)};
  }

  // The dice of the cursor's row and column.
  pair() {
    return [this.sequence[this.cursor.row], this.sequence[this.cursor.column]];
  }

  // A cleared context in CSS pixels, sharp on any screen.
  static context(canvas) {
    canvas.width = canvas.height = Math.round(canvas.clientWidth * devicePixelRatio);
    const context = canvas.getContext("2d");
    context.scale(devicePixelRatio, devicePixelRatio);
    context.imageSmoothingEnabled = false;
    return context;
  }

  draw() {
    const {margin, cell} = this.geometry();
    const context = HeatMap.context(this.canvas);
    const side = cell * this.set.count;
    // Below a pixel a cell, dropping rows would paint false patterns.
    context.imageSmoothingEnabled = cell * devicePixelRatio < 1;
    context.drawImage(this.cells, margin, margin, side, side);
    context.textBaseline = "middle";
    if (cell >= 8) this.drawGrid(context, margin, cell);
    if (cell >= 19) this.drawCaptions(context, margin, cell);
    this.drawAxes(context, margin, cell);
    const centre = (place) => margin + (place + 0.5) * cell;
    this.drawCursor(context, centre(this.cursor.column), centre(this.cursor.row), Math.max(cell, 9));
    this.loupe.hidden = cell >= 8;
    if (cell < 8) this.drawLoupe();
  }

  drawGrid(context, margin, cell) {
    const side = cell * this.set.count;
    context.fillStyle = this.colour("paper");
    for (let line = 1; line < this.set.count; line++) {
      context.fillRect(Math.round(margin + line * cell), margin, 1, side);
      context.fillRect(margin, Math.round(margin + line * cell), side, 1);
    }
  }

  drawCaptions(context, margin, cell) {
    const ink = this.colour("ink");
    context.font = `${Math.min(20, Math.max(11, cell / 4.5))}px system-ui, sans-serif`;
    context.textAlign = "center";
    this.sequence.forEach((die, row) => this.sequence.forEach((opponent, column) => {
      const text = die === opponent ? "" : this.caption(die, opponent);
      const shade = this.shade(die, opponent);
      context.fillStyle = shade > 0 ? "#ffffff" : shade < 0 ? "#000000" : ink;
      if (context.measureText(text).width < cell - 2) {
        context.fillText(text, margin + (column + 0.5) * cell, margin + (row + 0.5) * cell);
      }
    }));
  }

  drawAxes(context, margin, cell) {
    const ink = this.colour("ink");
    const step = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((each) => each * cell >= (each > 1 ? 24 : 13));
    const short = (name) => name.length > 7 ? `${name.slice(0, 3)}…${name.slice(-3)}` : name;
    context.font = "12px system-ui, sans-serif";
    this.sequence.forEach((die, place) => {
      const centre = margin + (place + 0.5) * cell;
      if (this.marks.has(die)) {
        const length = Math.max(2, cell - 2);
        context.fillStyle = this.colour(this.marks.get(die));
        context.fillRect(margin - 6, centre - length / 2, 4, length);
        context.fillRect(centre - length / 2, margin - 6, length, 4);
      }
      if (place % step !== 0) return;
      const name = short(this.set.name(die));
      const upright = cell > margin || name.length === 1;
      context.fillStyle = ink;
      context.textAlign = "right";
      context.fillText(name, margin - 9, centre, margin - 10);
      context.save();
      context.translate(centre, margin - (upright ? 16 : 9));
      context.rotate(upright ? 0 : -Math.PI / 2);
      context.textAlign = upright ? "center" : "left";
      context.fillText(name, 0, 0, margin - 10);
      context.restore();
    });
  }

  drawCursor(context, x, y, size) {
    for (const [colour, width] of [["paper", 5], ["ink", 2]]) {
      context.strokeStyle = this.colour(colour);
      context.lineWidth = width;
      context.strokeRect(x - size / 2, y - size / 2, size, size);
    }
  }

  drawLoupe() {
    const reach = 5;
    const size = this.loupe.clientWidth;
    const cell = size / (2 * reach + 1);
    const context = HeatMap.context(this.loupe);
    context.drawImage(this.cells, this.cursor.column - reach, this.cursor.row - reach,
                      2 * reach + 1, 2 * reach + 1, 0, 0, size, size);
    this.drawCursor(context, size / 2, size / 2, cell);
  }
}
