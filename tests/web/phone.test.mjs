// On a phone: text entry, runs as links, and the runner by touch alone.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { SIDEWAYS, UPRIGHT, call, phone, playerOf } from "./runner.mjs";
import { advance, brio, embed, loaded, lua, newProfile, scratch, screenshot, server, until, visit, write }
    from "./support.mjs";

const notice = (page) => page.locator(".notice");

const ASKER = `rect{ scripts = { { update = function()
      if input.pressed("touch", "mouse_left") then input.begin_text{ text = "é", max_length = 4 } end
      if input.pressed "a" then error "a key got through" end
      if select(2, input.text()) == "entered" then print((input.text())) input.end_text() end
    end } } }
    function line() return input.text() end`;

test("a tap opens a field, whose composition, pasting and deleting are input that replays natively", async (t) => {
    const file = lua(ASKER), page = await embed(t, `<brio-scene src="${file}" autoplay>`, phone(UPRIGHT));
    const session = await page.context().newCDPSession(page), field = page.getByLabel("Text");
    const line = () => advance(page, 2).then(() => call(page, "line"));
    await advance(page, 2);
    // The scene asks while the finger is down, and the field must take the focus within the click that follows.
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 200, y: 150 }] });
    await advance(page, 2);
    await field.evaluate((input) => input.addEventListener("focus", () => (window.focused = true)));
    await page.evaluate(() => addEventListener("click", () => (window.focusedInClick = window.focused)));
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await until(page, "window.focusedInClick");
    assert.ok((await field.boundingBox()).height >= 44);

    await session.send("Input.imeSetComposition", { text: "nekon", selectionStart: 5, selectionEnd: 5 });
    assert.deepEqual(await line(), ["ének", "typing"]);
    await session.send("Input.insertText", { text: "猫" });
    await page.keyboard.press("a");
    assert.deepEqual(await line(), ["é猫a", "typing"]);
    await page.keyboard.press("Backspace");
    await page.evaluate(() => navigator.clipboard.writeText("\u202e🦇<b>"));
    await page.keyboard.press("Control+v");
    assert.deepEqual([await line(), await field.inputValue()], [["é猫🦇<", "typing"], "é猫🦇<"]);
    const typedAt = await page.evaluate("scene.currentTime");
    await page.getByRole("button", { name: "OK" }).tap();
    assert.deepEqual([await line(), await field.isVisible()], [[""], false]);

    write("typed.replay", await page.evaluate("scene.recording()"));
    write("shown.lua", `${ASKER} local t = text{ "" } t:add_script{ update = function() t.text = input.text() end }`);
    assert.match(String(brio("inspect", "shown.lua", "--replay", "typed.replay", "--at", `${typedAt}`)), /"é猫🦇<"/);
    await page.evaluate(`scene.seek(${typedAt})`);
    assert.deepEqual([await call(page, "line"), await field.isVisible()], [["é猫🦇<", "typing"], false]);
});

test("with a keyboard the field is unseen, and Esc cancels it", async (t) => {
    const page = await embed(t, `<brio-scene src="${lua(ASKER)}" autoplay>`);
    await advance(page, 2);
    await page.mouse.click(100, 100);
    await advance(page, 2);
    assert.equal(await page.locator(".entry").evaluate((bar) => getComputedStyle(bar).opacity), "0");
    for (const key of ["a", "ArrowLeft", "b", "Escape"]) await page.keyboard.press(key);
    await advance(page, 2);
    assert.deepEqual(await call(page, "line"), ["éab", "cancelled"]);
});

/** A run that lasts `ticks`, each of which is slow to verify. */
const slowGame = (name, ticks) => `store.open "${name}"
    runs.define{ read = function() return {} end, start = function() end, step = function(run)
      if run.mode == "verify" then for _ = 1, 200000 do end end
      if run.ticks == ${ticks} then run:finish(7) end
    end }
    function play() runs.begin{ on_finish = function(run) runs.share(run:save().id) end } end`;

test("a link is verified while the page goes on, and a bad one gets its reason", async (t) => {
    for (const name of ["slow", "other"]) brio("pack", write(`${name}.lua`, slowGame(name, 200)), "-o", `${name}.html`);
    const profile = await newProfile(t), page = await visit(profile, pathToFileURL(join(scratch, "slow.html")).href);
    await page.evaluate(() => (navigator.share = async (data) => void (window.shared = data)));
    await call(page, "play");
    await advance(page, 12, 200);
    const link = await page.getByLabel("The link").inputValue();
    assert.match(link, /^#run=[\w-]+$/, "the path of a file stays out of it");
    await page.getByRole("button", { name: "Share" }).click();
    assert.deepEqual(await page.evaluate("shared"), { text: link });
    const turns = await page.evaluate(async (text) => {
        let count = 0;
        const timer = setInterval(() => count++);
        await window.scene.importRun(text);
        clearInterval(timer);
        return count;
    }, link);
    assert.ok(turns >= 3, `the page had ${turns} turns`);

    for (const [address, words] of [[`slow.html${link}`, "player really scored 7"],
        [`slow.html${link.slice(0, -9)}`, "damaged or cut short"], [`slow.html${link}${"A".repeat(70000)}`, "too long"],
        [`other.html${link}`, "a run of another game"]]) {
        await page.goto(`${server.address}/${address}`);
        await notice(page).getByText(words).waitFor();
        await until(page, "location.hash === ''");
    }
});

brio("pack", "vesper", "-o", "vesper.html", "--set", "course=7");

for (const [way, viewport, friends] of [["upright", UPRIGHT, SIDEWAYS], ["sideways", SIDEWAYS, UPRIGHT]]) {
    test(`the runner is played ${way} by touch, named and shared, and a friend races the link`, async (t) => {
        const page = await visit(await newProfile(t, phone(viewport)), "vesper.html?visitor=42");
        const player = await playerOf(page, `phone-${way}`), name = "Zoë <b>";
        await player.press("menu", "Play");
        await player.press("how_to", "Run!");
        // Over the stakes and the tomb, and through the crates.
        for (const [pad, from, to] of [[null, 304, 343], [null, 495, 534], ["wolf", 657, 706]])
            await player.hold(pad, from, to);
        await player.press("game_over", "Share");
        const [, score] = await call(page, "best", "mine");
        assert.ok((await call(page, "progress"))[0] > 800);
        await page.keyboard.insertText(name);
        await player.press("name", "OK");
        await screenshot(page, `phone-${way}-share`);
        await page.getByRole("button", { name: "Copy" }).tap();
        await page.getByText("Copied.").waitFor();
        const link = await page.evaluate(() => navigator.clipboard.readText());
        assert.ok(link.startsWith(`${server.address}/vesper.html#run=`) && link.length < 300, link);
        await page.getByRole("button", { name: "Close" }).tap();
        await player.press("game_over", "High scores");
        await player.press("scores", "Back");

        const friend = await visit(await newProfile(t, phone(friends)), link);
        const rival = await playerOf(friend, way === "upright" ? "phone-sideways" : "phone-upright");
        await rival.press("challenge", "Race");
        assert.deepEqual(await call(friend, "best", "friends"), [name, score]);
        await rival.press("how_to", "Run!");
        const [ticks, seed, ghost] = await call(friend, "progress");
        assert.deepEqual([ticks > 0, seed, ghost], [true, 7, ticks]);
        await friend.reload();
        await loaded(friend);
        assert.deepEqual([await call(friend, "best", "friends"), friend.url()], [[name, score], link.split("#")[0]]);
    });
}
