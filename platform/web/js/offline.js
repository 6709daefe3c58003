// The page's half of site/worker.js.

// The page takes a friend's run out of its address, but that run may need the release that is about to come.
const openedAt = location.href;

/**
 * Call it once the page has fetched all that it needs, so that no release is mixed with the next. A new one then takes
 * over. If nobody has begun to play, it is shown at once, and otherwise on the next visit.
 */
export async function installWorker() {
    try {
        const { serviceWorker } = navigator;
        const isUpdate = serviceWorker.controller !== null;
        serviceWorker.addEventListener("controllerchange", () => {
            const untouched = navigator.userActivation && !navigator.userActivation.hasBeenActive;
            if (!isUpdate || !untouched) return;
            history.replaceState(history.state, "", openedAt);
            location.reload();
        });
        const registration = await serviceWorker.register("worker.js", { updateViaCache: "none" });
        const promote = () => registration.waiting?.postMessage("take over");
        const watch = () => registration.installing?.addEventListener("statechange", promote);
        registration.addEventListener("updatefound", watch);
        watch();
        promote();
        await registration.update();
    } catch {
        // It is offline, on plain http, or in an iframe that may have no worker. The game plays all the same.
    }
}
