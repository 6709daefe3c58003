-- A hundred nodes a second, each with a name, a tag and a timer of its own, of which 25 are alive.
local count = 0

every(0.01, function()
  count = count + 1
  local name = "enemy" .. count
  local enemy = rect{ name = name, tags = name, x = count % 640, y = 180, width = 8, height = 8 }
  enemy:after(3600, enemy.destroy)
  enemy:after(0.25, enemy.destroy)
end)
