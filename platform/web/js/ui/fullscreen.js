// Full screen, which a browser grants only just after a gesture.

/** @typedef {{ lock(keys: string[]): Promise<void>, unlock(): void }} KeyboardLock */

/** @param {HTMLElement} element @param {boolean} wanted */
function setFullscreen(element, wanted) {
    if (!document.fullscreenEnabled || wanted === element.matches(":fullscreen")) return;
    // A refusal leaves the scene where it is.
    (wanted ? element.requestFullscreen({ navigationUI: "hide" }) : document.exitFullscreen()).catch(() => {});
}

/** @param {HTMLElement} element */
export function toggleFullscreen(element) {
    setFullscreen(element, !element.matches(":fullscreen"));
}

/**
 * Follows `window.fullscreen`. Each change by the scene or the user holds until the next.
 * @param {HTMLElement} element
 * @returns {(info: import("../scene.js").Info, engaged: boolean) => void} to be called after each frame
 */
export function followFullscreen(element) {
    let granted = false, keepsEscape = false;
    element.addEventListener("fullscreenchange", () => {
        // Where a browser has this, a press of Esc is the game's, and holding it leaves the full screen.
        const { keyboard } = /** @type {{ keyboard?: KeyboardLock }} */ (navigator);
        if (keepsEscape && element.matches(":fullscreen")) keyboard?.lock(["Escape"]).catch(() => {});
        else keyboard?.unlock();
    });
    return ({ fullscreen, keeps_escape }, engaged) => {
        keepsEscape = keeps_escape;
        if (fullscreen === granted || (fullscreen && !(engaged && navigator.userActivation?.isActive))) return;
        setFullscreen(element, (granted = fullscreen));
    };
}
