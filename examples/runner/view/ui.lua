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
---@field playing? boolean A run is under way, so nothing may take the user elsewhere.

local ui = {}

local PLATE = "#1d1038e0"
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

---A form's icon on a disc.
---@return brio.Node
function ui.badge(parent, name, x, y, radius)
  local color = theme.colors[name] or theme.bone
  local disc = circle{ parent = parent, x = x, y = y, radius = radius, color = theme.ink .. "d8" }
  sprite{ "images/ring.webp", parent = disc, width = 2.15 * radius, color = color }
  sprite{ "images/icons.webp", grid = 6, frame = theme.icons[name], parent = disc, width = 1.6 * radius, color = color }
  return disc
end

---@param screen runner.Screen
---@param title string
function ui.panel(screen, title)
  sprite{ "images/panel.webp", parent = screen.root }
  ui.label(screen.root, title, 46, { y = -196, color = theme.gold })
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

---The first of a screen has the focus.
---@param screen runner.Screen
---@param keys { [1]: string, x?: number, y: number, width?: number, height?: number, row?: boolean, parent?: any }
---@param action fun(button: runner.Button)
---@return runner.Button
function ui.button(screen, keys, action)
  local width, height = keys.width or 240, keys.height or 48
  local node = group{ parent = keys.parent or screen.root, x = keys.x, y = keys.y }
  local button = { node = node, action = action, rest = PLATE, lit = theme.blood, grown = 1.06 }
  if keys.row then
    button.rest, button.lit, button.grown = "#ffffff0c", "#e8284f70", 1
    button.plate = rect{ parent = node, width = width, height = height, color = button.rest }
  else
    button.plate = sprite{ "images/plate.webp", parent = node, width = width, height = height, color = PLATE }
    sprite{ "images/plate_edge.webp", parent = node, width = width, height = height, color = "#f3d9b8b0" }
  end
  button.label = ui.label(node, keys[1], 0.56 * height)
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
  current = nil
  if root and at_once then
    root:destroy()
  elseif root then
    tween(root, { opacity = 0, y = -24 }, { duration = 0.14, ease = "in_quad", on_complete = root.destroy })
  end
end

local function build(name, ...)
  local screen = { root = group{ name = name, pin = "center", z = 10 }, buttons = {} }
  current = screen
  require("screens." .. name)(screen, ...)
  return screen
end

---Slides the screen of that module in screens/ in, and passes it the rest.
---@param name string
function ui.go(name, ...)
  leave()
  local root = build(name, ...).root
  root{ opacity = 0, y = 40 }
  tween(root, { opacity = 1 }, { delay = 0.08, duration = 0.2 })
  tween(root, { y = 0 }, { delay = 0.08, duration = 0.4, ease = "out_back" })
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

---Shows a message for a while. It may hold any text, so it is in the default font.
---@param words string
function ui.tell(words)
  if toast and toast.alive then toast:destroy() end
  local lines, rest = {}, words
  while (utf8.len(rest) or 0) > 60 do
    local head = rest:sub(1, utf8.offset(rest, 61) - 1)
    lines[#lines + 1] = head:match "^.+[ /]" or head
    rest = rest:sub(#lines[#lines] + 1)
  end
  lines[#lines + 1] = rest
  toast = rect{ name = "message", pin = "top", z = 30, y = -200, color = theme.bone }
  local label = text{ table.concat(lines, "\n"), parent = toast, size = 18, align = "center", color = theme.ink }
  toast{ width = label.width + 36, height = label.height + 20 }
  tween(toast, { y = toast.height / 2 + 10 }, { duration = 0.35, ease = "out_cubic" })
  tween(toast, { opacity = 0 }, { delay = 4 + #lines, duration = 0.4, on_complete = toast.destroy })
end

---@return boolean # Whether the user is in a run, or between two screens.
function ui.busy() return not current or current.playing == true end

function ui.load()
  curtain = rect{ pin = "center", z = 20, width = 20000, height = 20000, color = "#0b0620", opacity = 0 }
  curtain:add_script{ update = function(_, dt)
    local screen = current
    if screen and screen.focus then navigate(screen) end
    if screen and screen == current and screen.update then screen.update(dt) end
  end }
end

return ui
