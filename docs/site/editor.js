// A text area whose own letters are clear, over a coloured copy of them. So selecting, undoing and typing stay the
// browser's.
import { highlight } from "./highlight.js";

export class Editor {
    #area;
    #colored;

    /** @param {HTMLTextAreaElement} area @param {HTMLElement} colored @param {(text: string) => void} onChange */
    constructor(area, colored, onChange) {
        this.#area = area;
        this.#colored = colored;
        area.addEventListener("input", () => {
            this.#paint();
            onChange(area.value);
        });
        area.addEventListener("keydown", (event) => {
            if (event.key !== "Enter" || event.isComposing) return;
            const before = area.value.slice(0, area.selectionStart);
            const indent = /^ */.exec(before.slice(before.lastIndexOf("\n") + 1))?.[0];
            // Unlike setRangeText, this can be undone.
            if (document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
        });
    }

    /** @param {string} text */
    show(text) {
        this.#area.value = text;
        this.#paint();
    }

    /** @param {number | null} line from 1, or null for none */
    markFault(line) {
        [...this.#colored.children].forEach((row, i) => row.classList.toggle("fault", i + 1 === line));
    }

    #paint() {
        this.#colored.replaceChildren(...highlight(this.#area.value));
        this.#area.scrollTo(0, 0); // it has the copy's size, and has scrolled only if it grew first
    }
}
