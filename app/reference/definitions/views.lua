
---From the scene to the view, or back; and whether the point lies in what the camera or the inset fills.
---@alias brio.Projection fun(self: brio.Entity, x: number, y: number): number, number, boolean

---@class brio.Camera
---@field project brio.Projection From the scene to the view.
---@field unproject brio.Projection From the view to the scene.

---@class brio.Inset
---@field project brio.Projection From the scene to the view.
---@field unproject brio.Projection From the view to the scene.

---@class brio.SceneProperties
---@field on_resize? fun(width: number, height: number) Gets the size of the first view, and of each new one.

---@class brio.Scene
---@field on_resize? fun(width: number, height: number) Gets the size of the first view, and of each new one.
