-- All that is not played on: the sky, five layers of parallax, and the weather. None of it needs a script.
local theme = require "view.theme"

local WIDE = 20000 -- for what must fill any window

local function sky(root)
  local look = theme.now
  -- A taller window lifts the moon.
  local function moon_y() return -128 - math.min(300, 0.42 * (scene.view[4] - 540)) end
  local function moon_x() return math.min(330, 0.27 * scene.view[3]) end

  local stops = { { 0, look.zenith }, angle = 90 }
  for i, place in ipairs{ 0.36, 0.58, 0.77, 0.91, 1 } do stops[i + 1] = { place, look.sky[i] } end
  rect{ parent = root, pin = "center", y = 165, origin = {0.5, 1}, width = WIDE, height = 900, color = gradient(stops) }
  pan{ "images/stars.webp", parent = root, parallax = 0.004, opacity = 0.8 }
  emitter{ "images/icons.webp", grid = 6, frame = theme.icons.star, name = "twinkle", parent = root, pin = "center",
           y = -420, area = {"box", 1400, 700}, rate = 14, life = 2, prewarm = true,
           size = over{ 0, between(6, 14), 0 } }
  if look.snow then
    sprite{ "images/winter/aurora.webp", parent = root, pin = "center", x = -90, width = 1100, height = 330,
            y = function() return 0.7 * moon_y() - 104 end, blend = "add", opacity = 0.7,
            wobble = { amplitude = 12, period = 7, wavelength = 460, slice = 4 } }
  end
  local moon = group{ parent = root, pin = "center", x = moon_x, y = moon_y }
  sprite{ "images/glow.webp", parent = moon, width = 560, color = look.halo, opacity = 0.75 }
  sprite{ theme.image "moon", parent = moon, scale = 0.9 }
  pan{ theme.image "clouds", parent = root, y = 20, wrap = "x", parallax = 0.015, speed_x = -7 }
  emitter{ theme.image "vesper", grid = {12, 5}, animation = "25-36", frame_order = "loop", fps = 22, name = "far bats",
           parent = root, pin = "right", x = 40, y = -130, area = {"box", 0, 190}, rate = 0.35, life = 26,
           prewarm = true, direction = between(176, 188), speed = between(50, 75), size = between(20, 38),
           color = look.deep, alpha = over{ 0.8, 0.8, 0.8, 0 } }
end

local function weather(root)
  local flakes = { name = "weather", parent = root, z = 5, pin = "center", x = 150, area = {"box", 1800, 1600},
                   life = 3, prewarm = true, alpha = over{ 0, 0.9, 0.9, 0 }, sway = { 12, 2.5 } }
  if theme.now.snow then
    flakes.rate, flakes.size = 230, between(4, 11)
    flakes.velocity = { x = between(-240, -90), y = between(40, 110) }
  else
    flakes.rate, flakes.size, flakes.color, flakes.blend = 34, between(4, 9), theme.gold, "add"
    flakes.velocity = { x = between(-170, -60), y = between(-25, 10) }
  end
  emitter(flakes)
end

---@param root brio.Node Its children from z = 1 to 3 lie between the landscape and the fog.
return function(root)
  local look = theme.now
  scene.background = look.zenith
  sky(root)
  pan{ theme.image "mountains", parent = root, y = 150, wrap = "x", parallax = 0.03 }
  pan{ theme.image "hills", parent = root, y = 56, wrap = "x", parallax = 0.07, offset_x = 60 }
  rect{ parent = root, pin = "center", y = 175, origin = {0.5, 0}, width = WIDE, height = 560, color = look.fog }
  pan{ theme.image "woods", parent = root, y = 150, wrap = "x", parallax = 0.25 }
  pan{ theme.image "valley", parent = root, y = 440, wrap = "x", parallax = 0.5 }

  rect{ parent = root, z = 4, pin = "center", y = 240, origin = {0.5, 0}, width = WIDE, height = 480,
        color = gradient{ { 0, look.fog .. "00" }, { 0.7, look.murk, "in_sine" }, { 1, look.deep }, angle = 90 } }
  rect{ parent = root, z = 4, pin = "center", y = 700, origin = {0.5, 0}, width = WIDE, height = WIDE,
        color = look.deep }
  pan{ theme.image "valley", parent = root, z = 4, y = 790, wrap = "x", parallax = 1.3, color = look.deep }
  rect{ parent = root, z = 4, pin = "center", y = 715, origin = {0.5, 0}, width = WIDE, height = WIDE,
        color = look.abyss }
  weather(root)
end
