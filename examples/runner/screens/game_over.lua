local audio = require "view.audio"
local sharing = require "view.sharing"
local theme = require "view.theme"
local ui = require "view.ui"

local EPITAPHS = {
  stakes = { "Staked!", "Jump over stakes" },
  tomb = { "Out cold!", "Hold the jump to go higher" },
  garlic = { "Garlic!", "Only tap the jump, to hop under it" },
  pit = { "Mind the gap!", "Jump from nearer the edge" },
  chasm = { "A long way down!", "Stay a bat until you are across" },
  gate = { "Not invited!", "Mist slips through gates" },
  crates = { "Boxed in!", "The wolf smashes crates" },
}

local function celebrate(root)
  audio.play "record"
  emitter{ "images/icons.webp", grid = 6, frame = theme.icons.star, parent = root, y = -60, burst = 70, delay = 0.7,
           speed = between(120, 520), drag = 2, gravity = 160, life = between(0.8, 1.8), spin = between(-200, 200),
           size = over{ between(14, 32), 0 }, color = between(theme.gold, "white") }
end

---@param screen runner.Screen
---@param session runner.Session
return function(screen, session)
  local run, rival = session.run, session.outing.race
  local epitaph, verdict = EPITAPHS[run.data.death], ("Number %d of your runs"):format(session.row.rank)
  local record = not session.best or run.score > session.best.score
  if record then verdict = "Your best yet!" end
  if rival and run.score > rival.score then verdict, record = "You beat your rival!", true end

  ui.panel(screen, epitaph[1])
  local root = group{ parent = screen.root, y = theme.either(0, -90) }
  ui.label(root, epitaph[2], 22, { y = theme.either(-176, -206), color = theme.faint })
  local fresh = not session.celebrated
  session.celebrated = true
  if record and fresh then celebrate(root) end
  local score = ui.label(root, "0", 120, { name = ("score %.0f"):format(run.score), y = -66,
                                           shadow = { 0, 6, theme.blood } })
  tween(score, {}, { duration = fresh and 0.7 or 0.01, on_update = function(_, part)
    score.text = ("%.0f"):format(run.score * part * (2 - part))
  end })
  ui.label(root, ("%d metres  ·  %d %s"):format(run.details.metres, run.details.gems, theme.now.gems), 26, { y = 12 })
  ui.label(root, verdict, 30, { y = 52, color = theme.gold,
                                wobble = { amplitude = record and 3 or 0, wavelength = 160, slice = "glyph" } })

  function screen.update()
    if not session.standing then return end
    ui.name(root, session.standing, 20, 460, { name = "standing", y = theme.either(-142, 96), color = theme.bone })
    screen.update = nil
  end

  function screen.back() ui.cut "menu" end
  local function come_back() ui.go("game_over", session) end
  local function add(words, x, y, upright, action)
    ui.button(screen, { words, x = x, y = y, upright = upright }, action)
  end
  add("Run again", 0, 128, {0, 70}, function() ui.cut("play", session.outing) end)
  add("Share", 226, 128, {113, 160}, function() sharing.share_own(session.row, come_back) end)
  add("Your name", -226, 128, {-113, 160}, function() ui.go("name", come_back) end)
  add("High scores", 0, 200, {113, 230}, function()
    local raced = session.outing.board
    if raced and raced.circle then return ui.cut("circle", session.posted or raced) end
    ui.cut("scores", { row = session.row })
  end)
  add(rival and "New course" or "Same course", -226, 200, {-113, 230}, function()
    ui.cut("play", { race = not rival and session.row.seed and session.row or nil })
  end)
  add("Menu", 226, 200, {0, 320}, screen.back)
end
