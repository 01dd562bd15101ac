---@meta

---Yours to define. Ends set-up, after the file's top level has run.
---@type fun()?
lob.init = nil

---Yours to define. Starts each tick; `dt` is always `1 / rate` seconds.
---@type fun(dt: number)?
lob.update = nil

---Yours to define. Ends each tick, whether or not the tick is shown.
---@type fun()?
lob.draw = nil

---@class lob.ConfigOptions
---@field title? string The window's title.
---@field size? lob.Vec2Like Of the window or picture, in units. Default 1280 × 720.
---@field rate? number Ticks a second, 1 to 10,000. Default 60.
---@field reload? "auto"|"keep"|"replay"|"restart" What a save does. Default `"auto"`.
---@field loop? number Go back to tick 0 after so many seconds, and play the logged input again.
---@field timeout? number Seconds for one callback, or for this set-up; 0 is none. Default 2 in a window, 60 headless.

---Sets how the scene runs. Call it in set-up. Options on the command line win.
---@param options lob.ConfigOptions
function lob.config(options) end

---The tick's number: 0 in set-up, 1 in the first tick.
---@return integer
function lob.tick() end

---Scene time in seconds: `tick / rate`.
---@return number
function lob.time() end

---The size of the window or picture, in the mouse's units. In set-up it is the configured size.
---@return lob.Vec2
function lob.size() end

---Ends the program after this tick.
---@param status? integer|boolean The exit status, 0 to 255; `false` is 1. Default 0.
function lob.quit(status) end

---A value to tune, in the window and with `--set NAME=VALUE`. Editing the default overrides both. Call it anywhere. A
---number gets a slider, a boolean a switch, a `vec2` or `vec3` a handle in the world, a `lob.color` a picker, and a
---string with a list of choices a row of buttons. In stock Lua it returns its default.
---@param name string
---@param default number
---@param min? number The slider's range, which does not limit `--set`.
---@param max? number
---@param step? number If it is an integer, so is the result.
---@return number
---@overload fun(name: string, default: boolean): boolean
---@overload fun(name: string, default: lob.Vec2): lob.Vec2
---@overload fun(name: string, default: lob.Vec3): lob.Vec3
---@overload fun(name: string, default: lob.Color): lob.Color
---@overload fun(name: string, default: string, choices: string[]): string
function lob.param(name, default, min, max, step) end

---Notes a position for this tick: a trail in the window, with its future while paused, and three CSV columns.
---@param name string
---@param position lob.Placement
function lob.trace(name, position) end

---Notes a number for this tick: a graph in the window, and a CSV column.
---@param name string
---@param value number
function lob.plot(name, value) end

---Notes that something has happened in this tick, such as `"landed"`: a flag on the timeline, a word in the CSV's
---`marks` column, and what `--slack` and `--check` look for. In stock Lua this, `lob.trace` and `lob.plot` do nothing.
---@param name string
function lob.mark(name) end

---@class lob.OrbitSpeeds
---@field rotate? number A multiple of the usual speed; 0 turns the gesture off. Default 1.
---@field zoom? number Likewise.
---@field pan? number Likewise.

---@class lob.CameraOptions
---@field position? lob.Vec3Like
---@field target? lob.Vec3Like
---@field up? lob.Vec3Like
---@field fov? number
---@field near? number
---@field far? number
---@field ortho? number|false
---@field orbit? boolean|lob.OrbitSpeeds

---The scene's camera. The user's orbit is an offset on top of it, which `view`, `project` and `ray` include.
---@class lob.Camera
---@field position lob.Vec3Field Default (4, 3.5, 7).
---@field target lob.Vec3Field What it looks at, and what the user orbits. Default (0, 1, 0).
---@field up lob.Vec3Field Default +Y.
---@field fov number The whole vertical angle, in radians. Default π / 4.
---@field near number Default 0.05.
---@field far number Default 5000.
---@field ortho number|false The view's height in metres, or `false` for perspective.
---@field orbit boolean|lob.OrbitSpeeds `false` leaves the mouse to the scene; Alt+drag still orbits.
local Camera = {}

---Sets several fields at once.
---@param options lob.CameraOptions
function Camera:set(options) end

---The matrix from world space to the camera's.
---@return lob.Matrix
function Camera:view() end

---The matrix from the camera's space to clip space.
---@return lob.Matrix
function Camera:projection() end

---Where a point shows, or `nil` if it is behind the camera.
---@param point lob.Vec3Like
---@return lob.Vec2? pixel
---@return number pixels_per_metre
function Camera:project(point) end

---The ray through a place on screen.
---@param pixel lob.Vec2Like
---@return lob.Vec3 origin
---@return lob.Vec3 direction
function Camera:ray(pixel) end

---The camera that the picture is drawn with.
---@type lob.Camera
lob.camera = nil
