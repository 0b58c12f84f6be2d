// An unseen <input> lies over the game's text input that has the focus, and does its editing. That brings input
// methods, dead keys, paste and a phone's keyboard.

import { canvas } from "./screen.js";
import { element } from "./status.js";

/** @import { Send } from "./input.js" */

// The keys that leave the box or submit it, and the engine's own. The rest are the browser's.
const PASSED = /^(Enter|Escape|Tab|Shift|ArrowUp|ArrowDown|F\d+)$/;
// An input method's own key presses have this code, in Safari even once `isComposing` is false.
const IME_KEY = 229;

const field = /** @type {HTMLInputElement} */ (element("typing"));
let composing = false;
/** Where the game takes the caret to be. */
let knownCaret = 0;

/** Whether the key is for the <input> alone. @param {KeyboardEvent} event */
export function takes(event) {
  if (event.target !== field || event.type !== "keydown") return false;
  return event.isComposing || event.keyCode === IME_KEY || !PASSED.test(event.key);
}

/** Called when the game's text input changes. @param {string} json */
export function show(json) {
  /** @type {{text: string, caret: number, box: number[]} | null} */
  const input = JSON.parse(json);
  // Focusing sends events, and Python is in the middle of a frame.
  queueMicrotask(() => {
    field.hidden = !input;
    if (!input) return;
    const [left, top, width, height] = input.box.map((pixels) => `${(pixels * canvas.clientWidth) / canvas.width}px`);
    Object.assign(field.style, { left, top, width, height });
    if (!composing && (field.value !== input.text || caret() !== input.caret)) {
      const at = [...input.text].slice(0, input.caret).join("").length;
      field.value = input.text;
      field.setSelectionRange(at, at);
    }
    field.focus({ preventScroll: true });
    knownCaret = caret();
  });
}

/** In code points, as Python counts. */
const caret = () => [...field.value.slice(0, field.selectionEnd ?? 0)].length;

/** @param {Send} send */
function pass(send) {
  knownCaret = caret();
  if (!field.hidden) send("edit", field.value, knownCaret);
}

/**
 * Called before each frame. The event for a move of the caret can come after one, which would put the caret back.
 * @param {Send} send
 */
export function pollCaret(send) {
  if (document.activeElement === field && caret() !== knownCaret) pass(send);
}

/** @param {Send} send */
export function listen(send) {
  field.addEventListener("input", () => pass(send));
  field.addEventListener("compositionstart", () => (composing = true));
  field.addEventListener("compositionend", () => {
    composing = false;
    pass(send);
  });
  // A phone shows its keyboard only for a focus that is given during a tap.
  canvas.addEventListener("click", () => {
    if (field.hidden) return;
    field.blur();
    field.focus({ preventScroll: true });
  });
}
