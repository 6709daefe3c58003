// Offers a run's link. The share sheet and the clipboard need a gesture of their own, which a scene's tick is not.
import { ignoreStrayClicks, make } from "./dom.js";

/**
 * This page's address is used without its query, which may identify the player. That of a file, which holds the names
 * of the player's folders, is not used at all.
 * @param {string} link as the scene gave it
 */
export function withAddress(link) {
    const { protocol, origin, pathname } = location;
    return link.startsWith("#") && /^https?:$/.test(protocol) ? origin + pathname + link : link;
}

/** @param {ShadowRoot} root @param {string} link @returns {Promise<void>} once it is closed */
export async function offerToShare(root, link) {
    const isAddress = !link.startsWith("#");
    const field = make("input", { readOnly: true, value: link, ariaLabel: "The link", onfocus: () => field.select() });
    const words = make("p", { role: "status" },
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
    const share = () => navigator.share(isAddress ? { url: link } : { text: link })
        .then(() => dialog.close(), (error) => error.name === "AbortError" || copy());
    const canShare = "share" in navigator;
    const dialog = make("dialog", { ariaLabel: "Share a run" }, words, field, make("footer", {},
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
