-- The bot runs many courses, with no picture, and the first that it does not survive is an error:
--   brio inspect examples/runner/trial.lua --at 0 --script-time 600 --set courses=200 --set seconds=60
-- `late` puts its timing off by that many seconds, and `from` starts it that far along, where the course is harder.
local bot = require "game.bot"
local rules = require "game.rules"

local courses, seconds = tonumber(params.courses or 5), tonumber(params.seconds or 60)
local late, from, least_light = tonumber(params.late or 0), assert(tonumber(params.from or 0)), 1

for seed = 1, courses do
  local game = rules.new(seed)
  game.x, game.course.x = from, game.course.x + from
  for _ = 1, seconds * scene.tick_rate do
    rules.step(game, bot(game, late), 1 / scene.tick_rate)
    least_light = math.min(least_light, game.light)
    if game.death then error(("course %d: %s at %.2f s"):format(seed, game.death, game.time)) end
  end
end
print(("survived %d courses of %g s; the moonlight never fell below %.2f"):format(courses, seconds, least_light))
