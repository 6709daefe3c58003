// Native Skia as a contestant (see contestant.h), for the scripts that skia_peer.c runs.
// Usage: node SCRIPT ARGUMENT PICTURE
const fs = require("fs");
const { createCanvas } = require("@napi-rs/canvas");

const TURN_MILLISECONDS = 60, WIDTH = 1920, HEIGHT = 1080;

// The canvas only records what `draw` does, and Skia rasterises that when a pixel is read. Only the read is timed, so
// the figure holds no JavaScript. Whatever `draw` makes a canvas of its own rasterise is not timed either.
function timeFrame(context, draw) {
  context.clearRect(0, 0, WIDTH, HEIGHT); // drops the last frame's record
  context.save();
  draw(context);
  context.restore();
  const start = performance.now();
  context.getImageData(0, 0, 1, 1);
  return performance.now() - start;
}

// Takes the turns, and then writes the last frame's pixels for skia_peer.c to compare.
exports.compete = (draw) => {
  const context = createCanvas(WIDTH, HEIGHT).getContext("2d");
  while (fs.readSync(0, Buffer.alloc(1)) > 0) {
    let frames = 0, spent = 0;
    for (const start = performance.now(); performance.now() - start < TURN_MILLISECONDS; frames++) {
      spent += timeFrame(context, draw);
    }
    fs.writeSync(1, `${spent / frames} ${process.resourceUsage().maxRSS}\n`);
  }
  fs.writeFileSync(process.argv[3], context.getImageData(0, 0, WIDTH, HEIGHT).data);
  process.exit(0);
};
