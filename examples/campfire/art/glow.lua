-- The effect's one image: brio render art/glow.lua -o glow.png
scene{ size = {64, 64}, background = "transparent" }
emitter{ x = 32, y = 32, burst = 1, size = 64 }
