local audio = require "view.audio"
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
  local root, run, rival = screen.root, session.run, session.outing.race
  local epitaph, verdict = EPITAPHS[run.data.death], ("Number %d of your runs"):format(session.row.rank)
  local record = not session.best or run.score > session.best.score
  if record then verdict = "Your best yet!" end
  if rival and run.score > rival.score then verdict, record = "You beat your rival!", true end

  ui.panel(screen, epitaph[1])
  ui.label(root, epitaph[2], 22, { y = -156, color = theme.faint })
  if record then celebrate(root) end
  local score = ui.label(root, "0", 120, { name = ("score %.0f"):format(run.score), y = -66,
                                           shadow = { 0, 6, theme.blood } })
  tween(score, {}, { duration = 0.7, on_update = function(_, part)
    score.text = ("%.0f"):format(run.score * part * (2 - part))
  end })
  ui.label(root, ("%d metres  ·  %d %s"):format(run.details.metres, run.details.gems, theme.now.gems), 26, { y = 12 })
  ui.label(root, verdict, 30, { y = 52, color = theme.gold,
                                wobble = { amplitude = record and 3 or 0, wavelength = 160, slice = "glyph" } })

  function screen.back() ui.cut "menu" end
  ui.button(screen, { "Run again", y = 122, width = 280, height = 60 }, function() ui.cut("play", session.outing) end)
  ui.button(screen, { "High scores", y = 188, width = 196, height = 44 }, function()
    ui.cut("scores", { row = session.row })
  end)
  ui.button(screen, { rival and "New course" or "Same course", x = -204, y = 188, width = 196, height = 44 }, function()
    ui.cut("play", { race = not rival and session.row.seed and session.row or nil })
  end)
  ui.button(screen, { "Menu", x = 204, y = 188, width = 196, height = 44 }, screen.back)
end
