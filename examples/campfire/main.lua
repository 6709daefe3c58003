-- A libGDX effect in a scene. It also plays alone: brio play examples/campfire/campfire.p
scene{ size = {640, 360}, loop = 4, background = "#090c1c" }

for _ = 1, 70 do
    circle{ x = math.random(640), y = math.random(270), radius = 0.5 + math.random() * 0.6,
            opacity = math.random() * 0.7 }
end
circle{ x = 320, y = 1690, radius = 1400, color = "#0e0c12" }
sprite{ "glow.png", x = 320, y = 314, scale_x = 8, scale_y = 1.1, color = "#b8481466", blend = "add" }

effect{ "campfire.p", x = 320, y = 296, prewarm = 8 }
rect{ x = 300, y = 310, width = 127, height = 15, radius = 7.5, rotation = -14, color = "#2b150b" }
rect{ x = 342, y = 310, width = 127, height = 15, radius = 7.5, rotation = 15, color = "#1f0f09" }
