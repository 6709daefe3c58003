// The line of text that a scene asks for. A real field edits it, since only that gets a phone's keyboard, composition
// and pasting. Under fingers it shows at the top, where the keyboard cannot cover it; otherwise it is unseen.
import { ignoreStrayClicks, make } from "../ui/dom.js";
import { END_TEXT } from "./events.js";

/** @typedef {{ serial: number, max_length: number, text: string }} TextLine */

const CARET_KEYS = /^(Arrow|Home|End|Page)/;
const COMPOSING = 229; // the keyCode that Safari gives the Enter which ends a composition

export class TextEntry {
    #field = make("input", { ariaLabel: "Text", enterKeyHint: "done", autocomplete: "off", spellcheck: false });
    #done = make("button", { onclick: () => this.#end(true) }, "OK");
    bar = make("div", { className: "entry", hidden: true }, this.#field, this.#done);
    #stage;
    #player;
    #byTouch = matchMedia("(pointer: coarse)").matches;
    /** @type {number | undefined} of the line in the field */
    #serial;

    /** @param {HTMLElement} stage @param {() => import("../player.js").Player | undefined} player */
    constructor(stage, player) {
        this.#stage = stage;
        this.#player = player;
        ignoreStrayClicks(this.bar);
        this.#field.addEventListener("input", (event) => this.#send(/** @type {InputEvent} */ (event).isComposing));
        this.#field.addEventListener("compositionend", () => this.#send(false));
        this.#field.addEventListener("keydown", (event) => this.#onKey(event));
        stage.addEventListener("pointerdown", ({ pointerType }) => (this.#byTouch = pointerType !== "mouse"));
        // The scene asks between two events, but a phone opens its keyboard only within one: the click that ends the
        // same tap, or a later one. The field must get the focus anew there.
        stage.addEventListener("click", () => {
            this.#field.blur();
            this.#focus();
        });
        stage.addEventListener("keydown", () => this.#focus());
    }

    /** After each frame. @param {TextLine | null} line @param {boolean} engaged whether it may take the focus */
    follow(line, engaged) {
        if (line?.serial === this.#serial) return;
        this.#serial = line?.serial;
        if (!line) return this.#hide();
        this.#field.value = line.text;
        this.bar.classList.toggle("unseen", !this.#byTouch);
        this.bar.hidden = false;
        if (engaged) this.#focus();
    }

    #focus() {
        if (!this.bar.hidden) this.#field.focus({ preventScroll: true });
    }

    #hide() {
        if (this.bar.matches(":focus-within")) this.#stage.focus({ preventScroll: true });
        this.bar.hidden = true;
    }

    /** To change the field would end a composition, so that may run past the limit. @param {boolean} composing */
    #send(composing) {
        const held = this.bar.hidden ? undefined : this.#player()?.type(this.#field.value);
        if (!composing && held !== undefined && held !== this.#field.value) this.#field.value = held;
    }

    /** @param {boolean} entered */
    #end(entered) {
        this.#player()?.send({ type: END_TEXT, which: Number(entered) });
        this.#hide();
    }

    /** @param {KeyboardEvent} event */
    #onKey(event) {
        if (event.isComposing || event.keyCode === COMPOSING) return;
        if (event.key === "Enter" || event.key === "Escape") {
            event.preventDefault();
            if (!event.repeat) this.#end(event.key === "Enter");
        } else if (CARET_KEYS.test(event.key) && this.bar.classList.contains("unseen")) {
            event.preventDefault(); // the scene cannot show a caret that has left the end
        }
    }
}
