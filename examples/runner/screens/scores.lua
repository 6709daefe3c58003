local audio = require "view.audio"
local board = require "view.board"
local sharing = require "view.sharing"
local stage = require "view.stage"
local theme = require "view.theme"
local ui = require "view.ui"

local EMPTY = { mine = "No runs yet. The night is young.",
                friends = "Open or paste a friend's link,\nor drop their .briorun file here." }

local function export(row)
  local file, problem = runs.export(row.id)
  ui.tell(file and "Send this file to a friend: " .. file or "Not exported: " .. problem)
end

---@param screen runner.Screen
---@param state? runner.Board
return function(screen, state)
  state = state or {}
  local name = state.name or "mine"
  local page = store.scores(name, board.page_of(state), board.ROWS)
  local chosen = state.row or page[1]
  local here = { name = name, page = page.page, row = chosen }

  stage.idle()
  audio.music(0.45)
  ui.panel(screen, "High scores")
  board.rows(screen, page, chosen, function(row)
    ui.redraw("scores", { name = name, page = page.page, row = row, focus = "Watch" })
  end)
  if page.total == 0 then board.note(screen, EMPTY[name]) end

  for i, words in ipairs{ "Mine", "Friends" } do
    local tab = board.button(screen, state, board.in_list(words, 190 * i - 285, -164, 180), function()
      ui.redraw("scores", { name = words:lower(), focus = words })
    end)
    if words:lower() == name then rect{ parent = tab.node, y = 22, width = 120, height = 3, color = theme.gold } end
  end
  board.arrows(screen, state, page, function(number, focus)
    ui.redraw("scores", { name = name, page = number, focus = focus })
  end)

  function screen.back() ui.go "menu" end
  local function act(words, y, upright, action)
    board.button(screen, state, board.beside_list(words, y, upright), action)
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
