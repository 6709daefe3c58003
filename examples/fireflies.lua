-- Fireflies over a pond. Each flashes a little sooner when its neighbours do, so waves of light form by
-- themselves.
scene{ size = {640, 360}, duration = 12, fps = 30, tick_rate = 60, background = "#040a18" }

local SHORE = 262
local function random(low, high) return low + (high - low) * math.random() end

circle{ x = 330, y = SHORE, radius = 300, feather = 520, scale_x = 1.5, scale_y = 0.62, color = "#17566b" }
for _ = 1, 70 do
  circle{ x = random(0, 640), y = random(0, 170), radius = random(0.4, 0.9), color = "#cfe6ff",
          opacity = random(0.2, 0.8) }
end
circle{ x = 500, y = 68, radius = 40, feather = 130, color = "#4f86a880", blend = "add" }
circle{ x = 500, y = 68, radius = 17, color = "#e9f3f2" }

-- A fir's outline goes up one side and down the other, out to each bough's tip and back in.
local function fir(x, height, color)
  local points, boughs = {}, height // 6
  for i = -boughs, boughs do
    local share = math.abs(i) / boughs
    local reach, y = i / boughs * height * random(0.16, 0.24), (share - 1) * height
    table.insert(points, { reach, y })
    table.insert(points, #points + (i < 0 and 1 or 0), { reach / 2, y - 3 })
  end
  shape{ points, x = x, y = SHORE + 2, color = color }
end
for x = 0, 640, 13 do fir(x + random(-5, 5), random(35, 62), "#0e3446") end
for x = 0, 640, 24 do fir(x + random(-8, 8), random(0.7, 1) * (22 + (x - 350) ^ 2 / 620), "#061725") end

rect{ x = 320, y = SHORE, origin = {0.5, 0}, width = 640, height = 100, color = "#04111e" }
circle{ x = 340, y = SHORE + 32, radius = 150, feather = 220, scale_x = 1.5, scale_y = 0.12, color = "#0f3c4e" }
for i = 1, 16 do
  rect{ y = SHORE + 8 + i * 5, width = random(10, 24) + i, height = 1, feather = 1.5, color = "#bcdde6",
        opacity = 0.5 - i / 36, x = function(t) return 500 + 5 * math.sin(1.3 * t + i * i) end }
end

-- It meanders: its heading drifts at random, and bends towards its home when it strays.
local wander = {}
function wander.update(e, dt)
  local me = e.data
  me.turn = me.turn * (1 - dt) + random(-30, 30) * dt
  local dx, dy = math.cos(me.heading), math.sin(me.heading)
  me.heading = me.heading + (me.turn + (dx * (me.home_y - e.y) * 2 - dy * (me.home_x - e.x)) / 40) * dt
  e.x, e.y = e.x + 22 * e.scale * dx * dt, e.y + 14 * e.scale * dy * dt
  me.mirror.x, me.mirror.y = e.x, me.water + (me.water - e.y) * 0.3
end

-- When it has charged it flashes, and that hurries the others within its reach, which is a hidden circle.
local flash = {}
function flash.update(e, dt)
  local me = e.data
  me.charge = me.charge + dt / 2.4
  if me.charge < 1 then return end
  me.charge = 0
  for _, other in ipairs(me.reach:overlapping "firefly") do other.data.charge = other.data.charge * 1.04 end
  wait(tween({ e, me.mirror }, { opacity = 1 }, { duration = 0.2, ease = "out_quad" }))
  wait(0.15)
  tween({ e, me.mirror }, { opacity = 0.14 }, { duration = 1.5, ease = "in_out_sine" })
end

for i = 1, 110 do
  local near = (i / 110) ^ 2   -- the last are large, and in front
  local x, water, scale = random(20, 620), SHORE + 2 + 48 * near, 0.4 + near
  local y, opacity = water - 14 - math.random() ^ 2 * (95 + 130 * near), random(0.14, 0.8)
  local mirror = circle{ x = x, y = water + (water - y) * 0.3, radius = 3, feather = 8, scale = scale, scale_x = 2,
                         scale_y = 0.3, color = "#d8e65a90", blend = "add", opacity = opacity }
  local fly = group{ x = x, y = y, scale = scale, opacity = opacity, isolate = false,   -- its lights add up
                     tags = "firefly", scripts = { wander, flash } }
  fly.data = { home_x = x, home_y = y, water = water, heading = random(0, 2 * math.pi), turn = 0, mirror = mirror,
               charge = math.random(), reach = circle{ parent = fly, radius = 80 / scale, visible = false } }
  circle{ parent = fly, radius = 11, feather = 36, color = "#9ccc2858", blend = "add" }
  circle{ parent = fly, radius = 4, feather = 10, color = "#e8e040c0", blend = "add" }
  circle{ parent = fly, radius = 1.7, feather = 1.5, color = "#fffbd8", blend = "add" }
end

for i = 1, 90 do
  local x, lean = i % 2 == 0 and random(-10, 150) or random(560, 650), random(-14, 14)
  circle{ x = x, y = 372, radius = random(22, 30) + math.abs(x - 350) / 14, scale_x = 0.04, origin = {0.5, 0.85},
          color = "#01060c", rotation = function(t) return lean + 3 * math.sin(t + x / 50) end }
end
