// The ways in which a friend's run or a circle's link reaches a scene: the page's address, a drop, and a paste.
import { CIRCLE_MARK } from "./online/client.js";

const MARK = "#run=", MAX_RUN_SIZE = 4 << 20;

/**
 * @typedef {object} Receiver
 * @property {(text: string) => Promise<void>} receive
 * @property {(text: string) => Promise<boolean>} receiveInvitation false if it is worth trying again
 * @property {() => boolean} isGame whether the scene has a save
 * @property {() => boolean} engaged
 * @property {boolean} ownsPage
 */

/**
 * @param {HTMLElement} stage @param {Receiver} receiver @param {AbortSignal} signal
 * @returns {() => Promise<void>} looks at the address; call it once the scene has loaded
 */
export function listenForRuns(stage, { receive, receiveInvitation, isGame, engaged, ownsPage }, signal) {
    /** @param {DataTransfer | null} data */
    function takeLink(data) {
        const text = data?.getData("text/plain") ?? "";
        if (text.includes(MARK)) receive(text.slice(text.indexOf(MARK), text.indexOf(MARK) + MAX_RUN_SIZE));
        else if (text.includes(CIRCLE_MARK)) receiveInvitation(text);
    }
    stage.addEventListener("dragover", (event) => isGame() && event.preventDefault(), { signal });
    stage.addEventListener("drop", async (event) => {
        if (!isGame()) return;
        event.preventDefault();
        takeLink(event.dataTransfer);
        for (const file of Array.from(event.dataTransfer?.files ?? []))
            await receive(await file.slice(0, MAX_RUN_SIZE + 1).text());
    }, { signal });
    document.addEventListener("paste", (event) => {
        const intoField = event.composedPath()[0] instanceof HTMLInputElement;
        if (isGame() && engaged() && !intoField) takeLink(event.clipboardData);
    }, { signal });

    let seen = "";
    async function readAddress() {
        const { hash } = location;
        const isLink = hash.startsWith(MARK) || hash.startsWith(CIRCLE_MARK);
        if (hash === seen || !isLink || !(ownsPage || isGame())) return;
        seen = hash;
        if (hash.startsWith(MARK)) await receive(hash);
        else if (!(await receiveInvitation(hash))) return void (seen = "");
        // Or each reload would offer the race again. A page that only embeds the scene keeps its address.
        if (!ownsPage || location.hash !== hash) return;
        history.replaceState(history.state, "", location.pathname + location.search);
        seen = "";
    }
    addEventListener("hashchange", readAddress, { signal });
    return readAddress;
}
