-- As many tinted 32x32 particles as `count` says. draw_particle_quads in particles.c makes the same ones.
scene{ size = {1920, 1080}, fps = 60, duration = 1, background = "#333366" }

emitter{ x = 960, y = 540, area = { shape = "box", width = 1920, height = 1080 }, prewarm = true,
         rate = tonumber(params.count or 20000) / 2, life = 2, speed = between(5, 20), size = 32,
         color = between("#ff6633", "#3399ff"), alpha = between(0.2, 0.9) }
