---@meta

---@class lob.World
local World = {}

---@class lob.CharacterOptions: lob.SharedBodyOptions
---@field radius? number Of its upright capsule. Default 0.3.
---@field height? number Of the whole capsule. Default 1.8.
---@field size? number|lob.Vec3Like Makes it a box with these sides instead. In a flat world, a vec2 will do.
---@field walk? lob.Vec3Like Its level velocity, relative to what it stands on, until it is rewritten. Default: none.
---@field coyote? number Seconds after it leaves the ground, other than by a jump, for which it `can_jump`. Default 0.1.
---@field step? number The highest step that it walks up. Default 0.3.
---@field snap? number The deepest step that it walks down. Default 0.3.
---@field max_slope? number It slides down what is steeper, and cannot climb it. In radians, below π / 2. Default 50°.
---@field corner? number A head that clips a ceiling's corner by less than this is eased round it. Default 0.
---@field strength? number The most force with which it pushes bodies, in N. Default: no limit.

---Adds a body that walks, with `position` at its centre. Its velocity is that of its ground, plus `walk`, plus a free
---part. The option `velocity`, gravity, impulses and links act on the free part. On the ground `friction`, by default
---4, slows it.
---@param options? lob.CharacterOptions
---@return lob.Character
function World:character(options) end

---Every option of `world:character` is a field that can be read and written. `velocity` reads as the whole velocity,
---and writing it changes the free part. A character does not turn, so `shape`, `turns`, `inertia`, `center_of_mass`,
---`torque` and `rolling_friction` are read-only.
---@class lob.Character: lob.Body
---@field radius number 0 for a box. Writing it makes a box a capsule of the same height.
---@field height number Writing it makes a box a capsule of the same width. On the ground, its feet do not move.
---@field size lob.Vec3Field Zero for a capsule. Writing it makes a capsule a box.
---@field walk lob.Vec3Field
---@field coyote number
---@field step number
---@field snap number
---@field max_slope number
---@field corner number
---@field strength? number Nil for no limit.
---@field can_jump boolean On the ground, and for `coyote` seconds after leaving it without a jump. Read-only.
---@field ground_normal? lob.Vec3 Read-only.
---@field wall? lob.Vec3 The normal of a wall that it touches. Read-only.
---@field ceiling? lob.Vec3 The normal of a ceiling that it touches, or hit in the last step. Read-only.
---@field air_time number Seconds since it left the ground. Read-only.
---@field crushed boolean It overlaps a collider, and has no room to get out. Read-only.
local Character = {}

---Sets its upward speed, relative to its ground if it has one. It works in the air too, so test `can_jump` first.
---@param speed number 0 or more.
function Character:jump(speed) end

---Lets it fall through the `one_way` collider that it stands on. On any other ground, nothing happens.
function Character:drop() end
