// Where an element gets the runtime and its scene's files.
import { unpack } from "./archive.js";
import { download } from "./download.js";
import { compile } from "./runtime.js";

/**
 * @typedef {object} Source
 * @property {boolean} ownsPage whether the scene is all that the page is for
 * @property {() => Promise<WebAssembly.Module>} runtime
 * @property {(address: string, signal: AbortSignal, onProgress: (fraction: number) => void) =>
 *     Promise<import("./archive.js").Files>} files
 */

/** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
export function unpackNamed(name, bytes) {
    return unpack(bytes).catch((cause) => {
        throw new Error(`${name}: ${cause.message}`, { cause });
    });
}

/** The runtime is fetched once, unless that fails. @param {string | URL} address @param {RequestInit} [options] */
export function runtimeAt(address, options) {
    /** @type {Promise<WebAssembly.Module> | undefined} */
    let module;
    return () => (module ??= download(address, options).then(compile).catch((error) => {
        module = undefined;
        throw error;
    }));
}

/** Files whose scene is `main`. @param {string} main @param {import("./archive.js").Files} files */
const withMain = (main, files) => files.set("brio.json", new TextEncoder().encode(JSON.stringify({ brio: 1, main })));

/** An archive, or one Lua, SVG or Lottie file. @type {Source["files"]} */
export async function fetchFiles(address, signal, onProgress) {
    const bytes = await download(address, { signal }, onProgress);
    const path = new URL(address, document.baseURI).pathname;
    const extension = /\.(lua|svgz?|json|tgs|lottie)$/i.exec(path)?.[1].toLowerCase();
    if (!extension) {
        const packed = await unpackNamed(address, bytes);
        if (packed.has("brio.wasm") && packed.has("scene.brio"))
            throw new Error(`${address}: it is a packed site; pack the scene as a .brio`);
        return packed;
    }
    if (extension === "lottie") return withMain("manifest.json", await unpackNamed(address, bytes));
    const files = new Map([[`main.${extension}`, bytes]]);
    return extension === "lua" ? files : withMain(`main.${extension}`, files);
}
