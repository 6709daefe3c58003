local audio = require "view.audio"
local stage = require "view.stage"
local theme = require "view.theme"
local ui = require "view.ui"

---@class runner.Board
---@field name? "mine"|"friends"
---@field page? integer By default that of `row`.
---@field row? brio.Score The one that is chosen; by default the page's first.
---@field focus? string The words on the button that has the focus.

local ROWS = 6
local EMPTY = { mine = "No runs yet. The night is young.",
                friends = "Drop a friend's .briorun file on this window.\nExport makes one of a run of yours." }

local function row_button(screen, row, y, chosen, action)
  local button = ui.button(screen, { "", y = y, width = 620, height = 34, row = true }, action)
  local node, color, metres = button.node, chosen and theme.gold or theme.bone, row.details and row.details.metres
  if chosen then rect{ parent = node, x = -308, width = 4, height = 34, color = theme.gold } end
  ui.label(node, tostring(row.rank), 22, { x = -268, color = color })
  local name = text{ row.name, parent = node, x = -226, origin = {0, 0.5}, size = 19, color = color }
  name.scale = math.min(1, 210 / math.max(1, name.width))
  ui.label(node, row.date, 17, { x = 46, color = theme.faint })
  ui.label(node, metres and metres .. " m" or "", 19, { x = 186, origin = {1, 0.5}, color = theme.faint })
  ui.label(node, ("%.0f"):format(row.score), 27, { x = 298, origin = {1, 0.5}, color = color })
  return button
end

local function export(row)
  local file, problem = runs.export(row.id)
  ui.tell(file and "Send this file to a friend: " .. file or "Not exported: " .. problem)
end

---@param screen runner.Screen
---@param board? runner.Board
return function(screen, board)
  board = board or {}
  local name = board.name or "mine"
  local page = store.scores(name, board.page or board.row and (board.row.rank - 1) // ROWS + 1 or 1, ROWS)
  local chosen = board.row or page[1]
  local here = { name = name, page = page.page, row = chosen }
  local function add(words, x, y, width, action)
    local button = ui.button(screen, { words, x = x, y = y, width = width, height = 40 }, action)
    if words == board.focus then ui.focus(screen, button) end
    return button
  end

  stage.idle()
  audio.music(0.45)
  ui.panel(screen, "High scores")
  for i, row in ipairs(page) do
    local button = row_button(screen, row, 37 * i - 137, row.id == chosen.id, function()
      ui.redraw("scores", { name = name, page = page.page, row = row, focus = "Watch" })
    end)
    if row.id == chosen.id then ui.focus(screen, button) end
  end
  if page.total == 0 then ui.label(screen.root, EMPTY[name], 25, { y = 0, color = theme.faint, line_height = 1.3 }) end

  for i, words in ipairs{ "Mine", "Friends" } do
    local tab = add(words, 170 * i - 255, -146, 160, function()
      ui.redraw("scores", { name = words:lower(), focus = words })
    end)
    if words:lower() == name then rect{ parent = tab.node, y = 22, width = 120, height = 3, color = theme.gold } end
  end
  if page.pages > 1 then
    ui.label(screen.root, ("%d / %d"):format(page.page, page.pages), 21, { y = 134 })
    for step, words in pairs{ [-1] = "←", [1] = "→" } do
      add(words, 130 * step, 134, 90, function()
        ui.redraw("scores", { name = name, page = (page.page - 1 + step) % page.pages + 1, focus = words })
      end)
    end
  end

  function screen.back() ui.go "menu" end
  local playable = chosen and chosen.seed
  if playable then
    add("Watch", -234, 192, 148, function() ui.cut("play", { watch = chosen, board = here }) end)
    add("Race", -78, 192, 148, function() ui.cut("play", { race = chosen, board = here }) end)
    add("Export", 78, 192, 148, function() export(chosen) end)
  end
  add("Back", playable and 234 or 0, 192, 148, screen.back)
end
