std = "lua54"
max_line_length = 120
-- The scene language; docs/brio.d.lua defines it.
globals = { "scene", "camera" }
read_globals = { "group", "sprite", "rect", "circle", "text", "pan", "emitter",
                 "wait", "after", "every", "find", "tagged",
                 "keys", "forever", "between", "over", "rgb", "params", "input",
                 "tween", "timeline", "path", "now", "physics" }
files["docs/brio.d.lua"] = { new_read_globals = {}, allow_defined_top = true, unused_args = false,
                             max_line_length = false, ignore = { "131" } }
