// What `brio pack` converts or moves is read by the real runtime as the original is natively.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { brio, embed, nativePixels, pixelsOf, root, run, write } from "./support.mjs";

test("converted files, params and files from outside the folder give the native picture", async (t) => {
    write("game/main.lua", `scene{ size = {64, 48}, duration = 2, background = params.tint }
        sprite{ "../card.tif", x = 16, y = 16 }
        text{ "Av", font = "a.woff2", size = 20, x = 44, y = 24 }
        for i, name in ipairs{ "a.mp3", "a.flac" } do
          rect{ x = 32, y = 36 + 4 * i, height = 3, width = 400 * sound.loudness(name, 0.1) }
        end`);
    run("ffmpeg", "-f", "lavfi", "-i", "testsrc=s=24x24", "-frames:v", "1", "card.tif");
    run("ffmpeg", "-f", "lavfi", "-i", "sine=d=0.3", "game/a.mp3", "game/a.flac");
    run("cp", join(root, "examples/runner/vesper.otf"), "game/a.otf");
    run("woff2_compress", "game/a.otf");
    brio("pack", "game", "--set", "tint=teal", "-o", "game.brio");
    const page = await embed(t, '<brio-scene src="game.brio"></brio-scene>');
    assert.equal(await page.evaluate("scene.error?.message"), undefined);
    assert.ok((await pixelsOf(page, "scene.snapshot()")).equals(nativePixels("game", 0, "--set", "tint=teal")));
});

test("installed fonts, emoji and variable weights give the native picture", async (t) => {
    write("names/main.lua", `scene{ size = {320, 120}, duration = 2, background = "teal" }
        text{ "宮崎 駿 👍🏽 🇯🇵 ليلى", x = 160, y = 20, size = 23.4, weight = 700, italic = true }
        text{ "AV 12", font = "Inter", weight = 633, x = 60, y = 60 }
        text{ "abcdefgh", font = "colors.ttf", x = 160, y = 100, size = 21.7 }
        text{ "ab", font = "text.fnt", x = 260, y = 60, size = 20 }`);
    for (const name of ["font/colors.ttf", "font/text.fnt", "images/page.png"]) {
        run("cp", join(root, "tests/fuzz/inputs", name), "names");
    }
    brio("pack", "names", "-o", "names.brio");
    const page = await embed(t, '<brio-scene src="names.brio"></brio-scene>');
    assert.equal(await page.evaluate("scene.error?.message"), undefined);
    assert.ok((await pixelsOf(page, "scene.snapshot()")).equals(nativePixels("names", 0)));
});
