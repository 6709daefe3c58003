-- A pendulum wave, with ghost trails and motion blur. Compare: --set ghosts=0 --set shutter=0
scene{ size = {640, 360}, loop = 30, fps = 25, background = "#0a0820", shutter = tonumber(params.shutter) or 240,
       shutter_samples = 12 }
circle{ x = 320, y = 200, radius = 170, scale_x = 1.7, feather = 340, color = "#2a1660", opacity = 0.8 }

local hues = keys{ {0, "#ffd166"}, {0.3, "#ff5d73"}, {0.55, "#c05cff"}, {0.8, "#4d8dff"}, {1, "#4be8d0"} }
local count = 15
for i = 0, count - 1 do
  -- Each makes one swing more in the loop than the one below, so they drift apart and meet again.
  local swings, length, color = 10 + count - 1 - i, 92 + 15.5 * i, hues(i / (count - 1))
  local arm = group{ x = 320, y = 20,
                     rotation = function(t) return 58 * math.cos(2 * math.pi * swings * t / scene.loop) end }
  rect{ parent = arm, width = 0.7, height = length, origin = {0.5, 0}, color = color, opacity = 0.3 }
  circle{ parent = arm, y = length, radius = 12, feather = 24, color = color, opacity = 0.6, blend = "add" }
  circle{ parent = arm, y = length, radius = 5.5, feather = 1.5, color = color, blend = "add",
          trail = { count = tonumber(params.ghosts) or 14, interval = 2 / 75, opacity = 0.5 } }
  circle{ parent = arm, y = length, radius = 3, feather = 3, opacity = 0.9 }
end
circle{ x = 320, y = 20, radius = 3, color = "#fff3cf" }
