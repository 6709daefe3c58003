// <brio-scene> in somebody's page: its members, its events, its size and its life.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { advance, brio, embed, html, loaded, lua, nativePixels, newProfile, pixelsOf, root, run, scratch, screenshot,
    server, until, visit, write } from "./support.mjs";

const CLIP = lua(`scene{ size = {200, 100}, duration = 1, background = params.paper or "navy" }
    circle{ x = keys{ {0, 20}, {1, 180} }, y = 50, radius = 15, color = "gold" }
    after(0.5, function() tell_host("half", { at = now(), words = { "<b>", "é" } }) end)
    function sum(a, b) return a + b, "done" end`);
const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-6, `${actual} is not ${expected}`);

test("it waits, plays, tells its host, ends and starts again as a video does", async (t) => {
    const page = await embed(t, `<brio-scene src="${CLIP}"></brio-scene>`);
    await advance(page, 5);
    assert.deepEqual(await page.evaluate("[scene.paused, scene.currentTime, scene.duration, framesWanted()]"),
        [true, 0, 1, 0]);
    await page.evaluate("scene.play()");
    await advance(page, 11);
    near(await page.evaluate("scene.currentTime"), 0.2);
    await advance(page, 60);
    assert.deepEqual(await page.evaluate("[scene.ended, scene.currentTime, framesWanted()]"), [true, 1, 0]);
    assert.deepEqual(await page.evaluate("heard"),
        ["ready", "play", { name: "half", value: { at: 0.5, words: ["<b>", "é"] } }, "pause", "ended"]);
    assert.deepEqual(await page.evaluate("scene.call('sum', 2, 3)"), [5, "done"]);
    await page.evaluate("scene.loop = true, scene.play()");
    await advance(page, 61);
    assert.deepEqual(await page.evaluate("[scene.paused, scene.currentTime < 0.25]"), [false, true]);
});

test("seeks in any order, new params and new files give the native picture", async (t) => {
    const page = await embed(t, `<brio-scene src="${CLIP}#t=0.3" renderer="cpu" controls></brio-scene>`);
    assert.deepEqual(await pixelsOf(page, "shown()"), nativePixels(CLIP, 0.3));
    for (const time of [0.9, 0.1, 0.6])
        assert.deepEqual(await pixelsOf(page, `(scene.seek(${time}), shown())`), nativePixels(CLIP, time));
    await page.evaluate("scene.params = { paper: 'teal' }");
    await loaded(page);
    assert.deepEqual(await pixelsOf(page, "shown()"), nativePixels(CLIP, 0.6, "--set", "paper=teal"));
    const edited = readFileSync(join(scratch, CLIP), "utf8").replace("gold", "red");
    await page.evaluate((text) => (window.scene.files = { "main.lua": text }), edited);
    await loaded(page);
    assert.deepEqual(await pixelsOf(page, "shown()"), nativePixels(lua(edited), 0.6, "--set", "paper=teal"));
    await page.evaluate("scene.width = 400");
    await page.getByLabel("Time").fill("0.25", { force: true });
    near(await page.evaluate("scene.currentTime"), 0.25);
    await screenshot(page, "controls");
});

test("it has the scene's size unless it is given one, and a pixel for each of the display's", async (t) => {
    const page = await embed(t, `<brio-scene src="${CLIP}" renderer="cpu"></brio-scene>`, { deviceScaleFactor: 2 });
    const cases = [["", 200, 100], ["width: 300px", 300, 150], ["height: 40px", 80, 40],
        ["width: 90px; height: 120px", 90, 120]];
    for (const [style, width, height] of cases) {
        await page.evaluate(`scene.style = "${style}", settle().then(advance)`);
        assert.deepEqual(await page.evaluate("[scene.offsetWidth, scene.offsetHeight]"), [width, height]);
        assert.deepEqual(await pixelsOf(page, "shown()"),
            nativePixels(CLIP, 0, "--size", `${width}x${height}`, "--scale", "2"));
    }
});

test("it rests while it is scrolled away or the tab is hidden, and goes on from there", async (t) => {
    const page = await embed(t, `<brio-scene src="${CLIP}" autoplay></brio-scene><div style="height: 300vh"></div>`);
    const hide = (hidden) => `Object.defineProperty(document, "hidden", { value: ${hidden}, configurable: true }),
        document.dispatchEvent(new Event("visibilitychange"))`;
    await advance(page, 6);
    let time = 0.1;
    for (const [leave, back] of [["scrollTo(0, 600)", "scrollTo(0, 0)"], [hide(true), hide(false)],
        ["scene.hidden = true", "scene.hidden = false"]]) {
        await page.evaluate(leave);
        await until(page, "framesWanted() === 0");
        await advance(page, 100);
        await page.evaluate(back);
        await until(page, "framesWanted() === 1");
        await advance(page, 6);
        near(await page.evaluate("scene.currentTime"), (time += 0.1));
    }
});

test("a lazy element fetches nothing until it comes into view", async (t) => {
    const page = await (await newProfile(t)).newPage();
    const address = html(`<div style="height: 300vh"></div><brio-scene src="${CLIP}" loading="lazy"></brio-scene>`);
    await page.goto(`${server.address}/${address}`);
    await page.evaluate("settle()");
    assert.equal(await page.evaluate("performance.getEntriesByType('resource').length"), 1); // the module
    await page.evaluate("scene.scrollIntoView()");
    await until(page, "scene.ready");
});

test("for someone who prefers reduced motion, autoplay waits for a press", async (t) => {
    const page = await embed(t, `<brio-scene src="${CLIP}" autoplay></brio-scene>`, { reducedMotion: "reduce" });
    await advance(page, 5);
    assert.deepEqual(await page.evaluate("[scene.paused, scene.currentTime]"), [true, 0]);
    await page.mouse.click(100, 50);
    await advance(page, 6);
    near(await page.evaluate("scene.currentTime"), 0.1);
});

test("a game offers its start, and has no end even if it opens without reading input", async (t) => {
    const game = lua(`after(5, function() if input.held "space" then quit() end end)`);
    const page = await embed(t, `<brio-scene src="${game}"></brio-scene>`);
    assert.ok(await page.getByLabel("Play").isVisible());
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    assert.deepEqual(await page.evaluate("[scene.paused, scene.duration]"), [false, Infinity]);
});

test("elements share one runtime, fail alone, survive a move, and are freed when removed", async (t) => {
    const profile = await newProfile(t);
    await profile.addInitScript(() => {
        const { instantiate } = WebAssembly;
        window.memories = [];
        WebAssembly.instantiate = (...given) => instantiate(...given).then((instance) => {
            window.memories.push(instance.exports.memory);
            return instance;
        });
    });
    const heavy = lua("scene{ size = {20, 20} } hoard = ('x'):rep(8 << 20)");
    server.requests.length = 0;
    const page = await visit(profile, html(`<brio-scene id="a" src="${CLIP}" autoplay></brio-scene>
        <brio-scene id="b" src="${CLIP}"></brio-scene><brio-scene src="${lua("error 'no'")}"></brio-scene>`));
    await advance(page, 6);
    await page.evaluate("document.body.append(a), settle()");
    await advance(page, 5);
    near(await page.evaluate("a.currentTime"), 0.2);
    assert.equal(await page.evaluate("b.currentTime"), 0);
    const sizes = await page.evaluate(async (src) => {
        const seen = [];
        for (let i = 0; i < 8; i++) {
            const element = Object.assign(document.createElement("brio-scene"), { src });
            await document.body.appendChild(element).play();
            element.remove();
            seen.push(window.memories[0].buffer.byteLength);
        }
        return seen;
    }, heavy);
    assert.ok(sizes[7] - sizes[1] < 8 << 20, `the memory grew: ${sizes}`);
    assert.equal(await page.evaluate("memories.length"), 1);
    assert.equal(server.requests.filter((path) => path.endsWith(".wasm")).length, 1);
    await page.evaluate("window.kept = a, document.body.replaceChildren(), settle()");
    assert.equal(await page.evaluate("framesWanted()"), 0);
    await page.evaluate("document.body.appendChild(kept).play()");
    near(await page.evaluate("kept.currentTime"), 0.2);
});

test("an error shows as text, with its file and line, and a seek back gets past it", async (t) => {
    const late = lua("scene{ size = {400, 100} }\nafter(0.1, function()\n  error '<img src=x>'\nend)");
    const page = await embed(t, `<brio-scene src="${late}" autoplay></brio-scene>`);
    await advance(page, 10);
    assert.deepEqual(await page.evaluate("[scene.error.file, scene.error.line, framesWanted(), heard.at(-1)]"),
        ["main.lua", 3, 0, "error"]);
    assert.match(await page.getByRole("alert").textContent(), /^main\.lua:3: <img src=x>/);
    await screenshot(page, "error");
    assert.equal(await page.evaluate("scene.seek(0), scene.error"), null);
});

test("a Lottie file is a scene, plain, gzipped or zipped", async (t) => {
    for (const name of ["xloop.json", "slot.tgs", "version2.lottie"]) {
        write(name, readFileSync(new URL(`../fuzz/inputs/lottie/${name}`, import.meta.url)));
        const page = await embed(t, `<brio-scene src="${name}#t=1" renderer="cpu"></brio-scene>`);
        assert.deepEqual(await page.evaluate("[scene.error, scene.duration]"), [null, 2]);
    }
});

test("what cannot be loaded is named, and the next src plays", async (t) => {
    write("game/main.lua", readFileSync(join(scratch, CLIP)));
    run("zip", "-qr", "folder.brio", "game");
    run("zip", "-qr", "-fz", "wide.brio", "game");
    run("zip", "-qj0", "stored.brio", "game/main.lua");
    const stored = readFileSync(join(scratch, "stored.brio"));
    write("damaged.brio", Buffer.from(stored).fill("!", 100, 101));
    write("short.brio", stored.subarray(0, 200));
    const page = await embed(t, `<brio-scene src="${CLIP}"></brio-scene>`);
    const attempt = (change) => page.evaluate(`${change}, scene.play().then(() => "plays", (error) => error.message)`);
    assert.equal(await attempt("scene.src = 'none.brio'"), "none.brio: the server answered 404");
    assert.equal(await attempt("scene.src = 'damaged.brio'"), "damaged.brio: main.lua is damaged");
    assert.match(await attempt("scene.src = 'short.brio'"), /^short\.brio: .* cut short/);
    assert.match(await attempt(`scene.src = '${lua("\n\nrect{ x = }")}'`), /^main\.lua:3: /);
    assert.match(await attempt(`scene.src = '${html("")}'`), /\.html: the server answered with a web page/);
    assert.match(await attempt(`scene.src = '${lua('sprite{ "a.png" }')}'`), /a\.png: .* not packed .* --include/);
    brio("pack", "game", "-o", "site.zip");
    assert.match(await attempt("scene.src = 'site.zip'"), /^site\.zip: it is a packed site/);
    for (const name of ["folder", "wide", "stored"]) assert.equal(await attempt(`scene.src = '${name}.brio'`), "plays");
    assert.match(await attempt("scene.setAttribute('params', '{a:1}')"), /must be a JSON object/);
});

test("npm packs it, and a TypeScript program compiles against the package", () => {
    const [{ filename, files }] = JSON.parse(run("npm", "pack", "--json", "--offline", "./element"));
    assert.ok(files.some(({ path }) => path === "brio.wasm"));
    write("user/node_modules/brio-scene/.keep", "");
    run("tar", "xf", filename, "--strip-components=1", "-C", "user/node_modules/brio-scene");
    write("user/main.ts", `import "brio-scene";
        const scene = document.querySelector("brio-scene")!;
        scene.addEventListener("error", ({ detail }) => scene.seek(detail.line ?? 0));
        // @ts-expect-error
        scene.seek("1");`);
    run(join(root, "node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "preserve", "user/main.ts");
});
