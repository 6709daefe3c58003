-- Fireflies over a pond. Each follows its neighbours and flashes a little sooner when they do, so the swarm finds one
-- rhythm by itself.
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

-- A fir is a stack of boughs that narrow towards the top.
local function fir(x, height, color)
  for level = 0, 1, 3 / height do
    circle{ x = x + random(-1, 1), y = SHORE - level * height, radius = 2.4, color = color, rotation = random(-9, 9),
            scale_x = 0.3 + (1 - level) * height * random(0.06, 0.1) }
  end
end
for x = 0, 640, 13 do fir(x + random(-5, 5), random(35, 62), "#0e3446") end
for x = 0, 640, 24 do fir(x + random(-8, 8), random(0.7, 1) * (22 + (x - 350) ^ 2 / 620), "#061725") end

rect{ x = 320, y = SHORE, origin = {0.5, 0}, width = 640, height = 100, color = "#04111e" }
circle{ x = 340, y = SHORE + 32, radius = 150, feather = 220, scale_x = 1.5, scale_y = 0.12, color = "#0f3c4e" }
for i = 1, 16 do
  rect{ y = SHORE + 8 + i * 5, width = random(10, 24) + i, height = 1, feather = 1.5, color = "#bcdde6",
        opacity = 0.5 - i / 36, x = function(t) return 500 + 5 * math.sin(1.3 * t + i * i) end }
end

-- Towards the neighbours, along with them, away from the nearest, and after a lure that wanders over the water.
local flock = {}
function flock.update(e, dt)
  local me, t = e.data, now()
  local ax = (320 + 210 * math.sin(0.55 * t) - me.x) * 0.16 + random(-260, 260)
  local ay = (185 + 40 * math.sin(0.9 * t) - me.y) * 0.6 + random(-260, 260)
  for _, other in ipairs(me.near) do
    local dx, dy = other.x - me.x, other.y - me.y
    local pull = 0.04 - 330 / (dx * dx + dy * dy + 20)
    ax, ay = ax + dx * pull + (other.vx - me.vx) * 0.1, ay + dy * pull + (other.vy - me.vy) * 0.1
  end
  me.vx, me.vy = me.vx + ax * dt, me.vy + ay * dt
  local keep = 1 + (48 - math.sqrt(me.vx * me.vx + me.vy * me.vy)) * 0.04 * dt
  me.vx, me.vy = me.vx * keep, me.vy * keep
  me.x, me.y = me.x + me.vx * dt, me.y + me.vy * dt
  e{ x = me.x, y = me.y }
  me.mirror{ x = me.x, y = SHORE + 6 + math.abs(SHORE - me.y) * 0.5 }
end

-- Who is near changes slowly, so it is enough to look a few times a second.
local look = {}
function look.update(e)
  local me = e.data
  me.near = {}
  for _, other in ipairs(tagged "firefly") do
    if other ~= e and (other.data.x - me.x) ^ 2 + (other.data.y - me.y) ^ 2 < 60 ^ 2 then
      table.insert(me.near, other.data)
    end
  end
  wait(random(0.2, 0.4))
end

local flash = {}
function flash.update(e, dt)
  local me = e.data
  me.charge = me.charge + dt / 2
  if me.charge < 1 then return end
  me.charge = 0
  for _, other in ipairs(me.near) do other.charge = other.charge * 1.035 end
  wait(tween({ e, me.mirror }, { opacity = 1 }, { duration = 0.15 }))
  tween({ e, me.mirror }, { opacity = 0.3 }, { duration = 1.3, ease = "out_quad" })
end

for _ = 1, 70 do
  local x, y, opacity = random(60, 580), random(110, 250), random(0.3, 0.8)
  local mirror = group{ opacity = opacity }
  circle{ parent = mirror, radius = 4, feather = 10, scale_x = 1.6, scale_y = 0.35, color = "#c8e65a90", blend = "add" }
  local fly = group{ x = x, y = y, opacity = opacity, tags = "firefly", scripts = { look, flock, flash },
                     data = { x = x, y = y, vx = random(-40, 40), vy = 0, charge = math.random(), mirror = mirror } }
  emitter{ parent = fly, rate = 45, life = 0.9, speed = between(0, 3), blend = "add",
           size = over{ 4, 1 }, alpha = over{ 0.7, 0 }, color = over{ "#e6ff70", "#2fd6a0" } }
  circle{ parent = fly, radius = 9, feather = 24, color = "#a8d83070", blend = "add" }
  circle{ parent = fly, radius = 2, feather = 2.5, color = "#fffbc8", blend = "add" }
end

for i = 1, 90 do
  local x, lean = i % 2 == 0 and random(-10, 150) or random(560, 650), random(-14, 14)
  circle{ x = x, y = 372, radius = random(22, 30) + math.abs(x - 350) / 14, scale_x = 0.04, origin = {0.5, 0.85},
          color = "#01060c", rotation = function(t) return lean + 3 * math.sin(t + x / 50) end }
end
