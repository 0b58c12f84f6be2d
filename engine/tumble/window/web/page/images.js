// Decodes the game's images for the engine, each when it is first drawn.

import { withBytes } from "./python.js";
import { context } from "./screen.js";

/** @type {Map<string, HTMLImageElement>} */
const images = new Map();

/** One that fails is reported if the game draws it. @param {string} path @param {BlobPart} data */
export function load(path, data) {
  const image = new Image();
  images.set(path, image);
  image.src = URL.createObjectURL(new Blob([data]));
  return new Promise((resolve) => (image.onload = image.onerror = resolve));
}

/**
 * Fills an array with RGBA. It goes through WebGL, since a 2D canvas would change colours and round faint pixels.
 * @param {string} path @param {import("pyodide/ffi").PyBuffer} pixels
 * @returns {string} What went wrong, if anything.
 */
export function read(path, pixels) {
  const gl = context();
  const image = images.get(path);
  if (!image?.naturalWidth) return "it cannot decode it";
  const [texture, frame] = [gl.createTexture(), gl.createFramebuffer()];
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
  gl.bindFramebuffer(gl.FRAMEBUFFER, frame);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  const whole = gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE;
  const { naturalWidth, naturalHeight } = image;
  withBytes(pixels, (bytes) => gl.readPixels(0, 0, naturalWidth, naturalHeight, gl.RGBA, gl.UNSIGNED_BYTE, bytes));
  gl.deleteFramebuffer(frame);
  gl.deleteTexture(texture);
  return whole || gl.isContextLost() ? "" : "it is too large for this device";
}
