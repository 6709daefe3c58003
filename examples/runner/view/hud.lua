-- The score, the moonlight and the buttons, pinned to the corners of the view.
local controls = require "view.controls"
local rules = require "game.rules"
local theme = require "view.theme"
local tuning = require "game.tuning"
local ui = require "view.ui"

local BAR, WARNING = 170, 1.5 -- the second is seconds ahead

local function corner(root, pin, upright_scale)
  return group{ parent = root, pin = pin, scale = upright_scale and theme.either(1, upright_scale) }
end

local function buttons(root)
  local left, pads = corner(root, "bottom_left", 1.25), {}
  for i, form in ipairs(rules.forms) do
    pads[form] = ui.badge(left, form, 92 * i - 32, -60, 34)
    controls.zones[form] = rect{ parent = left, x = 92 * i - 32, y = -56, width = 92, height = 112, visible = false }
  end
  pads.jump = ui.badge(corner(root, "bottom_right", 1.25), "jump", -64, -60, 34)
  for _, pad in pairs(pads) do pad.data.key = ui.label(pad, "", 19, { y = 47 }) end
  return pads
end

---However narrow the window, a transformation is announced equally early. Upright, so is a jump.
local function warn(signs, game)
  local edge, wanted = camera.x + scene.view[1] + scene.view[3], nil
  for i = game.next_obstacle, #game.course.obstacles do
    local it = game.course.obstacles[i]
    if it.left > game.x + WARNING * tuning.speed(game.x) then break end
    if it.left > edge then wanted = wanted or it.answer end
  end
  if wanted == "hop" or wanted == "jump" then wanted = theme.portrait() and "jump" end
  for form, sign in pairs(signs) do sign.visible = form == wanted and not game.death end
end

---@param stage runner.Stage
---@param caption string Under the score.
return function(stage, caption)
  local game, root = stage.game, group{ parent = stage.root, z = 6 }
  local left, right, edge = corner(root, "top_left"), corner(root, "top_right"), { 2.5, theme.ink }
  local score = ui.label(right, "0", 50, { name = "score", x = -88, y = 38, origin = {1, 0.5}, outline = edge })
  ui.label(right, caption, 20, { x = -90, y = 74, origin = {1, 0.5}, outline = { 2, theme.ink } })
  ui.badge(right, "pause", -42, 42, 31)
  controls.zones = { pause = rect{ parent = right, x = -42, y = 42, width = 84, height = 84, visible = false } }

  sprite{ theme.image "moon", parent = left, x = 34, y = 32, width = 32 }
  rect{ parent = left, x = 58, y = 32, origin = {0, 0.5}, width = BAR + 6, height = 16, radius = 8,
        color = theme.ink .. "d8" }
  local light = rect{ parent = left, x = 61, y = 32, origin = {0, 0.5}, width = BAR, height = 10, radius = 5 }
  sprite{ theme.image "gem", grid = 8, frame = "5", parent = left, x = 34, y = 70 }
  local gems = ui.label(left, "0", 28, { x = 58, y = 70, origin = {0, 0.5}, outline = edge })
  local multiplier = ui.label(left, "", 34, { x = 160, y = 70, color = theme.gold, outline = edge })

  local pads, signs, shown, over = buttons(root), {}, 1, nil
  for _, form in ipairs(rules.buttons) do
    signs[form] = ui.badge(group{ parent = root, pin = "right" }, form, -34, 40, 22)
    signs[form].visible = false
  end

  root:add_script{ update = function()
    score.text, gems.text = rules.score(game), game.gems
    light.width = BAR * game.light
    light.color = game.light < 0.25 and theme.blood or game.form == "vampire" and theme.bone or theme.colors[game.form]
    if game.multiplier ~= shown then
      multiplier.text = game.multiplier > 1 and "×" .. game.multiplier or ""
      tween(multiplier, { scale = 1, color = theme.gold }, { duration = 0.35, ease = "out_back",
            from = { scale = 1.7, color = game.multiplier > shown and "white" or theme.blood } })
      shown = game.multiplier
    end
    for button, pad in pairs(pads) do
      pad{ scale = game.held[button] and 0.88 or 1,
           opacity = button ~= "jump" and game.light < tuning.least_light and 0.35 or 1 }
      pad.data.key.text = controls.name(button)
    end
    warn(signs, game)
    if game.death and not over then over = tween(root, { opacity = 0 }, { delay = 0.6, duration = 0.3 }) end
  end }
end
