// An element's two canvases, one for WebGL and one for the rasteriser, and the choice between them for each frame.
import { GpuPainter } from "./gpu.js";

/** @typedef {"auto" | "gpu" | "cpu"} Renderer */
/** @typedef {import("../scene.js").Scene} Scene */
/** @typedef {{ canvas: HTMLCanvasElement, gl: WebGL2RenderingContext, painter?: GpuPainter }} Gpu */

// A browser takes the oldest context away from a page that has more than 16, or on some phones 8.
const MOST_CONTEXTS = 8;
/** @type {Set<Screen>} */
const contextHolders = new Set();

export class Screen {
    /** @type {"gpu" | "cpu" | null} what drew the picture that shows */
    drawnBy = null;
    /** Whether it is out of sight, so that another screen may take its context. */
    resting = false;
    /** @type {Renderer} */
    #renderer = "auto";
    #parent;
    #onStale;
    #plain = document.createElement("canvas");
    /** @type {Gpu | undefined} */
    #gpu;
    #gpuRefused = false;
    /** @type {Scene | undefined} whose textures the painter holds */
    #painted;

    /** @param {HTMLElement} parent @param {() => void} onStale called when the picture has to be drawn again */
    constructor(parent, onStale) {
        this.#parent = parent;
        this.#onStale = onStale;
        this.#plain.addEventListener("contextrestored", onStale);
    }

    /** @param {Renderer} renderer */
    choose(renderer) {
        this.#renderer = renderer;
        this.#gpuRefused = false;
        this.#releaseGpu();
    }

    /** @param {Scene} scene @param {number} time */
    draw(scene, time) {
        const blurred = scene.draw(time) > 1;
        if (!blurred && this.#drawOnGpu(scene)) return;
        const pixels = scene.pixels();
        this.#show(this.#plain, "cpu");
        resize(this.#plain, pixels);
        this.#plain.getContext("2d")?.putImageData(pixels, 0, 0);
    }

    /** Removes the picture, and gives its memory back. */
    clear() {
        this.#releaseGpu();
        resize(this.#plain, { width: 0, height: 0 });
        this.#parent.replaceChildren();
        this.drawnBy = null;
    }

    /** @param {Scene} scene */
    #drawOnGpu(scene) {
        const { width, height } = scene.size;
        const gpu = (this.#gpu ??= this.#openGpu());
        if (!gpu || gpu.gl.isContextLost()) return false;
        if (!gpu.painter || this.#painted !== scene) scene.forgetTextures();
        gpu.painter ??= new GpuPainter(gpu.gl);
        this.#painted = scene;
        resize(gpu.canvas, scene.size);
        if (gpu.gl.drawingBufferWidth !== width || gpu.gl.drawingBufferHeight !== height) return false;
        const mesh = scene.mesh(gpu.painter.maxTextureSide);
        if (!mesh) return false;
        gpu.painter.paint(mesh, width, height);
        this.#show(gpu.canvas, "gpu");
        return true;
    }

    /** @returns {Gpu | undefined} */
    #openGpu() {
        if (this.#renderer === "cpu" || this.#gpuRefused || !Screen.#makeRoom()) return undefined;
        const canvas = document.createElement("canvas");
        const failIfMajorPerformanceCaveat = this.#renderer === "auto";
        const gl = canvas.getContext("webgl2", { antialias: false, depth: false, failIfMajorPerformanceCaveat });
        this.#gpuRefused = !gl;
        if (!gl) return undefined;
        canvas.addEventListener("webglcontextlost", (event) => {
            if (this.#gpu?.canvas !== canvas) return;
            event.preventDefault(); // or it is never restored; the rasteriser draws meanwhile
            this.#gpu.painter = undefined;
            this.#onStale();
        });
        canvas.addEventListener("webglcontextrestored", this.#onStale);
        contextHolders.add(this);
        return { canvas, gl };
    }

    static #makeRoom() {
        for (const holder of contextHolders) {
            if (contextHolders.size < MOST_CONTEXTS) break;
            if (!holder.resting) continue;
            holder.clear();
            holder.#onStale();
        }
        return contextHolders.size < MOST_CONTEXTS;
    }

    #releaseGpu() {
        const gpu = this.#gpu;
        this.#gpu = this.#painted = undefined;
        contextHolders.delete(this);
        gpu?.canvas.remove();
        gpu?.gl.getExtension("WEBGL_lose_context")?.loseContext();
    }

    /** @param {HTMLCanvasElement} canvas @param {"gpu" | "cpu"} drawnBy */
    #show(canvas, drawnBy) {
        if (!canvas.parentNode) this.#parent.replaceChildren(canvas);
        this.drawnBy = drawnBy;
    }
}

/** @param {HTMLCanvasElement} canvas @param {{ width: number, height: number }} size */
function resize(canvas, { width, height }) {
    // Setting a side allocates the canvas anew, even at the same size.
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}
