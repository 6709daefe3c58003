-- Vesper, a vampire's night run: brio play examples/runner
-- game/ has the rules, view/ shows them, and screens/ has a module for each screen. See docs/runner.md.
scene{ size = {720, 540}, viewport = "extend" }
window{ size = {1280, 720}, title = "Vesper", escape_quits = false }

local audio = require "view.audio"
local contest = require "game.contest"
local controls = require "view.controls"
local theme = require "view.theme"
local ui = require "view.ui"

if params.course and not (params.course:match "^%d+$" and #params.course <= 15) then
  error("course must be a whole number of up to 15 digits, as in --set course=7")
end

local problem = contest(controls.read)
theme.choose(params.theme and params.theme:lower() or store.get("theme", "night"))
audio.load()
scene:add_script{ update = controls.notice_device }
ui.load()
ui.redraw "menu"
if problem then ui.tell("Nothing will be saved: " .. problem) end

function runs.on_import(row, refusal)
  if row and not ui.busy() then ui.cut("scores", { name = "friends", row = row }) end
  ui.tell(row and ("%s really scored %.0f. Can you beat it?"):format(row.name, row.score)
          or "Not imported: " .. refusal)
end
