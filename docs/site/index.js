// A card's picture comes alive while a mouse rests on it.

const REST = 150; // milliseconds, so that crossing a card loads nothing

for (const card of document.querySelectorAll("a")) {
    const { scene: address } = card.dataset;
    if (!address) continue;
    let timer = 0;
    card.addEventListener("pointerenter", ({ pointerType }) => {
        if (pointerType !== "mouse" || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
        timer = setTimeout(() => {
            const scene = document.createElement("brio-scene");
            Object.assign(scene, { src: address, autoplay: true, loop: true, muted: true, noSave: true, inert: true });
            scene.addEventListener("ready", () => scene.classList.add("ready"));
            card.querySelector(".picture")?.append(scene);
        }, REST);
    });
    card.addEventListener("pointerleave", () => {
        clearTimeout(timer);
        card.querySelector("brio-scene")?.remove();
    });
}
