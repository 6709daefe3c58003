-- One sky through four cameras: a drifting main one that a flare shakes, two close-ups and a map.
-- Resize the window, and the panels keep to its corners.
scene{ size = {640, 360}, loop = 12, fps = 25, background = "#070a1c", viewport = "extend" }
local turn = 2 * math.pi / scene.loop

local stars = group{ name = "stars" }
for _ = 1, 420 do
  circle{ parent = stars, x = math.random(-160, 900), y = math.random(-240, 600), radius = 0.3 + math.random() * 0.6,
          color = "#cdd8ff", opacity = 0.2 + math.random() * 0.6 }
end
for _, cloud in ipairs{ {130, 90, "#3b1f6e"}, {520, 300, "#0f3f63"}, {330, 170, "#3a1c3c"} } do
  circle{ parent = stars, x = cloud[1], y = cloud[2], radius = 130, feather = 260, color = cloud[3], opacity = 0.7 }
end

local flare = keys{ {4, 0}, {4.15, 1, "out_quad"}, {5.6, 0, "out_cubic"} }
local sun = group{ x = 320, y = 180 }
circle{ parent = sun, radius = 40, feather = 80, color = "#ff6a2b", blend = "add", opacity = 0.6,
        scale = function(t) return 1 + 1.4 * flare(t) end }
circle{ parent = sun, radius = 25, feather = 20, color = "#ffab40", blend = "add" }
circle{ parent = sun, radius = 19, feather = 3, color = "#fff3cf" }
emitter{ parent = sun, area = {"ring", 18, 2}, rate = 50, burst = { {4, 260} }, life = between(0.6, 1.5), blend = "add",
         speed = between(6, 46), size = over{ 5, 0 }, color = over{ "#ffe9a8", "#ff5a2b" } }

local function planet(distance, radius, laps, phase, color, moons)
  local function angle(t) return laps * turn * t + phase end
  circle{ name = "orbits", parent = sun, radius = distance, opacity = 0.45,
          stroke = { 1.2, color, cap = "round", dash = {0, 2 * math.pi} } }
  local body = group{ x = function(t) return 320 + distance * math.cos(angle(t)) end,
                      y = function(t) return 180 + distance * math.sin(angle(t)) end }
  local globe = group{ parent = body, rotation = function(t) return math.deg(angle(t)) end } -- its day faces the sun
  circle{ parent = globe, radius = radius * 1.2, feather = radius * 1.4, color = color, opacity = 0.4, blend = "add" }
  circle{ parent = globe, radius = radius,
          color = gradient{ {0, "white"}, {0.3, color}, {1, "#141838"}, type = "radial",
                            center = {-radius / 2, 0}, radius = 1.4 * radius } }
  for i = 1, moons do
    local arm = group{ parent = body, rotation = function(t) return 140 * i + (7 - 2 * i) * 360 * t / scene.loop end }
    local moon = circle{ parent = arm, x = radius + 2 + 3.5 * i, radius = 1.2, color = "#e8ecff" }
    ribbon{ follow = moon, length = 0.3, width = over{ 2.4, 0.6 }, color = over{ "#e8ecffb0", "transparent" } }
  end
  circle{ name = "blip", parent = body, radius = 13, color = color }
  return body
end
planet(52, 4, 3, 2, "#ffb98a", 0)
local tethys = planet(92, 7, 2, 3.6, "#4fd6c8", 1)
local juno = planet(146, 10, 1, 2.3, "#e58bd8", 2)

camera{ hide = "blip", x = 84, zoom = function(t) return 1.02 - 0.05 * math.cos(turn * t) end,
        y = function(t) return 6 * math.sin(turn * t) end,
        shake = function(t) return 6 * flare(t) end, shake_rotation = function(t) return 0.8 * flare(t) end }

local function panel(title, pin, y, lens)
  local frame = group{ pin = pin, x = -88, y = y }
  rect{ parent = frame, width = 154, height = 104, color = "#46508c" }
  inset{ parent = frame, width = 152, height = 102, camera = lens }
  text{ title, parent = frame, x = -69, y = -45, origin = {0, 0}, size = 9, letter_spacing = 0.2, color = "#cdd8ff" }
end
local function following(body, zoom)
  return { x = function() return body.x - 320 end, y = function() return body.y - 180 end, zoom = zoom,
           hide = "blip, orbits" }
end
panel("TETHYS", "top_right", 64, following(tethys, 3.2))
panel("JUNO", "right", 0, following(juno, 2.2))
panel("CHART", "bottom_right", -64, { zoom = 0.3, hide = "stars" })
text{ "ORRERY", pin = "bottom_left", x = 18, y = -14, origin = {0, 1}, size = 15, letter_spacing = 0.4,
      color = "#fff3cf" }
