// All gamepads act as one. A browser has no events for them, so they are read before each frame.
import { AXIS, DOWN, PAD_A, UP } from "./events.js";

const DEAD_ZONE = 0.15; // a worn stick rests this far from its middle
// The standard mapping's numbers, in Brio's order.
const BUTTONS = [0, 1, 2, 3, 8, 16, 9, 10, 11, 4, 5, 12, 13, 14, 15];
const STICK_AXES = [0, 1, 2, 3], TRIGGERS = [6, 7];

export function connectedPads() {
    try {
        return navigator.getGamepads().filter((pad) => pad !== null);
    } catch {
        return []; // an iframe or a plain http page may not be allowed them
    }
}

/** @param {number[]} readings of one axis, on each pad */
function strongest(readings) {
    const raw = readings.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a), 0);
    const size = (Math.min(Math.abs(raw), 1) - DEAD_ZONE) / (1 - DEAD_ZONE);
    return size > 0 ? Math.round(Math.sign(raw) * size * 1e4) / 1e4 : 0;
}

/** @param {import("./events.js").Sink} sink @returns {() => void} reads them, and sends what has changed */
export function watchGamepads(sink) {
    const held = BUTTONS.map(() => false), tilts = [...STICK_AXES, ...TRIGGERS].map(() => 0);
    return () => {
        const pads = sink.engaged() ? connectedPads() : [];
        BUTTONS.forEach((button, i) => {
            const down = pads.some((pad) => pad.buttons[button]?.pressed);
            if (down !== held[i]) sink.send({ type: down ? DOWN : UP, which: PAD_A + i });
            held[i] = down;
        });
        const values = [
            ...STICK_AXES.map((axis) => strongest(pads.map((pad) => pad.axes[axis] ?? 0))),
            ...TRIGGERS.map((button) => strongest(pads.map((pad) => pad.buttons[button]?.value ?? 0))),
        ];
        values.forEach((value, which) => {
            if (value !== tilts[which]) sink.send({ type: AXIS, which, value });
            tilts[which] = value;
        });
    };
}
