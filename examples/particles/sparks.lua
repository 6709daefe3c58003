-- A grinder's sparks. They stretch along their velocity, bounce off the floor, and split as they burn out.
scene{ size = {480, 360}, loop = 3, background = "#090a0e" }

rect{ x = 240, y = 345, width = 480, height = 30, color = "#15161c" }
circle{ x = 330, y = 330, radius = 110, scale_y = 0.14, feather = 200, color = "#b8480e", blend = "add" }
circle{ x = 92, y = 120, radius = 56, color = "#262a34" }
circle{ x = 92, y = 120, radius = 50, color = "#1a1d25" }
circle{ x = 92, y = 120, radius = 9, color = "#3b414f" }

local sparks = emitter{ name = "sparks", x = 112, y = 172, blend = "add", life = between(0.4, 1.5),
                        rate = keys{ {0, 260}, {0.75, 620, "in_out_sine"}, yoyo = true, loops = forever },
                        direction = between(-28, 14), speed = between(200, 560), gravity = 620, drag = 0.7,
                        bounds = {-999, -999, 2999, 1329}, bounce = between(0.2, 0.6), friction = 0.25,
                        size = between(1.8, 3), stretch = 0.045, alpha = over{ 1, 1, 0.6 },
                        color = over{ {0, "#fffbe6"}, {0.25, "#ffc850"}, {1, "#ff4a10"} },
                        glow = { 16, "#ff6a14", 2 } }
emitter{ at_death_of = sparks, burst = 3, blend = "add", life = between(0.06, 0.16), speed = between(60, 150),
         inherit = 0.5, size = 1.8, stretch = 0.04, color = "#ffd98a", alpha = over{ 0.9, 0 } }

circle{ x = 112, y = 172, radius = 8, feather = 10, glow = { 44, "#ff7a1a", 5 } }
