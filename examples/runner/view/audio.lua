-- The sounds, and the two switches that the save remembers.
local theme = require "view.theme"

local audio = {}

local VOLUMES = { jump = 0.45, land = 0.4, bat = 0.6, mist = 0.6, wolf = 0.6, vampire = 0.3, smash = 0.8, drift = 0.5,
                  spent = 0.5, chain = 0.5, miss = 0.35, death = 0.9, move = 0.3, choose = 0.45, record = 0.6,
                  gem1 = 0.35, gem2 = 0.35, gem3 = 0.35, gem4 = 0.35, gem5 = 0.35 }
local on = {}

local function file(name) return "sounds/" .. name .. ".ogg" end

---@param name string
function audio.play(name)
  if on.sounds then sound.play(file(name), { volume = VOLUMES[name] }) end
end

---Plays the theme's music, if that is switched on.
---@param volume number
function audio.music(volume)
  if on.music then sound.music(file(theme.now.folder), { volume = volume, fade = 0.5 }) else sound.stop_music(0.3) end
end

---@param switch "music"|"sounds"
---@return boolean
function audio.is_on(switch) return on[switch] end

---@param switch "music"|"sounds"
function audio.toggle(switch)
  on[switch] = not on[switch]
  if store.get(switch) ~= on[switch] then store.set(switch, on[switch]) end
end

function audio.load()
  on.music, on.sounds = store.get("music", false), store.get("sounds", true)
  for name in pairs(VOLUMES) do sound.load(file(name)) end
end

return audio
