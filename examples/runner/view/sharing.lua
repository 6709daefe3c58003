-- A run as a link, under the name that the player has typed.
local ui = require "view.ui"

local sharing = {}

---@return string? # Nil until they have typed one.
function sharing.name()
  local name = store.get("name", "")
  return name ~= "" and name or nil
end

---@param row brio.Score
---@param name? string In place of the row's.
function sharing.share(row, name)
  local link, problem = runs.share(row.id, { name = name, address = params.address })
  if not link then ui.tell("Not shared: " .. problem) end
end

---Shares a run of the player's own. The first time, it asks for their name.
---@param row brio.Score
---@param come_back function Shows the present screen again.
function sharing.share_own(row, come_back)
  if store.get("name") then return sharing.share(row, sharing.name()) end
  ui.go("name", function(accepted)
    come_back()
    if accepted then sharing.share(row, sharing.name()) end
  end)
end

return sharing
