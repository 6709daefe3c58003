-- One Lottie file three times: as it is with pollen from one of its layers, and twice with its layers changed.
scene{ size = {800, 400}, duration = 4, background = gradient{ "#2b1458", "#0c0722", type = "radial" } }

local flower = lottie{ "flower.json", x = 400, y = 200, height = 380 }
emitter{ parent = flower:find "Heart", rate = 30, life = 2, speed = between(40, 110), size = over{ 9, 0 },
  direction = between(0, 360), color = "#ffe9a8", blend = "add", delay = 0.8 }

for i, hue in ipairs{ -75, 70 } do
  local small = lottie{ "flower.json", x = i * 580 - 470, y = 200, height = 210, start_time = i * 0.3, loops = 1 }
  small:find "Halo".visible = false
  small:find "Outer".adjust = { hue = hue }
  small:find "Middle".adjust = { hue = hue }
end
