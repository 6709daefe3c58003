-- One run, as plain data that a step moves on. It knows nothing of the picture, and uses only + - * / and
-- comparisons, so the same controls earn the same score on any machine.
local course = require "game.course"
local tuning = require "game.tuning"

---@alias runner.Controls table<"jump"|"bat"|"mist"|"wolf", boolean> What is held.

---@class runner.Event
---@field kind "jump"|"land"|"form"|"spent"|"gem"|"chain"|"miss"|"smash"|"drift"|"death"
---@field subject? any The obstacle, the gem, the new form, or the speed of a landing.

---@class runner.Game
---@field course runner.Course
---@field x number
---@field height number Of the feet.
---@field rise number Units per second, upwards.
---@field grounded boolean
---@field form runner.Form
---@field light number Moonlight, from 0 to 1.
---@field gems integer
---@field bonus integer
---@field multiplier integer
---@field death? string The kind of obstacle that ended it.
---@field events runner.Event[] Of the last step.
---@field time number
---@field held runner.Controls
---@field jumped number When the last jump began.
---@field stood number When there was last road underfoot.
---@field formed number When the form was taken.
---@field asked { jump: number, form: number, which?: runner.Form } When each was last pressed.
---@field next_obstacle integer The first that is not yet behind.
---@field next_gem integer

local rules = { forms = { "bat", "mist", "wolf" }, buttons = { "jump", "bat", "mist", "wolf" }, sight = 3000 }

local NEVER, BEST_MULTIPLIER = -1000, 5

local function tell(game, kind, subject) game.events[#game.events + 1] = { kind = kind, subject = subject } end

local function become(game, form)
  if game.form == "bat" then game.rise = math.min(game.rise, 120) end
  game.form, game.formed = form, game.time
  tell(game, "form", form)
end

local function transform(game, held, dt)
  local asked = game.asked
  for _, form in ipairs(rules.forms) do
    if held[form] and not game.held[form] then
      asked.form, asked.which = game.time, form
      if game.light < tuning.least_light then tell(game, "spent") end
    end
  end
  local wanted = asked.which and (held[asked.which] or game.time - asked.form <= tuning.buffer)
  if wanted and game.light >= tuning.least_light then
    if asked.which == game.form then game.formed = game.time else become(game, asked.which) end
    asked.which = nil
  end
  if game.form == "vampire" then
    game.light = math.min(1, game.light + tuning.refill * dt)
    return
  end
  game.light = math.max(0, game.light - tuning.drain * dt)
  if game.light == 0 then tell(game, "spent") end
  if game.light == 0 or not held[game.form] and game.time - game.formed >= tuning.least_form then
    become(game, "vampire")
  end
end

local function jump(game, held)
  if held.jump and not game.held.jump then game.asked.jump = game.time end
  if game.form ~= "bat" and game.time - game.asked.jump <= tuning.buffer
    and game.time - game.stood <= tuning.coyote then
    game.rise, game.jumped, game.stood, game.asked.jump = tuning.jump_speed, game.time, NEVER, NEVER
    tell(game, "jump")
  end
end

---@return runner.Obstacle? # The hole that the whole body is over.
local function hole_under(game)
  local hole = game.course.obstacles[game.next_obstacle]
  if hole and not hole.top and game.x - tuning.half_width > hole.left and game.x + tuning.half_width < hole.right then
    return hole
  end
end

local function move(game, held, dt)
  local before, was_over = game.rise, hole_under(game)
  if game.form == "bat" then -- a damped spring
    game.rise = game.rise + (150 * (tuning.cruise - game.height) - 20 * game.rise) * dt
  else
    local cut = game.rise > 0 and not held.jump and game.time - game.jumped > tuning.least_jump
    game.rise = game.rise - (cut and tuning.cut_gravity or tuning.gravity) * dt
  end
  game.x = game.x + tuning.speed(game.x) * dt
  game.height = game.height + (before + game.rise) / 2 * dt

  local over, was_grounded = hole_under(game), game.grounded
  game.grounded = false
  if was_over and game.height < (over and -170 or -tuning.ledge) then
    game.death = was_over.kind
  elseif not over and game.height <= 0 then
    if not was_grounded and game.rise < 0 then tell(game, "land", -game.rise) end
    game.height, game.rise = 0, math.max(0, game.rise)
    if game.rise == 0 then game.grounded, game.stood = true, game.time end
  end
end

local function collide(game)
  local obstacles = game.course.obstacles
  local back, front = game.x - tuning.half_width, game.x + tuning.half_width
  while obstacles[game.next_obstacle] and obstacles[game.next_obstacle].right < back do
    game.next_obstacle = game.next_obstacle + 1
  end
  for i = game.next_obstacle, #obstacles do
    local it = obstacles[i]
    if it.left > front then break end
    if it.top and not it.passed and game.height < it.top and game.height + tuning.heights[game.form] > it.bottom then
      if it.answer == game.form then
        it.passed, game.bonus = true, game.bonus + 10 * game.multiplier
        tell(game, game.form == "wolf" and "smash" or "drift", it)
      else
        game.death = it.kind
      end
    end
  end
end

---A whole chain raises the multiplier, and the first gem that is missed of one lowers it.
local function collect(game)
  local gems = game.course.gems
  for i = game.next_gem, #gems do
    local gem = gems[i]
    if gem.x > game.x + 30 then break end
    if gem.x < game.x - 34 then
      game.next_gem = i + 1
      if not gem.taken and not gem.chain.broken then
        gem.chain.broken = true
        if game.multiplier > 1 then tell(game, "miss") end
        game.multiplier = math.max(1, game.multiplier - 1)
      end
    elseif not gem.taken and gem.height > game.height - 22 and gem.height < game.height + 80 then
      gem.taken, gem.chain.left = true, gem.chain.left - 1
      game.gems, game.bonus = game.gems + 1, game.bonus + 5 * game.multiplier
      tell(game, "gem", gem)
      if gem.chain.left == 0 and game.multiplier < BEST_MULTIPLIER then
        game.multiplier = game.multiplier + 1
        tell(game, "chain", gem)
      end
    end
  end
end

---@param seed integer? Without one the road is empty.
---@return runner.Game
function rules.new(seed)
  return { course = course.new(seed), x = 0, height = 0, rise = 0, grounded = true, form = "vampire", light = 1,
           gems = 0, bonus = 0, multiplier = 1, events = {}, time = 0, held = {}, jumped = NEVER, stood = 0,
           formed = NEVER, asked = { jump = NEVER, form = NEVER }, next_obstacle = 1, next_gem = 1 }
end

---@param game runner.Game
---@param held runner.Controls It is kept, so give a new table each time.
---@param dt number
function rules.step(game, held, dt)
  if #game.events > 0 then game.events = {} end
  game.time = game.time + dt
  course.extend(game.course, game.x + rules.sight)
  transform(game, held, dt)
  jump(game, held)
  move(game, held, dt)
  collide(game)
  collect(game)
  game.held = held
  if game.death then tell(game, "death", game.death) end
end

---@param game runner.Game
---@return integer
function rules.metres(game) return math.floor(game.x / tuning.metre) end

---@param game runner.Game
---@return integer
function rules.score(game) return rules.metres(game) + game.bonus end

return rules
