// Runs on their way to a circle. Each is stored first, and stays until the server has accepted it or refused it for
// good. The server adds a run once however often it comes, so a lost answer or a second tab does no harm.
import { readRecord, writeRecord } from "../saves.js";
import { keepUnsent, listUnsent } from "./records.js";
import { ServerError } from "./server.js";

const FIRST_RETRY = 5000, LAST_RETRY = 300000; // milliseconds
const REFUSED = [413, 422], BUSY = [429, 503];

/** @param {unknown} error @param {number[]} statuses */
const hasStatus = (error, statuses) => error instanceof ServerError && statuses.includes(error.status);

export class Outbox {
    #game;
    #upload;
    #notify;
    #signal;
    /** @type {Map<string, Promise<string>>} by their records, the runs that this page is sending */
    #underWay = new Map();
    /** @type {Promise<void> | undefined} */
    #flushing;
    #timer = 0;
    #delay = FIRST_RETRY;

    /**
     * @param {string} game @param {(circle: number, rules: number, run: string) => Promise<string>} upload
     * @param {(text: string) => void} notify @param {AbortSignal} signal ends the trying
     */
    constructor(game, upload, notify, signal) {
        this.#game = game;
        this.#upload = upload;
        this.#notify = notify;
        this.#signal = signal;
        // A round that is under way may have tried too early.
        addEventListener("online", () => Promise.resolve(this.#flushing).then(() => this.flush()), { signal });
        document.addEventListener("visibilitychange", () => document.hidden || this.flush(), { signal });
        signal.addEventListener("abort", () => clearTimeout(this.#timer));
    }

    /** Gives its row. @param {number} circle @param {number} rules @param {string} run */
    async post(circle, rules, run) {
        const unsent = keepUnsent(this.#game, circle, rules, run);
        if (!unsent) return this.#upload(circle, rules, run);
        try {
            return await this.#send(unsent, run);
        } catch (error) {
            if (hasStatus(error, REFUSED) || !(error instanceof Error)) throw error;
            this.#tryLater();
            throw new Error(`${error.message}; the run will be sent later`, { cause: error });
        }
    }

    /** It ends once each run has been tried. With nothing to send, it makes no request. */
    flush() {
        return (this.#flushing ??= this.#sendAll().finally(() => (this.#flushing = undefined)));
    }

    async #sendAll() {
        for (const unsent of listUnsent(this.#game)) {
            const run = readRecord(this.#game, unsent.record);
            if (run === null || this.#underWay.has(unsent.record) || this.#signal.aborted) continue;
            const error = await this.#send(unsent, run).then(() => undefined, (cause) => cause);
            if (hasStatus(error, REFUSED)) this.#notify(`The server refused a run: ${error.message}`);
            // Any other failure may be this run's or this circle's alone, and must not hold up the rest.
            if (hasStatus(error, BUSY) || (error && !navigator.onLine)) break;
        }
        await Promise.allSettled(this.#underWay.values());
        if (listUnsent(this.#game).length > 0) this.#tryLater();
        else this.#delay = FIRST_RETRY;
    }

    /** @param {import("./records.js").UnsentRun} unsent @param {string} run */
    async #send({ record, circle, rules }, run) {
        const upload = this.#upload(circle, rules, run);
        this.#underWay.set(record, upload);
        try {
            const row = await upload;
            writeRecord(this.#game, record, null);
            return row;
        } catch (error) {
            if (hasStatus(error, REFUSED)) writeRecord(this.#game, record, null);
            throw error;
        } finally {
            this.#underWay.delete(record);
        }
    }

    #tryLater() {
        if (this.#timer || this.#signal.aborted) return;
        this.#timer = setTimeout(() => {
            this.#timer = 0;
            this.flush();
        }, this.#delay);
        this.#delay = Math.min(2 * this.#delay, LAST_RETRY);
    }
}
