// Steps through one game, with its comments and variations.
//
// A node is a position: 0 is the start, and the rest are numbered depth first, the game's own moves first.

const { cells, plies, played, notes, setUp, begins, words } = data;
const parents = [0];
const path = [0];
for (let node = 1; node < plies.length; node++) {
  parents.push(path[plies[node] - 1]);
  path[plies[node]] = node;
}
// The next alternative to each move, or 0.
const siblings = new Uint32Array(plies.length);
const youngest = new Uint32Array(plies.length);
for (let node = 1; node < plies.length; node++) {
  if (youngest[parents[node]]) siblings[youngest[parents[node]]] = node;
  youngest[parents[node]] = node;
}
// The nodes of the line in view, from the start to its end.
/** @type {number[]} */
let line = [];

/** @param {number} node */
const firstChild = (node) => (plies[node + 1] > plies[node] ? node + 1 : 0);
/** @param {number} node */
const sideOf = (node) => (begins + plies[node] - 1) % 2;

// The moves from a position, unless there is only the one that its line goes on with.
/** @param {number} node */
function choicesAt(node) {
  const children = [];
  for (let child = firstChild(node); child; child = siblings[child]) children.push(child);
  return children.length > 1 || node === played ? children : [];
}

/**
 * @param {number} node
 * @param {() => void} onclick
 */
function moveButton(node, onclick) {
  const button = Object.assign(html("button", `${plies[node]}. ${moveName(cells[node])}`), { onclick });
  button.classList.toggle("aside", node > played);
  button.classList.toggle("noted", Boolean(notes[node]?.comment) || choicesAt(node).length > 0);
  return button;
}

// Shows a position, and lists the line that leads through it.
/** @param {number} node */
function follow(node) {
  line = [node];
  while (line[0] !== 0) line.unshift(parents[line[0]]);
  while (line.at(-1) !== played && firstChild(line.at(-1))) line.push(firstChild(line.at(-1)));
  byId("moves").replaceChildren(...line.slice(1).map((it) => moveButton(it, () => goTo(plies[it]))));
  byId("leave").hidden = line.at(-1) <= played;
  goTo(plies[node]);
}

// Like `follow`, for a button that goes away when it is pressed.
/** @param {number} node */
function turnTo(node) {
  follow(node);
  byId("moves").querySelectorAll("button")[Math.max(0, plies[node] - 1)]?.focus({ preventScroll: true });
}

/** @param {number} wanted */
function goTo(wanted) {
  const ply = Math.max(0, Math.min(wanted, line.length - 1));
  const node = line[ply];
  const { comment = "", marks = [], won } = notes[node] ?? {};
  const stones = new Map([...setUp, ...line.slice(1, ply + 1).map((it) => [cells[it], sideOf(it)])]);
  const describe = (cell) => words.pieces[stones.get(cell)] ?? words.empty;
  drawBoard({ stones, latest: cells[node], won, marks: new Map(marks), describe });
  Object.assign(byId("ply"), { max: line.length - 1, value: ply });

  const move = `${ply}. ${words.pieces[sideOf(node)]}, ${moveName(cells[node])}`;
  const remark = node > played ? ` · ${words.variation}` : node === played && words.result ? ` · ${words.result}` : "";
  byId("step").textContent = (ply ? move : words.start) + remark;
  byId("comment").textContent = comment;
  const choices = choicesAt(node);
  byId("choices").replaceChildren(...choices.map((child) => moveButton(child, () => turnTo(child))));
  byId("variations").hidden = choices.length === 0;
  markInList(ply);
}

/** @param {number} ply */
function markInList(ply) {
  const list = byId("moves");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const button = list.querySelectorAll("button")[ply - 1];
  if (!button) return;
  button.setAttribute("aria-current", "true");
  // Only the list scrolls. On a phone, scrolling the page would take the board out of view.
  const lowest = button.offsetTop + button.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), button.offsetTop);
}

document.querySelectorAll(".player").forEach((player, side) => player.prepend(pieceIcon(side)));
byId("leave").onclick = () => turnTo(line.findLast((node) => node <= played));
connectControls(goTo);
follow(0);
