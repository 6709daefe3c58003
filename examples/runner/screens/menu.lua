local audio = require "view.audio"
local controls = require "view.controls"
local stage = require "view.stage"
local theme = require "view.theme"
local ui = require "view.ui"

local function switch(screen, name, words, x, upright_x)
  local function caption() return words .. (audio.is_on(name) and ": On" or ": Off") end
  ui.button(screen, { caption(), x = x, y = 228, upright = {upright_x, 370}, width = 160 }, function(button)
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

  local title = group{ parent = root, y = theme.either(-178, -330) }
  ui.label(title, "Vesper", 150, { outline = { 5, theme.ink }, shadow = { 0, 7, theme.blood }, letter_spacing = 0.02,
                                   wobble = { amplitude = 7, period = 2.2, wavelength = 380, slice = "glyph" } })
  ui.label(title, theme.now.snow and "the night before Christmas" or "a vampire's night run", 27,
           { y = 82, letter_spacing = 0.1, color = theme.gold, outline = { 2.5, theme.ink } })

  ui.button(screen, { "Play", y = -30, upright = {0, -150}, width = 280, height = 72 }, function() ui.play{} end)
  local function door(words, x, y, upright, ...)
    local to = table.pack(...)
    ui.button(screen, { words, x = x, y = y, upright = upright }, function() ui.go(table.unpack(to)) end)
  end
  local shift = online.available() and 112 or 0
  door("How to play", -112 - shift, 46, {-112, -70}, "how_to")
  door("High scores", 112 - shift, 46, {112, -70}, "scores")
  if online.available() then door("Circles", 224, 46, {0, 66}, "circles") end
  door("Your name", -112, 114, {-112, -2}, "name", function() ui.go "menu" end)
  door("Credits", 112, 114, {112, -2}, "credits")

  local look = ui.button(screen, { "Theme: " .. theme.now.label, x = -228, y = 228, upright = {-58, 300}, width = 240 },
                         change_theme)
  switch(screen, "music", "Music", -22, -84)
  switch(screen, "sounds", "Sound", 144, 84)
  ui.button(screen, { "Quit", x = 286, y = 228, upright = {124, 300}, width = 112 }, function() quit() end)
  if on_theme then ui.focus(screen, look) end
end
