local controls = require "view.controls"
local hero = require "view.hero"
local theme = require "view.theme"
local ui = require "view.ui"

---@type any[][] Each is a button, a title, frames, words, and maybe an obstacle and its scale.
local CARDS = {
  { "jump", "Jump", "1-12", "Hold to go higher", "tomb", 0.8 },
  { "bat", "Bat", "25-36", "Fly over chasms" },
  { "mist", "Mist", "37-48", "Slip through gates", "gate", 0.42 },
  { "wolf", "Wolf", "49-60", "Smash crates", "crates", 0.46 },
}

---@param screen runner.Screen
---@param outing? runner.Outing The first run, which it comes before.
return function(screen, outing)
  ui.panel(screen, "How to play")
  for i, card in ipairs(CARDS) do
    local button, title, frames, words, obstacle, scale = table.unpack(card)
    local color = theme.colors[button]
    local node = group{ parent = screen.root, x = theme.either(160 * i - 400, i % 2 == 1 and -84 or 84),
                        y = theme.either(-52, i <= 2 and -180 or 84) }
    rect{ parent = node, y = -6, width = 152, height = 252, radius = 8, color = theme.now.fog .. "55" }
    rect{ parent = node, x = obstacle and 0 or -60, y = 2, width = obstacle and 152 or 32, height = 4, color = color }
    if obstacle then
      sprite{ theme.image(obstacle), parent = node, x = 46, y = 2, origin = {0.5, 1}, scale = scale }
    else
      rect{ parent = node, x = 66, y = 2, width = 20, height = 4, color = color }
    end
    hero.sprite{ animation = frames, fps = 22, parent = node, x = obstacle and -16 or 0, y = obstacle and 0 or -36,
                 scale = 0.85 }
    ui.label(node, title, 30, { y = 26, color = color })
    ui.label(node, words, 17, { y = 52 })
    ui.label(node, controls.name(button, "keys"), 26, { y = 80, color = color })
    ui.label(node, "Gamepad " .. controls.name(button, "pad"), 16, { y = 105, color = theme.faint })
  end
  ui.label(screen.root, ("Hold to keep a form: it drains your moonlight.\n"
           .. "Catch a whole chain of %s to multiply your points.\n"
           .. "Press a round button, or anywhere to jump. Esc pauses."):format(theme.now.gems), 19,
           { y = theme.either(122, 256), line_height = 1.1 })

  function screen.back() ui.go "menu" end
  ui.button(screen, { outing and "Run!" or "Back", y = 210, upright = {0, 350} }, function()
    if not store.get("taught") then store.set("taught", true) end
    if outing then ui.cut("play", outing) else screen.back() end
  end)
end
