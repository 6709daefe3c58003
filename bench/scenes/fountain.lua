-- The clip that is encoded: 120 frames of about 3,000 glowing particles.
scene{ size = {640, 360}, fps = 30, duration = 4, background = "#070a1c" }

emitter{ x = 320, y = 340, blend = "add", prewarm = true, rate = 1500, life = between(1.5, 2.5),
         direction = between(-120, -60), speed = between(150, 380), gravity = {0, 240},
         size = over{ 6, between(6, 16), 2 }, alpha = over{ 0.4, 0.8, 0 },
         color = over{ "#fff2c0", "#ff8a3b", "#ff4f9a", "#4a5bff" } }
