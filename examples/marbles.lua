-- A Galton board. Marbles fall through pegs that light up when struck, take the colour of the bin that they reach, and
-- pile up into a bell curve. Then the floor slides away.
scene{ size = {640, 360}, duration = 15, fps = 30, background = "#090a1c" }
physics{ gravity = 900 }

local MIDDLE, GAP, BINS, RIM, FLOOR = 320, 26, 15, 208, 334

-- From blue at the left, through pink, to gold at the right.
local function hue(x)
  local turn = (x - MIDDLE) / 62
  return rgb(0.68 + 0.32 * math.cos(turn - 0.9), 0.6 + 0.3 * math.cos(turn - 3), 0.66 + 0.34 * math.cos(turn + 1.3))
end

circle{ x = MIDDLE, y = 190, radius = 220, feather = 420, scale_x = 1.5, color = "#241c56" }
circle{ x = MIDDLE, y = 0, radius = 50, feather = 150, color = "#8f9bff60", blend = "add" }

local function ring(peg, _, hit)
  tween(peg.data.glow, { opacity = 0 },
        { from = { opacity = math.min(0.25 + hit.speed / 160, 1) }, duration = 0.7, ease = "out_quad" })
end
for row = 0, 7 do
  for column = -(row + 5) / 2, (row + 5) / 2 do
    local x, y = MIDDLE + column * GAP, 48 + row * 20
    local glow = circle{ x = x, y = y, radius = 8, feather = 20, color = hue(x), blend = "add", opacity = 0 }
    circle{ x = x, y = y, radius = 3, color = "#8d92d8", data = { glow = glow },
            body = { type = "static", on_collide = ring } }
  end
end

-- A sensor across the mouth of each bin paints what passes.
local function paint(mouth, marble)
  tween({ marble, marble.data.halo }, { color = hue(mouth.x) }, { duration = 0.25 })
end
for bin = -(BINS - 1) / 2, (BINS + 1) / 2 do
  local x = MIDDLE + bin * GAP
  rect{ x = x - GAP / 2, y = RIM, origin = {0.5, 0}, width = 2, height = FLOOR - RIM, color = "#5a58a880",
        body = { type = "static", friction = 0 } }
  if bin < BINS / 2 then
    group{ x = x, y = RIM + 14, body = { type = "static", sensor = true, width = 16, height = 4, on_collide = paint } }
  end
end

-- Kinematic bodies follow their nodes, so the two halves of the floor are simply tweened.
for side = -1, 1, 2 do
  local half = rect{ x = MIDDLE + side * 99, y = FLOOR + 3, width = 198, height = 6, color = "#8683d8",
                     body = { type = "kinematic", friction = 0 } }
  local slide = tween(half, { x = MIDDLE + side * 297 }, { duration = 1.5, ease = "in_out_cubic", yoyo = true })
  timeline{ 12, slide, loops = forever }
end
group{ x = MIDDLE, y = 420, body = { type = "static", sensor = true, width = 4000, height = 40,
                                     on_collide = function(_, marble) marble:destroy() end } }

every(1 / 32, function()
  if now() % 15 > 9 then return end
  local marble = circle{ x = MIDDLE + 22 * (math.random() - 0.5), y = -8, radius = 3.4, color = "#e9ecff",
                         body = { elasticity = 0.6, friction = 0, drag = 2.5, velocity = {0, 140},
                                  fixed_rotation = true } }
  marble.data.halo = circle{ parent = marble, radius = 6, feather = 14, color = "#8f9bff",
                             opacity = 0.2, blend = "add" }
  circle{ parent = marble, x = -1.2, y = -1.3, radius = 1.1, feather = 1.5, color = "#ffffffd0" }
end)
