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

/** An archive, or one Lua file. @type {Source["files"]} */
export async function fetchFiles(address, signal, onProgress) {
    const bytes = await download(address, { signal }, onProgress);
    const isLua = /\.lua$/i.test(new URL(address, document.baseURI).pathname);
    if (isLua) return new Map([["main.lua", bytes]]);
    const files = await unpackNamed(address, bytes);
    if (files.has("brio.wasm") && files.has("scene.brio"))
        throw new Error(`${address}: it is a packed site; pack the scene as a .brio`);
    return files;
}
