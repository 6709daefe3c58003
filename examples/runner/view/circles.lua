-- Making and joining circles, and sending runs to them.
local sharing = require "view.sharing"
local ui = require "view.ui"

local circles = {}

---@param id integer
---@return brio.Circle?
function circles.find(id)
  for _, circle in ipairs(online.circles()) do
    if circle.id == id then return circle end
  end
end

---@param problem string As `online` gives it.
---@return string
function circles.sentence(problem) return problem:sub(1, 1):upper() .. problem:sub(2) .. "." end

---Sends a run to each circle that the player has joined. One that cannot be reached gets it later.
---@param row brio.Score
---@param on_outcome fun(circle: brio.Circle, posted: brio.Score?)
function circles.post(row, on_outcome)
  for _, circle in ipairs(online.circles()) do
    if circle.member then online.post(circle.id, row.id, function(posted) on_outcome(circle, posted) end) end
  end
end

---Asks for a name until the server takes it.
---@param question runner.Question
---@param send fun(name: string, callback: fun(circle: brio.Circle?, problem: string?))
---@param done fun(circle: brio.Circle)
---@param cancel function
local function ask(question, send, done, cancel)
  function question.accept(typed)
    question.text = typed
    local waiting = ui.go("waiting", cancel)
    send(typed, function(circle, problem)
      if not ui.shows(waiting) then return end
      if circle then return done(circle) end
      question.problem = circles.sentence(problem --[[@as string]])
      ui.go("name", cancel, question)
    end)
  end
  ui.go("name", cancel, question)
end

---The player's best run so far goes with them.
---@param id integer
function circles.join(id)
  local function show() ui.go("circle", { circle = id }) end
  local question = { title = "Your name", hint = "It stays yours in this circle.", text = sharing.name() or "" }
  ask(question, function(name, callback) online.join(id, name, callback) end, function(circle)
    if not sharing.name() then store.set("name", circle.member) end
    local best = store.scores("mine", 1, 1)[1]
    if best and best.seed then online.post(id, best.id) end
    show()
  end, show)
end

function circles.create()
  local question = { title = "A new circle", hint = "Give it a name that your friends will know.", text = "" }
  ask(question, online.create, function(circle) circles.join(circle.id) end, function() ui.go "circles" end)
end

return circles
