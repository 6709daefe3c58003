-- Rain under a street lamp. Each drop dies on the pavement, where two sub-emitters make its splash and its ripple.
scene{ size = {480, 360}, loop = 3, background = "#0a111c" }

rect{ x = 240, y = 330, width = 600, height = 110, feather = 30, color = "#111c2b" }
circle{ x = 318, y = 70, radius = 120, feather = 240, color = "#6a5530", blend = "add" }
circle{ x = 318, y = 318, radius = 110, scale_y = 0.2, feather = 190, color = "#8a6d3a", blend = "add" }
rect{ x = 372, y = 180, width = 5, height = 270, color = "#05080d" }
rect{ x = 342, y = 48, width = 64, height = 5, color = "#05080d" }
rect{ x = 318, y = 54, width = 30, height = 9, radius = {0, 0, 9, 9}, color = "#fff1c8", glow = { 36, "#ffc870", 3 } }

emitter{ name = "far", x = 300, y = -20, area = {"line", 620, 0}, rate = 420, life = 0.66, direction = 100,
         speed = between(420, 480), size = 1.6, stretch = 0.04, color = "#7f9cc4", alpha = between(0.15, 0.45) }

local drops = emitter{ name = "drops", x = 300, y = -20, area = {"line", 620, 0}, rate = 130,
                       life = between(0.45, 0.52), direction = 100, speed = 720, size = 2.4, stretch = 0.05,
                       color = "#c4d8f4", alpha = between(0.35, 0.8) }
emitter{ at_death_of = drops, life = 0.55, size = {2, 1}, growth = {between(40, 60), 9}, shape = "disc",
         color = "#a9c2e8", alpha = over{ {0, 0.4}, {1, 0, "out_quad"} } }
emitter{ at_death_of = drops, burst = 4, life = between(0.2, 0.35), direction = between(-150, -30),
         speed = between(50, 120), gravity = 700, size = 2.6, color = "#dce9ff", alpha = over{ 0.9, 0 } }
