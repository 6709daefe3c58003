// The element's attributes, as properties. What they do is in element.js.

/** @param {string | null} text */
const number = (text) => (text === null || text.trim() === "" ? NaN : Number(text));

export class SceneAttributes extends HTMLElement {
    #volume = 1;

    get src() { return this.getAttribute("src") ?? ""; }
    set src(value) { this.setAttribute("src", value); }
    get main() { return this.getAttribute("main") ?? ""; }
    set main(value) { this.setAttribute("main", value); }
    get server() { return this.getAttribute("server") ?? ""; }
    set server(value) { this.setAttribute("server", value); }
    get poster() { return this.getAttribute("poster") ?? ""; }
    set poster(value) { this.setAttribute("poster", value); }

    get autoplay() { return this.hasAttribute("autoplay"); }
    set autoplay(value) { this.toggleAttribute("autoplay", Boolean(value)); }
    get loop() { return this.hasAttribute("loop"); }
    set loop(value) { this.toggleAttribute("loop", Boolean(value)); }
    get muted() { return this.hasAttribute("muted"); }
    set muted(value) { this.toggleAttribute("muted", Boolean(value)); }
    get controls() { return this.hasAttribute("controls"); }
    set controls(value) { this.toggleAttribute("controls", Boolean(value)); }
    get noSave() { return this.hasAttribute("nosave"); }
    set noSave(value) { this.toggleAttribute("nosave", Boolean(value)); }

    get width() { return Math.max(number(this.getAttribute("width")), 0) || 0; }
    set width(value) { this.setAttribute("width", String(value)); }
    get height() { return Math.max(number(this.getAttribute("height")), 0) || 0; }
    set height(value) { this.setAttribute("height", String(value)); }

    /** @returns {import("./draw/screen.js").Renderer} */
    get renderer() {
        const name = this.getAttribute("renderer")?.toLowerCase();
        return name === "gpu" || name === "cpu" ? name : "auto";
    }
    set renderer(value) { this.setAttribute("renderer", value); }

    /** @returns {"eager" | "lazy"} */
    get loading() { return this.getAttribute("loading")?.toLowerCase() === "lazy" ? "lazy" : "eager"; }
    set loading(value) { this.setAttribute("loading", value); }

    /** @returns {number | null} */
    get seed() { return this.hasAttribute("seed") ? number(this.getAttribute("seed")) : null; }
    set seed(value) {
        if (value === null) this.removeAttribute("seed");
        else this.setAttribute("seed", String(value));
    }

    /** @returns {import("../brio-scene.js").Params} */
    get params() {
        const text = this.getAttribute("params") || "{}";
        let params;
        try {
            params = JSON.parse(text);
        } catch {
            params = null;
        }
        const isPlain = params !== null && typeof params === "object" && !Array.isArray(params);
        if (isPlain && Object.values(params).every((value) => typeof value !== "object")) return Object.freeze(params);
        throw new Error(`params is ${text}; it must be a JSON object of strings, numbers and booleans`);
    }
    /** @param {import("../brio-scene.js").Params | string} value */
    set params(value) { this.setAttribute("params", typeof value === "string" ? value : JSON.stringify(value ?? {})); }

    get volume() { return this.#volume; }
    set volume(value) {
        if (!(value >= 0 && value <= 1)) throw new RangeError(`volume is ${value}; it must be from 0 to 1`);
        this.#volume = Number(value);
        this.volumeChanged();
    }

    /** @protected */
    volumeChanged() {}

    /** A property that was set before the element was defined would hide its accessor. @protected */
    adoptEarlyProperties() {
        for (const [name, value] of Object.entries(this)) {
            if (!(name in Object.getPrototypeOf(this))) continue;
            Reflect.deleteProperty(this, name);
            Reflect.set(this, name, value);
        }
    }
}
