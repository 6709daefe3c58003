
---Names an image or an atlas whose colours are already multiplied by alpha: `sprite{ premultiplied "glow.png" }`.
---@param file string
---@return string
function premultiplied(file) end
