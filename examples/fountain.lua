-- Three jets of light. The loop's first frame is already full, so it has no beginning.
scene{ size = {640, 360}, loop = 4, fps = 25, background = "#070a1c" }

circle{ x = 320, y = 330, radius = 170, feather = 300, scale_y = 0.6, color = "#27207a" }

local jets = { { x = 190, color = "#ff4f9a" }, { x = 320, color = "#ffb03b" }, { x = 450, color = "#35c8ff" } }
for i, jet in ipairs(jets) do
  emitter{ x = jet.x, y = 326, blend = "add", rate = 700, life = between(1.1, 1.7),
           rotation = function(t) return 13 * math.sin((t / 4 + i / 3) * 2 * math.pi) end,
           direction = between(-96, -84), speed = between(250, i == 2 and 470 or 390), gravity = {0, 420},
           size = over{ 4, between(3, 10), 1 }, alpha = over{ 0.5, 0.9, 0 },
           color = over{ {0, "white"}, {0.2, jet.color}, {1, "#6a3bff"} }, glow = { 26, jet.color } }
  circle{ x = jet.x, y = 328, radius = 26, feather = 44, scale_y = 0.3, color = jet.color, blend = "add" }
end
