// Makes elements without parsing markup, so that whatever a scene says stays text.
import { android } from "../android.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

const ICONS = {
    "Play": "M8 5v14l11-7z",
    "Pause": "M6 5h4v14H6zM14 5h4v14h-4z",
    "Mute": "M3 9h4l5-5v16l-5-5H3zM15 7a6 6 0 0 1 0 10v-2.5a3.5 3.5 0 0 0 0-5z",
    "Unmute": "M3 9h4l5-5v16l-5-5H3zM15 10l1-1 6 5-1 1zM21 9l1 1-6 5-1-1z",
    "Full screen": "M4 4h6v2H6v4H4zM14 4h6v6h-2V6h-4zM4 14h2v4h4v2H4zM18 14h2v6h-6v-2h4z",
    "Licences": "M11 10h2v9h-2zM11 5h2v3h-2z",
};

/** @param {HTMLButtonElement} button @param {keyof typeof ICONS} label */
export function setIcon(button, label) {
    if (button.title === label) return;
    const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    const path = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
    svg.setAttribute("viewBox", "0 0 24 24");
    path.setAttribute("d", ICONS[label]);
    button.title = button.ariaLabel = label;
    button.replaceChildren(svg);
}

/** @param {keyof typeof ICONS} label @param {() => unknown} onclick */
export function iconButton(label, onclick) {
    const button = make("button", { className: "icon", onclick });
    setIcon(button, label);
    return button;
}

/**
 * A scene acts as a finger lands, so what it has shown by then would get the click as that finger lifts.
 * @param {HTMLElement} element
 */
export function ignoreStrayClicks(element) {
    let pressed = false;
    element.addEventListener("pointerdown", () => (pressed = true));
    element.addEventListener("click", (event) => {
        if (!pressed && event.detail > 0) event.stopPropagation();
        pressed = false;
    }, { capture: true });
}

/** Has the browser save a file of text. @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
export function saveFile(name, bytes) {
    if (android) return android.saveFile(name, new TextDecoder().decode(bytes));
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}
