-- Shows the part of a course that is near the view: the viaduct, the obstacles and the gems.
local controls = require "view.controls"
local theme = require "view.theme"
local ui = require "view.ui"

local track = {}
track.__index = track

local MARGIN, TILE = 200, 320
local FEET = { stakes = 52 / 56, tomb = 80 / 84, garlic = 280 / 284, gate = 284 / 288, crates = 244 / 248 }
local LESSONS = { hop = "Tap %s to hop", jump = "Hold %s to jump", bat = "Hold %s to fly",
                  mist = "Press %s to slip through", wolf = "Press %s to smash" }

---Keeps a node until the view has passed `right`.
local function keep(self, key, node, right)
  self.nodes[key] = node
  self.shown[#self.shown + 1] = { key = key, right = right }
end

local function stretch_road(self, right)
  self.road.rect, self.road_right = { self.road_left, theme.road - 12, right - self.road_left, 520 }, right
end

local function begin_road(self, left)
  self.road = pan{ theme.image "viaduct", parent = self.root, z = -1, wrap = "x", offset_x = -(left % TILE) }
  self.road_left = left
  stretch_road(self, left + TILE)
end

local function hole(self, it, node)
  local width = it.right - it.left
  stretch_road(self, it.left - 30)
  keep(self, self.road, self.road, it.left)
  begin_road(self, it.right + 30)
  for side = -1, 1, 2 do
    local x = side * (width / 2 + 32)
    sprite{ theme.image "pier", parent = node, x = x, y = -12, origin = {0.5, 0} }
    if it.kind == "chasm" then
      sprite{ "images/glow.webp", parent = node, x = x, y = -8, width = 190, color = "#8a4dff" }
      emitter{ parent = node, x = x, y = -4, area = {"box", 22, 0}, rate = 50, life = 0.6, prewarm = true,
               direction = -90, speed = between(50, 120), size = over{ 20, 2 }, shape = "disc",
               color = over{ "#f3e6ff", "#a866ff", "#5a22c9" }, alpha = over{ 0.9, 0.7 } }
    end
  end
  if it.kind == "chasm" then
    emitter{ parent = node, y = 130, area = {"box", width, 60}, rate = width / 12, life = 1.4, prewarm = true,
             direction = -90, speed = between(60, 150), size = between(5, 12), color = theme.colors.bat,
             alpha = over{ 0, 1, 0 }, blend = "add" }
  end
end

local function obstacle(self, it)
  local middle = (it.left + it.right) / 2
  local node = group{ parent = self.root, x = middle, y = theme.road }
  if it.top then
    sprite{ theme.image(it.kind), parent = node, origin = {0.5, FEET[it.kind]} }
  else
    hole(self, it, node)
  end
  local x, y = it.top and 0 or it.left - middle, it.kind == "crates" and -110 or it.kind == "gate" and -182 or -205
  if theme.icons[it.answer] and it.answer ~= "jump" then ui.badge(node, it.answer, x, y, 19) end
  if it.lesson and self.teach then
    ui.label(self.hints, LESSONS[it.answer]:format(controls.name(it.answer == "hop" and "jump" or it.answer)), 24,
             { x = middle + x, y = theme.road - (((it.top or 0) > 100 or it.answer == "hop") and 295 or 245),
               color = theme.colors[it.answer] or theme.bone, outline = { 3, theme.ink } })
  end
  keep(self, it, node, it.right)
end

---@param root brio.Node
---@param game runner.Game
---@param teach? boolean Whether to write hints over the first obstacles.
function track.new(root, game, teach)
  local self = setmetatable({ root = root, course = game.course, teach = teach, nodes = {}, shown = {}, obstacle = 1,
                              gem = 1 }, track)
  self.hints = group{ parent = root, z = 2 }
  begin_road(self, -2 * TILE)
  return self
end

---Plants a banner by the road.
---@param x number
---@param words string
function track:mark(x, words)
  local post = group{ parent = self.root, z = -2, x = x, y = theme.road }
  rect{ parent = post, origin = {0.5, 1}, width = 3, height = 250, color = theme.gold, opacity = 0.6 }
  local flag = rect{ parent = post, y = -250, origin = {0, 0}, width = 74, height = 30, color = theme.gold,
                     wobble = { amplitude = 2, period = 0.7, wavelength = -70, slice = 2 } }
  ui.label(flag, words, 22, { x = 37, y = 15, color = theme.ink })
end

---@param left number
---@param right number What the view shows of the course.
function track:update(left, right)
  local obstacles, gems = self.course.obstacles, self.course.gems
  while obstacles[self.obstacle] and obstacles[self.obstacle].left < right + 2 * MARGIN do
    obstacle(self, obstacles[self.obstacle])
    self.obstacle = self.obstacle + 1
  end
  while gems[self.gem] and gems[self.gem].x < right + MARGIN do
    local gem = gems[self.gem]
    keep(self, gem, sprite{ theme.image "gem", grid = 8, parent = self.root, z = 1, x = gem.x,
                            y = theme.road - gem.height, start_time = -self.gem / 12 }, gem.x)
    self.gem = self.gem + 1
  end
  if self.road_right < right + MARGIN then stretch_road(self, right + 2 * MARGIN) end
  while self.shown[1] and self.shown[1].right < left - MARGIN do
    local key = table.remove(self.shown, 1).key
    self.nodes[key]:destroy()
    self.nodes[key] = nil
  end
end

---@param thing runner.Obstacle|runner.Gem
---@return brio.Node?
function track:node(thing) return self.nodes[thing] end

return track
