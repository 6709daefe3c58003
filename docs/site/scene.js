// Joins a scene's page to its editor: each edit reloads the scene, at the time that it shows.
import { Editor } from "./editor.js";

const PAUSE = 250; // milliseconds without typing, after which an edit runs

/** @template {HTMLElement} T @param {string} id @param {new () => T} type */
function part(id, type) {
    const element = document.getElementById(id);
    if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
    return element;
}

const scene = /** @type {HTMLElementTagNameMap["brio-scene"]} */ (document.querySelector("brio-scene"));
const chooser = part("file", HTMLSelectElement), reset = part("reset", HTMLButtonElement);
const problem = part("problem", HTMLOutputElement);
/** @type {Record<string, string>} */
const originals = JSON.parse(part("sources", HTMLScriptElement).text);
/** @type {Record<string, string>} */
let edits = {};
let timer = 0;

const editor = new Editor(part("text", HTMLTextAreaElement), part("colored", HTMLPreElement), (text) => {
    edits[chooser.value] = text;
    reset.disabled = false;
    clearTimeout(timer);
    timer = setTimeout(() => (scene.files = edits), PAUSE);
});

function showProblem() {
    const { error } = scene;
    problem.value = error?.message ?? "";
    editor.markFault(error?.file?.replace(/^\.\//, "") === chooser.value ? error.line : null);
}

function showFile() {
    editor.show(edits[chooser.value] ?? originals[chooser.value]);
    showProblem();
}

chooser.append(...Object.keys(originals).map((name) => new Option(name)));
chooser.disabled = chooser.length === 1;
chooser.addEventListener("change", showFile);
reset.addEventListener("click", () => {
    scene.files = edits = {};
    reset.disabled = true;
    showFile();
});
scene.addEventListener("ready", showProblem);
scene.addEventListener("error", showProblem);
showFile();
