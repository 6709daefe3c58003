// The other side of svg.c: resvg reads and draws each file of a folder. Usage: node resvg.js FOLDER LIST
const fs = require("node:fs");
const { Resvg } = require("@resvg/resvg-js");

const SIDE = 512, PASSES = 9;
const [folder, list] = process.argv.slice(2);
const font = { loadSystemFonts: false };

/** The least milliseconds that it takes. @param {Buffer} bytes */
function timeFile(bytes) {
    const { width, height } = new Resvg(bytes, { font });
    const options = { font, fitTo: { mode: width >= height ? "width" : "height", value: SIDE } };
    let least = Infinity;
    for (let pass = 0; pass < PASSES; pass++) {
        const start = process.hrtime.bigint();
        new Resvg(bytes, options).render();
        least = Math.min(least, Number(process.hrtime.bigint() - start) / 1e6);
    }
    return least;
}

async function main() {
    const names = fs.readdirSync(folder).filter((name) => name.endsWith(".svg")).sort();
    /** @type {number[]} */
    const times = [];
    for (const name of names) {
        times.push(timeFile(fs.readFileSync(`${folder}/${name}`)));
        await new Promise(setImmediate); // pictures are freed only between tasks
    }
    fs.writeFileSync(list, names.map((name, i) => `${times[i].toFixed(6)} ${name}\n`).join(""));
    const mean = Math.exp(times.reduce((sum, time) => sum + Math.log(time), 0) / times.length);
    while (fs.readSync(0, Buffer.alloc(1)) > 0) fs.writeSync(1, `${mean} ${process.resourceUsage().maxRSS}\n`);
}

main();
