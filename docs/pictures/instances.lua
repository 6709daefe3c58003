scene{ size = { 760, 260 }, background = "#0b1026" }

local tints = { "#a06bff", "#ff8a2a", "#38c8ff", "#ff4f8b" }
for i, age in ipairs{ 0.03, 0.08, 0.15, 0.25, 0.4, 0.6 } do
  after(1 - age, function()
    instance{ "../../examples/embed/hit.lua", x = 120 * i - 40, y = 130 + 30 * (-1) ^ i,
              params = { tint = tints[i % 4 + 1] } }
  end)
end
