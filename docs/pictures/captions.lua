scene{ size = {640, 360}, background = gradient{ "#27285c", "#b0587a", "#f6b26b", angle = 90 } }
circle{ x = 420, y = 214, radius = 46, color = "#ffe3a8" }
rect{ y = 220, origin = {0, 0}, width = 640, height = 140, color = "#4a4f8c" }
for i = 1, 8 do
  rect{ x = 420 + 14 * math.sin(i * 2.2), y = 216 + 11 * i, width = 104 - 9 * i, height = 3, radius = 2,
        color = "#ffd9a0" }
end
shape{ "M-62 0 H66 L44 20 H-46 Z M2 -6 V-124 Q46 -70 56 -6 Z M-4 -6 V-104 L-52 -6 Z", x = 210, y = 218,
       color = "#1b1b3f" }
captions{ "talk.srt" }
