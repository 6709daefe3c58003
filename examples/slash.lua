-- A swordsman cuts the moon in two. The slash is two ribbons between the hilt and the tip of his blade.
scene{ size = {640, 360}, loop = 4, fps = 50, background = gradient{ "#0c0a24", "#5a1a50", "#f0505a", angle = 90 } }
local CUT, ink = 1.05, "#0a0716"
camera.shake = keys{ {CUT, 0}, {CUT, 6}, {CUT + 0.5, 0, "out_quad"} }

-- The moon is two half discs under one gradient. They slide along the cut, and heal.
local apart = keys{ {CUT + 0.1, 0}, {CUT + 0.9, 1, "out_expo"}, {2.9, 1}, {3.7, 0, "in_out_cubic"} }
local moon = group{ x = 330, y = 150, rotation = -18, glow = { 60, "#ff6a5c", 0.7 } }
for side = -1, 1, 2 do
  shape{ path.pie{ radius = 108, from = 0, to = 180 * side }, parent = moon,
         color = gradient{ "#fff3d6", "#ffc48a", "#ff7a66", from = {0, -108}, to = {0, 108} },
         x = function(t) return -16 * side * apart(t) end, y = function(t) return 4 * side * apart(t) end }
end
shape{ "M-380 0 Q0 -6 380 0 Q0 6 -380 0 Z", x = 330, y = 150, rotation = -18, glow = { 12, "#6fd8ff" },
       scale_x = keys{ {CUT, 0}, {CUT + 0.1, 1, "out_cubic"} }, scale_y = keys{ {CUT + 0.1, 1}, {CUT + 0.6, 0} } }
emitter{ x = 330, y = 150, rotation = -18, area = {"line", 216, 0}, burst = { {CUT + 0.1, 90} }, blend = "add",
         life = between(0.6, 1.7), direction = between(-28, 28), speed = between(-620, 620), drag = 2.5, gravity = 70,
         size = 2, color = over{ "#ffe9b0", "#ffa23c", "#ff4f6a" }, alpha = over{ 1, 1, 0 },
         ribbon = { 0.2, width = over{ 1.4, 0 }, color = over{ "white", "transparent" } } }

shape{ "M-20 262 L36 222 L70 244 L118 214 L210 284 L400 296 L478 236 L512 252 L572 196 L660 258 V380 H-20 Z",
       color = gradient{ "#381040", "#a02c4e", angle = 90 } }
shape{ "M-20 300 L52 262 L96 286 L150 268 L250 318 H420 L508 274 L544 290 L600 256 L660 292 V380 H-20 Z",
       color = gradient{ "#1c0a2c", "#5a1a40", angle = 90 } }
shape{ "M-20 346 C120 340 200 312 320 312 C440 312 520 344 660 338 V380 H-20 Z", color = ink }

local lean = keys{ {0.2, 0}, {0.85, 7, "in_out_sine"}, {1.15, -9, "in_out_cubic"}, {2.6, -9}, {3.7, 0, "in_out_sine"} }
local ronin = group{ x = 316, y = 314, skew_x = lean }
shape{ "M-4 -84 C-26 -92 -44 -76 -84 -86 L-74 -79 L-82 -72 C-46 -66 -26 -82 -4 -77 Z", parent = ronin,
       color = "#d81e45", wobble = { 2.5, period = 0.5, wavelength = 60 } }
shape{ [[M0 -112 L32 -93 Q20 -89 8 -89 L7 -82 L18 -77 L13 -52 Q36 -40 42 -8 L34 -6 L44 2 H24 L22 -6 H16 L0 -26
         L-20 -6 H-28 L-32 2 H-48 L-40 -8 L-46 -11 Q-32 -38 -13 -52 L-18 -76 L-7 -82 L-8 -89 Q-20 -89 -32 -93 Z]],
       parent = ronin, color = ink }

-- The arm turns in a group that is flattened and tilted, so the blade sweeps an ellipse.
local swing = group{ parent = ronin, y = -68, rotation = -18, scale_y = 0.48 }
local arm = group{ parent = swing, rotation = keys{ {0.2, 165}, {0.85, 215, "in_out_sine"}, {1.2, -22, "in_out_cubic"},
                                                    {2.6, -28, "out_sine"}, {3.7, 165, "in_out_sine"} } }
local hilt, tip = group{ parent = arm, x = 48 }, group{ parent = arm, x = 168 }
local cutting = keys{ {0, false}, {0.85, true}, {1.2, false} }
ribbon{ follow = tip, hilt = hilt, emitting = cutting, length = 0.3, hilt_opacity = 0,
        width = over{ 120, 70, 0 }, color = over{ "#d8f8ff", "#28b8ff", "#3048ffa0" } }
ribbon{ follow = tip, hilt = hilt, emitting = cutting, length = 0.28, width = over{ 10, 0 }, glow = { 14, "#28b8ff" } }
shape{ "M48 -4 Q120 -10 168 0 L154 6 Q110 0 48 4 Z", parent = arm, color = gradient{ "#7f93c8", "white" } }
shape{ "M-6 -16 L30 -7 H46 V-13 H50 V13 H46 V7 H30 L22 22 L-6 16 Z", parent = arm, color = ink }
