// The bar of the attribute `controls`. It uses only the element's public members.
import { iconButton, make, setIcon } from "./dom.js";
import { toggleFullscreen } from "./fullscreen.js";

export class Controls {
    bar = make("div", { className: "controls" });
    #element;
    #play;
    #mute;
    #scrubber = make("input", { type: "range", min: "0", step: "any", ariaLabel: "Time" });
    #clock = make("span", {});
    #farthest = 0;

    /** @param {import("../../brio-scene.js").BrioScene} element */
    constructor(element) {
        this.#element = element;
        this.#play = iconButton("Play", () => (element.paused ? element.play().catch(() => {}) : element.pause()));
        this.#mute = iconButton("Mute", () => (element.muted = !element.muted));
        const full = iconButton("Full screen", () => toggleFullscreen(element));
        full.hidden = !document.fullscreenEnabled;
        this.bar.append(this.#play, this.#scrubber, this.#clock, this.#mute, full);
        this.bar.part.value = "controls";
        this.#scrubber.addEventListener("input", () => {
            const time = this.#scrubber.valueAsNumber;
            element.pause();
            element.seek(time);
        });
    }

    /** @param {boolean} hasSound */
    update(hasSound) {
        const { paused, muted, currentTime, duration } = this.#element;
        this.#farthest = Math.max(this.#farthest, currentTime);
        setIcon(this.#play, paused ? "Play" : "Pause");
        setIcon(this.#mute, muted ? "Unmute" : "Mute");
        this.#mute.hidden = !hasSound;
        this.#scrubber.max = String(Number.isFinite(duration) ? duration : this.#farthest);
        this.#scrubber.valueAsNumber = currentTime;
        this.#clock.textContent = this.#scrubber.ariaValueText = `${currentTime.toFixed(1)} s`;
    }
}
