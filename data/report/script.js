// Lists the games, and shows one in the viewer.

const { labels, games } = data;
const words = byId("games").dataset;
const filters = [...document.querySelectorAll("select")];
const ROWS_AT_ONCE = 200;
const gameOfRow = new WeakMap();
let unlisted = [];
let shown;

const result = (game) => ["1–0", "0–1"][game.winner] ?? "½–½";

function goTo(wanted) {
  if (!shown) return;
  const { moves, times, opening, begins } = shown;
  const ply = Math.max(0, Math.min(wanted, moves.length));
  const played = moves.slice(0, ply).map((cell, index) => [cell, (begins + index) % 2]);
  drawBoard({ stones: new Map([...shown.stones, ...played]), latest: moves[ply - 1] });
  const cost = ply <= opening ? words.opening : `${times[ply - 1]} ${words.ms}`;
  const move = ply ? ` · ${moveName(moves[ply - 1])} · ${cost}` : "";
  byId("step").textContent = `${ply} / ${moves.length}${move}`;
  Object.assign(byId("ply"), { max: moves.length, value: ply });
}

function show(game) {
  shown = game;
  byId("game").hidden = !game;
  for (const row of byId("list").children) row.ariaCurrent = gameOfRow.get(row) === game ? "true" : null;
  if (!game) return;
  const [first, second] = game.entrants.map((entrant, side) => [pieceIcon(side), html("bdi", labels[entrant])]);
  byId("players").replaceChildren(...first, html("b", ` ${result(game)} `), ...second);
  byId("why").textContent = game.why;
  goTo(Infinity);
}

function listMore() {
  for (const game of unlisted.splice(0, ROWS_AT_ONCE)) {
    const row = Object.assign(html("button", ""), { onclick: () => show(game) });
    gameOfRow.set(row, game);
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

const listFiltered = () => list(filters.map((filter) => filter.value));

document.addEventListener("click", ({ target }) => {
  const link = target instanceof Element ? target.closest("a") : null;
  const { pair, game } = link?.dataset ?? {};
  const chosen = game && games.find((it) => it.number === Number(game));
  if (pair) list(pair.split(" "));
  if (chosen) list(chosen.entrants, chosen);
  if (link?.hash?.startsWith("#entrant-")) byId(link.hash.slice(1)).setAttribute("open", "");
});
connectControls(goTo);
byId("more").onclick = listMore;
filters.forEach((filter) => (filter.onchange = listFiltered));
listFiltered();
