-- Text that pans and wobbles. Try: brio play examples/marquee.lua --set title="Your name"
scene{ size = {640, 360}, loop = 4, fps = 25, background = "#ff6b57" }

-- A pan closes the loop if it moves by one copy of its text, and the gap, in that time.
local function ribbon(words, y, rotation, direction, ink, paper)
  local band = group{ x = 320, y = y, rotation = rotation }
  rect{ parent = band, width = 800, height = 50, color = paper }
  local ruler = text{ words, size = 24 }
  pan{ parent = band, text = words, size = 24, gap = 12, color = ink, rect = {-400, -14, 800, 40}, wrap = "x",
       speed_x = direction * (ruler.width + 12) / scene.loop }
  ruler:destroy()
end

for i = 1, 4 do
  rect{ x = 320, y = 180, width = 760, height = 250 - i * 46, color = "#ffd05c", opacity = 0.16,
        wobble = { amplitude = 14, period = i % 2 == 0 and 4 or -4, wavelength = 260 + i * 50 } }
end
ribbon("TWEENS ✦ PARTICLES ✦ WOBBLE ✦", 44, -4, -1, "#ffd05c", "#241a4d")
ribbon("SCRUB ✦ LOOP ✦ RENDER ✦", 316, -4, 1, "#241a4d", "#fff6e6")

text{ params.title or "Encore!", x = 320, y = 178, size = 104, letter_spacing = 0.03, rotation = -4, color = "#fff6e6",
      outline = { 6, "#241a4d" }, shadow = { 6, 8, "#241a4d" },
      wobble = { amplitude = 11, period = 1, wavelength = -420, slice = "glyph" } }
