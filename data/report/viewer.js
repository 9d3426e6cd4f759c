// Lists the games and steps through one. Names only ever become text nodes.

const byId = (id) => document.getElementById(id);
const { width, height, gravity, labels, games } = JSON.parse(byId("data").textContent);
const words = byId("games").dataset;
const filters = [...document.querySelectorAll(".chooser select")];
const ROWS_AT_ONCE = 200;
let unlisted = [];
let shown;

function html(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function draw(tag, attributes, text = "") {
  const shape = document.createElementNS(byId("board").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.textContent = text;
  byId("board").append(shape);
}

const result = (game) => ["1–0", "0–1"][game.winner] ?? "½–½";
const columnName = (column) => (gravity ? `${column + 1}` : String.fromCharCode(97 + column));
const rowOf = (cell) => Math.floor(cell / width);

function cellName(cell) {
  return cell < 0 ? words.pass : columnName(cell % width) + (gravity ? "" : rowOf(cell) + 1);
}

function drawBoard(stones, latest) {
  const circle = (cell, r, kind) =>
    draw("circle", { cx: (cell % width) + 0.5, cy: height - rowOf(cell) - 0.5, r, class: kind });
  byId("board").replaceChildren();
  byId("board").setAttribute("viewBox", `-0.7 -0.1 ${width + 1.4} ${height + 0.8}`);
  draw("rect", { width, height, rx: 0.2, class: "ground" });
  for (let column = 0; column < width; column++) {
    draw("text", { x: column + 0.5, y: height + 0.4 }, columnName(column));
  }
  for (let row = 0; row < height && !gravity; row++) {
    draw("text", { x: -0.35, y: height - row - 0.5 }, row + 1);
  }
  for (let cell = 0; cell < width * height; cell++) {
    if (stones.has(cell)) circle(cell, 0.42, `side${stones.get(cell)}`);
    else circle(cell, gravity ? 0.42 : 0.07, "free");
    if (stones.get(cell) === 1) circle(cell, 0.28, "ring");
  }
  if (latest >= 0) circle(latest, 0.12, "latest");
}

function goTo(wanted) {
  const { moves, times, opening, begins } = shown;
  const ply = Math.max(0, Math.min(wanted, moves.length));
  const played = moves.slice(0, ply).map((cell, index) => [cell, (begins + index) % 2]);
  drawBoard(new Map([...shown.stones, ...played]), moves[ply - 1]);
  const cost = ply <= opening ? words.opening : `${times[ply - 1]} ${words.ms}`;
  const move = ply ? ` · ${cellName(moves[ply - 1])} · ${cost}` : "";
  byId("step").textContent = `${ply} / ${moves.length}${move}`;
  Object.assign(byId("ply"), { max: moves.length, value: ply });
}

function show(game) {
  shown = game;
  byId("game").hidden = !game;
  for (const row of byId("list").children) row.ariaCurrent = row.game === game ? "true" : null;
  if (!game) return;
  const [first, second] = game.entrants.map((entrant, side) => [
    html("span", "", `piece side${side}`),
    html("bdi", labels[entrant]),
  ]);
  byId("players").replaceChildren(...first, html("b", ` ${result(game)} `), ...second);
  byId("why").textContent = game.why;
  goTo(Infinity);
}

function listMore() {
  for (const game of unlisted.splice(0, ROWS_AT_ONCE)) {
    const row = Object.assign(html("button", ""), { game, onclick: () => show(game) });
    const [first, second] = game.entrants.map((entrant) => html("bdi", labels[entrant]));
    row.append(html("span", game.number), first, html("b", result(game)), second);
    byId("list").append(row);
  }
  byId("more").hidden = unlisted.length === 0;
}

function list(entrants, chosen) {
  filters.forEach((filter, index) => (filter.value = entrants[index]));
  const wanted = entrants.filter((entrant) => entrant !== "").map(Number);
  unlisted = games.filter((game) => wanted.every((entrant) => game.entrants.includes(entrant)));
  const first = chosen ?? unlisted[0];
  byId("list").replaceChildren();
  listMore();
  show(first);
}

const step = (plies) => goTo(Number(byId("ply").value) + plies);
const listFiltered = () => list(filters.map((filter) => filter.value));

document.addEventListener("click", ({ target }) => {
  const link = target.closest("a, button");
  const { pair, game, step: plies } = link?.dataset ?? {};
  const chosen = game && games.find((it) => it.number === Number(game));
  if (pair) list(pair.split(" "));
  if (chosen) list(chosen.entrants, chosen);
  if (plies) step(Number(plies));
  if (link?.hash?.startsWith("#entrant-")) byId(link.hash.slice(1)).open = true;
});
document.addEventListener("keydown", (event) => {
  const plies = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (plies && shown && !event.altKey && !event.target.matches("input, select")) step(plies);
});
byId("ply").oninput = () => step(0);
byId("more").onclick = listMore;
filters.forEach((filter) => (filter.onchange = listFiltered));
document.querySelector(".viewer").classList.toggle("gravity", gravity);
listFiltered();
