// Starts Pyodide from files that are in memory, so that nothing depends on the headers that a host sends.

/** @import { Files } from "./archive.js" */
/** @import { PyodideAPI } from "pyodide" */

const WASM = "pyodide.asm.wasm";
// The standard library is among the files, so the zip in which Pyodide expects it is empty.
const EMPTY_ZIP = new Uint8Array([80, 75, 5, 6, ...Array(18).fill(0)]);
const START_SECONDS = 120;

/** @param {PyodideAPI["FS"]} system @param {Files} files */
export function install(system, files) {
  const made = new Set();
  for (const [path, data] of files) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!made.has(folder)) system.mkdirTree(folder);
    made.add(folder);
    system.writeFile(path, data, { canOwn: true });
  }
}

/** Pyodide only logs a failure to start its WebAssembly, and then waits for ever. @returns {Promise<never>} */
function tooLong() {
  const error = new Error("Python did not start. This device may be short of memory.");
  return new Promise((_, reject) => setTimeout(reject, 1000 * START_SECONDS, error));
}

/**
 * @param {Promise<Files>} interpreter @param {Promise<Files>} libraries
 * @param {string} library The folder of the standard library. @returns {Promise<PyodideAPI>}
 */
export async function startPython(interpreter, libraries, library) {
  const files = await interpreter;
  /** @param {string} name @param {string} type */
  const urlOf = (name, type) => URL.createObjectURL(new Blob([files.get(name) ?? ""], { type }));
  const scripts = ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(urlOf(name, "text/javascript")));
  const [loader, glue] = await Promise.all(scripts);
  const url = urlOf(WASM, "application/wasm");
  const started = loader.loadPyodide({
    // It adds the file's name, which is then a fragment, and no part of the address.
    indexURL: `${url}#/`,
    stdLibURL: URL.createObjectURL(new Blob([EMPTY_ZIP])),
    createPyodideModule: glue.default,
    lockFileContents: new TextDecoder().decode(files.get("pyodide-lock.json")),
    fsInit: (/** @type {PyodideAPI["FS"]} */ system) => new Promise((resolve) => {
      // If they do not come, it is left waiting, and the error is raised below.
      libraries.then((more) => resolve(install(system, more)), () => {});
    }),
    env: { PYTHONPATH: library },
    stdin: () => null,
  });
  const deadline = libraries.then(() => {
    if (WebAssembly.validate(files.get(WASM) ?? new ArrayBuffer(0))) return tooLong();
    throw new Error("This browser is too old to run the game. Update it.");
  });
  const pyodide = await Promise.race([started, deadline]);
  URL.revokeObjectURL(url);
  return pyodide;
}

/**
 * Lends the memory of a Python array or bytes, for as long as `use` runs.
 * @template T
 * @param {import("pyodide/ffi").PyBuffer} array @param {(bytes: Uint8Array) => T} use
 */
export function withBytes(array, use) {
  const buffer = array.getBuffer("u8");
  try {
    return use(/** @type {Uint8Array} */ (buffer.data));
  } finally {
    buffer.release();
  }
}
