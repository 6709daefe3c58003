-- Incense. The wisp is thousands of faint dots that ride the same eddies.
scene{ size = {480, 360}, loop = 8, background = "#0e1218" }

circle{ x = 250, y = 150, radius = 150, feather = 300, color = "#1d2836" }

for i, tint in ipairs{ "#bcd0ea", "#93a9cc", "#e6ecf5" } do
  emitter{ name = "wisp", x = 222, y = 288, area = {"line", 2, 0}, rate = 900, life = between(5, 7),
           direction = -90, speed = 26 + 5 * i, gravity = {4 * i - 6, -44 - 8 * i}, drag = 0.9,
           turbulence = { between(12 + 5 * i, 20 + 8 * i), size = 38, period = 8 },
           size = 2.5, growth = between(1, 8), color = tint, alpha = over{ {0, 0.02}, {0.3, 0.035}, {1, 0} } }
end

rect{ x = 222, y = 288, origin = {0, 0.5}, width = 110, height = 3, rotation = 38, color = "#6b4a3a" }
circle{ x = 222, y = 288, radius = 2.5, color = "#ffd9a0", glow = { 14, "#ff4a10", 6 } }
