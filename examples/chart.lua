-- A donut and a line chart that build themselves from two tables. Put your own numbers in.
scene{ size = {640, 360}, loop = 6, fps = 50, background = gradient{ "#1b1f4a", "#0b0d22", angle = 60 } }

local shares = { { "Sun", 46, "#ffd15c", "#ff8a4c" }, { "Wind", 32, "#4be8d0", "#3a9bff" },
                 { "Water", 22, "#c08bff", "#ff5fa8" } }
local months = { {"Jan", 22}, {"Feb", 34}, {"Mar", 29}, {"Apr", 52}, {"May", 46}, {"Jun", 71}, {"Jul", 84} }
local total = 0
for _, month in ipairs(months) do total = total + month[2] end

local grown = keys{ {0.2, 0}, {2.4, 1, "in_out_cubic"}, {5, 1}, {5.8, 0, "in_out_cubic"} }
local muted = "#8f97c9"

local function card(title, x, width)
  local panel = group{ x = x, y = 24 }
  rect{ parent = panel, origin = {0, 0}, width = width, height = 312, radius = 18,
        color = gradient{ "#ffffff12", "#ffffff05", angle = 90 }, stroke = { 1, "#ffffff1c" } }
  text{ title, parent = panel, x = 20, y = 28, origin = {0, 0.5}, size = 11, letter_spacing = 0.16, color = muted }
  return panel
end

-- The donut. A slice's angles are signals, so it stays round as it grows.
local mix, sum = card("ENERGY MIX", 24, 208), 0
circle{ parent = mix, x = 104, y = 132, radius = 63, stroke = { 22, "#ffffff0c" } }
local function angle(percent) return function(t) return -90 + 3.6 * percent * grown(t) end end
for i, share in ipairs(shares) do
  local name, percent, paint = share[1], share[2], gradient{ share[3], share[4], angle = 90 }
  local from, to = angle(sum + 0.5), angle(sum + percent - 0.5)
  shape{ path.pie{ radius = 74, inner_radius = 52, from = from, to = to, round = 6 }, parent = mix, x = 104, y = 132,
         color = paint }
  sum = sum + percent

  local row = group{ parent = mix, y = 210 + 25 * i }
  rect{ parent = row, x = 26, width = 11, height = 11, radius = 4, color = paint }
  text{ name, parent = row, x = 40, origin = {0, 0.5}, size = 13, color = "#d9ddff" }
  text{ function(t) return ("%.0f%%"):format(percent * grown(t)) end, parent = row, x = 188,
        origin = {1, 0.5}, size = 13 }
end
text{ function(t) return ("%.0f"):format(total * grown(t)) end, parent = mix, x = 104, y = 126, size = 30 }
text{ "GWh", parent = mix, x = 104, y = 152, size = 11, color = muted }

-- The line. Its area is the same path, closed along the axis.
local plot, points = group{ parent = card("OUTPUT BY MONTH", 248, 368), x = 50, y = 268 }, {}
for value = 0, 100, 25 do
  shape{ "M0 0 H288", parent = plot, y = -2 * value, stroke = { 1, "#ffffff20", dash = {2, 4} } }
  text{ tostring(value), parent = plot, x = -14, y = -2 * value, origin = {1, 0.5}, size = 10, color = muted }
end
for i, month in ipairs(months) do
  points[i] = { 288 * (i - 1) / (#months - 1), -2 * month[2] }
  text{ month[1], parent = plot, x = points[i][1], y = 20, size = 10, color = muted }
end
local line = path(points)
local tip = group{ parent = plot, z = 1, x = function(t) return (line(grown(t))) end,
                   y = function(t) return (select(2, line(grown(t)))) end }
shape{ line.data .. "V0 H0 Z", parent = plot, color = gradient{ "#3ad0ff90", "#6a5bff00", angle = 90 },
       mask = rect{ parent = plot, origin = {0, 1}, width = function() return tip.x end, height = 220 } }
shape{ line, parent = plot, trim = { 0, grown }, stroke = { 3, gradient{ "#8f7bff", "#4be8d0" }, cap = "round" } }

circle{ parent = tip, radius = 5, color = "#14173a", stroke = { 2.5, "white" }, glow = { 14, "#4be8d0" } }
local bubble = shape{ { path.rect{ width = 34, height = 21, radius = 7 }, "M-6 9 H6 L0 15 Z" }, parent = tip, y = -26 }
text{ function() return ("%.0f"):format(-tip.y / 2) end, parent = bubble, size = 12, color = "#14173a" }
