// The page's side of a scene's `online`. It keeps the circles' keys, and tells the scene only ids, names and boards.
// Until the player makes a circle or opens a link, it makes no request.
import { Outbox } from "./outbox.js";
import { forgetCircle, keepCircle, memberToken, readCircle } from "./records.js";
import { Server, ServerError } from "./server.js";

export const CIRCLE_MARK = "#circle=";
const FLUSH_PATIENCE = 3000; // milliseconds that a board waits for unsent runs to join it

/**
 * Only the fields of its action are there.
 * @typedef {{ ticket: string, action: string, rules: number, circle: number, name: string, address?: string,
 *     run: string, page: number, size: number, score: number }} Request
 */
/**
 * @typedef {object} Dialogs
 * @property {(text: string) => void} notify
 * @property {(link: string) => void} share
 * @property {() => Promise<string>} askForLink
 */

/** @param {unknown} error */
const problemOf = (error) => JSON.stringify({ problem: error instanceof Error ? error.message : String(error) });

export class OnlineClient {
    #scene;
    #dialogs;
    #game;
    #server;
    #outbox;
    #end = new AbortController();

    /** @param {URL} address @param {import("../scene.js").Scene} scene @param {Dialogs} dialogs */
    constructor(address, scene, dialogs) {
        this.#scene = scene;
        this.#dialogs = dialogs;
        this.#game = scene.info.game;
        this.#server = new Server(address, this.#game);
        this.#outbox = new Outbox(this.#game,
            async (circle, rules, run) => this.#ask(this.#circle(circle).key, `runs?rules=${rules}`, run),
            dialogs.notify, this.#end.signal);
        this.#outbox.flush();
    }

    /** The server's. */
    get address() {
        return this.#server.address;
    }

    close() {
        this.#end.abort();
    }

    /** @param {Request} request */
    async handle(request) {
        const reply = await this.#perform(request).then((value) => `{"value":${value}}`, problemOf);
        this.#tell(reply, (text) => this.#scene.replyOnline(request.ticket, text));
    }

    /** False if it is worth trying again. @param {string} text a link, or a message with one in it */
    async openLink(text) {
        const key = new RegExp(`${CIRCLE_MARK}([0-9a-f]{32})`, "i").exec(text)?.[1].toLowerCase();
        let reply, settled = true;
        try {
            if (!key) throw new Error("that is not a circle's link, or it is cut short");
            reply = `{"value":${this.#keep(key, await this.#ask(key, "circle"))}}`;
        } catch (error) {
            reply = problemOf(error);
            settled = !key || (error instanceof ServerError && error.status === 401);
        }
        this.#tell(reply, (given) => this.#scene.reportInvitation(given));
        return settled && !this.#end.signal.aborted;
    }

    /** @param {string} reply @param {(reply: string) => void} deliver */
    #tell(reply, deliver) {
        if (this.#end.signal.aborted) return;
        try {
            deliver(reply);
        } catch (error) {
            deliver(problemOf(error)); // the runtime's JSON is stricter than the browser's
        }
    }

    /** Gives the JSON of the reply's value. @param {Request} request */
    async #perform({ action, rules, circle, name, address, run, page, size, score }) {
        if (action === "create") {
            memberToken(this.#game); // without storage, the circle would be lost at once
            const made = await this.#server.ask("circles", "", JSON.stringify({ name }));
            return this.#keep(JSON.parse(made).key, made);
        }
        if (action === "ask_for_link") {
            const text = await this.#dialogs.askForLink();
            if (text) await this.openLink(text);
            return "true";
        }
        const { key, member } = this.#circle(circle);
        switch (action) {
        case "join": return this.#keep(key, await this.#ask(key, "members", JSON.stringify({ name })));
        case "fetch": return this.#ask(key, `runs/${score}`);
        case "post":
            if (member === undefined) throw new Error("only a member can post: join the circle first");
            return this.#outbox.post(circle, rules, run);
        case "scores":
            await Promise.race([this.#outbox.flush(), new Promise((resolve) => setTimeout(resolve, FLUSH_PATIENCE))]);
            return this.#ask(key, `scores?rules=${rules}&page=${page}&size=${size}`);
        case "share":
            this.#dialogs.share((address ?? this.address) + CIRCLE_MARK + key);
            return "true";
        case "leave":
            forgetCircle(this.#game, circle);
            return "true";
        default: throw new Error(`there is no action "${action}"`);
        }
    }

    /** @param {number} id */
    #circle(id) {
        const record = readCircle(this.#game, id);
        if (!record) throw new Error("this device has no such circle");
        return record;
    }

    /** @param {string} key @param {string} path @param {string} [body] */
    #ask(key, path, body) {
        return this.#server.ask(path, `${key}.${memberToken(this.#game)}`, body);
    }

    /** Gives the circle as the scene sees it. @param {string} key @param {string} answer the server's */
    #keep(key, answer) {
        const { name, member } = JSON.parse(answer);
        return JSON.stringify(keepCircle(this.#game, { key, name, member }));
    }
}
