-- A shooting star strikes a moon: a hit-stop, slow motion, and then full speed again. It is all written at its natural
-- pace, and one time_scale bends it. The gauge is outside that clock.
scene{ size = {640, 360}, loop = 4, fps = 50, background = "#0a0c1f" }

local HIT = 0.7
local sky = group{ time_scale = keys{ {HIT, 1}, {HIT, 0}, {0.9, 0}, {0.9, 0.06}, {2, 0.12}, {2.6, 1, "in_cubic"} } }
camera{ clock = sky, shake = keys{ {HIT, 0}, {HIT, 7}, {1.3, 0, "out_quad"} } }

circle{ parent = sky, x = 380, y = 170, radius = 150, feather = 420, color = "#232a66" }
for _ = 1, 90 do
  circle{ parent = sky, x = math.random(640), y = math.random(360), radius = 0.4 + 0.7 * math.random(),
          color = "#cdd8ff", opacity = math.random() }
end

local moon = group{ parent = sky, x = 380, y = 170, scale = keys{ {HIT, 1}, {HIT, 0}, {1.6, 0}, {2.2, 1, "out_back"} } }
circle{ parent = moon, radius = 24, color = "#e4eeff", glow = { 36, "#3f6cff" } }

local star = group{ parent = sky, x = keys{ {0.2, -60}, {HIT, 380} }, y = keys{ {0.2, 20}, {HIT, 170} } }
emitter{ parent = star, rate = 1800, delay = 0.2, duration = 0.5, life = between(0.1, 0.45), speed = between(0, 40),
         blend = "add", size = over{ 15, 1 }, color = over{ "#fff3d0", "#ff8a3c", "#b0246a" }, alpha = over{ 0.7, 0 },
         glow = { 20, "#ff7030", 1.5 } }

local function burst(keys)
  keys.parent, keys.x, keys.y, keys.delay, keys.blend = sky, 380, 170, HIT, "add"
  emitter(keys)
end
burst{ burst = 1, life = 0.2, size = over{ 230, 420 }, color = "#ffdcae", alpha = over{ {0, 1}, {1, 0, "out_cubic"} } }
burst{ burst = 420, life = between(0.5, 1.3), area = {"disc", 24, outward = true}, speed = between(60, 900), drag = 3,
       gravity = 160, size = between(1.5, 4), stretch = 0.03, color = over{ "white", "#7fc4ff", "#5a4bff" },
       alpha = over{ 1, 1, 0 }, glow = { 18, "#3f6cff", 1.6 } }
burst{ burst = 200, life = between(0.4, 1.1), direction = between(-5, 45), speed = between(200, 1500), drag = 3.5,
       gravity = 220, size = between(2, 4), stretch = 0.04, color = over{ "#fff3d0", "#ffa23c", "#ff3c6a" },
       alpha = over{ 1, 1, 0 }, glow = { 18, "#ff6030", 1.2 } }

local gauge = group{ pin = "bottom_left", x = 24, y = -22 }
rect{ parent = gauge, origin = {0, 0.5}, width = 120, height = 3, color = "#ffffff28" }
rect{ parent = gauge, origin = {0, 0.5}, height = 3, color = "#ffb45c",
      width = function() return 120 * sky.time_scale end }
text{ function() return ("time_scale = %.2f"):format(sky.time_scale) end, parent = gauge, origin = {0, 1}, y = -6,
      size = 14, color = "#b9c3ee" }
