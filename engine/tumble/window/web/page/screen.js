// The canvas, its WebGL context, and the window round it.

import { element, notice } from "./status.js";

export const canvas = /** @type {HTMLCanvasElement} */ (element("screen"));

/** The same one at each call. */
export function context() {
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  if (!gl) throw new Error("This game needs WebGL 2, which this browser lacks or has turned off.");
  return gl;
}

/** Gives the canvas one pixel for each of the screen's. */
export function fit() {
  const box = canvas.getBoundingClientRect();
  const [width, height] = [box.width, box.height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/** @param {string} title */
export function setTitle(title) {
  document.title = title;
}

/** @param {boolean} wanted */
export async function setFullscreen(wanted) {
  try {
    await (wanted ? document.documentElement.requestFullscreen({ navigationUI: "hide" }) : document.exitFullscreen());
  } catch {
    if (wanted) notice("This browser, or the page round the game, does not allow full screen.");
    document.dispatchEvent(new Event("fullscreenchange"));
  }
}
