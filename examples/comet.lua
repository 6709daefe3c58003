-- Fly a comet through the pale stars to draw their constellation. Hold the mouse button or a finger where it should go,
-- or steer with the arrows, WASD or a gamepad. Space or A dashes.
scene{ size = {640, 360}, duration = 8, background = "#070922" }

-- A star is x, y, and the stars that it is joined to.
local skies = {
  { name = "The Plough", {120, 128}, {205, 92, 1}, {266, 112, 2}, {345, 134, 3}, {372, 204, 4}, {486, 200, 5},
    {512, 108, 6, 4} },
  { name = "Cassiopeia", {150, 80}, {235, 180, 1}, {325, 150, 2}, {400, 228, 3}, {490, 112, 4} },
  { name = "The Swan", {200, 70}, {285, 128, 1}, {375, 178, 2}, {480, 236, 3}, {345, 48, 2}, {228, 216, 2} },
}

local function random(low, high) return low + (high - low) * math.random() end

circle{ x = 150, y = 60, radius = 170, feather = 330, scale_x = 1.5, color = "#23196099" }
circle{ x = 430, y = 370, radius = 230, feather = 440, scale_x = 1.8, scale_y = 0.6, color = "#8a3a7a" }
for i = 1, 170 do
  local glow = random(0.15, 0.6)
  circle{ x = random(0, 640), y = random(0, 320), radius = random(0.4, 1), color = "#d5dcff",
          opacity = function(t) return glow * (1 + 0.4 * math.sin(2 * t + i)) end }
end
for i, hill in ipairs{ {90, 300}, {560, 312}, {330, 326}, {20, 334}, {600, 338} } do
  circle{ x = hill[1], y = hill[2], origin = {0.5, 0}, radius = 280, scale_y = 0.4,
          color = i < 3 and "#1b1240" or "#0a0820" }
end
local hint = text{ "Hold the mouse or use the arrows. Space dashes.", x = 320, y = 345, size = 12, color = "#a99fd6" }

local function sparks(x, y, color)
  for _ = 1, 28 do
    local angle, reach = random(0, 2 * math.pi), random(12, 52)
    local spark = circle{ x = x, y = y, radius = random(0.8, 2), color = color, blend = "add" }
    tween(spark, { x = x + reach * math.cos(angle), y = y + reach * math.sin(angle), scale = 0 },
          { duration = random(0.7, 1.6), ease = "out_quad", on_complete = function() spark:destroy() end })
  end
end

local function axis(less, more, stick)
  return (input.held(table.unpack(more)) and 1 or 0) - (input.held(table.unpack(less)) and 1 or 0) + input.axis(stick)
end

local fly = {}
function fly.update(e, dt)
  local me = e.data
  local x = axis({ "left", "a", "pad_left" }, { "right", "d", "pad_right" }, "pad_left_x")
  local y = axis({ "up", "w", "pad_up" }, { "down", "s", "pad_down" }, "pad_left_y")
  if input.held("mouse_left", "touch") then
    local to_x, to_y = input.pointer()
    x, y = (to_x - e.x) / 60, (to_y - e.y) / 60
  end
  local push = math.max(math.sqrt(x * x + y * y), 1)
  me.vx, me.vy = me.vx + (260 * x / push - me.vx) * 5 * dt, me.vy + (260 * y / push - me.vy) * 5 * dt
  if input.pressed("space", "pad_a") then
    me.vx, me.vy = me.vx + 380 * x / push, me.vy + 380 * y / push
    sparks(e.x, e.y, "#7fe4ff")
  end
  e.x, e.y = math.min(math.max(e.x + me.vx * dt, 0), 640), math.min(math.max(e.y + me.vy * dt, 0), 300)
end

local comet = group{ name = "comet", x = 70, y = 240, z = 1, data = { vx = 0, vy = 0 }, scripts = { fly } }
emitter{ parent = comet, rate = 420, life = between(0.4, 1), speed = between(0, 14), blend = "add",
         size = over{ 13, 2 }, alpha = over{ 0.45, 0 }, color = over{ "#b9f6ff", "#3a8bff", "#a63bff" } }
circle{ parent = comet, radius = 12, feather = 30, color = "#4fc8ff90", blend = "add" }
circle{ parent = comet, radius = 4, feather = 3 }

local function join(chart, from, to)
  local line = shape{ { {from[1], from[2]}, {to[1], to[2]} }, parent = chart, z = -1,
                      stroke = { 1.2, "#ffd98aa0" }, trim = 0 }
  tween(line, { trim = 1 }, { duration = 0.5, ease = "out_cubic" })
end

local function light(chart, sky, index, lit)
  local star = sky[index]
  local flare = group{ parent = chart, x = star[1], y = star[2], scale = 0 }
  circle{ parent = flare, radius = 10, feather = 26, color = "#ffb04aa0", blend = "add" }
  shape{ path.star{ 4, radius = 14, inner_radius = 2 }, parent = flare, color = "#fff3d0" }
  tween(flare, { scale = 1 }, { duration = 0.6, ease = "out_back" })
  sparks(star[1], star[2], "#ffc46b")
  lit[index] = true
  for i, other in ipairs(sky) do
    for _, link in ipairs{ table.unpack(other, 3) } do
      if i == index and lit[link] then join(chart, sky[link], star) end
      if link == index and lit[i] then join(chart, other, star) end
    end
  end
end

-- One round, from start to end. When it returns, the next tick begins another.
local rounds = {}
function rounds.update(e)
  e.data.round = e.data.round % #skies + 1
  local sky, chart, lit = skies[e.data.round], group{ opacity = 0 }, {}
  for _, star in ipairs(sky) do
    circle{ parent = chart, x = star[1], y = star[2], radius = 7, feather = 18, color = "#8fa8ff80", blend = "add" }
    circle{ parent = chart, x = star[1], y = star[2], radius = 2.4, color = "#eef2ff" }
  end
  tween(chart, { opacity = 1 }, { duration = 0.8 })
  local left = #sky
  while left > 0 do
    wait(1 / 120)
    for i, star in ipairs(sky) do
      if not lit[i] and (star[1] - comet.x) ^ 2 + (star[2] - comet.y) ^ 2 < 20 ^ 2 then
        light(chart, sky, i, lit)
        left = left - 1
      end
    end
  end
  local title = text{ sky.name, name = sky.name, parent = chart, x = 320, y = 280, size = 28, color = "#ffe6b0",
                      opacity = 0 }
  tween(title, { opacity = 1, y = 266 }, { duration = 0.7, ease = "out_cubic" })
  tween(hint, { opacity = 0 }, { duration = 0.7 })
  wait(2.5)
  wait(tween(chart, { opacity = 0 }, { duration = 0.8 }))
  chart:destroy()
end
group{ data = { round = 0 }, scripts = { rounds } }
