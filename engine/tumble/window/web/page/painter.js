// Draws the engine's quads with the engine's shaders.

import { withBytes } from "./python.js";
import { context } from "./screen.js";

/** @import { PyBuffer } from "pyodide/ffi" */
/** @typedef {{handle: WebGLTexture, width: number, height: number}} Texture */

export class Painter {
  /**
   * @param {string} vertex @param {string} fragment
   * @param {string} attributes JSON: for each location, a count, the name of a type and an offset.
   * @param {number} stride The bytes in a quad.
   */
  constructor(vertex, fragment, attributes, stride) {
    const gl = (this.gl = context());
    this.stride = stride;
    const program = gl.createProgram();
    let log = "";
    for (const [type, source] of /** @type {const} */ ([[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]])) {
      const shader = gl.createShader(type);
      if (!shader) continue; // The context is lost, and a new Painter comes with the next.
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      log += gl.getShaderInfoLog(shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error(`WebGL refused the shaders: ${log}${gl.getProgramInfoLog(program)}`);
    }
    gl.useProgram(program);
    this.viewport = gl.getUniformLocation(program, "viewport");
    this.perTexel = gl.getUniformLocation(program, "per_texel");

    gl.bindVertexArray(gl.createVertexArray());
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    /** @type {[number, "FLOAT" | "UNSIGNED_BYTE" | "UNSIGNED_SHORT", number][]} */
    const locations = JSON.parse(attributes);
    locations.forEach(([count, type, offset], location) => {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, count, gl[type], false, stride, offset);
      gl.vertexAttribDivisor(location, 1);
    });
    gl.enable(gl.BLEND);
    // A shader's sampler needs a texture even when no quad reads it.
    this.blank = this.newTexture(1, 1);
  }

  /** @param {number} width @param {number} height @returns {Texture} */
  newTexture(width, height) {
    const { gl } = this;
    const most = gl.getParameter(gl.MAX_TEXTURE_SIZE) ?? Infinity;
    if (Math.max(width, height) > most) throw new Error(`This device draws images of ${most} pixels a side at most.`);
    const handle = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, handle);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    return { handle, width, height };
  }

  /** @param {Texture} texture */
  deleteTexture(texture) {
    this.gl.deleteTexture(texture.handle);
  }

  /** @type {(texture: Texture, x: number, y: number, width: number, height: number, pixels: PyBuffer) => void} */
  upload(texture, x, y, width, height, pixels) {
    const { gl } = this;
    gl.bindTexture(gl.TEXTURE_2D, texture.handle);
    withBytes(pixels, (bytes) => {
      gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    });
  }

  /** Clears the viewport to the background, and what lies round it to black. @param {number[]} numbers */
  begin(...numbers) {
    const { gl } = this;
    const [left, bottom, width, height, red, green, blue] = numbers;
    gl.disable(gl.SCISSOR_TEST);
    gl.clearColor(0, 0, 0, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    this.confine(left, bottom, width, height);
    gl.enable(gl.SCISSOR_TEST);
    gl.clearColor(red / 255, green / 255, blue / 255, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
  }

  /** @type {(left: number, bottom: number, width: number, height: number) => void} */
  confine(...box) {
    this.gl.viewport(...box);
    this.gl.scissor(...box);
    this.gl.uniform4f(this.viewport, ...box);
  }

  /** @param {PyBuffer} quads @param {boolean} multiplies */
  draw(quads, multiplies, texture = this.blank) {
    const { gl } = this;
    gl.blendFunc(multiplies ? gl.DST_COLOR : gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.bindTexture(gl.TEXTURE_2D, texture.handle);
    gl.uniform2f(this.perTexel, 1 / texture.width, 1 / texture.height);
    withBytes(quads, (bytes) => {
      gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.STREAM_DRAW);
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, bytes.length / this.stride);
    });
  }
}
