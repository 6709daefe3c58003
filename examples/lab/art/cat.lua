-- The lab's irregular image, in white so that it can be tinted. With --set soft=on the shutter averages it over a
-- square of 16 by 16 offsets, which turns every edge into a ramp as wide as the boxes' feather.
local SOFT = params.soft and 24 or 0
scene{ size = {136, 136}, fps = 1, background = "transparent", shutter = SOFT > 0 and 360 or 0, shutter_samples = 256 }

local function offset(index) return SOFT * ((index + 0.5) / 16 - 0.5) end
local cat = group{ x = function(t) return 68 + offset(math.floor(t * 256) % 16) end,
                   y = function(t) return 68 + offset(math.floor(t * 16) % 16) end }

circle{ parent = cat, x = -9, y = 22, radius = 30, scale_x = 1.05 }               -- haunches
circle{ parent = cat, x = -17, y = 4, radius = 27, scale_x = 0.72 }               -- chest
circle{ parent = cat, x = -14, y = 47, radius = 30, scale_y = 0.2 }               -- paws
circle{ parent = cat, x = -19, y = -26, radius = 19, scale_x = 1.25 }             -- head
for side = -1, 1, 2 do
  local ear = group{ parent = cat, x = -19 + 13 * side, y = -37, rotation = 20 * side, scale_x = 0.62 }
  rect{ parent = ear, width = 24, height = 24, rotation = 45 }
end
local tail = path{ {10, 45}, {34, 41}, {42, 20}, {34, -4}, {38, -22}, {48, -24} }
for i = 0, 120 do
  local x, y = tail(i / 120)
  circle{ parent = cat, x = x, y = y, radius = 7 - i / 60 }
end
