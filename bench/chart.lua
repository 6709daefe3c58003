-- The chart of docs/performance.md. `bars` is "title|peer|ratio|target;" for each row.
local bars, longest = {}, 10
for title, peer, ratio, target in params.bars:gmatch("(.-)|(.-)|(.-)|(.-);") do
  bars[#bars + 1] = { title = title, peer = peer, ratio = tonumber(ratio), target = tonumber(target) }
  longest = math.max(longest, tonumber(ratio), tonumber(target))
end

local LEFT, WIDTH, TOP, PITCH = 330, 440, 100, 36
local bottom = TOP + #bars * PITCH - PITCH / 2
local function place(ratio) return LEFT + WIDTH * math.log(math.max(ratio, 1)) / math.log(longest) end

scene{ size = {960, bottom + 50}, background = "#0b1026" }
text{ "Times as fast as the peer, on one thread", x = 28, y = 34, size = 22, origin = {0, 0.5} }
text{ "The scale is logarithmic. A white mark is the target.", x = 28, y = 60, size = 13, origin = {0, 0.5},
      color = "#9aa4c8" }

for _, ratio in ipairs{ 1, 2, 5, 10, 20, 50, 100 } do
  if ratio <= longest then
    rect{ x = place(ratio), y = bottom, width = 1, height = #bars * PITCH, origin = {0.5, 1}, color = "#2a3258" }
    text{ ratio .. "x", x = place(ratio), y = bottom + 16, size = 13, color = "#9aa4c8" }
  end
end

for i, bar in ipairs(bars) do
  local y = TOP + (i - 1) * PITCH
  text{ bar.title, x = LEFT - 14, y = y, size = 15, origin = {1, 0.5}, color = "#dfe4f7" }
  rect{ x = LEFT, y = y, width = place(bar.ratio) - LEFT, height = 20, origin = {0, 0.5},
        color = bar.ratio >= bar.target and "#35c8ff" or "#ffb03b" }
  rect{ x = place(bar.target), y = y, width = 2, height = 28 }
  text{ ("%.1fx %s"):format(bar.ratio, bar.peer), x = place(math.max(bar.ratio, bar.target)) + 12, y = y, size = 15,
        origin = {0, 0.5} }
end
