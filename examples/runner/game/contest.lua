-- Hands the rules to the engine, which records each run, and plays a friend's again before it believes the score.
local rules = require "game.rules"
local tuning = require "game.tuning"

---@param read brio.ReadControls
---@return string? problem Why nothing will be saved.
return function(read)
  local problem = store.open("vesper")
  runs.define{
    rules = tuning.rules,
    buttons = rules.buttons,
    read = read,
    start = function(run)
      if next(run.params) then error("this game's runs have no params") end
      run.data = rules.new(run.seed)
    end,
    step = function(run, dt)
      local game, held = run.data, {}
      for _, button in ipairs(rules.buttons) do held[button] = run:held(button) end
      rules.step(game, held, dt)
      if game.death then run:finish(rules.score(game), { metres = rules.metres(game), gems = game.gems }) end
    end,
  }
  return problem
end
