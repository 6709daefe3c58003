scene{ size = {880, 330}, background = "#151a2e" }

local function card(x, y, width, height, label)
  rect{ x = x, y = y, origin = {0, 0}, width = width, height = height, radius = 10, color = "#232a47" }
  text{ label, x = x + 2, y = y + height + 16, origin = {0, 0}, anchor = "baseline", size = 12, color = "#8b95c2" }
  return x + width / 2, y + height / 2
end

local x, y = card(20, 20, 300, 150, "spans")
text{ { "Sale starts ", { "today", color = "#151a2e", background = { "gold", 6 } }, " in ",
        { "every", underline = true }, " shop: ", { "$20", strike = true, opacity = 0.5 },
        { " $12", size = 36, color = gradient{ "#6ef", "#c8f" } } },
      x = x, y = y, size = 24, max_width = 250, align = "center", line_height = 1.1 }

x, y = card(340, 20, 250, 150, 'align = "justify"')
text{ "The picture is a function of the scene, the seed, the input and the time, so any frame can be drawn at once.",
      x = x, y = y, size = 17, max_width = 216, align = "justify", line_height = 1.15 }

x, y = card(610, 20, 250, 150, "right to left")
text{ "مرحبا بالعالم، هذا نص طويل مع Brio يلتف على عدة أسطر.", x = x, y = y, size = 21, max_width = 210,
      line_height = 1.2 }

local name = "Wolfeschlegelsteinhausen Jr."
x, y = card(20, 206, 300, 84, "balance = true")
text{ "A headline with no word left alone", x = x, y = y, size = 19, max_width = 280, balance = true, align = "center" }
x, y = card(340, 206, 250, 84, 'fit = "shrink"')
text{ name, x = x, y = y, size = 26, max_width = 216, fit = "shrink", anchor = "cap" }
x, y = card(610, 206, 250, 84, 'fit = "ellipsis"')
text{ name, x = x, y = y, size = 26, max_width = 216, fit = "ellipsis", anchor = "cap" }
