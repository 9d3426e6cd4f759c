// Shows a room's boards and standings, and sends the teacher's orders.

/**
 * @typedef {{ serial: number, names: string[], status: string, stones: [number, number][], latest: number | null,
 *   won: number[], buttons: Button[] }} Board
 * @typedef {{ place: string, name: string, points: string, detail: string, buttons: Button[] }} Row
 * @typedef {{ link: string, code: string[], knocking: Row[], buttons: Button[], swiss: [number, number] | null,
 *   engines: [number, string][], has_report: boolean }} Desk
 * @typedef {{ version: number, status: string, boards: Board[], standings: Row[], teacher: Desk | null }} Overview
 */

// The blank squares that a camera needs around a code.
const QUIET_ZONE = 4;
// About how many boards fit across a wide screen for each that fits down it.
const SCREEN_SHAPE = 2;

const rounds = /** @type {HTMLInputElement} */ (byId("rounds"));
const engines = /** @type {HTMLSelectElement} */ (byId("engines"));
let version = 0;
let hasBegun = false;

/** @param {unknown} order */
async function give(order) {
  const answer = await send(order, () => true);
  if (answer) take(answer.view);
}

/** @param {Overview} view */
function take(view) {
  if (view.version < version) return;
  version = view.version;
  byId("table").hidden = false;
  refill(byId("status"), view.status, () => [new Text(view.status)]);
  document.title = view.status;
  byId("boards").style.setProperty("--across", `${Math.ceil(Math.sqrt(SCREEN_SHAPE * view.boards.length))}`);
  showEach(byId("boards"), view.boards, () => html("section", "", "card"), makeBoard);
  showRows(byId("standings"), view.standings);
  byId("ranks").hidden = view.standings.length === 0;
  if (view.teacher) showDesk(view.teacher);
  // The code makes way for the boards, and a latecomer can be shown it again.
  if (view.boards.length > 0 && !hasBegun) byId("invitation").removeAttribute("open");
  hasBegun = view.boards.length > 0;
}

/**
 * Gives `place` a child for each item, and touches only those whose item has changed.
 * @template T
 * @param {HTMLElement} place
 * @param {T[]} items
 * @param {() => HTMLElement} makeChild
 * @param {(item: T) => Node[]} makeParts
 */
function showEach(place, items, makeChild, makeParts) {
  while (place.children.length > items.length) place.lastElementChild?.remove();
  items.forEach((item, index) => {
    const child = /** @type {HTMLElement} */ (place.children[index] ?? place.appendChild(makeChild()));
    refill(child, item, () => makeParts(item));
  });
}

/** @param {Board} board */
function makeBoard({ names, status, stones, latest, won, buttons }) {
  const players = names.map((name, side) => {
    const player = html("p", "");
    player.append(pieceIcon(side), html("b", name));
    return player;
  });
  const picture = draw(new DocumentFragment(), "svg", { "aria-hidden": true });
  drawBoard({ stones: new Map(stones), latest, won }, picture);
  picture.setAttribute("viewBox", `-0.15 -0.15 ${width + 0.3} ${height + 0.3}`);
  return [...players, picture, html("p", status, "note"), ...buttons.map((button) => makeButton(button, give))];
}

/**
 * @param {HTMLElement} list
 * @param {Row[]} rows
 */
function showRows(list, rows) {
  const makeRow = () => Object.assign(html("div", "", "row"), { role: "listitem" });
  showEach(list, rows, makeRow, ({ place, name, points, detail, buttons }) => [
    html("span", place, "note"),
    html("bdi", name),
    html("small", detail, "note"),
    html("b", points),
    ...buttons.map((button) => makeButton(button, give)),
  ]);
}

/** @param {Desk} desk */
function showDesk(desk) {
  byId("controls").hidden = byId("invitation").hidden = false;
  if (byId("link").textContent !== desk.link) drawCode(desk);
  byId("door").hidden = desk.knocking.length === 0;
  showRows(byId("knocking"), desk.knocking);
  refill(byId("buttons"), desk.buttons, () => desk.buttons.map((button) => makeButton(button, give)));
  byId("swiss").hidden = !desk.swiss;
  // The field follows its default only until the teacher has typed in it.
  if (desk.swiss) [rounds.defaultValue, rounds.max] = desk.swiss.map(String);
  byId("seating").hidden = desk.engines.length === 0;
  refill(engines, desk.engines, () => desk.engines.map(([rung, name]) => new Option(name, `${rung}`)));
  byId("download").hidden = !desk.has_report;
}

/** @param {Desk} desk */
function drawCode({ link, code }) {
  const squares = code.flatMap((row, y) => [...row].map((digit, x) => (digit === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const side = code.length + 2 * QUIET_ZONE;
  byId("code").setAttribute("viewBox", `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`);
  draw(byId("code"), "path", { d: squares.join("") });
  byId("link").textContent = link;
  byId("plain").hidden = link.startsWith("https:");
}

byId("begin").onclick = () => rounds.reportValidity() && give({ swiss: rounds.valueAsNumber });
byId("seat").onclick = () => give({ seat: Number(engines.value) });
byId("download").onclick = () => download("report.html");
follow(take);
