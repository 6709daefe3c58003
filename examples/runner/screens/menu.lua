local audio = require "view.audio"
local controls = require "view.controls"
local stage = require "view.stage"
local theme = require "view.theme"
local ui = require "view.ui"

---A group that moves and grows in an upright window, where there is room, and fingers are likely.
local function section(root, y, upright_y, upright_scale)
  return group{ parent = root, y = function() return theme.portrait() and upright_y or y end,
                scale = function() return theme.portrait() and upright_scale or 1 end }
end

local function switch(screen, row, name, words, x)
  local function caption() return words .. (audio.is_on(name) and ": On" or ": Off") end
  ui.button(screen, { caption(), parent = row, x = x, y = 222, width = 150, height = 40 }, function(button)
    audio.toggle(name)
    audio.music(0.45)
    button.label.text = caption()
  end)
end

local function change_theme()
  local name = theme.now.snow and "night" or "christmas"
  if store.get("theme") ~= name then store.set("theme", name) end
  theme.choose(name)
  ui.cut("menu", true)
end

---@param screen runner.Screen
---@param on_theme? boolean The theme has just been changed.
return function(screen, on_theme)
  local root = screen.root
  controls.zones = {}
  stage.idle()
  audio.music(0.45)

  local title = section(root, -178, -290, 1.3)
  ui.label(title, "Vesper", 150, { outline = { 5, theme.ink }, shadow = { 0, 7, theme.blood }, letter_spacing = 0.02,
                                   wobble = { amplitude = 7, period = 2.2, wavelength = 380, slice = "glyph" } })
  ui.label(title, theme.now.snow and "the night before Christmas" or "a vampire's night run", 27,
           { y = 82, letter_spacing = 0.1, color = theme.gold, outline = { 2.5, theme.ink } })

  local list, row = section(root, 0, -50, 1.4), section(root, 0, 10, 1.04)
  ui.button(screen, { "Play", parent = list, y = -34, width = 270, height = 60 }, function()
    if store.get("taught", false) then ui.cut("play", {}) else ui.go("how_to", true) end
  end)
  ui.button(screen, { "How to play", parent = list, y = 24, height = 46 }, function() ui.go "how_to" end)
  ui.button(screen, { "High scores", parent = list, y = 72, height = 46 }, function() ui.go "scores" end)
  ui.button(screen, { "Credits", parent = list, y = 120, height = 46 }, function() ui.go "credits" end)

  local look = ui.button(screen, { "Theme: " .. theme.now.label, parent = row, x = -218, y = 222, width = 230,
                                   height = 40 }, change_theme)
  switch(screen, row, "music", "Music", -20)
  switch(screen, row, "sounds", "Sound", 138)
  ui.button(screen, { "Quit", parent = row, x = 277, y = 222, width = 112, height = 40 }, function() quit() end)
  if on_theme then ui.focus(screen, look) end
end
