// A phone, and the runner in the folder "vesper", for a test to play by touch.
import assert from "node:assert/strict";
import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { advance, root, scratch, screenshot, until } from "./support.mjs";

export const UPRIGHT = { width: 390, height: 844 }, SIDEWAYS = { width: 844, height: 390 };
export const phone = (viewport) =>
    ({ viewport, hasTouch: true, isMobile: true, permissions: ["clipboard-read", "clipboard-write"] });
export const call = (page, ...words) => page.evaluate((given) => window.scene.call(...given), words);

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
    function offers(name, words)
      for _, it in ipairs(not ui.busy() and shown.root.name == name and shown.buttons or {}) do
        if it.label.text == words then return true end
      end
    end
    function progress() return on_stage.run.ticks, on_stage.run.seed, on_stage.rival and on_stage.rival.ticks end
    function words(name) return find(name) and find(name).text end
    function best(board) local row = store.scores(board)[1] return row.name, row.score end`);

/** A player with one finger. `label` starts the names of their screenshots. */
export async function playerOf(page, label) {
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
            await until(page, `advance(1, 200).then(() => scene.call("offers", "${name}", "${words}")[0])`);
            await advance(page, 4, 200);
            await screenshot(page, `${label}-${name}`);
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
            await screenshot(page, `${label}-play`);
            await touch();
        },
    };
}
