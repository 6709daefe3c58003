// Draws with Skia the drawing that paths.c has written as JSON.
const fs = require("fs");
const { createCanvas, Path2D } = require("@napi-rs/canvas");

const { background, miterLimit, marks } = JSON.parse(fs.readFileSync(process.argv[2]));
const gradients = createCanvas(1, 1).getContext("2d");

function makeStyle({ colors, gradient, radial }) {
  if (!gradient) return colors[0];
  const [x0, y0, x1, y1] = gradient;
  const style = radial
    ? gradients.createRadialGradient(x0, y0, 0, x0, y0, Math.hypot(x1 - x0, y1 - y0))
    : gradients.createLinearGradient(x0, y0, x1, y1);
  colors.forEach((color, i) => style.addColorStop(i / (colors.length - 1), color));
  return style;
}

const prepared = marks.map((mark) => ({ ...mark, path: new Path2D(mark.path), style: makeStyle(mark) }));

require("./skia.js").compete((context) => {
  context.fillStyle = background;
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  context.miterLimit = miterLimit;
  for (const { path, style, place, width } of prepared) {
    context.setTransform(1, 0, 0, 1, ...place);
    if (width > 0) {
      context.lineWidth = width;
      context.strokeStyle = style;
      context.stroke(path);
    } else {
      context.fillStyle = style;
      context.fill(path);
    }
  }
});
