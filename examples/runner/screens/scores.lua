local audio = require "view.audio"
local sharing = require "view.sharing"
local stage = require "view.stage"
local theme = require "view.theme"
local ui = require "view.ui"

---@class runner.Board
---@field name? "mine"|"friends"
---@field page? integer By default that of `row`.
---@field row? brio.Score The one that is chosen; by default the page's first.
---@field focus? string The words on the button that has the focus.

local ROWS = 5
local LIST, LIFT = -94, 110 -- the list's x sideways, and how much higher it lies upright
local EMPTY = { mine = "No runs yet. The night is young.",
                friends = "Open or paste a friend's link,\nor drop their .briorun file here." }

---@return runner.ButtonKeys
local function in_list(words, x, y, width)
  return { words, x = LIST + x, y = y, upright = {x, y - LIFT}, width = width }
end

local function row_button(screen, row, y, chosen, action)
  local keys = in_list("", 0, y, 480)
  keys.row = true
  local button = ui.button(screen, keys, action)
  local node, color, metres = button.node, chosen and theme.gold or theme.bone, row.details and row.details.metres
  if chosen then rect{ parent = node, x = -238, width = 4, height = 50, radius = 2, color = theme.gold } end
  ui.label(node, tostring(row.rank), 26, { x = -204, color = color })
  ui.name(node, row.name, 24, 270, { x = -168, y = -10, origin = {0, 0.5}, color = color })
  ui.label(node, row.date .. (metres and ("  ·  %s m"):format(metres) or ""), 18,
           { x = -168, y = 17, origin = {0, 0.5}, color = theme.faint })
  ui.label(node, ("%.0f"):format(row.score), 32, { x = 228, origin = {1, 0.5}, color = color })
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
  local function add(keys, action)
    local button = ui.button(screen, keys, action)
    if keys[1] == board.focus then ui.focus(screen, button) end
    return button
  end

  stage.idle()
  audio.music(0.45)
  ui.panel(screen, "High scores")
  for i, row in ipairs(page) do
    local button = row_button(screen, row, 64 * i - 160, row.id == chosen.id, function()
      ui.redraw("scores", { name = name, page = page.page, row = row, focus = "Watch" })
    end)
    if row.id == chosen.id then ui.focus(screen, button) end
  end
  local list = group{ parent = screen.root, x = theme.either(LIST, 0), y = theme.either(0, -LIFT) }
  if page.total == 0 then ui.label(list, EMPTY[name], 25, { color = theme.faint, line_height = 1.3 }) end

  for i, words in ipairs{ "Mine", "Friends" } do
    local tab = add(in_list(words, 190 * i - 285, -164, 180), function()
      ui.redraw("scores", { name = words:lower(), focus = words })
    end)
    if words:lower() == name then rect{ parent = tab.node, y = 22, width = 120, height = 3, color = theme.gold } end
  end
  if page.pages > 1 then
    ui.label(list, ("%d / %d"):format(page.page, page.pages), 24, { y = 226 })
    for step, words in pairs{ [-1] = "←", [1] = "→" } do
      add(in_list(words, 130 * step, 226, 110), function()
        ui.redraw("scores", { name = name, page = (page.page - 1 + step) % page.pages + 1, focus = words })
      end)
    end
  end

  function screen.back() ui.go "menu" end
  local function act(words, y, upright, action)
    add({ words, x = 250, y = y, upright = upright, width = 176 }, action)
  end
  if chosen and chosen.seed then
    act("Watch", -96, {-94, 196}, function() ui.cut("play", { watch = chosen, board = here }) end)
    act("Race", -28, {94, 196}, function() ui.play{ race = chosen, board = here } end)
    act("Share", 40, {-94, 264}, function()
      if name == "friends" then return sharing.share(chosen) end
      sharing.share_own(chosen, function() ui.go("scores", here) end)
    end)
    act("Export", 108, {94, 264}, function() export(chosen) end)
  end
  act("Back", 200, {0, 346}, screen.back)
end
