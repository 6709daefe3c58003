-- A libGDX effect in a scene. It also plays alone: brio play examples/campfire/campfire.p
scene{ size = {640, 360}, loop = 4, background = "#090c1c" }

for _ = 1, 70 do
    circle{ x = math.random(640), y = math.random(270), radius = 0.5 + math.random() * 0.6,
            opacity = math.random() * 0.7 }
end
circle{ x = 320, y = 1690, radius = 1400, color = "#0e0c12" }
sprite{ "glow.png", x = 320, y = 314, scale_x = 8, scale_y = 1.1, color = "#b8481466", blend = "add" }

local function log(x, y, rotation, color)
    rect{ x = x, y = y, width = 112, height = 15, rotation = rotation, color = color }
    for side = -1, 1, 2 do
        local angle = math.rad(rotation)
        circle{ x = x + side * 56 * math.cos(angle), y = y + side * 56 * math.sin(angle), radius = 7.5, color = color }
    end
end
effect{ "campfire.p", x = 320, y = 296, prewarm = 8 }
log(300, 310, -14, "#2b150b")
log(342, 310, 15, "#1f0f09")
