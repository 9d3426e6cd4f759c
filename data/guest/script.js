// Shows the latest view from the host, and sends it what the guest does. It knows no rules.

/**
 * @typedef {{ name: string, side: number | null, detail: string, wins: number | null, clock_ms: number | null,
 *   is_running: boolean, is_on_turn: boolean }} Card
 * @typedef {{ version: number, serial: number, cards: Card[], status: string, remark: string, spoken: string,
 *   stones: [number, number][], latest: number | null, won: number[], legal: number[], forbidden: number[],
 *   next: number, buttons: Button[], moments: string[], name: string | null, pieces: [string, string][],
 *   offers: number[], opening: string, note: string, is_last: boolean }} View
 */

const SHORT_OF_TIME_MS = 10000;
// A finger covers a smaller cell than this, so the first tap only aims.
const SMALLEST_TARGET = 36;

const nameField = /** @type {HTMLInputElement} */ (byId("name"));
/** @type {HTMLElement[]} */
const cellButtons = [];

/** @type {View | undefined} */
let view;
// When the view arrived, and when its position first did.
let viewSince = 0;
let positionSince = 0;
/** @type {number | undefined} */
let aimed;
let isTouch = false;
// Why the last action was not taken. It stays until the position changes.
let refusal = "";

/** @param {unknown} action */
async function act(action, serial = view?.serial) {
  const request = { serial, action, thought_ms: Math.min(2 ** 31, Math.round(performance.now() - positionSince)) };
  const answer = await send(request, () => serial === view?.serial);
  if (answer) take(answer.view);
  refusal = answer?.refusal ?? "";
  if (view) byId("remark").textContent = refusal || view.remark;
}

/** @param {View} arrived */
function take(arrived) {
  if (view && arrived.version < view.version) return;
  viewSince = performance.now();
  if (arrived.serial !== view?.serial) {
    positionSince = viewSince;
    aimed = undefined;
    refusal = "";
    question.close();
  }
  view = arrived;
  byId("table").hidden = false;
  byId("status").textContent = view.status;
  document.title = view.status;
  for (const [id, text] of [["remark", refusal || view.remark], ["spoken", view.spoken]]) {
    if (byId(id).textContent !== text) byId(id).textContent = text;
  }
  byId("moments").replaceChildren(...view.moments.map((moment) => html("li", moment)));
  byId("moments").hidden = view.moments.length === 0;
  nameField.hidden = view.name === null;
  if (document.activeElement !== nameField && view.name) nameField.value = view.name;
  byId("download").hidden = view.stones.length === 0 || view.is_last;
  byId("note").textContent = view.note;
  byId("opening").textContent = view.opening;
  const hasGame = view.cards.length > 0;
  byId("table").classList.toggle("lobby", !hasGame);
  byId("join").hidden = hasGame || view.name !== "";
  showButtons(view);
  if (!hasGame) return;
  view.pieces.forEach(([piece], side) => (pieces[side] = piece));
  showCards(view);
  showBoard(view);
}

/** @param {View} shown */
function showCards(shown) {
  document.querySelectorAll(".player").forEach((element, index) => {
    const card = shown.cards[index];
    const texts = html("div", "");
    texts.append(html("bdi", card.name), html("small", card.detail));
    if (card.clock_ms !== null) texts.append(html("span", "", "clock"));
    element.replaceChildren(...(card.side === null ? [] : [pieceIcon(card.side)]), texts, html("span", card.wins ?? "", "wins"));
    element.classList.toggle("on-turn", card.is_on_turn);
    element.setAttribute("aria-label", card.name);
  });
  showClocks();
}

function showClocks() {
  document.querySelectorAll(".clock").forEach((clock, index) => {
    const card = view?.cards[index];
    const left = Math.max(0, (card?.clock_ms ?? 0) - (card?.is_running ? performance.now() - viewSince : 0));
    const seconds = Math.ceil(left / 1000);
    const text = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("short", left <= SHORT_OF_TIME_MS);
  });
}

/** @param {View} shown */
function showBoard(shown) {
  const stones = new Map(shown.stones);
  const groups = drawBoard({ stones, latest: shown.latest, won: shown.won });
  for (const cell of shown.forbidden) {
    draw(groups[cell], "circle", { r: 0.25, class: "forbidden" });
    draw(groups[cell], "path", { d: "M-.13 0h.26" });
  }
  for (const cell of shown.offers) drawPiece(draw(groups[cell], "g", { class: "offer" }), shown.next);
  if (aimed !== undefined) drawPiece(draw(groups[aimed], "g", { class: "ghost" }), shown.next);
  if (cellButtons.length === 0) makeCells();
  cellButtons.forEach((button, cell) => {
    const open = shown.offers.includes(cell) ? words.offered : words.empty;
    const free = shown.forbidden.includes(cell) ? words.forbidden : open;
    button.setAttribute("aria-label", `${cellName(cell)}, ${shown.pieces[stones.get(cell) ?? -1]?.[1] ?? free}`);
    button.setAttribute("aria-disabled", `${target(cell) === undefined}`);
  });
}

/**
 * The cell that a click on `cell` would play. Where discs fall, any cell stands for its column.
 * @param {number} cell
 */
function target(cell) {
  return view?.legal.find((legal) => (gravity ? legal % width === cell % width : legal === cell));
}

// Lays a button over each cell of the drawing. Only one is in the order of the Tab key.
function makeCells() {
  const [left, top, across, down] = `${byId("board").getAttribute("viewBox")}`.split(" ").map(Number);
  byId("frame").style.setProperty("--shape", `${across / down}`);
  Object.assign(byId("cells").style, {
    left: `${(-100 * left) / across}%`,
    top: `${(-100 * top) / down}%`,
    width: `${(100 * width) / across}%`,
    height: `${(100 * height) / down}%`,
    gridTemplate: `repeat(${height}, 1fr) / repeat(${width}, 1fr)`,
  });
  for (let row = height - 1; row >= 0; row--) {
    for (let cell = row * width; cell < (row + 1) * width; cell++) {
      const button = byId("cells").appendChild(html("button", ""));
      button.tabIndex = -1;
      button.onpointerdown = (event) => (isTouch = event.pointerType === "touch");
      button.onclick = () => choose(cell);
      button.onkeydown = (event) => pressKey(cell, event);
      button.onfocus = () => cellButtons.forEach((other) => (other.tabIndex = other === button ? 0 : -1));
      cellButtons[cell] = button;
    }
  }
  cellButtons[Math.floor(height / 2) * width + Math.floor(width / 2)].tabIndex = 0;
}

/** @param {number} cell */
function choose(cell) {
  const playable = target(cell);
  const needsAim = isTouch && cellButtons[cell].offsetWidth < SMALLEST_TARGET && aimed !== playable;
  isTouch = false;
  if (view && playable !== undefined && needsAim) {
    aimed = playable;
    byId("remark").textContent = words.aim;
    showBoard(view);
  } else if (playable !== undefined || (view?.legal.length && !view.stones.some(([stone]) => stone === cell) && !gravity)) {
    // The host says why a free cell cannot be played.
    act({ play: playable ?? cell });
  }
}

/**
 * @param {number} cell
 * @param {KeyboardEvent} event
 */
function pressKey(cell, event) {
  /** @type {Record<string, number[] | undefined>} */
  const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
  const step = steps[event.key];
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  isTouch = false;
  if (step) {
    const column = Math.max(0, Math.min((cell % width) + step[0], width - 1));
    cellButtons[(rowOf(cell) + step[1]) * width + column]?.focus();
    event.preventDefault();
  } else if (gravity && /^[1-9]$/.test(event.key) && Number(event.key) <= width) {
    choose(Number(event.key) - 1);
  }
}

/** @param {View} shown */
function showButtons({ buttons }) {
  const hadFocus = byId("buttons").contains(document.activeElement);
  refill(byId("buttons"), buttons, () => buttons.map((button) => makeButton(button, act)));
  if (hadFocus && !byId("buttons").contains(document.activeElement)) {
    cellButtons.find((button) => button.tabIndex === 0)?.focus({ preventScroll: true });
  }
}

byId("download").onclick = () => download("game.sgf");
nameField.onchange = () => act({ name: nameField.value });
byId("join").onclick = () => (nameField.value.trim() ? act({ name: nameField.value }) : nameField.focus());
setInterval(showClocks, 200);
follow(take);
