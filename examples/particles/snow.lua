-- Snow in three depths. Each flake sways at its own pace, and the nearest are out of focus.
scene{ size = {480, 360}, loop = 8, background = "#101c38" }

circle{ x = 240, y = 420, radius = 260, scale_x = 1.8, feather = 420, color = "#4a6aa5" }
circle{ x = 362, y = 84, radius = 22, color = "#f4f6ff", glow = { 70, "#8fa8d8", 1.5 } }

local function flakes(depth, rate, size, alpha)
  emitter{ name = "flakes", x = 200, y = -20, area = {"line", 720, 0}, rate = rate, life = 400 / (22 * depth),
           velocity = { 7 * depth, between(22 * depth, 32 * depth) }, sway = { between(2, 5 * depth), between(2, 5) },
           size = between(size * 0.6, size), alpha = between(alpha / 2, alpha) }
end

flakes(1, 70, 3.5, 0.7)
circle{ x = 90, y = 620, radius = 340, scale_x = 1.3, color = "#9db4dc" }
circle{ x = 430, y = 660, radius = 360, scale_x = 1.4, color = "#c9d8f2" }
flakes(2, 30, 7, 1)
flakes(4, 5, 20, 0.55)
