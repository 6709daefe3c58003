// The page's half of an APK. platform/android/smali has the other.

/**
 * @typedef {object} Bridge Java's null arrives as undefined.
 * @property {(name: string) => string | undefined} read
 * @property {(name: string, text: string | null) => boolean} write
 * @property {() => string} names a list in JSON
 * @property {() => string | undefined} takeLink
 * @property {(text: string) => void} share
 * @property {(name: string, text: string) => void} saveFile
 * @property {() => void} quit
 */

/** Undefined outside an APK. */
export const android = /** @type {{ brioAndroid?: Bridge }} */ (globalThis).brioAndroid;

const SECOND_BACK = 500; // milliseconds, within which another press leaves the game
const ESCAPE = { code: "Escape", key: "Escape" };

/** A link may come inside a message, as a chat shares it. Only its fragment counts, as in a browser. */
function followLink() {
    const fragment = /#\w+=[\w.~%=&-]*[\w=-]/.exec(android?.takeLink() ?? "");
    if (fragment) location.replace(fragment[0]);
}

/** @param {import("./element.js").BrioScene} scene that has the page to itself */
export function joinAndroid(scene) {
    let lastBack = -Infinity;
    /** @returns {boolean} false to leave the game, which then waits in the background */
    function onAndroidBack() {
        const root = scene.shadowRoot, dialog = root?.querySelector("dialog[open]");
        if (dialog instanceof HTMLDialogElement) return (dialog.close(), true);
        const isSecond = performance.now() - lastBack < SECOND_BACK;
        lastBack = performance.now();
        if (isSecond || scene.paused || !scene.ready || scene.duration < Infinity) return false;
        const target = root?.activeElement ?? root?.querySelector(".stage");
        for (const type of ["keydown", "keyup"])
            target?.dispatchEvent(new KeyboardEvent(type, { ...ESCAPE, bubbles: true, cancelable: true }));
        return true;
    }
    Object.assign(window, { onAndroidBack, onAndroidLink: followLink });
    scene.addEventListener("ended", () => android?.quit());
    followLink();
}
