-- Fireworks in three generations: rockets, the stars that burst at their deaths, and the glitter at the stars'.
scene{ size = {480, 360}, loop = 6, seed = 4, background = "#050716" }

circle{ x = 240, y = 420, radius = 170, scale_x = 2.6, feather = 300, color = "#27204d" }

for i, color in ipairs{ "#ff5c7a", "#ffc14d", "#5cd6ff", "#a98bff" } do
  local rockets = emitter{ name = color, x = 96 * i, y = 360, rate = 0.5, delay = 0.47 * (i * 3 % 4),
                           life = between(1, 1.2), direction = between(-102, -78), speed = between(290, 370),
                           gravity = 210, blend = "add", size = 3.5, stretch = 0.12, color = "#ffe2b8",
                           alpha = over{ 0.9, 0.4 } }

  emitter{ at_death_of = rockets, life = 0.5, blend = "add", size = 240, color = color,
           alpha = over{ {0, 0.5}, {1, 0, "out_cubic"} } }

  local lit = group{ glow = { 22, color, 1.6 } }   -- one glow for the stars and all their ghosts
  local stars = emitter{ parent = lit, at_death_of = rockets, burst = 200, life = between(1.1, 1.7), blend = "add",
                         speed = between(40, 200), drag = 1.7, gravity = 42, inherit = 0.2, size = 4.2, stretch = 0.1,
                         color = over{ {0, "white"}, {0.2, color} }, alpha = over{ 0.7, 1, 1, 0.4 },
                         trail = { 5, 0.055, 0.5 } }

  emitter{ at_death_of = stars, burst = { {0, 1}, {0.12, 1} }, life = between(0.1, 0.35), blend = "add",
           speed = between(5, 25), gravity = 30, size = between(2, 4.5), color = "#fff3d6", alpha = over{ 1, 0 } }
end

for i = 0, 23 do
  rect{ x = 20 * i + 10, y = 360, origin = {0.5, 1}, width = 21, height = math.random(10, 44), color = "#030410" }
end
