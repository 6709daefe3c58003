// examples/web in a browser. Usage: node test_web.mjs PAGE_FOLDER NATIVE_REPLAY
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { openTab } from "./chromium.mjs";

const [folder, replay] = process.argv.slice(2);
const MARGIN = { left: 24, top: 56, across: 48, down: 80 }; // around the canvas, in index.html

// Runs in the page before its own script. It takes over the frames' clock, and notes each call into the module.
function observe() {
    window.calls = [];
    window.requestAnimationFrame = (callback) => (window.nextFrame = callback);
    let now = 5000;
    window.play = (count) => {
        while (count--) window.nextFrame((now += 1000 / 60));
    };
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (...given) => {
        const { instance } = await instantiate(...given);
        const exports = { ...instance.exports };
        for (const name of ["canvas_open", "canvas_point", "canvas_click", "canvas_draw"]) {
            exports[name] = (...values) => {
                window.calls.push(`${name} ${values.join(" ")}`);
                return instance.exports[name](...values);
            };
        }
        return { instance: { exports } };
    };
}

async function readCanvas() {
    const canvas = document.querySelector("canvas");
    const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const reader = new FileReader();
    reader.readAsDataURL(new Blob([data]));
    await new Promise((resolve) => (reader.onload = resolve));
    return { width, height, base64: reader.result.split(",")[1] };
}

const tab = await openTab(folder);

async function evaluate(expression) {
    const answer = await tab.send("Runtime.evaluate", { expression, returnByValue: true, awaitPromise: true });
    if (answer.exceptionDetails) throw new Error(answer.exceptionDetails.exception.description);
    return answer.result.value;
}

async function until(condition) {
    for (let tries = 0; !(await evaluate(condition)); tries++) {
        if (tries === 1200)
            assert.fail(`never true: ${condition}; the page says ${await evaluate("document.body.innerText")}`);
        await sleep(50);
    }
}

// Plays some frames, and returns the last, which must be the native program's byte for byte.
async function play(frames) {
    await evaluate(`play(${frames})`);
    const { width, height, base64 } = await evaluate(`(${readCanvas})()`);
    const pixels = Buffer.from(base64, "base64");
    const native = execFileSync(replay, { input: await evaluate("calls.join('\\n')"), maxBuffer: 1 << 28 });
    assert.ok(pixels.equals(native), `the ${width}x${height} canvas differs from the native picture`);
    return { width, height, pixels };
}

function measure({ width, pixels }) {
    const tip = { x: 0, y: 0, area: 0 };
    let sparks = 0;
    for (let i = 0; i < pixels.length / 4; i++) {
        if (pixels[i * 4] > 150) sparks++;
        if (pixels.readUInt32BE(i * 4) !== 0xc8f0ffff) continue;
        tip.x += (i % width) + 0.5;
        tip.y += Math.floor(i / width) + 0.5;
        tip.area++;
    }
    return { x: tip.x / tip.area, y: tip.y / tip.area, sparks };
}

async function resize(width, height, ratio) {
    await tab.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: ratio, mobile: false });
    await until(`innerWidth === ${width} && innerHeight === ${height} && devicePixelRatio === ${ratio}`);
    const picture = await play(2);
    assert.deepEqual([picture.width, picture.height],
        [(width - MARGIN.across) * ratio, (height - MARGIN.down) * ratio]);
}

// `act` brings the pointer to (x, y) in the window. The tip must then be drawn there, within a pixel.
async function expectTip(x, y, ratio, act) {
    const before = await evaluate("calls.length");
    await act({ x, y });
    await until(`calls.length > ${before}`);
    const found = measure(await play(4));
    const miss = Math.hypot(found.x - (x - MARGIN.left) * ratio, found.y - (y - MARGIN.top) * ratio);
    assert.ok(miss < 1, `the tip is ${miss} pixels from the pointer at ${x}, ${y}`);
}

const move = (at) => tab.send("Input.dispatchMouseEvent", { type: "mouseMoved", ...at });
const touch = (at) => tab.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [at] });

try {
    await tab.send("Page.enable");
    await tab.send("Page.addScriptToEvaluateOnNewDocument", { source: `(${observe})()` });
    await tab.send("Page.navigate", { url: `${tab.address}/index.html` });
    await until("Boolean(window.nextFrame)");
    await resize(688, 440, 1);
    assert.ok(measure(await play(30)).sparks > 1000);
    console.log("the scene plays by itself");

    for (const [width, height, ratio] of [[688, 440, 1], [348, 560, 2], [848, 280, 1.5]]) {
        await resize(width, height, ratio);
        await expectTip(40, 70, ratio, move);
        await expectTip(width - 50, height - 45, ratio, move);
        console.log(`the tip is under the mouse at ${width}x${height}, with ${ratio} pixels to a point`);
    }

    await tab.send("Emulation.setTouchEmulationEnabled", { enabled: true });
    await expectTip(300, 150, 1.5, touch);
    assert.ok(await evaluate("calls.includes('canvas_click ')"));
    await play(10);
    console.log("a finger brings the tip, and a burst");

    await tab.send("Emulation.setDeviceMetricsOverride",
        { width: 6000, height: 200, deviceScaleFactor: 3, mobile: false });
    await until("innerWidth === 6000");
    await evaluate("setTimeout(nextFrame, 0, 9000)");
    await until("document.querySelector('p').textContent.includes('16384')");
    console.log("a canvas that is too wide is refused in words");
} finally {
    await tab.close();
}
