// Downloads the game, starts Python, and then gives it the page's frames and events.

import { download } from "./archive.js";
import * as controls from "./controls.js";
import * as images from "./images.js";
import * as input from "./input.js";
import * as letters from "./letters.js";
import { Painter } from "./painter.js";
import { install, startPython } from "./python.js";
import * as screen from "./screen.js";
import * as sound from "./sound.js";
import * as status from "./status.js";
import * as typing from "./typing.js";

/** @import { Download, Files } from "./archive.js" */
/** @typedef {{library: string, start: string, id: string, seed: string | null}} Settings */
/** @type {Settings & Record<"interpreter" | "libraries" | "game", Download>} */
const config = JSON.parse(status.element("config").textContent);
/** For the browser's console, and for tests. @type {{pyodide?: unknown, host?: unknown}} */
const exposed = {};
Object.assign(globalThis, { tumble: exposed });

/** Called from Python. @param {input.Send} sender @param {unknown} host */
function play(sender, host) {
  exposed.host = host;
  /** @type {input.Send} */
  const send = (...values) => (status.stopped ? undefined : sender(...values));
  /** @type {number | undefined} */
  let last;
  /** @param {number} now */
  const frame = (now) => {
    if (status.stopped) return;
    requestAnimationFrame(frame);
    const gl = screen.context();
    if (document.hidden || gl.isContextLost()) return;
    screen.fit();
    input.pollGamepads(send);
    typing.pollCaret(send);
    send("frame", (now - (last ?? now)) / 1000, gl.drawingBufferWidth, gl.drawingBufferHeight, controls.shown());
    last = now;
    status.playing();
  };
  requestAnimationFrame(frame);

  input.listen(send);
  controls.listen(send);
  const hide = () => {
    last = undefined;
    send("hidden");
  };
  document.addEventListener("visibilitychange", () => document.hidden && hide());
  addEventListener("pagehide", hide);
  document.addEventListener("fullscreenchange", () => send("fullscreen", Boolean(document.fullscreenElement)));
  screen.canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // Asks for it back.
    status.notice("The browser has taken the game's graphics away. Waiting for them to come back…");
    hide();
  });
  screen.canvas.addEventListener("webglcontextrestored", () => send("restored"));
  window.focus();
}

/** Hands each image, font and sound to the browser. @param {Files} files */
async function loadMedia(files) {
  /** @type {{images: object, fonts: string[], sounds: Record<string, [number]>}} */
  const media = JSON.parse(new TextDecoder().decode(files.get("/media.json")));
  const loading = [];
  for (const [path, data] of files) {
    if (path in media.images) loading.push(images.load(path, data));
    if (media.fonts.includes(path)) loading.push(letters.load(path, data));
    if (path in media.sounds) sound.load(path, data, media.sounds[path][0]);
  }
  await Promise.all(loading);
  return files;
}

async function start() {
  const archives = [config.interpreter, config.libraries, config.game];
  const total = archives.reduce((sum, { size }) => sum + size, 0);
  const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);
  let arrived = 0;
  const downloads = archives.map((archive) => download(archive, (bytes) => {
    arrived += bytes;
    if (arrived < total) status.progress(`Loading: ${megabytes(arrived)} of ${megabytes(total)} MB`, arrived / total);
    else status.progress("Starting…");
  }));
  const [interpreter, libraries, game] = downloads;
  const loading = Promise.all([startPython(interpreter, libraries, config.library), game.then(loadMedia), libraries]);
  screen.context();
  sound.open();
  const [pyodide, files] = await loading;
  exposed.pyodide = pyodide;
  install(pyodide.FS, files);
  pyodide.registerJsModule("tumble_page", { Painter, controls, images, letters, play, screen, sound, status, typing });
  pyodide.pyimport("gc").disable(); // Starting makes many objects and little garbage.
  const seed = config.seed ?? `${Math.floor(1e6 * Math.random())}`;
  pyodide.pyimport("tumble.window.web.start").start(config.start, config.id, seed);
}

// From here on the page's own handler, which is for a browser that cannot read these scripts, has nothing to do.
removeEventListener("error", /** @type {any} */ (globalThis).earlyError);
addEventListener("error", (event) => {
  // Not those of a script that the host or an extension has added.
  if (event.filename?.startsWith(new URL(".", import.meta.url).href)) status.fail(event.error ?? event.message);
});
start().catch(status.fail);
