// Passes the keyboard, the pointer and gamepads on to window/web/host.py.

import { canvas } from "./screen.js";
import * as typing from "./typing.js";

/** @typedef {(event: string, ...values: unknown[]) => unknown} Send */

const BUTTONS = { mouse_left: 1, mouse_right: 2, mouse_middle: 4 };
// A touchpad sends many small steps where a wheel sends one notch.
const WHEEL_PIXELS = 40;

/** @param {Send} send */
function listenToKeys(send) {
  /** @param {KeyboardEvent} event */
  const pass = (event) => {
    if (typing.takes(event)) return;
    const down = event.type === "keydown";
    const modified = event.ctrlKey || event.altKey || event.metaKey;
    if (down && !modified && !event.shiftKey && event.key.length === 1) send("label", event.code, event.key);
    const code = event.code || event.key; // A phone's Enter has no place.
    // macOS sends no release for a key that goes up while Command is down.
    if (event.key === "Meta") send("blur");
    else if (!(down && event.metaKey) && send("key", code, down, event.repeat, modified)) event.preventDefault();
    const plain = !modified || event.getModifierState("AltGraph");
    if (down && plain && [...event.key].length === 1) send("text", event.key);
  };
  addEventListener("keydown", pass);
  addEventListener("keyup", pass);
  addEventListener("blur", () => send("blur"));
  // Only some browsers tell the whole layout, and not to a frame. Otherwise a key is known once it has been pressed.
  const { keyboard } = /** @type {{keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */ (navigator);
  keyboard?.getLayoutMap().then((layout) => layout.forEach((typed, code) => send("label", code, typed)), () => {});
}

/** @param {Send} send */
function listenToPointer(send) {
  let [owner, held, rolled] = [0, 0, 0];
  /** @param {PointerEvent} event */
  const pass = (event) => {
    if (held && event.pointerId !== owner) return; // A second finger.
    if (event.type === "pointerdown") {
      canvas.setPointerCapture(event.pointerId);
      window.focus();
    }
    const box = canvas.getBoundingClientRect();
    const scale = canvas.width / box.width;
    const cancelled = event.type === "pointercancel";
    if (!cancelled) send("point", (event.clientX - box.left) * scale, (event.clientY - box.top) * scale);
    // A second button comes as a move. One that went down outside the canvas is not a press.
    const now = cancelled || !(held || event.type === "pointerdown") ? 0 : event.buttons;
    for (const [key, bit] of Object.entries(BUTTONS)) if ((now ^ held) & bit) send("press", key, Boolean(now & bit));
    [owner, held] = [event.pointerId, now];
  };
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    canvas.addEventListener(type, pass);
  }
  for (const type of ["contextmenu", "mousedown"]) canvas.addEventListener(type, (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    if (event.ctrlKey) return; // The browser's zoom.
    event.preventDefault();
    rolled += event.deltaMode ? Math.sign(event.deltaY) * WHEEL_PIXELS : event.deltaY;
    if (Math.abs(rolled) < WHEEL_PIXELS) return;
    for (const down of [true, false]) send("press", rolled < 0 ? "wheel_up" : "wheel_down", down);
    rolled = 0;
  }, { passive: false });
}

/** @param {Send} send */
export function listen(send) {
  listenToKeys(send);
  listenToPointer(send);
  typing.listen(send);
}

/** @type {string[]} */
const padStates = [];

/** Gamepads send no events, so this is called in every frame. @param {Send} send */
export function pollGamepads(send) {
  /** @type {(Gamepad | null)[]} */
  let pads;
  try {
    pads = navigator.getGamepads();
  } catch {
    return; // The page round a frame can forbid them, and a page that is not on HTTPS may have none.
  }
  for (let index = 0; index < Math.max(pads.length, padStates.length); index++) {
    const pad = pads[index];
    const state = JSON.stringify(pad?.connected ? [pad.buttons.map(({ value }) => value), pad.axes.slice(0, 2)] : null);
    if (state !== (padStates[index] ?? "null")) send("pad", index, state);
    padStates[index] = state;
  }
}
