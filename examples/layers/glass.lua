-- Frosted glass: a music player floats over a valley, and balloons drift behind it.
scene{ size = {640, 360}, loop = 8, background = gradient{ "#28307e", "#b4509a", "#ff9a6a", "#ffd08a", angle = 90 } }

local function wave(middle, reach, phase)
  return function(t) return middle + reach * math.sin(2 * math.pi * (t / 8 + phase)) end
end

circle{ x = 452, y = 226, radius = 58, color = gradient{ "#fff6d0", "#ffc060", angle = 90 } }
shape{ "M0 250 L70 196 L118 228 L205 160 L290 236 L345 208 L430 272 L540 222 L590 246 L640 214 V360 H0 Z",
       color = gradient{ "#7a3f94", "#e0788c", angle = 90 } }
shape{ "M0 268 L90 296 L190 250 L310 304 L410 276 L520 312 L640 262 V360 H0 Z",
       color = gradient{ "#43286e", "#80407e", angle = 90 } }
shape{ "M0 318 C120 296 210 346 340 334 S540 306 640 326 V360 H0 Z", color = "#1c1540" }

local function balloon(x, y, scale, color, phase)
  local it = group{ x = wave(x, 46 * scale, phase), y = wave(y, 14, phase + 0.25), scale = scale }
  shape{ "M-9 46 L-6 60 M9 46 L6 60", parent = it, stroke = { 1, "#2a1838" } }
  rect{ parent = it, y = 64, width = 15, height = 11, radius = {1, 1, 4, 4}, color = "#3a2038" }
  local skin = shape{ "M-10 46 C-18 30 -40 16 -40 -10 A40 40 0 0 1 40 -10 C40 16 18 30 10 46 Z", parent = it,
                      color = color, clip = true }
  circle{ parent = skin, y = -2, radius = 50, scale_x = 0.56, color = "#fff3e0" }
  circle{ parent = skin, y = -2, radius = 50, scale_x = 0.2, color = color }
  rect{ parent = skin, width = 80, height = 104, color = gradient{ "#20104070", "transparent" } }
end
balloon(560, 78, 0.45, "#ffb938", 0.5)
balloon(150, 124, 1.05, "#14c0c8", 0.9)
balloon(440, 108, 0.8, "#ff3d6e", 0.4)

local card = rect{ x = 300, y = wave(176, 5, 0), width = 300, height = 176, radius = 26, backdrop_blur = 12,
                   color = gradient{ "#ffffff38", "#60308030", angle = 70 },
                   stroke = { 1.5, gradient{ "#fffc", "#fff2", "#fff6", angle = 60 } } }

text{ "Rising Slowly", parent = card, x = -122, y = -54, size = 26, origin = {0, 0.5} }
text{ "The Ballast Trio", parent = card, x = -121, y = -27, size = 14, origin = {0, 0.5}, opacity = 0.8 }
for i = 0, 30 do
  local level = math.random(8, 26)
  rect{ parent = card, x = 8 * i - 120, y = 10, width = 4, radius = 2, opacity = i < 19 and 1 or 0.45,
        height = function(t) return level + 4 * math.sin(2 * math.pi * t + i * i) end }
end
shape{ "M-8 -11 h5 v22 h-5 Z M3 -11 h5 v22 h-5 Z", parent = card, y = 56 }
for side = -1, 1, 2 do
  shape{ "M-11 -8 L0 0 V-8 L11 0 L0 8 V0 L-11 8 Z", parent = card, x = 56 * side, y = 56, scale_x = side }
end
