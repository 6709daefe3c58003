scene{ size = {640, 260}, background = "#141a36" }

shape{ path.polygon{ 6, radius = 48, round = 8 }, x = 80, y = 70, color = "turquoise" }
shape{ path.star{ 5, radius = 50 }, x = 200, y = 74, color = "gold" }
shape{ path.pie{ radius = 46, inner_radius = 24, from = -90, to = 170 }, x = 320, y = 70, color = "hotpink" }
shape{ path.arc{ radius = 42, from = 135, to = 405 }, x = 440, y = 74, stroke = { 8, "skyblue", cap = "round" } }
shape{ path.arrow{ from = {-40, 30}, to = {40, -30}, width = 16 }, x = 560, y = 70, color = "yellowgreen" }

local square = { {-40, -40}, {40, -40}, {40, 40}, {-40, 40}, closed = true }
local morph = keys{ {0, square}, {4, "M0 -22 C14 -58 80 -28 0 46 C-80 -28 -14 -58 0 -22 Z"} }
for i = 0, 4 do shape{ morph(i), x = 80 + 120 * i, y = 190, color = "tomato" } end
