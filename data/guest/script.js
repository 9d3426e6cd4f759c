// Shows the latest view from the host, and sends it what the guest does. It knows no rules.

/**
 * @typedef {{ name: string, side: number | null, detail: string, wins: number, clock_ms: number | null,
 *   is_running: boolean, is_on_turn: boolean }} Card
 * @typedef {{ label: string, action: unknown, is_suggested: boolean, question: string | null }} Button
 * @typedef {{ version: number, serial: number, cards: Card[], status: string, remark: string, spoken: string,
 *   stones: [number, number][], latest: number | null, won: number[], legal: number[], forbidden: number[],
 *   next: number, buttons: Button[], moments: string[], name: string | null }} View
 */

const { words } = data;
const RETRY_MS = 1000;
// The host answers a poll within 20 s, so a longer silence is a dead connection.
const POLL_MS = 26000;
const ACTION_MS = 5000;
const SHORT_OF_TIME_MS = 10000;
// A finger covers a smaller cell than this, so the first tap only aims.
const SMALLEST_TARGET = 36;

const invitation = location.hash.slice(1);
const nameField = /** @type {HTMLInputElement} */ (byId("name"));
const question = /** @type {HTMLDialogElement} */ (byId("question"));
/** @type {HTMLElement[]} */
const cellButtons = [];

let token = "";
/** @type {View | undefined} */
let view;
// When the view arrived, and when its position first did.
let viewSince = 0;
let positionSince = 0;
/** @type {number | undefined} */
let aimed;
let isTouch = false;
let poll = new AbortController();
let shownButtons = "";

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {string} text */
function showTrouble(text) {
  if (byId("trouble").textContent !== text) byId("trouble").textContent = text;
  byId("trouble").hidden = !text;
}

/**
 * @param {string} path
 * @param {unknown} body
 * @param {number} patience
 */
async function ask(path, body, patience, stop = new AbortController()) {
  const timer = setTimeout(() => stop.abort(), patience);
  try {
    const response = await fetch(path, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${token}` },
      body: body ? JSON.stringify(body) : null,
      signal: stop.signal,
    });
    return { status: response.status, text: await response.text() };
  } catch {
    return { status: 0, text: "" };
  } finally {
    clearTimeout(timer);
  }
}

// The token is drawn here and stored before it is sent, so that a lost answer does not spend the invitation.
function ownToken() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const drawn = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const key = `inarow ${invitation}`;
  try {
    if (!localStorage.getItem(key)) localStorage.setItem(key, drawn);
    return localStorage.getItem(key) ?? drawn;
  } catch {
    // The browser keeps nothing for this site, so the seat lasts as long as the page.
    return drawn;
  }
}

async function follow() {
  const offered = ownToken();
  let seen = 0;
  for (;;) {
    // A hidden tab would hold one of the few connections that a browser makes to a host.
    if (document.hidden && view) {
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
      seen = 0;
    }
    poll = new AbortController();
    const { status, text } = token
      ? await ask(`view?after=${seen}`, null, POLL_MS, poll)
      : await ask("join", { invitation, token: offered }, ACTION_MS);
    if (status === 401) {
      byId("table").hidden = true;
      return showTrouble(words.refused);
    }
    if (status !== 200) {
      seen = 0;
      if (!poll.signal.aborted) {
        showTrouble(status === 503 ? words.full : words.offline);
        await pause(RETRY_MS);
      }
    } else if (token) {
      showTrouble("");
      const arrived = JSON.parse(text);
      seen = arrived.version;
      take(arrived);
    } else {
      token = JSON.parse(text).token;
    }
  }
}

/** @param {unknown} action */
async function act(action, serial = view?.serial) {
  const request = { serial, action, thought_ms: Math.min(2 ** 31, Math.round(performance.now() - positionSince)) };
  // Sending it again is safe, since the host takes an action for one serial only once.
  for (let attempt = 0; serial === view?.serial; attempt++) {
    const { status, text } = await ask("act", request, ACTION_MS);
    if (status === 200 || status === 409) {
      const { refusal, view: answer } = JSON.parse(text);
      take(answer);
      if (refusal && attempt === 0) byId("remark").textContent = refusal;
      return;
    }
    if (status > 0 && status < 500) return;
    showTrouble(words.offline);
    poll.abort();
    await pause(RETRY_MS);
  }
}

/** @param {View} arrived */
function take(arrived) {
  if (view && arrived.version < view.version) return;
  viewSince = performance.now();
  if (arrived.serial !== view?.serial) {
    positionSince = viewSince;
    aimed = undefined;
    question.close();
  }
  view = arrived;
  byId("table").hidden = false;
  byId("status").textContent = view.status;
  document.title = view.status;
  for (const [id, text] of [["remark", view.remark], ["spoken", view.spoken]]) {
    if (byId(id).textContent !== text) byId(id).textContent = text;
  }
  byId("moments").replaceChildren(...view.moments.map((moment) => html("li", moment)));
  byId("moments").hidden = view.moments.length === 0;
  nameField.hidden = view.name === null;
  if (document.activeElement !== nameField) nameField.value = view.name ?? "";
  byId("download").hidden = view.stones.length === 0;
  showCards(view);
  showBoard(view);
  showButtons(view);
}

/** @param {View} shown */
function showCards(shown) {
  document.querySelectorAll(".player").forEach((element, index) => {
    const card = shown.cards[index];
    const texts = html("div", "");
    texts.append(html("bdi", card.name), html("small", card.detail));
    if (card.clock_ms !== null) texts.append(html("span", "", "clock"));
    element.replaceChildren(...(card.side === null ? [] : [pieceIcon(card.side)]), texts, html("span", `${card.wins}`, "wins"));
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
  if (aimed !== undefined) drawPiece(draw(groups[aimed], "g", { class: "ghost" }), shown.next);
  if (cellButtons.length === 0) makeCells();
  cellButtons.forEach((button, cell) => {
    const free = shown.forbidden.includes(cell) ? words.forbidden : words.empty;
    button.setAttribute("aria-label", `${cellName(cell)}, ${words.pieces[stones.get(cell) ?? -1] ?? free}`);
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
  } else if (playable !== undefined || (view?.legal.length && view.forbidden.includes(cell))) {
    // The host says why a cell is forbidden.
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

// The buttons stay while they are the same, so that the one with the focus keeps it.
/** @param {View} shown */
function showButtons({ buttons }) {
  if (JSON.stringify(buttons) === shownButtons) return;
  shownButtons = JSON.stringify(buttons);
  const hadFocus = byId("buttons").contains(document.activeElement);
  byId("buttons").replaceChildren(
    ...buttons.map((button) =>
      Object.assign(html("button", button.label, button.is_suggested ? "suggested" : ""), { onclick: () => press(button) }),
    ),
  );
  if (hadFocus) cellButtons.find((button) => button.tabIndex === 0)?.focus({ preventScroll: true });
}

/** @param {Button} button */
function press({ label, action, question: asked }) {
  if (asked) {
    byId("asked").textContent = asked;
    byId("yes").textContent = label;
    byId("yes").onclick = () => act(action);
    question.showModal();
  } else {
    act(action);
  }
}

async function download() {
  const { status, text } = await ask("game.sgf", null, ACTION_MS);
  if (status !== 200) return showTrouble(words.offline);
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-go-sgf" }));
  Object.assign(document.createElement("a"), { href, download: "game.sgf" }).click();
  setTimeout(() => URL.revokeObjectURL(href), POLL_MS);
}

byId("no").onclick = () => question.close();
byId("download").onclick = download;
nameField.onchange = () => act({ name: nameField.value });
// After sleep or a change of network, the poll that was under way may never be answered.
document.addEventListener("visibilitychange", () => poll.abort());
addEventListener("online", () => poll.abort());
addEventListener("hashchange", () => location.reload());
setInterval(showClocks, 200);
follow();
