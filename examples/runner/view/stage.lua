-- The world behind every screen. It shows a run, or else Vesper alone on an empty road.
local hero = require "view.hero"
local juice = require "view.juice"
local rules = require "game.rules"
local scenery = require "view.scenery"
local theme = require "view.theme"
local track = require "view.track"
local tuning = require "game.tuning"

---@class runner.Stage
---@field root brio.Node
---@field front brio.Node In front of the course.
---@field game runner.Game
---@field speed number
---@field run? brio.Run
---@field rival? brio.Run
---@field hero table
---@field ghost? table
---@field track table
---@field look? table The theme that an idle stage was built in.
---@field chain? integer That of the last gem.
---@field notes? integer The gems of that chain so far, which raise the pitch.
---@field ticks integer Of the run, whose events have been shown.

local stage = {}

---@type runner.Stage?
local current

local function follow(self)
  local view = scene.view
  local left = self.game.x - math.min(260, 0.3 * view[3] - 96)
  camera.x = left - view[1]
  self.track:update(left, left + view[3])
end

local function update(self, dt)
  local game, run, moving = self.game, self.run, true
  if run then
    moving, self.ticks = run.ticks > self.ticks, run.ticks
  else
    game.x, game.time = game.x + tuning.speed(0) * dt, game.time + dt
  end
  self.speed = tuning.speed(game.x)
  follow(self)
  self.track.hints.visible = moving
  self.hero:update(moving, dt)
  if self.ghost then
    self.ghost:update(moving, dt)
    if self.rival.finished then
      self.ghost:fall()
      self.ghost = nil
    end
  end
  for _, event in ipairs(moving and game.events or {}) do juice[event.kind](self, event.subject) end
end

---Replaces what is on stage, and ends its runs.
---@param run? brio.Run
---@param rival? brio.Run One on the same course, which shows as a ghost.
---@param teach? boolean Whether the first obstacles get hints.
---@return runner.Stage
function stage.show(run, rival, teach)
  if current then
    for _, old in pairs{ current.run, current.rival } do
      if not old.finished then old:cancel() end
    end
    current.root:destroy()
  end
  local self = { root = group{}, run = run, rival = rival, game = run and run.data or rules.new(), ticks = 0 }
  scenery(self.root)
  self.track = track.new(group{ parent = self.root, z = 1 }, self.game, teach)
  self.front = group{ parent = self.root, z = 2 }
  self.ghost = rival and hero.new(self.front, rival.data, true)
  self.hero = hero.new(self.front, self.game)
  self.root:add_script{ update = function(_, dt) update(self, dt) end }
  follow(self)
  current = self
  return self
end

---Shows the empty road, unless it is there already in this theme.
function stage.idle()
  if current and not current.run and current.look == theme.now then return end
  stage.show().look = theme.now
end

return stage
