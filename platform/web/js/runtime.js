// An instance of brio.wasm, and the functions that it imports. platform/web/exports.h describes both sides.
import { listCircles } from "./online/records.js";
import { listRecords, readRecord, writeRecord } from "./saves.js";

/**
 * What a scene tells its page. Each is called after the runtime has returned, so it may call the scene.
 * @typedef {object} Listener
 * @property {(kind: "print" | "warning" | "note", text: string) => void} log
 * @property {(text: string) => void} notify
 * @property {(name: string, value: unknown) => void} message
 * @property {(address: string) => void} openLink
 * @property {(link: string) => void} share
 * @property {(request: import("./online/client.js").Request) => void} sendOnline
 * @property {(name: string, bytes: Uint8Array<ArrayBuffer>) => void} download
 * @property {() => void} quit
 */
/** @typedef {(...numbers: number[]) => number | void} Import */

const LOG_KINDS = /** @type {const} */ (["print", "warning", "note"]);
const EBADF = 8, ENOSYS = 52, CLOCK_REALTIME = 0;
const encoder = new TextEncoder(), decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** @param {Uint8Array<ArrayBuffer>} bytes */
export async function compile(bytes) {
    return WebAssembly.compile(bytes).catch((cause) => {
        throw new Error(`This browser cannot run Brio, which needs WebAssembly with SIMD: ${cause.message}`, { cause });
    });
}

export class Runtime {
    /** @type {Runtime | undefined} */
    static #shared;
    /** @type {Map<number, Listener>} */
    #listeners = new Map();
    /** @type {Record<string, any>} */
    #exports = {};
    /** @type {Error | undefined} */
    #crash;
    #started;

    /**
     * The page's one instance. WebAssembly's memory never shrinks, so it is dropped with its last player.
     * @param {WebAssembly.Module} module
     */
    static async shared(module) {
        const runtime = (Runtime.#shared ??= new Runtime(module));
        await runtime.#started;
        return runtime;
    }

    /** @param {WebAssembly.Module} module */
    constructor(module) {
        const wasi = new Proxy(this.#wasiImports(), { get: (known, name) => known[String(name)] ?? (() => ENOSYS) });
        const imports = { page: this.#pageImports(), wasi_snapshot_preview1: wasi };
        this.#started = WebAssembly.instantiate(module, imports).then(({ exports }) => {
            this.#exports = exports;
            this.#exports._initialize();
        });
        this.#started.catch(() => this.#retire());
    }

    /** It is replaced whenever it grows. @returns {ArrayBuffer} */
    get memory() {
        return this.#exports.memory.buffer;
    }

    get crashed() {
        return this.#crash !== undefined;
    }

    /** @param {string} name @param {...(number | boolean)} parameters @returns {number} */
    call(name, ...parameters) {
        if (this.#crash) throw this.#crash;
        try {
            return this.#exports[name](...parameters);
        } catch (cause) {
            // A trap leaves the memory in no known state. The next scene to load gets a new instance.
            this.#retire();
            throw (this.#crash = new Error(`Brio has stopped: ${cause}`, { cause }));
        }
    }

    /** @param {Listener} listener */
    createPlayer(listener) {
        const player = this.call("web_create") >>> 0;
        if (!player) throw new Error("out of memory");
        this.#listeners.set(player, listener);
        return player;
    }

    /** @param {number} player */
    destroyPlayer(player) {
        if (!this.#crash) this.call("web_destroy", player);
        this.#listeners.delete(player);
        if (this.#listeners.size === 0) this.#retire();
    }

    /** A copy from web_alloc, with a zero after it. @param {Uint8Array | string} data */
    copyIn(data) {
        const bytes = typeof data === "string" ? encoder.encode(data) : data;
        const address = this.call("web_alloc", bytes.length + 1) >>> 0;
        if (!address) throw new Error("out of memory");
        const copy = new Uint8Array(this.memory, address, bytes.length + 1);
        copy.set(bytes);
        copy[bytes.length] = 0;
        return address;
    }

    /** @param {number} address @param {number} [size] if it does not end at a zero */
    textAt(address, size) {
        const rest = new Uint8Array(this.memory, address >>> 0);
        return decoder.decode(rest.subarray(0, size ?? rest.indexOf(0)));
    }

    #retire() {
        if (Runtime.#shared === this) Runtime.#shared = undefined;
    }

    /**
     * @template {keyof Listener} Name
     * @param {number} player @param {Name} name @param {Parameters<Listener[Name]>} values
     */
    #tell(player, name, ...values) {
        const listener = this.#listeners.get(player >>> 0);
        if (listener) queueMicrotask(() => Reflect.apply(listener[name], listener, values));
    }

    /** @returns {Record<string, Import>} */
    #pageImports() {
        const text = this.textAt.bind(this);
        /** @param {string | null} answer */
        const give = (answer) => (answer === null ? 0 : this.copyIn(answer));
        return {
            log: (player, kind, line, size) => this.#tell(player, "log", LOG_KINDS[kind], text(line, size)),
            notify: (player, _news, message) => this.#tell(player, "notify", text(message)),
            message: (player, name, json) => this.#tell(player, "message", text(name), JSON.parse(text(json))),
            open_link: (player, url) => this.#tell(player, "openLink", text(url)),
            share: (player, link) => this.#tell(player, "share", text(link)),
            circles: (_player, game) => give(JSON.stringify(listCircles(text(game)))),
            send_online: (player, request) => this.#tell(player, "sendOnline", JSON.parse(text(request))),
            quit: (player) => this.#tell(player, "quit"),
            download: (player, name, bytes, size) =>
                this.#tell(player, "download", text(name), new Uint8Array(this.memory, bytes >>> 0, size).slice()),
            time_zone: () => -new Date().getTimezoneOffset(),
            fold_name: (name, ignoreCase) =>
                give((ignoreCase ? text(name).toUpperCase().toLowerCase() : text(name)).normalize("NFD")),
            save_read: (_player, game, key) => give(readRecord(text(game), text(key))),
            save_write: (_player, game, key, value) =>
                Number(writeRecord(text(game), text(key), value ? text(value) : null)),
            save_keys: (_player, game, prefix) => {
                const keys = listRecords(text(game), text(prefix));
                return give(keys && JSON.stringify(keys));
            },
        };
    }

    /** @returns {Record<string, Import>} */
    #wasiImports() {
        return {
            fd_prestat_get: () => EBADF,
            clock_time_get: (clock, _precision, out) => {
                const milliseconds = clock === CLOCK_REALTIME ? Date.now() : performance.now();
                new DataView(this.memory).setBigUint64(out >>> 0, BigInt(Math.round(milliseconds * 1e6)), true);
                return 0;
            },
            random_get: (out, size) => {
                crypto.getRandomValues(new Uint8Array(this.memory, out >>> 0, size));
                return 0;
            },
            fd_write: (_file, vectors, count, out) => {
                const spans = new Uint32Array(this.memory, vectors >>> 0, 2 * count);
                let written = 0, text = "";
                for (let i = 0; i < spans.length; i += 2) {
                    text += this.textAt(spans[i], spans[i + 1]);
                    written += spans[i + 1];
                }
                if (text.trim()) console.error(text);
                new DataView(this.memory).setUint32(out >>> 0, written, true);
                return 0;
            },
        };
    }
}
