-- A logo that writes itself. One path is both the stroke, which `trim` draws on, and the way of the pen's spark.
scene{ size = {640, 360}, loop = 5, fps = 50,
       background = gradient{ "#2a1654", "#0b0820", type = "radial", radius = 400 } }

local script = path{ [[
  M-226 -8 C-176 -28 -128 -100 -128 -145 C-128 -180 -160 -174 -168 -130 C-174 -100 -180 -60 -178 -30
  C-176 12 -116 12 -106 -40 C-103 -58 -108 -76 -120 -74 C-136 -70 -126 -40 -98 -42
  C-76 -44 -62 -62 -54 -84 C-54 -70 -38 -68 -20 -72 C-28 -50 -34 -34 -32 -18 C-29 10 14 10 36 -72
  C30 -50 22 -34 24 -18 C27 8 66 8 87 -36 C94 -58 108 -74 130 -74 C100 -74 84 -46 86 -26 C90 10 148 10 155 -40
  C158 -62 146 -74 132 -74 C112 -72 120 -38 160 -38 C186 -38 208 -52 224 -72 ]] }
local ink = gradient{ "#35e0ff", "#8f7bff", "#ff5fa8", "#ffc35c" }

local logo = group{ x = 312, y = 226, skew_x = -6 }
shape{ script, parent = logo, stroke = { 1.5, "#ffffff30", cap = "round", dash = {0, 6} } }
local line = shape{ script, parent = logo, stroke = { 11, ink, cap = "round", join = "round" }, trim = 0,
                    glow = { 26, strength = 0.9 } }
local pen = circle{ parent = logo, x = -226, y = -8, glow = 18,
                    radius = keys{ {0, 0}, {0.2, 7, "out_back"}, {2.2, 7}, {2.5, 0} } }
emitter{ parent = pen, rate = 160, delay = 0.2, duration = 2.1, life = between(0.3, 0.9), speed = between(20, 130),
         gravity = 120, size = over{ between(3, 7), 0 }, color = over{ "white", "#ffc35c", "#ff5fa8" }, blend = "add" }

local dot = shape{ path.star{ 4, radius = 24, inner_radius = 8, round = 2 }, parent = logo, x = 44, y = -114,
                   color = "#fff1c9", glow = { 20, "#ffb04a" }, scale = 0, rotation = -180 }
local motto = text{ "MOTION WITH SPIRIT", x = 320, y = 286, size = 15, letter_spacing = 0.2, color = "#cfc4ff",
                    opacity = 0 }

timeline{
  { line, { trim = 1 }, duration = 2.1, ease = "in_out_sine", at = 0.2 },
  { pen, { path = script }, duration = 2.1, ease = "in_out_sine", at = "<" },
  { dot, { scale = 1, rotation = 0 }, spring = { frequency = 1.8, damping = 0.55 }, at = 2.2 },
  { motto, { opacity = 1, letter_spacing = 0.55 }, duration = 1.2, ease = "out_cubic", at = "<" },

  { line, { trim = { from = 1 } }, duration = 0.8, ease = "in_out_cubic", at = 4.1 },
  { motto, { opacity = 0 }, duration = 0.5, at = "<" },
  { dot, { scale = 0, rotation = 90 }, duration = 0.4, ease = "in_back", at = "<0.2" },
}
