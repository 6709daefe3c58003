// The ES module for other people's pages: importing it defines <brio-scene>.
import { BrioScene, defineElement } from "./element.js";
import { fetchFiles, runtimeAt } from "./source.js";

// Bundlers recognise this form, and copy the file.
defineElement({ ownsPage: false, runtime: runtimeAt(new URL("./brio.wasm", import.meta.url)), files: fetchFiles });

/** @type {new () => import("../brio-scene.js").BrioScene} holds the class to its published types */
const Checked = BrioScene;
export { Checked as BrioScene };
