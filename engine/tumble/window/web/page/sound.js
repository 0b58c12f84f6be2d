// Plays the voices that the engine's mixer starts.

import { withBytes } from "./python.js";
import { notice } from "./status.js";

// A file of up to this many seconds is decoded before it is wanted, and kept. A minute of music takes 23 MB.
const SHORT_SECONDS = 10;
const LONG_FILES_KEPT = 2;

/** @type {AudioContext} */
let audio;
let allowed = false;
/** @type {Map<string, Uint8Array<ArrayBuffer>>} */
const files = new Map();
/** @type {Map<string, Promise<AudioBuffer | void>>} */
const short = new Map();
/** @type {typeof short} */
const long = new Map();

/** A browser lets a page make sound only after a press, and the game does not wait for one. */
export function open() {
  audio = new AudioContext();
  for (const type of ["keydown", "pointerdown", "pointerup", "touchend"]) addEventListener(type, resume, true);
  addEventListener("gamepadconnected", resume);
  document.addEventListener("visibilitychange", () => (document.hidden ? audio.suspend() : resume()));
}

function resume() {
  allowed ||= navigator.userActivation?.hasBeenActive ?? true;
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** @param {string} path */
function decode(path) {
  const copy = files.get(path)?.slice().buffer ?? new ArrayBuffer(0); // Decoding takes the buffer away.
  return audio.decodeAudioData(copy).catch(() => notice(`This browser cannot play ${path.split("/").pop()}.`));
}

/** @param {string} path @param {Uint8Array<ArrayBuffer>} data @param {number} seconds */
export function load(path, data, seconds) {
  files.set(path, data);
  if (seconds <= SHORT_SECONDS) short.set(path, seconds ? decode(path) : Promise.resolve());
}

/** @param {string} path */
function decoded(path) {
  const buffer = short.get(path) ?? long.get(path) ?? decode(path);
  if (!short.has(path)) {
    long.delete(path);
    long.set(path, buffer);
    for (const old of [...long.keys()].slice(0, -LONG_FILES_KEPT)) long.delete(old);
  }
  return buffer;
}

/** @param {import("pyodide/ffi").PyBuffer} stereo 16-bit samples. @param {number} rate */
export function bufferOf(stereo, rate) {
  const samples = withBytes(stereo, (bytes) => new Int16Array(bytes.slice().buffer));
  const buffer = audio.createBuffer(2, samples.length / 2, rate);
  for (const side of [0, 1]) {
    const channel = buffer.getChannelData(side);
    for (let at = 0; at < channel.length; at++) channel[at] = samples[2 * at + side] / 32768;
  }
  return buffer;
}

class Voice {
  ended = false;

  /** @param {Promise<AudioBuffer | void>} buffer @param {boolean} loop @param {number} gain */
  constructor(buffer, loop, gain) {
    this.source = new AudioBufferSourceNode(audio, { loop });
    this.volume = new GainNode(audio, { gain });
    this.source.connect(this.volume).connect(audio.destination);
    this.source.onended = () => (this.ended = true);
    buffer.then((ready) => {
      if (!ready) this.ended = true;
      else if (!this.ended) Object.assign(this.source, { buffer: ready }).start();
    });
  }

  /** @param {number} gain */
  setGain(gain) {
    this.volume.gain.setTargetAtTime(gain, audio.currentTime, 0.002);
  }

  stop() {
    this.ended = true;
    if (this.source.buffer) this.source.stop();
    this.volume.disconnect();
  }
}

/** @param {string | AudioBuffer} sound A file's path, or samples. @param {boolean} loop @param {number} gain */
export function play(sound, loop, gain) {
  // Music waits for the first press. Effects that did so would all go off together.
  if (!loop && !allowed && audio.state !== "running") return undefined;
  return new Voice(typeof sound === "string" ? decoded(sound) : Promise.resolve(sound), loop, gain);
}
