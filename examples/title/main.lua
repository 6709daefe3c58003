scene{ size = {1280, 720}, loop = 6, fps = 25 }

pan{ "sky.png" }
sprite{ "aurora.png", x = 640, y = 130, blend = "add", wobble = { amplitude = 16, period = 6, wavelength = 420 } }
pan{ "ridge.png", y = 520, wrap = "x", speed_x = -80 }   -- each layer moves by its own width in one loop
pan{ "hills.png", y = 500, wrap = "x", speed_x = -160 }
emitter{ x = 760, y = -20, area = {"box", 1700, 0}, rate = 36, life = 9, direction = between(100, 118),
         speed = between(80, 170), size = between(6, 17), alpha = over{ 0.9, 0.9, 0.9, 0 } }
pan{ "pines.png", y = 440, wrap = "x", speed_x = -320 }

sprite{ "logo.png", x = 394,
        y = keys{ {1.5, 250}, {2.2, 130, "out_cubic"}, {3.6, 250, "out_bounce"} },
        rotation = keys{ {1.2, 0}, {2.6, 360, "in_out_back"} } }
text{ "Brio", x = 758, y = 252, size = 200, letter_spacing = 0.06, color = "#fff6e6",
      outline = { 7, "#fff6e6" }, shadow = { 0, 10, "#b8405e" },
      wobble = { amplitude = 9, period = 2, wavelength = 420 } }
text{ "motion is a function of time", x = 640, y = 404, size = 34, letter_spacing = 0.1, color = "#ffe3dc" }
