-- A playground for a window of any size: particles that grow, shrink and bounce off its walls.
scene{ size = {800, 500}, viewport = "screen", background = "#14161f" }

local function mode(keys)
  keys.shape, keys.bounds, keys.bounce = "square", "view", 0.8
  return emitter(keys)
end

local modes = {
  mode{ name = "pulsing boxes", life = 12, speed = between(80, 320), gravity = 260, alpha = over{ {0.85, 0.9}, {1, 0} },
        size = { between(8, 30), between(8, 30) }, growth = { between(20, 60), between(20, 60) },
        min_size = 6, max_size = 34, at_limit = "reverse" },
  mode{ name = "shrinking fountain", life = 12, direction = between(-112, -68), speed = between(380, 620),
        gravity = 900, spin = between(-200, 200), size = between(18, 30), growth = between(-9, -5), at_limit = "die" },
  mode{ name = "rising smoke", life = between(3, 5), direction = between(-150, -30), speed = between(20, 70),
        gravity = -90, drag = 0.6, turbulence = 70, angle = between(0, 90), spin = between(-40, 40),
        size = 10, growth = between(14, 30), max_size = 90, alpha = over{ 0.4, 0.15, 0 } },
}

local colors = { "#4cc9f0", "#f72585", "#ffd166", "#06d6a0", "#b388ff", "#ff8c42" }
local chosen, color, paused = 1, 1, false

local status = text{ "", pin = "top_left", x = 18, y = 16, origin = {0, 0}, size = 20 }
text{ "click: spawn     1 2 3: kind     space: new colour     P: pause", pin = "bottom", y = -22, size = 15,
      color = "#8b90a8" }

local function spawn(x, y)
  local source = modes[chosen]
  source:teleport(x, y)
  source.color = colors[color]
  source:emit(6)
end

local controls = {}

function controls.update()
  for i = 1, #modes do
    if input.pressed(tostring(i), "keypad_" .. i) then chosen = i end
  end
  if input.pressed("space") then color = (color + math.random(#colors - 1) - 1) % #colors + 1 end
  if input.pressed("p") then
    paused = not paused
    for _, each in ipairs(modes) do each.time_scale = paused and 0 or 1 end
  end
  if input.pressed("mouse_left", "touch") then spawn(input.pointer()) end
  status.text = modes[chosen].name .. (paused and " (paused)" or "")
  status.color = colors[color]
end

status.scripts = { controls }
