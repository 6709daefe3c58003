-- Prints a replay of the game, in which the bot starts from the menu, plays, and lets go after some seconds:
--   brio inspect examples/runner/record.lua --at 0 --set course=7 --set seconds=40 2>examples/runner/night.replay
-- With `brio play` and --set export=yes, it saves and exports the same run instead.
local bot = require "game.bot"
local contest = require "game.contest"
local rules = require "game.rules"

local KEYS = { jump = "space", bat = "up", mist = "down", wolf = "right" }
local PLAY = 120 -- the tick on which Play is chosen
local CURTAIN = 19 -- ticks from then that take no step

local seed, seconds = math.tointeger(tonumber(params.course or 7)), tonumber(params.seconds or 40)

local function controls(game) return game.time < seconds and bot(game) or {} end

if params.export then
  contest(function(run) return controls(run.data) end)
  runs.begin{ seed = seed, on_finish = function(run)
    print(runs.export(run:save("Mina").id))
    quit()
  end }
  return
end

local game, tick, before = rules.new(seed), PLAY + CURTAIN, {}
print(('brio replay 1\nparam course %d\nsaved %d "value taught" true'):format(seed, PLAY))
print(("%d down enter\n%d up enter"):format(PLAY, PLAY + 8))
while not game.death do
  local held = controls(game)
  tick = tick + 1
  for button, key in pairs(KEYS) do
    if (held[button] or false) ~= (before[button] or false) then
      print(("%d %s %s"):format(tick, held[button] and "down" or "up", key))
    end
  end
  rules.step(game, held, 1 / scene.tick_rate)
  before = held
end
print(("%d end # %d points"):format(tick + 3 * scene.tick_rate, rules.score(game)))
