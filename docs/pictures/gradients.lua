scene{ size = {640, 260}, background = gradient{ "#0b1030", "#3d1f52", angle = 90 } }

rect{ x = 95, y = 80, width = 130, height = 100, color = gradient{ "gold", "tomato", "purple", angle = 30 } }
circle{ x = 245, y = 80, radius = 52,
        color = gradient{ "white", "turquoise", "#046", type = "radial", focus = {-20, -22} } }
shape{ path.pie{ radius = 52, inner_radius = 30 }, x = 385, y = 80,
       color = gradient{ "red", "gold", "lime", "cyan", "blue", "magenta", "red", type = "conic" } }
rect{ x = 540, y = 80, width = 130, height = 100,
      color = gradient{ {0.5, "gold"}, {0.5, "#222"}, from = {0, 0}, to = {20, 20}, extend = "repeat" } }
text{ "Gradients", x = 320, y = 195, size = 84, color = gradient{ "cyan", "violet", "gold" },
      outline = { 3, gradient{ "white", "#fff2", angle = 90 } }, shadow = { 0, 6, "#000a", 10 } }
