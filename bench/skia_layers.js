// Draws with Skia the frames of layers.c. Its argument is a layers_kind or a sigma, a space, and the photo's file.
// drawCanvas plays a canvas's record back inside a saveLayer of its size, so all of that is timed too.
const fs = require("fs");
const { createCanvas } = require("@napi-rs/canvas");

const WIDTH = 1920, HEIGHT = 1080, GROUPS = -1, CARDS = -2, BLOOM = -3;
const [, kind, file] = process.argv[2].match(/^(\S+) (.*)$/s);

function record(width, height, draw) {
  const canvas = createCanvas(width, height);
  draw(canvas.getContext("2d"));
  return canvas;
}

function fill(context, color, ...rect) {
  context.fillStyle = color;
  context.fillRect(...rect);
}

const photo = record(WIDTH, HEIGHT, (context) => {
  const image = context.createImageData(WIDTH, HEIGHT);
  image.data.set(fs.readFileSync(file));
  context.putImageData(image, 0, 0);
});

const group = record(64, 64, (context) => {
  ["#f00", "#0f0", "#00f"].forEach((color, i) => fill(context, color, 12 * i, 12 * i, 40, 40));
});

function drawGroups(context) {
  context.globalAlpha = 0.6;
  for (let i = 0; i < 1000; i++) context.drawCanvas(group, (i * 617) % 1856, (i * 389) % 1016);
}

// Skia's quickest way, with no layer: a rounded rect with a shadow, and then a clip.
function drawCards(context) {
  for (let i = 0; i < 100; i++) {
    context.save();
    context.translate((i * 617) % 1720, (i * 389) % 940);
    context.beginPath();
    context.roundRect(0, 0, 200, 140, 16);
    context.save();
    Object.assign(context, { shadowColor: "#00000080", shadowOffsetY: 6, shadowBlur: 16 });
    context.fill();
    context.restore();
    context.clip();
    context.drawImage(photo, 0, 0, 200, 140, 0, 0, 200, 140);
    fill(context, "#fff", 0, 100, 200, 40);
    context.restore();
  }
}

// The colour filters map 0.5 to 0, and 1 to 1.
function drawBloom(context) {
  context.drawImage(photo, 0, 0);
  context.globalCompositeOperation = "screen";
  context.filter = "brightness(0.667) contrast(3) blur(14px)";
  context.drawImage(photo, 0, 0);
}

function drawBlur(context) {
  context.filter = `blur(${kind}px)`;
  context.drawImage(photo, 0, 0);
}

require("./skia.js").compete((context) => {
  context.imageSmoothingEnabled = false;
  fill(context, "#666", 0, 0, WIDTH, HEIGHT);
  ({ [GROUPS]: drawGroups, [CARDS]: drawCards, [BLOOM]: drawBloom }[kind] ?? drawBlur)(context);
});
