local hero = require "view.hero"
local theme = require "view.theme"
local ui = require "view.ui"

local LINES = { { "Engine", "Brio" }, { "Pictures, letters and music", "Made by the programs in the art folder" },
                { "Built on", "Lua · SDL · SQLite · FreeType · HarfBuzz" } }

---@param screen runner.Screen
return function(screen)
  ui.panel(screen, "Credits")
  for i, frames in ipairs{ "49-60", "37-48", "25-36", "1-12" } do
    hero.sprite{ animation = frames, fps = 22, parent = screen.root, x = 120 * i - 290, y = i == 3 and -90 or -70 }
  end
  for i, line in ipairs(LINES) do
    ui.label(screen.root, line[1], 19, { y = 64 * i - 94, color = theme.faint, letter_spacing = 0.08 })
    ui.label(screen.root, line[2], 27, { y = 64 * i - 69 })
  end
  function screen.back() ui.go "menu" end
  ui.button(screen, { "Back", x = 115, y = 206 }, screen.back)
  ui.button(screen, { "Visit lua.org", x = -115, y = 206 }, function() open_link "https://www.lua.org/" end)
end
