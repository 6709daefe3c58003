// Joins the devices.
import { RELEASE_ALL } from "./events.js";
import { watchGamepads } from "./gamepads.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToPointers } from "./pointer.js";

/**
 * @param {HTMLElement} target the element that shows the picture and takes the focus
 * @param {import("./events.js").Sink} sink
 * @param {AbortSignal} signal ends the listening
 * @returns {() => void} to be called before each frame
 */
export function listenToInput(target, sink, signal) {
    listenToKeyboard(target, sink, signal);
    listenToPointers(target, sink, signal);
    target.addEventListener("focusout", ({ relatedTarget }) => {
        if (!(relatedTarget instanceof Node && target.contains(relatedTarget))) sink.send({ type: RELEASE_ALL });
    }, { signal });
    return watchGamepads(sink);
}
