-- A comet. However fast it moves, each particle is born where the emitter was at that very instant.
scene{ size = {480, 360}, loop = 5, background = "#04061a" }

emitter{ name = "stars", x = 240, y = 180, area = {"box", 480, 360}, rate = 50, life = 5, size = between(1.5, 4),
         color = between("#9fb8ff", "#ffe9d0"), alpha = over{ 0, between(0.3, 1), 0 } }

local turn = 2 * math.pi / 5
local head = group{ x = function(t) return 240 + 170 * math.sin(turn * t) end,
                    y = function(t) return 180 + 95 * math.sin(2 * turn * t) end }

emitter{ name = "tail", parent = head, blend = "add", rate = 1100, life = between(0.9, 2.6), area = {"disc", 4},
         speed = between(0, 22), inherit = 0.12, drag = 0.8, turbulence = { 34, size = 30, period = 5 },
         size = over{ between(12, 20), between(10, 34), 8 }, alpha = over{ 0.1, 0.09, 0 },
         color = over{ {0, "#b8f4ff"}, {0.2, "#3aa0ff"}, {0.6, "#7a4dff"}, {1, "#d23cb8"} },
         glow = { 40, "#4050ff", 1.2 } }

emitter{ name = "dust", parent = head, blend = "add", rate = 160, life = between(0.8, 2.2), speed = between(5, 42),
         inherit = 0.2, drag = 1, size = between(1.5, 4), color = between("#ffffff", "#8fe0ff"),
         alpha = over{ 1, 0.3, 0.9, 0.2, 0.6, 0 } }

circle{ parent = head, radius = 7, feather = 8, glow = { 30, "#3d8bff", 4 } }
