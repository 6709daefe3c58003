-- Another photo each second. It is one file, params.photo, but each spelling of a name is an image of its own.
local function photo(number) return (params.photo:gsub("/", ("/."):rep(number) .. "/", 1)) end

local slide = sprite{ image = photo(0), x = 320, y = 180, width = 480 }
local count = 0

every(1, function()
  count = count + 1
  slide.image = photo(count)
end)
