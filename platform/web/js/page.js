// The script of a packed page, be it one file or a site.
import { android, joinAndroid } from "./android.js";
import { download } from "./download.js";
import { BrioScene, defineElement } from "./element.js";
import { installWorker } from "./offline.js";
import { compile } from "./runtime.js";
import { runtimeAt, unpackNamed } from "./source.js";
import { addToolbar } from "./ui/toolbar.js";

const SCENE = "scene.brio";

/** Takes the bytes out of an element of base64. @param {string} id */
function takeBlock(id) {
    const block = document.getElementById(id), text = atob(block?.textContent ?? "");
    block?.remove();
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
}

/** @returns {import("./source.js").Source} */
function thisFile() {
    /** @type {Promise<WebAssembly.Module> | undefined} */
    let module;
    /** @type {Promise<import("./archive.js").Files> | undefined} */
    let files;
    async function openRuntime() {
        const stream = new Blob([takeBlock("runtime")]).stream().pipeThrough(new DecompressionStream("gzip"));
        return compile(new Uint8Array(await new Response(stream).arrayBuffer()));
    }
    return {
        ownsPage: true,
        runtime: () => (module ??= openRuntime()),
        files: () => (files ??= unpackNamed(SCENE, takeBlock("scene"))),
    };
}

/** The browser's own cache might mix two releases. @returns {import("./source.js").Source} */
function thisSite() {
    return {
        ownsPage: true,
        runtime: runtimeAt("brio.wasm", { cache: "no-cache" }),
        files: async (name, signal, onProgress) =>
            unpackNamed(name, await download(name, { signal, cache: "no-cache" }, onProgress)),
    };
}

const isSite = !document.getElementById("scene");
defineElement(isSite ? thisSite() : thisFile());

const { params, seed, main, renderer, server } =
    JSON.parse(document.getElementById("settings")?.textContent ?? "{}");
const scene = Object.assign(new BrioScene(), { src: SCENE, autoplay: true, params, seed: seed ?? null });
Object.assign(scene, { main: main ?? "", renderer: renderer ?? "auto", ariaLabel: document.title });
if (server) scene.server = server;
if (android) joinAndroid(scene);
document.getElementById("loading")?.remove();
document.body.append(scene);
addToolbar(scene, async () =>
    document.getElementById("notices")?.textContent ?? new TextDecoder().decode(await download("NOTICES.txt")));

// In an iframe it waits to be given the focus, and does not take it from the page around it.
const focus = () => document.activeElement !== scene && scene.focus({ preventScroll: true });
addEventListener("focus", focus);
addEventListener("pointerdown", focus);
if (window === window.top || document.hasFocus()) focus();

if (isSite) for (const type of ["ready", "error"]) scene.addEventListener(type, installWorker, { once: true });
