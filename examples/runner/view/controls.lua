-- Turns the keyboard, a gamepad, the mouse and fingers into the four buttons of the rules.
local controls = {
  ---Round buttons on the screen, which the HUD puts here. A press anywhere else is a jump.
  ---@type table<string, brio.Node>
  zones = {},
}

local BUTTONS = {
  jump = { "space", "z", "pad_a" },
  bat = { "up", "w", "pad_y", "pad_up" },
  mist = { "down", "s", "pad_x", "pad_down" },
  wolf = { "right", "d", "pad_b", "pad_right" },
}
local NAMES = {
  keys = { jump = "Space", bat = "↑", mist = "↓", wolf = "→" },
  pad = { jump = "A", bat = "Y", mist = "X", wolf = "B" },
  pointer = { jump = "anywhere", bat = "Bat", mist = "Mist", wolf = "Wolf" },
}

local device, holding = "keys", {}

local function zone_at(x, y)
  for name, node in pairs(controls.zones) do
    if node.alive and node:contains(x, y) then return name end
  end
end

---A finger may slide from one form to another, but one that slips off its button does not jump.
local function point(held, finger, pressed, x, y)
  local zone = zone_at(x, y)
  if pressed then holding[finger] = zone or "jump" end
  if zone and holding[finger] and holding[finger] ~= "jump" then holding[finger] = zone end
  if BUTTONS[holding[finger]] then held[holding[finger]] = true end
end

---@return runner.Controls
function controls.read()
  local held = {}
  for button, names in pairs(BUTTONS) do held[button] = input.held(table.unpack(names)) end
  if input.held "mouse_left" then
    point(held, "mouse", input.pressed "mouse_left", input.pointer())
  else
    holding.mouse = nil
  end
  for _, touch in ipairs(input.touches()) do
    if touch.held then point(held, touch.finger, touch.pressed, touch.x, touch.y) else holding[touch.finger] = nil end
  end
  return held
end

---@return boolean
function controls.wants_pause()
  return input.pressed("escape", "p", "enter", "backspace", "pad_start")
    or input.pressed("mouse_left", "touch") and controls.zones.pause:contains(input.pointer())
end

---Call it on every tick, so that hints name the buttons of the device in the user's hands.
function controls.notice_device()
  if input.pressed("space", "enter", "up", "down", "right", "w", "s", "d", "z") then device = "keys" end
  if input.pressed("pad_a", "pad_b", "pad_x", "pad_y", "pad_start") then device = "pad" end
  if input.pressed "touch" or input.pressed "mouse_left" and next(controls.zones) then device = "pointer" end
end

---@param button string
---@param of? "keys"|"pad"|"pointer" By default the one that was used last.
---@return string
function controls.name(button, of) return NAMES[of or device][button] end

return controls
