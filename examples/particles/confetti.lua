-- Confetti cannons. A piece seems to tumble because its width shrinks and grows back, again and again.
scene{ size = {480, 360}, loop = 4, background = "#fff6ea" }

text{ "Hooray!", x = 240, y = 170, size = 72, color = "#2b2547",
      scale = keys{ {0, 1}, {0.12, 1.14, "out_quad"}, {0.9, 1, "out_elastic"}, {2, 1}, loops = forever } }

for _, color in ipairs{ "#ff4f6d", "#ffb627", "#2ec4a5", "#3f8cff", "#9b5de5" } do
  for side, x in ipairs{ -5, 485 } do
    emitter{ name = color, x = x, y = 365, rotation = side == 1 and -62 or -118, shape = "square", color = color,
             burst = { {0, 26}, {0.08, 14}, {2, 26}, {2.08, 14} }, life = 6,
             direction = between(-17, 17), speed = between(450, 1400), drag = between(2.8, 3.6), gravity = 230,
             sway = { between(4, 14), between(0.9, 2) }, angle = between(0, 360), spin = between(-260, 260),
             size = { between(1, 8), between(7, 13) }, growth = { between(18, 46), 0 },
             min_size = { 0.6, 0 }, max_size = { 8, 13 }, at_limit = "reverse" }
  end
end
