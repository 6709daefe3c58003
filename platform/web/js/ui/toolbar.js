// A packed page's two buttons. They make way at the first press, and come back under the mouse.
import { iconButton, make } from "./dom.js";
import { toggleFullscreen } from "./fullscreen.js";

/** @param {HTMLElement} scene @param {() => Promise<string>} readNotices */
export function addToolbar(scene, readNotices) {
    const notices = make("pre", { tabIndex: 0 });
    const close = make("button", { onclick: () => dialog.close() }, "Close");
    const dialog = make("dialog", { ariaLabel: "Licences", onclose: () => stage?.focus() },
        notices, make("footer", {}, close));
    const licences = iconButton("Licences", async () => {
        notices.textContent = await readNotices().catch((error) => error.message);
        dialog.showModal();
    });
    const full = iconButton("Full screen", () => {
        toggleFullscreen(scene);
        stage?.focus();
    });
    full.hidden = !document.fullscreenEnabled;
    const toolbar = make("div", { className: "toolbar" }, full, licences);
    scene.shadowRoot?.append(toolbar, dialog);

    const stage = /** @type {HTMLElement | null | undefined} */ (scene.shadowRoot?.querySelector(".stage"));
    const makeWay = () => toolbar.classList.add("away");
    for (const type of ["pointerdown", "keydown"]) stage?.addEventListener(type, makeWay, { once: true });
    scene.addEventListener("ready", () => setTimeout(makeWay, 5000), { once: true });
}
