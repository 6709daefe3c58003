// Native Skottie as a contestant, on the files and the frames of lottie.c.
// Usage: node skottie.js FOLDER BRIO_LIST OWN_LIST
const fs = require("fs");
const { createCanvas, LottieAnimation } = require("@napi-rs/canvas");

const SIDE = 512, RUNS = 8, RUN_LENGTH = 4, FRAMES = RUNS * RUN_LENGTH, PASSES = 3;
const [folder, brioList, ownList] = process.argv.slice(2);
const context = createCanvas(SIDE, SIDE).getContext("2d");

// Milliseconds of processor time for a frame, in the fastest pass. Skia rasterises when a pixel is read.
function timeFile(path) {
  const animation = LottieAnimation.loadFromFile(path), frames = Math.floor(animation.frames);
  let least = Infinity;
  for (let pass = 0; pass < PASSES; pass++) {
    const start = process.cpuUsage();
    for (let step = 0; step < FRAMES; step++) {
      context.clearRect(0, 0, SIDE, SIDE);
      animation.seekFrame((Math.floor((frames * Math.floor(step / RUN_LENGTH)) / RUNS) + (step % RUN_LENGTH)) % frames);
      animation.render(context, { x: 0, y: 0, width: SIDE, height: SIDE });
      context.getImageData(0, 0, 1, 1);
    }
    const { user, system } = process.cpuUsage(start);
    least = Math.min(least, (user + system) / 1000 / FRAMES);
  }
  return least;
}

function timeAll() {
  const files = fs.readFileSync(brioList, "utf8").trim().split("\n");
  const figures = files.map((_, i) => timeFile(`${folder}/lottie-plain-${i}.json`));
  fs.writeFileSync(ownList, figures.map((figure) => `${figure}\n`).join(""));
  return Math.exp(figures.reduce((sum, figure) => sum + Math.log(figure), 0) / figures.length);
}

for (let mean; fs.readSync(0, Buffer.alloc(1)) > 0; ) {
  fs.writeSync(1, `${(mean ??= timeAll())} ${process.resourceUsage().maxRSS}\n`);
}
