-- Each animation is held part of the way through.
scene{ size = {880, 300}, background = "#151a2e" }

local title = text{ "Good evening", x = 250, y = 66, size = 60, color = gradient{ "gold", "hotpink" } }
for i, letter in ipairs(title:split "letters") do
  local away = math.max(0, i - 6) / 6
  letter{ y = 44 * away ^ 2, rotation = 70 * away ^ 2, opacity = 1 - 0.9 * away }
end

text{ "Lines rise from\nbehind a mask", x = 180, y = 210, size = 38 }:split("lines", { clip = true })[2].y = 20

text{ "Signed", x = 500, y = 176, size = 66, stroke = { 1.5, "#6ef" }, trim = 0.74 }
text{ 871204, format = "$%,d", x = 480, y = 250, size = 34, color = "#9f9" }

text{ { "round and ", { "round", color = "gold" }, " and round it goes" }, x = 750, y = 150, size = 26,
      path = path.circle{ radius = 84 }, align = "center" }
