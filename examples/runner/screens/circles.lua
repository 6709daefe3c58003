-- The player's circles.
local audio = require "view.audio"
local board = require "view.board"
local circles = require "view.circles"
local stage = require "view.stage"
local theme = require "view.theme"
local ui = require "view.ui"

---@param screen runner.Screen
---@param state? runner.Board
return function(screen, state)
  state = state or {}
  local all, number = online.circles(), state.page or 1
  stage.idle()
  audio.music(0.45)
  ui.panel(screen, "Circles")
  for i = 1, board.ROWS do
    local circle = all[(number - 1) * board.ROWS + i]
    if not circle then break end
    local node = board.line(screen, i, function() ui.go("circle", { circle = circle.id }) end).node
    ui.name(node, circle.name, 24, 400, { x = -220, y = -11, origin = {0, 0.5}, color = theme.bone })
    ui.name(node, circle.member and "as " .. circle.member or "You are invited", 16, 400,
            { x = -220, y = 16, origin = {0, 0.5}, color = circle.member and theme.faint or theme.gold })
    ui.label(node, "→", 26, { x = 212, color = theme.faint })
  end
  if #all == 0 then
    board.note(screen, "Make a circle, and send its link\nto your friends. You share a board,\n"
                       .. "and race each other's ghosts.")
  end
  board.arrows(screen, state, { page = number, pages = math.max(1, (#all - 1) // board.ROWS + 1) }, function(to, focus)
    ui.redraw("circles", { page = to, focus = focus })
  end)

  function screen.back() ui.go "menu" end
  ui.button(screen, board.beside_list("New circle", -96, {-94, 230}), circles.create)
  ui.button(screen, board.beside_list("Paste a link", -28, {94, 230}), function() online.ask_for_link() end)
  ui.button(screen, board.beside_list("Back", 200, {0, 346}), screen.back)
end
