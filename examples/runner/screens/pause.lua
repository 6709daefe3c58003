local audio = require "view.audio"
local board = require "view.board"
local controls = require "view.controls"
local theme = require "view.theme"
local ui = require "view.ui"

---@param session runner.Session
local function hold(session, paused)
  for _, run in pairs{ session.run, session.rival } do run.paused = paused end
end

---@param screen runner.Screen
---@param session runner.Session
---@param counting? boolean It is about to go on, and gives the user time to find the keys.
return function(screen, session, counting)
  local root, outing = screen.root, session.outing
  screen.playing = true
  if counting then
    local number = ui.label(root, "3", 130, { y = -60, outline = { 5, theme.ink } })
    number:every(0.4, function(_, count)
      audio.play "move"
      if count < 3 then
        number.text = 3 - count
        tween(number, { scale = 1 }, { from = { scale = 1.4 }, duration = 0.2, ease = "out_cubic" })
      else
        hold(session, false)
        ui.redraw("play", outing, session)
      end
    end)
    function screen.update()
      if controls.wants_pause() then ui.redraw("pause", session) end
    end
    return
  end

  hold(session, true)
  audio.music(0.2)
  rect{ parent = root, width = 20000, height = 20000, color = "#0b0620b0" }
  ui.label(root, "Paused", 92, { y = -110, shadow = { 0, 5, theme.blood } })
  function screen.back() ui.go("pause", session, true) end
  function screen.update()
    if input.pressed("p", "pad_start") then screen.back() end
  end
  ui.button(screen, { "Go on", y = -10, width = 280, height = 72 }, screen.back)
  ui.button(screen, { "Start again", y = 66 }, function() ui.cut("play", outing) end)
  ui.button(screen, { outing.board and "High scores" or "Menu", y = 134 }, function()
    ui.cut(outing.board and board.screen(outing.board) or "menu", outing.board)
  end)
end
