// What the page says while the game is not playing: progress, an error, or the end.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export let stopped = false;
let noticeTimer = 0;

/** @param {string} text @param {number} [share] How much is done, if that is known. */
export function progress(text, share) {
  if (stopped) return;
  element("message").textContent = text;
  if (share === undefined) element("progress").removeAttribute("value");
  else element("progress").setAttribute("value", String(share));
}

export function playing() {
  if (!stopped) element("status").hidden = true;
}

/** @param {string} state @param {string} text @param {string} button */
function stop(state, text, button) {
  if (stopped) return;
  stopped = true;
  document.body.className = state;
  element("message").textContent = text;
  element("again").textContent = button;
  element("status").hidden = element("again").hidden = false;
}

/** @param {unknown} error */
export function fail(error) {
  console.error(error);
  stop("failed", String(/** @type {Error} */ (error)?.message ?? error), "Try again");
}

export function end() {
  stop("ended", "", "Play again");
}

/** For what the game can go on without. @param {string} text */
export function notice(text) {
  console.warn(text);
  element("notice").textContent = text;
  element("notice").hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (element("notice").hidden = true), 8000);
}
