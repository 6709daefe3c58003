-- The smoothness lab: the same motion, with each remedy on a key. Each is a param too, so it can be measured:
--   brio play examples/lab
--   brio check examples/lab --set soft=on --set step=10
scene{ size = {640, 400}, fps = 60, duration = 2.5, background = "white" }

local DELAY, PASS = 0.5, 1 -- seconds
local FEATHER, MAX_STEP = 24, 200

local function switch(name)
  local value = (params[name] or "off"):lower()
  if value == "on" or value == "1" or value == "true" then return true end
  if value == "off" or value == "0" or value == "false" then return false end
  error(("%s is %q; it must be on or off"):format(name, params[name]), 0)
end

local function whole(name, default, low, high)
  local value = math.tointeger(tonumber(params[name] or default) or 0.5)
  if value and value >= low and value <= high then return value end
  error(("%s is %q; it must be a whole number from %d to %d"):format(name, params[name], low, high), 0)
end

local state = { image = switch "image", grey = switch "grey", trail = switch "trail", soft = switch "soft",
                eased = switch "eased", blur = switch "blur",
                length = whole("length", 5, 1, 9), step = whole("step", 30, 0, MAX_STEP) }
if params.vsync then window.vsync = switch "vsync" end
state.vsync = window.vsync

-- The two actors. Each is a box and an image, of which one shows.
local function actor(name, x, y)
  local node = group{ x = x, y = y }
  return { node = node, box = rect{ name = name, parent = node },
           image = sprite{ "cat.png", name = name, parent = node } }
end
local fader, mover = actor("fader", 320, 80), actor("mover", 100, 212)

-- The keys, and their state.
local controls = {
  { "I", "irregular image", "image" }, { "C", "light grey", "grey" }, { "A", "soft edges", "soft" },
  { "B", "trail", "trail" }, { "1–9", "trail length", "length" }, { "M", "shutter blur", "blur" },
  { "↑ ↓", "step", "step" }, { "L", "non-linear", "eased" }, { "V", "vsync", "vsync" },
}
rect{ x = 320, y = 346, width = 640, height = 108, color = "#f3f4f8" }
rect{ x = 320, y = 292.5, width = 640, height = 1, color = "#dcdfe9" }
for i, control in ipairs(controls) do
  local row = group{ x = 20 + 208 * ((i - 1) // 3), y = 316 + 30 * ((i - 1) % 3) }
  control.cap = rect{ parent = row, x = 16, width = 32, height = 22 }
  control.key = text{ control[1], parent = row, x = 16, size = 12 }
  text{ control[2], parent = row, x = 41, size = 13, origin = {0, 0.5}, color = "#252a41" }
  control.value = text{ "", parent = row, x = 184, size = 13, origin = {1, 0.5} }
end

local function show_state()
  for _, control in ipairs(controls) do
    local name = control[3]
    local value = state[name]
    local lit = value == true or (name == "length" and state.trail) or (name == "step" and value > 0)
    local words = value == true and "on" or value == false and "off" or tostring(value)
    if name == "step" then words = value > 0 and value .. " ms" or "none" end
    control.value{ text = words, color = lit and "#2f5bea" or "#70778f" }
    control.cap.color = lit and "#2f5bea" or "#dcdfe9"
    control.key.color = lit and "white" or "#252a41"
  end
end

local function apply()
  local swing = keys{ {0, 0}, {PASS, 1, state.eased and "in_out_sine" or "linear"},
                      delay = DELAY, loops = forever, yoyo = true }
  local step = state.step / 1000
  -- Time moves in steps, as under a timer that fires too seldom.
  local function phase(t) return swing(step > 0 and math.floor(t / step + 1e-6) * step or t) end
  fader.node.opacity = function(t) return 1 - phase(t) end
  mover.node.x = function(t) return 100 + 440 * phase(t) end
  mover.node.trail = { count = state.trail and state.length or 0, interval = math.max(step, 1 / scene.fps),
                       opacity = 0.4 }

  local color = state.grey and "lightgrey" or "black"
  for _, each in ipairs{ fader, mover } do
    each.box{ visible = not state.image, color = color, feather = state.soft and FEATHER or 0 }
    -- A sprite's feather softens only its rectangle, so the soft edges are in the art.
    each.image{ visible = state.image, color = color, image = state.soft and "cat_soft.png" or "cat.png" }
  end
  scene{ shutter = state.blur and 720 or 0 } -- two frames, to cover a step of 30 ms
  show_state()
end

local toggles = { i = "image", c = "grey", b = "trail", a = "soft", v = "vsync", l = "eased", m = "blur" }

local keyboard = {}
function keyboard.update()
  local changed = false
  local function set(name, value) state[name], changed = value, true end
  for key, name in pairs(toggles) do
    if input.pressed(key) then set(name, not state[name]) end
  end
  for length = 1, 9 do
    if input.pressed(tostring(length), "keypad_" .. length) then set("length", length) end
  end
  if input.pressed("up") then set("step", math.min(state.step + 10, MAX_STEP)) end
  if input.pressed("down") then set("step", math.max(state.step - 10, 0)) end
  if input.pressed("v") then window.vsync = state.vsync end
  if changed then apply() end
end

apply()
group{ scripts = { keyboard } }
