-- A light sweeps through a logo. The logo is the light's mask, and a gradient is the mask of its reflection.
scene{ size = {640, 360}, loop = 4, bloom = { 0.55, radius = 26, threshold = 0.72 },
       background = gradient{ "#1d2442", "#05060e", type = "radial", center = {320, 150}, radius = {430, 250} } }

local LETTERS = "M-190 45 V-45 H-172 L-128 13 V-45 H-108 V45 H-126 L-170 -13 V45 Z " ..
                "M-40 -48 A48 48 0 0 1 -40 48 A48 48 0 0 1 -40 -48 Z " ..
                "M-40 -30 A30 30 0 0 0 -40 30 A30 30 0 0 0 -40 -30 Z " ..
                "M14 -45 H36 L61 17 L86 -45 H108 L70 45 H52 Z M96 45 L134 -45 H152 L190 45 H168 L143 -17 L118 45 Z"
local STAR = "M0 -22 Q3 -3 22 0 Q3 3 0 22 Q-3 3 -22 0 Q-3 -3 0 -22 Z"
local GOLD = gradient{ {0, "#e9c880"}, {0.48, "#b07c30"}, {0.52, "#6e4418"}, {1, "#c8964a"}, angle = 90 }

local function lit_logo(place)
  local logo = group(place)
  shape{ LETTERS, parent = logo, color = GOLD, stroke = { 1.5, gradient{ "#ffeab8", "#7a5020", angle = 90 } } }
  shape{ STAR, parent = logo, x = -40, color = "#e9c880" }

  local light = group{ parent = logo, x = keys{ {0.3, -290}, {2.5, 290, "in_out_sine"} }, skew_x = -24,
                       mask = { logo, keep = true }, blend = "add" }
  rect{ parent = light, width = 120, height = 120, color = gradient{ "transparent", "#ffe9c0d0", "transparent" } }
  rect{ parent = light, x = -44, width = 7, height = 120, feather = 4, color = "#fff8" }
  return logo
end

lit_logo{ x = 320, y = 160 }
local fade = rect{ x = 320, y = 245, width = 640, height = 74, color = gradient{ "white", "transparent", angle = 90 } }
lit_logo{ x = 320, y = 258, scale_y = -1, blur = 2, opacity = 0.35, mask = fade }

shape{ path.star{ 4, radius = 34, inner_radius = 3 }, x = 472, y = 115, glow = { 14, "#ffd98a" },
       rotation = keys{ {1.7, -40}, {2.9, 50} },
       scale = keys{ {1.7, 0}, {2, 1, "out_cubic"}, {2.9, 0, "in_out_sine"} } }
text{ "PICTURES", x = 320, y = 300, size = 15, letter_spacing = 1.1, color = "#a99470" }
