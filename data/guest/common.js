// What a guest's page and a room's share: the line to the host, and buttons that a view describes.

/** @typedef {{ label: string, action: unknown, is_suggested: boolean, question: string | null }} Button */

const { words } = data;
const RETRY_MS = 1000;
// The host answers a poll within 20 s, so a longer silence is a dead connection.
const POLL_MS = 26000;
const ACTION_MS = 5000;

const invitation = location.hash.slice(1);
const question = /** @type {HTMLDialogElement} */ (byId("question"));

let token = "";
let poll = new AbortController();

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

/**
 * Gives `show` each new view, until it is the last.
 * @param {(view: any) => void} show
 */
async function follow(show) {
  const offered = ownToken();
  let seen = 0;
  for (;;) {
    // A hidden tab would hold one of the few connections that a browser makes to a host.
    if (document.hidden && seen > 0) {
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
      seen = 0;
    }
    poll = new AbortController();
    const { status, text } = token
      ? await ask(`view?after=${seen}`, null, POLL_MS, poll)
      : await ask("join", { invitation, token: offered }, ACTION_MS);
    if (status === 401 && token) {
      // A room forgets those whom it has not let in, so the invitation is tried again.
      token = "";
      continue;
    }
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
      show(arrived);
      if (arrived.is_last) return;
    } else {
      token = JSON.parse(text).token;
    }
  }
}

/**
 * Sends a request until it is answered or no longer wanted. The host takes each only once.
 * @param {unknown} request
 * @param {() => boolean} isWanted
 * @returns {Promise<{ refusal: string | null, view: any } | undefined>}
 */
async function send(request, isWanted) {
  for (let attempt = 0; isWanted(); attempt++) {
    const { status, text } = await ask("act", request, ACTION_MS);
    // An earlier attempt may have been taken, though its answer was lost.
    if (status === 200 || status === 409) return { ...JSON.parse(text), ...(attempt > 0 && { refusal: null }) };
    if (status > 0 && status < 500) break;
    showTrouble(words.offline);
    poll.abort();
    await pause(RETRY_MS);
  }
  return undefined;
}

/**
 * Fills `place` anew only if `content` has changed, so that a control keeps the focus and a click is not lost.
 * @param {HTMLElement} place
 * @param {unknown} content
 * @param {() => Node[]} make
 */
function refill(place, content, make) {
  const shown = JSON.stringify(content);
  if (place.dataset.shown === shown) return;
  place.dataset.shown = shown;
  place.replaceChildren(...make());
}

/**
 * @param {Button} described
 * @param {(action: unknown) => void} act
 */
function makeButton({ label, action, is_suggested: isSuggested, question: asked }, act) {
  const button = html("button", label, isSuggested ? "suggested" : "");
  button.onclick = () => {
    if (!asked) return act(action);
    byId("asked").textContent = asked;
    byId("yes").textContent = label;
    byId("yes").onclick = () => {
      question.close();
      act(action);
    };
    question.showModal();
  };
  return button;
}

/** @param {string} name */
async function download(name) {
  const { status, text } = await ask("download", null, POLL_MS);
  if (status !== 200) return showTrouble(words.offline);
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), POLL_MS);
}

byId("no").onclick = () => question.close();
// After sleep or a change of network, the poll that was under way may never be answered.
document.addEventListener("visibilitychange", () => poll.abort());
addEventListener("online", () => poll.abort());
addEventListener("hashchange", () => location.reload());

