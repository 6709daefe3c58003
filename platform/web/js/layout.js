// The element's natural size, which the page's own style overrides as it does a video's.

export class Layout {
    sheet = new CSSStyleSheet();
    #element;
    #scene = { width: 300, height: 150 };

    /** @param {HTMLElement & { width: number, height: number }} element */
    constructor(element) {
        this.#element = element;
    }

    /** @param {{ width: number, height: number }} [scene] */
    update(scene = this.#scene) {
        this.#scene = scene;
        const { width, height } = this.#element, ratio = width && height ? width / height : scene.width / scene.height;
        const natural = width || height * ratio || scene.width;
        this.sheet.replaceSync(
            `:host { contain-intrinsic-size: ${natural}px ${natural / ratio}px; aspect-ratio: ${ratio}; }`);
    }

    /** Whether the element will take its shape from the scene, and so has none to tell the scene as it loads. */
    followsScene() {
        const scene = this.#scene, before = this.#element.offsetWidth / this.#element.offsetHeight;
        this.update({ width: 2 * scene.width, height: scene.height });
        const after = this.#element.offsetWidth / this.#element.offsetHeight;
        this.update(scene);
        return before !== after;
    }
}
