-- Things that fly and bounce: each a node with a script, or with `plain` a table that one loop updates.
local count = tonumber(params.count or 2000)

local function update(e, dt)
  e.x = e.x + e.data.vx * dt
  e.y = e.y + e.data.vy * dt
  if e.x < 0 or e.x > 640 then e.data.vx = -e.data.vx end
  if e.y < 0 or e.y > 360 then e.data.vy = -e.data.vy end
end

local mover, things = { update = update }, {}
for i = 1, count do
  local thing = { x = math.random() * 640, y = math.random() * 360, width = 4, height = 4 }
  thing.data = { vx = math.random() * 400 - 200, vy = math.random() * 400 - 200 }
  things[i] = params.plain and thing or rect(thing)
  if not params.plain then things[i]:add_script(mover) end
end

if params.plain then
  scene:add_script{ update = function(_, dt)
    for i = 1, count do update(things[i], dt) end
  end }
end
