---@meta

---@class lob.World
local World = {}

---@class lob.ParticlesOptions: lob.MaterialOptions
---@field radius? number Default 0.
---@field life? number Seconds from a particle's creation to its removal. Default: no end.
---@field hits? boolean Their impacts are among `world:hits()`. Default false.
---@field vanish? boolean Each ends at its first impact. Default false.
---@field data? any Yours.

---Adds an empty set of particles. They meet colliders that are not sensors. Given a `meets`, they meet the solid bodies
---in those layers too.
---@param options? lob.ParticlesOptions
---@return lob.Particles
function World:particles(options) end

---Many spheres or points that share one set of options, and push nothing. Every option is a field that can be read and
---written. `#` counts them. They are numbered oldest first, so numbers shift as they go. One that vanishes or is
---deleted has *ended*: it meets nothing more, but counts and keeps its number until the next step.
---@class lob.Particles
---@operator len: integer
---@field radius number
---@field gravity_scale number
---@field drag number
---@field quadratic_drag number
---@field brake number
---@field bounce number
---@field friction number
---@field rest_speed number
---@field life? number
---@field hits boolean
---@field vanish boolean
---@field layer string
---@field meets? string|string[] Reads as a new list, or nil for all layers.
---@field data any
---@field resting boolean Whether all are still; true if there are none. Read-only.
---@field world lob.World Read-only.
---@field removed boolean Read-only.
local Particles = {}

---Adds one particle.
---@param position lob.Vec3Like
---@param velocity? lob.Vec3Like Default: still.
function Particles:add(position, velocity) end

---@class lob.EmitOptions
---@field count? integer Default 1.
---@field position? lob.Vec3Like The centre of the box that they start in. Default: the origin.
---@field size? number|lob.Vec3Like That box's sides. Default 0.
---@field direction? lob.Vec3Like The axis of the cone that they head into. Default +Y.
---@field spread? number That cone's half angle, from 0 to π. Default 0.
---@field speed? number|number[]|{ min: number, max: number } One speed, or the least and the greatest. Default 0.
---@field outward? number|number[]|{ min: number, max: number } A further speed, straight away from `position`.
---@field grid? boolean Stand them in rows, each in the middle of a cell of the box, instead of at random.

---Adds particles at random, evenly over a box, a cone and a range of speeds. It follows `math.random`'s seed,
---and is many times quicker than a loop of `add`.
---@param options? lob.EmitOptions
function Particles:emit(options) end

---One particle's state.
---@param i integer From 1.
---@return lob.Vec3 position
---@return lob.Vec3 velocity
---@return true? ended Only for one that has ended.
function Particles:get(i) end

---Changes one particle. Either vector may be nil, to leave it as it is.
---@param i integer From 1.
---@param position? lob.Vec3Like
---@param velocity? lob.Vec3Like
function Particles:set(i, position, velocity) end

---Ends one particle. Harmless twice.
---@param i integer From 1.
function Particles:delete(i) end

---Removes every particle, and keeps the set.
function Particles:clear() end

---Empties the set and takes it out of its world. Its options keep their last values. Harmless twice. It
---refuses an argument, since `delete` is for one particle.
function Particles:remove() end
