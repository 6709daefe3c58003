// A headless Chromium, driven over a pipe, on a folder that is served to this machine alone.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";

const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

async function serve(folder) {
    const server = createServer((request, response) => {
        const name = readdirSync(folder).find((file) => request.url === `/${file}`);
        if (!name) return response.writeHead(404).end();
        response.writeHead(200, { "content-type": types[extname(name)] }).end(readFileSync(join(folder, name)));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    return server;
}

// Returns { address, send(method, params), close() } for one tab. The methods are the DevTools protocol's.
export async function openTab(folder) {
    const server = await serve(folder);
    const profile = mkdtempSync(join(tmpdir(), "brio-chromium-"));
    const flags = ["--headless", "--disable-gpu", "--disable-dev-shm-usage", "--no-first-run", "--no-proxy-server",
        "--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", `--user-data-dir=${profile}`];
    if (process.getuid() === 0) flags.push("--no-sandbox"); // it does not start as root otherwise
    const browser = spawn("chromium", [...flags, "about:blank"], {
        stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
        env: { ...process.env, DBUS_SESSION_BUS_ADDRESS: "disabled:" },
    });
    const ended = once(browser, "exit");

    const waiting = new Map();
    let unread = "", count = 0;
    browser.stdio[4].setEncoding("utf8").on("data", (more) => {
        const messages = (unread + more).split("\0");
        unread = messages.pop();
        for (const message of messages.map((text) => JSON.parse(text))) waiting.get(message.id)?.(message);
    });
    async function call(method, params, sessionId) {
        const answered = new Promise((resolve) => waiting.set(++count, resolve));
        browser.stdio[3].write(JSON.stringify({ id: count, method, params, sessionId }) + "\0");
        const answer = await Promise.race([answered, ended.then(() => ({ error: { message: "Chromium has ended" } }))]);
        if (answer.error) throw new Error(`${method}: ${answer.error.message}`);
        return answer.result;
    }

    const { targetId } = await call("Target.createTarget", { url: "about:blank" });
    const { sessionId } = await call("Target.attachToTarget", { targetId, flatten: true });
    return {
        address: `http://127.0.0.1:${server.address().port}`,
        send: (method, params) => call(method, params, sessionId),
        async close() {
            browser.kill();
            await ended;
            server.close();
            rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
        },
    };
}
