// Draws single letters for the engine's atlas. Where each stands is the engine's business.

import { notice } from "./status.js";

const canvas = document.createElement("canvas");
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
/** @type {Map<string, FontFace>} */
const fonts = new Map();

/** @param {string} path @param {BufferSource} data */
export async function load(path, data) {
  const font = new FontFace(`game${fonts.size}`, data);
  fonts.set(path, font);
  // One that fails is reported if the game writes in it.
  await font.load().then(() => document.fonts.add(font), () => {});
}

/** @param {string} path */
export function familyOf(path) {
  const font = fonts.get(path);
  if (font?.status === "error") notice(`This browser refuses the font ${path.split("/").pop()}.`);
  return font?.family ?? "sans-serif";
}

/** @param {string} letter @param {string} font */
export function width(letter, font) {
  pen.font = font;
  return pen.measureText(letter).width;
}

/**
 * The letter's ink, a byte a pixel, and its corner from the pen.
 * @param {string} letter @param {string} font
 * @param {number} edge The pixels by which to thicken it. @param {number} share How much of its width to keep.
 */
export function draw(letter, font, edge, share) {
  pen.font = font;
  const box = pen.measureText(letter);
  if (box.actualBoundingBoxLeft + box.actualBoundingBoxRight <= 0) return undefined;
  const left = Math.floor((-box.actualBoundingBoxLeft - edge) * share) - 1;
  const top = Math.floor(-box.actualBoundingBoxAscent - edge) - 1;
  const across = Math.ceil((box.actualBoundingBoxRight + edge) * share) + 1 - left;
  const down = Math.ceil(box.actualBoundingBoxDescent + edge) + 1 - top;
  if (across > canvas.width || down > canvas.height) {
    Object.assign(canvas, { width: Math.max(across, canvas.width), height: Math.max(down, canvas.height) });
  }
  pen.resetTransform();
  pen.clearRect(0, 0, across, down);
  pen.setTransform(share, 0, 0, 1, -left, -top);
  Object.assign(pen, { font, fillStyle: "white", strokeStyle: "white", lineJoin: "round", lineWidth: 2 * edge });
  pen.fillText(letter, 0, 0);
  if (edge) pen.strokeText(letter, 0, 0);
  const rgba = pen.getImageData(0, 0, across, down).data;
  const ink = new Uint8Array(across * down);
  // By brightness too, or an emoji in colour would be a blot.
  for (let at = 0; at < ink.length; at++) ink[at] = (rgba[4 * at + 1] * rgba[4 * at + 3]) / 255;
  return { left, top, width: across, ink };
}
