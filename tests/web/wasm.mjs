// brio.wasm under Node.js, without the page's JavaScript: for its own tests, and for the benchmark.
import { webcrypto as crypto } from "node:crypto";
import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";

export const SAVES = 1, SOUND = 2;
export const DOWN = 1, UP = 2, POINTER = 3, TOUCH = 6, LIFT = 7;
const EBADF = 8, ENOSYS = 52;

/** The files that a scene on the disk can reach, by their names in its folder. */
export function filesOf(path) {
    const isFolder = existsSync(join(path, "main.lua")), folder = isFolder ? path : dirname(path), files = {};
    (function add(prefix) {
        for (const name of readdirSync(join(folder, prefix))) {
            if (statSync(join(folder, prefix + name)).isDirectory()) add(`${prefix}${name}/`);
            else files[prefix + name] = readFileSync(join(folder, prefix + name));
        }
    })("");
    return { files, main: isFolder ? "." : basename(path) };
}

/** One instance. `storage` stands for the browser's; with `full`, it takes no more. */
export class Runtime {
    heard = [];

    constructor(module, storage = { records: new Map(), full: false }) {
        const text = this.text.bind(this), give = (answer) => (answer === undefined ? 0 : this.copyIn(answer));
        const hear = (kind) => (_player, ...texts) => this.heard.push([kind, ...texts.map((at) => text(at))]);
        const page = {
            log: (_player, _kind, line, size) => this.heard.push(["log", text(line, size)]),
            notify: (_player, _news, message) => this.heard.push(["notify", text(message)]),
            download: (_player, name, bytes, size) => this.heard.push(["download", text(name), text(bytes, size)]),
            message: hear("message"),
            open_link: hear("open_link"),
            quit: hear("quit"),
            share: hear("share"),
            circles: () => 0,
            send_online: hear("send_online"),
            time_zone: () => 0,
            fold_name: (name, ignoreCase) =>
                give((ignoreCase ? text(name).toLowerCase() : text(name)).normalize("NFD")),
            save_read: (_player, game, key) => give(storage.records.get(`${text(game)}/${text(key)}`)),
            save_write: (_player, game, key, value) => {
                if (!storage.full) storage.records[value ? "set" : "delete"](`${text(game)}/${text(key)}`, text(value));
                return !storage.full;
            },
            save_keys: (_player, game, prefix) => give(JSON.stringify([...storage.records.keys()]
                .filter((key) => key.startsWith(`${text(game)}/${text(prefix)}`))
                .map((key) => key.slice(text(game).length + 1)))),
        };
        const wasi = {
            fd_prestat_get: () => EBADF,
            random_get: (out, size) => (crypto.getRandomValues(this.bytes(out, size)), 0),
            clock_time_get: (_clock, _precision, out) => {
                const now = BigInt(Math.round((performance.timeOrigin + performance.now()) * 1e6));
                new DataView(this.exports.memory.buffer).setBigUint64(out, now, true);
                return 0;
            },
        };
        const wasi_snapshot_preview1 = new Proxy(wasi, { get: (known, name) => known[name] ?? (() => ENOSYS) });
        this.exports = new WebAssembly.Instance(module, { page, wasi_snapshot_preview1 }).exports;
        this.exports._initialize();
    }

    bytes(address, size) {
        return Buffer.from(this.exports.memory.buffer, address, size);
    }

    text(address, size) {
        return this.bytes(address, size ?? this.bytes(address).indexOf(0)).toString();
    }

    copyIn(data) {
        const bytes = Buffer.concat([Buffer.from(data), Buffer.alloc(1)]);
        const address = this.exports.web_alloc(bytes.length);
        bytes.copy(this.bytes(address));
        return address;
    }

    /** `size` is [width, height] or [width, height, pixel ratio]. */
    load({ files, main = ".", size, params = [], replay, seed = NaN, flags = 0, scriptTime = 0 }) {
        const player = new Player(this);
        for (const [name, data] of Object.entries(files))
            player.must("add_file", name, this.copyIn(data), Buffer.byteLength(data));
        for (const param of params) player.must("add_param", param);
        if (replay) player.must("set_replay", replay);
        if (size) player.resize(...size);
        player.must("load", main, seed, flags, scriptTime);
        player.size ??= [player.info.width, player.info.height];
        return player;
    }
}

class Player {
    constructor(runtime) {
        this.runtime = runtime;
        this.handle = runtime.exports.web_create();
    }

    /** Calls web_NAME, and throws its error. */
    must(name, ...values) {
        const { runtime } = this;
        const copies = values.map((value) => (typeof value === "string" ? runtime.copyIn(value) : 0));
        const result = runtime.exports[`web_${name}`](this.handle, ...values.map((value, i) => copies[i] || value));
        copies.forEach((copy) => runtime.exports.web_free(copy));
        if (!result) throw new Error(runtime.text(runtime.exports.web_error(this.handle)));
        return result;
    }

    textOf(name, ...values) {
        return this.runtime.text(this.must(name, ...values));
    }

    get info() {
        return JSON.parse(this.textOf("info"));
    }

    resize(width, height, ratio = 1) {
        this.must("resize", width, height, ratio);
        this.size = [width, height];
    }

    input(type, which = 0, x = 0, y = 0) {
        this.must("input", type, which, x, y, 0);
    }

    call(name, ...values) {
        return JSON.parse(this.textOf("call", name, JSON.stringify(values)));
    }

    /** A view, which lasts until the next call. */
    pixels(time) {
        this.must("draw", time, true);
        return this.runtime.bytes(this.must("pixels", false), this.size[0] * this.size[1] * 4);
    }

    mix(first, count) {
        const address = this.must("mix", first, count);
        return new Float32Array(this.runtime.exports.memory.buffer, address, 2 * count).slice();
    }

    destroy() {
        this.runtime.exports.web_destroy(this.handle);
    }
}
