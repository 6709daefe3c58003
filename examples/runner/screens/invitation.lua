-- A circle whose link has just been opened, or that the player is about to leave.
local circles = require "view.circles"
local stage = require "view.stage"
local theme = require "view.theme"
local ui = require "view.ui"

---@param screen runner.Screen
---@param circle brio.Circle
---@param leaving? boolean
return function(screen, circle, leaving)
  stage.idle()
  ui.panel(screen, leaving and "Leave the circle" or "An invitation!")
  local words = group{ parent = screen.root, y = theme.either(0, -70) }
  ui.name(words, circle.name, 52, 460, { y = -90, color = theme.bone })
  ui.label(words, leaving and "Your runs stay on its board.\nIts link brings you back."
                  or "Join this circle to put your runs on\nits board, and race your friends' ghosts.", 25,
           { color = theme.faint, line_height = 1.3 })

  local function look() ui.go("circle", { circle = circle.id }) end
  if leaving then
    screen.back = look
    ui.button(screen, { "Stay", x = 115, y = 130 }, look)
    ui.button(screen, { "Leave", x = -115, y = 130 }, function()
      online.leave(circle.id, function() if ui.shows(screen) then ui.go "circles" end end)
    end)
    return
  end
  function screen.back() ui.go "menu" end
  ui.button(screen, { "Join", y = 112, width = 280, height = 70 }, function() circles.join(circle.id) end)
  ui.button(screen, { "Look first", x = -115, y = 194 }, look)
  ui.button(screen, { "Not now", x = 115, y = 194 }, screen.back)
end
