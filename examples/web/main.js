// The page's half of canvas.c: the loop, the canvas's size and the pointer.
"use strict";

const canvas = document.querySelector("canvas");
const report = (error) => (document.querySelector("p").textContent = error.message);

async function start() {
    // Brio does no I/O, but the C library's printf brings these calls with it. 8 is WASI's "bad descriptor".
    const refuse = () => 8;
    const imports = { wasi_snapshot_preview1: { fd_close: refuse, fd_seek: refuse, fd_write: refuse } };
    const { instance } = await WebAssembly.instantiateStreaming(fetch("canvas.wasm"), imports);
    const brio = instance.exports;
    brio._initialize();

    function check(result) {
        if (result) return result;
        const bytes = new Uint8Array(brio.memory.buffer, brio.canvas_error());
        throw new Error(new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))));
    }
    check(brio.canvas_open());

    // An event is in CSS pixels from the window's corner, and Brio takes the canvas's own.
    function point(event) {
        const box = canvas.getBoundingClientRect();
        const x = ((event.clientX - box.left) * canvas.width) / box.width;
        const y = ((event.clientY - box.top) * canvas.height) / box.height;
        check(brio.canvas_point(x, y, canvas.width, canvas.height));
    }
    canvas.addEventListener("pointermove", point);
    canvas.addEventListener("pointerdown", (event) => {
        point(event); // a finger lands without having moved
        check(brio.canvas_click());
    });

    const context = canvas.getContext("2d");
    let time = 0, last;
    function frame(now) {
        // A hidden tab gets no frames. The scene waits for it, and has no hours of ticks to catch up on.
        time += Math.min((now - (last ?? now)) / 1000, 0.1);
        last = now;
        const box = canvas.getBoundingClientRect();
        const [width, height] = [box.width, box.height].map((side) => Math.max(Math.round(side * devicePixelRatio), 1));
        if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
        // Drawing may grow the memory, which replaces its buffer.
        const address = check(brio.canvas_draw(time, width, height));
        const pixels = new Uint8ClampedArray(brio.memory.buffer, address, width * height * 4);
        context.putImageData(new ImageData(pixels, width, height), 0, 0);
        requestAnimationFrame(frame);
    }
    requestAnimationFrame(frame);
}

addEventListener("error", report);
start().catch(report);
