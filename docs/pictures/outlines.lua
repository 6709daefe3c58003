scene{ size = {640, 140}, background = "#141a36" }

shape{ path.polygon{ 6, radius = 48, round = 8 }, x = 80, y = 70, color = "turquoise" }
shape{ path.star{ 5, radius = 50 }, x = 200, y = 74, color = "gold" }
shape{ path.pie{ radius = 46, inner_radius = 24, from = -90, to = 170 }, x = 320, y = 70, color = "hotpink" }
shape{ path.arc{ radius = 42, from = 135, to = 405 }, x = 440, y = 74, stroke = { 8, "skyblue", cap = "round" } }
shape{ path.arrow{ from = {-40, 30}, to = {40, -30}, width = 16 }, x = 560, y = 70, color = "yellowgreen" }
