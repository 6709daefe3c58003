// An element's size in the display's pixels, and whether anyone can see it.

// What every browser allows a canvas.
const MAX_SIDE = 8192, MAX_AREA = 4096 * 4096;

export class Surroundings {
    visible = false;
    #element;
    /** @type {ResizeObserverEntry | undefined} */
    #entry;

    /** @param {HTMLElement} element @param {() => void} onChange @param {AbortSignal} signal ends the watching */
    constructor(element, onChange, signal) {
        this.#element = element;
        let inView = false;
        const review = () => {
            this.visible = inView && !document.hidden;
            onChange();
        };
        const sight = new IntersectionObserver((entries) => {
            inView = entries[entries.length - 1].isIntersecting;
            review();
        });
        sight.observe(element);
        document.addEventListener("visibilitychange", review, { signal });

        const sizes = new ResizeObserver(([entry]) => {
            this.#entry = entry;
            onChange();
        });
        const knowsPixels = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
        sizes.observe(element, { box: knowsPixels ? "device-pixel-content-box" : "content-box" });
        const watchRatio = () =>
            matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => {
                watchRatio();
                onChange();
            }, { once: true, signal });
        watchRatio();

        signal.addEventListener("abort", () => {
            sight.disconnect();
            sizes.disconnect();
        });
    }

    /** @returns {import("./scene.js").Size | undefined} none while it takes no room */
    size() {
        const { clientWidth, clientHeight } = this.#element;
        if (clientWidth === 0 || clientHeight === 0) return undefined;
        const most = Math.min(MAX_SIDE / clientWidth, MAX_SIDE / clientHeight,
            Math.sqrt(MAX_AREA / (clientWidth * clientHeight)));
        const ratio = Math.min(devicePixelRatio, most);
        const width = clientWidth * ratio, height = clientHeight * ratio;
        // Only the observer knows how the box is snapped to pixels. But it comes late, and ignores an emulated ratio.
        const snapped = this.#entry?.devicePixelContentBoxSize?.[0];
        if (snapped && ratio < most && Math.hypot(snapped.inlineSize - width, snapped.blockSize - height) < ratio + 1)
            return { width: snapped.inlineSize || 1, height: snapped.blockSize || 1, ratio };
        const whole = ratio < most ? Math.round : Math.floor;
        return { width: whole(width) || 1, height: whole(height) || 1, ratio };
    }
}
