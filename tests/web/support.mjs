// What the browser tests share: Chromium, a server on this machine alone, the command, and a clock of their own.
import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { root, runtime, scratch, write } from "./command.mjs";

export * from "./command.mjs";

const PATIENCE = 60000; // milliseconds, after which what has not happened never will

cpSync(join(runtime, "element"), join(scratch, "element"), { recursive: true });

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm", ".png": "image/png",
    ".css": "text/css", ".svg": "image/svg+xml" };

/**
 * It serves the scratch folder. `requests` are the paths that were asked for. While it is `down`, it answers nothing.
 * `stale` has, by address, what a cache on the way would give in its place.
 */
export const server = { address: "", requests: [], down: false, stale: new Map() };
const listener = createServer((request, response) => {
    if (server.down) return request.socket.destroy();
    const path = new URL(request.url, server.address).pathname.replace(/\/$/, "/index.html");
    const file = join(scratch, path);
    server.requests.push(path);
    if (!existsSync(file) || !statSync(file).isFile()) return response.writeHead(404).end();
    // As static hosts do, it lets the browser keep a file for a while.
    const headers = { "content-type": TYPES[extname(file)] ?? "text/plain", "cache-control": "max-age=600" };
    response.writeHead(200, headers).end(server.stale.get(request.url) ?? readFileSync(file));
});
await once(listener.listen(0, "127.0.0.1"), "listening");
server.address = `http://127.0.0.1:${listener.address().port}`;

const executablePath = process.env.CHROMIUM ??
    process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
assert.ok(executablePath, "there is no chromium on the PATH; CHROMIUM can name it");
const browser = await chromium.launch({
    executablePath,
    args: ["--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--enable-unsafe-swiftshader"],
});

after(async () => {
    await browser.close();
    listener.close();
});

// Runs in each page before its own scripts. Frames come only when a test asks for them.
function prepare() {
    const nextRealFrame = requestAnimationFrame.bind(window), waiting = new Map();
    let now = 5000, count = 0;
    window.requestAnimationFrame = (callback) => waiting.set(++count, callback) && count;
    window.cancelAnimationFrame = (id) => waiting.delete(id);
    // Notices and the toolbar leave after some seconds, which on a slow machine is before a test has seen them.
    const setRealTimeout = setTimeout.bind(window);
    window.setTimeout = (callback, delay, ...rest) => (delay >= 5000 ? 0 : setRealTimeout(callback, delay, ...rest));
    window.framesWanted = () => waiting.size;
    /** Two real frames, after which the observers of size and visibility have reported. */
    window.settle = async () => {
        for (let i = 0; i < 2; i++) await new Promise(nextRealFrame);
        await scheduler.postTask(() => {}, { priority: "background" });
    };
    window.advance = async (frames = 1, milliseconds = 20) => {
        while (frames-- > 0) {
            now += milliseconds;
            for (const [id, callback] of [...waiting]) if (waiting.delete(id)) callback(now);
            await undefined;
        }
    };
    window.heard = [];
    for (const type of ["ready", "error", "ended", "play", "pause", "message", "notice"]) {
        document.addEventListener(type, ({ target, detail }) => {
            if (target.localName === "brio-scene") window.heard.push(type === "message" ? detail : type);
        }, true);
    }
    Object.defineProperty(window, "scene", { configurable: true, get: () => document.querySelector("brio-scene") });
    /** The canvas as it shows, straight after a seek. */
    window.shown = (element = window.scene) => {
        const canvas = element.shadowRoot.querySelector("canvas");
        const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true });
        context.drawImage(canvas, 0, 0);
        return context.getImageData(0, 0, canvas.width, canvas.height);
    };
    window.encode = ({ data }) => {
        let text = "";
        for (let i = 0; i < data.length; i += 8192) text += String.fromCharCode(...data.subarray(i, i + 8192));
        return btoa(text);
    };
}

/** A browser profile of its own, which ends with the test. An uncaught exception in a page fails it. */
export async function newProfile(t, options = {}) {
    const profile = await browser.newContext({ viewport: { width: 640, height: 480 }, ...options });
    const uncaught = [];
    profile.setDefaultTimeout(PATIENCE);
    profile.on("weberror", (error) => uncaught.push(error.error().stack));
    await profile.addInitScript(prepare);
    t.after(async () => {
        await profile.close();
        assert.deepEqual(uncaught, []);
    });
    return profile;
}

/** Waits until an expression is true in a page or a frame. It needs no `eval`, which a packed page forbids. */
export async function until(page, condition) {
    for (const end = Date.now() + PATIENCE; !(await page.evaluate(condition).catch(() => false)); ) {
        assert.ok(Date.now() < end, `never true: ${condition}`);
        await new Promise((resolve) => setTimeout(resolve, 10));
    }
}

/** Waits until each scene has loaded or failed, and knows whether it can be seen. */
export async function loaded(page) {
    await until(page, "scene && [...document.querySelectorAll('brio-scene')].every((s) => s.ready || s.error)");
    await page.evaluate("settle()");
}

export async function visit(profile, address) {
    const page = await profile.newPage();
    await page.goto(address.includes("://") ? address : `${server.address}/${address}`);
    await loaded(page);
    return page;
}

let files = 0;
/** The address of a new Lua file. */
export const lua = (source) => write(`scene${++files}.lua`, source);

/** The address of a new page that imports the element. */
export const html = (body) => write(`page${++files}.html`, `<!doctype html><link rel="icon" href="data:,">
    <meta name="viewport" content="width=device-width"><script type="module" src="element/brio-scene.js"></script>
    <body style="margin: 0">${body}`);

export const embed = async (t, body, options) => visit(await newProfile(t, options), html(body));

/** The first frame after a rest takes no time. */
export const advance = (page, frames = 1, milliseconds = 20) => page.evaluate(`advance(${frames}, ${milliseconds})`);

export const pixelsOf = async (page, expression) => Buffer.from(await page.evaluate(`encode(${expression})`), "base64");

export async function tapOrClick(page, x, y, touch) {
    await (touch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
}

/** Keeps a picture in build/web-test, for people to look at. */
export const screenshot = (page, name) => page.screenshot({ path: join(root, "build/web-test", `${name}.png`) });
