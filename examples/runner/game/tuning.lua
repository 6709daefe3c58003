-- The numbers that the rules, the course and the bot share. Lengths are scene units, and heights count up from the
-- road. A change here changes how old runs end, so raise `rules` with it.
local tuning = {
  rules = 1,

  gravity = 2300,
  jump_speed = 760,
  cut_gravity = 6400, -- while rising, once the button is let go
  least_jump = 0.07,  -- seconds before letting go counts
  buffer = 0.12,      -- a press this long before it can be obeyed still is
  coyote = 0.09,      -- a jump this long after the edge still works
  ledge = 26,         -- feet this far below the far edge scramble up it

  cruise = 100,      -- the bat's height
  least_form = 0.42, -- seconds that a tap transforms for
  drain = 0.36,      -- moonlight per second, of 1, while transformed
  refill = 0.3,
  least_light = 0.15, -- needed to transform

  half_width = 10, -- of the body; hit boxes are all smaller than their pictures
  heights = { vampire = 58, bat = 34, mist = 44, wolf = 44 },
  metre = 40,
}

---From 0 at the start towards 1.
---@param x number
---@return number
function tuning.hardness(x) return x / (x + 28000) end

---The speed depends on the place alone, so the course knows how fast each obstacle will be met.
---@param x number
---@return number
function tuning.speed(x) return 320 + 390 * tuning.hardness(x) end

return tuning
