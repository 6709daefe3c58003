// An APK, as Android's tools read it, and its page on an emulated phone with a stand-in for the app.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { advance, brio, command, newProfile, run, scratch, until, visit, write } from "./support.mjs";

const TITLE = `@Zoë's <b>"100%"</b> &  \\n {{id}} 🦇`;
const KEY = join(scratch, "brio/android.keystore");

write("game/main.lua", `store.open "night-run"
    store.set("visits", store.get("visits", 0) + 1)
    local escapes, last = 0
    runs.define{ read = function() return {} end, start = function() end, step = function(run) run:finish(7) end }
    runs.begin{ on_finish = function(run) last = run:save("Ada") end }
    function runs.on_import(row, problem) tell_host("import", problem or row.score) end
    local wish
    rect{ scripts = { { update = function()
      if input.pressed "escape" then escapes = escapes + 1 end
      if wish == "quit" then quit() elseif wish then runs[wish](last.id) end
      wish = nil
    end } } }
    function want(what) wish = what end
    function state() return store.get("visits"), escapes end`);
brio("pack", "game", "-o", "one.apk", "--title", TITLE, "--version", "v1.2.3-beta");

const text = (...words) => String(run(...words));
const manifest = (apk) => text("aapt", "dump", "xmltree", apk, "AndroidManifest.xml");
const signer = (apk) => /SHA-256 digest: (\w+)/.exec(text("apksigner", "verify", "--print-certs", apk))[1];
const attempt = (words, env) => spawnSync(command, ["pack", ...words],
    { cwd: scratch, encoding: "utf8", env: { ...process.env, XDG_DATA_HOME: scratch, ...env } });

test("it is aligned, has sound code, keeps its title as text, and asks for no permission", () => {
    const badging = text("aapt", "dump", "badging", "one.apk");
    assert.match(badging, /^package: name='brio.night_run' versionCode='1002003' versionName='v1.2.3-beta'/);
    assert.equal(/^application-label:'(.*)'$/m.exec(badging)[1].replace(/\\(.)/g, "$1"), TITLE);
    assert.match(badging, /^launchable-activity: name='brio.GameActivity'/m);
    assert.match(manifest("one.apk"), /screenOrientation.*0xb$/m); // SCREEN_ORIENTATION_USER_LANDSCAPE
    assert.doesNotMatch(badging, /permission/);
    run("zipalign", "-c", "4", "one.apk");
    assert.match(text("unzip", "-v", "one.apk"), /Stored .* resources.arsc/);
    assert.match(text("dexdump", "one.apk"), /Class descriptor +: 'Lbrio\/GameActivity;'/); // once verified
});

test("an update has the same key, which only its owner can read, and a server brings the network", () => {
    const key = readFileSync(KEY);
    mkdirSync(join(scratch, "temporary"));
    const { status } = attempt(["game", "-o", "two.apk", "--version", "1.10", "--id", "org.example.run",
        "--orientation", "any", "--server", "https://example.org:8443/run"], { TMPDIR: join(scratch, "temporary") });
    assert.equal(status, 0);
    assert.deepEqual([readFileSync(KEY), statSync(KEY).mode & 0o777], [key, 0o600]);
    assert.equal(signer("two.apk"), signer("one.apk"));
    assert.deepEqual(readdirSync(join(scratch, "temporary")), []);
    const badging = text("aapt", "dump", "badging", "two.apk");
    assert.match(badging, /^package: name='org.example.run' versionCode='1010000'/);
    assert.deepEqual(badging.match(/^uses-permission.*/gm), ["uses-permission: name='android.permission.INTERNET'"]);
    assert.match(manifest("two.apk"), /screenOrientation.*0x2$/m); // SCREEN_ORIENTATION_USER
    assert.match(manifest("two.apk"), /host.*="example.org".*\n.*="\/run\/"/);
});

test("a missing tool, key or runtime and a bad id or version are named, and the old output stays", () => {
    write("old.apk", "old");
    mkdirSync(join(scratch, "tools"));
    const aapt = process.env.PATH.split(delimiter).map((folder) => join(folder, "aapt")).find(existsSync);
    symlinkSync(aapt, join(scratch, "tools/aapt"));
    write("wrong/main.lua", "");
    write("wrong/brio.json", '{ "brio": 1, "orientation": "wide" }');
    for (const [words, env, message] of [
        [["game"], { PATH: join(scratch, "tools") }, /needs zipalign.*apt install .*zipalign/],
        [["game", "--key", "lost.keystore"], {}, /cannot read lost.keystore/],
        [["game", "--runtimes", "tools"], {}, /android runtime is missing.*dev runtimes/],
        [["game", "--id", "org.2fast"], {}, /--id.*starts with a letter/],
        [["game", "--version", "1.2000"], {}, /"1.2000".*below 1000/],
        [["wrong"], {}, /brio.json: "orientation" is "wide"; it must be landscape/],
    ]) {
        const { status, stderr } = attempt([...words, "-o", "old.apk"], env);
        assert.notEqual(status, 0);
        assert.match(stderr, message);
        assert.equal(readFileSync(join(scratch, "old.apk"), "utf8"), "old");
    }
});

// As in a WebView, there is no localStorage and no navigator.share, and Java's null is undefined.
function standIn({ records, link }) {
    Object.defineProperty(window, "localStorage", { value: null });
    delete Navigator.prototype.share;
    window.app = { records, link, asked: [] };
    const note = (name) => (...values) => void window.app.asked.push([name, ...values]);
    window.brioAndroid = {
        read: (name) => records[name],
        write: (name, value) => (value === null ? delete records[name] : Boolean((records[name] = value) || true)),
        names: () => JSON.stringify(Object.keys(records)),
        takeLink: () => [window.app.link, (window.app.link = undefined)][0],
        share: note("share"), saveFile: note("saveFile"), quit: note("quit"),
    };
}

async function launch(t, app) {
    run("unzip", "-o", "one.apk", "assets/index.html");
    const profile = await newProfile(t, { viewport: { width: 400, height: 225 }, hasTouch: true, isMobile: true });
    await profile.addInitScript(standIn, app);
    const page = await visit(profile, pathToFileURL(join(scratch, "assets/index.html")).href);
    await advance(page, 3);
    return page;
}

async function want(page, what) {
    await page.evaluate((wish) => window.scene.call("want", wish), what);
    await advance(page, 2);
}

test("the page saves, shares, exports, goes back, quits and takes links through the app", async (t) => {
    const first = await launch(t, { records: {} });
    await want(first, "share");
    await first.getByRole("button", { name: "Share" }).tap();
    await until(first, "!scene.shadowRoot.querySelector('dialog[open]')");
    await want(first, "export");
    await want(first, "share");
    // The first closes the dialog, the second is the game's, and the third leaves.
    assert.deepEqual(await first.evaluate("[onAndroidBack(), onAndroidBack(), onAndroidBack()]"), [true, true, false]);
    await advance(first, 2);
    assert.deepEqual(await first.evaluate("scene.call('state')"), [1, 1]);
    await want(first, "quit");
    const { records, asked: [share, file, quit] } = await first.evaluate("app");
    assert.deepEqual([share[0], file[0], JSON.parse(file[2]).score, quit], ["share", "saveFile", 7, ["quit"]]);

    const second = await launch(t, { records, link: `Beat this: https://example.org/${share[1]}. Good luck!` });
    const imports = (count) => until(second, `advance(1).then(() => heard.filter((h) => h.name).length === ${count})`);
    await imports(1);
    await second.evaluate("app.link = '#run=AAAA'; onAndroidLink()");
    await imports(2);
    const [good, bad] = await second.evaluate("heard.filter((h) => h.name).map((h) => h.value)");
    assert.deepEqual([good, typeof bad, await second.evaluate("scene.call('state')")], [7, "string", [2, 0]]);
});
