-- The player's name, which goes with their scores and links; or another name that the game asks for.
local theme = require "view.theme"
local ui = require "view.ui"

local LONGEST, WIDTH = 20, 440

---@class runner.Question
---@field title string
---@field hint string
---@field text string What the field holds at first.
---@field problem? string With the last answer; it takes the hint's place.
---@field accept? fun(typed: string)

---@param screen runner.Screen
---@param leave fun(accepted: boolean)
---@param question? runner.Question With one, `leave` is only for cancelling.
return function(screen, leave, question)
  question = question or { title = "Your name", hint = "It goes with your scores and your links.",
                           text = store.get("name", "") }
  ui.panel(screen, question.title)
  local root = screen.root
  -- High up, since a phone's keyboard covers the lower half.
  local field = rect{ parent = root, y = theme.either(-136, -250), width = WIDTH, height = 70, radius = 10,
                      color = theme.ink, stroke = { 2, theme.gold } }
  local name = text{ "", name = "typed", parent = field, size = 32, color = theme.bone }
  local caret = rect{ parent = field, width = 3, height = 38, color = theme.gold,
                      opacity = function(t) return t % 1 < 0.6 and 1 or 0 end }
  if question.problem then
    ui.name(field, question.problem, 20, 480, { name = "problem", y = 62, color = theme.colors.vampire })
  else
    ui.label(field, question.hint, 22, { y = 62, color = theme.faint })
  end

  local function accept()
    local typed = input.text():match "^ *(.-) *$"
    if question.accept then return question.accept(typed) end
    if store.get("name") ~= typed then store.set("name", typed) end
    leave(true)
  end
  function screen.back() leave(false) end
  ui.button(screen, { "OK", x = 115, y = 0, upright = {115, -110} }, accept)
  ui.button(screen, { "Cancel", x = -115, y = 0, upright = {-115, -110} }, screen.back)

  input.begin_text{ text = question.text, max_length = LONGEST }
  function screen.update()
    local typed, state = input.text()
    name.text = typed
    local scale = math.min(1, (WIDTH - 40) / math.max(1, name.width))
    name.scale, caret.x = scale, scale * name.width / 2 + 4
    if state == "entered" then accept() elseif state == "cancelled" then screen.back() end
  end
end
