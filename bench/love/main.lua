-- The particles of particles.c in LÖVE, as a contestant (see contestant.h). Usage: love FOLDER lasting|steady COUNT
-- luacheck: globals love
local TURN_SECONDS, FRAME_SECONDS = 0.06, 1 / 60

local function make_system(steady, count)
  local system = love.graphics.newParticleSystem(love.graphics.newImage(love.image.newImageData(1, 1)), count * 1.05)
  system:setSpread(2 * math.pi)
  system:setSpeed(50, 200)
  system:setLinearAcceleration(0, 100)
  system:setSpin(-math.pi, math.pi)
  system:setSizes(4, 16)
  system:setColors(1, 0.8, 0.2, 1, 1, 0.1, 0, 0)
  if steady then
    system:setParticleLifetime(1, 3)
    system:setEmissionRate(count / 2)
    for _ = 1, 60 do system:update(0.1) end
  else
    system:setParticleLifetime(1000, 3000)
    system:emit(count)
  end
  return system
end

local function peak_kibibytes()
  for line in io.lines("/proc/self/status") do
    if line:find("^VmHWM:") then return line:match("%d+") end
  end
end

-- LÖVE's own handler would show the message in the window, and wait.
function love.errorhandler(message)
  io.stderr:write(tostring(message), "\n")
  os.exit(1)
end

function love.load(arguments)
  local count = tonumber(arguments[2])
  local system = make_system(arguments[1] == "steady", count)
  while io.read(1) do
    local start, steps = love.timer.getTime(), 0
    repeat
      system:update(FRAME_SECONDS)
      steps = steps + 1
    until love.timer.getTime() - start >= TURN_SECONDS
    io.write((love.timer.getTime() - start) * 1e3 / steps, " ", peak_kibibytes(), "\n")
    io.flush()
  end
  assert(math.abs(system:getCount() / count - 1) < 0.05, "too few or too many particles are alive")
  love.event.quit()
end
