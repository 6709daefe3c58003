-- Labels, buttons, and the way from one screen to the next.
local audio = require "view.audio"
local theme = require "view.theme"

---@class runner.Button
---@field node brio.Node
---@field plate brio.Node
---@field label brio.Text
---@field rest string Its colour without the focus.
---@field lit string Its colour with the focus.
---@field grown number Its scale with the focus.
---@field action fun(button: runner.Button)

---@class runner.Screen
---@field root brio.Node Pinned to the middle of the view.
---@field buttons runner.Button[]
---@field focus? runner.Button
---@field back? function For Esc, Backspace and the gamepad's B.
---@field update? fun(dt: number)
---@field entrance? brio.Animation[]
---@field playing? boolean A run is under way, so nothing may take the user elsewhere.

local ui = {}

local PLATE, EDGE = "#1d1038e0", "#f3d9b8b0"
local FINGER = 62 -- a button's least height, which is 44 CSS pixels on a phone that is 390 wide
local SIDEWAYS, UPRIGHT = {720, 540}, {540, 860} -- the room that a screen is laid out in
local CORNER = "M0 34 V14 Q14 14 14 0 H34 M6 48 V20 Q20 20 20 6 H48 M1 3 a2 2 0 1 0 4 0 a2 2 0 1 0 -4 0"
---@type any[][] Each is x, y and then its buttons.
local DIRECTIONS = { { 0, -1, "up", "w", "pad_up" }, { 0, 1, "down", "s", "pad_down" },
                     { -1, 0, "left", "a", "pad_left" }, { 1, 0, "right", "d", "pad_right" } }

---@type runner.Screen?
local current
local curtain, toast, pointer_x, pointer_y, leaning

---@param parent brio.Node
---@param words string
---@param size number
---@param keys? table More of the text's keys.
---@return brio.Text
function ui.label(parent, words, size, keys)
  return text(setmetatable(keys or {}, { __index = { parent = parent, text = words, size = size, font = theme.font,
                                                     color = theme.bone, align = "center" } }))
end

---A player's name. It may be any text, so it is in the default font, and shrinks to fit.
---@param keys table More of the text's keys.
function ui.name(parent, name, size, width, keys)
  keys.parent, keys.text, keys.size = parent, name, size
  local label = text(keys)
  label.scale = math.min(1, width / math.max(1, label.width))
end

---A form's icon on a disc.
---@return brio.Node
function ui.badge(parent, name, x, y, radius)
  local color = theme.colors[name] or theme.bone
  local disc = circle{ parent = parent, x = x, y = y, radius = radius, color = theme.ink .. "d8",
                       stroke = { radius / 15, color } }
  sprite{ "images/icons.webp", grid = 6, frame = theme.icons[name], parent = disc, width = 1.6 * radius, color = color }
  return disc
end

---@param screen runner.Screen
---@param title string
function ui.panel(screen, title)
  local root, either = screen.root, theme.either
  rect{ parent = root, width = either(708, 528), height = either(528, 820), radius = 14, color = "#120a26e6" }
  for x = -1, 1, 2 do
    for y = -1, 1, 2 do
      shape{ CORNER, parent = root, x = either(346 * x, 256 * x), y = either(256 * y, 402 * y), scale_x = -x,
             scale_y = -y, stroke = { 1.2, EDGE } }
    end
  end
  ui.label(root, title, 46, { y = either(-224, -350), color = theme.gold })
end

---@param screen runner.Screen
---@param button runner.Button
function ui.focus(screen, button)
  local old = screen.focus
  if old == button then return end
  if old then
    tween(old.plate, { color = old.rest }, { duration = 0.12 })
    tween(old.node, { scale = 1 }, { duration = 0.12 })
  end
  screen.focus = button
  tween(button.plate, { color = button.lit }, { duration = 0.08 })
  tween(button.node, { scale = button.grown }, { spring = { frequency = 5, damping = 0.45 } })
end

---@class runner.ButtonKeys
---@field [1] string
---@field x? number
---@field y number
---@field upright? number[] Its x and y in an upright window.
---@field width? number
---@field height? number
---@field row? boolean

---The first of a screen has the focus.
---@param screen runner.Screen
---@param keys runner.ButtonKeys
---@param action fun(button: runner.Button)
---@return runner.Button
function ui.button(screen, keys, action)
  local width, height, x, y = keys.width or 216, keys.height or FINGER, keys.x or 0, keys.y
  local node = group{ parent = screen.root, x = keys.upright and theme.either(x, keys.upright[1]) or x,
                      y = keys.upright and theme.either(y, keys.upright[2]) or y }
  local button = { node = node, action = action, rest = PLATE, lit = theme.blood, grown = 1.06 }
  if keys.row then
    button.rest, button.lit, button.grown = "#ffffff0c", "#e8284f70", 1
    button.plate = rect{ parent = node, width = width, height = height, radius = 6, color = button.rest }
  else
    local w, h = width / 2, height / 2
    button.plate = shape{ { {-w, 0}, {14 - w, -h}, {w - 14, -h}, {w, 0}, {w - 14, h}, {14 - w, h} }, closed = true,
                          parent = node, color = PLATE, stroke = { 1.4, EDGE } }
  end
  button.label = ui.label(node, keys[1], 0.44 * height)
  screen.buttons[#screen.buttons + 1] = button
  if not screen.focus then ui.focus(screen, button) end
  return button
end

---The nearest button that way, of which those straight ahead count as nearer.
local function neighbour(screen, dx, dy)
  local from, best, least = screen.focus.node, nil, math.huge
  for _, button in ipairs(screen.buttons) do
    local x, y = button.node.x - from.x, button.node.y - from.y
    local ahead, aside = x * dx + y * dy, math.abs(x * dy + y * dx)
    local distance = ahead + aside * (dx == 0 and 0.1 or 8)
    if ahead > 1 and distance < least then best, least = button, distance end
  end
  return best
end

local function pointed_at(screen)
  for _, button in ipairs(screen.buttons) do
    if button.plate:contains(input.pointer()) then return button end
  end
end

local function navigate(screen)
  local x, y = input.view_pointer()
  local clicked, wanted, lean = input.pressed("mouse_left", "touch"), nil, nil
  if clicked or pointer_x and (x ~= pointer_x or y ~= pointer_y) then wanted = pointed_at(screen) end
  clicked, pointer_x, pointer_y = clicked and wanted ~= nil, x, y
  for _, way in ipairs(DIRECTIONS) do
    if input.axis "pad_left_x" * way[1] + input.axis "pad_left_y" * way[2] > 0.72 then lean = way end
    if input.pressed(table.unpack(way, 3)) or lean == way and leaning ~= way then
      wanted = neighbour(screen, way[1], way[2])
    end
  end
  leaning = lean
  if wanted and wanted ~= screen.focus then
    audio.play "move"
    ui.focus(screen, wanted)
  end
  if clicked or input.pressed("enter", "keypad_enter", "space", "pad_a") then
    audio.play "choose"
    screen.focus.action(screen.focus)
  elseif screen.back and input.pressed("escape", "backspace", "pad_b") then
    audio.play "move"
    screen.back()
  end
end

local function leave(at_once)
  local root = current and current.root
  -- One that has yet to start would take over from the way out.
  for _, slide in ipairs(current and current.entrance or {}) do slide:cancel() end
  current = nil
  input.end_text()
  if root and at_once then
    root:destroy()
  elseif root then
    tween(root, { opacity = 0, y = -24 }, { duration = 0.14, ease = "in_quad", on_complete = root.destroy })
  end
end

local function fit()
  local view, room = scene.view, theme.portrait() and UPRIGHT or SIDEWAYS
  return math.min(1, view[3] / room[1], view[4] / room[2])
end

local function build(name, ...)
  local screen = { root = group{ name = name, pin = "center", z = 10, scale = fit }, buttons = {} }
  current = screen
  require("screens." .. name)(screen, ...)
  return screen
end

---Slides the screen of that module in screens/ in, and passes it the rest.
---@param name string
---@return runner.Screen
function ui.go(name, ...)
  leave()
  local screen = build(name, ...)
  local root = screen.root
  if not root.alive then return screen end -- it has put another in its place
  root{ opacity = 0, y = 40 }
  screen.entrance = { tween(root, { opacity = 1 }, { delay = 0.08, duration = 0.2 }),
                      tween(root, { y = 0 }, { delay = 0.08, duration = 0.4, ease = "out_back" }) }
  return screen
end

---The same without a transition, for a screen that shows something new.
---@param name string
function ui.redraw(name, ...)
  leave(true)
  build(name, ...)
end

---The same behind a curtain, for a screen that changes the stage.
---@param name string
function ui.cut(name, ...)
  local rest = table.pack(...)
  if toast and toast.alive then toast:destroy() end
  leave()
  timeline{ { curtain, { opacity = 1 }, duration = 0.16, ease = "in_quad" },
            function() ui.redraw(name, table.unpack(rest, 1, rest.n)) end,
            0.04, { curtain, { opacity = 0 }, duration = 0.3, ease = "out_quad" } }
end

---Starts a run, after the lesson if it is the first.
---@param outing runner.Outing
function ui.play(outing)
  if store.get("taught", false) then ui.cut("play", outing) else ui.go("how_to", outing) end
end

---Shows a message for a while. It may hold any text, so it is in the default font.
---@param words string
function ui.tell(words)
  if toast and toast.alive then toast:destroy() end
  local lines, rest = {}, words
  while (utf8.len(rest) or 0) > 44 do
    local head = rest:sub(1, utf8.offset(rest, 45) - 1)
    lines[#lines + 1] = head:match "^.+[ /]" or head
    rest = rest:sub(#lines[#lines] + 1)
  end
  lines[#lines + 1] = rest
  toast = rect{ name = "message", pin = "top", z = 30, y = -200, radius = 8, color = theme.bone }
  local label = text{ table.concat(lines, "\n"), parent = toast, size = 20, align = "center", color = theme.ink }
  toast{ width = label.width + 36, height = label.height + 20 }
  tween(toast, { y = toast.height / 2 + 10 }, { duration = 0.35, ease = "out_cubic" })
  tween(toast, { opacity = 0 }, { delay = 4 + #lines, duration = 0.4, on_complete = toast.destroy })
end

---@return boolean # Whether the user is in a run, or between two screens.
function ui.busy() return not current or current.playing == true end

---For a reply that may come after the user has gone elsewhere.
---@param screen runner.Screen
---@return boolean
function ui.shows(screen) return screen == current end

function ui.load()
  curtain = rect{ pin = "center", z = 20, width = 20000, height = 20000, color = "#0b0620", opacity = 0 }
  curtain:add_script{ update = function(_, dt)
    local screen = current
    if screen and screen.focus then navigate(screen) end
    if screen and screen == current and screen.update then screen.update(dt) end
  end }
end

return ui
