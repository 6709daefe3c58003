-- Vesper on the screen. His frame follows from the run, so he holds still when it does.
local theme = require "view.theme"

local hero = { grid = {12, 5} }
hero.__index = hero

local ROWS = { bat = 24, mist = 36, wolf = 48 }

---A sprite of his sheet, which stands on its position.
---@param keys table
---@return brio.Node
function hero.sprite(keys)
  keys.image, keys.grid, keys.width, keys.origin = theme.image "vesper", hero.grid, 144, {84 / 144, 108 / 128}
  return sprite(keys)
end

local function frame(game)
  local flutter = math.floor(game.time * 16) % 4
  if game.death then return 21 + flutter end
  if game.form == "wolf" then return ROWS.wolf + 1 + (game.grounded and math.floor(game.x / 15) % 12 or 3) end
  if game.form ~= "vampire" then return ROWS[game.form] + 1 + math.floor(game.time * 32) % 12 end
  if game.grounded then return 1 + math.floor(game.x / 13) % 12 end
  return (game.rise > 0 and 13 or 17) + flutter
end

---What each form leaves behind it.
local function wakes(root)
  local colors = theme.colors
  return {
    vampire = emitter{ name = "dust", parent = root, y = -2, life = 0.4, direction = between(-170, -110),
                       speed = between(20, 70), size = over{ 5, 16 }, color = theme.now.dust, alpha = over{ 0.6, 0 } },
    bat = emitter{ "images/icons.webp", grid = 6, frame = theme.icons.star, name = "glitter", parent = root, y = -20,
                   area = {"disc", 18}, life = 0.6, gravity = 120, size = over{ between(8, 18), 0 },
                   color = colors.bat, blend = "add" },
    mist = emitter{ name = "vapour", parent = root, y = -26, area = {"disc", 12}, life = 0.7, speed = between(5, 40),
                    gravity = -50, size = over{ 30, between(50, 90) }, color = colors.mist, alpha = over{ 0.3, 0 } },
    wolf = emitter{ name = "embers", parent = root, y = -6, area = {"box", 50, 8}, life = 0.45, gravity = 500,
                    direction = between(-150, -70), speed = between(80, 240), size = over{ 9, 2 }, stretch = 0.03,
                    color = over{ "#fff2b8", colors.wolf, theme.blood }, blend = "add" },
  }
end

---@param root brio.Node
---@param game runner.Game
---@param ghost? boolean A rival, who is faint and leaves nothing behind.
function hero.new(root, game, ghost)
  local self = setmetatable({ game = game, ghost = ghost, squash = 0 }, hero)
  self.node = group{ parent = root, y = theme.road, opacity = ghost and 0.4 or 1 }
  self.wakes = ghost and {} or wakes(self.node)
  self.aura = sprite{ "images/glow.webp", parent = self.node, y = -28, width = 190, blend = "add", opacity = 0.5,
                      visible = false }
  self.body = hero.sprite{ frame = "1", parent = self.node, x = ghost and -26 or 0,
                           trail = { count = 4, interval = 0.035, opacity = 0 } }
  return self
end

---@param moving boolean
---@param dt number
function hero:update(moving, dt)
  local game = self.game
  for form, wake in pairs(self.wakes) do
    local rate = moving and form == game.form and (game.grounded or form == "bat" or form == "mist") and 60 or 0
    if wake.rate ~= rate then wake.rate = rate end
  end
  if not moving then return end
  self.squash = self.squash * (1 - 13 * dt)
  self.node{ x = game.x, y = theme.road - game.height }
  self.body{ frame = tostring(frame(game)), scale_x = 1 + self.squash, scale_y = 1 - self.squash,
             rotation = game.grounded and 0 or math.max(-14, math.min(14, -game.rise / 55)) }
  self.aura{ visible = game.form ~= "vampire" and not self.ghost and not game.death, color = theme.colors[game.form] }
  self.body.trail.opacity = self.ghost and 0 or game.form ~= "vampire" and 0.3 or game.grounded and 0 or 0.14
end

---Throws him back from what he hit, or on down the hole.
function hero:fall()
  self.body{ frame = tostring(frame(self.game)), scale_x = 1, scale_y = 1 }
  self.body.trail.opacity = 0
  local down = self.game.height < 0
  tween(self.body, { x = down and -10 or -70, y = down and 160 or -50, rotation = -50 },
        { duration = 0.4, ease = down and "linear" or "out_cubic" })
  tween(self.body, { opacity = 0 }, { delay = 0.3, duration = 0.1 })
end

return hero
