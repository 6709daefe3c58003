// Adds the JavaScript to a folder that holds brio.wasm: node platform/web/build.mjs FOLDER
//
//   page.html   the template of `brio pack -o x.html`
//   site/       the templates of `brio pack -o x.zip`
//   element/    the npm package of <brio-scene>
//
// `brio pack` fills the slots, which are names in double braces.
import { buildSync } from "esbuild";
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const here = fileURLToPath(new URL(".", import.meta.url)), out = process.argv[2];
const read = (name) => readFileSync(join(here, name), "utf8");
const write = (name, text) => writeFileSync(join(out, name), text);

function bundle(entry, format) {
    const options = { format, bundle: true, minify: true, target: "es2022", write: false };
    return buildSync({ entryPoints: [join(here, entry)], ...options }).outputFiles[0].text;
}

const script = bundle("js/page.js", "iife");
if (/\{\{[a-z_]+\}\}|<\/script|<!--/i.test(script)) throw new Error("the page's script holds a slot or a tag");

/** The policy lets the page run its own script, and reach only what `allowed` adds. */
function template({ allowed, links, data }) {
    const hash = createHash("sha256").update(script).digest("base64");
    const policy = `default-src 'none'; script-src 'sha256-${hash}' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; ` +
        `base-uri 'none'; form-action 'none'; ${allowed}`;
    const parts = { policy, script, links: links.join("\n"), data: data.join("\n") };
    return read("page.html").replace(/@(policy|script|links|data)/g, (_, name) => parts[name]);
}

for (const folder of ["site", "element"]) mkdirSync(join(out, folder), { recursive: true });

write("page.html", template({
    allowed: "connect-src {{server_origin}}; img-src data:",
    links: ['<link rel="icon" href="data:image/png;base64,{{icon}}">'],
    data: ['<pre id="notices" hidden>{{notices}}</pre>',
        '<script type="application/octet-stream" id="runtime">{{runtime}}</script>',
        '<script type="application/octet-stream" id="scene">{{scene}}</script>'],
}));

write("site/index.html", template({
    allowed: "connect-src 'self' {{server_origin}}; img-src 'self'; manifest-src 'self'; worker-src 'self'",
    links: ['<link rel="manifest" href="manifest.webmanifest">', '<link rel="icon" href="icon-192.png">',
        '<link rel="apple-touch-icon" href="icon-192.png">'],
    data: [],
}));
for (const name of ["site/worker.js", "site/manifest.webmanifest"]) write(name, read(name));

write("element/brio-scene.js", bundle("js/module.js", "esm"));
write("element/brio-scene.d.ts", read("brio-scene.d.ts"));
write("element/README.md", read("element.md"));
write("element/LICENSE", read("../../LICENSE"));
for (const name of ["brio.wasm", "NOTICES.txt"])
    if (existsSync(join(out, name))) copyFileSync(join(out, name), join(out, "element", name));
write("element/package.json", JSON.stringify({
    name: "brio-scene",
    version: /project\(brio VERSION (\S+)/.exec(read("../../CMakeLists.txt"))[1],
    description: "A custom element that plays scenes of Brio, a 2D motion and effects engine",
    license: "SEE LICENSE IN NOTICES.txt",
    type: "module",
    types: "./brio-scene.d.ts",
    exports: { ".": { types: "./brio-scene.d.ts", default: "./brio-scene.js" }, "./brio.wasm": "./brio.wasm" },
    sideEffects: true,
}, null, 2) + "\n");
