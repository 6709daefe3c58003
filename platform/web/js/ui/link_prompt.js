// Shows the address of a scene's link, which may hold saved data, and opens it only if the person agrees.
import { connectedPads } from "../input/gamepads.js";
import { make } from "./dom.js";

const QUIET_TIME = 1000; // milliseconds without a press; before that, a press was meant for the game
const PAD_B = 1;

let asking = false, lastAnswer = -Infinity;

/** A scene that asks again and again gets one prompt, and leaves time to close the page. */
export const mayAsk = () => !asking && performance.now() - lastAnswer >= QUIET_TIME;

/** @param {ShadowRoot} root @param {string} address http or https @returns {Promise<void>} once it is answered */
export async function askToOpen(root, address) {
    const { href, host } = new URL(address); // as the browser reads it, with letters that look alike spelled out
    const open = make("button", { disabled: true }, "Open");
    const cancel = make("button", { autofocus: true, onclick: () => dialog.close() }, "Cancel");
    const dialog = make("dialog", { ariaLabel: "Open a link" }, `Open this page of ${host}?`, make("pre", {}, href),
        make("footer", {}, cancel, open));
    open.addEventListener("click", () => {
        window.open(href, "_blank", "noopener,noreferrer");
        dialog.close();
    });

    let lastPress = performance.now();
    for (const type of ["pointerdown", "keydown"])
        dialog.addEventListener(type, () => (lastPress = performance.now()), { capture: true });
    asking = true;
    root.append(dialog);
    dialog.showModal();
    while (dialog.open && dialog.isConnected) {
        if (performance.now() - lastPress >= QUIET_TIME) open.disabled = false;
        if (!open.disabled && connectedPads().some((pad) => pad.buttons[PAD_B]?.pressed)) dialog.close();
        await new Promise((resolve) => setTimeout(resolve, 30));
    }
    dialog.remove();
    asking = false;
    lastAnswer = performance.now();
}
