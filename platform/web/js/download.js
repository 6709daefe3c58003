// Fetching, with progress and with messages that name the address.

/**
 * @param {string | URL} address
 * @param {RequestInit} [options]
 * @param {(fraction: number) => void} [onProgress] not called if the server does not tell the size
 */
export async function download(address, options, onProgress) {
    const response = await fetch(address, options).catch((cause) => {
        const fromDisk = new URL(address, document.baseURI).protocol === "file:";
        const why = fromDisk ? "a page that is opened from a file cannot fetch another" : "it could not be fetched";
        throw new Error(`${address}: ${why}`, { cause });
    });
    if (!response.ok || !response.body) throw new Error(`${address}: the server answered ${response.status}`);
    const total = Number(response.headers.get("content-length"));
    let loaded = 0;
    const counter = new TransformStream({
        transform(chunk, next) {
            loaded += chunk.length;
            // The length is that of the compressed body, if the server compresses.
            if (total > 0) onProgress?.(Math.min(loaded / total, 1));
            next.enqueue(chunk);
        },
    });
    return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}
