-- Paints koi.png: three fish of 16 frames each, then a lily pad and a lotus that opens in 7 frames.
scene{ size = {1280, 640}, background = "transparent" }

local function oval(parent, x, y, length, width, rotation, color, feather)
  return circle{ parent = parent, x = x, y = y, radius = width / 2, scale_x = length / width, rotation = rotation,
                 origin = {0, 0.5}, color = color, feather = feather }
end

-- `u` runs from 0 at the nose to 1 at the root of the tail. A wave travels down the spine, and grows as it goes.
local function spine(u, phase)
  return 146 - 104 * u, (1.2 + 9 * u * u) * math.sin(2 * math.pi * (0.75 * u - phase))
end
local function heading(u, phase)
  local x1, y1 = spine(u, phase)
  local x2, y2 = spine(u + 0.01, phase)
  return math.deg(math.atan(y2 - y1, x2 - x1))
end
local function girth(u)
  return u < 0.26 and 13 - 8 * (1 - u / 0.26) ^ 2 or 2.4 + 10.6 * math.cos((u - 0.26) / 0.74 * math.pi / 2) ^ 1.2
end

local function koi(cell, kind, phase)
  local function fin(u, side, angle, length, spread)
    local x, y = spine(u, phase)
    for ray = -1, 1, 0.25 do
      oval(cell, x, y + side * girth(u) * 0.7, length * (1 + 0.16 * ray * side), length / 5,
           heading(u, phase) - side * angle + ray * spread, kind.fin)
    end
  end
  local stroke = math.sin(2 * math.pi * phase)
  for side = -1, 1, 2 do
    fin(0.2, side, 52 + 16 * side * stroke, 22, 22)
    fin(0.56, side, 30 - 8 * side * stroke, 14, 14)
    fin(0.97, side, 13, 29, 13)
  end
  local function along(from, to, color, size, shift, feather)
    for u = from, to, 0.008 do
      local x, y = spine(u, phase)
      circle{ parent = cell, x = x, y = y + shift(u) * girth(u), radius = size(u) * girth(u), color = color,
              feather = feather }
    end
  end
  local function constant(value) return function() return value end end
  along(0, 1, kind.flank, constant(1), constant(0))
  along(0.01, 1, kind.back, constant(0.66), constant(0), 5)
  for i, patch in ipairs(kind) do
    local from, to = patch[1], patch[2]
    local function size(u)
      return 0.28 + 0.42 * math.sin(math.pi * (u - from) / (to - from)) + 0.07 * math.sin(60 * u)
    end
    along(from, to, patch[3], size, function(u) return (0.97 - size(u)) * math.sin(14 * u + 2.4 * i) end)
  end
  along(0.1, 0.8, "#ffffff0b", constant(0.2), constant(-0.15), 5)
  along(0.34, 0.66, kind.fin, constant(0.06), function(u) return 0.2 * math.sin(9 * u - 2 * math.pi * phase) end)
  local x, y = spine(0.05, phase)
  for side = -1, 1, 2 do circle{ parent = cell, x = x, y = y + side * 6.4, radius = 1.3, color = "#15100e" } end
end

local kinds = {
  { flank = "#d5cfc6", back = "#fffaf0", fin = "#fff4e648",
    {0.07, 0.2, "#ea3a1c"}, {0.33, 0.56, "#ea3a1c"}, {0.68, 0.84, "#ea3a1c"} },
  { flank = "#e08a12", back = "#ffc83a", fin = "#ffcf6048" },
  { flank = "#d8480f", back = "#ff7420", fin = "#ffc9a048",
    {0.16, 0.34, "#fff6ea"}, {0.4, 0.52, "#1c1a22"}, {0.6, 0.76, "#fff6ea"}, {0.8, 0.9, "#1c1a22"} },
}
for index = 0, 47 do
  koi(group{ x = index % 8 * 160, y = index // 8 * 80 + 40 }, kinds[index // 16 + 1], index % 16 / 16)
end

-- The pad is a fan of narrow blades, with a gap for its notch.
local pad = group{ x = 80, y = 560 }
for _, layer in ipairs{ {76, "#8dbb55"}, {73.5, "#38834a"}, {58, "#58a85408"}, {36, "#8cc86408"} } do
  for angle = 14, 346, 0.5 do oval(pad, 0, 0, layer[1] + 1.2 * math.sin(angle / 13), 9, angle, layer[2]) end
end
for angle = 30, 330, 25 do oval(pad, 0, 0, 68, 1.3, angle, "#b4dc8460") end

for frame = 1, 7 do
  local lotus, open = group{ x = 80 + frame * 160, y = 560 }, (1 - math.cos(math.pi * (frame - 1) / 6)) / 2
  for ring, color in ipairs{ "#e8699c", "#f594ba", "#fdc3d8", "#ffecf2" } do
    local length = (76 - 13 * ring) * (1 - 0.035 * (1 + ring / 2) * (1 - open))
    for angle = ring * 20, ring * 20 + 359, 40 do
      oval(lotus, 0, 0, length + 2, length * 0.42, angle, "#7a1c4a50", 4)
      oval(lotus, 0, 0, length, length * 0.36, angle, color)
      oval(lotus, 0, 0, length * 0.85, length * 0.14, angle, "#ffffff50", 4)
    end
  end
  for angle = 0, 359, 15 do oval(lotus, 0, 0, 11 + 2 * open, 2.4, angle, "#f7a81c") end
  circle{ parent = lotus, radius = 6, color = "#ffe066" }
end
