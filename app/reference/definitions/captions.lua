
---@class brio.CuePart
---@field text string
---@field start number # Seconds.
---@field stop number

---@class brio.Cue
---@field start number # Seconds.
---@field stop number # It shows until just before this.
---@field text string # Without tags.
---@field spans table[] # The same with its styles, as `text{}` takes them.
---@field parts brio.CuePart[] # Its text, cut at its timestamps.
---@field id string? # Its number or identifier.
---@field voice string?
---@field place string? # Such as "top" or "bottom_left", if the file places it.

---The cues of an SRT or WebVTT file, in order of their starts.
---@param file string
---@return brio.Cue[]
function read_captions(file) end
