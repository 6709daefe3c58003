-- A koi pond. Every fish, leaf and flower is a frame or an animation of one atlas, koi.json.
scene{ size = {640, 360}, loop = 16, fps = 30, background = "#04222c" }

local TURN = 2 * math.pi / 16 -- once in a loop
circle{ x = 320, y = 170, radius = 250, feather = 420, scale_x = 1.35, scale_y = 0.8, color = "#0f6468" }
for i = 1, 26 do -- light on the bed
  circle{ x = function(t) return 320 + 250 * math.sin(i * 2.4) + 18 * math.sin(2 * TURN * t + i) end,
          y = function(t) return 180 + 130 * math.sin(i * i) + 12 * math.cos(3 * TURN * t + i) end,
          radius = 16 + i, feather = 46, scale_y = 0.45, rotation = -24, color = "#3fd0b412", blend = "add" }
end

-- A shadow is the same sprite in black, a little way off.
local function shaded(keys, drop)
  sprite(keys)
  sprite(keys){ parent = group{ x = drop * 0.6, y = drop, z = keys.z - 1.5 }, color = "#00121a", opacity = 0.33 }
end

local function koi(animation, scale, across, down, laps, phase, depth)
  local function angle(t) return laps * TURN * t + phase end
  shaded({ "koi.json", animation = animation, start_time = -phase * 1.01, speed = 0.75, scale = scale,
           origin = {0.64, 0.5},
           z = 3 - depth, color = rgb(1 - 0.55 * depth, 1 - 0.28 * depth, 1 - 0.26 * depth),
           x = function(t) return 320 + across * math.cos(angle(t)) end,
           y = function(t) return 180 + down * math.sin(angle(t)) end,
           rotation = function(t)
             return math.deg(math.atan(laps * down * math.cos(angle(t)), -laps * across * math.sin(angle(t))))
           end }, 16 - 9 * depth)
end
koi("ogon", 0.5, 230, 128, -1, 0.6, 0.9)
koi("kohaku", 0.44, 212, 112, -1, 1.0, 1)
koi("showa", 0.54, 240, 135, -1, 3.9, 0.8)
koi("ogon", 0.78, 178, 122, 1, 2.3, 0.3)
koi("showa", 0.72, 190, 128, 1, 5.3, 0.35)
koi("kohaku", 1, 88, 74, 1, 0.9, 0)
koi("showa", 0.94, 88, 74, 1, 0.9 + math.pi, 0.05)

local pads = { {38, 52, 0.8}, {128, 14, 0.52}, {8, 146, 0.42}, {590, 306, 0.92}, {488, 348, 0.5}, {628, 204, 0.44},
               {604, 30, 0.46}, {52, 334, 0.38} }
for i, pad in ipairs(pads) do
  shaded({ "koi.json", frame = "pad", x = pad[1], y = pad[2], scale = pad[3], z = 5,
           rotation = function(t) return 83 * i + 6 * math.sin(TURN * t + i) end }, 9)
end
shaded({ "koi.json", animation = "lotus", x = 566, y = 286, scale = 0.72, z = 7, start_time = -0.75 }, 4)
shaded({ "koi.json", animation = "lotus", x = 70, y = 66, scale = 0.52, z = 7, start_time = -1.75, rotation = 15 }, 3)
