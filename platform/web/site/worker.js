// Keeps one release of the site for use offline. Its version makes the browser see each new release as a new worker.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Other games may share the host, and with it the names of caches.
const PREFIX = `brio ${scope} `, VERSION = "{{version}}", CACHE = PREFIX + VERSION;
const FILES = ["index.html", "brio.wasm", "scene.brio", "manifest.webmanifest", "icon-192.png", "icon-512.png",
    "NOTICES.txt"];

/** @param {string} name */
async function fetchFile(name) {
    // A host's cache may still have the last release at the plain address, and that would be kept for good.
    const address = worker.registration.active ? `${name}?${VERSION}` : name;
    const response = await fetch(address, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${name}: the server answered ${response.status}`);
    // Some hosts redirect index.html to its folder, and a browser shows no page from a redirected response.
    const headers = { "content-type": response.headers.get("content-type") ?? "" };
    return new Response(await response.blob(), { headers });
}

async function keepRelease() {
    const responses = await Promise.all(FILES.map(fetchFile)), cache = await caches.open(CACHE);
    await Promise.all(FILES.map((name, i) => cache.put(name, responses[i])));
}

async function dropOtherReleases() {
    const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
    await Promise.all(others.map((name) => caches.delete(name)));
    await worker.clients.claim();
}

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
    const { url, method } = event.request;
    const name = url.slice(scope.length).replace(/[?#].*/, "") || "index.html";
    if (method !== "GET" || !url.startsWith(scope) || !FILES.includes(name)) return;
    event.respondWith(caches.match(name, { cacheName: CACHE }).then((kept) => kept ?? fetch(event.request)));
});
