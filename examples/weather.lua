-- One icon morphs through a forecast. Its outline and the sky's gradient are values, which tweens move like numbers.
scene{ size = {640, 360}, loop = 7.5, fps = 50 }

local sun = { path.circle{ radius = 38 } }
for i = 1, 8 do
  local x, y = math.cos(i * math.pi / 4), math.sin(i * math.pi / 4)
  sun[i + 1] = path.arrow{ from = {50 * x, 50 * y}, to = {72 * x, 72 * y}, head_length = 0, round = 5 }
end
local cloud = "M-40 42 A30 30 0 0 1 -44 -17 A40 40 0 0 1 33 -24 A33 33 0 1 1 38 42 Z"
local drop = "M0 -68 C14 -42 46 -12 46 20 A46 46 0 0 1 -46 20 C-46 -12 -14 -42 0 -68 Z"
local bolt = "M20 -70 L-44 12 H-6 L-20 70 L44 -14 H6 Z"
local moon = { "M-6 -60 A60 60 0 1 0 58 14 A49 49 0 0 1 -6 -60 Z",
               "M36 -56 q2 18 20 20 q-18 2 -20 20 q-2 -18 -20 -20 q18 -2 20 -20 Z" }

local forecast = {
  { "Sunny  24°", sun, { "#fff6c4", "#ffd15c" }, { "#ffab4a", "#f4506e" } },
  { "Cloudy  19°", cloud, { "white", "#cfe6ff" }, { "#62c4ff", "#4a68e8" } },
  { "Rain  15°", drop, { "#d6fbff", "#5fd4ff" }, { "#1f8fb8", "#1c3480" } },
  { "Storm  13°", bolt, { "#fff7a8", "#ffb02e" }, { "#7a48d8", "#2a1668" } },
  { "Clear  9°", moon, { "#fff9e8", "#c4c0ff" }, { "#2c3480", "#0c0e2c" } },
}
local function down(colors) return gradient{ colors[1], colors[2], angle = 70 } end

local last = forecast[#forecast]
scene.background = down(last[4])
local tile = rect{ x = 320, y = 152, width = 212, height = 212, radius = 56, color = down{ "#ffffff38", "#ffffff0c" },
                   stroke = { 1.5, down{ "#ffffff90", "#ffffff10" } } }
local icon = shape{ last[2], parent = tile, color = down(last[3]), shadow = { 0, 8, "#10083050", 18 } }

for i, day in ipairs(forecast) do
  local label = text{ day[1], x = 320, y = 312, size = 24, opacity = 0 }
  timeline{
    delay = 1.5 * (i - 1), defaults = { duration = 0.7, ease = "in_out_cubic" },
    { icon, { outline = day[2], color = down(day[3]) } },
    { scene, { background = down(day[4]) }, at = 0 },
    { tile, { scale = keys{ {0, 1}, {0.3, 0.92, "in_out_sine"}, {0.7, 1, "out_back"} } }, at = 0 },
    { label, { opacity = 1, y = 300 }, duration = 0.3, ease = "out_cubic", at = 0.35 },
    { label, { opacity = 0 }, duration = 0.15, at = 1.35 },
  }
end
