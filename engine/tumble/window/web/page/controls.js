// The on-screen controls that window/web/touch.py asks for. They show from a touch until a key is pressed.

import { element } from "./status.js";

/** @import { Send } from "./input.js" */

const ARROW = "M15 2v16L3 10z";
const PAUSE = "M4 3h4v14H4zM12 3h4v14h-4z";
// How far from a pad's middle a thumb must be, in widths of a key.
const DEAD_ZONE = 0.3;
// A direction counts while the thumb is within 62 degrees of it, which leaves the diagonals a little narrower.
const LEAST_COSINE = 0.47;
/** @type {Record<string, [number, number]>} */
const WAYS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };

const root = element("controls");
/** @type {Send} */
let send = () => undefined;
/** @type {Map<string, {node: HTMLElement, release: () => void}>} */
const made = new Map();

export const shown = () => !root.hidden;

/** @param {string} className @param {...(Node | string)} children */
function box(className, ...children) {
  const node = Object.assign(document.createElement("div"), { className });
  node.append(...children);
  return node;
}

/** @param {string} outline @param {string} label */
function iconKey(outline, label) {
  const node = Object.assign(box("key"), { role: "button", ariaLabel: label });
  node.innerHTML = `<svg viewBox="0 0 20 20"><path d="${outline}"/></svg>`;
  return node;
}

/**
 * Holds keys down for as long as a finger is on a node.
 * @param {HTMLElement} node @param {[HTMLElement, string][]} keys Each with the node that shows it.
 * @param {(face: HTMLElement, event: PointerEvent) => boolean} isUnder
 */
function control(node, keys, isUnder) {
  /** @param {PointerEvent} [event] */
  const hold = (event) => {
    for (const [face, key] of keys) {
      const down = Boolean(event && isUnder(face, event));
      if (down !== face.classList.contains("held")) send("press", key, face.classList.toggle("held"));
    }
  };
  node.onpointerdown = (event) => {
    node.setPointerCapture(event.pointerId);
    hold(event);
  };
  node.onpointermove = (event) => node.hasPointerCapture(event.pointerId) && hold(event);
  node.onpointerup = node.onpointercancel = () => hold();
  return { node, release: () => hold() };
}

/** @param {[string, string]} button A label and a key. */
function newButton([label, key]) {
  const node = Object.assign(box("key", label), { role: "button" });
  return control(node, [[node, key]], () => true);
}

/** A thumb can slide between its directions. @param {Record<string, string>} ways The key of each direction. */
function newPad(ways) {
  /** @type {[HTMLElement, string][]} */
  const keys = Object.entries(ways).map(([way, key]) => {
    const face = iconKey(ARROW, way);
    face.dataset.way = way;
    return [face, key];
  });
  const cross = Boolean((ways.left || ways.right) && (ways.up || ways.down));
  const node = box(cross ? "pad cross" : "pad", ...keys.map(([face]) => face));
  return control(node, keys, (face, event) => {
    const own = face.getBoundingClientRect();
    // A pad that lacks a direction is lopsided, so its middle is found from the key: one key inward, or half of one.
    const [across, down] = WAYS[face.dataset.way ?? ""];
    const inward = own.width * (cross ? 1 : 0.5);
    const x = event.clientX - (own.left + own.width / 2 - across * inward);
    const y = event.clientY - (own.top + own.height / 2 - down * inward);
    const reach = x * across + y * down;
    return cross ? reach > Math.max(DEAD_ZONE * own.width, LEAST_COSINE * Math.hypot(x, y)) : reach > 0;
  });
}

/** @param {string} json */
export function arrange(json) {
  /** @type {{pads: Record<string, string>[], buttons: [string, string][]}} */
  const { pads, buttons } = JSON.parse(json);
  const wanted = new Set([...pads, ...buttons].map((part) => JSON.stringify(part)));
  for (const [name, { node, release }] of made) {
    if (wanted.has(name)) continue;
    made.delete(name);
    node.remove();
    queueMicrotask(release); // Python is in the middle of a frame.
  }
  /**
   * One that is there already is left alone, as a finger may be on it.
   * @template T @param {string} parent @param {T} part @param {(part: T) => ReturnType<typeof control>} make
   */
  const place = (parent, part, make) => {
    if (made.has(JSON.stringify(part))) return;
    const fresh = make(part);
    made.set(JSON.stringify(part), fresh);
    root.querySelector(parent)?.[parent === ".buttons" ? "append" : "prepend"](fresh.node);
  };
  pads.forEach((pad, number) => place(number ? ".right" : ".left", pad, newPad));
  for (const button of buttons) place(".buttons", button, newButton);
  // Once made, the room stays, or the picture would jump whenever a menu opened.
  if (wanted.size) document.body.classList.add("thumbs");
}

/** @param {Send} sender */
export function listen(sender) {
  send = sender;
  const menu = iconKey(PAUSE, "Menu");
  menu.classList.add("menu");
  menu.onpointerdown = () => send("menu");
  root.append(box("side left"), box("side right", box("buttons")), menu);
  root.oncontextmenu = (event) => event.preventDefault();
  /** @param {boolean} show */
  const toggle = (show) => {
    root.hidden = !show;
    if (!show || made.size) document.body.classList.toggle("thumbs", show);
  };
  toggle(matchMedia("(pointer: coarse)").matches);
  addEventListener("pointerdown", (event) => event.pointerType === "touch" && toggle(true));
  addEventListener("keydown", () => toggle(false));
}
