// Offers a run's or a circle's link. The share sheet and the clipboard need a gesture, which a scene's tick is not.
import { android } from "../android.js";
import { CIRCLE_MARK } from "../online/client.js";
import { ignoreStrayClicks, make } from "./dom.js";

/**
 * This page's address is used without its query, which may identify the player. That of a file, which holds the names
 * of the player's folders, is not used at all; the game's server, which has the page too, takes its place.
 * @param {string} link as the scene gave it @param {string} [server] its address
 */
export function withAddress(link, server = "") {
    const { protocol, origin, pathname } = location;
    if (!link.startsWith("#")) return link;
    return (/^https?:$/.test(protocol) ? origin + pathname : server) + link;
}

/** @param {ShadowRoot} root @param {string} link @returns {Promise<void>} once it is closed */
export async function offerToShare(root, link) {
    const isAddress = !link.startsWith("#"), isCircle = link.includes(CIRCLE_MARK);
    const field = make("input", { readOnly: true, value: link, ariaLabel: "The link", onfocus: () => field.select() });
    const words = make("p", { role: "status" },
        isCircle ? "Whoever has this link can join the circle." :
        isAddress ? "This link carries your run." : "A friend can paste this run into the game.");
    async function copy() {
        try {
            await navigator.clipboard.writeText(link);
        } catch {
            field.select(); // plain http and most iframes have only the older way
            if (!document.execCommand("copy")) return void (words.textContent = "Select the link, and copy it.");
        }
        words.textContent = "Copied.";
    }
    const openSheet = async () =>
        (android ? android.share(link) : navigator.share(isAddress ? { url: link } : { text: link }));
    const share = () => openSheet().then(() => dialog.close(), (error) => error.name === "AbortError" || copy());
    const canShare = Boolean(android) || "share" in navigator, ariaLabel = isCircle ? "Share a circle" : "Share a run";
    const dialog = make("dialog", { ariaLabel }, words, field, make("footer", {},
        make("button", { onclick: () => dialog.close() }, "Close"),
        make("button", { onclick: copy, autofocus: !canShare }, "Copy"),
        make("button", { onclick: share, autofocus: canShare, hidden: !canShare }, "Share")));
    ignoreStrayClicks(dialog);
    // The key that chose to share may still be down.
    dialog.addEventListener("keydown", (event) => event.repeat && event.preventDefault());
    root.append(dialog);
    dialog.showModal();
    await new Promise((resolve) => dialog.addEventListener("close", resolve));
    dialog.remove();
}
