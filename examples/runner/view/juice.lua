-- What is seen, heard and felt for each event of the rules.
local audio = require "view.audio"
local hero = require "view.hero"
local theme = require "view.theme"
local ui = require "view.ui"

---@type table<string, fun(stage: runner.Stage, subject: any)>
local juice = {}

local function shake(amount, seconds)
  tween(camera, { shake = 0, shake_rotation = 0 },
        { from = { shake = amount, shake_rotation = amount / 16 }, duration = seconds, ease = "out_quad" })
end

---One burst, at the hero's chest unless it says where. `carry` is the share of his speed that it keeps.
local function burst(stage, keys, carry)
  keys.parent, keys.z = stage.root, 0.5 -- behind the course, so that it never hides what comes next
  keys.x, keys.y = keys.x or stage.game.x, keys.y or theme.road - stage.game.height - 30
  keys.velocity = { x = (carry or 0) * stage.speed }
  local node = emitter(keys)
  node:after(2, node.destroy)
end

local function stars(keys)
  keys.image, keys.grid, keys.frame = "images/icons.webp", 6, theme.icons.star
  return keys
end

local function bats(count, speed, life)
  return { theme.image "vesper", grid = hero.grid, animation = "25-36", frame_order = "loop", fps = 40, burst = count,
           speed = between(speed / 3, speed), drag = 1.5, gravity = -420, life = between(life / 2, life),
           size = over{ between(30, 64), between(30, 64), 0 } }
end

local function ring(stage, color, size)
  local node = circle{ parent = stage.hero.node, y = -30, radius = 60, stroke = { 4, color }, blend = "add" }
  tween(node, { scale = size, opacity = 0 },
        { from = { scale = 0.2 }, duration = 0.35, ease = "out_cubic", on_complete = node.destroy })
end

local function dust(stage, count)
  burst(stage, { y = theme.road - stage.game.height, burst = count, direction = between(-180, 0), life = 0.4, drag = 5,
                 speed = between(40, 190), size = over{ 8, 22 }, color = theme.now.dust, alpha = over{ 0.7, 0 } }, 0.4)
end

local function shout(stage, words, color)
  local node = ui.label(stage.hero.node, words, 30, { y = -95, color = color, outline = { 3, theme.ink } })
  timeline{ { node, { y = -135 }, duration = 0.6, ease = "out_cubic" },
            { node, { opacity = 0 }, duration = 0.2, at = "-=0.2" }, function() node:destroy() end }
end

function juice.jump(stage)
  audio.play "jump"
  stage.hero.squash = -0.25
  dust(stage, 8)
end

function juice.land(stage, speed)
  audio.play "land"
  stage.hero.squash = math.min(0.3, speed / 2400)
  dust(stage, 12)
end

function juice.form(stage, form)
  local color = theme.colors[form]
  audio.play(form)
  stage.hero.squash = -0.35
  ring(stage, color, form == "vampire" and 0.8 or 1.4)
  if form == "bat" then
    burst(stage, bats(9, 300, 0.7), 0.8)
  elseif form == "mist" then
    burst(stage, { burst = 24, speed = between(60, 260), drag = 4, life = 0.6, size = over{ 30, 80 }, color = color,
                   alpha = over{ 0.5, 0 } }, 1)
  elseif form == "wolf" then
    shake(3, 0.2)
    burst(stage, { burst = 30, speed = between(250, 560), drag = 5, life = 0.35, size = over{ 8, 0 }, stretch = 0.06,
                   color = color, blend = "add" }, 1)
  else
    burst(stage, { burst = 12, speed = between(50, 170), drag = 4, life = 0.35, size = over{ 26, 44 },
                   color = theme.now.dust, alpha = over{ 0.5, 0 } }, 0.9)
  end
end

function juice.gem(stage, gem)
  local node = stage.track:node(gem)
  stage.notes = gem.chain == stage.chain and stage.notes + 1 or 0
  stage.chain = gem.chain
  audio.play("gem" .. stage.notes % 5 + 1)
  if node then tween(node, { y = node.y - 30, scale = 1.7, opacity = 0 }, { duration = 0.16 }) end
  burst(stage, stars{ x = gem.x, y = theme.road - gem.height, burst = 6, speed = between(60, 190), drag = 3,
                      life = 0.45, size = over{ between(10, 20), 0 }, color = between("white", theme.now.spark) }, 0.5)
end

function juice.chain(stage)
  audio.play "chain"
  shout(stage, "×" .. stage.game.multiplier, theme.gold)
end

function juice.miss() audio.play "miss" end

function juice.spent(stage)
  audio.play "spent"
  shout(stage, "No moonlight", theme.faint)
end

function juice.smash(stage, it)
  local node = stage.track:node(it)
  audio.play "smash"
  shake(11, 0.35)
  if node then node.visible = false end
  burst(stage, { "images/plank.webp", x = it.left + 18, y = theme.road - 115, area = {"box", 44, 220}, burst = 38,
                 direction = between(-80, 30), speed = between(100, 480), gravity = 1300, life = 1.1,
                 angle = between(0, 360), spin = between(-700, 700), size = between(14, 44) }, 0.8)
  burst(stage, { x = it.left + 18, y = theme.road - 100, area = {"box", 40, 200}, burst = 18, speed = between(20, 120),
                 life = 0.5, size = over{ 50, 110 }, color = theme.colors.wolf, alpha = over{ 0.45, 0 } }, 0.3)
end

function juice.drift(stage, it)
  audio.play "drift"
  burst(stage, stars{ x = it.left + 18, y = theme.road - 110, area = {"box", 56, 210}, burst = 36, life = 0.7,
                      speed = between(20, 110), size = over{ between(10, 24), 0 }, color = theme.colors.mist,
                      blend = "add" }, 0.4)
end

function juice.death(stage)
  audio.play "death"
  shake(18, 0.6)
  ring(stage, theme.blood, 3)
  stage.hero:fall()
  local flash = rect{ parent = stage.front, pin = "center", width = 20000, height = 20000, color = theme.blood }
  tween(flash, { opacity = 0 }, { from = { opacity = 0.3 }, duration = 0.35, on_complete = flash.destroy })
  local flock = bats(26, 620, 1.5)
  flock.delay, flock.x = 0.32, stage.game.x - (stage.game.height < 0 and 10 or 80)
  flock.y = theme.road - math.max(-60, stage.game.height + 70)
  burst(stage, flock)
end

return juice
