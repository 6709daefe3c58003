// A field to paste a circle's link into, for where a link cannot be followed, as in an installed app.
import { ignoreStrayClicks, make } from "./dom.js";

/** @param {ShadowRoot} root @returns {Promise<string>} empty if it is cancelled */
export async function askForLink(root) {
    const field = make("input", { ariaLabel: "The link", inputMode: "url", autocomplete: "off", spellcheck: false });
    const accept = () => dialog.close(field.value.trim());
    const dialog = make("dialog", { ariaLabel: "Join a circle" }, make("p", {}, "Paste the link that you were sent."),
        field, make("footer", {}, make("button", { onclick: () => dialog.close("") }, "Cancel"),
            make("button", { onclick: accept }, "Open")));
    ignoreStrayClicks(dialog);
    // The key that asked for it may still be down.
    field.addEventListener("keydown", (event) => event.key === "Enter" && !event.repeat && accept());
    root.append(dialog);
    dialog.showModal();
    await new Promise((resolve) => dialog.addEventListener("close", resolve));
    dialog.remove();
    return dialog.returnValue;
}
