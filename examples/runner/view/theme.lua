-- The two looks, and the colours that they share.
local THEMES = {
  night = { label = "Night", folder = "night", zenith = "#0b0826", fog = "#9a4c8c", deep = "#2a1548", abyss = "#19062a",
            halo = "#ff9f9f", dust = "#f3c0cb", spark = "#ff7a93", gems = "drops",
            murk = "#4c265c", sky = { "#1d1248", "#4a2070", "#a63f82", "#f58b85", "#ffc39a" } },
  christmas = { label = "Christmas", folder = "winter", zenith = "#040c26", fog = "#5794bf", deep = "#12274d",
                abyss = "#06173a", halo = "#8fd8f5", dust = "#ffffff", spark = "#ffe08a", gems = "presents",
                murk = "#27486f", sky = { "#0a2050", "#134480", "#2c7cab", "#7cc6d4", "#d2f1e8" }, snow = true },
}

local theme = {
  road = 420, -- its y in the scene
  font = "vesper.otf",
  ink = "#170d2b", bone = "#fff1e0", blood = "#e8284f", gold = "#ffd27a", faint = "#c3b2d9",
  colors = { vampire = "#ff5c7c", jump = "#fff1e0", bat = "#c9a0ff", mist = "#6ff5dc", wolf = "#ffb454" },
  icons = { jump = "1", bat = "2", mist = "3", wolf = "4", pause = "5", star = "6" },
  now = THEMES.night,
}

---@param name any One that is unknown gives the night.
function theme.choose(name) theme.now = THEMES[name] or THEMES.night end

---@param name string
---@return string
function theme.image(name) return ("images/%s/%s.webp"):format(theme.now.folder, name) end

---@return boolean
function theme.portrait() return scene.view[4] > 1.15 * scene.view[3] end

---A signal that follows the way the window is turned.
---@param sideways number
---@param upright number
---@return fun(): number
function theme.either(sideways, upright)
  return function() return theme.portrait() and upright or sideways end
end

return theme
