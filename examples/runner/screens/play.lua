-- A run that is played or watched. The screen itself is empty: the HUD belongs to the stage, and outlasts a pause.
local audio = require "view.audio"
local board = require "view.board"
local circles = require "view.circles"
local controls = require "view.controls"
local hud = require "view.hud"
local sharing = require "view.sharing"
local stage = require "view.stage"
local tuning = require "game.tuning"
local ui = require "view.ui"

---@class runner.Outing
---@field watch? brio.Score A run to watch.
---@field race? brio.Score One to race on its own course.
---@field board? table The state of the high scores, to go back to.

---@class runner.Session
---@field outing runner.Outing
---@field run brio.Run
---@field rival? brio.Run
---@field best? brio.Score Before this run.
---@field row? brio.Score This run's, once it is saved.
---@field standing? string How it has done in a circle, once the server has said.
---@field posted? runner.Board That circle's board, at its row.
---@field celebrated? boolean

---@param outing runner.Outing
---@return runner.Session?
---@return string? problem
local function begin(outing)
  local session, row = { outing = outing, best = store.scores("mine", 1, 1)[1] }, outing.watch or outing.race
  if outing.watch then
    local run, problem = runs.watch(outing.watch.id)
    if not run then return nil, problem end
    session.run = run
  else
    session.run = runs.begin{ seed = row and row.seed or params.course and tonumber(params.course) }
    session.rival = row and runs.watch(row.id)
  end
  local novice = not outing.watch and (not session.best or session.best.score < 2000)
  local shown, goal = stage.show(session.run, session.rival, novice), row or session.best
  hud(shown, goal and ("%s %.0f"):format(outing.watch and "Replay of" or row and "To beat" or "Best", goal.score) or "")
  if goal and not outing.watch and goal.details and goal.details.metres then
    shown.track:mark(goal.details.metres * tuning.metre, row and "Rival" or "Best")
  end
  return session
end

---Of several circles, the one that was raced in is told of.
---@param session runner.Session
local function save(session)
  local raced = session.outing.board and session.outing.board.circle
  session.row = session.run:save(sharing.name())
  circles.post(session.row, function(circle, row)
    if raced and circle.id ~= raced or session.posted then return end
    local waits = not row and (circles.find(circle.id) or circle).unsent > 0
    session.posted = row and { circle = circle.id, row = row }
    session.standing = (row and ("Number %d in "):format(row.rank) or waits and "To be sent later to "
                        or "Not accepted in ") .. circle.name
  end)
end

---@param screen runner.Screen
---@param outing runner.Outing
---@param session? runner.Session One that goes on after a pause.
return function(screen, outing, session)
  local problem
  if not session then session, problem = begin(outing) end
  if not session then
    ui.tell(problem --[[@as string]])
    stage.idle()
    return ui.redraw(board.screen(outing.board), outing.board)
  end
  local run, ended = session.run, nil
  screen.playing = true
  audio.music(0.6)

  function screen.update(dt)
    if run.finished then
      if not ended then
        ended = 0
        -- Saved at once, so that closing the window as he falls loses nothing.
        if run.mode == "play" then save(session) end
        if session.rival then session.rival.paused = true end
        audio.music(0.2)
      end
      ended = ended + dt
      if ended < 0.9 then return end
      if outing.watch then ui.cut(board.screen(outing.board), outing.board) else ui.go("game_over", session) end
    elseif controls.wants_pause() then
      ui.go("pause", session)
    end
  end
end
