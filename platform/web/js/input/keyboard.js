import { DOWN, UP } from "./events.js";

const KEY_A = 4, KEY_MINUS = 45, KEY_LEFT_CTRL = 224;
const LABELS = "-=[]\\ ;'`,./"; // from KEY_MINUS on, with one gap

/** @param {string} prefix @param {Iterable<string | number>} endings */
const series = (prefix, endings) => Array.from(endings, (ending) => prefix + ending);

// KeyboardEvent.code, in the order of the USB usages.
const KEYS = [
    ...series("Key", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"), ...series("Digit", "1234567890"),
    "Enter", "Escape", "Backspace", "Tab", "Space", "Minus", "Equal", "BracketLeft", "BracketRight", "Backslash", null,
    "Semicolon", "Quote", "Backquote", "Comma", "Period", "Slash", "CapsLock",
    ...series("F", [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]),
    "PrintScreen", "ScrollLock", "Pause", "Insert", "Home", "PageUp", "Delete", "End", "PageDown",
    ...series("Arrow", ["Right", "Left", "Down", "Up"]), "NumLock",
    ...series("Numpad", ["Divide", "Multiply", "Subtract", "Add", "Enter", ..."1234567890", "Decimal"]),
];
const MODIFIERS = ["Left", "Right"].flatMap((side) => ["Control", "Shift", "Alt", "Meta"].map((key) => key + side));

/**
 * A key goes by its label, so that "press Z" is true on every layout. Digits, and a key whose label has no name in
 * Brio, such as a Cyrillic letter, go by their place.
 * @param {KeyboardEvent} event
 */
function buttonOf({ code, key }) {
    if (!/^(Digit|Numpad)/.test(code)) {
        if (/^[a-z]$/i.test(key)) return KEY_A + parseInt(key, 36) - 10;
        if (/^\S$/.test(key) && LABELS.includes(key)) return KEY_MINUS + LABELS.indexOf(key);
    }
    if (KEYS.includes(code)) return KEY_A + KEYS.indexOf(code);
    return MODIFIERS.includes(code) ? KEY_LEFT_CTRL + MODIFIERS.indexOf(code) : undefined;
}

/**
 * Shortcuts stay the browser's. Within a page so do the function keys, and Tab, which is the way out of the element.
 * @param {KeyboardEvent} event @param {boolean} ownsPage
 */
function isBrowsers({ ctrlKey, metaKey, altKey, code }, ownsPage) {
    return ctrlKey || metaKey || altKey || (!ownsPage && /^(Tab|F\d+)$/.test(code));
}

/** @param {HTMLElement} target @param {import("./events.js").Sink} sink @param {AbortSignal} signal */
export function listenToKeyboard(target, sink, signal) {
    /** @type {Map<string, number>} the button that each key went down as; Shift may change its label meanwhile */
    const held = new Map();
    /** @param {string} code */
    function release(code) {
        const which = held.get(code);
        if (held.delete(code)) sink.send({ type: UP, which });
    }

    target.addEventListener("keydown", (event) => {
        const which = buttonOf(event);
        if (which === undefined || !sink.engaged()) return;
        if (!isBrowsers(event, sink.ownsPage)) event.preventDefault();
        if (event.repeat) return;
        held.set(event.code, which);
        sink.send({ type: DOWN, which });
    }, { signal });

    target.addEventListener("keyup", (event) => {
        // macOS reports no key that comes up while Command is down.
        for (const code of event.key === "Meta" ? [...held.keys()] : [event.code]) release(code);
    }, { signal });
}
