// A game's save in localStorage. Each value and each score is an item of its own, and nothing is kept in a copy, so
// tabs see each other's writes and none puts back what another has changed.
//
// A browser that refuses storage throws at any use of it, and a full one at a write. An APK has records of its own.
import { android } from "./android.js";

/** A game's name holds no slash. @param {string} game @param {string} key */
const itemName = (game, key) => `brio/${game}/${key}`;

/** @param {string} game @param {string} key */
export function readRecord(game, key) {
    try {
        return (android ? android.read(itemName(game, key)) : localStorage.getItem(itemName(game, key))) ?? null;
    } catch {
        return null;
    }
}

/** @param {string} game @param {string} key @param {string | null} text null removes it */
export function writeRecord(game, key, text) {
    try {
        if (android) return android.write(itemName(game, key), text);
        if (text === null) localStorage.removeItem(itemName(game, key));
        else localStorage.setItem(itemName(game, key), text);
        return true;
    } catch {
        return false;
    }
}

/** Null if storage is refused. @param {string} game @param {string} prefix */
export function listRecords(game, prefix) {
    try {
        /** @type {string[]} */
        const all = android ? JSON.parse(android.names()) : Object.keys(localStorage);
        const names = all.filter((name) => name.startsWith(itemName(game, prefix)));
        return names.map((name) => name.slice(itemName(game, "").length));
    } catch {
        return null;
    }
}
