// The tweens of motion.c in GSAP, as a contestant (see contestant.h). Usage: node gsap.js lasting|looping COUNT
const fs = require("fs");
const { gsap } = require("gsap");

const TURN_MILLISECONDS = 60, FRAME_SECONDS = 1 / 60;
const EASES = ["none", "power1.inOut", "power2.out", "back.out"];
const looping = process.argv[2] === "looping";
const targets = Array.from({ length: Number(process.argv[3]) }, () => ({ x: 0 }));

gsap.ticker.remove(gsap.updateRoot); // the clock is ours
let time = gsap.globalTimeline.time();
const step = () => gsap.updateRoot((time += FRAME_SECONDS));

targets.forEach((target, i) => {
  const length = 1 + (i % 997) / 498;
  const timing = looping ? { duration: length, repeat: -1, yoyo: true } : { duration: length * 1000 };
  gsap.to(target, { x: 100, ease: EASES[i % 4], ...timing });
});
for (let i = 0; i < 30; i++) step(); // for the optimising compiler

while (fs.readSync(0, Buffer.alloc(1)) > 0) {
  const start = performance.now();
  let steps = 0;
  for (; performance.now() - start < TURN_MILLISECONDS; steps++) step();
  fs.writeSync(1, `${(performance.now() - start) / steps} ${process.resourceUsage().maxRSS}\n`);
}
if (!(targets.at(-1).x > 0)) throw new Error("the tweens have not moved");
process.exit(0);
