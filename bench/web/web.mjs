// The web runtime as a contestant (see contestant.h). Usage: node web.mjs size | runner | sprites KIND
import { readFileSync, readSync, writeSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { Runtime, filesOf } from "../../tests/web/wasm.mjs";

const TURN_MILLISECONDS = 60;
const RUNNER = { size: [1280, 720], start: 4, framesPerTurn: 30 }; // as in web.c
const runtime = readFileSync("build/runtimes/web/brio.wasm");

function timeSteps(step, least) {
    const start = performance.now();
    let steps = 0;
    for (; steps < least || performance.now() - start < TURN_MILLISECONDS; steps++) step();
    return (performance.now() - start) / steps;
}

const turns = {
    size: () => () => gzipSync(runtime, { level: 9 }).length / 1e6,
    sprites(kind) {
        const module = new WebAssembly.Module(readFileSync("build/web/sprites.wasm"));
        const wasi_snapshot_preview1 = new Proxy({}, { get: () => () => 0 });
        const { exports } = new WebAssembly.Instance(module, { wasi_snapshot_preview1 });
        exports._initialize();
        if (!exports.open_frame(Number(kind)) || !exports.draw_frame()) throw new Error("cannot draw the frame");
        return () => timeSteps(exports.draw_frame, 1);
    },
    runner() {
        const replay = readFileSync("examples/runner/night.replay", "utf8");
        const player = new Runtime(new WebAssembly.Module(runtime))
            .load({ ...filesOf("examples/runner"), size: RUNNER.size, replay });
        let frame = 0;
        const step = () => player.pixels(RUNNER.start + frame++ / 60);
        step();
        return () => timeSteps(step, RUNNER.framesPerTurn);
    },
};

const turn = turns[process.argv[2]](process.argv[3]);
while (readSync(0, Buffer.alloc(1)) > 0) writeSync(1, `${turn()} ${process.resourceUsage().maxRSS}\n`);
