-- One timeline plays this whole card. Try: brio play examples/postcard.lua --set title=NAPOLI
scene{ size = {640, 360}, loop = 6, fps = 25, background = "#43307a" }
local cream, ink = "#fff6e6", "#1d1a4a"

-- The set, as it stands before the timeline and after it.
for _ = 1, 70 do
  circle{ x = math.random(640), y = math.random(230), z = -7, radius = 0.7 + math.random(), color = cream }
end

local glow = {}
for i, color in ipairs{ "#ffd978", "#ffa65c", "#f67a63", "#d05a75", "#9c4683", "#6a3885" } do
  glow[i] = circle{ x = 320, y = 330, z = -i, radius = 10 + 58 * i, scale = 0.6, color = color }
end

local cloud = [[M-48 0 A10 10 0 1 1 -44 -19 A18 18 0 0 1 -21 -35 A27 27 0 0 1 30 -32
                A16 16 0 0 1 47 -20 A10 10 0 0 1 48 0 Z]]
local west = shape{ cloud, x = -70, y = 110, scale = 0.9, color = "#ffe3dc" }
local east = shape{ cloud, x = 710, y = 196, scale = 0.75, color = "#ffe3dc" }

for i, color in ipairs{ "#4b4a9e", "#35347d", "#27255f", ink } do
  rect{ x = 320, y = 212 + 24 * i, origin = {0.5, 0}, width = 680, height = 160, color = color,
        wobble = { amplitude = 2 + i, period = i % 2 == 0 and 3 or -3, wavelength = 70 + 45 * i } }
end

local route = path{ {-40, 205}, {120, 200}, {300, 160}, {400, 100}, {385, 42}, {320, 30}, {268, 70}, {290, 128},
                    {390, 148}, {530, 110}, {690, 50} }
local plane = text{ "✈", x = -40, size = 58, color = ink, z = 1 }
local flight = 2.8
local trail = shape{ route, stroke = { 2.5, cream, dash = {8, 9} }, trim = 0 }

local title, tiles = params.title or "LISBOA", {}
for letter in title:gmatch(utf8.charpattern) do
  local tile = group{ x = 320 + 54 * (#tiles - (utf8.len(title) - 1) / 2), y = 400, rotation = -30 }
  rect{ parent = tile, y = 5, width = 48, height = 56, color = "#f67a63" }
  rect{ parent = tile, width = 48, height = 56, color = cream }
  text{ letter, parent = tile, size = 36, color = ink, outline = { 1.2, ink } }
  tiles[#tiles + 1] = tile
end
local caption = text{ "WISH YOU WERE HERE", x = 320, y = 334, size = 14, letter_spacing = 0.9, color = "#ffd978",
                      opacity = 0 }

timeline{
  { glow, { y = 196, scale = 1 }, spring = { frequency = 0.8, damping = 0.6 }, stagger = 0.05, at = 0.1 },
  { west, { x = 104 }, duration = 1.6, ease = "out_cubic", at = "<0.2" },
  { east, { x = 548 }, duration = 1.6, ease = "out_cubic", at = "<0.1" },

  { "takeoff", at = 0.6 },
  { plane, { path = route }, face = true, duration = flight, at = "takeoff" },
  { trail, { trim = 1 }, duration = flight, at = "<0.1" },
  { trail, { trim = { from = 1 } }, duration = flight, at = "<1.3" },

  { tiles, { y = 280, rotation = 0 }, spring = { frequency = 1.8, damping = 0.5 }, stagger = 0.5 / #tiles,
    at = "takeoff+=0.5" },
  { caption, { opacity = 1, letter_spacing = 0.4 }, ease = "out_cubic", at = "<0.5" },

  { "dusk", at = 4.7 },
  { caption, { opacity = 0 }, duration = 0.3, at = "dusk" },
  { tiles, { y = 400, rotation = 20 }, duration = 0.5, ease = "in_back", stagger = 0.3 / #tiles, at = "<" },
  { west, { x = -70 }, ease = "in_cubic", at = "<" },
  { east, { x = 710 }, ease = "in_cubic", at = "<" },
  { glow, { y = 330, scale = 0.6 }, duration = 1, ease = "in_out_cubic", stagger = -0.04, at = "dusk+=0.1" },
}
