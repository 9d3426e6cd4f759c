// The board and its controls, which a page's own script follows. Text only ever becomes text nodes.
//
// A cell is a number, counted along the rows from the bottom left. A pass is -1.

/** @typedef {string | { label: string }} Mark */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const data = JSON.parse(byId("data").textContent ?? "");
const { width, height, gravity, look, pieces } = data;

/**
 * @param {string} tag
 * @param {string | number} text
 */
function html(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: `${text}`, className });
}

/**
 * @param {Node} parent
 * @param {string} tag
 * @param {object} attributes
 * @param {string | number} text
 */
function draw(parent, tag, attributes, text = "") {
  const shape = document.createElementNS(byId("board").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.textContent = `${text}`;
  return parent.appendChild(shape);
}

/** @param {number} cell */
const rowOf = (cell) => Math.floor(cell / width);
/** @param {number} column */
const letterOf = (column) => String.fromCharCode(97 + column);
/** @param {number} cell */
const cellName = (cell) => letterOf(cell % width) + (rowOf(cell) + 1);

/** @param {number} cell */
function moveName(cell) {
  if (cell < 0) return byId("board").dataset.pass;
  return gravity ? `${(cell % width) + 1}` : cellName(cell);
}

/** @param {number} r */
const ring = (r) => `M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
/** @param {number} r */
const cross = (r) => `M${-r} ${-r}L${r} ${r}M${r} ${-r}L${-r} ${r}`;
// Each piece's body, and the sign that tells it from the other without its colour.
/** @type {Record<string, string[]>} */
const PIECES = {
  cross: [cross(0.22)],
  ring: [ring(0.25)],
  yellow: [ring(0.4), ring(0.17)],
  red: [ring(0.4), "M0 -.2L.2 0L0 .2L-.2 0z"],
  black: [ring(0.455)],
  white: [ring(0.455)],
};
/** @type {Record<string, string>} */
const MARKS = {
  circle: ring(0.2),
  square: "M-.18 -.18h.36v.36h-.36z",
  triangle: "M0 -.2L.22 .17H-.22z",
  cross: cross(0.17),
};

/**
 * @param {Element} parent
 * @param {number} side
 */
function drawPiece(parent, side) {
  const [body, sign] = PIECES[pieces[side]];
  draw(parent, "path", { d: body, class: "body" });
  if (sign) draw(parent, "path", { d: sign, class: "sign" });
  parent.classList.add(pieces[side]);
}

// A side's piece, to go beside its name.
/** @param {number} side */
function pieceIcon(side) {
  const icon = draw(new DocumentFragment(), "svg", { viewBox: "-.5 -.5 1 1", class: "piece", "aria-hidden": true });
  drawPiece(icon, side);
  return icon;
}

/** @param {Element} board */
function drawGround(board) {
  const ground = draw(board, "g", { "aria-hidden": true });
  draw(ground, "rect", { x: -0.1, y: -0.1, width: width + 0.2, height: height + 0.2, rx: 0.2, class: "ground" });
  const margin = Math.max(width, height) / 14;
  const labels = draw(ground, "g", { class: "labels", "font-size": Math.min(0.55, 0.55 * margin) });
  let lines = "";
  for (let column = 0; column < width; column++) {
    draw(labels, "text", { x: column + 0.5, y: height + 0.1 + margin / 2 }, gravity ? column + 1 : letterOf(column));
    lines += `M${column + 0.5} .5v${height - 1}`;
  }
  for (let row = 0; row < height; row++) {
    if (!gravity) draw(labels, "text", { x: -0.1 - margin / 2, y: height - row - 0.5 }, row + 1);
    lines += `M.5 ${row + 0.5}h${width - 1}`;
  }
  if (look === "stones") draw(ground, "path", { d: lines, class: "lines" });
  const rim = margin + 0.1;
  board.setAttribute("viewBox", `${-rim} -0.15 ${width + 2 * rim} ${height + 0.15 + rim}`);
}

// `stones` maps cells to sides, and `marks` maps them to a shape's name or to `{ label }`. With
// `describe`, which says what is on a cell, a screen reader finds each cell by name. Returns each cell's group.
/**
 * @param {{ stones: Map<number, number>, latest?: number | null, won?: number[], marks?: Map<number, Mark>,
 *   describe?: (cell: number) => string }} position
 */
function drawBoard({ stones, latest, won = [], marks = new Map(), describe }, board = /** @type {Element} */ (byId("board"))) {
  board.replaceChildren();
  board.setAttribute("class", look);
  drawGround(board);
  const groups = [];
  /** @type {(className: string) => [string, object]} */
  const around = (className) =>
    look === "marks"
      ? ["rect", { x: -0.46, y: -0.46, width: 0.92, height: 0.92, rx: 0.11, class: className }]
      : ["circle", { r: look === "discs" ? 0.41 : 0.46, class: className }];
  for (let fromTop = 0; fromTop < height; fromTop++) {
    for (let column = 0; column < width; column++) {
      const cell = (height - 1 - fromTop) * width + column;
      const name = describe ? { role: "img", "aria-label": `${cellName(cell)}, ${describe(cell)}` } : {};
      const group = draw(board, "g", { transform: `translate(${column + 0.5} ${fromTop + 0.5})`, ...name });
      groups[cell] = group;
      draw(group, ...around("free"));
      const side = stones.get(cell);
      if (side !== undefined) drawPiece(group, side);
      if (won.includes(cell)) draw(group, ...around("won"));
      else if (cell === latest && look === "stones") draw(group, "circle", { r: 0.22, class: "latest" });
      else if (cell === latest) draw(group, ...around("latest"));
      const mark = marks.get(cell);
      if (mark) drawMark(group, mark);
    }
  }
  return groups;
}

/**
 * @param {Element} group
 * @param {Mark} mark
 */
function drawMark(group, mark) {
  draw(group, "rect", { x: -0.3, y: -0.3, width: 0.6, height: 0.6, rx: 0.1, class: "plate" });
  if (typeof mark === "string") {
    draw(group, "path", { d: MARKS[mark], class: "mark" });
  } else {
    const letters = [...mark.label].slice(0, 3);
    draw(group, "text", { class: "letters", "font-size": letters.length > 1 ? 0.26 : 0.44 }, letters.join(""));
  }
}

// Makes the buttons, the slider and the keys call `goTo` with a number of moves, which may lie
// beyond either end. `goTo` must set the slider.
/** @param {(plies: number) => void} goTo */
function connectControls(goTo) {
  const slider = /** @type {HTMLInputElement} */ (byId("ply"));
  /** @param {number} plies */
  const step = (plies) => goTo(Number(slider.value) + plies);
  for (const button of document.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => step(Number(button.getAttribute("data-step"))));
  }
  slider.oninput = () => step(0);
  document.addEventListener("keydown", (event) => {
    const plies = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isInField = event.target instanceof Element && event.target.matches("input, select");
    if (plies && !event.altKey && !isInField) step(plies);
  });
}
