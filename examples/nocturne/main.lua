-- An eclipse whose corona is the music's spectrum, over a sea that is its loudness. music.py makes the tune.
local SONG = "nocturne.ogg"
local LENGTH = sound.duration(SONG)
scene{ size = {960, 540}, loop = LENGTH, fps = 30, background = "#05040f" }
sound.music(SONG)

-- The places in the file that are heard around a time: near the loop's seam, both its end and its start.
local function places(t)
  t = (t + 0.05) % LENGTH - 0.05
  return t < 0.05 and { t, t + LENGTH } or { t }
end

local function loudness(t, low, high)
  local level = 0
  for _, place in ipairs(places(t)) do level = math.max(level, sound.loudness(SONG, place, low, high)) end
  return level
end

-- A meter jumps up and sinks slowly: it shows the loudest of the last few moments, each faded by its age.
-- It reads the file, not the speaker, so every frame can be drawn by itself.
local function meter(low, high, gain)
  return function(t)
    local level = 0
    for age = 0, 5 do level = math.max(level, loudness(t - age / 30, low, high) * 0.78 ^ age) end
    return math.min(level * gain, 1)
  end
end
local bass, bells, cymbals = meter(30, 110, 2.6), meter(600, 1400, 7), meter(6000, 15000, 45)

local function shade(share)
  local stops = { {255, 190, 90}, {255, 96, 110}, {214, 80, 220}, {100, 120, 255}, {90, 230, 255} }
  local place = share * 3.999
  local a, b, part = stops[place // 1 + 1], stops[place // 1 + 2], place % 1
  local function channel(i) return math.floor(a[i] + (b[i] - a[i]) * part) end
  return ("#%02x%02x%02x"):format(channel(1), channel(2), channel(3))
end

local X, Y, HORIZON = 480, 222, 438

circle{ x = X, y = HORIZON, radius = 380, feather = 760, scale_y = 0.55, color = "#2b1460" }
for _ = 1, 150 do
  local phase, size = math.random() * 2 * math.pi, 0.5 + math.random() ^ 3 * 1.2
  circle{ x = math.random(960), y = math.random(HORIZON - 20), radius = size, color = "#cfd8ff",
          opacity = function(t) return 0.3 + 0.25 * math.sin(phase + t / LENGTH * 8 * math.pi) end }
end
circle{ x = X, y = Y, radius = 170, feather = 300, color = "#7a2fd0", blend = "add",
        opacity = function(t) return 0.12 + 0.3 * bells(t) end }

local eclipse = group{ x = X, y = Y, scale = function(t) return 1 + 0.07 * bass(t) end }
emitter{ x = X, y = Y, blend = "add", rate = 70, life = between(1.6, 3),
         direction = between(0, 360), speed = between(70, 190), size = between(3, 7), alpha = over{ 0, 1, 0.7, 0 },
         color = over{ "#ffe2a8", "#ff7ac8", "#6ab8ff" } }

-- Each band is a ray on both sides, from the bass below to the treble above, which music has less of.
local BANDS = 56
local levels = { time = nil }
local function band(t, i)
  if levels.time ~= t then -- all rays ask for the same time, so one look at the spectrum serves them all
    levels = { time = t }
    for age = 0, 5 do
      for _, place in ipairs(places(t - age / 30)) do
        for k, level in ipairs(sound.spectrum(SONG, place, BANDS, 45, 13000)) do
          levels[k] = math.max(levels[k] or 0, (level * (7 + k * k / 70)) ^ 0.6 * 0.86 ^ age)
        end
      end
    end
  end
  return math.min(levels[i], 1.15)
end
for i = 1, BANDS do
  local share = (i - 0.5) / BANDS
  local function length(t) return 3 + 98 * band(t, i) end
  for side = -1, 1, 2 do
    local ray = group{ parent = eclipse, rotation = 90 + side * 180 * share }
    circle{ parent = ray, x = function(t) return 96 + length(t) / 2 end, radius = 7, feather = 14, color = shade(share),
            scale_x = function(t) return length(t) / 14 + 0.5 end, opacity = 0.2, blend = "add" }
    rect{ parent = ray, x = 96, origin = {0, 0.5}, width = length, height = 2.4, color = shade(share) }
    circle{ parent = ray, x = function(t) return 103 + length(t) end, radius = 1.4, color = "white",
            opacity = function(t) return math.min(band(t, i) * 1.2, 1) end }
  end
end
circle{ parent = eclipse, radius = 93, feather = 26, color = "#ffd9b0", blend = "add",
        opacity = function(t) return 0.45 + 0.55 * cymbals(t) end }
circle{ parent = eclipse, radius = 88.25, color = "#070514", stroke = { 1.5, "#fff4e0" } }
text{ "NOCTURNE", parent = eclipse, size = 14, letter_spacing = 0.4, color = "#e9dcff", opacity = 0.85 }

-- Each beat is born on the horizon, and rolls towards us as a line of light.
rect{ x = X, y = HORIZON, origin = {0.5, 0}, width = 960, height = 540 - HORIZON, color = "#060414", opacity = 0.92 }
circle{ x = X, y = HORIZON, radius = 300, feather = 500, scale_y = 0.004, color = "#ffb0d8", blend = "add" }
for row = 1, 26 do
  local depth = row / 26
  circle{ y = HORIZON + 100 * depth ^ 1.5, radius = 10, feather = 18, scale_y = 0.05 + 0.11 * depth, blend = "add",
          x = function(t) return X + 22 * depth * math.sin(row * 2.1 + t / LENGTH * 6 * math.pi) end,
          scale_x = function(t) return 2 + (50 + 45 * depth) * loudness(t - row / 30) end,
          color = shade(depth * 0.8), opacity = 1 - 0.55 * depth }
end
