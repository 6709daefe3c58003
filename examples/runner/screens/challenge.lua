-- A friend's run that has just been verified.
local stage = require "view.stage"
local theme = require "view.theme"
local ui = require "view.ui"

---@param screen runner.Screen
---@param row brio.Score
return function(screen, row)
  stage.idle()
  ui.panel(screen, "A challenge!")
  local words, board = group{ parent = screen.root, y = theme.either(0, -70) }, { name = "friends", row = row }
  ui.name(words, row.name, 36, 440, { y = -140, color = theme.bone })
  ui.label(words, "really scored", 26, { y = -94, color = theme.faint })
  ui.label(words, ("%.0f"):format(row.score), 120, { y = -10, shadow = { 0, 6, theme.blood } })

  function screen.back() ui.go "menu" end
  ui.button(screen, { "Race", y = 112, width = 280, height = 70 }, function() ui.play{ race = row, board = board } end)
  ui.button(screen, { "Watch", x = -115, y = 194 }, function() ui.cut("play", { watch = row, board = board }) end)
  ui.button(screen, { "Not now", x = 115, y = 194 }, screen.back)
end
