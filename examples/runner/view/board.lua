-- A page of scores with its buttons, for the save's boards and for a circle's.
local theme = require "view.theme"
local ui = require "view.ui"

---@class runner.Board
---@field name? "mine"|"friends"
---@field circle? integer In place of a name.
---@field page? integer By default that of `row`.
---@field row? brio.Score The one that is chosen; by default the page's first.
---@field focus? string The words on the button that has the focus.

local board = { ROWS = 5 }

local LIST, LIFT = -94, 110 -- the list's x sideways, and how much higher it lies upright

---@return runner.ButtonKeys
function board.in_list(words, x, y, width)
  return { words, x = LIST + x, y = y, upright = {x, y - LIFT}, width = width }
end

---@return runner.ButtonKeys
function board.beside_list(words, y, upright) return { words, x = 250, y = y, upright = upright, width = 176 } end

---A group in the middle of the list.
---@param screen runner.Screen
---@return brio.Node
function board.middle(screen)
  return group{ parent = screen.root, x = theme.either(LIST, 0), y = theme.either(0, -LIFT) }
end

---In place of the list.
---@param screen runner.Screen
---@param words string
function board.note(screen, words)
  ui.label(board.middle(screen), words, 25, { color = theme.faint, line_height = 1.3 })
end

---A button, which has the focus if it had that before the screen was drawn again.
---@param screen runner.Screen
---@param state runner.Board
---@param keys runner.ButtonKeys
---@return runner.Button
function board.button(screen, state, keys, action)
  local button = ui.button(screen, keys, action)
  if keys[1] == state.focus then ui.focus(screen, button) end
  return button
end

---The line of the list with that number, from 1.
---@param screen runner.Screen
---@return runner.Button
function board.line(screen, number, action)
  local keys = board.in_list("", 0, 64 * number - 160, 480)
  keys.row = true
  return ui.button(screen, keys, action)
end

---@param screen runner.Screen
---@param page brio.ScorePage
---@param chosen? brio.Score
---@param choose fun(row: brio.Score)
function board.rows(screen, page, chosen, choose)
  for i, row in ipairs(page) do
    local button, is_chosen = board.line(screen, i, function() choose(row) end), chosen and row.id == chosen.id
    local node, color, metres = button.node, is_chosen and theme.gold or theme.bone, row.details and row.details.metres
    if is_chosen then
      rect{ parent = node, x = -238, width = 4, height = 50, radius = 2, color = theme.gold }
      ui.focus(screen, button)
    end
    ui.label(node, tostring(row.rank), math.min(26, 100 / #tostring(row.rank)), { x = -204, color = color })
    ui.name(node, row.name, 24, 270, { x = -168, y = -10, origin = {0, 0.5}, color = color })
    ui.label(node, row.date .. (metres and ("  ·  %s m"):format(metres) or ""), 18,
             { x = -168, y = 17, origin = {0, 0.5}, color = theme.faint })
    ui.label(node, ("%.0f"):format(row.score), 32, { x = 228, origin = {1, 0.5}, color = color })
  end
end

---@param screen runner.Screen
---@param state runner.Board
---@param page { page: integer, pages: integer }
---@param turn fun(number: integer, focus: string)
function board.arrows(screen, state, page, turn)
  if page.pages == 1 then return end
  ui.label(board.middle(screen), ("%d / %d"):format(page.page, page.pages), 24, { y = 226 })
  for step, words in pairs{ [-1] = "←", [1] = "→" } do
    board.button(screen, state, board.in_list(words, 130 * step, 226, 110), function()
      turn((page.page - 1 + step) % page.pages + 1, words)
    end)
  end
end

---@param state runner.Board
---@return integer
function board.page_of(state) return state.page or state.row and (state.row.rank - 1) // board.ROWS + 1 or 1 end

---The screen that shows it.
---@param state? runner.Board
---@return string
function board.screen(state) return state and state.circle and "circle" or "scores" end

return board
