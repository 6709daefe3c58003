-- A neon sign. Each tube is a stroke that glows, and a wide blur of it lights the bricks.
scene{ size = {640, 360}, loop = 4, background = "#060409" }

for row = 0, 15 do
  for column = 0, 11 do
    rect{ x = 58 * column + 29 * (row % 2), y = 24 * row, width = 55, height = 21, radius = 2,
          color = ("hsl(290, 12%%, %d%%)"):format(math.random(8, 12)) }
  end
end
rect{ x = 320, y = 180, width = 640, height = 360,
      color = gradient{ {0.4, "transparent"}, {1, "#000c"}, type = "radial", radius = {400, 260} } }

local function tube(outline, color, power)
  local function line(width, paint, look)
    look[1], look.x, look.y, look.stroke = outline, 320, 180, { width, paint, cap = "round", join = "round" }
    return shape(look)
  end
  line(26, color, { blur = 44, blend = "color_dodge", opacity = power })      -- its light on the wall
  line(6, "#3a3040", { shadow = { 3, 7, "#000c", 6 } })                       -- the glass, when it is off
  local lit = line(7, color, { glow = { 18, strength = 1.1 }, opacity = power })
  shape{ outline, parent = lit, stroke = { 2.5, "#fff", cap = "round", join = "round" }, blur = 0.8 }
end

local FRAME = "M-120 -108 H190 A40 40 0 0 1 230 -68 V68 A40 40 0 0 1 190 108 H-190 A40 40 0 0 1 -230 68 V-10"
local MOON = "M-196 -138 A50 50 0 1 0 -140 -72 A41 41 0 0 1 -196 -138 Z"
local LUNA = "M-140 -14 C-96 -6 -52 -44 -66 -66 C-80 -84 -102 -50 -108 -10 C-113 24 -124 52 -150 52 " ..
             "C-172 52 -168 28 -144 32 C-110 38 -80 78 -10 70 C50 63 110 56 168 66 " ..
             "M-58 -10 L-65 22 C-70 48 -40 46 -28 14 L-22 -10 L-29 24 C-33 46 -10 44 2 16 " ..
             "L9 -10 L-2 40 C8 4 26 -12 38 -10 C52 -7 42 14 40 26 C38 46 58 44 72 20 " ..
             "M120 -2 C104 -22 76 -2 76 22 C76 48 104 46 116 14 L123 -10 L115 24 C111 48 136 44 152 16"

tube(FRAME, "#20b8ff", 1)
tube(LUNA, "#ff2d95", function(t) return 0.96 + 0.04 * math.sin(14 * math.pi * t) end)
tube(MOON, "#ffb020", keys{ {1, 1}, {1.04, 0}, {1.12, 0.8}, {1.2, 0}, {1.8, 0}, {1.84, 1}, {1.92, 0.2}, {2.05, 1} })
