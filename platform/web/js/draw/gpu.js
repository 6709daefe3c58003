// Draws the frames of brio/mesh.h with WebGL 2. They are read where they lie, in the runtime's memory.

/** @typedef {{ memory: ArrayBuffer, frame: number, background: ArrayLike<number> }} Mesh premultiplied, from 0 to 1 */

// The sizes of that header's structs on wasm32.
const VERTEX_SIZE = 20, TEXTURE_SIZE = 16, UPLOAD_SIZE = 16, BATCH_SIZE = 24;

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 color;
layout(location = 2) in vec2 uv;
uniform vec2 size;
out vec4 tint;
out vec2 place;
void main() {
    tint = color;
    place = uv;
    gl_Position = vec4((2.0 * position / size - 1.0) * vec2(1, -1), 0, 1);
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform mediump sampler2D image;
in vec4 tint;
in vec2 place;
out vec4 result;
void main() {
    result = texture(image, place) * tint;
}`;

/**
 * For each brio_mesh_blend, the factors of source and destination: for colour, and then for alpha.
 * @param {WebGL2RenderingContext} gl @returns {[number, number, number, number][]}
 */
const blendFactors = ({ ZERO, ONE, DST_COLOR, ONE_MINUS_SRC_ALPHA, ONE_MINUS_SRC_COLOR, ONE_MINUS_DST_ALPHA }) => [
    [ONE, ONE_MINUS_SRC_ALPHA, ONE, ONE_MINUS_SRC_ALPHA], // over
    [ONE, ONE_MINUS_SRC_COLOR, ONE, ONE_MINUS_SRC_ALPHA], // screen
    [DST_COLOR, ONE_MINUS_SRC_ALPHA, ZERO, ONE], // multiply
    [ONE_MINUS_DST_ALPHA, ONE, ONE_MINUS_DST_ALPHA, ONE], // under
];

/** A brio_pixel_box. @param {DataView} view @param {number} at */
function readBox(view, at) {
    const left = view.getInt16(at, true), top = view.getInt16(at + 2, true);
    return { left, top, width: view.getInt16(at + 4, true) - left, height: view.getInt16(at + 6, true) - top };
}

/** @param {WebGL2RenderingContext} gl */
function linkProgram(gl) {
    const program = gl.createProgram();
    for (const source of [VERTEX_SHADER, FRAGMENT_SHADER]) {
        const shader = gl.createShader(source === VERTEX_SHADER ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
        if (!shader) break; // the context is lost
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    return program;
}

/** All that it makes dies with a lost context, so a restored one needs a new painter. */
export class GpuPainter {
    #gl;
    #size;
    #blends;
    /** @type {(WebGLTexture | null)[]} */
    #textures = [];

    /** @param {WebGL2RenderingContext} gl */
    constructor(gl) {
        this.#gl = gl;
        this.#blends = blendFactors(gl);
        /** @type {number} */
        this.maxTextureSide = Math.min(gl.getParameter(gl.MAX_TEXTURE_SIZE), 8192);
        const program = linkProgram(gl);
        gl.useProgram(program);
        this.#size = gl.getUniformLocation(program, "size");
        gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
        gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
        gl.vertexAttribPointer(0, 2, gl.FLOAT, false, VERTEX_SIZE, 0);
        gl.vertexAttribPointer(1, 4, gl.UNSIGNED_BYTE, true, VERTEX_SIZE, 8);
        gl.vertexAttribPointer(2, 2, gl.FLOAT, false, VERTEX_SIZE, 12);
        for (const attribute of [0, 1, 2]) gl.enableVertexAttribArray(attribute);
        gl.enable(gl.BLEND);
        gl.disable(gl.DITHER);
    }

    /** @param {Mesh} mesh @param {number} width @param {number} height */
    paint({ memory, frame, background }, width, height) {
        const gl = this.#gl, view = new DataView(memory);
        const [textures, uploads, vertices, indices, batches] = new Uint32Array(memory, frame, 5);
        const [textureCount, uploadCount, vertexCount, indexCount, batchCount] = new Uint32Array(memory, frame + 20, 5);
        for (let i = 0; i < textureCount; i++) this.#renewTexture(i, view, textures + i * TEXTURE_SIZE);
        for (const unused of this.#textures.splice(textureCount)) gl.deleteTexture(unused);
        for (let i = 0; i < uploadCount; i++) this.#upload(view, uploads + i * UPLOAD_SIZE);
        gl.bufferData(gl.ARRAY_BUFFER, new Uint8Array(memory, vertices, vertexCount * VERTEX_SIZE), gl.STREAM_DRAW);
        gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint32Array(memory, indices, indexCount), gl.STREAM_DRAW);

        gl.viewport(0, 0, width, height);
        gl.uniform2f(this.#size, width, height);
        gl.disable(gl.SCISSOR_TEST);
        gl.clearColor(background[0], background[1], background[2], background[3]);
        gl.clear(gl.COLOR_BUFFER_BIT);
        gl.enable(gl.SCISSOR_TEST);
        for (let i = 0; i < batchCount; i++) this.#drawBatch(view, batches + i * BATCH_SIZE, height);
    }

    /** @param {number} slot @param {DataView} view @param {number} at */
    #renewTexture(slot, view, at) {
        if (!view.getUint8(at + 12)) return;
        const gl = this.#gl, width = view.getInt32(at, true), height = view.getInt32(at + 4, true);
        gl.deleteTexture(this.#textures[slot] ?? null);
        this.#textures[slot] = width > 0 ? gl.createTexture() : null;
        if (width === 0) return;
        const filter = view.getInt32(at + 8, true) ? gl.NEAREST : gl.LINEAR;
        gl.bindTexture(gl.TEXTURE_2D, this.#textures[slot]);
        gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    }

    /** @param {DataView} view @param {number} at */
    #upload(view, at) {
        const gl = this.#gl, { left, top, width, height } = readBox(view, at + 4);
        const pixels = new Uint8Array(view.buffer, view.getUint32(at + 12, true), width * height * 4);
        gl.bindTexture(gl.TEXTURE_2D, this.#textures[view.getUint32(at, true)]);
        gl.texSubImage2D(gl.TEXTURE_2D, 0, left, top, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    }

    /** @param {DataView} view @param {number} at @param {number} height */
    #drawBatch(view, at, height) {
        const gl = this.#gl, clip = readBox(view, at + 16);
        gl.bindTexture(gl.TEXTURE_2D, this.#textures[view.getUint32(at + 8, true)]);
        gl.blendFuncSeparate(...this.#blends[view.getUint32(at + 12, true)]);
        gl.scissor(clip.left, height - clip.top - clip.height, clip.width, clip.height);
        gl.drawElements(gl.TRIANGLES, view.getUint32(at + 4, true), gl.UNSIGNED_INT, 4 * view.getUint32(at, true));
    }
}
