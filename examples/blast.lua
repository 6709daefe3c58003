-- An explosion, to be baked for another engine:
--   brio render examples/blast.lua -o blast.png --sheet --crop --until-done
scene{ size = {256, 256}, fps = 24, duration = 1.5, background = "transparent" }

local blast = group{ x = 128, y = 128 }

-- Smoke, fire, a flash and sparks, from the back to the front.
emitter{ parent = blast, burst = { {0.08, 26} }, area = {"disc", 14}, life = between(0.6, 0.9), speed = between(14, 52),
         gravity = {0, -36}, size = over{ {0, 30}, {1, between(56, 84), "out_cubic"} },
         color = over{ "#7a3b22", "#3c3440", "#3c3440" }, alpha = over{ 0, 0.7, 0.35, 0 } }
emitter{ parent = blast, burst = 60, area = {"disc", 8}, blend = "add", life = between(0.3, 0.68),
         speed = between(20, 115), size = over{ {0, 16}, {0.4, between(38, 58), "out_cubic"}, {1, 20} },
         color = over{ "#ffb85c", "#ff7a1c", "#d02c10" }, alpha = over{ 0.25, 0.45, 0 }, glow = { 14, "#ff5010", 0.5 } }
emitter{ parent = blast, burst = 1, blend = "add", life = 0.2, color = "#ffa850",
         size = over{ {0, 50}, {1, 190, "out_cubic"} }, alpha = over{ 1, 0 } }
emitter{ parent = blast, burst = 70, blend = "add", shape = "disc", life = between(0.3, 0.6), speed = between(90, 150),
         gravity = {0, 60}, size = over{ between(2, 4), 1 }, color = over{ "white", "#ffc247", "#ff5a1f" } }
