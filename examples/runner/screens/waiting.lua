-- While the server is asked.
local theme = require "view.theme"
local ui = require "view.ui"

---@param screen runner.Screen
---@param cancel function
return function(screen, cancel)
  ui.panel(screen, "One moment")
  circle{ parent = screen.root, y = -40, radius = 40, stroke = { 6, theme.gold, cap = "round" }, trim = { 0, 0.7 },
          rotation = function(t) return 360 * t end }
  screen.back = cancel
  ui.button(screen, { "Cancel", y = 110 }, function() cancel() end)
end
