-- A hit: a flash, a shock wave, sparks and embers. Tune it with `brio play hit.lua`; hits.c spawns it in an SDL game.
scene{ size = { 320, 320 }, duration = 1.4, background = "#0b1026" }

local x, y = 160, 160
local tint = params.tint or ({ "#ff8a2a", "#ff4f8b", "#38c8ff", "#a06bff" })[math.random(4)]

local function light(radius, color, seconds)
  circle{ x = x, y = y, blend = "add", color = color, radius = radius, feather = 2 * radius,
          scale = keys{ {0, 0.5}, {seconds, 1.2, "out_expo"} }, opacity = keys{ {0, 1}, {seconds, 0, "out_cubic"} } }
end
light(56, tint, 0.7)
light(22, "white", 0.35)

-- The glint: two thin rays, crossed at a slant of their own.
local slant = math.random(-30, 30)
for i, length in ipairs{ 7, 3.5 } do
  circle{ x = x, y = y, blend = "add", radius = 14, feather = 24, rotation = slant + 90 * (i - 1),
          scale_x = keys{ {0, 2}, {0.4, length, "out_expo"} }, scale_y = keys{ {0, 0.4}, {0.4, 0, "out_quad"} } }
end

-- The shock wave: many specks at one speed make a ring.
emitter{ x = x, y = y, blend = "add", burst = 420, life = 0.55, speed = between(540, 560), drag = 6,
         size = over{ 5, 13 }, color = tint, alpha = over{ 0.7, 0.25, 0 } }

emitter{ x = x, y = y, blend = "add", burst = 46, life = between(0.35, 0.85), speed = between(160, 720), drag = 4.5,
         gravity = 220, size = over{ 6, 2 }, stretch = 0.06, color = over{ "white", "#ffe9a8", tint },
         alpha = over{ 1, 1, 0 } }

emitter{ x = x, y = y, blend = "add", burst = 34, life = between(0.8, 1.4), speed = between(40, 340), drag = 3.2,
         gravity = -30, turbulence = { 260, 50 }, size = over{ 8, 5, 1 }, color = over{ "white", tint, tint },
         alpha = over{ 1, 0.5, 1, 0.4, 0.9, 0 } }
