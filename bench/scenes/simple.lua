scene{ size = {640, 360}, background = "#0b1026" }

circle{ x = 320, y = 140, radius = 60, color = "gold" }
text{ "Hello", x = 320, y = 270, size = 64 }
