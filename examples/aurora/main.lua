-- A logo from an SVG file draws itself on. Its elements are found by their ids, and a second file is the sparkle.
scene{ size = {640, 360}, loop = 6, fps = 50,
       background = gradient{ "#16204d", "#070a1e", type = "radial", from = {180, 180}, radius = 480 } }

emitter{ image = "star.svg", x = 320, y = 180, area = {"box", 640, 360}, rate = 14, life = between(1.5, 3), speed = 0,
         size = over{ 0, between(5, 15), 0 }, color = "#bfe6ff90", blend = "add" }

local logo = svg{ "logo.svg", x = 316, y = 180 }
local function part(name, start)
  local found = logo:find(name)
  for key, value in pairs(start) do found[key] = value end
  return found
end
local lines = { part("outline", { trim = 0 }), part("ridge", { trim = 0 }), part("waves", { trim = 0 }) }
local name = part("name", { trim = 0, glow = { 14, "#ff9d5a", strength = 0.5 } })
local scenery = { part("sky", { opacity = 0 }), part("land", { opacity = 0 }), part("lights", { opacity = 0 }) }
local motto = part("motto", { opacity = 0 })
logo:find("lights").wobble = { amplitude = 5, wavelength = 120, period = 3 }

timeline{
  { lines, { trim = 1 }, duration = 1.2, stagger = 0.3, ease = "in_out_cubic", at = 0.1 },
  { name, { trim = 1 }, duration = 1.8, ease = "in_out_sine", at = 0.7 },
  { scenery, { opacity = 1 }, duration = 1, stagger = 0.3, at = 1.2 },
  { motto, { opacity = 1 }, duration = 0.8, at = 2.3 },

  { scenery, { opacity = 0 }, duration = 0.5, at = 5 },
  { motto, { opacity = 0 }, duration = 0.4, at = "<" },
  { lines, { trim = { from = 1 } }, duration = 0.7, ease = "in_cubic", at = 5.2 },
  { name, { trim = { from = 1 } }, duration = 0.7, ease = "in_cubic", at = "<" },
}
