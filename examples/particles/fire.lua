-- A campfire. Eddies make the tongues, and drag makes the flames follow them.
scene{ size = {480, 360}, loop = 4, background = "#0c0709" }

circle{ x = 240, y = 250, radius = 130, feather = 260, color = "#8a2c0c", blend = "add",
        opacity = function(t) return 0.5 + 0.04 * math.sin(t * math.pi * 5) + 0.03 * math.sin(t * math.pi * 8.5) end }
circle{ x = 240, y = 312, radius = 110, scale_y = 0.16, feather = 170, color = "#ff7a2a", opacity = 0.5, blend = "add" }

for _, turn in ipairs{ -17, 15 } do
  rect{ x = 240, y = 300, width = 150, height = 20, rotation = turn, feather = 1.5, color = "#24120d" }
end

emitter{ name = "flames", x = 240, y = 284, blend = "add", area = {"box", 70, 10}, rate = 900,
         life = between(0.5, 1.25), direction = -90, speed = between(20, 60), gravity = -330, drag = 1.2,
         attractors = attractor{ x = 240, y = 40, strength = 190 }, turbulence = { 380, size = 34, period = 0.8 },
         size = over{ {0, 12}, {0.2, between(22, 38)}, {1, 3} }, stretch = 0.07,
         color = over{ {0, "#ff9a3c"}, {0.3, "#ff6a14"}, {0.7, "#d42a08"}, {1, "#700c04"} },
         alpha = over{ {0, 0}, {0.12, 0.17}, {0.7, 0.15}, {1, 0} }, glow = { 46, "#ff4a10", 0.6 } }

emitter{ name = "embers", x = 240, y = 270, blend = "add", area = {"box", 60, 20}, rate = 22, life = between(1.2, 2.6),
         direction = between(-115, -65), speed = between(60, 160), gravity = -110, drag = 1.3,
         turbulence = { 330, size = 60, period = 2 }, size = between(2.5, 4), stretch = 0.035,
         color = over{ "#fff0b0", "#ff9020", "#ff3c10" }, alpha = over{ 1, 1, 0.8, 0 }, glow = { 6, "#ff6a14", 4 } }
