-- A spell gathers, and bursts. Its shock wave bends all that was drawn before it.
scene{ size = {640, 360}, loop = 4, bloom = { 1.1, radius = 30, threshold = 0.35 },
       background = gradient{ "#241650", "#070516", type = "radial", radius = {420, 300} } }

local BURST = 1.6
local function after_burst(from, to, seconds, ease) return keys{ {BURST, from}, {BURST + seconds, to, ease} } end
camera{ shake = keys{ {BURST, 0}, {BURST, 6}, {BURST + 0.6, 0, "out_quad"} } }
local spell = group{ x = 320, y = 180 }

-- A lattice, for the wave to bend.
for i = -15, 15 do
  for _, angle in ipairs{ 0, 60, 120 } do
    shape{ { {-400, 26 * i}, {400, 26 * i} }, parent = spell, rotation = angle, stroke = { 1, "#8f7bff38" } }
  end
end

-- The seal draws itself, and is blown away.
local drawn = keys{ {0, 0}, {1.2, 1, "in_out_cubic"} }
local seal = group{ parent = spell, rotation = keys{ {0, -50}, {BURST, 30, "in_quad"} }, glow = 10,
                    scale = keys{ {1.2, 1}, {BURST, 0.82, "in_cubic"}, {BURST + 0.7, 1.5, "out_cubic"} },
                    flash = keys{ {1.2, 0}, {BURST, 0.8}, {BURST + 0.3, 0} },
                    blur = after_burst(0, 5, 0.7), opacity = after_burst(1, 0, 0.7, "out_quad") }
circle{ parent = seal, radius = 112, stroke = { 2, "#ffc766" }, trim = drawn }
circle{ parent = seal, radius = 102, stroke = { 7, "#ffc766", dash = {2, 5, 2, 5, 9, 9} }, trim = drawn }
circle{ parent = seal, radius = 92, stroke = { 1, "#ffc766" }, trim = drawn }
for i = 0, 2 do
  shape{ path.polygon{ 4, radius = 92 }, parent = seal, rotation = 30 * i, stroke = { 1.5, "#7fd8ff" }, trim = drawn }
end

local function light(look)
  look.parent, look.blend = spell, "add"
  emitter(look)
end
light{ name = "gathering", rate = 90, duration = 1, life = 0.6, direction = between(0, 360), orbit = 120,
       distance = over{ {0, between(130, 260)}, {1, 0, "in_quad"} },
       size = 3, color = "#58b8ff", alpha = over{ 0, 1, 1 }, ribbon = 0.12 }
light{ name = "core", burst = 1, life = BURST, size = over{ {0, 0}, {0.85, 110}, {1, 30} }, color = "#b8e8ff" }
light{ name = "flash", delay = BURST, burst = 1, life = 0.7, size = over{ 220, 380 },
       color = over{ "white", "#b060ff" }, alpha = over{ {0, 1}, {1, 0, "out_cubic"} } }
light{ name = "streamers", delay = BURST, burst = 46, life = between(0.9, 1.7), speed = between(260, 720), drag = 2.8,
       orbit = between(25, 60), size = 6, color = between("#ff3cb8", "#2890ff"), alpha = over{ 1, 1, 0 },
       ribbon = { 0.45, width = over{ 3, 0 } } }
light{ name = "dust", delay = BURST, burst = 420, life = between(0.8, 2.3), speed = between(30, 640), drag = 3,
       gravity = -24, turbulence = 90, size = between(2, 5), color = between("#ffb040", "#ff60c8"),
       alpha = over{ 1, 1, 0.4, 0.9, 0.2, 0.6, 0 } }

local front = after_burst(0, 420, 1.3, "out_cubic")
local force = keys{ {BURST, 0}, {BURST + 0.05, 1}, {BURST + 1.3, 0} }
group{ parent = spell, ripple = { function(t) return 14 * force(t) end, radius = front, width = 110, behind = true } }
circle{ parent = spell, radius = front, opacity = force, blend = "add",
        color = gradient{ {0.6, "transparent"}, {0.97, "#5a6cffa0", "in_cubic"}, {0.985, "#d0f0ff"}, {1, "transparent"},
                          type = "radial" } }
