-- An explosion in layers, with a moment of slow motion. They share their group's clock.
scene{ size = {480, 360}, loop = 3, background = "#17141d" }

local pace = keys{ {0.3, 1}, {0.42, 0.2}, {1, 0.2}, {1.4, 1, "in_quad"} }
local blast = group{ x = 240, y = 186, time_scale = pace }
local function layer(keys)
  keys.parent, keys.delay = blast, 0.2 + (keys.delay or 0)
  return emitter(keys)
end

camera{ shake = keys{ {0.2, 0}, {0.2, 7}, {0.9, 0, "out_cubic"} } }

layer{ name = "smoke", delay = 0.04, burst = 70, life = between(1.2, 1.9), speed = between(60, 460), drag = 4.2,
       gravity = -70, turbulence = { 120, size = 50 }, size = over{ {0, 30}, {1, between(80, 130), "out_cubic"} },
       color = over{ "#6b3a26", "#3a3340", "#2c2833" }, alpha = over{ {0, 0}, {0.1, 0.75}, {1, 0} } }

layer{ name = "fireball", burst = 150, life = between(0.35, 0.95), speed = between(20, 520), drag = 5.5, gravity = -90,
       blend = "add", turbulence = { 500, size = 30 }, size = over{ {0, 20}, {0.3, between(36, 70)}, {1, 24} },
       color = over{ {0, "#ffe9b0"}, {0.2, "#ff9a2a"}, {0.55, "#d83a0c"}, {1, "#400a06"} },
       alpha = over{ 0.5, 0.4, 0 }, glow = { 70, "#ff5010", 0.7 } }

layer{ name = "shock", burst = 500, life = 0.42, area = {"ring", 4, outward = true}, speed = between(880, 900),
       drag = 3.4, blend = "add", size = {14, 20}, align = true, color = "#ffb97a",
       alpha = over{ {0, 0.3}, {1, 0, "out_quad"} } }

layer{ name = "debris", burst = 90, life = between(0.6, 1.6), speed = between(200, 820), drag = 2.2, gravity = 320,
       blend = "add", size = between(2, 3.6), stretch = 0.05, color = over{ "white", "#ffb347", "#ff4a14" },
       alpha = over{ 1, 1, 0 }, glow = { 8, "#ff7020", 3 } }

layer{ name = "flash", burst = 1, life = 0.22, blend = "add", size = over{ 200, 620 }, color = "#ffe6bd",
       alpha = over{ {0, 1}, {1, 0, "out_cubic"} } }
