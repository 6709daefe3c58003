-- A simple player. It has no memory and does not search: it answers what is just ahead, as a person would.
local tuning = require "game.tuning"

---@param game runner.Game
---@param late? number Seconds by which all its timing is off; negative is early.
---@return runner.Controls
return function(game, late)
  local held, obstacles, speed = {}, game.course.obstacles, tuning.speed(game.x)
  local x = game.x - (late or 0) * speed
  for i = math.max(1, game.next_obstacle - 3), math.min(#obstacles, game.next_obstacle + 3) do
    local it = obstacles[i]
    local to_middle = ((it.left + it.right) / 2 - x) / speed
    if it.answer == "jump" then
      held.jump = held.jump or to_middle < 0.33 and to_middle > 0
    elseif it.answer == "hop" then
      held.jump = held.jump or to_middle < 0.21 and to_middle > 0.12
    elseif it.answer and (it.left - x) / speed < (it.top and 0.24 or 0.1) and x < it.right + 20 then
      held[it.answer] = true
    end
  end
  return held
end
