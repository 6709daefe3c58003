// Circles: two players and `brio serve`. One has its page, and the other a file, as in an app.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { SIDEWAYS, UPRIGHT, call, phone, playerOf } from "./runner.mjs";
import { advance, brio, command, loaded, newProfile, run, runtime, scratch, until, visit, write } from "./support.mjs";

/** It ends with the test. */
async function startServer(t, scene, ...options) {
    const words = ["serve", scene, "--database", `${scene}.db`, "--runtimes", join(runtime, ".."), ...options];
    const server = spawn(command, words, { cwd: scratch, stdio: ["ignore", "ignore", "pipe"] });
    const ended = once(server, "exit"), kill = () => (server.kill("SIGKILL"), ended);
    t.after(kill);
    let said = "";
    for await (const line of createInterface(server.stderr)) {
        const address = /http:\S+/.exec((said += `${line}\n`))?.[0];
        if (address) return { address, kill };
    }
    assert.fail(said);
}

/** All that a profile asks the network for. */
function requestsOf(profile) {
    const requests = [];
    profile.on("request", (request) => request.url().startsWith("http") && requests.push(request));
    return requests;
}

const whenScene = (page, expression) => until(page, `advance(1, 200).then(() => ${expression})`);
const says = (page, node, words) => whenScene(page, `scene.call("words", "${node}")[0]?.includes("${words}")`);

async function type(page, text) {
    await whenScene(page, "scene.shadowRoot.activeElement?.localName === 'input'");
    await page.keyboard.press("Control+a");
    await page.keyboard.insertText(text);
}

test("a player makes a circle and runs offline, and a friend joins from an app and races the ghost", async (t) => {
    const { address } = await startServer(t, "vesper", "--port=0", "--set=course=7");
    const profile = await newProfile(t, phone(UPRIGHT)), requests = requestsOf(profile);
    const page = await visit(profile, address), ada = await playerOf(page, "online-upright");
    await ada.press("menu", "Circles");
    await ada.press("circles", "New circle");
    assert.deepEqual(requests.filter((request) => request.url().includes("/api/")), []);
    await type(page, "Night owls <b>");
    await ada.press("name", "OK");
    await whenScene(page, "scene.call('words', 'typed')[0] === ''");
    await type(page, "Zoë");
    await ada.press("name", "OK");
    await ada.press("circle", "Invite");
    const link = await page.getByLabel("The link").inputValue(), key = link.split("#circle=")[1];
    assert.deepEqual([link, key.length], [`${address}#circle=${key}`, 32]);
    await page.getByRole("button", { name: "Close" }).tap();
    await ada.press("circle", "Back");
    await ada.press("circles", "Back");

    await profile.setOffline(true);
    await ada.press("menu", "Play");
    await ada.press("how_to", "Run!");
    await says(page, "standing", "To be sent later to Night owls <b>");
    const [, seed] = await call(page, "progress");
    const count = () => Number(run("sqlite3", "vesper.db", "SELECT count(*) FROM runs"));
    assert.equal(count(), 0);
    await profile.setOffline(false);
    await until(page, "!Object.keys(localStorage).some((name) => name.includes('unsent'))");
    assert.equal(count(), 1);

    brio("pack", "vesper", "-o", "app.html", "--server", address);
    const app = await visit(await newProfile(t, phone(SIDEWAYS)), pathToFileURL(join(scratch, "app.html")).href);
    const bob = await playerOf(app, "online-sideways");
    await bob.press("menu", "Circles");
    await bob.press("circles", "Paste a link");
    await app.getByLabel("The link").fill(`Join us: ${link}.`);
    await app.getByRole("button", { name: "Open" }).tap();
    await bob.press("invitation", "Join");
    await type(app, "ZOE\u0308");
    await bob.press("name", "OK");
    await says(app, "problem", "Another member has that name");
    await type(app, "Bob");
    await bob.press("name", "OK");
    await bob.press("circle", "Race");
    await bob.press("how_to", "Run!");
    const [ticks, course, ghost] = await call(app, "progress");
    assert.deepEqual([ticks > 0, course, ghost], [true, seed, ticks]);
    await bob.hold(null, ticks + 10, ticks + 20);
    await says(app, "standing", "Number ");
    run("sqlite3", "vesper.db", `INSERT INTO scores (circle, rules, member, score, date, seed, params)
        SELECT 1, rules, value % 2 + 1, value, date, seed, params FROM scores, generate_series(1, 6)`);
    await bob.press("game_over", "High scores");
    await bob.press("circle", "→");
    await whenScene(app, `scene.recording().includes('"page\\\\":2')`);
    await advance(app, 2);

    // The session plays again in the command, with no server, and holds no secret.
    const recording = await app.evaluate("scene.recording()"), time = await app.evaluate("scene.currentTime");
    const shown = String(brio("inspect", "vesper", "--replay", write("bob.replay", recording), "--at", `${time}`));
    assert.match(shown, /"text": "2 \/ 3"/);
    assert.doesNotMatch(shown, /"name": "waiting"/);
    assert.ok(!recording.includes(key));
    for (const request of requests) assert.ok(!`${request.url()} ${request.headers().referer}`.includes(key));

    // A member who follows the link lands on the board, and the address loses the key.
    await page.goto("about:blank");
    await page.goto(link);
    await loaded(page);
    await ada.press("circle", "Watch");
    assert.equal(page.url(), address);
});

const POSTER = `store.open "poster"
    runs.define{ read = function() return {} end, start = function() end,
      step = function(run) run:finish(run.seed) end }
    local last
    function heard() return last end
    function available() return (online.available()) end
    function unsent() return online.circles()[1].unsent end
    function enter() online.create("a", function(it) online.join(it.id, "b", function() last = "joined" end) end) end
    function post(seed) runs.begin{ seed = seed, on_finish = function(run)
      online.post(1, run:save().id, function(row, problem) last = problem or row.rank end) end } end`;

test("an unsent run outlasts the page and the server, and a lost answer adds it once", async (t) => {
    const first = await startServer(t, write("poster.lua", POSTER), "--port=0");
    const profile = await newProfile(t, { serviceWorkers: "block" }), page = await visit(profile, first.address);
    await call(page, "enter");
    await whenScene(page, "scene.call('heard')[0] === 'joined'");
    await page.route("**/runs?*", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await call(page, "post", 5);
    await whenScene(page, "/will be sent later/.test(scene.call('heard')[0])");
    await first.kill();
    await call(page, "post", 6);
    await whenScene(page, "scene.call('unsent')[0] === 2");
    await page.close();

    await startServer(t, "poster.lua", "--port", new URL(first.address).port);
    await whenScene(await visit(profile, first.address), "scene.call('unsent')[0] === 0");
    assert.equal(String(run("sqlite3", "poster.lua.db", "SELECT score FROM scores")), "5.0\n6.0\n");
});

test("a page without a server says so, and asks the network for nothing", async (t) => {
    brio("pack", write("poster.lua", POSTER), "-o", "plain.html");
    const profile = await newProfile(t), requests = requestsOf(profile);
    const page = await visit(profile, `${pathToFileURL(join(scratch, "plain.html")).href}#circle=${"0".repeat(32)}`);
    await page.getByText("has no online boards").waitFor();
    await call(page, "post", 5);
    await whenScene(page, "/no online boards/.test(scene.call('heard')[0])");
    assert.deepEqual([await call(page, "available"), requests], [[false], []]);
});
