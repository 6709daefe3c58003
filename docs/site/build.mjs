// Builds the scenes of docs/gallery.md as live pages: node docs/site/build.mjs BRIO RUNTIME_FOLDER OUT
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {{ name: string, label: string, path: string }} Scene `path` is its file, from the project's root */
/** @typedef {{ title: string, caption: string, picture: string, scenes: Scene[] }} Entry */

const here = fileURLToPath(new URL(".", import.meta.url)), root = join(here, "../..");
const [brio, runtime, out] = process.argv.slice(2);
const FRONT_SCENE = "title";

/** @param {string} text */
const escape = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
/** @param {string} text */
const capitalise = (text) => text[0].toUpperCase() + text.slice(1);

/** A folder without main.lua is a scene for each of its files. @param {string} path @returns {Scene[]} */
function scenesAt(path) {
    const file = statSync(join(root, path)).isDirectory() ? join(path, "main.lua") : path;
    const name = basename(file) === "main.lua" ? basename(dirname(file)) : basename(file, ".lua");
    if (existsSync(join(root, file))) return [{ name, label: name, path: file }];
    return readdirSync(join(root, path)).filter((each) => each.endsWith(".lua")).sort().map((each) => {
        const label = basename(each, ".lua");
        return { name: `${name}-${label}`, label, path: join(path, each) };
    });
}

/** @returns {Entry[]} */
function readGallery() {
    const section = readFileSync(join(root, "docs/gallery.md"), "utf8").split(/^## /m)
        .filter((part) => !part.startsWith("Programs in C")).join("");
    const cells = section.matchAll(/\[!\[[^\]]*\]\((\S+?)\)\]\(\.\.\/(\S+?)\) \*\*(.+?):\*\* ([^|]*?) *\|/g);
    return [...cells].map(([, picture, path, title, caption]) => ({
        title,
        caption: caption.replace(/\[([^\]]*)\]\([^)]*\)|`/g, "$1"),
        picture,
        scenes: scenesAt(path),
    }));
}

/** Packs it, and gives the Lua files that went in, its own first. @param {Scene} scene */
function pack({ name, path }) {
    const listing = execFileSync(brio, ["pack", join(root, path), "-o", join(out, "scenes", `${name}.brio`)]);
    const files = [basename(path), ...String(listing).match(/\S+\.lua$/gm) ?? []];
    return Object.fromEntries(files.map((file) => [file, readFileSync(join(root, dirname(path), file), "utf8")]));
}

/** Its whole sentences, up to any that gives a command. @param {string} source */
function openingComment(source) {
    const text = /^(--.*\n)*/.exec(source)?.[0].replace(/^--|`/gm, "").replace(/\s+/g, " ") ?? "";
    return /^.*\. /.exec(text.split(/brio [a-z]+ |--set/)[0])?.[0].trim() ?? "";
}

/** The attributes that give the element the shape of the window that a scene asks for. @param {string} source */
function windowSize(source) {
    const size = /^window\{ size = \{(\d+), (\d+)\}/m.exec(source);
    return size ? ` width="${size[1]}" height="${size[2]}"` : "";
}

/** @param {string} template @param {string} name @param {Record<string, string>} slots each of them HTML */
function writePage(template, name, slots) {
    const text = readFileSync(join(here, template), "utf8");
    writeFileSync(join(out, `${name}.html`), text.replace(/\{\{([a-z]+)\}\}/g, (_, slot) => slots[slot]));
}

/** @param {Entry} entry @param {Entry} previous @param {Entry} next */
function writeEntry({ title, caption, scenes }, previous, next) {
    for (const scene of scenes) {
        const sources = pack(scene);
        const link = (/** @type {Scene} */ each) =>
            `<a href="${each.name}.html"${each === scene ? ' aria-current="page"' : ""}>${escape(each.label)}</a>`;
        writePage("scene.html", scene.name, {
            title: escape(title),
            description: escape(openingComment(Object.values(sources)[0]) || `${capitalise(caption)}.`),
            name: scene.name,
            size: windowSize(Object.values(sources)[0]),
            path: escape(scene.path.replace(/\/main\.lua$/, "")),
            variants: scenes.length > 1 ? scenes.map(link).join("") : "",
            previous: previous.scenes[0].name,
            next: next.scenes[0].name,
            sources: JSON.stringify(sources).replaceAll("<", "\\u003c"),
        });
    }
}

/** @param {Entry} entry */
function card({ title, caption, picture, scenes: [{ name }] }) {
    copyFileSync(join(root, "docs", picture), join(out, picture));
    return `<li><a href="${name}.html" data-scene="scenes/${name}.brio">
<div class="picture"><img src="${picture}" alt="" loading="lazy"></div>
<h3>${escape(title)}</h3><p>${escape(capitalise(caption))}</p></a></li>`;
}

for (const folder of ["scenes", "pictures"]) mkdirSync(join(out, folder), { recursive: true });
for (const name of ["site.css", "icon.svg", "index.js", "scene.js", "editor.js", "highlight.js"])
    copyFileSync(join(here, name), join(out, name));
for (const name of ["brio-scene.js", "brio.wasm", "NOTICES.txt"])
    copyFileSync(join(runtime, "element", name), join(out, name));

const entries = readGallery();
entries.forEach((entry, i) => writeEntry(entry, entries.at(i - 1) ?? entry, entries[(i + 1) % entries.length]));
writePage("index.html", "index", { cards: entries.map(card).join("\n"), front: FRONT_SCENE });
