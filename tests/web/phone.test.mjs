// On a phone: text entry, runs as links, and the runner by touch alone.
import assert from "node:assert/strict";
import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { advance, brio, embed, loaded, lua, newProfile, root, scratch, screenshot, server, until, visit, write }
    from "./support.mjs";

const UPRIGHT = { width: 390, height: 844 }, SIDEWAYS = { width: 844, height: 390 };
const phone = (viewport) =>
    ({ viewport, hasTouch: true, isMobile: true, permissions: ["clipboard-read", "clipboard-write"] });
const call = (page, ...words) => page.evaluate((given) => window.scene.call(...given), words);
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

// The runner, with a few functions after its own main.lua that say what is on the screen.
cpSync(join(root, "examples/runner"), join(scratch, "vesper"), { recursive: true });
appendFileSync(join(scratch, "vesper/main.lua"), `
    local stage, make_button, shown, on_stage = require "view.stage", ui.button, nil, nil
    local show = stage.show
    function stage.show(...) on_stage = show(...) return on_stage end
    function ui.button(screen, ...) shown = screen return make_button(screen, ...) end
    ui.redraw "menu"
    -- Where it can be pressed, in fractions of the view.
    local function place(node)
      local view, x, y, top = scene.view, 0, 0, node
      while top.pin == "none" do
        x, y, top = (x + top.x) * top.parent.scale, (y + top.y) * top.parent.scale, top.parent
      end
      x = x + view[3] * (top.pin:find "left" and 0 or top.pin:find "right" and 1 or 0.5)
      y = y + view[4] * (top.pin:find "bottom" and 1 or 0.5)
      local function reach(dx, dy)
        local far = 0
        while node:contains(camera:unproject(view[1] + x + far * dx, view[2] + y + far * dy)) do far = far + 0.25 end
        return far - 0.25
      end
      return (x - reach(-1, 0)) / view[3], (y - reach(0, -1)) / view[4], (x + reach(1, 0)) / view[3],
             (y + reach(0, 1)) / view[4]
    end
    function button(i)
      local it = shown.buttons[i]
      if it then return it.label.text, place(it.plate) end
    end
    function pad(name) return name, place(controls.zones[name]) end
    function screen() return not ui.busy() and shown.root.name end
    function progress() return on_stage.run.ticks, on_stage.run.seed, on_stage.rival and on_stage.rival.ticks end
    function best(board) local row = store.scores(board)[1] return row.name, row.score end`);
brio("pack", "vesper", "-o", "vesper.html", "--set", "course=7");

/** A player with one finger. */
async function playerOf(page, way) {
    const { width, height } = page.viewportSize(), session = await page.context().newCDPSession(page);
    const touch = (...touchPoints) =>
        session.send("Input.dispatchTouchEvent", { type: touchPoints.length ? "touchStart" : "touchEnd", touchPoints });
    function middleOf([words, left, top, right, bottom]) {
        assert.ok((right - left) * width >= 44 && (bottom - top) * height >= 44, `"${words}" is too small`);
        assert.ok(left > 0 && top > 0 && right < 1.001 && bottom < 1.001, `"${words}" is cut off`);
        return { x: ((left + right) / 2) * width, y: ((top + bottom) / 2) * height };
    }
    async function runTo(tick) {
        for (let now; (now = (await call(page, "progress"))[0]) < tick; )
            await advance(page, 1, tick - now > 36 ? 200 : 25);
    }
    return {
        /** Waits for a screen, and measures all its buttons on the way to one. */
        async press(name, words) {
            await until(page, `advance(1, 200).then(() => scene.call("screen")[0] === "${name}")`);
            await advance(page, 4, 200);
            await screenshot(page, `phone-${way}-${name}`);
            const places = new Map();
            for (let i = 1, button; (button = await call(page, "button", i)).length > 0; i++)
                places.set(button[0], middleOf(button));
            await touch(places.get(words));
            await advance(page, 2);
            await touch();
            await advance(page, 2, 200);
        },
        async hold(pad, from, to) {
            await runTo(from);
            await touch(pad ? middleOf(await call(page, "pad", pad)) : { x: width / 2, y: height / 2 });
            await runTo(to);
            await screenshot(page, `phone-${way}-play`);
            await touch();
        },
    };
}

for (const [way, viewport, friends] of [["upright", UPRIGHT, SIDEWAYS], ["sideways", SIDEWAYS, UPRIGHT]]) {
    test(`the runner is played ${way} by touch, named and shared, and a friend races the link`, async (t) => {
        const page = await visit(await newProfile(t, phone(viewport)), "vesper.html?visitor=42");
        const player = await playerOf(page, way), name = "Zoë <b>";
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
        const rival = await playerOf(friend, way === "upright" ? "sideways" : "upright");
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
