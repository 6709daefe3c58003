// The mouse, its wheel, fingers and pens.
import { DOWN, LIFT, MAX_TOUCHES, MOUSE_LEFT, POINTER, TOUCH, UP, WHEEL } from "./events.js";

const BUTTON_BITS = [1, 4, 2, 8, 16]; // of PointerEvent.buttons, in Brio's order
const NOTCH = [100, 3, 1]; // for each WheelEvent.deltaMode: pixels, lines and pages

/** @param {HTMLElement} target @param {import("./events.js").Sink} sink @param {AbortSignal} signal */
export function listenToPointers(target, sink, signal) {
    /** @type {(number | undefined)[]} the pointer that each finger is */
    const fingers = new Array(MAX_TOUCHES).fill(undefined);
    let buttons = 0;

    /** Offsets allow for CSS transforms. @param {PointerEvent} event */
    function placeOf({ offsetX, offsetY }) {
        const { width, height } = sink.size();
        return { x: (offsetX * width) / (target.offsetWidth || 1), y: (offsetY * height) / (target.offsetHeight || 1) };
    }

    /** A second button has no pointerdown of its own, so all of them are compared. @param {PointerEvent} event */
    function onMouse(event) {
        if (event.type === "pointerdown" && event.isTrusted) target.setPointerCapture(event.pointerId);
        if (event.type !== "pointercancel") sink.send({ type: POINTER, ...placeOf(event) });
        if (event.type !== "pointerdown" && buttons === 0) return; // a drag that began elsewhere is no press
        const changed = event.buttons ^ buttons;
        BUTTON_BITS.forEach((bit, i) => {
            if (changed & bit) sink.send({ type: event.buttons & bit ? DOWN : UP, which: MOUSE_LEFT + i });
        });
        buttons = event.buttons;
    }

    /** @param {PointerEvent} event */
    function onFinger(event) {
        const which = fingers.indexOf(event.type === "pointerdown" ? undefined : event.pointerId);
        if (which < 0) return;
        const lifts = event.type === "pointerup" || event.type === "pointercancel";
        fingers[which] = lifts ? undefined : event.pointerId;
        sink.send(lifts ? { type: LIFT, which } : { type: TOUCH, which, ...placeOf(event) });
    }

    /** @param {PointerEvent} event */
    const onPointer = (event) => (event.pointerType === "touch" ? onFinger(event) : onMouse(event));
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"]))
        target.addEventListener(type, onPointer, { signal });

    target.addEventListener("wheel", (event) => {
        if (!sink.engaged() || event.ctrlKey) return; // with Ctrl it zooms the page
        event.preventDefault();
        const notch = NOTCH[event.deltaMode];
        sink.send({ type: WHEEL, x: event.deltaX / notch, y: event.deltaY / notch });
    }, { signal, passive: false });

    // These would open a menu, or go back in the history.
    for (const type of ["contextmenu", "mouseup"])
        target.addEventListener(type, (event) => sink.engaged() && event.preventDefault(), { signal });
}
