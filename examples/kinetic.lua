-- A poster of words that do what they say. The camera starts on its middle tile, and pulls back to show all nine.
scene{ size = {960, 540}, loop = 8, fps = 50, background = "#15131f" }
camera.zoom = keys{ {0, 3}, {0.9, 3}, {2, 1, "in_out_quart"}, {7, 1}, {8, 3, "in_out_quart"} }

local ink, paper, red, blue = "#15131f", "#f7f0e3", "#ff4f30", "#2c3cf0"
local yellow, pink, green = "#ffcd38", "#ffb5c8", "#0b6b53"

local function tile(column, row, color)
  return rect{ x = 320 * column - 160, y = 180 * row - 90, width = 320, height = 180, color = color, clip = true }
end
local function word(parent, words, color, more)
  local style = { words, parent = parent, color = color, size = 72, weight = 900, anchor = "cap" }
  for key, value in pairs(more or {}) do style[key] = value end
  return text(style)
end
-- Keys that come round every four seconds, so much later than the beat.
local function beat(lag, list)
  list[#list + 1] = { 4, list[#list][2] }
  list.loops, list.delay = forever, lag - 4
  return keys(list)
end

for i, letter in ipairs(word(tile(1, 1, red), "RISE", paper, { size = 104 }):split("letters", { clip = true })) do
  letter.y = beat(1.2 + 0.09 * i, { {0, 120}, {0.7, 0, "out_expo"}, {3.1, 0}, {3.7, -120, "in_expo"} })
end

local pull = beat(1.6, { {0, 0}, {1, 1, "in_out_cubic"}, {2.4, 1}, {3.5, 0, "out_elastic"} })
for i, letter in ipairs(word(tile(2, 1, paper), "STRETCH", ink, { size = 54 }):split "letters") do
  letter.scale_y = function(t) return 1 + pull(t) * (2.5 - 0.62 * math.abs(i - 4)) end
end

local wheel = tile(3, 1, blue)
for ring, radius in ipairs{ 62, 96, 130, 164 } do
  local circle, count = path.circle{ radius = radius }, 2 + ring
  for i = 1, count do
    text{ "AROUND •", parent = wheel, path = circle, size = 20 + ring, weight = 900, color = paper,
          opacity = 1.15 - 0.22 * ring, align = "center",
          path_offset = function(t) return (i + (-1) ^ ring * t / 4) / count end }
  end
end
word(wheel, "SPIN", yellow, { size = 36, rotation = beat(2.8, { {0, 0}, {1.3, 360, "in_out_back"} }) })

local sea = tile(1, 2, ink)
for row = -2, 2 do
  word(sea, "WAVE", row == 0 and pink or "transparent",
       { size = 76, letter_spacing = 0.07, y = 68 * row, outline = row ~= 0 and { 1.5, "#ffb5c8a0" },
         wobble = { amplitude = 11, period = 2, wavelength = 320, phase = row / 14, slice = "glyph" } })
end

local title = word(tile(2, 2, yellow), { "WORDS THAT ", { "MOVE", color = red, italic = true } }, ink,
                   { size = 56, max_width = 260, line_height = 0.76, align = "center" })
for i, each in ipairs(title:split "words") do
  each.scale = keys{ {0.16 * i - 0.16, 0}, {0.16 * i + 0.3, 1, "out_back"}, {7.5 + 0.05 * i, 1},
                     {7.85 + 0.05 * i, 0, "in_back"} }
end

local floor = tile(3, 2, pink)
for i, letter in ipairs(word(floor, "DROP", blue, { size = 88, y = 26 }):split "letters") do
  local lag, lean = 1.5 + 0.14 * i, i % 2 == 0 and 1 or -1
  letter.y = beat(lag, { {0, -170}, {0.9, 0, "out_bounce"}, {3.1, 0}, {3.7, 130, "in_cubic"} })
  letter.rotation = beat(lag, { {0, 40 * lean}, {0.9, 0, "out_cubic"}, {3.1, 0}, {3.7, -50 * lean, "in_cubic"} })
end

text{ { "type it,\n", { "печатай,\n", color = red }, { "اكتبها", color = blue } }, parent = tile(1, 3, paper),
      size = 42, weight = 700, color = ink, line_height = 0.95, align = "left",
      reveal = beat(1.2, { {0, 0}, {1.7, 1}, {3.4, 1}, {3.8, 0} }) }

local gauge = tile(2, 3, green)
local level = beat(1.4, { {0, 0}, {2.2, 100, "in_out_cubic"}, {3.3, 100}, {3.9, 0, "in_cubic"} })
local bar = rect{ parent = gauge, x = -160, origin = {0, 0.5}, height = 180, color = "#9cf0c4",
                  width = function(t) return 3.2 * level(t) end }
word(gauge, level, "#9cf0c4", { format = "%d%%", size = 84 })
word(gauge, level, green, { format = "%d%%", size = 84, mask = { bar, keep = true } })

for i, letter in ipairs(word(tile(3, 3, ink), "FOCUS", paper, { size = 70 }):split "letters") do
  local sharp = beat(1.3 + 0.22 * i, { {0, 0}, {0.9, 1, "out_cubic"}, {2.6, 1}, {3.6, 0, "in_out_sine"} })
  letter{ blur = function(t) return 9 - 9 * sharp(t) end, scale = function(t) return 1.25 - 0.25 * sharp(t) end }
end
