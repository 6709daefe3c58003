-- Lays out an endless course from a seed. It is planned in seconds, not lengths, and can always be survived:
--   * each pattern can be passed from the road by one action, and owns the time that the action takes, to the landing;
--   * between patterns there is time to react, which shrinks but never below REACTION_LEAST;
--   * it keeps account of the moonlight of a wasteful player, and waits for that to refill before it asks for more.
local tuning = require "game.tuning"

---@alias runner.Form "vampire"|"bat"|"mist"|"wolf"

---@class runner.Obstacle
---@field kind "stakes"|"tomb"|"garlic"|"pit"|"chasm"|"gate"|"crates"
---@field left number
---@field right number
---@field bottom? number Of its hit box; a hole has none.
---@field top? number
---@field answer? "hop"|"jump"|runner.Form What passes it; unset if its neighbour's answer does.
---@field lesson? boolean Among the first of its kind, so it gets a hint.
---@field passed? boolean Smashed, or drifted through.

---@class runner.Gem
---@field x number
---@field height number
---@field chain { left: integer, broken?: boolean } Shared by the gems of one pattern.
---@field taken? boolean

---@class runner.Course
---@field obstacles runner.Obstacle[] From left to right.
---@field gems runner.Gem[] Likewise.
---@field x number How far it is laid.
---@field state integer
---@field light number
---@field patterns integer
---@field seen table<string, integer>
---@field last? string

local course = {}

local REACTION_FIRST, REACTION_LEAST = 1.0, 0.16
local WASTE = 0.55 -- seconds of each transformation that are not needed
local LESSONS = { "stakes", "tomb", "crates", "pit", "gate", "chasm" }

---SplitMix64: whole numbers, which wrap the same way everywhere.
---@param self runner.Course
---@return number # From 0 up to 1.
local function random(self)
  self.state = self.state + 0x9e3779b97f4a7c15
  local z = self.state
  z = (z ~ (z >> 30)) * 0xbf58476d1ce4e5b9
  z = (z ~ (z >> 27)) * 0x94d049bb133111eb
  return ((z ~ (z >> 31)) >> 11) / (1 << 53)
end

local function add(self, kind, middle, width, answer, bottom, top)
  self.seen[kind] = (self.seen[kind] or 0) + 1
  self.obstacles[#self.obstacles + 1] = { kind = kind, left = middle - width / 2, right = middle + width / 2,
    answer = answer, bottom = bottom, top = top, lesson = answer and self.seen[kind] <= 2 }
end

---Lays gems along the way that the answer takes, so they teach its timing.
local function gems(self, count, from, to, height, sag)
  local chain = { left = count }
  for i = 0, count - 1 do
    local u = 2 * i / (count - 1) - 1
    local x = from + (to - from) * i / (count - 1)
    self.gems[#self.gems + 1] = { x = x, height = height - sag * u * u, chain = chain }
  end
end

local function arc(self, middle, speed) gems(self, 5, middle - 0.24 * speed, middle + 0.24 * speed, 150, 66) end

local function row(kind, form)
  return function(self, x, speed, seconds)
    local first, count = x + 0.25 * speed, 1 + math.floor(seconds / 0.3)
    for i = 0, count - 1 do add(self, kind, first + 0.3 * speed * i, 36, form, 0, 1000) end
    local last = first + 0.3 * speed * (count - 1)
    gems(self, 3, last + 60, last + 150, 30, 0)
    return 0.3 * count + 0.3
  end
end

---`lay` puts a pattern down from x, and gives the seconds that it owns. `span` is the most seconds of transformation
---that it may ask for, at full hardness; it is not met before the hardness `from`.
---@type { name: string, from: number, span?: number, lay: function }[]
local PATTERNS = {
  { name = "stakes", from = 0, lay = function(self, x, speed)
    add(self, "stakes", x + 0.33 * speed, 26, "jump", 0, 28)
    arc(self, x + 0.33 * speed, speed)
    return 0.7
  end },
  { name = "tomb", from = 0, lay = function(self, x, speed)
    add(self, "tomb", x + 0.33 * speed, 30, "jump", 0, 62)
    arc(self, x + 0.33 * speed, speed)
    return 0.7
  end },
  { name = "pit", from = 0, lay = function(self, x, speed)
    add(self, "pit", x + 0.33 * speed, 0.42 * speed, "jump")
    arc(self, x + 0.33 * speed, speed)
    return 0.7
  end },
  { name = "garlic", from = 0.3, lay = function(self, x, speed)
    add(self, "stakes", x + 0.21 * speed, 26, "hop", 0, 28)
    add(self, "garlic", x + 0.21 * speed, 26, nil, 164, 1000)
    gems(self, 3, x + 0.09 * speed, x + 0.33 * speed, 104, 22)
    return 0.55
  end },
  { name = "palisade", from = 0.38, lay = function(self, x, speed)
    for i = -1, 1 do add(self, "stakes", x + 0.33 * speed + 44 * i, 26, i == 0 and "jump" or nil, 0, 28) end
    arc(self, x + 0.33 * speed, speed)
    return 0.7
  end },
  { name = "crates", from = 0, span = 1.3, lay = row("crates", "wolf") },
  { name = "gate", from = 0, span = 1.3, lay = row("gate", "mist") },
  { name = "chasm", from = 0, span = 0.7, extra = 0.95, lay = function(self, x, speed, seconds)
    local width, left = seconds * speed, x + 0.2 * speed
    add(self, "chasm", left + width / 2, width, "bat")
    gems(self, 6, left + 0.25 * width, left + 0.95 * width, tuning.cruise + 16, 0)
    return seconds + 0.65
  end },
}

local function choose(self, hardness)
  local lesson, open = LESSONS[self.patterns + 1], {}
  for _, pattern in ipairs(PATTERNS) do
    if pattern.name == lesson then return pattern end
    if hardness >= pattern.from and pattern.name ~= self.last then open[#open + 1] = pattern end
  end
  return open[1 + math.floor(random(self) * #open)]
end

local function rest(self, seconds)
  self.x = self.x + seconds * tuning.speed(self.x)
  self.light = math.min(1, self.light + 0.9 * seconds * tuning.refill)
end

local function lay_pattern(self)
  local hardness = tuning.hardness(self.x)
  local pattern, seconds, cost = choose(self, hardness), 0, 0
  if pattern.span then
    seconds = (pattern.extra or 0) + pattern.span * hardness * random(self)
    cost = (seconds + WASTE) * tuning.drain
    rest(self, math.max(0, cost + tuning.least_light - self.light) / (0.9 * tuning.refill))
  end
  local owned = pattern.lay(self, self.x, tuning.speed(self.x), seconds)
  if pattern.span then
    self.x, self.light = self.x + owned * tuning.speed(self.x), self.light - cost
  else
    rest(self, owned)
  end
  self.patterns, self.last = self.patterns + 1, pattern.name

  local ease = (1 - hardness) * (1 - hardness)
  rest(self, REACTION_LEAST + (REACTION_FIRST - REACTION_LEAST) * ease * (0.7 + 0.6 * random(self)))
  if self.patterns % 9 == 0 then -- a breather
    gems(self, 8, self.x, self.x + 0.9 * tuning.speed(self.x), 30, 0)
    rest(self, 1.3)
  end
end

---@param seed integer? Without one the road is empty.
---@return runner.Course
function course.new(seed)
  return { state = seed or 0, x = seed and 820 or math.huge, obstacles = {}, gems = {}, light = 1, patterns = 0,
           seen = {} }
end

---Lays it at least as far as x. What is laid does not depend on when this is called.
---@param self runner.Course
---@param x number
function course.extend(self, x)
  while self.x < x do lay_pattern(self) end
end

return course
