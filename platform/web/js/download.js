// Fetching, with progress and with messages that name the address.

const FROM_DISK = "a page that is opened from a file cannot fetch another; " +
    "put this folder on a server, or pack the scene as one .html";

/** Many servers answer any unknown address with their front page. @param {Uint8Array} bytes */
const isWebPage = (bytes) => /^\s*<(!doctype )?html/i.test(new TextDecoder().decode(bytes.subarray(0, 256)));

/**
 * @param {string | URL} address
 * @param {RequestInit} [options]
 * @param {(fraction: number) => void} [onProgress] not called if the server does not tell the size
 */
export async function download(address, options, onProgress) {
    const response = await fetch(address, options).catch((cause) => {
        const fromDisk = new URL(address, document.baseURI).protocol === "file:";
        throw new Error(`${address}: ${fromDisk ? FROM_DISK : "it could not be fetched"}`, { cause });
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
    const bytes = new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
    if (isWebPage(bytes)) throw new Error(`${address}: the server answered with a web page; is the address right?`);
    return bytes;
}
