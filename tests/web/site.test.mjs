// The gallery's site, as `./dev site` builds it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { command, loaded, newProfile, root, run, runtime, screenshot, until, visit } from "./support.mjs";

run("node", join(root, "docs/site/build.mjs"), command, runtime, "site");
const DESKTOP = { viewport: { width: 1440, height: 900 } };

test("the index leads to a page for each scene of the gallery, and each loads", async (t) => {
    const page = await visit(await newProfile(t, DESKTOP), "site/index.html");
    const links = await page.$$eval(".cards a", (cards) => cards.map(({ href }) => href));
    const [scenes] = readFileSync(join(root, "docs/gallery.md"), "utf8").split("## Programs in C");
    assert.equal(links.length, scenes.split("](../examples/").length - 1);
    await screenshot(page, "site-index");
    for (const link of links) {
        await page.goto(link);
        await loaded(page);
        assert.equal(await page.evaluate("scene.error?.message"), undefined, link);
    }
});

test("an edit runs at the same time, a mistake shows at its line, and Reset undoes both", async (t) => {
    const page = await visit(await newProfile(t, DESKTOP), "site/fountain.html");
    const source = readFileSync(join(root, "examples/fountain.lua"), "utf8");
    assert.equal(await page.inputValue("#text"), source);
    await page.evaluate("scene.pause(); scene.seek(1.5)");
    await screenshot(page, "site-scene");

    await page.fill("#text", "scene{ size = {64, 36}, duration = 3, background = 'lime' }");
    await until(page, "scene.ready && scene.sceneWidth === 64");
    assert.deepEqual(await page.evaluate("[scene.currentTime, ...scene.snapshot().data.slice(0, 3)]"),
        [1.5, 0, 255, 0]);

    await page.fill("#text", "rect{}\nerror('<b>no</b>')");
    await until(page, "scene.error");
    assert.match(await page.textContent("#problem"), /fountain\.lua:2: <b>no<\/b>/);
    assert.equal(await page.textContent(".fault"), "error('<b>no</b>')");

    await page.evaluate("document.getElementById('reset').click()");
    await until(page, "scene.ready && scene.sceneWidth === 640");
    assert.equal(await page.inputValue("#text"), source);
    assert.equal(await page.textContent("#problem"), "");
});
