// What lies over the picture: the poster, the loading indicator, the button that starts it, errors and notices.
import { iconButton, make } from "./dom.js";

const NOTICE_TIME = 8000; // milliseconds

export class Overlay {
    poster = make("img", { className: "poster", alt: "", hidden: true });
    progress = make("progress", { ariaLabel: "Loading", hidden: true });
    #error = make("pre", { className: "error", role: "alert", hidden: true });
    #notice = make("p", { className: "notice", role: "status", hidden: true });
    #noticeTimer = 0;

    /** @param {ShadowRoot} root @param {() => void} onStart */
    constructor(root, onStart) {
        this.start = iconButton("Play", onStart);
        this.start.classList.add("start");
        this.start.hidden = true;
        root.querySelector(".stage")?.addEventListener("keydown", (event) => {
            if (this.start.hidden || !(event instanceof KeyboardEvent) || !["Enter", " "].includes(event.key)) return;
            event.preventDefault();
            event.stopImmediatePropagation(); // the press is not the scene's
            onStart();
        });
        for (const part of [this.poster, this.progress, this.start, this.#error, this.#notice]) {
            part.part.value = part.classList[part.classList.length - 1] ?? part.localName;
            root.append(part);
        }
    }

    /** @param {string | undefined} message */
    showError(message) {
        this.#error.hidden = message === undefined;
        this.#error.textContent = message ?? "";
    }

    /** @param {string} message */
    hideNotice(message) {
        if (this.#notice.textContent === message) this.#notice.hidden = true;
    }

    /** @param {string} message */
    showNotice(message) {
        this.#notice.hidden = false;
        if (this.#notice.textContent !== message) this.#notice.textContent = message;
        clearTimeout(this.#noticeTimer);
        this.#noticeTimer = setTimeout(() => (this.#notice.hidden = true), NOTICE_TIME);
    }
}
